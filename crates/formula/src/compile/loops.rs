//! Unrolls comprehensions and generators.

use super::{
    Compiler, Step,
    builder::{FALSE, TRUE},
    symbolic::{Item, Symbolic, certain},
};
use crate::{
    NodeId, faults,
    meter::{Buffer, Buffers},
    sequence::Sequence,
    span::Span,
    syntax::{Clause, Comprehension, Expr, Form, Target},
};

/// Something to iterate over, as Python has it when the expression has been evaluated.
pub(super) enum Source<'e> {
    List(Sequence<Item>, Span),
    /// A generator that has evaluated the list of its first `for`, and nothing else.
    Generator(&'e Comprehension, Box<Source<'e>>),
}

type Consumer<'c, 'a> = &'c mut dyn FnMut(&mut Compiler<'a>, Item) -> Step<()>;

impl<'a> Compiler<'a> {
    pub(super) fn source<'e>(&mut self, iterable: &'e Expr) -> Step<Source<'e>> {
        if let Form::Generator(comprehension) = &iterable.form {
            return self.start(comprehension);
        }
        let list = self.value(iterable)?.into_sequence(iterable.span)?;
        self.builder.work += list.extent.size;
        Ok(Source::List(list, iterable.span))
    }

    pub(super) fn start<'e>(&mut self, comprehension: &'e Comprehension) -> Step<Source<'e>> {
        Ok(Source::Generator(comprehension, self.source(&comprehension.iterable)?.into()))
    }

    pub(super) fn collect(&mut self, source: Source<'_>) -> Step<Buffer<Item>> {
        if let Source::List(list, _) = source {
            return Ok(self.meter.collect(list.items.len(), list.items.iter().cloned())?);
        }
        let mut items = self.meter.buffer(0)?;
        self.iterate(source, TRUE, &mut |this, item| Ok(this.meter.push(&mut items, item)?))?;
        Ok(items)
    }

    /// Whether some item passes `test`. A generator stops at the first that does.
    pub(super) fn any(
        &mut self,
        iterable: &Expr,
        test: &dyn Fn(&mut Self, &Symbolic) -> Step<NodeId>,
    ) -> Step<NodeId> {
        let source = self.source(iterable)?;
        let outer = self.running;
        let mut found = FALSE;
        self.iterate(source, TRUE, &mut |this, item| {
            let passes = test(this, &item.value)?;
            let passes = this.builder.and(passes, item.present);
            found = this.builder.or(found, passes);
            let not_found = this.builder.not(found);
            this.running = this.builder.and(outer, not_found);
            Ok(())
        })?;
        self.running = outer;
        Ok(found)
    }

    /// Feeds each item to `consumer`, as present only where `present` holds too.
    fn iterate(
        &mut self,
        source: Source<'_>,
        present: NodeId,
        consumer: Consumer<'_, 'a>,
    ) -> Step<()> {
        match source {
            Source::List(list, span) => {
                for item in list.items.iter().cloned() {
                    if self.running == FALSE {
                        break;
                    }
                    self.check_size(span)?;
                    let present = self.builder.and(present, item.present);
                    self.only_if(item.present, |this| consumer(this, Item { present, ..item }))?;
                }
                Ok(())
            }
            Source::Generator(Comprehension { element, target, clauses, locals, .. }, first) => {
                self.meter.spend(locals.len())?;
                locals.iter().for_each(|&slot| self.variables[slot] = None);
                self.iterate(*first, present, &mut |this, item| {
                    this.bind(target, item.value, element.span)?;
                    this.clauses(clauses, element, item.present, consumer)
                })
            }
        }
    }

    fn clauses(
        &mut self,
        clauses: &[Clause],
        element: &Expr,
        present: NodeId,
        consumer: Consumer<'_, 'a>,
    ) -> Step<()> {
        match clauses {
            [] => {
                let value = self.value(element)?;
                self.extra_steps += value.extent().size;
                consumer(self, Item { value, present })
            }
            [Clause::If(condition), rest @ ..] => {
                let holds = self.condition(condition)?;
                let present = self.builder.and(present, holds);
                self.only_if(holds, |this| this.clauses(rest, element, present, consumer)).map(drop)
            }
            [Clause::For(target, iterable), rest @ ..] => {
                let source = self.source(iterable)?;
                self.iterate(source, present, &mut |this, item| {
                    this.bind(target, item.value, iterable.span)?;
                    this.clauses(rest, element, item.present, consumer)
                })
            }
        }
    }

    fn bind(&mut self, target: &Target, value: Symbolic, span: Span) -> Step<()> {
        match *target {
            Target::Name(slot) if self.names.is_carried(slot) => self.assign(slot, value, span)?,
            // Every read of it comes after this clause, so a position that skips one skips both.
            Target::Name(slot) => self.variables[slot] = Some(Item::certain(value)),
            Target::Unpack(ref targets, span) => {
                let items = value.into_sequence(span)?.items;
                if certain(&items)?.len() != targets.len() {
                    return Err(faults::wrong_length(targets.len(), items.len(), span).into());
                }
                for (target, item) in targets.iter().zip(items.iter()) {
                    self.bind(target, item.value.clone(), span)?;
                }
            }
        }
        Ok(())
    }
}
