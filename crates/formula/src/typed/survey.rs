//! One walk over a copy of a term, which measures it and gives its loops indices of their own.

use std::{collections::BTreeSet, rc::Rc};

use foldhash::HashMap;

use super::term::{Condition, Run, Step, Term};

#[derive(Default)]
pub(super) struct Survey {
    /// The index for the next loop.
    pub next_index: usize,
    pub parts: usize,
    pub deepest: usize,
    depth: usize,
    renamed: HashMap<usize, usize>,
    free: BTreeSet<usize>,
}

impl Survey {
    pub(super) fn from_index(next_index: usize) -> Self {
        Self { next_index, ..Self::default() }
    }

    fn descend(&mut self) {
        self.parts += 1;
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
    }

    pub(super) fn term(&mut self, term: &mut Term) {
        self.descend();
        match term {
            Term::Number(_) | Term::HeapCount | Term::HeapsPerMove | Term::Cap => {}
            Term::Name(_) | Term::Undefined => {}
            Term::Index(index) => match self.renamed.get(index) {
                Some(&renamed) => *index = renamed,
                None => self.free.extend([*index]),
            },
            Term::Entry(_, inner) | Term::Negative(inner) | Term::Absolute(inner) => {
                self.term(inner);
            }
            Term::Arithmetic(first, rest) => {
                self.term(first);
                rest.iter_mut().for_each(|(_, operand)| self.term(operand));
            }
            Term::Indicator(condition) => self.condition(condition),
            Term::Choice(condition, branches) => {
                self.condition(condition);
                branches.iter_mut().for_each(|branch| self.term(branch));
            }
            Term::Fold(_, runs) => runs.iter_mut().for_each(|run| self.run(run, Self::term)),
        }
        self.depth -= 1;
    }

    pub(super) fn condition(&mut self, condition: &mut Condition) {
        self.descend();
        match condition {
            Condition::Constant(_) => {}
            Condition::Compare(_, sides) => sides.iter_mut().for_each(|side| self.term(side)),
            Condition::Not(inner) => self.condition(inner),
            Condition::And(parts)
            | Condition::Or(parts)
            | Condition::Chain(parts)
            | Condition::Among(parts) => parts.iter_mut().for_each(|part| self.condition(part)),
            Condition::Choice(parts) => parts.iter_mut().for_each(|part| self.condition(part)),
            Condition::ForEvery(run) | Condition::ForSome(run) => self.run(run, Self::condition),
            Condition::Columns(runs, modulus) => {
                runs.iter_mut().for_each(|run| self.run(run, Self::term));
                self.term(modulus);
            }
        }
        self.depth -= 1;
    }

    pub(super) fn run<T>(&mut self, run: &mut Run<T>, member: fn(&mut Self, &mut T)) {
        let depth = self.depth;
        self.descend();
        for step in &mut run.steps {
            self.descend();
            match step {
                Step::If(filter) => self.condition(Rc::make_mut(filter)),
                Step::For(range) => {
                    let range = Rc::make_mut(range);
                    self.term(&mut range.first);
                    range.stop.iter_mut().for_each(|stop| self.term(stop));
                    self.term(&mut range.step);
                    self.renamed.insert(range.index, self.next_index);
                    range.index = self.next_index;
                    self.next_index += 1;
                }
            }
        }
        member(self, &mut run.member);
        self.depth = depth;
    }
}

impl Run<Term> {
    /// The indices that it reads from the loops around it.
    pub fn free_indices(&self) -> BTreeSet<usize> {
        let mut survey = Survey::default();
        survey.run(&mut self.clone(), Survey::term);
        survey.free
    }
}
