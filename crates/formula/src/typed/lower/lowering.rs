//! The state of a lowering: the way to the part in hand, the variables, and what is left to check.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::value::{Lowered, Unsupported, Value};
use crate::{
    Formula, Op,
    syntax::{Names, Slot},
    typed::{
        facts::{Facts, Games},
        survey::Survey,
        term::{Condition, Definition, Run, Sequence, Step, Term},
    },
};

/// The most parts that are made, copies included. It bounds the time and the memory.
const MAX_PARTS: usize = 200_000;

/// The deepest nesting of a part that is copied. It bounds the stack of whoever reads the core.
pub(super) const MAX_DEPTH: usize = 400;

pub(super) const TOO_LARGE: Unsupported =
    Unsupported("it is too large once its lists and names are written out");

/// How much a lowering works out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// For people to read. Letters, names, chains and loops stay.
    AsWritten,
    /// For programs to decide. Constants are folded, names are replaced by their values, and a loop
    /// stays only if its length varies. The only letter left is an `n` that varies.
    Unrolled,
}

/// A formula in the typed core. Wherever the formula raises no error, `body` has its value.
#[derive(Debug, Clone)]
pub struct Typed<T> {
    /// A [`Term`] or a [`Condition`].
    pub body: T,
    /// The names that it uses. Each is defined by those before it.
    pub definitions: Vec<Rc<Definition>>,
    /// What Python may evaluate though `body` has no need of it. Wherever `body` and all members of
    /// these have values, the formula raises no error, unless it `may_read_unset`.
    pub checks: Vec<Run<Term>>,
    /// Whether it reads a variable whose `:=` may have been skipped.
    pub may_read_unset: bool,
}

