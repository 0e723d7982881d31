//! Why positions could not be read.

use std::io;

use moore_rules::{RulesError, Stop};

pub(super) type Result<T, E = Cause> = std::result::Result<T, E>;

/// Positions that could not be read. The message names the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{cause}", self.place())]
#[non_exhaustive]
pub struct ReadError {
    /// The source, unless it is a command line.
    pub name: Option<String>,
    /// The line at fault, counted from 1, unless the source is at fault as a whole.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a source of positions.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The text is not a position, or is ambiguous; holds why.
    #[error("{0}")]
    Invalid(String),
    /// The text is past one of the reader's fixed limits; holds which.
    #[error("{0}")]
    Limit(String),
    /// A position has no heaps, or too many.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The reading was cancelled, or ran out of time or memory.
    #[error(transparent)]
    Stop(#[from] Stop),
    /// The source failed.
    #[error("cannot read: {0}")]
    Io(io::Error),
}

impl ReadError {
    /// Whether the source may be well formed, and is only past a limit of size, memory or time.
    pub fn is_limit(&self) -> bool {
        match &self.cause {
            Cause::Limit(_) => true,
            Cause::Rules(error) => error.is_limit(),
            Cause::Stop(stop) => *stop != Stop::Cancelled,
            Cause::Invalid(_) | Cause::Io(_) => false,
        }
    }

    fn place(&self) -> String {
        match (&self.name, self.line) {
            (Some(name), Some(line)) => format!("{name}, line {line}: "),
            (Some(name), None) => format!("{name}: "),
            (None, _) => String::new(),
        }
    }
}

impl Cause {
    /// Rewrites the reason why a text is invalid.
    pub(super) fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Invalid(reason) => Self::Invalid(reword(reason)),
            other => other,
        }
    }
}

/// Returns [`Cause::Invalid`] with a formatted reason.
macro_rules! refuse {
    ($($reason:tt)+) => {
        return Err(super::Cause::Invalid(format!($($reason)+)))
    };
}

pub(super) use refuse;

/// The start of some input, quoted for a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let start: String = text.chars().take(SHOWN).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{cut}`", start.replace(char::is_control, " "))
}
