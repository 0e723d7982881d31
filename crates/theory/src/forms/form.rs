//! What every formula gives.

use moore_rules::{Heap, Measure, Play};

use crate::setting::Setting;

/// One formula. Its functions are given [`Setting::heaps`] heaps, ascending.
#[derive(Debug)]
pub(crate) struct Form {
    pub name: &'static str,
    pub statement: &'static str,
    pub conditions: &'static str,
    pub source: &'static str,
    pub play: Play,
    /// Outcome or Grundy value: either way, 0 is a loss.
    pub measure: Measure,
    /// Whether the moves meet the conditions.
    pub applies: fn(&Setting) -> bool,
    /// Whether `value` is never `None`.
    pub is_total: bool,
    /// `None` at a win whose Grundy value the formula leaves open.
    pub value: fn(&Setting, &[Heap]) -> Option<u128>,
    /// The losing options of a win: all of them, or at least the given number of distinct ones.
    /// Order and repeats do not matter.
    pub losing_options: fn(&Setting, &[Heap], usize) -> Options,
}

/// The heaps of each of some options.
pub(crate) type Options = Vec<Vec<Heap>>;

/// The value of [`Measure::Outcome`].
pub(super) fn loss_if(is_loss: bool) -> Option<u128> {
    Some(u128::from(!is_loss))
}
