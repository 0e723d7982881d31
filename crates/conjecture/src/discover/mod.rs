//! Finds a game's rule from solved boards, and proves it. No answer is known in advance.
//!
//! On each board, larger than the last: guess which gaps are periodic, and which planes account for
//! the others; write the losses of that model as a short formula; and hand it to the prover. A
//! contradiction that the prover finds says how large the next board must be.

mod cover;
mod data;
mod literal;
mod model;
mod planes;
mod render;

use moore_formula::Formula;
use moore_proof::{Claim, Limits, Theorem, Verdict};
use moore_rules::{Board, Game, Heap, Measure, Observer};
use moore_solve::{Search, SolveError};

use self::{data::Data, model::Fit};
use crate::{ConjectureError, prove::largest_board};

/// The positions of the first board, and how many times larger each next one is at least.
const FIRST_POSITIONS: u64 = 20_000;
const GROWTH: u64 = 5;

/// Up to this threshold, a gap that looks periodic is taken to be so.
const TRUSTED_THRESHOLD: i64 = 4;

/// What [`discover`] found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Discovery {
    /// The rule, if one was proved.
    pub theorem: Option<Theorem>,
    /// The boards that were tried, smallest first.
    pub attempts: Vec<Attempt>,
    /// Whether a limit of time or memory ended the work before the last board was tried.
    pub cut_short: bool,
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

/// Looks for the losing set of `game` on `heaps` heaps, on boards of up to `max_positions`. Unless it
/// is cut short, the result is the same on every run.
pub fn discover(
    game: &Game,
    heaps: usize,
    max_positions: u64,
    limits: &Limits<'_>,
) -> Result<Discovery, ConjectureError> {
    let mut discovery = Discovery { theorem: None, attempts: Vec::new(), cut_short: false };
    if game.cap().is_none() {
        // No rule for it could be proved.
        return Ok(discovery);
    }
    let last = largest_board(heaps, max_positions)?;
    let mut board = largest_board(heaps, FIRST_POSITIONS.min(max_positions))?;
    loop {
        let search = Search::new(game.clone(), board.clone()).with_observer(limits);
        let data = match Data::solve(&search.with_memory_limit(limits.memory()), limits) {
            Err(error) if error.is_limit() || matches!(error, SolveError::Cancelled) => {
                return Ok(Discovery { cut_short: true, ..discovery });
            }
            data => data?,
        };
        let (note, verdict) = attempt(game, &data, limits)?;
        discovery.attempts.push(Attempt {
            max: board.max(),
            positions: board.positions(),
            losses: data.losses(),
            note,
        });
        let must_hold = match verdict {
            Some(Verdict::Proved(theorem)) => {
                return Ok(Discovery { theorem: Some(*theorem), ..discovery });
            }
            Some(Verdict::Inconsistent(position)) => position.heaps()[heaps - 1],
            _ => 0,
        };
        if board == last || limits.cancelled() {
            return Ok(Discovery { cut_short: limits.cancelled(), ..discovery });
        }
        let grown =
            largest_board(heaps, board.positions().saturating_mul(GROWTH).min(max_positions))?;
        board = Board::new(heaps, grown.max().max(board.max() + 1).max(must_hold).min(last.max()))?;
        if 2 * board.positions() > last.positions() {
            board = last.clone();
        }
    }
}

/// Tries each model that fits the board, until one is proved.
fn attempt(
    game: &Game,
    data: &Data<'_>,
    limits: &Limits<'_>,
) -> Result<(String, Option<Verdict>), ConjectureError> {
    let (periodic, mut notes, mut last_verdict) = (data.periodic_gaps(), Vec::new(), None);
    // A high threshold may be only where a slanted plane leaves the board, so try without it too.
    let doubting: Vec<_> = periodic
        .iter()
        .map(|axis| axis.filter(|axis| axis.threshold <= TRUSTED_THRESHOLD))
        .collect();
    let mut guesses = vec![&doubting, &periodic];
    guesses.dedup();
    if !periodic.contains(&None) {
        guesses.reverse();
    }
    let fits = guesses.into_iter().flat_map(|guess| {
        planes::models(data, guess, limits).filter_map(move |model| Fit::new(model, data, guess))
    });
    for fit in fits {
        let Some(rule) = cover::shortest_rule(&fit, limits) else {
            notes.push(format!("{} fit, but give no short rule", fit.model));
            continue;
        };
        let verdict =
            Claim::new(game.clone(), periodic.len(), Measure::Outcome, &Formula::parse(&rule)?)?
                .decide(limits)?;
        notes.push(match &verdict {
            Verdict::Proved(_) => format!("{} fit, and their rule is proved", fit.model),
            Verdict::Inconsistent(position) => {
                format!("{} fit, but their rule contradicts itself at {position}", fit.model)
            }
            Verdict::Undecided(reason) => format!("{} fit, but {reason}", fit.model),
        });
        if let Verdict::Proved(_) = last_verdict.insert(verdict) {
            break;
        }
    }
    if notes.is_empty() {
        let others: Vec<String> = (0..periodic.len())
            .filter(|&gap| periodic[gap].is_none())
            .map(|gap| format!("g[{gap}]"))
            .collect();
        notes.push(match &others[..] {
            _ if limits.cancelled() => "the time ran out".to_owned(),
            [] => "every gap has a period, but the board is too small to be evidence for them all"
                .to_owned(),
            _ => format!("no period found for {}, even between planes", others.join(", ")),
        });
    }
    Ok((notes.join("; "), last_verdict))
}
