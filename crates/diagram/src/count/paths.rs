//! Sums the paths of a diagram, level by level, by the total of their gaps.

use std::collections::HashMap;

use moore_rules::{Heap, Meter, Stop};

use super::{
    fraction::{Fraction, short_common_period},
    number::{Number, Sign, as_index},
    polynomial::{Polynomial, Term},
};
use crate::diagram::{Diagram, Level, Node};

/// Up to this largest heap, following every gap is as quick as summing a cycle.
const SMALL_HEAP: usize = 16;

/// Which paths are summed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Losses,
    /// The losses, each weighted by the number of orders of its heaps.
    LosingTuples,
    Values,
}

/// What the paths in one sum have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Kind {
    /// An index into [`Denominators`].
    denominator: usize,
    /// For tuples, how many heaps equal the last one, itself included. Otherwise 1.
    run: u32,
}

/// For each node of a level, the numerator of each kind of path to it, sorted by kind.
type Sums = Vec<Vec<(Kind, Polynomial)>>;

/// The paths of a diagram that are wanted, and have no heap above `largest`.
pub(super) struct Paths<'a> {
    diagram: &'a Diagram,
    wanted: Wanted,
    largest: usize,
}

impl<'a> Paths<'a> {
    pub(super) fn new(diagram: &'a Diagram, wanted: Wanted, largest: Heap) -> Self {
        Self { diagram, wanted, largest: as_index(largest) }
    }

    /// For each value from 0, fractions in whose sum the coefficient of `z^h` counts the paths to it
    /// with the largest heap `h`. That holds for every `h` up to `largest`.
    pub(super) fn sum(&self, meter: &Meter<'_>) -> Result<Vec<Vec<Fraction>>, Stop> {
        let levels = self.diagram.levels();
        let useful = self.useful_children(meter)?;
        let kept_before = meter.kept();
        let mut denominators = Denominators::none();
        let mut one = Polynomial::default();
        one.add(Sign::Plus, &[(0, Number::ONE)], 0, 0, meter)?;
        let mut sums: Sums = vec![vec![(Kind { denominator: 0, run: 0 }, one)]];
        for (heaps, (level, useful)) in (1..).zip(levels.iter().zip(&useful)) {
            let last_bytes = meter.kept() - kept_before;
            meter.keep(useful.len() * size_of::<Vec<Kind>>())?;
            let mut step = Step {
                paths: self,
                heaps,
                useful,
                sums: useful.iter().map(|_| Vec::new()).collect(),
                denominators: Denominators::default(),
                meter,
            };
            step.cross(level, sums, &denominators)?;
            Step { sums, denominators, .. } = step;
            meter.release(last_bytes);
            meter.progress(heaps.into(), levels.len() as u64);
        }
        let mut by_value = Vec::new();
        for sums in sums {
            let fractions = sums.into_iter().map(|(kind, numerator)| {
                let periods = denominators.lists[kind.denominator].clone();
                meter.keep(size_of::<Fraction>() + size_of_val(periods.as_slice()))?;
                Ok(Fraction { numerator: numerator.into_coefficients(meter)?, periods })
            });
            by_value.push(fractions.collect::<Result<_, Stop>>()?);
        }
        Ok(by_value)
    }

    /// For each level, whether each of its children leads to a wanted value.
    fn useful_children(&self, meter: &Meter<'_>) -> Result<Vec<Vec<bool>>, Stop> {
        let levels = self.diagram.levels();
        let values =
            levels.last().into_iter().flat_map(Level::iter).flat_map(|node| node.children());
        let highest = match self.wanted {
            Wanted::Values => values.copied().filter(|&value| value != Diagram::OUTSIDE).max(),
            Wanted::Losses | Wanted::LosingTuples => None,
        };
        meter.keep(self.diagram.nodes())?;
        let mut useful = vec![vec![true; highest.unwrap_or(0) as usize + 1]];
        for level in levels[1..].iter().rev() {
            meter.spend(level.len())?;
            let below = &useful[useful.len() - 1];
            useful.push(level.iter().map(|node| any_useful(node.children(), below)).collect());
        }
        useful.reverse();
        Ok(useful)
    }
}

fn is_useful(child: u32, useful: &[bool]) -> bool {
    useful.get(child as usize) == Some(&true)
}

fn any_useful(children: &[u32], useful: &[bool]) -> bool {
    children.iter().any(|&child| is_useful(child, useful))
}

/// Products of factors `1 - z^period`, each as its periods in ascending order.
#[derive(Default)]
struct Denominators {
    lists: Vec<Vec<usize>>,
    indexes: HashMap<Vec<usize>, usize>,
    /// The index of the product of each denominator of the level before with each period.
    products: HashMap<(usize, Option<usize>), usize>,
}

impl Denominators {
    /// Only the empty product.
    fn none() -> Self {
        Self { lists: vec![Vec::new()], ..Self::default() }
    }

    /// The index here of the denominator `index` of `before`, with one more factor if there is one.
    fn product(
        &mut self,
        before: &Self,
        index: usize,
        period: Option<usize>,
        meter: &Meter<'_>,
    ) -> Result<usize, Stop> {
        /// The entries in the three tables, which double as they grow.
        const BYTES_PER_PRODUCT: usize = 256;
        if let Some(&product) = self.products.get(&(index, period)) {
            return Ok(product);
        }
        let mut list = [before.lists[index].as_slice(), period.as_slice()].concat();
        list.sort_unstable();
        meter.keep(BYTES_PER_PRODUCT + 2 * size_of_val(list.as_slice()))?;
        let product = *self.indexes.entry(list).or_insert_with_key(|list| {
            self.lists.push(list.clone());
            self.lists.len() - 1
        });
        self.products.insert((index, period), product);
        Ok(product)
    }
}

