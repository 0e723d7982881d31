//! The atlas: its rows for a program, and its page.

mod grids;
mod page;
mod pictures;
mod sections;

use std::borrow::Cow;

use moore_nim::{
    Heap, HeapAutomaton, Measure, Result, Tally,
    atlas::{Entry, FamilyEntry, Gallery, State},
};
use serde::Serialize;

use super::parts::Parameters;
use crate::{format::Format, report::Report};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    verdict: &'static str,
    positions: Option<u64>,
    losses: Option<u64>,
    method: Option<&'static str>,
    rule: Option<Cow<'a, str>>,
    free_heaps: Option<usize>,
    smallest_heap: Option<Heap>,
    value: &'static str,
    states: Option<usize>,
    boxes: Option<&'a [u64]>,
}

impl<'a> Row<'a> {
    fn new(entry: &'a Entry, format: Format) -> Self {
        let searched = searched(entry);
        Self {
            parameters: Parameters::new(entry.heaps, searched.map(|(max, _)| max), &entry.game),
            verdict: if entry.is_solved() { "proved" } else { "undecided" },
            positions: searched.map(|(_, tally)| tally.positions),
            losses: searched.map(|(_, tally)| tally.losses),
            method: entry.method(),
            rule: entry.formula().map(|formula| format.formula(formula)),
            free_heaps: entry.free_heaps(),
            smallest_heap: entry.smallest_heap(),
            value: if entry.measure == Measure::Grundy { "grundy" } else { "outcome" },
            states: entry.automaton().map(HeapAutomaton::states_between_columns),
            boxes: if let State::Open { boxes, .. } = &entry.state { Some(boxes) } else { None },
        }
    }
}

/// The largest heap and the counts of the board on which an open game was searched.
fn searched(entry: &Entry) -> Option<(Heap, &Tally)> {
    match &entry.state {
        State::Open { max, tally, .. } => Some((*max, tally)),
        _ => None,
    }
}

impl Report<'_> {
    /// Whether a text that begins with `start` is the page of an atlas, in Markdown or in HTML.
    pub fn is_atlas_page(start: &str) -> bool {
        page::TITLES.iter().any(|title| {
            let in_html =
                format!("<body>\n<h1>{title}</h1>\n<p class=\"signature\">Made by moore-nim ");
            start.starts_with(&format!("# {title}\n\nMade by moore-nim "))
                || start.contains(&in_html)
        })
    }

    /// Writes one game of an atlas as a row.
    pub fn entry(&mut self, entry: &Entry) -> Result<()> {
        self.row(&Row::new(entry, self.format))
    }

    /// Writes the page of an atlas, which opens with grids of its games. The rows are those of the games
    /// alone. Only HTML shows the galleries, and there may be none.
    pub fn atlas(
        &mut self,
        families: &[FamilyEntry],
        entries: &[Entry],
        galleries: &[Gallery<'_>],
    ) -> Result<()> {
        let format = self.format;
        if format.is_data() {
            self.data("games", entries.iter().map(|entry| Row::new(entry, format)))?;
        }
        if !self.has_reader() {
            return Ok(());
        }
        let galleries = if self.shows_pictures() { galleries } else { &[] };
        self.document(&page::document(families, entries, galleries))
    }
}
