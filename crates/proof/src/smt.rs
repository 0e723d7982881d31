//! A claim as a problem of linear integer arithmetic, in SMT-LIB: is some position inconsistent?
//!
//! The unknowns are the gaps. An option is the sorted heaps less a constant *fall*, so nothing is
//! sorted in the problem, and the rule's linear forms differ between options only in their
//! constants. All options therefore share one division of each form, which spares the solver most
//! of its reasoning about integers.

use std::collections::{BTreeMap, HashMap};

use moore_formula::{Circuit, Node, NodeId, Op};
use moore_rules::{Heap, Measure};

use crate::Claim;

/// The text has a term for each amount that a move can take.
const MAX_CAP: Heap = 1_000;

/// The most terms that are built, repeats included, and the most bytes that they may take.
const MAX_TERMS: usize = 1_000_000;
const MAX_BYTES: usize = 32 << 20;

/// The most bits over which a bitwise operation is spelt out.
const MAX_BITS: u32 = 16;

const NOT_LINEAR: &str = "the rule is not linear in the heaps";
const OVERFLOW: &str = "the rule's numbers pass 127 bits";
const TOO_LARGE: &str = "the SMT problem would be too large";

type Written<T> = Result<T, &'static str>;

/// How far a move lowers each of the sorted heaps.
type Fall = Vec<u16>;

pub(crate) fn problem(claim: &Claim, circuit: &Circuit, cap: Heap) -> Result<String, String> {
    if cap > MAX_CAP {
        return Err(format!("an SMT problem is written only for a cap of at most {MAX_CAP}"));
    }
    let (game, heaps, measure) = (claim.game(), claim.heaps(), claim.measure());
    let counts = game.counts(heaps);
    let mut script = Script::default();
    let mut lines = vec![
        format!("; moore-proof {}: n = {heaps}, {game}", env!("CARGO_PKG_VERSION")),
        format!("; unsat means that the rule gives the {measure} of every position"),
        "(set-option :produce-models true)\n(set-logic ALL)".to_owned(),
    ];
    let none = vec![0; heaps];
    for i in 0..heaps {
        lines.push(format!("(declare-const g{i} Int) (assert (>= g{i} 0))"));
        lines.push(format!("(define-fun x{i} () Int {})", heap(i, &none).text()));
    }
    lines.push(match measure {
        Measure::Outcome => "(define-fun target () Int 0)".to_owned(),
        _ => "(declare-const target Int) (assert (>= target 0))".to_owned(),
    });

    let value = |nodes: &[Term]| match (measure, &nodes[circuit.outputs()[0]]) {
        (Measure::Outcome, output) => format!("(ite {} 0 1)", output.truth()),
        (_, output) => output.sum().text(),
    };
    let nodes = script.rule(circuit, &none)?;
    let (own, faulty) = (value(&nodes), nodes[circuit.fault()].truth());
    let mut hits = Vec::new();
    for (fall, is_option) in script.options(heaps, &counts, cap)? {
        let value = value(&script.rule(circuit, &fall)?);
        hits.push(format!("\n  (and {} (= {value} target))", any(&is_option)));
    }
    let is_terminal =
        counts.first().map_or("true".to_owned(), |least| format!("(= x{} 0)", heaps - least));
    lines.extend([
        script.definitions,
        format!("(define-fun own () Int {own})"),
        "; whether some option has the value `target`".to_owned(),
        format!("(define-fun reached () Bool {})", any(&hits)),
        format!("(assert (or {faulty} (< own 0)"),
        format!("  (ite {is_terminal} (distinct own {})", measure.terminal_value(game.play())),
        "    (ite reached (= own target) (> own target)))))\n(check-sat)\n".to_owned(),
    ]);
    Ok(lines.join("\n"))
}

/// `constant` plus multiples of named integers.
#[derive(Clone, Default)]
struct Sum {
    parts: BTreeMap<String, i128>,
    constant: i128,
}

impl Sum {
    fn number(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }

    fn of(name: String) -> Self {
        Self { parts: [(name, 1)].into(), constant: 0 }
    }

