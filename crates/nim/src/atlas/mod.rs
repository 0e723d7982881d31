//! An atlas: a folder with a file for each game. That is a certificate, the statement that the game
//! has a large automaton, or the record of a search that found no theorem.

mod entry;
mod families;
mod finder;
mod gallery;
mod lean;
mod literature;
mod open;
mod regions;
mod search;
mod shape;
mod stated;
mod subject;
mod survey;

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use moore_rules::{Game, Limits, Measure, Play, TouchEntry};

pub use self::{
    entry::{Entry, State},
    families::FamilyEntry,
    gallery::Gallery,
    literature::Credit,
    regions::{ProvedRegion, SMALL_HEAP, Solution},
    shape::Shape,
};
use self::{
    finder::Finder,
    search::GameSearch,
    subject::{Kind, Subject},
};
use crate::{
    error::{Doing, Error, Result, require},
    theorems::Budget,
};

/// A folder, and those of its games that have been checked. No file is taken on trust, and none is
/// checked twice.
#[derive(Debug)]
pub struct Atlas<'a> {
    folder: PathBuf,
    entries: Vec<Entry>,
    measure: Measure,
    /// What is left beside the entries.
    limits: Limits<'a>,
    family_certificates: &'a str,
    lean_record: &'a str,
    finder: Finder<'a>,
}

impl<'a> Atlas<'a> {
    /// The atlas in `folder`. Nothing is read yet.
    pub fn new(folder: &Path, limits: Limits<'a>) -> Self {
        Self {
            folder: folder.to_owned(),
            entries: Vec::new(),
            measure: Measure::Outcome,
            limits,
            family_certificates: crate::shipped::FAMILY_CERTIFICATES,
            lean_record: lean::SHIPPED,
            finder: Finder::default(),
        }
    }

    /// The same, in which [`Atlas::find`] seeks these values: outcomes or Grundy values.
    #[must_use]
    pub fn with_measure(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// The same with these families, a certificate on each line, in place of those that the library carries.
    #[must_use]
    pub fn with_families(self, certificates: &'a str) -> Self {
        Self { family_certificates: certificates, ..self }
    }

    /// The same with this record of what Lean has checked, in place of the one that the library carries.
    /// It is CSV with the columns `theorem`, `rule` and `checked`, and applies to the games read from now on.
    #[must_use]
    pub fn with_lean_record(self, record: &'a str) -> Self {
        Self { lean_record: record, ..self }
    }

    /// The same, which leaves in `folder` each automaton that it has to find again, and next time
    /// only proves it.
    #[must_use]
    pub fn with_cache(self, folder: &'a Path) -> Self {
        Self { finder: Finder { cache: Some(folder) }, ..self }
    }

    /// The entry that the folder has for a game, or else a new one, which is saved there. An open
    /// game is searched again only if `budget` would take it further. `made_by` is for citing.
    pub fn find(
        &mut self,
        game: &Game,
        heaps: usize,
        budget: Budget,
        made_by: &str,
    ) -> Result<&Entry> {
        let Self { ref folder, measure, finder, limits, .. } = *self;
        require!(
            measure != Measure::Remoteness,
            "an atlas holds outcomes or Grundy values, not remoteness"
        );
        require!(
            measure == Measure::Outcome || game.has_finite_moves(),
            "an atlas holds Grundy values only where they are bounded, and with no cap they are not"
        );
        let subject = Subject { game: game.clone(), heaps, measure };
        require!(
            subject.has_stem(),
            "of the games on labelled heaps, an atlas holds only circular Nim"
        );
        fs::create_dir_all(folder)
            .doing(|| format!("cannot make the folder {}", folder.display()))?;
        let entry = GameSearch { folder, subject, budget, made_by, finder, limits }.run()?;
        self.keep(entry)
    }

    /// Checks every game in the folder that has not been checked. A certificate is proved again, a
    /// stated automaton is found and proved again, and so are the regions of an open game.
    pub fn check_all(&mut self) -> Result<()> {
        let checked: HashSet<String> = self.entries.iter().map(Entry::stem).collect();
        for (stem, kind) in self.files()?.into_iter().filter(|(stem, _)| !checked.contains(stem)) {
            self.keep(Entry::read(&self.folder, &stem, kind, self.finder, self.limits)?)?;
        }
        self.entries.sort_by_cached_key(|entry| {
            let Entry { game, heaps, measure, .. } = entry;
            (
                game.is_labelled(),
                *measure == Measure::Grundy,
                game.take().cloned(),
                game.touch().is_some(),
                game.play() == Play::Misere,
                (game.cap().is_none(), game.cap()),
                *heaps,
                (game.heaps_per_move(), entry.circle(), TouchEntry::list(game)),
            )
        });
        Ok(())
    }

    /// Checks just the game with this [stem](Entry::stem), unless it has been checked.
    pub fn check(&mut self, stem: &str) -> Result<&Entry> {
        if let Some(known) = self.entries.iter().position(|entry| entry.stem() == stem) {
            return Ok(&self.entries[known]);
        }
        let kind = self.files()?.into_iter().find_map(|(own, kind)| (own == stem).then_some(kind));
        let missing = || Error::input(format!("{} has no game {stem}", self.folder.display()));
        self.keep(Entry::read(
            &self.folder,
            stem,
            kind.ok_or_else(missing)?,
            self.finder,
            self.limits,
        )?)
    }

    /// The stem of each game in the folder, and the kind of its file that counts.
    fn files(&self) -> Result<Vec<(String, Kind)>> {
        let names = fs::read_dir(&self.folder).and_then(|files| {
            files.map(|file| Ok(file?.file_name().to_string_lossy().into_owned())).collect()
        });
        let names: Vec<String> =
            names.doing(|| format!("cannot read the folder {}", self.folder.display()))?;
        let mut files: Vec<(&str, Kind)> = names.iter().filter_map(|name| Kind::of(name)).collect();
        files.sort();
        files.dedup_by_key(|(stem, _)| *stem);
        Ok(files.into_iter().map(|(stem, kind)| (stem.to_owned(), kind)).collect())
    }

    /// The games that have been checked. After [`Atlas::check_all`] they are in the order of a page.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The families that hold some game that has been checked. Each is proved again.
    pub fn families(&self) -> Result<Vec<FamilyEntry>> {
        let Self { family_certificates, lean_record, entries, limits, .. } = self;
        families::prove(family_certificates, lean_record, entries, *limits)
    }

    /// For each number of heaps, the density of each game's losses and a slice of it.
    pub fn galleries(&self) -> Result<Vec<Gallery<'_>>> {
        gallery::all(&self.entries, self.limits)
    }

    fn keep(&mut self, mut entry: Entry) -> Result<&Entry> {
        if entry.is_solved() {
            let rule = entry.formula();
            entry.is_checked_by_lean = lean::has_checked(self.lean_record, &entry.stem(), rule)?;
        }
        self.limits = self.limits.holding(entry.bytes())?;
        self.entries.push(entry);
        Ok(&self.entries[self.entries.len() - 1])
    }
}
