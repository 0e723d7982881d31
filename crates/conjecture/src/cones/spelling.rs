//! Short ways to write linear forms.

use std::fmt::Write;

use moore_rules::{Meter, Stop};

use super::lattice::{Vector, add_multiple, unit};

/// The factors of a second or third term.
const FACTORS: [i64; 5] = [1, -1, 2, -2, 3];

/// A set of the forms that can be named, with a bit for each.
pub(super) type Names = u32;

/// Something that can be a term of a sum.
pub(super) struct Symbol {
    pub text: String,
    pub form: Vector,
    /// The name that it is, if any.
    pub name: Names,
    /// What it is reckoned to cost a reader.
    price: usize,
}

/// A sum of multiples of up to three symbols.
pub(super) struct Sum {
    pub form: Vector,
    pub terms: Vec<(i64, usize)>,
    pub price: usize,
}

pub(super) struct Spellings {
    pub symbols: Vec<Symbol>,
    /// The cheapest first.
    pub sums: Vec<Sum>,
}

impl Spellings {
    /// Sums of the `active` gaps and the walls, and `with_heaps` of the heaps and their total too.
    pub(super) fn new(
        size: usize,
        active: &[usize],
        walls: &[Vector],
        with_heaps: bool,
        meter: &Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut symbols = Vec::new();
        let mut add = |text, form, name, price| symbols.push(Symbol { text, form, name, price });
        active.iter().for_each(|&gap| add(format!("g[{gap}]"), unit(size, gap), 0, 18));
        for (index, wall) in walls.iter().enumerate() {
            add(wall_name(index).into(), wall.clone(), 1 << index, 19);
        }
        if with_heaps {
            for heap in 1..size {
                add(
                    format!("x[{heap}]"),
                    (0..size).map(|gap| i64::from(gap <= heap)).collect(),
                    0,
                    20,
                );
            }
            add(
                "S".into(),
                (1..).take(size).collect::<Vector>().into_iter().rev().collect(),
                1 << walls.len(),
                21,
            );
        }

        let single = |(index, symbol): (usize, &Symbol)| Sum {
            form: symbol.form.clone(),
            terms: vec![(1, index)],
            price: symbol.price,
        };
        let mut sums: Vec<Sum> = symbols.iter().enumerate().map(single).collect();
        // The list is copied as it grows.
        let sum_bytes = 3 * size_of::<Sum>() + size * size_of::<i64>() + 80;
        let mut shorter = 0..sums.len();
        for _ in 1..3 {
            for at in shorter.clone() {
                let terms = sums[at].terms.clone();
                // The terms after the first are in order, and a sum that begins otherwise is as good.
                let after = terms.get(1).map_or(0, |&(_, index)| index + 1);
                for index in (after..symbols.len()).filter(|&index| index != terms[0].1) {
                    for factor in
                        FACTORS.into_iter().filter(|factor| index > terms[0].1 || factor.abs() > 1)
                    {
                        meter.keep(sum_bytes)?;
                        let mut form = sums[at].form.clone();
                        add_multiple(&mut form, factor, &symbols[index].form);
                        let price = sums[at].price
                            + symbols[index].price
                            + if factor.abs() > 1 { 4 } else { 0 };
                        sums.push(Sum {
                            form,
                            terms: [&terms[..], &[(factor, index)]].concat(),
                            price,
                        });
                    }
                }
            }
            shorter = shorter.end..sums.len();
        }
        sums.sort_by_key(|sum| sum.price);
        Ok(Self { symbols, sums })
    }

    /// The text of a sum, and the names in it.
    pub(super) fn written(&self, sum: &Sum) -> (String, Names) {
        let terms = sum.terms.iter().map(|&(factor, index)| (factor, &self.symbols[index].text));
        (
            joined(terms),
            sum.terms.iter().fold(0, |names, &(_, index)| names | self.symbols[index].name),
        )
    }
}

pub(super) fn wall_name(index: usize) -> char {
    ('A'..='Z').nth(index).expect("the walls are few")
}

/// A form in the items of the list `letter`.
pub(super) fn in_list(letter: char, form: &[i64]) -> String {
    joined(form.iter().enumerate().map(|(index, &factor)| (factor, format!("{letter}[{index}]"))))
}

fn joined(terms: impl Iterator<Item = (i64, impl AsRef<str>)>) -> String {
    let mut text = String::new();
    for (factor, term) in terms.filter(|(factor, _)| *factor != 0) {
        text += match (text.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        if factor.abs() > 1 {
            write!(text, "{}*", factor.abs()).expect("a string takes any text");
        }
        text += term.as_ref();
    }
    text
}
