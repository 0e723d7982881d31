//! The positions of a board, as arrays.

use moore_nim::{List, Listing, Outcome, Result, settings::Columns};
use moore_report::{Arrays, Cells, Dtype, write_npy_as};
use pyo3::{prelude::*, types::PyByteArray};

use crate::{
    bounded::Bounded,
    call::{Call, Output},
    game::Game,
    keywords::{Keywords, one_of},
    worker::attend,
};

/// An array may take this share of the memory, as it is copied once.
const SHARE_OF_ARRAY: u64 = 3;

const OUTCOMES: [(&str, Outcome); 2] = [("loss", Outcome::Loss), ("win", Outcome::Win)];

const DTYPES: [(&str, Dtype); 4] = [
    ("int8", Dtype::Int8),
    ("int16", Dtype::Int16),
    ("int32", Dtype::Int32),
    ("int64", Dtype::Int64),
];

type Bytes<'py> = Bound<'py, PyByteArray>;

/// What `list` gives.
#[derive(IntoPyObject)]
pub(crate) struct Listed<'py>(
    /// One row, of the game and the board.
    Output,
    /// The `int64` of each heap.
    Vec<Bytes<'py>>,
    /// A byte for each position, which is 1 at a win.
    Bytes<'py>,
    /// The key, the type and the bytes of each further column.
    Vec<(String, &'static str, Bytes<'py>)>,
);

#[pyfunction]
pub(crate) fn list<'py>(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'py, PyAny>,
) -> PyResult<Listed<'py>> {
    let game = game.clone();
    let (output, Arrays { heaps, wins, columns, .. }) = attend(keywords, progress, move |call| {
        with_listing(&game, call, |listing, call| {
            let room = call.limits.memory() / SHARE_OF_ARRAY;
            let mut arrays = Arrays::default();
            let output =
                call.rows(|report| report.arrays(listing, room).map(|all| arrays = all))?;
            Ok((output, arrays))
        })
    })?;
    let copy = |bytes: &[u8]| PyByteArray::new(progress.py(), bytes);
    let heaps = heaps.into_iter().map(|sizes| copy(bytemuck::cast_slice(&sizes)));
    let columns = columns.into_iter().map(|(key, cells)| match cells {
        Cells::Truths(truths) => (key, "bool", copy(&truths)),
        Cells::Numbers(numbers) => (key, "int64", copy(bytemuck::cast_slice(&numbers))),
        Cells::Lines(lines) => (key, "json", copy(lines.as_bytes())),
    });
    Ok(Listed(output, heaps.collect(), copy(&wins), columns.collect()))
}

/// A listing as the bytes of a `.npy` file.
#[pyfunction]
pub(crate) fn table<'py>(
    game: &Game,
    keywords: Keywords,
    progress: &Bound<'py, PyAny>,
) -> PyResult<Bytes<'py>> {
    let game = game.clone();
    let array = attend(keywords, progress, move |call| {
        let dtype = call.keywords.read("dtype", one_of(&DTYPES))?.unwrap_or_default();
        with_listing(&game, call, |listing, call| {
            let mut file = Bounded::new(call.limits.memory() / SHARE_OF_ARRAY);
            let written = write_npy_as(dtype, listing, &mut file);
            let array = file.into_bytes()?;
            written.map(|()| array)
        })
    })?;
    Ok(PyByteArray::new(progress.py(), &array))
}

fn with_listing<T>(
    game: &Game,
    mut call: Call<'_>,
    write: impl FnOnce(&Listing<'_>, &Call<'_>) -> Result<T>,
) -> Result<T> {
    let formulas = &call.keywords.formulas("column")?;
    let columns = Columns { measures: &call.keywords.measures()?, formulas };
    let scope = game.boards_of(columns.measure(), call.keywords)?.scope(&mut call.limits)?;
    let mut list = List::new(&scope);
    list.columns = columns.read(&mut call.limits)?;
    list.only = call.keywords.read("only", one_of(&OUTCOMES))?;
    write(&list.run(call.limits)?, &call)
}
