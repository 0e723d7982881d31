//! What users set, in the text that they type: `n-2`, `1..4`, `@rule.txt`, `4GiB`.
//!
//! A front end parses each of its flags or keywords into a type here, and gets what a job needs.
//!
//! ```
//! use moore_nim::{Limits, settings::{Boards, GameSettings}};
//!
//! let mut games = GameSettings::default();
//! games.heaps_per_move = Some("n-2".parse()?);
//! games.cap = Some("1..3".parse()?);
//! let mut boards = Boards::new(games);
//! boards.heaps = Some("4,5".parse()?);
//! boards.maxes = Some("9".parse()?);
//! assert_eq!(boards.scope(&mut Limits::default())?.rows(), 6);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod boards;
mod columns;
pub(crate) mod counts;
mod exports;
mod files;
pub(crate) mod games;
mod moves;
pub(crate) mod numbers;
mod resources;
mod slicing;
mod sources;
mod theorems;

pub use self::{
    boards::Boards,
    columns::Columns,
    counts::{Counts, HeapCounts, Touch},
    exports::{Drafts, Exports},
    files::{FormulaText, refuse_overwrites},
    games::GameSettings,
    moves::Moves,
    numbers::{Caps, Numbers, amounts, heap_count},
    resources::{Resources, bytes, duration},
    slicing::Slicing,
    sources::{CertificateFile, Sources},
    theorems::Theorems,
};
