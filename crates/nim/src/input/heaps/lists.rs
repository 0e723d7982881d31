//! Lists of positions, as JSON, Python and NumPy write them: on one line or on many.

use moore_rules::Heap;

use super::{
    cells::Splitter,
    error::{Cause, Result, excerpt, refuse},
    row::Row,
};

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

const MAX_DEPTH: usize = 16;

/// Far more than the most heaps take, however they are spelled.
const MAX_POSITION_BYTES: usize = 1 << 16;

/// The brackets that are open. Each innermost list is a position.
#[derive(Default)]
pub(super) struct Lists {
    /// Each bracket that is still to close, and the line that opened it.
    open: Vec<(char, u64)>,
    /// The text of the last list opened, until a list within it opens or closes.
    innermost: Option<String>,
}

/// The lists in a line that has more brackets than one position needs, without a name before them.
pub(super) fn start(line: &str) -> Option<&str> {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && name.trim_end().chars().all(|c| c.is_alphanumeric() || "_.".contains(c))
    };
    let line = without_comment(line).trim();
    let value = line.split_once('=').filter(|(name, _)| is_name(name));
    let value = value.map_or(line, |(_, value)| value.trim_start());
    let lists = &value[value.find(OPENING)?..];
    let call = &value[..value.len() - lists.len()];
    // A title may have brackets too, but does not start with two.
    let is_numbers = || {
        lists[1..].trim_start().starts_with(OPENING)
            || lists.chars().all(|c| !c.is_alphabetic() || "eE".contains(c))
    };
    let is_nested = || lists.matches(OPENING).count() > 1 || !lists.contains(CLOSING);
    ((call.is_empty() || call.ends_with("array")) && is_nested() && is_numbers()).then_some(lists)
}

pub(super) fn without_comment(line: &str) -> &str {
    line.split_once('#').map_or(line, |(text, _)| text)
}

impl Lists {
    /// The line of the outermost bracket that is still open.
    pub(super) fn open_since(&self) -> Option<u64> {
        self.open.first().map(|&(_, line)| line)
    }

    /// Consumes `rest`, a part of `line`, up to the end of the next position. Gives that position
    /// and the line where it starts.
    pub(super) fn next(
        &mut self,
        splitter: &mut Splitter,
        line: u64,
        rest: &mut &str,
    ) -> Result<Option<(u64, Vec<Heap>)>> {
        while let Some(at) = rest.find(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
            let bracket = char::from(rest.as_bytes()[at]);
            self.take(&rest[..at])?;
            *rest = &rest[at + 1..];
            if let Some(kind) = OPENING.iter().position(|&opening| opening == bracket) {
                only_separators(&self.innermost.replace(String::new()).unwrap_or_default())?;
                if self.open.len() == MAX_DEPTH {
                    refuse!("the lists are nested more than {MAX_DEPTH} deep");
                }
                self.open.push((CLOSING[kind], line));
                continue;
            }
            let Some((_, start)) = self.open.pop_if(|(closing, _)| *closing == bracket) else {
                refuse!("`{bracket}` does not match the bracket before it");
            };
            if let Some(text) = self.innermost.take() {
                return Ok(Some((start, heaps(splitter, &text)?)));
            }
        }
        self.take(std::mem::take(rest))?;
        self.take("\n")?;
        Ok(None)
    }

    /// Takes text that has no brackets.
    fn take(&mut self, text: &str) -> Result<()> {
        let Some(innermost) = &mut self.innermost else { return only_separators(text) };
        if innermost.len() + text.len() > MAX_POSITION_BYTES {
            return Err(Cause::Limit(format!(
                "a list of heaps is longer than the limit of {MAX_POSITION_BYTES} bytes"
            )));
        }
        innermost.push_str(text);
        Ok(())
    }
}

fn only_separators(text: &str) -> Result<()> {
    let stray = text.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c));
    if !stray.is_empty() {
        refuse!("{} stands between lists; give each position its own brackets", excerpt(stray));
    }
    Ok(())
}

fn heaps(splitter: &mut Splitter, text: &str) -> Result<Vec<Heap>> {
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    // A list may have a heap on each line, or be wrapped, but a matrix has a position on each.
    let has_comma = |pair: &[&str]| pair[0].ends_with(',') || pair[1].starts_with(',');
    if !lines.windows(2).all(has_comma) {
        refuse!(
            "the lines in these brackets may be one position or several; give each position its own brackets"
        );
    }
    Row::of_position(splitter, &lines.join(" "))?.heaps(splitter)
}
