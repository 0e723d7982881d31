//! The portrait of a game, and its proof.

use moore_formula::Formula;
use moore_proof::{GameRule, HeapAutomaton, ProofError};
use moore_rules::{Game, Limits, Measure};

use super::{
    atom::Case,
    lattice::Vector,
    regions::Region,
    spelling::{Names, in_list},
    text,
    vocabulary::Vocabulary,
};
use crate::ConjectureError;

/// A linear form in the gaps, on whose two sides the losses differ or on which they have exceptions.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wall {
    /// The capital letter by which portraits and rules call it.
    pub name: char,
    /// The coefficient of each gap. They have no common factor, and the first that is not 0 is positive.
    pub coefficients: Vec<i64>,
}

impl Wall {
    /// The form as a formula in the gaps.
    pub fn in_gaps(&self) -> String {
        in_list('g', &self.coefficients)
    }

    /// The same in the heaps.
    pub fn in_heaps(&self) -> String {
        let next = self.coefficients.iter().skip(1).chain([&0]);
        in_list(
            'x',
            &self.coefficients.iter().zip(next).map(|(own, next)| own - next).collect::<Vector>(),
        )
    }
}

/// Positions between walls, among which the losses are periodic.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Cone {
    /// True at its positions. It bounds some gaps and walls, each on one side.
    pub region: Formula,
    /// Congruences that are true exactly at the losses among those.
    pub rule: Formula,
    /// A position is in the cone if each of those gaps and walls is at least this far from 0, on its side.
    pub margin: u64,
    /// The region in the portrait's [names](Portrait::definitions), which it does not define.
    pub named_region: String,
    /// The rule, likewise.
    pub named_rule: String,
}

/// What a capped game looks like far from its walls. Only a proof makes one.
///
/// The outcome does not depend on the idle gaps. Each cone's rule is right throughout the cone. And a
/// position lies in some cone if its other gaps and its walls are all at least
/// [`margin`](Portrait::margin) from 0. So the cones hold all positions but a set of density 0.
#[derive(Debug, Clone)]
pub struct Portrait {
    game: Game,
    heaps: usize,
    idle_gaps: Vec<usize>,
    walls: Vec<Wall>,
    definitions: Vec<(char, String)>,
    cones: Vec<Cone>,
}

impl Portrait {
    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// The indices of all the gaps on which the outcome never depends.
    pub fn idle_gaps(&self) -> &[usize] {
        &self.idle_gaps
    }

    /// The walls, the simplest first.
    pub fn walls(&self) -> &[Wall] {
        &self.walls
    }

    /// Each wall's letter and formula, and then `S` for `sum(x)` if a cone uses that.
    pub fn definitions(&self) -> &[(char, String)] {
        &self.definitions
    }

    /// The cones. They may overlap.
    pub fn cones(&self) -> &[Cone] {
        &self.cones
    }

    /// The largest margin of a cone, and at least 1.
    pub fn margin(&self) -> u64 {
        self.cones.iter().map(|cone| cone.margin).fold(1, u64::max)
    }

    /// The portrait that these regions make, if the checker of `moore-proof` finds it true of
    /// `automaton`, which has been proved. Of `forms`, the first `whole` are walls.
    pub(super) fn proved(
        automaton: &HeapAutomaton,
        idle_gaps: Vec<usize>,
        (forms, whole): (Vec<Wall>, usize),
        regions: &[Region],
        vocabulary: &mut Vocabulary,
        limits: &Limits<'_>,
    ) -> Result<Option<Self>, ConjectureError> {
        let mut used: Names = (1 << whole) - 1;
        let mut written = |cases: &[Case]| {
            let cases: Vec<&Case> = cases.iter().collect();
            let (named, names) = text::body(&cases, vocabulary.all_names(), vocabulary);
            used |= names;
            Formula::parse(&text::body(&cases, 0, vocabulary).0).map(|plain| (plain, named))
        };
        let mut cones = Vec::new();
        for found in regions {
            let (region, named_region) = written(std::slice::from_ref(&found.bounds))?;
            let (rule, named_rule) = written(&found.cosets)?;
            cones.push(Cone { region, rule, margin: found.margin(), named_region, named_rule });
        }
        let portrait = Self {
            game: automaton.game().clone(),
            heaps: automaton.heaps(),
            idle_gaps,
            walls: those_in(used, &forms),
            definitions: those_in(used, &vocabulary.definitions),
            cones,
        };
        let closures: Vec<Case> = regions.iter().filter_map(Region::closure).collect();
        let closures = text::body(&closures.iter().collect::<Vec<_>>(), 0, vocabulary).0;
        Ok(portrait.is_true_of(&Formula::parse(&closures)?, automaton, limits)?.then_some(portrait))
    }

    /// `closures` is true in any cone whose bounds are moved onto their walls. If that is everywhere,
    /// then a position that is a margin from every wall is in a cone itself.
    fn is_true_of(
        &self,
        closures: &Formula,
        automaton: &HeapAutomaton,
        limits: &Limits<'_>,
    ) -> Result<bool, ProofError> {
        let automaton_of = |rule: &Formula| {
            GameRule::new(self.game.clone(), self.heaps, Measure::Outcome, rule, limits)?
                .automaton(limits)
        };
        for Cone { region, rule, .. } in &self.cones {
            if automaton.smallest_difference(&automaton_of(rule)?, Some(region), limits)?.is_some()
            {
                return Ok(false);
            }
        }
        let covered = automaton_of(closures)?;
        Ok(covered
            .smallest_difference(&automaton_of(&Formula::parse("True")?)?, None, limits)?
            .is_none())
    }
}

fn those_in<T: Clone>(names: Names, items: &[T]) -> Vec<T> {
    let chosen = items.iter().enumerate().filter(|(index, _)| names >> index & 1 == 1);
    chosen.map(|(_, item)| item.clone()).collect()
}
