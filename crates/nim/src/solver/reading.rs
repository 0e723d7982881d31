//! Values and winning moves from a diagram, whoever made it.

use std::sync::Arc;

use moore_diagram::Diagram;
use moore_proof::DiagramClaim;
use moore_rules::{Game, Heap, Limits, Measure, Outcome, Position};

use super::{
    answer::Method,
    padding::padded,
    walk::{self, Paths},
};
use crate::error::Result;

/// A diagram that holds some position, and so its options.
#[derive(Clone)]
pub(super) enum Reading {
    /// By the engine.
    Made(Arc<Diagram>),
    /// A claim that has been proved, and the game as it was asked about.
    Certified(Game, DiagramClaim),
}

impl Reading {
    pub(super) fn game(&self) -> &Game {
        match self {
            Self::Made(diagram) => diagram.game(),
            Self::Certified(game, _) => game,
        }
    }

    pub(super) fn measure(&self) -> Measure {
        match self {
            Self::Made(diagram) => diagram.measure(),
            Self::Certified(_, claim) => claim.measure(),
        }
    }

    fn heaps(&self) -> usize {
        match self {
            Self::Made(diagram) => diagram.heaps(),
            Self::Certified(_, claim) => claim.heaps(),
        }
    }

    pub(super) fn method(&self) -> Method {
        let (region, nodes, is_certified) = match self {
            Self::Made(diagram) => (diagram.region(), diagram.nodes(), false),
            Self::Certified(_, claim) => (claim.region(), claim.nodes(), true),
        };
        Method::Diagram { heaps: self.heaps(), region: region.clone(), nodes, is_certified }
    }

    /// The value of a position, unless it is outside the region.
    pub(super) fn value(&self, position: &Position) -> Option<u32> {
        let heaps = padded(position, self.heaps());
        match self {
            Self::Made(diagram) => diagram.value(&heaps),
            Self::Certified(_, claim) => claim.value(&heaps),
        }
    }

    /// Up to `most` losing options of a position of the region, smallest first, and whether those
    /// are all.
    pub(super) fn losing_options(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<(Vec<Position>, bool)> {
        let heaps = padded(position, self.heaps());
        let (options, is_complete) = walk::losing_options(self, self.game(), &heaps, most, limits)?;
        let as_given =
            |option| Position::sorting(padded(&Position::sorting(option), position.heaps().len()));
        let mut options: Vec<Position> = options.into_iter().map(as_given).collect();
        options.sort_unstable();
        Ok((options, is_complete))
    }
}

impl Paths for Reading {
    fn child(&self, level: usize, node: u32, gap: Heap) -> u32 {
        match self {
            Self::Made(diagram) => diagram.levels()[level].node(node).child(gap),
            Self::Certified(_, claim) => claim.levels()[level].child(node, gap),
        }
    }

    fn is_loss(&self, end: u32) -> bool {
        self.measure().outcome(end.into(), self.game().play()) == Outcome::Loss
    }
}
