//! Lets many positions share one search, and keeps each search only while it is wanted.

use std::collections::HashMap;

use moore_rules::{Limits, Position, Ruleset};

use super::{
    plan::{Need, Plan, Subject},
    searched::Searched,
};
use crate::{error::Result, solver::oracle::Oracle};

/// What setting up a search costs, in positions.
const OVERHEAD: u64 = 20_000;

/// A position is offered to this many of the latest groups.
const GROUPS_TRIED: usize = 4;

/// The searches for a list of positions.
pub(in crate::solver) struct Searches<'a> {
    positions: &'a [Position],
    /// What the searches may take between them.
    limits: Limits<'a>,
    groups: Vec<Group<'a>>,
    /// The oracles in memory, by their groups.
    solved: HashMap<usize, Searched>,
    solved_bytes: u64,
}

/// Positions that are all below one root.
struct Group<'a> {
    subject: Subject<'a>,
    root: Position,
    need: Need,
    /// Places in the list, which ascend once the group is whole.
    members: Vec<usize>,
    cost: u64,
}

impl<'a> Searches<'a> {
    pub(in crate::solver) fn new(positions: &'a [Position], limits: Limits<'a>) -> Self {
        Self { positions, limits, groups: Vec::new(), solved: HashMap::new(), solved_bytes: 0 }
    }

    /// Groups the positions at the places `wanted`, and returns the group of each place. A position
    /// joins a group if that costs no more than a search of its own would. Fails, before anything is
    /// solved, if some position cannot be searched alone.
    pub(in crate::solver) fn group(
        &mut self,
        subject: Subject<'a>,
        mut wanted: Vec<(usize, Need)>,
    ) -> Result<Vec<Option<usize>>> {
        let positions = self.positions;
        let first_group = self.groups.len();
        wanted.sort_unstable_by_key(|&(at, _)| {
            std::cmp::Reverse((positions[at].heaps().len(), &positions[at], at))
        });
        let mut group_of = vec![None; positions.len()];
        for (at, need) in wanted {
            self.limits.check()?;
            let tried = self.groups.len().saturating_sub(GROUPS_TRIED).max(first_group);
            let group = self.place(subject, &positions[at], need, tried)?;
            self.groups[group].members.push(at);
            group_of[at] = Some(group);
        }
        self.groups.iter_mut().for_each(|group| group.members.sort_unstable());
        Ok(group_of)
    }

    /// The group, from `first` on, that `position` joins or starts.
    fn place(
        &mut self,
        subject: Subject<'a>,
        position: &Position,
        need: Need,
        first: usize,
    ) -> Result<usize> {
        let limits = self.limits;
        let cost = |root: &Position, need| {
            Plan::new(subject, root, need, limits)
                .map(|plan| plan.search.board().positions() + OVERHEAD)
        };
        let mut alone = None;
        for (number, group) in self.groups.iter_mut().enumerate().skip(first) {
            // Positions with more heaps come first.
            let heaps = position.padded_to(group.root.heaps().len());
            let larger = group.root.heaps().iter().zip(heaps).map(|(&a, b)| a.max(b));
            let root = subject.game.order().position(larger.collect::<Vec<_>>());
            if root == group.root && group.need == Need::Table {
                return Ok(number);
            }
            let apart = group.cost + *alone.get_or_insert(cost(position, need)?);
            let Ok(plan) = Plan::new(subject, &root, group.need.and(need), limits) else {
                continue;
            };
            let together = plan.search.board().positions() + OVERHEAD;
            if together <= apart {
                // Once a table is the smaller, it serves whoever joins, at no further cost.
                group.need = plan.need;
                group.root = root;
                group.cost = together;
                return Ok(number);
            }
        }
        let cost = alone.map_or_else(|| cost(position, need), Ok)?;
        self.groups.push(Group {
            subject,
            root: position.clone(),
            need,
            members: Vec::new(),
            cost,
        });
        Ok(self.groups.len() - 1)
    }

    /// The oracle of a group. If it is not in memory, others may be dropped to make room for it.
    pub(in crate::solver) fn oracle(&mut self, number: usize) -> Result<&Searched> {
        if !self.solved.contains_key(&number) {
            let group = &self.groups[number];
            let plan = Plan::unchecked(group.subject, &group.root, group.need, self.limits)?;
            if !self.solved.is_empty()
                && plan.admit(self.limits.holding(self.solved_bytes)?).is_err()
            {
                self.solved.clear();
                self.solved_bytes = 0;
            }
            let members = group.members.iter().map(|&at| &self.positions[at]);
            let oracle = plan.run(members, self.limits.holding(self.solved_bytes)?)?;
            self.solved_bytes += oracle.bytes();
            self.solved.insert(number, oracle);
        }
        Ok(&self.solved[&number])
    }

    /// Drops the oracle of a group if the position at `place` was its last.
    pub(in crate::solver) fn release(&mut self, number: usize, place: usize) {
        if self.groups[number].members.last() == Some(&place)
            && let Some(oracle) = self.solved.remove(&number)
        {
            self.solved_bytes -= oracle.bytes();
        }
    }
}
