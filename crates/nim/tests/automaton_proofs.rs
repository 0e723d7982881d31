//! The checker of automata accepts what the boxes find, and nothing that differs from it.

use moore_boxes::Problem;
use moore_nim::{
    Argument, AutomatonFault, AutomatonSearch, Certificate, Claim, DigitState, Game, Heap,
    HeapAutomaton, Limits, Measure, Patterns, Play, ProofError, Theorem,
};
use moore_rules::Region;
use moore_solve::Search;

fn exactly(count: u64, cap: Option<Heap>) -> Game {
    Game::touching([count], cap).unwrap()
}

fn moves(patterns: &str) -> Game {
    Game::by_patterns(patterns.parse().unwrap())
}

fn proved(problem: Problem) -> Theorem {
    AutomatonSearch::new(problem).unwrap().advance(u64::MAX, Limits::default()).unwrap().unwrap()
}

/// One small automaton of each kind.
fn samples() -> Vec<HeapAutomaton> {
    let region = |mut problem: Problem| {
        problem.region = Region::all().with_bound(0, 2).with_bound(1, 5);
        problem
    };
    let mut grundy = Problem::new(exactly(2, Some(1)), 3);
    grundy.measure = Measure::Grundy;
    let mut labelled_grundy = Problem::new(moves("1,0 0,1..2 2,1"), 2);
    labelled_grundy.measure = Measure::Grundy;
    let problems = [
        Problem::new(exactly(2, Some(2)), 3),
        Problem::new(Game::new(2, Some(1)).unwrap().with_play(Play::Misere), 4),
        Problem::new(Game::new(2, None).unwrap().with_take([1, 3, 4]).unwrap(), 2),
        Problem::new(Game::touching_or_all([1], Some(1)).unwrap(), 3),
        Problem::new(exactly(2, None), 5),
        Problem::new(exactly(2, None).with_play(Play::Misere), 4),
        Problem::new(Game::touching_or_all([], None).unwrap().with_play(Play::Misere), 3),
        region(Problem::new(Game::new(2, Some(2)).unwrap(), 4)),
        region(Problem::new(Game::touching_or_all([1], None).unwrap(), 3)),
        grundy,
        Problem::new(Game::by_patterns(Patterns::circle(2, None).unwrap()), 4),
        Problem::new(moves("2..,0,0 0,1..2,0..1 1,0,1..").with_play(Play::Misere), 3),
        labelled_grundy,
    ];
    problems.map(|problem| proved(problem).claim().as_automaton().unwrap().clone()).into()
}

fn with(
    sample: &HeapAutomaton,
    game: Game,
    states: Vec<DigitState>,
) -> Result<HeapAutomaton, AutomatonFault> {
    HeapAutomaton::new(game, sample.heaps(), sample.measure(), sample.region().clone(), states)
}

/// Whether two automata differ at a position that the claim covers, by a plain search of the pairs of
/// their states, with which heaps are apart and the sizes of the bounded ones.
fn differ(first: &HeapAutomaton, second: &HeapAutomaton) -> bool {
    let (heaps, region) = (first.heaps(), first.region());
    let is_ordered = first.game().reach().is_some();
    let start = ([0_u32; 2], vec![false; heaps], vec![0; heaps]);
    let mut seen = std::collections::HashSet::from([start.clone()]);
    let mut open = vec![start];
    while let Some((states, is_apart, sizes)) = open.pop() {
        let [one, other] =
            [(first, 0), (second, 1)].map(|(it, at)| it.states()[states[at] as usize]);
        if one.value != other.value {
            return true;
        }
        for column in 0..1_usize << heaps {
            let digit = |heap: usize| column >> heap & 1;
            let step = |it: &HeapAutomaton, state: u32| {
                (0..heaps)
                    .rev()
                    .fold(state, |state, heap| it.states()[state as usize].next[digit(heap)])
            };
            let order =
                |heap: usize| if heap == 0 { 1 } else { digit(heap).cmp(&digit(heap - 1)) as i8 };
            let size =
                |heap| region.bound(heap).map_or(0, |_| 2 * sizes[heap] + digit(heap) as Heap);
            let next = (
                [step(first, states[0]), step(second, states[1])],
                (0..heaps).map(|heap| !is_ordered || is_apart[heap] || order(heap) > 0).collect(),
                (0..heaps).map(size).collect::<Vec<Heap>>(),
            );
            let ascends = !is_ordered || (0..heaps).all(|heap| is_apart[heap] || order(heap) >= 0);
            let is_inside =
                (0..heaps).all(|heap| region.bound(heap).is_none_or(|max| next.2[heap] <= max));
            if ascends && is_inside && seen.insert(next.clone()) {
                open.push(next);
            }
        }
    }
    false
}

#[test]
fn proved_automata_agree_with_search() {
    for automaton in samples() {
        let board = automaton.game().board(automaton.heaps(), 20).unwrap();
        let search = Search::new(automaton.game().clone(), board.clone());
        let table = search.with_measure(automaton.measure()).table().unwrap();
        for position in board.iter() {
            let heaps = position.heaps();
            let expected = table.value(heaps).filter(|_| automaton.region().contains(heaps));
            assert_eq!(
                automaton.value(heaps).map(Into::into),
                expected,
                "{position}, {}",
                automaton.game()
            );
        }
    }
}

