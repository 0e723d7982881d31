//! A claim in the terms of the Lean library, with every table of its proof.

use moore_formula::{
    Formula,
    typed::{Games, Relation},
};
use moore_rules::{Family, Game, Heap, HeapsTouched, Measure, Meter, Play};

use super::{
    automata::{Automaton, ControlState, Cursor, Invariant, Link, MoveRule, Options},
    error::{LeanError, Result},
    rule::{self, Condition, Expr, Pump, Statement, Term},
};
use crate::{DiagramLevel, GameRule, GapDiagram};

/// The most parts of a rule and its region together.
const MAX_RULE_SIZE: usize = 4000;

/// A larger cap needs more states for the moves than are allowed.
const MAX_CAP: usize = 100;

/// Leaves room for the factors by which a pump is tried.
const MAX_MAGNITUDE: u128 = 1 << 120;

/// The numbers of heaps that a move may lower.
pub(super) enum Touch {
    AtMost(u64),
    OneOf(Vec<u64>),
    /// At most `n` less this many, for every `n`.
    AllBut(usize),
}

/// What the theorem says.
pub(super) struct Subject {
    /// The game, in the program's words.
    pub title: String,
    pub touch: Touch,
    pub move_rule: MoveRule,
    pub is_misere: bool,
    pub statement: Statement,
    /// The formula of the region, if there is one.
    pub region_text: Option<String>,
}

/// What gives the losses, and the states by which it is read.
pub(super) enum Reading<'a> {
    Rule { text: String, pumps: Vec<Pump>, link: Link<Expr> },
    Diagram { levels: &'a [DiagramLevel], link: Link<Cursor> },
}

impl Reading<'_> {
    pub(super) fn pumps(&self) -> &[Pump] {
        match self {
            Self::Rule { pumps, .. } => pumps,
            Self::Diagram { .. } => &[],
        }
    }
}

pub(super) struct Plan<'a> {
    pub subject: Subject,
    pub reading: Reading<'a>,
    pub rule: Automaton,
    pub domain: Automaton,
    pub domain_link: Link<Expr>,
    pub control_states: Vec<ControlState>,
    pub options: Options,
    pub invariant: Invariant,
}

impl<'a> Plan<'a> {
    pub(super) fn of_claim(claim: &GameRule, meter: &Meter<'_>) -> Result<Self> {
        let mut subject = Subject::of_game(claim.game(), claim.heaps(), claim.measure())?;
        if let Some(region) = claim.region() {
            subject.statement.region = rule::translate(region.formula(), subject.games())?;
            subject.region_text = Some(region.formula().one_line());
        }
        Self::of_rule(subject, claim.rule().formula(), meter)
    }

    pub(super) fn of_family(family: &Family, rule: &Formula, meter: &Meter<'_>) -> Result<Self> {
        let HeapsTouched::AllBut(spare) = family.heaps_per_move() else {
            return Err(LeanError::FixedHeapsPerMove);
        };
        let spare = usize::try_from(spare).expect("it is less than a number of heaps");
        let subject = Subject {
            title: family.to_string(),
            touch: Touch::AllBut(spare),
            move_rule: MoveRule { least: 0, cap: small_cap(family.cap())?, spares: vec![spare] },
            is_misere: family.play() == Play::Misere,
            statement: blank_statement(family.least_heaps(), true),
            region_text: None,
        };
        Self::of_rule(subject, rule, meter)
    }

    pub(super) fn of_diagram(claim: &'a GapDiagram, meter: &Meter<'_>) -> Result<Self> {
        let mut subject = Subject::of_game(claim.game(), claim.heaps(), claim.measure())?;
        let bound = |&(index, max): &(usize, Heap)| {
            Condition::Compare(
                Relation::AtMost,
                Box::new([Term::Heap(index), Term::Number(max.into())]),
            )
        };
        subject.statement.region = Condition::and(claim.region().bounds().iter().map(bound));
        subject.region_text = (!claim.region().is_all()).then(|| claim.region().to_string());
        let automaton = Cursor::automaton(claim.levels(), subject.expr()?, meter);
        let (rule, link) = automaton.map_err(|error| match error {
            LeanError::NoAutomaton(most) => {
                LeanError::TooLarge { what: "states for the diagram", most }
            }
            other => other,
        })?;
        Self::complete(subject, Reading::Diagram { levels: claim.levels(), link }, rule, meter)
    }

