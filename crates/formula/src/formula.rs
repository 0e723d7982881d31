//! A formula as parsed, and as compiled for a game.

use std::sync::Arc;

use moore_rules::{Game, Heap, MAX_HEAPS};

use crate::{
    Circuit, ErrorKind, Evaluator, FormulaError, MAX_LENGTH, Value,
    compile::{Halt, Unrolled, unroll},
    error::Result,
    interpret, machine,
    sequence::type_error,
    syntax::{self, Expr, Names, Span},
    value::Datum,
};

/// A formula whose syntax and names are valid. Cloning it is cheap.
#[derive(Debug, Clone)]
pub struct Formula {
    text: Arc<str>,
    parsed: Arc<(Expr, Names)>,
}

/// The values of `n`, `k` and `m`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Parameters {
    pub heaps: usize,
    heaps_per_move: Option<u64>,
    cap: Option<Heap>,
}

impl Parameters {
    pub(crate) fn numbers(self) -> [Option<i128>; 3] {
        [Some(self.heaps as i128), self.heaps_per_move.map(i128::from), self.cap.map(i128::from)]
    }
}

impl Formula {
    /// Parses `text`, in which line breaks and `#` comments are free.
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        if text.len() > MAX_LENGTH {
            let message = format!("the formula is longer than the limit of {MAX_LENGTH} bytes");
            return Err(FormulaError::new(ErrorKind::Limit, Span { start: 0, end: 0 }, message));
        }
        let text: Arc<str> = text.into();
        let parsed = syntax::parse(&text).map_err(|error| error.in_text(&text))?;
        Ok(Self { text, parsed: Arc::new(parsed) })
    }

    /// The text, as it was given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Prepares the formula for positions of `game` with `heaps` heaps, none above `max` if that is
    /// given. Errors of type and size are found here, as far as the formula can be unrolled.
    pub fn compile(
        &self,
        game: &Game,
        heaps: usize,
        max: Option<Heap>,
    ) -> Result<Compiled, FormulaError> {
        let (tree, names) = &*self.parsed;
        let parameters =
            Parameters { heaps, heaps_per_move: game.heaps_per_move(), cap: game.cap() };
        let refuse = |kind, span, message: &str| {
            Err(FormulaError::new(kind, span, message).in_text(&self.text))
        };
        if let (Some(span), None) = (names.reads_m, parameters.cap) {
            return refuse(ErrorKind::Name, span, "`m` has no value, since the game has no cap");
        }
        if let (Some(span), None) = (names.reads_k, parameters.heaps_per_move) {
            return refuse(
                ErrorKind::Name,
                span,
                "`k` has no value in a game with a set of counts to touch",
            );
        }
        if heaps > MAX_HEAPS {
            return refuse(
                ErrorKind::Limit,
                tree.span,
                &format!("a formula is for at most {MAX_HEAPS} heaps"),
            );
        }
        let unrolled = match unroll(tree, names, parameters, max) {
            Ok(unrolled) => Ok(unrolled),
            Err(Halt::Unsupported(reason)) => Err(reason),
            Err(Halt::Error(error)) => return Err(error.in_text(&self.text)),
        };
        Ok(Compiled { formula: self.clone(), parameters, max, unrolled })
    }
}

/// A formula for one game and one number of heaps.
#[derive(Debug)]
pub struct Compiled {
    formula: Formula,
    parameters: Parameters,
    max: Option<Heap>,
    unrolled: Result<Unrolled, &'static str>,
}

impl Compiled {
    /// The formula that was compiled.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The value at one position, by walking the tree. The heaps may be of any size.
    pub fn evaluate(&self, heaps: &[Heap]) -> Result<Value, FormulaError> {
        let (tree, names) = &*self.formula.parsed;
        let parameters = Parameters { heaps: heaps.len(), ..self.parameters };
        let value = interpret::evaluate(tree, names, parameters, heaps);
        value.map(Value).map_err(|error| error.in_text(&self.formula.text).at(heaps))
    }

    /// The value at one position, which must be a number or a truth value.
    pub fn number(&self, heaps: &[Heap]) -> Result<i128, FormulaError> {
        self.number_in(&self.evaluate(heaps)?.0)
    }

    /// A fast evaluator for one thread.
    pub fn evaluator(&self) -> Evaluator<'_> {
        let unrolled = self.unrolled.as_ref().ok().filter(|unrolled| !unrolled.may_overflow);
        Evaluator {
            compiled: self,
            machine: unrolled.map(|unrolled| machine::machine(&unrolled.circuit)),
        }
    }

    /// The formula as straight-line arithmetic, or why it has no such form.
    pub fn circuit(&self) -> Result<&Circuit, &'static str> {
        self.unrolled.as_ref().map(|unrolled| &unrolled.circuit).map_err(|&reason| reason)
    }

    /// Fails if the formula is known to give a list.
    pub fn expect_number(&self) -> Result<(), FormulaError> {
        if self.unrolled.as_ref().is_ok_and(|unrolled| unrolled.is_list) {
            Err(self.gives_a_list())
        } else {
            Ok(())
        }
    }

    /// Whether the formula seems to give a number where `True` or `False` would be expected of a rule.
    pub fn can_give_a_number(&self) -> bool {
        let sample = |step: Heap| {
            (0..self.parameters.heaps as Heap).map(|i| step * (i + 1)).collect::<Vec<_>>()
        };
        match &self.unrolled {
            Ok(unrolled) => !unrolled.is_truth,
            Err(_) => (0..3).any(|step| {
                self.evaluate(&sample(step)).is_ok_and(|value| value.as_truth().is_none())
            }),
        }
    }

    /// Whether the formula was compiled for every position below `ceiling`.
    pub fn covers(&self, ceiling: &[Heap]) -> bool {
        ceiling.len() == self.parameters.heaps
            && self.max.is_none_or(|max| ceiling.iter().all(|&heap| heap <= max))
    }

    pub(crate) fn number_in(&self, value: &Datum) -> Result<i128> {
        value.as_number().ok_or_else(|| self.gives_a_list())
    }

    fn gives_a_list(&self) -> FormulaError {
        type_error(
            self.formula.parsed.0.span,
            "this must be a truth value or a number, and it is a list",
        )
        .help("reduce it with `all`, `sum` or `xor`, or compare it with another list")
        .in_text(&self.formula.text)
    }
}
