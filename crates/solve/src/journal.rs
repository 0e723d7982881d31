//! Checkpoints. Each job has one file, which is replaced whole, so a kill at any moment leaves
//! either the last checkpoint or the one before. `docs/files.md` has the format.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufReader, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use moore_files::{NewFile, remove_abandoned_drafts};
use moore_rules::Observer;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{
    Search, SolveError,
    saved::{Subject, read_frame, write_frame},
    search::Method,
    sweep::{self, Kernel},
};

const MAGIC: &[u8; 8] = b"MOORECKP";
const VERSION: u32 = 1;

/// Checkpoints are a twentieth of the time so far apart, within these bounds, and never take more
/// than about a fifteenth of the time.
const LEAST_GAP: Duration = Duration::from_millis(500);
const GREATEST_GAP: Duration = Duration::from_secs(600);

/// An engine that can stop between two steps, and go on in another process.
pub(crate) trait Resumable {
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Makes a new engine for the same problem the one that wrote `input`.
    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError>;
}

/// What a checkpoint is for. Its hash names the file.
#[derive(Serialize, Deserialize, PartialEq)]
struct Job {
    subject: Subject,
    task: String,
    little_endian: bool,
}

#[derive(Serialize, Deserialize)]
struct Header {
    job: Job,
    /// The positions handed out so far.
    done: u64,
    /// The wavefront's number of low heaps, or 0 for the scalar kernel.
    low_heaps: usize,
    /// What the caller has made of those positions, as JSON.
    results: String,
}

pub(crate) struct Journal {
    path: PathBuf,
    header: Header,
    /// The engine's state, until it has been restored.
    saved_state: Option<BufReader<File>>,
    started: Instant,
    next_due: Instant,
    /// Held so that two runs of one job cannot write over each other.
    _lock: File,
}

impl Journal {
    /// The journal of `task` on the search's board, if the search keeps checkpoints.
    pub(crate) fn open(search: &Search<'_>, task: &Value) -> Result<Option<Self>, SolveError> {
        let Some((folder, label)) = &search.checkpoint else { return Ok(None) };
        let task = format!("{task} {:?} {label}", search.board().ceiling().heaps());
        let job = Job {
            subject: Subject::of(search),
            task,
            little_endian: cfg!(target_endian = "little"),
        };
        let name = format!(
            "{:016x}.checkpoint",
            xxh3_64(&serde_json::to_vec(&job).map_err(io::Error::from)?)
        );
        let path = folder.join(name);
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::create(path.with_extension("lock")))
            .map_err(at(folder))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(at(folder)(io::Error::other("another run of this job is using it")));
        }
        // A killed run may have left a draft. Release 0.1.0 names its draft `.partial`.
        remove_abandoned_drafts(&path);
        fs::remove_file(path.with_extension("partial")).ok();
        let (header, saved_state) =
            match File::open(&path) {
                Ok(file) => read(file, &job).map(|(header, state)| (header, Some(state))).map_err(
                    |error| match error {
                        SolveError::Damaged(fault) => SolveError::Damaged(format!(
                            "{}: {fault}; delete it to start afresh",
                            path.display()
                        )),
                        error => error,
                    },
                )?,
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    (Header { job, done: 0, low_heaps: 0, results: String::new() }, None)
                }
                Err(error) => return Err(at(&path)(error)),
            };
        if saved_state.is_some() {
            search.limits.resumed(header.done, search.board().positions());
        }
        let started = Instant::now();
        Ok(Some(Self {
            path,
            header,
            saved_state,
            started,
            next_due: started + LEAST_GAP,
            _lock: lock,
        }))
    }

    /// The positions that the saved results cover.
    pub(crate) fn done(&self) -> u64 {
        self.header.done
    }

    /// The saved results, if there are any.
    pub(crate) fn results<T: for<'de> Deserialize<'de>>(&self) -> Result<Option<T>, SolveError> {
        let results = self.saved_state.as_ref().map(|_| serde_json::from_str(&self.header.results));
        results
            .transpose()
            .map_err(|error| SolveError::Damaged(format!("{}: {error}", self.path.display())))
    }

    /// The method to go on with: that which the checkpoint was made by, or else `admitted`.
    pub(crate) fn method<'m>(
        &self,
        search: &Search<'_>,
        admitted: Method<'m>,
    ) -> Result<Method<'m>, SolveError> {
        let Method::Sweep(kernel) = admitted else {
            return Err(SolveError::Unsuitable("only the sweep keeps checkpoints".to_owned()));
        };
        if self.saved_state.is_none() || kernel.low_heaps() == self.header.low_heaps {
            return Ok(admitted);
        }
        let problem = search.problem(search.board());
        let kernel =
            sweep::Kernel::with_split(&problem, self.header.low_heaps, search.memory_limit())
                .ok_or_else(|| {
                    SolveError::Damaged(format!(
                        "{} names no kernel for this board",
                        self.path.display()
                    ))
                })?;
        let (needed, limit) = (kernel.memory(&problem), search.memory_limit());
        if needed > limit {
            Err(SolveError::Memory { needed, limit, largest_max: None })
        } else {
            Ok(Method::Sweep(kernel))
        }
    }

    /// A path for more of this job's data.
    pub(crate) fn sibling(&self, extension: &str) -> PathBuf {
        self.path.with_extension(extension)
    }

    /// Records that all `positions` are done.
    pub(crate) fn complete(&mut self, positions: u64, results: String) -> Result<(), SolveError> {
        (self.header.done, self.header.results) = (positions, results);
        self.write(None)
    }

    /// Deletes the checkpoint. If that fails it is still a valid one.
    pub(crate) fn discard(&self) {
        fs::remove_file(&self.path).ok();
    }

    fn write(&mut self, engine: Option<&dyn Resumable>) -> Result<(), SolveError> {
        let start = Instant::now();
        let written = NewFile::create(&self.path).map_err(io::Error::from).and_then(|file| {
            file.finish(|file| {
                let mut out = BufWriter::with_capacity(1 << 16, Hashing(file, Xxh3::new()));
                write_frame(&mut out, MAGIC, VERSION, &self.header)?;
                engine.map_or(Ok(()), |engine| engine.write_state(&mut out))?;
                let Hashing(file, hash) =
                    out.into_inner().map_err(io::IntoInnerError::into_error)?;
                file.write_all(&hash.digest().to_le_bytes())
            })
        });
        let gap = (self.started.elapsed() / 20).clamp(LEAST_GAP, GREATEST_GAP);
        self.next_due = Instant::now() + gap.max(15 * start.elapsed());
        Ok(written?)
    }
}

