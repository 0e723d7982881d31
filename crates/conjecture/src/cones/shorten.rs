//! Makes a rule shorter, without changing which points of the pool it meets.
//!
//! A *step* takes out a few cases, and puts in others that meet the losses left unmet. It is taken if
//! the text is then shorter, or longer by no more than a slack that falls to nothing. Steps are
//! counted and not timed, so every run gives the same.

use super::{
    atom::{Atom, Case, Test},
    bits::Bits,
    cover::{Draft, coset_of},
    halt::Halt,
    search::{Search, WIDEST},
    spelling::Names,
    text,
    widen::Aim,
};

/// How many remainders that the rule does not use yet are offered to a new case.
const STRANGERS: usize = 24;

/// A rule, and the names that it may define.
#[derive(Clone)]
pub(super) struct Rule {
    pub draft: Draft,
    pub names: Names,
}

/// How long to search, and how freely.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub steps: usize,
    /// By how many characters one of the first steps may lengthen the rule.
    pub slack: usize,
    /// The names that may be used or not, as is shorter.
    pub optional: Names,
}

/// The points that a rule must and must not meet, and cosets from which new cases may be cut.
pub(super) struct Task<'a> {
    pub wanted: &'a Bits,
    pub barred: &'a Bits,
    pub cosets: &'a [Case],
    /// Whether cases may have bounds.
    pub has_bounds: bool,
}

