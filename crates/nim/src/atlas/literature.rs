//! Who has published what, beyond the closed forms that the library can compute.

use moore_rules::{Family, Game, HeapsTouched, Play};

/// A paper that solves a game of exactly so many heaps a move, if we know of one.
pub(super) fn of_exact_game(game: &Game, heaps: usize) -> Option<&'static str> {
    let (&[touched], Some(1)) = (game.touch()?, game.cap()) else { return None };
    if !game.is_plain() {
        return None;
    }
    Some(match (touched, heaps, game.play()) {
        (2, 3, _) => "Gurvich and Ho, arXiv 1508.05777; we saw the abstract, and not their formula",
        (2, 4, _) => {
            "Gurvich and others, Integers 20, 2020; we saw the abstract, and not their formula"
        }
        (2, 5 | 6, Play::Normal) => {
            "Chikin, Gurvich, Knop, Paterson and Vyalyi, arXiv 2102.03528; we saw the abstract, and not \
             their formula"
        }
        (3.., _, Play::Normal) if touched == heaps as u64 - 1 => {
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
