//! The model and its tables, against the interpreter of formulas.

use fastrand::Rng;
use moore_formula::Formula;
use moore_nim::{Game, Games, Heap, shipped_rules};
use moore_rules::{Family, HeapsTouched};

use super::{generator::Generator, meaning::Point};
use crate::math::{
    cases::{self, Cases},
    layout, read,
};

/// Formulas of the literature, one a line.
const PUBLISHED: &str = include_str!("published.txt");

/// Small gaps meet the thresholds, and larger ones the guards.
fn position(rng: &mut Rng, heaps: usize) -> Vec<Heap> {
    let widest = [1, 3, 12][rng.usize(..3)];
    // Most rules want the later gaps to be multiples of something.
    let free = rng.usize(1..=heaps);
    let mut heap = 0;
    let next = |at| {
        heap += if at < free { rng.u64(..=widest) } else { 12 * rng.u64(..2) };
        heap
    };
    (0..heaps).map(next).collect()
}

/// Compares all that can be read of a formula, and says how often it was true and how often false.
fn compare(formula: &Formula, games: &Games, positions: usize, rng: &mut Rng) -> [usize; 2] {
    let condition = read::condition(formula, games).map(|read| {
        let tables = [Cases::of(&read), Cases::in_line(read.body.clone())];
        (read, tables)
    });
    let term = read::term(formula, games).map(|read| (cases::values(&read), read));
    let mut seen = [0, 0];
    if condition.is_none() && term.is_none() {
        return seen;
    }
    let members = match games {
        Games::One { game, heaps } => vec![(game.clone(), *heaps)],
        Games::Family(family) => [0, 1, 4]
            .map(|more| family.least_heaps() + more)
            .map(|heaps| (family.game(heaps).unwrap(), heaps))
            .into(),
    };
    for (game, heaps) in members {
        let Ok(compiled) = formula.compile(&game, heaps, None) else { continue };
        for _ in 0..positions {
            let heaps = position(rng, heaps);
            let Ok(expected) = compiled.number(&heaps, &moore_rules::Limits::default()) else {
                continue;
            };
            let place = || format!("{} at {heaps:?} in {games:?}", formula.text());
            if let Some((read, tables)) = &condition {
                let point = Point::new(&game, &heaps, &read.definitions);
                assert_eq!(point.holds(&read.body), expected != 0, "{}", place());
                for table in tables {
                    assert_eq!(point.is_in(table), expected != 0, "the table of {}", place());
                }
            }
            if let Some((values, read)) = &term {
                let point = Point::new(&game, &heaps, &read.definitions);
                assert_eq!(point.value(&read.body), expected, "{}", place());
                let rows = values.iter().filter(|(region, _)| point.holds(region));
                let found: Vec<i128> = rows.map(|(_, value)| point.value(value)).collect();
                assert_eq!(found, [expected], "the table of {}", place());
            }
            seen[usize::from(expected == 0)] += 1;
        }
    }
    seen
}

#[test]
fn every_rule_of_the_atlas_is_set_and_keeps_its_meaning() {
    let mut rng = Rng::with_seed(1);
    let mut rules = 0;
    for claim in shipped_rules() {
        let games = Games::One { game: claim.game().clone(), heaps: claim.heaps() };
        let rule = claim.rule().formula();
        assert!(layout::condition("", rule, &games).is_some(), "{}", rule.text());
        let seen = compare(rule, &games, 2_000, &mut rng);
        assert!(seen.iter().all(|&count| count >= 20), "{seen:?} in {}", rule.text());
        rules += 1;
    }
    assert!(rules >= 21, "only {rules} rules");
}

