//! What a kernel must offer. A new one is a folder beside this file, and an entry in
//! [`KERNELS`](super::KERNELS).

use std::io::{self, Read, Write};

use moore_rules::Observer;

use super::{Problem, work::Work};
use crate::{
    SolveError,
    run::{Piece, Sink},
};

/// One form of the sweep.
pub(crate) trait Kernel: Sync {
    /// Its name in plans and checkpoints.
    fn name(&self) -> &'static str;

    /// Whether each of its steps is [`Step::InRankOrder`].
    fn keeps_rank_order(&self) -> bool;

    /// Each split with which it can solve `problem`, with the most waves at once that would pay.
    /// If there is none, what it needs, such as "a smaller cap".
    fn applies(&self, problem: &Problem) -> Result<Vec<Setting>, &'static str>;

    /// About how much it has to do, which gives a rough running time on one thread.
    fn work(&self, problem: &Problem, setting: Setting) -> Work;

    /// The peak bytes of working memory on the problem's threads, erring high.
    fn memory(&self, problem: &Problem, setting: Setting) -> f64;

    /// A sweep that has solved nothing yet.
    fn start(&self, problem: &Problem, setting: Setting) -> Result<Box<dyn Sweep>, SolveError>;
}

/// How a kernel is run. The values that it finds depend on neither field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Setting {
    /// The split, if the kernel has one. The layout of the state may depend on it.
    pub low_heaps: Option<usize>,
    /// At least 1. Fewer need less memory. The layout of the state must not depend on it.
    pub waves_at_once: usize,
}

impl Setting {
    /// That of a kernel with nothing to set.
    pub(super) const PLAIN: Self = Self { low_heaps: None, waves_at_once: 1 };

    /// The number of low heaps, for a kernel that has a split.
    pub(super) fn split(self) -> usize {
        self.low_heaps.expect("each setting that applies has a split")
    }
}

/// For [`Kernel::applies`]: fails with what the kernel `needs`, unless it has that.
pub(super) fn require(has: bool, needs: &'static str) -> Result<(), &'static str> {
    if has { Ok(()) } else { Err(needs) }
}

/// A kernel at work. It can stop between two steps, and go on in another process.
pub(crate) trait Sweep: Send {
    /// Takes one step. Once `sink` has said `Break` or `observer` has cancelled, it may leave the
    /// step unfinished, and cannot go on.
    fn advance(&mut self, sink: Sink<'_>, observer: &dyn Observer) -> Result<Step<'_>, SolveError>;

    /// On a [share](super::Share): adds to `mail[r]` the values of the last step that lie in the halo of rank `r`.
    fn post(&self, _mail: &mut [Vec<u8>]) {}

    /// On a share: completes the last step, with what each rank has posted to this one.
    fn collect(&mut self, _mail: &mut [&[u8]]) -> Result<(), SolveError> {
        Ok(())
    }

    /// Writes all that later steps need.
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Makes a new sweep, of the same problem and split, the one that wrote `input`.
    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError>;
}

/// What a step has solved.
pub(crate) enum Step<'a> {
    /// The ranks that follow those of the step before.
    InRankOrder(Piece<'a>),
    /// Some ranks, which went to the sink from any thread and in any order.
    SentToSink,
    /// Nothing, since nothing was left.
    Finished,
}

/// Reads one number of a sweep's state, which must be at most `most`.
pub(super) fn read_number(input: &mut dyn Read, most: u64) -> Result<u64, SolveError> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes)?;
    at_most(u64::from_le_bytes(bytes), most)
}

/// Fails unless a number of a state is at most `most`.
pub(super) fn at_most(number: u64, most: u64) -> Result<u64, SolveError> {
    let number = Some(number).filter(|&number| number <= most);
    number.ok_or_else(|| SolveError::Damaged("the checkpoint does not fit its board".to_owned()))
}
