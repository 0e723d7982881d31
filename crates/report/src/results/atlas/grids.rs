//! The games of an atlas at a glance: a grid of `n` by `k` for each cap and each kind of play.

use std::collections::{BTreeMap, BTreeSet};

use moore_nim::{
    Amounts, Heap, Play, TouchEntry,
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
    take: Option<Amounts>,
    is_exact: bool,
    is_misere: bool,
    cap: Option<Heap>,
}

impl Kind {
    fn of(entry: &Entry) -> Self {
        let game = &entry.game;
        Self {
            take: game.take().cloned(),
            is_exact: game.touch().is_some(),
            is_misere: game.play() == Play::Misere,
            cap: game.cap(),
        }
    }

    fn caption(&self) -> String {
        let cap = self.cap.map_or("No cap".to_owned(), |cap| format!("Cap m = {cap}"));
        let cap = self
            .take
            .as_ref()
            .map_or(cap, |take| format!("Amounts {}", take.words(" to ").join(", ")));
        let touch = if self.is_exact { ", and an exact number of heaps a move" } else { "" };
        let play = if self.is_misere { ", in misère play" } else { "" };
        format!("{cap}{touch}{play}:")
    }
}

pub(super) fn describe(document: &mut Document<'_>, entries: &[Entry]) {
    document.heading("The games");
    document.paragraph(format!(
        "A game is \"published\" if it is proved here and was already in the literature. An open game may \
         still be solved in a region: its free heaps are of any size while the others are at most {SMALL_HEAP}."
    ));
    let mut grids: BTreeMap<Kind, Vec<&Entry>> = BTreeMap::new();
    for entry in entries {
        grids.entry(Kind::of(entry)).or_default().push(entry);
    }
    for (kind, entries) in grids {
        document.paragraph(kind.caption());
        document.table(grid(&entries, kind.is_exact));
    }
}

/// `k`, or the exact numbers of heaps that a move may touch.
fn column(entry: &Entry) -> Vec<TouchEntry> {
    let game = &entry.game;
    TouchEntry::list(game)
        .unwrap_or_else(|| game.heaps_per_move().into_iter().map(TouchEntry::Count).collect())
}

fn grid(entries: &[&Entry], is_exact: bool) -> Table {
    let games: BTreeMap<(usize, Vec<TouchEntry>), &Entry> =
        entries.iter().map(|&entry| ((entry.heaps, column(entry)), entry)).collect();
    let heap_counts: BTreeSet<usize> = games.keys().map(|(heaps, _)| *heaps).collect();
    let columns: BTreeSet<&Vec<TouchEntry>> = games.keys().map(|(_, counts)| counts).collect();
    let label = if is_exact { "exactly" } else { "k =" };
    let names = columns.iter().map(|counts| format!("{label} {}", joined(counts, " or ")));
    let mut table = Table::new(["n".to_owned()].into_iter().chain(names));
    for heaps in heap_counts {
        let cells = columns.iter().map(|&counts| match games.get(&(heaps, counts.clone())) {
            Some(entry) => Cell::of(&status(entry)).linked_to(entry.stem()),
            None => Cell::of(""),
        });
        table.rows.push([Cell::of(&heaps)].into_iter().chain(cells).collect());
    }
    table
}

fn status(entry: &Entry) -> String {
    if !entry.is_solved() {
        return entry.free_heaps().map_or("open".to_owned(), |free| format!("open, {free} free"));
    }
    let verdict = if entry.published_in().is_some() { "published" } else { "proved" };
    format!("{verdict}{}", if entry.is_checked_by_lean { ", Lean" } else { "" })
}
