//! Sums of heaps, and residues that are all 0, against the definition.

use moore_rules::{Amounts, Board, Game, Heap, Limits, Measure, Outcome, Position, Ruleset};
use moore_solve::Search;
use moore_theory::{ClosedForm, OneRange, Summands, rounded_down};
use num_bigint::BigUint;

fn taking(least: Heap, most: Heap) -> Game {
    Game::new(1, None).unwrap().with_amounts(Amounts::new([least..=most]).unwrap()).unwrap()
}

fn ranges() -> impl Iterator<Item = Game> {
    (1..=4).flat_map(|least| [0, 1, 3, 6, 40].map(|more| taking(least, least + more)))
}

fn grundy_values(game: &Game, board: &Board) -> moore_solve::Table {
    Search::new(game.clone(), board.clone()).with_measure(Measure::Grundy).table().unwrap()
}

#[test]
fn a_range_of_amounts_has_the_values_and_the_options_of_the_definition() {
    let board = Board::new(2, 22).unwrap();
    for game in ranges() {
        let table = grundy_values(&game, &board);
        let value = |position: &Position| table.value(position.heaps()).unwrap();
        for position in board.iter() {
            let form = ClosedForm::find(&game, Measure::Grundy, &position).unwrap();
            assert_eq!(form.value(&position), Some(value(&position).into()), "{game}: {position}");
            for wanted in [0, 1, 2, 5, u64::MAX] {
                let mut options = game.options(&position);
                options.retain(|option| value(option) == wanted);
                let found = form.options_of_value(&position, wanted, 100).unwrap();
                assert_eq!((found.options, found.complete), (options, true), "{game}: {position}");
            }
        }
    }
}

#[test]
fn sums_are_counted_as_a_search_counts_them() {
    let limits = Limits::default();
    for game in ranges() {
        for (heaps, max) in [(1, 0), (1, 30), (2, 31), (3, 16), (4, 9), (5, 6)] {
            let search = Search::new(game.clone(), Board::new(heaps, max).unwrap());
            let tally = search
                .with_measure(Measure::Grundy)
                .tally_each(&[max], true, None)
                .unwrap()
                .remove(0);
            let range = OneRange::of(&game, max).unwrap();
            let mut histogram = vec![0; 32];
            (0..=max).for_each(|heap| histogram[usize::try_from(range.value(heap)).unwrap()] += 1);
            for summands in [
                Summands::of_range(range, max),
                Summands::of_histogram(&histogram, limits).unwrap(),
            ] {
                assert_eq!(summands.positions(heaps), tally.positions.into());
                assert_eq!(summands.losses(heaps, limits).unwrap(), tally.losses.into(), "{game}");
                assert_eq!(
                    summands.losing_tuples(heaps, limits).ok(),
                    tally.losing_tuples.map(Into::into)
                );
                let expected: Vec<BigUint> =
                    tally.histogram.iter().map(|&count| count.into()).collect();
                assert_eq!(summands.histogram(heaps, limits).unwrap(), expected);
            }
        }
    }
}

/// In Nim any two heaps have one third that makes a loss, and it has no more digits than they have.
#[test]
fn the_largest_board_of_nim_is_counted() {
    let nim = OneRange::of(&Game::new(1, None).unwrap(), Heap::MAX).unwrap();
    let summands = Summands::of_range(nim, Heap::MAX);
    assert_eq!(summands.losing_tuples(3, Limits::default()).unwrap(), BigUint::from(1_u8) << 128);
    assert!(summands.histogram(3, Limits::default()).is_err());
}

#[test]
fn a_position_that_is_rounded_down_is_a_loss_at_most_one_move_away() {
    let board = Board::new(5, 8).unwrap();
    for cap in [Some(1), Some(2), Some(3)] {
        for game in
            [Game::new(2, cap), Game::touching([2, 4], cap), Game::touching_or_all([1], cap)]
        {
            let game = game.unwrap();
            let table = Search::new(game.clone(), board.clone()).table().unwrap();
            let mut wins = 0;
            for position in board.iter() {
                let Some(rounded) = rounded_down(&game, &position) else { continue };
                assert_eq!(
                    table.outcome(rounded.heaps()),
                    Some(Outcome::Loss),
                    "{game}: {position}"
                );
                assert!(rounded == position || game.find_move(&position, &rounded).is_some());
                wins += usize::from(rounded != position);
            }
            assert!(wins > 0);
        }
    }
}
