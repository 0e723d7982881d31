//! Boards as users name them.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use moore_rules::{Limits, Measure};

use super::{
    files::{FormulaText, open_table},
    games::GameSettings,
    numbers::{Numbers, check_rows},
};
use crate::{
    engine::Engine,
    error::{Error, Result},
    message,
    message::Setting,
    scope::Scope,
};

/// The memory of a size or a game, in the settings and in the lists that are made of them.
const BYTES_PER_LISTED: u64 = 224;

/// The settings of a [`Scope`]. A table gives whatever the others leave out.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Boards {
    /// The games.
    pub games: GameSettings,
    /// The numbers of heaps.
    pub heaps: Option<Numbers>,
    /// The largest heaps.
    pub maxes: Option<Numbers>,
    /// Leaves out the positions at which this is false.
    pub condition: Option<FormulaText>,
    /// What is computed.
    pub measure: Measure,
    /// How it is computed.
    pub engine: Engine,
    /// A saved table to read the values from.
    pub table: Option<PathBuf>,
}

impl Boards {
    /// The outcomes of `games`, on boards that are yet to be set.
    pub fn new(games: GameSettings) -> Self {
        Self {
            games,
            heaps: None,
            maxes: None,
            condition: None,
            measure: Measure::Outcome,
            engine: Engine::Best,
            table: None,
        }
    }

    /// The files that [`Boards::scope`] reads.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.condition
            .iter()
            .filter_map(FormulaText::file)
            .chain(self.table.as_deref())
            .chain(self.games.file())
    }

    /// The scope, whose memory is then held in `limits`.
    pub fn scope(&self, limits: &mut Limits<'_>) -> Result<Scope> {
        let condition = FormulaText::read_any(self.condition.as_ref(), limits)?;
        let (table, games) = match &self.table {
            Some(path) => {
                let (table, game) =
                    open_table(path, self.engine, |game, heaps| self.games.confirm(game, heaps))?;
                (Some(table), vec![game])
            }
            None if self.games.is_relative() => (None, Vec::new()),
            None => (None, self.games.among(None)?),
        };
        let saved = table.as_ref().map(|table| table.board());
        let heaps = match (&self.heaps, saved) {
            (Some(heaps), _) => heaps.heap_counts(),
            (None, Some(board)) => vec![board.heaps()],
            (None, None) => vec![self.games.heaps().ok_or_else(no_heaps)?],
        };
        let maxes = match (&self.maxes, saved) {
            (Some(maxes), _) => maxes.0.clone(),
            (None, Some(board)) => vec![board.max()],
            (None, None) => {
                return Err(Error::input(message!(
                    "say how large a heap may be, with {}",
                    Setting::Max
                )));
            }
        };
        check_rows(&[heaps.len(), maxes.len(), games.len()])?;
        let mut games_by_heaps = BTreeMap::new();
        let mut relative_games = 0;
        if games.is_empty() {
            for &heaps in &heaps {
                let games = self.games.on(heaps)?;
                relative_games += games.len();
                check_rows(&[relative_games, maxes.len()])?;
                games_by_heaps.insert(heaps, games);
            }
        }
        let listed = heaps.len() * maxes.len() + games.len() + relative_games;
        *limits = limits.holding(BYTES_PER_LISTED * listed as u64)?;
        Ok(Scope {
            games_by_heaps,
            measure: self.measure,
            engine: self.engine,
            table,
            condition,
            ..Scope::over(games, heaps, maxes)
        })
    }
}

pub(super) fn no_heaps() -> Error {
    Error::input(message!("say how many heaps there are, with {}", Setting::Heaps))
}
