//! How a search will run, and why, in a form that can be printed and sent.

use std::{borrow::Cow, fmt, time::Duration};

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

/// How a board is searched.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Engine {
    /// One heap at a time, listing no moves, with the kernel that should be fastest.
    #[default]
    Sweep,
    /// The sweep, kept to its scalar kernel.
    ScalarSweep,
    /// The definition, by [`Memo`](crate::Memo). Only this engine exercises a move generator.
    Memo,
}

/// How a search will run, and why. It displays as one line.
///
/// ```
/// use moore_rules::{Board, Game};
/// use moore_solve::Search;
///
/// let plan = Search::new(Game::new(2, Some(2))?, Board::new(5, 255)?).with_threads(4).plan()?;
/// assert!(plan.to_string().starts_with("sweep, wavefront kernel"));
/// # Ok::<(), moore_solve::SolveError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// The engine, or `None` if the values are read from a saved table or a function.
    pub engine: Option<Engine>,
    /// The kernel that runs, if the engine is a sweep.
    pub kernel: Option<Candidate>,
    /// Why that is what runs.
    pub reason: Reason,
    /// All that were compared, the most promising first.
    pub candidates: Vec<Candidate>,
    /// The kernels that cannot solve this board.
    pub inapplicable: Vec<Inapplicable>,
    /// The threads that the search may use.
    pub threads: usize,
    /// The most bytes that the whole search needs.
    pub memory: u64,
    /// About how long it takes on one thread. Reading known values counts as no time.
    pub time_on_one_thread: Duration,
}

impl Plan {
    /// About how long the search takes on its threads.
    pub fn time(&self) -> Duration {
        let is_parallel = self.kernel.is_some();
        self.time_on_one_thread.div_f64(if is_parallel { self.threads as f64 } else { 1.0 })
    }
}

/// Why a [`Plan`] is as it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The caller's engine or table leaves no choice.
    Requested,
    /// No other kernel applies.
    OnlyKernel,
    /// It should be the fastest of those that fit the memory limit. Estimates are rough, so the
    /// scalar kernel is kept unless another promises to be clearly faster.
    FastestThatFits,
    /// The job goes on from a checkpoint that this kernel wrote.
    Checkpoint,
    /// No other engine plays a user's ruleset.
    OnlyEngine,
}

/// One way to run a kernel, with what it should cost.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The kernel's name, such as `scalar` or `wavefront`.
    pub name: Cow<'static, str>,
    /// The number of low heaps, for a kernel that splits positions.
    pub low_heaps: Option<usize>,
    /// How many waves are solved at once. It is 1 for a kernel that has none.
    pub waves_at_once: usize,
    /// The time on one thread, for comparing candidates. The model is fitted to full boards, where it
    /// is good to a factor of about two.
    pub nanoseconds: u64,
    /// What that time is made of: the name of each term of the model, and its number of units.
    pub work: Vec<(Cow<'static, str>, u64)>,
    /// The most bytes that the kernel itself needs.
    pub memory: u64,
    /// Whether that fits the limit, beside what else the search holds.
    pub fits: bool,
}

/// A kernel that cannot solve a board.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Inapplicable {
    /// The kernel's name.
    pub name: Cow<'static, str>,
    /// What it needs and does not have, such as "a smaller cap".
    pub needs: Cow<'static, str>,
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.engine {
            None => "reading known values",
            Some(Engine::Memo) => "memo",
            Some(Engine::Sweep | Engine::ScalarSweep) => "sweep",
        })?;
        if let Some(kernel) = &self.kernel {
            write!(f, ", {} kernel", kernel.name)?;
            if let Some(low_heaps) = kernel.low_heaps {
                write!(f, ", {}", Counted(low_heaps, "low heap"))?;
            }
            if kernel.waves_at_once > 1 {
                write!(f, ", {} waves at once", kernel.waves_at_once)?;
            }
        }
        let threads = Counted(self.threads, "thread");
        write!(f, ", {threads}, {}: {}", ByteSize(self.memory), self.reason)?;
        if self.candidates.len() > 1 {
            let mut separator = "; estimates for one thread: ";
            for candidate in &self.candidates {
                write!(f, "{separator}{candidate}")?;
                separator = ", ";
            }
        }
        let mut inapplicable = self.inapplicable.iter();
        inapplicable.try_for_each(|kernel| write!(f, "; {} needs {}", kernel.name, kernel.needs))
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Requested => "as requested",
            Self::OnlyKernel => "the only kernel that applies",
            Self::FastestThatFits => "the fastest that fits",
            Self::Checkpoint => "as in the checkpoint",
            Self::OnlyEngine => "the only search for such moves",
        })
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if let Some(low_heaps) = self.low_heaps {
            write!(f, " with {}", Counted(low_heaps, "low heap"))?;
        }
        write!(f, " {:.1?}", Duration::from_nanos(self.nanoseconds))?;
        if !self.fits {
            write!(f, " ({} does not fit)", ByteSize(self.memory))?;
        }
        Ok(())
    }
}

/// A number and a noun that agrees with it.
struct Counted(usize, &'static str);

impl fmt::Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(count, noun) = self;
        write!(f, "{count} {noun}{}", if *count == 1 { "" } else { "s" })
    }
}
