//! The certificate of a diagram.

use std::io::{self, Write};

use moore_rules::Limits;
use serde::Deserialize;

use super::{
    error::{CertificateError, malformed},
    head::Value,
    kind::{Kind, game_and, read_region},
    lists::{Children, Levels},
};
use crate::{Claim, GapDiagram};

const GAPS_VERSION: u64 = 2;

/// The diagram of a sum has one level, however many heaps there are.
const SUM_VERSION: u64 = 3;

pub(super) const KIND: Kind = Kind {
    described: "it holds a diagram, and is",
    versions: &[GAPS_VERSION, SUM_VERSION],
    keys: &["n", "k", "touch", "m", "take", "misere", "value", "where", "diagram"],
    holds_a_formula: false,
    read,
};

pub(super) fn version_for(diagram: &GapDiagram) -> u64 {
    if diagram.is_sum() { SUM_VERSION } else { GAPS_VERSION }
}

/// Writes the key that follows the head, with one node to a line.
pub(super) fn write(diagram: &GapDiagram, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b",\n  \"diagram\": [")?;
    for (index, level) in diagram.levels().iter().enumerate() {
        out.write_all(if index == 0 { b"[" } else { b", [" })?;
        for (index, (prefix, cycle)) in level.nodes().enumerate() {
            out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
            serde_json::to_writer(&mut *out, &(Children(prefix), Children(cycle)))?;
        }
        out.write_all(b"\n  ]")?;
    }
    out.write_all(b"]")
}

#[derive(Deserialize)]
struct Body {
    n: usize,
    value: Value,
    #[serde(rename = "where")]
    region: Option<String>,
    diagram: Levels,
}

fn read(text: &str, version: u64, _: &Limits<'_>) -> Result<Claim, CertificateError> {
    let (game, body) = game_and::<Body>(text)?;
    let Levels(levels) = body.diagram;
    let region = read_region(body.region.as_deref(), &game, levels.len())?;
    let diagram = match version {
        SUM_VERSION if !region.is_all() => return Err(malformed("a sum has no `where`")),
        SUM_VERSION => GapDiagram::of_sum(game, body.n, body.value.into(), levels),
        _ => GapDiagram::new(game, body.n, body.value.into(), region, levels),
    };
    diagram.map(Claim::from).map_err(malformed)
}
