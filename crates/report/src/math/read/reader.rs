//! The state of the reading of one formula.

use std::collections::HashMap;

use moore_formula::{Formula, Tree};

use super::facts::Facts;
use crate::math::{
    games::Games,
    model::{Sequence, Term},
};

/// The letters of indices, by how deeply they are nested.
const INDEX_LETTERS: [&str; 6] = ["i", "j", "l", "p", "q", "r"];

/// The most parts of one term or condition.
const LARGEST_PIECE: usize = 1_500;

/// The most parts that are made in all, counting each as often as it is copied or passed on.
const MOST_PARTS: usize = 30_000;

/// The most members of a list that is written out, and the most links of a chain.
pub(super) const LONGEST_LIST: usize = 64;

/// What a variable stands for.
#[derive(Clone)]
pub(super) enum Binding<'a> {
    Term(Term),
    /// A list that a `:=` named. It is read again at each use.
    List(&'a Tree),
}

/// Each of its methods gives `None` for what cannot be set with the same meaning.
pub(super) struct Reader<'a> {
    pub facts: Facts<'a>,
    /// By the variable's id.
    pub bindings: HashMap<usize, Binding<'a>>,
    /// How many comprehensions are open.
    pub loops: usize,
    parts: usize,
    index_letters: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(formula: &Formula, games: &'a Games) -> Self {
        let text = formula.one_line().replace([' ', '\t'], "");
        let is_free = |letter: &&str| !text.contains(&format!("({letter}:="));
        Self {
            facts: Facts {
                games,
                ranges: Vec::new(),
                definitions: Vec::new(),
                natural_names: Vec::new(),
            },
            bindings: HashMap::new(),
            loops: 0,
            parts: 0,
            index_letters: INDEX_LETTERS.into_iter().filter(is_free).collect(),
        }
    }

    /// Counts a piece of so many parts, which keeps time and memory small whatever the formula.
    pub(super) fn spend(&mut self, parts: usize) -> Option<()> {
        self.parts += parts;
        (parts <= LARGEST_PIECE && self.parts <= MOST_PARTS).then_some(())
    }

    /// The letter for an index inside those that are in scope.
    pub(super) fn fresh_index(&self) -> Option<String> {
        self.index_letters.get(self.facts.ranges.len()).map(|&letter| letter.to_owned())
    }

    /// Whether a definition may have this name. `G` is the Grundy function, and `R` the region.
    pub(super) fn may_define(&self, name: &str) -> bool {
        const LONGEST_NAME: usize = 16;
        name.len() <= LONGEST_NAME
            && !["G", "R"].contains(&name)
            && name.starts_with(|c: char| c.is_ascii_alphabetic())
            && !self.index_letters.contains(&name)
    }
}

pub(super) fn sequence(tree: &Tree) -> Option<Sequence> {
    match tree {
        Tree::Heaps => Some(Sequence::Heaps),
        Tree::Gaps => Some(Sequence::Gaps),
        _ => None,
    }
}
