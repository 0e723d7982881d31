//! Makes a case as wide as it can be without meeting any of some points.

use super::{
    atom::{Atom, Case, Test, tidied},
    bits::Bits,
    search::{Search, WIDEST},
};

/// The distances from the far walls at which a case begins. The least that will do is taken.
const MARGINS: [i8; 7] = [0, 1, 2, 5, 12, 30, WIDEST];

/// No bound is taken further beyond its wall than this, unless it begins there.
const REACH: i8 = 16;

/// What a case is for.
pub(super) struct Aim<'a> {
    /// The points that it must not meet.
    pub barred: &'a Bits,
    /// Those that it should.
    pub wanted: &'a Bits,
    /// Bounds that it should share, where that loses nothing.
    pub favoured: &'a [Atom],
}

impl Search<'_> {
    /// The `congruences` with bounds under which they hold at `point` and at nothing barred.
    pub(super) fn around(
        &mut self,
        point: &[i64],
        congruences: &[Atom],
        aim: &Aim<'_>,
    ) -> Option<Case> {
        let in_coset = self.pool.meeting(congruences);
        let (barred, wanted) = (in_coset.and(aim.barred), in_coset.and(aim.wanted));
        let least = self.rng.usize(..4);
        let bounds = MARGINS[least..].iter().find_map(|&margin| {
            let bounds = self.bounds_at(point, margin);
            (!self.pool.meeting(&bounds).meets(&barred)).then_some(bounds)
        })?;
        // The bounds that shut out the fewest wanted points are the last to go.
        let mut ranked: Vec<(usize, Atom)> = Vec::new();
        for bound in bounds {
            let kept = self.pool.set(bound).and(&wanted).count();
            ranked.push(((kept + 1) * self.rng.usize(10..20), bound));
        }
        ranked.sort_unstable();
        let atoms =
            congruences.iter().copied().chain(ranked.into_iter().rev().map(|(_, bound)| bound));
        self.widest(&atoms.collect::<Case>(), aim)
    }

    /// Bounds that fix the forms that are near 0 at `point`, and keep the others `margin` from it.
    fn bounds_at(&self, point: &[i64], margin: i8) -> Case {
        let vocabulary = &self.pool.vocabulary;
        let bounds = vocabulary.forms().flat_map(|subject| {
            let test = match vocabulary.subject(subject).at(point) {
                value if value.abs() < WIDEST => Test::Equal(value),
                value => Test::bound(value.signum(), margin),
            };
            Atom { subject, test }.as_bounds()
        });
        bounds.collect()
    }

    /// Some of `atoms`, with looser bounds, that together meet nothing barred. Later atoms are the
    /// first to be dropped.
    pub(super) fn widest(&mut self, atoms: &[Atom], aim: &Aim<'_>) -> Option<Case> {
        let mut left = vec![aim.barred.clone()];
        while let Some(last) = left.last().filter(|last| !last.is_empty()) {
            let set = self.pool.set(*atoms.get(left.len() - 1)?);
            left.push(last.and(&set));
        }
        let mut case = Case::new();
        let mut met = self.pool.all.clone();
        for (&atom, without) in atoms.iter().zip(&left[..left.len() - 1]).rev() {
            if without.meets(&met) {
                met.keep(&self.pool.set(atom));
                case.push(atom);
            }
        }
        self.rng.shuffle(&mut case);
        for at in 0..case.len() {
            case[at] = self.loosened(&case, at, aim);
        }
        Some(tidied(case))
    }

    /// The atom `case[at]`, or if that is a bound the best with which the case meets nothing barred.
    fn loosened(&mut self, case: &[Atom], at: usize, aim: &Aim<'_>) -> Atom {
        let Atom { subject, test } = case[at];
        let Some((sign, least)) = test.as_bound() else { return case[at] };
        let others = self.pool.meeting(case[..at].iter().chain(&case[at + 1..]));
        let values = self.pool.values(subject);
        let (barred, wanted) = (others.and(aim.barred), others.and(aim.wanted));
        let past_barred = barred.iter().map(|index| sign * values[index] + 1);
        let lowest = past_barred.fold(least.min(-REACH), i8::max);
        let of_wanted =
            wanted.iter().map(|index| sign * values[index]).filter(|&value| value >= lowest);
        let highest = of_wanted.fold(least.max(1), i8::min).max(lowest);

        let fits = |atom: &&Atom| {
            let fits = |(own, least)| own == sign && (lowest..=highest).contains(&least);
            atom.subject == subject && atom.test.as_bound().is_some_and(fits)
        };
        let favoured: Vec<&Atom> = aim.favoured.iter().filter(fits).collect();
        match self.rng.choice(favoured) {
            Some(&atom) => atom,
            None => {
                Atom { subject, test: Test::bound(sign, self.rng.i8(0..=1).clamp(lowest, highest)) }
            }
        }
    }
}
