//! `sweep` against `memo`, per position, on the game `n = 5, k = 2, m = 2` and one thread.

use std::time::Instant;

use moore_rules::{Board, Game};
use moore_solve::{Engine, Search, SolveError};

fn nanoseconds(engine: Engine, max: u64, losses: u64) -> Result<f64, SolveError> {
    let search = Search::new(Game::new(2, Some(2))?, Board::new(5, max)?).with_engine(engine);
    let start = Instant::now();
    let tally = search.tally()?;
    let each = start.elapsed().as_secs_f64() * 1e9 / tally.positions as f64;
    assert_eq!(tally.losses, losses);
    println!("{engine:?}, heaps up to {max}: {each:.3} ns a position");
    Ok(each)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let memo = nanoseconds(Engine::Memo, 40, 107_260)?;
    let sweep = nanoseconds(Engine::Sweep, 255, 1_023_838_430)?;
    println!("sweep is {:.0} times as fast", memo / sweep);
    Ok(())
}
