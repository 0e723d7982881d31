//! Random automata, on which each method is held against another.

use fastrand::Rng;
use moore_rules::{Limits, Meter, Stop};

use super::{Branching, Excess, Letter, ListNumbering, Numbering, State, Table, narrow, product};

/// Its states are numbered as a search finds them. It has few labels, so that some states merge.
fn random_automaton(letters: usize, rng: &mut Rng, meter: &Meter<'_>) -> (Table, Vec<u32>) {
    let size = rng.usize(1..30);
    let mut states = Numbering::new(size, meter);
    states.number(0).unwrap();
    let step = |&state: &usize, _| Ok::<_, Excess>((state + rng.usize(..3)) % size);
    let table = states.explore(letters, step).unwrap();
    let labels = (0..table.len()).map(|_| if rng.u8(..5) == 0 { 3 } else { 0 }).collect();
    (table, labels)
}

fn run(table: &Table, word: &[Letter]) -> State {
    word.iter().fold(0, |state, &letter| table.after(state, letter))
}

#[test]
fn both_ways_of_merging_find_the_same_classes() {
    let meter = Meter::new(Limits::default());
    let mut rng = Rng::with_seed(1971);
    let mut shrunk = 0;
    for letters in (1..=3).cycle().take(600) {
        let (table, labels) = random_automaton(letters, &mut rng, &meter);
        let mut branching = Branching::new(letters);
        for state in 0..table.len() {
            for letter in 0..letters {
                branching.push([table.after(state, letter); 2].into_iter());
            }
        }
        let (smallest, classes) = table.minimised(&labels, &meter).unwrap();
        let (merged, by_signatures) = branching.merged(labels, &meter).unwrap();
        for state in 0..table.len() {
            let class = classes.of(state);
            assert_eq!(class, by_signatures.of(state));
            assert_eq!(merged.after(class, 0), [narrow(smallest.after(class, 0))]);
        }
        let states: Vec<State> = (0..smallest.len()).collect();
        let words = smallest.shortest_words(&states);
        assert!(words.iter().map(|word| run(&smallest, word)).eq(states));
        assert!(words.is_sorted_by_key(|word| (word.len(), word)));
        shrunk += usize::from(1 < smallest.len() && smallest.len() < table.len());
    }
    assert!(shrunk > 30, "only {shrunk} were merged in part");
    assert_eq!(meter.kept(), 0);
}

#[test]
fn a_search_of_pairs_finds_the_first_word_that_two_automata_label_differently() {
    const LONGEST: usize = 7;
    let meter = Meter::new(Limits::default());
    let mut rng = Rng::with_seed(1959);
    let mut found = 0;
    for _ in 0..200 {
        let (one, ones) = random_automaton(2, &mut rng, &meter);
        let (other, others) = random_automaton(2, &mut rng, &meter);
        let differs = |pair: &[u32]| ones[pair[0] as usize] != others[pair[1] as usize];
        let mut pairs = Numbering::new(usize::MAX, &meter);
        pairs.number([0, 0]).unwrap();
        let table = product([&one, &other], &mut pairs, &|pair| differs(pair)).unwrap();

        let mut lists = ListNumbering::new(usize::MAX, &meter);
        lists.number(&[0, 0]).unwrap();
        let step = |pair: &[u32], letter, next: &mut Vec<u32>| {
            next.push(narrow(one.after(pair[0] as usize, letter)));
            next.push(narrow(other.after(pair[1] as usize, letter)));
            Ok(())
        };
        assert_eq!(lists.explore_until(2, step, differs).unwrap(), table);

        let mut words = (0..=LONGEST).flat_map(|length| {
            (0..1 << length)
                .map(move |bits: usize| (0..length).rev().map(|at| bits >> at & 1).collect())
        });
        let first = words.find(|word: &Vec<_>| ones[run(&one, word)] != others[run(&other, word)]);
        let witness = (table.len() < pairs.items().len())
            .then(|| table.shortest_words(&[table.len()]).remove(0));
        assert_eq!(witness.filter(|word| word.len() <= LONGEST), first);
        found += usize::from(first.is_some_and(|word| word.len() > 1));
    }
    assert!(found > 30, "only {found} witnesses had two letters");
}

#[test]
fn an_endless_search_ends_at_the_most_states_or_at_the_memory() {
    let meter = Meter::new(Limits::default().with_memory(100_000));
    let count = |most| {
        let mut states = Numbering::new(most, &meter);
        states.number(0_u64)?;
        states.explore(1, |state, _| Ok(state + 1))
    };
    assert!(matches!(count(100), Err(Excess::States)));
    assert!(matches!(count(usize::MAX), Err(Excess::Stopped(Stop::Memory { .. }))));
    assert_eq!(meter.kept(), 0);
}
