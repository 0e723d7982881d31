//! The portrait of a capped game, for a reader and as data.

use moore_nim::{Cone, Portrait, Wall};
use serde::Serialize;

use crate::{document::Document, math::Statement};

/// The keys that a portrait adds to a row.
#[derive(Serialize)]
pub(super) struct PortraitPart<'a> {
    idle_gaps: &'a [usize],
    walls: Vec<WallPart<'a>>,
    cones: Vec<ConePart<'a>>,
}

#[derive(Serialize)]
struct WallPart<'a> {
    name: char,
    form: String,
    coefficients: &'a [i64],
}

#[derive(Serialize)]
struct ConePart<'a> {
    #[serde(rename = "where")]
    region: &'a str,
    rule: &'a str,
    margin: u64,
}

impl<'a> PortraitPart<'a> {
    pub(super) fn of(portrait: &'a Portrait) -> Self {
        let wall = |wall: &'a Wall| WallPart {
            name: wall.name,
            form: wall.in_gaps(),
            coefficients: &wall.coefficients,
        };
        let cone = |cone: &'a Cone| ConePart {
            region: cone.region.text(),
            rule: cone.rule.text(),
            margin: cone.margin,
        };
        Self {
            idle_gaps: portrait.idle_gaps(),
            walls: portrait.walls().iter().map(wall).collect(),
            cones: portrait.cones().iter().map(cone).collect(),
        }
    }
}

impl Document<'_> {
    /// A portrait as a theorem, with an outline of its proof.
    pub(crate) fn portrait(&mut self, portrait: &Portrait) {
        self.theorem(Statement::of_portrait(portrait));
        self.proof(
            "The losses are proved to be those of a finite automaton that reads the binary digits of the \
             heaps. Linear bounds and congruences are read by such automata too. So for each statement \
             the positions at which it fails are those that one more automaton accepts, and a computer \
             check finds that it accepts none.",
        );
    }
}
