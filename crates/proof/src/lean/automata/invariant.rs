//! Everything that can be known after part of a position is read, as in `Invariant.lean`.

use std::rc::Rc;

use moore_rules::Meter;

use super::numbering::Numbering;
use super::{
    automaton::Automaton,
    options::{Options, as_set},
};
use crate::lean::error::{LeanError, Result};

const MAX_TRIPLES: usize = 200_000;

/// The memory for one class of a triple, and for its text.
const BYTES_PER_CLASS: usize = 32;

/// A state of the rule, a state of the domain, and a set of classes of the options.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Triple {
    pub rule: usize,
    pub domain: usize,
    pub classes: Vec<usize>,
}

/// Triples that are closed under reading a letter. The first is the start.
pub struct Invariant {
    pub triples: Vec<Rc<Triple>>,
    pub next: Vec<[usize; 2]>,
}

impl Invariant {
    /// A move begins at one of the first `first_stations` stations.
    pub fn new(
        rule: &Automaton,
        domain: &Automaton,
        options: &Options,
        first_stations: usize,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let too_many = LeanError::TooLarge { what: "rows in its invariant", most: MAX_TRIPLES };
        let mut triples = Numbering::new(MAX_TRIPLES, too_many);
        let is_idle = |triple: &Triple| triple.rule < rule.idle || triple.domain < domain.idle;
        let firsts = options.classes[..first_stations].iter().map(|classes| classes[rule.start]);
        triples.number(
            Triple { rule: rule.start, domain: domain.start, classes: as_set(firsts) },
            0,
            meter,
        )?;
        let mut next = Vec::new();
        while let Some(triple) = triples.get(next.len()) {
            if is_idle(&triple) {
                next.push([0, 0]);
                continue;
            }
            let [on_rise, on_heap] = [0, 1].map(|letter| {
                let mut after = Triple {
                    rule: rule.next[triple.rule][letter],
                    domain: domain.next[triple.domain][letter],
                    classes: Vec::new(),
                };
                if !is_idle(&after) {
                    let classes =
                        triple.classes.iter().flat_map(|&class| &options.next[class][letter]);
                    after.classes = as_set(classes.copied());
                }
                let bytes = after.classes.len() * BYTES_PER_CLASS;
                triples.number(after, bytes, meter)
            });
            next.push([on_rise?, on_heap?]);
        }
        Ok(Self { triples: triples.into_states(), next })
    }
}
