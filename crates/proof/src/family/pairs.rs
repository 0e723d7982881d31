//! The deterministic automaton that says whether the rule is consistent at a position.
//!
//! Its state is the rule's own, and the set of all states that the options can be in.

use moore_rules::{Meter, Outcome, Play};

use super::{
    graph::{self, Numbering},
    options::Options,
    rule::Automaton,
    word::{LETTERS, RISE},
};
use crate::ProofError;

pub(super) struct Pairs {
    /// The first state for each origin of the options.
    pub starts: Vec<usize>,
    pub next: Vec<[usize; 2]>,
    /// Whether the rule is inconsistent, or may raise an error, at a position that ends here.
    pub fails: Vec<bool>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pair {
    rule: usize,
    /// Classes of the options' states, ascending.
    options: Vec<usize>,
    /// If not, there is no move.
    has_counters: bool,
}

impl Pairs {
    pub(super) fn new(
        rule: &Automaton,
        options: &Options,
        play: Play,
        meter: &Meter<'_>,
    ) -> Result<Self, ProofError> {
        // States that accept the same words in the same way are merged, or the sets would be many.
        let signature = |state: usize, classes: &[usize]| {
            let successors = |letter: usize| {
                set(options.edges[state][letter].iter().map(|edge| classes[edge.to]).collect())
            };
            (options.endings[state].is_some(), LETTERS.map(successors))
        };
        let classes = graph::classes(options.edges.len(), signature, meter)?;
        let (accepts, successors): (Vec<bool>, Vec<[Vec<usize>; 2]>) =
            graph::representatives(&classes)
                .into_iter()
                .map(|state| signature(state, &classes))
                .unzip();

        let mut pairs = Numbering::new();
        let mut found = Self { starts: Vec::new(), next: Vec::new(), fails: Vec::new() };
        for origin in &options.origins {
            found.starts.push(pairs.number(Pair {
                rule: rule.start(origin.heaps, &origin.values),
                options: set(origin.starts.iter().map(|&start| classes[start]).collect()),
                has_counters: false,
            }));
        }
        while let Some(pair) = pairs.items().get(found.next.len()).cloned() {
            let mut row = [0; 2];
            for letter in LETTERS {
                let reached: Vec<usize> = pair
                    .options
                    .iter()
                    .flat_map(|&class| &successors[class][letter])
                    .copied()
                    .collect();
                meter.spend(16 + reached.len())?;
                let known = pairs.items().len();
                let options = set(reached);
                let bytes = 2 * (Numbering::<Pair>::BYTES_PER_ITEM + size_of_val(&options[..]));
                row[letter] = pairs.number(Pair {
                    rule: rule.next(pair.rule, letter),
                    options,
                    has_counters: pair.has_counters || letter == RISE,
                });
                meter.keep(if row[letter] == known { bytes } else { 0 })?;
            }
            let is_won = pair.options.iter().any(|&class| accepts[class])
                || play == Play::Misere && !pair.has_counters;
            let by_definition = if is_won { Outcome::Win } else { Outcome::Loss };
            found.next.push(row);
            found.fails.push(rule.outcome(pair.rule) != Some(by_definition));
        }
        Ok(found)
    }
}

fn set(mut members: Vec<usize>) -> Vec<usize> {
    members.sort_unstable();
    members.dedup();
    members.shrink_to_fit();
    members
}
