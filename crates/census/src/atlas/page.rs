//! The atlas as a reader sees it.

use anyhow::Result;
use moore_proof::Argument;
use moore_rules::{Heap, Limits, Measure, Position};
use moore_theory::ClosedForm;

use super::{
    entry::{Entry, State},
    pictures,
};
use crate::output::{Document, Table, grouped};

pub(crate) fn page(entries: &[Entry]) -> Document {
    let mut document = overview(entries);
    describe_rules(&mut document, entries);
    document
}

/// The page with its charts and slices, which take a search of each game.
pub(crate) fn illustrated_page(entries: &[Entry], limits: Limits<'_>) -> Result<Document> {
    let mut document = overview(entries);
    pictures::illustrate(&mut document, limits, entries)?;
    describe_rules(&mut document, entries);
    Ok(document)
}

fn overview(entries: &[Entry]) -> Document {
    let mut document = Document::new("An atlas of capped games");
    let proved = entries.iter().filter(|entry| matches!(entry.state, State::Proved(_))).count();
    document.paragraph(format!(
        "Of {} games, {proved} have a rule that is proved for every heap size. A rule is true exactly at the \
         losses. It is a Python expression in the gaps between the sorted heaps x: g[0] = x[0] and g[i] = \
         x[i] - x[i-1]. For the others no rule was found, which does not show that none exists.",
        entries.len()
    ));
    let (mut overview, mut data) =
        (Table::new(["game", "verdict", "largest heap searched", "losses"]), Table::default());
    for entry in entries {
        data.push(entry.record());
        overview.rows.push(match &entry.state {
            State::Proved(_) => {
                let verdict =
                    if published(entry).is_some() { "proved; in the literature" } else { "proved" };
                vec![name(entry).into(), verdict.into(), "".into(), "".into()]
            }
            State::Open { board, tally } => {
                let density = 100.0 * tally.losses as f64 / tally.positions as f64;
                let losses = format!("{density:.2}% of {}", grouped(tally.positions));
                vec![name(entry).into(), "open".into(), board.max().into(), losses.into()]
            }
        });
    }
    document.table(overview);
    document.data("games", data);
    document
}

fn describe_rules(document: &mut Document, entries: &[Entry]) {
    for entry in entries {
        let State::Proved(theorem) = &entry.state else { continue };
        document.heading(name(entry));
        document.code(theorem.claim().rule().formula().one_line());
        let check = match theorem.argument() {
            Argument::Finite { profiles, .. } => format!("on {} profiles", grouped(*profiles)),
            _ => "by z3".to_owned(),
        };
        let literature = match (published(entry), entry.game.touch()) {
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

/// The source of a closed form that covers the whole game.
fn published(entry: &Entry) -> Option<&'static str> {
    let largest = Position::sorting(vec![Heap::MAX; entry.heaps]);
    ClosedForm::find(&entry.game, Measure::Outcome, &largest).map(|form| form.source())
}
