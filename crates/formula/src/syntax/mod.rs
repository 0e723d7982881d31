//! From text to a tree with every name resolved.

mod calls;
mod comprehension;
mod lexer;
mod names;
mod parser;
mod primary;
mod tree;

pub(crate) use lexer::one_line;
pub(crate) use names::{GAPS, HEAPS, NUMBERS, Names, Shadow};
pub(crate) use parser::parse;
pub(crate) use tree::{
    Builtin, Call, Clause, Comparison, Comprehension, Expr, Form, Slot, Target, Unary,
};
