//! What became of a claim, of the search for a rule, or of a file that was rechecked.

mod automaton;
mod diagram;
mod document;
mod family;
mod leads;
mod lemma;
mod portrait;
mod row;
mod rule;
mod search;
pub(super) mod states;

use std::path::Path;

use moore_nim::{
    Argument, Discover, Discovered, Formula, LemmaVerdict, NoTheorem, Result, Theorem, Verdict,
    Verification,
};
use serde::Serialize;

use self::{leads::LeadsPart, portrait::PortraitPart, row::Row};
use super::parts::Parameters;
use crate::{document::Document, format::Format, report::Report, words::grouped};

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

impl Report<'_> {
    /// Says how many verdicts will be written. Several get the same columns, or a blank line between.
    pub(super) fn expect_verdicts(&mut self, count: usize) {
        self.has_several_verdicts = count > 1;
    }

    fn one_verdict(&mut self, mut row: Row<'_>, document: &Document<'_>) -> Result<()> {
        if self.has_several_verdicts && self.format == Format::Csv {
            row.fill_columns();
        }
        self.one_of_the_verdicts(&row, document)
    }

    fn one_of_the_verdicts(&mut self, row: &impl Serialize, document: &Document<'_>) -> Result<()> {
        if !self.has_several_verdicts {
            return self.either(row, document);
        }
        if !self.format.is_data() && std::mem::replace(&mut self.has_explained, true) {
            writeln!(self.out)?;
        }
        self.either(row, document)?;
        self.flush()
    }

    /// Writes a lemma with an outline of its proof, or its smallest counterexample, or why it has neither.
    pub fn lemma(&mut self, verdict: &LemmaVerdict) -> Result<()> {
        let (row, document) = lemma::described(verdict, self.wording);
        self.one_of_the_verdicts(&row, &document)
    }

    /// Writes a theorem with an outline of its proof, or why there is none.
    pub fn verdict(&mut self, verdict: &Verdict) -> Result<()> {
        self.state(verdict.theorem());
        self.one_verdict(Row::of(verdict, self.format), &document::of(verdict))
    }

    /// Writes the theorem that was discovered, or what was tried.
    pub fn discovered(&mut self, discover: &Discover, discovered: &Discovered) -> Result<()> {
        let tried: Vec<String> = discovered.tried.iter().map(search::step).collect();
        let region = discover.condition.as_ref().map(Formula::text);
        let verdict = discovered.theorem.clone().map(Verdict::Proved);
        let (mut row, document) = match &verdict {
            Ok(verdict) => {
                (Row::of(verdict, self.format), document::of_discovery(verdict, discovered))
            }
            Err(reason) => {
                let words = search::why_none(reason).worded(self.wording);
                let mut document = document::titled("Undecided", &discover.games, region.is_some());
                document.paragraph(format!("Undecided: {words}."));
                tried.iter().for_each(|step| document.paragraph(step));
                let mut row = Row::undecided(&discover.games, Some(words));
                if let NoTheorem::LeavingMove(positions) = reason {
                    row.set_leaving_move(positions.each_ref());
                }
                if let Some((leads, (game, heaps))) =
                    discovered.leads.as_ref().zip(discover.games.one())
                {
                    let leads = LeadsPart::new(leads, game, heaps, discover.measure);
                    leads.describe(&mut document, self.wording);
                    // A table has no room for them.
                    row.leads = Some(leads).filter(|_| self.format == Format::Json);
                }
                (row, document)
            }
        };
        row.region = region;
        row.tried = Some(&tried);
        if let Some(rule) = discovered.long_rule.as_ref().and_then(|rule| rule.claim().formula()) {
            row.rule = Some(rule.text());
        }
        let portrait = discovered.portrait.as_ref().filter(|_| self.format == Format::Json);
        row.portrait = portrait.map(PortraitPart::of);
        if let Some(&Argument::Automaton { states, .. }) =
            discovered.automaton.as_ref().map(Theorem::argument)
        {
            row.set_states(states);
        }
        if let Some(period) = discovered.period {
            row.set_period(period);
        }
        self.state(discovered.theorem.as_ref().ok());
        self.one_verdict(row, &document)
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
            Verification::Certificate(verdict) => {
                let mut document = document::of(verdict);
                document.paragraph(conclusion);
                self.state(verdict.theorem());
                self.either(
                    &FileRow { valid, file, details: Row::of(verdict, self.format) },
                    &document,
                )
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
