//! One job's checkpoint on disk: finding it, locking it, replacing it and deleting it.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Instant,
};

use moore_files::{Named, refuse_foreign, remove_abandoned_drafts};
use serde::de::DeserializeOwned;

use super::{
    file::{self, Header, Job, Shared, State},
    migration,
    pace::Pace,
};
use crate::{
    SolveError,
    error::at_path,
    format::Subject,
    sweep::{KernelId, Sweep},
};

pub(crate) struct Journal {
    path: PathBuf,
    header: Header,
    /// The sweep's state, until it has been restored.
    saved_state: Option<State>,
    pace: Pace,
    /// Held so that two runs of one job cannot write over each other.
    _lock: File,
}

impl Journal {
    /// The journal of `task` in `folder`. If there is no checkpoint yet, it starts with `kernel`.
    /// `ranks` is the number that share the job, if any do.
    pub(crate) fn open(
        folder: &Path,
        subject: Subject,
        task: String,
        kernel: KernelId,
        ranks: Option<usize>,
    ) -> Result<Self, SolveError> {
        let job = Job::new(subject, task);
        let path = folder.join(job.file_name());
        fs::create_dir_all(folder).map_err(at_path(folder))?;
        refuse_foreign_files(folder, &path)?;
        let lock = File::create(path.with_extension("lock")).map_err(at_path(folder))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(at_path(folder)(io::Error::other("another run of this job is using it")));
        }
        // A killed run may have left a draft.
        remove_abandoned_drafts(&path);
        migration::remove_old_draft(&path);
        let (header, saved_state) = match File::open(&path) {
            Ok(opened) => {
                let (header, state) =
                    file::read(Named::new(&path, opened), &job).map_err(with_advice(&path))?;
                let writers = header.shared.map(|shared| shared.ranks);
                // A finished count serves anyone.
                if writers != ranks && (writers.is_some() || !state.is_empty) {
                    let writers = writers
                        .map_or("without MPI".into(), |ranks| format!("by MPI with -np {ranks}"));
                    return Err(SolveError::Unsuitable(format!(
                        "{} was written {writers}, and only the same can go on from it; another folder starts afresh",
                        path.display()
                    )));
                }
                (header, Some(state))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                (Header { job, done: 0, kernel, results: String::new(), shared: None }, None)
            }
            Err(error) => return Err(at_path(&path)(error)),
        };
        Ok(Self { path, header, saved_state, pace: Pace::start(), _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// A path for more of this job's data.
    pub(crate) fn sibling(&self, extension: &str) -> PathBuf {
        self.path.with_extension(extension)
    }

    /// The kernel that the job runs on.
    pub(crate) fn kernel(&self) -> &KernelId {
        &self.header.kernel
    }

    /// Whether a checkpoint was found, and has yet to be restored.
    pub(crate) fn is_resumed(&self) -> bool {
        self.saved_state.is_some()
    }

    /// The positions that the saved results cover.
    pub(crate) fn done(&self) -> u64 {
        self.header.done
    }

    /// The saved results, if there are any.
    pub(crate) fn results<T: DeserializeOwned>(&self) -> Result<Option<T>, SolveError> {
        let results = self.is_resumed().then(|| serde_json::from_str(&self.header.results));
        results
            .transpose()
            .map_err(|error| SolveError::Damaged(format!("{}: {error}", self.path.display())))
    }

    /// Records that all `positions` are done.
    pub(crate) fn complete(&mut self, positions: u64, results: String) -> Result<(), SolveError> {
        self.header.shared = None;
        self.write(positions, results, None)
    }

    /// Which files of the ranks hold the checkpoint, if any do.
    pub(super) fn shared(&self) -> Option<Shared> {
        self.header.shared
    }

    /// Records that the ranks' files of `shared` are whole, and cover `done` positions.
    pub(super) fn commit(&mut self, done: u64, shared: Shared) -> Result<(), SolveError> {
        self.header.shared = Some(shared);
        self.write(done, String::new(), None)
    }

    /// Sets the kernel of a job that has not begun.
    pub(super) fn set_kernel(&mut self, kernel: KernelId) {
        self.header.kernel = kernel;
    }

    /// Deletes the checkpoint. If that fails it is still a valid one.
    pub(crate) fn discard(&self) {
        fs::remove_file(&self.path).ok();
    }

    pub(super) fn is_due(&self) -> bool {
        self.pace.is_due()
    }

    pub(super) fn take_state(&mut self) -> Option<State> {
        self.saved_state.take()
    }

    pub(super) fn write(
        &mut self,
        done: u64,
        results: String,
        sweep: Option<&dyn Sweep>,
    ) -> Result<(), SolveError> {
        self.header.done = done;
        self.header.results = results;
        let start = Instant::now();
        file::write(&self.path, &self.header, sweep)?;
        self.pace.written_in(start.elapsed());
        Ok(())
    }
}

/// Fails if a file that no run wrote has one of the names that go with `checkpoint`. A run makes an
/// empty lock before any other file, and leaves it there.
fn refuse_foreign_files(folder: &Path, checkpoint: &Path) -> io::Result<()> {
    let lock = checkpoint.with_extension("lock");
    refuse_foreign(&lock, str::is_empty)?;
    if lock.exists() || checkpoint.exists() {
        return Ok(());
    }
    for file in fs::read_dir(folder)? {
        let path = file?.path();
        if path != lock && path.file_prefix() == checkpoint.file_prefix() {
            refuse_foreign(&path, |_| false)?;
        }
    }
    Ok(())
}

/// Says of a damaged checkpoint where it is, and what to do.
pub(super) fn with_advice(path: &Path) -> impl Fn(SolveError) -> SolveError + '_ {
    move |error| match error {
        SolveError::Damaged(fault) => {
            SolveError::Damaged(format!("{}: {fault}; delete it to start afresh", path.display()))
        }
        error => error,
    }
}
