//! The module `moore_nim._native`. Each function fills in the settings of one job from its keywords,
//! and gives what `report` writes as JSON. The package around it makes objects of those rows.
#![cfg(feature = "extension")]

mod boards;
mod bounded;
mod call;
mod errors;
mod function;
mod game;
mod heaps;
mod in_place;
mod keywords;
mod listing;
mod play;
mod positions;
mod rules;
mod theorem;
mod theorems;
mod worker;

#[pyo3::pymodule(name = "_native")]
mod native {
    use std::{ffi::OsString, io};

    use pyo3::prelude::*;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        boards::{census, check, count, plot, save, separate},
        errors::LimitError,
        game::Game,
        listing::{list, table},
        play::Match,
        positions::{options, solve, solve_from, solve_many},
        rules::rules,
        theorem::Theorem,
        theorems::{atlas, discover, prove, verify},
    };

    /// Is the `moore-nim` program, with this process's streams and signals, and gives its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| moore_census::run(arguments, &mut io::stdout(), &mut io::stderr()))
    }
}
