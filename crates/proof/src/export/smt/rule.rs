//! A rule's circuit, as terms of linear arithmetic.

use moore_formula::{Circuit, Node, NodeId, Op};

use super::{
    script::Script,
    term::{Fall, Sum, Term, Written, gap, heap},
};
use crate::SmtObstacle::{self, NotLinear, Overflow};

/// The most bits over which a bitwise operation is spelt out.
const MAX_BITS: u32 = 16;

impl Script<'_> {
    /// The rule's value and its fault, once the heaps have fallen.
    pub(super) fn rule(&mut self, circuit: &Circuit, fall: &Fall) -> Written<(Term, Term)> {
        let mut held = circuit.nodes().len() * size_of::<Term>();
        self.hold(held)?;
        let mut nodes: Vec<Term> = Vec::with_capacity(circuit.nodes().len());
        for (id, &node) in circuit.nodes().iter().enumerate() {
            self.count_term()?;
            let term = match node {
                Node::Constant(number) => Term::Sum(Sum::number(number)),
                Node::Heap(i) => Term::Sum(heap(i, fall)),
                Node::Gap(i) => Term::Sum(gap(i, fall)),
                Node::Select(condition, a, b) if bits(circuit, id).is_ok_and(|bits| bits <= 1) => {
                    let [condition, a, b] = [condition, a, b].map(|id| nodes[id].truth());
                    self.truth(format!("(ite {condition} {a} {b})"))?
                }
                Node::Select(condition, a, b) => Term::Sum(self.choice(
                    &nodes[condition].truth(),
                    &nodes[a].sum(),
                    &nodes[b].sum(),
                )?),
                Node::Binary(op @ (Op::And | Op::Or | Op::Xor), a, b) => {
                    let bits = bits(circuit, a)?.max(bits(circuit, b)?);
                    self.bitwise(op, bits, &nodes[a], &nodes[b])?
                }
                Node::Binary(op, a, b) => self.arithmetic(op, &nodes[a], &nodes[b])?,
                _ => return Err(NotLinear.into()),
            };
            self.work(term.size())?;
            self.hold(term.bytes())?;
            held += term.bytes();
            nodes.push(term);
        }
        self.release(held);
        Ok((nodes[circuit.outputs()[0]].clone(), nodes[circuit.fault()].clone()))
    }

    fn arithmetic(&mut self, op: Op, left: &Term, right: &Term) -> Written<Term> {
        let a = left.sum();
        let b = right.sum();
        let is_less = || format!("(< {} {})", a.text(), b.text());
        let number = b.parts.is_empty().then_some(b.constant);
        Ok(match (op, left, right, number) {
            (Op::Equal, Term::Truth(a), Term::Truth(b), _) => self.truth(format!("(= {a} {b})"))?,
            (Op::Equal, Term::Truth(a), _, Some(0)) => self.truth(format!("(not {a})"))?,
            (Op::Equal, ..) => self.truth(format!("(= {} {})", a.text(), b.text()))?,
            (Op::Less, ..) => self.truth(is_less())?,
            (Op::Min, ..) => Term::Sum(self.choice(&is_less(), &a, &b)?),
            (Op::Max, ..) => Term::Sum(self.choice(&is_less(), &b, &a)?),
            (Op::Add, ..) => Term::Sum(a.plus(1, &b)?),
            (Op::Subtract, ..) => Term::Sum(a.plus(-1, &b)?),
            (Op::Multiply, .., Some(factor)) => Term::Sum(a.times(factor)?),
            (Op::FloorDivide, .., Some(divisor)) => Term::Sum(self.divide(&a, divisor)?.0),
            (Op::Modulo, .., Some(divisor)) => Term::Sum(self.divide(&a, divisor)?.1),
            _ => return Err(NotLinear.into()),
        })
    }

    /// Python's quotient and remainder, from those of `sum` without its constant.
    fn divide(&mut self, sum: &Sum, divisor: i128) -> Written<(Sum, Sum)> {
        if divisor == 0 {
            // The circuit's fault tells of it.
            return Ok(Default::default());
        }
        if divisor < 0 {
            let positive = divisor.checked_neg().ok_or(Overflow)?;
            let (quotient, remainder) = self.divide(&sum.times(-1)?, positive)?;
            return Ok((quotient, remainder.times(-1)?));
        }
        let form = Sum { constant: 0, ..sum.clone() }.text();
        let id = self.division(form, divisor)?;
        let whole = sum.constant.div_euclid(divisor);
        let shift = sum.constant.rem_euclid(divisor);
        let quotient = Sum { constant: whole, ..Sum::of(format!("q{id}")) };
        let remainder = Sum { constant: shift, ..Sum::of(format!("r{id}")) };
        if shift == 0 {
            return Ok((quotient, remainder));
        }
        let carries = format!("(>= r{id} {})", divisor - shift);
        Ok((
            self.choice(&carries, &quotient.clone().plus(1, &Sum::number(1))?, &quotient)?,
            self.choice(
                &carries,
                &Sum { constant: shift - divisor, ..remainder.clone() },
                &remainder,
            )?,
        ))
    }

    fn bitwise(&mut self, op: Op, bits: u32, a: &Term, b: &Term) -> Written<Term> {
        let connective = match op {
            Op::And => "and",
            Op::Or => "or",
            _ => "xor",
        };
        if bits <= 1 {
            return self.truth(format!("({connective} {} {})", a.truth(), b.truth()));
        }
        let mut rests = [a.sum(), b.sum()];
        let mut result = Sum::default();
        for weight in (0..bits).rev().map(|place| 1 << place) {
            let mut is_set = Vec::new();
            for rest in &mut rests {
                let bit = format!("(>= {} {weight})", rest.text());
                *rest = self.choice(&bit, &rest.clone().plus(-1, &Sum::number(weight))?, rest)?;
                is_set.push(bit);
            }
            let bit = self.truth(format!("({connective} {})", is_set.join(" ")))?;
            result = result.plus(weight, &bit.sum())?;
        }
        Ok(Term::Sum(result))
    }
}

/// The width of a node that is a small natural number.
fn bits(circuit: &Circuit, id: NodeId) -> Result<u32, SmtObstacle> {
    let (_, high) = circuit.bounds()[id].finite().filter(|&(low, _)| low >= 0).ok_or(NotLinear)?;
    Some(i128::BITS - high.leading_zeros()).filter(|&bits| bits <= MAX_BITS).ok_or(NotLinear)
}
