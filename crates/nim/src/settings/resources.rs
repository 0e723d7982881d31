//! Threads, memory and time, as users allow them.

use std::{io, time::Duration};

use bytesize::ByteSize;
use moore_rules::{Limits, Observer};

use crate::{error::Result, machine::Machine, message::Message, theorems::Budget};

/// What a front end takes of the memory limit: its settings, and the buffers of its input and output.
const FRONT_END_BYTES: u64 = 448 << 10;

/// What a thread takes besides, for its queue of work.
const THREAD_BYTES: u64 = 8 << 10;

/// The settings of [`Limits`], and of the threads that work under them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resources {
    /// By default, one for each core.
    pub threads: Option<usize>,
    /// In bytes. By default, most of the free memory.
    pub memory_limit: Option<u64>,
    /// By default there is none, but each proof has its own.
    pub time_limit: Option<Duration>,
}

impl Resources {
    /// The most threads that a user may ask for.
    pub const MAX_THREADS: u16 = 1024;

    /// What the search for one game's theorem, or one proof, may spend.
    pub fn budget(&self) -> Budget {
        Budget { time: self.time_limit.unwrap_or(Budget::DEFAULT.time), ..Budget::DEFAULT }
    }

    /// The limits of a proof that starts now. With no limit of time, it has that of the default [`Budget`].
    pub fn for_one_proof(limits: Limits<'_>) -> Limits<'_> {
        if limits.time_left().is_some() { limits } else { limits.with_time(Budget::DEFAULT.time) }
    }

    /// Runs `work` on threads of its own, under the limits that these and `machine` allow.
    ///
    /// With glibc this tunes the allocator of the whole process, so that the limit holds for resident memory.
    pub fn allot<'a, T: Send>(
        &self,
        machine: &Machine,
        observer: &'a dyn Observer,
        work: impl FnOnce(Limits<'a>) -> Result<T> + Send,
    ) -> Result<T> {
        let threads = machine.threads(self.threads);
        let memory = machine.memory_limit(self.memory_limit, threads);
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        let _thrift = super::allocator::Thrift::under(memory);
        let limits = Limits::default()
            .with_memory(memory)
            .with_observer(observer)
            .holding(FRONT_END_BYTES + threads as u64 * THREAD_BYTES)?;
        let pool = rayon::ThreadPoolBuilder::new().stack_size(Machine::STACK).num_threads(threads);
        let pool = pool.build().map_err(io::Error::other)?;
        pool.install(|| work(self.time_limit.map_or(limits, |time| limits.with_time(time))))
    }
}

/// A time in seconds, or such as `90s` or `2h`.
pub fn duration(text: &str) -> Result<Duration, Message> {
    let seconds =
        text.trim().parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    let positive = duration.filter(|duration| !duration.is_zero());
    positive.ok_or_else(|| "give a positive time, such as 30, 90s, 5m or 2h".into())
}

/// A number of bytes, or such as `4GiB`.
pub fn bytes(text: &str) -> Result<u64, Message> {
    let size = text.parse::<ByteSize>().map_err(|_| "give a size such as 512MiB or 4GiB")?;
    Ok(size.as_u64())
}
