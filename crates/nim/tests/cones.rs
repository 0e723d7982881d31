//! Portraits and exact rules say what the automata say, at every size, and what search finds.

use moore_nim::{
    Discover, Discovered, Formula, Game, GameRule, HeapAutomaton, Limits, Measure, Play, Portrait,
};
use moore_rules::Board;
use moore_solve::Search;

fn discovered(game: &Game, heaps: usize) -> Discovered {
    Discover::new(game.clone(), heaps).run(Limits::default()).unwrap()
}

fn automaton_of(game: &Game, heaps: usize, rule: &str) -> HeapAutomaton {
    let (rule, limits) = (Formula::parse(rule).unwrap(), Limits::default());
    let rule = GameRule::new(game.clone(), heaps, Measure::Outcome, &rule, &limits).unwrap();
    rule.automaton(&limits).unwrap()
}

fn exact_rule(found: &Discovered) -> &str {
    let theorem = found.long_rule.as_ref().or(found.theorem.as_ref().ok()).unwrap();
    theorem.claim().formula().expect("there is a formula").text()
}

/// Compares the rule and each cone, in both spellings, with the automaton at every size.
fn assert_exact(game: &Game, heaps: usize, found: &Discovered) {
    let truth = found.automaton.as_ref().unwrap().claim().as_automaton().unwrap();
    let assert_agrees = |rule: &str, region: &str| {
        let (rule, region) = (automaton_of(game, heaps, rule), Formula::parse(region).unwrap());
        let difference = truth.smallest_difference(&rule, Some(&region), &Limits::default());
        assert_eq!(difference.unwrap(), None, "{game}, {heaps} heaps, where {}", region.text());
    };
    assert_agrees(exact_rule(found), "True");
    let portrait = found.portrait.as_ref().unwrap();
    let names: String =
        portrait.definitions().iter().map(|(name, form)| format!("{name} := {form}, ")).collect();
    for cone in portrait.cones() {
        assert_agrees(cone.rule.text(), cone.region.text());
        assert_agrees(
            &format!("[{names}{}][-1]", cone.named_rule),
            &format!("[{names}{}][-1]", cone.named_region),
        );
    }
}

/// Positions far from the walls lie in a cone, and just the idle gaps never change the outcome.
fn assert_covers(portrait: &Portrait, truth: &HeapAutomaton, rng: &mut fastrand::Rng) {
    let (game, size) = (portrait.game(), portrait.heaps());
    let regions: Vec<_> = portrait
        .cones()
        .iter()
        .map(|cone| cone.region.compile(game, size, None).unwrap())
        .collect();
    let heaps_of =
        |gaps: &[u64]| -> Vec<u64> { (1..=size).map(|end| gaps[..end].iter().sum()).collect() };
    let mut matters = vec![false; size];
    for round in 0..3000 {
        let gaps: Vec<u64> = (0..size).map(|_| rng.u64(..4 << (round % 12))).collect();
        let heaps = heaps_of(&gaps);
        for (gap, matters) in matters.iter_mut().enumerate() {
            let mut wider = gaps.clone();
            wider[gap] += 1;
            *matters |= truth.value(&heaps) != truth.value(&heaps_of(&wider));
        }
        let value = |form: &[i64]| {
            form.iter().zip(&gaps).map(|(c, gap)| c * gap.cast_signed()).sum::<i64>()
        };
        let walls = portrait.walls().iter().map(|wall| value(&wall.coefficients).unsigned_abs());
        if gaps.iter().copied().chain(walls).all(|distance| distance >= portrait.margin()) {
            let holds = regions
                .iter()
                .any(|region| region.number(&heaps, &Limits::default()).unwrap() != 0);
            assert!(holds, "{game}: no cone holds {heaps:?}");
        }
    }
    let idle: Vec<usize> = (0..size).filter(|&gap| !matters[gap]).collect();
    assert_eq!(portrait.idle_gaps(), idle, "{game}");
}

