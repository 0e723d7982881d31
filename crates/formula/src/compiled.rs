//! A formula for one game and one number of heaps.

use std::sync::Arc;

use moore_rules::{Heap, Limits, Meter};

use crate::{
    Circuit, Formula, FormulaError, Value,
    compile::Unrolled,
    datum::Datum,
    error::Result,
    faults::{type_error, value_error},
    interpret,
    lookup::{Lookup, Zeros},
    parameters::Parameters,
};

/// The type of a formula with no circuit is guessed at the positions with all gaps of these sizes.
const SAMPLE_GAPS: [Heap; 3] = [0, 1, 2];

/// The bytes and the steps that each of those may take.
const SAMPLE_MEMORY: u64 = 1 << 20;
const SAMPLE_STEPS: usize = 50_000;

/// A formula for one game and one number of heaps.
#[derive(Debug)]
pub struct Compiled {
    pub(crate) formula: Formula,
    pub(crate) parameters: Parameters,
    pub(crate) max: Option<Heap>,
    pub(crate) unrolled: Result<Unrolled, &'static str>,
    pub(crate) lookup: Option<Arc<dyn Lookup>>,
}

impl Compiled {
    /// The formula that was compiled.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The value at one position, by walking the tree. The heaps may be of any size.
    pub fn evaluate(&self, heaps: &[Heap]) -> Result<Value, FormulaError> {
        self.evaluate_within(heaps, &Limits::default())
    }

    /// [`Compiled::evaluate`], held to `limits`.
    pub fn evaluate_within(
        &self,
        heaps: &[Heap],
        limits: &Limits<'_>,
    ) -> Result<Value, FormulaError> {
        limits.check().map_err(FormulaError::stopped)?;
        self.interpret(heaps, &Meter::new(*limits)).map(Value)
    }

    /// The value at one position, which must be a number or a truth value.
    pub fn number(&self, heaps: &[Heap], limits: &Limits<'_>) -> Result<i128, FormulaError> {
        self.number_in(&self.evaluate_within(heaps, limits)?.0)
    }

    /// Takes the formula as the condition of a region, and fails at a position outside it.
    pub fn expect_inside(&self, heaps: &[Heap], limits: &Limits<'_>) -> Result<(), FormulaError> {
        if self.number(heaps, limits)? != 0 {
            return Ok(());
        }
        let outside =
            value_error(self.formula.parsed.0.span, "nothing is claimed outside this region");
        Err(outside.in_text(&self.formula.text).at(self.parameters.order.position(heaps)))
    }

    /// The bytes that this keeps, besides the [`Formula`], which its clones share.
    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + self.circuit().map_or(0, Circuit::bytes)) as u64
    }

    /// Whether the interpreter might overflow, or pass its limit of steps, at a position that the
    /// formula was compiled for. Without a `max` that is any position of 64-bit heaps.
    ///
    /// Values that the circuit folds away count too. So if this is false, the interpreter fails
    /// exactly where [`Circuit::fault`] is 1. It is true of a formula that has no circuit.
    pub fn may_overflow(&self) -> bool {
        self.unrolled.as_ref().map_or(true, |unrolled| unrolled.may_overflow)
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
    ///
    /// This needs no limits. A formula with no circuit is tried at three small positions, for at
    /// most 50,000 steps and 1 MiB each, and one that needs more there is given the benefit of the doubt.
    pub fn can_give_a_number(&self) -> bool {
        match &self.unrolled {
            Ok(unrolled) => !unrolled.is_truth,
            Err(_) => SAMPLE_GAPS.into_iter().any(|gap| self.soon_gives_a_number(gap)),
        }
    }

    fn soon_gives_a_number(&self, gap: Heap) -> bool {
        let heaps: Vec<Heap> = (1..=self.parameters.heaps as Heap).map(|gaps| gaps * gap).collect();
        let limits = Limits::default().with_memory(SAMPLE_MEMORY);
        self.interpret_up_to(SAMPLE_STEPS, Some(&Zeros), &heaps, &Meter::new(limits))
            .is_ok_and(|datum| Value(datum).as_truth().is_none())
    }

    /// Whether the formula was compiled for every position below `ceiling`.
    pub fn covers(&self, ceiling: &[Heap]) -> bool {
        ceiling.len() == self.parameters.heaps
            && self.max.is_none_or(|max| ceiling.iter().all(|&heap| heap <= max))
    }

    pub(crate) fn interpret(&self, heaps: &[Heap], meter: &Meter<'_>) -> Result<Datum> {
        self.interpret_up_to(interpret::MAX_STEPS, self.lookup.as_deref(), heaps, meter)
    }

    fn interpret_up_to(
        &self,
        max_steps: usize,
        lookup: Option<&dyn Lookup>,
        heaps: &[Heap],
        meter: &Meter<'_>,
    ) -> Result<Datum> {
        let (tree, names) = &*self.formula.parsed;
        let parameters = self.parameters.with_heaps(heaps.len());
        interpret::evaluate(tree, names, parameters, lookup, heaps, max_steps, meter).map_err(
            |error| error.in_text(&self.formula.text).at(self.parameters.order.position(heaps)),
        )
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
