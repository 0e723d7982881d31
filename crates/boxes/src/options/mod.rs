//! The options of a position that have one value, smallest first.
//!
//! With a cap a position has no more options than a halo has boxes, and each is looked up. With none
//! they are far too many. Then for each set of heaps that a move may lower, the digits that lead to the
//! value are kept as a [`Graph`], and the smallest options are its shortest paths.

mod graph;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow,
};

use moore_rules::{Heap, Limits, Meter, Order, Position, Ruleset, Stop};

use self::graph::{Branch, Graph};
use crate::values::Values;

/// What an option takes in a list or a tree that grows, besides its heaps.
const BYTES_PER_OPTION: usize = 96;

impl Values {
    /// The smallest `most` of the distinct options of these ascending heaps that have this `value`, in
    /// order. The winning moves are those of value 0. Gives `None` unless it covers the heaps.
    ///
    /// ```
    /// use moore_boxes::{Problem, Solver};
    /// use moore_rules::{Game, Limits};
    ///
    /// let mut nim = Solver::new(Problem::new(Game::new(1, None)?, 3))?;
    /// let board = nim.board(64, u64::MAX, Limits::default())?;
    /// let moves = board.options_of_value(&[5, 6, u64::MAX], 0, 10, Limits::default())?.unwrap();
    /// assert_eq!(moves[0].heaps(), [3, 5, 6]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn options_of_value(
        &self,
        heaps: &[Heap],
        value: u32,
        most: usize,
        limits: Limits<'_>,
    ) -> Result<Option<Vec<Position>>, Stop> {
        if !self.covers(heaps) {
            return Ok(None);
        }
        let find = if self.problem().game.reach().is_some() { looked_up } else { shortest_paths };
        find(self, heaps, value, most, limits).map(Some)
    }
}

fn looked_up(
    values: &Values,
    heaps: &[Heap],
    value: u32,
    most: usize,
    limits: Limits<'_>,
) -> Result<Vec<Position>, Stop> {
    let meter = Meter::new(limits);
    let mut found = BTreeSet::new();
    let mut look_up = |option: Position| {
        meter.spend(heaps.len())?;
        if values.value(option.heaps()) == Some(value) && found.insert(option) {
            if found.len() > most {
                found.pop_last();
            } else {
                meter.keep(BYTES_PER_OPTION + size_of_val(heaps))?;
            }
        }
        Ok(())
    };
    let mut result = Ok(());
    let _ = values.problem().game.try_for_each_option(heaps, &mut |option| {
        result = look_up(Position::sorting(option));
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    result.map(|()| found.into_iter().collect())
}

fn shortest_paths(
    values: &Values,
    heaps: &[Heap],
    value: u32,
    most: usize,
    limits: Limits<'_>,
) -> Result<Vec<Position>, Stop> {
    let meter = &Meter::new(limits);
    let mut graph = Graph::new(values, heaps, value, meter);
    let game = &values.problem().game;
    // One more, since a pattern may leave the position as it is.
    let room = most.saturating_add(game.is_labelled().into());
    let mut queue = Queue { branches: BTreeMap::new(), order: game.order(), room, meter };
    for pattern in game.patterns().map(|patterns| patterns.on(heaps.len())).unwrap_or_default() {
        graph.add_pattern(&pattern)?.map_or(Ok(()), |branch| queue.push(branch))?;
    }
    for count in game.counts_from(heaps) {
        for_each_set(heaps, count, &mut Vec::new(), &mut |lowered| {
            graph.add(lowered)?.map_or(Ok(()), |branch| queue.push(branch))
        })?;
    }
    let mut found = Vec::new();
    while let Some((option, branches)) = queue.pop() {
        for branch in &branches {
            let most_surplus = queue.largest_total() - option.total();
            graph.split(branch, most_surplus).try_for_each(|branch| queue.push(branch))?;
        }
        found.extend((option.heaps() != heaps).then_some(option));
    }
    found.truncate(most);
    Ok(found)
}

/// Branches by their smallest option. Two sets of heaps may give the same one.
struct Queue<'a> {
    branches: BTreeMap<Position, Vec<Branch>>,
    order: Order,
    /// How many more options are wanted. A branch that comes after so many is dropped.
    room: usize,
    meter: &'a Meter<'a>,
}

impl Queue<'_> {
    fn push(&mut self, branch: Branch) -> Result<(), Stop> {
        let bytes = 3 * (BYTES_PER_OPTION + size_of_val(&branch.smallest[..]));
        self.meter.spend(1)?;
        self.meter.keep(bytes)?;
        self.branches.entry(self.order.position(&branch.smallest[..])).or_default().push(branch);
        if self.branches.len() > self.room
            && let Some((_, dropped)) = self.branches.pop_last()
        {
            self.meter.release(bytes * dropped.len());
        }
        Ok(())
    }

    fn pop(&mut self) -> Option<(Position, Vec<Branch>)> {
        self.branches.pop_first().inspect(|_| self.room -= 1)
    }

    /// No option with a larger total is wanted.
    fn largest_total(&self) -> u128 {
        let last = self.branches.last_key_value().filter(|_| self.branches.len() == self.room);
        last.map_or(u128::MAX, |(option, _)| option.total())
    }
}

/// Visits each way to extend the ascending indices `chosen` to `count` heaps that are not empty. Of
/// equal heaps it takes only the first ones.
fn for_each_set(
    heaps: &[Heap],
    count: usize,
    chosen: &mut Vec<usize>,
    visit: &mut impl FnMut(&[usize]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    if chosen.len() == count {
        return visit(chosen);
    }
    let first = chosen.last().map_or(0, |last| last + 1);
    for index in first..=heaps.len() - (count - chosen.len()) {
        if heaps[index] > 0 && (index == first || heaps[index - 1] < heaps[index]) {
            chosen.push(index);
            for_each_set(heaps, count, chosen, visit)?;
            chosen.pop();
        }
    }
    Ok(())
}
