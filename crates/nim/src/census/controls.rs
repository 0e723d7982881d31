//! Results that are known in advance, so that a run which misses one has a bug. They run on `memo`,
//! the engine that uses the move generators.

use std::collections::BTreeSet;

use moore_rules::{Board, Bounded, Game, Limits, Measure, Moore, Play, Ruleset};
use moore_solve::Memo;
use moore_theory::{nim_sum, residues};
use rayon::prelude::*;

use super::search::search;
use crate::error::Result;

/// `memo` lists every move, so on a larger board the controls use only the smallest heaps.
const MAX_POSITIONS: u64 = 3_003;

/// Two lists of values, which double as they grow.
const BYTES_PER_POSITION: u64 = 40;

/// A known result, and how far a recount agrees with it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Control {
    /// The result, in words.
    pub claim: &'static str,
    /// The board of the recount.
    pub board: Board,
    /// The values that were compared, over all the games tried.
    pub compared: u64,
    /// How many of them agree.
    pub agree: u64,
}

impl Control {
    /// Adds up `compare` over `cases`, each of which runs on its share of the limits.
    fn over<T: Sync>(
        claim: &'static str,
        board: &Board,
        cases: &[T],
        limits: Limits<'_>,
        compare: impl Fn(&T, Limits<'_>) -> Result<[Vec<u64>; 2]> + Sync,
    ) -> Result<Self> {
        let at_once = cases.len().min(rayon::current_num_threads());
        let share = limits.shared_among(at_once).holding(BYTES_PER_POSITION * board.positions())?;
        let mut agree = 0;
        // A thread that waits for a search takes up other work, so cases start only as others end.
        for cases in cases.chunks(at_once.max(1)) {
            let count =
                |case| {
                    let [found, expected] = compare(case, share)?;
                    Ok(found
                        .iter()
                        .zip(&expected)
                        .filter(|(found, expected)| found == expected)
                        .count() as u64)
                };
            agree += cases.par_iter().map(count).sum::<Result<u64>>()?;
        }
        Ok(Self {
            claim,
            board: board.clone(),
            compared: cases.len() as u64 * board.positions(),
            agree,
        })
    }

    /// Whether all agree.
    pub fn passed(&self) -> bool {
        self.agree == self.compared
    }

    pub(super) fn failure(&self) -> Option<String> {
        let Self { claim, agree, compared, .. } = self;
        (!self.passed())
            .then(|| format!("a control failed, with {agree} of {compared} right: {claim}"))
    }
}

pub(super) fn run(whole: &Board, games: &[Game], limits: Limits<'_>) -> Result<Vec<Control>> {
    let fits = |&max: &u64| whole.offset(whole.heaps() - 1, max + 1) <= MAX_POSITIONS;
    let board = &whole.up_to((1..=whole.max()).take_while(fits).last().unwrap_or(0));
    let caps: BTreeSet<u64> = games.iter().filter_map(|game| game.cap()).collect();
    let ks: BTreeSet<u64> = games.iter().filter_map(|game| game.heaps_per_move()).collect();
    Ok(vec![
        one_heap_per_move(board, &caps, limits, |cap| Ok(Bounded::new(1, cap)?))?,
        cap_that_cannot_bind(board, &ks, limits)?,
        engines_agree(board, games, limits)?,
    ])
}

fn by_memo(
    ruleset: impl Ruleset,
    play: Play,
    measure: Measure,
    board: &Board,
    limits: Limits<'_>,
) -> Result<Vec<u64>> {
    limits.check()?;
    let memo = Memo::new(ruleset, play, measure, board.ceiling())?;
    let mut memo = memo.with_memory_limit(limits.memory()).with_observer(&limits);
    let values: Result<Vec<u64>, _> = board.iter().map(|position| memo.value(&position)).collect();
    // A memo has only an observer, so it cannot tell the clock from a cancellation.
    limits.check()?;
    Ok(values?)
}

fn one_heap_per_move<R: Ruleset>(
    board: &Board,
    caps: &BTreeSet<u64>,
    limits: Limits<'_>,
    ruleset: impl Fn(u64) -> Result<R> + Sync,
) -> Result<Control> {
    let claim = "At k = 1 the Grundy value is the nim-sum of the residues";
    Control::over(claim, board, &Vec::from_iter(caps), limits, |&&cap, limits| {
        let expected = board.iter().map(|position| nim_sum(residues(position.heaps(), cap)));
        Ok([
            by_memo(ruleset(cap)?, Play::Normal, Measure::Grundy, board, limits)?,
            expected.collect(),
        ])
    })
}

pub(super) fn cap_that_cannot_bind(
    board: &Board,
    ks: &BTreeSet<u64>,
    limits: Limits<'_>,
) -> Result<Control> {
    let claim = "With a cap that cannot bind, Grundy values are those of Moore's game";
    Control::over(claim, board, &Vec::from_iter(ks), limits, |&&k, limits| {
        let bounded = Bounded::new(k, board.max().max(1))?;
        Ok([
            by_memo(bounded, Play::Normal, Measure::Grundy, board, limits)?,
            by_memo(Moore::new(k)?, Play::Normal, Measure::Grundy, board, limits)?,
        ])
    })
}

fn engines_agree(board: &Board, games: &[Game], limits: Limits<'_>) -> Result<Control> {
    let questions = [
        (Play::Normal, Measure::Outcome),
        (Play::Misere, Measure::Outcome),
        (Play::Normal, Measure::Grundy),
    ];
    let cases: Vec<_> =
        games.iter().flat_map(|game| questions.map(|question| (game, question))).collect();
    let claim = "The engines memo and sweep give the same values";
    Control::over(claim, board, &cases, limits, |&(game, (play, measure)), limits| {
        let search = search(&game.clone().with_play(play), board, limits);
        let table = search.with_measure(measure).table()?;
        let swept = board.iter().map(|position| table.value(position.heaps()).unwrap_or(u64::MAX));
        let swept = swept.collect();
        drop(table);
        Ok([by_memo(game, play, measure, board, limits)?, swept])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generator_with_the_wrong_cap_fails_its_control() {
        let board = Board::new(3, 6).unwrap();
        let caps = BTreeSet::from([2]);
        let control = |extra| {
            one_heap_per_move(&board, &caps, Limits::default(), |cap| {
                Ok(Bounded::new(1, cap + extra)?)
            })
        };
        assert_eq!(control(0).unwrap().failure(), None);
        assert!(control(1).unwrap().failure().unwrap().contains("a control failed"));
    }
}
