use std::ops::ControlFlow;

use crate::{
    Heap, RulesError, Ruleset,
    lowering::{self, Counts},
    ruleset::{Visit, visit_all},
};

/// A move touches exactly `a` heaps for some `a` in a set: exact k-Nim, and slow A-Nim at cap 1.
///
/// A position with too few non-empty heaps for any count has no move, though it has counters.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Set {
    counts: Vec<u64>,
    cap: Option<Heap>,
    may_touch_all: bool,
}

impl Set {
    /// The game with these counts, in any order. A count above the number of heaps is never used.
    pub fn new(
        counts: impl IntoIterator<Item = u64>,
        cap: Option<Heap>,
    ) -> Result<Self, RulesError> {
        let set = Self::or_all(counts, cap)?;
        if set.counts.is_empty() {
            return Err(RulesError::NoCounts);
        }
        Ok(Self { may_touch_all: false, ..set })
    }

    /// As [`Set::new`], but a move may also lower every heap that is not empty.
    pub(crate) fn or_all(
        counts: impl IntoIterator<Item = u64>,
        cap: Option<Heap>,
    ) -> Result<Self, RulesError> {
        let mut counts: Vec<u64> = counts.into_iter().collect();
        counts.sort_unstable();
        counts.dedup();
        match (counts.first(), cap) {
            (Some(0), _) => Err(RulesError::ZeroCount),
            (_, Some(0)) => Err(RulesError::ZeroCap),
            _ => Ok(Self { counts, cap, may_touch_all: true }),
        }
    }

    pub(crate) fn may_touch_all(&self) -> bool {
        self.may_touch_all
    }

    /// The allowed numbers of heaps, ascending.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// The most counters that a move takes from one heap, if there is a most.
    pub fn cap(&self) -> Option<Heap> {
        self.cap
    }
}

impl Ruleset for Set {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        visit_all(self, heaps, visit);
    }

    fn try_for_each_option(&self, heaps: &[Heap], visit: Visit<'_>) -> ControlFlow<()> {
        let non_empty = || heaps.iter().filter(|&&heap| heap > 0).count() as u64;
        let counts = Counts::Among(&self.counts, self.may_touch_all.then(non_empty));
        lowering::try_for_each_option(heaps, self.cap.unwrap_or(Heap::MAX), counts, visit)
    }
}
