//! The text of `Tables.lean` and of `Proof.lean`, which grows one step at a time.

use std::{fmt::Write, rc::Rc};

use foldhash::HashMap;
use moore_rules::Meter;

use super::{
    automaton::Automaton,
    joint::{Combination, Joint, MAX_ROWS},
};
use crate::export::lean::{
    error::{LeanError, Result},
    text::{BY_KERNEL, list, up_to},
};

/// The most joints in a proof. However small one is, Lean needs some time for it.
const MAX_JOINTS: usize = 4000;

/// An automaton of `Tables.lean`.
#[derive(Clone)]
pub(super) struct Named {
    pub name: String,
    pub automaton: Rc<Automaton>,
}

/// An automaton, and a proof of what it accepts.
#[derive(Clone)]
pub(super) struct Fact {
    pub of: Named,
    pub proof: String,
}

pub(super) struct Script<'m> {
    pub heaps: usize,
    pub meter: &'m Meter<'m>,
    pub tables: String,
    pub proof: String,
    pub nothing: Named,
    automata: HashMap<Rc<Automaton>, String>,
    /// Each joint, by all that it is given.
    joints: HashMap<String, Fact>,
    names: usize,
    rows: usize,
}

impl<'m> Script<'m> {
    pub(super) fn new(heaps: usize, meter: &'m Meter<'m>) -> Self {
        let nothing = Named { name: "nothing".into(), automaton: Automaton::nothing(heaps).into() };
        let automata = [(nothing.automaton.clone(), nothing.name.clone())].into_iter().collect();
        let (tables, proof, joints) = Default::default();
        Self { heaps, meter, tables, proof, nothing, automata, joints, names: 0, rows: 0 }
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// Gives a name to some data.
    pub(super) fn define(&mut self, stem: &str, kind: &str, body: &str) -> Result<String> {
        // A text that doubles is held twice for a moment.
        self.meter.keep(2 * body.len())?;
        let name = self.fresh(stem);
        let _ = writeln!(self.tables, "noncomputable def {name} : {kind} := {body}");
        Ok(name)
    }

    /// Gives a name to an automaton, unless it has one.
    pub(super) fn name(&mut self, automaton: Automaton) -> Result<Named> {
        if let Some((automaton, name)) = self.automata.get_key_value(&automaton) {
            return Ok(Named { name: name.clone(), automaton: automaton.clone() });
        }
        self.meter.keep(automaton.bytes())?;
        let name = self.define("automaton", "Digits.Automaton", &automaton.text())?;
        let automaton = Rc::new(automaton);
        self.automata.insert(automaton.clone(), name.clone());
        Ok(Named { name, automaton })
    }

    /// Adds a theorem, and gives its name.
    pub(super) fn theorem(&mut self, statement: &str, proof: &str) -> String {
        let name = self.fresh("step");
        let _ = writeln!(self.proof, "theorem {name} : {statement} :=\n  {proof}");
        name
    }

    /// Adds the theorem that within `domain` an automaton accepts the positions with `property`.
    pub(super) fn reads(&mut self, domain: &str, of: Named, property: &str, proof: &str) -> Fact {
        let statement = format!("Reads {} {domain} {} ({property})", self.heaps, of.name);
        Fact { proof: self.theorem(&statement, proof), of }
    }

    /// What reads that a condition holds and `read` does too. Lean decides the condition.
    pub(super) fn provided(&self, holds: bool, read: &Fact) -> Fact {
        if holds {
            Fact { of: read.of.clone(), proof: format!("({}.granted {BY_KERNEL})", read.proof) }
        } else {
            self.never(&format!("(Reads.barred {BY_KERNEL})"))
        }
    }

    /// The automaton that accepts nothing, with this proof.
    pub(super) fn never(&self, proof: &str) -> Fact {
        Fact { of: self.nothing.clone(), proof: proof.to_owned() }
    }

    /// The smallest automaton for a combination, with the proof that the combination `Defines` it.
    pub(super) fn combine(
        &mut self,
        inputs: &[&Named],
        lowered: Option<usize>,
        combination: &Combination,
    ) -> Result<Fact> {
        self.join(None, inputs, lowered, combination)
    }

    /// The proof that a combination `Defines` this very `result`. If it does not, Lean will say so.
    pub(super) fn compare(
        &mut self,
        result: &Named,
        inputs: &[&Named],
        lowered: Option<usize>,
        combination: &Combination,
    ) -> Result<String> {
        Ok(self.join(Some(result), inputs, lowered, combination)?.proof)
    }

    fn join(
        &mut self,
        result: Option<&Named>,
        inputs: &[&Named],
        lowered: Option<usize>,
        combination: &Combination,
    ) -> Result<Fact> {
        let (heaps, heap) = (self.heaps, lowered.unwrap_or(self.heaps));
        let names = list(inputs.iter().map(|input| &input.name));
        let given = format!("{:?} {heap} {names} {combination}", result.map(|result| &result.name));
        if let Some(known) = self.joints.get(&given) {
            return Ok(known.clone());
        }
        if self.joints.len() == MAX_JOINTS {
            return Err(LeanError::TooLarge { what: "steps", most: MAX_JOINTS });
        }
        let automata: Vec<&Automaton> = inputs.iter().map(|input| &*input.automaton).collect();
        let known = &result.unwrap_or(&self.nothing).automaton;
        let mut joint =
            Joint::explore(known, &automata, lowered, MAX_ROWS - self.rows, self.meter)?;
        self.rows += joint.rows();
        let result = match result {
            Some(result) => result.clone(),
            None => self.name(joint.combine(&automata, combination, self.meter)?)?,
        };
        let (layers, ends) = joint.layout(self.meter)?;
        let body = format!("⟨nat_lit {heaps}, nat_lit {heap}, {}, {names}, {layers}⟩", result.name);
        let name = self.define("joint", "Joint", &body)?;
        let closed = format!("{name}_closed");
        self.proof += &up_to(&closed, &format!("{name}.closed"), &ends);
        let proof = self.theorem(
            &format!("Defines {heaps} {heap} {} {names} {combination}", result.name),
            &format!("{name}.defines _ {closed} {BY_KERNEL}"),
        );
        Ok(self.joints.entry(given).or_insert(Fact { of: result, proof }).clone())
    }
}
