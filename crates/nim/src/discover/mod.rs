//! Finds the values of a game or a family for every heap size, and proves them.
//!
//! `ways` lists the ways to search one game. `family` runs some of them on a family's first games.

mod discovered;
mod family;
mod leads;
mod one_heap;
mod reading;
mod turns;
mod ways;

use moore_formula::Formula;
use moore_proof::Games;
use moore_rules::{Game, Limits, Measure, Region};

pub use self::discovered::{Discovered, Extension, Leads, NoTheorem, Tried, Trouble};
use self::{leads::Unsolved, ways::GameSearch};
use crate::{
    error::{Result, require},
    message,
    message::Setting,
    theorems::{Budget, at_most, require_only_losses},
};

/// The search for a theorem about one game, or about every game of a family.
///
/// ```
/// use moore_nim::{Discover, Family, Game, Games, HeapsTouched, Limits, Measure};
///
/// let mut discover = Discover::new(Game::new(2, Some(1))?, 3);
/// discover.measure = Measure::Grundy;
/// assert!(discover.run(Limits::default())?.theorem.is_ok());
///
/// let family = Family::new(2, HeapsTouched::AllBut(1), 2)?;
/// let theorem = Discover::of(Games::Family(family)).run(Limits::default())?.theorem.unwrap();
/// assert_eq!(theorem.claim().formula().unwrap().text(), "all(v % 3 == 0 for v in g[1:])");
/// # Ok::<(), moore_nim::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Discover {
    /// The game and its number of heaps, or the family.
    pub games: Games,
    /// Outcomes, or for one game Grundy values.
    pub measure: Measure,
    /// For one game, bounds `x[j] <= c`, joined by `and`. The theorem is then about the positions
    /// that obey them.
    pub condition: Option<Formula>,
    /// What the search may spend. Its time is for all games of a family together.
    pub budget: Budget,
    /// Whether a search that ends undecided goes on for a moment, to find [`Leads`].
    pub wants_leads: bool,
}

impl Discover {
    /// [`Discover::of`] one game.
    pub fn new(game: Game, heaps: usize) -> Self {
        Self::of(Games::One { game, heaps })
    }

    /// The search for all the losses, within the default budget.
    pub fn of(games: Games) -> Self {
        Self {
            games,
            measure: Measure::Outcome,
            condition: None,
            budget: Budget::DEFAULT,
            wants_leads: true,
        }
    }

    /// Fails at once if the search is ill-formed. [`Discover::run`] begins with this.
    pub fn vet(&self) -> Result<()> {
        let Some((game, heaps)) = self.games.one() else {
            return require_only_losses(self.measure, self.condition.as_ref());
        };
        require!(
            self.measure != Measure::Remoteness,
            message!(
                "`discover` finds outcomes or Grundy values, not remoteness; \
                 `count` and `list` give the remoteness on a board, with {}",
                Setting::Engine.to("sweep")
            )
        );
        game.check_heap_count(heaps)?;
        if let Some(condition) = &self.condition {
            condition.region(game, heaps)?;
        }
        Ok(())
    }

    /// Searches. The theorem is a formula if a short one was found and proved, and else a diagram
    /// or an automaton.
    /// To run out of time or memory is no error.
    pub fn run(&self, limits: Limits<'_>) -> Result<Discovered> {
        self.vet()?;
        let Self { measure, budget, .. } = *self;
        let limits = at_most(limits, budget.time);
        match &self.games {
            Games::One { game, heaps } => {
                let condition = self.condition.as_ref();
                let search = GameSearch { game, heaps: *heaps, measure, condition, budget };
                let mut found = search.run(ways::ALL, limits)?;
                if self.wants_leads && found.theorem.is_err() {
                    found.leads = self.leads(game, *heaps, &found, limits)?;
                }
                Ok(found)
            }
            Games::Family(family) => family::FamilySearch { family, budget }.run(limits),
        }
    }

    /// There are none for a condition that gives no region.
    fn leads(
        &self,
        game: &Game,
        heaps: usize,
        found: &Discovered,
        limits: Limits<'_>,
    ) -> Result<Option<Leads>> {
        let region = match self.condition.as_ref().map(|it| it.region(game, heaps)).transpose()? {
            None => Region::all(),
            Some(bounds) if bounds.is_exact => bounds.region,
            Some(_) => return Ok(None),
        };
        let unsolved = Unsolved { game, heaps, measure: self.measure, region };
        unsolved.leads(found.growth().to_vec(), limits).map(Some)
    }
}
