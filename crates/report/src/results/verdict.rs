//! What became of a claim, of the search for a rule, or of a file that was rechecked.

use std::path::Path;

use moore_nim::{
    Argument, Claim, DiagramClaim, DiagramProofError, Discover, Error, Finding, Formula, Heap,
    Judged, Judgement, Period, Proved, Result, Unfound, Verification,
};
use serde::Serialize;

use super::{diagram_theorem, family, parts::Parameters, theorem};
use crate::{
    document::Document,
    format::Format,
    report::Report,
    words::{counted, grouped},
};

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

/// A key whose outer `Option` is `None` is left out.
#[derive(Serialize, Default)]
struct Evidence<'a> {
    counterexample: Option<&'a [Heap]>,
    inconsistent_at: Option<&'a [Heap]>,
    profiles: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Option<usize>>,
    #[serde(flatten)]
    period: Option<PeriodPart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leaving_move: Option<Option<[&'a [Heap]; 2]>>,
}

/// How the values of one heap repeat.
#[derive(Serialize, Default)]
struct PeriodPart {
    period: Option<Heap>,
    period_start: Option<Heap>,
}

impl From<Period> for PeriodPart {
    fn from(period: Period) -> Self {
        Self { period: Some(period.length), period_start: Some(period.start) }
    }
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

    /// The row of a diagram whose check ended with this fault or with none, but for its region.
    fn of_diagram(claim: &'a DiagramClaim, fault: Option<&'a DiagramProofError>) -> Self {
        let (method, inconsistent_at) = match fault {
            None if claim.is_sum() => ("sum", None),
            None => ("diagram", None),
            Some(DiagramProofError::Inconsistent(at)) => ("inconsistency", Some(at.heaps())),
            Some(_) => ("none", None),
        };
        let nodes = Some(Some(claim.nodes()));
        let period = claim.period().filter(|_| fault.is_none()).map(PeriodPart::from);
        Self {
            parameters: Parameters::new(claim.heaps(), None, claim.game()),
            verdict: diagram_theorem::verdict(fault),
            method,
            evidence: Some(Evidence { inconsistent_at, nodes, period, ..Evidence::default() }),
            reason: fault.map(ToString::to_string),
            rule: None,
            region: None,
            tried: None,
        }
    }

    fn of(judged: &'a Judged) -> Self {
        let mut row = Self::new(&judged.claim, &judged.judgement);
        row.evidence.get_or_insert_default().leaving_move =
            judged.leaving_move.as_ref().map(|[from, to]| Some([from.heaps(), to.heaps()]));
        row
    }
}

fn tried(finding: &Finding) -> Vec<String> {
    let diagram = finding.diagram_note.iter().map(|note| format!("A diagram of the gaps: {note}."));
    let boards = finding.attempts.iter().map(|attempt| {
        let positions = counted(attempt.positions, "position");
        format!("Heaps up to {} ({positions}): {}.", attempt.max, attempt.note)
    });
    diagram.chain(boards).collect()
}

fn why_unfound(unfound: &Unfound) -> String {
    let reason = match unfound {
        Unfound::LeavingMove([from, to]) => {
            return format!("the move from {from} to {to} leaves the region");
        }
        Unfound::NoCap => "the methods of proof need a cap, and this game has none",
        Unfound::NoPeriod => {
            "no period found within the budget; --where can bound more of the heaps"
        }
        Unfound::NoRule => "no rule was found; --max-positions allows larger boards",
        Unfound::Time => "the time ran out; --time-limit allows more",
        Unfound::Memory => "the memory ran out; --memory-limit allows more",
        Unfound::TooLarge => "the work is too large for these methods on this machine",
    };
    reason.to_owned()
}

impl Report<'_> {
    /// Says how many verdicts will be written. Several get the same columns, or a blank line between.
    pub fn expect_verdicts(&mut self, count: usize) {
        self.has_several_verdicts = count > 1;
    }

    fn verdict(&mut self, mut row: Row<'_>, document: &Document<'_>) -> Result<()> {
        if !self.has_several_verdicts {
            return self.either(&row, document);
        }
        if self.format == Format::Csv {
            let evidence = row.evidence.get_or_insert_default();
            evidence.nodes.get_or_insert(None);
            evidence.period.get_or_insert_default();
            evidence.leaving_move.get_or_insert(None);
        } else if !self.format.is_data() && std::mem::replace(&mut self.has_explained, true) {
            writeln!(self.out)?;
        }
        self.either(&row, document)?;
        self.flush()
    }

    /// Writes a theorem with an outline of its proof, or why there is none.
    pub fn judged(&mut self, judged: &Judged) -> Result<()> {
        let Judged { claim, judgement, .. } = judged;
        self.verdict(Row::of(judged), &theorem::document(claim, judgement))
    }

    /// Writes the theorem that was discovered, or what was tried.
    pub fn discovered(&mut self, discover: &Discover, finding: &Finding) -> Result<()> {
        let tried = tried(finding);
        let region = discover.condition.as_ref().map(Formula::text);
        let unfound = match &finding.theorem {
            Ok(Proved::Rule(theorem)) => {
                let judgement = Judgement::Proved(theorem.clone());
                let mut row = Row { tried: Some(&tried), ..Row::new(theorem.claim(), &judgement) };
                row.evidence.get_or_insert_default().period = finding.period.map(PeriodPart::from);
                return self.verdict(row, &theorem::document(theorem.claim(), &judgement));
            }
            Ok(Proved::Diagram(theorem)) => {
                let row =
                    Row { region, tried: Some(&tried), ..Row::of_diagram(theorem.claim(), None) };
                return self.verdict(row, &diagram_theorem::document(theorem.claim(), None));
            }
            Ok(_) => return Err(Error::input("this is not a finding about one game")),
            Err(unfound) => unfound,
        };
        let reason = why_unfound(unfound);
        let Discover { game, heaps, .. } = discover;
        let extent = if region.is_some() { ", in a region" } else { "" };
        let mut document = Document::new(format!("Undecided: n = {heaps}, {game}{extent}"));
        document.paragraph(format!("Undecided: {reason}."));
        tried.iter().for_each(|attempt| document.paragraph(attempt));
        let evidence = match unfound {
            Unfound::LeavingMove([from, to]) => Some(Evidence {
                leaving_move: Some(Some([from.heaps(), to.heaps()])),
                ..Evidence::default()
            }),
            _ => None,
        };
        let row = Row {
            parameters: Parameters::new(*heaps, None, game),
            verdict: "undecided",
            method: "none",
            evidence,
            reason: Some(reason),
            rule: None,
            region,
            tried: Some(&tried),
        };
        self.verdict(row, &document)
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
            Verification::Family(judged) => {
                let mut document = family::document(judged);
                document.paragraph(conclusion);
                self.either(&FileRow { valid, file, details: family::Row::of(judged) }, &document)
            }
            Verification::Diagram { claim, fault, .. } => {
                let mut document = diagram_theorem::document(claim, fault.as_ref());
                document.paragraph(conclusion);
                let region = (!claim.region().is_all()).then(|| claim.region().to_string());
                let details =
                    Row { region: region.as_deref(), ..Row::of_diagram(claim, fault.as_ref()) };
                self.either(&FileRow { valid, file, details }, &document)
            }
            Verification::Table { place, measure, positions, .. } => {
                let mut document = Document::new(format!("Valid: {place}"));
                let all = match positions {
                    1 => "its one position".to_owned(),
                    _ => format!("all {} positions", grouped(*positions)),
                };
                document.paragraph(format!(
                    "The checksums match, and the {measure} of {all} is right."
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
