//! From the rules of a game to its diagram.

use moore_rules::{Limits, Measure, Play, Stop};

use super::{
    algebra::{Map, Zip},
    halt::{Halt, Work},
    id::{Id, MEMBER, NOTHING},
    losses::Floor,
    shelf::Shelf,
    state::{Engine, MAX_CAP},
};
use crate::{diagram::Diagram, error::DiagramError};

impl<'a> Engine<'a> {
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
        let mut newest = self.losses(heaps, won, floor, 0)?;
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
            newest = self.losses(heaps, known, floor, 0)?;
            known = self.unite(heaps, known, newest)?;
            let labelled = self.map(Map::Label(leaf), heaps, newest)?;
            values = self.zip(Zip::Overlay, heaps, values, labelled)?;
        }
        Ok(values)
    }
}
