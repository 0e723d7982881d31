//! The version and the command, which let a result be cited.

use std::{ffi::OsString, fmt};

/// Flags that change how a result is reached but never the result. They are left out, so that the
/// output is the same whatever they are.
const UNRECORDED: [&str; 3] = ["--threads", "--memory-limit", "--checkpoint"];

/// The command may stand in a Markdown comment, which this would end.
const END_OF_COMMENT: &str = "-->";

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
        let mut arguments = all.iter().skip(1).map(|word| word.as_encoded_bytes());
        while let Some(word) = arguments.next() {
            let after = |flag: &&str| word.strip_prefix(flag.as_bytes());
            match flags.iter().find_map(after) {
                Some([]) => drop(arguments.next()),
                Some([b'=', ..]) => {}
                _ => words.push(quoted(word)),
            }
            if word == b"--" {
                words.extend(arguments.by_ref().map(quoted));
            }
        }
        Self {
            version: env!("CARGO_PKG_VERSION"),
            command: words.join(" "),
            arguments: all.to_vec(),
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
