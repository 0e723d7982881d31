//! A section for each family and each game of an atlas.

use moore_nim::{
    Argument, Games, Grid, Measure, StateTable, Theorem, Wall,
    atlas::{Credit, Entry, FamilyEntry, ProvedRegion, Shape, Solution, State},
};

use crate::{
    document::Document,
    math::{Rule, Statement},
    results::verdict::states,
    words::{counted, grouped},
};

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
    document.cited(sentences([Some(&*proof), lean, entry.literature()]));
}

pub(super) fn game<'a>(
    document: &mut Document<'a>,
    entry: &Entry,
    slice: Option<&'a Grid>,
    families: &[FamilyEntry],
) {
    let values = if entry.measure == Measure::Grundy { ": Grundy values" } else { "" };
    document.section(format!("n = {}, {}{values}", entry.heaps, entry.game), entry.stem());
    if let Some(slice) = slice {
        document.beside(slice);
    }
    match &entry.state {
        State::Proved(theorem) => solved(document, entry, theorem, families),
        State::Open { max, tally, boxes, regions, .. } => {
            let density = 100.0 * tally.losses as f64 / tally.positions as f64;
            let state = match entry.published_in() {
                Some(source) => format!("Not proved here, but solved in {source}."),
                None => "Open.".to_owned(),
            };
            let search = format!(
                "{state} Of the {} with heaps up to {max}, {density:.2}% are losses.",
                counted(tally.positions, "position")
            );
            let regions: Vec<String> = regions.iter().map(region).collect();
            let growth = growth(boxes);
            let rest = regions.iter().chain(&growth).map(|sentence| Some(&**sentence));
            document.cited(sentences([Some(&*search)].into_iter().chain(rest)));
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
        Argument::Automaton { states, .. } => {
            format!("as an automaton of {}", counted(*states, "state"))
        }
        other => format!("by {}", other.name()),
    }
}

fn solved(document: &mut Document<'_>, entry: &Entry, theorem: &Theorem, families: &[FamilyEntry]) {
    match entry.formula().or(entry.shape.published_rule.as_ref()) {
        Some(formula) if entry.measure == Measure::Outcome => {
            let games = Games::One { game: entry.game.clone(), heaps: entry.heaps };
            document.rule(Rule { games, formula: formula.clone() });
        }
        Some(formula) => {
            document.paragraph("The Grundy value is:");
            document.code(formula.one_line());
        }
        None => match entry.automaton().and_then(|automaton| StateTable::of(automaton).ok()) {
            Some(table) => {
                let instructions = states::instructions(&table);
                document.paragraph(format!("For heaps of every size, {instructions}"));
                states::show(document, &table);
            }
            None => show_shape(document, &entry.shape),
        },
    }
    let file = if entry.has_certificate {
        format!("the certificate is {}.json", entry.stem())
    } else {
        "it is not saved, but found again".to_owned()
    };
    let check = format!("Checked {}; {file}.", how_checked(theorem));
    let compared = (entry.shape.published_rule.is_some()).then_some(
        "The rule above is the published one, and is proved to agree with the automaton.",
    );
    let family = families.iter().find(|family| family.covers(entry));
    let family =
        family.map(|family| format!("The game is in the family {}.", family.rule.family()));
    let lean = entry.is_checked_by_lean.then_some(LEAN);
    document.cited(sentences([
        Some(&*check),
        lean,
        compared,
        family.as_deref(),
        Some(&literature(entry)),
    ]));
}

fn show_shape(document: &mut Document<'_>, Shape { walls, portrait, .. }: &Shape) {
    if let Some(portrait) = portrait {
        document.theorem(Statement::of_portrait(portrait));
    } else if !walls.is_empty() {
        document.paragraph(
            "No portrait was found within its limits. The pattern of the losses is seen to change \
             where one of these is 0:",
        );
        document.code(walls.iter().map(Wall::in_gaps).collect::<Vec<_>>().join(", "));
    }
}

fn literature(entry: &Entry) -> String {
    match entry.credit() {
        Credit::Published(source) => format!("Already known: {source}."),
        Credit::StatedAsOpen(source) => format!("It is stated as open in {source}."),
        Credit::NotFound => "We found no published statement.".to_owned(),
        _ if entry.game.touch().is_some() => "Exact games have a literature of their own \
             (arXiv 2304.06498, for one), with which this was not compared."
            .to_owned(),
        _ => "It was not compared with the literature.".to_owned(),
    }
}

fn region(proved: &ProvedRegion) -> String {
    let form = match &proved.solution {
        Solution::Diagram(diagram) => {
            format!("as a diagram of {}", counted(diagram.nodes() as u64, "node"))
        }
        Solution::Automaton(theorem) => how_checked(theorem),
    };
    format!("It is solved where {}, and checked there {form}.", proved.region)
}

fn growth(boxes: &[u64]) -> Option<String> {
    let counts: Vec<String> = boxes.iter().map(|&count| grouped(count)).collect();
    // One number shows no growth.
    (counts.len() > 1).then(|| {
        format!("The boxes added by each digit, as evidence and not proof: {}.", counts.join("; "))
    })
}

fn sentences<'a>(sentences: impl IntoIterator<Item = Option<&'a str>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