#[test]
fn rules_and_portraits_of_random_games_are_exact() {
    let mut rng = fastrand::Rng::with_seed(24);
    let mut with_walls = 0;
    for _ in 0..10 {
        let (heaps, cap) = [(3, 1), (3, 2), (3, 3), (4, 1), (4, 1)][rng.usize(..5)];
        let touched = rng.u64(2..heaps as u64);
        let game = if rng.u8(..3) == 0 {
            Game::new(touched, Some(cap))
        } else {
            Game::touching([touched], Some(cap))
        };
        let game = game.unwrap().with_play(if rng.bool() { Play::Misere } else { Play::Normal });
        let found = discovered(&game, heaps);
        assert_exact(&game, heaps, &found);
        let truth = found.automaton.as_ref().unwrap().claim().as_automaton().unwrap();
        let portrait = found.portrait.as_ref().unwrap();
        assert_covers(portrait, truth, &mut rng);
        with_walls += usize::from(!portrait.walls().is_empty());

        let rule = Formula::parse(exact_rule(&found)).unwrap().compile(&game, heaps, Some(25));
        let survey =
            moore_conjecture::Survey::new(Search::new(game, Board::new(heaps, 25).unwrap()));
        assert_eq!(survey.check(&rule.unwrap().into(), 1).unwrap().counterexamples, []);
    }
    assert!(with_walls >= 5, "only {with_walls} had walls");
}

#[test]
fn the_misere_games_of_five_heaps_have_short_rules() {
    for (k, longest, cones, idle) in [(2, 300, 4, 2), (3, 400, 3, 1)] {
        let game = Game::new(k, Some(1)).unwrap().with_play(Play::Misere);
        let found = discovered(&game, 5);
        assert_exact(&game, 5, &found);
        assert!(
            found.long_rule.is_none() && exact_rule(&found).len() <= longest,
            "{}",
            exact_rule(&found)
        );
        let portrait = found.portrait.unwrap();
        assert_eq!((portrait.cones().len(), portrait.idle_gaps()), (cones, &[idle][..]));
    }
}

#[test]
fn rules_with_walls_are_no_longer_than_those_of_release_0_2() {
    let exactly = |touched| Game::touching([touched], Some(1)).unwrap();
    for (game, heaps, longest) in [
        (exactly(2), 3, 111),
        (exactly(2).with_play(Play::Misere), 4, 179),
        (Game::new(2, Some(1)).unwrap().with_play(Play::Misere), 4, 201),
        (exactly(3), 4, 448),
        (exactly(2), 5, 359),
    ] {
        let found = discovered(&game, heaps);
        assert!(exact_rule(&found).len() <= longest, "{game}: {}", exact_rule(&found));
    }
}

#[test]
fn the_walls_of_a_rule_are_those_of_its_automaton() {
    let found = discovered(&Game::new(2, Some(1)).unwrap().with_play(Play::Misere), 4);
    for theorem in [found.theorem.unwrap(), found.automaton.unwrap()] {
        let walls = moore_nim::walls(&theorem, &Limits::default()).unwrap();
        let forms: Vec<_> =
            walls.iter().map(|wall| (wall.name, wall.in_gaps(), wall.in_heaps())).collect();
        let expected = [
            ('A', "g[0] - g[2]", "x[0] + x[1] - x[2]"),
            ('B', "g[0] - g[2] - 2*g[3]", "x[0] + x[1] + x[2] - 2*x[3]"),
        ];
        assert_eq!(
            forms,
            expected.map(|(name, gaps, heaps)| (name, gaps.to_owned(), heaps.to_owned()))
        );
    }
}

#[test]
fn a_game_with_no_cap_has_no_portrait() {
    let found = discovered(&Game::touching([2], None).unwrap(), 4);
    assert!(found.portrait.is_none());
    assert_eq!(moore_nim::walls(&found.theorem.unwrap(), &Limits::default()).unwrap(), []);
}