    /// `self + factor * other`.
    fn plus(mut self, factor: i128, other: &Self) -> Written<Self> {
        let add = |to: i128, more: i128| to.checked_add(more.checked_mul(factor)?);
        for (name, &more) in &other.parts {
            let own = self.parts.entry(name.clone()).or_default();
            *own = add(*own, more).ok_or(OVERFLOW)?;
        }
        self.parts.retain(|_, coefficient| *coefficient != 0);
        self.constant = add(self.constant, other.constant).ok_or(OVERFLOW)?;
        Ok(self)
    }

    fn times(&self, factor: i128) -> Written<Self> {
        Self::default().plus(factor, self)
    }

    fn text(&self) -> String {
        let part = |(name, &coefficient): (&String, &i128)| match coefficient {
            1 => name.clone(),
            _ => format!("(* {} {name})", numeral(coefficient)),
        };
        let constant = (self.constant != 0).then(|| numeral(self.constant));
        joined("+", "0", &self.parts.iter().map(part).chain(constant).collect::<Vec<_>>())
    }
}

/// The value of a node. As a number, a truth value is 0 or 1.
#[derive(Clone)]
enum Term {
    Truth(String),
    Sum(Sum),
}

impl Term {
    fn truth(&self) -> String {
        match self {
            Self::Truth(name) => name.clone(),
            Self::Sum(sum) if sum.parts.is_empty() => (sum.constant != 0).to_string(),
            Self::Sum(sum) => format!("(distinct {} 0)", sum.text()),
        }
    }

    fn sum(&self) -> Sum {
        match self {
            Self::Truth(name) => Sum::of(format!("(ite {name} 1 0)")),
            Self::Sum(sum) => sum.clone(),
        }
    }
}

/// Names for terms. Equal terms get one name.
#[derive(Default)]
struct Script {
    definitions: String,
    names: HashMap<String, String>,
    /// For a form and a divisor, the number in the names of their quotient and remainder.
    divisions: HashMap<(String, i128), usize>,
    terms: usize,
}

impl Script {
    fn count_term(&mut self) -> Written<()> {
        self.terms += 1;
        let fits = self.terms <= MAX_TERMS && self.definitions.len() <= MAX_BYTES;
        if fits { Ok(()) } else { Err(TOO_LARGE) }
    }

    fn define(&mut self, sort: &str, term: String) -> String {
        let name = format!("v{}", self.names.len());
        let entry = self.names.entry(term).or_insert_with_key(|term| {
            self.definitions += &format!("(define-fun {name} () {sort} {term})\n");
            name
        });
        entry.clone()
    }

    fn truth(&mut self, term: String) -> Term {
        Term::Truth(self.define("Bool", term))
    }

    fn choice(&mut self, condition: &str, a: &Sum, b: &Sum) -> Sum {
        Sum::of(self.define("Int", format!("(ite {condition} {} {})", a.text(), b.text())))
    }

    /// Each fall that a move can make, with conditions of which some holds exactly where it can.
    fn options(
        &mut self,
        heaps: usize,
        counts: &[usize],
        cap: Heap,
    ) -> Written<BTreeMap<Fall, Vec<String>>> {
        // By the number of heaps lowered so far. Lowering a heap leaves the later ones in place.
        let mut moves = BTreeMap::from([((0, vec![0; heaps]), vec!["true".to_owned()])]);
        for heap in 0..heaps {
            for ((count, fall), ways) in moves.clone() {
                if counts.last().is_some_and(|&most| count < most) {
                    let possible = self.define("Bool", any(&ways));
                    for (fall, way) in self.lowerings(heap, fall, possible, cap)? {
                        moves.entry((count + 1, fall)).or_default().push(way);
                    }
                }
            }
        }
        let mut options = BTreeMap::<_, Vec<_>>::new();
        for ((_, fall), ways) in moves.into_iter().filter(|((count, _), _)| counts.contains(count))
        {
            options.entry(fall).or_default().extend(ways);
        }
        Ok(options)
    }

