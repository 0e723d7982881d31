//! The automaton of the options' codes, with its nodes merged into classes, as in `Options.lean`.

use moore_rules::Meter;

use super::{
    automaton::Automaton,
    partition::{leading_to, representatives, stable_classes},
    transducer::{Letter, Station},
};
use crate::lean::{
    code,
    error::{LeanError, Result},
};

/// The most nodes. Lean checks some thousands in a second.
const MAX_NODES: usize = 1_000_000;

/// An allowance for what is kept of a node while the classes are found, and for each of its steps.
const BYTES_PER_NODE: usize = 320;
const BYTES_PER_STEP: usize = 48;

pub struct Options {
    /// For each station, its class with each state of the rule. Class 0 gives no code that matters.
    pub classes: Vec<Vec<usize>>,
    /// For each class and letter, the classes other than 0 that it leads to, ascending.
    pub next: Vec<[Vec<usize>; 2]>,
    /// For each class, the codes that it gives at the end of the word, as bits.
    pub codes: Vec<usize>,
}

impl Options {
    pub fn new(
        rule: &Automaton,
        stations: &[Station],
        is_misere: bool,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let size = stations.len() * rule.size();
        if size > MAX_NODES {
            return Err(LeanError::TooLarge { what: "states for the options", most: MAX_NODES });
        }
        let step_count: usize =
            stations.iter().flat_map(|station| &station.steps).map(Vec::len).sum();
        meter.keep(size * BYTES_PER_NODE + step_count * rule.size() * BYTES_PER_STEP)?;
        let run = |state, word: &[Letter]| {
            word.iter().fold(state, |at: usize, &letter| rule.next[at][letter as usize])
        };
        let watched = 1 << code::OUTSIDE | 1 << code::LOSS | usize::from(is_misere) << code::WIN;

        // Node 0 leads nowhere and gives nothing, so that its class is class 0.
        let node = |station: usize, state: usize| 1 + station * rule.size() + state;
        let mut successors = vec![[Vec::new(), Vec::new()]];
        let mut codes = vec![0];
        for station in stations {
            for state in 0..rule.size() {
                meter.spend(station.steps[1].len() * (1 + station.last_word.len()))?;
                successors.push(station.steps.each_ref().map(|steps| {
                    steps
                        .iter()
                        .map(|(word, next)| node(*next, run(state, word)))
                        .collect::<Vec<_>>()
                }));
                let given = watched & 1 << rule.codes[run(state, &station.last_word)];
                codes.push(if station.is_final() { given } else { 0 });
            }
        }
        let is_live = leading_to(
            codes.len(),
            |node| codes[node] != 0,
            |node| successors[node].concat(),
            meter,
        )?;
        successors.iter_mut().flatten().for_each(|nodes| nodes.retain(|&node| is_live[node]));

        let after = |node: usize, classes: &[usize]| {
            successors[node].each_ref().map(|nodes| as_set(nodes.iter().map(|&next| classes[next])))
        };
        let signature = |node: usize, classes: &[usize]| {
            let [on_rise, on_heap] = after(node, classes);
            [vec![codes[node], on_rise.len()], on_rise, on_heap].concat()
        };
        let classes = stable_classes(codes.len(), signature, meter)?;
        let firsts = representatives(&classes);
        Ok(Self {
            next: firsts.iter().map(|&node| after(node, &classes)).collect(),
            codes: firsts.iter().map(|&node| codes[node]).collect(),
            classes: classes[1..].chunks(rule.size()).map(<[usize]>::to_vec).collect(),
        })
    }
}

/// Ascending, and each once.
pub fn as_set(members: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut members: Vec<usize> = members.collect();
    members.sort_unstable();
    members.dedup();
    members
}
