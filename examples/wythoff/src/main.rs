//! Defines Wythoff's game, finds its losing pairs by search, and checks them against his formula.
//!
//! Run it with `cargo run --manifest-path examples/wythoff/Cargo.toml`.

use moore_rules::{Board, Heap, Measure, Outcome, Play, Position, Ruleset};
use moore_solve::{Memo, SolveError};

/// The largest heap that is looked at.
const MAX: Heap = 60;

/// Of two heaps, take any amount from one, or the same amount from both.
struct Wythoff;

impl Ruleset for Wythoff {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        let &[small, large] = heaps else { return };
        for amount in 1..=small {
            visit(&[small - amount, large]);
            visit(&[small - amount, large - amount]);
        }
        for amount in 1..=large {
            visit(&[small, large - amount]);
        }
    }
}

/// Wythoff's losing pair number `i`: `⌊iφ⌋` and `⌊iφ²⌋`, where `φ` is the golden ratio.
fn golden_pair(i: u64) -> [Heap; 2] {
    // φ = (1 + √5) / 2 and φ² = φ + 1, so whole numbers are enough.
    let small = (i + (5 * i * i).isqrt()) / 2;
    [small, small + i]
}

fn main() -> Result<(), SolveError> {
    let board = Board::new(2, MAX)?;
    let mut memo = Memo::new(Wythoff, Play::Normal, Measure::Outcome, board.ceiling())?;
    let mut losses = Vec::new();
    for position in board.iter() {
        if memo.outcome(&position)? == Outcome::Loss {
            println!("{position}");
            losses.push(position);
        }
    }

    let pairs = (0..).map(golden_pair).take_while(|&[_, large]| large <= MAX);
    assert_eq!(losses, pairs.map(Position::new).collect::<Result<Vec<_>, _>>()?);
    println!("These {} losing pairs with heaps up to {MAX} match the golden ratio.", losses.len());
    Ok(())
}
