//! Splits a formula into tokens, and catches the habits of other languages.

use crate::{
    ErrorKind, FormulaError,
    error::{Mend, Result},
    span::Span,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(i128),
    Name(&'a str),
    /// An operator, a bracket or a keyword.
    Symbol(&'a str),
    End,
}

const KEYWORDS: [&str; 9] = ["and", "or", "not", "if", "else", "for", "in", "True", "False"];

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A symbol comes before those that it starts with.
const SYMBOLS: [&str; 26] = [
    "**", "//", "<<", ">>", "<=", ">=", "==", "!=", ":=", "+", "-", "*", "%", "&", "|", "^", "~",
    "<", ">", "(", ")", "[", "]", ",", ":", "=",
];

/// Text that is no part of the language, with what to write.
const MISTAKES: [(&str, &str); 18] = [
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("===", "write `==`"),
    ("=<", "write `<=`"),
    ("=>", "write `>=`"),
    ("<>", "write `!=`"),
    ("!", "write `not`"),
    ("/", "write `//`, which divides and rounds down; there are no fractions"),
    ("?", "write `a if condition else b`"),
    ("{", "there are no sets; write a list, as in `[1, 2]`"),
    (".", "there are only whole numbers, and no methods"),
    ("\\", "a line break needs no backslash"),
    ("≤", "write `<=`"),
    ("≥", "write `>=`"),
    ("≠", "write `!=`"),
    ("−", "write `-`, the hyphen"),
    ("×", "write `*`"),
    ("⊕", "write `^`"),
];

pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Span)>> {
    if let Some(start) = text.find('\0') {
        let message = "a formula cannot hold a NUL character, even in a comment";
        return Err(FormulaError::new(ErrorKind::Syntax, Span { start, end: start + 1 }, message));
    }
    let mut tokens = Vec::new();
    let mut start = text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len();
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let span = |len: usize| Span { start, end: start + len };
        let length_while = |keep: fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        start += if first.is_ascii_whitespace() {
            1
        } else if first.is_whitespace() || first == BYTE_ORDER_MARK {
            let message =
                format!("U+{:04X} is a kind of space that Python refuses", u32::from(first));
            let error = FormulaError::new(ErrorKind::Syntax, span(first.len_utf8()), message);
            return Err(error.help("type a plain space in its place"));
        } else if first == '#' {
            length_while(|c| c != '\n' && c != '\r')
        } else if first.is_ascii_alphanumeric() || first == '_' {
            let word = &rest[..length_while(|c| c.is_ascii_alphanumeric() || c == '_')];
            tokens.push((word_token(word, span(word.len()))?, span(word.len())));
            word.len()
        } else {
            let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
            let mistake = MISTAKES.into_iter().find(|(mistake, _)| {
                rest.starts_with(mistake)
                    && symbol.is_none_or(|symbol| symbol.len() < mistake.len())
            });
            let unexpected = |found: &str| {
                let message = format!("`{}` is not part of a formula", found.escape_debug());
                FormulaError::new(ErrorKind::Syntax, span(found.len()), message)
            };
            if let Some((mistake, help)) = mistake {
                return Err(unexpected(mistake).help(help));
            }
            let symbol = symbol.ok_or_else(|| unexpected(&rest[..first.len_utf8()]))?;
            tokens.push((Token::Symbol(symbol), span(symbol.len())));
            symbol.len()
        };
    }
    let end = tokens.last().map_or(0, |(_, span)| span.end);
    tokens.push((Token::End, Span { start: end, end }));
    Ok(tokens)
}

/// The tokens of a valid formula, with one space for each gap that holds anything but spaces.
pub(crate) fn one_line(text: &str) -> String {
    let mut line = String::new();
    let mut previous_end = None;
    for (_, span) in tokens(text).expect("the formula has been parsed") {
        let gap = previous_end.map_or("", |end| &text[end..span.start]);
        line += if gap.bytes().all(|byte| byte == b' ') { gap } else { " " };
        line += &text[span.start..span.end];
        previous_end = Some(span.end);
    }
    line
}

fn word_token(word: &str, span: Span) -> Result<Token<'_>> {
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(if KEYWORDS.contains(&word) { Token::Symbol(word) } else { Token::Name(word) });
    }
    let error = |message: &str| FormulaError::new(ErrorKind::Syntax, span, message);
    let (radix, digits) = match word.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &word[2..]),
        [b'0', b'o' | b'O', ..] => (8, &word[2..]),
        [b'0', b'b' | b'B', ..] => (2, &word[2..]),
        _ => (10, word),
    };
    if digits.ends_with('_') || digits.contains("__") {
        return Err(
            error("a `_` in a number must be followed by a digit").mended_by(Mend::DropUnderscores)
        );
    }
    let digits = digits.replace('_', "");
    match i128::from_str_radix(&digits, radix) {
        Ok(1..) if radix == 10 && digits.starts_with('0') => {
            Err(error("a number cannot start with 0"))
        }
        Ok(number) => Ok(Token::Number(number)),
        Err(problem) if *problem.kind() == std::num::IntErrorKind::PosOverflow => {
            Err(error("this number overflows 127 bits"))
        }
        Err(_) if word.contains('_') => {
            Err(error("this is not a whole number").mended_by(Mend::DropUnderscores))
        }
        Err(_) => Err(error("this is not a whole number")
            .help("a product needs `*`, and a power of ten is `10**6`")),
    }
}
