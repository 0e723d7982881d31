//! The parser and the interpreter against CPython.

use std::{
    fmt::Write as _,
    io::{Seek, Write},
    process::Command,
};

use moore_formula::{ErrorKind, Formula, FormulaError};

use crate::{POSITIONS, generator, interpreted, seeds};

/// Parts of the messages for the differences from Python that docs/formulas.md lists.
const DIFFERENCES: [&str; 5] = [
    "overflow past",
    "negative exponent",
    "compared with a tuple",
    "can only be iterated",
    "unrolls past",
];

/// A question for `oracle.py`, and the answer that would agree with this crate.
struct Case {
    text: String,
    line: String,
    positions: Vec<String>,
    expected: String,
}

fn hex(text: &str) -> String {
    text.bytes().fold(String::new(), |mut hex, byte| {
        write!(hex, "{byte:02x}").unwrap();
        hex
    })
}

/// Whether the error is one that Python need not share.
fn is_a_difference(error: &FormulaError, text: &str) -> bool {
    let message = error.to_string();
    // Python reads the name of a function as a value.
    let names_a_function = ["max", "sum", "len", "abs"].contains(&&text[error.span()]);
    DIFFERENCES.iter().any(|part| message.contains(part))
        || (error.kind() == ErrorKind::Name && names_a_function)
}

fn case(seed: u64) -> Option<Case> {
    let generator::Sample { text, has_slip, .. } = generator::sample(seed);
    let formula = match Formula::parse(&text) {
        Ok(formula) => formula,
        Err(error) => {
            // CPython lets an inner comprehension assign a name that a later outer clause binds.
            let may_be_python = has_slip
                || error.kind() != ErrorKind::Syntax
                || error.to_string().contains("variable of a comprehension");
            let expected = "refused".to_owned();
            return (!may_be_python).then_some(Case {
                text,
                line: String::new(),
                positions: Vec::new(),
                expected,
            });
        }
    };
    let line = formula.one_line();
    assert!(line.bytes().all(|byte| (b' '..=b'~').contains(&byte) && byte != b'#'), "{line:?}");
    let plain = interpreted(&formula);
    let mut positions = Vec::new();
    let mut expected = "accepted".to_owned();
    for heaps in POSITIONS {
        let answer = match plain.evaluate(&heaps) {
            Ok(value) => value.to_string(),
            Err(error) if is_a_difference(&error, plain.formula().text()) => continue,
            Err(_) => "error".to_owned(),
        };
        positions.push(heaps.map(|heap| heap.to_string()).join(","));
        write!(expected, ";{answer}").unwrap();
    }
    Some(Case { text, line, positions, expected })
}

#[test]
#[ignore = "needs python3"]
fn the_interpreter_agrees_with_cpython() {
    let seeds = seeds(20_000);
    let cases: Vec<Case> = seeds.clone().filter_map(case).collect();
    let mut questions = tempfile::tempfile().unwrap();
    for Case { text, line, positions, .. } in &cases {
        let question = format!("{};{};{}\n", hex(text), hex(line), positions.join(" "));
        questions.write_all(question.as_bytes()).unwrap();
    }
    questions.rewind().unwrap();
    let oracle = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/agreement/oracle.py");
    let output = Command::new("python3").arg(oracle).stdin(questions).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answers = String::from_utf8(output.stdout).unwrap();
    assert_eq!(answers.lines().count(), cases.len());
    let mut differences: Vec<String> = (cases.iter().zip(answers.lines()))
        .filter(|(case, answer)| case.expected != *answer)
        .map(|(case, answer)| {
            format!("{:?}\n  here:    {}\n  CPython: {answer}", case.text, case.expected)
        })
        .collect();
    differences.sort_by_key(String::len);
    let count = differences.len();
    differences.truncate(10);
    assert!(count == 0, "{count} formulas differ:\n{}", differences.join("\n"));
    let evaluated = cases.iter().filter(|case| !case.positions.is_empty()).count() as u64;
    println!(
        "{} of {} formulas were compared, {evaluated} of them by value",
        cases.len(),
        seeds.end
    );
    assert!(3 * evaluated > 2 * seeds.end);
}
