//! Times commands, each in a process of its own so that its peak memory is its own.

use std::{
    ffi::OsStr,
    fs,
    io::{self, Write},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use crate::seeds::{Row, confirm};

/// What a run answered and what it cost. The igs adapter prints the same.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub positions: u64,
    pub losses: u64,
    pub value_sum: Option<u64>,
    pub seconds: f64,
    pub cpu_seconds: f64,
    pub peak_bytes: Option<u64>,
    pub output_bytes: u64,
    /// The other figures are those of the last row.
    pub losses_by_row: Vec<u64>,
}

impl Run {
    pub fn answer(&self) -> (u64, u64, Option<u64>) {
        (self.positions, self.losses, self.value_sum)
    }

    pub fn nanoseconds(&self) -> f64 {
        self.seconds * 1e9 / self.positions as f64
    }

    pub fn memory(&self) -> String {
        self.peak_bytes
            .map_or("not known".to_owned(), |bytes| format!("{} MiB", bytes.div_ceil(1 << 20)))
    }
}

/// Several runs of one command.
pub struct Timing {
    /// The one with the median time.
    pub run: Run,
    least_seconds: f64,
    most_seconds: f64,
}

impl Timing {
    pub fn of(mut runs: Vec<Run>) -> Self {
        runs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
        Self {
            least_seconds: runs[0].seconds,
            most_seconds: runs[runs.len() - 1].seconds,
            run: runs.swap_remove(runs.len() / 2),
        }
    }

    /// The median, and the range in brackets.
    pub fn seconds(&self) -> String {
        self.scaled(1.0)
    }

    /// The same, for a position.
    pub fn nanoseconds(&self) -> String {
        self.nanoseconds_on(self.run.positions)
    }

    /// The same, for a command that does not say how many `positions` it has searched.
    pub fn nanoseconds_on(&self, positions: u64) -> String {
        self.scaled(1e9 / positions as f64)
    }

    fn scaled(&self, scale: f64) -> String {
        let [median, least, most] = [self.run.seconds, self.least_seconds, self.most_seconds]
            .map(|seconds| seconds * scale);
        let decimals = [100.0, 10.0, 1.0].iter().filter(|&&limit| median < limit).count();
        format!("{median:.decimals$} ({least:.decimals$} to {most:.decimals$})")
    }
}

pub fn confirm_counts(flags: &str, expected: &Row, run: &Run) -> Result<()> {
    confirm(&format!("positions of `count {flags}`"), &expected["positions"], &run.positions)?;
    confirm(&format!("losses of `count {flags}`"), &expected["losses"], &run.losses).map(drop)
}

/// The command that measures `moore-nim` with these arguments, which are quoted as in a shell.
pub fn ours(arguments: &str) -> Result<Command> {
    measured_by(std::env::current_exe()?, arguments)
}

pub fn measured_by(xtask: impl AsRef<OsStr>, arguments: &str) -> Result<Command> {
    measured_with(xtask, &[], arguments)
}

/// [`ours`], as on a processor without AVX-512.
pub fn ours_without_avx512(arguments: &str) -> Result<Command> {
    measured_with(std::env::current_exe()?, &["--without-avx512"], arguments)
}

fn measured_with(xtask: impl AsRef<OsStr>, options: &[&str], arguments: &str) -> Result<Command> {
    let mut command = Command::new(xtask);
    command
        .arg("measure")
        .args(options)
        .arg("--")
        .args(shlex::split(arguments).context("a quote is left open")?);
    Ok(command)
}

/// Builds the igs adapter, and returns a way to run it.
pub fn igs() -> Result<impl Fn(&str) -> Command> {
    build("--manifest-path bench/igs/Cargo.toml --target-dir target/igs")?;
    Ok(|arguments: &str| {
        let mut command = Command::new("target/igs/release/igs-adapter");
        command.args(arguments.split(' '));
        command
    })
}

/// Runs this very task again, from the build that users install.
pub fn run_in_release_build() -> Result<()> {
    build("--package xtask")?;
    let status = Command::new("target/release/xtask").args(std::env::args_os().skip(1)).status()?;
    std::process::exit(status.code().unwrap_or(1))
}

pub fn build(arguments: &str) -> Result<()> {
    let cargo = std::env::var("CARGO").unwrap_or("cargo".into());
    succeed(&cargo, &format!("build --quiet --release --locked {arguments}"))
}

