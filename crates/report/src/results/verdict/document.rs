//! A verdict for a reader: the theorem and an outline of its proof, or why there is none.

use moore_nim::{Argument, Claim, Discovered, Form, Games, Theorem, Verdict};

use super::{automaton, diagram, family, rule};
use crate::{document::Document, words::describe_value};

/// A document that begins with this word for what became of `games`.
pub(super) fn titled(word: &str, games: &Games, has_region: bool) -> Document<'static> {
    let extent = if has_region { ", in a region" } else { "" };
    Document::new(format!("{word}: {games}{extent}"))
}

pub(super) fn of(verdict: &Verdict) -> Document<'static> {
    let word = match verdict.holds() {
        Some(true) => "Proved",
        Some(false) => "Refuted",
        None => "Undecided",
    };
    let claim = verdict.claim();
    let statement = claim.statement();
    let mut document = titled(word, &statement.games, statement.domain.condition().is_some());
    match verdict.theorem() {
        Some(theorem) => state_and_prove(&mut document, theorem),
        None => {
            quote(&mut document, claim);
            document.paragraph(format!("{word}: {}.", why_unproved(verdict).unwrap_or_default()));
        }
    }
    document
}

/// A formula comes before a portrait, and a portrait before any other theorem. Beside a formula, a
/// portrait with no wall has nothing to add.
pub(super) fn of_discovery(verdict: &Verdict, discovered: &Discovered) -> Document<'static> {
    let leads = verdict.claim().formula().is_none();
    let portrait =
        discovered.portrait.as_ref().filter(|portrait| leads || !portrait.walls().is_empty());
    let Some((portrait, theorem)) = portrait.zip(verdict.theorem()) else { return of(verdict) };
    let mut document = titled("Proved", &theorem.statement().games, false);
    if leads {
        document.portrait(portrait);
        document.heading("Every position");
        state_and_prove(&mut document, theorem);
    } else {
        state_and_prove(&mut document, theorem);
        document.heading("Portrait");
        document.portrait(portrait);
    }
    if let Some(rule) = &discovered.long_rule {
        document.heading("The exact rule");
        state_and_prove(&mut document, rule);
    }
    document
}

fn state_and_prove(document: &mut Document<'_>, theorem: &Theorem) {
    match (theorem.claim().form(), theorem.argument()) {
        (Form::Rule(form), argument) => rule::describe(document, form, argument),
        (Form::Family(form), Argument::Automata(proof)) => family::describe(document, form, proof),
        (Form::Family(_), _) => unreachable!("only automata prove a family's rule"),
        (Form::Diagram(form), _) => diagram::describe(document, form),
        (Form::Automaton(form), argument) => automaton::describe(document, form, argument),
    }
}

/// Shows the formulas of a claim, as they were typed.
fn quote(document: &mut Document<'_>, claim: &Claim) {
    if let Some(formula) = claim.formula() {
        document.code(formula.one_line());
    }
    if let Some(region) = claim.as_rule().and_then(|rule| rule.region()) {
        document.paragraph("The rule is claimed only where this is true:");
        document.code(region.formula().one_line());
    }
}

pub(super) fn why_unproved(verdict: &Verdict) -> Option<String> {
    let claim = verdict.claim();
    let (position, fault) = match verdict {
        Verdict::Proved(_) => return None,
        Verdict::Undecided { reasons, .. } => return Some(reasons.to_string()),
        Verdict::Refuted { counterexample: found, .. } => {
            let value = describe_value(claim.measure(), found.value);
            let position = &found.position;
            let fault = format!("{position} {value}, and the rule says otherwise");
            if found.is_searched {
                (position, format!("by search, {fault}"))
            } else {
                (position, format!("{fault}; by automata, it is right at every smaller position"))
            }
        }
        Verdict::Inconsistent { position, .. } => {
            let mut fault = format!(
                "the {} contradicts itself at {position}, so it is wrong there or one move below",
                claim.form().name()
            );
            if claim.as_rule().is_some() {
                fault += "; that is too far out to search";
            }
            (position, fault)
        }
    };
    Some(match claim.statement().games {
        Games::One { .. } => fault,
        Games::Family(_) => format!("with n = {}, {fault}", position.heaps().len()),
    })
}
