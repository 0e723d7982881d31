//! The deterministic automaton that says whether the rule is consistent at a position.
//!
//! Its state is the rule's own, and the set of all states that the options can be in.

use std::collections::BTreeSet;

use moore_rules::{Meter, Outcome, Play};

use super::{
    options::Options,
    rule::Automaton,
    word::{LETTERS, RISE},
};
use crate::{
    ProofError,
    automata::{Branching, ListNumbering, Table, narrow},
};

/// What a pair takes beside its row, with its part in the search for a witness.
const BYTES_PER_PAIR: usize = 32;

pub(super) struct Pairs {
    /// The first state for each origin of the options.
    pub starts: Vec<usize>,
    pub next: Table,
    /// Whether the rule is inconsistent, or may raise an error, at a position that ends here.
    pub fails: Vec<bool>,
}

/// A state. It is numbered as the list of its fields.
struct Pair<'a> {
    rule: usize,
    /// If not, there is no move.
    has_counters: bool,
    /// Classes of the options' states, ascending.
    options: &'a [u32],
}

impl<'a> Pair<'a> {
    fn of_list(list: &'a [u32]) -> Self {
        Self { rule: list[0] as usize, has_counters: list[1] == 1, options: &list[2..] }
    }
}

impl Pairs {
    pub(super) fn new(
        rule: &Automaton,
        options: &Options,
        play: Play,
        meter: &Meter<'_>,
    ) -> Result<Self, ProofError> {
        // States that accept the same words in the same way are merged, or the sets would be many.
        let mut steps = Branching::new(LETTERS.len());
        for edges in options.edges.iter().flatten() {
            steps.push(edges.iter().map(|edge| edge.to));
        }
        let labels = options.endings.iter().map(|ending| ending.is_some().into()).collect();
        let (steps, classes) = steps.merged(labels, meter)?;
        let accepts: Vec<bool> =
            classes.firsts().map(|state| options.endings[state].is_some()).collect();

        let mut pairs = ListNumbering::new(usize::MAX, meter);
        let mut starts = Vec::new();
        for origin in &options.origins {
            let firsts: BTreeSet<u32> =
                origin.starts.iter().map(|&start| narrow(classes.of(start))).collect();
            let mut list = vec![narrow(rule.start(origin.heaps, &origin.values)), false.into()];
            list.extend(firsts);
            starts.push(pairs.number(&list)?);
        }
        let next = pairs.explore(LETTERS.len(), |list, letter, after| {
            let pair = Pair::of_list(list);
            after.push(narrow(rule.next(pair.rule, letter)));
            after.push((pair.has_counters || letter == RISE).into());
            steps.after_any(pair.options, letter, after, meter)
        })?;
        let fails = |pair: Pair<'_>| {
            let is_won = pair.options.iter().any(|&class| accepts[class as usize])
                || play == Play::Misere && !pair.has_counters;
            let by_definition = if is_won { Outcome::Win } else { Outcome::Loss };
            rule.outcome(pair.rule) != Some(by_definition)
        };
        let fails = pairs.lists().map(Pair::of_list).map(fails).collect();
        drop(pairs);
        meter.keep(next.bytes() + next.len() * BYTES_PER_PAIR)?;
        Ok(Self { starts, next, fails })
    }
}
