//! Holds a proof against the interpreter, so that no theorem rests on the compiler alone.
//!
//! Each method proves something of the rule's circuit. This is the only place that makes an
//! [`Argument`] of that, and it first compares the values that the proof used with the interpreter's.

use std::sync::Arc;

use moore_formula::{Circuit, Node};
use moore_rules::{Heap, Limits, Observer, Position};

use crate::{
    Argument, Evidence, GameRule, ProofError, Reason, digits,
    error::Difference,
    profiles::table::{OUTSIDE, Table, valid},
    rule::value_of,
    samples,
};

/// The argument, given that the checker found `table` consistent on all its profiles.
pub(crate) fn argument_by_table(
    claim: &GameRule,
    circuit: &Circuit,
    table: Table,
    limits: &Limits<'_>,
) -> Result<Argument, ProofError> {
    rule_out_overflow(claim, limits)?;
    let count = samples::count_for(circuit);
    let limits = limits.holding(samples::bytes(claim.heaps(), count))?;
    let mut positions = samples::near(claim.heaps(), count);
    positions.extend(samples::in_cells(&table, count, &limits)?);
    let by_table = |position: &Position| Reading {
        is_inside: table.covers(position),
        value: table.value_at(position),
    };
    compare(claim, positions, by_table, &limits)?;
    let profiles = table.profiles.cell_count() as u64;
    let pattern = table.pattern.clone();
    Ok(Argument::Finite { pattern, profiles, evidence: Arc::new(Evidence::of_checked(table)) })
}

/// The argument, given that `values` were found consistent.
pub(crate) fn argument_by_digits(
    claim: &GameRule,
    circuit: &Circuit,
    values: &digits::Values<'_>,
) -> Result<Argument, ProofError> {
    rule_out_overflow(claim, &values.left()?)?;
    compare_automaton(claim, circuit, values)?;
    Ok(Argument::Digits { states: values.states() })
}

/// The argument, given that `values`, with so many states, were found consistent on `checked` more.
pub(crate) fn argument_by_automaton(
    claim: &GameRule,
    circuit: &Circuit,
    values: &digits::Values<'_>,
    states: u64,
    checked: u64,
) -> Result<Argument, ProofError> {
    rule_out_overflow(claim, &values.left()?)?;
    compare_automaton(claim, circuit, values)?;
    Ok(Argument::Automaton { states, checked })
}

/// Fails unless the interpreter gives `values` at some positions of every kind.
pub(crate) fn compare_automaton(
    claim: &GameRule,
    circuit: &Circuit,
    values: &digits::Values<'_>,
) -> Result<(), ProofError> {
    let count = samples::count_for(circuit);
    let limits = values.left()?.holding(samples::bytes(claim.heaps(), count))?;
    let mut positions = samples::near(claim.heaps(), count);
    positions.extend(samples::anywhere(claim.heaps(), 2 * count));
    if claim.game().is_labelled() {
        positions.extend(samples::shuffled(&positions));
    }
    positions.extend(values.samples(count)?);
    let by_automaton = |position: &Position| {
        let value = values.at(position);
        Reading { is_inside: value != OUTSIDE, value: valid(value).map(i128::from) }
    };
    compare(claim, positions, by_automaton, &limits)
}

/// The argument, given that z3 found `circuit` consistent.
pub(crate) fn argument_by_z3(
    claim: &GameRule,
    circuit: &Circuit,
    limits: &Limits<'_>,
) -> Result<Argument, ProofError> {
    rule_out_overflow(claim, limits)?;
    let count = samples::count_for(circuit);
    let region = claim.region_circuit()?;
    let nodes = circuit.nodes().len().max(region.map_or(0, |region| region.nodes().len()));
    let node_bytes = (nodes * size_of::<Option<i128>>()) as u64;
    let limits = limits.holding(samples::bytes(claim.heaps(), count) + node_bytes)?;
    let mut positions = samples::near(claim.heaps(), count);
    positions.extend(samples::anywhere(claim.heaps(), 2 * count));
    let by_circuits = |position: &Position| {
        let condition = region.map_or(Some(1), |region| run(region, position));
        let number = condition.and_then(|_| run(circuit, position));
        let value = number.map(|number| value_of(claim.measure(), number));
        Reading { is_inside: condition != Some(0), value }
    };
    compare(claim, positions, by_circuits, &limits)?;
    Ok(Argument::Z3)
}

/// A proof is about all integers, but a theorem is used through the interpreter, which has 127 bits.
pub(super) fn rule_out_overflow(claim: &GameRule, limits: &Limits<'_>) -> Result<(), ProofError> {
    if !claim.rule().may_overflow() {
        return Ok(());
    }
    for corner in samples::corners(claim.heaps()) {
        if claim.covers(corner.heaps(), limits)? {
            claim.value_within(corner.heaps(), limits)?;
        }
    }
    Err(Reason::MayOverflow.into())
}

/// What a proof takes a position to be.
struct Reading {
    /// False only if the region's formula is false, and not if it fails.
    is_inside: bool,
    /// `None` for an error.
    value: Option<i128>,
}

