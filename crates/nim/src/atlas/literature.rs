//! Who has published what, beyond the closed forms that the library can compute.

use moore_rules::{Family, Game, Heap, HeapsTouched, Measure, Play, Position};
use moore_theory::ClosedForm;

use super::subject::Subject;

/// What we know of the literature on one game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Credit {
    /// It was already solved, in this source.
    Published(&'static str),
    /// This source says that it is not solved.
    StatedAsOpen(&'static str),
    /// We looked for a published statement, and found none.
    NotFound,
    /// We did not look.
    NotCompared,
}

pub(super) fn of_game(subject: &Subject) -> Credit {
    let Subject { game, heaps, measure } = subject;
    if let Some(neighbours) = subject.circle() {
        let source = of_circular_nim(*heaps as u64, neighbours).filter(|_| is_classical(game));
        return source.map_or(Credit::NotCompared, Credit::Published);
    }
    let largest = Position::sorting(vec![Heap::MAX; *heaps]);
    let form = ClosedForm::find(game, *measure, &largest).filter(ClosedForm::gives_every_value);
    if let Some(source) = of_slow_exact_game(subject).or(form.map(|form| form.source())) {
        return Credit::Published(source);
    }
    if !game.is_plain() || *measure != Measure::Outcome {
        return Credit::NotCompared;
    }
    match (game.touch(), *heaps, game.cap(), game.play()) {
        (Some([2]), 5, None, Play::Normal) => {
            Credit::StatedAsOpen("the abstract of arXiv 2311.18772 (2023)")
        }
        (Some([3]), 5 | 6, Some(1), Play::Normal)
        | (Some([2]), 5, Some(1), Play::Misere)
        | (None, 4..=8, Some(_), Play::Normal)
        | (None, 5..=8, Some(1), Play::Misere) => Credit::NotFound,
        _ => Credit::NotCompared,
    }
}

fn is_classical(game: &Game) -> bool {
    game.cap().is_none() && game.play() == Play::Normal
}

/// The losses of a circular game as Dufour and Heubach give them (arXiv 1211.0091), as a formula.
pub(super) fn circular_rule(subject: &Subject) -> Option<String> {
    if !is_classical(&subject.game) || subject.measure != Measure::Outcome {
        return None;
    }
    let at_some_turn = |rule: &str, heaps: &str| {
        format!("any({rule} for {heaps} in [x[i:] + x[:i] for i in range(n)])")
    };
    Some(match (subject.heaps, subject.circle()?) {
        (4, 2) => "x[0] == x[2] and x[1] == x[3]".to_owned(),
        (5, 2) => at_some_turn("b == e and a + b == c + d and a == max(x)", "a, b, c, d, e"),
        (5, 3) => at_some_turn("a == 0 and b == e == c + d", "a, b, c, d, e"),
        (6, 3) => "x[0] + x[1] == x[3] + x[4] and x[1] + x[2] == x[4] + x[5]".to_owned(),
        (6, 4) => at_some_turn(
            "a + b == d + e and b + c == e + f and a == min(x) and a ^ c ^ e == 0",
            "a, b, c, d, e, f",
        ),
        _ => return None,
    })
}

/// A paper that gives the losses of circular Nim, if we know of one.
fn of_circular_nim(heaps: u64, neighbours: u64) -> Option<&'static str> {
    Some(match (heaps, neighbours) {
        (_, 1) => "Bouton 1901",
        _ if neighbours + 1 >= heaps => "Moore 1910",
        (4, 2) | (5, 2 | 3) | (6, 3 | 4) | (8, 6) => {
            "Dufour and Heubach, arXiv 1211.0091, which we read in others' restatements"
        }
        (7, 4) => {
            "Dufour, Heubach and Vo, arXiv 2103.09920; we saw the abstract, and not their formula"
        }
        (7 | 8, 3) => "arXiv 2604.02587, which we have not read",
        _ => return None,
    })
}

/// A paper that solves a game of one counter from each of exactly so many heaps, if we know of one.
fn of_slow_exact_game(Subject { game, heaps, measure }: &Subject) -> Option<&'static str> {
    let (&[touched], Some(1)) = (game.touch()?, game.cap()) else { return None };
    if !game.is_plain() {
        return None;
    }
    Some(match (touched, *heaps, game.play(), measure) {
        (_, _, Play::Misere, Measure::Grundy) => return None,
        (2, 3, ..) => {
            "Gurvich and Ho, arXiv 1508.05777; we saw the abstract, and not their formula"
        }
        (2, 4, ..) => {
            "Gurvich and others, Integers 20, 2020; we saw the abstract, and not their formula"
        }
        (2, 5 | 6, Play::Normal, Measure::Outcome) => {
            "Chikin, Gurvich, Knop, Paterson and Vyalyi, arXiv 2102.03528; we saw the abstract, and not \
             their formula"
        }
        (3.., _, Play::Normal, Measure::Outcome) if touched == *heaps as u64 - 1 => {
            "Dufour and Heubach, arXiv 2404.06608, which we read in others' restatements"
        }
        _ => return None,
    })
}

/// What a search of the literature found of a family, if one was made.
pub(super) fn of_family(family: &Family) -> Option<&'static str> {
    let (HeapsTouched::AllBut(spared), Play::Normal) = (family.heaps_per_move(), family.play())
    else {
        return None;
    };
    Some(match (spared, family.cap()) {
        (2, 1) => "Already in the literature: Slow k-Nim, arXiv 1508.05777.",
        (2, 2 | 3) => "We found no published statement.",
        (3, 1) => {
            "We found no published statement. The rule is a condition on parities, together with \"the \
             lowest three heaps lose the game of exactly two of three heaps\", and that game is published \
             (Gurvich and Ho, arXiv 1508.05777)."
        }
        _ => return None,
    })
}
