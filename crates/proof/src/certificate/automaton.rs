//! The certificate of an automaton on the digits of the heaps.

use std::io::{self, Write};

use moore_rules::Limits;
use serde::Deserialize;

use super::{
    error::{CertificateError, malformed},
    head::Value,
    kind::{Kind, game_and, read_region},
};
use crate::{Claim, DigitState, HeapAutomaton, error::MAX_HEAPS_READ};

pub(super) const VERSION: u64 = 4;

pub(super) const KIND: Kind = Kind {
    described: "it holds an automaton, and is",
    versions: &[VERSION],
    keys: &[
        "n",
        "k",
        "touch",
        "m",
        "take",
        "circle",
        "moves_allowed",
        "misere",
        "value",
        "where",
        "automaton",
    ],
    holds_a_formula: false,
    read,
};

/// Writes the key that follows the head, with one state to a line.
pub(super) fn write(automaton: &HeapAutomaton, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b",\n  \"automaton\": [")?;
    for (index, DigitState { next: [zero, one], value }) in (0..).zip(automaton.states()) {
        write!(out, "{}\n    [{zero},{one}", if index == 0 { "" } else { "," })?;
        if is_between_columns(automaton, index) {
            write!(out, ",{value}")?;
        }
        out.write_all(b"]")?;
    }
    out.write_all(b"\n  ]")
}

fn is_between_columns(automaton: &HeapAutomaton, state: u32) -> bool {
    automaton.heap_at(state) + 1 == automaton.heaps()
}

#[derive(Deserialize)]
struct Body {
    n: usize,
    value: Value,
    #[serde(rename = "where")]
    region: Option<String>,
    automaton: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(expecting = "a state: the states after 0 and after 1, and between columns its value")]
struct Row(u32, u32, #[serde(default)] Option<u32>);

fn read(text: &str, _: u64, _: &Limits<'_>) -> Result<Claim, CertificateError> {
    let (game, body) = game_and::<Body>(text)?;
    let region = read_region(body.region.as_deref(), &game, body.n.min(MAX_HEAPS_READ))?;
    let state = |&Row(zero, one, value): &Row| DigitState {
        next: [zero, one],
        value: value.unwrap_or_default(),
    };
    let states = body.automaton.iter().map(state).collect();
    let automaton =
        HeapAutomaton::new(game, body.n, body.value.into(), region, states).map_err(malformed)?;
    for (index, Row(.., value)) in (0..).zip(&body.automaton) {
        match (is_between_columns(&automaton, index), value) {
            (true, None) => return Err(malformed(format!("state {index} has no value"))),
            (false, Some(_)) => {
                return Err(malformed(format!("state {index} has a value inside a column")));
            }
            _ => {}
        }
    }
    Ok(automaton.into())
}
