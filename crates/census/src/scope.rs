//! The flags that say which boards of which games a command goes over.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;
use moore_rules::{Board, Game, Heap, Limits, Measure};
use moore_solve::{SavedTable, Search};

use crate::{
    cli::{BoardFlags, GameFlags, Numbers, SearchFlags, check_rows},
    context::{Context, Searches},
    output::{Record, parameters},
};

/// The memory of a size or a game, in the flags and in the lists that are made of them.
const BYTES_PER_LISTED: u64 = 160;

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
    pub(crate) fn path(&self) -> Option<&Path> {
        self.table.as_deref()
    }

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

/// Every combination of the flags. A board can take megabytes, so each is made only when it is wanted.
pub(crate) struct Plan {
    /// The numbers of heaps, each with every largest heap.
    pub sizes: Vec<(usize, Heap)>,
    pub games: Vec<Game>,
    flags: SearchFlags,
    table: Option<SavedTable>,
}

impl Scope {
    pub(crate) fn table_path(&self) -> Option<&Path> {
        self.table.path()
    }

    pub(crate) fn plan(&self, context: &mut Context<'_>) -> Result<Plan> {
        let mut board = self.board.clone();
        let (table, games) = match self.table.open(&self.game)? {
            Some((table, game)) => {
                board.heaps.get_or_insert(Numbers(vec![table.board().heaps() as u64]));
                board.max.get_or_insert(Numbers(vec![table.board().max()]));
                (Some(table), vec![game])
            }
            None => (None, self.game.games()?),
        };
        let sizes = board.sizes()?;
        check_rows(&[sizes.len(), games.len()])?;
        context.keep(BYTES_PER_LISTED * (sizes.len() + games.len()) as u64)?;
        let plan = Plan { sizes, games, flags: self.search.clone(), table };
        if plan.table.is_some() {
            for search in plan.searches(context.limits) {
                search?.memory_needed()?;
            }
        }
        Ok(plan)
    }

    pub(crate) fn one_search<'a>(&self, context: &mut Context<'a>) -> Result<Search<'a>> {
        let plan = self.plan(context)?;
        ensure!(
            plan.rows() == 1,
            "this command takes one board of one game, so no flag may be a list or a range"
        );
        plan.search(plan.sizes[0], &plan.games[0], context.limits)
    }
}

impl Plan {
    pub(crate) fn rows(&self) -> usize {
        self.sizes.len() * self.games.len()
    }

    pub(crate) fn measure(&self) -> Measure {
        self.flags.measure()
    }

    /// A search for each row, by `n`, then `max`, then the game.
    pub(crate) fn searches<'a>(
        &self,
        limits: Limits<'a>,
    ) -> impl Iterator<Item = Result<Search<'a>>> {
        let rows =
            self.sizes.iter().flat_map(|size| self.games.iter().map(move |game| (size, game)));
        rows.map(move |(&size, game)| self.search(size, game, limits))
    }

    pub(crate) fn search<'a>(
        &self,
        (heaps, max): (usize, Heap),
        game: &Game,
        limits: Limits<'a>,
    ) -> Result<Search<'a>> {
        limits.check()?;
        let search = limits.search_for(game.clone(), Board::new(heaps, max)?, &self.flags);
        Ok(match &self.table {
            Some(table) => search.with_table(table.clone()),
            None => search,
        })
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
