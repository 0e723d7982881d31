//! The one error of every job.

use std::{fmt, io};

use moore_boxes::BoxesError;
use moore_conjecture::ConjectureError;
use moore_diagram::DiagramError;
use moore_files::FileError;
use moore_formula::FormulaError;
use moore_proof::{CertificateError, LeanError, ProofError};
use moore_rules::{RulesError, Stop};
use moore_solve::SolveError;

use crate::message::Message;

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What kind of failure an [`Error`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request, a formula or the contents of a file make no sense.
    Input,
    /// A file or a stream could not be read or written.
    Io(io::ErrorKind),
    /// The request is well formed, and only past a limit of size or memory.
    Limit,
    /// The time ran out.
    Time,
    /// The observer cancelled the work.
    Cancelled,
    /// Two parts of this program disagree, which is a fault in it.
    Internal,
}

/// Why a job failed. It prints as a message for the user, with what was being done in front.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    /// Each thing that was being done, innermost first.
    context: Vec<Message>,
    cause: Box<dyn std::error::Error + Send + Sync>,
    /// What else was tried, or might be.
    help: Vec<Message>,
}

impl Error {
    /// An error of some kind, from another error or from a message.
    pub fn new(
        kind: ErrorKind,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        Self { kind, context: Vec::new(), cause: cause.into(), help: Vec::new() }
    }

    /// An error of the kind [`ErrorKind::Input`].
    pub fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    pub(crate) fn internal(fault: &str) -> Self {
        Self::new(ErrorKind::Internal, format!("{fault}, which is a fault in this program"))
    }

    /// What kind of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What it says, with the [`Hint`](crate::Hint)s that a front end puts in its own words.
    pub fn message(&self) -> Message {
        let mut whole = match self.downcast_ref::<Message>() {
            Some(message) => message.clone(),
            None => self.cause.to_string().into(),
        };
        for context in &self.context {
            whole = crate::message!("{}: {}", context.clone(), whole);
        }
        for help in &self.help {
            whole = crate::message!("{}; {}", whole, help.clone());
        }
        whole
    }

    /// The error of the crate in which it arose, if that is of type `E`. A formula's has the place
    /// in the text, for one.
    pub fn downcast_ref<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.cause.downcast_ref()
    }

    /// Which of its limits the work reached, if that is what happened.
    pub(crate) fn stop(&self) -> Option<Stop> {
        if let Some(BoxesError::Stopped(stop)) = self.downcast_ref() {
            return Some(*stop);
        }
        match (self.downcast_ref(), self.downcast_ref()) {
            (Some(DiagramError::Stopped(stop)), _)
            | (_, Some(ProofError::Undecided(moore_proof::Reason::Stopped(stop)))) => Some(*stop),
            (_, Some(ProofError::Formula(error))) => error.stop(),
            _ => (self.downcast_ref().copied())
                .or_else(|| self.downcast_ref().and_then(FormulaError::stop))
                .or_else(|| self.downcast_ref().and_then(ConjectureError::stop)),
        }
    }

    /// The same error, with what was being done in front of its message.
    #[must_use]
    pub fn while_doing(mut self, context: impl Into<Message>) -> Self {
        self.context.push(context.into());
        self
    }

    /// The same error, with a remark after its message.
    pub(crate) fn with_help(mut self, help: impl Into<Message>) -> Self {
        self.help.push(help.into());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

/// [`Error::while_doing`], for a result.
pub(crate) trait Doing<T> {
    fn doing<C: Into<Message>>(self, context: impl FnOnce() -> C) -> Result<T>;
}

impl<T, E: Into<Error>> Doing<T> for Result<T, E> {
    fn doing<C: Into<Message>>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.map_err(|error| error.into().while_doing(context()))
    }
}

impl ErrorKind {
    pub(crate) fn limit_if(is_limit: bool) -> Self {
        if is_limit { Self::Limit } else { Self::Input }
    }

    pub(crate) fn of_stop(stop: &Stop) -> Self {
        match stop {
            Stop::Cancelled => Self::Cancelled,
            Stop::Time => Self::Time,
            _ => Self::Limit,
        }
    }

