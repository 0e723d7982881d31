//! Reads positions as people type them and as spreadsheets save them.

mod header;
mod lines;
mod number;
mod reader;
mod row;

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context as _, Result};
use moore_rules::Position;

use self::{lines::Lines, reader::Reader, row::Row};

/// One position from the words of a command line.
pub(crate) fn from_arguments(words: &[String]) -> Result<Position> {
    Ok(Position::new(Row::split(&words.join(" "), None)?.heaps()?)?)
}

/// The positions in a file, one a line. `-` is standard input. `note` is told of every row and
/// column that is passed over.
pub(crate) fn from_file(path: &Path, note: &mut dyn FnMut(&str)) -> Result<Vec<Position>> {
    let (name, source): (_, Box<dyn Read>) = if path == Path::new("-") {
        ("standard input".to_owned(), Box::new(io::stdin().lock()))
    } else {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        (path.display().to_string(), Box::new(file))
    };
    let mut note = |message: &str| note(&format!("{name}, {message}"));
    let (mut lines, mut reader) = (Lines::new(source), Reader::new(&mut note));
    for number in 1_u64.. {
        let place = || format!("{name}, line {number}");
        let Some(line) = lines.read().with_context(place)? else { break };
        reader.read(number, &line).with_context(place)?;
    }
    reader.finish().with_context(|| name.clone())
}

/// The start of some input, quoted for a message.
fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let start: String = text.chars().take(SHOWN).collect();
    let cut = if start.len() < text.len() { "..." } else { "" };
    format!("`{}{cut}`", start.replace(char::is_control, " "))
}
