//! The plan of a count that ranks share: what each can offer, and what all agree on.

use std::fmt;

use bytesize::ByteSize;
use moore_rules::Measure;

use super::Search;
use crate::{
    SolveError,
    plan::{Candidate, Engine},
    sweep::{Choice, KernelId, Problem, positions_by_wave, sharing_kernel},
};

/// How ranks share a board. It displays as one line.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Sharing {
    /// The kernel that every rank runs, with its memory on the one that needs most.
    pub kernel: Candidate,
    /// The number of ranks.
    pub ranks: usize,
    /// The number of strips that are dealt out.
    pub strips: usize,
    /// The sizes of the largest heap in each strip.
    pub width: usize,
    /// The share of their time for which the ranks work, if every position takes as long as another and
    /// messages take none. It is missing where it would be slow to work out.
    pub efficiency: Option<f64>,
}

/// The ways in which one rank could run. They come in the same order on every rank.
pub(super) struct Offers {
    pub problem: Problem,
    pub candidates: Vec<Candidate>,
    choices: Vec<Choice>,
    /// The bytes that are needed beside the kernel's.
    kept: u64,
}

impl Search<'_> {
    /// How so many ranks, each like this one, would count the board. Solves nothing.
    pub fn sharing(&self, ranks: usize) -> Result<Sharing, SolveError> {
        let mut offers = vec![self.offers(0, ranks.max(1), 0)?];
        for rank in 1..ranks {
            offers.push(self.offers(rank, ranks, 0)?);
        }
        let all: Vec<_> = offers.iter().map(|offers| offers.candidates.clone()).collect();
        let chosen = best_for_all(&all);
        offers.iter().try_for_each(|offers| self.accept(offers, chosen).map(drop))?;
        Ok(offers[0].sharing(&all, chosen))
    }

    /// Fails if the board cannot be shared, or if no way to do so fits this rank beside `kept` bytes.
    pub(super) fn offers(
        &self,
        rank: usize,
        ranks: usize,
        kept: u64,
    ) -> Result<Offers, SolveError> {
        let refusal = |needs: &str| {
            SolveError::Unsuitable(format!("ranks share only the wavefront, which needs {needs}"))
        };
        if !self.game.is_by_counts() {
            return Err(refusal("a game that is given by `k` or `touch`"));
        }
        if self.table.is_some() || self.given.is_some() || self.engine != Engine::Sweep {
            return Err(refusal("the sweep, and no table or other engine"));
        }
        let kernel = sharing_kernel(self.measure);
        let whole = self.problem(&self.board);
        kernel.applies(&whole).map_err(refusal)?;
        let problem = whole.for_rank(rank, ranks);
        let kept = kept.saturating_add(self.overhead(&self.board));
        let room = self.memory_limit().saturating_sub(kept);
        let settings = kernel.applies(&problem).map_err(refusal)?;
        let choices: Vec<_> =
            settings.into_iter().map(|setting| Choice { kernel, setting }).collect();
        let candidates: Vec<_> =
            choices.iter().map(|choice| choice.candidate(&problem, room)).collect();
        let smallest = (0..choices.len()).min_by_key(|&at| candidates[at].memory);
        let needs = if self.measure == Measure::Outcome { "fewer heaps" } else { "fewer moves" };
        let smallest = smallest.ok_or_else(|| refusal(needs))?;
        let offers = Offers { problem, candidates, choices, kept };
        self.accept(&offers, smallest)?;
        Ok(offers)
    }

    /// The choice at this place among the offers, if it fits.
    pub(super) fn accept(&self, offers: &Offers, chosen: usize) -> Result<Choice, SolveError> {
        let Candidate { fits, memory, .. } = offers.candidates[chosen];
        if !fits {
            return Err(self.too_large(memory.saturating_add(offers.kept), None));
        }
        Ok(offers.choices[chosen])
    }
}

/// Given the candidates of each rank, the place of the fastest that fits all, or else of the smallest.
pub(super) fn best_for_all(all: &[Vec<Candidate>]) -> usize {
    let key = |&at: &usize| {
        let is_too_large = all.iter().any(|own| !own[at].fits);
        let cost =
            |own: &Vec<Candidate>| if is_too_large { own[at].memory } else { own[at].nanoseconds };
        (is_too_large, all.iter().map(cost).max())
    };
    (0..all[0].len()).min_by_key(key).expect("each rank offers something")
}

impl Offers {
    pub(super) fn place_of(&self, id: &KernelId) -> Option<usize> {
        self.choices.iter().position(|choice| choice.id() == *id)
    }

    pub(super) fn first_id(&self) -> KernelId {
        self.choices[0].id()
    }

    pub(super) fn sharing(&self, all: &[Vec<Candidate>], chosen: usize) -> Sharing {
        let share = self.problem.share.as_ref().expect("offers are for a share");
        let largest = all.iter().map(|own| &own[chosen]).max_by_key(|own| own.memory);
        let kernel = largest.expect("there is a rank").clone();
        let loads = kernel
            .low_heaps
            .and_then(|low_heaps| positions_by_wave(&self.problem, share, low_heaps));
        let efficiency = loads.map(|loads| {
            // A wave takes as long as its busiest rank does.
            let busiest = |wave: usize| loads.iter().map(|own| own[wave]).fold(0.0, f64::max);
            let time: f64 = (0..loads[0].len()).map(busiest).sum();
            self.problem.board.positions() as f64 / (time * share.ranks as f64)
        });
        Sharing {
            kernel,
            ranks: share.ranks,
            strips: share.strips(),
            width: share.width,
            efficiency,
        }
    }
}

impl fmt::Display for Sharing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kernel, ranks, strips, width, efficiency } = self;
        let memory = ByteSize(kernel.memory);
        write!(
            f,
            "sweep, {kernel} on one thread; ranks: {ranks}, of up to {memory}; strips: {strips}, of width {width}"
        )?;
        efficiency.iter().try_for_each(|share| write!(f, "; modelled efficiency {share:.2}"))
    }
}
