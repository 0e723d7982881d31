//! The command line's grammar. Each command's own flags stand beside its code.

use std::ffi::OsString;

use clap::{
    Arg, CommandFactory, FromArgMatches, Parser,
    error::{ContextKind, ContextValue, ErrorKind},
};
use moore_nim::Formula;

use crate::{commands::Command, flags::CommonFlags, ranks};

/// Flags that people guess, each with what to write, which starts with the real flag.
const GUESSES: [(&[&str], &str); 8] = [
    (&["--k"], "-k"),
    (&["--m"], "-m"),
    (&["--n"], "-n"),
    (&["--subtract", "--subtraction", "--subtraction-set", "--amounts"], "--take"),
    (&["--losses", "--loss", "--losing", "--p-positions"], "--only loss"),
    (&["--wins", "--win", "--winning", "--n-positions"], "--only win"),
    (&["--grundy", "--nimber", "--sg"], "--value grundy"),
    (&["--remoteness"], "--value remoteness"),
];

/// What a command needs if it has the flag, and the flags that may stand in for it.
const NEEDED: [(&str, &[&str]); 3] = [
    ("heaps_per_move", &["touch", "moves", "circle", "table", "certificate"]),
    ("heaps", &["moves", "table"]),
    ("max", &["table"]),
];

/// Solves Moore's Nim with a capped move: from n heaps, take 1 to m counters from each of at most k.
#[derive(Parser)]
#[command(
    name = "moore-nim",
    bin_name = "moore-nim",
    version,
    max_term_width = 100,
    after_help = "Examples:
  moore-nim solve -k 2 -m 3 1 1 2 4                      # who wins, and how
  moore-nim check -n 4 --max 20 -k 2 -m 1 'g[3] == 0'    # where a guess is wrong
  moore-nim discover -n 5 --touch 2                      # the rule, with its proof
  moore-nim discover --help                              # each command's flags and examples

Exit status: 0 done, and any claim holds; 1 the claim is false; 2 bad input or an I/O failure; \
3 undecided, or past a limit."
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
        let grammar = Self::command().mut_subcommands(with_needs);
        let strict = grammar.clone().mut_subcommands(|command| {
            command.mut_args(|argument| {
                if argument.is_positional() {
                    argument.allow_hyphen_values(false)
                } else {
                    argument
                }
            })
        });
        let mut words = arguments.iter().filter_map(|word| word.to_str());
        let matches = strict.try_get_matches_from(arguments).or_else(|mut error| {
            let unknown = error.get(ContextKind::InvalidArg).map(ToString::to_string);
            let Some(unknown) = unknown.filter(|_| error.kind() == ErrorKind::UnknownArgument) else {
                return Err(error);
            };
            if unknown == ranks::FLAG {
                let reason = "--mpi is for `count`: ranks keep only their last few waves, and other commands need more\n";
                return Err(clap::Error::raw(ErrorKind::UnknownArgument, reason));
            }
            let command = words.clone().skip(1).find_map(|word| grammar.find_subcommand(word));
            if let Some(meant) = command.and_then(|command| meant_by(&unknown, command)) {
                error.remove(ContextKind::SuggestedArg);
                let tip = format!("write '{meant}'").into();
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
                return Err(error);
            }
            let is_flag = words.any(|word| word.starts_with(&unknown) && looks_like_a_flag(word));
            if is_flag { Err(error) } else { grammar.try_get_matches_from(arguments) }
        });
        Self::from_arg_matches(&matches.map_err(with_short_names)?)
    }
}

/// Has clap ask for all that a command needs at once. The commands share their flags, but not the
/// files that can stand in for them, so the flags cannot say this themselves.
fn with_needs(command: clap::Command) -> clap::Command {
    if matches!(command.get_name(), "census" | "atlas") {
        // These have boards and games of their own.
        return command;
    }
    let ids: Vec<clap::Id> = command.get_arguments().map(Arg::get_id).cloned().collect();
    command.mut_args(|flag| {
        let is_open = !flag.is_positional() && !flag.is_required_set();
        match NEEDED.iter().find(|(id, _)| is_open && flag.get_id() == id) {
            Some((_, others)) => flag.required_unless_present_any(
                ids.iter().filter(|id| others.contains(&id.as_str())).cloned(),
            ),
            None => flag,
        }
    })
}

/// Names the missing flags as the docs do.
fn with_short_names(mut error: clap::Error) -> clap::Error {
    if let Some(ContextValue::Strings(missing)) = error.get(ContextKind::InvalidArg) {
        let shorten = |flag: &String| {
            flag.replace("--heaps-per-move <K>", "-k <K> or --touch <COUNTS>")
                .replace("--heaps ", "-n ")
        };
        let missing = missing.iter().map(shorten).collect();
        error.insert(ContextKind::InvalidArg, ContextValue::Strings(missing));
        error.remove(ContextKind::Usage);
    }
    error
}

/// What to write for a flag that `command` lacks, if it has the one that was meant.
fn meant_by(unknown: &str, command: &clap::Command) -> Option<&'static str> {
    let (_, meant) = GUESSES.iter().find(|(guesses, _)| guesses.contains(&unknown))?;
    let name = meant.split(' ').next()?.trim_start_matches('-');
    let is_meant = |flag: &Arg| {
        flag.get_long() == Some(name)
            || flag.get_short().is_some_and(|short| name.chars().eq([short]))
    };
    command.get_arguments().any(is_meant).then_some(meant)
}

/// Whether a word that starts with `-` is a name, perhaps with a value after it, and no formula.
fn looks_like_a_flag(word: &str) -> bool {
    let name = word.split_once('=').map_or(word, |(name, _)| name);
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    is_name && (matches!(word, "-n" | "-k" | "-m" | "-x" | "-g") || Formula::parse(word).is_err())
}
