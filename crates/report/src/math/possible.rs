//! Whether conditions can hold together, so that a table has no row or condition in vain.
//!
//! It knows linear inequalities and congruences, and that no gap is negative. In doubt it takes
//! conditions to be possible, which leaves a table as it is.

use super::{
    linear::{Linear, Multiple, Unknowns, may_be_multiples, may_be_natural},
    model::{Condition, Congruence, Relation, Term},
};

/// The most sets of conditions that are tested for one question, and for one formula.
const TESTS_OF_A_QUESTION: usize = 200;
const TESTS_OF_A_FORMULA: usize = 3_000;

pub(super) struct Reasoner<'a> {
    definitions: &'a [(String, Term)],
    tests_left: usize,
}

/// What a set of conditions says of linear forms.
#[derive(Default)]
struct Facts {
    natural: Vec<Linear>,
    zeros: Vec<Linear>,
    multiples: Vec<Multiple>,
}

impl<'a> Reasoner<'a> {
    pub(super) fn new(definitions: &'a [(String, Term)]) -> Self {
        Self { definitions, tests_left: TESTS_OF_A_FORMULA }
    }

    /// False only if no position meets all of `parts`.
    pub(super) fn is_possible(&mut self, parts: &[Condition]) -> bool {
        let last = self.tests_left.saturating_sub(TESTS_OF_A_QUESTION);
        self.search(parts.to_vec(), last)
    }

    /// True only if `conclusion` holds wherever all of `parts` do.
    pub(super) fn implies(&mut self, parts: &[Condition], conclusion: &Condition) -> bool {
        !self.is_possible(&[parts, &[conclusion.negated()]].concat())
    }

    /// Drops each part that the others imply where `given` holds, the earlier ones first.
    pub(super) fn trim(&mut self, parts: &mut Vec<Condition>, given: &[Condition]) {
        let mut at = 0;
        while at < parts.len() {
            let part = parts.remove(at);
            if !self.implies(&[given, parts].concat(), &part) {
                parts.insert(at, part);
                at += 1;
            }
        }
    }

    /// Tries the alternatives of each part in turn, until only `last` tests are left.
    fn search(&mut self, mut open: Vec<Condition>, last: usize) -> bool {
        if self.tests_left <= last {
            return true;
        }
        self.tests_left -= 1;
        let (mut simple, mut choices) = (Vec::new(), Vec::new());
        while let Some(part) = open.pop() {
            match part {
                Condition::All(parts) => open.extend(parts),
                part => match alternatives(&part) {
                    Some(alternatives) => choices.push(alternatives),
                    None => simple.push(part),
                },
            }
        }
        if !self.may_hold(&simple) {
            return false;
        }
        // What is already true needs no choice, and the fewest alternatives are tried first.
        choices.retain(|alternatives| !alternatives.iter().any(|part| simple.contains(part)));
        for alternatives in &mut choices {
            alternatives.retain(|part| !simple.contains(&part.negated()));
        }
        choices.sort_by_key(|alternatives| std::cmp::Reverse(alternatives.len()));
        let Some(alternatives) = choices.pop() else { return true };
        simple.extend(choices.into_iter().map(Condition::Any));
        alternatives.into_iter().any(|chosen| self.search([&simple[..], &[chosen]].concat(), last))
    }

    fn may_hold(&self, simple: &[Condition]) -> bool {
        if simple.iter().any(|part| simple.contains(&part.negated())) {
            return false;
        }
        let mut unknowns = Unknowns::new(self.definitions);
        let mut facts = Facts::default();
        for part in simple {
            // What cannot be read is left out, which can only make more possible.
            let _ = facts.add(part, &mut unknowns);
        }
        facts.natural.extend(unknowns.bounds());
        may_be_natural(facts.natural) && may_be_multiples(&facts.multiples, &facts.zeros)
    }
}

/// The conditions of which one must hold, if this one is a choice.
fn alternatives(condition: &Condition) -> Option<Vec<Condition>> {
    match condition {
        Condition::Any(parts) => Some(parts.clone()),
        Condition::Chain(left, links) if let [(Relation::NotEqual, right)] = &links[..] => {
            let side = |relation| Condition::relation(left.clone(), relation, right.clone());
            Some(vec![side(Relation::Less), side(Relation::Greater)])
        }
        Condition::Congruence(whole) if whole.holds && whole.residues.len() != 1 => {
            let one =
                |residue: &Term| Congruence { residues: vec![residue.clone()], ..whole.clone() };
            Some(whole.residues.iter().map(one).map(Condition::Congruence).collect())
        }
        _ => None,
    }
}

impl Facts {
    fn add(&mut self, condition: &Condition, unknowns: &mut Unknowns<'_>) -> Option<()> {
        let mut excess =
            |of: &Term, over: &Term| unknowns.linear(of)?.plus(-1, &unknowns.linear(over)?);
        match condition {
            Condition::Chain(first, links) => {
                let lefts = [first].into_iter().chain(links.iter().map(|(_, term)| term));
                for (left, (relation, right)) in lefts.zip(links) {
                    let (above, below) = (excess(left, right)?, excess(right, left)?);
                    match relation {
                        Relation::AtLeast => self.natural.push(above),
                        Relation::AtMost => self.natural.push(below),
                        Relation::Greater => self.natural.push(above.plus(-1, &Linear::number(1))?),
                        Relation::Less => self.natural.push(below.plus(-1, &Linear::number(1))?),
                        Relation::Equal => {
                            self.zeros.push(above.clone());
                            self.natural.extend([above, below]);
                        }
                        Relation::NotEqual => {}
                    }
                }
            }
            &Condition::Congruence(Congruence {
                ref terms,
                holds,
                ref residues,
                modulus: Term::Number(modulus),
            }) => {
                for term in terms {
                    for residue in residues {
                        self.multiples.push(Multiple {
                            form: excess(term, residue)?,
                            modulus,
                            holds,
                        });
                    }
                }
            }
            _ => {}
        }
        Some(())
    }
}
