//! The smallest heap, for cells of one word. Each position waits for the one before it, so this is
//! the serial part of the kernel, and it keeps its window in registers where it can.

use std::sync::Arc;

use super::{carry::Carry, reach::Reach, window::Span};
use crate::sweep::take::Take;
use crate::sweep::{Problem, planes::Plane};

pub(super) struct Scratch<C: Carry> {
    /// Stands in for a plane that does not exist.
    nothing: Vec<C::Word>,
    group: Vec<C::Word>,
    take: Option<Arc<[usize]>>,
}

impl<C: Carry> Scratch<C> {
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            nothing: Vec::new(),
            group: Vec::new(),
            take: problem.take.as_ref().map(Take::listed),
        }
    }
}

/// Solves the positions that differ only in their smallest heap.
#[inline(always)]
pub(super) fn solve<C: Carry>(
    carry: C,
    plane: Plane,
    span: Span,
    scratch: &mut Scratch<C>,
    above: Reach<'_, C::Word>,
    values: &mut [C::Value],
) {
    let len = values.len();
    if scratch.nothing.len() < len {
        scratch.nothing.resize(len, C::NOTHING);
    }
    let row = Row {
        carry,
        may_end: plane.may_end,
        if_kept: above.plane(plane.if_kept, len).unwrap_or(&scratch.nothing[..len]),
        if_lowered: above.plane(plane.if_lowered, len).unwrap_or(&scratch.nothing[..len]),
    };
    if let Some(amounts) = &scratch.take {
        return row.subtracting(amounts, &mut scratch.group, values);
    }
    match span {
        Span::Short(1) => row.short::<1>(values),
        Span::Short(2) => row.short::<2>(values),
        Span::Short(3) => row.short::<3>(values),
        Span::Short(4) => row.short::<4>(values),
        Span::Short(cap) | Span::Long(cap) => row.long(cap, &mut scratch.group, values),
        Span::Unbounded => {
            let mut window = C::NOTHING;
            for (at, value) in values.iter_mut().enumerate() {
                window = C::join(window, row.step(at, window, value));
            }
        }
    }
}

struct Row<'a, C: Carry> {
    carry: C,
    may_end: bool,
    if_kept: &'a [C::Word],
    if_lowered: &'a [C::Word],
}

impl<C: Carry> Row<'_, C> {
    /// Decides one position, and returns what a move reaches by dropping the heap to it.
    #[inline(always)]
    fn step(&self, at: usize, window: C::Word, value: &mut C::Value) -> C::Word {
        let own;
        (*value, own) = self.carry.settle(C::join(self.if_kept[at], window));
        if self.may_end { C::join(self.if_lowered[at], own) } else { self.if_lowered[at] }
    }

    #[inline(always)]
    fn short<const CAP: usize>(&self, values: &mut [C::Value]) {
        // ahead[d] joins what is known so far of the window `d` positions on.
        let mut ahead = [C::NOTHING; CAP];
        for (at, value) in values.iter_mut().enumerate() {
            let onward = self.step(at, ahead[0], value);
            for distance in 1..CAP {
                ahead[distance - 1] = C::join(ahead[distance], onward);
            }
            ahead[CAP - 1] = onward;
        }
    }

    /// Under a subtraction set. `past` is for what a drop to each size reaches.
    fn subtracting(&self, amounts: &[usize], past: &mut Vec<C::Word>, values: &mut [C::Value]) {
        past.clear();
        past.reserve_exact(values.len());
        for (at, value) in values.iter_mut().enumerate() {
            let drops = amounts.iter().map_while(|&amount| at.checked_sub(amount));
            let window = drops.fold(C::NOTHING, |window, size| C::join(window, past[size]));
            past.push(self.step(at, window, value));
        }
    }

    /// The scheme of [`Span::Long`].
    #[inline(always)]
    fn long(&self, cap: usize, group: &mut Vec<C::Word>, values: &mut [C::Value]) {
        group.clear();
        group.resize(cap.min(values.len()), C::NOTHING);
        for (number, values) in values.chunks_mut(cap).enumerate() {
            if number > 0 {
                for at in (1..cap).rev() {
                    group[at - 1] = C::join(group[at - 1], group[at]);
                }
            }
            let mut open = C::NOTHING;
            for (at, (value, cell)) in values.iter_mut().zip(group.iter_mut()).enumerate() {
                *cell = self.step(number * cap + at, C::join(open, *cell), value);
                open = C::join(open, *cell);
            }
        }
    }
}