    fn of_rules(error: &RulesError) -> Self {
        Self::limit_if(error.is_limit())
    }

    fn of_file(error: &FileError) -> Self {
        if error.is_limit() { Self::Limit } else { Self::Io(error.kind()) }
    }

    fn of_formula(error: &FormulaError) -> Self {
        match (error.stop(), error.kind()) {
            (Some(stop), _) => Self::of_stop(&stop),
            (_, moore_formula::ErrorKind::Internal) => Self::Internal,
            (_, kind) => Self::limit_if(kind == moore_formula::ErrorKind::Limit),
        }
    }

    fn of_search(error: &SolveError) -> Self {
        match error {
            SolveError::Cancelled => Self::Cancelled,
            SolveError::Time => Self::Time,
            SolveError::Io(error) => Self::Io(error.kind()),
            _ => Self::limit_if(error.is_limit()),
        }
    }

    fn of_diagram(error: &DiagramError) -> Self {
        match error {
            DiagramError::Stopped(stop) => Self::of_stop(stop),
            DiagramError::Rules(error) => Self::of_rules(error),
            _ => Self::limit_if(*error == DiagramError::NoPeriod),
        }
    }

    fn of_boxes(error: &BoxesError) -> Self {
        match error {
            BoxesError::Stopped(stop) => Self::of_stop(stop),
            BoxesError::Rules(error) => Self::of_rules(error),
            BoxesError::Remoteness | BoxesError::UnboundedValues | BoxesError::NoSuchHeap(_) => {
                Self::Input
            }
            _ => Self::Limit,
        }
    }

    fn of_proof(error: &ProofError) -> Self {
        match error {
            ProofError::Cancelled => Self::Cancelled,
            ProofError::Formula(error) => Self::of_formula(error),
            ProofError::Undecided(moore_proof::Reason::Stopped(stop)) => Self::of_stop(stop),
            ProofError::Undecided(_) => Self::Limit,
            ProofError::Internal(_) => Self::Internal,
            _ => Self::Input,
        }
    }

    fn of_certificate(error: &CertificateError) -> Self {
        match error {
            CertificateError::Rule(error) if error.stop().is_some() => Self::of_formula(error),
            CertificateError::Stopped(stop) => Self::of_stop(stop),
            CertificateError::TooLong => Self::Limit,
            _ => Self::Input,
        }
    }

    fn of_lean(error: &LeanError) -> Self {
        match error {
            LeanError::Stopped(stop) => Self::of_stop(stop),
            _ => Self::Limit,
        }
    }

    fn of_conjecture(error: &ConjectureError) -> Self {
        match error {
            ConjectureError::Solve(error) => Self::of_search(error),
            ConjectureError::Formula(error) => Self::of_formula(error),
            ConjectureError::Proof(error) => Self::of_proof(error),
            ConjectureError::Stopped(stop) => Self::of_stop(stop),
            _ => Self::limit_if(error.is_limit()),
        }
    }
}

macro_rules! conversions {
    ($($error:ty => $kind:expr,)*) => {
        $(impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::new($kind(&error), error)
            }
        })*
    };
}

conversions! {
    io::Error => |error: &io::Error| ErrorKind::Io(error.kind()),
    Stop => ErrorKind::of_stop,
    RulesError => ErrorKind::of_rules,
    FileError => ErrorKind::of_file,
    FormulaError => ErrorKind::of_formula,
    SolveError => ErrorKind::of_search,
    DiagramError => ErrorKind::of_diagram,
    BoxesError => ErrorKind::of_boxes,
    ProofError => ErrorKind::of_proof,
    CertificateError => ErrorKind::of_certificate,
    LeanError => ErrorKind::of_lean,
    ConjectureError => ErrorKind::of_conjecture,
}

/// Returns an error of the kind [`ErrorKind::Input`] unless a condition holds. It takes the
/// arguments of `format!`, or a [`Message`].
macro_rules! require {
    ($condition:expr, $template:literal $($arguments:tt)*) => {
        $crate::error::require!($condition, format!($template $($arguments)*))
    };
    ($condition:expr, $message:expr $(,)?) => {
        if !$condition {
            return Err($crate::error::Error::input($message));
        }
    };
}

pub(crate) use require;
