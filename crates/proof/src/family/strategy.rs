//! Winning moves from a family's rule, without listing the moves.
//!
//! The automaton of the options is run along the position, and its accepting runs write the options
//! that the rule calls losses. That takes time in proportion to the number of heaps.

use std::fmt;

use moore_rules::{Heap, Limits, Meter, Outcome, Position};

use super::{
    claim::FamilyRule,
    options::Options,
    rule::Automaton,
    runs::Runs,
    word::{HEAP, Lasso, Letter, RISE},
};
use crate::{ProofError, Reason, error::Difference};

/// The most steps of one proof, whatever the limits. A step makes or visits one transition.
const MAX_STEPS: u64 = 500_000_000;

/// The meter of one proof, or of one search for moves.
pub(super) fn metered<'a>(limits: &Limits<'a>) -> Meter<'a> {
    Meter::new(*limits).allowing(MAX_STEPS)
}

/// The automata of a [`FamilyRule`], kept to find moves. It is right if the claim is.
pub struct FamilyStrategy {
    claim: FamilyRule,
    pub(super) rule: Automaton,
    pub(super) options: Options,
    bytes: u64,
}

/// Options of a position that a rule calls losses.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct LosingOptions {
    /// Each once, in lexicographic order.
    pub options: Vec<Position>,
    /// Whether there are no others.
    pub is_complete: bool,
}

impl FamilyRule {
    /// Builds the automata that find moves. This proves nothing, and takes the rule at its word.
    pub fn strategy(&self, limits: &Limits<'_>) -> Result<FamilyStrategy, ProofError> {
        FamilyStrategy::new(self, &metered(limits))
    }
}

impl FamilyStrategy {
    pub(super) fn new(claim: &FamilyRule, meter: &Meter<'_>) -> Result<Self, ProofError> {
        let rule = Automaton::new(claim.family(), claim.rule(), meter)?;
        let options = Options::new(claim.family(), &rule, meter)?;
        Ok(Self { claim: claim.clone(), rule, options, bytes: meter.kept() as u64 })
    }

    /// At least the memory that it keeps.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The claim.
    pub fn claim(&self) -> &FamilyRule {
        &self.claim
    }

    /// The first `most` options of `position` that the rule calls losses. The interpreter confirms
    /// each. It is an error if the position has too few heaps for the family.
    pub fn losing_options(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<LosingOptions, ProofError> {
        let heaps = position.heaps();
        if heaps.len() < self.claim.family().least_heaps() {
            return Err(Reason::OtherKindOfClaim.into());
        }
        let meter = metered(limits);
        let gaps = position.gaps();
        let origin = self.options.origin(heaps.len(), &self.rule.guard_values(&gaps), &self.rule);
        let word = self.short_word(&gaps, &meter)?;
        let runs = Runs::new(&self.options, &origin.starts, &word, &meter)?;
        let mut written = runs.written(most.saturating_add(1), &meter)?;
        let is_complete = written.len() <= most;
        written.truncate(most);
        let options =
            written.iter().map(|option| self.confirmed(lowered(heaps, &word, option), &meter));
        Ok(LosingOptions { options: options.collect::<Result<_, _>>()?, is_complete })
    }

    /// The word of a position with shorter gaps, which has the same moves, and at each of whose
    /// options the rule goes through the same states.
    fn short_word(&self, gaps: &[Heap], meter: &Meter<'_>) -> Result<Vec<Letter>, ProofError> {
        let cap = usize::try_from(self.claim.family().cap()).expect("the mover has taken it");
        let lasso = Lasso { threshold: self.rule.gaps.threshold + cap, ..self.rule.gaps };
        meter.keep(2 * gaps.len() * lasso.len() * size_of::<Letter>())?;
        let letters = |&gap: &Heap| std::iter::repeat_n(RISE, lasso.fold_gap(gap)).chain([HEAP]);
        Ok(gaps.iter().flat_map(letters).collect())
    }

    fn confirmed(&self, option: Position, meter: &Meter<'_>) -> Result<Position, ProofError> {
        if self.claim.outcome(&option, &meter.left()?)? == Some(Outcome::Loss) {
            return Ok(option);
        }
        Err(Difference::Values { by_proof: Some(0), by_interpreter: Some(1) }.at(option))
    }
}

/// Leaves out the automata.
impl fmt::Debug for FamilyStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FamilyStrategy").field("claim", &self.claim).finish_non_exhaustive()
    }
}

/// `heaps`, each lowered by as much as its counterpart in `read` is in `written`.
fn lowered(heaps: &[Heap], read: &[Letter], written: &[Letter]) -> Position {
    let places =
        |word: &[Letter]| (0..word.len()).filter(|&at| word[at] == HEAP).collect::<Vec<_>>();
    let takes = places(read).into_iter().zip(places(written)).map(|(old, new)| (old - new) as Heap);
    Position::sorting(heaps.iter().zip(takes).map(|(heap, take)| heap - take).collect::<Vec<_>>())
}
