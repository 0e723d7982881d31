//! A game as it plays below one root, however it was written.

use moore_rules::{Game, Heap, Position};

use crate::one_range::OneRange;

/// What decides whether a form applies, and the parameters that it then reads.
#[derive(Debug, Clone)]
pub(crate) struct Setting {
    pub game: Game,
    /// `n`, without the heaps that are empty in the root: no move ever touches those.
    pub heaps: usize,
    /// The numbers of those heaps that a move can touch, ascending.
    pub counts: Vec<usize>,
    /// The amounts. Only the forms that say so hold unless they start at 1.
    pub range: OneRange,
    /// The cap, unless it is too high to rule out any move.
    pub cap: Option<Heap>,
    /// Whether every move takes single counters.
    pub is_slow: bool,
}

impl Setting {
    /// There is none for moves that no range of amounts and no list of counts describe.
    pub(crate) fn new(game: &Game, root: &Position) -> Option<Self> {
        let all = root.heaps();
        let range = OneRange::of(game, *all.last()?).filter(|_| !game.may_touch_all())?;
        // A root with no counters keeps one heap, so that it is a case of the simplest game.
        let heaps = all.iter().filter(|&&heap| heap > 0).count().max(1).min(all.len());
        let cap = Some(range.most()).filter(|cap| Some(cap) < all.last());
        let is_slow = cap.or(all.last().copied()) == Some(1);
        Some(Self { game: game.clone(), heaps, counts: game.counts(heaps), range, cap, is_slow })
    }

    /// The most heaps that a move touches. It is never above `n`.
    pub(crate) fn k(&self) -> usize {
        self.counts.last().copied().unwrap_or(0)
    }

    /// Whether a move may touch any number of heaps from 1 to `k`.
    pub(crate) fn touches_up_to_k(&self) -> bool {
        !self.counts.is_empty() && self.counts.len() == self.k()
    }

    /// The cap. Without one, a number that makes each heap its own residue.
    pub(crate) fn m(&self) -> Heap {
        self.cap.unwrap_or(Heap::MAX)
    }
}
