//! The smallest heap. Each position waits for the one before it, so this is
//! the serial part of the kernel, and it keeps its window in registers where it can.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};
use moore_rules::Play;

use super::{
    carry::{Carry, FixedSets},
    reach::Reach,
    window::Span,
};
use crate::{
    isa::Isa,
    sweep::{Problem, planes::Plane, take::Take},
};

/// The most words of a cell for which the loop is compiled.
const MAX_WIDTH: usize = 8;

/// Whether [`solve`] serves for cells of this width.
pub(super) fn applies(problem: &Problem, width: usize) -> bool {
    width == 1 || width <= MAX_WIDTH && problem.take.is_none()
}

pub(super) struct Scratch<C: Carry> {
    /// Stands in for a plane that does not exist.
    nothing: Vec<C::Word>,
    group: Vec<C::Word>,
    take: Option<Arc<[usize]>>,
    play: Play,
    isa: Isa,
}

impl<C: Carry> Scratch<C> {
    pub(super) fn new(problem: &Problem) -> Self {
        Self {
            nothing: Vec::new(),
            group: Vec::new(),
            take: problem.take.as_ref().map(Take::listed),
            play: problem.play,
            isa: problem.isa,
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
    let words = values.len() * carry.width();
    if scratch.nothing.len() < words {
        scratch.nothing.resize(words, C::NOTHING);
    }
    let nothing = &scratch.nothing[..words];
    let row = Row {
        carry,
        may_end: plane.may_end,
        if_empty: above.plane(plane.if_empty, words).unwrap_or(nothing),
        if_kept: above.plane(plane.if_kept, words).unwrap_or(nothing),
        if_lowered: above.plane(plane.if_lowered, words).unwrap_or(nothing),
    };
    let group_of = |cap: usize| cap.min(values.len()) * carry.width();
    if !C::IS_ONE_WORD {
        let group = emptied::<C>(&mut scratch.group, group_of(span.cap().unwrap_or(usize::MAX)));
        return row.wide(scratch.isa, scratch.play, group, values);
    }
    if let Some(amounts) = &scratch.take {
        return row.subtracting(amounts, &mut scratch.group, values);
    }
    match span {
        Span::Short(1) => row.short::<1>(values),
        Span::Short(2) => row.short::<2>(values),
        Span::Short(3) => row.short::<3>(values),
        Span::Short(4) => row.short::<4>(values),
        Span::Short(cap) | Span::Long(cap) | Span::Distinct(cap) => {
            row.long(emptied::<C>(&mut scratch.group, group_of(cap)), values);
        }
        Span::Unbounded => {
            let mut window = C::NOTHING;
            for (at, value) in values.iter_mut().enumerate() {
                window = C::join(window, row.step(at, window, value));
            }
        }
    }
}

#[inline(always)]
fn emptied<C: Carry>(cells: &mut Vec<C::Word>, words: usize) -> &mut [C::Word] {
    cells.clear();
    cells.resize(words, C::NOTHING);
    cells
}

struct Row<'a, C: Carry> {
    carry: C,
    may_end: bool,
    if_empty: &'a [C::Word],
    if_kept: &'a [C::Word],
    if_lowered: &'a [C::Word],
}

impl<C: Carry> Row<'_, C> {
    /// Decides one position, and returns what a move reaches by dropping the heap to it.
    #[inline(always)]
    fn step(&self, at: usize, window: C::Word, value: &mut C::Value) -> C::Word {
        let own;
        let kept = if at == 0 { self.if_empty[0] } else { self.if_kept[at] };
        (*value, own) = self.carry.settle(C::join(kept, window));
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

    /// For cells of several words, under any cap or none.
    #[inline(never)]
    fn wide(&self, isa: Isa, play: Play, group: &mut [C::Word], values: &mut [C::Value]) {
        macro_rules! widths {
            ($($words:literal)*) => {
                match self.carry.width() {
                    $($words => self.fixed(isa, FixedSets::<$words>(play), group, values),)*
                    _ => unreachable!("no cell here is wider than {MAX_WIDTH} words"),
                }
            };
        }
        if const { !C::IS_ONE_WORD } {
            widths!(2 3 4 5 6 7 8);
        }
    }

    #[inline(always)]
    fn fixed<F: Carry>(&self, isa: Isa, carry: F, group: &mut [C::Word], values: &mut [C::Value]) {
        let row = Row {
            carry,
            may_end: self.may_end,
            if_empty: cast_slice(self.if_empty),
            if_kept: cast_slice(self.if_kept),
            if_lowered: cast_slice(self.if_lowered),
        };
        isa.run(
            #[inline(always)]
            move || row.long(cast_slice_mut(group), cast_slice_mut(values)),
        );
    }

    /// The scheme of [`Span::Long`]. `group` is empty, and has a cell for each amount that fits the row.
    #[inline(always)]
    fn long(&self, group: &mut [C::Word], values: &mut [C::Value]) {
        let cap = group.len();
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
