//! Goes on from the checkpoints of release 0.1.0, which searched the full board whatever the condition.

use moore_rules::Limits;
use moore_solve::migration::has_begun_count_with_selection;

use super::Count;
use crate::{place::Place, scope::Scope};

/// The scope that searches the full board, if there is a checkpoint of such a search.
pub(super) fn begun_on_full_board(
    count: &Count<'_>,
    place: &Place,
    limits: Limits<'_>,
) -> Option<Scope> {
    if count.checkpoints.is_none() || count.scope.condition.is_none() || count.team.is_some() {
        return None;
    }
    let scope = Scope { may_narrow: false, ..count.scope.clone() };
    let search = count.setup(&scope, place, limits).ok()?.search;
    has_begun_count_with_selection(&search, &scope.maxes, count.tuples).then_some(scope)
}
