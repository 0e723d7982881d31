//! Splits a formula into tokens, and catches the habits of other languages.

use super::Span;
use crate::{ErrorKind, FormulaError, error::Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(i128),
    Name(&'a str),
    /// An operator, a bracket or a keyword.
    Symbol(&'a str),
    End,
}

const KEYWORDS: [&str; 9] = ["and", "or", "not", "if", "else", "for", "in", "True", "False"];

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
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let span = |len: usize| Span { start, end: start + len };
        let length_while = |keep: fn(char) -> bool| rest.find(|c| !keep(c)).unwrap_or(rest.len());
        start += if first.is_whitespace() || first == '\u{feff}' {
            first.len_utf8()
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
    let plain = word.replace('_', "").to_ascii_lowercase();
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter();
    let (digits, radix) = (prefixed
        .filter_map(|(prefix, radix)| Some((plain.strip_prefix(prefix)?, radix))))
    .next()
    .unwrap_or((&plain, 10));
    let error = |message: &str| FormulaError::new(ErrorKind::Syntax, span, message);
    match i128::from_str_radix(digits, radix) {
        Ok(1..) if radix == 10 && digits.starts_with('0') => {
            Err(error("a number cannot start with 0"))
        }
        Ok(number) => Ok(Token::Number(number)),
        Err(problem) if *problem.kind() == std::num::IntErrorKind::PosOverflow => {
            Err(error("this number overflows 127 bits"))
        }
        Err(_) => Err(error("this is not a whole number")
            .help("a product needs `*`, and a power of ten is `10**6`")),
    }
}
