//! The simple tests from which a rule is built.

use std::fmt;

use moore_rules::{Limits, Stop};
use num_integer::lcm;

use super::{form::Form, model::Model};

/// What a literal takes while the literals are sorted, apart from its coefficients.
const BYTES_PER_LITERAL: usize = 192;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Relation {
    Equal,
    NotEqual,
    Below,
    AtLeast,
}

/// Compares a form, or its remainder, with a number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal {
    pub form: Form,
    pub modulus: Option<i64>,
    pub relation: Relation,
    pub number: i64,
}

impl Literal {
    #[inline]
    pub(super) fn holds(&self, gaps: &[i64]) -> bool {
        let value = self.form.at(gaps);
        let value = self.modulus.map_or(value, |modulus| value.rem_euclid(modulus));
        match self.relation {
            Relation::Equal => value == self.number,
            Relation::NotEqual => value != self.number,
            Relation::Below => value < self.number,
            Relation::AtLeast => value >= self.number,
        }
    }

    /// The one congruence that says the same as both, if they are congruences of one form that can
    /// both hold. By the Chinese remainder theorem its modulus is their least common multiple.
    pub(super) fn combined_with(&self, other: &Self) -> Option<Self> {
        let (own, others) = self.modulus.zip(other.modulus)?;
        if self.form != other.form || [self.relation, other.relation] != [Relation::Equal; 2] {
            return None;
        }
        let modulus = lcm(own, others);
        let mut candidates = (0..modulus / own).map(|step| self.number + step * own);
        let number = candidates.find(|number| number % others == other.number)?;
        Some(Self { modulus: Some(modulus), number, ..self.clone() })
    }

    /// The characters that it adds to a case.
    pub(super) fn length(&self) -> usize {
        self.to_string().len() + " and ".len()
    }

    /// What is compared.
    pub(super) fn subject(&self) -> String {
        match (self.modulus, self.form.single_gap()) {
            (None, _) => self.form.to_string(),
            (Some(modulus), Some(_)) => format!("{} % {modulus}", self.form),
            (Some(modulus), None) => format!("({}) % {modulus}", self.form),
        }
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (left, right) = (self.subject(), self.number.to_string());
        match (self.relation, &right[..]) {
            (Relation::Equal, _) => write!(f, "{left} == {right}"),
            (Relation::NotEqual, _) => write!(f, "{left} != {right}"),
            (Relation::Below, _) => write!(f, "{left} < {right}"),
            (Relation::AtLeast, "1") => write!(f, "{left} > 0"),
            (Relation::AtLeast, _) => write!(f, "{left} >= {right}"),
        }
    }
}

/// Whose remainders a rule may take. Each has all that the ones before it have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Vocabulary {
    /// Single gaps.
    Gaps,
    /// Sums and differences of two gaps. They make some rules far shorter.
    Sums,
    /// A gap, plus the multiple of another gap that stretches its period to the longest.
    ScaledSums,
}

impl Vocabulary {
    /// Sums are harder to read.
    pub(super) fn cost_per_character(self) -> usize {
        if self == Self::Gaps { 3 } else { 4 }
    }
}

/// Literals that are constant on each cell of `model`, and together tell all its cells apart.
/// The limits are those that are left beside them.
pub(super) fn literals<'a>(
    model: &Model,
    vocabulary: Vocabulary,
    limits: &Limits<'a>,
) -> Result<(Vec<Literal>, Limits<'a>), Stop> {
    let mut count = 0;
    for_each_literal(model, vocabulary, |_, _, _, _| count += 1);
    let literal_bytes = BYTES_PER_LITERAL + 2 * model.axes.len() * size_of::<i64>();
    let left = limits.holding((count * literal_bytes) as u64)?;
    let mut literals = Vec::with_capacity(count);
    for_each_literal(model, vocabulary, |form, modulus, relation, number| {
        literals.push(Literal { form: form.clone(), modulus, relation, number });
    });
    // Among equally good literals the first is taken, so the shortest go first.
    literals.sort_by_cached_key(|literal| {
        (literal.to_string().len(), literal.relation, literal.clone())
    });
    literals.dedup();
    Ok((literals, left))
}

fn for_each_literal(
    model: &Model,
    vocabulary: Vocabulary,
    mut add: impl FnMut(&Form, Option<i64>, Relation, i64),
) {
    let heaps = model.axes.len();
    let mut forms: Vec<Form> = (0..heaps).map(|gap| Form::of(heaps, &[(gap, 1)])).collect();
    for (form, axis) in forms.iter().zip(&model.axes) {
        for below in 0..axis.threshold {
            add(form, None, Relation::Equal, below);
            add(form, None, Relation::AtLeast, below + 1);
            if below > 0 {
                add(form, None, Relation::Below, below + 1);
                add(form, None, Relation::NotEqual, below);
            }
        }
    }
    let longest = model.axes.iter().map(|axis| axis.period).max().unwrap_or(1);
    if vocabulary >= Vocabulary::Sums {
        if vocabulary == Vocabulary::ScaledSums {
            forms.extend(scaled_sums(model, &forms, longest));
        }
        for (a, b) in (0..heaps).flat_map(|b| (0..b).map(move |a| (a, b))) {
            forms.extend([1, -1].map(|sign| Form::of(heaps, &[(a, 1), (b, sign)])));
        }
    }
    for form in &forms {
        let is_constant = |&modulus: &i64| {
            form.0.iter().zip(&model.axes).all(|(c, axis)| c * axis.period % modulus == 0)
        };
        for modulus in (2..=longest).filter(is_constant) {
            for remainder in 0..modulus {
                add(form, Some(modulus), Relation::Equal, remainder);
                if modulus > 2 {
                    add(form, Some(modulus), Relation::NotEqual, remainder);
                }
            }
        }
    }
}

/// Each of `forms` with one more gap, whose period divides `longest` and is stretched to it.
fn scaled_sums(model: &Model, forms: &[Form], longest: i64) -> Vec<Form> {
    let mut sums = Vec::new();
    for (gap, axis) in model.axes.iter().enumerate() {
        if 1 < axis.period && axis.period < longest && longest % axis.period == 0 {
            for form in forms.iter().filter(|form| form.0[gap] == 0) {
                let mut sum = form.clone();
                sum.0[gap] = longest / axis.period;
                sums.push(sum);
            }
        }
    }
    sums
}
