//! The search for one game of an atlas, and the files that it leaves.

use std::{
    fs,
    path::{Path, PathBuf},
};

use moore_files::NewFile;
use moore_proof::{Certificate, Theorem};
use moore_rules::{Board, Game, Heap, Limits};
use moore_solve::Search;

use super::{
    entry::Entry,
    finder::Finder,
    open::OpenGame,
    shape::Shape,
    stated::Stated,
    subject::{Kind, Subject, record_text},
    survey::{self, Survey},
};
use crate::{
    discover::Discover,
    error::{Error, ErrorKind, Result},
    theorems::{Budget, at_most},
};

/// With no cap a position has far more options, so an open game is counted on a smaller board.
const UNCAPPED_POSITIONS: u64 = 200_000;

/// Only a board of one heap or two would go further.
const LARGEST_HEAP: Heap = 1_000;

/// A board that cannot be counted within the limits gives way to one this many times smaller.
const SHRINKING: u64 = 64;

pub(super) struct GameSearch<'a> {
    pub folder: &'a Path,
    pub subject: Subject,
    pub budget: Budget,
    pub made_by: &'a str,
    pub finder: Finder<'a>,
    pub limits: Limits<'a>,
}

impl GameSearch<'_> {
    /// The entry that the folder has, or else a new one, which is saved there.
    pub(super) fn run(&self) -> Result<Entry> {
        let Self { subject, budget, limits, .. } = self;
        let stem = subject.stem();
        for kind in [Kind::Certificate, Kind::Stated] {
            if self.path(kind).exists() {
                return Entry::read(self.folder, &stem, kind, self.finder, *limits);
            }
        }
        let path = self.path(Kind::Open);
        let earlier = path.exists().then(|| OpenGame::read(&path, &stem)).transpose()?;
        let mut open = match earlier.map(|(record, _)| record) {
            Some(record) if record.had(*budget) => record,
            earlier => {
                let mut discover = Discover::new(subject.game.clone(), subject.heaps);
                (discover.measure, discover.budget) = (subject.measure, *budget);
                discover.wants_leads = false;
                let discovered = discover.run(*limits)?;
                if let Ok(theorem) = discovered.theorem {
                    let shape = Shape::with(discovered.portrait, &theorem, *limits)?;
                    return self.save(theorem, shape);
                }
                // The end of the time for the whole work says nothing of this game.
                limits.check()?;
                let record =
                    OpenGame::new(subject, self.board()?, *budget, &discovered, self.made_by)
                        .keeping_the_best_of(earlier);
                NewFile::create(&path)?.write(record_text(&record))?;
                record
            }
        };
        if subject.game.is_by_counts() && open.max_steps < survey::steps(*budget) {
            self.add_regions(&mut open)?;
            NewFile::create(&path)?.write(record_text(&open))?;
        }
        Entry::read(self.folder, &stem, Kind::Open, self.finder, *limits)
    }

    fn path(&self, kind: Kind) -> PathBuf {
        kind.path(self.folder, &self.subject.stem())
    }

    fn save(&self, theorem: Theorem, shape: Shape) -> Result<Entry> {
        let stated = Stated::in_place_of(&theorem, &shape, self.made_by);
        let kind = if stated.is_some() { Kind::Stated } else { Kind::Certificate };
        let file = NewFile::create(&self.path(kind))?;
        match stated {
            Some(stated) => file.write(record_text(&stated))?,
            None => file.finish(|out| {
                Certificate::new(&theorem, self.made_by).write_json(out).map_err(Error::from)
            })?,
        }
        // If a record of the game as open stays, the theorem still takes precedence.
        fs::remove_file(self.path(Kind::Open)).ok();
        Entry::solved(theorem, shape, self.folder, &self.subject.stem(), kind)
    }

    /// The largest heap of the largest board of the budget that can be counted within the limits.
    fn board(&self) -> Result<Heap> {
        let Subject { game, heaps, .. } = &self.subject;
        let most =
            if game.reach().is_some() { Budget::DEFAULT.max_positions } else { UNCAPPED_POSITIONS };
        let mut positions = self.budget.max_positions.min(most);
        loop {
            let board = largest_board(game, *heaps, positions, LARGEST_HEAP)?;
            let max = board.max();
            let limits = at_most(self.limits, self.budget.time);
            match Search::new(game.clone(), board).with_limits(limits).tally().map_err(Error::from)
            {
                Ok(_) => return Ok(max),
                Err(error) if !matches!(error.kind(), ErrorKind::Time | ErrorKind::Limit) => {
                    return Err(error);
                }
                Err(_) if max == 0 => return Ok(0),
                Err(_) => positions /= SHRINKING,
            }
        }
    }

    fn add_regions(&self, open: &mut OpenGame) -> Result<()> {
        Board::new(self.subject.heaps, 0)?;
        let steps = survey::steps(self.budget);
        let mut survey = Survey::new(&self.subject, at_most(self.limits, self.budget.time));
        let found = survey.best(steps)?;
        self.limits.check()?;
        if !survey.is_cut_short {
            open.max_steps = steps;
        }
        // A search that was cut short may have found less than an earlier one.
        if !survey.is_cut_short || open.regions.is_empty() {
            open.regions = found;
        }
        Ok(())
    }
}

/// The largest board with at most so many `positions` and no heap above `most`, or else the smallest.
pub(super) fn largest_board(
    game: &Game,
    heaps: usize,
    positions: u64,
    most: Heap,
) -> Result<Board> {
    let is_small = |board: &Board| board.positions() <= positions;
    let boards = (1..=most).map_while(|max| game.board(heaps, max).ok().filter(is_small));
    Ok(boards.last().map_or_else(|| game.board(heaps, 0), Ok)?)
}
