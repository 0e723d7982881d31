//! The known formulas. To add one, write its [`Form`] and list it in [`FORMS`].

mod few_heaps;
mod moore;
mod one_heap;

use moore_rules::{Heap, Measure, Play};

use crate::setting::Setting;

/// Where several apply, the first is used.
pub(crate) static FORMS: &[Form] = &[
    one_heap::NIM,
    one_heap::CAPPED,
    moore::NORMAL,
    moore::MISERE,
    few_heaps::AT_MOST_K,
    few_heaps::K_PLUS_ONE,
];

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
    pub value: fn(&Setting, &[Heap]) -> u128,
    /// The losing options of a win: all of them, or at least the given number of distinct ones.
    /// Order and repeats do not matter.
    pub losing_options: fn(&Setting, &[Heap], usize) -> Options,
}

/// The heaps of each of some options.
type Options = Vec<Vec<Heap>>;

/// The value of [`Measure::Outcome`].
fn loss_if(is_loss: bool) -> u128 {
    u128::from(!is_loss)
}
