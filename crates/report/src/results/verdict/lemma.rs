//! What became of a lemma, as a row and in words.

use moore_nim::{Formula, Games, Heap, LemmaFinding, LemmaVerdict, Measure, Theorem, Wording};
use serde::Serialize;

use super::document::titled;
use crate::{document::Document, math::Statement, results::parts::Parameters, words::counted};

#[derive(Serialize)]
pub(super) struct LemmaRow<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    verdict: &'static str,
    method: &'static str,
    counterexample: Option<&'a [Heap]>,
    reason: Option<String>,
    lemma: &'a str,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<&'a str>,
}

pub(super) fn described(
    verdict: &LemmaVerdict,
    wording: Wording,
) -> (LemmaRow<'_>, Document<'static>) {
    let lemma = &verdict.lemma;
    let ([word, title], counterexample, reason) = match &verdict.finding {
        LemmaFinding::Proved => (["proved", "Proved"], None, None),
        LemmaFinding::Refuted(position) => {
            let reason = format!("the lemma is false at {position}, and at no smaller position");
            (["refuted", "Refuted"], Some(position.heaps()), Some(reason))
        }
        LemmaFinding::Undecided(reason) => {
            (["undecided", "Undecided"], None, Some(reason.worded(wording)))
        }
    };

    let games = Games::One { game: lemma.game().clone(), heaps: lemma.heaps() };
    let mut document = titled(title, &games, lemma.condition().is_some());
    if let Some(reason) = &reason {
        document.code(lemma.formula().one_line());
        if let Some(condition) = lemma.condition() {
            document.paragraph("The lemma is claimed only where this is true:");
            document.code(condition.one_line());
        }
        document.paragraph(format!("{title}: {reason}."));
    } else {
        document.theorem(Statement::of_lemma(games, lemma.formula()).within(lemma.condition()));
        document.proof(outline(&verdict.theorems));
    }

    let row = LemmaRow {
        parameters: Parameters::new(lemma.heaps(), None, lemma.game()),
        verdict: word,
        method: if verdict.holds().is_some() { "automaton" } else { "none" },
        counterexample,
        reason,
        lemma: lemma.formula().text(),
        condition: lemma.condition().map(Formula::text),
    };
    (row, document)
}

fn outline(theorems: &[Theorem]) -> String {
    let automata = theorems.iter().filter_map(|theorem| theorem.claim().as_automaton());
    let sentences = automata.map(|automaton| {
        format!(
            "A computer check against the definition shows that {} on up to {} is given by an \
             automaton that reads their binary columns, with {} between columns. ",
            if automaton.measure() == Measure::Outcome { "`loss`" } else { "`grundy`" },
            counted(automaton.heaps() as u64, "heap"),
            counted(automaton.states_between_columns() as u64, "state"),
        )
    });
    format!(
        "{}The positions at which the formula is false are read by a finite automaton, and a computer \
         check finds that it accepts none.",
        sentences.collect::<String>()
    )
}
