//! Empty heaps change no value, so a table or a theorem for more or fewer of them still answers.

use moore_rules::{Heap, Position};

pub(super) fn non_empty(position: &Position) -> &[Heap] {
    &position.heaps()[position.heaps().partition_point(|&heap| heap == 0)..]
}

/// The same position with empty heaps added or dropped, to make `heaps` if that can be done.
pub(super) fn padded(position: &Position, heaps: usize) -> Vec<Heap> {
    let non_empty = non_empty(position);
    [&vec![0; heaps.saturating_sub(non_empty.len())], non_empty].concat()
}
