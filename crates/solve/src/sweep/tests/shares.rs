//! The wavefronts on the shares of several ranks, position by position against the scalar kernel.

use super::*;
use crate::sweep::{loads, sharing_kernel, split::Split};

/// Each rank passes its state to a second sweep at every step, as a checkpoint does.
fn by_shares(kernel: &dyn Kernel, problems: &[Problem], setting: Setting) -> Vec<u64> {
    let positions = problems[0].board.positions();
    let store =
        SharedStore::new(0..positions, value_bits(problems[0].measure, problems[0].value_bound()));
    let delivered = AtomicUsize::new(0);
    let sink = |pieces: &[Piece<'_>]| {
        for piece in pieces {
            store.write(piece);
            delivered.fetch_add(piece.len, Relaxed);
        }
        ControlFlow::Continue(())
    };
    let pair = |problem| [(); 2].map(|()| kernel.start(problem, setting).unwrap());
    let mut sweeps: Vec<_> = problems.iter().map(pair).collect();
    'waves: loop {
        let mut mail = vec![vec![Vec::new(); problems.len()]; problems.len()];
        for ([sweep, _], outgoing) in sweeps.iter_mut().zip(&mut mail) {
            if matches!(sweep.advance(&sink, &Silent).unwrap(), Step::Finished) {
                break 'waves;
            }
            sweep.post(outgoing);
        }
        for (rank, [sweep, next]) in sweeps.iter_mut().enumerate() {
            let mut incoming: Vec<&[u8]> =
                mail.iter().map(|outgoing| &outgoing[rank][..]).collect();
            sweep.collect(&mut incoming).unwrap();
            assert!(incoming.iter().all(|unread| unread.is_empty()));
            let mut state = Vec::new();
            sweep.write_state(&mut state).unwrap();
            next.read_state(&mut &state[..]).unwrap();
            std::mem::swap(sweep, next);
        }
    }
    assert_eq!(delivered.into_inner() as u64, positions);
    let store = store.into_store();
    (0..index(positions)).map(|rank| store.values().get(rank)).collect()
}

fn boards() -> impl Strategy<Value = Board> {
    let full = select(vec![(3, 110), (4, 40), (4, 5), (5, 17), (6, 9), (7, 6)]);
    let ceilings = prop::collection::vec(prop_oneof![0..4u64, 0..30u64], 3..6);
    prop_oneof![
        full.prop_map(|(heaps, max)| Board::new(heaps, max).unwrap()),
        ceilings.prop_map(|ceiling| Board::below(&Position::sorting(ceiling)).unwrap()),
    ]
}

#[test]
fn shares_match_the_scalar_kernel() {
    let games = prop_oneof![5 => games(prop::option::weighted(0.9, 1..=4u64)), 1 => other_games()];
    let sweeps = RefCell::new(BTreeMap::<_, usize>::new());
    let cases = (games, measures(), boards(), select(&[1, 2, 3, 5, 9]), any::<bool>());
    for_seeded_cases(300, cases, |(game, measure, board, ranks, is_tiny)| {
        let expected = by_scalar(&game, &board, measure);
        let tuning = if is_tiny { TINY } else { Tuning::default() };
        let whole = Problem { tuning, ..Problem::new(&game, &board, measure, 1) };
        let problems: Vec<_> = (0..ranks).map(|rank| whole.clone().for_rank(rank, ranks)).collect();
        let kernel = sharing_kernel(measure);
        for setting in kernel.applies(&problems[0]).unwrap_or_default() {
            if kernel.work(&whole, setting).nanoseconds() < MOST_NANOSECONDS / 10.0 {
                let found = on_threads(1, || by_shares(kernel, &problems, setting));
                assert!(found == expected, "{setting:?}: {:?}", problems[0]);
                *sweeps.borrow_mut().entry(kernel.name()).or_default() += 1;
            }
        }
    });
    let sweeps = sweeps.into_inner();
    assert!(sweeps["wavefront"] > 50 && sweeps["values"] > 50, "too few: {sweeps:?}");
}

#[test]
fn the_loads_are_those_of_the_listed_blocks() {
    let game = Game::new(2, Some(2)).unwrap();
    for_seeded_cases(40, (boards(), 1..5usize), |(board, ranks)| {
        let problem = Problem::new(&game, &board, Measure::Outcome, 1).for_rank(ranks - 1, ranks);
        for setting in Wavefront.applies(&problem).unwrap_or_default() {
            let split = Split::new(&problem, setting.split());
            let mut heaps = Vec::new();
            let listed = |total| {
                split.list(total, &mut heaps);
                heaps
                    .iter()
                    .step_by(split.high_heaps)
                    .map(|&floor| split.positions(floor) as f64)
                    .sum()
            };
            let listed: Vec<f64> = (0..split.waves()).map(listed).collect();
            let share = problem.share.as_ref().unwrap();
            assert_eq!(
                loads::positions_by_wave(&problem, share, setting.split()).unwrap()[ranks - 1],
                listed
            );
        }
    });
}
