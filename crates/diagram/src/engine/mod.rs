//! The engine: functions of sorted heaps as shared nodes, and the recursion that finds the losses.
//!
//! | Word | Meaning |
//! |---|---|
//! | node | a function of some sorted heaps, which are measured from a floor |
//! | leaf | a function of no heaps: a number, whose meaning depends on the function |
//! | set | a function whose leaves are [`NOTHING`] and [`MEMBER`] |
//! | shelf | the nodes of one number of heaps, and what is remembered about them |
//! | layer | the losses that have one size of smallest heap, as a set of the other heaps |
//! | ways | a function whose leaf says how many heaps a move may have touched; see [`counts`] |
//!
//! Every operation takes the number of heaps of its nodes, since that names their shelf.

mod algebra;
mod counts;
mod export;
mod halt;
mod losses;
mod memo;
mod moves;
mod sets;
mod shelf;

use moore_rules::{Game, Limits, Measure, Meter, Play, Region, Stop};

use self::{
    algebra::{Map, Zip},
    counts::Counts,
    halt::{Halt, Work},
    losses::Floor,
    shelf::Shelf,
};
use crate::{diagram::Diagram, error::DiagramError};

/// A node of some shelf, or a leaf. Equal functions have equal ids.
type Id = u32;

/// On every shelf, the function that is this leaf everywhere.
const NOTHING: Id = 0;

/// On every shelf, the function that is this leaf everywhere. As a set it is everything.
const MEMBER: Id = 1;

/// A node takes about the square of the cap in steps, so no budget reaches a larger one.
const MAX_CAP: u32 = 1 << 24;

/// The work on one region of one game. What it remembers would be wrong for any other game.
pub(crate) struct Engine<'a> {
    game: Game,
    heaps: usize,
    measure: Measure,
    region: Region,
    /// The most that a move takes from a heap.
    cap: u32,
    counts: Counts,
    /// By the number of heaps. The first has no nodes.
    shelves: Vec<Shelf>,
    /// The children of the nodes that are being made, outermost first.
    stack: Vec<Id>,
    meter: Meter<'a>,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(
        game: &Game,
        heaps: usize,
        measure: Measure,
        region: Region,
    ) -> Result<Self, DiagramError> {
        let cap = game.reach().ok_or(DiagramError::NoCap)?;
        // No move takes more than the largest heap.
        let cap = region.bound(heaps - 1).map_or(cap, |largest| cap.min(largest.max(1)));
        Ok(Self {
            game: game.clone(),
            heaps,
            measure,
            region,
            cap: cap.try_into().unwrap_or(MAX_CAP).min(MAX_CAP),
            counts: Counts::new(game.counts(heaps)),
            shelves: Vec::new(),
            stack: Vec::new(),
            meter: Meter::new(Limits::default()),
        })
    }

    /// Works for up to `steps` more steps. After a failure another call goes on with what is known.
    pub(crate) fn run(&mut self, steps: u64, limits: Limits<'a>) -> Result<Diagram, DiagramError> {
        limits.check()?;
        if self.cap == MAX_CAP {
            return Err(DiagramError::NoPeriod);
        }
        self.meter.renew(limits, steps);
        self.stack.clear();
        let levels = self.values().and_then(|root| self.export(root)).map_err(|Halt| match self
            .meter
            .last_stop()
        {
            None | Some(Stop::Steps) => DiagramError::NoPeriod,
            Some(stop) => DiagramError::Stopped(stop),
        })?;
        Ok(Diagram {
            game: self.game.clone(),
            measure: self.measure,
            region: self.region.clone(),
            levels,
            steps: self.steps(),
        })
    }

    pub(crate) fn steps(&self) -> u64 {
        self.meter.steps()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.meter.kept() as u64
    }

    /// The function whose leaf is the value plus 1, and [`NOTHING`] outside the region.
    fn values(&mut self) -> Work<Id> {
        let heaps = self.heaps;
        while self.shelves.len() <= heaps {
            self.shelves.push(Shelf::new(&self.meter)?);
        }
        let outside = self.outside(&self.region.clone())?;
        let won_by_rule = if self.game.play() == Play::Misere { self.stuck()? } else { NOTHING };
        let won = self.unite(heaps, outside, won_by_rule)?;
        let floor = if self.game.may_touch_all() { Floor::Ground } else { Floor::Any };
        let mut newest = self.losses(heaps, won, floor)?;
        let mut values = newest;
        if self.measure == Measure::Outcome {
            let inside = self.map(Map::Complement, heaps, outside)?;
            let wins = self.map(Map::Label(2), heaps, inside)?;
            return self.zip(Zip::Overlay, heaps, values, wins);
        }
        // The positions of a Grundy value are the losses if those of smaller values count as wins.
        let mut known = self.unite(heaps, outside, newest)?;
        let mut leaf = MEMBER;
        while known != MEMBER {
            leaf += 1;
            newest = self.losses(heaps, known, floor)?;
            known = self.unite(heaps, known, newest)?;
            let labelled = self.map(Map::Label(leaf), heaps, newest)?;
            values = self.zip(Zip::Overlay, heaps, values, labelled)?;
        }
        Ok(values)
    }
}
