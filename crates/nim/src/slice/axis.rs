//! What runs along the sides of a slice, as users write it.

use std::{fmt, str::FromStr};

use moore_rules::Order;

use super::coordinates::Coordinate;

/// The largest weight of a term. It keeps all the arithmetic of a slice within 128 bits.
const MAX_WEIGHT: i64 = 1000;

/// A gap or a heap, or a sum of them with weights. It is written as in `g0`, `g0-g2` or `2*g0+g1`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Axis(Vec<(Coordinate, i64)>);

impl Axis {
    /// Each coordinate with its weight, in the order written.
    pub fn terms(&self) -> &[(Coordinate, i64)] {
        &self.0
    }

    /// The weight of a coordinate, which is 0 if it does not occur.
    pub(super) fn weight(&self, coordinate: Coordinate) -> i128 {
        self.0.iter().find(|term| term.0 == coordinate).map_or(0, |term| term.1.into())
    }
}

impl From<Coordinate> for Axis {
    fn from(coordinate: Coordinate) -> Self {
        Self(vec![(coordinate, 1)])
    }
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut terms: Vec<(Coordinate, i64)> = Vec::new();
        let mut rest = text.trim();
        while terms.is_empty() || !rest.is_empty() {
            let sign = if rest.starts_with('-') { -1 } else { 1 };
            let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
            let term;
            (term, rest) = unsigned.split_at(unsigned.find(['+', '-']).unwrap_or(unsigned.len()));
            let (coordinate, weight) = read_term(term.trim())?;
            if terms.iter().any(|term| term.0 == coordinate) {
                return Err(format!("{coordinate} is named twice in one axis"));
            }
            terms.push((coordinate, sign * weight));
        }
        Ok(Self(terms))
    }
}

/// Reads `g0`, `2g0` or `2*g0`.
fn read_term(term: &str) -> Result<(Coordinate, i64), String> {
    if term.is_empty() {
        return Err("an axis lacks a gap or a heap; write it as in g0 or g0-g2".to_owned());
    }
    let name = term.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if name.is_empty() || name.len() == term.len() {
        return Ok((term.parse()?, 1));
    }
    let digits = &term[..term.len() - name.len()];
    let weight = digits.parse().ok().filter(|weight| (1..=MAX_WEIGHT).contains(weight));
    let weight =
        weight.ok_or_else(|| format!("a weight is from 1 to {MAX_WEIGHT}, not {digits}"))?;
    let name = name.trim_start();
    Ok((name.strip_prefix('*').unwrap_or(name).parse()?, weight))
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, &(coordinate, weight)) in self.0.iter().enumerate() {
            f.write_str(match (at, weight < 0) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            })?;
            if weight.abs() > 1 {
                write!(f, "{}", weight.abs())?;
            }
            write!(f, "{coordinate}")?;
        }
        Ok(())
    }
}

/// The two axes. They are written as in `g0,g1`, which is the default.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Axes {
    /// The one that runs across.
    pub across: Axis,
    /// The one that runs up.
    pub up: Axis,
}

impl Axes {
    /// The first two gaps, or the first two labelled heaps.
    pub fn first(order: Order) -> Self {
        match order {
            Order::Ascending => Self::gaps(0, 1),
            Order::Labelled => {
                Self { across: Coordinate::Heap(0).into(), up: Coordinate::Heap(1).into() }
            }
        }
    }

    /// Two gaps, by their indices.
    pub fn gaps(across: usize, up: usize) -> Self {
        Self { across: Coordinate::Gap(across).into(), up: Coordinate::Gap(up).into() }
    }
}

impl Default for Axes {
    fn default() -> Self {
        Self::gaps(0, 1)
    }
}

impl FromStr for Axes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split(',').collect::<Vec<_>>()[..] {
            [across, up] => Ok(Self { across: across.parse()?, up: up.parse()? }),
            _ => Err("give two axes, such as g0,g1 or x0,x1 or g0-g2,g3".to_owned()),
        }
    }
}
