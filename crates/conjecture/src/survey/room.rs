//! How a survey divides its memory.

use moore_rules::Limits;
use moore_solve::Search;

use crate::{ConjectureError, Function};

/// The least that a reader is given.
const LEAST_PER_READER: u64 = 48 << 10;

/// An engine fills the memory that it is given, so up to this much for each reader is set aside
/// first, while that is at most one part in so many of the whole.
const AMPLE_PER_READER: u64 = 4 << 20;
const PARTS_SET_ASIDE: u64 = 16;

/// The readers get one part in so many of what the engine does not need.
const PARTS_OF_SPARE: u64 = 4;

pub(super) struct Room<'a> {
    /// For the engine.
    pub engine: Limits<'a>,
    /// For each reader on each thread.
    pub reader: Limits<'a>,
    /// What is left once the engine has what it needs to stream the board.
    pub results: Limits<'a>,
}

impl<'a> Room<'a> {
    /// The room for `search` while each of `threads` reads each of `functions`.
    pub(super) fn new(
        search: &Search<'a>,
        functions: &[&Function<'_>],
        threads: usize,
    ) -> Result<Self, ConjectureError> {
        let limits = search.limits();
        let limits = limits.holding(functions.iter().map(|function| function.bytes()).sum())?;
        if functions.is_empty() {
            return Ok(Self { engine: limits, reader: limits, results: limits });
        }
        let readers = threads * functions.len();
        // An evaluator keeps about as much for each node as its circuit does.
        let largest = functions.iter().map(|function| function.bytes()).max().unwrap_or(0);
        let least = readers as u64 * (LEAST_PER_READER + 2 * largest);
        let ample = readers as u64 * AMPLE_PER_READER;
        let set_aside = ample.min(limits.memory() / PARTS_SET_ASIDE).max(least);
        let needed = search.clone().with_limits(limits.holding(set_aside)?).memory_needed()?;
        let spare = limits.holding(needed)?;
        let for_readers = set_aside.max(spare.memory() / PARTS_OF_SPARE);
        Ok(Self {
            engine: limits.holding(for_readers)?,
            reader: limits.holding(limits.memory() - for_readers)?.shared_among(readers),
            results: spare.holding(for_readers)?,
        })
    }
}
