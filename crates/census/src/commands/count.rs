//! `count`: how many positions of a board are losses.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use clap::Args;
use moore_rules::{Game, Heap, Measure};
use moore_solve::{Search, Tally};

use crate::{
    checkpoint::CheckpointFlag,
    context::Context,
    formulas::WhereFlag,
    output::{Cell, Format, Printer, Record},
    scope::{self, Scope},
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

/// The rows that differ only in `max`, which one search of the largest board serves.
struct Pass<'s, 'a> {
    largest: &'s Search<'a>,
    maxes: Vec<Heap>,
    /// Those not yet printed, once they are counted.
    tallies: Option<std::vec::IntoIter<Tally>>,
}

impl Count {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let (searches, condition) =
            (self.scope.searches(context.resources)?, self.condition.read()?);
        let searches: Vec<_> = searches
            .into_iter()
            .map(|search| self.checkpoint.apply(search, condition.text()))
            .collect();
        if self.checkpoint.is_given() {
            context.resources.progress.cancel_on_signals()?;
        }
        let (mut passes, pass_of_row) = passes(&searches);
        if context.format == Format::Bfile {
            check_sequence(&passes)?;
        }
        for pass in &passes {
            condition.vet(pass.largest)?;
            pass.largest.admit_tallies(pass.maxes.len(), self.tuples)?;
        }
        Printer::print(context, |context, printer| {
            for (search, &pass) in searches.iter().zip(&pass_of_row) {
                let Pass { largest, maxes, tallies } = &mut passes[pass];
                if tallies.is_none() {
                    let counted = condition
                        .survey(largest, |survey| Ok(survey.tally_each(maxes, self.tuples)?))?;
                    *tallies = Some(counted.into_iter());
                }
                let tally =
                    tallies.as_mut().and_then(Iterator::next).expect("a tally for each row");
                if context.format == Format::Bfile {
                    let term = tally.losing_tuples.unwrap_or(tally.losses.into());
                    writeln!(context.out(), "{} {term}", search.board().max())?;
                    continue;
                }
                printer.push(
                    context,
                    [scope::describe(search), figures(search, tally), condition.record()].concat(),
                )?;
            }
            Ok(Status::Done)
        })
    }
}

/// The passes, and which of them serves each search.
fn passes<'s, 'a>(searches: &'s [Search<'a>]) -> (Vec<Pass<'s, 'a>>, Vec<usize>) {
    let (mut passes, mut known) = (Vec::new(), HashMap::<(usize, &Game), usize>::new());
    let mut place = |search: &'s Search<'a>| {
        let at = *known.entry((search.board().heaps(), search.game())).or_insert_with(|| {
            passes.push(Pass { largest: search, maxes: Vec::new(), tallies: None });
            passes.len() - 1
        });
        passes[at].maxes.push(search.board().max());
        if search.board().max() > passes[at].largest.board().max() {
            passes[at].largest = search;
        }
        at
    };
    let pass_of_row = searches.iter().map(&mut place).collect();
    (passes, pass_of_row)
}

/// A b-file holds one sequence, with no gap in its indexes.
fn check_sequence(passes: &[Pass<'_, '_>]) -> Result<()> {
    ensure!(passes.len() == 1, "a b-file holds one sequence, so only --max may be a range");
    let Pass { largest, maxes, .. } = &passes[0];
    ensure!(
        largest.measure() == Measure::Outcome,
        "a b-file counts losses, so it takes no --value"
    );
    ensure!(
        maxes.is_sorted_by(|a, b| *b == a + 1),
        "a b-file needs a plain range of --max, such as 0..20"
    );
    Ok(())
}

fn figures(search: &Search<'_>, tally: Tally) -> Record {
    let mut record = vec![("positions", tally.positions.into()), ("losses", tally.losses.into())];
    record.extend(tally.losing_tuples.map(|tuples| ("losing_tuples", tuples.into())));
    if search.measure() != Measure::Outcome {
        record.extend([
            ("value_max", tally.value_max().into()),
            ("value_sum", tally.value_sum().into()),
            ("histogram", Cell::Numbers(tally.histogram)),
        ]);
    }
    record
}
