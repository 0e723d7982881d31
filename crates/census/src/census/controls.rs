//! Results that are known in advance, so that a run which misses one has a bug. They run on `memo`,
//! the engine that uses the move generators.

use std::collections::BTreeSet;

use anyhow::Result;
use moore_rules::{Board, Bounded, Game, Measure, Moore, Play, Ruleset};
use moore_solve::Memo;
use moore_theory::{nim_sum, residues};
use rayon::prelude::*;

use crate::{context::Resources, output::Record};

/// `memo` lists every move, so on a larger board the controls use only the smallest heaps.
const MAX_POSITIONS: u64 = 3_003;

pub(super) struct Control {
    pub claim: &'static str,
    pub board: Board,
    /// Over all the games tried.
    pub compared: u64,
    pub agree: u64,
}

impl Control {
    fn new(claim: &'static str, board: &Board, pairs: &[(Vec<u64>, Vec<u64>)]) -> Self {
        let values = || pairs.iter().flat_map(|(found, expected)| found.iter().zip(expected));
        let agree = values().filter(|(found, expected)| found == expected).count() as u64;
        Self { claim, board: board.clone(), compared: values().count() as u64, agree }
    }

    pub(super) fn passed(&self) -> bool {
        self.agree == self.compared
    }

    pub(super) fn failure(&self) -> Option<String> {
        let Self { claim, agree, compared, .. } = self;
        (!self.passed())
            .then(|| format!("a control failed, with {agree} of {compared} right: {claim}"))
    }

    pub(super) fn record(&self) -> Record {
        vec![
            ("control", self.claim.into()),
            ("n", self.board.heaps().into()),
            ("max", self.board.max().into()),
            ("compared", self.compared.into()),
            ("agree", self.agree.into()),
            ("passed", self.passed().into()),
        ]
    }
}

pub(super) fn run(
    resources: Resources<'_>,
    whole: &Board,
    games: &[&Game],
) -> Result<Vec<Control>> {
    let fits = |&max: &u64| whole.offset(whole.heaps() - 1, max + 1) <= MAX_POSITIONS;
    let board = &whole.up_to((1..=whole.max()).take_while(fits).last().unwrap_or(0));
    let caps: BTreeSet<u64> = games.iter().filter_map(|game| game.cap()).collect();
    let ks: BTreeSet<u64> = games.iter().filter_map(|game| game.heaps_per_move()).collect();
    Ok(vec![
        one_heap_per_move(board, &caps, |cap| Ok(Bounded::new(1, cap)?))?,
        cap_that_cannot_bind(board, &ks)?,
        engines_agree(resources, board, games)?,
    ])
}

fn by_memo(ruleset: impl Ruleset, play: Play, measure: Measure, board: &Board) -> Result<Vec<u64>> {
    let mut memo = Memo::new(ruleset, play, measure, board.ceiling())?;
    board.iter().map(|position| Ok(memo.value(&position)?)).collect()
}

fn one_heap_per_move<R: Ruleset>(
    board: &Board,
    caps: &BTreeSet<u64>,
    ruleset: impl Fn(u64) -> Result<R> + Sync,
) -> Result<Control> {
    let pairs = caps.par_iter().map(|&cap| {
        let expected = board.iter().map(|position| nim_sum(residues(position.heaps(), cap)));
        Ok((by_memo(ruleset(cap)?, Play::Normal, Measure::Grundy, board)?, expected.collect()))
    });
    let claim = "At k = 1 the Grundy value is the nim-sum of the residues";
    Ok(Control::new(claim, board, &pairs.collect::<Result<Vec<_>>>()?))
}

pub(super) fn cap_that_cannot_bind(board: &Board, ks: &BTreeSet<u64>) -> Result<Control> {
    let pairs = ks.par_iter().map(|&k| {
        let bounded =
            by_memo(Bounded::new(k, board.max().max(1))?, Play::Normal, Measure::Grundy, board)?;
        Ok((bounded, by_memo(Moore::new(k)?, Play::Normal, Measure::Grundy, board)?))
    });
    let claim = "With a cap that cannot bind, Grundy values are those of Moore's game";
    Ok(Control::new(claim, board, &pairs.collect::<Result<Vec<_>>>()?))
}

fn engines_agree(resources: Resources<'_>, board: &Board, games: &[&Game]) -> Result<Control> {
    let questions = [
        (Play::Normal, Measure::Outcome),
        (Play::Misere, Measure::Outcome),
        (Play::Normal, Measure::Grundy),
    ];
    let pairs = games.par_iter().flat_map_iter(|&game| {
        questions.map(|(play, measure)| {
            let search = resources.search(game.clone().with_play(play), board.clone());
            let table = search.with_measure(measure).table()?;
            let swept =
                board.iter().map(|position| table.value(position.heaps()).unwrap_or(u64::MAX));
            Ok((by_memo(game, play, measure, board)?, swept.collect()))
        })
    });
    let claim = "The engines memo and sweep give the same values";
    Ok(Control::new(claim, board, &pairs.collect::<Result<Vec<_>>>()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_generator_with_the_wrong_cap_fails_its_control() {
        let (board, caps) = (Board::new(3, 6).unwrap(), BTreeSet::from([2]));
        let control =
            |extra| one_heap_per_move(&board, &caps, |cap| Ok(Bounded::new(1, cap + extra)?));
        assert_eq!(control(0).unwrap().failure(), None);
        assert!(control(1).unwrap().failure().unwrap().contains("a control failed"));
    }
}
