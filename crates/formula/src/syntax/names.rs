//! Python's scopes: a `for` variable belongs to its comprehension, and every other name is global.

use std::ops::Range;

use foldhash::HashMap;

use super::{BUILTINS, Span};
use crate::{ErrorKind, FormulaError, error::Result};

/// The number of a variable.
pub(crate) type Slot = usize;

/// The names that every formula starts with. Their slots are their places here.
const GIVEN: [&str; 5] = ["x", "g", "n", "k", "m"];

/// Which variable each mention of a name means.
#[derive(Debug)]
pub(crate) struct Names {
    slots: Vec<Slot>,
    pub variables: usize,
    /// The first place at which `k` is read, and `m`, unless the formula gives it a value itself.
    pub reads_k: Option<Span>,
    pub reads_m: Option<Span>,
}

impl Names {
    pub(crate) fn slot(&self, mention: usize) -> Slot {
        self.slots[mention]
    }
}

struct Mention<'a> {
    name: &'a str,
    span: Span,
    assigns: bool,
    slot: Option<Slot>,
}

/// Collects mentions while parsing. An element comes before its `for`, so they are resolved later.
pub(super) struct Resolver<'a> {
    mentions: Vec<Mention<'a>>,
    variables: usize,
}

impl<'a> Resolver<'a> {
    pub(super) fn new() -> Self {
        Self { mentions: Vec::new(), variables: GIVEN.len() }
    }

    /// The number that the next mention will get.
    pub(super) fn next_mention(&self) -> usize {
        self.mentions.len()
    }

    pub(super) fn mention(&mut self, name: &'a str, span: Span, assigns: bool) -> usize {
        self.mentions.push(Mention { name, span, assigns, slot: None });
        self.mentions.len() - 1
    }

    pub(super) fn new_variable(&mut self) -> Slot {
        self.variables += 1;
        self.variables - 1
    }

    /// Gives `locals` the mentions in `range` that no inner comprehension has taken.
    pub(super) fn bind(&mut self, range: Range<usize>, locals: &HashMap<&str, Slot>) -> Result<()> {
        for mention in self.mentions[range].iter_mut().filter(|mention| mention.slot.is_none()) {
            mention.slot = locals.get(mention.name).copied();
            if mention.assigns && mention.slot.is_some() {
                let message = "`:=` cannot assign to the variable of a comprehension";
                return Err(FormulaError::new(ErrorKind::Syntax, mention.span, message));
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Names> {
        let mut globals: HashMap<&str, Slot> = GIVEN.into_iter().zip(0..).collect();
        for mention in self.mentions.iter().filter(|mention| mention.assigns) {
            globals.entry(mention.name).or_insert(self.variables);
            self.variables += 1;
        }
        let first_read = |name: &str| {
            let global = || {
                self.mentions
                    .iter()
                    .filter(|mention| mention.slot.is_none() && mention.name == name)
            };
            global()
                .next()
                .filter(|_| !global().any(|mention| mention.assigns))
                .map(|mention| mention.span)
        };
        let slots = self.mentions.iter().map(|mention| {
            mention
                .slot
                .or_else(|| globals.get(mention.name).copied())
                .ok_or_else(|| unknown(mention))
        });
        Ok(Names {
            slots: slots.collect::<Result<_>>()?,
            variables: self.variables,
            reads_k: first_read("k"),
            reads_m: first_read("m"),
        })
    }
}

fn unknown(Mention { name, span, .. }: &Mention<'_>) -> FormulaError {
    let indexed = name.strip_prefix(['x', 'g']).filter(|index| index.parse::<usize>().is_ok());
    let help = match (*name, indexed) {
        ("true", _) => "write `True`".to_owned(),
        ("false", _) => "write `False`".to_owned(),
        (_, Some(index)) => format!("write `{}[{index}]`", &name[..1]),
        _ if BUILTINS.iter().any(|builtin| builtin.0 == *name) => {
            format!("it is a function, as in `{name}(x)`")
        }
        _ => "the names are x (the heaps), g (the gaps), n, k and m".to_owned(),
    };
    FormulaError::new(ErrorKind::Name, *span, format!("unknown name `{name}`")).help(help)
}
