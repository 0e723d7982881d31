//! A theorem that a diagram gives a game's values, and an outline of its proof, in words.

use moore_nim::{Formula, Games, GapDiagram, Heap, Measure, Period};

use crate::{
    document::Document,
    math::Statement,
    words::{counted, grouped, joined},
};

/// A theorem lists the values of one heap up to the end of their first period, if they are at most so many.
const MOST_LISTED: Heap = 200;

pub(super) fn describe(document: &mut Document<'_>, diagram: &GapDiagram) {
    let region = diagram.region();
    let value = if diagram.measure() == Measure::Outcome { "outcome" } else { "Grundy value" };
    let games = Games::One { game: diagram.game().clone(), heaps: diagram.heaps() };
    if let Some(period) = diagram.period() {
        document.theorem(Statement::in_words(games, conclusion_of_period(diagram, period, value)));
        document.proof(proof_of_period(diagram));
        return;
    }
    let (thresholds, periods): (Vec<_>, Vec<_>) = diagram
        .levels()
        .iter()
        .map(|level| (level.longest_prefix(), level.longest_cycle()))
        .unzip();
    let conclusion = format!(
        "the {value} of a position is the one that the certificate's diagram gives. It has {}, and \
         reads one gap after another. A node reads `g[i]` exactly below a threshold of at most `T[i]`, and from \
         there on modulo a period of at most `p[i]`, where `T = ({})` and `p = ({})`.",
        counted(diagram.nodes() as u64, "node"),
        joined(&thresholds, ", "),
        joined(&periods, ", "),
    );
    let bounds = (!region.is_all())
        .then(|| Formula::parse(&region.to_string()).expect("a region prints as a formula"));
    document.theorem(Statement::in_words(games, conclusion).within(bounds.as_ref()));
    let closure =
        if region.is_all() { "" } else { " and raises no `x[i]`, so it stays in the region" };
    document.proof(format!(
        "Every move lowers the total{closure}. By induction it is enough that at each \
         position the diagram gives what the definition makes of the diagram's values at the options. The \
         positions with a move to a given value form a diagram too, which a computer check builds one heap \
         at a time. It finds that the positions at which the condition fails form the empty set."
    ));
}

/// What a theorem says if its diagram reads a single heap. `value` names its measure.
fn conclusion_of_period(
    diagram: &GapDiagram,
    Period { start, length }: Period,
    value: &str,
) -> String {
    let subject = match diagram.measure() {
        _ if !diagram.is_sum() => format!("the {value}"),
        Measure::Outcome => "a position is a loss exactly if the nim-sum of its heaps' Grundy values is 0. The value of one heap".to_owned(),
        _ => "the Grundy value of a position is the nim-sum of its heaps'. The value of one heap".to_owned(),
    };
    let sizes = start + length;
    let first_values = if sizes <= MOST_LISTED {
        let values: Vec<u32> = (0..sizes).map(|size| diagram.levels()[0].child(0, size)).collect();
        let key = if diagram.is_sum() || diagram.measure() == Measure::Grundy {
            ""
        } else {
            ", where 0 is a loss"
        };
        format!("For the sizes from 0 it is {}{key}", joined(&values, ", "))
    } else {
        format!("The certificate lists it for the first {} sizes", grouped(sizes))
    };
    format!(
        "{subject} repeats with the period {} from the size {} on. {first_values}.",
        grouped(length),
        grouped(start)
    )
}

fn proof_of_period(diagram: &GapDiagram) -> String {
    let sum = if diagram.is_sum() {
        " A move touches one heap, so the theorem of Sprague and Grundy gives the rest."
    } else {
        ""
    };
    format!(
        "The value of a heap follows from those of the sizes within one move below it. A computer check finds \
         that it does, for each size up to one period and one move past the start of the period. Every \
         larger size repeats one of those cases, and the values are right by induction.{sum}"
    )
}
