//! Scores a rule.

use std::collections::BTreeMap;

use foldhash::HashMap;
use moore_formula::Flags;
use moore_rules::{Heap, Outcome, Position};
use moore_solve::count_flagged;

use crate::{
    ConjectureError, Function, Survey,
    chunk::{Chunk, Values, for_each_wanted},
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
        let (measure, play) = (self.search.measure(), self.search.game().play());
        let parts = self.scan(rule, |part: &mut Part, reader, chunk, limits| {
            let kept = examples.min(part.smallest.len() + chunk.included.len());
            let bytes = kept * example_bytes + part.occurrences.len() * BYTES_PER_VALUE;
            limits.holding((bytes * threads) as u64)?;
            let wrong_before = part.wrong();
            if let Values::Losses(losses) = chunk.values {
                let says_loss = reader.truths(chunk.start, chunk.included)?;
                part.add_outcomes(
                    count_flagged(chunk.included.words(), losses),
                    count_flagged(says_loss.words(), losses),
                );
                if part.may_improve(chunk, wrong_before, examples) {
                    let mut wrong = chunk.included.clone();
                    wrong.keep(says_loss.words().iter().zip(losses).map(|(says, is)| says ^ is));
                    part.keep_smallest(chunk, &wrong, examples, |at| (!says_loss.get(at)).into());
                }
            } else {
                let answers = reader.numbers(chunk.start, chunk.included)?;
                part.add_values(chunk, answers, |value| {
                    measure.outcome(value, play) == Outcome::Loss
                });
                if part.may_improve(chunk, wrong_before, examples) {
                    let is_wrong =
                        |at| chunk.included.get(at) && answers[at] != chunk.value(at).into();
                    let wrong = (0..answers.len()).map(is_wrong).collect();
                    part.keep_smallest(chunk, &wrong, examples, |at| answers[at]);
                }
            }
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
                whole.add_occurrences(value, count);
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
}

impl Part {
    fn wrong(&self) -> u64 {
        self.score.positions - self.score.agree
    }

    /// Whether a chunk that has just been scored may hold one of the smallest counterexamples.
    fn may_improve(&self, chunk: &Chunk<'_>, wrong_before: u64, examples: usize) -> bool {
        let worst = self.smallest.keys().next_back();
        let is_settled = self.smallest.len() >= examples
            && worst.is_none_or(|worst| worst.total() < chunk.least_total().into());
        !is_settled && self.wrong() > wrong_before
    }

    /// Notes those of the `wrong` positions of a chunk that are among the smallest.
    fn keep_smallest(
        &mut self,
        chunk: &Chunk<'_>,
        wrong: &Flags,
        examples: usize,
        claimed: impl Fn(usize) -> i128,
    ) {
        for_each_wanted(chunk.start, wrong, |at, heaps| {
            let beats = |worst: &Position| Position::compare(heaps, worst.heaps()).is_lt();
            if self.smallest.len() < examples || self.smallest.keys().next_back().is_some_and(beats)
            {
                self.smallest
                    .insert(chunk.start.order().position(heaps), (chunk.value(at), claimed(at)));
                if self.smallest.len() > examples {
                    self.smallest.pop_last();
                }
            }
        });
    }

    /// Takes the positions and the losses among them: of all, and of those that the rule calls losses.
    fn add_outcomes(&mut self, [positions, losses]: [u64; 2], [claimed, rightly]: [u64; 2]) {
        let (false_losses, false_wins) = (claimed - rightly, losses - rightly);
        self.score.positions += positions;
        self.score.agree += positions - false_losses - false_wins;
        self.score.false_losses += false_losses;
        self.score.false_wins += false_wins;
        self.add_occurrences(0, losses);
        self.add_occurrences(1, positions - losses);
    }

    #[inline]
    fn add_occurrences(&mut self, value: u64, count: u64) {
        *self.occurrences.entry(value).or_default() += count;
    }

    fn add_values(&mut self, chunk: &Chunk<'_>, answers: &[i128], is_loss: impl Fn(u64) -> bool) {
        for at in chunk.included.ones() {
            let value = chunk.value(at);
            let claimed = u64::try_from(answers[at]).ok();
            let claims_loss = claimed.is_some_and(&is_loss);
            self.score.positions += 1;
            self.score.agree += u64::from(claimed == Some(value));
            self.score.false_losses += u64::from(claims_loss && !is_loss(value));
            self.score.false_wins += u64::from(!claims_loss && is_loss(value));
            self.add_occurrences(value, 1);
        }
    }
}
