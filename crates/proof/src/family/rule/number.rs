//! An integer that depends on a marked word. It may have no bound, and is then turned into a machine
//! only when it is known which [`View`] of it is wanted.

use std::rc::Rc;

use moore_rules::{Heap, MAX_HEAPS};

use super::{
    gather::Gathering,
    machine::Machine,
    setting::{Context, Found, Halt, checked, unsupported},
    tally::{Count, Tally},
    view::View,
};
use crate::family::word::{Lasso, Letter};

/// The deepest nesting of parts.
const MAX_DEPTH: usize = 100;

/// The sum of a machine's value, a tally and multiples of other parts.
#[derive(Debug, Clone)]
pub(super) struct Number {
    finite: Rc<Machine>,
    tally: Tally,
    /// A part stays when its factor is 0, since it may raise an error.
    parts: Vec<(i128, Rc<Part>)>,
    /// A bound on its magnitude, at any position that the interpreter takes.
    size: i128,
    depth: usize,
}

#[derive(Debug)]
enum Part {
    Choice {
        condition: Rc<Machine>,
        if_true: Number,
        if_false: Number,
    },
    /// Rounded down. The divisor is positive.
    Quotient(Number, i128),
    /// Over every place of the mark.
    Sum(Number, Letter),
}

impl From<Machine> for Number {
    fn from(finite: Machine) -> Self {
        let (low, high) = finite.range();
        let size = high.max(low.saturating_neg());
        Self { finite: Rc::new(finite), tally: Tally::default(), parts: Vec::new(), size, depth: 0 }
    }
}

impl Number {
    pub(super) fn constant(value: i128, context: &Context<'_>) -> Found<Self> {
        Machine::by_case(|_| Some(value), context).map(Self::from)
    }

    pub(super) fn count(count: Count, context: &Context<'_>) -> Found<Self> {
        let size = if let Count::Level(..) = count { Heap::MAX.into() } else { MAX_HEAPS as i128 };
        Ok(Self { tally: Tally::of(count), size, ..Self::constant(0, context)? })
    }

    /// Its machine, if it is known to have finitely many values.
    pub(super) fn as_finite(&self) -> Option<&Machine> {
        (self.tally.is_zero() && self.parts.is_empty()).then_some(&self.finite)
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        self.as_finite()?.as_constant()
    }

    /// The count and the constant of which it is the sum, if it is one.
    pub(super) fn as_offset(&self) -> Option<(Count, i128)> {
        let (count, 1) = self.tally.as_single()? else { return None };
        Some((count, self.finite.as_constant().filter(|_| self.parts.is_empty())?))
    }

    /// `self + factor * other`
    pub(super) fn plus(&self, factor: i128, other: &Self, context: &Context<'_>) -> Found<Self> {
        let times = |number: i128| checked(number.checked_mul(factor));
        let add = |a: i128, b| checked(a.checked_add(times(b)?));
        let mut parts = self.parts.clone();
        for (coefficient, part) in &other.parts {
            parts.push((times(*coefficient)?, Rc::clone(part)));
        }
        context.meter.spend(parts.len())?;
        context.meter.keep(size_of_val(&parts[..]))?;
        Ok(Self {
            finite: Rc::new(self.finite.join(&other.finite, add, context)?),
            tally: self.tally.plus(factor, &other.tally)?,
            parts,
            size: checked(self.size.checked_add(times(other.size)?.abs()))?,
            depth: self.depth.max(other.depth),
        })
    }

    /// `self + constant`
    pub(super) fn shifted(&self, constant: i128, context: &Context<'_>) -> Found<Self> {
        self.plus(1, &Self::constant(constant, context)?, context)
    }

    /// `if_true if condition else if_false`
    pub(super) fn choice(
        condition: &Machine,
        if_true: &Self,
        if_false: &Self,
        context: &Context<'_>,
    ) -> Found<Self> {
        if let Some(condition) = condition.as_constant() {
            return Ok(if condition == 0 { if_false } else { if_true }.clone());
        }
        if let (Some(if_true), Some(if_false)) = (if_true.as_finite(), if_false.as_finite()) {
            return condition.select(if_true, if_false, context).map(Self::from);
        }
        let size = if_true.size.max(if_false.size);
        let depth = if_true.depth.max(if_false.depth);
        let condition = Rc::new(condition.clone());
        let part = Part::Choice { condition, if_true: if_true.clone(), if_false: if_false.clone() };
        Self::of_part(part, size, depth, context)
    }

    /// `self // divisor`, for a positive divisor.
    pub(super) fn quotient(&self, divisor: i128, context: &Context<'_>) -> Found<Self> {
        Self::of_part(Part::Quotient(self.clone(), divisor), self.size, self.depth, context)
    }

    /// Its sum over every place of `mark`.
    pub(super) fn summed(&self, mark: Letter, context: &Context<'_>) -> Found<Self> {
        let size = checked(self.size.checked_mul(MAX_HEAPS as i128 + 1))?;
        Self::of_part(Part::Sum(self.clone(), mark), size, self.depth, context)
    }

