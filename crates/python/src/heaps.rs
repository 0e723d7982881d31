//! A position as Python gives it.

use moore_nim::{Heap, input};
use pyo3::prelude::*;

use crate::errors::exception;

/// The heaps of a position that is text, or a list of integers.
pub(crate) fn heaps_of(position: &Bound<'_, PyAny>) -> PyResult<Vec<Heap>> {
    if let Ok(heaps) = position.extract::<Vec<Heap>>()
        && !heaps.is_empty()
    {
        return Ok(heaps);
    }
    // The reader says what is wrong with a number that is no heap.
    let words = match position.extract::<String>() {
        Ok(text) => vec![text],
        Err(_) => {
            position.try_iter()?.map(|heap| heap?.str()?.extract()).collect::<PyResult<_>>()?
        }
    };
    input::position(&words).map_err(exception)
}