    /// The falls once 1 to `cap` more counters are taken from `heap`, each with its condition.
    fn lowerings(
        &mut self,
        heap: usize,
        fall: Fall,
        possible: String,
        cap: Heap,
    ) -> Written<Vec<(Fall, String)>> {
        let (mut all, mut last) = (Vec::new(), vec![(heap, fall, possible)]);
        for taken in 0..cap {
            for (place, fall, possible) in std::mem::take(&mut last) {
                // To keep the heaps sorted, a counter comes off the first of equal heaps. Equal
                // heaps have the same moves, so `heap` may be taken to start as the first.
                let mut ties = String::new();
                for first in (if taken == 0 { place } else { 0 }..=place).rev() {
                    self.count_term()?;
                    let gap = gap(first, &fall);
                    if Heap::from(fall[first]) < cap {
                        let way = format!("(and {possible}{ties} (> {} 0))", gap.text());
                        let (way, mut fall) = (self.define("Bool", way), fall.clone());
                        fall[first] += 1;
                        all.push((fall.clone(), way.clone()));
                        last.push((first, fall, way));
                    }
                    if gap.constant > 0 {
                        break;
                    }
                    ties += &format!(" (= {} 0)", gap.text());
                }
            }
        }
        Ok(all)
    }

    /// The value of every node once the heaps have fallen.
    fn rule(&mut self, circuit: &Circuit, fall: &Fall) -> Written<Vec<Term>> {
        let mut nodes: Vec<Term> = Vec::new();
        for (id, &node) in circuit.nodes().iter().enumerate() {
            self.count_term()?;
            nodes.push(match node {
                Node::Constant(number) => Term::Sum(Sum::number(number)),
                Node::Heap(i) => Term::Sum(heap(i, fall)),
                Node::Gap(i) => Term::Sum(gap(i, fall)),
                Node::Select(condition, a, b) if bits(circuit, id).is_ok_and(|bits| bits <= 1) => {
                    let [condition, a, b] = [condition, a, b].map(|id| nodes[id].truth());
                    self.truth(format!("(ite {condition} {a} {b})"))
                }
                Node::Select(condition, a, b) => Term::Sum(self.choice(
                    &nodes[condition].truth(),
                    &nodes[a].sum(),
                    &nodes[b].sum(),
                )),
                Node::Binary(op @ (Op::And | Op::Or | Op::Xor), a, b) => {
                    let bits = bits(circuit, a)?.max(bits(circuit, b)?);
                    self.bitwise(op, bits, &nodes[a], &nodes[b])?
                }
                Node::Binary(op, a, b) => self.arithmetic(op, &nodes[a], &nodes[b])?,
                _ => return Err(NOT_LINEAR),
            });
        }
        Ok(nodes)
    }

    fn arithmetic(&mut self, op: Op, left: &Term, right: &Term) -> Written<Term> {
        let (a, b) = (left.sum(), right.sum());
        let is_less = || format!("(< {} {})", a.text(), b.text());
        let number = b.parts.is_empty().then_some(b.constant);
        Ok(match (op, left, right, number) {
            (Op::Equal, Term::Truth(a), Term::Truth(b), _) => self.truth(format!("(= {a} {b})")),
            (Op::Equal, Term::Truth(a), _, Some(0)) => self.truth(format!("(not {a})")),
            (Op::Equal, ..) => self.truth(format!("(= {} {})", a.text(), b.text())),
            (Op::Less, ..) => self.truth(is_less()),
            (Op::Min, ..) => Term::Sum(self.choice(&is_less(), &a, &b)),
            (Op::Max, ..) => Term::Sum(self.choice(&is_less(), &b, &a)),
            (Op::Add, ..) => Term::Sum(a.plus(1, &b)?),
            (Op::Subtract, ..) => Term::Sum(a.plus(-1, &b)?),
            (Op::Multiply, .., Some(factor)) => Term::Sum(a.times(factor)?),
            (Op::FloorDivide, .., Some(divisor)) => Term::Sum(self.divide(&a, divisor)?.0),
            (Op::Modulo, .., Some(divisor)) => Term::Sum(self.divide(&a, divisor)?.1),
            _ => return Err(NOT_LINEAR),
        })
    }

