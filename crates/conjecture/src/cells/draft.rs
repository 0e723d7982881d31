//! A rule as cases, before it is written out.

use moore_rules::{Limits, Stop};

use super::{
    literal::{Literal, Vocabulary},
    render,
};

/// The rule that is true where all shared literals are, and all those of some case.
#[derive(Clone)]
pub(super) struct Draft {
    pub shared: Vec<Literal>,
    pub cases: Vec<Vec<Literal>>,
    /// What the literals were chosen from.
    pub vocabulary: Vocabulary,
}

impl Draft {
    pub(super) fn holds(&self, gaps: &[i64]) -> bool {
        let all_hold = |literals: &Vec<Literal>| literals.iter().all(|literal| literal.holds(gaps));
        all_hold(&self.shared) && self.cases.iter().any(all_hold)
    }

    pub(super) fn text(&self, limits: &Limits<'_>) -> Result<String, Stop> {
        let in_full = |case: &Vec<Literal>| self.shared.iter().chain(case).cloned().collect();
        render::disjunction(self.cases.iter().map(in_full).collect(), limits)
    }

    /// The one of `drafts` that is easiest to read: in single gaps, unless sums make it much shorter.
    pub(super) fn easiest(drafts: Vec<Self>, limits: &Limits<'_>) -> Result<Option<Self>, Stop> {
        let mut ranked = Vec::new();
        for draft in drafts {
            let text = draft.text(limits)?;
            ranked.push(((text.len() * draft.vocabulary.cost_per_character(), text), draft));
        }
        Ok(ranked.into_iter().min_by(|a, b| a.0.cmp(&b.0)).map(|(_, draft)| draft))
    }
}

/// Drops each item, last first, if the others still `suffice`.
pub(super) fn prune<T>(items: &mut Vec<T>, mut suffice: impl FnMut(&[T]) -> bool) {
    for at in (0..items.len()).rev() {
        let item = items.remove(at);
        if !suffice(items) {
            items.insert(at, item);
        }
    }
}
