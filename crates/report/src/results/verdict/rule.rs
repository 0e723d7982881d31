//! The theorem of a rule on one number of heaps, and an outline of its proof.

use moore_nim::{Argument, GameRule, Games, Pattern};

use super::automaton::how_checked;
use crate::{
    document::Document,
    math::Statement,
    words::{counted, joined},
};

pub(super) fn describe(document: &mut Document<'_>, rule: &GameRule, argument: &Argument) {
    let games = Games::One { game: rule.game().clone(), heaps: rule.heaps() };
    let statement = Statement::new(games, rule.measure(), rule.rule().formula());
    document.theorem(statement.within(rule.region().map(|region| region.formula())));
    let check = match argument {
        Argument::Finite { pattern, profiles, .. } => outline(pattern, *profiles, rule),
        Argument::Digits { states, .. } => format!(
            "The rule is computed by a finite automaton of {} that reads the binary digits of the gaps. \
             So the positions at which the condition fails are those that another such automaton accepts, and a \
             computer check finds that it accepts none.",
            counted(*states, "state")
        ),
        Argument::Automaton { states, checked, .. } => format!(
            "The rule is computed by a finite automaton that reads the binary columns of the heaps \
             from the top, and has {} between columns. {}",
            counted(*states, "state"),
            how_checked(rule.game(), *checked)
        ),
        _ => "That condition is a formula of linear integer arithmetic, and z3 finds its negation unsatisfiable.".to_owned(),
    };
    let scope = if rule.region().is_some() {
        "no move leaves the region, and that at each of its positions"
    } else {
        "at each position"
    };
    document.proof(format!(
        "Every move lowers the total, so by induction it is enough that {scope} \
         the rule gives what the definition makes of the rule's values at the options. {check}"
    ));
}

fn outline(pattern: &Pattern, profiles: u64, rule: &GameRule) -> String {
    let cap = rule.game().reach().unwrap_or_default();
    let reader = if rule.region().is_some() { "rule, with its region," } else { "rule" };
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
