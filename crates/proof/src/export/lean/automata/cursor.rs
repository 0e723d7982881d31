//! Reading a diagram letter by letter, as `Cursor.lean` does.

use moore_rules::Meter;

use super::automaton::{Automaton, Link, State};
use crate::{
    DiagramLevel,
    automata::RISE,
    export::lean::{code, error::Result, rule::Expr},
};

/// A node of a diagram and how much of its gap is read, beside what is left of the region.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Cursor {
    /// Its code is that of a win throughout the region.
    pub region: Expr,
    pub level: usize,
    pub index: usize,
    pub offset: usize,
}

impl State for Cursor {
    fn code(&self) -> u8 {
        match self.region.code() {
            code::WIN if self.index == 0 => code::LOSS,
            code => code,
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.region.bytes()
    }
}

impl Cursor {
    /// What stands for [`DiagramLevel::OUTSIDE`] in Lean.
    const OUTSIDE: usize = 2;

    /// A child as Lean has it.
    pub fn child(child: u32) -> usize {
        if child == DiagramLevel::OUTSIDE { Self::OUTSIDE } else { child as usize }
    }

    pub fn automaton(
        levels: &[DiagramLevel],
        region: Expr,
        meter: &Meter<'_>,
    ) -> Result<(Automaton, Link<Self>)> {
        let node_count: usize = levels.iter().map(|level| level.nodes().len()).sum();
        meter.keep(node_count * size_of::<(&[u32], &[u32])>())?;
        let nodes: Vec<Vec<_>> = levels.iter().map(|level| level.nodes().collect()).collect();
        let step = |cursor: &Self, letter| {
            let region =
                if letter == RISE { cursor.region.on_rise() } else { cursor.region.on_heap() };
            let Some(level) = nodes.get(cursor.level) else { return Self { region, ..*cursor } };
            let (prefix, cycle) = level[cursor.index];
            if letter == RISE {
                let is_last = cursor.offset + 1 == prefix.len() + cycle.len();
                let offset = if is_last { prefix.len() } else { cursor.offset + 1 };
                return Self { region, offset, ..*cursor };
            }
            let child =
                prefix.get(cursor.offset).unwrap_or_else(|| &cycle[cursor.offset - prefix.len()]);
            Self { region, level: cursor.level + 1, index: Self::child(*child), offset: 0 }
        };
        Automaton::of_machine(Self { region, level: 0, index: 0, offset: 0 }, step, meter)
    }
}
