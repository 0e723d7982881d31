//! The version and the command, which let a result be cited.

use std::{ffi::OsStr, fmt};

use crate::format::Format;

/// The command may stand in a Markdown comment, which this would end.
const END_OF_COMMENT: &str = "-->";

/// What made a result. It reads as `Made by moore-nim 0.2.0: moore-nim census`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Provenance {
    pub(crate) version: &'static str,
    /// As a shell or Python reads it back, and on one line.
    pub(crate) command: String,
}

impl Provenance {
    /// That of the `moore-nim` command with these arguments.
    pub fn new(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut command = "moore-nim".to_owned();
        for argument in arguments {
            command.push(' ');
            command += &quoted(argument.as_ref().as_encoded_bytes());
        }
        Self { version: env!("CARGO_PKG_VERSION"), command }
    }

    /// That of a call in Python, such as `Game(k=2, m=3).discover(n=3)`. Only its strings may hold other than printable ASCII.
    pub fn of_call(call: &str) -> Self {
        let mut command = String::new();
        for letter in call.replace(END_OF_COMMENT, r"--\x3e").chars() {
            match letter {
                ' '..='~' => command.push(letter),
                _ => command += &format!(r"\U{:08x}", u32::from(letter)),
            }
        }
        Self { version: env!("CARGO_PKG_VERSION"), command }
    }

    /// What ends a table in `format`: a comment if it is meant for a document, and else nothing.
    pub(crate) fn signature(&self, format: Format) -> String {
        match format {
            Format::Markdown => format!("\n<!-- {self} -->\n"),
            Format::Latex => format!("% {self}\n"),
            _ => String::new(),
        }
    }
}

/// A word as a shell reads it back, in printable ASCII, which no format alters. A line break may end
/// a formula's comment, so it must not become a space.
fn quoted(word: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.,=/@:".contains(byte);
    let is_printable = |byte: &u8| matches!(byte, b' '..=b'~');
    let text = String::from_utf8_lossy(word);
    if !word.is_empty() && word.iter().all(is_plain) {
        text.into_owned()
    } else if word.iter().all(is_printable) && !text.contains(END_OF_COMMENT) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("$'{}'", word.escape_ascii().to_string().replace(END_OF_COMMENT, r"--\x3e"))
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Made by moore-nim {}: {}", self.version, self.command)
    }
}
