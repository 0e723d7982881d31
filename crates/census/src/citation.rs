//! The command line as a result cites it.

use std::ffi::OsString;

use moore_report::Provenance;

/// Flags that change how a result is reached but never the result. They are left out, so that the
/// output is the same whatever they are.
const UNRECORDED: [&str; 3] = ["--threads", "--memory-limit", "--checkpoint"];

/// Such flags that take no value.
const UNRECORDED_SWITCHES: [&str; 2] = ["--verbose", "--mpi"];

/// Cites `arguments`, whose first is the program's name, without `left_out` and their values.
pub(crate) fn cite(arguments: &[OsString], left_out: &[&str]) -> Provenance {
    let mut kept = Vec::new();
    let mut words = arguments.iter().skip(1);
    while let Some(word) = words.next() {
        let after = |flag: &&str| word.as_encoded_bytes().strip_prefix(flag.as_bytes());
        match UNRECORDED.iter().chain(left_out).find_map(after) {
            Some([]) => drop(words.next()),
            Some([b'=', ..]) => {}
            _ if UNRECORDED_SWITCHES.iter().any(|switch| word == switch) => {}
            _ => kept.push(word),
        }
        if word == "--" {
            kept.extend(words.by_ref());
        }
    }
    Provenance::new(kept)
}
