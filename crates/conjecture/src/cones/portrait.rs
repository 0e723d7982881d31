//! The portrait of a game.

use moore_formula::Formula;
use moore_rules::Game;

use super::{lattice::Vector, spelling::in_list};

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
    /// The wall of this name.
    pub fn new(name: char, coefficients: Vec<i64>) -> Self {
        Self { name, coefficients }
    }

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
    pub(super) game: Game,
    pub(super) heaps: usize,
    pub(super) idle_gaps: Vec<usize>,
    pub(super) walls: Vec<Wall>,
    pub(super) definitions: Vec<(char, String)>,
    pub(super) cones: Vec<Cone>,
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
}
