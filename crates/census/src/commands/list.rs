//! `list`: the positions of a board, in rank order.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::{Args, ValueEnum};
use moore_rules::{Heap, Measure, Outcome, Silent};

use crate::{
    cli::{BoardFlags, GameFlags, SearchFlags},
    context::Context,
    output::{Cell, Rows, parameters},
    status::Status,
};

/// Stream the positions of a board with their values, in rank order
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim list -n 4 --max 5 -k 2 -m 2 --only loss
  moore-nim list -n 3 --max 4 -k 2 --value grundy --format csv")]
pub(crate) struct List {
    /// Only positions with this outcome
    #[arg(long, value_enum)]
    only: Option<Only>,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Only {
    Loss,
    Win,
}

impl List {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let (game, board) = (self.game.one_game()?, self.board.one_board()?);
        let (measure, play) = (self.search.measure(), game.play());
        let names = ["outcome", "value"].map(str::to_owned);
        let names = &names[..if measure == Measure::Outcome { 1 } else { 2 }];
        let constants = parameters(board.heaps(), Some(board.max()), &game);
        let rows = Rows::of_positions(context.format, board.heaps(), names, &constants);
        // The rows are their own sign of progress.
        let search = context.resources.search_for(game, board, &self.search).with_observer(&Silent);

        let (mut bytes, mut written) = (rows.opening(), Ok(()));
        search.in_rank_order(|run| {
            let mut write = |heaps: &[Heap], value: u64| {
                let outcome = measure.outcome(value, play);
                if self.only != Some(Only::Win) || outcome == Outcome::Win {
                    rows.write(
                        &[Cell::Heaps(heaps.into()), outcome.into(), value.into()],
                        &mut bytes,
                    );
                }
            };
            if self.only == Some(Only::Loss) {
                run.for_each_loss(&mut write)
            } else {
                run.for_each(&mut write)
            }
            written = context.out().write_all(&bytes);
            bytes.clear();
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        written?;
        context.out().write_all(rows.closing())?;
        context.sign()?;
        Ok(Status::Done)
    }
}
