//! A formula as a deterministic automaton on the words of positions.
//!
//! Each part of its typed core becomes a machine, from the inside out. A loop over the heaps puts a mark
//! in the word to say which turn is meant, and its reduction takes the mark out again. No position
//! is sampled. No machine counts a rise that follows the last heap, so those change nothing.

mod gather;
mod items;
mod machine;
mod number;
mod operators;
mod places;
mod setting;
mod tally;
mod translate;
mod view;

use moore_formula::{
    Formula,
    typed::{Games, Style, Unsupported},
};
use moore_rules::{Family, Heap, Meter, Outcome};
use num_integer::Integer;

pub(super) use self::setting::Setting;
use self::{
    machine::Machine,
    setting::{Context, Halt},
};
use super::word::{HEAP, LETTERS, Lasso, Letter, RISE};
use crate::{ProofError, Reason, automata::Predecessors, error::MAX_REFINEMENTS};

/// The longest period of a gap.
const MAX_PERIOD: usize = 100_000;

/// A rule for the positions of a family.
#[derive(Debug)]
pub(super) struct Automaton {
    pub setting: Setting,
    /// Gaps that this does not tell apart lead from any state to the same one.
    pub gaps: Lasso,
    machine: Machine,
    /// For each state, whether some word leads from it to a loss.
    may_lose: Vec<bool>,
}

impl Automaton {
    pub(super) fn new(
        family: &Family,
        rule: &Formula,
        meter: &Meter<'_>,
    ) -> Result<Self, ProofError> {
        let typed = rule.to_condition(Games::family(family), Style::Unrolled);
        let typed = typed.map_err(|Unsupported(what)| Reason::NoAutomaton(what))?;
        let mut setting = Setting::blind(family);
        for _ in 0..MAX_REFINEMENTS {
            match translate::truth_of(&typed, &Context { family, setting: &setting, meter }) {
                Ok(machine) => return Self::of_machine(setting, machine, meter),
                Err(Halt::Needs(wider)) => setting = *wider,
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::OppositeSigns) => {
                    let what = "it compares two numbers that have no bound, and are not both made \
                                of the first gaps";
                    return Err(Reason::NoAutomaton(what).into());
                }
            }
        }
        Err(Reason::TooManyComparisons.into())
    }

    fn of_machine(
        setting: Setting,
        machine: Machine,
        meter: &Meter<'_>,
    ) -> Result<Self, ProofError> {
        let states = machine.next.len();
        let transitions = (0..states)
            .flat_map(|from| LETTERS.map(|letter| (from, machine.next.after(from, letter))));
        let may_lose = Predecessors::new(states, transitions)
            .reaching(|state| machine.outputs[state] == Some(1));
        let gaps = lasso_of_rises(&machine, meter)?;
        Ok(Self { setting, gaps, machine, may_lose })
    }

    pub(super) fn states(&self) -> usize {
        self.machine.next.len()
    }

    /// The first state for a position with so many heaps, at which the guards have these values.
    pub(super) fn start(&self, heaps: usize, guard_values: &[i128]) -> usize {
        self.machine.starts[self.setting.case(heaps, guard_values)]
    }

    pub(super) fn next(&self, state: usize, letter: Letter) -> usize {
        self.machine.next.after(state, letter)
    }

    /// The state after a gap and its heap.
    pub(super) fn after_gap(&self, state: usize, gap: Heap) -> usize {
        let risen = (0..self.gaps.fold_gap(gap)).fold(state, |state, _| self.next(state, RISE));
        self.next(risen, HEAP)
    }

    /// What the rule says of a position that ends in `state`, or `None` if it may raise an error.
    pub(super) fn outcome(&self, state: usize) -> Option<Outcome> {
        self.machine.outputs[state]
            .map(|truth| if truth == 0 { Outcome::Win } else { Outcome::Loss })
    }

    pub(super) fn may_raise_errors(&self) -> bool {
        self.machine.outputs.contains(&None)
    }

    pub(super) fn may_lose(&self, state: usize) -> bool {
        self.may_lose[state]
    }

    /// The values of the guards at a position that begins with these gaps.
    pub(super) fn guard_values(&self, gaps: &[Heap]) -> Vec<i128> {
        let value = |coefficients: &[i128]| {
            coefficients.iter().zip(gaps).map(|(factor, &gap)| factor * i128::from(gap)).sum()
        };
        self.setting.guards.iter().map(|guard| value(&guard.coefficients)).collect()
    }

    /// [`Automaton::outcome`] for the position with these gaps.
    pub(super) fn outcome_at(&self, gaps: &[Heap]) -> Option<Outcome> {
        let start = self.start(gaps.len(), &self.guard_values(gaps));
        self.outcome(gaps.iter().fold(start, |state, &gap| self.after_gap(state, gap)))
    }
}

/// After `threshold` rises every state is on a cycle, whose length divides `period`.
fn lasso_of_rises(machine: &Machine, meter: &Meter<'_>) -> Result<Lasso, ProofError> {
    let rise = |state: usize| machine.next.after(state, RISE);
    let mut lasso = Lasso { threshold: 0, period: 1 };
    let mut reached: Vec<usize> = (0..machine.next.len()).collect();
    loop {
        meter.spend(reached.len())?;
        let before = reached.len();
        reached.iter_mut().for_each(|state| *state = rise(*state));
        reached.sort_unstable();
        reached.dedup();
        if reached.len() == before {
            break;
        }
        lasso.threshold += 1;
    }
    for state in reached {
        let others = std::iter::successors(Some(rise(state)), |&state| Some(rise(state)));
        let length = 1 + others.take_while(|&other| other != state).count();
        meter.spend(length)?;
        lasso.period = lasso.period.lcm(&length);
        if lasso.period > MAX_PERIOD {
            return Err(Reason::AutomatonTooLarge.into());
        }
    }
    Ok(lasso)
}
