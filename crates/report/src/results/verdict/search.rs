//! The steps of a search for a theorem, and why it found none, in words.

use moore_nim::{
    Extension, Message, NoTheorem, ProofError, Reading, Reason, Setting, Stop, Tried, message,
};

use crate::words::counted;

pub(super) fn step(tried: &Tried) -> String {
    match tried {
        Tried::NoDiagram(reason) => format!("A diagram of the gaps: {}.", ending(reason)),
        Tried::Diagram(reading) => {
            format!("A diagram of the gaps: it repeats and is proved, {}.", of_reading(reading))
        }
        Tried::Board(attempt) => {
            let positions = counted(attempt.positions, "position");
            format!("Heaps up to {} ({positions}): {}.", attempt.max, attempt.note)
        }
        Tried::Game { heaps, extension } => {
            format!("With n = {heaps}, {}.", of_extension(extension))
        }
    }
}

/// What ended one step.
fn ending(reason: &NoTheorem) -> &'static str {
    match reason {
        NoTheorem::Time => "the time ran out",
        NoTheorem::Memory => "the memory ran out",
        NoTheorem::TooLarge => "the work grew too large",
        _ => "no period found within the budget",
    }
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
        NoTheorem::NoCap => Reason::NoCap.to_string().into(),
        NoTheorem::NoPeriod => {
            message!("{}; {} can bound more of the heaps", ending(reason), Setting::Where)
        }
        NoTheorem::NoRule => {
            message!("no rule was found; {} allows larger boards", Setting::MaxPositions)
        }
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