/// The crossing of one level, and the sums that it makes for the next.
struct Step<'s, 'l> {
    paths: &'s Paths<'s>,
    /// The heaps that a path has once it has crossed.
    heaps: u32,
    useful: &'s [bool],
    sums: Sums,
    denominators: Denominators,
    meter: &'s Meter<'l>,
}

impl Step<'_, '_> {
    fn cross(&mut self, level: &Level, sums: Sums, before: &Denominators) -> Result<(), Stop> {
        // One period for a whole level keeps the denominators few, however many levels there are.
        let shared = short_common_period(level.iter().filter_map(|node| self.own_period(node)));
        for (node, sums) in level.iter().zip(sums) {
            let period = shared.or_else(|| self.own_period(node));
            let mut sums = sums.into_iter().peekable();
            // For tuples: the paths of one denominator, which a gap above 0 gives the same run.
            let mut all_runs = Polynomial::default();
            while let Some((kind, sum)) = sums.next() {
                let denominator =
                    self.denominators.product(before, kind.denominator, period, self.meter)?;
                let new_run = Kind { denominator, run: 1 };
                let terms = sum.into_terms();
                if self.paths.wanted != Wanted::LosingTuples {
                    self.follow_gaps(node, 0, period, &terms, new_run)?;
                    continue;
                }
                // The orders of `heaps` heaps are `heaps!` over the factorial of each run.
                let same_run = Kind { denominator, run: kind.run + 1 };
                self.follow_zero(
                    node,
                    period,
                    &scaled(&terms, self.heaps, same_run.run),
                    same_run,
                )?;
                all_runs.add(Sign::Plus, &terms, 0, self.paths.largest, self.meter)?;
                if sums.peek().is_none_or(|(next, _)| next.denominator != kind.denominator) {
                    let terms = scaled(&std::mem::take(&mut all_runs).into_terms(), self.heaps, 1);
                    self.follow_gaps(node, 1, period, &terms, new_run)?;
                }
            }
        }
        Ok(())
    }

    fn has_useful_cycle(&self, node: Node<'_>) -> bool {
        any_useful(&node.children()[node.prefix()..], self.useful)
    }

    /// The node's period, unless its gaps are few enough to follow one by one.
    fn own_period(&self, node: Node<'_>) -> Option<usize> {
        let repeats = self.paths.largest > SMALL_HEAP.max(node.children().len());
        (repeats && self.has_useful_cycle(node)).then(|| node.period())
    }

    /// Extends `terms` by each gap from `least` on. With a period the weights are multiplied by
    /// `1 - z^period`, which cancels each gap that has the same child as the gap a period before.
    fn follow_gaps(
        &mut self,
        node: Node<'_>,
        least: usize,
        period: Option<usize>,
        terms: &[Term],
        kind: Kind,
    ) -> Result<(), Stop> {
        let Some((lowest, _)) = terms.first() else { return Ok(()) };
        let end = match period {
            Some(period) => node.prefix().max(least) + period,
            None if self.has_useful_cycle(node) => usize::MAX,
            None => node.prefix(),
        };
        let end = end.min((self.paths.largest - lowest).saturating_add(1));
        self.meter.spend(end)?;
        for gap in least..end {
            let child = node.child(gap as Heap);
            let earlier = (period.and_then(|period| gap.checked_sub(period)))
                .filter(|&earlier| earlier >= least)
                .map(|earlier| node.child(earlier as Heap));
            if earlier == Some(child) {
                continue;
            }
            self.add(child, kind, Sign::Plus, terms, gap)?;
            if let Some(earlier) = earlier {
                self.add(earlier, kind, Sign::Minus, terms, gap)?;
            }
        }
        Ok(())
    }

    /// As [`Step::follow_gaps`], for the gap 0 alone.
    fn follow_zero(
        &mut self,
        node: Node<'_>,
        period: Option<usize>,
        terms: &[Term],
        kind: Kind,
    ) -> Result<(), Stop> {
        self.add(node.child(0), kind, Sign::Plus, terms, 0)?;
        period.map_or(Ok(()), |period| self.add(node.child(0), kind, Sign::Minus, terms, period))
    }

    fn add(
        &mut self,
        child: u32,
        kind: Kind,
        sign: Sign,
        terms: &[Term],
        shift: usize,
    ) -> Result<(), Stop> {
        if !is_useful(child, self.useful) {
            return Ok(());
        }
        // After the last heap the run matters no more.
        let is_last = self.heaps as usize == self.paths.diagram.heaps();
        let kind = if is_last { Kind { run: 1, ..kind } } else { kind };
        let sums = &mut self.sums[child as usize];
        let at = sums.partition_point(|(other, _)| *other < kind);
        if sums.get(at).is_none_or(|(other, _)| *other != kind) {
            // The list has room for four at first, and then doubles.
            let entries = if sums.is_empty() { 4 } else { 2 };
            self.meter.keep(entries * size_of::<(Kind, Polynomial)>())?;
            sums.insert(at, (kind, Polynomial::default()));
        }
        sums[at].1.add(sign, terms, shift, self.paths.largest, self.meter)
    }
}

fn scaled(terms: &[Term], factor: u32, divisor: u32) -> Vec<Term> {
    terms.iter().map(|(power, number)| (*power, number.scaled(factor, divisor))).collect()
}
