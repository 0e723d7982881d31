//! Discovery finds rules that it was never told, and they hold beyond the boards that it saw.

use moore_conjecture::{Survey, discover};
use moore_proof::Limits;
use moore_rules::{Board, Game, Play};
use moore_solve::Search;

#[test]
fn periodic_and_guarded_games_are_found_in_both_conventions() {
    let bounded = |k, cap| Game::new(k, Some(cap)).unwrap();
    let exact = Game::touching([2], Some(1)).unwrap();
    for (game, heaps, larger_max) in [
        (bounded(4, 3), 6, 30),
        (bounded(4, 1), 7, 22),
        (bounded(2, 1).with_play(Play::Misere), 4, 90),
        (exact.clone(), 3, 200),
        (exact.with_play(Play::Misere), 4, 60),
    ] {
        let discovery = discover(&game, heaps, 1_000_000, &Limits::default()).unwrap();
        let theorem =
            discovery.theorem.unwrap_or_else(|| panic!("{game}: {:?}", discovery.attempts));
        assert!(discovery.attempts.iter().all(|attempt| attempt.max < larger_max));
        let rule =
            theorem.claim().formula().unwrap().compile(&game, heaps, Some(larger_max)).unwrap();
        let score = Survey::new(Search::new(game, Board::new(heaps, larger_max).unwrap()))
            .check(&rule.into(), 1)
            .unwrap();
        assert_eq!(score.counterexamples, []);
    }
}

#[test]
fn a_spent_budget_ends_the_search_with_no_rule() {
    let limits = Limits::default().with_time(std::time::Duration::ZERO);
    let discovery = discover(&Game::new(3, Some(2)).unwrap(), 5, 1_000_000, &limits).unwrap();
    assert!(discovery.cut_short && discovery.theorem.is_none());
}

#[test]
fn a_discovered_rule_is_shorter_than_one_written_by_hand() {
    let by_hand = "all(v % 2 == 0 for v in g[4:]) and g[1] % 2 == g[3] % 2 and (\
        g[0] > g[2] and (g[0] - g[2]) % 4 == 1 if g[1] % 2 == 1 else \
        g[0] > g[2] and (g[0] - g[2]) % 4 == 3 if g[0] % 2 == 1 else \
        not (g[0] > g[2] and (g[0] - g[2]) % 4 == 1))";
    let discovery = discover(&Game::new(4, Some(1)).unwrap(), 7, 1_000_000, &Limits::default());
    let theorem = discovery.unwrap().theorem.unwrap();
    let rule = theorem.claim().formula().unwrap().text();
    let conditions = |rule: &str| rule.matches(['<', '>']).count() + rule.matches('%').count();
    assert!(rule.len() < by_hand.len() && conditions(rule) <= conditions(by_hand), "{rule}");
}
