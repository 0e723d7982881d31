//! The size of one heap, however it is spelled.

use anyhow::{Result, anyhow, bail, ensure};
use moore_rules::Heap;

use super::excerpt;
use crate::cli::whole_number;

/// A word that is longer than this is not quoted in full.
const LONG_WORD: usize = 60;

/// Above this, a number that has been through floating point may have lost its last digits.
const EXACT_IN_A_FLOAT: Heap = 1 << 53;

pub(super) fn heap(word: &str) -> Result<Heap> {
    let shown = || excerpt(word);
    ensure!(word.len() <= LONG_WORD, "bad heap: {} is too long to be one", shown());
    refuse_grouped(word)?;
    let Some((whole, fraction, exponent)) = decimal(word) else {
        let word = word.replace('−', "-");
        return whole_number(&word).map_err(|problem| anyhow!("bad heap: {problem}"));
    };
    let Some((units, rest)) = fraction.split_at_checked(exponent) else {
        bail!("bad heap: {} may have been rounded; write all its digits", shown());
    };
    ensure!(rest.bytes().all(|digit| digit == b'0'), "bad heap: {} is not a whole number", shown());
    let heap = whole_number(&format!("{whole}{units}"));
    let heap = heap.map_err(|problem| anyhow!("bad heap: {problem}"))?;
    ensure!(
        heap < EXACT_IN_A_FLOAT,
        "bad heap: {} may have been rounded; write it as an integer",
        shown()
    );
    Ok(heap)
}

/// The digits before and after the point, and the exponent, of such as `3.0`, `3,0` and `1.2e+01`.
fn decimal(word: &str) -> Option<(&str, &str, usize)> {
    let (mantissa, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let is_decimal =
        whole != word && is_digits(whole) && fraction.bytes().all(|b| b.is_ascii_digit());
    is_decimal.then_some((whole, fraction, exponent.parse().ok()?))
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` could be one number with its thousands set apart, as `1,000` or `12 345` could.
pub(super) fn is_grouped(text: &str) -> bool {
    let mut groups = text.split(|c: char| ",.'’_".contains(c) || c.is_whitespace());
    let first = groups.next().unwrap_or_default();
    (is_digits(first) && first.len() <= 3 && !first.starts_with('0') && first != text)
        && groups.all(|group| is_digits(group) && group.len() == 3)
}

pub(super) fn refuse_grouped(text: &str) -> Result<()> {
    ensure!(
        !is_grouped(text),
        "{} is ambiguous: write a heap in digits alone, and put the same separator between all heaps",
        excerpt(text)
    );
    Ok(())
}

/// Whether a word was probably meant as a number. A date or a time was not.
pub(super) fn looks_numeric(word: &str) -> bool {
    let word = word.trim_start_matches(['-', '−', '+', '.', '(', '[', '{', '\'']);
    word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(['-', '/', ':'])
}
