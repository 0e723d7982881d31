//! The circuit and the batch evaluator against the interpreter.

use std::collections::{BTreeSet, HashMap};

use moore_formula::{Circuit, Compiled, Flags, Formula, Node, Value};
use moore_rules::{Board, Heap, Position};

use crate::{HEAPS, POSITIONS, game, generator, grammar, interpreted, seeds};

const FAR_POSITIONS: [[Heap; HEAPS]; 3] =
    [[0, 1 << 40, Heap::MAX], [1 << 63, (1 << 63) + 1, Heap::MAX - 1], [Heap::MAX; HEAPS]];

/// The outputs of a circuit, or `None` at a fault, as a proof reads them.
struct Outputs(Option<Vec<i128>>);

/// Runs a circuit node by node. `None` is an overflow.
fn run(circuit: &Circuit, heaps: &[Heap]) -> Option<Outputs> {
    let gaps = Position::sorting(heaps).gaps();
    let mut values: Vec<i128> = Vec::new();
    for (&node, bounds) in circuit.nodes().iter().zip(circuit.bounds()) {
        let value = match node {
            Node::Constant(number) => number,
            Node::Heap(at) => heaps[at].into(),
            Node::Gap(at) => gaps[at].into(),
            Node::Binary(op, a, b) => op.apply(values[a], values[b])?,
            Node::Select(condition, a, b) => values[if values[condition] == 1 { a } else { b }],
            _ => unreachable!("{node:?}"),
        };
        assert!(
            bounds.low.is_none_or(|low| low <= value)
                && bounds.high.is_none_or(|high| value <= high)
        );
        values.push(value);
    }
    let outputs = circuit.outputs().iter().map(|&output| values[output]).collect();
    Some(Outputs((values[circuit.fault()] == 0).then_some(outputs)))
}

fn numbers(value: &Value) -> Vec<i128> {
    match value.items() {
        Some(items) => items.iter().flat_map(numbers).collect(),
        None => Vec::from_iter(value.as_number()),
    }
}

fn check_circuit(compiled: &Compiled, circuit: &Circuit) {
    let text = compiled.formula().text();
    for heaps in POSITIONS.iter().chain(&FAR_POSITIONS) {
        let value = compiled.evaluate(heaps);
        let overflows =
            value.as_ref().is_err_and(|error| error.to_string().contains("overflow past"));
        let Some(Outputs(outputs)) = run(circuit, heaps).filter(|_| !overflows) else {
            assert!(compiled.may_overflow(), "{text} at {heaps:?}");
            continue;
        };
        assert_eq!(outputs, value.as_ref().ok().map(numbers), "{text} at {heaps:?}");
        if let Ok(value) = value {
            assert!(
                compiled.can_give_a_number() || value.as_truth().is_some(),
                "{text} at {heaps:?}"
            );
            assert_eq!(compiled.expect_number().is_ok(), value.as_number().is_some(), "{text}");
        }
    }
}

