//! The census as a reader sees it.

use moore_nim::{
    Board,
    census::{Census, Classes, Figures, Verdict},
};
use serde::Serialize;

use crate::{
    document::Document,
    table::{Cell, Table},
    words::counted,
};

pub(super) const INTRODUCTION: &str = "A move takes 1 to m counters from each of at most k heaps. \
    The residue rule reduces each heap modulo m + 1, and calls a position a loss when every binary \
    column then sums to a multiple of k + 1. Every outcome below comes from search, and every figure \
    is about its own board only.";

/// What the counts show, in a few lines.
pub(super) fn findings(census: &Census) -> String {
    let games = census
        .boards
        .iter()
        .flat_map(|board| board.figures.iter().map(|figures| (figures, board.board.positions())));
    let count = |is_counted: fn(&Figures, u64) -> bool| {
        games.clone().filter(|&(figures, positions)| is_counted(figures, positions)).count()
    };
    let is_one = games.clone().count() == 1;
    let (noun, place) = match &census.boards[..] {
        [only] => (
            if is_one { "game" } else { "games" },
            format!("with n = {}, max = {}", only.board.heaps(), only.board.max()),
        ),
        boards => ("pairs of a game and a board", format!("on {} boards", boards.len())),
    };
    let mut findings = format!(
        "Of the {} {noun} counted {place}, the residue rule is wrong somewhere in {}, and \"always a win\" \
         scores higher in {}. In {}, a win and a loss have the same multiset of residues, so no rule on \
         that multiset can be right.",
        games.clone().count(),
        count(|figures, positions| figures.residue_rule_agrees < positions),
        count(|figures, _| figures.residue_rule_agrees < figures.always_win()),
        count(|figures, _| figures.residue.split > 0),
    );
    for recount in census.boards.iter().flat_map(|board| &board.recount) {
        let with =
            |verdict| recount.findings.iter().filter(|claim| claim.verdict == verdict).count();
        findings += &format!(
            " Of the essay's claims, recounting confirms {}, contradicts {} and answers {}.",
            with(Verdict::Confirmed),
            with(Verdict::Contradicted),
            with(Verdict::Answered),
        );
    }
    findings
        + " The rules that are proved for every heap size read the gaps between the heaps, and are in the atlas."
}

/// A table with a row for each `k` and a column for each cap.
fn grid<T: Serialize>(figures: &[Figures], value: impl Fn(&Figures) -> T) -> Table {
    let rows = || figures.chunk_by(|a, b| a.k == b.k);
    let caps = rows().take(1).flatten().map(|figures| format!("m = {}", figures.cap));
    let mut table = Table::new(["k".to_owned()].into_iter().chain(caps));
    table.rows = rows()
        .map(|row| {
            [Cell::of(&row[0].k)]
                .into_iter()
                .chain(row.iter().map(|figures| Cell::of(&value(figures))))
                .collect()
        })
        .collect();
    table
}

fn split_of(classes: &Classes) -> String {
    let mark = if classes.holds_trivially { "*" } else { "" };
    format!("{}/{}{mark}", classes.split, classes.count)
}

pub(super) fn describe_board(
    document: &mut Document<'_>,
    board: &Board,
    figures: &[Figures],
    controls: Table,
) {
    let place = format!("n = {}, max = {}", board.heaps(), board.max());
    let mut section = |heading: Option<&str>, text: &str, table: Table| {
        if let Some(heading) = heading {
            document.heading(format!("{heading} ({place})"));
        }
        document.paragraph(text);
        document.table(table);
    };
    let positions = counted(board.positions(), "position");

    let text = format!("The board has {positions}. This many are losses for the player to move:");
    section(Some("Losses"), &text, grid(figures, |f| f.grundy.losses));

    let text = format!(
        "Of {positions}, how many the residue rule gets right, and in brackets how many \
         \"always a win\" gets right:"
    );
    let scores = grid(figures, |f| format!("{} ({})", f.residue_rule_agrees, f.always_win()));
    section(Some("The residue rule"), &text, scores);

    let text = "A class is the positions with one multiset of residues, and is split if it holds both a \
        win and a loss. One split class rules out every function of the multiset. A star means that \
        none is split but most positions are alone in their class, which says little. Split classes, \
        out of all:";
    section(Some("Residue classes"), text, grid(figures, |f| split_of(&f.residue)));
    let witnesses = witnesses(figures);
    if !witnesses.rows.is_empty() {
        section(
            None,
            "The smallest pair with the same residues and different outcomes:",
            witnesses,
        );
    }

    let text = "How many positions Moore's column condition gets right on the heaps themselves:";
    section(Some("Moore's condition as the cap lifts"), text, grid(figures, |f| f.moore_agrees));

    let text = "Split classes when each residue is marked with whether its heap is above the cap:";
    section(Some("Statistics that read more"), text, grid(figures, |f| split_of(&f.two_part)));
    let text = "For the multiset of residues with the number of heaps above the cap:";
    section(None, text, grid(figures, |f| split_of(&f.counted)));
    section(None, "For the residues in heap order:", grid(figures, |f| split_of(&f.ordered)));
    let text = "For the residue of each gap between neighbouring heaps, with whether the gap is 0:";
    section(None, text, grid(figures, |f| split_of(&f.gaps)));

    section(Some("Grundy values"), "The largest value:", grid(figures, |f| f.grundy.value_max()));
    let text = "How many positions have the nim-sum of their residues as their value:";
    section(None, text, grid(figures, |f| f.nim_sum_agrees));

    let text = "How many positions change outcome when the player with no move wins:";
    section(Some("Misère against normal play"), text, grid(figures, |f| f.misere_differs));

    let text = "Known results, recomputed by listing every move of every game above. A failure fails the run.";
    section(Some("Controls"), text, controls);
}

fn witnesses(figures: &[Figures]) -> Table {
    let mut table = Table::new(["k", "m", "loss", "win"]);
    for figures in figures {
        if let Some(([first, second], first_is_loss)) = &figures.residue.witness {
            let (loss, win) = if *first_is_loss { (first, second) } else { (second, first) };
            table.rows.push(vec![
                Cell::of(&figures.k),
                Cell::of(&figures.cap),
                Cell::of(loss.heaps()),
                Cell::of(win.heaps()),
            ]);
        }
    }
    table
}
