//! Claims of every form, and the theorems that they become.
//!
//! A new form needs a variant of [`Form`], a `From` that gives its [`Statement`], and an arm in each
//! `match` of this folder and of `certificate`.

mod export;
mod statement;
mod theorem;

use std::sync::Arc;

use moore_formula::{Formula, FormulaError};
use moore_rules::{Game, Heap, Limits, Measure, Outcome, Position};

pub use self::{
    statement::{Domain, Games, Statement},
    theorem::Theorem,
};
use crate::{FamilyRule, GameRule, GapDiagram, HeapAutomaton, ProofError, Reason};

/// That a rule, a diagram or an automaton gives the values of a [`Statement`]. Make one [`From`] any [`Form`].
/// Clones share their data.
#[derive(Debug, Clone)]
pub struct Claim {
    statement: Arc<Statement>,
    form: Arc<Form>,
}

/// The way in which a [`Claim`] gives its values.
#[derive(Debug, Clone)]
pub enum Form {
    /// A formula, compiled for one number of heaps.
    Rule(GameRule),
    /// A formula that is read on every number of heaps.
    Family(FamilyRule),
    /// A diagram of the gaps, or of one heap of a sum.
    Diagram(GapDiagram),
    /// An automaton that reads the binary digits of the heaps.
    Automaton(HeapAutomaton),
}

impl Form {
    /// What it is called in a sentence: `rule`, `diagram` or `automaton`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rule(_) | Self::Family(_) => "rule",
            Self::Diagram(_) => "diagram",
            Self::Automaton(_) => "automaton",
        }
    }
}

impl Claim {
    /// The claim of a [`GameRule`], compiled within the default limits. For outcomes, it is that
    /// `rule` is true exactly at the losses.
    pub fn new(
        game: Game,
        heaps: usize,
        measure: Measure,
        rule: &Formula,
    ) -> Result<Self, FormulaError> {
        GameRule::new(game, heaps, measure, rule, &Limits::default()).map(Self::from)
    }

    fn of(games: Games, measure: Measure, condition: Option<String>, form: Form) -> Self {
        let domain = condition.map_or(Domain::All, Domain::Where);
        Self { statement: Arc::new(Statement { games, measure, domain }), form: Arc::new(form) }
    }

    /// The claim of [`GameRule::with_region`]. No other form can be narrowed.
    pub fn with_region(self, condition: &Formula, limits: &Limits<'_>) -> Result<Self, ProofError> {
        Ok(self.require_rule()?.clone().with_region(condition, limits)?.into())
    }

    /// What it is about.
    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    /// What its values are.
    pub fn measure(&self) -> Measure {
        self.statement.measure
    }

    /// What gives its values.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// Its form, if that is a rule on one number of heaps.
    pub fn as_rule(&self) -> Option<&GameRule> {
        if let Form::Rule(rule) = self.form() { Some(rule) } else { None }
    }

    /// Its form, if that is a rule on every number of heaps.
    pub fn as_family(&self) -> Option<&FamilyRule> {
        if let Form::Family(rule) = self.form() { Some(rule) } else { None }
    }

    /// Its form, if that is a diagram.
    pub fn as_diagram(&self) -> Option<&GapDiagram> {
        if let Form::Diagram(diagram) = self.form() { Some(diagram) } else { None }
    }

    /// Its form, if that is an automaton.
    pub fn as_automaton(&self) -> Option<&HeapAutomaton> {
        if let Form::Automaton(automaton) = self.form() { Some(automaton) } else { None }
    }

    fn require_rule(&self) -> Result<&GameRule, Reason> {
        self.as_rule().ok_or(Reason::OtherForm)
    }

    /// The formula that gives its values, if one does.
    pub fn formula(&self) -> Option<&Formula> {
        match self.form() {
            Form::Rule(rule) => Some(rule.rule().formula()),
            Form::Family(rule) => Some(rule.rule()),
            Form::Diagram(_) | Form::Automaton(_) => None,
        }
    }

    /// The value that it claims for these ascending heaps. An outcome is 0 for a loss and 1 for a
    /// win. Outside its statement it claims none, and that is an error.
    pub fn value(&self, heaps: &[Heap]) -> Result<i128, ProofError> {
        let position = || Position::labelled(heaps);
        let value = match self.form() {
            Form::Rule(rule) => Some(rule.value(heaps)?),
            Form::Family(rule) => {
                let outcome = rule.outcome(&position(), &Limits::default())?;
                outcome.map(|outcome| i128::from(outcome == Outcome::Win))
            }
            Form::Diagram(diagram) => diagram.value(heaps).map(i128::from),
            Form::Automaton(automaton) => automaton.value(heaps).map(i128::from),
        };
        value.ok_or_else(|| ProofError::NoValue(position()))
    }

    /// The memory of its compiled formulas, its diagram or its automaton.
    pub fn bytes(&self) -> u64 {
        match self.form() {
            Form::Rule(rule) => rule.bytes(),
            Form::Family(_) => 0,
            Form::Diagram(diagram) => diagram.bytes(),
            Form::Automaton(automaton) => automaton.bytes(),
        }
    }
}

impl From<GameRule> for Claim {
    fn from(rule: GameRule) -> Self {
        let games = Games::One { game: rule.game().clone(), heaps: rule.heaps() };
        let condition = rule.region().map(|region| region.formula().text().to_owned());
        Self::of(games, rule.measure(), condition, Form::Rule(rule))
    }
}

impl From<FamilyRule> for Claim {
    fn from(rule: FamilyRule) -> Self {
        Self::of(Games::Family(rule.family().clone()), Measure::Outcome, None, Form::Family(rule))
    }
}

impl From<GapDiagram> for Claim {
    fn from(diagram: GapDiagram) -> Self {
        let games = Games::One { game: diagram.game().clone(), heaps: diagram.heaps() };
        let condition = (!diagram.region().is_all()).then(|| diagram.region().to_string());
        Self::of(games, diagram.measure(), condition, Form::Diagram(diagram))
    }
}

impl From<HeapAutomaton> for Claim {
    fn from(automaton: HeapAutomaton) -> Self {
        let games = Games::One { game: automaton.game().clone(), heaps: automaton.heaps() };
        let condition = (!automaton.region().is_all()).then(|| automaton.region().to_string());
        Self::of(games, automaton.measure(), condition, Form::Automaton(automaton))
    }
}
