//! `discover`: finds a rule and proves it.

use std::path::PathBuf;

use clap::Args;
use moore_files::NewFile;
use moore_nim::{Board, Budget, Certificate, Result};

use crate::{
    context::Context,
    flags::{GameFlags, HeapsFlag},
    status::Status,
};

/// Find the rule for a game's losses, and prove it for every heap size
///
/// It guesses thresholds, periods and planes from larger and larger boards. Exits with 0 if a rule
/// is proved, and with 3 if none is found.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim discover -n 5 -k 3 -m 2 -o rule.json
  moore-nim discover -n 3 --touch 2 -m 1 --misere")]
pub(crate) struct Discover {
    /// Save a certificate, if a rule is proved
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetFlag,
    #[command(flatten)]
    heaps: HeapsFlag,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Args, Clone, Copy)]
pub(crate) struct BudgetFlag {
    /// The most positions of a board that is searched for a rule
    #[arg(long, value_name = "N", default_value_t = Budget::DEFAULT.max_positions)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Board::MAX_POSITIONS))]
    max_positions: u64,
}

impl BudgetFlag {
    pub(crate) fn get(self, context: &Context<'_, '_>) -> Budget {
        let mut budget = Budget::DEFAULT;
        budget.max_positions = self.max_positions;
        budget.time = context.proof_time();
        budget
    }
}

impl Discover {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let game = self.game.one_game()?;
        let output = self.output.as_deref().map(NewFile::create).transpose()?;
        let discovered =
            moore_nim::discover(game, self.heaps.heaps, self.budget.get(context), context.limits)?;
        let theorem = discovered.discovery.theorem.as_ref();
        if let Some((theorem, output)) = theorem.zip(output) {
            output.write(Certificate::new(theorem, context.provenance.to_string()).to_json())?;
        }
        context.report(|report| report.discovered(&discovered))?;
        Ok(if theorem.is_some() { Status::Done } else { Status::Undecided })
    }
}
