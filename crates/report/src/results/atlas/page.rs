//! The order of an atlas's page, and its opening.

use std::collections::HashMap;

use moore_nim::{
    Grid,
    atlas::{Entry, FamilyEntry, Gallery},
};

use super::{grids, pictures, sections};
use crate::{document::Document, words::counted};

const TITLE: &str = "An atlas of Nim and its kin";

/// A saved page is known by its title, so this holds every one that was ever written.
pub(super) const TITLES: [&str; 2] = [TITLE, "An atlas of capped games"];

pub(super) fn document<'a>(
    families: &[FamilyEntry],
    entries: &[Entry],
    galleries: &'a [Gallery<'_>],
) -> Document<'a> {
    let mut document = Document::new(TITLE);
    summarise(&mut document, families, entries);
    pictures::show_the_most_varied(&mut document, galleries);
    grids::describe(&mut document, entries);
    explain(&mut document, families, entries);
    families.iter().for_each(|family| sections::family(&mut document, family));
    let slices = galleries.iter().flat_map(|gallery| &gallery.slices);
    let slices: HashMap<String, &Grid> = slices.map(|(entry, grid)| (entry.stem(), grid)).collect();
    let (solved, open): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| entry.is_solved());
    for entry in solved.into_iter().chain(open) {
        sections::game(&mut document, entry, slices.get(&entry.stem()).copied(), families);
    }
    pictures::compare_densities(&mut document, galleries);
    document
}

fn summarise(document: &mut Document<'_>, families: &[FamilyEntry], entries: &[Entry]) {
    let of_families = match families.len() {
        0 => String::new(),
        1 => "One family of games has a rule that is proved for every number of heaps. ".to_owned(),
        count => format!(
            "{count} families of games each have a rule that is proved for every number of heaps. "
        ),
    };
    let proved = entries.iter().filter(|entry| entry.is_solved()).count();
    let have = if proved == 1 { "has" } else { "have" };
    let of_others = if proved < entries.len() {
        " For the others no rule was found, which does not show that none exists."
    } else {
        ""
    };
    document.paragraph(format!(
        "{of_families}Of {}, {proved} {have} a rule that is proved for every heap size.{of_others}",
        counted(entries.len() as u64, "game")
    ));
}

fn explain(document: &mut Document<'_>, families: &[FamilyEntry], entries: &[Entry]) {
    document.heading("How to read a theorem");
    document.remark(
        "Of `n` heaps, a move takes 1 to `m` counters from each of at most `k`. A rule is true exactly at the \
         losses for the player to move. It reads the sorted heaps `x[0] <= ... <= x[n-1]` and their gaps \
         `g[0] = x[0]` and `g[i] = x[i] - x[i-1]`, and is checked as an expression of Python.",
    );
    document.paragraph(
        "In an exact game a move lowers just that many heaps, and with no cap it takes any amounts. In \
         misère play the player who cannot move wins. An automaton reads the binary digits of the \
         heaps, a column at a time from the top, and its states are counted between columns. A \
         portrait gives the losses of such a game far from a few planes, its walls. In a picture, a gap \
         that is not named is 0.",
    );
    if entries.iter().any(|entry| entry.circle().is_some()) {
        document.paragraph(
            "In circular Nim the heaps keep their places on a circle, and a move lowers any of k neighbours.",
        );
    }
    if entries.iter().any(|entry| !entry.is_solved()) {
        document.paragraph(
            "Boxes are aligned blocks of positions. Where there is an automaton, the number of distinct \
             boxes that each further digit adds levels off. For an open game those numbers are quoted \
             from the record of its search. Their growth is evidence that it has no small automaton, \
             and never proof. Over the first few digits they grow in a solved game too.",
        );
    }
    let is_any_checked = families.iter().any(|family| family.is_checked_by_lean)
        || entries.iter().any(|entry| entry.is_checked_by_lean);
    let of_lean = if is_any_checked {
        " Lean is not run for it: \"Lean\" marks a rule that, by the project's record, Lean accepted in this very wording."
    } else {
        ""
    };
    document.paragraph(format!(
        "Every theorem and every region is proved again for this page, by a checker that calls none of the \
         engines.{of_lean}"
    ));
}
