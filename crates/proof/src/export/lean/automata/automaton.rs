//! The least automaton that reads as a machine does.

use std::hash::Hash;

use moore_rules::Meter;

use crate::{
    automata::{Excess, LETTERS, Letter, Numbering, Predecessors, RISE, Table},
    export::lean::{
        code,
        error::{LeanError, Result},
        rule::Expr,
    },
};

/// The most states of a machine.
const MAX_STATES: usize = 20_000;

/// The most memory for all the states of a machine. Lean would need hours for more.
const MAX_BYTES: usize = 1 << 28;

/// An allowance for a state's entries in the lists that hold it, and for its line of text.
const BYTES_PER_STATE: usize = 256;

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
    pub states: Vec<S>,
    pub next: Vec<[usize; 2]>,
    pub targets: Vec<usize>,
}

impl Automaton {
    pub fn size(&self) -> usize {
        self.codes.len()
    }

    pub fn of_expr(expr: Expr, meter: &Meter<'_>) -> Result<(Self, Link<Expr>)> {
        Self::of_machine(
            expr,
            |expr, letter| if letter == RISE { expr.on_rise() } else { expr.on_heap() },
            meter,
        )
    }

    pub fn of_machine<S: State>(
        start: S,
        step: impl Fn(&S, Letter) -> S,
        meter: &Meter<'_>,
    ) -> Result<(Self, Link<S>)> {
        let mut states = Numbering::new(MAX_STATES, meter).counting(S::bytes);
        let (mut read, mut bytes) = (0, start.bytes());
        states.number(start)?;
        let table = states.explore(LETTERS.len(), |state, letter| {
            if letter == RISE {
                bytes += state.bytes();
                if bytes > MAX_BYTES {
                    return Err(LeanError::NoAutomaton(read));
                }
                read += 1;
                meter.spend(LETTERS.len() * state.bytes() / size_of::<usize>())?;
            }
            Ok(step(state, letter))
        })?;
        let states = states.into_items();
        meter.keep(bytes + states.len() * BYTES_PER_STATE)?;
        let codes: Vec<u8> = states.iter().map(S::code).collect();
        let (automaton, targets) = Self::minimal(&table, &codes, meter)?;
        Ok((automaton, Link { states, next: table.rows(), targets }))
    }

    /// The automaton, and the state of it that stands for each given one.
    fn minimal(table: &Table, codes: &[u8], meter: &Meter<'_>) -> Result<(Self, Vec<usize>)> {
        let labels: Vec<u32> = codes.iter().map(|&code| code.into()).collect();
        let (smallest, classes) = table.minimised(&labels, meter)?;
        let next: Vec<[usize; 2]> = smallest.rows();
        let class_codes: Vec<u8> = classes.firsts().map(|state| codes[state]).collect();
        let transitions = (0..next.len()).flat_map(|from| next[from].map(|to| (from, to)));
        let is_busy = Predecessors::new(next.len(), transitions)
            .reaching(|class| class_codes[class] >= code::LOSS);
        let mut order: Vec<usize> = (0..next.len()).collect();
        order.sort_by_key(|&class| is_busy[class]);
        let mut places = vec![0; order.len()];
        for (place, &class) in order.iter().enumerate() {
            places[class] = place;
        }
        let automaton = Self {
            start: places[0],
            idle: order.partition_point(|&class| !is_busy[class]),
            next: order.iter().map(|&class| next[class].map(|to| places[to])).collect(),
            codes: order.iter().map(|&class| class_codes[class]).collect(),
        };
        Ok((automaton, (0..codes.len()).map(|state| places[classes.of(state)]).collect()))
    }
}

impl From<Excess> for LeanError {
    fn from(excess: Excess) -> Self {
        excess.or(Self::NoAutomaton(MAX_STATES))
    }
}
