//! What a theorem is about.

use moore_nim::{Game, Play};
use moore_rules::Family;

use crate::words::joined;

/// One game on some number of heaps, or a game for each number.
#[derive(Debug, Clone)]
pub(crate) enum Games {
    One { game: Game, heaps: usize },
    Family(Family),
}

impl Games {
    /// The rules of play, as a sentence with its mathematics between backticks.
    pub(super) fn describe(&self) -> String {
        let (heaps, cap, counts, play) = match self {
            Self::One { game, heaps } => {
                let counts = match (game.heaps_per_move(), game.touch().unwrap_or_default()) {
                    (Some(k), _) => format!("1 to `k = {k}` heaps"),
                    (None, [1]) => "exactly 1 heap".to_owned(),
                    (None, counts) => format!("exactly {} heaps", joined(counts, " or ")),
                };
                (format!("`n = {heaps}`"), game.cap().unwrap_or_default(), counts, game.play())
            }
            Self::Family(family) => (
                format!("any number `n >= {}` of", family.least_heaps()),
                family.cap(),
                format!("1 to `k = {}` heaps", family.heaps_per_move()),
                family.play(),
            ),
        };
        let last = if play == Play::Misere { "wins" } else { "loses" };
        format!(
            "Of {heaps} heaps, a move takes 1 to `m = {cap}` counters from each of {counts}, and a player with no move {last}."
        )
    }
}
