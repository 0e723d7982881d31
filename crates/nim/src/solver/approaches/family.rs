//! Answers from a rule that is proved for every number of heaps.

use moore_proof::{FamilyProof, FamilyRule, FamilyStrategy};
use moore_rules::{Game, Heap, HeapsTouched, Limits, Measure, Outcome, Position};

use crate::{
    error::{Error, Result},
    shipped::{self, ShippedFamily},
    solver::{method::Method, options::Options, oracle::Oracle},
};

/// A family's rule, in the one of its games that has a position's moves.
pub(super) struct FamilyOracle {
    game: Game,
    /// The number of heaps of that game, to which positions are padded.
    heaps: usize,
    origin: Origin,
}

enum Origin {
    Shipped(&'static ShippedFamily),
    Certified(FamilyProof),
}

impl FamilyOracle {
    /// The shipped rule that answers for `root`, if there is one.
    pub(super) fn shipped(game: &Game, root: &Position) -> Option<Self> {
        shipped::families().iter().find_map(|family| {
            let heaps = heaps_for(&family.claim, game, root)?;
            Some(Self { game: game.clone(), heaps, origin: Origin::Shipped(family) })
        })
    }

    /// The rule of `proof`, if that answers for `root`.
    pub(super) fn certified(proof: &FamilyProof, game: &Game, root: &Position) -> Option<Self> {
        let heaps = heaps_for(proof.strategy().claim(), game, root)?;
        Some(Self { game: game.clone(), heaps, origin: Origin::Certified(proof.clone()) })
    }

    fn in_family(&self, position: &Position) -> Position {
        Position::sorting(position.padded_to(self.heaps))
    }

    fn claim(&self) -> &FamilyRule {
        match &self.origin {
            Origin::Shipped(family) => &family.claim,
            Origin::Certified(proof) => proof.strategy().claim(),
        }
    }

    /// The automata that find moves, and the limits beside them.
    fn strategy<'a>(&self, limits: &Limits<'a>) -> Result<(&FamilyStrategy, Limits<'a>)> {
        Ok(match &self.origin {
            Origin::Shipped(family) => {
                let strategy = family.strategy(limits)?;
                (strategy, limits.holding(strategy.bytes())?)
            }
            // The solver has already counted a theorem's memory.
            Origin::Certified(proof) => (proof.strategy(), *limits),
        })
    }
}

impl Oracle for FamilyOracle {
    fn game(&self) -> &Game {
        &self.game
    }

    fn method(&self) -> Method {
        Method::Family { claim: self.claim().clone(), heaps: self.heaps }
    }

    fn measure(&self) -> Measure {
        Measure::Outcome
    }

    fn value(&self, position: &Position, limits: &Limits<'_>) -> Result<u128> {
        let outcome = self.claim().outcome(&self.in_family(position), limits)?;
        let outcome = outcome
            .ok_or_else(|| Error::internal("a position has too few heaps for its family"))?;
        Ok((outcome == Outcome::Win).into())
    }

    /// An oracle of outcomes is asked only for the losing options.
    fn options_of_value(
        &self,
        position: &Position,
        _: Heap,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<Options> {
        let (strategy, limits) = self.strategy(limits)?;
        let found = strategy.losing_options(&self.in_family(position), most, &limits)?;
        Ok(Options::of(position, found.options, found.is_complete))
    }
}

/// The fewest heaps on which the family's game gives `root` the moves that `game` does.
fn heaps_for(claim: &FamilyRule, game: &Game, root: &Position) -> Option<usize> {
    let family = claim.family();
    let in_play = root.non_empty().len();
    let spared = match family.heaps_per_move() {
        HeapsTouched::AllBut(spared) => usize::try_from(spared).ok()?,
        _ => 0,
    };
    // With more heaps than these, `k` is past the number in play and the moves stay the same.
    let least = family.least_heaps();
    (least.max(in_play)..=least.max(in_play + spared))
        .find(|&heaps| family.game(heaps).is_some_and(|own| own.plays_like(game, in_play)))
}
