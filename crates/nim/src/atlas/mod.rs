//! An atlas: a folder with a file for each game, which is a certificate or the record of a search
//! that found neither a rule nor a diagram.

mod entry;
mod families;
mod gallery;
mod lean;
mod literature;
mod open;
mod regions;

use std::{
    fs,
    path::{Path, PathBuf},
};

use moore_files::NewFile;
use moore_proof::Certificate;
use moore_rules::{Board, Game, Limits, Play};

use self::open::OpenGame;
pub use self::regions::{ProvedRegion, SMALL_HEAP};
pub use self::{
    entry::{Entry, State},
    families::FamilyEntry,
    gallery::Gallery,
};
use crate::{
    discover::Discover,
    error::{Doing, Error, Result, require},
    theorems::{Budget, at_most},
};

const CERTIFICATE_SUFFIX: &str = ".json";
const OPEN_SUFFIX: &str = ".open.json";

/// A folder, and those of its games that have been checked. No file is taken on trust, and none is
/// checked twice.
#[derive(Debug)]
pub struct Atlas<'a> {
    folder: PathBuf,
    entries: Vec<Entry>,
    /// What is left beside the entries.
    limits: Limits<'a>,
    family_certificates: &'a str,
    lean_record: &'a str,
}

impl<'a> Atlas<'a> {
    /// The atlas in `folder`. Nothing is read yet.
    pub fn new(folder: &Path, limits: Limits<'a>) -> Self {
        Self {
            folder: folder.to_owned(),
            entries: Vec::new(),
            limits,
            family_certificates: crate::shipped::FAMILY_CERTIFICATES,
            lean_record: lean::SHIPPED,
        }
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

    /// The entry that the folder has for a game, or else a new one, which is saved there. An open
    /// game is searched again only if `budget` would take it further. `made_by` is for citing.
    pub fn find(
        &mut self,
        game: &Game,
        heaps: usize,
        budget: Budget,
        made_by: &str,
    ) -> Result<&Entry> {
        let folder = &self.folder;
        fs::create_dir_all(folder)
            .doing(|| format!("cannot make the folder {}", folder.display()))?;
        let stem = entry::stem(game, heaps);
        let proved = folder.join(format!("{stem}{CERTIFICATE_SUFFIX}"));
        let open = folder.join(format!("{stem}{OPEN_SUFFIX}"));
        if proved.exists() {
            return self.read(&proved, &stem);
        }
        let earlier = open.exists().then(|| OpenGame::read(&open)).transpose()?;
        if let Some(earlier) = &earlier {
            require_name(&open, &entry::stem(&earlier.game.game()?, earlier.n), &stem)?;
        }
        if !earlier.as_ref().is_some_and(|earlier| earlier.had(budget)) {
            let discover =
                Discover { budget, wants_leads: false, ..Discover::new(game.clone(), heaps) };
            let discovered = discover.run(self.limits)?;
            if let Ok(theorem) = discovered.theorem {
                NewFile::create(&proved)?.finish(|out| {
                    Certificate::new(&theorem, made_by).write_json(out).map_err(Error::from)
                })?;
                if earlier.is_some() {
                    // If this fails, the certificate still takes precedence.
                    fs::remove_file(open).ok();
                }
                return self.keep(Entry::solved(theorem, &proved)?);
            }
            // The end of the time for the whole work says nothing of this game.
            self.limits.check()?;
            let record = OpenGame::new(game, heaps, budget, &discovered, made_by)
                .keeping_the_best_of(earlier);
            NewFile::create(&open)?.write(record.to_json())?;
        }
        self.find_regions(&open, budget)?;
        self.read(&open, &stem)
    }

    /// Adds its largest regions to the record of an open game, unless it has had this budget.
    fn find_regions(&self, path: &Path, budget: Budget) -> Result<()> {
        let mut open = OpenGame::read(path)?;
        let steps = regions::steps(budget);
        if open.max_steps >= steps {
            return Ok(());
        }
        let game = open.game.game()?;
        Board::new(open.n, 0)?;
        let mut survey = regions::Survey::new(&game, open.n, at_most(self.limits, budget.time));
        let found = survey.best(steps)?;
        self.limits.check()?;
        if !survey.is_cut_short {
            open.max_steps = steps;
        }
        // A search that was cut short may have found less than an earlier one.
        if !survey.is_cut_short || open.regions.is_empty() {
            open.regions = found;
        }
        Ok(NewFile::create(path)?.write(open.to_json())?)
    }

    /// Checks every game in the folder that has not been checked: a certificate is proved again, and
    /// an open game is counted again.
    pub fn check_all(&mut self) -> Result<()> {
        let names = fs::read_dir(&self.folder).and_then(|files| {
            files.map(|file| Ok(file?.file_name().to_string_lossy().into_owned())).collect()
        });
        let mut names: Vec<String> =
            names.doing(|| format!("cannot read the folder {}", self.folder.display()))?;
        // A game's certificate sorts before any record of it as open.
        names.sort();
        for name in &names {
            let is_game = |stem: &&str| {
                stem.strip_prefix('n')
                    .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            };
            let stem = name
                .strip_suffix(OPEN_SUFFIX)
                .or(name.strip_suffix(CERTIFICATE_SUFFIX))
                .filter(is_game);
            if let Some(stem) =
                stem.filter(|&stem| self.entries.iter().all(|entry| entry.stem() != stem))
            {
                self.read(&self.folder.join(name), stem)?;
            }
        }
        self.entries.sort_by_cached_key(|Entry { game, heaps, .. }| {
            let is_misere = game.play() == Play::Misere;
            (
                game.take().cloned(),
                moore_rules::TouchEntry::list(game),
                is_misere,
                game.cap(),
                *heaps,
                game.heaps_per_move(),
            )
        });
        Ok(())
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

    fn read(&mut self, path: &Path, stem: &str) -> Result<&Entry> {
        let is_open = path.to_string_lossy().ends_with(OPEN_SUFFIX);
        let read = if is_open { Entry::read_open } else { Entry::read_certificate };
        let entry = read(path, self.limits)?;
        require_name(path, &entry.stem(), stem)?;
        self.keep(entry)
    }

    fn keep(&mut self, mut entry: Entry) -> Result<&Entry> {
        if let Some(rule) = entry.formula() {
            entry.is_checked_by_lean = lean::has_checked(self.lean_record, &entry.stem(), rule)?;
        }
        self.limits = self.limits.holding(entry.bytes())?;
        self.entries.push(entry);
        Ok(&self.entries[self.entries.len() - 1])
    }
}

/// Fails unless the game in the file at `path`, whose stem is `found`, is the one that is `named`.
fn require_name(path: &Path, found: &str, named: &str) -> Result<()> {
    require!(found == named, "{} is about another game than its name says", path.display());
    Ok(())
}
