//! Messages that point at a job's settings, which each front end names in its own way.

use std::fmt;

/// Something that the user of a job sets: a field here, a flag of the command, a keyword in Python.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The number of heaps.
    Heaps,
    /// The largest heap.
    Max,
    /// The most heaps that a move touches.
    HeapsPerMove,
    /// The numbers of heaps that a move may touch.
    Touch,
    /// The most that a move takes from a heap.
    Cap,
    /// The amounts that a move may take from a heap.
    Take,
    /// The patterns of the moves on labelled heaps.
    Moves,
    /// The neighbours on a circle that a move may lower.
    Circle,
    /// The formula that picks the positions.
    Where,
    /// The formula that is to be true at every position.
    Lemma,
    /// The formula by which a count is divided.
    By,
    /// A formula that a listing works out at each position.
    Column,
    /// What is computed.
    Value,
    /// How it is computed.
    Engine,
    /// The Nim heap beside a position.
    Plus,
    /// Whether a game of best play is given.
    Line,
    /// The cells of a slice.
    Size,
    /// The form in which results are written.
    Format,
    /// The file that is written.
    Output,
    /// The file for an SMT problem.
    Smt,
    /// The folder for a Lean project.
    Lean,
    /// The size of the search for a theorem.
    MaxPositions,
    /// The limit of time.
    TimeLimit,
    /// The limit of memory.
    MemoryLimit,
}

impl Setting {
    /// Its short name, such as `k` or `time_limit`, from which flags and keywords are made.
    pub fn name(self) -> &'static str {
        match self {
            Self::Heaps => "n",
            Self::Max => "max",
            Self::HeapsPerMove => "k",
            Self::Touch => "touch",
            Self::Cap => "m",
            Self::Take => "take",
            Self::Moves => "moves",
            Self::Circle => "circle",
            Self::Where => "where",
            Self::Lemma => "lemma",
            Self::By => "by",
            Self::Column => "column",
            Self::Value => "value",
            Self::Engine => "engine",
            Self::Plus => "plus",
            Self::Line => "line",
            Self::Size => "size",
            Self::Format => "format",
            Self::Output => "output",
            Self::Smt => "smt",
            Self::Lean => "lean",
            Self::MaxPositions => "max_positions",
            Self::TimeLimit => "time_limit",
            Self::MemoryLimit => "memory_limit",
        }
    }

    /// The hint to give it this value.
    pub fn to(self, value: impl ToString) -> Hint {
        Hint::Set(self, value.to_string())
    }
}

/// A part of a message that only a front end can word. It prints in words that suit any.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    /// A setting, as in `--engine`.
    Name(Setting),
    /// A setting with a value, as in `--engine diagram`.
    Set(Setting, String),
    /// The word for a setting, such as "flag".
    WordForSetting,
    /// The word for a job, such as "command".
    WordForJob,
}

/// How a front end words a hint.
pub type Wording = fn(&Hint) -> String;

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(setting) => write!(f, "`{}`", setting.name()),
            Self::Set(setting, value) => write!(f, "`{} = {value}`", setting.name()),
            Self::WordForSetting => f.write_str("setting"),
            Self::WordForJob => f.write_str("job"),
        }
    }
}

/// Text with hints in it. [`message!`](crate::message) makes one.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Part {
    Text(String),
    Hint(Hint),
}

/// Makes a [`Message`]. Each `{}` takes the next argument: text, a [`Setting`], a [`Hint`] or a message.
///
/// ```
/// use moore_nim::{Hint, Setting, message};
///
/// let advice = message!("{} may count it", Setting::Engine.to("diagram"));
/// assert_eq!(advice.to_string(), "`engine = diagram` may count it");
/// assert_eq!(advice.worded(|_| "a diagram".to_owned()), "a diagram may count it");
/// ```
#[macro_export]
macro_rules! message {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::Message::filling($template, [$($crate::Message::from($argument)),*])
    };
}

impl Message {
    /// What [`message!`](crate::message) calls.
    #[doc(hidden)]
    pub fn filling<const N: usize>(template: &'static str, arguments: [Self; N]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), N, "{template}");
        let mut arguments = arguments.into_iter();
        let mut parts = Vec::new();
        for text in template.split("{}") {
            parts.push(Part::Text(text.to_owned()));
            parts.extend(arguments.next().unwrap_or_default().0);
        }
        Self(parts)
    }

    /// Its hints, in order.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.0.iter().filter_map(|part| match part {
            Part::Hint(hint) => Some(hint),
            Part::Text(_) => None,
        })
    }

    /// Its text, in a front end's words.
    pub fn worded(&self, wording: Wording) -> String {
        let worded = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Hint(hint) => wording(hint),
        };
        self.0.iter().map(worded).collect()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<Hint> for Message {
    fn from(hint: Hint) -> Self {
        Self(vec![Part::Hint(hint)])
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Hint::Name(setting).into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Hint::to_string))
    }
}

impl std::error::Error for Message {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn an_error_keeps_the_hints_of_all_its_parts_and_typed_braces_stay_text() {
        let error = Error::input(message!("{} has no {}", "`{}`", Setting::Cap))
            .with_help(message!("try {}", Setting::Cap.to(3)))
            .while_doing(message!("in this {}", Hint::WordForJob));
        assert_eq!(error.to_string(), "in this job: `{}` has no `m`; try `m = 3`");
        assert_eq!(error.message().worded(|_| "?".into()), "in this ?: `{}` has no ?; try ?");
        let hints = [Hint::WordForJob, Hint::Name(Setting::Cap), Setting::Cap.to(3)];
        assert!(error.message().hints().eq(&hints));
    }
}
