//! Sorting states into classes that behave alike.

use foldhash::HashMap;
use moore_rules::Meter;

use crate::lean::error::Result;

/// The class of each of `size` states, in the coarsest partition that is stable: the states of a
/// class have one `signature`, which may depend on the classes. They are numbered as they first occur.
pub fn stable_classes(
    size: usize,
    signature: impl Fn(usize, &[usize]) -> Vec<usize>,
    meter: &Meter<'_>,
) -> Result<Vec<usize>> {
    let mut classes = vec![0; size];
    loop {
        let mut numbers = HashMap::default();
        let mut finer = Vec::with_capacity(size);
        for state in 0..size {
            let signature = signature(state, &classes);
            meter.spend(signature.len())?;
            let unused = numbers.len();
            finer.push(*numbers.entry((classes[state], signature)).or_insert(unused));
        }
        if finer == classes {
            return Ok(classes);
        }
        classes = finer;
    }
}

/// Which of `size` states lead to a state that is a goal, in any number of steps.
pub fn leading_to<Next: IntoIterator<Item = usize>>(
    size: usize,
    is_goal: impl Fn(usize) -> bool,
    successors: impl Fn(usize) -> Next,
    meter: &Meter<'_>,
) -> Result<Vec<bool>> {
    let mut predecessors = vec![Vec::new(); size];
    for state in 0..size {
        meter.spend(1)?;
        successors(state).into_iter().for_each(|next| predecessors[next].push(state));
    }
    let mut leads: Vec<bool> = (0..size).map(is_goal).collect();
    let mut pending: Vec<usize> = (0..size).filter(|&state| leads[state]).collect();
    while let Some(state) = pending.pop() {
        meter.spend(1)?;
        for &earlier in &predecessors[state] {
            if !std::mem::replace(&mut leads[earlier], true) {
                pending.push(earlier);
            }
        }
    }
    Ok(leads)
}

/// The first state of each class, for classes that are numbered as they first occur.
pub fn representatives(classes: &[usize]) -> Vec<usize> {
    let mut firsts = Vec::new();
    for (state, &class) in classes.iter().enumerate() {
        if class == firsts.len() {
            firsts.push(state);
        }
    }
    firsts
}
