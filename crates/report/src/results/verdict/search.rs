//! The steps of a search for a theorem, and why it found none, in words.

use moore_nim::{
    BoxesError, Extension, Message, NoTheorem, ProofError, Reading, Reason, Setting, Stop, Tried,
    message,
};

use crate::words::{counted, grouped};

pub(super) fn step(tried: &Tried) -> String {
    match tried {
        Tried::Automaton(states) => format!(
            "Boxes: they give an automaton of {}, which is proved.",
            counted(*states as u64, "state")
        ),
        Tried::NoAutomaton { reason, growth } if growth.is_empty() => {
            format!("Boxes: {}.", ending(reason))
        }
        Tried::NoAutomaton { reason, growth } => {
            let growth: Vec<String> = growth.iter().map(|&boxes| grouped(boxes)).collect();
            format!(
                "Boxes: {}. The boxes that each further binary digit added: {}.",
                ending(reason),
                growth.join("; ")
            )
        }
        Tried::NoDiagram(reason) => format!("A diagram of the gaps: {}.", ending(reason)),
        Tried::Diagram(reading) => {
            format!("A diagram of the gaps: it repeats and is proved, {}.", of_reading(reading))
        }
        Tried::Cones(Ok(Reading::Proved(_))) => {
            "Cones: they give an exact formula, which is proved.".to_owned()
        }
        Tried::Cones(reading) => {
            format!("Cones: the automaton is proved, {}.", of_reading(reading))
        }
        Tried::Game { heaps, extension } => {
            format!("With n = {heaps}, {}.", of_extension(extension))
        }
    }
}

/// What ended one step.
fn ending(reason: &NoTheorem) -> String {
    let words = match reason {
        NoTheorem::Boxes(error) => return error.to_string(),
        NoTheorem::Time => "the time ran out",
        NoTheorem::Memory => "the memory ran out",
        NoTheorem::TooLarge => "the work grew too large",
        _ => "no period found within the budget",
    };
    words.to_owned()
}

fn of_reading(reading: &Result<Reading, NoTheorem>) -> String {
    match reading {
        Ok(Reading::Proved(_)) => "and so is the formula read from it".to_owned(),
        Ok(Reading::TooManyCells) => "but has too many cells to prove a formula on".to_owned(),
        Ok(Reading::Unproved(reason)) => format!("but not the formula read from it: {reason}"),
        Ok(_) => "but no short formula was found".to_owned(),
        Err(reason) => format!("but {} before a formula was", ending(reason)),
    }
}

fn of_extension(extension: &Extension) -> String {
    match extension {
        Extension::NoFormula => "no formula was found".to_owned(),
        Extension::NoPattern => {
            "its formula does not end in a condition on each later gap".to_owned()
        }
        Extension::Unproved(ProofError::Undecided(Reason::Stopped(Stop::Memory { .. }))) => {
            "the memory ran out on the extension of its formula".to_owned()
        }
        Extension::Unproved(fault) => format!("its formula does not extend to more heaps: {fault}"),
        Extension::HoldsFrom(least) => format!("its formula extends to every n from {least}"),
    }
}

pub(super) fn why_none(reason: &NoTheorem) -> Message {
    match reason {
        NoTheorem::LeavingMove([from, to]) => {
            format!("the move from {from} to {to} leaves the region").into()
        }
        NoTheorem::Boxes(BoxesError::Multiplying | BoxesError::NoGuess) => {
            message!(
                "{}; {} can bound some of the heaps, and a higher {} goes further",
                ending(reason),
                Setting::Where,
                Setting::TimeLimit
            )
        }
        NoTheorem::Boxes(_) => message!(
            "{}; `count` and `list` give the values on a board, with {}",
            ending(reason),
            Setting::Engine.to("sweep")
        ),
        NoTheorem::NoPeriod => {
            message!("{}; {} can bound more of the heaps", ending(reason), Setting::Where)
        }
        NoTheorem::NoRule => "no rule was found".into(),
        NoTheorem::NoExtension => {
            "no rule was found that extends from the first games to all".into()
        }
        NoTheorem::BeginsLater(least) => message!(
            "a rule was proved, but only from n = {} on; {} gives it",
            least.to_string(),
            Setting::Heaps.to(format!("{least}.."))
        ),
        NoTheorem::Time => message!("{}; {} allows more", ending(reason), Setting::TimeLimit),
        NoTheorem::Memory => message!("{}; {} allows more", ending(reason), Setting::MemoryLimit),
        NoTheorem::TooLarge => "the work is too large for these methods on this machine".into(),
    }
}
