//! Reads a formula off a proved diagram of the gaps, and proves the formula in its own right.
//!
//! | Word | Meaning | File |
//! |---|---|---|
//! | axis | a threshold and a period for one gap | `axis` |
//! | form | a sum of multiples of the gaps | `form` |
//! | model | an axis for each gap; positions that it reads alike are a *cell* | `model` |
//! | fit | a model with no cell that holds both outcomes, and a *sample* from each cell | `model` |
//! | literal | a comparison of a gap, or of a form's remainder, with a number | `literal` |
//! | case | literals joined by `and`; a rule is cases joined by `or` | `cases`, `render` |
//! | draft | a rule as cases, and the literals that they share | `draft`, `shorten` |

mod axis;
mod cases;
mod draft;
mod form;
mod literal;
mod model;
mod reading;
mod render;
mod samples;
mod shorten;

pub use self::reading::{Reading, read_rule};
