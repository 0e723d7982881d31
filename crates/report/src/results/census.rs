//! The census: its rows for a program, and the order of its page.

use moore_nim::{
    Heap, Result,
    census::{Census, Columns, Control, Figures, Finding, Request},
};
use serde::Serialize;
use serde_json::Value;

use super::{census_essay, census_pictures, census_text, parts::Parameters};
use crate::{document::Document, format::Format, report::Report, table::Table};

#[derive(Serialize)]
struct FiguresRow<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    #[serde(flatten)]
    columns: Columns<'a>,
}

#[derive(Serialize)]
struct ControlRow {
    control: &'static str,
    n: usize,
    max: Heap,
    compared: u64,
    agree: u64,
    passed: bool,
}

#[derive(Serialize)]
struct ClaimRow<'a> {
    claim: usize,
    says: &'a str,
    verdict: String,
    /// Each figure, where it was counted, and the counts.
    counted: Vec<(&'a str, &'a str, &'a [Value])>,
    as_expected: bool,
}

fn figures_row(figures: &Figures) -> FiguresRow<'_> {
    FiguresRow { parameters: Parameters::of(&figures.place), columns: figures.columns() }
}

fn control_row(control: &Control) -> ControlRow {
    ControlRow {
        control: control.claim,
        n: control.board.heaps(),
        max: control.board.max(),
        compared: control.compared,
        agree: control.agree,
        passed: control.passed(),
    }
}

fn claim_row(finding: &Finding) -> ClaimRow<'_> {
    let counted = finding.counted.iter().map(|count| (&*count.figure, &*count.at, &*count.values));
    ClaimRow {
        claim: finding.number,
        says: &finding.says,
        verdict: finding.verdict.to_string(),
        counted: counted.collect(),
        as_expected: finding.surprises.is_empty(),
    }
}

impl Report<'_> {
    /// Takes a census and writes it, with slices if its pictures will be seen. Says whether nothing failed.
    pub fn take_census(&mut self, mut request: Request<'_>) -> Result<bool> {
        request.with_slices = self.shows_pictures();
        let census = request.run(self.limits)?;
        self.census(&census)?;
        let failures = census.failures();
        for failure in &failures {
            self.warn(failure);
        }
        Ok(failures.is_empty())
    }

    /// Writes a census. JSON has the rows of its figures, its controls and its claims, and CSV the first.
    pub fn census(&mut self, census: &Census) -> Result<()> {
        let boards = &census.boards;
        if self.format.is_data() {
            self.data("figures", boards.iter().flat_map(|board| &board.figures).map(figures_row))?;
            if self.format == Format::Json {
                self.data(
                    "controls",
                    boards.iter().flat_map(|board| &board.controls).map(control_row),
                )?;
                let findings = boards
                    .iter()
                    .flat_map(|board| &board.recount)
                    .flat_map(|recount| &recount.findings);
                self.data("claims", findings.map(claim_row))?;
            }
        }
        if !self.has_reader() {
            return Ok(());
        }
        let mut document = Document::new("A census of Moore's Nim with a capped move");
        if self.shows_pictures() {
            census_pictures::open(&mut document, census);
        }
        document.paragraph(census_text::INTRODUCTION);
        document.paragraph(census_text::findings(census));
        for board in boards {
            if let Some(recount) = &board.recount {
                census_essay::lead(&mut document, board, recount);
            }
        }
        for board in boards {
            let controls = Table::of(board.controls.iter().map(control_row));
            census_text::describe_board(&mut document, &board.board, &board.figures, controls);
            if self.shows_pictures() {
                census_pictures::illustrate(&mut document, board);
            }
            if let Some(recount) = &board.recount {
                census_essay::describe_other_claims(&mut document, recount);
            }
        }
        self.document(&document)
    }
}
