//! The definitions of a problem as they are written, and the limits on their size.

use std::collections::HashMap;

use moore_rules::{Limits, Meter};

use super::term::{Sum, Term, Written};
use crate::SmtObstacle::TooLarge;

/// The most terms that are built, repeats included, and the most bytes that they may take.
const MAX_TERMS: usize = 1_000_000;
const MAX_BYTES: usize = 32 << 20;

/// Text takes up to this many times its length, while its buffer doubles or it is copied out.
pub(super) const TEXT_COPIES: usize = 3;

/// What an entry takes in a hash table that is about to double, apart from its text.
const ENTRY_BYTES: usize = 192;

/// Room for the terms in hand, which are not counted one by one.
const SCRATCH_BYTES: u64 = 1 << 17;

/// Names for terms. Equal terms get one name.
pub(super) struct Script<'a> {
    definitions: String,
    /// For a term, the number in its name.
    names: HashMap<Box<str>, usize>,
    /// For a form and a divisor, the number in the names of their quotient and remainder.
    divisions: HashMap<(Box<str>, i128), usize>,
    terms: usize,
    /// The memory that is held, by the script and by those who write it.
    held: usize,
    limits: Limits<'a>,
    meter: Meter<'a>,
}

impl<'a> Script<'a> {
    pub(super) fn new(limits: &Limits<'a>) -> Written<Self> {
        Ok(Self {
            definitions: String::new(),
            names: HashMap::new(),
            divisions: HashMap::new(),
            terms: 0,
            held: 0,
            limits: limits.holding(SCRATCH_BYTES)?,
            meter: Meter::new(*limits),
        })
    }

    pub(super) fn into_definitions(self) -> String {
        self.definitions
    }

    pub(super) fn count_term(&mut self) -> Written<()> {
        self.terms += 1;
        if self.terms > MAX_TERMS || self.definitions.len() > MAX_BYTES {
            return Err(TooLarge.into());
        }
        self.work(1)
    }

    /// Counts the work of handling this many names.
    pub(super) fn work(&mut self, names: usize) -> Written<()> {
        Ok(self.meter.spend(names)?)
    }

    /// Counts memory that is about to be taken.
    pub(super) fn hold(&mut self, bytes: usize) -> Written<()> {
        self.held += bytes;
        self.limits.holding(self.held as u64)?;
        Ok(())
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.held -= bytes;
    }

    pub(super) fn define(&mut self, sort: &str, term: String) -> Written<String> {
        if let Some(id) = self.names.get(&term[..]) {
            return Ok(format!("v{id}"));
        }
        let id = self.names.len();
        self.append(&format!("(define-fun v{id} () {sort} {term})\n"))?;
        self.names.insert(term.into(), id);
        Ok(format!("v{id}"))
    }

    pub(super) fn truth(&mut self, term: String) -> Written<Term> {
        self.define("Bool", term).map(Term::Truth)
    }

    pub(super) fn choice(&mut self, condition: &str, a: &Sum, b: &Sum) -> Written<Sum> {
        self.define("Int", format!("(ite {condition} {} {})", a.text(), b.text())).map(Sum::of)
    }

    /// The number in the names of the quotient and the remainder of `form` by a positive `divisor`.
    pub(super) fn division(&mut self, form: String, divisor: i128) -> Written<usize> {
        let key = (form.into_boxed_str(), divisor);
        if let Some(&id) = self.divisions.get(&key) {
            return Ok(id);
        }
        let id = self.divisions.len();
        let form = &key.0;
        self.append(&format!(
            "(declare-const q{id} Int) (declare-const r{id} Int)\n\
             (assert (= {form} (+ (* {divisor} q{id}) r{id})))\n\
             (assert (and (<= 0 r{id}) (< r{id} {divisor})))\n"
        ))?;
        self.divisions.insert(key, id);
        Ok(id)
    }

    /// Adds a definition, part of whose text is also the key of an entry.
    fn append(&mut self, definition: &str) -> Written<()> {
        self.hold((TEXT_COPIES + 1) * definition.len() + ENTRY_BYTES)?;
        self.definitions += definition;
        self.work(1)
    }
}
