//! Finds a position whose word leads to a failing pair, or shows that there is none.
//!
//! A word counts only if it fits the origin from which it is read: it has that number of heaps, and
//! its first gaps put each guard in that class.

use std::collections::HashSet;

use moore_rules::{MAX_HEAPS, Meter, Position};

use super::{
    options::{Options, Origin},
    pairs::Pairs,
    rule::Automaton,
    word::{HEAP, RISE},
};
use crate::{
    ProofError, Reason,
    automata::{Numbering, Predecessors},
    profiles::cell::{Cell, Content, position_with_gaps},
};

/// What it costs to ask whether a cell holds a position.
const STEPS_PER_CELL: usize = 200;

/// A position with as few heaps as can be found at which the rule fails, if there is any.
pub(super) fn find(
    rule: &Automaton,
    options: &Options,
    pairs: &Pairs,
    meter: &Meter<'_>,
) -> Result<Option<Position>, ProofError> {
    let mut search = Search::new(options, pairs, rule.setting.guarded_gaps(), meter)?;
    let mut tried = HashSet::new();
    let mut situations = HashSet::new();
    for heaps in options.origins[0].heaps.. {
        search.look_ahead(heaps)?;
        // These two decide what happens for this number of heaps, and what they are for the next.
        let origins = options.origins_for(heaps, rule);
        let after_guards = search.doomed_with[heaps - search.guarded_gaps];
        if !situations.insert((origins.start, after_guards)) {
            break;
        }
        for (origin, &start) in options.origins[origins.clone()].iter().zip(&pairs.starts[origins])
        {
            meter.spend(1)?;
            if !search.is_doomed(start, heaps)
                || !tried.insert((start, &origin.classes, after_guards))
            {
                continue;
            }
            if let Some(gaps) = search.gaps_from(start, origin, heaps, &mut Vec::new())? {
                if heaps > MAX_HEAPS {
                    return Err(Reason::FailsPastMostHeaps(heaps).into());
                }
                return position_with_gaps(&gaps).map(Some).ok_or(Reason::FailsPast64Bits.into());
            }
        }
    }
    if search.has_doubts { Err(Reason::DoubtfulProfile.into()) } else { Ok(None) }
}

/// The sizes `least + step * t` of a gap, for `t >= 0`.
#[derive(Clone, Copy)]
struct Sizes {
    least: i128,
    step: i128,
}

struct Search<'a> {
    options: &'a Options,
    pairs: &'a Pairs,
    guarded_gaps: usize,
    meter: &'a Meter<'a>,
    before_rise: Predecessors,
    /// Sets of states.
    doomed: Numbering<'a, Vec<bool>>,
    /// For each number of heaps, the set from which some word with just so many leads to a failure.
    doomed_with: Vec<usize>,
    /// Whether some failing word may or may not be that of a position.
    has_doubts: bool,
}

impl<'a> Search<'a> {
    fn new(
        options: &'a Options,
        pairs: &'a Pairs,
        guarded_gaps: usize,
        meter: &'a Meter<'a>,
    ) -> Result<Self, ProofError> {
        let rises = (0..pairs.next.len()).map(|state| (state, pairs.next.after(state, RISE)));
        let before_rise = Predecessors::new(pairs.next.len(), rises);
        let mut doomed = Numbering::new(usize::MAX, meter).counting(Vec::len);
        let doomed_with = vec![doomed.number(pairs.fails.clone())?];
        Ok(Self {
            options,
            pairs,
            guarded_gaps,
            meter,
            before_rise,
            doomed,
            doomed_with,
            has_doubts: false,
        })
    }

    /// Extends `doomed_with` as far as `heaps`.
    fn look_ahead(&mut self, heaps: usize) -> Result<(), ProofError> {
        while self.doomed_with.len() <= heaps {
            self.meter.spend(self.pairs.next.len())?;
            let fewer = self.doomed_with.len() - 1;
            let is_goal = |state: usize| self.is_doomed(self.pairs.next.after(state, HEAP), fewer);
            let states = self.before_rise.reaching(is_goal);
            self.doomed_with.push(self.doomed.number(states)?);
        }
        Ok(())
    }

    fn is_doomed(&self, state: usize, heaps: usize) -> bool {
        self.doomed.items()[self.doomed_with[heaps]][state]
    }

    /// The gaps of a failing position of `origin` whose first gaps are as in `chosen`, which lead to
    /// the doomed `state`.
    fn gaps_from(
        &mut self,
        state: usize,
        origin: &Origin,
        heaps: usize,
        chosen: &mut Vec<Sizes>,
    ) -> Result<Option<Vec<i128>>, ProofError> {
        if chosen.len() == self.guarded_gaps {
            let Some(mut gaps) = self.member(origin, chosen)? else { return Ok(None) };
            let mut state = state;
            while gaps.len() < heaps {
                let (sizes, next) = self.doomed_gaps(state, heaps - gaps.len())?[0];
                gaps.push(sizes.least);
                state = next;
            }
            return Ok(Some(gaps));
        }
        for (sizes, next) in self.doomed_gaps(state, heaps - chosen.len())? {
            chosen.push(sizes);
            if let Some(gaps) = self.gaps_from(next, origin, heaps, chosen)? {
                return Ok(Some(gaps));
            }
            chosen.pop();
        }
        Ok(None)
    }

    /// All sizes of the next gap after which a failure can still come with `heaps` heaps in all, the
    /// smallest first, and the states after their heap.
    fn doomed_gaps(&self, state: usize, heaps: usize) -> Result<Vec<(Sizes, usize)>, ProofError> {
        let mut risen = Numbering::new(usize::MAX, self.meter);
        risen.number(state)?;
        let rises = risen
            .explore(1, |&state, _| Ok::<_, ProofError>(self.pairs.next.after(state, RISE)))?;
        let seen = rises.len();
        let threshold = rises.after(seen - 1, RISE);
        let sizes = |gap: usize| Sizes {
            least: gap as i128,
            step: if gap < threshold { 0 } else { (seen - threshold) as i128 },
        };
        let after_heap = risen.items().iter().map(|&state| self.pairs.next.after(state, HEAP));
        let doomed = after_heap.enumerate().filter(|&(_, next)| self.is_doomed(next, heaps - 1));
        Ok(doomed.map(|(gap, next)| (sizes(gap), next)).collect())
    }

    /// First gaps of these sizes at which each guard is in the origin's class.
    fn member(
        &mut self,
        origin: &Origin,
        sizes: &[Sizes],
    ) -> Result<Option<Vec<i128>>, ProofError> {
        self.meter.spend(STEPS_PER_CELL)?;
        let guards = &self.options.guards;
        let ranges = guards.iter().zip(&origin.classes).map(|(guard, &class)| {
            let low = class.checked_sub(1).map(|below| guard.cuts[below]);
            (low, guard.cuts.get(class).map(|cut| cut - 1))
        });
        let cell = Cell {
            start: sizes.iter().map(|sizes| sizes.least).collect(),
            steps: sizes.iter().map(|sizes| sizes.step).collect(),
            guards,
            ranges: ranges.collect(),
        };
        let content = cell.content(&self.meter.left()?)?;
        self.has_doubts |= matches!(content, Content::Unknown);
        Ok(if let Content::Holds(gaps) = content { Some(gaps) } else { None })
    }
}
