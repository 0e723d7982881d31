//! A theorem that an automaton gives a game's values, and an outline of its proof, in words.

use moore_nim::{Argument, Formula, Game, Games, HeapAutomaton, Measure, NoStateTable, StateTable};

use super::states;
use crate::{document::Document, math::Statement, words::counted};

pub(super) fn describe(
    document: &mut Document<'_>,
    automaton: &HeapAutomaton,
    argument: &Argument,
) {
    let &Argument::Automaton { checked, .. } = argument else {
        unreachable!("an automaton has one way to be proved")
    };
    let (game, region) = (automaton.game(), automaton.region());
    let value = if automaton.measure() == Measure::Outcome { "outcome" } else { "Grundy value" };
    let order = match game.reach() {
        Some(_) => "ascending heaps",
        None if game.is_labelled() => "heaps",
        None => "heaps, in any order,",
    };
    let table = StateTable::of(automaton);
    let conclusion = table.as_ref().map(states::instructions).unwrap_or_else(|_| format!(
        "the {value} of a position is the one that the certificate's automaton gives. It reads the \
         binary columns of the {order} from the top, and has {} between columns.",
        counted(automaton.states_between_columns() as u64, "state"),
    ));
    let bounds = (!region.is_all())
        .then(|| Formula::parse(&region.to_string()).expect("a region prints as a formula"));
    let games = Games::One { game: game.clone(), heaps: automaton.heaps() };
    document.theorem(Statement::in_words(games, conclusion).within(bounds.as_ref()));
    let source = match &table {
        Ok(table) => {
            states::show(document, table);
            format!(
                "The table is an automaton of {} between columns, with those that differ by a \
                 permutation of the heaps written as one. ",
                counted(automaton.states_between_columns() as u64, "state"),
            )
        }
        Err(NoStateTable::Long) => {
            document.paragraph("A table of its states would be long, and is left out.");
            String::new()
        }
        Err(_) => String::new(),
    };
    let closure = if region.is_all() { "" } else { " and stays in the region" };
    document.proof(format!(
        "{source}Every move lowers the total{closure}. By induction it is enough that at each position the \
         automaton gives what the definition makes of the automaton's values at the options. {}",
        how_checked(game, checked)
    ));
}

/// How a computer finds an automaton consistent, with so many states.
pub(super) fn how_checked(game: &Game, checked: u64) -> String {
    if game.reach().is_some() {
        format!(
            "Reading a position and all its options at once reaches {} of states, and a computer \
             check finds that the condition holds in each.",
            counted(checked, "tuple")
        )
    } else {
        format!(
            "The positions with a move to a loss are read by an automaton too. A computer check \
             builds {} in all, and finds that the condition never fails.",
            counted(checked, "state")
        )
    }
}