#[test]
fn published_formulas_keep_their_meaning() {
    let mut rng = Rng::with_seed(2);
    let mut set = 0;
    for text in PUBLISHED.lines() {
        let formula = Formula::parse(text).unwrap();
        let mut compared = 0;
        for (heaps, k, cap) in [(3, 2, 1), (4, 2, 3), (5, 4, 2), (6, 3, 1)] {
            let games = Games::One { game: Game::new(k, Some(cap)).unwrap(), heaps };
            compared += compare(&formula, &games, 50, &mut rng).iter().sum::<usize>();
        }
        set += usize::from(compared > 0);
    }
    assert!(set >= 10, "only {set} could be set");
}

#[test]
fn the_rule_for_all_heaps_but_one_is_set_with_its_three_names() {
    let rule = Formula::parse(
        "(t := min(sum(x[:n-j]) // (n-1-j) for j in range(n-1))) >= 0
        and (s := sum(min(h, t) for h in x) % (2*n-2)) >= 0 and (o := sum(min(h, t) % 2 for h in x)) >= 0
        and (s < n-2 and o <= s or s == n-2 and o % 2 == n % 2 or n-2 < s < 2*n-3 and o <= 2*(n-2) - s)",
    )
    .unwrap();
    let games = Games::Family(Family::new(3, HeapsTouched::AllBut(1), 1).unwrap());
    assert!(layout::condition("", &rule, &games).is_some());
    assert_eq!(read::condition(&rule, &games).unwrap().definitions.len(), 3);
    let seen = compare(&rule, &games, 200, &mut Rng::with_seed(5));
    assert!(seen.iter().all(|&count| count >= 50), "{seen:?}");
}

/// The conditions share few gaps and small numbers, so that many rows are impossible or covered.
#[test]
fn dropping_idle_rows_keeps_the_meaning() {
    let mut rng = Rng::with_seed(6);
    let games = Games::One { game: Game::new(2, Some(2)).unwrap(), heaps: 3 };
    let sums = ["g[0]", "g[1]", "x[1]", "(g[0] - g[1])", "(2*g[0] - 3*g[2])", "(g[1] % 3 + g[0])"];
    let mut shortened = 0;
    for _ in 0..300 {
        let mut part = || match (sums[rng.usize(..sums.len())], rng.u8(..7)) {
            (sum, 0) => format!("{sum} % {} == {}", rng.u8(2..=4), rng.u8(..2)),
            (sum, 1) => format!("{sum} % 4 {} (0, 3)", ["in", "not in"][rng.usize(..2)]),
            (sum, relation) => {
                format!(
                    "{sum} {} {}",
                    ["<", "<=", "==", "!=", ">"][usize::from(relation - 2)],
                    rng.u8(..4)
                )
            }
        };
        let rows = [(); 4].map(|()| [part(), part()].join(" and "));
        let formula = Formula::parse(&rows.join(" or ")).unwrap();
        compare(&formula, &games, 60, &mut rng);
        shortened +=
            usize::from(Cases::of(&read::condition(&formula, &games).unwrap()).rows.len() < 4);
    }
    assert!(shortened >= 100, "only {shortened} lost a row");
}

#[test]
fn generated_formulas_keep_their_meaning() {
    const FORMULAS: usize = 6_000;
    let mut rng = Rng::with_seed(3);
    let mut generator = Generator { rng: rng.fork() };
    let all_games = [
        Games::One { game: Game::new(2, Some(2)).unwrap(), heaps: 4 },
        Games::One { game: Game::new(1, Some(3)).unwrap(), heaps: 6 },
        Games::Family(Family::new(4, HeapsTouched::AllBut(2), 2).unwrap()),
        Games::Family(Family::new(3, HeapsTouched::Fixed(3), 1).unwrap()),
    ];
    let mut varying = 0;
    for at in 0..FORMULAS {
        let depth = rng.usize(1..=3);
        let text = if at % 3 == 0 { generator.term(depth) } else { generator.condition(depth) };
        let Ok(formula) = Formula::parse(&text) else { continue };
        let seen = compare(&formula, &all_games[at % all_games.len()], 12, &mut rng);
        varying += usize::from(!seen.contains(&0));
    }
    assert!(varying >= FORMULAS / 5, "only {varying} were set, and both true and false");
}
