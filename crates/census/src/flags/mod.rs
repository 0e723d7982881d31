//! Flags that several commands share. Each fills in a type of [`moore_nim::settings`].

mod common;
mod game;
mod scope;
mod search;
mod theorems;

pub(crate) use common::CommonFlags;
pub(crate) use game::{GameFlags, HeapsFlag};
pub(crate) use scope::{BoardFlags, ScopeFlags, WhereFlag};
pub(crate) use search::{CheckpointFlag, EngineFlag, SearchFlags, TableFlag, ValueFlag};
pub(crate) use theorems::{BudgetFlag, LeanFlag};
