//! How many positions of a board are losses.

mod migration;

use std::{cmp::Ordering, path::PathBuf, sync::Arc};

use moore_diagram::Counts;
use moore_formula::{Formula, Value};
use moore_rules::{Heap, Limits, Measure};
use moore_solve::{Tally, Team};

use crate::{
    engine::Engine,
    error::{Error, ErrorKind, Result, require},
    message,
    message::Setting,
    place::Place,
    scope::Scope,
    setup::Setup,
    stand_in::{self, StandIn},
    sums::{SumCount, bytes_of},
};

/// What a game's list of waiting tallies takes, even when it is empty.
const BYTES_PER_PASS: u64 = 192;

/// A count of each board of a scope. Boards that differ only in their largest heap take one pass.
///
/// ```
/// use moore_nim::{Count, Game, Limits, Scope};
///
/// let scope = Scope::new(Game::new(2, Some(1))?, 5, 9);
/// let counted = Count::new(&scope).rows(Limits::default())?.next().unwrap()?;
/// assert_eq!(counted.counts.losses, 364_u32.into());
/// # Ok::<(), moore_nim::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Count<'a> {
    scope: &'a Scope,
    /// Whether to count the losses with every arrangement of their heaps too.
    pub tuples: bool,
    /// A folder in which to keep checkpoints, and from which to go on.
    pub checkpoints: Option<PathBuf>,
    /// Gives each board a row for each value of this formula, ascending. Each board then has a pass
    /// of its own.
    pub by: Option<&'a Formula>,
    /// Shares each board among the ranks of this team, all of which make the same count.
    pub team: Option<Arc<Team>>,
}

/// The count of one board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Counted {
    /// The board and the game.
    pub place: Place,
    /// The value of [`Count::by`] at the positions that were counted.
    pub by: Option<Value>,
    /// The figures.
    pub counts: Counts,
}

impl<'a> Count<'a> {
    /// A count with no tuples and no checkpoints.
    pub fn new(scope: &'a Scope) -> Self {
        Self { scope, tuples: false, checkpoints: None, by: None, team: None }
    }

