//! The rule of a game with no cap, as a table and a drawing of states.

use std::collections::BTreeMap;

use moore_nim::{HeapAutomaton, StateTable, Step, TableState};
use serde::Serialize;

use crate::{
    document::Document,
    picture::{Arrow, StateDrawing},
    table::{Cell, Table},
    words::{counted, joined},
};

/// The names of the groups of heaps that a state marks. Its largest group is not marked.
const MARKS: [&str; 4] = ["X", "Y", "Z", "W"];
const REST: &str = "the rest";

/// The longest label of an arrow. If one is longer, the arrows have the numbers of their rows.
const LONGEST_LABEL: usize = 26;

/// A state as JSON has it, with the names of the table.
#[derive(Serialize)]
pub(super) struct StatePart {
    state: String,
    /// The number of heaps in each marked group.
    marks: BTreeMap<&'static str, usize>,
    end: &'static str,
    steps: Vec<StepPart>,
}

#[derive(Serialize)]
struct StepPart {
    /// For each mark, and for `rest`.
    ones: BTreeMap<&'static str, Vec<usize>>,
    next: String,
    marks: BTreeMap<&'static str, Vec<String>>,
}

/// The table for a program, if the automaton has one.
pub(super) fn parts(automaton: &HeapAutomaton) -> Option<Vec<StatePart>> {
    let table = StateTable::of(automaton).ok()?;
    let part = |(at, state): (usize, &TableState)| {
        let step = |step: &Step| StepPart {
            ones: marks(state).iter().copied().chain(["rest"]).zip(step.ones.clone()).collect(),
            next: state_name(step.next),
            marks: new_marks(&table, state, step).collect(),
        };
        StatePart {
            state: state_name(at),
            marks: marks(state).iter().copied().zip(state.groups.clone()).collect(),
            end: end(state),
            steps: state.steps.iter().map(step).collect(),
        }
    };
    Some(table.states.iter().enumerate().map(part).collect())
}

/// How to run the table, as the end of a theorem's sentence.
pub(crate) fn instructions(table: &StateTable) -> String {
    let marking = if has_marks(table) {
        " A state may mark some of the heaps. Then it counts the ones in each marked set, and in the \
         rest, where a set that a row does not name may have any number. The row says which heaps \
         are marked next: the ones of a set are its heaps with a 1 in that column."
    } else {
        ""
    };
    format!(
        "the table below gives the outcome for the player to move. Write the heaps in binary, start \
         in state A, and read the columns from the highest. At each, take the row of the state for the \
         number of ones in the column, and go to its next state. If there is no such row, the position \
         is a win. Otherwise the state after the last column says what it is.{marking}"
    )
}

/// Adds the table and, in a format with pictures, a drawing of its states.
pub(crate) fn show(document: &mut Document<'_>, table: &StateTable) {
    let mut labels: BTreeMap<(usize, usize), [Vec<String>; 2]> = BTreeMap::new();
    let steps = table.states.iter().enumerate();
    let steps = steps.flat_map(|(at, state)| state.steps.iter().map(move |step| (at, state, step)));
    for (row, (at, state, step)) in (1_usize..).zip(steps) {
        let [by_ones, by_rows] = labels.entry((at, step.next)).or_default();
        by_ones.push(ones(state, step));
        by_rows.push(row.to_string());
    }
    let is_numbered = labels.values().any(|[by_ones, _]| by_ones.join("; ").len() > LONGEST_LABEL);
    let arrow = |((from, to), [by_ones, by_rows]): ((usize, usize), [Vec<String>; 2])| Arrow {
        from,
        to,
        label: if is_numbered { by_rows.join(", ") } else { by_ones.join("; ") },
    };
    let states = table.states.iter().enumerate().map(|(at, state)| (state_name(at), state.is_loss));
    let label = if is_numbered { "its rows of the table" } else { "the numbers of ones" };
    let drawing = StateDrawing::new(
        states.collect(),
        labels.into_iter().map(arrow).collect(),
        format!("A double circle is a loss at the end. An arrow has {label}."),
    );
    document.table(rows(table, is_numbered && drawing.is_some()));
    drawing.into_iter().for_each(|drawing| document.states(drawing));
}

