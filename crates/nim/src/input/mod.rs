//! What users type and save: positions and formulas. `docs/input.md` has the rules.

mod heaps;
mod queue;
mod source;

use std::path::Path;

pub use heaps::{Cause, ReadError, whole_number};
use moore_formula::{Formula, MAX_LENGTH};
use moore_rules::{Heap, Limits};
pub use queue::Queue;

use crate::{
    error::{Doing, Error, ErrorKind, Result, require},
    rule::PARSED_BYTES,
};

/// UTF-16 takes two bytes for a character, so a longer file is past the limit in any encoding.
const MAX_FORMULA_FILE: u64 = 2 * MAX_LENGTH as u64 + 8;

/// The heaps of one position, in the order typed, from words such as `3 4 5`, `(3, 4, 5)`, `7of5` or `10**9`.
pub fn position(words: &[String]) -> Result<Vec<Heap>> {
    Ok(heaps::from_arguments(words)?)
}

/// The lines of standard input, as they are typed. Waiting for one heeds `limits`.
pub fn typed_lines(limits: Limits<'_>) -> Result<impl Iterator<Item = Result<String>>> {
    let source = source::Source::open(Path::new("-"), limits)?;
    Ok(heaps::lines(source, "standard input", limits).map(|line| Ok(line?)))
}

/// All the positions in a file, or in standard input for `-`. `note` is told of every row and
/// column that is passed over or may be misread.
pub fn positions(path: &Path, limits: Limits<'_>, note: &mut dyn FnMut(&str)) -> Result<Queue> {
    let name =
        if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
    let mut queue = Queue::default();
    let source = source::Source::open(path, limits)?;
    heaps::read(source, &name, &limits, note, &mut |_, heaps| queue.push(&heaps))?;
    Ok(queue)
}

/// Parses a formula, whose memory is then held in `limits`.
pub(crate) fn formula(text: &str, limits: &mut Limits<'_>) -> Result<Formula> {
    // A text that is too long is refused for that, and not for its memory.
    if text.len() <= MAX_LENGTH {
        *limits = limits.holding(PARSED_BYTES * text.len() as u64)?;
    }
    let formula = Formula::parse(text)?;
    refuse_xor_as_power(&formula.one_line())?;
    Ok(formula)
}

/// In Python `10^9` is 3, which nobody who types it means.
fn refuse_xor_as_power(formula: &str) -> Result<()> {
    let ends_word = |c: char| !c.is_alphanumeric() && c != '_';
    for (at, _) in formula.match_indices('^') {
        let base = formula[..at].rsplit(ends_word).next().unwrap_or_default();
        let exponent = formula[at + 1..].split(ends_word).next().unwrap_or_default();
        require!(
            !heaps::looks_like_a_power(base, exponent),
            "`{base}^{exponent}` is ambiguous: write {base}**{exponent} for the power, \
             or {base} ^ {exponent}, with spaces, for the nim-sum"
        );
    }
    Ok(())
}

/// [`formula`], from a file or a pipe.
pub(crate) fn formula_in(path: &Path, limits: &mut Limits<'_>) -> Result<Formula> {
    let text = moore_files::read_text(path, MAX_FORMULA_FILE)?;
    formula(&text, limits).doing(|| format!("in {}", path.display()))
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let kind = match &error.cause {
            Cause::Stop(stop) => ErrorKind::of_stop(stop),
            Cause::Io(error) => ErrorKind::Io(error.kind()),
            _ => ErrorKind::limit_if(error.is_limit()),
        };
        Self::new(kind, error)
    }
}
