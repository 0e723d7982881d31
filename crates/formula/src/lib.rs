#![doc = include_str!("../README.md")]

mod batch;
mod bounds;
mod circuit;
mod compile;
mod compiled;
mod datum;
mod error;
mod faults;
mod flags;
mod floor;
mod foreign;
mod formula;
mod interpret;
mod lookup;
mod machine;
mod meter;
mod op;
mod parameters;
mod part;
mod prepare;
mod region;
mod sequence;
mod span;
mod syntax;
pub mod typed;
mod value;

pub use batch::Evaluator;
pub use bounds::Bounds;
pub use circuit::{Circuit, LookupCall, Node, NodeId};
pub use compiled::Compiled;
pub use error::{ErrorKind, FormulaError};
pub use flags::Flags;
pub use floor::Floor;
pub use foreign::{Foreign, Returned};
pub use formula::Formula;
pub use lookup::{Lookup, Unsolved};
pub use op::Op;
pub use part::Part;
pub use region::HeapBounds;
pub use value::Value;

/// The longest formula, in bytes.
pub const MAX_LENGTH: usize = 1_000_000;

/// The deepest nesting of brackets, operators and clauses.
pub const MAX_NESTING: usize = 100;

/// The most operations that a formula may unroll to, and the most numbers that a list may hold.
pub const MAX_SIZE: usize = 1_000_000;
