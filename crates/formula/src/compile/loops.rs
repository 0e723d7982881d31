//! Unrolls comprehensions and generators.

use super::{
    Compiler, Step,
    builder::{FALSE, TRUE},
    symbolic::{Item, Symbolic, certain},
};
use crate::{
    NodeId, sequence,
    syntax::{Clause, Comprehension, Expr, Form, Target},
};

type Consumer<'c, 'a> = &'c mut dyn FnMut(&mut Compiler<'a>, Item) -> Step<()>;

impl<'a> Compiler<'a> {
    pub(super) fn collect(&mut self, comprehension: &Comprehension) -> Step<Vec<Item>> {
        let mut items = Vec::new();
        self.comprehend(comprehension, TRUE, &mut |_, item| {
            items.push(item);
            Ok(())
        })?;
        Ok(items)
    }

    /// The items of a list or a generator.
    pub(super) fn items(&mut self, iterable: &Expr) -> Step<Vec<Item>> {
        if let Form::Generator(comprehension) = &iterable.form {
            return self.collect(comprehension);
        }
        let list = self.value(iterable)?.into_sequence(iterable.span)?;
        self.builder.work += list.extent.size;
        Ok(list.items.to_vec())
    }

    /// Whether some item passes `test`. A generator stops at the first that does.
    pub(super) fn any(
        &mut self,
        iterable: &Expr,
        test: &dyn Fn(&mut Self, &Symbolic) -> Step<NodeId>,
    ) -> Step<NodeId> {
        let (outer, mut found) = (self.running, FALSE);
        self.iterate(iterable, TRUE, &mut |this, item| {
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
        iterable: &Expr,
        present: NodeId,
        consumer: Consumer<'_, 'a>,
    ) -> Step<()> {
        if let Form::Generator(comprehension) = &iterable.form {
            return self.comprehend(comprehension, present, consumer);
        }
        for item in self.items(iterable)? {
            if self.running == FALSE {
                break;
            }
            self.check_size(iterable.span)?;
            let present = self.builder.and(present, item.present);
            self.only_if(item.present, |this| consumer(this, Item { present, ..item }))?;
        }
        Ok(())
    }

    fn comprehend(
        &mut self,
        comprehension: &Comprehension,
        present: NodeId,
        consumer: Consumer<'_, 'a>,
    ) -> Step<()> {
        comprehension.locals.iter().for_each(|&slot| self.variables[slot] = None);
        self.clauses(&comprehension.clauses, &comprehension.element, present, consumer)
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
                consumer(self, Item { value, present })
            }
            [Clause::If(condition), rest @ ..] => {
                let holds = self.condition(condition)?;
                let present = self.builder.and(present, holds);
                self.only_if(holds, |this| this.clauses(rest, element, present, consumer)).map(drop)
            }
            [Clause::For(target, iterable), rest @ ..] => {
                self.iterate(iterable, present, &mut |this, item| {
                    this.bind(target, item.value)?;
                    this.clauses(rest, element, item.present, consumer)
                })
            }
        }
    }

    fn bind(&mut self, target: &Target, value: Symbolic) -> Step<()> {
        match target {
            Target::Name(slot) => self.variables[*slot] = Some(Item::certain(value)),
            Target::Unpack(targets, span) => {
                let items = value.into_sequence(*span)?.items;
                if certain(&items)?.len() != targets.len() {
                    return Err(sequence::wrong_length(targets.len(), items.len(), *span).into());
                }
                targets
                    .iter()
                    .zip(&*items)
                    .try_for_each(|(target, item)| self.bind(target, item.value.clone()))?;
            }
        }
        Ok(())
    }
}
