//! Numbers, values and moves in prose.

use moore_nim::{Game, Measure, Play, Position};

/// A count with its thousands set apart.
pub(crate) fn grouped(count: impl Into<u128>) -> String {
    let digits = count.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Reads as `1 class` or `2,002 positions`.
pub(crate) fn counted(count: impl Into<u128>, noun: &str) -> String {
    let count = count.into();
    format!("{} {}", grouped(count), inflected(count, noun))
}

/// A regular noun, in the form that follows `count`.
pub(crate) fn inflected(count: impl Into<u128>, noun: &str) -> String {
    match count.into() {
        1 => noun.to_owned(),
        _ if noun.ends_with('s') => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

pub(crate) fn joined(items: &[impl ToString], separator: &str) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}

/// A searched value, as in `is a win` or `has Grundy value 3`.
pub(crate) fn describe_value(measure: Measure, value: u64) -> String {
    match measure {
        Measure::Outcome => format!("is a {}", measure.outcome(value, Play::Normal)),
        _ => format!("has {measure} {value}"),
    }
}

/// Reads as `take 2 from 7, 1 from 4, leaving 3 5`.
pub(crate) fn describe_move(game: &Game, from: &Position, to: &Position) -> String {
    game.find_move(from, to)
        .map_or_else(|| format!("move to {to}"), |found| format!("{found}, leaving {to}"))
}
