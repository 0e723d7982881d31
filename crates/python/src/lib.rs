//! The module `moore_nim._native`. The package around it turns keywords into flags, and rows into objects.
#![cfg(feature = "extension")]

mod arrays;
mod command;
mod errors;
mod play;
mod quick;
mod worker;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use crate::{
        arrays::{list_array, solve_array},
        command::{Output, check_game, main, run},
        errors::LimitError,
        play::Match,
        quick::QuickSolver,
        worker::Proof,
    };
}
