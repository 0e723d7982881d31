//! The items of lists, comprehensions and generators.

use moore_formula::{Clause, Target, Tree};

use super::Translator;
use crate::family::{
    rule::{
        items::Item,
        machine::{ALPHABET, Machine},
        setting::{Found, unsupported},
        value::{Kind, Value},
    },
    word::Letter,
};

impl Translator<'_> {
    /// What a loop over `list` would be given.
    pub(super) fn items(&mut self, list: &Tree) -> Found<Vec<Item>> {
        let context = self.context;
        if let Tree::ListComprehension(element, clauses) | Tree::Generator(element, clauses) = list
        {
            return self.optional(|this| this.clauses(clauses, element));
        }
        match self.value(list)? {
            Value::Number(_) => unsupported("it loops over a number"),
            Value::List(_, members) => {
                let item = |value: Value| {
                    let is_there = value.errors(context)?.map(|_| 1, context)?;
                    Ok(Item { marks: Vec::new(), is_there, value })
                };
                members.into_iter().map(item).collect()
            }
            Value::Run(_) if self.next_mark == ALPHABET => {
                unsupported("it nests more than three loops over the heaps")
            }
            Value::Run(run) => {
                let (is_there, member) = run.member(self.next_mark, context)?;
                Ok(vec![Item {
                    marks: vec![self.next_mark],
                    is_there,
                    value: Value::Number(member),
                }])
            }
        }
    }

    /// A comprehension as a value, which needs a length that is the same at every position.
    pub(super) fn known_list(&mut self, comprehension: &Tree) -> Found<Value> {
        let mut members = Vec::new();
        for item in self.items(comprehension)? {
            if !item.marks.is_empty() || item.is_there.as_constant() != Some(1) {
                return unsupported("it has a list of unknown length that is not reduced at once");
            }
            members.push(item.value);
        }
        Ok(Value::List(Kind::List, members))
    }

    fn clauses(&mut self, clauses: &[Clause], element: &Tree) -> Found<Vec<Item>> {
        let context = self.context;
        match clauses {
            [] => {
                let value = self.value(element)?;
                // It is evaluated even if whoever is given it does not read it.
                let is_there = value.errors(context)?.map(|_| 1, context)?;
                Ok(vec![Item { marks: Vec::new(), is_there, value }])
            }
            [Clause::If(condition), rest @ ..] => {
                let condition = self.truth(condition)?;
                let inner = self.clauses(rest, element)?;
                self.within(&[], &condition, inner)
            }
            [Clause::For(target, list), rest @ ..] => {
                let mut items = Vec::new();
                for outer in self.items(list)? {
                    let inner = self.optional(|this| {
                        this.next_mark += outer.marks.len();
                        this.bind(target, outer.value)?;
                        this.clauses(rest, element)
                    })?;
                    items.extend(self.within(&outer.marks, &outer.is_there, inner)?);
                }
                Ok(items)
            }
            _ => unsupported("it has a clause that this method does not know"),
        }
    }

    /// The items that an outer clause lets through. They carry its errors, so there must be some.
    fn within(&self, marks: &[Letter], is_reached: &Machine, inner: Vec<Item>) -> Found<Vec<Item>> {
        if inner.is_empty() {
            return unsupported("it has an inner loop over an empty list");
        }
        let narrowed = |item: Item| {
            let is_there = is_reached.select(&item.is_there, is_reached, self.context)?;
            Ok(Item { marks: [marks, &item.marks].concat(), is_there, value: item.value })
        };
        inner.into_iter().map(narrowed).collect()
    }

    fn bind(&mut self, target: &Target, value: Value) -> Found<()> {
        match (target, value) {
            (Target::Variable(variable), value) => {
                self.variables.insert(variable.id, value);
                Ok(())
            }
            (Target::Unpack(targets), Value::List(_, members))
                if targets.len() == members.len() =>
            {
                targets
                    .iter()
                    .zip(members)
                    .try_for_each(|(target, member)| self.bind(target, member))
            }
            _ => unsupported("it unpacks a list that may have another length"),
        }
    }
}
