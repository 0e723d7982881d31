//! A rule as a proposition for people to read.
//!
//! `Condition.Holds` in `Formula.lean` must unfold to exactly this text, so the two change together.

use moore_formula::typed::{Relation, Sequence};

use crate::export::lean::rule::{Condition, Loop, Op, Term};

/// How tightly Lean's notations bind.
const BINDER: u32 = 0;
const OR: u32 = 30;
const AND: u32 = 35;
const NOT: u32 = 40;
const COMPARISON: u32 = 50;
const SUM: u32 = 65;
const PRODUCT: u32 = 70;
const APPLICATION: u32 = 100;
const ATOM: u32 = 1024;

/// A longer line is broken if it can be.
const WIDTH: usize = 96;

/// The proposition, to stand at a margin of two spaces.
pub fn proposition(condition: &Condition) -> String {
    lines(condition, BINDER, 2)
}

/// A term that stands alone.
pub fn number(whole: &Term) -> String {
    term(whole, BINDER)
}

/// On one line if that fits after `margin` columns, and else with a line for each part.
fn lines(condition: &Condition, place: u32, margin: usize) -> String {
    let flat = line(condition, place);
    if margin + flat.chars().count() <= WIDTH {
        return flat;
    }
    let binds = binding(condition);
    let margin = margin + usize::from(binds < place);
    let new_line = format!("\n{}", " ".repeat(margin));
    let text = match condition {
        Condition::And(parts) | Condition::Or(parts) => {
            let parts: Vec<String> = parts.iter().map(|part| lines(part, NOT, margin)).collect();
            parts.join(&format!(" {}{new_line}", connective(condition)))
        }
        Condition::Choice(parts) => {
            let [when, a, b] = parts.each_ref().map(|part| lines(part, OR, margin + 2));
            format!("if {when} then{new_line}  {a}{new_line}else{new_line}  {b}")
        }
        _ => return flat,
    };
    bracketed(text, binds, place)
}

fn binding(condition: &Condition) -> u32 {
    match condition {
        Condition::Constant(_) => ATOM,
        Condition::Balanced(_) => APPLICATION,
        Condition::Compare(..) => COMPARISON,
        Condition::Not(_) => NOT,
        Condition::And(_) => AND,
        Condition::Or(_) => OR,
        Condition::Choice(_) | Condition::All(..) | Condition::Any(..) => BINDER,
    }
}

fn connective(condition: &Condition) -> char {
    if matches!(condition, Condition::And(_)) { '∧' } else { '∨' }
}

fn bracketed(text: String, binds: u32, place: u32) -> String {
    if binds < place { format!("({text})") } else { text }
}

fn line(condition: &Condition, place: u32) -> String {
    let text = match condition {
        Condition::Constant(truth) => (if *truth { "True" } else { "False" }).to_owned(),
        Condition::Compare(relation, terms) => {
            let [a, b] = terms.each_ref().map(|side| term(side, SUM));
            format!("{a} {} {b}", sign(*relation))
        }
        Condition::Balanced(modulus) => format!("Digits.Balanced x {modulus}"),
        Condition::Not(inner) => format!("¬ {}", line(inner, ATOM)),
        Condition::And(parts) | Condition::Or(parts) => {
            let parts: Vec<String> = parts.iter().map(|part| line(part, NOT)).collect();
            parts.join(&format!(" {} ", connective(condition)))
        }
        Condition::Choice(parts) => {
            let [when, a, b] = parts.each_ref().map(|part| line(part, OR));
            format!("if {when} then {a} else {b}")
        }
        Condition::All(over, body) => {
            format!("∀ v ∈ {}, {}", items(*over, BINDER), line(body, BINDER))
        }
        Condition::Any(over, body) => {
            format!("∃ v ∈ {}, {}", items(*over, BINDER), line(body, BINDER))
        }
    };
    bracketed(text, binding(condition), place)
}

fn sign(relation: Relation) -> char {
    match relation {
        Relation::Equal => '=',
        Relation::NotEqual => '≠',
        Relation::Less => '<',
        Relation::AtMost => '≤',
        Relation::Greater => '>',
        Relation::AtLeast => '≥',
    }
}

fn items(over: Loop, place: u32) -> String {
    let whole = if over.items.sequence == Sequence::Heaps { "x" } else { "g" };
    let list = format!("{whole}{}", ".dropLast".repeat(over.items.short));
    match over.first {
        0 => list,
        first => bracketed(format!("{list}.drop {first}"), APPLICATION, place),
    }
}

/// Whatever Lean could take for a natural number is marked as an integer.
fn term(whole: &Term, place: u32) -> String {
    let infix = |[a, b]: &[Term; 2], sign, binds| {
        (format!("{} {sign} {}", term(a, binds), term(b, binds + 1)), binds)
    };
    let applied = |[a, b]: &[Term; 2], name| {
        (format!("{name} {} {}", term(a, ATOM), term(b, ATOM)), APPLICATION)
    };
    let (text, binds) = match whole {
        Term::Number(value) => (value.to_string(), if *value < 0 { SUM } else { ATOM }),
        Term::Count => ("(x.length : Int)".to_owned(), ATOM),
        Term::Heap(index) => (format!("x[{index}]!"), ATOM),
        Term::Gap(index) => (format!("g[{index}]!"), ATOM),
        Term::Last(later) => (format!("x[x.length - {}]!", later + 1), ATOM),
        Term::Item => ("v".to_owned(), ATOM),
        Term::Neg(inner) => (format!("-{}", term(inner, ATOM)), SUM),
        Term::Sub(terms) => infix(terms, '-', SUM),
        Term::Binary(op, terms) => match op {
            Op::Add => infix(terms, '+', SUM),
            Op::Mul => infix(terms, '*', PRODUCT),
            Op::Div => infix(terms, '/', PRODUCT),
            Op::Mod => infix(terms, '%', PRODUCT),
            Op::Min => applied(terms, "min"),
            Op::Max => applied(terms, "max"),
            Op::NimSum => applied(terms, "nimSum"),
            Op::Less | Op::Equal => unreachable!("a comparison is a condition"),
        },
        Term::Choice(when, terms) => {
            let [a, b] = terms.each_ref().map(|branch| term(branch, BINDER));
            (format!("(if {} then {a} else {b} : Int)", line(when, OR)), ATOM)
        }
        Term::Sum(over, body) => (
            format!("({}.map fun v => ({} : Int)).sum", items(*over, ATOM), term(body, BINDER)),
            ATOM,
        ),
    };
    bracketed(text, binds, place)
}
