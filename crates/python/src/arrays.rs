//! Many positions at once, as the bytes of NumPy arrays.

use std::ffi::OsString;

use moore_census::embedded::{self, Collected};
use moore_nim::{Error, ErrorKind, Heap, Outcome};
use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedBytes, types::PyByteArray};

use crate::worker::attend;

/// The `.npy` file of the `list` command that has these words.
#[pyfunction]
pub(crate) fn list_array<'py>(
    words: Vec<OsString>,
    display: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let collected = Collected { array: Some(Vec::new()), ..Collected::default() };
    let output = attend(display, move |host| embedded::run(&words, collected, host))?;
    Ok(PyByteArray::new(display.py(), &output.collected.array.unwrap_or_default()))
}

/// The value of each position, or 0 for a loss and 1 for a win. Heaps and values are `uint64`.
#[pyfunction]
pub(crate) fn solve_array<'py>(
    flags: Vec<OsString>,
    positions: PyBackedBytes,
    heaps: usize,
    display: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyByteArray>> {
    if heaps == 0 {
        return Err(PyValueError::new_err("a position needs a heap"));
    }
    let values = attend(display, move |host| {
        embedded::with_solver(&flags, heaps, host, |mut solver, limits| {
            solver.with_moves = false;
            let rows = positions.as_chunks().0.chunks_exact(heaps);
            let bytes = rows.len() * size_of::<u64>();
            let limits = limits.holding(bytes as u64)?;
            let rows = rows.map(|row| Ok(row.iter().copied().map(Heap::from_ne_bytes).collect()));
            let mut values = Vec::with_capacity(bytes);
            solver.solve_each_in(
                &|_| Ok(solver.game.clone()),
                rows,
                limits,
                &mut |answer, _| {
                    let is_win = answer.outcome == Outcome::Win;
                    let value = answer.value.map_or(is_win.into(), |(_, value)| value);
                    let value = u64::try_from(value).map_err(|_| {
                        let message =
                            format!("the value of {} does not fit in 64 bits", answer.position);
                        Error::new(ErrorKind::Limit, message)
                    })?;
                    values.extend(value.to_ne_bytes());
                    Ok(())
                },
            )?;
            Ok(values)
        })
    })?;
    Ok(PyByteArray::new(display.py(), &values))
}
