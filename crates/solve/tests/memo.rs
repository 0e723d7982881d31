//! `Memo` on awkward positions, and on rulesets that break their contract.

use moore_rules::{Board, Game, Heap, Measure, Observer, Play, Position, Ruleset};
use moore_solve::{Memo, Search, SolveError};

fn position(heaps: &[Heap]) -> Position {
    Position::new(heaps).unwrap()
}

fn game(k: u64, cap: Heap) -> Game {
    Game::new(k, Some(cap)).unwrap()
}

fn value(ruleset: impl Ruleset, measure: Measure, root: &Position) -> Result<u64, SolveError> {
    Memo::new(ruleset, Play::Normal, measure, root)?.value(root)
}

#[test]
fn one_long_heap_among_short_ones_is_small_work() {
    let game = game(2, 2);
    let root = position(&[0, 1, 1, 1, 200_000]);
    let search = Search::new(game.clone(), Board::below(&root).unwrap());
    let table = search.with_measure(Measure::Grundy).table().unwrap();
    assert_eq!(value(game, Measure::Grundy, &root).ok(), table.value(root.heaps()));
}

#[test]
fn a_game_may_last_a_million_moves() {
    let root = position(&[1_000_000]);
    assert_eq!(value(game(1, 1), Measure::Remoteness, &root).unwrap(), 1_000_000);
}

#[test]
fn many_small_heaps_get_a_key() {
    // 7^24 is past 2^64, though there are only 593,775 positions. A move takes one counter from
    // all heaps or all but one, which keeps the search short.
    let game = Game::touching([23, 24], Some(1)).unwrap();
    let root = position(&[6; 24]);
    let search = Search::new(game.clone(), Board::below(&root).unwrap());
    let table = search.table().unwrap();
    assert_eq!(value(game, Measure::Outcome, &root).ok(), table.value(root.heaps()));
}

#[test]
fn a_key_that_would_overflow_is_an_error() {
    for root in [position(&[1 << 32; 2]), position(&[1000; 64]), position(&[1, Heap::MAX])] {
        let error = value(game(1, 1), Measure::Outcome, &root).unwrap_err();
        assert!(error.is_limit());
        assert!(matches!(error, SolveError::KeyOverflow(at) if at == root));
    }
}

#[test]
fn a_position_outside_the_root_is_an_error() {
    let root = position(&[2, 5]);
    let mut memo = Memo::new(game(1, 1), Play::Normal, Measure::Outcome, &root).unwrap();
    for outside in [position(&[3, 3]), position(&[0, 2, 5])] {
        assert!(matches!(memo.value(&outside), Err(SolveError::NotBelowRoot(at)) if at == outside));
    }
}

#[test]
fn a_memo_stops_at_its_memory_limit_or_when_cancelled() {
    struct Impatient;
    impl Observer for Impatient {
        fn cancelled(&self) -> bool {
            true
        }
    }

    let root = position(&[100; 4]);
    let memo = || Memo::new(game(2, 2), Play::Normal, Measure::Outcome, &root).unwrap();
    let refused = memo().with_memory_limit(1 << 20).value(&root);
    assert!(matches!(refused, Err(SolveError::Memory { .. })), "{refused:?}");
    let cancelled = memo().with_observer(&Impatient).value(&root);
    assert!(matches!(cancelled, Err(SolveError::Cancelled)), "{cancelled:?}");
}

/// Lists the same option from every position.
struct Always(&'static [Heap]);

impl Ruleset for Always {
    fn for_each_option(&self, _heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        visit(self.0);
    }
}

#[test]
fn a_broken_ruleset_is_reported() {
    let root = position(&[2, 5]);
    // A pass, a larger heap, too few heaps, too many, and none.
    for listed in [&[5, 2][..], &[3, 3], &[1], &[0, 0, 1], &[]] {
        let error = value(Always(listed), Measure::Outcome, &root).unwrap_err();
        assert!(!error.is_limit());
        let SolveError::BrokenRuleset { position, option, .. } = error else {
            panic!("{listed:?}: {error:?}");
        };
        assert_eq!((&position, option), (&root, Position::sorting(listed)));
    }
}
