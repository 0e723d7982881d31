//! Guesses a rule for every number of heaps from the rule of a single game.

mod extend;

pub use extend::extend_rule;
