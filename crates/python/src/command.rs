//! Whole commands.

use std::{ffi::OsString, io};

use moore_census::embedded::{self, Collected};
use pyo3::prelude::*;

use crate::{errors::exception, worker::attend};

/// What a command gave.
#[pyclass(frozen, get_all, module = "moore_nim._native")]
pub(crate) struct Output {
    rows: String,
    holds: Option<bool>,
    text: String,
    latex: String,
    html: String,
    picture: Option<(Vec<u8>, String)>,
}

/// Runs the command that has these words.
#[pyfunction]
pub(crate) fn run(words: Vec<OsString>, display: &Bound<'_, PyAny>) -> PyResult<Output> {
    let embedded::Output { rows, holds, collected } =
        attend(display, move |host| embedded::run(&words, Collected::default(), host))?;
    let Collected { renderings, picture, .. } = collected;
    Ok(Output {
        rows: String::from_utf8(rows)?,
        holds,
        text: String::from_utf8(renderings.text)?,
        latex: String::from_utf8(renderings.latex)?,
        html: String::from_utf8(renderings.html)?,
        picture,
    })
}

/// Raises unless these flags name a game.
#[pyfunction]
pub(crate) fn check_game(flags: Vec<OsString>) -> PyResult<()> {
    embedded::check_game(&flags).map_err(exception)
}

/// Is the `moore-nim` program, with this process's streams and signals, and gives its exit status.
#[pyfunction]
pub(crate) fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| moore_census::run(arguments, &mut io::stdout(), &mut io::stderr()))
}
