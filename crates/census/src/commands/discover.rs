//! `discover`: finds a rule and proves it.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::Args;
use moore_conjecture::{Discovery, Judgement, discover};
use moore_files::NewFile;
use moore_proof::Certificate;
use moore_rules::{Board, Game, Limits, Stop};

use crate::{
    cli::{GameFlags, HeapsFlag},
    context::Context,
    output::{Cell, Document, grouped, parameters},
    status::Status,
    theorems::{self, DEFAULT_TIME},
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
    #[arg(long, value_name = "N", default_value_t = 10_000_000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=Board::MAX_POSITIONS))]
    max_positions: u64,
}

/// What the search for one game's rule may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub max_positions: u64,
    pub time: Duration,
}

impl BudgetFlag {
    pub(crate) fn get(self, context: &Context<'_>) -> Budget {
        Budget {
            max_positions: self.max_positions,
            time: context.time_limit.unwrap_or(DEFAULT_TIME),
        }
    }
}

impl Budget {
    pub(crate) fn discover(
        self,
        limits: Limits<'_>,
        game: &Game,
        heaps: usize,
    ) -> Result<Discovery> {
        Ok(discover(game, heaps, self.max_positions, &limits.with_time(self.time))?)
    }
}

impl Discover {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let (game, heaps) = (self.game.one_game()?, self.heaps.get()?);
        let output = self.output.as_deref().map(NewFile::create).transpose()?;
        let discovery = self.budget.get(context).discover(context.limits, &game, heaps)?;
        let tried: Vec<String> = (discovery.attempts.iter())
            .map(|attempt| {
                format!(
                    "Heaps up to {} ({} positions): {}.",
                    attempt.max,
                    grouped(attempt.positions),
                    attempt.note
                )
            })
            .collect();
        let (mut document, mut record, status);
        if let Some(theorem) = discovery.theorem {
            output
                .map(|file| {
                    file.write(Certificate::new(&theorem, context.provenance.to_string()).to_json())
                })
                .transpose()?;
            let (claim, judgement) =
                (theorem.claim().clone(), Judgement::Proved(Box::new(theorem)));
            (document, record) =
                (theorems::document(&claim, &judgement), theorems::record(&claim, &judgement));
            status = Status::Done;
        } else {
            let reason = match (game.cap(), discovery.cut_short) {
                (None, _) => "the methods of proof need a cap, and this game has none",
                (_, true) if discovery.stop == Some(Stop::Time) => {
                    "the time ran out; --time-limit allows more"
                }
                (_, true) => "the memory ran out; --memory-limit allows more",
                (_, false) => "no rule was found; --max-positions allows larger boards",
            };
            document = Document::new(format!("Undecided: n = {heaps}, {game}"));
            document.paragraph(format!("Undecided: {reason}."));
            record = parameters(heaps, None, &game);
            record.extend([
                ("verdict", "undecided".into()),
                ("method", "none".into()),
                ("reason", reason.into()),
                ("rule", Cell::Null),
            ]);
            status = Status::Undecided;
            tried.iter().for_each(|attempt| document.paragraph(attempt));
        }
        record.push(("tried", tried.into_iter().collect()));
        context.report(&document, record)?;
        Ok(status)
    }
}
