//! The flags that say which boards of which games a command goes over.

use anyhow::Result;
use clap::Args;
use moore_rules::Board;
use moore_solve::Search;

use crate::{
    cli::{BoardFlags, GameFlags, SearchFlags, boards_and_games},
    context::Resources,
    output::{Record, parameters},
};

#[derive(Args)]
pub(crate) struct Scope {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    search: SearchFlags,
}

impl Scope {
    /// A search for each combination of the flags, by `n`, then `max`, then the game.
    pub(crate) fn searches<'a>(&self, resources: Resources<'a>) -> Result<Vec<Search<'a>>> {
        let rows = boards_and_games(&self.board, &self.game)?;
        let mut searches = Vec::new();
        for rows in rows.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let board = Board::new(rows[0].0, rows[0].1)?;
            searches.extend(
                rows.iter().map(|(.., game)| {
                    resources.search_for(game.clone(), board.clone(), &self.search)
                }),
            );
        }
        Ok(searches)
    }

    pub(crate) fn one_search<'a>(&self, resources: Resources<'a>) -> Result<Search<'a>> {
        Ok(resources.search_for(self.game.one_game()?, self.board.one_board()?, &self.search))
    }
}

/// The cells that say which game and board a search is about.
pub(crate) fn describe(search: &Search<'_>) -> Record {
    parameters(search.board().heaps(), Some(search.board().max()), search.game())
}

/// The same for prose, as in `n = 5, max = 9, k = 2, m = 1`.
pub(crate) fn name(search: &Search<'_>) -> String {
    format!("n = {}, max = {}, {}", search.board().heaps(), search.board().max(), search.game())
}
