//! A theorem and an outline of its proof, in words.

use moore_nim::{Argument, Claim, Judgement, Pattern};

use crate::{
    document::Document,
    math::{Games, Statement},
    words::{counted, describe_value, joined},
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
        Judgement::Undecided(reasons) => Some(reasons.to_string()),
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
    let games = Games::One { game: claim.game().clone(), heaps: claim.heaps() };
    let statement = Statement::new(games, claim.measure(), claim.rule().formula());
    document.theorem(statement.within(claim.region().map(|region| region.formula())));
    let check = match theorem.argument() {
        Argument::Finite { pattern, profiles, .. } => outline(pattern, *profiles, claim),
        Argument::Digits { states, .. } => format!(
            "The rule is computed by a finite automaton of {} that reads the binary digits of the gaps. \
             So the positions at which the condition fails are those that another such automaton accepts, and a \
             computer check finds that it accepts none.",
            counted(*states, "state")
        ),
        _ => "That condition is a formula of linear integer arithmetic, and z3 finds its negation unsatisfiable.".to_owned(),
    };
    let scope = if region.is_some() {
        "no move leaves the region, and that at each of its positions"
    } else {
        "at each position"
    };
    document.proof(format!(
        "Every move lowers the total, so by induction it is enough that {scope} \
         the rule gives what the definition makes of the rule's values at the options. {check}"
    ));
    document
}

fn outline(pattern: &Pattern, profiles: u64, claim: &Claim) -> String {
    let cap = claim.game().reach().unwrap_or_default();
    let reader = if claim.region().is_some() { "rule, with its region," } else { "rule" };
    let guards = pattern.guards.iter().map(|guard| {
        format!(
            " It also reads whether the sum of the gaps with weights `({})` is below `{}`, and a move changes \
             that sum by at most {}.",
            joined(&guard.coefficients, ", "),
            joined(&guard.cuts, "`, and whether below `"),
            guard.margin(cap),
        )
    });
    let are = if profiles == 1 { "is" } else { "are" };
    let sums = if pattern.guards.is_empty() {
        ""
    } else {
        ", and each sum exactly within that distance of a cut"
    };
    format!(
        "The {reader} reads `g[i]` exactly below `T[i]` and from there on modulo `p[i]`, where `T = ({})` and `p = ({})`, \
         and a move changes a gap by at most {cap}.{} So the condition depends only on a profile, which gives \
         `g[i]` exactly below `T[i] + {cap}` and from there on modulo `p[i]`{sums}. There {are} {}, and a \
         computer check finds that the condition holds on each one that has a position.",
        joined(&pattern.thresholds, ", "),
        joined(&pattern.periods, ", "),
        guards.collect::<String>(),
        counted(profiles, "profile"),
    )
}
