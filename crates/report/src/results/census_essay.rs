//! What the census says of the essay: its table, and its claims.

use moore_nim::census::{BoardCensus, ESSAY_GAMES, Finding, Recount, Verdict};

use crate::{
    cells::Items,
    document::Document,
    table::{Cell, Table},
    words::counted,
};

/// The key of each figure that a claim may count, and its name for a reader.
const FIGURES: [(&str, &str); 26] = [
    ("positions", "positions"),
    ("losses", "losses"),
    ("always_win", "\"always a win\" right"),
    ("always_win_beats_residue_rule", "\"always a win\" beats the residue rule"),
    ("moore_agrees", "Moore's condition right"),
    ("bounded_agrees_with_moore", "values as in Moore's game"),
    ("residue_rule_agrees", "residue rule right"),
    ("residue_rule_is_exact", "residue rule right everywhere"),
    ("residue_classes", "residue classes"),
    ("residue_split", "residue classes split"),
    ("residue_split_percent", "per cent of residue classes split"),
    ("residue_witness", "smallest split pair"),
    ("split_share_falls", "smaller share split than at the cap before"),
    ("two_part_classes", "classes, marking each heap above the cap"),
    ("two_part_split", "classes split, marking each heap above the cap"),
    ("counted_classes", "classes, counting the heaps above the cap"),
    ("counted_split", "classes split, counting the heaps above the cap"),
    ("ordered_classes", "classes, in heap order"),
    ("ordered_split", "classes split, in heap order"),
    ("ordered_witness", "smallest split pair, in heap order"),
    ("gap_classes", "classes, by the gaps"),
    ("gap_split", "classes split, by the gaps"),
    ("grundy_max", "largest Grundy value"),
    ("grundy_sum", "sum of the Grundy values"),
    ("nim_sum_agrees", "nim-sum of the residues right"),
    ("misere_differs", "outcomes changed by misère play"),
];

/// The essay's rows, as far as they were counted, and the claims that the counts contradict.
pub(super) fn lead(document: &mut Document<'_>, board: &BoardCensus, recount: &Recount) {
    let (most_k, most_cap) = ESSAY_GAMES;
    let mut table = Table::new([
        "k",
        "m",
        "losses",
        "residue rule right",
        "\"always a win\" right",
        "residue classes split",
    ]);
    for game in board.figures.iter().filter(|game| game.k <= most_k && game.cap <= most_cap) {
        let figures =
            [game.k, game.cap, game.grundy.losses, game.residue_rule_agrees, game.always_win()];
        let split = format!("{} of {}", game.residue.split, game.residue.count);
        table.rows.push(figures.iter().map(Cell::of).chain([Cell::of(&split)]).collect());
    }
    if !table.rows.is_empty() {
        document.heading("The essay's games");
        document.paragraph(format!(
            "Each has the {} of {} heaps of at most {}. A residue class is the positions with one \
             multiset of residues, and is split if it holds both a win and a loss.",
            counted(board.board.positions(), "position"),
            board.board.heaps(),
            board.board.max()
        ));
        document.table(table);
    }
    let contradicted = || recount.findings.iter().filter(|claim| is_contradicted(claim));
    if contradicted().next().is_some() {
        document.heading("What recounting contradicts");
        document.paragraph(format!("Source: {}.", recount.source));
        contradicted().for_each(|finding| describe(document, finding));
    }
}

pub(super) fn describe_other_claims(document: &mut Document<'_>, recount: &Recount) {
    document.heading("The essay's claims");
    document.paragraph(format!(
        "Source: {}. A claim is confirmed where the essay commits to a figure, and answered where it \
         leaves the question open. Any that is contradicted is at the top of this report.",
        recount.source
    ));
    for finding in recount.findings.iter().filter(|claim| !is_contradicted(claim)) {
        describe(document, finding);
    }
}

fn is_contradicted(finding: &Finding) -> bool {
    finding.verdict == Verdict::Contradicted
}

fn describe(document: &mut Document<'_>, finding: &Finding) {
    document.paragraph(format!("Claim {}, {}: {}", finding.number, finding.verdict, finding.says));
    let shows_claimed = is_contradicted(finding);
    let names = ["figure", "at", "counted"].into_iter().chain(shows_claimed.then_some("claimed"));
    let mut table = Table::new(names);
    for count in &finding.counted {
        let name = FIGURES.iter().find(|(key, _)| *key == count.figure);
        let mut row = vec![
            Cell::of(name.map_or(&*count.figure, |(_, name)| name)),
            Cell::of(&count.at),
            Cell::of(&Items(&count.values)),
        ];
        if shows_claimed {
            row.push(count.claimed.as_ref().map_or(Cell::of(""), |it| Cell::of(&Items(it))));
        }
        table.rows.push(row);
    }
    document.table(table);
}
