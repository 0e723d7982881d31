//! Reads what gives a list.

use moore_formula::{Builtin, Clause, Op, Target, Tree};

use super::reader::{Binding, LONGEST_LIST, Reader, sequence};
use crate::math::model::{Condition, Last, Range, Sequence, Term};

/// A part of a list: one member, or one for each value of some indices.
#[derive(Clone)]
pub(super) struct Run {
    /// From the outermost.
    pub ranges: Vec<Range>,
    /// Where the member is in the list at all.
    pub filter: Condition,
    pub member: Term,
}

impl Run {
    fn single(member: Term) -> Self {
        Self { ranges: Vec::new(), filter: Condition::TRUE, member }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn list(&mut self, tree: &'a Tree) -> Option<Vec<Run>> {
        self.spend(1)?;
        let runs = match tree {
            Tree::Heaps | Tree::Gaps => vec![self.slice(sequence(tree)?, &[None, None, None])?],
            Tree::Slice(list, bounds) => vec![self.slice(sequence(list)?, bounds)?],
            Tree::List(members) | Tree::Tuple(members) => {
                members.iter().map(|member| self.single(member)).collect::<Option<_>>()?
            }
            Tree::ListComprehension(element, clauses) | Tree::Generator(element, clauses) => {
                self.loops += 1;
                let runs = self.comprehension(element, clauses)?;
                self.loops -= 1;
                runs
            }
            Tree::Call { function: Builtin::Range, arguments, .. } => vec![self.range(arguments)?],
            Tree::Call { function: Builtin::List | Builtin::Tuple, arguments, .. } => {
                self.list(arguments.first()?)?
            }
            Tree::Arithmetic(first, rest) if rest.iter().all(|(op, _)| *op == Op::Add) => {
                let lists = [&**first].into_iter().chain(rest.iter().map(|(_, list)| list));
                lists.map(|list| self.list(list)).collect::<Option<Vec<_>>>()?.concat()
            }
            Tree::Assign(variable, list) => {
                let runs = self.list(list)?;
                self.assign(variable, Binding::List(list))?;
                runs
            }
            Tree::Variable(variable) => {
                let &Binding::List(list) = self.bindings.get(&variable.id)? else { return None };
                self.list(list)?
            }
            _ => return None,
        };
        (runs.len() <= LONGEST_LIST).then_some(runs)
    }

    fn single(&mut self, tree: &'a Tree) -> Option<Run> {
        self.term(tree).map(Run::single)
    }

    fn optional(&mut self, tree: Option<&'a Tree>) -> Option<Option<Term>> {
        tree.map_or(Some(None), |tree| self.term(tree).map(Some))
    }

    fn slice(&mut self, sequence: Sequence, bounds: &'a [Option<Tree>; 3]) -> Option<Run> {
        let [start, stop, step] = bounds.each_ref().map(|bound| self.optional(bound.as_ref()));
        let first = self.counted_from_start(start?.unwrap_or(Term::Number(0)))?;
        self.facts.is_ordered(&Term::Number(0), &first).then_some(())?;
        let heap_count = Term::letter("n");
        let stop = self.counted_from_start(stop?.unwrap_or(heap_count.clone()))?;
        let last = if self.facts.is_ordered(&heap_count, &stop) {
            Last::Heap
        } else {
            self.facts.is_ordered(&stop, &heap_count).then(|| Last::At(stop.less_one()))?
        };
        self.indexed(first, last, step?, |index| Term::Entry(sequence, index.into()))
    }

    fn range(&mut self, arguments: &'a [Tree]) -> Option<Run> {
        let (first, stop) = match arguments {
            [stop] => (Term::Number(0), self.term(stop)?),
            [start, stop, ..] => (self.term(start)?, self.term(stop)?),
            [] => return None,
        };
        let step = self.optional(arguments.get(2))?;
        self.indexed(first, Last::At(stop.less_one()), step, |index| index)
    }

    fn indexed(
        &self,
        first: Term,
        last: Last,
        step: Option<Term>,
        member: impl FnOnce(Term) -> Term,
    ) -> Option<Run> {
        let index = self.fresh_index()?;
        let letter = Term::letter(&index);
        let filter = match step {
            None | Some(Term::Number(1)) => Condition::TRUE,
            Some(step) if self.facts.is_positive(&step) => {
                Condition::congruence(letter.clone(), vec![first.clone()], step)
            }
            Some(_) => return None,
        };
        let ranges = vec![Range { index, first, last, filter }];
        Some(Run { ranges, ..Run::single(member(letter)) })
    }

    fn comprehension(&mut self, element: &'a Tree, clauses: &'a [Clause]) -> Option<Vec<Run>> {
        let Some((clause, later)) = clauses.split_first() else {
            return Some(vec![self.single(element)?]);
        };
        let sources = match clause {
            Clause::For(Target::Variable(_), list) => self.list(list)?,
            Clause::If(filter) => {
                vec![Run { filter: self.condition(filter)?, ..Run::single(Term::Number(0)) }]
            }
            _ => return None,
        };
        let mut runs = Vec::new();
        for Run { ranges, filter, member } in sources {
            if let Clause::For(Target::Variable(variable), _) = clause {
                self.bindings.insert(variable.id, Binding::Term(member));
            }
            let outer = self.facts.ranges.len();
            self.facts.ranges.extend_from_slice(&ranges);
            for run in self.comprehension(element, later)? {
                self.spend(filter.size() + ranges.iter().map(Range::size).sum::<usize>())?;
                runs.push(Run {
                    ranges: [ranges.clone(), run.ranges].concat(),
                    filter: Condition::all([filter.clone(), run.filter]),
                    ..run
                });
            }
            self.facts.ranges.truncate(outer);
            (runs.len() <= LONGEST_LIST).then_some(())?;
        }
        Some(runs)
    }
}
