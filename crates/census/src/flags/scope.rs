//! The flags that say which boards of which games a command goes over.

use std::collections::BTreeMap;

use clap::Args;
use moore_nim::{Error, Formula, Limits, Measure, Result, Scope};

use super::{
    game::GameFlags,
    numbers::{Numbers, check_rows},
    search::{SearchFlags, TableFlag},
};

/// The memory of a size or a game, in the flags and in the lists that are made of them.
const BYTES_PER_LISTED: u64 = 224;

#[derive(Args, Clone)]
#[command(next_help_heading = "The board")]
pub(crate) struct BoardFlags {
    /// The number of heaps
    #[arg(short = 'n', long, value_name = "N", allow_hyphen_values = true)]
    pub heaps: Option<Numbers>,
    /// The largest heap
    #[arg(long, value_name = "H", allow_hyphen_values = true)]
    pub max: Option<Numbers>,
}

#[derive(Args)]
pub(crate) struct ScopeFlags {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    pub search: SearchFlags,
    #[command(flatten)]
    pub table: TableFlag,
}

impl ScopeFlags {
    /// The scope, whose memory is then held in `limits`. A table gives whatever the flags leave out.
    pub(crate) fn read(
        &self,
        condition: Option<Formula>,
        limits: &mut Limits<'_>,
    ) -> Result<Scope> {
        self.read_for(self.search.measure()?, condition, limits)
    }

    /// [`ScopeFlags::read`], whatever `--value` says.
    pub(crate) fn read_for(
        &self,
        measure: Measure,
        condition: Option<Formula>,
        limits: &mut Limits<'_>,
    ) -> Result<Scope> {
        let (table, games) = match self.table.open(|game, heaps| self.game.confirm(game, heaps))? {
            Some((table, game)) => (Some(table), vec![game]),
            None if self.game.is_relative() => (None, Vec::new()),
            None => (None, self.game.games()?),
        };
        let saved = table.as_ref().map(|table| table.board());
        let heaps = self.board.heaps.as_ref().map(Numbers::heap_counts);
        let heaps = (heaps.or(saved.map(|board| vec![board.heaps()])))
            .ok_or_else(|| Error::input("say how many heaps there are, with -n"))?;
        let maxes = self.board.max.clone().map(|maxes| maxes.0);
        let maxes = (maxes.or(saved.map(|board| vec![board.max()])))
            .ok_or_else(|| Error::input("say how large a heap may be, with --max"))?;
        check_rows(&[heaps.len(), maxes.len(), games.len()])?;
        let mut games_by_heaps = BTreeMap::new();
        let mut relative_games = 0;
        for &heaps in heaps.iter().filter(|_| games.is_empty()) {
            relative_games +=
                games_by_heaps.entry(heaps).or_insert(self.game.games_on(heaps)?).len();
            check_rows(&[relative_games, maxes.len()])?;
        }
        let listed = heaps.len() * maxes.len() + games.len() + relative_games;
        *limits = limits.holding(BYTES_PER_LISTED * listed as u64)?;

        let mut scope = Scope::over(games, heaps, maxes);
        scope.games_by_heaps = games_by_heaps;
        scope.measure = measure;
        scope.engine = self.search.engine();
        scope.table = table;
        scope.condition = condition;
        Ok(scope)
    }
}
