//! Legality is stated three times, and the statements are compared on whole boards: by the
//! generators, by `find_move`, and here by trying every amount on every heap.

use std::collections::BTreeMap;

use moore_rules::{Board, Game, Heap, Position, RulesError, Ruleset};

/// Each option, with the fewest heaps that a move to it touches.
fn by_definition(game: &Game, position: &Position) -> BTreeMap<Position, usize> {
    let mut partial: Vec<(Vec<Heap>, usize)> = vec![(Vec::new(), 0)];
    for &heap in position.heaps() {
        let most = game.cap().unwrap_or(heap).min(heap);
        let is_listed = |amount: &Heap| game.take().is_none_or(|take| take.contains(*amount));
        partial = (partial.iter())
            .flat_map(|(heaps, touched)| {
                [0].into_iter().chain((1..=most).filter(is_listed)).map(move |amount| {
                    ([heaps, &[heap - amount][..]].concat(), touched + usize::from(amount > 0))
                })
            })
            .collect();
    }
    let non_empty = position.heaps().iter().filter(|&&heap| heap > 0).count();
    let is_all = |touched| game.may_touch_all() && touched > 0 && touched == non_empty;
    partial.retain(|&(_, touched)| game.allows(touched) || is_all(touched));
    partial.sort_by_key(|&(_, touched)| std::cmp::Reverse(touched));
    partial.into_iter().map(|(heaps, touched)| (Position::sorting(heaps), touched)).collect()
}

fn games(heaps: u64) -> Vec<Game> {
    let mut games = Vec::new();
    for cap in [Some(1), Some(2), Some(3), None] {
        games.extend((1..=heaps + 1).map(|k| Game::new(k, cap).unwrap()));
        for mask in 1..1u64 << heaps {
            let counts = (1..=heaps).filter(|count| mask >> (count - 1) & 1 == 1);
            games.push(Game::touching(counts, cap).unwrap());
        }
        games.extend(
            [&[][..], &[1], &[2]]
                .map(|counts| Game::touching_or_all(counts.to_vec(), cap).unwrap()),
        );
    }
    let uncapped: Vec<Game> = games.iter().filter(|game| game.cap().is_none()).cloned().collect();
    for (game, amounts) in
        uncapped.iter().zip([&[1, 3][..], &[2], &[2, 3], &[1, 2, 4]].iter().cycle())
    {
        games.push(game.clone().with_take(amounts.to_vec()).unwrap());
    }
    games
}

#[test]
fn generators_and_the_legality_test_match_the_definition() {
    for (heaps, max) in [(1, 5), (2, 6), (3, 7), (4, 5), (5, 3)] {
        let board: Vec<Position> = Board::new(heaps, max).unwrap().iter().collect();
        for game in games(heaps as u64) {
            for from in &board {
                let expected = by_definition(&game, from);
                let mut listed = Vec::new();
                game.for_each_option(from.heaps(), &mut |option| {
                    assert!(option.is_sorted());
                    listed.push(Position::sorting(option));
                });
                listed.sort();
                if game.take().is_some() {
                    listed.dedup();
                }
                assert!(listed.iter().eq(expected.keys()), "{game}: options of {from}");
                assert_eq!(game.is_terminal(from.heaps()), expected.is_empty());
                for to in &board {
                    let touched = game.find_move(from, to).map(|found| found.takes().len());
                    assert_eq!(touched, expected.get(to).copied(), "{game}: {from} to {to}");
                }
            }
        }
    }
}

#[test]
fn a_found_move_is_within_the_cap_and_leads_where_it_says() {
    for game in games(4) {
        for from in Board::new(4, 6).unwrap().iter() {
            for to in game.options(&from) {
                let (mut kept, mut made) = (from.heaps().to_vec(), Vec::new());
                for take in game.find_move(&from, &to).unwrap().takes() {
                    assert!((1..=game.cap().unwrap_or(Heap::MAX)).contains(&take.amount));
                    assert!(game.take().is_none_or(|amounts| amounts.contains(take.amount)));
                    kept.remove(kept.binary_search(&take.from).unwrap());
                    made.push(take.from - take.amount);
                }
                assert_eq!(Position::sorting([kept, made].concat()), to);
            }
        }
    }
}

#[test]
fn a_move_reads_as_a_sentence() {
    let (from, to) = (Position::sorting([4, 7, Heap::MAX]), Position::sorting([3, 5, Heap::MAX]));
    let found = Game::new(2, Some(2)).unwrap().find_move(&from, &to).unwrap();
    assert_eq!(found.to_string(), "take 2 from 7, 1 from 4");
}

#[test]
fn games_without_a_move_or_an_end_are_refused() {
    assert_eq!(Game::new(0, None), Err(RulesError::ZeroHeapsPerMove));
    assert_eq!(Game::new(0, Some(1)), Err(RulesError::ZeroHeapsPerMove));
    assert_eq!(Game::new(1, Some(0)), Err(RulesError::ZeroCap));
    assert_eq!(Game::touching([], None), Err(RulesError::NoCounts));
    assert_eq!(Game::touching([2, 0], None), Err(RulesError::ZeroCount));
    assert_eq!(Game::touching([2], Some(0)), Err(RulesError::ZeroCap));
    let taking = |cap, amounts: &[Heap]| Game::new(1, cap).unwrap().with_take(amounts.to_vec());
    assert_eq!(taking(None, &[]), Err(RulesError::NoAmounts));
    assert_eq!(taking(None, &[2, 0]), Err(RulesError::ZeroAmount));
    assert_eq!(taking(Some(2), &[1]), Err(RulesError::CapAndAmounts));
}

#[test]
fn games_play_alike_exactly_if_they_have_the_same_options() {
    let mut games = games(2);
    games.push(Game::new(2, None).unwrap().with_take([1, 2]).unwrap());
    games.retain(|game| !game.may_touch_all() && !game.counts(2).is_empty());
    let board = Board::new(2, 6).unwrap();
    for (one, other) in games.iter().flat_map(|one| games.iter().map(move |other| (one, other))) {
        let are_alike = board.iter().all(|from| one.options(&from) == other.options(&from));
        assert_eq!(one.plays_like(other, 2), are_alike, "{one}; {other}");
    }
}

#[test]
fn many_heaps_and_long_chains_give_each_option_once() {
    for heaps in [&[1, 2, 3, 4, 5, 6, 7, 8, 9][..], &[0, 1, 1, 2, 2, 3, 3, 4, 5]] {
        let from = Position::sorting(heaps);
        for game in [Game::new(5, Some(2)), Game::new(9, Some(1)), Game::touching([3, 6], Some(2))]
        {
            let game = game.unwrap();
            let mut listed = Vec::new();
            game.for_each_option(heaps, &mut |option| listed.push(Position::sorting(option)));
            listed.sort();
            assert!(listed.iter().eq(by_definition(&game, &from).keys()), "{game}: {from}");
        }
    }
}
