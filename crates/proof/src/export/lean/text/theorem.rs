//! `Theorem.lean`: the statement, for people to read.

use super::{
    packed::list,
    proposition::{number, proposition},
};
use crate::export::lean::{
    rule::{Condition, Term},
    subject::{Counted, Entry, Moves, Subject, Take, Touch},
};

/// What gives the values in a theorem.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    /// The rule of the statement, with its text.
    Rule(&'a str),
    Diagram,
    Automaton,
    /// The rule of `ExactlyTwo.lean`.
    ExactlyTwo,
    /// A formula for Grundy values, with its text.
    Values {
        text: &'a str,
        term: &'a Term,
        largest: usize,
    },
    /// An automaton for each Grundy value.
    Automata {
        largest: usize,
    },
}

/// A theorem, as `Theorem.lean` states it and `Proof.lean` proves it.
pub struct Stated<'a> {
    pub subject: &'a Subject,
    pub answer: Answer<'a>,
    /// Whether it speaks only of heaps in ascending order.
    pub is_ordered: bool,
}

impl Stated<'_> {
    pub fn file(&self, made_by: &str) -> String {
        let (subject, name) = (self.subject, self.name());
        let is_family = subject.statement.or_more;
        let definitions = self.definitions();
        let mut parts = vec![format!(
            "/-- {} -/\ndef game{} : {} := {}",
            describe(subject),
            if is_family { " (n : Nat)" } else { "" },
            game_type(subject),
            game(subject, "n")
        )];
        parts.extend(definitions.iter().map(|(_, text)| text.clone()));
        if parts[1..].iter().any(|part| part.contains("if ")) {
            parts.insert(1, CLASSICAL.to_owned());
        }
        let (order, ascending) = self.order();
        let (assumption, inside) = match subject.region_text {
            Some(_) => (format!("\n    (inside : {})", subject.at_x("region")), "inside"),
            None => (String::new(), "trivial"),
        };
        parts.push(format!(
            "theorem {name} (x : List Nat){order} (count : {}){assumption} :\n    {} :=\n  \
             Proof.{name} x{ascending} count {inside}",
            heap_count(subject),
            self.conclusion(if is_family { "(game x.length)" } else { "game" }),
        ));
        let mut printed: Vec<&str> = definitions.iter().map(|(name, _)| *name).collect();
        printed.extend(matches!(self.answer, Answer::ExactlyTwo).then_some("ExactlyTwo.rule"));
        let printed: String = printed.iter().map(|name| format!("#print {name}\n")).collect();
        parts.push(format!(
            "-- Every build prints what it has proved.\n#print {:?}\n#print game\n{printed}#check {name}",
            subject.title
        ));
        parts.push(format!(
            "#print axioms {name}\n\n\
             -- The build fails if the list of axioms is any other than this.\n\
             /-- info: '{name}' depends on axioms: [propext, Classical.choice, Quot.sound] -/\n\
             #guard_msgs in\n#print axioms {name}\n"
        ));
        let (title, made_by) = (comment(&subject.title), comment(made_by));
        format!("import Proof\n\n{title}\n{made_by}\n\n{}", parts.join("\n\n"))
    }

    /// What the theorem is called.
    pub fn name(&self) -> &'static str {
        match self.answer {
            Answer::Values { .. } | Answer::Automata { .. } => "values",
            _ => "losses",
        }
    }

    /// The assumption on the order of the heaps, and its name.
    pub fn order(&self) -> (&'static str, &'static str) {
        if self.is_ordered { (" (ascending : Ascending x)", " ascending") } else { ("", "") }
    }

    /// What it says of the position `x` of this game.
    pub fn conclusion(&self, game: &str) -> String {
        let losses = |rule: &str| format!("{game}.Loss x ↔ {rule}");
        let values = |largest, has: &str| format!("∀ v, {game}.Grundy x v ↔ v ≤ {largest} ∧ {has}");
        let rule = self.subject.at_x("rule");
        match self.answer {
            Answer::Rule(_) => losses(&rule),
            Answer::Diagram => losses("follow diagram 0 (gaps x) = 0"),
            Answer::Automaton => losses("automaton.Accepts x"),
            Answer::ExactlyTwo => losses("ExactlyTwo.rule (Digits.columns x) = true"),
            Answer::Values { largest, .. } => values(largest, &format!("{rule} = v")),
            Answer::Automata { largest } => values(largest, "(automaton v).Accepts x"),
        }
    }

    /// The name and the definition of the region and of the rule, if it has them.
    pub fn definitions(&self) -> Vec<(&'static str, String)> {
        let Subject { statement, region_text, .. } = self.subject;
        let (lists, _) = self.subject.lists();
        let condition = |name, text, condition: &Condition| {
            let body = proposition(condition);
            (
                name,
                format!("{}\ndef {name} ({lists} : List Int) : Prop :=\n  {body}", comment(text)),
            )
        };
        let region =
            region_text.as_deref().map(|text| condition("region", text, &statement.region));
        let rule = match self.answer {
            Answer::Rule(text) => Some(condition("rule", text, &statement.rule)),
            Answer::Values { text, term, .. } => {
                let heading = format!("noncomputable def rule ({lists} : List Int) : Int");
                Some(("rule", format!("{}\n{heading} :=\n  {}", comment(text), number(term))))
            }
            _ => None,
        };
        region.into_iter().chain(rule).collect()
    }
}