#[test]
fn a_changed_transition_or_output_is_caught_exactly_if_it_changes_a_value() {
    let mut random = fastrand::Rng::with_seed(2311);
    for sample in samples() {
        let count = u32::try_from(sample.states().len()).unwrap();
        let mut caught = [0; 2];
        for round in 0..60 {
            let mut states = sample.states().to_vec();
            let mut state_at = |heap| loop {
                let state = random.u32(..count);
                if sample.heap_at(state) == heap {
                    break state;
                }
            };
            if round % 2 == 0 {
                states[state_at(sample.heaps() - 1) as usize].value ^= 1;
            } else {
                let next =
                    &mut states[state_at(round / 2 % sample.heaps()) as usize].next[round / 4 % 2];
                *next = state_at(sample.heap_at(*next));
            }
            // It may have cut a state off, or changed what leading zeros do.
            let Ok(changed) = with(&sample, sample.game().clone(), states) else { continue };
            match Claim::from(changed.clone()).prove(&Limits::default()) {
                Ok(_) => {
                    assert!(!differ(&sample, &changed), "{}: a change was missed", sample.game())
                }
                Err(ProofError::Inconsistent(_)) => {
                    assert!(differ(&sample, &changed), "{}: a true claim failed", sample.game());
                    caught[round % 2] += 1;
                }
                Err(error) => panic!("{}: {error}", sample.game()),
            }
        }
        assert!(caught.iter().all(|&caught| caught > 0), "{}: {caught:?}", sample.game());
    }
}

#[test]
fn what_is_proved_of_random_patterns_agrees_with_search() {
    let mut random = fastrand::Rng::with_seed(2604);
    let mut settled = 0;
    for _ in 0..60 {
        let entries = ["0", "0", "1", "2", "0..1", "1..3", "0..", "1..", "3.."];
        let mut pattern = |_| [(); 2].map(|()| random.choice(entries).unwrap()).join(",");
        let Ok(patterns) = (0..3).map(&mut pattern).collect::<Vec<_>>().join(" ").parse() else {
            continue;
        };
        let play = if random.bool() { Play::Normal } else { Play::Misere };
        let game = Game::by_patterns(patterns).with_play(play);
        let mut search = AutomatonSearch::new(Problem::new(game.clone(), 2)).unwrap();
        let Some(theorem) = search.advance(20_000, Limits::default()).unwrap() else { continue };
        let board = game.board(2, 150).unwrap();
        let table = Search::new(game.clone(), board.clone()).table().unwrap();
        for position in board.iter() {
            let claimed = theorem.claim().as_automaton().unwrap().value(position.heaps());
            assert_eq!(
                claimed.map(Into::into),
                table.value(position.heaps()),
                "{position}, {game}"
            );
        }
        settled += 1;
    }
    assert!(settled >= 30, "{settled}");
}

#[test]
fn a_changed_game_is_caught() {
    for sample in samples() {
        let game = sample.game();
        let other_play = if game.play() == Play::Normal { Play::Misere } else { Play::Normal };
        let cap = game.reach().or(game.has_finite_moves().then_some(1));
        let other_counts = Game::touching([1], cap).unwrap().with_play(game.play());
        let other_cap = Game::new(2, Some(5)).unwrap().with_play(game.play());
        for game in [game.clone().with_play(other_play), other_counts, other_cap] {
            let changed =
                Claim::from(with(&sample, game.clone(), sample.states().to_vec()).unwrap());
            let verdict = changed.prove(&Limits::default());
            assert!(
                matches!(verdict, Err(ProofError::Inconsistent(_))),
                "{} as {game}",
                sample.game()
            );
        }
    }
}

#[test]
fn a_certificate_holds_the_same_automaton() {
    for sample in samples() {
        let theorem = Claim::from(sample.clone()).prove(&Limits::default()).unwrap();
        let Argument::Automaton { states, .. } = theorem.argument() else { panic!() };
        assert_eq!(*states, sample.states_between_columns() as u64);
        let text = Certificate::new(&theorem, "a test").to_json();
        let read = Certificate::from_json(&text, &Limits::default()).unwrap();
        assert_eq!(read.claim().statement(), theorem.statement());
        assert_eq!(read.claim().as_automaton().unwrap().states(), sample.states());
    }
}

#[test]
fn data_that_is_no_automaton_is_refused() {
    let fault = |heaps, next: &[[u32; 2]], value| {
        let states = next.iter().map(|&next| DigitState { next, value }).collect();
        HeapAutomaton::new(exactly(1, None), heaps, Measure::Outcome, Region::all(), states)
            .unwrap_err()
    };
    assert_eq!(fault(0, &[[0, 0]], 0), AutomatonFault::HeapCount(0));
    assert_eq!(fault(1, &[], 0), AutomatonFault::NoStates);
    assert_eq!(fault(1, &[[0, 1]], 0), AutomatonFault::NoSuchState(0));
    assert_eq!(fault(2, &[[0, 0]], 0), AutomatonFault::TwoPlaces(0));
    assert_eq!(fault(1, &[[0, 0], [0, 0]], 0), AutomatonFault::Unreachable(1));
    assert_eq!(fault(1, &[[1, 1], [1, 1]], 0), AutomatonFault::LeadingZeros);
    assert_eq!(fault(1, &[[0, 0]], 2), AutomatonFault::NoOutcome(0));
}
