//! The census: how the residue rule and its proposed repairs do on a board.

mod claims;
mod controls;
mod figures;
mod pictures;
mod report;

use anyhow::Result;
use moore_rules::{Board, Game, Heap, Limits};

use self::figures::Figures;
use crate::{
    context::Searches,
    output::{Document, Table},
};

/// The number of heaps and the largest heap of the board that the essay counts.
pub(crate) const ESSAY_BOARD: (usize, Heap) = (5, 9);

/// The memory of one game's figures, and of its cells and paragraphs in the report.
const BYTES_PER_ROW: u64 = 12 << 10;

pub(crate) struct Report {
    pub document: Document,
    /// Failed controls, and counts that differ from those expected. Any of them fails the run.
    pub failures: Vec<String>,
}

/// Takes the census of `rows`, which hold capped games and come board by board.
pub(crate) fn take(
    limits: Limits<'_>,
    rows: &[(usize, Heap, Game)],
    with_pictures: bool,
) -> Result<Report> {
    let mut limits = limits.holding(BYTES_PER_ROW * rows.len() as u64)?;
    for (heaps, max, game) in rows {
        limits.check()?;
        figures::admit(&limits.search(game.clone(), Board::new(*heaps, *max)?))?;
    }
    let mut document = Document::new("A census of Moore's Nim with a capped move");
    document.paragraph(report::INTRODUCTION);
    let (mut figure_rows, mut control_rows, mut failures) =
        (Table::default(), Table::default(), Vec::new());
    let mut claim_rows = Table::default();
    for rows in rows.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let board = Board::new(rows[0].0, rows[0].1)?;
        let games: Vec<&Game> = rows.iter().map(|(.., game)| game).collect();
        let count = |game: &&Game| Figures::count(&limits.search((*game).clone(), board.clone()));
        let figures: Vec<Figures> = games.iter().map(count).collect::<Result<_>>()?;
        let controls = controls::run(limits, &board, &games)?;
        report::describe_board(&mut document, &board, &figures, &controls);
        if with_pictures {
            pictures::illustrate(&mut document, &mut limits, &board, &figures)?;
        }
        figures.iter().for_each(|figures| figure_rows.push(figures.record()));
        controls.iter().for_each(|control| control_rows.push(control.record()));
        failures.extend(controls.iter().filter_map(controls::Control::failure));
        if (board.heaps(), board.max()) == ESSAY_BOARD {
            let recount = claims::recount(limits, claims::ESSAY)?;
            report::describe_claims(&mut document, &recount);
            recount.findings.iter().for_each(|finding| claim_rows.push(finding.record()));
            failures.extend(recount.findings.into_iter().flat_map(|finding| finding.surprises));
        }
    }
    document.data("figures", figure_rows);
    document.data("controls", control_rows);
    document.data("claims", claim_rows);
    Ok(Report { document, failures })
}
