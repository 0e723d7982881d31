//! `separate`: can any rule that reads only a statistic decide the game?

use clap::Args;
use moore_nim::Result;
use moore_report::Report;

use crate::{
    context::Context,
    flags::{ScopeFlags, WhereFlag, read_formula},
    status::Status,
};

/// Ask whether any rule that reads only some statistic can decide the game
///
/// Positions with the same value of the statistic form a class, which is split if their outcomes (or
/// values, with --value) differ. -n, -k, -m and --max take lists and ranges. Exits with 1 if a
/// class is split.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim separate -n 5 --max 9 -k 2 -m 1 'sorted(h % (m+1) for h in x)'
  moore-nim separate -n 4 --max 9 -k 2 -m 1 --classes '[h % 2 for h in x]'")]
pub(crate) struct Separate {
    /// A formula, or @FILE
    #[arg(allow_hyphen_values = true)]
    statistic: String,
    /// List each class, with its value and size
    #[arg(long)]
    classes: bool,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    condition: WhereFlag,
}

impl Separate {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let statistic = read_formula(&self.statistic, &mut context.limits)?;
        let condition = self.condition.read(&mut context.limits)?;
        let scope = self.scope.read(condition, &mut context.limits)?;
        let separate = moore_nim::Separate::new(&scope, &statistic, context.limits)?;
        let watch = context.watch;
        let mut holds = true;
        let mut is_empty = true;
        context.report(|report| {
            separate.rows().try_for_each(|separated| {
                let separated = separated?;
                holds &= separated.holds();
                is_empty &= separated.separation.positions == 0;
                report.separated(&separated, &statistic, &scope, self.classes)?;
                report.flush()?;
                Report::empty_praise(&separated).inspect(|warning| watch.warn(warning));
                Ok(())
            })
        })?;
        if is_empty {
            watch.warn("no position meets --where, so nothing was separated");
        }
        Ok(Status::of_claim(holds))
    }
}
