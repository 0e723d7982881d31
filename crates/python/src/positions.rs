//! The jobs on single positions.

use moore_nim::{Heap, Result, Solver, input};
use pyo3::{
    buffer::PyBuffer,
    prelude::*,
    types::{PyByteArray, PyTuple},
};

use crate::{
    call::{Call, Output},
    game::Game,
    heaps::heaps_of,
    in_place::if_short,
    keywords::{Keywords, needed},
    worker::attend,
};

/// A position of more heaps is not tried in place: a closed form does not look at the clock.
const FEW_HEAPS: usize = 64;

/// Options may take this share of the memory, as they are copied into objects.
const SHARE_OF_OPTIONS: usize = 4;

#[pyfunction]
pub(crate) fn solve(
    game: &Game,
    position: &Bound<'_, PyAny>,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
) -> PyResult<Output> {
    about_a_position(game, position, keywords, progress, |solver, heaps, call| {
        let answer = solver.run(heaps, call.limits)?;
        // An answer that the clock hurried might have come by another method.
        call.limits.check()?;
        call.rows(|report| report.answer(&answer))
    })
}

#[pyfunction]
pub(crate) fn options<'py>(
    game: &Game,
    position: &Bound<'py, PyAny>,
    keywords: Keywords,
    progress: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let options = about_a_position(game, position, keywords, progress, |solver, heaps, call| {
        let limits = call.limits.shared_among(SHARE_OF_OPTIONS);
        moore_nim::options(&solver.games.one_on(heaps.len())?, heaps, limits)
    })?;
    options.into_iter().map(|option| PyTuple::new(progress.py(), option.heaps())).collect()
}

/// Runs `work` in place if it proves short, and else on threads of its own.
fn about_a_position<T: Send + 'static>(
    game: &Game,
    position: &Bound<'_, PyAny>,
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
    work: fn(&Solver, &[Heap], Call<'_>) -> Result<T>,
) -> PyResult<T> {
    let heaps = heaps_of(position)?;
    let may_be_short = heaps.len() <= FEW_HEAPS && !game.has_file();
    let game = game.clone();
    let work = move |call: Call<'_>| work(&game.solver(call.keywords, call.limits)?, &heaps, call);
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

/// The value of each position, or 0 for a loss and 1 for a win, as the bytes of `uint64`.
#[pyfunction]
pub(crate) fn solve_many<'py>(
    game: &Game,
    positions: PyBuffer<Heap>,
    heaps: usize,
    keywords: Keywords,
    progress: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let rows = positions.to_vec(progress.py())?;
    let game = game.clone();
    let values = attend(keywords, progress, move |call| {
        game.solver(call.keywords, call.limits)?.values(&rows, heaps, call.limits)
    })?;
    Ok(PyByteArray::new(progress.py(), bytemuck::cast_slice(&values)))
}
