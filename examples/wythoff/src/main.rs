//! Defines Wythoff's game, and has the jobs of `moore-nim` count its losses, check his formula, look
//! for what decides it, and plot it.
//!
//! Run it with `cargo run --manifest-path examples/wythoff/Cargo.toml`.

use moore_nim::{
    Check, Count, Formula, Game, Heap, Limits, Plot, Result, Ruleset, Scope, Separate,
    slice::{Axes, Size, Slice},
};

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

/// The smaller heap is `⌊g[1] φ⌋`, where `φ = (1 + √5) / 2`. Squaring keeps to whole numbers.
const GOLDEN_RULE: &str = "(r := 2*x[0] - g[1]) >= 0 and r**2 <= 5 * g[1]**2 < (r + 2)**2";

fn main() -> Result<()> {
    let (game, limits) = (Game::by_ruleset("Wythoff", Wythoff), Limits::default());
    let scope = Scope::new(game.clone(), 2, MAX);
    for row in Count::new(&scope).rows(limits)? {
        println!("{} pairs with heaps up to {MAX} are losses.", row?.counts.losses);
    }
    for row in Check::new(&scope, &Formula::parse(GOLDEN_RULE)?, limits)?.rows() {
        assert!(row?.holds(), "the golden ratio gives the losses");
    }
    for row in Separate::new(&scope, &Formula::parse("g[1]")?).rows(limits)? {
        assert!(!row?.holds(), "the difference alone does not");
    }
    let slice = Slice::new(2, Axes::default(), Size { width: 30, height: 20 }, &[])?;
    let grid = Plot::new(game, slice).run(limits)?;
    println!("The golden ratio gives them all, and a plot has {} cells.", grid.slice.cells());
    Ok(())
}
