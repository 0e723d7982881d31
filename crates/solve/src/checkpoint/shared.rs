//! The checkpoint of a job that ranks share.
//!
//! Each rank writes its state to a file of its own, in the *slot* that is not in use. When all have, the
//! first rank names that slot in the job's [`Journal`]. So a kill at any moment leaves one whole set.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::Instant,
};

use moore_files::{Named, remove_abandoned_drafts};
use serde::{Deserialize, Serialize};

use super::{
    Journal,
    file::{self, Header, Job, Shared},
    journal::with_advice,
    pace::Pace,
};
use crate::{
    SolveError,
    error::at_path,
    format::Subject,
    sweep::{KernelId, Sweep},
    tally::SavedTally,
    team::Team,
};

/// What the first rank found in the folder.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Found {
    Nothing,
    Begun { kernel: KernelId, done: u64, slot: u8 },
    Finished(Vec<SavedTally>),
}

pub(crate) struct SharedJournal<'a> {
    team: &'a Team,
    /// Only the first rank has it.
    journal: Option<Journal>,
    /// The journal's, from which the ranks' files are named.
    path: PathBuf,
    subject: Subject,
    task: String,
    /// The slot in use, or the one before the first.
    slot: u8,
    pace: Pace,
}

impl<'a> SharedJournal<'a> {
    pub(crate) fn open(
        team: &'a Team,
        folder: &Path,
        subject: Subject,
        task: String,
        kernel: KernelId,
    ) -> Result<(Self, Found), SolveError> {
        let open =
            || Journal::open(folder, subject.clone(), task.clone(), kernel, Some(team.ranks()));
        let journal = (team.rank() == 0).then(open).transpose()?;
        let found = journal.as_ref().map_or(Ok(Found::Nothing), found_in)?;
        let found = team.gather("checkpoint found", &found)?.swap_remove(0);
        let path = folder.join(Job::new(subject.clone(), task.clone()).file_name());
        if !path.with_extension("lock").exists() {
            let folder = folder.display();
            return Err(SolveError::Unsuitable(format!(
                "all ranks must see the same folder {folder}"
            )));
        }
        let slot = if let Found::Begun { slot, .. } = found { slot } else { 1 };
        let opened = Self { team, journal, path, subject, task, slot, pace: Pace::start() };
        opened.clear(1 - slot);
        if !matches!(found, Found::Begun { .. }) {
            opened.clear(slot);
        }
        Ok((opened, found))
    }

    /// Gives `sweep` this rank's state at `done` positions of all ranks. Returns its own part of those, and its results.
    pub(crate) fn restore(
        &self,
        done: u64,
        sweep: &mut dyn Sweep,
    ) -> Result<(u64, String), SolveError> {
        let path = self.file(self.slot);
        let opened = File::open(&path)
            .map_err(|error| SolveError::Damaged(at_path(&path)(error).to_string()));
        let read = opened.and_then(|opened| {
            file::read(Named::new(&path, opened), &self.job(done)).map_err(|error| match error {
                SolveError::Damaged(fault) => {
                    SolveError::Damaged(format!("{}: {fault}", path.display()))
                }
                error => error,
            })
        });
        let (header, mut state) = read.map_err(with_advice(&self.path))?;
        sweep.read_state(&mut state.input)?;
        Ok((header.done, header.results))
    }

    /// The first rank keeps the time for all.
    pub(crate) fn is_due(&self) -> bool {
        self.journal.is_some() && self.pace.is_due()
    }

    /// Writes a checkpoint at `done` positions, of which this rank has `own`. All ranks call it together.
    pub(crate) fn write(
        &mut self,
        [done, own]: [u64; 2],
        results: String,
        kernel: KernelId,
        sweep: &dyn Sweep,
    ) -> Result<(), SolveError> {
        let start = Instant::now();
        let shared = Shared { ranks: self.team.ranks(), slot: 1 - self.slot };
        let header =
            Header { job: self.job(done), done: own, kernel, results, shared: Some(shared) };
        file::write(&self.file(shared.slot), &header, Some(sweep))?;
        self.team.wait("checkpoint written")?;
        if let Some(journal) = &mut self.journal {
            journal.set_kernel(header.kernel);
            journal.commit(done, shared)?;
        }
        self.team.wait("checkpoint named")?;
        self.clear(self.slot);
        self.slot = shared.slot;
        self.pace.written_in(start.elapsed());
        Ok(())
    }

    /// Leaves only the results, as a count on one machine does. All ranks call it together.
    pub(crate) fn complete(mut self, positions: u64, results: String) -> Result<(), SolveError> {
        self.journal.as_mut().map_or(Ok(()), |journal| journal.complete(positions, results))?;
        self.team.wait("checkpoint completed")?;
        self.clear(self.slot);
        Ok(())
    }

    fn file(&self, slot: u8) -> PathBuf {
        self.path.with_extension(format!("{}.{slot}.share", self.team.rank()))
    }

    /// No file of another rank or another moment passes for this one's.
    fn job(&self, done: u64) -> Job {
        let task =
            format!("{} rank {} of {} at {done}", self.task, self.team.rank(), self.team.ranks());
        Job::new(self.subject.clone(), task)
    }

    fn clear(&self, slot: u8) {
        remove_abandoned_drafts(&self.file(slot));
        fs::remove_file(self.file(slot)).ok();
    }
}

fn found_in(journal: &Journal) -> Result<Found, SolveError> {
    Ok(match journal.shared() {
        Some(Shared { slot, .. }) => {
            Found::Begun { kernel: journal.kernel().clone(), done: journal.done(), slot: slot % 2 }
        }
        None => journal.results()?.map_or(Found::Nothing, Found::Finished),
    })
}
