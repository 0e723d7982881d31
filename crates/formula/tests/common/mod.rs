//! What the tests of limits and of memory share.

use moore_formula::{Compiled, Formula, FormulaError};
use moore_rules::{Board, Game, Heap, Limits};

pub const HEAPS: [Heap; 3] = [1, 2, 50];

pub fn game() -> Game {
    Game::new(2, Some(3)).unwrap()
}

pub fn compile(text: &str) -> Compiled {
    Formula::parse(text).unwrap().compile(&game(), 3, Some(50)).unwrap()
}

pub fn run_batch(
    compiled: &Compiled,
    limits: Limits<'_>,
    wanted: &[bool],
) -> Result<(), FormulaError> {
    let board = Board::new(3, 50).unwrap();
    let start = board.cursor(board.positions() - wanted.len() as u64).unwrap();
    compiled.evaluator(limits).keys(&start, &wanted.iter().copied().collect(), |_, _| {})
}