    /// Python's quotient and remainder, from those of `sum` without its constant.
    fn divide(&mut self, sum: &Sum, divisor: i128) -> Written<(Sum, Sum)> {
        if divisor == 0 {
            // The circuit's fault tells of it.
            return Ok(Default::default());
        }
        if divisor < 0 {
            let positive = divisor.checked_neg().ok_or(OVERFLOW)?;
            let (quotient, remainder) = self.divide(&sum.times(-1)?, positive)?;
            return Ok((quotient, remainder.times(-1)?));
        }
        let form = Sum { constant: 0, ..sum.clone() }.text();
        let id = self.divisions.len();
        let id = *self.divisions.entry((form, divisor)).or_insert_with_key(|(form, _)| {
            self.definitions += &format!(
                "(declare-const q{id} Int) (declare-const r{id} Int)\n\
                 (assert (= {form} (+ (* {divisor} q{id}) r{id})))\n\
                 (assert (and (<= 0 r{id}) (< r{id} {divisor})))\n"
            );
            id
        });
        let (whole, shift) = (sum.constant.div_euclid(divisor), sum.constant.rem_euclid(divisor));
        let quotient = Sum { constant: whole, ..Sum::of(format!("q{id}")) };
        let remainder = Sum { constant: shift, ..Sum::of(format!("r{id}")) };
        if shift == 0 {
            return Ok((quotient, remainder));
        }
        let carries = format!("(>= r{id} {})", divisor - shift);
        Ok((
            self.choice(&carries, &quotient.clone().plus(1, &Sum::number(1))?, &quotient),
            self.choice(
                &carries,
                &Sum { constant: shift - divisor, ..remainder.clone() },
                &remainder,
            ),
        ))
    }

    fn bitwise(&mut self, op: Op, bits: u32, a: &Term, b: &Term) -> Written<Term> {
        let connective = match op {
            Op::And => "and",
            Op::Or => "or",
            _ => "xor",
        };
        if bits <= 1 {
            return Ok(self.truth(format!("({connective} {} {})", a.truth(), b.truth())));
        }
        let (mut rests, mut result) = ([a.sum(), b.sum()], Sum::default());
        for weight in (0..bits).rev().map(|place| 1 << place) {
            let mut is_set = Vec::new();
            for rest in &mut rests {
                let bit = format!("(>= {} {weight})", rest.text());
                *rest = self.choice(&bit, &rest.clone().plus(-1, &Sum::number(weight))?, rest);
                is_set.push(bit);
            }
            let bit = self.truth(format!("({connective} {})", is_set.join(" ")));
            result = result.plus(weight, &bit.sum())?;
        }
        Ok(Term::Sum(result))
    }
}

fn heap(i: usize, fall: &Fall) -> Sum {
    let parts = (0..=i).map(|gap| (format!("g{gap}"), 1)).collect();
    Sum { parts, constant: -i128::from(fall[i]) }
}

fn gap(i: usize, fall: &Fall) -> Sum {
    let below = i.checked_sub(1).map_or(0, |below| fall[below]);
    Sum { constant: i128::from(below) - i128::from(fall[i]), ..Sum::of(format!("g{i}")) }
}

/// The width of a node that is a small natural number.
fn bits(circuit: &Circuit, id: NodeId) -> Written<u32> {
    let (_, high) = circuit.bounds()[id].finite().filter(|&(low, _)| low >= 0).ok_or(NOT_LINEAR)?;
    Some(i128::BITS - high.leading_zeros()).filter(|&bits| bits <= MAX_BITS).ok_or(NOT_LINEAR)
}

fn numeral(number: i128) -> String {
    if number < 0 { format!("(- {})", number.unsigned_abs()) } else { number.to_string() }
}

fn any(terms: &[String]) -> String {
    joined("or", "false", terms)
}

/// SMT-LIB's operators take two operands or more.
fn joined(operator: &str, if_none: &str, terms: &[String]) -> String {
    match terms {
        [] => if_none.to_owned(),
        [term] => term.clone(),
        _ => format!("({operator} {})", terms.join(" ")),
    }
}
