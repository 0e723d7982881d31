//! Decides a claim with all that is at hand: the built-in proofs, search for a counterexample, and z3.

use moore_proof::{Claim, Limits, Theorem, Verdict};
use moore_rules::{Board, Heap, Position};
use moore_solve::{Search, SolveError};

use crate::{ConjectureError, Counterexample, Survey};

/// The most positions that are searched for a counterexample near the origin, and below a
/// position at which a rule contradicts itself.
const NEAR_POSITIONS: u64 = 300_000;
const FAR_POSITIONS: u64 = 100_000_000;

/// What became of a claim.
#[derive(Debug, Clone)]
pub enum Judgement {
    /// It holds for every heap size.
    Proved(Box<Theorem>),
    /// Search found the rule wrong here.
    Refuted(Counterexample),
    /// The rule contradicts itself at a position too far out to search, so it is wrong there or one
    /// move below.
    Inconsistent(Position),
    /// Neither could be shown, for this reason.
    Undecided(String),
}

/// Proves or refutes `claim`, if that can be done within `limits`.
pub fn prove(claim: &Claim, limits: &Limits<'_>) -> Result<Judgement, ConjectureError> {
    let mut verdict = claim.decide(limits)?;
    if let Verdict::Proved(theorem) = verdict {
        return Ok(Judgement::Proved(theorem));
    }
    let near = largest_board(claim.heaps(), NEAR_POSITIONS)?;
    if let Some(counterexample) = search(claim, near, limits)? {
        return Ok(Judgement::Refuted(counterexample));
    }
    if let (Verdict::Undecided(built_in), Ok(_)) = (&verdict, claim.smt()) {
        verdict = match claim.decide_with_z3(limits)? {
            Verdict::Undecided(by_z3) => Verdict::Undecided(format!("{built_in}; and {by_z3}")),
            decided => decided,
        };
    }
    Ok(match verdict {
        Verdict::Proved(theorem) => Judgement::Proved(theorem),
        Verdict::Undecided(reason) => Judgement::Undecided(reason),
        Verdict::Inconsistent(position) => {
            let below =
                Board::below(&position).ok().filter(|board| board.positions() <= FAR_POSITIONS);
            let counterexample =
                below.map(|board| search(claim, board, limits)).transpose()?.flatten();
            counterexample.map_or(Judgement::Inconsistent(position), Judgement::Refuted)
        }
    })
}

/// The largest full board with at most `positions` positions.
pub(crate) fn largest_board(heaps: usize, positions: u64) -> Result<Board, ConjectureError> {
    let fits = |max: Heap| Board::new(heaps, max).is_ok_and(|board| board.positions() <= positions);
    // The largest heap is found bit by bit, from the top.
    let bits = (0..=positions.max(1).ilog2()).rev().map(|bit| 1 << bit);
    let max = bits.fold(0, |max, bit| if fits(max | bit) { max | bit } else { max });
    Ok(Board::new(heaps, max)?)
}

/// The smallest counterexample on `board`, if there is one and the limits allow the search.
fn search(
    claim: &Claim,
    board: Board,
    limits: &Limits<'_>,
) -> Result<Option<Counterexample>, ConjectureError> {
    let rule = claim.rule().formula().compile(claim.game(), claim.heaps(), Some(board.max()))?;
    let search = Search::new(claim.game().clone(), board).with_measure(claim.measure());
    match Survey::new(search.with_memory_limit(limits.memory()).with_observer(limits))
        .check(&rule.into(), 1)
    {
        Ok(score) => Ok(score.counterexamples.into_iter().next()),
        Err(ConjectureError::Solve(error))
            if error.is_limit() || matches!(error, SolveError::Cancelled) =>
        {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}
