//! Translates a formula into a condition that Lean can state.
//!
//! Lists of a known length are unrolled. In a family, loops over the later heaps or gaps stay loops.

use foldhash::HashMap;
use moore_formula::{Clause, Comparison, Formula, Target, Tree, Unary};

use super::{
    calls,
    expr::Items,
    formula::{Condition, Loop, Term},
    value::{Value, unreadable},
};
use crate::lean::error::{LeanError, Result};

/// The most parts that a translation may make. It bounds the time, the memory and the nesting.
const MAX_PARTS: usize = 10_000;

/// What the names `n`, `k` and `m` stand for.
pub struct Setting {
    /// The number of heaps, or the least number.
    pub heap_count: usize,
    pub or_more: bool,
    pub heaps_per_move: Option<Term>,
    pub cap: i128,
}

impl Setting {
    /// The condition that holds where the formula is true, given that the formula raises no error.
    pub fn translate(&self, formula: &Formula) -> Result<Condition> {
        let Some(tree) = formula.tree() else { return unreadable("a name that hides another") };
        let variables = HashMap::default();
        Translator { setting: self, variables, open_loop: None, parts: 0 }.condition(&tree)
    }
}

struct Translator<'a> {
    setting: &'a Setting,
    variables: HashMap<usize, Value>,
    /// Inside a loop over a tail: what it runs over, once that is known.
    open_loop: Option<Option<Items>>,
    parts: usize,
}