/// Checks the whole file, and returns its header and a reader of the state that follows.
fn read(file: File, job: &Job) -> Result<(Header, BufReader<File>), SolveError> {
    let (length, mut input) = (file.metadata()?.len(), BufReader::with_capacity(1 << 16, file));
    let header: Header = read_frame(&mut input, MAGIC, VERSION, length)?;
    let state = input.stream_position()?;
    input.rewind()?;
    let (mut hashing, mut recorded) = (Hashing(io::sink(), Xxh3::new()), [0; 8]);
    io::copy(&mut input.by_ref().take(length - 8), &mut hashing)?;
    input.read_exact(&mut recorded)?;
    if u64::from_le_bytes(recorded) != hashing.1.digest() || header.job != *job {
        return Err(SolveError::Damaged("it is truncated or altered".to_owned()));
    }
    input.seek(io::SeekFrom::Start(state))?;
    Ok((header, input))
}

/// Puts a path into an error about it.
pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> SolveError + '_ {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}

struct Hashing<W>(W, Xxh3);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&written| self.1.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A run's journal, if it has one, with the means to ask the caller for its results so far.
pub(crate) struct Course<'a> {
    pub journal: Option<&'a mut Journal>,
    pub results: &'a dyn Fn() -> io::Result<String>,
}

impl Course<'_> {
    pub(crate) fn unsaved() -> Self {
        Self { journal: None, results: &|| Ok(String::new()) }
    }

    /// Gives a new engine the saved state, if there is one, and returns the positions done.
    pub(crate) fn restore(
        &mut self,
        engine: Option<&mut dyn Resumable>,
    ) -> Result<u64, SolveError> {
        let Some(journal) = &mut self.journal else { return Ok(0) };
        if let (Some(mut state), Some(engine)) = (journal.saved_state.take(), engine) {
            engine.read_state(&mut state)?;
        }
        Ok(journal.header.done)
    }

    /// Writes a checkpoint if one is due, or if this is the `last_chance`.
    pub(crate) fn offer(
        &mut self,
        kernel: Kernel,
        done: u64,
        engine: Option<&dyn Resumable>,
        last_chance: bool,
    ) -> Result<(), SolveError> {
        let Some(journal) = self
            .journal
            .as_mut()
            .filter(|journal| last_chance || Instant::now() >= journal.next_due)
        else {
            return Ok(());
        };
        journal.header.low_heaps = kernel.low_heaps();
        (journal.header.done, journal.header.results) = (done, (self.results)()?);
        journal.write(engine)
    }
}

/// Reads one number of an engine's state, which must be at most `most`.
pub(crate) fn read_number(input: &mut dyn Read, most: u64) -> Result<u64, SolveError> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes)?;
    let number = Some(u64::from_le_bytes(bytes)).filter(|&number| number <= most);
    number.ok_or_else(|| SolveError::Damaged("the checkpoint does not fit its board".to_owned()))
}
