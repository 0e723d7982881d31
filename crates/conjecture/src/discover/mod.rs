//! Finds a game's rule from solved boards, and proves it. No answer is known in advance.
//!
//! On each board, larger than the last: guess which gaps are periodic, and which planes account for
//! the others; write the losses of that model as a short formula; and hand it to the prover. A
//! contradiction that the prover finds says how large the next board must be.
//!
//! `reading` takes the model and its samples from a proved diagram instead, and so guesses nothing.
//!
//! | Word | Meaning | File |
//! |---|---|---|
//! | axis | a threshold and a period for one gap | `axis` |
//! | break | two positions, a period apart along one gap, with different outcomes | `breaks` |
//! | form | a sum of multiples of the gaps | `form` |
//! | plane | a form and a cut; it *covers* the breaks whose two ends it separates | `planes` |
//! | model | an axis for each gap, and some planes; positions that it reads alike are a *cell* | `model` |
//! | fit | a model with no cell that holds both outcomes, and a *sample* from each cell | `model` |
//! | literal | a comparison of a form, or of its remainder, with a number | `literal` |
//! | case | literals joined by `and`; a rule is cases joined by `or` | `cases`, `render` |
//! | draft | a rule as cases, and the literals that they share | `draft`, `shorten` |

mod attempt;
mod axis;
mod breaks;
mod cases;
mod draft;
mod form;
mod forms;
mod literal;
mod model;
mod planes;
mod reading;
mod render;
mod samples;
mod shorten;
mod solved;

use moore_proof::Theorem;
use moore_rules::{Board, Game, Heap, Limits, Position, Stop};

pub use self::reading::{Reading, read_rule};
use self::{attempt::Trial, solved::SolvedBoard};
use crate::{ConjectureError, boards};

/// The positions of the first board, and how many times larger each next one is at least.
const FIRST_POSITIONS: u64 = 20_000;
const GROWTH: u64 = 5;

/// A board that is within this factor of the last one is passed over for that.
const LEAST_FINAL_GROWTH: u64 = 2;

/// What [`discover`] found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Guessed {
    /// The rule, if one was proved.
    pub theorem: Option<Theorem>,
    /// The boards that were tried, smallest first.
    pub attempts: Vec<Attempt>,
    /// Whether no rule was proved, and a limit of time or memory left a board or a guess untried.
    pub cut_short: bool,
    /// Which of the limits that was, unless the system itself refused memory.
    pub stop: Option<Stop>,
}

/// One board that was searched for a rule.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Attempt {
    /// Its largest heap.
    pub max: Heap,
    /// Its positions.
    pub positions: u64,
    /// Its losses.
    pub losses: u64,
    /// What was guessed from it, and what became of the guess.
    pub note: String,
}

/// Looks for the losing set of `game` on `heaps` heaps, on boards of up to `max_positions`. Unless the
/// time or the memory runs out, the result is the same on every run. Cancellation is an error.
pub fn discover(
    game: &Game,
    heaps: usize,
    max_positions: u64,
    limits: &Limits<'_>,
) -> Result<Guessed, ConjectureError> {
    let mut guessed = Guessed { theorem: None, attempts: Vec::new(), cut_short: false, stop: None };
    if game.reach().is_none() {
        // No rule for it could be proved.
        return Ok(guessed);
    }
    // The smallest board checks the number of heaps.
    Board::new(heaps, 0)?;
    let last = boards::largest_max(heaps, max_positions);
    let mut max = boards::largest_max(heaps, FIRST_POSITIONS.min(max_positions));
    loop {
        let (solved, left) =
            match SolvedBoard::solve(game, &Position::sorting(vec![max; heaps]), limits) {
                Err(error) if error.is_limit() => {
                    return Ok(Guessed { cut_short: true, stop: error.stop(), ..guessed });
                }
                result => result?,
            };
        let Trial { notes, theorem, must_hold, stop } = attempt::attempt(game, &solved, &left)?;
        let positions = solved.board().positions();
        let note = notes.join("; ");
        guessed.attempts.push(Attempt { max, positions, losses: solved.losses(), note });
        if theorem.is_some() {
            return Ok(Guessed { theorem, cut_short: false, stop: None, ..guessed });
        }
        guessed.stop = stop.or(guessed.stop);
        guessed.cut_short = guessed.stop.is_some();
        if max == last || stop == Some(Stop::Time) {
            return Ok(guessed);
        }
        let grown = boards::largest_max(heaps, positions.saturating_mul(GROWTH).min(max_positions));
        max = grown.max(max + 1).max(must_hold).min(last);
        if LEAST_FINAL_GROWTH * boards::positions(heaps, max) > boards::positions(heaps, last) {
            max = last;
        }
    }
}