    fn of_rule(mut subject: Subject, formula: &Formula, meter: &Meter<'_>) -> Result<Self> {
        subject.statement.rule = rule::translate(formula, subject.games())?;
        let (pumps, settled) =
            rule::settle_all(subject.expr()?, subject.move_rule.cap as i128, meter)?;
        let (rule, link) = Automaton::of_expr(settled, meter)?;
        Self::complete(
            subject,
            Reading::Rule { text: formula.one_line(), pumps, link },
            rule,
            meter,
        )
    }

    fn complete(
        subject: Subject,
        reading: Reading<'a>,
        rule: Automaton,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let move_rule = &subject.move_rule;
        let (domain, domain_link) =
            Automaton::of_expr(rule::domain(reading.pumps(), move_rule.cap as i128), meter)?;
        let control_states = move_rule.control_states(meter)?;
        let options = Options::new(&rule, &control_states, subject.is_misere, meter)?;
        let invariant = Invariant::new(&rule, &domain, &options, move_rule.spares.len(), meter)?;
        Ok(Self { subject, reading, rule, domain, domain_link, control_states, options, invariant })
    }
}

impl Subject {
    /// With no region and no rule as yet.
    fn of_game(game: &Game, heaps: usize, measure: Measure) -> Result<Self> {
        if measure != Measure::Outcome {
            return Err(LeanError::NotOutcomes);
        }
        if !game.is_plain() {
            return Err(LeanError::NotPlain);
        }
        let cap = small_cap(game.cap().ok_or(LeanError::NoCap)?)?;
        let counts = game.counts(heaps);
        let move_rule = if counts.iter().copied().eq(1..=counts.len()) {
            MoveRule { least: 0, cap, spares: vec![heaps - counts.len()] }
        } else {
            MoveRule { least: 1, cap, spares: counts.iter().map(|count| heaps - count).collect() }
        };
        let touch_set = || Touch::OneOf(game.touch().unwrap_or_default().to_vec());
        Ok(Self {
            title: format!("n = {heaps}, {game}"),
            touch: game.heaps_per_move().map_or_else(touch_set, Touch::AtMost),
            move_rule,
            is_misere: game.play() == Play::Misere,
            statement: blank_statement(heaps, false),
            region_text: None,
        })
    }

    fn games(&self) -> Games {
        let heaps_per_move = match self.touch {
            Touch::AtMost(most) => Some(HeapsTouched::Fixed(most)),
            Touch::OneOf(_) => None,
            Touch::AllBut(spare) => Some(HeapsTouched::AllBut(spare as u64)),
        };
        let Statement { heap_count, or_more, .. } = self.statement;
        Games { heaps: heap_count, or_more, heaps_per_move, cap: Some(self.move_rule.cap as Heap) }
    }

    /// The statement's expression, if it is small enough to work with.
    fn expr(&self) -> Result<Expr> {
        let expr = self.statement.expr();
        if expr.size() > MAX_RULE_SIZE {
            return Err(LeanError::TooLarge {
                what: "operations in its rule",
                most: MAX_RULE_SIZE,
            });
        }
        if expr.magnitude() > MAX_MAGNITUDE {
            return Err(LeanError::Unreadable("numbers this large"));
        }
        Ok(expr)
    }
}

fn blank_statement(heap_count: usize, or_more: bool) -> Statement {
    let region = Condition::Constant(true);
    Statement { heap_count, or_more, region, rule: Condition::Constant(false) }
}

fn small_cap(cap: Heap) -> Result<usize> {
    let small = usize::try_from(cap).ok().filter(|&cap| cap <= MAX_CAP);
    small.ok_or(LeanError::TooLarge { what: "as its cap", most: MAX_CAP })
}
