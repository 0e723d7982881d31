//! The exact rule: complete it, shorten it, and again while that gains.
//!
//! To complete a rule, cover the pool's seeds and compare the rule with the automaton. Where they differ
//! the pool learns of new points, and the cases that meet a win are dropped.

use foldhash::HashSet;
use moore_rules::Stop;

use super::{
    atom::Case,
    cover::Draft,
    halt::Halt,
    search::Search,
    shorten::{Effort, Rule, Task},
    spelling::Names,
    text,
};

/// A rule that still differs after so many comparisons is taken to have no end.
const MAX_COMPARISONS: usize = 60;

/// Rounds are cheap for a rule with at most so many cases, and each character of it counts.
const FEW_CASES: usize = 20;

/// With more cases than this, comparing them all is slow. So each new one is first tested alone, and
/// none is changed again before the rule is complete.
const MANY_CASES: usize = 70;

/// The steps of a round: so many, and so many more for each case.
const STEPS: usize = 1000;
const STEPS_PER_CASE: usize = 100;

/// Comparing takes longer the more cases there are. So a rule that is not small is first shortened by
/// so many steps for each new case.
const STEPS_PER_NEW_CASE: usize = 30;

/// How long a rule is shortened.
struct Persistence {
    /// How many rounds in a row may fail to gain.
    patience: usize,
    /// A round gains if it saves more than one character in this many.
    gain: usize,
    slack: usize,
}

impl Persistence {
    fn for_cases(cases: usize) -> Self {
        if cases <= FEW_CASES {
            Self { patience: 3, gain: 30, slack: 80 }
        } else {
            Self { patience: 1, gain: 10, slack: 30 }
        }
    }
}

impl Search<'_> {
    /// A short formula that is true exactly at the automaton's losses.
    pub(super) fn exact_rule(&mut self) -> Result<String, Halt> {
        let (mut known, mut names) = (Vec::new(), self.names);
        let mut cases = self.completed(Vec::new(), &mut known)?;
        let mut best = self.text(&cases, names);
        let mut idle_rounds = 0;
        while idle_rounds < Persistence::for_cases(cases.len()).patience {
            let aim = best.len() - best.len() / Persistence::for_cases(cases.len()).gain;
            match self.round(cases, aim, &mut names, &mut known) {
                Ok(Some(shorter)) => cases = shorter,
                // The rule stands, in its longer form.
                Ok(None)
                | Err(Halt::Shapeless | Halt::Stopped(Stop::Steps | Stop::Memory { .. })) => break,
                Err(halt) => return Err(halt),
            }
            let text = self.text(&cases, names);
            idle_rounds = if text.len() < aim { 0 } else { idle_rounds + 1 };
            if text.len() < best.len() {
                best = text;
            }
        }
        Ok(best)
    }

    fn text(&mut self, cases: &[Case], names: Names) -> String {
        text::formula(&cases.iter().collect::<Vec<_>>(), names, &mut self.pool.vocabulary)
    }

    /// Those of `cases` that meet no win of the pool, and more, that together are exactly the losses.
    /// The cosets that are grown on the way are added to `known`.
    fn completed(
        &mut self,
        mut cases: Vec<Case>,
        known: &mut Vec<Case>,
    ) -> Result<Vec<Case>, Halt> {
        let mut sound: HashSet<Case> = HashSet::default();
        for _ in 0..MAX_COMPARISONS {
            let mut draft = self.covering(cases.clone(), known)?;
            if (FEW_CASES + 1..=MANY_CASES).contains(&draft.cases.len()) {
                let new = draft.cases.iter().filter(|(case, _)| !cases.contains(case)).count();
                let effort = Effort { steps: STEPS_PER_NEW_CASE * new, slack: 0, optional: 0 };
                draft = self.shortened_on_the_pool(draft, self.names, known, effort)?.draft;
            }
            cases = draft.into_cases();
            if cases.len() > MANY_CASES {
                cases = self.made_sound(cases, &mut sound, known)?;
            }
            if self.is_exact(&[], &cases.iter().collect::<Vec<_>>())? {
                return Ok(cases);
            }
        }
        Err(Halt::Shapeless)
    }

    /// Replaces each case that meets a win, until all are known to be `sound`.
    fn made_sound(
        &mut self,
        mut cases: Vec<Case>,
        sound: &mut HashSet<Case>,
        known: &mut Vec<Case>,
    ) -> Result<Vec<Case>, Halt> {
        loop {
            let untested: Vec<&Case> = cases.iter().filter(|case| !sound.contains(*case)).collect();
            if untested.is_empty() {
                return Ok(cases);
            }
            sound.extend(self.sound_among(untested)?);
            cases = self.covering(cases, known)?.into_cases();
        }
    }

    /// Another exact rule, which is most often shorter. A large one is not worth completing unless
    /// it is shorter than `aim`.
    fn round(
        &mut self,
        cases: Vec<Case>,
        aim: usize,
        names: &mut Names,
        known: &mut Vec<Case>,
    ) -> Result<Option<Vec<Case>>, Halt> {
        let effort = Effort {
            steps: STEPS + STEPS_PER_CASE * cases.len(),
            slack: Persistence::for_cases(cases.len()).slack,
            optional: self.names,
        };
        let draft = self.covering(cases, known)?;
        let rule = self.shortened_on_the_pool(draft, *names, known, effort)?;
        *names = rule.names;
        let cases = rule.draft.into_cases();
        if cases.len() > FEW_CASES && self.text(&cases, *names).len() >= aim {
            return Ok(None);
        }
        self.completed(cases, known).map(Some)
    }

    /// A rule that meets no win of the pool, and all that `draft` does.
    fn shortened_on_the_pool(
        &mut self,
        draft: Draft,
        names: Names,
        known: &[Case],
        effort: Effort,
    ) -> Result<Rule, Halt> {
        let (mut wanted, barred) = (self.pool.losses.clone(), self.pool.wins.clone());
        wanted.remove(&draft.unmet(&wanted));
        let task = Task { wanted: &wanted, barred: &barred, cosets: known, has_bounds: true };
        self.shortened(Rule { draft, names }, &task, effort)
    }
}
