//! The three files of a proof on digits, for each form of claim.

use moore_formula::typed::Relation;
use moore_rules::{Game, Measure, Meter, Stop};

use super::{
    argument::Argument,
    automaton::Automaton,
    reading::{Domain, Reading},
    script::{Fact, Script},
};
use crate::{
    GameRule, HeapAutomaton, ProofError, Reason,
    export::lean::{
        error::{LeanError, Result},
        rule::{self, Condition, Term, Vocabulary},
        subject::{Moves, Subject},
        text::{Answer, BY_KERNEL, CLASSICAL, Stated, game, game_type, list, patterns},
    },
};

/// The most heaps. A set of their counts must fit in a word.
const MAX_HEAPS: usize = 64;

pub fn of_automaton(
    claim: &HeapAutomaton,
    made_by: &str,
    meter: &Meter<'_>,
) -> Result<[String; 3]> {
    let subject = bounded_subject(claim)?;
    let mut argument = Argument::new(&subject, stated_region(&subject), meter)?;
    let domain = argument.domain;
    let mut files = Files::new(&subject, domain);
    if claim.measure() == Measure::Grundy {
        let mut names = Vec::new();
        let (largest, proof) = argument.values(|reading, value, _| {
            let read = table(reading, claim, u32::try_from(value).expect("the values are few"))?;
            names.push(read.of.name.clone());
            Ok(read)
        })?;
        files.table =
            format!("def automaton (v : Nat) : Digits.Automaton := {}.getD v nothing", list(names));
        files.has = Some("(automaton v).Accepts x".to_owned());
        return Ok(files.write(argument, Answer::Automata { largest }, &proof, made_by));
    }
    let read = table(&mut argument.reading, claim, 0)?;
    if is_exactly_two(claim) {
        let property = "fun x => ExactlyTwo.rule (columns x) = true";
        let proof = format!("exactlyTwo.reads {BY_KERNEL}");
        let read = argument.reading.script.reads(domain.property(), read.of, property, &proof);
        let proof = argument.losses(&read, property)?;
        return Ok(files.write(argument, Answer::ExactlyTwo, &proof, made_by));
    }
    files.table = format!("def automaton : Digits.Automaton := {}", read.of.name);
    let proof = argument.losses(&read, &format!("{}.Accepts", read.of.name))?;
    Ok(files.write(argument, Answer::Automaton, &proof, made_by))
}

pub fn of_rule(claim: &GameRule, made_by: &str, meter: &Meter<'_>) -> Result<[String; 3]> {
    let formula = claim.rule().formula();
    let text = &formula.one_line();
    if claim.game().is_by_counts() && claim.game().reach().is_none() {
        return of_rule_with_no_cap(claim, text, made_by, meter);
    }
    let region = claim.region().map(|region| region.formula());
    let mut subject = subject(claim.game(), claim.heaps())?.within(region, Vocabulary::Digits)?;
    match claim.measure() {
        Measure::Outcome => {
            subject.statement.rule = rule::translate(formula, subject.games, Vocabulary::Digits)?;
            let mut argument = Argument::new(&subject, stated_region(&subject), meter)?;
            let (domain, property) = (argument.domain, rule_property(&subject));
            let read = argument.reading.condition(domain, &subject.statement.rule, &property)?;
            let proof = argument.losses(&read, &property)?;
            Ok(Files::new(&subject, domain).write(argument, Answer::Rule(text), &proof, made_by))
        }
        Measure::Grundy => {
            let term = &rule::translate_number(formula, subject.games)?;
            let mut argument = Argument::new(&subject, stated_region(&subject), meter)?;
            let domain = argument.domain;
            let (largest, proof) = argument.values(|reading, value, property| {
                let sides = Box::new([term.clone(), Term::Number(value as i128)]);
                reading.condition(domain, &Condition::Compare(Relation::Equal, sides), property)
            })?;
            let has = Some(format!("{} = v", subject.at_x("rule")));
            let files = Files { has, ..Files::new(&subject, domain) };
            Ok(files.write(argument, Answer::Values { text, term, largest }, &proof, made_by))
        }
        _ => Err(LeanError::NotOutcomes),
    }
}

/// A rule speaks of ascending heaps, and these moves do not keep the order. So the proof is of a table
/// for heaps in any order, and Lean then checks that the rule agrees with it.
fn of_rule_with_no_cap(
    claim: &GameRule,
    text: &str,
    made_by: &str,
    meter: &Meter<'_>,
) -> Result<[String; 3]> {
    if claim.measure() != Measure::Outcome {
        return Err(LeanError::NoCap);
    }
    let automaton = claim.automaton(&meter.left()?).map_err(|error| match error {
        ProofError::Cancelled => LeanError::Stopped(Stop::Cancelled),
        ProofError::Undecided(Reason::Stopped(stop)) => LeanError::Stopped(stop),
        other => LeanError::NoTable(other.to_string()),
    })?;
    let mut subject = bounded_subject(&automaton)?;
    let formula = claim.rule().formula();
    subject.statement.rule = rule::translate(formula, subject.games, Vocabulary::Digits)?;
    let mut argument = Argument::new(&subject, stated_region(&subject), meter)?;
    let property = rule_property(&subject);
    let rule = argument.reading.condition(Domain::Ascending, &subject.statement.rule, &property)?;
    let table = table(&mut argument.reading, &automaton, 0)?;
    let losses = argument.losses(&table, &format!("{}.Accepts", table.of.name))?;
    let proof = format!("({losses}).trans ({})", argument.agreement(&table.of, &rule)?);
    Ok(Files::new(&subject, Domain::Ascending).write(argument, Answer::Rule(text), &proof, made_by))
}

