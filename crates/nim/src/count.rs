//! How many positions of a board are losses.

use std::path::PathBuf;

use moore_rules::Limits;
use moore_solve::{Search, Tally};

use crate::{
    error::{Result, under},
    scope::{Place, Scope},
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
/// assert_eq!(counted.tally.losses, 364);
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
}

/// The count of one board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Counted {
    /// The board and the game.
    pub place: Place,
    /// The figures.
    pub tally: Tally,
}

impl<'a> Count<'a> {
    /// A count with no tuples and no checkpoints.
    pub fn new(scope: &'a Scope) -> Self {
        Self { scope, tuples: false, checkpoints: None }
    }

    /// Each row, counted as it is asked for. Fails at once if any row would be refused.
    pub fn rows(self, limits: Limits<'a>) -> Result<impl Iterator<Item = Result<Counted>> + 'a> {
        let scope = self.scope;
        let largest = scope.maxes.iter().copied().max().unwrap_or(0);
        for place in scope.places().filter(|place| place.max == largest) {
            let search = self.search(&place, limits)?;
            scope.vet_condition(&search)?;
            search.admit_tallies(scope.maxes.len(), self.tuples)?;
        }
        // For each game counted so far with this number of heaps, the tallies that are yet to be given.
        let mut waiting = Vec::new();
        let mut left = limits;
        let mut next = move |row: usize, place: Place| {
            if row.is_multiple_of(scope.maxes.len() * scope.games.len()) {
                waiting.clear();
                left = limits;
            }
            let game = row % scope.games.len();
            if waiting.len() <= game {
                let search = self.search(&Place { max: largest, ..place.clone() }, left)?;
                let tallies = scope
                    .survey(&search, |survey| Ok(survey.tally_each(&scope.maxes, self.tuples)?))?;
                left =
                    left.holding(tallies[1..].iter().map(bytes_of).sum::<u64>() + BYTES_PER_PASS)?;
                waiting.push(tallies.into_iter());
            }
            Ok(Counted {
                place,
                tally: waiting[game].next().expect("a pass has a tally for each row"),
            })
        };
        // After an error the passes are out of step with the rows, so it is the last item.
        Ok(scope.places().enumerate().scan(true, move |is_sound, (row, place)| {
            let counted = is_sound.then(|| under(&limits, || next(row, place)))?;
            *is_sound = counted.is_ok();
            Some(counted)
        }))
    }

    fn search<'l>(&self, place: &Place, limits: Limits<'l>) -> Result<Search<'l>> {
        let search = self.scope.search(place, limits)?;
        let label = self.scope.condition.as_ref().map_or("", |condition| condition.text());
        Ok(match &self.checkpoints {
            Some(folder) => search.with_checkpoints(folder, label),
            None => search,
        })
    }
}

fn bytes_of(tally: &Tally) -> u64 {
    (size_of::<Tally>() + size_of::<u64>() * tally.histogram.capacity()) as u64
}
