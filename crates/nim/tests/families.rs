//! Answers from a family's rule, against search and against the definition.

use fastrand::Rng;
use moore_nim::{
    Answer, Discover, Engine, Family, Game, Games, Heap, HeapsTouched, Limits, Method, Outcome,
    Position, Solver, Source,
};

fn moves(answer: &Answer) -> Vec<Position> {
    answer.moves.iter().collect()
}

#[test]
fn a_family_answers_as_search_does_with_any_number_of_empty_heaps() {
    let mut rng = Rng::with_seed(13);
    for (least, count, cap) in [
        (4, HeapsTouched::AllBut(2), 1),
        (5, HeapsTouched::AllBut(2), 2),
        (2, HeapsTouched::AllBut(1), 2),
    ] {
        let family = Family::new(least, count, cap).unwrap();
        let discovered =
            Discover::of(Games::Family(family.clone())).run(Limits::default()).unwrap();
        let theorem = discovered.theorem.unwrap();
        for _ in 0..150 {
            let heaps = rng.usize(least..least + 3);
            let mut sizes: Vec<Heap> = (0..rng.usize(1..=heaps)).map(|_| rng.u64(0..7)).collect();
            sizes.extend(vec![0; rng.usize(0..4)]);
            let position = Position::new(sizes).unwrap();
            let answer = |source| {
                let mut solver = Solver::new(family.game(heaps).unwrap());
                solver.source = source;
                solver.run(position.heaps(), Limits::default()).unwrap()
            };
            let by_rule = answer(Source::Theorem(theorem.clone()));
            let by_search = answer(Source::Search(Engine::Memo));
            assert!(matches!(by_rule.method, Method::Family { .. }));
            assert_eq!(by_rule.outcome, by_search.outcome, "{family}: {position}");
            assert_eq!(moves(&by_rule), moves(&by_search), "{family}: {position}");
        }
    }
}

#[test]
fn each_shipped_family_gives_legal_moves_to_losses_on_fifty_huge_heaps() {
    let mut rng = Rng::with_seed(50);
    // The fourth family has a published closed form, which answers first.
    for (spared, cap) in [(2, 2), (2, 3), (3, 1)] {
        let game = Game::new(50 - spared, Some(cap)).unwrap();
        for _ in 0..5 {
            let heaps: Vec<Heap> = (0..50).map(|_| 10_u64.pow(18) + rng.u64(0..1000)).collect();
            let answer = moore_nim::solve(&game, heaps).unwrap();
            assert!(matches!(answer.method, Method::Family { heaps: 50, .. }));
            assert_eq!(answer.outcome, Outcome::Win);
            assert!(!answer.moves.is_empty());
            for option in moves(&answer) {
                assert!(game.find_move(&answer.position, &option).is_some(), "{option}");
                let reply = moore_nim::solve(&game, option.heaps()).unwrap();
                assert_eq!((reply.outcome, reply.moves.len()), (Outcome::Loss, 0));
            }
        }
    }
}
