//! A theorem and an outline of its proof, in words.

use moore_nim::{Argument, Claim, Game, Judgement, Measure, Pattern, Play};

use crate::{
    document::Document,
    words::{describe_value, grouped, joined},
};

/// Why a claim is not proved.
pub(super) fn reason(claim: &Claim, judgement: &Judgement) -> Option<String> {
    match judgement {
        Judgement::Proved(_) => None,
        Judgement::Refuted(found) => Some(format!(
            "by search, {} {}, and the rule says otherwise",
            found.position,
            describe_value(claim.measure(), found.value)
        )),
        Judgement::Inconsistent(position) => Some(format!(
            "the rule contradicts itself at {position}, so it is wrong there or one move below; that is too far out to search"
        )),
        Judgement::Undecided(reason) => Some(reason.clone()),
    }
}

/// A judgement for a reader: the theorem and an outline of its proof, or why there is none.
pub(super) fn document(claim: &Claim, judgement: &Judgement) -> Document<'static> {
    let region = claim.region().map(|region| region.formula().one_line());
    let extent = if region.is_some() { ", in a region" } else { "" };
    let place = format!("n = {}, {}{extent}", claim.heaps(), claim.game());
    let Judgement::Proved(theorem) = judgement else {
        let verdict =
            if matches!(judgement, Judgement::Undecided(_)) { "Undecided" } else { "Refuted" };
        let mut document = Document::new(format!("{verdict}: {place}"));
        document.code(claim.rule().formula().one_line());
        if let Some(region) = region {
            document.paragraph("The rule is claimed only where this is true:");
            document.code(region);
        }
        document.paragraph(format!("{verdict}: {}.", reason(claim, judgement).unwrap_or_default()));
        return document;
    };
    let mut document = Document::new(format!("Proved: {place}"));
    let conclusion = match claim.measure() {
        Measure::Outcome => "a position is a loss for the player to move exactly when this is true",
        _ => "the Grundy value of a position is",
    };
    let setting = format!(
        "Theorem. {} Let x list the heaps in ascending order, and let g[0] = x[0] and g[i] = x[i] - x[i-1].",
        describe_game(claim.game(), claim.heaps())
    );
    if let Some(region) = &region {
        document.paragraph(format!(
            "{setting} Let the region be the positions at which this is true, in the notation of Python:"
        ));
        document.code(region);
        document.paragraph(format!(
            "Then no move leaves the region, and throughout the region {conclusion}:"
        ));
    } else {
        document.paragraph(format!(
            "{setting} Then for heaps of every size, {conclusion}, in the notation of Python:"
        ));
    }
    document.code(claim.rule().formula().one_line());
    let check = match theorem.argument() {
        Argument::Finite { pattern, profiles, .. } => outline(pattern, *profiles, claim),
        _ => "That condition is a formula of linear integer arithmetic, and z3 finds its negation unsatisfiable.".to_owned(),
    };
    let scope = if region.is_some() {
        "no move leaves the region, and that at each of its positions"
    } else {
        "at each position"
    };
    document.paragraph(format!(
        "Outline of proof. Every move lowers the total, so by induction it is enough that {scope} \
         the rule gives what the definition makes of the rule's values at the options. {check}"
    ));
    document
}

pub(super) fn describe_game(game: &Game, heaps: usize) -> String {
    let counts = match (game.heaps_per_move(), game.touch().unwrap_or_default()) {
        (Some(k), _) => format!("1 to k = {k} heaps"),
        (None, [1]) => "exactly 1 heap".to_owned(),
        (None, counts) => format!("exactly {} heaps", joined(counts, " or ")),
    };
    let last = if game.play() == Play::Misere { "wins" } else { "loses" };
    let cap = game.cap().unwrap_or_default();
    format!(
        "Of n = {heaps} heaps, a move takes 1 to m = {cap} counters from each of {counts}, and a player with no move {last}."
    )
}

fn outline(pattern: &Pattern, profiles: u64, claim: &Claim) -> String {
    let cap = claim.game().cap().unwrap_or_default();
    let reader = if claim.region().is_some() { "rule, with its region," } else { "rule" };
    let guards = pattern.guards.iter().map(|guard| {
        format!(
            " It also reads whether the sum of the gaps with weights ({}) is below {}, and a move changes \
             that sum by at most {}.",
            joined(&guard.coefficients, ", "),
            joined(&guard.cuts, ", and whether below "),
            guard.margin(cap),
        )
    });
    let sums = if pattern.guards.is_empty() {
        ""
    } else {
        ", and each sum exactly within that distance of a cut"
    };
    format!(
        "The {reader} reads g[i] exactly below T[i] and from there on modulo p[i], where T = ({}) and p = ({}), \
         and a move changes a gap by at most {cap}.{} So the condition depends only on a profile, which gives \
         g[i] exactly below T[i] + {cap} and from there on modulo p[i]{sums}. There are {} profiles, and a \
         computer check finds that the condition holds on each one that has a position.",
        joined(&pattern.thresholds, ", "),
        joined(&pattern.periods, ", "),
        guards.collect::<String>(),
        grouped(profiles),
    )
}