impl Translator<'_> {
    fn spend(&mut self, parts: usize) -> Result<()> {
        self.parts = self.parts.saturating_add(parts);
        if self.parts > MAX_PARTS {
            return Err(LeanError::TooLarge { what: "steps to unroll the rule", most: MAX_PARTS });
        }
        Ok(())
    }

    fn copy(&mut self, value: &Value) -> Result<Value> {
        self.spend(value.size())?;
        Ok(value.clone())
    }

    /// The formula where only its truth matters.
    fn condition(&mut self, tree: &Tree) -> Result<Condition> {
        match tree {
            Tree::And(operands) | Tree::Or(operands) => {
                let decisive = matches!(tree, Tree::Or(_));
                let mut parts = Vec::new();
                for operand in operands {
                    parts.push(self.condition(operand)?);
                    if parts.last() == Some(&Condition::Constant(decisive)) {
                        break;
                    }
                }
                Ok(Condition::joined(decisive, parts))
            }
            _ => self.value(tree)?.truth(),
        }
    }

    fn value(&mut self, tree: &Tree) -> Result<Value> {
        self.spend(1)?;
        let number = |term: Result<Term>| term.map(Value::Number);
        match tree {
            Tree::Number(value) => number(Term::number(*value)),
            Tree::Truth(truth) => Ok(Value::Truth(Condition::Constant(*truth))),
            Tree::Heaps => Ok(self.whole(Items::Heaps)),
            Tree::Gaps => Ok(self.whole(Items::Gaps)),
            Tree::HeapCount if self.setting.or_more => Ok(Value::Number(Term::Count)),
            Tree::HeapCount => number(Term::number(self.setting.heap_count as i128)),
            Tree::HeapsPerMove => {
                number(self.setting.heaps_per_move.clone().map_or(unreadable("`k` here"), Ok))
            }
            Tree::Cap => number(Term::number(self.setting.cap)),
            Tree::Variable(variable) => match self.variables.get(&variable.id).cloned() {
                Some(value) => self.copy(&value),
                None => unreadable("a name that has no value yet"),
            },
            // A name with one assignment has that value wherever reading it raises no error.
            Tree::Assign(variable, value) => {
                let value = self.value(value)?;
                let earlier = self.variables.insert(variable.id, value.clone());
                if earlier.is_some() || self.open_loop.is_some() {
                    return unreadable("a name that `:=` assigns more than once");
                }
                Ok(value)
            }
            Tree::Unary(Unary::Not, operand) => {
                Ok(Value::Truth(self.condition(operand)?.negated()))
            }
            Tree::Unary(Unary::Plus, operand) => number(self.value(operand)?.term()),
            Tree::Unary(Unary::Minus, operand) => {
                number(self.value(operand)?.term().map(Term::negated))
            }
            Tree::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.value(first)?, |left, (operator, right)| {
                    calls::arithmetic(*operator, left, self.value(right)?)
                })
            }
            Tree::Comparisons(first, rest) => self.chain(first, rest).map(Value::Truth),
            Tree::And(operands) => self.short_circuit(false, operands),
            Tree::Or(operands) => self.short_circuit(true, operands),
            Tree::Conditional { condition, if_true, if_false } => {
                match self.condition(condition)? {
                    Condition::Constant(truth) => {
                        self.value(if truth { if_true } else { if_false })
                    }
                    condition => choice(condition, self.value(if_true)?, self.value(if_false)?),
                }
            }
            Tree::List(members) | Tree::Tuple(members) => self.values(members).map(Value::list),
            Tree::ListComprehension(element, clauses) | Tree::Generator(element, clauses) => {
                self.comprehension(element, clauses)
            }
            Tree::Index(list, index) => self.index(list, index),
            Tree::Slice(list, bounds) => self.slice(list, bounds),
            Tree::Call { function, arguments, keyword: None } => {
                let arguments = self.values(arguments)?;
                // A loop here would hide the item of the loop around it.
                let has_tail = arguments
                    .iter()
                    .any(|list| matches!(list, Value::Tail(..) | Value::Mapped(..)));
                if has_tail && self.open_loop.is_some() {
                    return unreadable("one loop over the later heaps inside another");
                }
                let value = calls::call(*function, arguments)?;
                self.copy(&value)
            }
            _ => unreadable("`~`, `default` or `reverse`"),
        }
    }

    fn values(&mut self, trees: &[Tree]) -> Result<Vec<Value>> {
        trees.iter().map(|tree| self.value(tree)).collect()
    }

    fn whole(&self, items: Items) -> Value {
        if self.setting.or_more {
            return Value::Tail(items, 0);
        }
        Value::list((0..self.setting.heap_count).map(|index| item_at(items, index)))
    }

    fn chain(&mut self, first: &Tree, rest: &[(Comparison, Tree)]) -> Result<Condition> {
        let mut left = self.value(first)?;
        let mut links = Vec::new();
        for (comparison, right) in rest {
            let right = self.value(right)?;
            if let Value::List(members) = &right {
                self.spend(left.size().saturating_mul(members.len()))?;
            }
            links.push(calls::compare(*comparison, left, self.copy(&right)?)?);
            left = right;
        }
        Ok(Condition::and(links))
    }

    /// `or` or `and` where its value matters, which is that of the first operand to decide it.
    fn short_circuit(&mut self, decisive: bool, operands: &[Tree]) -> Result<Value> {
        let mut values = self.values(operands)?.into_iter().rev();
        let last = values.next().expect("there are two operands or more");
        values.try_fold(last, |later, first| match (first, later) {
            (Value::Truth(a), Value::Truth(b)) => {
                Ok(Value::Truth(Condition::joined(decisive, [a, b])))
            }
            (first, later) if decisive => choice(self.copy(&first)?.truth()?, first, later),
            (first, later) => choice(self.copy(&first)?.truth()?, later, first),
        })
    }

    fn index(&mut self, list: &Tree, index: &Tree) -> Result<Value> {
        match (self.value(list)?, self.value(index)?) {
            (Value::Tail(items, 0), Value::Index) => match self.open_loop.replace(Some(items)) {
                Some(Some(other)) if other != items => {
                    unreadable("a loop over both heaps and gaps")
                }
                _ => Ok(Value::Number(Term::Item)),
            },
            (Value::Tail(items, first), index) => {
                let index = self.early(first, index.constant()?)?;
                if index == self.setting.heap_count {
                    return unreadable("a heap that not every game of the family has");
                }
                Ok(item_at(items, index))
            }
            (list, index) => {
                let members = list.members()?;
                let index = index.constant()?;
                let place = if index < 0 { index + members.len() as i128 } else { index };
                let member =
                    usize::try_from(place).ok().and_then(|place| members.into_iter().nth(place));
                member.map_or(unreadable("an index out of range"), Ok)
            }
        }
    }

    /// The index `first + offset`, if it is at most the least number of heaps.
    fn early(&self, first: usize, offset: i128) -> Result<usize> {
        match usize::try_from(offset).map(|offset| offset.saturating_add(first)) {
            Ok(index) if index <= self.setting.heap_count => Ok(index),
            Ok(_) => unreadable("a heap that not every game of the family has"),
            Err(_) => unreadable("an index from the end, in a family"),
        }
    }

    fn slice(&mut self, list: &Tree, bounds: &[Option<Tree>; 3]) -> Result<Value> {
        let list = self.value(list)?;
        let [start, stop, step] = bounds
            .each_ref()
            .map(|bound| bound.as_ref().map(|bound| self.value(bound)?.constant()).transpose());
        let (start, stop, step) = (start?, stop?, step?.unwrap_or(1));
        if let Value::Tail(items, first) = list {
            let start = self.early(first, start.unwrap_or(0))?;
            return match (stop, step) {
                (None, 1) => Ok(Value::Tail(items, start)),
                (Some(stop), 1) => Ok(Value::list(
                    (start..self.early(first, stop)?).map(|index| item_at(items, index)),
                )),
                _ => unreadable("a slice with a step, in a family"),
            };
        }
        let members = list.members()?;
        let length = members.len() as i128;
        let (low, high) = if step < 0 { (-1, length - 1) } else { (0, length) };
        let place = |bound: i128| (if bound < 0 { bound + length } else { bound }).clamp(low, high);
        let (first, last) = if step < 0 { (high, low) } else { (low, high) };
        let places = calls::stepping(start.map_or(first, place), stop.map_or(last, place), step)?;
        let member = |place| members[usize::try_from(place).expect("it was clamped")].clone();
        Ok(Value::list(places.into_iter().map(member)))
    }

    fn comprehension(&mut self, element: &Tree, clauses: &[Clause]) -> Result<Value> {
        let [Clause::For(target, list), later @ ..] = clauses else {
            return unreadable("this loop");
        };
        let (item, items, first) = match self.value(list)? {
            Value::Tail(items, first) => (Value::Number(Term::Item), Some(items), first),
            Value::Indices(first) => (Value::Index, None, first),
            list => return self.each(target, list, element, later).map(Value::List),
        };
        if self.open_loop.replace(items).is_some() {
            return unreadable("one loop over the later heaps inside another");
        }
        let mut members = self.each(target, Value::list([item]), element, later)?;
        let items = self.open_loop.take().flatten().unwrap_or(Items::Gaps);
        match members.pop() {
            None => Ok(Value::List(members)),
            Some((when, member)) if members.is_empty() => {
                let over = Loop { items, first };
                Ok(Value::Mapped(over, when, Box::new(member)))
            }
            Some(_) => unreadable("a second `for` after one over the later heaps"),
        }
    }

    /// The members that the later clauses give, for each member of a list in turn.
    fn each(
        &mut self,
        target: &Target,
        list: Value,
        element: &Tree,
        later: &[Clause],
    ) -> Result<Members> {
        let mut members = Vec::new();
        for value in list.members()? {
            self.spend(1)?;
            self.bind(target, value)?;
            members.extend(self.clauses(element, later)?);
        }
        Ok(members)
    }

    fn clauses(&mut self, element: &Tree, clauses: &[Clause]) -> Result<Members> {
        match clauses {
            [] => Ok(vec![(Condition::Constant(true), self.value(element)?)]),
            [Clause::For(target, list), later @ ..] => {
                let list = self.value(list)?;
                self.each(target, list, element, later)
            }
            [Clause::If(filter), later @ ..] => {
                let filter = self.condition(filter)?;
                if filter == Condition::Constant(false) {
                    return Ok(Vec::new());
                }
                let members = self.clauses(element, later)?;
                self.spend(filter.compile().size().saturating_mul(members.len()))?;
                let narrow = |(when, member)| (Condition::and([filter.clone(), when]), member);
                Ok(members.into_iter().map(narrow).collect())
            }
            _ => unreadable("this loop"),
        }
    }

    fn bind(&mut self, target: &Target, value: Value) -> Result<()> {
        match target {
            Target::Variable(variable) => {
                self.variables.insert(variable.id, value);
                Ok(())
            }
            Target::Unpack(targets) => targets
                .iter()
                .zip(value.members()?)
                .try_for_each(|(target, value)| self.bind(target, value)),
            _ => unreadable("this loop"),
        }
    }
}

type Members = Vec<(Condition, Value)>;

fn item_at(items: Items, index: usize) -> Value {
    Value::Number(if items == Items::Heaps { Term::Heap(index) } else { Term::Gap(index) })
}

fn choice(condition: Condition, a: Value, b: Value) -> Result<Value> {
    Ok(match (a, b) {
        (Value::Truth(a), Value::Truth(b)) => {
            Value::Truth(Condition::Choice(Box::new([condition, a, b])))
        }
        (a, b) => Value::Number(Term::choice(condition, a.term()?, b.term()?)),
    })
}
