//! The walls between which the losses are periodic.
//!
//! Take the words that keep the automaton inside one strongly connected component. Those that reach
//! the same state differ by vectors that span a *flat*. A component that can be left has a flat of
//! less than full dimension, if the losses are periodic between planes at all. A flat that lacks one
//! dimension is a wall, or a face on which a gap is 0.

use std::{cmp::Reverse, collections::VecDeque};

use moore_rules::Meter;
use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use super::{
    graph::{Graph, LONG},
    halt::Halt,
    lattice::{Solutions, Vector, add_multiple, dot, unit, weight},
    losses::Losses,
};

/// Each gets a capital letter, and `S` is the total.
pub(super) const MAX_WALLS: usize = 18;

/// The largest sum of the sizes of a wall's coefficients.
const MAX_WEIGHT: i64 = 60;

/// The linear forms that a rule may compare with a number, beside the gaps.
pub(super) struct Walls {
    /// The walls, lightest first. Then the forms that only the flats of lower dimension need.
    pub forms: Vec<Vector>,
    /// How many of them are walls.
    pub whole: usize,
}

impl Walls {
    pub(super) fn of(losses: &Losses, meter: &Meter<'_>) -> Result<Self, Halt> {
        let mut normals = normals_of_flats(losses, meter)?;
        normals.sort_by_cached_key(|basis| {
            (
                basis.len(),
                basis.iter().map(|form| weight(form)).sum::<i64>(),
                Reverse(basis.clone()),
            )
        });
        normals.dedup();
        let size = losses.heaps;
        let mut known: Vec<Vector> = losses.active.iter().map(|&gap| unit(size, gap)).collect();
        let mut whole = 0;
        for basis in &normals {
            meter.spend(1000)?;
            let flat = Solutions::of(size, basis).basis()?;
            let is_normal = |form: &&Vector| flat.iter().all(|step| dot(form, step) == 0);
            let mut cut = Solutions::of(size, known.iter().filter(is_normal));
            for form in basis {
                let before = cut.rank();
                cut.keep_zeros_of(form);
                if cut.rank() < before {
                    known.push(form.clone());
                    whole += usize::from(basis.len() == 1);
                }
            }
            if known.len() > losses.active.len() + MAX_WALLS {
                return Err(Halt::Shapeless);
            }
        }
        let forms = known.split_off(losses.active.len());
        if forms.iter().any(|form| weight(form) > MAX_WEIGHT) {
            return Err(Halt::Shapeless);
        }
        Ok(Self { forms, whole })
    }
}

/// For each component that has a cycle, a basis of the forms in the active gaps that are 0 on its flat.
fn normals_of_flats(losses: &Losses, meter: &Meter<'_>) -> Result<Vec<Vec<Vector>>, Halt> {
    let (graph, size) = (&losses.graph, losses.heaps);
    let _held =
        meter.lease(8 * graph.bytes() + graph.states() * 2 * (size + 8) * size_of::<i64>())?;
    let components = components(graph);
    let mut component_of = vec![0; graph.states()];
    for (component, states) in components.iter().enumerate() {
        states.iter().for_each(|&state| component_of[state] = component);
    }
    let mut prefixes = vec![None; graph.states()];
    prefixes[0] = Some(vec![0; size]);
    spread(graph, 0, &mut prefixes, |_| true)?;

    let idle: Vec<Vector> = losses.idle_gaps().into_iter().map(|gap| unit(size, gap)).collect();
    let mut inner = vec![None; graph.states()];
    let mut found = Vec::new();
    for (component, states) in components.iter().enumerate() {
        meter.spend(states.len() * graph.letters())?;
        let stays = |state: usize| component_of[state] == component;
        let root = states.iter().copied().min().expect("a component has a state");
        if !graph.leaving(root).any(|(_, next)| stays(next)) {
            continue;
        }
        inner[root].clone_from(&prefixes[root]);
        spread(graph, root, &mut inner, stays)?;
        let prefix = |state: usize| inner[state].as_ref().expect("the component is connected");
        let mut normals = Solutions::of(size, &idle);
        let mut can_be_left = false;
        // The heaps that have a digit 1 somewhere in the component, and those that have a 0.
        let (mut ones, mut zeros) = (0, 0);
        for &state in states {
            for (letter, next) in graph.leaving(state) {
                can_be_left |= !stays(next);
                if stays(next) {
                    (ones, zeros) = (ones | letter, zeros | !letter);
                    let mut difference = graph.longer(prefix(state), letter);
                    add_multiple(&mut difference, -1, prefix(next));
                    normals.keep_zeros_of(&difference);
                }
            }
        }
        if normals.rank() == 0 && can_be_left {
            return Err(Halt::Shapeless);
        }
        // If a heap that is not empty has one digit for ever, the words only graze a larger flat.
        let is_free = |(bit, &heap): (usize, &usize)| {
            (ones & zeros) >> bit & 1 == 1
                || ones >> bit & 1 == 0 && weight(&prefix(root)[..=heap]) == 0
        };
        if losses.active.iter().enumerate().all(is_free) {
            found.push(normals.basis()?);
        }
    }
    Ok(found)
}

fn components(graph: &Graph) -> Vec<Vec<usize>> {
    let mut steps = DiGraph::<(), (), usize>::default();
    let nodes: Vec<_> = (0..graph.states()).map(|_| steps.add_node(())).collect();
    for (state, &node) in nodes.iter().enumerate() {
        let mut targets: Vec<usize> = graph.leaving(state).map(|(_, next)| next).collect();
        targets.sort_unstable();
        targets.dedup();
        steps.extend_with_edges(targets.into_iter().map(|next| (node, nodes[next])));
    }
    let states = |nodes: Vec<_>| nodes.into_iter().map(petgraph::graph::NodeIndex::index).collect();
    kosaraju_scc(&steps).into_iter().map(states).collect()
}

/// Gives each allowed state that `root` reaches the gaps of a shortest word that goes on from its own.
fn spread(
    graph: &Graph,
    root: usize,
    prefixes: &mut [Option<Vector>],
    is_allowed: impl Fn(usize) -> bool,
) -> Result<(), Halt> {
    let mut open = VecDeque::from([(root, 0)]);
    while let Some((state, depth)) = open.pop_front() {
        // Such a state could not be drawn, and its gaps might overflow.
        if depth == LONG {
            return Err(Halt::Shapeless);
        }
        for (letter, next) in graph.leaving(state) {
            if is_allowed(next) && prefixes[next].is_none() {
                prefixes[next] = prefixes[state].as_ref().map(|gaps| graph.longer(gaps, letter));
                open.push_back((next, depth + 1));
            }
        }
    }
    Ok(())
}
