//! Numbers, lists and ranges as users type them.

use std::{ops::RangeInclusive, str::FromStr};

use moore_rules::{Amounts, Heap};

use crate::{
    error::{Error, Result},
    input::whole_number,
    message,
    message::{Hint, Message, Setting},
};

/// The most values that one setting may list, and the most rows that settings may ask for together.
const MAX_ROWS: usize = 100_000;

/// Fails if lists of these lengths have too many combinations.
pub(crate) fn check_rows(lengths: &[usize]) -> Result<()> {
    let rows = lengths.iter().fold(1, |rows: usize, &length| rows.saturating_mul(length));
    if rows > MAX_ROWS {
        return Err(Error::limit(format!(
            "the ranges ask for {rows} rows, and the limit is {MAX_ROWS}"
        )));
    }
    Ok(())
}

/// A number of heaps. One too large to hold is left for the board to refuse.
pub fn heap_count(text: &str) -> Result<usize, Message> {
    Ok(usize::try_from(whole_number(text)?).unwrap_or(usize::MAX))
}

/// The ends of a range such as `1..4` or `1..=4`. A single item is both.
pub(super) fn ends_of(item: &str) -> [&str; 2] {
    let (first, last) = item.split_once("..").unwrap_or((item, item));
    [first, last.strip_prefix('=').unwrap_or(last)]
}

/// The items of a list, which commas separate.
fn items(text: &str) -> Result<impl Iterator<Item = &str>, Message> {
    if text.trim().is_empty() {
        return Err(
            "the list is empty; give a number, a list such as 1,2,4 or a range such as 1..3".into(),
        );
    }
    Ok(text.split(','))
}

/// Reads an item such as `3`, `1..4` or `1..=4`.
fn range(item: &str) -> Result<RangeInclusive<u64>, Message> {
    let [first, last] = ends_of(item);
    let first = whole_number(first)?;
    if last.trim().is_empty() {
        return Err(message!(
            "the range {} needs an end; only the {} of `prove` and `discover` may have none",
            item,
            Setting::Heaps
        ));
    }
    let last = whole_number(last)?;
    if first > last {
        return Err(format!("the range {item} is empty; write the smaller end first").into());
    }
    Ok(first..=last)
}

/// A subtraction set, whose ranges may be of any length.
pub fn amounts(text: &str) -> Result<Amounts, Message> {
    let ranges: Vec<_> = items(text)?.map(range).collect::<Result<_, _>>()?;
    Amounts::new(ranges).map_err(|error| error.to_string().into())
}

/// Reads numbers, ranges and words, and drops repeats.
fn list<T: Copy + Eq + std::hash::Hash>(
    text: &str,
    number: impl Fn(u64) -> T,
    word: impl Fn(&str) -> Option<T>,
) -> Result<Vec<T>, Message> {
    let mut values = Vec::new();
    for item in items(text)? {
        match word(item.trim()) {
            Some(value) => values.push(value),
            None => values.extend(range(item)?.take(MAX_ROWS + 1).map(&number)),
        }
        if values.len() > MAX_ROWS {
            return Err(message!(
                "a {} may list at most {} values",
                Hint::WordForSetting,
                MAX_ROWS.to_string()
            ));
        }
    }
    let mut seen = std::collections::HashSet::new();
    values.retain(|&value| seen.insert(value));
    Ok(values)
}

/// One number or more, typed as in `3`, `1,2,4` or `1..4`.
#[derive(Debug, Clone)]
pub struct Numbers(pub Vec<u64>);

impl Numbers {
    /// As numbers of heaps. One too large to hold is left for the board to refuse.
    pub fn heap_counts(&self) -> Vec<usize> {
        self.0.iter().map(|&count| usize::try_from(count).unwrap_or(usize::MAX)).collect()
    }
}

impl FromStr for Numbers {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        list(text, |number| number, |_| None).map(Self)
    }
}

/// One cap or more, any of which may be `none`.
#[derive(Debug, Clone)]
pub struct Caps(pub Vec<Option<Heap>>);

impl FromStr for Caps {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        list(text, Some, |word| word.eq_ignore_ascii_case("none").then_some(None)).map(Self)
    }
}
