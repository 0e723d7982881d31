//! `separate`: can any rule that reads only a statistic decide the game?

use clap::Args;
use moore_nim::{Result, settings::FormulaText};

use crate::{
    context::Context,
    flags::{ScopeFlags, WhereFlag},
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
    statistic: FormulaText,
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
        let statistic = self.statistic.read(&mut context.limits)?;
        let scope =
            self.scope.boards(self.condition.condition.as_ref())?.scope(&mut context.limits)?;
        let separate = moore_nim::Separate::new(&scope, &statistic);
        context.report(|report| report.separations(separate, self.classes)).map(Status::of_claim)
    }
}
