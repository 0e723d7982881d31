//! What is kept from one position for later ones.

use std::{
    collections::VecDeque,
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use moore_rules::{Game, Heap, Limits, Measure, Position, Ruleset};

use super::{
    approach::{Approach, Bid, Solved},
    approaches::{
        ByClosedForm,
        search::{Need, Plan, Subject},
    },
    oracle::Oracle,
    question::Question,
};
use crate::{engine::Engine, error::Result};

/// With so few positions below it, a position is as soon solved alone, and then its answer never
/// depends on what was asked before.
const FEW_POSITIONS: f64 = 20e3;

/// Each is tried for every position.
const MAX_WORKS: usize = 32;

/// A search may grow so many times to hold an earlier one too, if it then takes no longer than this.
const MAX_GROWTH: u64 = 8;
const LONGEST_GROWN_SEARCH: Duration = Duration::from_secs(1);

/// The tables, diagrams and boxes of earlier answers, which then serve every position that they
/// cover. The values are the same, and [`Answer::method`](crate::Answer::method) names the work that
/// served. Clones share one store, which may hold any games. Its memory is outside a job's limits.
#[derive(Clone)]
pub struct Kept {
    room: u64,
    /// The one last used comes first.
    works: Arc<Mutex<VecDeque<Work>>>,
}

struct Work {
    game: Game,
    measure: Measure,
    engine: Engine,
    /// The position that it was made for.
    root: Position,
    oracle: Arc<dyn Oracle>,
}

impl Kept {
    /// An empty store of so many bytes. What has gone unused the longest gives way.
    pub fn new(room: u64) -> Self {
        Self { room, works: Arc::default() }
    }

    /// The bytes in use.
    pub fn bytes(&self) -> u64 {
        bytes_of(&self.works())
    }

    /// Earlier work that covers `position`, or else what `choose` makes of it, which is kept.
    /// Work by another `engine` than the user's does not count.
    pub(super) fn solve(
        &self,
        question: Question<'_>,
        engine: Engine,
        position: &Position,
        limits: Limits<'_>,
        choose: impl FnOnce() -> Result<Solved>,
    ) -> Result<Solved> {
        let has_formula = question.game.is_by_counts()
            && matches!(ByClosedForm(question).bid(position, limits)?, Bid::Sure(_));
        if has_formula || question.positions_below(position) <= FEW_POSITIONS {
            return choose();
        }
        let Question { game, measure, .. } = question;
        let has_as_many_heaps = |work: &Work| work.root.heaps().len() == position.heaps().len();
        let is_alike = |work: &Work| {
            (&work.game, work.measure, work.engine) == (game, measure, engine)
                && (game.is_by_counts() || has_as_many_heaps(work))
        };
        if let Some(oracle) = self.find(|work| is_alike(work) && work.oracle.covers(position)) {
            return Ok(Solved::By(oracle));
        }
        let (root, oracle) = match choose()? {
            Solved::By(oracle) => (position.clone(), oracle),
            Solved::BySearch => {
                let earlier = (self.works().iter())
                    .find(|work| is_alike(work) && has_as_many_heaps(work))
                    .map(|work| work.root.clone());
                let subject = Subject::new(game, measure, engine);
                let Some(plan) = self.plan(subject, position, earlier, limits) else {
                    return Ok(Solved::BySearch);
                };
                (plan.search.board().ceiling().clone(), Arc::new(plan.table(limits)?) as _)
            }
        };
        if (1..=self.room).contains(&oracle.bytes()) && oracle.covers(position) {
            self.keep(Work { game: game.clone(), measure, engine, root, oracle: oracle.clone() });
        }
        Ok(Solved::By(oracle))
    }

    /// A search whose table can be kept. After an `earlier` one it has some to spare, as more
    /// positions are then likely to follow.
    fn plan<'a>(
        &self,
        subject: Subject<'_>,
        position: &Position,
        earlier: Option<Position>,
        limits: Limits<'a>,
    ) -> Option<Plan<'a>> {
        let below = |root: &Position| {
            let plan = Plan::new(subject, root, Need::Table, limits).ok();
            plan.filter(|plan| plan.kept_bytes() <= self.room / 2)
        };
        let own = below(position)?;
        let grown = earlier.and_then(|earlier| {
            let heaps = position.heaps().len() as Heap;
            let widened = |(&old, &new): (&Heap, &Heap)| old.max(new.saturating_add(new / heaps));
            let root: Vec<Heap> =
                earlier.heaps().iter().zip(position.heaps()).map(widened).collect();
            below(&subject.game.order().position(root))
        });
        let is_modest = |grown: &Plan<'_>| {
            grown.search.board().positions() / MAX_GROWTH <= own.search.board().positions()
                && grown.time().is_ok_and(|time| time <= LONGEST_GROWN_SEARCH)
        };
        Some(grown.filter(is_modest).unwrap_or(own))
    }

    fn find(&self, is_wanted: impl Fn(&Work) -> bool) -> Option<Arc<dyn Oracle>> {
        let mut works = self.works();
        let place = works.iter().position(is_wanted)?;
        let work = works.remove(place)?;
        let oracle = work.oracle.clone();
        works.push_front(work);
        Some(oracle)
    }

    fn keep(&self, work: Work) {
        let mut works = self.works();
        works.push_front(work);
        while works.len() > MAX_WORKS || bytes_of(&works) > self.room {
            works.pop_back();
        }
    }

    fn works(&self) -> MutexGuard<'_, VecDeque<Work>> {
        self.works.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn bytes_of(works: &VecDeque<Work>) -> u64 {
    works.iter().map(|work| work.oracle.bytes()).sum()
}

impl fmt::Debug for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kept({} of {} bytes)", self.bytes(), self.room)
    }
}
