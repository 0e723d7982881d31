//! Goes on from the checkpoints of release 0.1.0, which searched the full board whatever the condition.

use moore_solve::{Search, migration::has_begun_count_with_selection};

use crate::{error::Result, scope::Scope};

/// The scope that searches the full board, if there is a checkpoint of its search, which `search_of` gives.
pub(super) fn begun_on_full_board<'a>(
    scope: &Scope,
    tuples: bool,
    search_of: impl FnOnce(&Scope) -> Result<Search<'a>>,
) -> Option<Scope> {
    scope.condition.as_ref()?;
    let scope = Scope { may_narrow: false, ..scope.clone() };
    let search = search_of(&scope).ok()?;
    has_begun_count_with_selection(&search, &scope.maxes, tuples).then_some(scope)
}
