//! What the interpreter and the compiler share about lists: their kinds, sizes, indexes and errors.

use std::rc::Rc;

use crate::{ErrorKind, FormulaError, MAX_NESTING, MAX_SIZE, Op, error::Result, syntax::Span};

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
    pub items: Rc<[T]>,
    pub extent: Extent,
}

impl<T> Sequence<T> {
    pub(crate) fn new(
        kind: Kind,
        items: Vec<T>,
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
    /// The items of `self * times`.
    pub(crate) fn repeated(&self, times: i128, span: Span) -> Result<Vec<T>> {
        let len = (times.max(0).checked_mul(self.items.len() as i128))
            .and_then(|len| usize::try_from(len).ok())
            .filter(|&len| len <= MAX_SIZE);
        Ok(self
            .items
            .iter()
            .cycle()
            .take(len.ok_or_else(|| FormulaError::too_large(span))?)
            .cloned()
            .collect())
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
        [start, stop, step]: [Option<i128>; 3],
        span: Span,
    ) -> Result<Vec<T>> {
        let (len, step) = (self.items.len() as i128, step.unwrap_or(1));
        let (least, most) = if step > 0 { (0, len) } else { (-1, len - 1) };
        let clamped =
            |index: i128| (if index < 0 { index + len } else { index }).clamp(least, most);
        let (first, last) = if step > 0 { (least, most) } else { (most, least) };
        let places =
            range(&[start.map_or(first, clamped), stop.map_or(last, clamped), step], span)?;
        places.into_iter().map(|place| self.item(place, span)).collect()
    }
}

/// The numbers of `range(arguments)`.
pub(crate) fn range(arguments: &[i128], span: Span) -> Result<Vec<i128>> {
    let (start, stop, step) = match *arguments {
        [start, stop, step] => (start, stop, step),
        [start, stop] => (start, stop, 1),
        _ => (0, arguments[0], 1),
    };
    if step == 0 {
        return Err(value_error(span, "the step is 0"));
    }
    let is_before_stop = |number: &i128| if step > 0 { *number < stop } else { *number > stop };
    if is_before_stop(&start) && start.abs_diff(stop) / step.unsigned_abs() > MAX_SIZE as u128 {
        return Err(FormulaError::too_large(span));
    }
    Ok(std::iter::successors(Some(start), |number| number.checked_add(step))
        .take_while(is_before_stop)
        .collect())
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

pub(crate) fn type_error(span: Span, message: impl Into<String>) -> FormulaError {
    FormulaError::new(ErrorKind::Type, span, message)
}

pub(crate) fn value_error(span: Span, message: impl Into<String>) -> FormulaError {
    FormulaError::new(ErrorKind::Value, span, message)
}

pub(crate) fn unordered(span: Span) -> FormulaError {
    type_error(span, "only two numbers, two lists or two tuples have an order")
}

pub(crate) fn not_a_number(span: Span) -> FormulaError {
    type_error(span, "a number is needed here, and this is a list")
}

pub(crate) fn not_a_list(span: Span) -> FormulaError {
    type_error(span, "a list is needed here, and this is a number")
}

pub(crate) fn bad_operands(op: Op, span: Span) -> FormulaError {
    match op {
        Op::Add => type_error(span, "`+` joins two numbers, two lists or two tuples"),
        _ => type_error(span, "this operator needs numbers, and is given a list")
            .help("apply it to each item, as in `[h % 3 for h in x]`"),
    }
}

pub(crate) fn stray_generator(span: Span) -> FormulaError {
    type_error(span, "a generator can only be iterated over")
        .help("put it in square brackets to make a list")
}

pub(crate) fn wrong_length(targets: usize, items: usize, span: Span) -> FormulaError {
    value_error(span, format!("{items} items cannot be unpacked into {targets} names"))
}
