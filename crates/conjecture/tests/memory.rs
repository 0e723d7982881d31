//! Each job's measured peak stays under the limit that it was given. The count is of the whole
//! process, so this file has one test.

use moore_conjecture::{ConjectureError, Survey, Verdict, exact_rule, judge, portrait};
use moore_formula::Formula;
use moore_proof::{Claim, Reason};
use moore_rules::{Board, Game, Limits, Measure, Play, Stop};
use moore_solve::Search;
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const MEBIBYTES: [u64; 4] = [1, 3, 8, 32];

/// Runs `job` under each limit, and returns for each whether it finished.
fn measure(name: &str, job: impl Fn(&Limits<'_>) -> bool) -> [bool; 4] {
    MEBIBYTES.map(|mebibytes| {
        let limit = mebibytes << 20;
        let before = ALLOCATOR.current_usage();
        ALLOCATOR.reset_peak_usage();
        let finished = job(&Limits::default().with_memory(limit));
        let peak = ALLOCATOR.peak_usage().saturating_sub(before) as u64;
        println!("{name}: {peak} of {limit} bytes; finished: {finished}");
        assert!(peak <= limit, "{name} took {peak} of {limit} bytes");
        finished
    })
}

fn game(k: u64, cap: u64) -> Game {
    Game::new(k, Some(cap)).unwrap()
}

fn claim(game: Game, heaps: usize, rule: &str) -> Claim {
    Claim::new(game, heaps, Measure::Outcome, &Formula::parse(rule).unwrap()).unwrap()
}

/// Whether a survey finished. It may fail only for lack of memory.
fn finished<T>(result: Result<T, ConjectureError>) -> bool {
    let Err(error) = result else { return true };
    let lacks_memory = matches!(error, ConjectureError::TooManyClasses(_))
        || matches!(error.stop(), Some(Stop::Memory { .. }));
    assert!(lacks_memory, "{error}");
    false
}

fn proofs() {
    let residues = "all(h % (m + 1) == x[0] % (m + 1) for h in x)";
    for (name, claim) in [
        ("prove, many heaps", claim(game(17, 1), 18, "x[0] == x[1]")),
        ("prove, many profiles", claim(game(5, 3), 6, residues)),
    ] {
        let decided = measure(name, |limits| match judge(&claim, limits).unwrap() {
            Verdict::Undecided { reasons, .. } => {
                assert!(
                    matches!(reasons.as_slice()[0], Reason::Stopped(Stop::Memory { .. })),
                    "{reasons}"
                );
                false
            }
            _ => true,
        });
        assert!(decided[3], "{name}");
    }
    let by_digits = claim(game(4, 2), 5, residues);
    assert!(measure("digits", |limits| by_digits.prove_by_digits(limits).is_ok())[3]);
    measure("automaton, large", |limits| by_digits.prove_by_automaton(limits).is_ok());
    let by_automaton = claim(game(3, 2), 4, residues);
    assert!(measure("automaton", |limits| by_automaton.prove_by_automaton(limits).is_ok())[3]);
    let small = claim(game(4, 2), 5, residues);
    assert!(measure("smt, small", |limits| small.smt(limits).is_ok())[3]);
    let large = claim(game(19, 1), 20, "True");
    assert_eq!(measure("smt, large", |limits| large.smt(limits).is_ok()), [false; 4]);
}

fn readings() {
    let rule = "g[0] % 2 == g[2] % 2 == g[3] % 2 == 0 if g[0] < g[2] else \
                (b := g[0] - g[2] - 2*g[3]) % 3 == 1 and b > 0 or b % 4 == 2 and b <= 0";
    let theorem = claim(game(2, 1).with_play(Play::Misere), 4, rule).prove(&Limits::default());
    let theorem = theorem.unwrap();
    assert!(measure("portrait", |limits| finished(portrait(&theorem, limits)))[3]);
    assert!(measure("exact rule", |limits| finished(exact_rule(&theorem, limits)))[3]);
}

fn surveys() {
    let board = Board::new(4, 30).unwrap();
    let survey = |limits: &Limits<'_>, text: &str, examples: Option<usize>| {
        let search = Search::new(game(2, 2), board.clone()).with_limits(*limits);
        let formula = Formula::parse(text).unwrap().compile(search.game(), 4, Some(30)).unwrap();
        let survey = Survey::new(search);
        match examples {
            Some(examples) => finished(survey.check(&formula.into(), examples)),
            None => finished(survey.separate(&formula.into())),
        }
    };
    let wide = "max(sorted(x[3] * i % 1009 for i in range(20))) > 900";
    assert!(measure("check, wide", |limits| survey(limits, wide, Some(5)))[3]);
    let every = measure("check, every example", |limits| survey(limits, "True", Some(usize::MAX)));
    assert!(!every[0]);
    assert!(measure("separate, coarse", |limits| survey(limits, "[h % 3 for h in x]", None))[3]);
    let fine = measure("separate, fine", |limits| survey(limits, "x[1:]", None));
    assert_eq!([fine[0], fine[3]], [false, true]);
    measure("separate, finest", |limits| survey(limits, "x", None));
}

#[test]
fn no_job_takes_more_than_its_limit() {
    // Each thread has readers of its own, so what fits depends on their number.
    rayon::ThreadPoolBuilder::new().num_threads(3).build_global().unwrap();
    rayon::broadcast(|_| ());
    proofs();
    readings();
    surveys();
}
