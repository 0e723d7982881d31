//! Merges the states of an automaton that no word tells apart, by Hopcroft's method.
//!
//! The classes are checked as they are merged, so the search for them needs no trust.

use moore_rules::{Meter, Stop};

/// The steps and the labels of the smallest automaton with the same outputs. Its states are in the
/// order of their first members.
pub(super) fn merged(
    next: &[[u32; 2]],
    labels: &[u32],
    meter: &Meter<'_>,
) -> Result<(Vec<[u32; 2]>, Vec<u32>), Stop> {
    let partition = coarsest(next, labels, meter)?;
    let mut numbers = vec![None; partition.classes.len()];
    let mut firsts = Vec::new();
    let mut number_of = Vec::with_capacity(next.len());
    for (state, &class) in partition.class_of.iter().enumerate() {
        number_of.push(*numbers[class as usize].get_or_insert_with(|| {
            firsts.push(state);
            narrow(firsts.len() - 1)
        }));
    }
    let row = |state: usize| (next[state].map(|after| number_of[after as usize]), labels[state]);
    for (state, &number) in number_of.iter().enumerate() {
        assert_eq!(row(state), row(firsts[number as usize]), "merged states behave alike");
    }
    Ok(firsts.iter().map(|&state| row(state)).unzip())
}

fn narrow(index: usize) -> u32 {
    index.try_into().expect("states are numbered in 32 bits")
}

/// Classes of states. Each is a stretch of `members`, which begins with its marked ones.
struct Partition {
    members: Vec<u32>,
    place_of: Vec<u32>,
    class_of: Vec<u32>,
    classes: Vec<Class>,
}

#[derive(Clone, Copy)]
struct Class {
    start: u32,
    unmarked: u32,
    end: u32,
}

impl Partition {
    fn by_label(labels: &[u32]) -> Self {
        let (starts, members) = grouped(labels.iter().copied(), labels.len());
        let classes = starts.windows(2).take_while(|ends| (ends[0] as usize) < labels.len());
        let class = |ends: &[u32]| Class { start: ends[0], unmarked: ends[0], end: ends[1] };
        let mut place_of = vec![0; labels.len()];
        (0..).zip(&members).for_each(|(place, &state)| place_of[state as usize] = place);
        Self { members, place_of, class_of: labels.to_vec(), classes: classes.map(class).collect() }
    }

    fn members_of(&self, class: Class) -> &[u32] {
        &self.members[class.start as usize..class.end as usize]
    }

    /// Marks a state that is not yet marked, and gives its class if that had no mark.
    fn mark(&mut self, state: u32) -> Option<u32> {
        let number = self.class_of[state as usize];
        let class = &mut self.classes[number as usize];
        let other = self.members[class.unmarked as usize];
        self.members.swap(self.place_of[state as usize] as usize, class.unmarked as usize);
        self.place_of.swap(state as usize, other as usize);
        class.unmarked += 1;
        (class.unmarked == class.start + 1).then_some(number)
    }

    /// Parts the marked states of a class from the others. The smaller part becomes a new class.
    fn split(&mut self, number: u32) {
        let Class { start, unmarked, end } = self.classes[number as usize];
        let mut parts = [(start, unmarked), (unmarked, end)];
        parts.sort_by_key(|(start, end)| end - start);
        let [smaller, larger] = parts.map(|(start, end)| Class { start, unmarked: start, end });
        self.classes[number as usize] = larger;
        if smaller.start < smaller.end {
            for &state in &self.members[smaller.start as usize..smaller.end as usize] {
                self.class_of[state as usize] = narrow(self.classes.len());
            }
            self.classes.push(smaller);
        }
    }
}

/// The indices of `keys`, sorted by key; and before them, where those of each key below `bound` start.
fn grouped(keys: impl Iterator<Item = u32> + Clone, bound: usize) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0; bound + 2];
    keys.clone().for_each(|key| starts[key as usize + 2] += 1);
    (1..starts.len()).for_each(|key| starts[key] += starts[key - 1]);
    let mut indices = vec![0; starts[bound + 1] as usize];
    for (index, key) in (0..).zip(keys) {
        indices[starts[key as usize + 1] as usize] = index;
        starts[key as usize + 1] += 1;
    }
    (starts, indices)
}

/// The fewest classes in each of which all states have one label, and step to the same classes.
fn coarsest(next: &[[u32; 2]], labels: &[u32], meter: &Meter<'_>) -> Result<Partition, Stop> {
    let sources = [0, 1].map(|digit| grouped(next.iter().map(|after| after[digit]), next.len()));
    let mut partition = Partition::by_label(labels);
    let mut targets = Vec::new();
    let mut touched = Vec::new();
    let mut waiting: Vec<usize> = (0..partition.classes.len()).collect();
    while let Some(class) = waiting.pop() {
        targets.clear();
        targets.extend_from_slice(partition.members_of(partition.classes[class]));
        meter.spend(targets.len())?;
        let known = partition.classes.len();
        for (starts, states) in &sources {
            for &target in &targets {
                let stretch =
                    starts[target as usize] as usize..starts[target as usize + 1] as usize;
                touched.extend(states[stretch].iter().filter_map(|&state| partition.mark(state)));
            }
            touched.drain(..).for_each(|class| partition.split(class));
        }
        waiting.extend(known..partition.classes.len());
    }
    Ok(partition)
}
