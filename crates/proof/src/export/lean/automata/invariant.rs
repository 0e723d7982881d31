//! Everything that can be known after part of a position is read, as in `Invariant.lean`.

use std::collections::BTreeSet;

use moore_rules::Meter;

use super::{automaton::Automaton, options::Options};
use crate::{
    automata::{LETTERS, ListNumbering, narrow},
    export::lean::error::{LeanError, Result},
};

const MAX_TRIPLES: usize = 200_000;

/// The memory for a triple and for each of its classes, with their text.
const BYTES_PER_TRIPLE: usize = 256;
const BYTES_PER_CLASS: usize = 32;

/// A state of the rule, a state of the domain, and a set of classes of the options.
pub struct Triple {
    pub rule: usize,
    pub domain: usize,
    pub classes: Vec<usize>,
}

/// Triples that are closed under reading a letter. The first is the start.
pub struct Invariant {
    pub triples: Vec<Triple>,
    pub next: Vec<[usize; 2]>,
}

impl Invariant {
    /// A move begins at one of the first `first_control_states` control states.
    pub fn new(
        rule: &Automaton,
        domain: &Automaton,
        options: &Options,
        first_control_states: usize,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let firsts: BTreeSet<u32> = options.classes[..first_control_states]
            .iter()
            .map(|classes| narrow(classes[rule.start]))
            .collect();
        // A triple is numbered as the list of its two states and its classes.
        let mut start = vec![narrow(rule.start), narrow(domain.start)];
        start.extend(firsts);
        let is_idle =
            |list: &[u32]| (list[0] as usize) < rule.idle || (list[1] as usize) < domain.idle;
        let step = |list: &[u32], letter: usize, after: &mut Vec<u32>| {
            if is_idle(list) {
                after.extend_from_slice(&start);
                return Ok(());
            }
            after.push(narrow(rule.next[list[0] as usize][letter]));
            after.push(narrow(domain.next[list[1] as usize][letter]));
            if is_idle(after) {
                Ok(())
            } else {
                options.steps.after_any(&list[2..], letter, after, meter)
            }
        };
        let too_many = LeanError::TooLarge { what: "rows in its invariant", most: MAX_TRIPLES };
        let mut lists = ListNumbering::new(MAX_TRIPLES, meter);
        lists.number(&start)?;
        let table = lists.explore(LETTERS.len(), step).map_err(|excess| excess.or(too_many))?;
        let mut triples = Vec::new();
        for list in lists.lists() {
            meter.keep(BYTES_PER_TRIPLE + list.len() * BYTES_PER_CLASS)?;
            let classes = list[2..].iter().map(|&class| class as usize).collect();
            triples.push(Triple { rule: list[0] as usize, domain: list[1] as usize, classes });
        }
        Ok(Self { triples, next: table.rows() })
    }
}
