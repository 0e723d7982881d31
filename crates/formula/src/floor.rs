//! A lower bound on a formula over all the positions that have a large heap.
//!
//! The positions are cut into blocks, each with an interval for every gap, and interval arithmetic
//! bounds the formula on a block. The blocks always cover the positions, so the least of their
//! bounds is sound whenever the cutting stops. Cutting only makes it sharper.

use std::{cmp::Reverse, collections::BinaryHeap};

use moore_rules::{Game, Heap, Limits};

use crate::{Bounds, Circuit, Formula, FormulaError, Node, Op};

/// The most intervals in all blocks together, and the most nodes that are bounded in all.
const MAX_INTERVALS: usize = 1 << 13;
const MAX_STEPS: usize = 1 << 21;

/// What is proved of a formula's values at some positions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Floor {
    /// They may be as low as any number.
    Unknown,
    /// None is lower than this.
    AtLeast(i128),
    /// There is no such position.
    Empty,
}

impl Formula {
    /// A bound on the values at the positions of `heaps` heaps that meet `condition`, and whose
    /// largest heap is `largest` or more, without end. It may be lower than the least of them.
    ///
    /// ```
    /// # use moore_formula::{Floor, Formula};
    /// # let (game, limits) = (moore_rules::Game::new(2, None)?, moore_rules::Limits::default());
    /// let (total, condition) = (Formula::parse("sum(x)")?, Formula::parse("x[0] > 0")?);
    /// assert_eq!(total.floor(&game, 3, 10, Some(&condition), &limits)?, Floor::AtLeast(12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn floor(
        &self,
        game: &Game,
        heaps: usize,
        largest: Heap,
        condition: Option<&Self>,
        limits: &Limits<'_>,
    ) -> Result<Floor, FormulaError> {
        if game.is_labelled() {
            return Ok(Floor::Unknown);
        }
        if let Some(condition) = condition
            && let Ok(bounds) = condition.region(game, heaps)
            && bounds.region.bound(heaps.saturating_sub(1)).is_some_and(|most| most < largest)
        {
            return Ok(Floor::Empty);
        }
        // For no `max`, so that nothing is folded away that holds only on a board.
        let compile = |formula: Option<&Self>| {
            let formula = formula.filter(|formula| !formula.looks_up());
            let compiled = formula.map(|formula| formula.compile_within(game, heaps, None, limits));
            compiled.transpose().map(|compiled| compiled.filter(|it| it.expect_number().is_ok()))
        };
        let (value, condition) = (compile(Some(self))?, compile(condition)?);
        let question = Question {
            value: value.as_ref().and_then(|value| value.circuit().ok()),
            condition: condition.as_ref().and_then(|condition| condition.circuit().ok()),
            largest,
        };
        question.floor(heaps, limits)
    }
}

/// The least and the greatest size of one gap.
type Interval = (Heap, Option<Heap>);

/// A formula with no circuit says nothing: the value is unbounded, and the condition may be true.
struct Question<'a> {
    value: Option<&'a Circuit>,
    condition: Option<&'a Circuit>,
    largest: Heap,
}

impl Question<'_> {
    fn floor(&self, heaps: usize, limits: &Limits<'_>) -> Result<Floor, FormulaError> {
        let circuits = self.value.iter().chain(&self.condition);
        let nodes: usize = circuits.map(|circuit| circuit.nodes().len()).sum();
        let cuts = (MAX_INTERVALS / heaps.max(1)).min(MAX_STEPS / nodes.max(1));
        let whole = vec![(0, None); heaps];
        // The lowest floor comes first, and of those the block that has been cut least.
        let mut blocks = BinaryHeap::from([Reverse((self.floor_of(&whole), 0, whole))]);
        for _ in 0..cuts {
            limits.check().map_err(FormulaError::stopped)?;
            let Some(Reverse((floor, turn, block))) = blocks.pop() else { break };
            let Some((turn, halves)) =
                (turn..turn + heaps).find_map(|turn| Some((turn, halves(block[turn % heaps])?)))
            else {
                return Ok(floor);
            };
            for half in halves {
                let mut part = block.clone();
                part[turn % heaps] = half;
                let floor = self.floor_of(&part).max(floor);
                blocks.extend((floor != Floor::Empty).then_some(Reverse((floor, turn + 1, part))));
            }
        }
        Ok(blocks.peek().map_or(Floor::Empty, |Reverse((floor, ..))| *floor))
    }

    fn floor_of(&self, block: &[Interval]) -> Floor {
        let to_bounds =
            |&(low, high): &Interval| Bounds { low: Some(low.into()), high: high.map(i128::from) };
        let gaps: Vec<Bounds> = block.iter().map(to_bounds).collect();
        let running_sum = |heap: &mut Bounds, &gap| {
            *heap = Bounds::of(Op::Add, *heap, gap);
            Some(*heap)
        };
        let mut heaps: Vec<Bounds> = gaps.iter().scan(Bounds::between(0, 0), running_sum).collect();
        // The last heap is large, and so is each that narrow gaps tie to it.
        let mut least = Some(i128::from(self.largest));
        for (heap, gap) in heaps.iter_mut().zip(&gaps).rev() {
            heap.low = heap.low.max(least);
            if heap.finite().is_some_and(|(low, high)| low > high) {
                return Floor::Empty;
            }
            least = heap.low.zip(gap.high).map(|(low, gap)| low - gap);
        }
        let output = |circuit| output(circuit, &heaps, &gaps);
        if self.condition.is_some_and(|condition| output(condition).is_within(0, 0)) {
            return Floor::Empty;
        }
        self.value.and_then(|value| output(value).low).map_or(Floor::Unknown, Floor::AtLeast)
    }
}

/// An interval in two parts, unless it is one number.
fn halves((low, high): Interval) -> Option<[Interval; 2]> {
    let middle =
        high.map_or(low.checked_mul(2), |high| (low < high).then(|| low.midpoint(high)))?;
    Some([(low, Some(middle)), (middle + 1, high)])
}

/// The bounds of a circuit's one output.
fn output(circuit: &Circuit, heaps: &[Bounds], gaps: &[Bounds]) -> Bounds {
    let mut bounds: Vec<Bounds> = Vec::with_capacity(circuit.nodes().len());
    for &node in circuit.nodes() {
        bounds.push(match node {
            Node::Constant(number) => Bounds::between(number, number),
            Node::Heap(index) => heaps[index],
            Node::Gap(index) => gaps[index],
            Node::Binary(op, a, b) => Bounds::sharp(op, bounds[a], bounds[b]),
            Node::Select(condition, a, _) if bounds[condition].is_at_least(1) => bounds[a],
            Node::Select(condition, _, b) if bounds[condition].is_within(0, 0) => bounds[b],
            Node::Select(_, a, b) => bounds[a].hull(bounds[b]),
            Node::Lookup(_) => Bounds::LOOKED_UP,
        });
    }
    bounds[circuit.outputs()[0]]
}
