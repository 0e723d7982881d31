//! `discover`: finds a rule and proves it.

use std::path::PathBuf;

use clap::Args;
use moore_nim::{
    Result,
    settings::{FormulaText, Theorems},
};

use crate::{
    context::Context,
    flags::{BudgetFlag, GameFlags, HeapsFlag, LeanFlag, ValueFlag},
    status::Status,
};

/// Find the rule for a game's losses, and prove it for every heap size
///
/// It solves the game on boxes and on a diagram of the gaps. With a cap it then reads off the walls, the
/// cones between them, and an exact formula. With -n 5.. it extends the formulas of the first games to
/// every number of heaps. Exits with 0 if a theorem is proved, and with 3 if none is found.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim discover -n 5 -k 3 -m 2 -o rule.json
  moore-nim discover -n 5.. -k n-2 -m 2 -o family.json --lean proof
  moore-nim discover -n 4 -k 2 -m 2 --where 'x[0] <= 9' -o region.json
  moore-nim discover -n 3 -k 2 -m 1 --value grundy
  moore-nim discover -n 3 --touch 2 -m 1 --misere")]
pub(crate) struct Discover {
    /// Save a certificate, if a theorem is proved
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    lean: LeanFlag,
    /// Only the region within these bounds, such as 'x[0] <= 9 and x[1] <= 40'
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    condition: Option<FormulaText>,
    /// What to find, `outcome` or `grundy` [default: outcome]
    #[arg(long, value_enum, hide_possible_values = true)]
    value: Option<ValueFlag>,
    #[command(flatten)]
    budget: BudgetFlag,
    #[command(flatten)]
    heaps: HeapsFlag,
    #[command(flatten)]
    game: GameFlags,
}

impl Discover {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let mut theorems = Theorems::new(self.game.games(), self.heaps.or_of(&self.game));
        theorems.measure = ValueFlag::measure(self.value);
        theorems.condition.clone_from(&self.condition);
        theorems.exports.certificate.clone_from(&self.output);
        theorems.exports.lean.clone_from(&self.lean.lean);
        let budget = self.budget.budget(context.resources);
        context.report(|report| report.discover(&theorems, budget)).map(Status::of_verdict)
    }
}
