//! The size of one heap, however it is spelled.

use moore_rules::{Heap, MAX_HEAPS};

use super::error::{Cause, Result, excerpt, refuse};

/// A word that is longer than this is not quoted in full.
const LONG_WORD: usize = 60;

/// Above this, a number that has been through floating point may have lost its last digits.
const EXACT_IN_A_FLOAT: Heap = 1 << 53;

/// A number in decimal digits or a power such as `10**9`, or why `text` is neither.
pub fn whole_number(text: &str) -> Result<u64, String> {
    let text = text.trim();
    let too_large = || format!("{text} is past the largest number, {}", u64::MAX);
    if let Some((base, exponent)) = digits_around("**", text) {
        let operands = base.parse::<u64>().ok().zip(exponent.parse().ok());
        return operands
            .and_then(|(base, exponent)| base.checked_pow(exponent))
            .ok_or_else(too_large);
    }
    text.parse().map_err(|_| match text {
        "" => "a number is missing".to_owned(),
        _ if is_digits(text) => too_large(),
        _ if text.strip_prefix('-').is_some_and(is_digits) => format!("{text} is negative"),
        _ if digits_around("^", text).is_some() => {
            format!("`{text}` is not one number; write a power as {}", text.replace('^', "**"))
        }
        _ => format!("`{}` is not a whole number", text.escape_debug()),
    })
}

fn digits_around<'a>(sign: &str, text: &'a str) -> Option<(&'a str, &'a str)> {
    text.split_once(sign).filter(|(left, right)| is_digits(left) && is_digits(right))
}

/// Whether `base^exponent` is how people write a large number, as `10^9`, `2^40` and `3^20` are.
pub fn looks_like_a_power(base: &str, exponent: &str) -> bool {
    match (base.parse::<Heap>(), exponent.parse::<u32>()) {
        (Ok(10), Ok(2..)) | (Ok(2), Ok(4..)) => true,
        (Ok(base @ 3..), Ok(exponent @ 8..)) => base.checked_pow(exponent).is_some(),
        _ => false,
    }
}

/// Whether the word shows that `^` stands for equal heaps in its position: nobody writes `1^4` for a power.
pub(super) fn is_plainly_equal_heaps(word: &str) -> bool {
    word.starts_with("1^")
}

/// Adds the heaps of one word to `heaps`: a single one, or seven of five for `7of5` and `5^7`.
/// `is_plain` is whether another word has shown what `^` means, which settles it for all but powers of ten.
pub(super) fn push_heaps(word: &str, is_plain: bool, heaps: &mut Vec<Heap>) -> Result<()> {
    let meaning = || {
        format!("{} stands for equal heaps, as 5^7 and 7of5 do for seven of five", excerpt(word))
    };
    let (count, size) = match (word.split_once("of"), word.split_once('^')) {
        (Some((count, size)), _) if is_digits(count) => (count, size),
        (_, Some((size, count))) if !is_digits(size) || !is_digits(count) => {
            refuse!("bad heap: {}, so it needs a whole number on each side", meaning())
        }
        (_, Some((size, count)))
            if (!is_plain || size == "10") && looks_like_a_power(size, count) =>
        {
            refuse!(
                "`{word}` is ambiguous: write {size}**{count} for one heap of that power, \
             or {count}of{size} for {count} heaps of {size}"
            )
        }
        (_, Some((size, count))) => (count, size),
        _ => return heap(word).map(|heap| heaps.push(heap)),
    };
    let count = count.parse().unwrap_or(usize::MAX);
    if count == 0 {
        refuse!("bad heap: {}, and there must be at least one", meaning());
    }
    if count > MAX_HEAPS.saturating_sub(heaps.len()) {
        return Err(Cause::Limit(format!(
            "{}, and that passes the limit of {MAX_HEAPS} heaps",
            meaning()
        )));
    }
    heaps.resize(heaps.len() + count, heap(size)?);
    Ok(())
}

pub(super) fn heap(word: &str) -> Result<Heap> {
    let bad = |problem| Cause::Invalid(format!("bad heap: {problem}"));
    if word.len() > LONG_WORD {
        refuse!("bad heap: {} is too long to be one", excerpt(word));
    }
    if is_digits(word) {
        return whole_number(word).map_err(bad);
    }
    refuse_grouped(word)?;
    let Some((whole, fraction, exponent)) = decimal(word) else {
        return whole_number(&word.replace('−', "-")).map_err(bad);
    };
    let Some((units, rest)) = fraction.split_at_checked(exponent) else {
        refuse!("bad heap: {} may have been rounded; write all its digits", excerpt(word));
    };
    if rest.bytes().any(|digit| digit != b'0') {
        refuse!("bad heap: {} is not a whole number", excerpt(word));
    }
    let heap = whole_number(&format!("{whole}{units}")).map_err(bad)?;
    if heap >= EXACT_IN_A_FLOAT {
        refuse!("bad heap: {} may have been rounded; write it as an integer", excerpt(word));
    }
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
    if is_grouped(text) {
        refuse!(
            "{} is ambiguous: write a heap in digits alone, and put the same separator between all heaps",
            excerpt(text)
        );
    }
    Ok(())
}

/// Whether a word was probably meant as a number. A date or a time was not.
pub(super) fn looks_numeric(word: &str) -> bool {
    let word = word.trim_start_matches(['-', '−', '+', '.', '(', '[', '{', '\'']);
    word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(['-', '/', ':'])
}
