//! `Theorem.lean`: the statement, for people to read.

use super::{packed::list, proposition::proposition};
use crate::export::lean::plan::{Plan, Reading, Subject, Touch};

/// Fails the build unless the theorem rests on Lean's three axioms and no other.
const AXIOMS: &str = "\
#print axioms losses

-- The build fails if the list of axioms is any other than this.
/-- info: 'losses' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms losses
";

pub fn theorem_file(plan: &Plan<'_>, made_by: &str) -> String {
    let subject = &plan.subject;
    let statement = &subject.statement;
    let is_family = statement.or_more;
    let mut parts = vec![format!(
        "/-- {} -/\ndef game{} : Game := {}",
        describe(subject),
        if is_family { " (n : Nat)" } else { "" },
        game(subject, "n")
    )];
    let mut define = |name: &str, text: &str, condition| {
        parts.push(format!(
            "{}\ndef {name} (x g : List Int) : Prop :=\n  {}",
            comment(text),
            proposition(condition)
        ));
    };
    if let Some(text) = &subject.region_text {
        define("region", text, &statement.region);
    }
    let conclusion = match &plan.reading {
        Reading::Rule { text, .. } => {
            define("rule", text, &statement.rule);
            "rule (heaps x) (gaps x)"
        }
        Reading::Diagram { .. } => "follow diagram 0 (gaps x) = 0",
    };
    if parts[1..].iter().any(|part| part.contains("if ")) {
        let instance = "attribute [local instance high] Classical.propDecidable";
        parts.insert(1, format!("-- The condition of an `if` may be any proposition.\n{instance}"));
    }
    let (assumption, inside) = match subject.region_text {
        Some(_) => ("\n    (inside : region (heaps x) (gaps x))", "inside"),
        None => ("", "trivial"),
    };
    parts.push(format!(
        "theorem losses (x : List Nat) (ascending : Ascending x) (count : {}){assumption} :\n    \
         {}.Loss x ↔ {conclusion} :=\n  Proof.losses x ascending count {inside}",
        heap_count(subject),
        if is_family { "(game x.length)" } else { "game" },
    ));
    parts.push(announcement(plan));
    format!(
        "import Proof\n\n{}\n{}\n\n{}\n\n{AXIOMS}",
        comment(&subject.title),
        comment(made_by),
        parts.join("\n\n")
    )
}

/// Has every build print the statement, as Lean understood it.
fn announcement(plan: &Plan<'_>) -> String {
    let region = if plan.subject.region_text.is_some() { "#print region\n" } else { "" };
    let rule = if matches!(plan.reading, Reading::Rule { .. }) { "#print rule\n" } else { "" };
    format!(
        "-- Every build prints what it has proved.\n#print {:?}\n#print game\n{region}{rule}#check losses",
        plan.subject.title
    )
}

/// The game, where `heap_count` is the number of heaps.
pub fn game(subject: &Subject, heap_count: &str) -> String {
    let touch = match &subject.touch {
        Touch::AtMost(most) => format!("≤ {most}"),
        Touch::OneOf(counts) => format!("∈ {}", list(counts)),
        Touch::AllBut(spare) => format!("≤ {heap_count} - {spare}"),
    };
    format!(
        "{{ touch := (· {touch}), cap := {}, misere := {} }}",
        subject.move_rule.cap, subject.is_misere
    )
}

/// What is assumed of the number of heaps.
pub fn heap_count(subject: &Subject) -> String {
    let count = subject.statement.heap_count;
    if subject.statement.or_more {
        format!("{count} ≤ x.length")
    } else {
        format!("x.length = {count}")
    }
}

fn describe(subject: &Subject) -> String {
    let heaps = match &subject.touch {
        Touch::AtMost(1) => "1 heap".to_owned(),
        Touch::OneOf(counts) if counts[..] == [1] => "1 heap".to_owned(),
        Touch::AtMost(most) => format!("each of 1 to {most} heaps"),
        Touch::OneOf(counts) => {
            let counts: Vec<String> = counts.iter().map(u64::to_string).collect();
            format!("each of {} heaps", counts.join(" or "))
        }
        Touch::AllBut(spare) => format!("each of 1 to `n - {spare}` heaps"),
    };
    match subject.move_rule.cap {
        1 => format!("A move takes 1 counter from {heaps}."),
        cap => format!("A move takes 1 to {cap} counters from {heaps}."),
    }
}

/// A line comment, which only the end of its line can close. Whatever might end the line, or hide
/// or reorder its text in an editor, is escaped.
fn comment(text: &str) -> String {
    let shown = |letter: char| match letter {
        ' '..='~' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    format!("-- {}", text.chars().map(shown).collect::<String>())
}