fn succeed(program: &str, arguments: &str) -> Result<()> {
    let status = Command::new(program).args(arguments.split(' ')).status()?;
    ensure!(status.success(), "`{program} {arguments}` failed");
    Ok(())
}

pub fn once(mut command: Command) -> Result<Run> {
    run(&mut command)
}

fn run(command: &mut Command) -> Result<Run> {
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Runs the commands in turn, `rounds` times over. Taking turns lets a noisy machine slow them all alike.
pub fn side_by_side<const N: usize>(rounds: usize, commands: [Command; N]) -> Result<[Timing; N]> {
    Ok(in_turn(rounds, commands)?.map(Timing::of))
}

/// [`side_by_side`] for commands on one thread. Their seconds are those of the processor, which other
/// work on the machine disturbs less.
pub fn by_cpu_time<const N: usize>(rounds: usize, commands: [Command; N]) -> Result<[Timing; N]> {
    let on_cpu = |run: Run| Run { seconds: run.cpu_seconds, ..run };
    Ok(in_turn(rounds, commands)?.map(|runs| Timing::of(runs.into_iter().map(on_cpu).collect())))
}

fn in_turn<const N: usize>(rounds: usize, mut commands: [Command; N]) -> Result<[Vec<Run>; N]> {
    let mut runs = [const { Vec::<Run>::new() }; N];
    for _ in 0..rounds {
        for (command, runs) in commands.iter_mut().zip(&mut runs) {
            runs.push(run(command)?);
            ensure!(
                runs[0].answer() == runs[runs.len() - 1].answer(),
                "{command:?} changed its answer"
            );
        }
    }
    Ok(runs)
}

/// Keeps the start of the output, and counts the rest.
#[derive(Default)]
struct Drain {
    start: Vec<u8>,
    bytes: u64,
}

impl Write for Drain {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.start.len() < 1 << 20 {
            self.start.extend(bytes);
        }
        self.bytes += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn measure_here(arguments: &[String], without_avx512: bool) -> Result<()> {
    if without_avx512 {
        moore_solve::forgo_avx512();
    }
    let is_count =
        arguments.first().is_some_and(|command| ["count", "check"].contains(&command.as_str()));
    let format = if is_count { &["--format", "json"][..] } else { &[] };
    let words = ["moore-nim"]
        .into_iter()
        .chain(arguments.iter().map(String::as_str))
        .chain(format.iter().copied());
    let mut out = Drain::default();
    let (start, cpu_start) = (Instant::now(), ProcessTime::try_now()?);
    let status = moore_census::run(words, &mut out, &mut io::stderr());
    let seconds = start.elapsed().as_secs_f64();
    let cpu_seconds = cpu_start.try_elapsed()?.as_secs_f64();
    // A rule that is wrong is scored all the same.
    ensure!(status <= 1, "the command exited with {status}");
    let rows = serde_json::Deserializer::from_slice(if is_count { &out.start } else { &[] });
    let rows: Vec<Run> = rows.into_iter().collect::<Result<_, _>>()?;
    let peak_bytes = field("/proc/self/status", "VmHWM")
        .and_then(|kilobytes| kilobytes.strip_suffix(" kB")?.parse::<u64>().ok());
    let run = Run {
        seconds,
        cpu_seconds,
        peak_bytes: peak_bytes.map(|peak| peak << 10),
        output_bytes: out.bytes,
        losses_by_row: rows.iter().map(|row| row.losses).collect(),
        ..rows.last().cloned().unwrap_or_default()
    };
    println!("{}", serde_json::to_string(&run)?);
    Ok(())
}

/// The processor, for a page of timings.
pub fn machine() -> String {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let name =
        field("/proc/cpuinfo", "model name").unwrap_or_else(|| std::env::consts::ARCH.to_owned());
    format!("{cores} cores of {name}")
}

/// Whether the system says that the processor lacks AVX-512.
pub fn lacks_avx512() -> bool {
    field("/proc/cpuinfo", "flags").is_some_and(|flags| !flags.contains("avx512"))
}

fn field(path: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    Some(text.lines().find(|line| line.starts_with(name))?.split_once(':')?.1.trim().to_owned())
}
