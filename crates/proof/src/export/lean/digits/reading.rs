//! The automaton of a rule, built from those of its atoms a few at a time.

use foldhash::HashMap;

use super::{
    atoms, cases,
    joint::Combination,
    rule::{Atom, Form, Rule},
    script::{Fact, Script},
};
use crate::export::lean::{error::Result, rule::Condition, text::BY_KERNEL};

/// The most parts that one step combines. More would save steps, but multiply their rows.
const PARTS_PER_STEP: usize = 4;

/// The positions of which an automaton speaks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Domain {
    Anywhere,
    Ascending,
}

impl Domain {
    /// As a property of positions.
    pub(super) fn property(self) -> &'static str {
        match self {
            Self::Anywhere => "Anywhere",
            Self::Ascending => "Ascending",
        }
    }

    /// As an `Arrangement`.
    pub(super) fn order(self) -> &'static str {
        match self {
            Self::Anywhere => "anyOrder",
            Self::Ascending => "inOrder",
        }
    }
}

/// A script that reads each rule once.
pub(super) struct Reading<'m> {
    pub script: Script<'m>,
    domains: HashMap<Domain, Fact>,
    /// The name of each rule, and what reads it.
    known: HashMap<(Domain, Rule), (String, Fact)>,
}

impl<'m> Reading<'m> {
    pub(super) fn new(script: Script<'m>) -> Self {
        Self { script, domains: HashMap::default(), known: HashMap::default() }
    }

    /// What accepts just the positions of a domain.
    pub(super) fn domain(&mut self, domain: Domain) -> Result<Fact> {
        if let Some(known) = self.domains.get(&domain) {
            return Ok(known.clone());
        }
        let (of, proof) = match domain {
            Domain::Anywhere => {
                let (_, read) = self.rule(domain, &Rule::Atom(Atom::Natural(Form::number(0))))?;
                (read.of, format!("{}.everything", read.proof))
            }
            Domain::Ascending => {
                let (_, read) = self.rule(Domain::Anywhere, &Rule::ascending(self.script.heaps))?;
                (read.of, format!("({}.rule {BY_KERNEL}).ascending", read.proof))
            }
        };
        let fact = self.script.reads("Anywhere", of, domain.property(), &proof);
        self.domains.insert(domain, fact.clone());
        Ok(fact)
    }

    /// What reads a condition, which unfolds to `property`.
    pub(super) fn condition(
        &mut self,
        domain: Domain,
        condition: &Condition,
        property: &str,
    ) -> Result<Fact> {
        let (rule, means) = cases::meaning(condition, self.script.heaps)?;
        let (_, read) = self.rule(domain, &rule)?;
        let proof = format!("have reads := {means}.reads {} {BY_KERNEL}; reads", read.proof);
        Ok(self.script.reads(domain.property(), read.of, property, &proof))
    }

    /// What reads a rule that the library builds by this term.
    pub(super) fn built(&mut self, domain: Domain, rule: &Rule, term: &str) -> Result<Fact> {
        let (_, read) = self.rule(domain, rule)?;
        let proof = format!("{}.rule {BY_KERNEL}", read.proof);
        Ok(self.script.reads(domain.property(), read.of, &format!("Rule.At ({term})"), &proof))
    }

    fn rule(&mut self, domain: Domain, rule: &Rule) -> Result<(String, Fact)> {
        let key = (domain, rule.clone());
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (name, of, proof) = match rule {
            Rule::Atom(atom) if domain == Domain::Anywhere => {
                let (automaton, proof) = atoms::read(atom, self.script.heaps, self.script.meter)?;
                let name = self.script.define("rule", "Rule", &rule.to_string())?;
                (name, self.script.name(automaton)?, proof)
            }
            Rule::Atom(_) => {
                let (name, read) = self.rule(Domain::Anywhere, rule)?;
                (name, read.of, format!("{}.within", read.proof))
            }
            _ => {
                let (name, Fact { of, proof }) = self.combination(domain, rule)?;
                (name, of, proof)
            }
        };
        let fact = self.script.reads(domain.property(), of, &format!("Rule.At {name}"), &proof);
        self.known.insert(key, (name.clone(), fact.clone()));
        Ok((name, fact))
    }

    fn combination(&mut self, domain: Domain, rule: &Rule) -> Result<(String, Fact)> {
        let mut parts = Vec::new();
        let top = cut(rule, PARTS_PER_STEP, &mut parts);
        let parts = parts.iter().map(|part| self.rule(domain, part)).collect::<Result<Vec<_>>>()?;
        let inside = self.domain(domain)?;
        let inputs: Vec<_> = [&inside]
            .into_iter()
            .chain(parts.iter().map(|(_, read)| read))
            .map(|read| &read.of)
            .collect();
        let result = self.script.combine(&inputs, None, &Combination::Atom(1).and(top.clone()))?;
        let name =
            self.script.define("rule", "Rule", &top.text(&|atom| parts[atom - 2].0.clone()))?;
        let nest = |rest, (_, read): &(String, Fact)| format!("(.cons {} {rest})", read.proof);
        let proof = format!(
            "{}.combine (combination := {}) {} {} rfl",
            inside.proof,
            top.text(&|atom| format!("(.atom {})", atom - 2)),
            parts.iter().rev().fold(".nil".to_owned(), nest),
            result.proof
        );
        Ok((name, Fact { of: result.of, proof }))
    }
}

/// The top of a rule, as a combination of at most `most` parts. They are the inputs from 2 on, since
/// the first is the domain.
fn cut<'a>(rule: &'a Rule, most: usize, parts: &mut Vec<&'a Rule>) -> Combination {
    let mut pair = |[first, second]: &'a [Rule; 2]| {
        // A chain nests to one side, and that side gets the room.
        let room = if matches!(second, Rule::Atom(_)) { most - 1 } else { 1 };
        (cut(first, room, parts), cut(second, most - room, parts))
    };
    match rule {
        Rule::Const(truth) => Combination::Const(*truth),
        Rule::And(both) if most > 1 => Combination::And(std::rc::Rc::new(pair(both).into())),
        Rule::Or(both) if most > 1 => Combination::Or(std::rc::Rc::new(pair(both).into())),
        Rule::Not(inner) => cut(inner, most, parts).not(),
        _ => {
            parts.push(rule);
            Combination::Atom(parts.len() + 1)
        }
    }
}
