//! The known formulas. To add one, write its [`Form`] and list it in [`FORMS`].

mod exact;
mod few_heaps;
mod moore;
mod no_move;
mod one_heap;
mod slow;
mod slow_at_least;
mod slow_exact;

use moore_rules::{Heap, Measure, Play};

pub(crate) use self::one_heap::nim_sum_options;
use crate::setting::Setting;

/// Where several apply, the first is used.
pub(crate) static FORMS: &[Form] = &[
    one_heap::NIM,
    one_heap::CAPPED,
    moore::NORMAL,
    moore::MISERE,
    moore::AT_MOST_K,
    moore::K_PLUS_ONE,
    moore::ZERO_AND_ONE,
    few_heaps::AT_MOST_K,
    few_heaps::K_PLUS_ONE,
    slow::K_PLUS_TWO,
    slow::TWO_OF_FIVE,
    slow::THREE_OF_SIX,
    slow::ONE_OR_ALL,
    exact::UNDER_TWICE_K,
    exact::TWICE_K,
    one_heap::MISERE,
    slow_exact::ALL_BUT_ONE,
    slow_at_least::AT_LEAST,
    no_move::NORMAL,
    no_move::MISERE,
];

/// Those that hold where a move takes at least 2 from a heap.
pub(crate) static FORMS_OF_A_RANGE: &[Form] = &[one_heap::RANGE];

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
fn loss_if(is_loss: bool) -> Option<u128> {
    Some(u128::from(!is_loss))
}