/// Fails at the smallest of `positions` at which the interpreter does not give the proof's value.
/// A consistent rule raises no error, so an error on either side is a difference.
fn compare(
    claim: &GameRule,
    mut positions: Vec<Position>,
    by_proof: impl Fn(&Position) -> Reading,
    limits: &Limits<'_>,
) -> Result<(), ProofError> {
    positions.extend(samples::corners(claim.heaps()));
    positions.sort_unstable();
    positions.dedup();
    for (done, position) in (0..).zip(&positions) {
        limits.check()?;
        limits.progress(done, positions.len() as u64);
        let reading = by_proof(position);
        // An error of the region's comes up again with the value.
        let is_inside = claim.covers(position.heaps(), limits) != Ok(false);
        if !is_inside && !reading.is_inside {
            continue;
        }
        let by_interpreter = match claim.value_within(position.heaps(), limits) {
            Err(error) if error.stop().is_some() => return Err(error.into()),
            value => value.ok(),
        };
        if is_inside != reading.is_inside {
            return Err(Difference::Region { is_inside }.at(position.clone()));
        }
        let by_proof = reading.value;
        if by_interpreter.is_none() || by_interpreter != by_proof {
            return Err(Difference::Values { by_proof, by_interpreter }.at(position.clone()));
        }
    }
    Ok(())
}

/// The number that `circuit` gives, or `None` if it faults or overflows.
fn run(circuit: &Circuit, position: &Position) -> Option<i128> {
    let gaps: Vec<Heap> = position.gaps();
    let mut values: Vec<Option<i128>> = Vec::with_capacity(circuit.nodes().len());
    for &node in circuit.nodes() {
        values.push(match node {
            Node::Constant(number) => Some(number),
            Node::Heap(heap) => Some(position.heaps()[heap].into()),
            Node::Gap(gap) => Some(gaps[gap].into()),
            Node::Binary(op, a, b) => values[a].zip(values[b]).and_then(|(a, b)| op.apply(a, b)),
            Node::Select(condition, a, b) => {
                values[condition].and_then(|condition| values[if condition == 0 { b } else { a }])
            }
            _ => None,
        });
    }
    values[circuit.outputs()[0]].filter(|_| values[circuit.fault()] == Some(0))
}

#[cfg(test)]
mod tests {
    use moore_formula::Formula;
    use moore_rules::{Game, Measure, Meter};

    use super::*;
    use crate::profiles::tabulate::{Subject, tabulate};

    const RULE: &str = "g[0] % 2 == 0 and g[0] >= g[2]";

    fn claim(rule: &str) -> GameRule {
        let game = Game::new(2, Some(1)).unwrap();
        let rule = Formula::parse(rule).unwrap();
        GameRule::new(game, 3, Measure::Outcome, &rule, &Limits::default()).unwrap()
    }

    /// What each method's check makes of it if `typed` was compiled to the circuit of `compiled`.
    fn checks(typed: &str, compiled: &str) -> [Result<Argument, ProofError>; 4] {
        let limits = Limits::default();
        let compiled = claim(compiled);
        let circuit = compiled.rule().circuit().unwrap();
        let table =
            tabulate(&compiled, Subject { region: None, rule: Some(circuit) }, 1, &limits).unwrap();
        let typed = claim(typed);
        let values = |reading| {
            digits::Values::new(&typed, Some(circuit), reading, Meter::new(limits)).unwrap()
        };
        [
            argument_by_table(&typed, circuit, table, &limits),
            argument_by_digits(&typed, circuit, &values(digits::Reading::Gaps)),
            argument_by_automaton(&typed, circuit, &values(digits::Reading::Heaps), 0, 0),
            argument_by_z3(&typed, circuit, &limits),
        ]
    }

    #[track_caller]
    fn assert_caught(check: Result<Argument, ProofError>, typed: &str, compiled: &str) {
        let Err(ProofError::Internal(found)) = check else { panic!("{typed}: {check:?}") };
        let heaps = found.position().heaps();
        assert_ne!(claim(typed).value(heaps).ok(), claim(compiled).value(heaps).ok());
        let message = found.to_string();
        assert!(message.contains("a fault in this program"), "{message}");
        assert!(message.contains(&found.position().to_string()), "{message}");
    }

    #[test]
    fn a_rule_passes_with_its_own_table_and_circuit() {
        assert!(checks(RULE, RULE).iter().all(Result::is_ok));
    }

    #[test]
    fn the_table_or_the_circuit_of_another_rule_is_caught() {
        for change in [
            "x == [1, 2, 4]",
            "x[0] > 10**9 and g[1] % 5 == 3",
            "x[2] >= 2**63 and x[0] % 2 == 0",
            "1 // (x[1] < 2**40) == 0",
        ] {
            let other = format!("({RULE}) != ({change})");
            for check in checks(&other, RULE) {
                assert_caught(check, &other, RULE);
            }
            for check in checks(RULE, &other) {
                assert_caught(check, RULE, &other);
            }
        }
    }

    #[test]
    fn the_table_of_another_region_is_caught() {
        let limits = Limits::default();
        let within = |region| claim(RULE).with_region(&Formula::parse(region).unwrap(), &limits);
        let check = |typed, compiled| {
            let compiled = within(compiled).unwrap();
            let circuit = compiled.rule().circuit().unwrap();
            let subject =
                Subject { region: compiled.region_circuit().unwrap(), rule: Some(circuit) };
            let table = tabulate(&compiled, subject, 1, &limits).unwrap();
            argument_by_table(&within(typed).unwrap(), circuit, table, &limits)
        };
        assert!(check("x[0] <= 70", "x[0] <= 70").is_ok());
        for (typed, compiled) in [("x[0] <= 70", "x[0] <= 2**40"), ("x[0] <= 2**40", "x[0] <= 70")]
        {
            let message = check(typed, compiled).unwrap_err().to_string();
            assert!(message.contains("the region, and the proof does not"), "{message}");
        }
    }

    #[test]
    fn a_thin_cell_is_visited_far_out() {
        let compiled = "g[0] == 3 * g[2] + 77777";
        let typed = format!("{compiled} and g[2] < 2**50");
        let [by_table, ..] = checks(&typed, compiled);
        assert_caught(by_table, &typed, compiled);
    }
}
