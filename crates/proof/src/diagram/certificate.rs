//! A diagram as a file. Verifying it is checking the diagram again.

use std::{
    fmt,
    io::{self, Write},
};

use moore_formula::Formula;
use moore_rules::{Game, GameSpec, Measure, Region, RulesError};
use serde::{Deserialize, Serialize};

use super::{
    check::DiagramTheorem,
    claim::DiagramClaim,
    lists::{Children, Levels},
};
use crate::{
    certificate::{CertificateError, FORMAT, SUM_VERSION, text_holds_a_diagram},
    refuse_unread_keys,
};

const VERSION: u64 = 2;

/// The keys that make up the claim.
const KEYS: [&str; 9] = ["n", "k", "touch", "m", "take", "misere", "value", "where", "diagram"];

/// The most characters of `where`: twice what a bound on each heap takes.
const WHERE_BYTES_PER_HEAP: usize = 80;

/// A claim about a diagram that is said to have been proved. Until it is checked, that is hearsay.
#[derive(Debug, Clone)]
pub struct DiagramCertificate {
    claim: DiagramClaim,
    made_by: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Value {
    Outcome,
    Grundy,
}

/// The keys that are written before the diagram.
#[derive(Serialize)]
struct Head<'a> {
    format: &'static str,
    version: u64,
    n: usize,
    #[serde(flatten)]
    game: GameSpec,
    value: Value,
    #[serde(rename = "where")]
    region: Option<String>,
    rule: Option<&'a str>,
    method: &'static str,
    made_by: &'a str,
}

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

/// The keys that are read after the label, but for the game's. To flatten those into it, serde would
/// keep every unknown key in memory.
#[derive(Deserialize)]
struct Body {
    n: usize,
    value: Value,
    #[serde(rename = "where")]
    region: Option<String>,
    #[serde(default)]
    made_by: String,
    diagram: Levels,
}

impl DiagramCertificate {
    /// The most memory that reading takes for each byte of the text, the text included.
    pub const BYTES_PER_CHARACTER: u64 = 16;

    /// The certificate of a theorem. `made_by` names the program and the command, for citing.
    pub fn new(theorem: &DiagramTheorem, made_by: impl Into<String>) -> Self {
        Self { claim: theorem.claim().clone(), made_by: made_by.into() }
    }

    /// The claim.
    pub fn claim(&self) -> &DiagramClaim {
        &self.claim
    }

    /// Writes the text of the file, with one node to a line.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let claim = &self.claim;
        let head = Head {
            format: FORMAT,
            version: if claim.is_sum() { SUM_VERSION } else { VERSION },
            n: claim.heaps(),
            game: claim.game().into(),
            value: if claim.measure() == Measure::Outcome { Value::Outcome } else { Value::Grundy },
            region: (!claim.region().is_all()).then(|| claim.region().to_string()),
            rule: None,
            method: if claim.is_sum() { "sum" } else { "diagram" },
            made_by: &self.made_by,
        };
        let mut out = io::BufWriter::new(out);
        let head = serde_json::to_string_pretty(&head)?;
        write!(out, "{},\n  \"diagram\": [", head.trim_end_matches(['\n', '}']))?;
        for (index, level) in claim.levels().iter().enumerate() {
            out.write_all(if index == 0 { b"[" } else { b", [" })?;
            for (index, (prefix, cycle)) in level.nodes().enumerate() {
                out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
                serde_json::to_writer(&mut out, &(Children(prefix), Children(cycle)))?;
            }
            out.write_all(b"\n  ]")?;
        }
        out.write_all(b"]\n}\n")?;
        out.flush()
    }

    /// Whether a certificate's text is of this kind, and not that of a rule. It may still be damaged.
    pub fn is_kind_of(text: &str) -> bool {
        text_holds_a_diagram(text)
    }

    /// Reads the text of a file. This checks its form, and not that its claim is true. The caller
    /// allows [`Self::BYTES_PER_CHARACTER`] for each byte.
    pub fn from_json(text: &str) -> Result<Self, CertificateError> {
        let text = text.trim_start_matches('\u{feff}');
        let Label { format, version } = serde_json::from_str(text).map_err(malformed)?;
        if format == FORMAT && version > SUM_VERSION {
            return Err(CertificateError::NewerVersion(version));
        }
        if format != FORMAT || version < VERSION {
            return Err(malformed(format!(
                "it holds a diagram, and is not labelled `{FORMAT}`, version {VERSION} or {SUM_VERSION}"
            )));
        }
        refuse_unread_keys(text, &KEYS).map_err(malformed)?;
        let spec: GameSpec = serde_json::from_str(text).map_err(malformed)?;
        let game = spec.game().map_err(|error| match error {
            RulesError::UnclearCounts => malformed(error),
            _ => error.into(),
        })?;
        let body: Body = serde_json::from_str(text).map_err(malformed)?;
        let Levels(levels) = body.diagram;
        let region = match &body.region {
            Some(bounds) => read_region(bounds, &game, levels.len())?,
            None => Region::all(),
        };
        let measure = match body.value {
            Value::Outcome => Measure::Outcome,
            Value::Grundy => Measure::Grundy,
        };
        let claim = match version {
            SUM_VERSION if !region.is_all() => return Err(malformed("a sum has no `where`")),
            SUM_VERSION => DiagramClaim::of_sum(game, body.n, measure, levels),
            _ => DiagramClaim::new(game, body.n, measure, region, levels),
        };
        let claim = claim.map_err(malformed)?;
        Ok(Self { claim, made_by: body.made_by })
    }
}

fn malformed(fault: impl fmt::Display) -> CertificateError {
    CertificateError::Malformed(fault.to_string())
}

fn read_region(text: &str, game: &Game, heaps: usize) -> Result<Region, CertificateError> {
    let not_bounds =
        || malformed("a diagram's `where` must be bounds `x[j] <= c`, joined by `and`");
    if text.len() > WHERE_BYTES_PER_HEAP * heaps {
        return Err(not_bounds());
    }
    let bounds = Formula::parse_saved(text)?.region(game, heaps)?;
    if bounds.is_exact { Ok(bounds.region) } else { Err(not_bounds()) }
}