    /// What is counted.
    pub fn scope(&self) -> &'a Scope {
        self.scope
    }

    /// Each row, counted as it is asked for. Fails at once if any row would be refused.
    pub fn rows(
        self,
        limits: Limits<'a>,
    ) -> Result<Box<dyn Iterator<Item = Result<Counted>> + 'a>> {
        let scope = self.scope;
        let largest = scope.maxes.iter().copied().max().unwrap_or(0);
        for place in scope.places().filter(|place| place.max == largest) {
            self.vet(&place, limits)?;
        }
        let Some(by) = self.by else { return Ok(Box::new(self.whole_boards(largest, limits))) };
        Ok(Box::new(scope.places().flat_map(move |place| match self.groups(&place, by, limits) {
            Ok(rows) => rows.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })))
    }

    fn groups(&self, place: &Place, by: &Formula, limits: Limits<'_>) -> Result<Vec<Counted>> {
        let setup = self.setup(self.scope, place, limits)?;
        let function = setup.compile(by)?.into();
        let groups =
            self.scope.survey(&setup, |survey| Ok(survey.tally_by(&function, self.tuples)?))?;
        drop(function);
        let by = setup.compile(by)?;
        let mut rows = Vec::with_capacity(groups.len());
        for group in groups {
            let value = by.evaluate_within(group.first.heaps(), &limits)?;
            let counts = counts_of(&group.tally, self.scope.measure);
            rows.push(Counted { place: place.clone(), by: Some(value), counts });
        }
        rows.sort_by(|a, b| a.by.as_ref().zip(b.by.as_ref()).map_or(Ordering::Equal, ascending));
        Ok(rows)
    }

    fn whole_boards(
        self,
        largest: Heap,
        limits: Limits<'a>,
    ) -> impl Iterator<Item = Result<Counted>> + 'a {
        let scope = self.scope;
        // For each game counted so far with this number of heaps, the tallies that are yet to be given.
        let mut waiting = Vec::new();
        let mut left = limits;
        // The rows given so far with this number of heaps.
        let mut row = 0;
        let mut next = move |place: Place| {
            let games = scope.games_on(place.heaps).len();
            if row == 0 {
                waiting.clear();
                left = limits;
            }
            let game = row % games;
            row = (row + 1) % (scope.maxes.len() * games);
            if waiting.len() <= game {
                let counts = self.pass(&Place { max: largest, ..place.clone() }, left)?;
                left =
                    left.holding(counts[1..].iter().map(bytes_of).sum::<u64>() + BYTES_PER_PASS)?;
                waiting.push(counts.into_iter());
            }
            Ok(Counted {
                place,
                by: None,
                counts: waiting[game].next().expect("a pass has counts for each row"),
            })
        };
        // After an error the passes are out of step with the rows, so it is the last item.
        scope.places().scan(true, move |is_sound, place| {
            let counted = is_sound.then(|| next(place))?;
            *is_sound = counted.is_ok();
            Some(counted)
        })
    }

    fn vet(&self, place: &Place, limits: Limits<'_>) -> Result<()> {
        if self.checkpoints.is_some() {
            self.scope.expect_checkpoints()?;
            require!(self.by.is_none(), "a count by a formula keeps no checkpoints");
        }
        if self.team.is_some() {
            self.vet_sharing()?;
        }
        place.game.check_heap_count(place.heaps)?;
        if self.as_sum(place).is_some() {
            return Ok(());
        }
        let stand_in = self.scope.stand_in(place)?;
        if self.by.is_none() && stand_in.as_ref().is_some_and(StandIn::is_only_bounds) {
            return Ok(());
        }
        let is_plain_search = stand_in.is_none() && self.by.is_none() && self.team.is_none();
        let with_hint = |error: Error| {
            let is_refused = is_plain_search && error.kind() == ErrorKind::Limit;
            match stand_in::that_apply(&place.game, place.heaps, self.scope.measure) {
                Some(engines) if is_refused => {
                    error.with_help(message!("{} may count it", engines))
                }
                _ => error,
            }
        };
        let setup = self.setup(self.scope, place, limits).map_err(with_hint)?;
        self.scope.vet_condition(&setup)?;
        self.by.map(|by| setup.compile(by)).transpose()?;
        if stand_in.is_none() {
            let admitted = setup.search.admit_tallies(self.scope.maxes.len(), self.tuples);
            admitted.map_err(|error| with_hint(error.into()))?;
        }
        Ok(())
    }

    /// Refuses what ranks cannot share, as far as the search would not.
    fn vet_sharing(&self) -> Result<()> {
        require!(
            self.by.is_none(),
            message!(
                "ranks share a count by ranges of {} and by {}, but not {}",
                Setting::Max,
                Setting::Where,
                Setting::By
            )
        );
        require!(
            !matches!(self.scope.engine, Engine::Diagram | Engine::Boxes),
            "ranks share only the wavefront, and no diagram or boxes"
        );
        require!(
            !self.scope.condition.as_ref().is_some_and(Formula::looks_up),
            message!(
                "a rank holds only its share, so {} cannot ask for `loss`, `grundy` or `remoteness`",
                Setting::Where
            )
        );
        Ok(())
    }

    /// The count from the values of one heap, if nothing asks for a search.
    fn as_sum<'p>(&self, place: &'p Place) -> Option<SumCount<'p>> {
        let scope = self.scope;
        let is_plain = scope.engine == Engine::Best
            && scope.table.is_none()
            && scope.condition.is_none()
            && self.by.is_none()
            && self.checkpoints.is_none()
            && self.team.is_none();
        let sum = SumCount {
            game: &place.game,
            heaps: place.heaps,
            measure: scope.measure,
            tuples: self.tuples,
        };
        (is_plain && sum.applies()).then_some(sum)
    }

    /// The counts for every largest heap, from the largest board.
    fn pass(&self, place: &Place, limits: Limits<'_>) -> Result<Vec<Counts>> {
        let scope = self.scope;
        if let Some(sum) = self.as_sum(place) {
            return sum.run(&scope.maxes, limits);
        }
        if let Some(stand_in) = scope.stand_in(place)?.filter(StandIn::is_only_bounds) {
            return stand_in.count(
                &vec![place.max; place.heaps],
                &scope.maxes,
                self.tuples,
                limits,
            );
        }
        let on_full_board = if self.checkpoints.is_some() && self.team.is_none() {
            migration::begun_on_full_board(scope, self.tuples, |scope| {
                Ok(self.setup(scope, place, limits)?.search)
            })
        } else {
            None
        };
        let scope = on_full_board.as_ref().unwrap_or(scope);
        let setup = self.setup(scope, place, limits)?;
        let tallies =
            scope.survey(&setup, |survey| Ok(survey.tally_each(&scope.maxes, self.tuples)?))?;
        Ok(tallies.into_iter().map(|tally| counts_of(&tally, scope.measure)).collect())
    }

    fn setup<'l>(&self, scope: &Scope, place: &Place, limits: Limits<'l>) -> Result<Setup<'l>> {
        let mut setup = scope.setup(place, self.by, limits)?;
        let label = scope.condition.as_ref().map_or("", |condition| condition.text());
        if let Some(folder) = &self.checkpoints {
            setup.search = setup.search.with_checkpoints(folder, label);
        }
        if let Some(team) = &self.team {
            setup.search = setup.search.with_team(team.clone(), label);
        }
        Ok(setup)
    }
}

/// Python's order. Where Python has none, numbers come before lists, and tuples first of those.
fn ascending((a, b): (&Value, &Value)) -> Ordering {
    let (Some(items), Some(others)) = (a.items(), b.items()) else {
        let key = |value: &Value| (value.as_number().is_none(), value.as_number());
        return key(a).cmp(&key(b));
    };
    let first_difference = items.iter().zip(&others).map(ascending).find(|order| order.is_ne());
    first_difference
        .unwrap_or(items.len().cmp(&others.len()))
        .then_with(|| a.to_string().cmp(&b.to_string()))
}

fn counts_of(tally: &Tally, measure: Measure) -> Counts {
    let mut counts = Counts::default();
    counts.positions = tally.positions.into();
    counts.losses = tally.losses.into();
    counts.losing_tuples = tally.losing_tuples.map(Into::into);
    if measure != Measure::Outcome {
        counts.histogram = tally.histogram.iter().map(|&count| count.into()).collect();
    }
    counts
}
