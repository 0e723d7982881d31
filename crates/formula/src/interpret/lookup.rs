//! Runs `loss`, `grundy` and `remoteness`.

use moore_rules::{Heap, Measure, check_heap_count};

use super::Interpreter;
use crate::{
    ErrorKind, FormulaError, datum::Datum, error::Result, faults, lookup::Unsolved, meter::Buffers,
    span::Span, syntax::Expr,
};

impl Interpreter<'_, '_> {
    /// The true value of the position whose heaps are in `iterable`.
    pub(super) fn look_up(
        &mut self,
        measure: Measure,
        iterable: &Expr,
        span: Span,
    ) -> Result<i128> {
        let lookup = self.lookup.ok_or_else(|| faults::no_lookup(span))?;
        let source = self.source(iterable)?;
        let items = self.collect(source)?;
        let heaps = self.meter.try_collect(items.iter().map(|item| heap(item, iterable.span)))?;
        let refused = |why: String| FormulaError::new(ErrorKind::Limit, span, why);
        // With no heaps the game is over, as it is with an empty one.
        let heaps = if heaps.is_empty() { &[0] } else { &heaps[..] };
        check_heap_count(heaps.len()).map_err(|error| refused(error.to_string()))?;
        let position = self.order.position(heaps);
        match lookup.value(measure, &position, &self.meter.left()?) {
            Ok(value) => Ok(value.into()),
            Err(Unsolved::Stopped(stop)) => Err(FormulaError::stopped(stop)),
            Err(Unsolved::Refused(why)) => Err(refused(why)),
        }
    }
}

fn heap(item: &Datum, span: Span) -> Result<Heap> {
    let number = item.number(span)?;
    Heap::try_from(number).map_err(|_| {
        if number < 0 {
            faults::value_error(span, format!("a heap cannot be negative, and this has {number}"))
                .help("leave such positions out, with `and` or with a condition on the board")
        } else {
            let message = format!("a heap of {number} is past the largest, {}", Heap::MAX);
            FormulaError::new(ErrorKind::Limit, span, message)
        }
    })
}
