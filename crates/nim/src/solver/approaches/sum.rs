//! Answers where every move touches one heap, from the values of single heaps.

use std::{sync::Arc, time::Duration};

use moore_proof::GapDiagram;
use moore_rules::{Game, Heap, Limits, Measure, Meter, Position};
use moore_solve::OneHeap;

use crate::{
    error::{Error, ErrorKind, Result},
    one_heap,
    solver::{
        approach::{Approach, Attempt, Bid, Effort},
        method::Method,
        options::{Options, admit_options},
        oracle::{Oracle, out_of_reach, whole_line_if_it_fits},
        question::Question,
    },
};

pub(super) struct BySum<'a> {
    question: Question<'a>,
    /// One search serves the whole batch. There is none if no position of it is a sum.
    heap: Option<Arc<OneHeap>>,
    measure: Measure,
}

impl<'a> BySum<'a> {
    pub(super) fn new(question: Question<'a>, positions: &[Position]) -> Self {
        let game = question.game;
        let sums = positions.iter().map(Position::heaps).filter(|heaps| game.is_sum(heaps.len()));
        let most_heaps = sums.clone().map(<[Heap]>::len).max().unwrap_or(0);
        let measure = one_heap::measure_for(question.measure, most_heaps);
        let largest = sums.filter_map(<[Heap]>::last).max();
        let heap = largest.and_then(|&largest| OneHeap::new(game, measure, largest));
        Self { question, heap: heap.map(Arc::new), measure }
    }
}

impl Approach for BySum<'_> {
    fn bid(&self, position: &Position, limits: Limits<'_>) -> Result<Bid> {
        let is_sum = self.question.game.is_sum(position.heaps().len());
        let Some(heap) = self.heap.as_ref().filter(|_| is_sum) else { return Ok(Bid::Pass) };
        let time = heap.most_time();
        let fits = time == Duration::ZERO || limits.holding(heap.most_bytes()).is_ok();
        Ok(Bid::IfPeriodic { at_worst: fits.then_some(time) })
    }

    fn attempt(&mut self, _: &Position, effort: Effort, limits: Limits<'_>) -> Result<Attempt> {
        let heap = self.heap.as_mut().ok_or_else(|| Error::internal("a sum has no heap"))?;
        // It is shared only once it is complete.
        if let Some(heap) = Arc::get_mut(heap) {
            let searched = match effort {
                Effort::AtMost(time) => one_heap::look(heap, time, limits),
                Effort::LastHope => one_heap::look(heap, Duration::MAX, limits),
                Effort::Full => one_heap::finish(heap, limits),
            };
            match searched {
                Err(error) if error.kind() == ErrorKind::Limit && effort != Effort::Full => {
                    return Ok(Attempt::GaveUp(error.message()));
                }
                searched => searched?,
            }
        }
        let values = Values::Searched(heap.clone());
        Attempt::by(Sum { game: self.question.game.clone(), measure: self.measure, values })
    }

    fn bytes(&self) -> u64 {
        self.heap.as_ref().map_or(0, |heap| heap.bytes())
    }
}

/// The nim-sum of the heaps' values. With one heap those may be outcomes.
pub(super) struct Sum {
    game: Game,
    measure: Measure,
    values: Values,
}

enum Values {
    Searched(Arc<OneHeap>),
    Certified(GapDiagram),
}

impl Sum {
    /// By a claim about a sum that has been proved.
    pub(super) fn certified(game: &Game, claim: &GapDiagram) -> Self {
        Self {
            game: game.clone(),
            measure: Measure::Grundy,
            values: Values::Certified(claim.clone()),
        }
    }

    fn of_heap(&self, heap: Heap) -> Result<u64> {
        let value = match &self.values {
            Values::Searched(values) => values.value(heap),
            Values::Certified(claim) => Some(claim.levels()[0].child(0, heap)),
        };
        value.map(u64::from).ok_or_else(|| out_of_reach(&Position::sorting([heap])))
    }

    fn of_heaps(&self, heaps: &[Heap]) -> Result<u64> {
        heaps.iter().try_fold(0, |sum, &heap| Ok(sum ^ self.of_heap(heap)?))
    }
}

impl Oracle for Sum {
    fn game(&self) -> &Game {
        &self.game
    }

    fn method(&self) -> Method {
        match &self.values {
            Values::Searched(heap) => Method::Sum { period: heap.period() },
            Values::Certified(claim) => Method::Sum { period: claim.period() },
        }
    }

    fn measure(&self) -> Measure {
        self.measure
    }

    fn value(&self, position: &Position, _: &Limits<'_>) -> Result<u128> {
        self.of_heaps(position.heaps()).map(u128::from)
    }

    fn covers(&self, position: &Position) -> bool {
        let heaps = position.heaps();
        let adds_up = self.measure == Measure::Grundy || heaps.len() == 1;
        adds_up && self.game.is_sum(heaps.len()) && self.of_heaps(heaps).is_ok()
    }

    fn bytes(&self) -> u64 {
        if let Values::Searched(heap) = &self.values { heap.bytes() } else { 0 }
    }

    fn options_of_value(
        &self,
        position: &Position,
        value: Heap,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<Options> {
        admit_options(&self.game, position, most, limits)?;
        let heaps = position.heaps();
        let change = self.of_heaps(heaps)? ^ value;
        let meter = Meter::new(*limits);
        let mut found = Vec::new();
        for index in
            (0..heaps.len()).filter(|&index| index == 0 || heaps[index - 1] != heaps[index])
        {
            let heap = heaps[index];
            let wanted = self.of_heap(heap)? ^ change;
            for amount in
                self.game.runs_from(heap).into_iter().flatten().take_while(|&amount| amount <= heap)
            {
                meter.spend(1)?;
                if self.of_heap(heap - amount)? != wanted {
                    continue;
                }
                if found.len() == most {
                    return Ok(Options::of(position, found, false));
                }
                found.push(Position::sorting(
                    [&heaps[..index], &[heap - amount], &heaps[index + 1..]].concat(),
                ));
            }
        }
        Ok(Options::of(position, found, true))
    }

    fn longest_line(&self, start: &Position) -> usize {
        whole_line_if_it_fits(start)
    }
}
