//! One heap against the definition, and against published periods.

use std::time::Duration;

use moore_rules::{Amounts, Game, Heap, Limits, Measure, Play, Position, Stop};
use moore_solve::{Memo, OneHeap};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

fn taking(amounts: impl IntoIterator<Item = Heap>) -> Game {
    Game::new(1, None).unwrap().with_take(amounts).unwrap()
}

fn searched(game: &Game, measure: Measure, largest: Heap) -> OneHeap {
    let mut heap = OneHeap::new(game, measure, largest).unwrap();
    assert!(heap.search(Duration::MAX, Limits::default()).unwrap());
    heap
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn values_are_those_of_the_definition_and_the_period_is_the_least(
        runs in vec((1..40_u64, prop_oneof![Just(0), 0..12_u64]), 1..5),
        play in prop_oneof![Just(Play::Normal), Just(Play::Misere)],
        measure in prop_oneof![Just(Measure::Outcome), Just(Measure::Grundy)],
        largest in prop_oneof![0..50_u64, Just(1500)],
    ) {
        let amounts = Amounts::new(runs.iter().map(|&(first, more)| first..=first + more)).unwrap();
        let game = Game::new(1, None).unwrap().with_amounts(amounts).unwrap().with_play(play);
        let heap = searched(&game, measure, largest);
        let mut memo = Memo::new(&game, play, measure, &Position::sorting([largest])).unwrap();
        let values: Vec<u64> = (0..=largest).map(|size| memo.value(&Position::sorting([size])).unwrap()).collect();
        prop_assert!((0..=largest).map(|size| u64::from(heap.value(size).unwrap())).eq(values.iter().copied()));
        prop_assert_eq!(heap.value(largest + 1), None);
        if let Some(period) = heap.period() {
            let [start, length] = [period.start, period.length].map(|size| usize::try_from(size).unwrap());
            prop_assert!(start == 0 || values[start - 1] != values[start - 1 + length]);
            prop_assert!((1..length).all(|shift| values[start..].iter().zip(&values[start + shift..]).any(|(a, b)| a != b)));
        }
    }
}

/// The periods are Flammenkamp's, and those of `s, 4s, 12s+1, 16s+1` Althöfer and Bültermann's, as others restate them.
#[test]
fn outcomes_have_the_published_periods() {
    let published: [(&[Heap], Heap); 8] = [
        (&[1, 3, 12, 21, 23, 24], 1107),
        (&[5, 8, 17, 20, 25], 1036),
        (&[4, 10, 15, 20, 26, 30], 5296),
        (&[6, 15, 17, 26, 32], 8530),
        (&[1, 4, 13, 17], 118),
        (&[2, 8, 25, 33], 675),
        (&[3, 12, 37, 49], 2008),
        (&[4, 16, 49, 65], 4453),
    ];
    for (amounts, length) in published {
        let heap = searched(&taking(amounts.to_vec()), Measure::Outcome, Heap::MAX);
        assert_eq!(heap.period().unwrap().length, length, "{amounts:?}");
    }
}

#[test]
fn a_search_stops_at_its_effort_and_its_memory_and_goes_on_from_there() {
    let squares = taking((1..=1000).map(|root| root * root));
    let mut heap = OneHeap::new(&squares, Measure::Outcome, 1_000_000).unwrap();
    assert!(!heap.search(Duration::from_micros(1), Limits::default()).unwrap());
    assert_eq!(heap.value(1_000_000), None);
    let starved = heap.search(Duration::MAX, Limits::default().with_memory(1000));
    assert!(matches!(starved, Err(Stop::Memory { .. })));
    assert!(heap.search(Duration::MAX, Limits::default()).unwrap());
    assert_eq!((0..=1_000_000).filter(|&size| heap.value(size) == Some(0)).count(), 13_952);
}
