//! Projects for Lean. The tests that run `lake` are ignored unless asked for.

use std::{fs, path::Path, process::Command, sync::Mutex};

use moore_formula::Formula;
use moore_proof::{Claim, DigitState, HeapAutomaton, LeanError, LeanProject, Limits};
use moore_rules::{Family, Game, Heap, HeapsTouched, Measure, Patterns, Play};

const CAP_1: &str = "g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])";
const CAP_2: &str = "all(v % 3 == 0 for v in g[4:]) and (g[0] % 3 == g[2] % 3 == g[3] % 3 == 0 \
    or g[0] % 3 == 1 and g[1] == 0 and g[2] % 3 == g[3] % 3 == 2)";
const WITH_GUARDS: &str = "g[0] % 2 == g[2] % 2 == g[3] % 2 == 0 if g[0] < g[2] else \
    e % 3 == 0 if (e := g[0] - g[2] - 2*g[3] + 2) >= 0 else e % 4 == 0";
const AXIOMS: &str = "depends on axioms: [propext, Classical.choice, Quot.sound]";

/// The project for `k = n - spared`, whether or not the rule is true.
fn family(least: usize, spared: u64, cap: Heap, rule: &str) -> Result<LeanProject, LeanError> {
    let family = Family::new(least, HeapsTouched::AllBut(spared), cap).unwrap();
    LeanProject::of_family(&family, &Formula::parse(rule).unwrap(), "a test", &Limits::default())
}

/// The project for misère play with `k = n - 1`.
fn misere_family(cap: Heap) -> LeanProject {
    let rule = "x[0] % (m+1) + x[-1] % (m+1) == 1 if x[0] % (m+1) <= 1 and not any(g[1:-1]) \
        else all(v % (m+1) == 0 for v in g[1:])";
    let family = Family::new(3, HeapsTouched::AllBut(1), cap).unwrap().with_play(Play::Misere);
    LeanProject::of_family(&family, &Formula::parse(rule).unwrap(), "a test", &Limits::default())
        .unwrap()
}

fn claim(game: Game, heaps: usize, rule: &str) -> Claim {
    Claim::new(game, heaps, Measure::Outcome, &Formula::parse(rule).unwrap()).unwrap()
}

fn single(claim: &Claim) -> Result<LeanProject, LeanError> {
    LeanProject::of_claim(claim, "a test", &Limits::default())
}

fn game(heaps_per_move: u64, cap: Heap) -> Game {
    Game::new(heaps_per_move, Some(cap)).unwrap()
}

fn uncapped(touch: u64) -> Game {
    Game::touching([touch], None).unwrap()
}

fn within(claim: Claim, region: &str) -> Claim {
    claim.with_region(&Formula::parse(region).unwrap(), &Limits::default()).unwrap()
}

fn grundy(game: Game, heaps: usize, rule: &str) -> Claim {
    Claim::new(game, heaps, Measure::Grundy, &Formula::parse(rule).unwrap()).unwrap()
}

fn automaton(rule: &Claim) -> HeapAutomaton {
    rule.as_rule().unwrap().automaton(&Limits::default()).unwrap()
}

/// The automaton of a rule, made false by one state that takes each digit for the other.
fn with_a_changed_transition(rule: &Claim) -> Claim {
    let right = automaton(rule);
    let (game, region) = (right.game().clone(), right.region().clone());
    let changed = |state: usize| {
        let mut states: Vec<DigitState> = right.states().to_vec();
        let [zero, one] = states[state].next;
        states[state].next = [one, zero];
        let wrong = HeapAutomaton::new(
            game.clone(),
            right.heaps(),
            right.measure(),
            region.clone(),
            states,
        );
        wrong.ok().filter(|_| zero != one).map(Claim::from)
    };
    let is_false = |claim: &Claim| claim.clone().prove(&Limits::default()).is_err();
    (0..right.states().len()).filter_map(changed).find(is_false).unwrap()
}

/// What `lake build` prints, as an error if it fails. `edit` first changes the text of the theorem.
fn build_edited(project: &LeanProject, edit: impl Fn(&str) -> String) -> Result<String, String> {
    build_with(project, "Theorem.lean", edit)
}

