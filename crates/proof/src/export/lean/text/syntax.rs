//! Rules and expressions as data for the Lean library.

use std::fmt::Write;

use foldhash::HashMap;
use moore_formula::typed::{Relation, Sequence};

use super::packed::list;
use crate::export::lean::rule::{Condition, Expr, Items, Lever, Linear, Loop, Op, Pump, Term};

pub fn condition(whole: &Condition) -> String {
    let nested = |parts: &[Condition], name| {
        let nest = |rest, first| format!("(.{name} {first}\n    {rest})");
        parts.iter().rev().map(condition).reduce(nest).unwrap_or_default()
    };
    match whole {
        Condition::Constant(truth) => format!(".{truth}"),
        Condition::Compare(relation, terms) => {
            let name = match relation {
                Relation::Equal => "eq",
                Relation::NotEqual => "ne",
                Relation::Less => "lt",
                Relation::AtMost => "le",
                Relation::Greater => "gt",
                Relation::AtLeast => "ge",
            };
            format!("(.{name} {})", pair(terms))
        }
        Condition::Not(inner) => format!("(.not {})", condition(inner)),
        Condition::And(parts) => nested(parts, "and"),
        Condition::Or(parts) => nested(parts, "or"),
        Condition::Choice(parts) => {
            format!("(.choice {})", parts.each_ref().map(condition).join(" "))
        }
        Condition::All(over, body) => format!("(.all {} {})", range(*over), condition(body)),
        Condition::Any(over, body) => format!("(.any {} {})", range(*over), condition(body)),
        Condition::Balanced(_) => unreachable!("it has a proof of its own, and no syntax"),
    }
}

fn term(whole: &Term) -> String {
    match whole {
        Term::Number(value) => format!("(.number {})", integer(*value)),
        Term::Count => ".count".to_owned(),
        Term::Heap(index) => format!("(.heap {index})"),
        Term::Gap(index) => format!("(.gap {index})"),
        Term::Last(later) => format!("(.last {later})"),
        Term::Item => ".item".to_owned(),
        Term::Neg(inner) => format!("(.neg {})", term(inner)),
        Term::Sub(terms) => format!("(.sub {})", pair(terms)),
        Term::Binary(op, terms) => format!("(.binary {} {})", operation(*op), pair(terms)),
        Term::Choice(when, terms) => format!("(.choice {} {})", condition(when), pair(terms)),
        Term::Sum(over, body) => format!("(.sum {} {})", range(*over), term(body)),
    }
}

fn pair(terms: &[Term; 2]) -> String {
    terms.each_ref().map(term).join(" ")
}

fn range(over: Loop) -> String {
    format!("{} {}", items(over.items), over.first)
}

fn items(items: Items) -> String {
    let whole = if items.sequence == Sequence::Heaps { ".heaps" } else { ".gaps" };
    (0..items.short).fold(whole.to_owned(), |longer, _| format!("(.butLast {longer})"))
}

pub fn integer(value: i128) -> String {
    if value < 0 { format!("({value})") } else { value.to_string() }
}

fn operation(op: Op) -> &'static str {
    match op {
        Op::Add => ".add",
        Op::Mul => ".mul",
        Op::Div => ".div",
        Op::Mod => ".mod",
        Op::Min => ".min",
        Op::Max => ".max",
        Op::NimSum => ".nimSum",
        Op::Less => ".less",
        Op::Equal => ".equal",
    }
}

pub fn pump(pump: &Pump) -> String {
    let lever = |Lever { index, step, base }| {
        format!("{{ index := {index}, step := {step}, base := {base} }}")
    };
    format!(
        "{{ lead := {}, partner := {}, far := {} }}",
        lever(pump.lead),
        lever(pump.partner),
        pump.far
    )
}

/// Names each distinct expression once. The kernel then works out a shared part only once, too.
#[derive(Default)]
pub struct Definitions {
    numbers: HashMap<String, usize>,
    pub text: String,
}

impl Definitions {
    pub fn name(&mut self, expr: &Expr) -> String {
        let parts: Vec<String> = expr.parts().iter().map(|part| self.name(part)).collect();
        let parts = parts.join(" ");
        let body = match expr {
            Expr::Const(value) => format!(".const {}", integer(*value)),
            Expr::Linear(Linear { constant, count, item, gaps }) => {
                format!(".linear ⟨{constant}, {count}, {item}, {}⟩", list(gaps))
            }
            Expr::Binary(op, _) => format!(".binary {} {parts}", operation(*op)),
            Expr::Select(_) => format!(".select {parts}"),
            Expr::Fold { op, items: over, after, .. } => {
                format!(".fold {} {} {after} {parts}", operation(*op), items(*over))
            }
        };
        let unused = self.numbers.len();
        let number = *self.numbers.entry(body).or_insert_with_key(|body| {
            let _ = writeln!(self.text, "noncomputable def e{unused} : Expr := {body}");
            unused
        });
        format!("e{number}")
    }
}