fn rows(table: &StateTable, is_numbered: bool) -> Table {
    let names = ["row", "state", "marks", "at the end", "ones in the column", "next", "next marks"];
    let is_shown = |at: &usize| match at {
        0 => is_numbered,
        2 | 6 => has_marks(table),
        _ => true,
    };
    let shown = || (0..names.len()).filter(is_shown);
    let mut rows = Table::new(shown().map(|at| names[at]));
    let mut numbers = 1_usize..;
    for (at, state) in table.states.iter().enumerate() {
        let size =
            |(mark, &size): (&&str, &usize)| format!("{mark}: {}", counted(size as u64, "heap"));
        let sizes: Vec<String> = marks(state).iter().zip(&state.groups).map(size).collect();
        let mut head = [state_name(at), sizes.join(", "), end(state).to_owned()];
        let mut push = |number: Option<usize>, [ones, next, marked]: [String; 3]| {
            let [name, marks, end] = std::mem::take(&mut head);
            let number = number.map(|number| number.to_string()).unwrap_or_default();
            let cells = [number, name, marks, end, ones, next, marked];
            rows.rows.push(shown().map(|at| Cell::of(&cells[at])).collect());
        };
        for step in &state.steps {
            let marked = new_marks(table, state, step);
            let marked = marked.map(|(mark, parts)| format!("{mark} = {}", parts.join(" + ")));
            let marked = marked.collect::<Vec<_>>().join(", ");
            push(numbers.next(), [ones(state, step), state_name(step.next), marked]);
        }
        if state.steps.is_empty() {
            push(None, Default::default());
        }
    }
    rows
}

fn state_name(index: usize) -> String {
    ('A'..).nth(index).into_iter().collect()
}

fn end(state: &TableState) -> &'static str {
    if state.is_loss { "loss" } else { "win" }
}

fn marks(state: &TableState) -> &'static [&'static str] {
    &MARKS[..state.groups.len() - 1]
}

fn has_marks(table: &StateTable) -> bool {
    table.states.iter().any(|state| !marks(state).is_empty())
}

/// Reads as `0 or 4`, or as `1 in X, 0 or 3 in the rest`.
fn ones(state: &TableState, step: &Step) -> String {
    let names = marks(state).iter().chain([&REST]);
    let groups = names.zip(&state.groups).zip(&step.ones);
    let said = groups.filter(|((_, size), ones)| ones.len() <= **size).map(|((name, _), ones)| {
        let numbers = joined(ones, " or ");
        if marks(state).is_empty() { numbers } else { format!("{numbers} in {name}") }
    });
    let said: Vec<String> = said.collect();
    if said.is_empty() { "any".to_owned() } else { said.join(", ") }
}

/// Each mark of the next state, with the heaps that get it.
fn new_marks<'a>(
    table: &StateTable,
    state: &'a TableState,
    step: &'a Step,
) -> impl Iterator<Item = (&'static str, Vec<String>)> + use<'a> {
    marks(&table.states[step.next]).iter().enumerate().map(move |(group, &mark)| {
        let part = |(name, places): (&&str, &[Option<usize>; 2])| {
            let digits = match places.map(|place| place.map(|place| place == group)) {
                [Some(true), Some(false)] => "zeros",
                [Some(false), Some(true)] => "ones",
                [Some(true), _] | [_, Some(true)] => return Some((*name).to_owned()),
                _ => return None,
            };
            Some(if marks(state).is_empty() {
                format!("the {digits}")
            } else {
                format!("{digits} of {name}")
            })
        };
        let names = marks(state).iter().chain([&REST]);
        (mark, names.zip(&step.regrouping).filter_map(part).collect())
    })
}
