use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use moore_rules::{Heap, Position};

use crate::{MAX_SIZE, syntax::Span};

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
    /// The formula is past a limit of length, nesting or size.
    Limit,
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
        }))
    }

    pub(crate) fn too_large(span: Span) -> Self {
        Self::new(
            ErrorKind::Limit,
            span,
            format!("this unrolls past the limit of {MAX_SIZE} operations or numbers"),
        )
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn in_text(mut self, text: &Arc<str>) -> Self {
        self.0.text = Some(Arc::clone(text));
        self
    }

    pub(crate) fn at(mut self, heaps: &[Heap]) -> Self {
        self.0.position = Some(Position::sorting(heaps));
        self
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
