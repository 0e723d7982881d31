//! The exact rule: complete it, shorten it, and again while that gains.

use moore_rules::Stop;

use super::{
    atom::Case,
    halt::Halt,
    search::Search,
    shorten::{Effort, Rule, Task},
    spelling::Names,
    text,
};

/// A round gains if it saves more than one character in this many.
const LEAST_GAIN: usize = 30;

/// Rounds are cheap for a rule with at most so many cases, and each character of it counts.
const FEW_CASES: usize = 20;

/// The steps of a round: so many, and so many more for each case.
const STEPS: usize = 1000;
const STEPS_PER_CASE: usize = 100;

/// How many rounds in a row may fail to gain, and the slack of each, for a rule of so many cases.
fn patience_and_slack(cases: usize) -> (usize, usize) {
    if cases <= FEW_CASES { (3, 80) } else { (1, 30) }
}

impl Search<'_> {
    /// A short formula that is true exactly at the automaton's losses.
    pub(super) fn exact_rule(&mut self) -> Result<String, Halt> {
        let (mut known, mut names) = (Vec::new(), self.names);
        let mut cases = self.completed(Vec::new(), &mut known)?;
        let mut best = self.text(&cases, names);
        let mut idle_rounds = 0;
        while idle_rounds < patience_and_slack(cases.len()).0 {
            match self.round(cases, &mut names, &mut known) {
                Ok(shorter) => cases = shorter,
                // The rule stands, in its longer form.
                Err(Halt::Shapeless | Halt::Stopped(Stop::Steps | Stop::Memory { .. })) => break,
                Err(halt) => return Err(halt),
            }
            let text = self.text(&cases, names);
            let gains = text.len() + best.len() / LEAST_GAIN < best.len();
            idle_rounds = if gains { 0 } else { idle_rounds + 1 };
            if text.len() < best.len() {
                best = text;
            }
        }
        Ok(best)
    }

    fn text(&mut self, cases: &[Case], names: Names) -> String {
        text::formula(&cases.iter().collect::<Vec<_>>(), names, &mut self.pool.vocabulary)
    }

    /// Another exact rule, which is most often shorter.
    fn round(
        &mut self,
        cases: Vec<Case>,
        names: &mut Names,
        known: &mut Vec<Case>,
    ) -> Result<Vec<Case>, Halt> {
        let effort = Effort {
            steps: STEPS + STEPS_PER_CASE * cases.len(),
            slack: patience_and_slack(cases.len()).1,
            optional: self.names,
        };
        let draft = self.covering(cases, known)?;
        let (wanted, barred) = (self.pool.losses.clone(), self.pool.wins.clone());
        let task = Task { wanted: &wanted, barred: &barred, cosets: known, has_bounds: true };
        let rule = self.shortened(Rule { draft, names: *names }, &task, effort)?;
        *names = rule.names;
        self.completed(rule.draft.cases.into_iter().map(|(case, _)| case).collect(), known)
    }
}
