//! The automaton of the options' codes, with its nodes merged into classes, as in `Options.lean`.

use moore_rules::Meter;

use super::{automaton::Automaton, transducer::ControlState};
use crate::{
    automata::{Branching, LETTERS, Letter},
    export::lean::{
        code,
        error::{LeanError, Result},
    },
};

/// The most nodes. Lean checks some thousands in a second.
const MAX_NODES: usize = 1_000_000;

/// An allowance for what is kept of a node while the classes are found, and for each of its steps.
const BYTES_PER_NODE: usize = 320;
const BYTES_PER_STEP: usize = 48;

pub struct Options {
    /// For each control state, its class with each state of the rule. Class 0 gives no code that matters.
    pub classes: Vec<Vec<usize>>,
    /// For each class and letter, the classes other than 0 that it leads to, ascending.
    pub next: Vec<[Vec<usize>; 2]>,
    /// The same steps, for sets of classes.
    pub steps: Branching,
    /// For each class, the codes that it gives at the end of the word, as bits.
    pub codes: Vec<usize>,
}

impl Options {
    pub fn new(
        rule: &Automaton,
        control_states: &[ControlState],
        is_misere: bool,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let size = control_states.len() * rule.size();
        if size > MAX_NODES {
            return Err(LeanError::TooLarge { what: "states for the options", most: MAX_NODES });
        }
        let step_count: usize = control_states
            .iter()
            .flat_map(|control_state| &control_state.steps)
            .map(Vec::len)
            .sum();
        meter.keep(size * BYTES_PER_NODE + step_count * rule.size() * BYTES_PER_STEP)?;
        let run = |state, word: &[Letter]| {
            word.iter().fold(state, |at: usize, &letter| rule.next[at][letter])
        };
        let watched = 1 << code::OUTSIDE | 1 << code::LOSS | u32::from(is_misere) << code::WIN;

        // Node 0 leads nowhere and gives nothing, so that its class is class 0.
        let node = |control_state: usize, state: usize| 1 + control_state * rule.size() + state;
        let mut steps = Branching::new(LETTERS.len());
        for _ in LETTERS {
            steps.push(std::iter::empty());
        }
        let mut codes = vec![0];
        for control_state in control_states {
            for state in 0..rule.size() {
                meter.spend(control_state.steps[1].len() * (1 + control_state.last_word.len()))?;
                for written in &control_state.steps {
                    steps.push(written.iter().map(|(word, next)| node(*next, run(state, word))));
                }
                let given = watched & 1 << rule.codes[run(state, &control_state.last_word)];
                codes.push(if control_state.control.is_final() { given } else { 0 });
            }
        }
        let (steps, classes) =
            steps.trimmed(|node| codes[node] != 0).merged(codes.clone(), meter)?;
        let after =
            |class, letter| steps.after(class, letter).iter().map(|&to| to as usize).collect();
        let of_control_state = |control_state| {
            (0..rule.size()).map(|state| classes.of(node(control_state, state))).collect()
        };
        Ok(Self {
            classes: (0..control_states.len()).map(of_control_state).collect(),
            next: (0..steps.len())
                .map(|class| LETTERS.map(|letter| after(class, letter)))
                .collect(),
            codes: classes.firsts().map(|node| codes[node] as usize).collect(),
            steps,
        })
    }
}
