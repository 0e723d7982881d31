//! From the automata of a claim to its theorem, as in `Conclusion.lean` and `Grundy.lean`.

use moore_rules::Meter;

use super::{
    joint::Combination,
    options, patterns,
    reading::{Domain, Reading},
    script::{Fact, Named, Script},
};
use crate::export::lean::{
    error::{LeanError, Result},
    rule::Condition,
    subject::{Moves, Subject},
};

/// The most Grundy values. Each is a proof of its own.
const MAX_VALUES: usize = 64;

/// The region of a theorem, as a property.
const REGION: &str = "Proof.inside";

/// That a position has a value, as a property: `has v`.
const HAS: &str = "Proof.has";

const EVERY: &str = "fun _ => True";

fn both() -> Combination {
    Combination::Atom(1).and(Combination::Atom(2))
}

fn first_only() -> Combination {
    Combination::Atom(1).and(Combination::Atom(2).not())
}

/// Positions of a domain, with the proof that an automaton `Selects` those with the property.
#[derive(Clone)]
pub(super) struct Set {
    pub fact: Fact,
    property: String,
}

/// A proof in which the region has been shown to be closed.
pub(super) struct Argument<'a, 'm> {
    pub reading: Reading<'m>,
    subject: &'a Subject,
    /// Labelled heaps, and those with no cap, are in any order.
    pub domain: Domain,
    region: Set,
    closed: String,
}

impl<'a, 'm> Argument<'a, 'm> {
    /// `region` unfolds to [`REGION`].
    pub(super) fn new(
        subject: &'a Subject,
        region: Option<&Condition>,
        meter: &'m Meter<'m>,
    ) -> Result<Self> {
        let domain = if subject.moves.need_order() { Domain::Ascending } else { Domain::Anywhere };
        let mut reading = Reading::new(Script::new(subject.statement.heap_count, meter));
        let all = everything(&mut reading, domain)?;
        let mut this =
            Self { reading, subject, domain, region: all.clone(), closed: String::new() };
        let Some(region) = region else {
            this.region = this.selects(all.fact, REGION);
            this.closed = this.theorem("Closed", REGION, "Closed.all");
            return Ok(this);
        };
        let read = this.reading.condition(domain, region, REGION)?;
        let inside = this.reading.script.combine(&[&all.fact.of, &read.of], None, &both())?;
        let proof = format!("{}.and_all {} {}", all.fact.proof, read.proof, inside.proof);
        this.region = this.selects(Fact { proof, ..inside }, REGION);
        let inside = this.region.fact.clone();
        let outside =
            this.reading.script.combine(&[&all.fact.of, &inside.of], None, &first_only())?;
        let proof = format!("{}.without {} {}", all.fact.proof, inside.proof, outside.proof);
        let outside =
            this.selects(Fact { proof, ..outside }, &format!("fun x => True ∧ ¬ {REGION} x"));
        let leaves = this.options(&outside)?;
        let nothing = this.reading.script.nothing.clone();
        let none =
            this.reading.script.compare(&nothing, &[&inside.of, &leaves.of], None, &both())?;
        let proof = format!("Closed.of_options {} {} {none}", inside.proof, leaves.proof);
        this.closed = this.theorem("Closed", REGION, &proof);
        Ok(this)
    }

    /// Adds a theorem about the game.
    fn theorem(&mut self, kind: &str, rest: &str, proof: &str) -> String {
        let statement =
            format!("{kind} {} {} rules {rest}", self.reading.script.heaps, self.domain.order());
        self.reading.script.theorem(&statement, proof)
    }

    fn selects(&mut self, fact: Fact, property: &str) -> Set {
        selects(&mut self.reading.script, self.domain, fact, property)
    }

    fn options(&mut self, set: &Set) -> Result<Fact> {
        let reading = &mut self.reading;
        let Fact { of, proof } = match &self.subject.moves {
            Moves::Counted(moves) => options::options(reading, moves, &set.fact, &set.property)?,
            Moves::Patterns(all) => patterns::options(&mut reading.script, all, &set.fact)?,
        };
        let proof = self.theorem("Options", &format!("{} ({})", of.name, set.property), &proof);
        Ok(Fact { of, proof })
    }

    /// The positions of the region at which the game is not already won.
    fn undecided(&mut self) -> Result<Set> {
        let inside = self.region.fact.clone();
        let fact = if self.subject.is_misere {
            let all = everything(&mut self.reading, self.domain)?;
            let moves = self.options(&all)?;
            let able = self.reading.script.combine(&[&inside.of, &moves.of], None, &both())?;
            Fact {
                proof: format!("{}.misere rfl {} {}", inside.proof, moves.proof, able.proof),
                ..able
            }
        } else {
            Fact { proof: format!("{}.normal rfl", inside.proof), ..inside }
        };
        Ok(self.selects(fact, &format!("fun x => {REGION} x ∧ ¬ rules.AlreadyWon x")))
    }

