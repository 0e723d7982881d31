#![doc = include_str!("../README.md")]

mod amounts;
mod board;
mod bounded;
mod error;
mod family;
mod game;
mod legality;
mod limits;
mod lowering;
mod meter;
mod moore;
mod observer;
mod order;
mod own;
mod patterns;
mod period;
mod position;
mod region;
mod ruleset;
mod set;
mod size;
#[cfg(feature = "serde")]
mod spec;
mod subtraction;
mod value;

pub use amounts::Amounts;
pub use board::{Board, Cursor};
pub use bounded::Bounded;
pub use error::{PatternFault, RulesError};
pub use family::{Family, HeapsTouched};
pub use game::Game;
pub use legality::{Move, Take};
pub use limits::{Limits, Stop};
pub use meter::{Lease, Meter};
pub use moore::Moore;
pub use observer::{Observer, Silent};
pub use order::Order;
pub use patterns::{Entry, Patterns};
pub use period::Period;
pub use position::{Position, check_heap_count};
pub use region::Region;
pub use ruleset::Ruleset;
pub use set::Set;
pub use size::{Heap, MAX_HEAPS};
#[cfg(feature = "serde")]
pub use spec::{GameSpec, TouchEntry};
pub use value::{Measure, Outcome, Play};
