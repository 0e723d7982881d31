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
        let up_to = |cap| format!("1 to `m = {cap}`");
        let (heaps, amounts, counts, play) = match self {
            Self::One { game, heaps } => {
                let amounts = match game.take() {
                    Some(amounts) => joined(amounts, " or "),
                    None => up_to(game.cap().unwrap_or_default()),
                };
                (format!("`n = {heaps}`"), amounts, counts(game), game.play())
            }
            Self::Family(family) => (
                format!("any number `n >= {}` of", family.least_heaps()),
                up_to(family.cap()),
                format!("1 to `k = {}` heaps", family.heaps_per_move()),
                family.play(),
            ),
        };
        let last = if play == Play::Misere { "wins" } else { "loses" };
        format!(
            "Of {heaps} heaps, a move takes {amounts} counters from each of {counts}, and a player with no move {last}."
        )
    }
}

fn counts(game: &Game) -> String {
    const ALL: &str = "the heaps that are not empty";
    let counts = match (game.heaps_per_move(), game.touch().unwrap_or_default()) {
        (Some(k), _) => format!("1 to `k = {k}` heaps"),
        (None, []) => return ALL.to_owned(),
        (None, [1]) => "exactly 1 heap".to_owned(),
        (None, counts) => format!("exactly {} heaps", joined(counts, " or ")),
    };
    if game.may_touch_all() { format!("{counts} or of all {ALL}") } else { counts }
}
