//! Slices.

use std::path::Path;

use moore_nim::{
    Error, Grid, Result, Setting, message,
    slice::{Mark, Size},
};
use serde::Serialize;

use super::parts::Parameters;
use crate::{
    format::Format,
    picture::{self, Captions, MAX_TEXT_SIZE},
    report::Report,
};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    positions: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong: Option<usize>,
    file: Option<String>,
}

impl Report<'_> {
    /// Fails if [`Report::slice`] cannot draw a slice of this size.
    pub fn expect_slice(&self, size: Size) -> Result<()> {
        if self.format != Format::Text {
            return Err(Error::input(message!(
                "without {} a slice is drawn as text; `list` gives its values in other formats",
                Setting::Output
            )));
        }
        if size.width > MAX_TEXT_SIZE.width || size.height > MAX_TEXT_SIZE.height {
            return Err(Error::input(message!(
                "a slice of {} is too large for a terminal, which takes up to {}; give {} or {}",
                size.to_string(),
                MAX_TEXT_SIZE.to_string(),
                Setting::Output.to("FILE.png"),
                Setting::Output.to("FILE.svg")
            )));
        }
        Ok(())
    }

    /// Draws a small slice as text.
    pub fn slice(&mut self, grid: &Grid, captions: Captions) -> Result<()> {
        self.expect_slice(grid.slice.size())?;
        Ok(self.out.write_all(picture::text(grid, captions, self.provenance).as_bytes())?)
    }

    /// Writes a row that says what the picture in `file` shows.
    pub fn plotted(&mut self, grid: &Grid, file: &Path) -> Result<()> {
        self.picture_row(grid, Some(file))
    }

    /// [`Report::plotted`], for a picture that is in no file.
    pub fn pictured(&mut self, grid: &Grid) -> Result<()> {
        self.picture_row(grid, None)
    }

    fn picture_row(&mut self, grid: &Grid, file: Option<&Path>) -> Result<()> {
        self.row(&Row {
            parameters: Parameters::new(grid.slice.heaps(), None, &grid.game),
            positions: grid.count(|mark| mark != Mark::Blank),
            wrong: grid.rule.is_some().then(|| grid.count(Mark::is_error)),
            file: file.map(|file| file.display().to_string()),
        })
    }
}
