//! Games by patterns: reading them, their moves, and their boards.

use moore_rules::{Board, Game, Heap, Order, Patterns, Position, Ruleset};

fn by(text: &str) -> Game {
    Game::by_patterns(text.parse().unwrap())
}

fn circle(neighbours: u64, cap: Option<Heap>) -> Game {
    Game::by_patterns(Patterns::circle(neighbours, cap).unwrap())
}

#[test]
fn the_generator_and_the_test_of_legality_agree() {
    let listed =
        ["1..,0,0 0,1..2,0..1 1,0,1..", "2,1,0 1,3,0..", "0..,0..,0..", "2..,0..1,3..9"].map(by);
    for game in listed.into_iter().chain([circle(2, None), circle(2, Some(2)), circle(3, Some(1))])
    {
        let board = game.board(3, 4).unwrap();
        for from in board.iter() {
            let legal = board.iter().filter(|to| game.find_move(&from, to).is_some());
            let mut legal: Vec<Position> = legal.collect();
            legal.sort();
            assert_eq!(game.options(&from), legal, "{from} under {game}");
            assert_eq!(game.is_terminal(from.heaps()), legal.is_empty());
            assert!(game.most_options(from.heaps()) >= legal.len() as u64);
        }
    }
}

#[test]
fn a_move_names_the_heaps_that_it_lowers() {
    let [from, to] = [[3, 3, 3], [3, 1, 2]].map(Position::labelled);
    let found = circle(2, None).find_move(&from, &to).unwrap();
    assert_eq!(found.to_string(), "take 2 from x[1], 1 from x[2]");
    assert_eq!(found.amounts_for(from.heaps()), Some(vec![0, 2, 1]));
    assert!(circle(2, Some(1)).plays_like(&by("0..1,0,0..1 0..1,0..1,0 0,0..1,0..1"), 3));
    assert!(!circle(2, None).plays_like(&Game::new(2, None).unwrap(), 3));
}

#[test]
fn a_board_of_labelled_heaps_has_every_tuple_once() {
    let board = Board::below_in_order(Order::Labelled, &Position::labelled([3, 0, 1, 2])).unwrap();
    assert_eq!((board.positions(), board.max(), board.iter().count()), (24, 3, 24));
    for (rank, position) in (0..).zip(board.iter()) {
        assert_eq!(board.rank(position.heaps()), Some(rank));
        assert_eq!(board.cursor(rank).unwrap().heaps(), position.heaps());
    }
    assert_eq!(board.up_to(1).positions(), 8);
    assert!(circle(2, None).board(6, 1000).unwrap_err().to_string().contains("heaps up to 315"));
    assert!(Board::below(board.ceiling()).is_err());
}

#[test]
fn patterns_are_read_as_people_type_them() {
    let clean = by("1..,0 0,1..2");
    for typed in ["1.., 0   0 ,1..2", "# Two moves\r\n1..,0 # the first\r\n\t0,1..2\r\n"] {
        assert_eq!(by(typed), clean);
    }
    assert_eq!(clean.to_string(), "moves 1..,0 0,1..2");
    for (text, cause) in [
        ("", "is empty"),
        ("1,0 1", "has length 1, and the first has 2"),
        ("1,0 0,0", "`0,0` takes nothing"),
        ("3..1,0", "falling range"),
        ("1,0,\n0,1", "`1,0,` cannot be read"),
        ("(1,0)", "cannot be read"),
        ("1,-1", "cannot be read"),
        (&["1"; 33].join(","), "limit of 32"),
        (&"1 ".repeat(4097), "limit of 4096"),
    ] {
        let error = text.parse::<Patterns>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(circle(4, None).board(3, 1).unwrap_err().to_string().contains("circle of 3"));
    assert!(clean.position([1, 2, 3]).unwrap_err().to_string().contains("2 entries"));
}