fn check_batches(compiled: &Compiled, max: Heap) {
    const RUN: u64 = 12;
    let text = compiled.formula().text();
    let board = Board::new(HEAPS, max).unwrap();
    let mut evaluator = compiled.evaluator(moore_rules::Limits::default());
    let mut key_of = HashMap::new();
    let mut value_of = HashMap::new();
    for first in [0, board.positions() / 2, board.positions() - RUN] {
        let start = board.cursor(first).unwrap();
        let plain: Vec<_> = (first..first + RUN)
            .map(|rank| compiled.evaluate(board.cursor(rank).unwrap().heaps()))
            .collect();
        for (at, value) in plain.iter().enumerate() {
            if let Err(error) = value {
                let only_this: Flags = (0..=at).map(|other| other == at).collect();
                assert_eq!(
                    evaluator.keys(&start, &only_this, |_, _| {}).as_ref(),
                    Err(error),
                    "{text}"
                );
            }
        }
        for len in [1, 2, RUN] {
            let is_false = |value: &Value| value.as_number() == Some(0);
            let mut values = plain.iter().zip(0..len).map(|(value, _)| value.as_ref());
            let all_false = values.all(|value| value.is_ok_and(is_false));
            assert!(all_false || !evaluator.rules_out(&start, len), "{text}");
        }
        let wanted: Flags = plain.iter().map(Result::is_ok).collect();
        let values: Vec<&Value> = plain.iter().flatten().collect();
        let mut keys = Vec::new();
        assert_eq!(
            evaluator.keys(&start, &wanted, |_, key| keys.push(key.to_vec())),
            Ok(()),
            "{text}"
        );
        assert_eq!(keys.len(), values.len());
        for (key, value) in keys.iter().zip(&values) {
            // To `==`, `True` is 1. A range prints as a list, and equals none.
            let value = value.to_string().replace("True", "1").replace("False", "0");
            assert!(
                key_of.entry(value.clone()).or_insert(key.clone()) == key || text.contains("range"),
                "{text}"
            );
            assert_eq!(*value_of.entry(key.clone()).or_insert(value.clone()), value, "{text}");
        }
        if compiled.expect_number().is_ok()
            && values.iter().all(|value| value.as_number().is_some())
        {
            let mut numbers = Vec::new();
            evaluator.numbers(&start, &wanted, &mut numbers).unwrap();
            let mut truths = Flags::default();
            evaluator.truths(&start, &wanted, &mut truths).unwrap();
            let is_true = |(at, &number): (usize, &i128)| wanted.get(at) && number != 0;
            assert_eq!(truths, numbers.iter().enumerate().map(is_true).collect(), "{text}");
            for (number, value) in numbers.into_iter().zip(&plain) {
                assert!(
                    value.as_ref().map_or(true, |value| value.as_number() == Some(number)),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn the_compiler_agrees_with_the_interpreter() {
    let mut refused = BTreeSet::new();
    let mut evaluated = BTreeSet::new();
    let mut circuits = 0;
    let seeds = seeds(20_000);
    for seed in seeds.clone() {
        let sample = generator::sample(seed);
        let text = &sample.text;
        let Ok(formula) = Formula::parse(text) else {
            refused.extend(sample.constructs);
            continue;
        };
        let plain = interpreted(&formula);
        let has_value = POSITIONS.iter().any(|heaps| plain.evaluate(heaps).is_ok());
        if has_value {
            evaluated.extend(sample.constructs);
        }
        for max in [None, Some([8, 200, 40_000][(seed % 3) as usize])] {
            match (formula.compile(&game(), HEAPS, max), max) {
                (Ok(compiled), Some(max)) => check_batches(&compiled, max),
                (Ok(compiled), None) => {
                    if let Ok(circuit) = compiled.circuit() {
                        circuits += u64::from(has_value);
                        check_circuit(&compiled, circuit);
                    }
                }
                (Err(error), _) => {
                    let message = error.to_string();
                    let holds_everywhere = ["compared with a tuple", "unrolls past"]
                        .iter()
                        .any(|part| message.contains(part));
                    assert!(!has_value || holds_everywhere, "{text}: {error}");
                }
            }
        }
    }
    use grammar::*;
    let valid = [
        LEAVES,
        RARE_LEAVES,
        NUMBERS,
        LISTS,
        PAIRS,
        FAILING,
        FAILING_IF_PRESENT,
        GUARDS,
        GAPS,
        generator::SITUATIONS,
    ];
    for construct in valid.concat() {
        assert!(evaluated.contains(construct), "no formula with {construct:?} has a value");
    }
    for construct in INVALID {
        assert!(refused.contains(construct), "no formula with {construct:?} was refused");
    }
    println!("{circuits} of {} formulas have a circuit and a value", seeds.end);
    assert!(2 * circuits > seeds.end);
}
