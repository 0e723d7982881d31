//! Reads a typed move, and says which rule it breaks.

use moore_rules::{Game, Heap, Position, Ruleset, TouchEntry};

use crate::input::{self, whole_number};

const FORMS: &str = "type the heaps that you leave, or a move such as `take 2 from 7, 1 from 4`";

/// Why a typed move was not made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Foul {
    /// The text is no move; holds why.
    #[error("{0}")]
    Unreadable(String),
    /// The move breaks a rule; holds which.
    #[error("{0}")]
    Illegal(String),
}

type Result<T> = std::result::Result<T, Foul>;

macro_rules! illegal {
    ($($rule:tt)+) => {
        return Err(Foul::Illegal(format!($($rule)+)))
    };
}

/// The heaps that a typed move leaves, each in its place.
pub(super) fn judge(game: &Game, heaps: &[Heap], typed: &str) -> Result<Vec<Heap>> {
    let typed = typed.trim().trim_end_matches('.').to_lowercase();
    if typed.starts_with("take") || typed.contains("from") {
        let after = after_takes(game, heaps, &typed)?;
        return check(game, heaps, &after).map(|()| after);
    }
    if !typed.contains(|letter: char| letter.is_ascii_digit()) {
        return Err(Foul::Unreadable(FORMS.to_owned()));
    }
    let after = input::position(&[typed]).map_err(|error| Foul::Unreadable(error.to_string()))?;
    if after.len() != heaps.len() {
        illegal!(
            "the number of heaps is {}, and this leaves {}; write 0 for an empty one",
            heaps.len(),
            after.len()
        );
    }
    let Err(foul) = check(game, heaps, &after) else { return Ok(after) };
    if game.is_labelled() {
        return Err(foul);
    }
    // The heaps may have been typed in another order.
    let option = Position::sorting(&after[..]);
    if let Some(after) = in_place(game, heaps, &option) {
        return Ok(after);
    }
    let is_in_order = heaps.iter().zip(&after).all(|(old, new)| new <= old);
    let in_any_order = check(game, Position::sorting(heaps).heaps(), option.heaps()).err();
    Err(in_any_order.filter(|_| !is_in_order).unwrap_or(foul))
}

/// The heaps after a move to `option`, each in its place, if there is such a move.
pub(super) fn in_place(game: &Game, heaps: &[Heap], option: &Position) -> Option<Vec<Heap>> {
    let amounts = game.find_move(&game.order().position(heaps), option)?.amounts_for(heaps)?;
    Some(heaps.iter().zip(amounts).map(|(heap, amount)| heap - amount).collect())
}

/// The heaps after such as `take 2 from 7 and 1 from 4`. A heap is named by its size.
fn after_takes(game: &Game, heaps: &[Heap], typed: &str) -> Result<Vec<Heap>> {
    let words = typed.split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    let words: Vec<&str> = words.filter(|word| !["", "take", "and"].contains(word)).collect();
    // A hint goes on with what it leaves, and may be pasted whole.
    let words = words.split(|&word| word == "leaving").next().unwrap_or_default();
    let mut after = heaps.to_vec();
    for take in words.chunks(3) {
        let &[amount, "from", size] = take else { return Err(Foul::Unreadable(FORMS.to_owned())) };
        let amount = whole_number(amount).map_err(Foul::Unreadable)?;
        let index = heap_named(game, size, heaps, &after)?;
        let size = heaps[index];
        if amount == 0 {
            illegal!("a move takes at least one counter from each heap that it touches");
        }
        let Some(left) = size.checked_sub(amount) else {
            illegal!("a heap of {size} does not have {amount} counters");
        };
        after[index] = left;
    }
    Ok(after)
}

/// The index of a heap that is as yet untouched in `after`: by its size, or if it has one by its label.
fn heap_named(game: &Game, name: &str, heaps: &[Heap], after: &[Heap]) -> Result<usize> {
    let is_free = |&index: &usize| after[index] == heaps[index];
    if game.is_labelled() {
        let is_named = |&index: &usize| {
            [format!("x[{index}]"), format!("x{index}")].iter().any(|it| it == name)
        };
        let Some(index) = (0..heaps.len()).filter(is_free).find(is_named) else {
            illegal!("name each heap once, by its label: x[0] to x[{}]", heaps.len() - 1);
        };
        return Ok(index);
    }
    let size = whole_number(name).map_err(Foul::Unreadable)?;
    let Some(index) = (0..heaps.len()).filter(is_free).find(|&index| heaps[index] == size) else {
        let other = if heaps.contains(&size) { " other" } else { "" };
        illegal!("there is no{other} heap of {size}; a heap is named by its size");
    };
    Ok(index)
}

/// Fails unless one move turns each of `before` into the heap in its place.
fn check(game: &Game, before: &[Heap], after: &[Heap]) -> Result<()> {
    if let Some((old, new)) = before.iter().zip(after).find(|(old, new)| new > old) {
        illegal!("no heap may grow, and this turns {old} into {new}");
    }
    if !game.is_by_counts() && before != after {
        let [from, to] = [before, after].map(|heaps| game.order().position(heaps));
        if game.find_move(&from, &to).is_none() {
            illegal!("no move leads from {from} to {to} in the game with {game}");
        }
        return Ok(());
    }
    let mut touched = 0;
    for (old, new) in before.iter().zip(after).filter(|(old, new)| new < old) {
        touched += 1;
        let amount = old - new;
        if !game.may_take(amount) {
            let allowed = match (game.take(), game.cap()) {
                (Some(amounts), _) => either(&amounts.words(" to ")),
                (None, cap) => format!("at most {}", cap.unwrap_or(Heap::MAX)),
            };
            illegal!("a move takes {allowed} from a heap, and this takes {amount} from {old}");
        }
    }
    if touched == 0 {
        illegal!("a move has to take a counter; there is no passing");
    }
    if !game.counts_from(before).contains(&touched) {
        let allowed = match TouchEntry::list(game) {
            Some(entries) => either(&entries),
            None => format!("at most {}", game.heaps_per_move().unwrap_or_default()),
        };
        illegal!("a move touches {allowed} of the heaps, and this touches {touched}");
    }
    Ok(())
}

/// Reads as `1, 3 or 4`.
fn either(choices: &[impl ToString]) -> String {
    let choices: Vec<String> = choices.iter().map(ToString::to_string).collect();
    match choices.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => choices.concat(),
    }
}