/// The rule of `Theorem.lean`, as a property.
fn rule_property(subject: &Subject) -> String {
    format!("fun x => {}", subject.at_x("rule"))
}

/// Heaps in any order need a bound each.
fn bounded_subject(claim: &HeapAutomaton) -> Result<Subject> {
    let (subject, region) = (subject(claim.game(), claim.heaps())?, claim.region());
    Ok(if subject.moves.need_order() {
        subject.bounded(region, region.bounds().iter().copied())
    } else {
        let bound = |heap| Some((heap, region.bound(heap)?));
        subject.bounded(region, (0..claim.heaps()).filter_map(bound))
    })
}

fn subject(game: &Game, heaps: usize) -> Result<Subject> {
    if !(1..=MAX_HEAPS).contains(&heaps) {
        return Err(LeanError::TooLarge { what: "heaps", most: MAX_HEAPS });
    }
    Subject::of_game(game, heaps)
}

fn stated_region(subject: &Subject) -> Option<&Condition> {
    subject.region_text.as_ref().map(|_| &subject.statement.region)
}

/// Whether it is one of the two games whose rule `ExactlyTwo.lean` has in words.
fn is_exactly_two(claim: &HeapAutomaton) -> bool {
    let two = Game::touching([2], None).expect("a move may lower two heaps");
    matches!(claim.heaps(), 5 | 6)
        && claim.region().is_all()
        && claim.game().plays_like(&two, claim.heaps())
}

/// The automaton of the positions to which the claim gives `value`. It reads what it accepts.
fn table(reading: &mut Reading<'_>, claim: &HeapAutomaton, value: u32) -> Result<Fact> {
    let (states, script) = (claim.states(), &mut reading.script);
    let step = |_, &state: &u32, digit: usize| states[state as usize].next[digit];
    let accepts = |&state: &u32| states[state as usize].value == value;
    let of = script.name(Automaton::explore(script.heaps, 0, step, accepts, script.meter)?)?;
    Ok(Fact { of, proof: "Reads.self".to_owned() })
}

/// What the files need besides the steps of the proof.
struct Files<'a> {
    subject: &'a Subject,
    /// The positions of which the theorem speaks.
    domain: Domain,
    /// The definition of `automaton`, if the theorem names one.
    table: String,
    /// That `x` has the Grundy value `v`, if the theorem is about those.
    has: Option<String>,
}

impl<'a> Files<'a> {
    fn new(subject: &'a Subject, domain: Domain) -> Self {
        Self { subject, domain, table: String::new(), has: None }
    }

    fn write(
        self,
        argument: Argument<'_, '_>,
        answer: Answer<'_>,
        proof: &str,
        made_by: &str,
    ) -> [String; 3] {
        let Script { heaps, mut tables, proof: steps, .. } = argument.reading.script;
        let stated =
            Stated { subject: self.subject, answer, is_ordered: self.domain == Domain::Ascending };
        tables.insert_str(
            0,
            "import MooreNim.Digits.Load\nimport MooreNim.Digits.Rules\n\n\
             /-! Nothing here needs to be trusted: `Proof.lean` checks it. -/\n\n\
             open Digits\n\nnamespace Tables\n\n",
        );
        tables += "\nend Tables\n";
        if !self.table.is_empty() {
            tables += &format!("\nopen Tables in\nnoncomputable {}\n", self.table);
        }
        let (kind, game) = (game_type(self.subject), game(self.subject, ""));
        let rules = match &self.subject.moves {
            Moves::Counted(_) => "abbrev rules := game.rules".to_owned(),
            Moves::Patterns(all) => {
                format!(
                    "abbrev rules := game\n\ndef patterns : List (List Entry) :={}",
                    patterns(all)
                )
            }
        };
        let mut definitions =
            vec![format!("abbrev game : {kind} := {game}"), rules, CLASSICAL.to_owned()];
        definitions.extend(stated.definitions().into_iter().map(|(_, text)| text));
        let region = self.subject.region_text.as_ref().map(|_| self.subject.at_x("region"));
        let inside = region.as_deref().unwrap_or("True");
        definitions.push(format!("abbrev inside (x : List Nat) : Prop := {inside}"));
        definitions.extend(
            self.has.map(|has| format!("abbrev has (v : Nat) (x : List Nat) : Prop := {has}")),
        );
        let (order, _) = stated.order();
        let proof = format!(
            "import MooreNim.Digits.Grundy\nimport Tables\n\n\
             -- One check at a time, which bounds the memory.\nset_option Elab.async false\n\n\
             namespace Proof\n\nopen Digits Tables\n\nsection\n\n{}\n\nend\n\n{steps}\n\
             theorem {} (x : List Nat){order} (count : x.length = {heaps}) (within : inside x) :\n    {} :=\n  \
             {proof}\n\nend Proof\n",
            definitions.join("\n\n"),
            stated.name(),
            stated.conclusion("game"),
        );
        [tables, proof, stated.file(made_by)]
    }
}
