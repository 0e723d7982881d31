//! Places in a word: the turns of a loop, and the heap or the gap at an index.

use moore_formula::typed::Sequence;

use super::{
    machine::{END_MARK, Machine},
    number::Number,
    setting::{Context, Found, unsupported},
    tally::{Count, START},
    view::View,
};
use crate::family::word::Letter;

/// The largest offset or step.
const MAX_INDEX: usize = 1_000;

/// Whether a loop has a turn for the place of `mark`, and its index in that turn. The mark of the
/// first turn is at the start of the word.
pub(super) fn turn(
    mark: Letter,
    [first, end, step]: [Number; 3],
    context: &Context<'_>,
) -> Found<(Machine, Number)> {
    let (Some(first), Some((Count::Heaps, past_last)), Some(step)) =
        (first.as_constant(), end.as_offset(), step.as_constant())
    else {
        return unsupported(
            "a slice or a range of varying length does not go from a constant to `n` less one, in \
             constant steps",
        );
    };
    for number in [first, -past_last, step] {
        small(number)?;
    }
    let turn = Number::count(Count::HeapsBefore(mark), context)?;
    let index = turn.shifted(first, context)?;
    let phase = turn.seen(View::Modulo(step), context)?;
    let is_in_step = |is_inside, phase| Ok(is_inside & i128::from(phase == 0));
    Ok((index.is_below(&end, context)?.join(&phase, is_in_step, context)?, index))
}

/// `x[index]` or `g[index]`.
pub(super) fn entry(sequence: Sequence, index: &Number, context: &Context<'_>) -> Found<Number> {
    let (mark, offset) = match (index.as_constant(), index.as_offset()) {
        (_, Some((Count::Heaps, back @ ..0))) => return from_end(sequence, small(-back)?, context),
        (Some(offset), _) => (START, offset),
        (_, Some((Count::HeapsBefore(mark), offset @ 0..))) => (mark, offset),
        _ => {
            return unsupported(
                "an index is not a constant, `n` less a constant, or a loop's index plus a \
                 constant that keeps it from being negative",
            );
        }
    };
    let is_inside = index.is_below(&Number::count(Count::Heaps, context)?, context)?;
    let errors = Machine::product(
        [&is_inside],
        |[is_inside]| Ok((is_inside == Some(1)).then_some(0)),
        context,
    )?;
    after(sequence, mark, small(offset)?, context)?.plus(1, &errors.into(), context)
}

fn from_end(sequence: Sequence, back: usize, context: &Context<'_>) -> Found<Number> {
    if back > context.family.least_heaps() {
        return unsupported("it counts back by more heaps than the first game has");
    }
    context.setting.expect_last_heaps(back)?;
    after(sequence, END_MARK, context.setting.last_heaps - back, context)
}

/// The entry that follows the mark, or [`START`], by `offset` heaps.
fn after(sequence: Sequence, mark: Letter, offset: usize, context: &Context<'_>) -> Found<Number> {
    let level = |heaps| Number::count(Count::Level(mark, heaps), context);
    match sequence {
        Sequence::Heaps => level(offset + 1),
        Sequence::Gaps => level(offset + 1)?.plus(-1, &level(offset)?, context),
    }
}

fn small(number: i128) -> Found<usize> {
    match usize::try_from(number) {
        Ok(small @ ..=MAX_INDEX) => Ok(small),
        _ => unsupported("an index or a step is negative where it may not be, or is above 1,000"),
    }
}
