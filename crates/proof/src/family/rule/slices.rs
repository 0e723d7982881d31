//! Ranges, and slices of `x` and `g`.

use super::{
    number::Number,
    setting::{Context, Found, unsupported},
    tally::Count,
    value::{Kind, Run, Source, Value, small},
};

/// An end of a range.
#[derive(Clone, Copy)]
enum End {
    At(usize),
    /// `n` less this.
    Back(usize),
}

/// `range(start, stop, step)`
pub(super) fn range(bounds: [Option<Number>; 3], context: &Context<'_>) -> Found<Value> {
    members(Source::Indices, bounds, context)
}

/// `list[start:stop:step]`
pub(super) fn slice(list: Run, bounds: [Option<Number>; 3], context: &Context<'_>) -> Found<Value> {
    members(list.as_whole()?, bounds, context)
}

fn members(
    source: Source,
    [start, stop, step]: [Option<Number>; 3],
    context: &Context<'_>,
) -> Found<Value> {
    let step = match step.map_or(Some(1), |step| step.as_constant()) {
        Some(step @ 1..) => small(step)?,
        _ => return unsupported("a step is not a positive constant"),
    };
    let start = start.map_or(Ok(End::At(0)), |start| end(&start, source, context))?;
    let stop = stop.map_or(Ok(End::Back(0)), |stop| end(&stop, source, context))?;
    let indices: Vec<Number> = match (start, stop) {
        (End::At(start), End::Back(short_by)) => {
            return Ok(Value::Run(Run { source, start, short_by, step }));
        }
        (End::At(start), End::At(stop))
            if source == Source::Indices || stop <= context.family.least_heaps() =>
        {
            let index = |index: usize| Number::constant(index as i128, context);
            (start..stop).step_by(step).map(index).collect::<Found<_>>()?
        }
        (End::Back(start), End::Back(stop)) => {
            let heaps = Number::count(Count::Heaps, context)?;
            let index = |back: usize| heaps.shifted(-(back as i128), context);
            (stop + 1..=start).rev().step_by(step).map(index).collect::<Found<_>>()?
        }
        _ => return unsupported("a slice or a range has another length in the first games"),
    };
    if source == Source::Indices {
        return Ok(Value::List(Kind::Range, indices.into_iter().map(Value::Number).collect()));
    }
    let members = indices.iter().map(|index| source.at(index, context).map(Value::Number));
    Ok(Value::List(Kind::List, members.collect::<Found<_>>()?))
}

fn end(bound: &Number, source: Source, context: &Context<'_>) -> Found<End> {
    let is_slice = source != Source::Indices;
    let back = match (bound.as_constant(), bound.as_offset()) {
        (Some(back @ ..0), _) if is_slice => small(-back)?,
        (Some(index), _) => return small(index).map(End::At),
        (_, Some((Count::Heaps, back))) => small(-back)?,
        _ => return unsupported("an end of a slice or a range is not a constant, or `n` less one"),
    };
    // Python would count from the end again, or stop at the start.
    if is_slice && back > context.family.least_heaps() {
        return unsupported("it counts back by more heaps than the first game has");
    }
    Ok(End::Back(back))
}
