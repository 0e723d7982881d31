//! A label as mathematics: `g0 - 2g3` has italic letters, subscripts and a minus sign.

/// The code that the fonts of a PDF file give to the minus sign. Latin-1 has no letter there.
pub(super) const MINUS: u8 = 0x7f;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Upright,
    Italic,
    Subscript,
}

/// Text in Latin-1. Any other letter becomes a question mark.
pub(super) fn latin_1(text: &str) -> Vec<u8> {
    let code = |letter: char| u8::try_from(letter).ok().filter(|_| !letter.is_control());
    text.chars().map(|letter| code(letter).unwrap_or(b'?')).collect()
}

/// Each letter of a label with its style. A letter that stands alone is a variable.
pub(super) fn letters(label: &str) -> Vec<(Style, u8)> {
    let codes = latin_1(label);
    let is_letter = |at: usize| codes.get(at).is_some_and(|&code| char::from(code).is_alphabetic());
    let mut letters: Vec<(Style, u8)> = Vec::new();
    for (at, &code) in codes.iter().enumerate() {
        let follows_a_letter = at > 0 && is_letter(at - 1);
        let follows_a_variable = letters.last().is_some_and(|last| last.0 != Style::Upright);
        letters.push(match code {
            b'0'..=b'9' if follows_a_variable => (Style::Subscript, code),
            b'-' if !follows_a_letter => (Style::Upright, MINUS),
            _ if is_letter(at) && !follows_a_letter && !is_letter(at + 1) => (Style::Italic, code),
            _ => (Style::Upright, code),
        });
    }
    letters
}

/// The width of a letter in Times, in thousandths of its size. It is exact for all that a label has
/// if it is centred or set to the right: digits, signs, `g` and `x`.
pub(super) fn width(code: u8) -> u16 {
    match code {
        b' ' | b',' | b'.' => 250,
        b'x' => 444,
        b'+' | b'=' | MINUS => 564,
        _ => 500,
    }
}

#[cfg(test)]
mod tests {
    use super::{Style::*, *};

    #[test]
    fn variables_are_italic_with_their_subscripts_and_words_are_not() {
        let styles = |label| letters(label).into_iter().map(|letter| letter.0).collect::<Vec<_>>();
        assert_eq!(
            styles("2g10 by"),
            [Upright, Italic, Subscript, Subscript, Upright, Upright, Upright]
        );
        assert!(styles("misère 10").iter().all(|&style| style == Upright));
        assert_eq!(letters("-5")[0], (Upright, MINUS));
    }
}
