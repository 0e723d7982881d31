//! A proof on the gaps between the heaps, with every one of its tables.

use moore_formula::Formula;
use moore_rules::{Family, Game, HeapsTouched, Measure, Meter};

use super::{
    automata::{Automaton, ControlState, Cursor, Invariant, Link, MoveRule, Options},
    error::{LeanError, Result},
    rule::{self, Expr, Pump, Vocabulary},
    subject::{Counted, Moves, Subject, Take},
};
use crate::{DiagramLevel, GameRule, GapDiagram};

/// The most parts of a rule and its region together.
const MAX_RULE_SIZE: usize = 4000;

/// Leaves room for the factors by which a pump is tried.
const MAX_MAGNITUDE: u128 = 1 << 120;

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
    pub move_rule: MoveRule,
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
        let (subject, move_rule) = one_game(claim.game(), claim.heaps(), claim.measure())?;
        let region = claim.region().map(|region| region.formula());
        let subject = subject.within(region, Vocabulary::Gaps)?;
        Self::of_rule(subject, move_rule, claim.rule().formula(), meter)
    }

    /// Whether the rule weighs one gap against another, which no automaton on the gaps can do unaided.
    pub(super) fn needs_pumps(claim: &GameRule) -> bool {
        let expr = || {
            let mut subject = Subject::of_game(claim.game(), claim.heaps())?;
            subject.statement.rule =
                rule::translate(claim.rule().formula(), subject.games, Vocabulary::Gaps)?;
            small_expr(&subject)
        };
        expr().is_ok_and(|expr| rule::compares_gaps(&expr))
    }

    pub(super) fn of_family(family: &Family, rule: &Formula, meter: &Meter<'_>) -> Result<Self> {
        let HeapsTouched::AllBut(spare) = family.heaps_per_move() else {
            return Err(LeanError::FixedHeapsPerMove);
        };
        let spare = usize::try_from(spare).expect("it is less than a number of heaps");
        let subject = Subject::of_family(family, spare)?;
        let move_rule = MoveRule { least: 0, cap: cap(&subject)?, spares: vec![spare] };
        Self::of_rule(subject, move_rule, rule, meter)
    }

    pub(super) fn of_diagram(claim: &'a GapDiagram, meter: &Meter<'_>) -> Result<Self> {
        let (subject, move_rule) = one_game(claim.game(), claim.heaps(), claim.measure())?;
        let subject = subject.bounded(claim.region(), claim.region().bounds().iter().copied());
        let automaton = Cursor::automaton(claim.levels(), small_expr(&subject)?, meter);
        let (rule, link) = automaton.map_err(|error| match error {
            LeanError::NoAutomaton(most) => {
                LeanError::TooLarge { what: "states for the diagram", most }
            }
            other => other,
        })?;
        let reading = Reading::Diagram { levels: claim.levels(), link };
        Self::complete(subject, move_rule, reading, rule, meter)
    }

    fn of_rule(
        mut subject: Subject,
        move_rule: MoveRule,
        formula: &Formula,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        subject.statement.rule = rule::translate(formula, subject.games, Vocabulary::Gaps)?;
        let (pumps, settled) =
            rule::settle_all(small_expr(&subject)?, move_rule.cap as i128, meter)?;
        let (rule, link) = Automaton::of_expr(settled, meter)?;
        let reading = Reading::Rule { text: formula.one_line(), pumps, link };
        Self::complete(subject, move_rule, reading, rule, meter)
    }

    fn complete(
        subject: Subject,
        move_rule: MoveRule,
        reading: Reading<'a>,
        rule: Automaton,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let (domain, domain_link) =
            Automaton::of_expr(rule::domain(reading.pumps(), move_rule.cap as i128), meter)?;
        let control_states = move_rule.control_states(meter)?;
        let options = Options::new(&rule, &control_states, subject.is_misere, meter)?;
        let invariant = Invariant::new(&rule, &domain, &options, move_rule.spares.len(), meter)?;
        Ok(Self {
            subject,
            move_rule,
            reading,
            rule,
            domain,
            domain_link,
            control_states,
            options,
            invariant,
        })
    }
}

/// With no region and no rule as yet.
fn one_game(game: &Game, heaps: usize, measure: Measure) -> Result<(Subject, MoveRule)> {
    if measure != Measure::Outcome {
        return Err(LeanError::NotOutcomes);
    }
    if !game.is_plain() {
        return Err(LeanError::NotPlain);
    }
    let subject = Subject::of_game(game, heaps)?;
    let (cap, counts) = (cap(&subject)?, game.counts(heaps));
    let move_rule = if counts.iter().copied().eq(1..=counts.len()) {
        MoveRule { least: 0, cap, spares: vec![heaps - counts.len()] }
    } else {
        MoveRule { least: 1, cap, spares: counts.iter().map(|count| heaps - count).collect() }
    };
    Ok((subject, move_rule))
}

fn cap(subject: &Subject) -> Result<usize> {
    match subject.moves {
        Moves::Counted(Counted { take: Take::AtMost(cap), .. }) => Ok(cap),
        _ => Err(LeanError::NoCap),
    }
}

/// The statement's expression, if it is small enough to work with.
fn small_expr(subject: &Subject) -> Result<Expr> {
    let expr = subject.statement.expr();
    if expr.size() > MAX_RULE_SIZE {
        return Err(LeanError::TooLarge { what: "operations in its rule", most: MAX_RULE_SIZE });
    }
    if expr.magnitude() > MAX_MAGNITUDE {
        return Err(LeanError::Unreadable("numbers this large"));
    }
    Ok(expr)
}
