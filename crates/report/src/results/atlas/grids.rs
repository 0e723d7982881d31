//! The games of an atlas at a glance: a grid of `n` by `k` for each kind of game, convention and cap.

use std::collections::{BTreeMap, BTreeSet};

use moore_nim::{
    Amounts, Heap, Measure, Play, TouchEntry,
    atlas::{Entry, SMALL_HEAP},
};

use crate::{
    document::Document,
    table::{Cell, Table},
    words::joined,
};

/// What the games of one grid share.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    is_circle: bool,
    is_grundy: bool,
    take: Option<Amounts>,
    is_exact: bool,
    is_misere: bool,
    is_uncapped: bool,
    cap: Option<Heap>,
}

impl Kind {
    fn of(entry: &Entry) -> Self {
        let game = &entry.game;
        Self {
            is_circle: entry.circle().is_some(),
            is_grundy: entry.measure == Measure::Grundy,
            take: game.take().cloned(),
            is_exact: game.touch().is_some(),
            is_misere: game.play() == Play::Misere,
            is_uncapped: game.cap().is_none(),
            cap: game.cap(),
        }
    }

    fn caption(&self) -> String {
        let heaps = match (self.is_circle, self.is_exact) {
            (true, _) => "Circular Nim on k neighbours",
            (_, true) => "Exactly k heaps",
            _ => "At most k heaps",
        };
        let amounts = match (&self.take, self.cap) {
            (Some(take), _) => format!("amounts {}", take.words(" to ").join(", ")),
            (None, Some(cap)) => format!("m = {cap}"),
            (None, None) => "no cap".to_owned(),
        };
        let play = if self.is_misere { ", misère" } else { "" };
        let values = if self.is_grundy { ", Grundy values" } else { "" };
        format!("{heaps}, {amounts}{play}{values}")
    }
}

pub(super) fn describe(document: &mut Document<'_>, entries: &[Entry]) {
    document.heading("The games");
    document.paragraph(format!(
        "A game is \"published\" if it is proved here and we know that it was solved before. An open game may \
         still be solved in a region: its free heaps are of any size while the others are at most {SMALL_HEAP}."
    ));
    let mut kinds: BTreeMap<Kind, Vec<&Entry>> = BTreeMap::new();
    for entry in entries {
        kinds.entry(Kind::of(entry)).or_default().push(entry);
    }
    document.tables(kinds.iter().map(|(kind, entries)| (kind.caption(), grid(entries))).collect());
}

/// `k`, the neighbours on a circle, or the exact numbers of heaps that a move may touch.
fn column(entry: &Entry) -> Vec<TouchEntry> {
    let game = &entry.game;
    TouchEntry::list(game).unwrap_or_else(|| {
        game.heaps_per_move().or(entry.circle()).into_iter().map(TouchEntry::Count).collect()
    })
}

fn grid(entries: &[&Entry]) -> Table {
    let games: BTreeMap<(usize, Vec<TouchEntry>), &Entry> =
        entries.iter().map(|&entry| ((entry.heaps, column(entry)), entry)).collect();
    let heap_counts: BTreeSet<usize> = games.keys().map(|(heaps, _)| *heaps).collect();
    let columns: BTreeSet<&Vec<TouchEntry>> = games.keys().map(|(_, counts)| counts).collect();
    let names = columns.iter().map(|counts| format!("k = {}", joined(counts, " or ")));
    let mut table = Table::new(["n".to_owned()].into_iter().chain(names));
    for heaps in heap_counts {
        let cells = columns.iter().map(|&counts| match games.get(&(heaps, counts.clone())) {
            Some(entry) => cell(entry),
            None => Cell::of(""),
        });
        table.rows.push([Cell::of(&heaps)].into_iter().chain(cells).collect());
    }
    table
}

fn cell(entry: &Entry) -> Cell {
    let lean = if entry.is_checked_by_lean { ", Lean" } else { "" };
    let (tone, text) = match (entry.is_solved(), entry.free_heaps()) {
        (true, _) if entry.published_in().is_some() => ("published", format!("published{lean}")),
        (true, _) => ("proved", format!("proved{lean}")),
        (false, Some(free)) => ("partly", format!("open, {free} free")),
        (false, None) if entry.published_in().is_some() => {
            ("open", "published, not proved here".to_owned())
        }
        (false, None) => ("open", "open".to_owned()),
    };
    let mut cell = Cell::of(&text).linked_to(entry.stem());
    cell.tone = Some(tone);
    cell
}
