//! `count`: how many positions of a board are losses.

use anyhow::Result;
use clap::Args;
use moore_rules::{Board, Measure};
use moore_solve::Tally;

use crate::{
    cli::{BoardFlags, GameFlags, SearchFlags, boards_and_games},
    context::Context,
    output::{Cell, Printer, Record, parameters},
    status::Status,
};

/// Count the losses on a whole board
///
/// -n, -k, -m and --max take lists and inclusive ranges, and give a row for each combination.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim count -n 5 --max 9 -k 2 -m 1
  moore-nim count -n 5 --max 9 -k 1..3 -m 1,2,none --format csv
  moore-nim count -n 4 --max 12 -k 2 --value grundy")]
pub(crate) struct Count {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    search: SearchFlags,
}

impl Count {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let resources = context.resources;
        let rows = boards_and_games(&self.board, &self.game)?;
        let search = |(heaps, max, game): &(usize, u64, _)| -> Result<_> {
            Ok(resources.search_for(Clone::clone(game), Board::new(*heaps, *max)?, &self.search))
        };
        for row in &rows {
            search(row)?.memory_needed()?;
        }
        Printer::print(context, |context, printer| {
            for row @ (heaps, max, game) in &rows {
                let mut record = parameters(*heaps, Some(*max), game);
                record.extend(self.figures(&search(row)?.tally()?));
                printer.push(context, record)?;
            }
            Ok(Status::Done)
        })
    }

    fn figures(&self, tally: &Tally) -> Record {
        let mut record =
            vec![("positions", tally.positions.into()), ("losses", tally.losses.into())];
        if self.search.measure() != Measure::Outcome {
            record.extend([
                ("value_max", tally.value_max().into()),
                ("value_sum", tally.value_sum().into()),
                ("histogram", Cell::Numbers(tally.histogram.clone())),
            ]);
        }
        record
    }
}