impl Search<'_> {
    /// The shortest rule that is met on the way from `rule`.
    pub(super) fn shortened(
        &mut self,
        mut rule: Rule,
        task: &Task<'_>,
        effort: Effort,
    ) -> Result<Rule, Halt> {
        let mut length = self.length(&rule, effort);
        let mut best = (length, rule.clone());
        for steps_left in (0..effort.steps).rev() {
            let cases = rule.draft.cases.len();
            self.meter.spend(task.wanted.words() * (cases + 100) / 500 + cases + 10)?;
            self.meter.room_for(
                self.pool.working_bytes() + (4 * cases + 100) * task.wanted.words() * 8,
            )?;
            let Some(next) = self.step(&rule, task, effort.optional) else { continue };
            let next_length = self.length(&next, effort);
            let slack = effort.slack * steps_left / effort.steps;
            // Small slacks are the likeliest.
            if next_length <= length + self.rng.usize(..=slack) * self.rng.usize(..=8).pow(2) / 64 {
                (rule, length) = (next, next_length);
                if length < best.0 {
                    best = (length, rule.clone());
                }
            }
        }
        Ok(best.1)
    }

    fn length(&mut self, rule: &Rule, effort: Effort) -> usize {
        let (cases, vocabulary) = (rule.draft.cases(), &mut self.pool.vocabulary);
        if effort.optional == 0 {
            text::body(&cases, rule.names, vocabulary).0.len()
        } else {
            text::formula(&cases, rule.names, vocabulary).len()
        }
    }

    fn step(&mut self, rule: &Rule, task: &Task<'_>, optional: Names) -> Option<Rule> {
        let mut next = rule.clone();
        let kind = self.rng.usize(..100);
        if kind < 3 {
            let name = self.rng.u32(..=optional.checked_ilog2()?);
            next.names ^= optional & 1 << name;
            return Some(next);
        }
        let mut out = vec![next.draft.cases.remove(self.rng.choice(0..rule.draft.cases.len())?).0];
        for _ in 0..[0, 0, 1, 1, 2][self.rng.usize(..5)].min(next.draft.cases.len()) {
            // Of a few cases, the one that is most like the first.
            let cases = &next.draft.cases;
            let likeness =
                |&at: &usize| cases[at].0.iter().filter(|atom| out[0].contains(atom)).count();
            let tries = self.rng.usize(1..=cases.len() / 4 + 1);
            let like = (0..tries).map(|_| self.rng.usize(..cases.len())).max_by_key(likeness)?;
            out.push(next.draft.cases.remove(like).0);
        }

        let favoured = if self.rng.usize(..8) == 0 { Vec::new() } else { next.draft.bounds() };
        let mut unmet = next.draft.unmet(task.wanted);
        for added in 0..=out.len() {
            if unmet.is_empty() {
                break;
            }
            let wanted = if self.rng.bool() { task.wanted } else { &unmet };
            let aim = Aim { barred: task.barred, wanted, favoured: &favoured };
            let whole = (added > 0 || kind < 70)
                .then(|| self.meeting_all(&unmet, &next.draft, &out, task, &aim));
            let case = match whole.flatten() {
                Some(case) => case,
                None if kind < 40 => return None,
                None => self.meeting_some(&unmet, &rule.draft, task, &aim)?,
            };
            let met = self.pool.meeting(&case);
            unmet.remove(&met);
            next.draft.cases.push((case, met.into()));
        }
        let is_new = |(case, _): &(Case, _)| !rule.draft.cases.iter().any(|(old, _)| old == case);
        if !unmet.is_empty() {
            return None;
        }
        let has_changed = next.draft.cases.iter().rev().take(out.len() + 1).any(is_new);
        next.draft.prune(task.wanted);
        (has_changed || next.draft.cases.len() < rule.draft.cases.len()).then_some(next)
    }

    /// One case that meets all of `points`. It prefers short atoms, and those that `draft` has.
    fn meeting_all(
        &mut self,
        points: &Bits,
        draft: &Draft,
        out: &[Case],
        task: &Task<'_>,
        aim: &Aim<'_>,
    ) -> Option<Case> {
        let indices: Vec<usize> = points.iter().collect();
        let used: Vec<Atom> = draft.cases.iter().flat_map(|(case, _)| case).copied().collect();
        let mut atoms = self.congruences_at(points, &indices, &used, out);
        for subject in self.pool.vocabulary.forms().filter(|_| task.has_bounds) {
            let values = self.pool.values(subject);
            let extremes = |(low, high): (i8, i8), &index: &usize| {
                (low.min(values[index]), high.max(values[index]))
            };
            let (low, high) = indices.iter().fold((WIDEST, -WIDEST), extremes);
            let bounds = [(1, low), (-1, -high)].into_iter().filter(|&(_, least)| least > -WIDEST);
            atoms.extend(
                bounds.map(|(sign, least)| Atom { subject, test: Test::bound(sign, least) }),
            );
        }
        // A favoured bound may be looser than these points need.
        for _ in 0..aim.favoured.len().min(6) {
            let atom = aim.favoured[self.rng.usize(..aim.favoured.len())];
            atoms.extend(points.is_within(&self.pool.set(atom)).then_some(atom));
        }
        atoms.sort_unstable();
        atoms.dedup();

        let mut ranked = Vec::new();
        for atom in atoms {
            let phrase = self.pool.vocabulary.phrase(atom, self.names);
            let opposite = self.pool.vocabulary.opposite(atom);
            let is_used = used.iter().any(|&other| other == atom || Some(other) == opposite);
            let was_used = out.iter().flatten().any(|old| old.subject == atom.subject);
            let price = (phrase.left.len() + phrase.right.len() + 5)
                * if is_used { 1 } else { 2 }
                * if was_used { 1 } else { 2 };
            ranked.push((price * self.rng.usize(2..12).pow(2), atom));
        }
        ranked.sort_unstable();
        let atoms: Case = ranked.into_iter().map(|(_, atom)| atom).collect();
        let mut case = self.widest(&atoms, aim)?;
        // A needless atom may let the case join a group.
        if self.rng.usize(..6) == 0 {
            let is_spare = |atom: &&Atom| {
                let opposite = self.pool.vocabulary.opposite(**atom);
                case.iter().all(|own| own.subject != atom.subject)
                    && used.iter().any(|&other| other == **atom || Some(other) == opposite)
            };
            case.extend(atoms.iter().find(is_spare));
            case.sort_unstable();
        }
        Some(case)
    }

    /// Congruences that hold at all of `points`, whose numbers are `indices`.
    fn congruences_at(
        &mut self,
        points: &Bits,
        indices: &[usize],
        used: &[Atom],
        out: &[Case],
    ) -> Vec<Atom> {
        let mut atoms = Vec::new();
        for Atom { subject, .. } in out.iter().flat_map(|case| coset_of(case)) {
            let values = self.pool.values(subject);
            let some = indices.iter().fold(0, |some, &index| some | 1 << values[index]);
            atoms.push(Atom { subject, test: Test::Among(some) });
        }
        let remainders = self.pool.vocabulary.remainders();
        let mut subjects: Vec<usize> = used
            .iter()
            .map(|atom| atom.subject)
            .filter(|subject| remainders.contains(subject))
            .collect();
        subjects.extend((0..STRANGERS).filter_map(|_| self.rng.choice(remainders.clone())));
        subjects.sort_unstable();
        subjects.dedup();
        for subject in subjects {
            let value =
                |&index: &usize| self.pool.vocabulary.subject(subject).at(&self.pool.points[index]);
            let first = value(&indices[0]);
            if indices
                .iter()
                .rev()
                .step_by(indices.len() / 10 + 1)
                .all(|index| value(index) == first)
            {
                let atom = Atom { subject, test: Test::Among(1 << first) };
                atoms.extend(points.is_within(&self.pool.set(atom)).then_some(atom));
            }
        }
        atoms
    }

    /// A case that meets one of `points`, and is cut from a known coset or one that `draft` has.
    fn meeting_some(
        &mut self,
        points: &Bits,
        draft: &Draft,
        task: &Task<'_>,
        aim: &Aim<'_>,
    ) -> Option<Case> {
        let skipped = self.rng.usize(..3);
        let seeds = self
            .seeds
            .iter()
            .map(|&(_, seed)| seed)
            .filter(|&seed| task.has_bounds && points.contains(seed));
        let index = seeds.take(skipped + 1).last().or_else(|| points.iter().next())?;
        let point = self.pool.points[index].clone();
        let own: Vec<Case> = draft.cases.iter().map(|(case, _)| coset_of(case)).collect();
        let cosets = if self.rng.bool() { &own } else { task.cosets };
        let cosets: Vec<&Case> =
            cosets.iter().filter(|coset| self.pool.vocabulary.holds(coset, &point)).collect();
        let coset = self.rng.choice(cosets)?;
        if task.has_bounds { self.around(&point, coset, aim) } else { self.widest(coset, aim) }
    }
}
