//! The known formulas. To add one, write its [`Form`] and list it in [`FORMS`].

mod exact;
mod few_heaps;
mod form;
mod moore;
mod no_move;
mod one_heap;
mod slow;
mod slow_at_least;
mod slow_exact;

use self::form::loss_if;
pub(crate) use self::{
    form::{Form, Options},
    one_heap::nim_sum_options,
};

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
