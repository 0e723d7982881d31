//! Reads positions as people type them.

use std::{
    fs::File,
    io::{self, BufRead, BufReader},
    path::Path,
};

use anyhow::{Context as _, Result, bail};
use moore_rules::{Heap, Position};

/// One position from the words of a command line.
pub(crate) fn from_arguments(words: &[String]) -> Result<Position> {
    parse(&words.join(" "))
}

/// The positions in a file, one a line. `-` is standard input.
pub(crate) fn from_file(path: &Path) -> Result<Vec<Position>> {
    let reader: Box<dyn BufRead> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
        ))
    };
    let mut positions = Vec::new();
    for (number, line) in (1..).zip(reader.lines()) {
        let line = line?;
        if !line.trim().is_empty() {
            positions
                .push(parse(&line).with_context(|| format!("{}, line {number}", path.display()))?);
        }
    }
    Ok(positions)
}

fn parse(text: &str) -> Result<Position> {
    let heaps: Result<Vec<Heap>> = text.split_whitespace().map(heap).collect();
    Ok(Position::new(heaps?)?)
}

fn heap(word: &str) -> Result<Heap> {
    match crate::cli::whole_number(word) {
        Ok(heap) => Ok(heap),
        Err(problem) => bail!("bad heap: {problem}"),
    }
}
