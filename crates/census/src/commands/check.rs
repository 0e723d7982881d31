//! `check`: scores a rule on a board.

use clap::Args;
use moore_nim::Result;

use crate::{
    context::Context,
    flags::{ScopeFlags, WhereFlag, read_formula},
    status::Status,
};

/// Score a rule on a board, and show where it is wrong
///
/// The rule is a Python expression in x (the heaps, ascending), g (the gaps), n, k and m. True means
/// a loss; with --value it gives the number. -n, -k, -m and --max take lists and ranges. Exits with
/// 1 if there is a counterexample.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim check -n 5 --max 9 -k 2 -m 1 'columns([h % (m+1) for h in x], k+1)'
  moore-nim check -n 4 --max 20 -k 1 -m 1..4 --value grundy 'xor(h % (m+1) for h in x)'")]
pub(crate) struct Check {
    /// A formula, or @FILE
    #[arg(allow_hyphen_values = true)]
    rule: String,
    /// Show this many of the smallest counterexamples
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    examples: u16,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    condition: WhereFlag,
}

impl Check {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let rule = read_formula(&self.rule, &mut context.limits)?;
        let condition = self.condition.read(&mut context.limits)?;
        let scope = self.scope.read(condition, &mut context.limits)?;
        let watch = context.watch;
        let mut check = moore_nim::Check::new(&scope, &rule, context.limits)?;
        check.warning.inspect(|warning| watch.warn(warning));
        check.examples = self.examples.into();
        let mut holds = true;
        let mut is_empty = true;
        context.report(|report| {
            if report.is_prose(&scope) {
                check.explained = check.examples;
            }
            check.rows().try_for_each(|checked| {
                let checked = checked?;
                holds &= checked.holds();
                is_empty &= checked.score.positions == 0;
                report.checked(&checked, &rule, &scope, self.examples > 1)?;
                report.flush()
            })
        })?;
        if is_empty {
            watch.warn("no position meets --where, so nothing was checked");
        }
        Ok(Status::of_claim(holds))
    }
}
