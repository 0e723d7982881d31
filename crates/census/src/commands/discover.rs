//! `discover`: finds a rule and proves it.

use std::path::PathBuf;

use clap::Args;
use moore_files::NewFile;
use moore_nim::{Board, Budget, Result, check_heap_count};

use super::{
    Files,
    lean::{self, LeanFlag},
    prove::{save_certificate, warn_of_earlier_file},
    rows::Rows,
};
use crate::{
    context::Context,
    flags::{GameFlags, HeapsFlag, ValueFlag, file_of, read_formula},
    status::Status,
};

/// Find the rule for a game's losses, and prove it for every heap size
///
/// It solves the game on a diagram of the gaps, and reads a short formula from that if it can. With no
/// period in reach, it guesses thresholds, periods and planes from larger and larger boards. With -n 5..
/// it extends the formulas of the first games to every number of heaps. Exits with 0 if
/// a formula or a diagram is proved, and with 3 if neither is found.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim discover -n 5 -k 3 -m 2 -o rule.json
  moore-nim discover -n 5.. -k n-2 -m 2 -o family.json --lean proof
  moore-nim discover -n 4 -k 2 -m 2 --where 'x[0] <= 9' -o region.json
  moore-nim discover -n 3 -k 2 -m 1 --value grundy
  moore-nim discover -n 3 --touch 2 -m 1 --misere")]
pub(crate) struct Discover {
    /// Save a certificate, if a formula or a diagram is proved
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    lean: LeanFlag,
    /// Only the region within these bounds, such as 'x[0] <= 9 and x[1] <= 40'
    #[arg(long = "where", value_name = "FORMULA", allow_hyphen_values = true)]
    condition: Option<String>,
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
    pub(super) fn files(&self) -> Files<'_> {
        Files {
            written: self.output.as_deref().into_iter().chain(self.lean.path()).collect(),
            others: self.condition.as_deref().and_then(file_of).into_iter().collect(),
        }
    }

    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let measure = ValueFlag::measure(self.value);
        let rows = Rows {
            flags: &self.game,
            heaps: &self.heaps.heaps,
            measure,
            has_region: self.condition.is_some(),
            check_heaps: check_heap_count,
        }
        .list(&self.files(), context)?;
        let condition = self.condition.as_deref();
        let condition =
            condition.map(|text| read_formula(text, &mut context.limits)).transpose()?;
        let budget = self.budget.get(context);
        let made_by = context.provenance.to_string();
        let limits = context.limits;
        let folder = self.lean.folder()?;
        let mut for_lean = None;
        let status = context.report(|report| {
            report.expect_verdicts(rows.len());
            let mut status = Status::Done;
            for games in rows {
                let mut discover = moore_nim::Discover::of(games);
                discover.condition.clone_from(&condition);
                discover.measure = measure;
                discover.budget = budget;
                let output = self.output.as_deref().map(NewFile::create).transpose()?;
                discover.vet()?;
                lean::clear(folder.as_ref())?;
                let discovered = discover.run(limits)?;
                let theorem = discovered.theorem.as_ref().ok();
                save_certificate(theorem, output, &made_by)?;
                report.discovered(&discover, &discovered)?;
                if theorem.is_none() {
                    status = Status::Undecided;
                }
                for_lean = folder.as_ref().and(theorem).cloned();
            }
            Ok(status)
        })?;
        lean::export(folder, for_lean.as_ref(), context)?;
        warn_of_earlier_file(self.output.as_deref(), status, context);
        Ok(status)
    }
}
