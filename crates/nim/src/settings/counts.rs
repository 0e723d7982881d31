//! How many heaps there are, and how many of them a move touches, where either may be left open.

use std::str::FromStr;

use moore_rules::HeapsTouched;

use super::numbers::{Numbers, check_rows, ends_of, heap_count};
use crate::{
    error::{Error, Result},
    input::whole_number,
    message::Message,
};

/// Numbers of heaps that a move touches: numbers and ranges, whose ends may be `n` or such as `n-2`.
#[derive(Debug, Clone)]
pub enum Counts {
    /// The same for every number of heaps.
    Fixed(Numbers),
    /// The ends of each range.
    Relative(Vec<[HeapsTouched; 2]>),
}

fn is_relative(end: &str) -> bool {
    end.trim().strip_prefix('n').is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}

impl FromStr for Counts {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        if !text.split(',').flat_map(ends_of).any(is_relative) {
            return text.parse().map(Self::Fixed);
        }
        let count = |end: &str| -> Result<_, Message> {
            if is_relative(end) {
                end.parse().map_err(|error| format!("{error}; no move touches more than n").into())
            } else {
                Ok(HeapsTouched::Fixed(whole_number(end)?))
            }
        };
        let range = |[first, last]: [&str; 2]| Ok([count(first)?, count(last)?]);
        text.split(',').map(ends_of).map(range).collect::<Result<_, _>>().map(Self::Relative)
    }
}

impl Counts {
    pub(crate) fn fixed(counts: impl IntoIterator<Item = u64>) -> Self {
        Self::Fixed(Numbers(counts.into_iter().collect()))
    }

    /// Its one count, if it has no more.
    pub(super) fn as_single(&self) -> Option<HeapsTouched> {
        match self {
            Self::Fixed(Numbers(counts)) => {
                (counts.len() == 1).then(|| HeapsTouched::Fixed(counts[0]))
            }
            Self::Relative(ranges) => match ranges[..] {
                [[first, last]] if first == last => Some(first),
                _ => None,
            },
        }
    }

    /// The numbers, each once, where there are so many `heaps`.
    pub(crate) fn among(&self, heaps: Option<usize>) -> Result<Vec<u64>> {
        let (ranges, heaps) = match (self, heaps) {
            (Self::Fixed(Numbers(counts)), _) => return Ok(counts.clone()),
            (Self::Relative(ranges), Some(heaps)) => (ranges, heaps),
            (Self::Relative(_), None) => {
                return Err(Error::input(
                    "a count such as n-2 needs a number of heaps, and there is none here",
                ));
            }
        };
        let mut counts = Vec::new();
        for &[first, last] in ranges {
            let range = positive(first, heaps)?..=positive(last, heaps)?;
            if range.is_empty() {
                return Err(Error::input(format!(
                    "the range {first}..{last} is empty when n = {heaps}"
                )));
            }
            let length = usize::try_from(range.end() - range.start()).unwrap_or(usize::MAX);
            check_rows(&[length.saturating_add(counts.len() + 1)])?;
            counts.extend(range);
        }
        let mut seen = std::collections::HashSet::new();
        counts.retain(|&count| seen.insert(count));
        Ok(counts)
    }
}

/// The numbers of heaps that a move may touch, among which `all` may stand.
#[derive(Debug, Clone)]
pub struct Touch {
    /// The numbers.
    pub counts: Counts,
    /// Whether a move may touch every heap that is not empty.
    pub has_all: bool,
}

impl FromStr for Touch {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let (all, counts): (Vec<&str>, Vec<&str>) =
            text.split(',').partition(|item| item.trim().eq_ignore_ascii_case("all"));
        let counts =
            if counts.is_empty() { Counts::fixed([]) } else { counts.join(",").parse()? };
        Ok(Self { counts, has_all: !all.is_empty() })
    }
}

/// `count` where there are so many `heaps`, unless `n` is too small for it.
fn positive(count: HeapsTouched, heaps: usize) -> Result<u64> {
    match (count, count.among(heaps)) {
        (HeapsTouched::AllBut(_), 0) => Err(Error::input(format!(
            "{count} is less than 1 when n = {heaps}, and a move has to touch a heap"
        ))),
        (_, number) => Ok(number),
    }
}

/// The numbers of heaps for which theorems are wanted, typed as in `4,5` or `5..`.
#[derive(Debug, Clone)]
pub enum HeapCounts {
    /// A theorem for each.
    Each(Vec<usize>),
    /// One theorem for this number and every larger one.
    From(usize),
}

impl FromStr for HeapCounts {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        match text.trim().strip_suffix("..") {
            Some(least) if least.contains(',') => {
                Err("a range with no end, such as 5.., cannot be part of a list".into())
            }
            Some(least) => heap_count(least).map(Self::From),
            None => text.parse().map(|numbers: Numbers| Self::Each(numbers.heap_counts())),
        }
    }
}
