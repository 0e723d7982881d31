//! `play`, from piped input.

use crate::support::{run, run_with_input};

fn play(arguments: &str, input: &str) -> String {
    run_with_input(&std::env::temp_dir(), &format!("play {arguments}"), input.as_bytes()).expect(0)
}

#[test]
fn a_game_with_hints_fouls_and_an_undo() {
    let typed = [
        "undo",
        "hint",
        "take 4 from 7",
        "take 1 from 7, 1 from 4, 1 from 3",
        "take 1 from 6",
        "take 1 from 7 and 1 from 7",
        "take 0 from 7",
        "take 5 from 4",
        "7 3 4",
        "8 3 4",
        "7 3",
        "7 3 -1",
        "what now",
        "Take 2 from 7, 1 from 4",
        "undo",
        "3 4 6",
        "quit",
    ];
    insta::assert_snapshot!(play("-k 2 -m 3 7 3 4", &typed.join("\r\n")));
}

#[test]
fn a_foul_names_the_amounts_or_the_counts() {
    let said = play("--touch 1,all --take 1,3,4 5^3", "take 2 from 5\n4 4 5\n");
    assert!(said.contains("a move takes 1, 3 or 4 from a heap, and this takes 2 from 5"), "{said}");
    assert!(said.contains("a move touches 1 or all of the heaps, and this touches 2"), "{said}");
    assert!(said.ends_with("The game is left unfinished.\n"));
}

/// The user tries small moves in turn, of which some are legal, until the game ends.
#[test]
fn the_program_wins_every_game_that_it_can() {
    let mut random = fastrand::Rng::with_seed(7);
    let tries: String = (0..3000)
        .map(|_| format!("take {} from {}\n", random.u8(1..=3), random.u8(1..=9)))
        .collect();
    for game in ["-k 2 -m 2", "-k 1 --misere", "-k 2 --take 2,3", "--touch 1,all -m 1"] {
        for _ in 0..4 {
            let heaps = [(); 4].map(|()| random.u8(1..=9).to_string()).join(" ");
            let is_win = run(&format!("solve {game} {heaps}")).expect(0).contains("is a win");
            let said =
                play(&format!("{game} {heaps} {}", if is_win { "--second" } else { "" }), &tries);
            assert!(said.ends_with(" I win.\n"), "{game} {heaps}: {}", &said[said.len() - 99..]);
        }
    }
}

#[test]
fn the_user_can_win_and_huge_heaps_are_played_by_formula() {
    assert!(play("-k 2 3 4", "0 0\n").ends_with("I have no move. You win.\n"));
    assert!(play("-k 1 --misere 0", "").ends_with("You have no move. You win.\n"));
    let said = play("-k 1 1000000000000^2", "take 5 from 1000000000000\n");
    assert!(said.contains("I take 5 from 1000000000000, leaving 999999999995 999999999995."));
    run("play --touch 2 1000000000000^40").fails(3, "too large");
}