    fn of_part(part: Part, size: i128, inner_depth: usize, context: &Context<'_>) -> Found<Self> {
        if inner_depth == MAX_DEPTH {
            return unsupported("its arithmetic is nested too deeply");
        }
        let parts = vec![(1, Rc::new(part))];
        Ok(Self { parts, size, depth: inner_depth + 1, ..Self::constant(0, context)? })
    }

    /// 0, with its errors.
    pub(super) fn errors(&self, context: &Context<'_>) -> Found<Machine> {
        self.seen(View::Modulo(1), context)
    }

    /// 1 where it is not 0, and else 0.
    pub(super) fn truth(&self, context: &Context<'_>) -> Found<Machine> {
        self.seen(View::Clamp(-1, 1), context)?.map(i128::abs, context)
    }

    /// 1 where it is below `other`, and else 0.
    pub(super) fn is_below(&self, other: &Self, context: &Context<'_>) -> Found<Machine> {
        other.plus(-1, self, context)?.seen(View::Clamp(0, 1), context)
    }

    /// The machine that gives `view` of it.
    pub(super) fn seen(&self, view: View, context: &Context<'_>) -> Found<Machine> {
        if let Some(finite) = self.as_finite() {
            return finite.map(|value| view.of(value), context);
        }
        let (least, most) = self.finite.range();
        let view_of_rest = match view {
            View::Modulo(_) => view,
            View::Clamp(low, high) => {
                View::Clamp(checked(low.checked_sub(most))?, checked(high.checked_sub(least))?)
            }
        };
        let rest = match self.rest_seen(view_of_rest, context) {
            Err(Halt::OppositeSigns) => self.as_one_sum(context)?.seen(view_of_rest, context),
            rest => rest,
        }?;
        self.finite.join(&rest, |a, b| Ok(view.of(checked(a.checked_add(b))?)), context)
    }

    /// The tally and the parts, in `view` or in one that sees more.
    fn rest_seen(&self, view: View, context: &Context<'_>) -> Found<Machine> {
        if self.parts.is_empty() {
            return self.tally.seen(view, context);
        }
        let view = view.for_adding()?;
        self.parts.iter().try_fold(self.tally.seen(view, context)?, |total, (factor, part)| {
            total.join(&part.seen(view, context)?, |a, b| view.add(a, *factor, b), context)
        })
    }

    /// The tally and the parts as one sum, if they are sums over one mark and a multiple of `n`. The
    /// terms of that may have one sign, as in `n - sum(h % 2 for h in x)`.
    fn as_one_sum(&self, context: &Context<'_>) -> Found<Part> {
        let Some(&Part::Sum(_, mark)) = self.parts.first().map(|(_, part)| &**part) else {
            return Err(Halt::OppositeSigns);
        };
        let mut term = Self::constant(0, context)?;
        match self.tally.as_single() {
            Some((Count::Heaps, factor)) => {
                let before = Self::count(Count::HeapsBefore(mark), context)?;
                let has_heap = before.is_below(&Self::count(Count::Heaps, context)?, context)?;
                term = term.plus(factor, &has_heap.into(), context)?;
            }
            _ if self.tally.is_zero() && self.parts.len() > 1 => {}
            _ => return Err(Halt::OppositeSigns),
        }
        for (factor, part) in &self.parts {
            match &**part {
                Part::Sum(own, over) if *over == mark => term = term.plus(*factor, own, context)?,
                _ => return Err(Halt::OppositeSigns),
            }
        }
        Ok(Part::Sum(term, mark))
    }
}

impl Part {
    /// The machine that gives `view` of it, or a view that sees more.
    fn seen(&self, view: View, context: &Context<'_>) -> Found<Machine> {
        match self {
            Self::Choice { condition, if_true, if_false } => condition.select(
                &if_true.seen(view, context)?,
                &if_false.seen(view, context)?,
                context,
            ),
            &Self::Quotient(ref dividend, divisor) => {
                let times = |number: i128| checked(number.checked_mul(divisor));
                let wider = match view {
                    View::Modulo(modulus) => View::Modulo(times(modulus)?),
                    View::Clamp(low, high) => View::Clamp(times(low)?, times(high)?),
                };
                dividend.seen(wider, context)?.map(|value| value.div_euclid(divisor), context)
            }
            Self::Sum(term, mark) => {
                let view = view.for_adding()?;
                let copies = match view {
                    View::Modulo(_) => Lasso { threshold: 1, period: view.width()? },
                    View::Clamp(..) => Lasso { threshold: view.width()?, period: 1 },
                };
                let sum = Gathering { combine: &|a, b| view.add(a, 1, b), neutral: 0, copies };
                sum.over(&term.seen(view, context)?, *mark, context)
            }
        }
    }
}
