//! `count`: how many positions of a board are losses.

use anyhow::{Result, ensure};
use clap::Args;
use moore_conjecture::Survey;
use moore_rules::{Heap, Measure};
use moore_solve::Tally;

use crate::{
    checkpoint::CheckpointFlag,
    context::Context,
    formulas::WhereFlag,
    output::{Cell, Format, Printer, Record, parameters},
    scope::{Plan, Scope},
    status::Status,
};

/// What a game's list of waiting tallies takes, even when it is empty.
const BYTES_PER_PASS: u64 = 192;

/// Count the losses on a whole board
///
/// -n, -k, -m and --max take lists and inclusive ranges, and give a row for each combination. All
/// values of --max are counted in one pass.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim count -n 5 --max 9 -k 2 -m 1
  moore-nim count -n 5 --max 9 -k 1..3 -m 1,2,none --format csv
  moore-nim count -n 4 --max 12 -k 2 --value grundy
  moore-nim count -n 5 --max 0..9 -k 1 --tuples --format bfile")]
pub(crate) struct Count {
    /// Also count the losses with every arrangement of their heaps, as the OEIS does
    #[arg(long)]
    tuples: bool,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    condition: WhereFlag,
    #[command(flatten)]
    checkpoint: CheckpointFlag,
}

impl Count {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        if self.checkpoint.is_given() {
            context.watch.signals.wait_for_saving();
        }
        let plan = self.scope.plan(context)?;
        let condition = self.condition.read(context)?;
        if context.format == Format::Bfile {
            check_sequence(&plan)?;
        }
        // The rows that differ only in `max` are served by one search of the largest board.
        let passes = || plan.sizes.chunk_by(|a, b| a.0 == b.0);
        let search = |sizes: &[(usize, Heap)], game, limits| {
            let largest = sizes.iter().copied().max().expect("a chunk is not empty");
            anyhow::Ok(self.checkpoint.apply(plan.search(largest, game, limits)?, condition.text()))
        };
        let limits = context.limits;
        for (sizes, game) in
            passes().flat_map(|sizes| plan.games.iter().map(move |game| (sizes, game)))
        {
            let search = search(sizes, game, limits)?;
            condition.vet(&search)?;
            search.admit_tallies(sizes.len(), self.tuples)?;
        }
        Printer::print(context, |context, printer| {
            for sizes in passes() {
                let maxes: Vec<Heap> = sizes.iter().map(|&(_, max)| max).collect();
                // For each game counted so far, the tallies that are not yet printed.
                let mut waiting = Vec::new();
                let mut left = limits;
                for &(heaps, max) in sizes {
                    for (at, game) in plan.games.iter().enumerate() {
                        if waiting.len() == at {
                            let count =
                                |survey: &Survey<'_>| Ok(survey.tally_each(&maxes, self.tuples)?);
                            let tallies = condition.survey(&search(sizes, game, left)?, count)?;
                            left = left.holding(
                                tallies[1..].iter().map(tally_bytes).sum::<u64>() + BYTES_PER_PASS,
                            )?;
                            waiting.push(tallies.into_iter());
                        }
                        let tally = waiting[at].next().expect("a tally for each row");
                        if context.format == Format::Bfile {
                            let term = tally.losing_tuples.unwrap_or(tally.losses.into());
                            writeln!(context.out, "{max} {term}")?;
                            continue;
                        }
                        let about = parameters(heaps, Some(max), game);
                        printer.push(
                            context,
                            [about, figures(plan.measure(), tally), condition.record()].concat(),
                        )?;
                    }
                }
            }
            Ok(Status::Done)
        })
    }
}

fn tally_bytes(tally: &Tally) -> u64 {
    (size_of::<Tally>() + size_of::<u64>() * tally.histogram.capacity()) as u64
}

/// A b-file holds one sequence, with no gap in its indexes.
fn check_sequence(plan: &Plan) -> Result<()> {
    ensure!(
        plan.games.len() == 1 && plan.sizes.iter().all(|size| size.0 == plan.sizes[0].0),
        "a b-file holds one sequence, so only --max may be a range"
    );
    ensure!(plan.measure() == Measure::Outcome, "a b-file counts losses, so it takes no --value");
    ensure!(
        plan.sizes.is_sorted_by(|a, b| b.1 == a.1 + 1),
        "a b-file needs a plain range of --max, such as 0..20"
    );
    Ok(())
}

fn figures(measure: Measure, tally: Tally) -> Record {
    let mut record = vec![("positions", tally.positions.into()), ("losses", tally.losses.into())];
    record.extend(tally.losing_tuples.map(|tuples| ("losing_tuples", tuples.into())));
    if measure != Measure::Outcome {
        record.extend([
            ("value_max", tally.value_max().into()),
            ("value_sum", tally.value_sum().into()),
            ("histogram", Cell::Numbers(tally.histogram)),
        ]);
    }
    record
}
