//! The version and the command, which let a result be cited.

use std::{ffi::OsString, fmt};

/// Flags that change how a result is reached but never the result. They are left out, so that the
/// output is the same whatever they are.
const UNRECORDED: [&str; 3] = ["--threads", "--memory-limit", "--checkpoint"];

#[derive(Debug, Clone)]
pub(crate) struct Provenance {
    pub version: &'static str,
    /// Quoted for a shell, and on one line.
    pub command: String,
    arguments: Vec<OsString>,
}

impl Provenance {
    pub(crate) fn new(arguments: &[OsString]) -> Self {
        Self::leaving_out(&UNRECORDED, arguments)
    }

    /// The same, with no word of where or how the output is written.
    pub(crate) fn without_output(&self) -> Self {
        Self::leaving_out(
            &[&UNRECORDED[..], &["-o", "--output", "--format"]].concat(),
            &self.arguments,
        )
    }

    fn leaving_out(flags: &[&str], all: &[OsString]) -> Self {
        let mut words = vec!["moore-nim".to_owned()];
        let mut arguments = all.iter().skip(1).map(|word| word.to_string_lossy());
        while let Some(word) = arguments.next() {
            if flags.contains(&&*word) {
                arguments.next();
            } else if word.split_once('=').is_none_or(|(flag, _)| !flags.contains(&flag)) {
                words.push(quoted(&word.replace(char::is_control, " ")));
            }
        }
        Self {
            version: env!("CARGO_PKG_VERSION"),
            command: words.join(" "),
            arguments: all.to_vec(),
        }
    }
}

fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.,=/@:".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Made by moore-nim {}: {}", self.version, self.command)
    }
}
