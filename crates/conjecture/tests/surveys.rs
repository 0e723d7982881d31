//! Streamed scores and separations against the same things worked out from a sorted list.

use std::collections::BTreeMap;

use moore_conjecture::{ConjectureError, Function, Survey};
use moore_formula::Formula;
use moore_rules::{Board, Game, Measure, Position};
use moore_solve::Search;

fn search(measure: Measure) -> Search<'static> {
    Search::new(Game::new(2, Some(2)).unwrap(), Board::new(5, 24).unwrap()).with_measure(measure)
}

fn formula(text: &str) -> Function<'static> {
    Formula::parse(text)
        .unwrap()
        .compile(&Game::new(2, Some(2)).unwrap(), 5, Some(24))
        .unwrap()
        .into()
}

/// The positions with `x[0] >= 3` and their values, smallest first.
fn solved(measure: Measure) -> Vec<(Position, u64)> {
    let table = search(measure).table().unwrap();
    let mut positions: Vec<Position> = table.board().iter().filter(|p| p.heaps()[0] >= 3).collect();
    positions.sort();
    positions
        .into_iter()
        .map(|position| (position.clone(), table.value(position.heaps()).unwrap()))
        .collect()
}

#[test]
fn a_score_counts_each_kind_of_error_and_keeps_the_smallest() {
    let condition = formula("x[0] >= 3");
    for measure in [Measure::Outcome, Measure::Grundy] {
        let solved = solved(measure);
        let rule = |heaps: &[u64]| heaps[4] / heaps[0] % 3;
        let claimed = |p: &Position| {
            if measure == Measure::Outcome {
                (rule(p.heaps()) == 0).into()
            } else {
                rule(p.heaps())
            }
        };
        let count = |test: &dyn Fn(u64, u64) -> bool| {
            solved.iter().filter(|(p, v)| test(claimed(p), *v)).count() as u64
        };
        let wrong: Vec<&Position> =
            solved.iter().filter(|(p, v)| claimed(p) != *v).map(|(p, _)| p).take(7).collect();
        for rule in [formula("x[4] // x[0] % 3"), Function::number(|heaps| rule(heaps).into())] {
            let score =
                Survey::new(search(measure)).only_where(&condition).check(&rule, 7).unwrap();
            assert_eq!(
                (score.positions, score.agree),
                (solved.len() as u64, count(&|c, v| c == v))
            );
            assert_eq!(score.false_losses, count(&|c, v| c == 0 && v != 0));
            assert_eq!(score.false_wins, count(&|c, v| c != 0 && v == 0));
            assert_eq!(
                score.baseline,
                (0..64).map(|constant| count(&|_, v| v == constant)).max().unwrap()
            );
            assert!(
                score
                    .counterexamples
                    .iter()
                    .map(|example| &example.position)
                    .eq(wrong.iter().copied())
            );
        }
    }
}

#[test]
fn a_separation_has_the_classes_and_the_witness_of_the_definition() {
    let condition = formula("x[0] >= 3");
    for measure in [Measure::Outcome, Measure::Remoteness] {
        let solved = solved(measure);
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        let mut witness = None;
        for entry in &solved {
            let class = classes
                .entry(entry.0.heaps().iter().map(|heap| heap % 7).collect::<Vec<_>>())
                .or_default();
            class.push(entry);
            if witness.is_none() && class.iter().any(|earlier| earlier.1 != entry.1) {
                witness = Some((class[0].0.clone(), entry.0.clone()));
            }
        }
        // The second has to be interpreted.
        for text in ["[h % 7 for h in x]", "[list(range(h % 7)) for h in x]"] {
            let found = Survey::new(search(measure))
                .only_where(&condition)
                .separate(&formula(text))
                .unwrap();
            assert_eq!(found.classes.len(), classes.len());
            assert_eq!(
                found.singletons,
                classes.values().filter(|class| class.len() == 1).count() as u64
            );
            assert_eq!(
                found.split,
                classes.values().filter(|c| c.iter().any(|e| e.1 != c[0].1)).count() as u64
            );
            assert_eq!(found.witness.map(|(p, q)| (p.position, q.position)), witness);
        }
    }
}

#[test]
fn failures_are_typed_and_name_the_first_position() {
    let survey = Survey::new(search(Measure::Outcome));
    let Err(ConjectureError::Formula(error)) = survey.check(&formula("1 // (x[1] + x[4] - 23)"), 1)
    else {
        panic!()
    };
    assert_eq!(error.position().unwrap().heaps(), [0, 11, 11, 11, 12]);
    let larger = Survey::new(search(Measure::Outcome).with_board(Board::new(5, 25).unwrap()));
    assert!(matches!(larger.check(&formula("True"), 1), Err(ConjectureError::OtherBoard)));
    let cramped = Survey::new(search(Measure::Outcome).with_memory_limit(8 << 20));
    assert!(matches!(cramped.separate(&formula("x")), Err(ConjectureError::TooManyClasses(_))));
}

/// A board large enough for tables of low heaps, for stretches to be ruled out, and for flat counts.
/// Closures take none of those ways.
#[test]
fn formulas_and_closures_give_one_answer_on_a_larger_board() {
    let game = Game::new(2, Some(2)).unwrap();
    let board = Board::new(6, 22).unwrap();
    let formula = |text: &str| -> Function<'_> {
        Formula::parse(text).unwrap().compile(&game, 6, Some(22)).unwrap().into()
    };
    let swept = Search::new(game.clone(), board);
    let table = swept.table().unwrap();
    let given = swept.clone().with_values(move |x| table.value(x).unwrap().try_into().unwrap());
    let rules =
        [formula("(x[1] + x[5]) % 3 == 0"), Function::predicate(|x| (x[1] + x[5]) % 3 == 0)];
    let statistics = [
        formula("x[0] % 3 - 1, g[3] > 2, x[5] // 4"),
        Function::list(|x, key| {
            key.extend([x[0] % 3, (x[3] - x[2] > 2).into(), x[5] / 4].map(i128::from));
        }),
    ];
    let conditions = [
        [formula("x[4] == 19 or x[5] < 9"), Function::predicate(|x| x[4] == 19 || x[5] < 9)],
        [formula("x[0] % 4 != 1"), Function::predicate(|x| x[0] % 4 != 1)],
    ];
    for condition in &conditions {
        let answers = |search: &Search<'_>, way: usize| {
            let survey = Survey::new(search.clone()).only_where(&condition[way]);
            let groups = [false, true].map(|tuples| {
                let mut groups = survey.tally_by(&statistics[way], tuples).unwrap();
                groups.sort_by(|one, other| one.first.cmp(&other.first));
                groups
            });
            let tallies = [false, true].map(|tuples| survey.tally_each(&[13, 22], tuples).unwrap());
            let score = survey.check(&rules[way], 5).unwrap();
            let grouped = groups[0].iter().map(|group| group.tally.losses).sum();
            assert_eq!((tallies[0][1].positions, tallies[0][1].losses), (score.positions, grouped));
            (score, survey.separate(&statistics[way]).unwrap(), groups, tallies)
        };
        let plain = answers(&swept, 1);
        assert_eq!(answers(&swept, 0), plain);
        assert_eq!(answers(&given, 0), plain);
    }
}
