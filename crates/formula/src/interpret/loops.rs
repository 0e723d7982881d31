//! Runs comprehensions and generators.

use std::ops::ControlFlow;

use super::Interpreter;
use crate::{
    datum::Datum,
    error::Result,
    faults,
    meter::{Buffer, Buffers},
    sequence::Sequence,
    span::Span,
    syntax::{Clause, Comprehension, Expr, Form, Target},
};

/// Something to iterate over, as Python has it when the expression has been evaluated.
pub(super) enum Source<'e> {
    List(Sequence<Datum>, Span),
    /// A generator that has evaluated the list of its first `for`, and nothing else.
    Generator(&'e Comprehension, Box<Source<'e>>),
}

type Flow = Result<ControlFlow<()>>;
type Consumer<'c, I> = &'c mut dyn FnMut(&mut I, Datum) -> Flow;

const GO_ON: Flow = Ok(ControlFlow::Continue(()));

impl Interpreter<'_, '_> {
    pub(super) fn source<'e>(&mut self, iterable: &'e Expr) -> Result<Source<'e>> {
        if let Form::Generator(comprehension) = &iterable.form {
            return self.start(comprehension);
        }
        Ok(Source::List(self.value(iterable)?.into_sequence(iterable.span)?, iterable.span))
    }

    pub(super) fn start<'e>(&mut self, comprehension: &'e Comprehension) -> Result<Source<'e>> {
        Ok(Source::Generator(comprehension, self.source(&comprehension.iterable)?.into()))
    }

    pub(super) fn for_each(
        &mut self,
        source: Source<'_>,
        mut visit: impl FnMut(&mut Self, Datum) -> Result<()>,
    ) -> Result<()> {
        self.iterate(source, &mut |this, item| visit(this, item).and(GO_ON)).map(drop)
    }

    pub(super) fn collect(&mut self, source: Source<'_>) -> Result<Buffer<Datum>> {
        let mut items = self.meter.buffer(match &source {
            Source::List(list, _) => list.items.len(),
            Source::Generator(..) => 0,
        })?;
        self.for_each(source, |this, item| this.meter.push(&mut items, item))?;
        Ok(items)
    }

    /// Whether some item passes `test`. A generator stops at the first that does.
    pub(super) fn any(
        &mut self,
        iterable: &Expr,
        test: impl Fn(&Datum) -> Result<bool>,
    ) -> Result<bool> {
        let source = self.source(iterable)?;
        let stop_if_found =
            &mut |_: &mut Self, item| if test(&item)? { Ok(ControlFlow::Break(())) } else { GO_ON };
        Ok(self.iterate(source, stop_if_found)?.is_break())
    }

    /// Feeds the items to `consumer`. A generator runs no further than asked.
    fn iterate(&mut self, source: Source<'_>, consumer: Consumer<'_, Self>) -> Flow {
        match source {
            Source::List(list, span) => {
                for item in list.items.iter() {
                    self.spend(1 + item.extent().size, span)?;
                    if consumer(self, item.clone())?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                GO_ON
            }
            Source::Generator(Comprehension { element, target, clauses, locals, .. }, first) => {
                self.meter.spend(locals.len())?;
                locals.iter().for_each(|&slot| self.variables[slot] = None);
                self.iterate(*first, &mut |this, item| {
                    this.bind(target, item)?;
                    this.clauses(clauses, element, consumer)
                })
            }
        }
    }

    fn clauses(
        &mut self,
        clauses: &[Clause],
        element: &Expr,
        consumer: Consumer<'_, Self>,
    ) -> Flow {
        match clauses {
            [] => {
                let item = self.value(element)?;
                self.spend(item.extent().size, element.span)?;
                consumer(self, item)
            }
            [Clause::If(condition), rest @ ..] => {
                if self.value(condition)?.is_true() {
                    self.clauses(rest, element, consumer)
                } else {
                    GO_ON
                }
            }
            [Clause::For(target, iterable), rest @ ..] => {
                let source = self.source(iterable)?;
                self.iterate(source, &mut |this, item| {
                    this.bind(target, item)?;
                    this.clauses(rest, element, consumer)
                })
            }
        }
    }

    fn bind(&mut self, target: &Target, value: Datum) -> Result<()> {
        match target {
            Target::Name(slot) => self.variables[*slot] = Some(value),
            Target::Unpack(targets, span) => {
                let items = value.into_sequence(*span)?.items;
                if items.len() != targets.len() {
                    return Err(faults::wrong_length(targets.len(), items.len(), *span));
                }
                for (target, item) in targets.iter().zip(items.iter()) {
                    self.bind(target, item.clone())?;
                }
            }
        }
        Ok(())
    }
}
