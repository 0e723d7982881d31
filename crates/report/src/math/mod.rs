//! Theorems in mathematics.
//!
//! A formula's typed core is [`read`] into a [`model`] with the same meaning, arranged in [`cases`], and spelt in
//! a [`notation`] that [`latex`] and [`html`] only transcribe. What cannot be read stays in Python.

mod cases;
mod games;
pub(crate) mod html;
pub(crate) mod latex;
mod layout;
mod line;
mod linear;
mod logic;
mod model;
mod notation;
mod passage;
mod portrait;
mod possible;
mod read;
mod statement;
#[cfg(test)]
mod tests;

pub(crate) use passage::{Passage, Plain};
pub(crate) use statement::{Rule, Statement};
