//! Runs z3 as a subprocess, and reads its answer.

use std::{
    io::{self, ErrorKind, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use moore_rules::{Heap, Limits, Position, Stop};

use crate::{ProofError, Z3Failure};

const POLL: Duration = Duration::from_millis(5);

/// The bytes that are kept of each of z3's two outputs. An answer is far shorter.
const KEPT_BYTES: u64 = 1 << 13;

/// Larger limits overflow in z3.
const MAX_SECONDS: u64 = 1_000_000;
const MAX_MEBIBYTES: u64 = 1_000_000;

/// The status with which z3 says that its memory ran out.
const OUT_OF_MEMORY: i32 = 101;

/// A position at which the rule is inconsistent, or `None` if `problem` is unsatisfiable.
pub(crate) fn solve(
    problem: String,
    heaps: usize,
    limits: &Limits<'_>,
) -> Result<Option<Position>, ProofError> {
    let limits = limits.holding(problem.capacity() as u64 + 8 * KEPT_BYTES)?;
    let problem = Arc::new(problem);
    // Asking for a position where there is none is an error, and `unsat` counts only from a run
    // that has no error. So the position is asked for in a second run.
    match ask(&problem, String::new(), &limits)?.trim() {
        "unsat" => return Ok(None),
        "sat" => {}
        other => return Err(Z3Failure::Answered(other.to_owned()).into()),
    }
    let questions = (0..heaps).map(|heap| format!("(eval x{heap} :completion true)\n")).collect();
    let answer = ask(&problem, questions, &limits)?;
    let mut lines = answer.lines().map(str::trim).skip(1);
    let heaps: Option<Vec<Heap>> = (0..heaps).map(|_| lines.next()?.parse().ok()).collect();
    Ok(Some(Position::sorting(heaps.ok_or(Z3Failure::NoPosition)?)))
}

/// The output of a clean run: one that succeeds, and writes nothing to its standard error.
fn ask(
    problem: &Arc<String>,
    questions: String,
    limits: &Limits<'_>,
) -> Result<String, ProofError> {
    check(limits)?;
    let mut z3 = Process::start(limits).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Z3Failure::Missing,
        _ => not_run(error),
    })?;
    z3.feed(Arc::clone(problem), questions).map_err(not_run)?;
    let output = collect(z3.0.stdout.take().expect("it is piped")).map_err(not_run)?;
    let errors = collect(z3.0.stderr.take().expect("it is piped")).map_err(not_run)?;
    let status = loop {
        thread::sleep(POLL);
        let status = z3.0.try_wait().map_err(not_run)?;
        // Ctrl-C ends z3 as well, so this comes before its status is read as a failure.
        check(limits)?;
        if let Some(status) = status.filter(|_| output.is_finished() && errors.is_finished()) {
            break status;
        }
    };
    let text = |reader: Reader| reader.join().expect("reading does not panic").map_err(not_run);
    Ok(clean(status, text(output)?, &text(errors)?)?)
}

fn clean(status: ExitStatus, output: String, errors: &str) -> Result<String, Z3Failure> {
    if status.code() == Some(OUT_OF_MEMORY) || output.contains("out of memory") {
        Err(Z3Failure::Memory)
    } else if output.trim() == "timeout" {
        Err(Z3Failure::Time)
    } else if status.success() && errors.trim().is_empty() {
        Ok(output)
    } else {
        let words: Vec<&str> = errors.split_whitespace().chain(output.split_whitespace()).collect();
        let message =
            if words.is_empty() { "it wrote nothing".to_owned() } else { words.join(" ") };
        Err(Z3Failure::Failed { status, message })
    }
}

fn check(limits: &Limits<'_>) -> Result<(), ProofError> {
    limits.check().map_err(|stop| match stop {
        Stop::Time => Z3Failure::Time.into(),
        _ => stop.into(),
    })
}

fn not_run(error: io::Error) -> Z3Failure {
    Z3Failure::NotRun(error.to_string())
}

/// A run of z3, which is killed and reaped when this is dropped. The threads on its pipes end when
/// it does, and nothing waits for them.
struct Process(Child);

impl Process {
    fn start(limits: &Limits<'_>) -> io::Result<Self> {
        // z3 has a time limit of its own, so that it does not outlive us if we are killed.
        let seconds = limits.time_left().map(|left| left.as_secs().min(MAX_SECONDS) + 1);
        Command::new("z3")
            .arg("-in")
            .args(seconds.map(|seconds| format!("-T:{seconds}")))
            .arg(format!("-memory:{}", (limits.memory() >> 20).clamp(1, MAX_MEBIBYTES)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map(Self)
    }

    fn feed(&mut self, problem: Arc<String>, questions: String) -> io::Result<()> {
        let mut input = self.0.stdin.take().expect("it is piped");
        // Writing fails only if z3 has ended, and then its status says why.
        let write = move || {
            input.write_all(problem.as_bytes())?;
            input.write_all(questions.as_bytes())
        };
        thread::Builder::new().spawn(write).map(drop)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

type Reader = JoinHandle<io::Result<String>>;

/// Reads `pipe` to its end on a thread, and keeps the start.
fn collect(mut pipe: impl Read + Send + 'static) -> io::Result<Reader> {
    thread::Builder::new().spawn(move || {
        let mut kept = Vec::new();
        pipe.by_ref().take(KEPT_BYTES).read_to_end(&mut kept)?;
        io::copy(&mut pipe, &mut io::sink())?;
        Ok(String::from_utf8_lossy(&kept).into_owned())
    })
}
