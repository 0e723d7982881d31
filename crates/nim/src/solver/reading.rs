//! Values and winning moves from a diagram, whoever made it.

use std::sync::Arc;

use moore_diagram::Diagram;
use moore_proof::DiagramClaim;
use moore_rules::{Game, Heap, Limits, Measure, Position};

use super::{
    answer::Method,
    subtraction_walk,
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
        let heaps = position.padded_to(self.heaps());
        match self {
            Self::Made(diagram) => diagram.value(&heaps),
            Self::Certified(_, claim) => claim.value(&heaps),
        }
    }

    /// Up to `most` options of one value, smallest first, and whether those are all. The position
    /// is in the region. For outcomes and Grundy values alike, 0 is a loss.
    pub(super) fn options_of_value(
        &self,
        position: &Position,
        value: u64,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<(Vec<Position>, bool)> {
        let heaps = position.padded_to(self.heaps());
        let paths = ToValue { reading: self, value };
        let (options, is_complete) = match self.game().take() {
            Some(_) => subtraction_walk::losing_options(&paths, self.game(), &heaps, most, limits),
            None => walk::losing_options(&paths, self.game(), &heaps, most, limits),
        }?;
        let as_given =
            |option| Position::sorting(Position::sorting(option).padded_to(position.heaps().len()));
        let mut options: Vec<Position> = options.into_iter().map(as_given).collect();
        options.sort_unstable();
        Ok((options, is_complete))
    }
}

/// A diagram in which the positions of one value count as the losses.
struct ToValue<'a> {
    reading: &'a Reading,
    value: u64,
}

impl Paths for ToValue<'_> {
    fn child(&self, level: usize, node: u32, gap: Heap) -> u32 {
        match self.reading {
            Reading::Made(diagram) => diagram.levels()[level].node(node).child(gap),
            Reading::Certified(_, claim) => claim.levels()[level].child(node, gap),
        }
    }

    fn is_loss(&self, end: u32) -> bool {
        u64::from(end) == self.value
    }
}
