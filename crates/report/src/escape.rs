//! Keeps text as text in each format, whatever was typed.

use crate::format::Format;

/// Text for any format but JSON, which serde writes.
pub(crate) fn escaped(text: &str, format: Format) -> String {
    match format {
        Format::Csv => csv(text),
        Format::Markdown => markdown(text),
        Format::Latex => latex(text),
        Format::Html => html(text),
        _ => text.replace(char::is_control, " "),
    }
}

/// A CSV field. An apostrophe stops a spreadsheet from running what looks like its own formula.
fn csv(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}

fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    let mut previous = ' ';
    for c in text.chars() {
        // An underscore within a word starts no emphasis.
        if "\\`*[]<>|&~$".contains(c) || c == '_' && !previous.is_alphanumeric() {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
        previous = c;
    }
    escaped
}

fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // After `\\` these would be read as its arguments, and two hyphens as a dash.
            '[' | ']' | '*' => escaped.extend(['{', c, '}']),
            '-' if escaped.ends_with('-') => escaped.push_str("{}-"),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '|' => escaped.push_str(r"\textbar{}"),
            'è' => escaped.push_str(r"\`e"),
            _ if c.is_control() => escaped.push(' '),
            _ if c.is_ascii() => escaped.push(c),
            _ => escaped.push('?'),
        }
    }
    escaped
}

/// Lines of code as a LaTeX paragraph. A long word may break anywhere, so that it stays on the page.
pub(crate) fn latex_code(text: &str) -> String {
    const LONGEST_UNBROKEN: usize = 40;
    let word = |word: &str| {
        let letters: Vec<char> = word.chars().collect();
        let parts = letters.chunks(LONGEST_UNBROKEN).map(|part| latex(&String::from_iter(part)));
        parts.collect::<Vec<_>>().join(r"\allowbreak{}")
    };
    let line = |line: &str| {
        format!("\\mbox{{}}{}", line.split(' ').map(word).collect::<Vec<_>>().join(" "))
    };
    let lines: Vec<String> = text.lines().map(line).collect();
    format!(
        "\\begin{{flushleft}}\\upshape\\ttfamily\\small\n{}\n\\end{{flushleft}}",
        lines.join("\\\\\n")
    )
}

/// Text for HTML or XML, in an element or a quoted attribute.
pub(crate) fn html(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ if c.is_control() => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}
