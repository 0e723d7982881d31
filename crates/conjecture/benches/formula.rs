//! The residue rule as a typed formula against the same rule as a Rust closure, on
//! `-n 5 --max 100 -k 2 -m 2`.

use std::{error::Error, time::Instant};

use moore_conjecture::{Function, Survey};
use moore_formula::Formula;
use moore_rules::{Board, Game};
use moore_solve::Search;

fn main() -> Result<(), Box<dyn Error>> {
    let game = Game::new(2, Some(2))?;
    let typed =
        Formula::parse("columns([h % (m+1) for h in x], k+1)")?.compile(&game, 5, Some(100))?;
    // As fast as a person would write it: k and m are constants, and there are only two columns.
    let closure = Function::predicate(|heaps| {
        let (ones, twos) =
            heaps.iter().map(|heap| heap % 3).fold((0, 0), |(a, b), r| (a + r % 2, b + r / 2));
        ones % 3 == 0 && twos % 3 == 0
    });
    let survey = Survey::new(Search::new(game, Board::new(5, 100)?));
    let rules = [typed.into(), closure];
    let mut best = [f64::INFINITY; 2];
    for _ in 0..5 {
        let mut scores = Vec::new();
        for (rule, best) in rules.iter().zip(&mut best) {
            let start = Instant::now();
            scores.push(survey.check(rule, 1)?);
            *best = best.min(start.elapsed().as_secs_f64());
        }
        assert_eq!(scores[0], scores[1]);
    }
    println!(
        "formula {:.3} s, closure {:.3} s: {:.2} times the closure's time",
        best[0],
        best[1],
        best[0] / best[1]
    );
    Ok(())
}
