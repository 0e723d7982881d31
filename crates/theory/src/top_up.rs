//! What the residues do decide, under a cap and with any number of heaps.

use moore_rules::{Game, Heap, Play, Position};

use crate::arithmetic::residue;

/// `position` with every heap lowered to a multiple of `m + 1`, if that is the position itself or one
/// of its options, and the game has a cap `m` and normal play.
///
/// Such a position is a loss, since the other player tops up what each move takes from a heap to
/// `m + 1`. So an option of this kind is a winning move, though there may be others.
///
/// ```
/// use moore_rules::{Game, Position};
///
/// let rounded = moore_theory::rounded_down(&Game::new(2, Some(2))?, &Position::new([3, 6, 9, 13])?);
/// assert_eq!(rounded.unwrap().heaps(), [3, 6, 9, 12]);
/// # Ok::<(), moore_rules::RulesError>(())
/// ```
pub fn rounded_down(game: &Game, position: &Position) -> Option<Position> {
    let is_cap = |&reach: &Heap| game.amounts_from(reach) == reach;
    let cap = game.reach().filter(is_cap).filter(|_| game.play() == Play::Normal)?;
    let heaps = position.heaps();
    let lowered = heaps.iter().filter(|&&heap| residue(heap, cap) > 0).count();
    let rounded = heaps.iter().map(|&heap| heap - residue(heap, cap));
    (lowered == 0 || game.counts_from(heaps).contains(&lowered))
        .then(|| Position::sorting(rounded.collect::<Vec<_>>()))
}
