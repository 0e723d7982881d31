//! A section for each family and each game of an atlas.

use std::ops::RangeInclusive;

use moore_nim::{
    Argument, Games, Theorem,
    atlas::{Entry, FamilyEntry, State},
};

use crate::{document::Document, math::Rule, words::counted};

/// The numbers of heaps for which the literature was searched.
const SURVEYED_HEAPS: RangeInclusive<usize> = 4..=8;

const LEAN: &str = "Lean has checked it too.";

pub(super) fn family(document: &mut Document<'_>, entry: &FamilyEntry) {
    let family = entry.rule.family();
    document.section(format!("The family {family}"), entry.stem());
    document
        .rule(Rule { games: Games::Family(family.clone()), formula: entry.rule.rule().clone() });
    let proof = format!(
        "Proved for every number of heaps from {}, {}.",
        family.least_heaps(),
        how_checked(&entry.theorem)
    );
    let lean = entry.is_checked_by_lean.then_some(LEAN);
    document.paragraph(sentences([Some(&*proof), lean, entry.literature()]));
}

pub(super) fn game(document: &mut Document<'_>, entry: &Entry, families: &[FamilyEntry]) {
    document.section(format!("n = {}, {}", entry.heaps, entry.game), entry.stem());
    match &entry.state {
        State::Proved(theorem) => {
            if let Some(formula) = entry.formula() {
                let games = Games::One { game: entry.game.clone(), heaps: entry.heaps };
                document.rule(Rule { games, formula: formula.clone() });
            }
            solved(document, entry, &how_checked(theorem), families);
        }
        State::Open { max, tally, .. } => {
            let density = 100.0 * tally.losses as f64 / tally.positions as f64;
            let search = format!(
                "Open. Of the {} with heaps up to {max}, {density:.2}% are losses.",
                counted(tally.positions, "position")
            );
            document.paragraph(sentences([Some(&*search), regions(entry).as_deref()]));
        }
        _ => {}
    }
}

fn how_checked(theorem: &Theorem) -> String {
    if let Some(diagram) = theorem.claim().as_diagram() {
        let nodes = counted(diagram.nodes() as u64, "node");
        return format!("as a diagram of {nodes}, which takes the place of a formula");
    }
    match theorem.argument() {
        Argument::Finite { profiles, .. } => format!("on {}", counted(*profiles, "profile")),
        Argument::Automata(proof) => {
            format!("on {} of states of two automata", counted(proof.pairs() as u64, "pair"))
        }
        other => format!("by {}", other.name()),
    }
}

fn solved(document: &mut Document<'_>, entry: &Entry, check: &str, families: &[FamilyEntry]) {
    let check = format!("Checked {check}; the certificate is {}.json.", entry.stem());
    let family = families.iter().find(|family| family.covers(entry));
    let family =
        family.map(|family| format!("The game is in the family {}.", family.rule.family()));
    let lean = entry.is_checked_by_lean.then_some(LEAN);
    let literature = literature(entry);
    document.paragraph(sentences([Some(&*check), lean, family.as_deref(), literature.as_deref()]));
}

fn literature(entry: &Entry) -> Option<String> {
    const OF_EXACT_GAMES: &str = "Games that touch an exact number of heaps have a literature of \
        their own (arXiv 2304.06498, for one), with which this rule was not compared.";
    match (entry.published_in(), entry.game.touch()) {
        (Some(source), _) => Some(format!("Already in the literature: {source}.")),
        _ if !entry.game.is_plain() => None,
        (None, Some(_)) => Some(OF_EXACT_GAMES.to_owned()),
        (None, None) => SURVEYED_HEAPS
            .contains(&entry.heaps)
            .then(|| "We found no published statement.".to_owned()),
    }
}

fn regions(entry: &Entry) -> Option<String> {
    let regions = entry.regions().iter().map(|proved| {
        format!("where {} ({})", proved.region, counted(proved.nodes as u64, "node"))
    });
    let regions: Vec<String> = regions.collect();
    (!regions.is_empty())
        .then(|| format!("A diagram is proved to give the outcomes {}.", regions.join(", and ")))
}

fn sentences<'a>(sentences: impl IntoIterator<Item = Option<&'a str>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
