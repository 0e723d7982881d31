//! Runs the binary.

use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use serde_json::Value;

pub struct Output {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

/// The binary with these arguments, which are quoted as in a shell.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_moore-nim"));
    command.args(shlex::split(arguments).expect("balanced quotes"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_with_input(folder: &Path, arguments: &str, input: &[u8]) -> Output {
    let mut child = command(arguments).current_dir(folder).spawn().unwrap();
    // The command may fail before it reads.
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    Output {
        status: output.status.code().unwrap_or_else(|| panic!("`{arguments}` was killed")),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Runs a shell script in which `nim` is the binary.
#[cfg(unix)]
pub fn shell(folder: &Path, script: &str) -> Output {
    let script = format!("nim() {{ '{}' \"$@\"; }}\n{script}", env!("CARGO_BIN_EXE_moore-nim"));
    let output = Command::new("bash").args(["-c", &script]).current_dir(folder).output().unwrap();
    Output {
        status: output.status.code().expect("the shell was killed"),
        out: String::from_utf8(output.stdout).unwrap(),
        errors: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run_in(folder: &Path, arguments: &str) -> Output {
    run_with_input(folder, arguments, b"")
}

pub fn run(arguments: &str) -> Output {
    run_in(&std::env::temp_dir(), arguments)
}

impl Output {
    /// Standard output, once the status is seen to be `status`.
    #[track_caller]
    pub fn expect(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}{}", self.out, self.errors);
        self.out
    }

    #[track_caller]
    pub fn rows(self, status: i32) -> Vec<Value> {
        self.expect(status).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts a failure with no result, and with `message` in what it says.
    #[track_caller]
    pub fn fails(self, status: i32, message: &str) {
        assert!(self.errors.contains(message), "no `{message}` in: {}", self.errors);
        assert_eq!(self.expect(status), "");
    }
}

/// The JSON rows of a command that succeeds.
#[track_caller]
pub fn rows(arguments: &str) -> Vec<Value> {
    run(&format!("{arguments} --format json")).rows(0)
}

/// The folder `seeds` of the repository.
pub const SEEDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../seeds");

/// The rows of a CSV file in `seeds`, by column.
pub fn seeds(name: &str) -> Vec<std::collections::BTreeMap<String, String>> {
    let path = Path::new(SEEDS).join(name);
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_path(path).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}