/// The same, with a change to any one file.
fn build_with(
    project: &LeanProject,
    file: &str,
    edit: impl Fn(&str) -> String,
) -> Result<String, String> {
    // The tests take turns in one folder, so that the library is built once.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lean");
    for (name, text) in project.files() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, if name == file { edit(text) } else { text.to_owned() }).unwrap();
    }
    let lake = Command::new("lake").arg("build").current_dir(folder).output().expect("no `lake`");
    let log = String::from_utf8(lake.stdout).unwrap();
    if lake.status.success() { Ok(log) } else { Err(log) }
}

/// It is the last part of a step's check that fails, and no slip in its hints or in its text.
#[track_caller]
fn assert_a_check_failed(built: Result<String, String>) {
    let log = built.unwrap_err();
    let errors = log.matches("error: Proof.lean").count();
    assert!(errors > 0 && errors == log.matches(".Shaped ∧").count(), "{log}");
}

#[track_caller]
fn assert_accepted(project: &LeanProject) {
    match build_edited(project, str::to_owned) {
        Ok(log) => {
            for printed in ["def game", " (x : List Nat)", AXIOMS] {
                assert!(log.contains(printed), "no `{printed}` in {log}");
            }
        }
        Err(log) => panic!("{}\n{log}", project.theorem()),
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_the_tables_of_a_false_claim() {
    assert_accepted(&family(5, 2, 2, CAP_2).unwrap());
    let leaves_its_region = claim(game(2, 1), 2, "g[0] % 2 == g[1] % 2 == 0")
        .with_region(&Formula::parse("g[1] <= 5").unwrap(), &Limits::default());
    for project in [
        family(5, 2, 2, &CAP_2.replace("g[1] == 0", "g[1] == 1")),
        family(4, 2, 2, CAP_1),
        family(4, 2, 2, CAP_2),
        family(4, 2, 1, &format!("{CAP_1} and n != 20")),
        single(&claim(game(2, 1).with_play(Play::Misere), 4, CAP_1)),
        single(&leaves_its_region.unwrap()),
    ] {
        let log = build_edited(&project.unwrap(), str::to_owned).unwrap_err();
        assert!(log.contains("error: Proof.lean"), "{log}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_a_statement_that_was_changed_after_its_proof() {
    let project = family(4, 2, 1, CAP_1).unwrap();
    assert_accepted(&project);
    for (old, new) in [
        ("g[0]! % 2 = 0", "g[0]! % 2 = 1"),
        ("(· ≤ 1)", "(· ≤ 2)"),
        ("4 ≤ x.length", "3 ≤ x.length"),
        ("≤ n - 2", "≤ n - 1"),
        ("misere := false", "misere := true"),
        ("Proof.losses x ascending count trivial", "sorry"),
    ] {
        assert!(project.theorem().contains(old), "{old}");
        let log = build_edited(&project, |theorem| theorem.replace(old, new)).unwrap_err();
        assert!(log.contains("error: Theorem.lean"), "{log}");
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_true_rules_however_they_are_written() {
    let in_region = claim(game(2, 2), 3, "x[1] % 3 == x[2] % 3 == 0")
        .with_region(&Formula::parse("x[0] == 0").unwrap(), &Limits::default());
    let misere = "xor(h % 3 for h in x) == (1 if max(h % 3 for h in x) <= 1 else 0)";
    for project in [
        family(1, 0, 3, "not any(v & 3 for v in g)"),
        family(1, 0, 1, "all(h % 2 == 0 for h in x if h > 0)"),
        family(2, 1, 2, "all(h % (m + 1) == x[0] % (m + 1) for h in x)"),
        family(2, 1, 1, "all(g[i] % 2 == 0 for i in range(1, n))"),
        family(2, 1, 1, "sum(g[1:]) % 2 == 0 and not any(v % 2 for v in g[2:])"),
        single(&claim(game(1, 1), 3, "(-sum(x)) % 2 == 0")),
        single(&claim(game(1, 3), 2, "(x[0] // 2 - x[-1] // 2) % 2 == abs(g[1] % 2) == 0")),
        single(&claim(game(1, 2).with_play(Play::Misere), 3, misere)),
        single(&in_region.unwrap()),
        single(&claim(game(2, 1).with_play(Play::Misere), 4, WITH_GUARDS)),
    ] {
        assert_accepted(&project.unwrap());
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_the_misere_family_that_counts_from_the_end() {
    assert_accepted(&misere_family(3));
}

/// True rules that only a proof on digits covers: one with no cap, and one with a subtraction set.
fn rules_on_digits() -> [Claim; 2] {
    let odd = Game::new(1, None).unwrap().with_take([1, 3]).unwrap();
    let rules = [claim(uncapped(2), 3, "x[1] == 0"), claim(odd, 2, "g[1] % 2 == 0")];
    assert!(rules.iter().all(|rule| rule.clone().prove(&Limits::default()).is_ok()));
    rules
}

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_each_kind_of_game_on_digits() {
    let nim = |heaps_per_move| Game::new(heaps_per_move, None).unwrap();
    let misere = "xor(x) == 0 if max(x) > 1 else sum(x) % 2 == 1";
    let all = |cap| Game::touching_or_all([], cap).unwrap();
    let rules = [
        claim(nim(2), 4, "columns(x, 3)"),
        claim(nim(1).with_play(Play::Misere), 3, misere),
        within(claim(nim(1), 3, "not xor(x)"), "x[1] <= 2"),
        claim(all(None), 2, "x[1] == 0"),
        claim(all(Some(1)), 2, "x[1] % 2 == 0"),
        grundy(game(1, 1).with_play(Play::Misere), 2, "1 - sum(x) % 2"),
    ];
    for rule in rules.iter().chain(&rules_on_digits()) {
        assert_accepted(&single(rule).unwrap());
    }
    let automata = [
        claim(game(2, 1), 4, CAP_1),
        within(claim(game(2, 2), 3, "x[1] % 3 == x[2] % 3 == 0"), "x[0] <= 0"),
        grundy(game(1, 2), 2, "(x[0] % 3) ^ (x[1] % 3)"),
    ];
    for rule in &automata {
        assert_accepted(&single(&automaton(rule).into()).unwrap());
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_a_false_claim_on_digits() {
    let [free, odd] = rules_on_digits();
    let of_game = |rule: &Claim, game: Game| {
        let right = automaton(rule);
        let (region, states) = (right.region().clone(), right.states().to_vec());
        HeapAutomaton::new(game, right.heaps(), right.measure(), region, states).unwrap().into()
    };
    let odd_game = odd.as_rule().unwrap().game().clone();
    let one_counter = claim(game(2, 1), 4, CAP_1);
    for wrong in [
        with_a_changed_transition(&free),
        with_a_changed_transition(&odd),
        with_a_changed_transition(&one_counter),
        of_game(&free, uncapped(2).with_play(Play::Misere)),
        of_game(&odd, game(1, 3)),
        of_game(&one_counter, game(3, 1)),
        claim(uncapped(2), 3, "x[0] == x[2] or x[1] == 0"),
        claim(odd_game.clone(), 2, "g[1] % 2 == 0 and g[0] != 20"),
        within(odd, "g[1] <= 5"),
        grundy(odd_game, 1, "x[0] % 3"),
    ] {
        assert_a_check_failed(build_edited(&single(&wrong).unwrap(), str::to_owned));
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_a_project_on_digits_that_was_changed() {
    let [free, odd] = rules_on_digits().map(|rule| single(&rule).unwrap());
    for (project, old, new) in [
        (&free, "x[1]! = 0", "x[1]! = 1"),
        (&free, "(· ∈ [2])", "(· ∈ [1, 2])"),
        (&odd, "% 2 = 0", "% 2 = 1"),
        (&odd, "(· ∈ [1, 3])", "(· ∈ [1, 2])"),
    ] {
        assert!(project.theorem().contains(old), "{old}");
        let log = build_edited(project, |theorem| theorem.replace(old, new)).unwrap_err();
        assert!(log.contains("error: Theorem.lean"), "{log}");
    }
    // The hints are those of the true table, in which the dead state leads to itself.
    let changed = |tables: &str| {
        let table = tables.rfind("[[table% r\"0").unwrap() + "[[table% r\"".len();
        format!("{}1{}", &tables[..table], &tables[table + 1..])
    };
    for project in [&free, &odd] {
        let log = build_with(project, "Tables.lean", changed).unwrap_err();
        assert!(log.contains("`decide` proved that the proposition"), "{log}");
    }
}

fn circle(neighbours: u64, cap: Option<Heap>) -> Game {
    Game::by_patterns(Patterns::circle(neighbours, cap).unwrap())
}

fn by_moves(patterns: &str) -> Game {
    Game::by_patterns(patterns.parse().unwrap())
}

/// Circular Nim (4,2).
const OPPOSITES: &str = "x[:2] == x[2:]";

const MIXED_MOVES: &str = "1..,0,0 0,1..2,0..1 1,0,1..";
const MIXED_RULE: &str = "x[0] == x[1] % 3";

#[test]
#[ignore = "needs Lean"]
fn lean_accepts_games_on_labelled_heaps() {
    let five_three = "any(x[i] == 0 and x[(i+1) % 5] == x[(i+4) % 5] == x[(i+2) % 5] + x[(i+3) % 5] \
        for i in range(5))";
    let misere = "x[0] + x[1] == 1 if max(x) <= 1 else x[0] == x[1]";
    let opposites = claim(circle(2, None), 4, OPPOSITES);
    for claim in [
        automaton(&opposites).into(),
        opposites,
        claim(circle(3, None), 5, five_three),
        claim(circle(2, Some(2)), 3, "x[0] % 3 == x[1] % 3 == x[2] % 3"),
        claim(circle(1, None).with_play(Play::Misere), 2, misere),
        claim(by_moves(MIXED_MOVES), 3, MIXED_RULE),
        within(claim(by_moves("3..,0 0,2..3"), 2, "x[1] % 5 < 2"), "x[0] < 3"),
        grundy(by_moves("1,0 0,1..2"), 2, "(x[0] % 2) ^ (x[1] % 3)"),
    ] {
        assert_accepted(&single(&claim).unwrap());
    }
}

#[test]
#[ignore = "needs Lean"]
fn lean_rejects_a_changed_pattern() {
    let moves = "0..,0..,0,0 0,0..,0..,0 0,0,0..,0.. 0..,0,0,0..";
    let right = claim(by_moves(moves), 4, OPPOSITES);
    for wrong in [
        claim(by_moves(&moves.replace("0..,0,0,0..", "0..,0,0,0..20")), 4, OPPOSITES),
        with_a_changed_transition(&right),
    ] {
        assert_a_check_failed(build_edited(&single(&wrong).unwrap(), str::to_owned));
    }
    let changed = |theorem: &str| theorem.replacen(".atLeast 0", ".atLeast 1", 1);
    let log = build_edited(&single(&right).unwrap(), changed).unwrap_err();
    assert!(log.contains("error: Theorem.lean") && !log.contains("error: Proof.lean"), "{log}");
}

#[test]
fn a_theorem_on_labelled_heaps_has_the_patterns_and_assumes_no_order() {
    let project = single(&claim(by_moves("1..,0 2,0..3"), 2, "min(x) == 0")).unwrap();
    for stated in [
        "labelled (misere := false)\n  [[.atLeast 1, .between 0 0],\n   [.between 2 2, .between 0 3]]",
        "def rule (x : List Int) : Prop :=\n  min x[0]! x[1]! = 0",
        "losses (x : List Nat) (count : x.length = 2) :\n    game.Loss x ↔ rule (heaps x) :=",
    ] {
        assert!(project.theorem().contains(stated), "{}", project.theorem());
    }
    let too_much = single(&claim(by_moves("101..,0"), 2, "x[0] < 101"));
    assert!(matches!(too_much, Err(LeanError::TooLarge { most: 100, .. })));
}

#[test]
fn a_theorem_on_digits_is_stated_as_it_was_claimed() {
    let [free, odd] = rules_on_digits();
    let values = grundy(game(1, 2), 1, "x[0] % 3");
    let nim = within(claim(Game::new(1, None).unwrap(), 3, "xor(x) == 0"), "x[1] <= 2");
    for (claim, stated) in [
        (automaton(&free).into(), "losses (x : List Nat) (count : x.length = 3) :"),
        (automaton(&odd).into(), "game.Loss x ↔ automaton.Accepts x"),
        (automaton(&values).into(), "game.Grundy x v ↔ v ≤ 2 ∧ (automaton v).Accepts x"),
        (free, "x[1]! = 0"),
        (odd, "take := (· ∈ [1, 3])"),
        (values, "game.Grundy x v ↔ v ≤ 2 ∧ rule (heaps x) (gaps x) = v"),
        (nim.clone(), "Digits.Balanced x 2"),
        (nim, "x[0]! ≤ 2 ∧ x[1]! ≤ 2"),
    ] {
        let project = single(&claim).unwrap();
        assert!(project.theorem().contains(stated), "{}", project.theorem());
    }
}

#[test]
fn a_rule_that_compares_gaps_is_proved_on_digits_if_they_can_read_it() {
    let is_on_digits = |rule: &str| {
        let project = single(&claim(game(2, 1).with_play(Play::Misere), 4, rule)).unwrap();
        project.files().any(|(path, text)| path == "Proof.lean" && text.contains("open Digits"))
    };
    assert!(is_on_digits(WITH_GUARDS));
    assert!(!is_on_digits(&format!("({WITH_GUARDS}) and g[1] // 2 % 2 < 2")));
    assert!(!is_on_digits(CAP_1));
}

#[test]
fn the_last_heap_and_the_inner_gaps_are_stated_as_they_were_written() {
    let project = misere_family(1);
    for stated in ["x[x.length - 1]! % 2", "∃ v ∈ g.dropLast.drop 1, v ≠ 0"] {
        assert!(project.theorem().contains(stated), "{}", project.theorem());
    }
}

#[test]
fn a_project_takes_no_short_cut() {
    let projects = [family(5, 2, 2, CAP_2).unwrap(), single(&rules_on_digits()[0]).unwrap()];
    for project in &projects {
        assert!(LeanProject::paths().eq(project.files().map(|(path, _)| path)));
    }
    for (path, text) in projects.iter().flat_map(LeanProject::files) {
        assert!(text.starts_with(&LeanProject::first_line(path)), "{path}");
        for word in ["sorry", "native_decide", "+native", "axiom ", "Mathlib", "skipKernelTC"] {
            assert!(!text.contains(word), "{path} has {word}");
        }
    }
}

#[test]
fn what_users_type_stays_in_a_comment() {
    let family = Family::new(4, HeapsTouched::AllBut(2), 1).unwrap();
    let rule = Formula::parse(&format!("{CAP_1} # -/\n")).unwrap();
    let made_by = "a\naxiom cheat : False\r\u{2028}axiom cheat : False";
    let project = LeanProject::of_family(&family, &rule, made_by, &Limits::default()).unwrap();
    let lines = project.theorem().split(['\n', '\r', '\u{2028}']);
    let quoting: Vec<&str> = lines.filter(|line| line.contains("cheat")).collect();
    assert!(matches!(quoting[..], [only] if only.starts_with("-- ")), "{quoting:?}");
}

#[test]
fn what_the_library_does_not_cover_is_refused() {
    let unbounded = grundy(Game::new(1, None).unwrap(), 1, "x[0]");
    assert_eq!(single(&unbounded).unwrap_err(), LeanError::NoCap);
    let product = claim(uncapped(1), 2, "x[0] * x[1] == 0");
    assert!(matches!(single(&product), Err(LeanError::NoTable(_))));
    let quotient = grundy(game(1, 1), 1, "x[0] - x[0] // 2 * 2");
    assert!(matches!(single(&quotient), Err(LeanError::Unreadable(_))));
    let endless = grundy(game(1, 1), 1, "x[0]");
    assert!(matches!(single(&endless), Err(LeanError::TooLarge { what: "Grundy values", .. })));
    let too_large = single(&claim(game(1, 1000), 1, "x[0] % 1001 == 0"));
    assert!(matches!(too_large, Err(LeanError::TooLarge { .. })));
    assert!(matches!(family(2, 1, 1, "x[-3] % 2 == 0"), Err(LeanError::Unreadable(_))));
    assert!(matches!(family(2, 1, 1, "sorted(g)[0] == 0"), Err(LeanError::Unsupported(_))));
    let counting = family(1, 0, 1, "len([h for h in x if h % 2]) < 1");
    assert!(matches!(counting, Err(LeanError::NoAutomaton(_))));
    let small = Limits::default().with_memory(10_000);
    let stopped = LeanProject::of_claim(&claim(game(2, 1), 4, CAP_1), "a test", &small);
    assert!(matches!(stopped, Err(LeanError::Stopped(_))));
}
