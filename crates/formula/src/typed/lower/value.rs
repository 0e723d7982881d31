//! What a part of a formula gives while it is being lowered.

use std::fmt;

use crate::{
    sequence::Kind,
    typed::{
        survey::Survey,
        term::{Condition, Run, Sequence, Term},
    },
};

/// Why a formula has no typed core. It holds a clause such as "it calls `sorted`".
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unsupported(pub &'static str);

impl fmt::Display for Unsupported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Unsupported {}

pub(super) type Lowered<T> = Result<T, Unsupported>;

#[derive(Debug, Clone)]
pub(super) enum Value {
    Number(Term),
    Truth(Condition),
    List(Kind, Vec<Run<Value>>),
    /// The heaps or the gaps from this index on, which can be indexed whatever their number.
    Tail(Sequence, i128),
}

impl Value {
    pub(super) fn list(kind: Kind, members: impl IntoIterator<Item = Self>) -> Self {
        Self::List(kind, members.into_iter().map(Run::single).collect())
    }

    /// Its kind, if it is a list.
    pub(super) fn kind(&self) -> Option<Kind> {
        match self {
            Self::Number(_) | Self::Truth(_) => None,
            Self::List(kind, _) => Some(*kind),
            Self::Tail(..) => Some(Kind::List),
        }
    }

    pub(super) fn survey(survey: &mut Survey, value: &mut Self) {
        match value {
            Self::Number(term) => survey.term(term),
            Self::Truth(condition) => survey.condition(condition),
            Self::List(_, runs) => runs.iter_mut().for_each(|run| survey.run(run, Self::survey)),
            Self::Tail(..) => {}
        }
    }
}
