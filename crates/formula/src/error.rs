use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use moore_rules::{Position, Stop};

use crate::{MAX_SIZE, span::Span};

/// What sort of thing went wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not an expression.
    Syntax,
    /// A name has no meaning.
    Name,
    /// An operation does not apply to what it was given.
    Type,
    /// An operation has no result: overflow, division by zero, an index past the end.
    Value,
    /// The formula is past a limit of length, nesting or size, or [`FormulaError::stop`] tells
    /// why the work on it ended.
    Limit,
    /// The compiler and the interpreter disagree, which is a fault of this crate.
    Internal,
}

/// A fault in a formula. It prints with the place in the text marked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FormulaError(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Span,
    help: Option<String>,
    text: Option<Arc<str>>,
    position: Option<Position>,
    stop: Option<Stop>,
    mend: Option<Mend>,
}

/// A change to the text at fault that keeps what it can only have meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mend {
    Bracket,
    DropUnderscores,
}

pub(crate) type Result<T, E = FormulaError> = std::result::Result<T, E>;

impl FormulaError {
    pub(crate) fn new(kind: ErrorKind, span: Span, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            span,
            help: None,
            text: None,
            position: None,
            stop: None,
            mend: None,
        }))
    }

    pub(crate) fn too_large(span: Span) -> Self {
        Self::new(
            ErrorKind::Limit,
            span,
            format!("this unrolls past the limit of {MAX_SIZE} operations or numbers"),
        )
    }

    pub(crate) fn stopped(stop: Stop) -> Self {
        let mut error = Self::new(ErrorKind::Limit, Span::NOWHERE, stop.to_string());
        error.0.stop = Some(stop);
        error
    }

    pub(crate) fn mended_by(mut self, mend: Mend) -> Self {
        self.0.mend = Some(mend);
        self
    }

    /// What to write in place of the text at fault, if that is beyond doubt.
    pub(crate) fn replacement(&self, text: &str) -> Option<String> {
        let faulty = &text[self.span()];
        Some(match self.0.mend? {
            Mend::Bracket => format!("({faulty})"),
            Mend::DropUnderscores => faulty.replace('_', ""),
        })
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn in_text(mut self, text: &Arc<str>) -> Self {
        // A stop is no fault of the text, so there is no place to mark.
        self.0.text = self.0.stop.is_none().then(|| Arc::clone(text));
        self
    }

    pub(crate) fn at(mut self, position: Position) -> Self {
        self.0.position = self.0.stop.is_none().then_some(position);
        self
    }

    /// Why the work ended, if it was cancelled or ran out of time or memory.
    pub fn stop(&self) -> Option<Stop> {
        self.0.stop
    }

    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.0.span.start..self.0.span.end
    }

    /// The position that was being evaluated, if the fault depends on one.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }
}

impl fmt::Display for FormulaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, help, text, position, .. } = &*self.0;
        let title = match position {
            Some(position) => format!("{message}, at the position {position}"),
            None => message.clone(),
        };
        let Some(text) = text.as_deref().filter(|text| !text.trim().is_empty()) else {
            return f.write_str(&title);
        };
        let marked = Snippet::source(text).annotation(AnnotationKind::Primary.span(self.span()));
        let help = help.iter().map(|help| Level::HELP.message(help));
        let report = Level::ERROR.no_name().primary_title(title).element(marked).elements(help);
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

impl std::error::Error for FormulaError {}

impl From<Stop> for FormulaError {
    fn from(stop: Stop) -> Self {
        Self::stopped(stop)
    }
}
