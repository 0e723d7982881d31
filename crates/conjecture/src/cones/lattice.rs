//! Lattices of integer vectors. All elimination is exact, in numbers of any size.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::halt::Halt;

/// Gaps, a step between gaps, or the coefficients of a linear form in them.
pub(super) type Vector = Vec<i64>;

type Row = Vec<BigInt>;

/// No entry of a basis that leaves this file is larger, so its products with small forms are safe.
const LARGEST_ENTRY: i64 = 1 << 20;

#[inline]
pub(super) fn dot(form: &[i64], point: &[i64]) -> i64 {
    form.iter().zip(point).map(|(a, b)| a * b).sum()
}

#[inline]
pub(super) fn add_multiple(point: &mut [i64], times: i64, step: &[i64]) {
    point.iter_mut().zip(step).for_each(|(entry, step)| *entry += times * step);
}

pub(super) fn unit(size: usize, index: usize) -> Vector {
    (0..size).map(|at| i64::from(at == index)).collect()
}

/// The sum of the sizes of the entries.
pub(super) fn weight(vector: &[i64]) -> i64 {
    vector.iter().map(|entry| entry.abs()).sum()
}

/// The remainder that is nearest to 0, and of two the positive one.
pub(super) fn least_remainder(value: i64, modulus: i64) -> i64 {
    let most_below = (modulus - 1) / 2;
    (value + most_below).rem_euclid(modulus) - most_below
}

/// A lattice that begins as all integer vectors, and is cut down by equations and congruences.
#[derive(Clone)]
pub(super) struct Solutions(Vec<Row>);

impl Solutions {
    /// The vectors of `size` entries at which all `forms` are 0.
    pub(super) fn of<'a>(size: usize, forms: impl IntoIterator<Item = &'a Vector>) -> Self {
        let mut all = Self((0..size).map(|index| widened(&unit(size, index))).collect());
        forms.into_iter().for_each(|form| all.keep_zeros_of(form));
        all
    }

    pub(super) fn rank(&self) -> usize {
        self.0.len()
    }

    pub(super) fn keep_zeros_of(&mut self, form: &[i64]) {
        eliminate(&mut self.0, |row| value(form, row));
    }

    /// Keeps the vectors at which `form` is a multiple of `modulus`.
    pub(super) fn keep_multiples(&mut self, form: &[i64], modulus: i64) {
        if let Some(pivot) = eliminate(&mut self.0, |row| value(form, row)) {
            let order = modulus / value(form, &pivot).gcd(&modulus.into());
            self.0.push(pivot.iter().map(|entry| entry * &order).collect());
        }
    }

    /// A basis in which no vector can be shortened by another, lightest first. Each begins with a
    /// positive entry.
    pub(super) fn basis(&mut self) -> Result<Vec<Vector>, Halt> {
        let product = |a: &Row, b: &Row| a.iter().zip(b).map(|(a, b)| a * b).sum::<BigInt>();
        let rows = &mut self.0;
        let mut is_shorter = true;
        while std::mem::take(&mut is_shorter) {
            for other in 0..rows.len() {
                let (by, norm) = (rows[other].clone(), product(&rows[other], &rows[other]));
                for (_, row) in rows.iter_mut().enumerate().filter(|(at, _)| *at != other) {
                    let twice: BigInt = 2 * product(row, &by);
                    if twice.abs() > norm {
                        subtract(row, &(twice + &norm).div_floor(&(2 * &norm)), &by);
                        is_shorter = true;
                    }
                }
            }
        }
        let mut basis: Vec<Vector> = rows.iter().map(narrowed).collect::<Result<_, _>>()?;
        for vector in &mut basis {
            let sign = vector.iter().find(|&&entry| entry != 0).map_or(1, |entry| entry.signum());
            vector.iter_mut().for_each(|entry| *entry *= sign);
        }
        basis.sort_by_key(|vector| weight(vector));
        Ok(basis)
    }
}

/// A lattice in Hermite's normal form, so that equal lattices are equal values.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Lattice(Vec<Vector>);

