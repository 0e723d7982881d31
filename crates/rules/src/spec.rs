//! The one description of a game that every file format uses.

use serde::{Deserialize, Serialize};

use crate::{Game, Heap, Play, RulesError};

/// A [`Game`] as a file has it: the keys `k`, `touch`, `m` and `misere`. Needs the feature `serde`.
///
/// The JSON of these fields, in this order, is hashed into the names of checkpoints and the
/// checksums of tables. A new field must be left out wherever an old game is described.
///
/// ```
/// use moore_rules::{Game, GameSpec};
///
/// let game = Game::new(2, Some(3))?;
/// assert_eq!(GameSpec::from(&game).game()?, game);
/// # Ok::<(), moore_rules::RulesError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSpec {
    k: Option<u64>,
    touch: Option<Vec<u64>>,
    m: Option<Heap>,
    misere: bool,
}

impl From<&Game> for GameSpec {
    fn from(game: &Game) -> Self {
        Self {
            k: game.heaps_per_move(),
            touch: game.touch().map(<[u64]>::to_vec),
            m: game.cap(),
            misere: game.play() == Play::Misere,
        }
    }
}

impl GameSpec {
    /// The game that is described, if it is one.
    pub fn game(&self) -> Result<Game, RulesError> {
        let game = match (self.k, &self.touch) {
            (Some(k), None) => Game::new(k, self.m)?,
            (None, Some(counts)) => Game::touching(counts.iter().copied(), self.m)?,
            _ => return Err(RulesError::UnclearCounts),
        };
        Ok(game.with_play(if self.misere { Play::Misere } else { Play::Normal }))
    }
}
