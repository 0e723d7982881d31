//! What Markdown, LaTeX and lists in prose put around a row.

use std::borrow::Cow;

use super::number::is_digits;

const BULLETS: [char; 9] = ['-', '*', '+', '•', '◦', '‣', '·', '–', '—'];

/// Lines of LaTeX that start with one of these, and have no cells, only lay the table out.
const LAYOUT: [&str; 7] =
    [r"{\scriptsize", r"\begin{", r"\end{", r"\centering", r"\caption", r"\label", r"\cline"];

const RULES: [&str; 4] = [r"\hline", r"\toprule", r"\midrule", r"\bottomrule"];

/// What a line is, once its markup is gone.
pub(super) enum Line<'a> {
    /// Markup and nothing else.
    Layout,
    /// The rule that makes a header of the Markdown row above it.
    HeaderRule,
    /// The cells of a table's row, and their separator.
    Framed(Cow<'a, str>, char),
    Plain(&'a str),
}

#[derive(Default)]
pub(super) struct Markup {
    /// Whether LaTeX has been met, so that `%` starts a comment.
    is_latex: bool,
}

impl Markup {
    pub(super) fn strip<'a>(&mut self, line: &'a str) -> Line<'a> {
        let text = line.trim();
        if text.is_empty() || is_markdown_layout(text) {
            return if text.starts_with(['|', '-', ':']) && text.contains('|') {
                Line::HeaderRule
            } else {
                Line::Layout
            };
        }
        if let Some(cells) = text.strip_prefix('|') {
            return framed(cells, '|');
        }
        if LAYOUT.iter().any(|command| text.starts_with(command)) && !text.contains('&') {
            self.is_latex = true;
            return Line::Layout;
        }
        if !self.is_latex && !text.ends_with(r"\\") && !text.starts_with('\\') {
            return Line::Plain(line);
        }
        let text = RULES
            .iter()
            .fold(text, |text, rule| text.trim_start_matches(rule).trim_end_matches(rule).trim());
        if text.is_empty() || text.starts_with('%') {
            return Line::Layout;
        }
        match text.strip_suffix(r"\\") {
            Some(cells) => framed(cells, '&'),
            None if text.contains('&') => framed(text, '&'),
            None => Line::Plain(text),
        }
    }
}

/// A code fence, a comment, or the rule under a table's header.
fn is_markdown_layout(text: &str) -> bool {
    let is_fence =
        text.strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphabetic));
    let is_comment = text.strip_prefix("<!--").and_then(|rest| rest.split_once("-->"));
    let is_rule = text.chars().all(|c| "-|+: ".contains(c))
        && (text.contains("--") || text.contains('|') && text.contains('-'));
    is_fence || is_comment.is_some_and(|(_, after)| after.is_empty()) || is_rule
}

/// A backslash before the separator makes it text, which no heap contains.
fn framed(cells: &str, separator: char) -> Line<'_> {
    let escaped = format!("\\{separator}");
    let has_escape = cells.contains(&escaped);
    Line::Framed(
        if has_escape { cells.replace(&escaped, "/").into() } else { cells.into() },
        separator,
    )
}

/// The bullet or the number that starts an item of a list, and the rest of the line.
pub(super) fn list_item(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let (marker, rest) = line.split_once(char::is_whitespace)?;
    let is_label = |label: &str| {
        is_digits(label) || label.len() == 1 && label.starts_with(|c: char| c.is_ascii_alphabetic())
    };
    let enclosed = |open, close| marker.strip_prefix(open)?.strip_suffix(close);
    let is_marker = if let Some(label) = marker.strip_suffix('.') {
        // NumPy prints whole numbers as `3. 4. 5.`.
        is_label(label) && !rest.split_whitespace().next()?.ends_with('.')
    } else if let Some(label) = enclosed('(', ')').or(enclosed('[', ']')) {
        // In `[3], [4]` both are positions.
        is_label(label) && !rest.trim_start().starts_with(['(', '['])
    } else if let Some(label) = marker.strip_suffix([')', ':']) {
        is_label(label.trim_end_matches('.'))
    } else {
        marker.strip_prefix(BULLETS).is_some_and(str::is_empty)
    };
    let content = rest.split('#').next().unwrap_or_default();
    (is_marker && content.contains(char::is_alphanumeric)).then_some((marker, rest.trim_start()))
}
