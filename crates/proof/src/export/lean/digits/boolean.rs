//! Boolean combinations, as in `Boolean.lean`.

use std::{fmt, rc::Rc};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Boolean<T> {
    Const(bool),
    Atom(T),
    Not(Rc<Self>),
    And(Rc<[Self; 2]>),
    Or(Rc<[Self; 2]>),
}

impl<T> Boolean<T> {
    pub(super) fn not(self) -> Self {
        Self::Not(Rc::new(self))
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self::And(Rc::new([self, other]))
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self::Or(Rc::new([self, other]))
    }

    /// `and`, with constants folded.
    pub(super) fn both(self, other: Self) -> Self {
        match (self, other) {
            (Self::Const(true), kept) | (kept, Self::Const(true)) => kept,
            (Self::Const(false), _) | (_, Self::Const(false)) => Self::Const(false),
            (first, second) => first.and(second),
        }
    }

    /// `or`, with constants folded.
    pub(super) fn either(self, other: Self) -> Self {
        match (self, other) {
            (Self::Const(false), kept) | (kept, Self::Const(false)) => kept,
            (Self::Const(true), _) | (_, Self::Const(true)) => Self::Const(true),
            (first, second) => first.or(second),
        }
    }

    pub(super) fn holds(&self, meaning: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::Const(truth) => *truth,
            Self::Atom(atom) => meaning(atom),
            Self::Not(inner) => !inner.holds(meaning),
            Self::And(parts) => parts.iter().all(|part| part.holds(meaning)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(meaning)),
        }
    }

    /// As a term, with this text for each atom.
    pub(super) fn text(&self, atom: &impl Fn(&T) -> String) -> String {
        match self {
            Self::Const(truth) => format!("(.const {truth})"),
            Self::Atom(inner) => atom(inner),
            Self::Not(inner) => format!("(.not {})", inner.text(atom)),
            Self::And(parts) => format!("(.and {} {})", parts[0].text(atom), parts[1].text(atom)),
            Self::Or(parts) => format!("(.or {} {})", parts[0].text(atom), parts[1].text(atom)),
        }
    }
}

impl<T: fmt::Display> fmt::Display for Boolean<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(&|atom| format!("(.atom {atom})")))
    }
}
