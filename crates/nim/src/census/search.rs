//! The search behind each figure of the census.

use moore_rules::{Board, Game, Limits};
use moore_solve::Search;

pub(super) fn search<'a>(game: &Game, board: &Board, limits: Limits<'a>) -> Search<'a> {
    Search::new(game.clone(), board.clone()).with_limits(limits)
}
