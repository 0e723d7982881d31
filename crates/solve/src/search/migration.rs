//! Finds a count that an earlier release began.

use moore_rules::Heap;

use super::{Search, count::count_task};
use crate::checkpoint::Job;

/// Whether [`Search::tally_each`], given these and a selection, would find a checkpoint. Release 0.1.0
/// searched the full board for any selection, so a caller that would narrow the board asks this first.
pub fn has_begun_count_with_selection(search: &Search<'_>, maxes: &[Heap], tuples: bool) -> bool {
    search.checkpoint.as_ref().is_some_and(|(folder, label)| {
        let task = search.job(&count_task(maxes, tuples, true), label);
        folder.join(Job::new(search.subject(), task).file_name()).exists()
    })
}
