//! A theorem that a diagram gives a game's values, and an outline of its proof, in words.

use moore_nim::{DiagramClaim, DiagramProofError, Formula, Measure};

use crate::{
    document::Document,
    math::{Games, Statement},
    words::{counted, joined},
};

/// The word for what became of a claim, whose check ended with this fault or with none.
pub(super) fn verdict(fault: Option<&DiagramProofError>) -> &'static str {
    match fault {
        None => "proved",
        Some(DiagramProofError::Stopped(_)) => "undecided",
        Some(_) => "refuted",
    }
}

/// The theorem and an outline of its proof, or why there is none.
pub(super) fn document(
    claim: &DiagramClaim,
    fault: Option<&DiagramProofError>,
) -> Document<'static> {
    let region = claim.region();
    let extent = if region.is_all() { "" } else { ", in a region" };
    let place = format!("n = {}, {}{extent}", claim.heaps(), claim.game());
    if let Some(fault) = fault {
        let is_stopped = matches!(fault, DiagramProofError::Stopped(_));
        let verdict = if is_stopped { "Undecided" } else { "Refuted" };
        let mut document = Document::new(format!("{verdict}: {place}"));
        document.paragraph(format!("{verdict}: {fault}."));
        return document;
    }

    let mut document = Document::new(format!("Proved: {place}"));
    let value = if claim.measure() == Measure::Outcome { "outcome" } else { "Grundy value" };
    let (thresholds, periods): (Vec<_>, Vec<_>) =
        claim.levels().iter().map(|level| (level.longest_prefix(), level.longest_cycle())).unzip();
    let conclusion = format!(
        "the {value} of a position is the one that the certificate's diagram gives. It has {}, and \
         reads one gap after another. A node reads `g[i]` exactly below a threshold of at most `T[i]`, and from \
         there on modulo a period of at most `p[i]`, where `T = ({})` and `p = ({})`.",
        counted(claim.nodes() as u64, "node"),
        joined(&thresholds, ", "),
        joined(&periods, ", "),
    );
    let games = Games::One { game: claim.game().clone(), heaps: claim.heaps() };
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
    document
}