    /// The positions of the region with a property, given what reads that.
    fn within_region(&mut self, read: &Fact, property: &str) -> Result<Set> {
        let inside = self.region.fact.clone();
        let these = self.reading.script.combine(&[&inside.of, &read.of], None, &both())?;
        let proof = format!("{}.and {} {}", inside.proof, read.proof, these.proof);
        Ok(self.selects(Fact { proof, ..these }, &format!("fun x => {REGION} x ∧ ({property}) x")))
    }

    /// The proof that `these` are the `allowed` positions with no move to one of `these`.
    fn kernel(&mut self, allowed: &Set, these: &Set) -> Result<String> {
        let (options, allowed, these) = (self.options(these)?, &allowed.fact, &these.fact);
        let inputs = [&allowed.of, &options.of];
        let defines = self.reading.script.compare(&these.of, &inputs, None, &first_only())?;
        let given = format!("{} {} {} {defines}", allowed.proof, these.proof, options.proof);
        Ok(format!("({}.kernel {given})", self.closed))
    }

    /// The proof that the theorem's position is a loss just if it has the property that is `read`.
    pub(super) fn losses(&mut self, read: &Fact, property: &str) -> Result<String> {
        let (allowed, losses) = (self.undecided()?, self.within_region(read, property)?);
        let kernel = self.kernel(&allowed, &losses)?;
        Ok(format!("{}.losses {kernel} {}", self.closed, position(self.domain)))
    }

    /// The proof that `table`, which reads heaps in any order, accepts the theorem's position just if
    /// that has the property that is `read` of ascending heaps.
    pub(super) fn agreement(&mut self, table: &Named, read: &Fact) -> Result<String> {
        let (inside, order) = (&self.region.fact, self.reading.domain(Domain::Ascending)?);
        let [third, fourth] = [3, 4].map(Combination::Atom);
        let differ = third.clone().and(fourth.clone().not()).or(third.not().and(fourth));
        let script = &mut self.reading.script;
        let inputs = [&inside.of, &order.of, table, &read.of];
        let none = script.compare(&script.nothing.clone(), &inputs, None, &both().and(differ))?;
        let given = format!("{} {} {none}", order.proof, read.proof);
        Ok(format!("{}.agree {given} {}", inside.proof, position(Domain::Ascending)))
    }

    /// The largest Grundy value, and the proof that each value is where `read` says. That is given
    /// the value, and the property that it is to read.
    pub(super) fn values(
        &mut self,
        mut read: impl FnMut(&mut Reading<'m>, usize, &str) -> Result<Fact>,
    ) -> Result<(usize, String)> {
        let at_least = |value| format!("fun x => {REGION} x ∧ AtLeast {HAS} {value} x");
        let inside = self.region.fact.clone();
        let proof = format!("{}.atLeast_zero", inside.proof);
        let mut left = self.selects(Fact { proof, ..inside }, &at_least(0));
        let mut values = None;
        for value in 0..MAX_VALUES {
            let property = format!("{HAS} {value}");
            let read = read(&mut self.reading, value, &property)?;
            let these = self.within_region(&read, &property)?;
            let proof = match values {
                None => {
                    let allowed = self.undecided()?;
                    format!("Values.zero {}", self.kernel(&allowed, &these)?)
                }
                Some(earlier) => format!("Values.succ {earlier} {}", self.kernel(&left, &these)?),
            };
            let settled = self.theorem("Values", &format!("{REGION} {HAS} {value}"), &proof);
            let inputs: [&Named; 2] = [&left.fact.of, &these.fact.of];
            let later = self.reading.script.combine(&inputs, None, &first_only())?;
            let proof =
                format!("{}.atLeast_succ {} {}", left.fact.proof, these.fact.proof, later.proof);
            left = self.selects(Fact { proof, ..later }, &at_least(value + 1));
            if left.fact.of.name == self.reading.script.nothing.name {
                let given =
                    format!("{} {} {}", self.closed, left.fact.proof, position(self.domain));
                return Ok((value, format!("{settled}.grundy {given}")));
            }
            values = Some(settled);
        }
        Err(LeanError::TooLarge { what: "Grundy values", most: MAX_VALUES })
    }
}

/// The position of the theorem, and what is assumed of it.
fn position(domain: Domain) -> &'static str {
    match domain {
        Domain::Anywhere => "x count trivial within",
        Domain::Ascending => "x count ascending within",
    }
}

fn selects(script: &mut Script<'_>, domain: Domain, fact: Fact, property: &str) -> Set {
    let statement =
        format!("Selects {} {} {} ({property})", script.heaps, domain.order(), fact.of.name);
    let proof = script.theorem(&statement, &fact.proof);
    Set { fact: Fact { proof, ..fact }, property: property.to_owned() }
}

fn everything(reading: &mut Reading<'_>, domain: Domain) -> Result<Set> {
    let all = reading.domain(domain)?;
    let proof = format!("Selects.all {}", all.proof);
    Ok(selects(&mut reading.script, domain, Fact { proof, ..all }, EVERY))
}
