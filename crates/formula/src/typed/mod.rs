//! The typed core: a formula with Python taken out of it, for programs that reason about every
//! position at once.
//!
//! A formula is lowered to a [`Term`] or a [`Condition`]. Neither has variables, lists, slices,
//! negative indices or numbers that stand for truth values. All that is left of a list is the
//! [`Run`]s over which a fold or a quantifier goes.
//!
//! ```
//! use moore_formula::Formula;
//! use moore_formula::typed::{Games, Sequence, Style, Term};
//!
//! let games = Games::one(&moore_rules::Game::new(2, Some(3))?, 4);
//! let typed = Formula::parse("[h for h in x[::-1]][m - 2]")?.to_term(games, Style::Unrolled)?;
//! assert_eq!(typed.body, Term::Entry(Sequence::Heaps, Term::Number(2).into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod facts;
mod lower;
mod survey;
mod term;

pub use facts::{Facts, Games};
pub use lower::{Style, Typed, Unsupported};
pub use term::{Condition, Definition, Fold, Range, Relation, Run, Sequence, Step, Term};
