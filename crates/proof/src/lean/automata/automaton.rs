//! The least automaton that reads as a machine does.

use std::{hash::Hash, rc::Rc};

use moore_rules::Meter;

use super::numbering::Numbering;
use super::partition::{leading_to, representatives, stable_classes};
use crate::lean::{
    code,
    error::{LeanError, Result},
    rule::Expr,
};

/// The most states of a machine.
const MAX_STATES: usize = 20_000;

/// The most memory for all the states of a machine. Lean would need hours for more.
const MAX_BYTES: usize = 1 << 28;

/// A state of a machine that reads words.
pub trait State: Eq + Hash + Sized {
    fn code(&self) -> u8;
    fn bytes(&self) -> usize;
}

impl State for Expr {
    fn code(&self) -> u8 {
        u8::try_from(self.at_end()).expect("a statement's value is a code")
    }

    fn bytes(&self) -> usize {
        self.bytes()
    }
}

pub struct Automaton {
    pub start: usize,
    /// From the states below this, no word leads to a code that says anything about the game.
    pub idle: usize,
    pub next: Vec<[usize; 2]>,
    pub codes: Vec<u8>,
}

/// The states that a machine can reach, each with the state of an automaton that stands for it.
pub struct Link<S> {
    pub states: Vec<Rc<S>>,
    pub next: Vec<[usize; 2]>,
    pub targets: Vec<usize>,
}

impl Automaton {
    pub fn size(&self) -> usize {
        self.codes.len()
    }

    pub fn of_expr(expr: Expr, meter: &Meter<'_>) -> Result<(Self, Link<Expr>)> {
        Self::of_machine(expr, |expr| [expr.on_rise(), expr.on_heap()], meter)
    }

    pub fn of_machine<S: State>(
        start: S,
        step: impl Fn(&S) -> [S; 2],
        meter: &Meter<'_>,
    ) -> Result<(Self, Link<S>)> {
        let mut states = Numbering::new(MAX_STATES, LeanError::NoAutomaton(MAX_STATES));
        let mut bytes = start.bytes();
        states.number(start, bytes, meter)?;
        let mut next = Vec::new();
        while let Some(state) = states.get(next.len()) {
            bytes += state.bytes();
            if bytes > MAX_BYTES {
                return Err(LeanError::NoAutomaton(next.len()));
            }
            let [on_rise, on_heap] = step(&state).map(|state| {
                let bytes = state.bytes();
                states.number(state, bytes, meter)
            });
            next.push([on_rise?, on_heap?]);
        }
        let states = states.into_states();
        let codes: Vec<u8> = states.iter().map(|state| state.code()).collect();
        let (automaton, targets) = Self::minimal(&next, &codes, meter)?;
        Ok((automaton, Link { states, next, targets }))
    }

    /// The automaton, and the state of it that stands for each given one.
    fn minimal(next: &[[usize; 2]], codes: &[u8], meter: &Meter<'_>) -> Result<(Self, Vec<usize>)> {
        let signature = |state: usize, classes: &[usize]| {
            vec![codes[state].into(), classes[next[state][0]], classes[next[state][1]]]
        };
        let classes = stable_classes(codes.len(), signature, meter)?;
        let says_something = |state: usize| codes[state] >= code::LOSS;
        let is_busy = leading_to(codes.len(), says_something, |state| next[state], meter)?;
        let mut kept = representatives(&classes);
        kept.sort_by_key(|&state| is_busy[state]);
        let mut place_of_class = vec![0; kept.len()];
        for (place, &state) in kept.iter().enumerate() {
            place_of_class[classes[state]] = place;
        }
        let targets: Vec<usize> = classes.iter().map(|&class| place_of_class[class]).collect();
        let automaton = Self {
            start: targets[0],
            idle: kept.partition_point(|&state| !is_busy[state]),
            next: kept.iter().map(|&state| next[state].map(|next| targets[next])).collect(),
            codes: kept.iter().map(|&state| codes[state]).collect(),
        };
        Ok((automaton, targets))
    }
}