impl Lattice {
    pub(super) fn rows(&self) -> &[Vector] {
        &self.0
    }

    /// The smallest lattice that holds this one and `vector`.
    pub(super) fn with(&self, vector: &[i64]) -> Result<Self, Halt> {
        let mut rows: Vec<Row> = self.0.iter().map(|row| widened(row)).collect();
        rows.push(widened(vector));
        let mut done: Vec<Row> = Vec::new();
        for column in 0..vector.len() {
            let Some(mut pivot) = eliminate(&mut rows, |row| row[column].clone()) else { continue };
            if pivot[column].is_negative() {
                pivot.iter_mut().for_each(|entry| *entry = -&*entry);
            }
            for row in &mut done {
                subtract(row, &row[column].div_floor(&pivot[column]), &pivot);
            }
            done.push(pivot);
        }
        Ok(Self(done.iter().map(narrowed).collect::<Result<_, _>>()?))
    }

    /// It may say no to a member that takes more than 64 bits to find.
    pub(super) fn contains(&self, vector: &[i64]) -> bool {
        let reduced = self.0.iter().try_fold(vector.to_vec(), |mut rest, row| {
            let column = row.iter().position(|&entry| entry != 0)?;
            let times = rest[column] / row[column];
            for (entry, step) in rest.iter_mut().zip(row) {
                *entry = entry.checked_sub(times.checked_mul(*step)?)?;
            }
            (rest[column] == 0).then_some(rest)
        });
        reduced.is_some_and(|rest| rest.iter().all(|&entry| entry == 0))
    }
}

/// Euclid's algorithm on rows. Afterwards `value` is 0 at all that stay, and with the one that is
/// taken out they span the same lattice.
fn eliminate(rows: &mut Vec<Row>, value: impl Fn(&Row) -> BigInt) -> Option<Row> {
    let mut values: Vec<BigInt> = rows.iter().map(value).collect();
    loop {
        let nonzero = || (0..rows.len()).filter(|&at| !values[at].is_zero());
        let least = nonzero().min_by_key(|&at| values[at].magnitude())?;
        let others: Vec<usize> = nonzero().filter(|&at| at != least).collect();
        if others.is_empty() {
            return Some(rows.remove(least));
        }
        let pivot = rows[least].clone();
        for at in others {
            let (times, rest) = values[at].div_rem(&values[least]);
            subtract(&mut rows[at], &times, &pivot);
            values[at] = rest;
        }
    }
}

fn subtract(row: &mut Row, times: &BigInt, other: &Row) {
    row.iter_mut().zip(other).for_each(|(entry, other)| *entry -= times * other);
}

fn value(form: &[i64], row: &Row) -> BigInt {
    form.iter().zip(row).map(|(coefficient, entry)| coefficient * entry).sum()
}

fn widened(vector: &[i64]) -> Row {
    vector.iter().map(|&entry| entry.into()).collect()
}

fn narrowed(row: &Row) -> Result<Vector, Halt> {
    let small =
        |entry| i64::try_from(entry).ok().filter(|e| (-LARGEST_ENTRY..=LARGEST_ENTRY).contains(e));
    row.iter().map(small).collect::<Option<_>>().ok_or(Halt::Shapeless)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_basis_spans_exactly_the_solutions() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut vector = || -> Vector { (0..4).map(|_| rng.i64(-3..=3)).collect() };
            let (equation, congruence) = (vector(), vector());
            let mut solutions = Solutions::of(4, [&equation]);
            solutions.keep_multiples(&congruence, 6);
            let basis = solutions.basis().unwrap();
            let lattice =
                basis.iter().fold(Lattice::default(), |so_far, v| so_far.with(v).unwrap());
            for point in std::iter::repeat_with(vector).take(500) {
                let solves = dot(&equation, &point) == 0 && dot(&congruence, &point) % 6 == 0;
                assert_eq!(lattice.contains(&point), solves, "{point:?} in {basis:?}");
            }
        }
    }
}
