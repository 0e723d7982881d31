//! Ranks, cursors and the limits of a board.

use moore_rules::{Board, Heap, Position, RulesError};

#[test]
fn ranks_and_cursors_agree_below_every_small_ceiling() {
    for heaps in 1..=4 {
        let full = Board::new(heaps, 5).unwrap();
        for ceiling in full.iter() {
            let board = Board::below(&ceiling).unwrap();
            let is_below =
                |p: &Position| p.heaps().iter().zip(ceiling.heaps()).all(|(a, b)| a <= b);
            let expected: Vec<Position> = full.iter().filter(is_below).collect();
            assert!(board.iter().eq(expected.iter().cloned()));
            assert_eq!(board.positions(), expected.len() as u64);
            for (rank, position) in (0..).zip(&expected) {
                assert_eq!(board.rank(position.heaps()), Some(rank));
                assert_eq!(board.cursor(rank).unwrap().heaps(), position.heaps());
                let mut cursor = board.cursor(rank / 3).unwrap();
                assert!(cursor.advance(rank - rank / 3));
                assert_eq!(cursor.heaps(), position.heaps());
            }
            assert!(full.iter().all(|p| board.rank(p.heaps()).is_some() == is_below(&p)));
        }
    }
}

#[test]
fn a_long_advance_lands_where_single_steps_do() {
    let board = Board::below(&Position::sorting([1, 30, 40])).unwrap();
    let positions: Vec<Position> = board.iter().collect();
    for ranks in [63, 64, 65, 500, board.positions() - 8, board.positions() - 7, u64::MAX] {
        let mut cursor = board.cursor(7).unwrap();
        let expected = usize::try_from(ranks).ok().and_then(|ranks| positions[7..].get(ranks));
        assert_eq!(cursor.advance(ranks), expected.is_some());
        assert_eq!(cursor.heaps(), expected.unwrap_or(board.ceiling()).heaps());
    }
}

#[test]
fn sizes_are_binomials_and_thin_boards_are_small() {
    assert_eq!(Board::new(5, 9).unwrap().positions(), 2002);
    assert_eq!(Board::new(4, 2300).unwrap().positions(), 1_171_081_469_376);
    let thin = Board::below(&Position::sorting([0, 1, 1, 1, 200_000])).unwrap();
    assert_eq!(thin.positions(), 800_001);
}

#[test]
fn a_board_past_the_limits_names_the_largest_that_fits() {
    for heaps in [1, 2, 3, 5, 32, 64] {
        let Err(RulesError::BoardTooLarge { largest_max, .. }) = Board::new(heaps, Heap::MAX)
        else {
            panic!("{heaps} heaps of any size were accepted");
        };
        assert!(Board::new(heaps, largest_max).is_ok());
        assert!(Board::new(heaps, largest_max + 1).is_err());
    }
    assert_eq!(Board::new(0, 1), Err(RulesError::NoHeaps));
    let too_many = Err(RulesError::TooManyHeaps(65));
    assert_eq!(Board::new(65, 0), too_many);
    assert_eq!(Board::below(&Position::new([1; 65]).unwrap()), too_many);
    assert!(Position::new([1; 1000]).is_ok());
    assert_eq!(Position::new([1; 1001]), Err(RulesError::TooManyHeaps(1001)));
    assert_eq!(Board::new(usize::MAX, 1), Err(RulesError::TooManyHeaps(usize::MAX)));
}

#[test]
fn the_smaller_position_has_the_smaller_total_and_then_comes_first() {
    assert!(Position::sorting([1, 1, 1]) < Position::sorting([0, 0, 4]));
    assert!(Position::sorting([0, 0, 3]) < Position::sorting([1, 1, 1]));
    assert_eq!(Position::sorting([7, 2, 2]).gaps(), [2, 0, 5]);
}
