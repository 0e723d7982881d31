//! Slices.

use std::path::Path;

use moore_files::NewFile;
use moore_nim::{
    Error, Grid, Plot, Result, Setting, message,
    slice::{Mark, Size},
};
use serde::Serialize;

use super::parts::Parameters;
use crate::{
    format::Format,
    picture::{self, Captions, MAX_TEXT_SIZE, Picture},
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

enum FileType {
    Png,
    Svg,
    Pdf,
}

impl FileType {
    fn of(path: &Path) -> Result<Self> {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            Some(extension) if extension.eq_ignore_ascii_case("pdf") => Ok(Self::Pdf),
            _ => Err(Error::input(format!(
                "cannot tell what to write to {}: end it with .png or .svg, or with .pdf for a paper",
                path.display()
            ))),
        }
    }
}

impl Report<'_> {
    /// Fails if a slice of this size cannot be drawn as text.
    fn expect_slice(&self, size: Size) -> Result<()> {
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

    /// Runs a plot of a small slice, and draws it as text.
    pub fn slice(&mut self, plot: Plot, captions: Captions) -> Result<()> {
        self.vet_plot(&plot)?;
        self.expect_slice(plot.slice().size())?;
        let grid = plot.run(self.limits)?;
        Ok(self.out.write_all(picture::text(&grid, captions, self.provenance).as_bytes())?)
    }

    /// Runs a plot, saves its picture to any `path`, and writes a row that says what it shows.
    pub fn picture(
        &mut self,
        plot: Plot,
        captions: Captions,
        path: Option<&Path>,
    ) -> Result<Picture> {
        let file_type = path.map(FileType::of).transpose()?;
        self.vet_plot(&plot)?;
        let file = path.map(NewFile::create).transpose()?;
        let grid = plot.run(self.limits)?;
        let picture = Picture::new(&grid, captions, self.provenance, self.limits)?;
        match file.zip(file_type) {
            Some((file, FileType::Png)) => file.write(picture.png()?)?,
            Some((file, FileType::Svg)) => file.write(picture.svg())?,
            Some((file, FileType::Pdf)) => file.write(picture.pdf())?,
            None => {}
        }
        self.picture_row(&grid, path)?;
        Ok(picture)
    }

    fn vet_plot(&self, plot: &Plot) -> Result<()> {
        if let Some(warning) = plot.vet(self.limits)? {
            self.warn(warning.to_string());
        }
        Ok(())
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
