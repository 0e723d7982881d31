//! The recursion: the losses, layer by layer, until the layers must repeat.

use super::{
    halt::{Halt, Work},
    id::{Id, MEMBER, NOTHING},
    moves::Fall,
    shelf::{MAX_EDGES, Operation},
    state::Engine,
};

/// What is known of the floor from which some heaps are measured.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Floor {
    /// It is 0, in a game whose moves may lower all heaps that are not empty.
    Ground,
    /// No move of all heaps stays above it.
    Any,
}

impl Engine<'_> {
    /// The set of losses, if the members of `won` count as wins whatever their options. The heaps are
    /// measured from `height`, and `won` holds all that are then outside the region. So the height
    /// only saves work, and is no part of the key.
    #[inline]
    pub(super) fn losses(&mut self, heaps: usize, won: Id, floor: Floor, height: u32) -> Work<Id> {
        if won == MEMBER {
            return Ok(NOTHING);
        }
        if heaps == 0 {
            return Ok(MEMBER);
        }
        let key = Operation::Losses.key(won, floor as u32);
        self.remembered(heaps, key, |engine| engine.layers(heaps, won, floor, height))
    }

    /// With the smallest heap held, the others play the same game above it, and the moves that lower
    /// the floor only add wins. So a layer follows from its part of `won` and the last `cap` layers.
    fn layers(&mut self, heaps: usize, won: Id, floor: Floor, height: u32) -> Work<Id> {
        let others = heaps - 1;
        let won = self.span(heaps, won);
        let mut parts = won.edges();
        let base = self.stack.len();
        let mut repeats = Repeats::new(won.prefix as usize, won.period as usize, self.cap as usize);
        for smallest in 0..u32::try_from(MAX_EDGES).map_err(|_| Halt)? {
            if let Some(prefix) = repeats.find(&self.stack[base..]) {
                return self.pop_node(heaps, base, prefix);
            }
            if heaps == self.heaps {
                self.meter.progress(smallest.into(), won.prefix.into());
            }
            self.meter.spend(1)?;
            let height = height.saturating_add(smallest);
            let mut wins = self.edge(heaps, parts());
            for drop in 1..=self.cap.min(smallest) {
                if wins == MEMBER {
                    break;
                }
                self.meter.spend(1)?;
                let targets = self.stack[self.stack.len() - drop as usize];
                let more = self.dropping(Fall::Move, others, targets, drop, height)?;
                wins = self.unite(others, wins, more)?;
                if floor == Floor::Ground {
                    let more = self.dropping(Fall::OfAll, others, targets, drop, height)?;
                    wins = self.unite(others, wins, more)?;
                }
            }
            let layer =
                self.losses(others, wins, if smallest == 0 { floor } else { Floor::Any }, height)?;
            self.meter.reserve(&mut self.stack, 1)?;
            self.stack.push(layer);
        }
        Err(Halt)
    }
}

/// Finds two sizes of the smallest heap that have the same last `cap` layers, and the same place in
/// the cycle of `won`. Everything between them then repeats for ever.
struct Repeats {
    /// The first size in the cycle of `won` that has `cap` layers before it.
    first: usize,
    period: usize,
    cap: usize,
    /// For Brent's method: the size that later ones are compared with, and the next that is.
    anchor: usize,
    next: usize,
    /// How far past the anchor it moves on.
    stride: usize,
}

impl Repeats {
    fn new(prefix: usize, period: usize, cap: usize) -> Self {
        let first = prefix.max(cap);
        Self { first, period, cap, anchor: first, next: first + period, stride: period * (cap + 1) }
    }

    /// Where the cycle starts, if `layers` end with one. It is called with each length in turn.
    #[inline]
    fn find(&mut self, layers: &[Id]) -> Option<usize> {
        let size = layers.len();
        if size < self.first + self.period {
            return None;
        }
        let is_like = |earlier: usize| {
            (1..=self.cap).all(|back| layers[earlier - back] == layers[size - back])
        };
        // Most often the layers take the period of `won`.
        if is_like(size - self.period) {
            return Some(size - self.period);
        }
        if size == self.next {
            if is_like(self.anchor) {
                return Some(self.anchor);
            }
            if size - self.anchor >= self.stride {
                self.anchor = size;
                self.stride *= 2;
            }
            self.next += self.period;
        }
        None
    }
}
