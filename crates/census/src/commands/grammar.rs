//! The command line's grammar. Each command's own flags stand beside its code.

use std::ffi::OsString;

use clap::{
    CommandFactory, FromArgMatches, Parser,
    error::{ContextKind, ErrorKind},
};
use moore_nim::Formula;

use super::Command;
use crate::{flags::CommonFlags, ranks};

/// Solves Moore's Nim with a capped move: from n heaps, take 1 to m counters from each of at most k.
#[derive(Parser)]
#[command(
    name = "moore-nim",
    bin_name = "moore-nim",
    version,
    max_term_width = 100,
    after_help = "Exit status: 0 done, and any claim holds; 1 the claim is false; 2 bad input or an \
                  I/O failure; 3 undecided, or past a limit."
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: CommonFlags,
}

impl Cli {
    /// Parses a command line. A formula may start with `-`, so a flag that the command lacks would
    /// pass for one. A stricter reading comes first, to catch those.
    pub(crate) fn read(arguments: &[OsString]) -> Result<Self, clap::Error> {
        let strict = Self::command().mut_subcommands(|command| {
            command.mut_args(|argument| {
                if argument.is_positional() {
                    argument.allow_hyphen_values(false)
                } else {
                    argument
                }
            })
        });
        match strict.try_get_matches_from(arguments) {
            Ok(matches) => Self::from_arg_matches(&matches),
            Err(error) if error.kind() == ErrorKind::UnknownArgument => {
                let unknown = error.get(ContextKind::InvalidArg).map(ToString::to_string);
                if unknown.as_deref() == Some(ranks::FLAG) {
                    let reason = "--mpi is for `count`: ranks keep only their last few waves, and other commands need more\n";
                    return Err(clap::Error::raw(ErrorKind::UnknownArgument, reason));
                }
                let mut words = arguments.iter().filter_map(|word| word.to_str());
                let is_flag = unknown.is_some_and(|unknown| {
                    words.any(|word| word.starts_with(&unknown) && looks_like_a_flag(word))
                });
                if is_flag { Err(error) } else { Self::try_parse_from(arguments) }
            }
            Err(error) => Err(error),
        }
    }
}

/// Whether a word that starts with `-` is a name, perhaps with a value after it, and no formula.
fn looks_like_a_flag(word: &str) -> bool {
    let name = word.split_once('=').map_or(word, |(name, _)| name);
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    is_name && (matches!(word, "-n" | "-k" | "-m" | "-x" | "-g") || Formula::parse(word).is_err())
}
