//! Prepares a formula for one game and one number of heaps.

use std::sync::Arc;

use moore_rules::{Board, Game, Heap, Limits};

use crate::{
    Compiled, ErrorKind, Formula, FormulaError,
    compile::{Halt, Lookups, unroll},
    error::Result,
    faults,
    lookup::Lookup,
};

impl Formula {
    /// Prepares the formula for positions of `game` with `heaps` heaps, none above `max` if that is
    /// given. Errors of type and size are found here, as far as the formula can be unrolled.
    pub fn compile(
        &self,
        game: &Game,
        heaps: usize,
        max: Option<Heap>,
    ) -> Result<Compiled, FormulaError> {
        self.compile_within(game, heaps, max, &Limits::default())
    }

    /// [`Formula::compile`], held to `limits`. What the result keeps is [`Compiled::bytes`].
    pub fn compile_within(
        &self,
        game: &Game,
        heaps: usize,
        max: Option<Heap>,
        limits: &Limits<'_>,
    ) -> Result<Compiled, FormulaError> {
        self.refuse_lookup()?;
        self.unrolled(game, heaps, max, Lookups::Interpreted, limits)
    }

    /// [`Formula::compile_within`], with the true values of `game` from `lookup`.
    pub fn compile_with(
        &self,
        lookup: Arc<dyn Lookup>,
        game: &Game,
        heaps: usize,
        max: Option<Heap>,
        limits: &Limits<'_>,
    ) -> Result<Compiled, FormulaError> {
        // A circuit sorts the heaps, and has an empty one for an item that a list lacks.
        let suits_a_machine =
            self.looks_up() && max.is_some() && game.is_by_counts() && !game.is_labelled();
        let at_hand =
            suits_a_machine.then(|| self.unrolled(game, heaps, max, Lookups::AtHand, limits));
        let compiled = match at_hand {
            Some(Ok(compiled)) => compiled,
            // What is too large to unroll may still be interpreted.
            _ => self.unrolled(game, heaps, max, Lookups::Interpreted, limits)?,
        };
        Ok(Compiled { lookup: Some(lookup), ..compiled })
    }

    /// Prepares the formula for a proof that knows the true values of `game`, on heaps of every size.
    /// Its circuit has a node for each call of `loss`, `grundy` and `remoteness`. To evaluate such a
    /// call takes [`Formula::compile_with`].
    pub fn compile_as_lemma(
        &self,
        game: &Game,
        heaps: usize,
        limits: &Limits<'_>,
    ) -> Result<Compiled, FormulaError> {
        let lookups = if game.reach().is_some() { Lookups::Ascending } else { Lookups::InAnyOrder };
        self.unrolled(game, heaps, None, lookups, limits)
    }

    fn refuse_lookup(&self) -> Result<()> {
        let call = self.parsed.1.looks_up;
        call.map_or(Ok(()), |span| Err(faults::no_lookup(span).in_text(&self.text)))
    }

    fn unrolled(
        &self,
        game: &Game,
        heaps: usize,
        max: Option<Heap>,
        lookups: Lookups,
        limits: &Limits<'_>,
    ) -> Result<Compiled> {
        limits.check().map_err(FormulaError::stopped)?;
        let (tree, names) = &*self.parsed;
        let parameters = self.parameters(game, heaps)?;
        if heaps > Board::MAX_HEAPS {
            let message = format!("a formula is for at most {} heaps", Board::MAX_HEAPS);
            return Err(FormulaError::new(ErrorKind::Limit, tree.span, message).in_text(&self.text));
        }
        let unrolled = match unroll(tree, names, parameters, max, lookups, *limits) {
            Ok(unrolled) => Ok(unrolled),
            Err(Halt::Unsupported(reason)) => Err(reason),
            Err(Halt::Error(error) | Halt::Refused(error)) => return Err(error.in_text(&self.text)),
        };
        Ok(Compiled { formula: self.clone(), parameters, max, unrolled, lookup: None })
    }

    /// Prepares the formula for the interpreter alone, which takes any number of heaps. Nothing is
    /// unrolled, so this costs nothing, and errors of type are found only when it is evaluated.
    pub fn interpreted(&self, game: &Game, heaps: usize) -> Result<Compiled, FormulaError> {
        self.refuse_lookup()?;
        let parameters = self.parameters(game, heaps)?;
        let unrolled = Err("it was prepared for the interpreter alone");
        Ok(Compiled { formula: self.clone(), parameters, max: None, unrolled, lookup: None })
    }
}
