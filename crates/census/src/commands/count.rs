//! `count`: how many positions of a board are losses.

use clap::Args;
use moore_nim::{Result, settings::FormulaText};

use crate::{
    context::Context,
    flags::{CheckpointFlag, ScopeFlags, WhereFlag},
    status::Status,
};

/// Count the losses on a whole board
///
/// -n, -k, -m and --max take lists and inclusive ranges, and give a row for each combination. All
/// values of --max are counted in one pass.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim count -n 5 --max 9 -k 2 -m 1
  moore-nim count -n 5 --max 9 -k 1..3 -m 1,2,none --format csv
  moore-nim count -n 4 --max 12 -k 2 --value grundy
  moore-nim count -n 5 --max 0..9 -k 1 --tuples --format bfile
  moore-nim count -n 4 --max 20 -k 2 --take 1,3,4 --by 'max(x)' --format bfile")]
pub(crate) struct Count {
    /// Also count the losses with every arrangement of their heaps, as the OEIS does
    #[arg(long)]
    tuples: bool,
    /// Give a row for each value of this formula, or @FILE
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    by: Option<FormulaText>,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    condition: WhereFlag,
    #[command(flatten)]
    checkpoint: CheckpointFlag,
    /// Share each board among the ranks of `mpirun`; needs a build with the feature `mpi`
    #[arg(long, help_heading = "The search")]
    mpi: bool,
}

impl Count {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        if self.checkpoint.checkpoint.is_some() {
            context.watch.wait_for_saving();
        }
        let by = FormulaText::read_any(self.by.as_ref(), &mut context.limits)?;
        let scope =
            self.scope.boards(self.condition.condition.as_ref())?.scope(&mut context.limits)?;
        let mut count = moore_nim::Count::new(&scope);
        count.by = by.as_ref();
        count.tuples = self.tuples;
        count.checkpoints.clone_from(&self.checkpoint.checkpoint);
        let team = context.team.take().filter(|_| self.mpi);
        count.team.clone_from(&team);
        context.report(|report| report.counts(count))?;
        if let Some(team) = team {
            context.watch.detail(format_args!("note: the ranks sent {} bytes", team.bytes_sent()));
        }
        Ok(Status::Done)
    }
}
