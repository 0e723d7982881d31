//! Times commands, each in a process of its own so that its peak memory is its own.

use std::{
    fs,
    io::{self, Write},
    process::Command,
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

/// What a run answered and what it cost. The igs adapter prints the same.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub positions: u64,
    pub losses: u64,
    pub value_sum: Option<u64>,
    pub seconds: f64,
    pub peak_bytes: Option<u64>,
    pub output_bytes: u64,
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

/// The command that measures `moore-nim` with these arguments.
pub fn ours(arguments: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["measure", "--"]).args(arguments.split_whitespace());
    Ok(command)
}

/// Builds the igs adapter, and returns a way to run it.
pub fn igs() -> Result<impl Fn(&str) -> Command> {
    let build = "build --quiet --release --locked --manifest-path bench/igs/Cargo.toml --target-dir target/igs";
    let cargo = std::env::var_os("CARGO").unwrap_or("cargo".into());
    ensure!(
        Command::new(cargo).args(build.split(' ')).status()?.success(),
        "the igs adapter did not build"
    );
    Ok(|arguments: &str| {
        let mut command = Command::new("target/igs/release/igs-adapter");
        command.args(arguments.split(' '));
        command
    })
}

/// Runs the commands in turn, `rounds` times over, and keeps the quickest run of each. Taking turns
/// lets a noisy machine slow them all alike.
pub fn side_by_side<const N: usize>(rounds: usize, mut commands: [Command; N]) -> Result<[Run; N]> {
    let mut best = [const { None::<Run> }; N];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let output = command.output()?;
            ensure!(
                output.status.success(),
                "{command:?} failed:\n{}",
                String::from_utf8_lossy(&output.stderr)
            );
            let run: Run = serde_json::from_slice(&output.stdout)?;
            ensure!(
                best.as_ref().is_none_or(|best| best.answer() == run.answer()),
                "{command:?} changed its answer"
            );
            if best.as_ref().is_none_or(|best| run.seconds < best.seconds) {
                *best = Some(run);
            }
        }
    }
    Ok(best.map(Option::unwrap_or_default))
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

pub fn measure_here(arguments: &[String]) -> Result<()> {
    let is_count = arguments.first().is_some_and(|command| command == "count");
    let format = if is_count { &["--format", "json"][..] } else { &[] };
    let words = ["moore-nim"]
        .into_iter()
        .chain(arguments.iter().map(String::as_str))
        .chain(format.iter().copied());
    let mut out = Drain::default();
    let start = Instant::now();
    let status = moore_census::run(words, &mut out, &mut io::stderr());
    let seconds = start.elapsed().as_secs_f64();
    ensure!(status == 0, "the command exited with {status}");
    let answer = if is_count {
        serde_json::from_slice(&out.start).context("not one count")?
    } else {
        Run::default()
    };
    let peak_bytes = field("/proc/self/status", "VmHWM")
        .and_then(|kilobytes| kilobytes.strip_suffix(" kB")?.parse::<u64>().ok());
    let run = Run {
        seconds,
        peak_bytes: peak_bytes.map(|peak| peak << 10),
        output_bytes: out.bytes,
        ..answer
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

fn field(path: &str, name: &str) -> Option<String> {
    let text = fs::read_to_string(path).ok()?;
    Some(text.lines().find(|line| line.starts_with(name))?.split_once(':')?.1.trim().to_owned())
}
