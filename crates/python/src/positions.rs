//! The jobs on single positions.

use moore_nim::{Error, ErrorKind, Heap, Outcome, input};
use pyo3::{exceptions::PyValueError, prelude::*, pybacked::PyBackedBytes, types::PyByteArray};

use crate::{
    call::{Call, Output},
    errors::exception,
    game::Game,
    in_place::if_short,
    keywords::{Keywords, needed},
    worker::attend,
};

/// A position of more heaps is not tried in place: a closed form does not look at the clock.
const FEW_HEAPS: usize = 64;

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

#[pyfunction]
pub(crate) fn solve(
    game: &Game,
    position: &Bound<'_, PyAny>,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let heaps = heaps_of(position)?;
    let may_be_short = heaps.len() <= FEW_HEAPS && !game.has_file();
    let game = game.clone();
    let work = move |call: Call<'_>| {
        let answer = game.solver(call.keywords, call.limits)?.run(&heaps[..], call.limits)?;
        // An answer that the clock hurried might have come by another method.
        call.limits.check()?;
        call.rows(|report| report.answer(&answer))
    };
    if may_be_short && let Some(output) = if_short(progress.py(), &keywords, &work)? {
        return Ok(output);
    }
    attend(keywords, progress, work)
}

#[pyfunction]
pub(crate) fn solve_from(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    let game = game.clone();
    attend(keywords, progress, move |call| {
        let solver = game.solver(call.keywords, call.limits)?;
        let file = needed("file", call.keywords.path("file"))?;
        let positions = input::positions(&file, call.limits, &mut |note| (call.warn)(note))?;
        call.rows(|report| report.answers(&solver, positions, false))
    })
}

/// The value of each position, or 0 for a loss and 1 for a win. Heaps and values are the bytes of `uint64`.
#[pyfunction]
pub(crate) fn solve_many<'py>(
    game: &Game,
    positions: PyBackedBytes,
    heaps: usize,
    keywords: Keywords,
    progress: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyByteArray>> {
    if heaps == 0 {
        return Err(PyValueError::new_err("a position needs a heap"));
    }
    let game = game.clone();
    let values = attend(keywords, progress, move |call| {
        let mut solver = game.solver(call.keywords, call.limits)?;
        solver.with_moves = false;
        let rows = positions.as_chunks().0.chunks_exact(heaps);
        let bytes = rows.len() * size_of::<u64>();
        let limits = call.limits.holding(bytes as u64)?;
        let rows = rows.map(|row| Ok(row.iter().copied().map(Heap::from_ne_bytes).collect()));
        let mut values = Vec::with_capacity(bytes);
        solver.run_each(rows, limits, &mut |answer| {
            let is_win = answer.outcome == Outcome::Win;
            let value = answer.value.map_or(is_win.into(), |(_, value)| value);
            let value = u64::try_from(value).map_err(|_| {
                let message = format!("the value of {} does not fit in 64 bits", answer.position);
                Error::new(ErrorKind::Limit, message)
            })?;
            values.extend(value.to_ne_bytes());
            Ok(())
        })?;
        Ok(values)
    })?;
    Ok(PyByteArray::new(progress.py(), &values))
}
