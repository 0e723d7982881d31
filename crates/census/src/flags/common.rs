//! The flags of every command.

use std::{io, time::Duration};

use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use moore_nim::{Limits, Machine, Observer};
use moore_report::Format;

use crate::ranks::Rank;

/// What every command takes of the memory limit: its flags, and the buffers of its input and output.
const COMMAND_BYTES: u64 = 448 << 10;

/// What a thread takes besides, for its queue of work.
const THREAD_BYTES: u64 = 8 << 10;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct CommonFlags {
    /// How results are printed
    #[arg(long, global = true, value_enum, default_value_t)]
    format: FormatFlag,
    /// The number of threads [default: all cores]
    #[arg(long, global = true, value_name = "T", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Refuse work that needs more memory, such as 4GiB [default: most of the free memory]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    pub memory_limit: Option<u64>,
    /// Give up after this long, in seconds or as in 90s, 5m or 2h [default: 60 for a proof, else none]
    #[arg(long, global = true, value_name = "TIME", value_parser = duration, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Print how each search or answer is planned, to standard error
    #[arg(long, global = true)]
    pub verbose: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FormatFlag {
    /// For a person
    #[default]
    Text,
    /// One object a line
    Json,
    /// Comma-separated, with a header
    Csv,
    /// Markdown tables
    Markdown,
    /// LaTeX tables and theorems, to be put in a document
    Latex,
    /// One self-contained page; for `census`, `atlas --report`, `prove`, `discover` and `verify`
    Html,
    /// The two columns of an OEIS b-file; for `count` over a range of --max or -n, or with --by
    Bfile,
}

impl CommonFlags {
    /// Runs `work` on the threads and under the limits that the flags and the machine allow. A `rank`
    /// has only its part of the machine.
    pub(crate) fn allot<'a, T: Send>(
        &self,
        observer: &'a dyn Observer,
        rank: Option<&Rank>,
        work: impl FnOnce(Limits<'a>) -> moore_nim::Result<T> + Send,
    ) -> moore_nim::Result<T> {
        let machine = rank.map_or_else(Machine::detect, |rank| rank.part_of(Machine::detect()));
        let threads = machine.threads(self.threads.map(usize::from));
        let memory = machine.memory_limit(self.memory_limit, threads);
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        let _thrift = crate::allocator::Thrift::under(memory);
        let limits = Limits::default()
            .with_memory(memory)
            .with_observer(observer)
            .holding(COMMAND_BYTES + threads as u64 * THREAD_BYTES)?;
        let pool = rayon::ThreadPoolBuilder::new().stack_size(Machine::STACK).num_threads(threads);
        let pool = pool.build().map_err(io::Error::other)?;
        pool.install(|| work(self.time_limit.map_or(limits, |time| limits.with_time(time))))
    }

    pub(crate) fn format(&self) -> Format {
        match self.format {
            FormatFlag::Text => Format::Text,
            FormatFlag::Json => Format::Json,
            FormatFlag::Csv => Format::Csv,
            FormatFlag::Markdown => Format::Markdown,
            FormatFlag::Latex => Format::Latex,
            FormatFlag::Html => Format::Html,
            FormatFlag::Bfile => Format::Bfile,
        }
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.trim().parse().ok().and_then(|number| Duration::try_from_secs_f64(number).ok());
    let duration = seconds.or_else(|| humantime::parse_duration(text).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a positive time, such as 30, 90s, 5m or 2h")
}

fn bytes(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>().map_err(|_| "give a size such as 512MiB or 4GiB")?;
    Ok(size.as_u64())
}
