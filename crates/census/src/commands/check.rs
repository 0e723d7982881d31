//! `check`: scores a rule on a board.

use clap::Args;
use moore_nim::{Result, settings::FormulaText};

use crate::{
    context::Context,
    flags::{ScopeFlags, WhereFlag},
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
    rule: FormulaText,
    /// Show this many of the smallest counterexamples
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(moore_nim::Check::MAX_EXAMPLES)))]
    examples: u16,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    condition: WhereFlag,
}

impl Check {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let rule = self.rule.read(&mut context.limits)?;
        let scope =
            self.scope.boards(self.condition.condition.as_ref())?.scope(&mut context.limits)?;
        let mut check = moore_nim::Check::new(&scope, &rule, context.limits)?;
        check.examples = self.examples.into();
        context.report(|report| report.scores(check)).map(Status::of_claim)
    }
}
