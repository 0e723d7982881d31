//! The conditions from which a rule is built.

use super::lattice::{Vector, dot};

/// A set of remainders is one word.
pub(super) const MAX_MODULUS: i64 = 63;

/// The values of a form are told apart only up to this size.
pub(super) const NEAR: i8 = 100;

/// What an atom asks about: a linear form in the gaps, or its remainder.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    pub form: Vector,
    pub modulus: Option<i8>,
}

impl Subject {
    /// The remainder, or the form's value held to within [`NEAR`].
    #[inline]
    pub(super) fn at(&self, gaps: &[i64]) -> i8 {
        self.reduced(dot(&self.form, gaps))
    }

    #[inline]
    pub(super) fn reduced(&self, value: i64) -> i8 {
        let small = match self.modulus {
            Some(modulus) => value.rem_euclid(modulus.into()),
            None => value.clamp((-NEAR).into(), NEAR.into()),
        };
        i8::try_from(small).expect("it has been made small")
    }
}

/// What an atom asks. Its numbers are nearer to 0 than [`NEAR`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Test {
    AtLeast(i8),
    AtMost(i8),
    Equal(i8),
    /// Has a bit for each remainder that passes.
    Among(u64),
}

impl Test {
    #[inline]
    pub(super) fn passes(self, value: i8) -> bool {
        match self {
            Self::AtLeast(cut) => value >= cut,
            Self::AtMost(cut) => value <= cut,
            Self::Equal(cut) => value == cut,
            Self::Among(remainders) => remainders >> value & 1 == 1,
        }
    }

    /// That the value times `sign` is at least `least`.
    pub(super) fn bound(sign: i8, least: i8) -> Self {
        if sign > 0 { Self::AtLeast(least) } else { Self::AtMost(-least) }
    }

    /// The arguments of [`Test::bound`].
    pub(super) fn as_bound(self) -> Option<(i8, i8)> {
        match self {
            Self::AtLeast(cut) => Some((1, cut)),
            Self::AtMost(cut) => Some((-1, -cut)),
            Self::Equal(_) | Self::Among(_) => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Atom {
    /// Its number in the vocabulary.
    pub subject: usize,
    pub test: Test,
}

impl Atom {
    /// It, or for an equation the two bounds that say the same.
    pub(super) fn as_bounds(self) -> impl Iterator<Item = Self> {
        let tests = match self.test {
            Test::Equal(cut) => [Some(Test::AtLeast(cut)), Some(Test::AtMost(cut))],
            other => [Some(other), None],
        };
        tests.into_iter().flatten().map(move |test| Self { test, ..self })
    }
}

/// Atoms joined by `and`. A rule is cases joined by `or`.
pub(super) type Case = Vec<Atom>;

/// The same case in order, with an equation for two bounds that meet.
pub(super) fn tidied(mut case: Case) -> Case {
    case.sort_unstable();
    case.dedup_by(|later, earlier| match (earlier.test, later.test) {
        (Test::AtLeast(low), Test::AtMost(high))
            if earlier.subject == later.subject && low == high =>
        {
            earlier.test = Test::Equal(low);
            true
        }
        _ => later == earlier,
    });
    case
}
