//! What became of a claim, of the search for a rule, or of a file that was rechecked.

use std::path::Path;

use moore_nim::{
    Argument, Claim, DiagramClaim, DiagramProofError, Discovered, Heap, Judged, Judgement, Result,
    Stop, Verification,
};
use serde::Serialize;

use super::{diagram_theorem, parts::Parameters, theorem};
use crate::{document::Document, report::Report, words::grouped};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    verdict: &'static str,
    method: &'static str,
    #[serde(flatten)]
    evidence: Option<Evidence<'a>>,
    reason: Option<String>,
    rule: Option<&'a str>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    region: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tried: Option<&'a [String]>,
}

#[derive(Serialize, Default)]
struct Evidence<'a> {
    counterexample: Option<&'a [Heap]>,
    inconsistent_at: Option<&'a [Heap]>,
    profiles: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaving_move: Option<[&'a [Heap]; 2]>,
}

/// A rechecked file, with what it holds or why it is not valid.
#[derive(Serialize)]
struct FileRow<T> {
    valid: bool,
    file: String,
    #[serde(flatten)]
    details: T,
}

#[derive(Serialize)]
struct TableDetails<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    positions: u64,
}

#[derive(Serialize)]
struct Fault<'a> {
    reason: &'a str,
}

impl<'a> Row<'a> {
    fn new(claim: &'a Claim, judgement: &'a Judgement) -> Self {
        let mut evidence = Evidence::default();
        let (verdict, method) = match judgement {
            Judgement::Proved(theorem) => {
                if let Argument::Finite { profiles, .. } = theorem.argument() {
                    evidence.profiles = Some(*profiles);
                }
                ("proved", theorem.argument().name())
            }
            Judgement::Refuted(found) => {
                evidence.counterexample = Some(found.position.heaps());
                ("refuted", "search")
            }
            Judgement::Inconsistent(position) => {
                evidence.inconsistent_at = Some(position.heaps());
                ("refuted", "inconsistency")
            }
            Judgement::Undecided(_) => ("undecided", "none"),
        };
        Self {
            parameters: Parameters::new(claim.heaps(), None, claim.game()),
            verdict,
            method,
            evidence: Some(evidence),
            reason: theorem::reason(claim, judgement),
            rule: Some(claim.rule().formula().text()),
            region: claim.region().map(|region| region.formula().text()),
            tried: None,
        }
    }

    fn of(judged: &'a Judged) -> Self {
        let mut row = Self::new(&judged.claim, &judged.judgement);
        row.evidence.get_or_insert_default().leaving_move =
            judged.leaving_move.as_ref().map(|[from, to]| [from.heaps(), to.heaps()]);
        row
    }
}

/// A row with the size of its diagram.
#[derive(Serialize)]
struct DiagramRow<'a> {
    #[serde(flatten)]
    row: Row<'a>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    region: Option<String>,
    nodes: usize,
}

impl<'a> DiagramRow<'a> {
    fn new(claim: &'a DiagramClaim, fault: Option<&'a DiagramProofError>) -> Self {
        let (method, inconsistent_at) = match fault {
            None => ("diagram", None),
            Some(DiagramProofError::Inconsistent(at)) => ("inconsistency", Some(at.heaps())),
            Some(_) => ("none", None),
        };
        let row = Row {
            parameters: Parameters::new(claim.heaps(), None, claim.game()),
            verdict: diagram_theorem::verdict(fault),
            method,
            evidence: Some(Evidence { inconsistent_at, ..Evidence::default() }),
            reason: fault.map(ToString::to_string),
            rule: None,
            region: None,
            tried: None,
        };
        let region = (!claim.region().is_all()).then(|| claim.region().to_string());
        Self { row, region, nodes: claim.nodes() }
    }
}

impl Report<'_> {
    /// Writes a theorem with an outline of its proof, or why there is none.
    pub fn judged(&mut self, judged: &Judged) -> Result<()> {
        let Judged { claim, judgement, .. } = judged;
        self.either(&Row::of(judged), &theorem::document(claim, judgement))
    }

    /// Writes the theorem that was discovered, or what was tried.
    pub fn discovered(&mut self, discovered: &Discovered) -> Result<()> {
        let Discovered { game, heaps, discovery, .. } = discovered;
        let attempts = discovery.attempts.iter().map(|attempt| {
            format!(
                "Heaps up to {} ({} positions): {}.",
                attempt.max,
                grouped(attempt.positions),
                attempt.note
            )
        });
        let tried: Vec<String> = attempts.collect();
        if let Some(theorem) = &discovery.theorem {
            let judgement = Judgement::Proved(Box::new(theorem.clone()));
            let row = Row { tried: Some(&tried), ..Row::new(theorem.claim(), &judgement) };
            return self.either(&row, &theorem::document(theorem.claim(), &judgement));
        }
        let reason = match (game.cap(), discovery.cut_short) {
            (None, _) => "the methods of proof need a cap, and this game has none",
            (_, true) if discovery.stop == Some(Stop::Time) => {
                "the time ran out; --time-limit allows more"
            }
            (_, true) => "the memory ran out; --memory-limit allows more",
            (_, false) => "no rule was found; --max-positions allows larger boards",
        };
        let mut document = Document::new(format!("Undecided: n = {heaps}, {game}"));
        document.paragraph(format!("Undecided: {reason}."));
        tried.iter().for_each(|attempt| document.paragraph(attempt));
        let row = Row {
            parameters: Parameters::new(*heaps, None, game),
            verdict: "undecided",
            method: "none",
            evidence: None,
            reason: Some(reason.to_owned()),
            rule: None,
            region: None,
            tried: Some(&tried),
        };
        self.either(&row, &document)
    }

    /// Writes what rechecking the file at `path` found.
    pub fn verification(&mut self, verification: &Verification, path: &Path) -> Result<()> {
        let valid = verification.is_valid() == Some(true);
        let conclusion = match verification.is_valid() {
            Some(true) => "The certificate is valid.",
            Some(false) => "The certificate is not valid.",
            None => "The certificate could not be checked.",
        };
        let file = path.display().to_string();
        match verification {
            Verification::Certificate(judged @ Judged { claim, judgement, .. }) => {
                let mut document = theorem::document(claim, judgement);
                document.paragraph(conclusion);
                self.either(&FileRow { valid, file, details: Row::of(judged) }, &document)
            }
            Verification::Diagram { claim, fault, .. } => {
                let mut document = diagram_theorem::document(claim, fault.as_ref());
                document.paragraph(conclusion);
                let details = DiagramRow::new(claim, fault.as_ref());
                self.either(&FileRow { valid, file, details }, &document)
            }
            Verification::Table { place, measure, positions, .. } => {
                let mut document = Document::new(format!("Valid: {place}"));
                let all = grouped(*positions);
                document.paragraph(format!(
                    "The checksums match, and the {measure} of all {all} positions is right."
                ));
                let details =
                    TableDetails { parameters: Parameters::of(place), positions: *positions };
                self.either(&FileRow { valid, file, details }, &document)
            }
            Verification::Invalid(reason) => {
                let mut document = Document::new(format!("Not valid: {file}"));
                document.code(reason);
                self.either(&FileRow { valid, file, details: Fault { reason } }, &document)
            }
        }
    }
}