pub(super) struct Lowering<'a> {
    text: &'a str,
    pub names: &'a Names,
    pub style: Style,
    pub facts: Facts,
    /// The steps that Python passes on its way to the part in hand.
    path: Vec<Step>,
    variables: HashMap<Slot, Value>,
    /// The variables that a `:=` has assigned, wherever it was.
    assigned: HashSet<Slot>,
    /// Those of them that are sure to have a value here, in the order of their assignments.
    sure: Vec<Slot>,
    found: Typed<()>,
    next_index: usize,
    parts: usize,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(formula: &'a Formula, games: Games, style: Style) -> Lowered<Self> {
        let (_, names) = &*formula.parsed;
        if names.hides_one() {
            return Err(Unsupported("one of its names hides another"));
        }
        Ok(Self {
            text: &formula.text,
            names,
            style,
            facts: Facts::new(games),
            path: Vec::new(),
            variables: HashMap::default(),
            assigned: HashSet::default(),
            sure: Vec::new(),
            found: Typed {
                body: (),
                definitions: Vec::new(),
                checks: Vec::new(),
                may_read_unset: false,
            },
            next_index: 0,
            parts: 0,
        })
    }

    pub(super) fn finish<T>(self, body: T) -> Typed<T> {
        let Typed { definitions, checks, may_read_unset, .. } = self.found;
        Typed { body, definitions, checks, may_read_unset }
    }

    pub(super) fn spend(&mut self, parts: usize) -> Lowered<()> {
        self.parts += parts;
        if self.parts > MAX_PARTS { Err(TOO_LARGE) } else { Ok(()) }
    }

    pub(super) fn new_index(&mut self) -> usize {
        self.next_index += 1;
        self.next_index - 1
    }

    /// A copy whose loops have new indices, so that one copy may stand inside another.
    pub(super) fn copy<T: Clone>(&mut self, part: &T, walk: fn(&mut Survey, &mut T)) -> Lowered<T> {
        let mut copy = part.clone();
        let mut survey = Survey::from_index(self.next_index);
        walk(&mut survey, &mut copy);
        self.next_index = survey.next_index;
        self.spend(survey.parts)?;
        if survey.deepest > MAX_DEPTH { Err(TOO_LARGE) } else { Ok(copy) }
    }

    /// Lowers a part that Python reaches only by these steps, and so may skip or repeat.
    pub(super) fn within<T>(
        &mut self,
        steps: &[Step],
        part: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<T> {
        let (path, ranges, sure) = (self.path.len(), self.facts.ranges.len(), self.sure.len());
        steps.iter().for_each(|step| self.enter(step.clone()));
        let lowered = part(self)?;
        let skippable = self.sure.split_off(sure);
        // In a loop, such a variable could still hold the value of an earlier turn.
        if !self.facts.ranges.is_empty() {
            for slot in skippable {
                self.variables.remove(&slot);
            }
        }
        self.path.truncate(path);
        self.facts.ranges.truncate(ranges);
        Ok(lowered)
    }

    /// Adds a step, for the rest of the part that is being lowered [`within`](Self::within).
    pub(super) fn enter(&mut self, step: Step) {
        self.facts.enter(&step);
        self.path.push(step);
    }

    pub(super) fn read(&mut self, slot: Slot) -> Lowered<Value> {
        let letter = match Names::given(slot) {
            Some("x") => return Ok(Value::Tail(Sequence::Heaps, 0)),
            Some("g") => return Ok(Value::Tail(Sequence::Gaps, 0)),
            Some("n") => Term::HeapCount,
            Some("k") => Term::HeapsPerMove,
            Some(_) => Term::Cap,
            None => return self.variable(slot),
        };
        self.letter(letter).map(Value::Number)
    }

    /// `n`, `k` or `m`.
    pub(super) fn letter(&self, letter: Term) -> Lowered<Term> {
        if self.style == Style::AsWritten {
            return Ok(letter);
        }
        let value = self.facts.games.value_of(&letter);
        value.ok_or(Unsupported("it reads a `k` or an `m` that the game lacks"))
    }

    fn variable(&mut self, slot: Slot) -> Lowered<Value> {
        let unset = Unsupported("it reads a variable that may have no value");
        let value = self.variables.get(&slot).ok_or(unset)?.clone();
        if self.assigned.contains(&slot) && !self.sure.contains(&slot) {
            self.found.may_read_unset = true;
        }
        self.copy(&value, Value::survey)
    }

    /// Gives the variable of a `for` its value.
    pub(super) fn bind(&mut self, slot: Slot, value: Value) {
        self.variables.insert(slot, value);
    }

    /// `:=`. A variable with one assignment has that value wherever reading it raises no error.
    pub(super) fn assign(&mut self, slot: Slot, value: Value) -> Lowered<Value> {
        if !self.assigned.insert(slot) {
            return Err(Unsupported("it assigns to a variable more than once"));
        }
        let keeps_name = self.style == Style::AsWritten && self.facts.ranges.is_empty();
        let value = if keeps_name && value.kind().is_none() {
            let value = self.number(value)?;
            let name = self.names.spelling(slot, self.text).to_owned();
            let is_natural = self.facts.is_natural(&value);
            let definition = Rc::new(Definition { name, value, is_natural });
            self.found.definitions.push(Rc::clone(&definition));
            Value::Number(Term::Name(definition))
        } else {
            value
        };
        self.sure.push(slot);
        self.variables.insert(slot, value);
        self.variable(slot)
    }

    /// The value where a number is wanted. A truth value is 1 or 0.
    pub(super) fn number(&self, value: Value) -> Lowered<Term> {
        match value {
            Value::Number(term) => Ok(term),
            Value::Truth(Condition::Constant(truth)) if self.style == Style::Unrolled => {
                Ok(Term::Number(truth.into()))
            }
            Value::Truth(condition) => Ok(condition.into()),
            Value::List(..) | Value::Tail(..) => {
                Err(Unsupported("it uses a list as a number or a truth value"))
            }
        }
    }

    /// Notes that Python evaluates `term` here, for whoever may then drop it.
    pub(super) fn check(&mut self, term: &Term) -> Lowered<()> {
        if !self.always_has_a_value(term) {
            self.spend(self.path.len())?;
            let member = self.copy(term, Survey::term)?;
            self.found.checks.push(Run { steps: self.path.clone(), member });
        }
        Ok(())
    }

    /// The same for any value. The members of a list were checked when it was made.
    pub(super) fn check_value(&mut self, value: &Value) -> Lowered<()> {
        match value {
            Value::Number(term) => self.check(term),
            Value::Truth(condition) => self.check(&condition.clone().into()),
            Value::List(..) | Value::Tail(..) => Ok(()),
        }
    }

    /// It only spares the commonest checks. No sum of [`MAX_PARTS`] numbers of 64 bits overflows.
    fn always_has_a_value(&self, term: &Term) -> bool {
        let has_one = |term| self.always_has_a_value(term);
        match term {
            Term::Number(number) => i64::try_from(*number).is_ok(),
            Term::HeapCount => true,
            Term::Index(_) => self.facts.is_below(term, &Term::HeapCount),
            Term::Entry(_, index) => has_one(index) && self.facts.is_below(index, &Term::HeapCount),
            Term::Arithmetic(first, rest) => {
                has_one(first)
                    && rest.iter().all(|(op, right)| match (op, right) {
                        (Op::Add | Op::Subtract, _) => has_one(right),
                        (Op::Modulo | Op::FloorDivide, Term::Number(1..)) => has_one(right),
                        _ => false,
                    })
            }
            Term::Indicator(condition) => match &**condition {
                Condition::Constant(_) => true,
                Condition::Compare(_, sides) => sides.iter().all(has_one),
                _ => false,
            },
            _ => false,
        }
    }
}
