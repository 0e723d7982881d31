//! The compiler, the typed core, the interpreter and CPython agree on random formulas.
//!
//! `FORMULAS=300000` sets how many are tried.

mod compiler;
mod cpython;
mod generator;
mod grammar;
mod typed;

use std::ops::Range;

use moore_formula::{Compiled, Formula};
use moore_rules::{Game, Heap};

const HEAPS: usize = 3;

/// Among them, each heap and each gap is 0, odd and even.
const POSITIONS: [[Heap; HEAPS]; 7] =
    [[0, 0, 0], [0, 1, 1], [0, 2, 5], [1, 1, 2], [2, 3, 3], [3, 5, 8], [6, 6, 7]];

fn game() -> Game {
    Game::new(2, Some(3)).unwrap()
}

fn seeds(usual: u64) -> Range<u64> {
    0..std::env::var("FORMULAS").map_or(usual, |count| count.parse().unwrap())
}

/// The formula behind a part that cannot be unrolled, so that the compiler has no say in it.
fn interpreted(formula: &Formula) -> Compiled {
    let text = format!("[x[x[0]:], ({})][1]", formula.one_line());
    let compiled = Formula::parse(&text).unwrap().compile(&game(), HEAPS, None).unwrap();
    assert!(compiled.circuit().is_err());
    compiled
}
