//! The state of the reading of one formula, and the loops that are open.

use moore_formula::typed::{self, Facts, Games, Step, Typed};

use crate::math::model::{Condition, Defined, Last, Range, Term};

/// The letters of indices, by how deeply they are nested.
const INDEX_LETTERS: [&str; 6] = ["i", "j", "l", "p", "q", "r"];

/// The most parts of one term or condition.
const LARGEST_PIECE: usize = 1_500;

/// The most parts that are made in all, counting each as often as it is copied or passed on.
const MOST_PARTS: usize = 100_000;

/// The most members of a list that is written out, and the most links of a chain.
pub(super) const LONGEST_LIST: usize = 64;

const LONGEST_NAME: usize = 16;

/// Each of its methods gives `None` for what cannot be set with the same meaning.
pub(super) struct Reader {
    pub facts: Facts,
    /// The indices that have letters, from the outermost. That of `columns` is not one of the core.
    pub open: Vec<Option<usize>>,
    index_letters: Vec<&'static str>,
    parts: usize,
}

/// The steps of a run.
pub(super) struct Steps {
    /// From the outermost.
    pub ranges: Vec<Range>,
    /// Where a member is in the list at all.
    pub filter: Condition,
    /// Whether it is certain that no range is empty.
    pub has_turns: bool,
}

impl Reader {
    pub(super) fn read<T, U>(
        typed: &Typed<T>,
        games: Games,
        read_body: fn(&mut Self, &T) -> Option<U>,
    ) -> Option<Defined<U>> {
        let is_free = |letter: &&str| typed.definitions.iter().all(|named| named.name != *letter);
        let index_letters = INDEX_LETTERS.into_iter().filter(is_free).collect();
        let mut reader =
            Self { facts: Facts::new(games), open: Vec::new(), index_letters, parts: 0 };
        let mut definitions = Vec::new();
        for named in &typed.definitions {
            may_define(&named.name).then_some(())?;
            definitions.push((named.name.clone(), reader.term(&named.value)?));
        }
        Some(Defined { body: read_body(&mut reader, &typed.body)?, definitions })
    }

    /// Counts a piece of so many parts, which keeps time and memory small whatever the formula.
    pub(super) fn spend(&mut self, parts: usize) -> Option<()> {
        self.parts += parts;
        (parts <= LARGEST_PIECE && self.parts <= MOST_PARTS).then_some(())
    }

    /// Gives a letter to an index inside those that are open.
    pub(super) fn open_index(&mut self, index: Option<usize>) -> Option<String> {
        let letter = *self.index_letters.get(self.open.len())?;
        self.open.push(index);
        Some(letter.to_owned())
    }

    pub(super) fn letter_of(&self, index: usize) -> Option<Term> {
        let depth = self.open.iter().rposition(|open| *open == Some(index))?;
        Some(Term::letter(self.index_letters[depth]))
    }

    /// Reads the steps of a run, and inside them its member.
    pub(super) fn run<T, U>(
        &mut self,
        run: &typed::Run<T>,
        read_member: impl FnOnce(&mut Self, &T) -> Option<U>,
    ) -> Option<(Steps, U)> {
        let (open, ranges) = (self.open.len(), self.facts.ranges.len());
        let mut steps = Steps { ranges: Vec::new(), filter: Condition::TRUE, has_turns: true };
        for step in &run.steps {
            match step {
                Step::If(filter) => {
                    steps.filter = Condition::all([steps.filter, self.condition(filter)?])
                }
                Step::For(range) => {
                    steps.has_turns &= self.facts.is_positive(&range.end().minus(&range.first));
                    steps.ranges.push(self.range(range)?);
                }
            }
            self.facts.enter(step);
        }
        let member = read_member(self, &run.member)?;
        self.open.truncate(open);
        self.facts.ranges.truncate(ranges);
        Some((steps, member))
    }

    fn range(&mut self, range: &typed::Range) -> Option<Range> {
        let first = self.term(&range.first)?;
        let last = match &range.stop {
            Some(stop) => Last::At(self.term(stop)?.less_one()),
            None => Last::Heap,
        };
        let step = self.term(&range.step)?;
        let index = self.open_index(Some(range.index))?;
        let filter = match step {
            Term::Number(1) => Condition::TRUE,
            _ => Condition::congruence(Term::letter(&index), vec![first.clone()], step),
        };
        Some(Range { index, first, last, filter })
    }
}

/// Whether a definition may have this name. `G` is the Grundy function, and `R` the region.
fn may_define(name: &str) -> bool {
    name.len() <= LONGEST_NAME
        && !["G", "R"].contains(&name)
        && name.starts_with(|c: char| c.is_ascii_alphabetic())
}
