//! A formula as parsed.

use std::sync::Arc;

use moore_rules::{Game, Ruleset};

use crate::{
    ErrorKind, FormulaError, MAX_LENGTH,
    error::Result,
    foreign::Foreign,
    parameters::Parameters,
    span::Span,
    syntax::{self, Expr, Form, Names},
};

/// A formula whose syntax and names are valid. Cloning it is cheap.
#[derive(Debug, Clone)]
pub struct Formula {
    pub(crate) text: Arc<str>,
    pub(crate) parsed: Arc<(Expr, Names)>,
}

impl Formula {
    /// Parses `text`, in which line breaks and `#` comments are free.
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        if text.len() > MAX_LENGTH {
            let message = format!("the formula is longer than the limit of {MAX_LENGTH} bytes");
            return Err(FormulaError::new(ErrorKind::Limit, Span::NOWHERE, message));
        }
        let text: Arc<str> = text.into();
        let parsed = syntax::parse(&text).map_err(|error| error.in_text(&text))?;
        Ok(Self { text, parsed: Arc::new(parsed) })
    }

    /// Parses a formula from a saved file, which may have been written when the language took a few
    /// spellings that Python refuses: any kind of space, a stray `_` in a number, and a generator
    /// without brackets beside other arguments. The formula's text is then the mended one.
    pub fn parse_saved(text: &str) -> Result<Self, FormulaError> {
        /// Each mend parses the text again.
        const MAX_MENDS: usize = 1_000;
        let is_odd_space = |c: char| {
            matches!(c, '\0' | '\u{feff}') || c.is_whitespace() && !c.is_ascii_whitespace()
        };
        let mut parsed = Self::parse(text);
        if parsed.is_ok() {
            return parsed;
        }
        let mut text = text.replace(is_odd_space, " ");
        for _ in 0..MAX_MENDS {
            parsed = Self::parse(&text);
            let Err(error) = &parsed else { break };
            let Some(replacement) = error.replacement(&text) else { break };
            text.replace_range(error.span(), &replacement);
        }
        parsed
    }

    /// The formula that calls `function`, and is written `name(x)`. It serves on a board, and no
    /// proof can read it. A name that is not a word of ASCII is replaced.
    pub fn foreign(name: &str, function: Arc<dyn Foreign>) -> Self {
        let is_word = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let text = format!("{}(x)", if is_word { name } else { "function" });
        let (_, names) = syntax::parse("x").expect("`x` is a formula");
        let tree = Expr { span: Span { start: 0, end: text.len() }, form: Form::Foreign(function) };
        Self { text: text.into(), parsed: Arc::new((tree, names)) }
    }

    /// Whether it comes from [`Formula::foreign`], so that its text does not say what it computes.
    pub fn is_foreign(&self) -> bool {
        matches!(self.parsed.0.form, Form::Foreign(_))
    }

    /// The text, as it was given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The formula on one line of printable ASCII, without comments. It means the same, here and in
    /// Python. Text that is already such a line is only trimmed.
    pub fn one_line(&self) -> String {
        syntax::one_line(&self.text)
    }

    /// Whether it calls `loss`, `grundy` or `remoteness`, and so needs [`Formula::compile_with`].
    pub fn looks_up(&self) -> bool {
        self.parsed.1.looks_up.is_some()
    }

    /// The values of `n`, `k` and `m`, unless the formula reads one that the game lacks.
    pub(crate) fn parameters(&self, game: &Game, heaps: usize) -> Result<Parameters> {
        let (_, names) = &*self.parsed;
        let refuse = |span, message: &str| {
            Err(FormulaError::new(ErrorKind::Name, span, message).in_text(&self.text))
        };
        if let Some(span) = names.reads_g.filter(|_| game.is_labelled()) {
            return refuse(
                span,
                "`g` has no value: labelled heaps do not ascend, and so have no gaps",
            );
        }
        if let Some(span) = names.reads_k.filter(|_| !game.is_by_counts()) {
            return refuse(
                span,
                "`k` has no value, since the game's moves are not given by a count",
            );
        }
        if let (Some(span), Some(_)) = (names.reads_m, game.take()) {
            return refuse(span, "`m` has no value in a game with a list of amounts to take");
        }
        if let (Some(span), None) = (names.reads_m, game.cap()) {
            return refuse(span, "`m` has no value, since the game has no cap");
        }
        if let (Some(span), None) = (names.reads_k, game.heaps_per_move()) {
            return refuse(span, "`k` has no value in a game with a set of counts to touch");
        }
        Ok(Parameters {
            heaps,
            order: game.order(),
            heaps_per_move: game.heaps_per_move(),
            cap: game.cap(),
        })
    }
}
