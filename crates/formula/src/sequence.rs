//! What the interpreter and the compiler share about lists: their kinds, sizes and indexes.

use std::rc::Rc;

use moore_rules::Meter;

use crate::{
    FormulaError, MAX_NESTING, MAX_SIZE,
    error::Result,
    faults::{type_error, unordered, value_error},
    meter::{Buffer, Buffers},
    span::Span,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    List,
    Tuple,
    Range,
}

/// How much a value holds. Lists can share their parts, so it is tracked and not measured.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    pub size: usize,
    depth: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Sequence<T> {
    pub kind: Kind,
    pub items: Rc<Buffer<T>>,
    pub extent: Extent,
}

impl<T> Sequence<T> {
    pub(crate) fn new(
        kind: Kind,
        items: Buffer<T>,
        extent_of: impl Fn(&T) -> Extent,
        span: Span,
    ) -> Result<Self> {
        let extent = items.iter().map(extent_of).fold(Extent::default(), |whole, item| Extent {
            size: whole.size.saturating_add(item.size + 1),
            depth: whole.depth.max(item.depth + 1),
        });
        if extent.size > MAX_SIZE || extent.depth > MAX_NESTING {
            return Err(FormulaError::too_large(span));
        }
        Ok(Self { kind, items: items.into(), extent })
    }
}

impl<T: Clone> Sequence<T> {
    /// The items of `self + other`.
    pub(crate) fn joined(&self, other: &Self, meter: &Meter<'_>) -> Result<Buffer<T>> {
        let len = self.items.len() + other.items.len();
        meter.collect(len, self.items.iter().chain(other.items.iter()).cloned())
    }

    /// The items of `self * times`.
    pub(crate) fn repeated(&self, times: i128, meter: &Meter<'_>, span: Span) -> Result<Buffer<T>> {
        let len = (times.max(0).checked_mul(self.items.len() as i128))
            .and_then(|len| usize::try_from(len).ok())
            .filter(|&len| len <= MAX_SIZE)
            .ok_or_else(|| FormulaError::too_large(span))?;
        // Python refuses such a count even where the result would be empty.
        if i64::try_from(times).is_err() {
            return Err(value_error(span, "a list is repeated by a count that is past 63 bits"));
        }
        meter.collect(len, self.items.iter().cycle().cloned())
    }

    /// The item at an index, which counts from the end if it is negative.
    pub(crate) fn item(&self, index: i128, span: Span) -> Result<T> {
        let len = self.items.len();
        let place = usize::try_from(if index < 0 { index + len as i128 } else { index }).ok();
        let item = place.and_then(|place| self.items.get(place)).cloned();
        item.ok_or_else(|| {
            value_error(span, format!("index {index} is out of range for a list of {len}"))
        })
    }

    /// The items of `self[start:stop:step]`.
    pub(crate) fn sliced(
        &self,
        bounds: [Option<i128>; 3],
        meter: &Meter<'_>,
        span: Span,
    ) -> Result<Buffer<T>> {
        let places = places(self.items.len(), bounds, span)?;
        meter.try_collect(places.map(|place| self.item(place, span)))
    }
}

/// The places that `[start:stop:step]` takes from a list of `len`.
pub(crate) fn places(
    len: usize,
    [start, stop, step]: [Option<i128>; 3],
    span: Span,
) -> Result<impl ExactSizeIterator<Item = i128> + use<>> {
    let len = len as i128;
    let step = step.unwrap_or(1);
    let least = if step > 0 { 0 } else { -1 };
    let most = least + len;
    let clamped = |index: i128| (if index < 0 { index + len } else { index }).clamp(least, most);
    let first = if step > 0 { least } else { most };
    let last = if step > 0 { most } else { least };

    range(&[start.map_or(first, clamped), stop.map_or(last, clamped), step], span)
}

/// The numbers of `range(arguments)`.
pub(crate) fn range(
    arguments: &[i128],
    span: Span,
) -> Result<impl ExactSizeIterator<Item = i128> + use<>> {
    let (start, stop, step) = match *arguments {
        [start, stop, step] => (start, stop, step),
        [start, stop] => (start, stop, 1),
        _ => (0, arguments[0], 1),
    };
    if step == 0 {
        return Err(value_error(span, "the step is 0"));
    }
    let is_empty = if step > 0 { start >= stop } else { start <= stop };
    let distance = if is_empty { 0 } else { start.abs_diff(stop) };
    let len = usize::try_from(distance.div_ceil(step.unsigned_abs()))
        .ok()
        .filter(|&len| len <= MAX_SIZE)
        .ok_or_else(|| FormulaError::too_large(span))?;
    // Each number lies between `start` and `stop`, so it is right even if the product wraps.
    Ok((0..len).map(move |place| start.wrapping_add(step.wrapping_mul(place as i128))))
}

/// Whether sequences of these kinds can be equal. Python says that a list is never a tuple, which
/// is so seldom what was meant that it is an error here.
pub(crate) fn can_be_equal(left: Kind, right: Kind, span: Span) -> Result<bool> {
    if let (Kind::List, Kind::Tuple) | (Kind::Tuple, Kind::List) = (left, right) {
        let error = type_error(span, "a list is compared with a tuple, which it can never equal");
        return Err(
            error.help("use the same brackets on both sides, or convert with `list` or `tuple`")
        );
    }
    Ok(left == right)
}

/// Checks that sequences of these kinds have an order.
pub(crate) fn check_ordered(left: Kind, right: Kind, span: Span) -> Result<()> {
    if can_be_equal(left, right, span)? && left != Kind::Range {
        Ok(())
    } else {
        Err(unordered(span))
    }
}
