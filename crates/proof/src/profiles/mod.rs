//! Decides a rule on profiles: finitely many classes of positions, each of which fixes the rule's
//! value there and at every option.
//!
//! | File | Job |
//! |---|---|
//! | `pattern`, `guard`, `cell` | what a rule reads of a position, and the positions that it reads alike |
//! | `symbolic`, `tabulate/`, `table` | the rule's value on each cell |
//! | `checker/` | the definition of the values, on each profile |
//! | `evidence` | a table that has been checked |

pub(crate) mod cell;
pub(crate) mod checker;
mod evidence;
mod guard;
mod pattern;
pub(crate) mod symbolic;
pub(crate) mod table;
pub(crate) mod tabulate;

pub use evidence::{CellValue, Evidence};
pub use guard::Guard;
pub use pattern::Pattern;
