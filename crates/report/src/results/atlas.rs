//! The atlas.

use std::borrow::Cow;

use moore_nim::{
    Argument, Heap, Result, Tally,
    atlas::{Entry, Gallery, SMALL_HEAP, State},
};
use serde::Serialize;

use super::parts::Parameters;
use crate::{
    document::Document,
    format::Format,
    picture::Chart,
    report::Report,
    table::{Cell, Table},
    words::grouped,
};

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
}

impl<'a> Row<'a> {
    fn new(entry: &'a Entry, format: Format) -> Self {
        let theorem = entry.theorem();
        let searched = searched(entry);
        Self {
            parameters: Parameters::new(entry.heaps, searched.map(|(max, _)| max), &entry.game),
            verdict: if theorem.is_some() { "proved" } else { "undecided" },
            positions: searched.map(|(_, tally)| tally.positions),
            losses: searched.map(|(_, tally)| tally.losses),
            method: theorem.map(|theorem| theorem.argument().name()),
            rule: theorem.map(|theorem| format.formula(theorem.claim().rule().formula())),
            free_heaps: entry.free_heaps(),
            smallest_heap: entry.smallest_heap(),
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
    /// Writes one game of an atlas as a row.
    pub fn entry(&mut self, entry: &Entry) -> Result<()> {
        self.row(&Row::new(entry, self.format))
    }

    /// Writes the page of an atlas. Only HTML shows the galleries, and there may be none.
    pub fn atlas(&mut self, entries: &[Entry], galleries: &[Gallery<'_>]) -> Result<()> {
        let format = self.format;
        if format.is_data() {
            return self.data("games", entries.iter().map(|entry| Row::new(entry, format)));
        }
        let mut document = overview(entries);
        if format == Format::Html {
            illustrate(&mut document, galleries);
        }
        describe_rules(&mut document, entries);
        self.document(&document)
    }
}

fn overview<'a>(entries: &[Entry]) -> Document<'a> {
    let mut document = Document::new("An atlas of capped games");
    let proved = entries.iter().filter_map(Entry::theorem).count();
    document.paragraph(format!(
        "Of {} games, {proved} have a rule that is proved for every heap size. A rule is true exactly at the \
         losses. It is a Python expression in the gaps between the sorted heaps x: g[0] = x[0] and g[i] = \
         x[i] - x[i-1]. For the others no rule was found, which does not show that none exists.",
        entries.len()
    ));
    if entries.iter().any(|entry| !entry.regions().is_empty()) {
        document.paragraph(format!(
            "An open game is still solved in a region: its free heaps may be of any size while the others \
             are at most {SMALL_HEAP}. Each region's diagram is made again for this page, and proved by a checker \
             that shares no code with the engine. Larger regions may have diagrams too."
        ));
    }
    let mut table = Table::new([
        "game",
        "verdict",
        "largest heap searched",
        "losses",
        "free heaps",
        "proved where",
    ]);
    for entry in entries {
        let name = Cell::of(&name(entry));
        table.rows.push(if let Some((max, tally)) = searched(entry) {
            let density = 100.0 * tally.losses as f64 / tally.positions as f64;
            let losses = format!("{density:.2}% of {}", grouped(tally.positions));
            let free = entry.free_heaps().map(|free| free.to_string()).unwrap_or_default();
            let regions = entry.regions().iter().map(|proved| {
                format!("{} ({} nodes)", proved.region, grouped(proved.nodes as u64))
            });
            let regions = regions.collect::<Vec<_>>().join("; ");
            vec![
                name,
                Cell::of("open"),
                Cell::of(&max),
                Cell::of(&losses),
                Cell::of(&free),
                Cell::of(&regions),
            ]
        } else {
            let verdict =
                if entry.published_in().is_some() { "proved; in the literature" } else { "proved" };
            vec![name, Cell::of(verdict), Cell::of(""), Cell::of(""), Cell::of("all"), Cell::of("")]
        });
    }
    document.table(table);
    document
}

fn illustrate<'a>(document: &mut Document<'a>, galleries: &'a [Gallery<'_>]) {
    document.heading("The density of losses");
    document.paragraph(
        "The share of losses, by search on one board for each number of heaps. A star marks a game \
         with a proved rule.",
    );
    document.charts(galleries.iter().map(density_chart).collect());
    for gallery in galleries.iter().filter(|gallery| !gallery.slices.is_empty()) {
        document.heading(format!("Slices (n = {})", gallery.board.heaps()));
        document.paragraph("Outcomes where the smallest heap is g0 and every other is g0 + g1.");
        document.slices(&gallery.slices);
    }
}

fn density_chart(gallery: &Gallery<'_>) -> Chart {
    let bar = |(entry, tally): &(&Entry, Tally)| {
        let star = if entry.theorem().is_some() { " *" } else { "" };
        (format!("{}{star}", entry.game), vec![(tally.losses, tally.positions)])
    };
    let title = format!("n = {}, max = {}", gallery.board.heaps(), gallery.board.max());
    Chart { title, series: &["losses"], rows: gallery.densities.iter().map(bar).collect() }
}

fn describe_rules(document: &mut Document<'_>, entries: &[Entry]) {
    for entry in entries {
        let Some(theorem) = entry.theorem() else { continue };
        document.heading(name(entry));
        document.code(theorem.claim().rule().formula().one_line());
        let check = match theorem.argument() {
            Argument::Finite { profiles, .. } => format!("on {} profiles", grouped(*profiles)),
            Argument::Digits { .. } => "on the digits of the gaps".to_owned(),
            _ => "by z3".to_owned(),
        };
        let literature = match (entry.published_in(), entry.game.touch()) {
            (Some(source), _) => format!("Already in the literature: {source}."),
            (None, Some(_)) => {
                "Games that touch an exact number of heaps have a literature of their own (arXiv \
                                2304.06498, for one), with which this rule was not compared."
                    .to_owned()
            }
            (None, None) if SURVEYED_HEAPS.contains(&entry.heaps) => {
                "We found no published statement.".to_owned()
            }
            (None, None) => String::new(),
        };
        document.paragraph(
            format!("Checked {check}; the certificate is {}.json. {literature}", entry.stem())
                .trim_end(),
        );
    }
}

/// The numbers of heaps for which the literature was searched.
const SURVEYED_HEAPS: std::ops::RangeInclusive<usize> = 4..=8;

fn name(entry: &Entry) -> String {
    format!("n = {}, {}", entry.heaps, entry.game)
}
