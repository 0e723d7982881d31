//! Runs the jobs on an atlas's folder, and writes its index.

use std::{path::Path, time::Duration};

use moore_files::{NewFile, refuse_foreign};
use moore_nim::{Budget, Game, Measure, Result, atlas::Atlas};

use crate::{format::Format, report::Report};

const MARKDOWN_INDEX: &str = "index.md";
const HTML_INDEX: &str = "index.html";

impl Report<'_> {
    /// Rechecks every game in the folder, and writes the atlas.
    pub fn recheck_atlas(&mut self, folder: &Path) -> Result<()> {
        let mut atlas = Atlas::new(folder, self.limits);
        atlas.check_all()?;
        let galleries = if self.shows_pictures() { atlas.galleries()? } else { Vec::new() };
        let families = if self.has_reader() { atlas.families()? } else { Vec::new() };
        self.atlas(&families, atlas.entries(), &galleries)
    }

    /// Adds `measure` of `games` to the folder, with a row for each, and then saves its index there. `budget` is for
    /// each game, and the whole has no limit of time.
    pub fn extend_atlas(
        &mut self,
        folder: &Path,
        games: &[(usize, Game)],
        measure: Measure,
        budget: Budget,
    ) -> Result<()> {
        refuse_foreign_index(folder)?;
        self.limits = self.limits.with_time(Duration::MAX);
        let mut atlas = Atlas::new(folder, self.limits).with_measure(measure);
        let made_by = self.provenance.to_string();
        for (heaps, game) in games {
            self.entry(atlas.find(game, *heaps, budget, &made_by)?)?;
            self.flush()?;
        }
        atlas.check_all()?;
        let families = atlas.families()?;
        // The search may have taken hours.
        refuse_foreign_index(folder)?;
        let save = |name: &str, format, galleries: &[_]| {
            NewFile::create(&folder.join(name))?.finish(|out| {
                let index = Report::new(format, self.provenance, self.limits, out);
                index.complete(|index| index.atlas(&families, atlas.entries(), galleries))
            })
        };
        save(MARKDOWN_INDEX, Format::Markdown, &[])?;
        save(HTML_INDEX, Format::Html, &atlas.galleries()?)
    }
}

fn refuse_foreign_index(folder: &Path) -> Result<()> {
    for name in [MARKDOWN_INDEX, HTML_INDEX] {
        refuse_foreign(&folder.join(name), Report::is_atlas_page)?;
    }
    Ok(())
}
