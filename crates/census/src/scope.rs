//! The flags that say which boards of which games a command goes over.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Args;
use moore_rules::{Board, Game};
use moore_solve::{SavedTable, Search};

use crate::{
    cli::{BoardFlags, GameFlags, Numbers, SearchFlags, boards_and_games, only},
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
    #[command(flatten)]
    table: TableFlag,
}

#[derive(Args)]
#[command(next_help_heading = "The search")]
pub(crate) struct TableFlag {
    /// Read values from this saved table, which gives the game and the board
    #[arg(long, value_name = "FILE", conflicts_with = "engine")]
    table: Option<PathBuf>,
}

impl TableFlag {
    /// The table, if one is named, and its game. Whatever `flags` say of the game must be true of it.
    pub(crate) fn open(&self, flags: &GameFlags) -> Result<Option<(SavedTable, Game)>> {
        let open = |path: &PathBuf| {
            let table = SavedTable::open(path).map_err(anyhow::Error::from).and_then(|table| {
                let game = flags.confirm(table.game(), table.board().heaps())?;
                Ok((table, game))
            });
            table.with_context(|| format!("cannot use {}", path.display()))
        };
        self.table.as_ref().map(open).transpose()
    }
}

impl Scope {
    /// A search for each combination of the flags, by `n`, then `max`, then the game.
    pub(crate) fn searches<'a>(&self, resources: Resources<'a>) -> Result<Vec<Search<'a>>> {
        if let Some((table, game)) = self.table.open(&self.game)? {
            let mut flags = self.board.clone();
            flags.heaps.get_or_insert(Numbers(vec![table.board().heaps() as u64]));
            flags.max.get_or_insert(Numbers(vec![table.board().max()]));
            let search = |(heaps, max)| {
                let search = resources
                    .search_for(game.clone(), Board::new(heaps, max)?, &self.search)
                    .with_table(table.clone());
                search.memory_needed()?;
                Ok(search)
            };
            return flags.sizes()?.into_iter().map(search).collect();
        }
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
        only(self.searches(resources)?, "board of one game, so no flag may be a list or a range")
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