/// Lets the condition of an `if` be any proposition.
pub const CLASSICAL: &str = "-- The condition of an `if` may be any proposition.\n\
    attribute [local instance high] Classical.propDecidable";

/// The type of [`game`].
pub fn game_type(subject: &Subject) -> &'static str {
    match subject.moves {
        Moves::Counted(_) => "Game",
        Moves::Patterns(_) => "Rules",
    }
}

/// The game, where `heap_count` is the number of heaps.
pub fn game(subject: &Subject, heap_count: &str) -> String {
    match &subject.moves {
        Moves::Counted(moves) => counted_game(moves, subject.is_misere, heap_count),
        Moves::Patterns(all) => {
            format!("labelled (misere := {}){}", subject.is_misere, patterns(all))
        }
    }
}

/// A list with a line for each pattern.
pub fn patterns(all: &[Vec<Entry>]) -> String {
    format!("\n  [{}]", all.iter().map(list).collect::<Vec<_>>().join(",\n   "))
}

fn counted_game(moves: &Counted, is_misere: bool, heap_count: &str) -> String {
    let touch = match &moves.touch {
        Touch::AtMost(most) => format!("≤ {most}"),
        Touch::OneOf(counts) => format!("∈ {}", list(counts)),
        Touch::AllBut(spare) => format!("≤ {heap_count} - {spare}"),
    };
    let all = if moves.touches_all { " touchAll := true," } else { "" };
    let take = match &moves.take {
        Take::AtMost(cap) => format!("(· ≤ {cap})"),
        Take::OneOf(amounts) => format!("(· ∈ {})", list(amounts)),
        Take::Any => "fun _ => True".to_owned(),
    };
    format!("{{ touch := (· {touch}),{all} take := {take}, misere := {is_misere} }}")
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
    let Moves::Counted(moves) = &subject.moves else {
        return "A move follows one of these patterns, which have an entry for each heap."
            .to_owned();
    };
    let counted = match &moves.touch {
        Touch::OneOf(counts) if counts.is_empty() => None,
        Touch::AtMost(1) => Some("1 heap".to_owned()),
        Touch::OneOf(counts) if counts[..] == [1] => Some("1 heap".to_owned()),
        Touch::AtMost(most) => Some(format!("each of 1 to {most} heaps")),
        Touch::OneOf(counts) => Some(format!("each of {} heaps", either(counts))),
        Touch::AllBut(spare) => Some(format!("each of 1 to `n - {spare}` heaps")),
    };
    let all = moves.touches_all.then(|| "every heap that is not empty".to_owned());
    let heaps: Vec<String> = counted.into_iter().chain(all).collect();
    let counters = match &moves.take {
        take if take.reach() == Some(1) => "1 counter".to_owned(),
        Take::AtMost(cap) => format!("1 to {cap} counters"),
        Take::OneOf(amounts) => format!("{} counters", either(amounts)),
        Take::Any => "1 counter or more".to_owned(),
    };
    format!("A move takes {counters} from {}.", heaps.join(", or from "))
}

fn either(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" or ")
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
