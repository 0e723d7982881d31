//! Scores a rule.

use std::collections::BTreeMap;

use foldhash::HashMap;
use moore_rules::{Heap, Measure, Outcome, Position};

use crate::{
    ConjectureError, Function, Survey,
    chunk::{CHUNK, Chunk, for_each_wanted},
};

/// What a value's count takes in a table that is about to double, and again in the merged one.
const BYTES_PER_VALUE: usize = 128;

/// What a counterexample takes in a tree, and again in the result, apart from its heaps.
const BYTES_PER_EXAMPLE: usize = 320;

/// How a rule did on a board. Agreement here proves nothing about larger heaps.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// The positions surveyed.
    pub positions: u64,
    /// Those at which the rule is right.
    pub agree: u64,
    /// Wins for which the rule gives a loss, or a value that means a loss.
    pub false_losses: u64,
    /// Losses for which the rule gives anything else.
    pub false_wins: u64,
    /// How often the best constant answer is right.
    pub baseline: u64,
    /// The smallest positions at which the rule is wrong, smallest first.
    pub counterexamples: Vec<Counterexample>,
}

/// A position at which a rule is wrong. An outcome is 0 for a loss and 1 for a win.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The position.
    pub position: Position,
    /// Its true value.
    pub value: u64,
    /// Its value, by the rule.
    pub claimed: i128,
    /// Whether search gave the true value. If not, automata showed the rule right at every smaller
    /// position, and so at the options.
    pub is_searched: bool,
}

#[derive(Default)]
struct Part {
    score: Score,
    /// How often each value occurs.
    occurrences: HashMap<u64, u64>,
    smallest: BTreeMap<Position, (u64, i128)>,
}

impl Survey<'_> {
    /// Scores `rule`, keeping up to `examples` counterexamples. For outcomes a true rule means a
    /// loss; for any other measure the rule gives the value.
    pub fn check(&self, rule: &Function<'_>, examples: usize) -> Result<Score, ConjectureError> {
        let example_bytes = BYTES_PER_EXAMPLE + self.search.board().heaps() * size_of::<Heap>();
        let threads = rayon::current_num_threads();
        let parts = self.scan(rule, |part: &mut Part, reader, chunk, limits| {
            let kept = examples.min(part.smallest.len() + CHUNK);
            let bytes = kept * example_bytes + part.occurrences.len() * BYTES_PER_VALUE;
            limits.holding((bytes * threads) as u64)?;
            self.add(part, chunk, reader.numbers(chunk.start, chunk.included)?, examples);
            Ok(())
        })?;
        let mut whole = Part::default();
        for part in parts {
            whole.score.positions += part.score.positions;
            whole.score.agree += part.score.agree;
            whole.score.false_losses += part.score.false_losses;
            whole.score.false_wins += part.score.false_wins;
            whole.smallest.extend(part.smallest);
            for (value, count) in part.occurrences {
                *whole.occurrences.entry(value).or_default() += count;
            }
        }
        let counterexamples = (whole.smallest.into_iter().take(examples))
            .map(|(position, (value, claimed))| Counterexample {
                position,
                value,
                claimed,
                is_searched: true,
            })
            .collect();
        let baseline = whole.occurrences.into_values().max().unwrap_or(0);
        Ok(Score { baseline, counterexamples, ..whole.score })
    }

    fn add(&self, part: &mut Part, chunk: &Chunk<'_>, answers: &[i128], examples: usize) {
        let measure = self.search.measure();
        let wrong_before = part.score.positions - part.score.agree;
        if measure == Measure::Outcome {
            part.add_outcomes(chunk, answers);
        } else {
            let play = self.search.game().play();
            part.add_values(chunk, answers, |value| measure.outcome(value, play) == Outcome::Loss);
        }
        // The largest heap never falls within a chunk, and no total is below it.
        let largest_heap = chunk.start.heaps().last().map_or(0, |&heap| u128::from(heap));
        let is_settled = part.smallest.len() >= examples
            && part.smallest.keys().next_back().is_none_or(|worst| worst.total() < largest_heap);
        if is_settled || part.score.positions - part.score.agree == wrong_before {
            return;
        }
        let claimed = |at: usize| match measure {
            Measure::Outcome => i128::from(answers[at] == 0),
            _ => answers[at],
        };
        for_each_wanted(chunk.start, chunk.included, |at, heaps| {
            let beats = |worst: &Position| Position::compare(heaps, worst.heaps()).is_lt();
            if claimed(at) != i128::from(chunk.values[at])
                && (part.smallest.len() < examples
                    || part.smallest.keys().next_back().is_some_and(beats))
            {
                part.smallest.insert(Position::sorting(heaps), (chunk.values[at], claimed(at)));
                if part.smallest.len() > examples {
                    part.smallest.pop_last();
                }
            }
        });
    }
}

impl Part {
    fn add_outcomes(&mut self, chunk: &Chunk<'_>, says_loss: &[i128]) {
        let mut positions = 0;
        let mut wins = 0;
        let mut false_losses = 0;
        let mut false_wins = 0;
        for ((&win, &says_loss), &included) in
            chunk.values.iter().zip(says_loss).zip(chunk.included)
        {
            let says_loss = u64::from(says_loss != 0);
            let included = u64::from(included);
            positions += included;
            wins += included & win;
            false_losses += included & win & says_loss;
            false_wins += included & !(win | says_loss);
        }
        self.score.positions += positions;
        self.score.agree += positions - false_losses - false_wins;
        self.score.false_losses += false_losses;
        self.score.false_wins += false_wins;
        *self.occurrences.entry(0).or_default() += positions - wins;
        *self.occurrences.entry(1).or_default() += wins;
    }

    fn add_values(&mut self, chunk: &Chunk<'_>, answers: &[i128], is_loss: impl Fn(u64) -> bool) {
        for at in (0..answers.len()).filter(|&at| chunk.included[at]) {
            let value = chunk.values[at];
            let claimed = u64::try_from(answers[at]).ok();
            let claims_loss = claimed.is_some_and(&is_loss);
            self.score.positions += 1;
            self.score.agree += u64::from(claimed == Some(value));
            self.score.false_losses += u64::from(claims_loss && !is_loss(value));
            self.score.false_wins += u64::from(!claims_loss && is_loss(value));
            *self.occurrences.entry(value).or_default() += 1;
        }
    }
}
