//! The rules of play, in words.

use moore_nim::{Game, Games, HeapsTouched, Patterns, Play};

use crate::words::{inflected, joined};

/// The rules of play, as a sentence with its mathematics between backticks.
pub(super) fn described(games: &Games) -> String {
    if let Some((game, heaps)) = games.one()
        && let Some(patterns) = game.patterns()
    {
        return by_patterns(patterns, heaps, game.play());
    }
    let up_to = |cap| match cap {
        1 => "`m = 1` counter".to_owned(),
        _ => format!("1 to `m = {cap}` counters"),
    };
    let (heaps, amounts, counts, play) = match games {
        Games::One { game, heaps } => {
            let amounts = match game.take() {
                Some(amounts) if amounts.largest() == 1 => "1 counter".to_owned(),
                Some(amounts) => format!("{} counters", amounts.words(" to ").join(" or ")),
                None => game.cap().map_or("any positive number of counters".to_owned(), up_to),
            };
            let heaps = format!("`n = {heaps}` {}", inflected(*heaps as u64, "heap"));
            (heaps, amounts, counts(game), game.play())
        }
        Games::Family(family) => (
            format!("any number `n >= {}` of heaps", family.least_heaps()),
            up_to(family.cap()),
            at_most(family.heaps_per_move()),
            family.play(),
        ),
    };
    let last = if play == Play::Misere { "wins" } else { "loses" };
    format!("Of {heaps}, a move takes {amounts} from {counts}, and a player with no move {last}.")
}

fn at_most(k: HeapsTouched) -> String {
    match k {
        HeapsTouched::Fixed(1) => "`k = 1` heap".to_owned(),
        _ => format!("each of 1 to `k = {k}` heaps"),
    }
}

fn counts(game: &Game) -> String {
    const ALL: &str = "the heaps that are not empty";
    let counts = match (game.heaps_per_move(), game.touch().unwrap_or_default()) {
        (Some(k), _) => at_most(HeapsTouched::Fixed(k)),
        (None, []) => return format!("each of {ALL}"),
        (None, [1]) => "exactly 1 heap".to_owned(),
        (None, counts) => format!("each of exactly {} heaps", joined(counts, " or ")),
    };
    if game.may_touch_all() { format!("{counts} or from each of {ALL}") } else { counts }
}

fn by_patterns(patterns: &Patterns, heaps: usize, play: Play) -> String {
    let moves = match patterns.as_circle() {
        Some((neighbours, cap)) => format!(
            " on a circle, a move takes {} from each of {neighbours} neighbours",
            cap.map_or("any number of counters".to_owned(), |cap| format!(
                "0 to `m = {cap}` counters"
            ))
        ),
        None => format!(
            ", a move follows one of the patterns {}. It takes from each heap an amount within that heap's entry",
            patterns
                .words()
                .unwrap_or_default()
                .iter()
                .map(|word| format!("({word})"))
                .collect::<Vec<_>>()
                .join(", ")
        ),
    };
    let last = if play == Play::Misere { "wins" } else { "loses" };
    format!(
        "Of `n = {heaps}` labelled {}{moves}, and at least one counter in all. A player with no move {last}.",
        inflected(heaps as u64, "heap")
    )
}
