//! The examples of the READMEs and the docs, run as they are shown. They are what is promised to
//! programs. Those in Rust run as doctests, and in an `sh` block each `moore-nim` line must succeed.
//!
//! In a `console` block, the lines below `$ moore-nim ...` are its standard output and then its standard
//! error. A line `...` stands for any run of lines, and a last line `[exit N]` for a status other than 0.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::run_in;

#[derive(Debug, PartialEq)]
struct Example<'a> {
    arguments: &'a str,
    shown: Vec<&'a str>,
    status: i32,
}

/// The READMEs and the pages directly under `docs`.
fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let inside = |name| fs::read_dir(root.join(name)).unwrap().map(|entry| entry.unwrap().path());
    let docs = inside("docs").filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let readmes = inside("crates").chain([root.clone()]).map(|folder| folder.join("README.md"));
    docs.chain(readmes.filter(|path| path.exists())).collect()
}

/// The fenced blocks of a page: what follows the opening fence, and the lines.
fn blocks(page: &str) -> Vec<(&str, Vec<&str>)> {
    let (mut blocks, mut lines) = (Vec::new(), page.lines().map(str::trim_end));
    while let Some(fence) = lines.find(|line| line.trim_start().starts_with("```")) {
        let (indent, language) = fence.split_once("```").unwrap();
        let block = (lines.by_ref())
            .map(|line| line.strip_prefix(indent).unwrap_or(line))
            .take_while(|&line| line != "```");
        blocks.push((language, block.collect()));
    }
    blocks
}

/// The lines of a page's `sh` blocks that start this program, with their continuations.
fn shell_commands(page: &str) -> Vec<String> {
    let mut commands = Vec::new();
    for (_, block) in blocks(page).into_iter().filter(|&(language, _)| language == "sh") {
        let whole = block.chunk_by(|line, _| line.ends_with('\\')).map(|lines| lines.join("\n"));
        commands.extend(whole.filter(|command| command.starts_with("moore-nim ")));
    }
    commands
}

/// The `moore-nim` commands of a page's `console` blocks, in order. Other programs' are passed over.
fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    for (_, block) in blocks(page).into_iter().filter(|&(language, _)| language == "console") {
        for command in block.chunk_by(|_, next| !next.starts_with("$ ")) {
            let Some(arguments) = command[0].strip_prefix("$ moore-nim ") else { continue };
            let mut shown = without_blank_end(command[1..].to_vec());
            let status = (shown.last())
                .and_then(|last| last.strip_prefix("[exit ")?.strip_suffix(']')?.parse().ok());
            shown.pop_if(|_| status.is_some());
            let shown = without_blank_end(shown);
            examples.push(Example { arguments, shown, status: status.unwrap_or(0) });
        }
    }
    examples
}

fn without_blank_end(mut lines: Vec<&str>) -> Vec<&str> {
    while lines.pop_if(|line| line.is_empty()).is_some() {}
    lines
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"...", rest)) => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn every_command_prints_what_its_page_shows() {
    let (mut commands, mut faults) = (0, String::new());
    for path in pages() {
        // A command may read the file that an earlier one on its page wrote.
        let (page, folder) = (fs::read_to_string(&path).unwrap(), tempfile::tempdir().unwrap());
        for Example { arguments, shown, status } in examples(&page) {
            commands += 1;
            let output = run_in(folder.path(), arguments);
            let text = output.out + &output.errors;
            let printed = without_blank_end(text.lines().map(str::trim_end).collect());
            if output.status != status || !matches(&shown, &printed) {
                faults += &format!(
                    "{}\n$ moore-nim {arguments}\nshown, with status {status}:\n{}\n\
                     printed, with status {}:\n{text}\n",
                    path.display(),
                    shown.join("\n"),
                    output.status,
                );
            }
        }
    }
    assert!(commands > 0, "no page has a command");
    assert!(faults.is_empty(), "{faults}");
}

#[cfg(unix)]
#[test]
fn every_shell_command_succeeds() {
    let mut commands = 0;
    for path in pages() {
        let (page, folder) = (fs::read_to_string(&path).unwrap(), tempfile::tempdir().unwrap());
        for command in shell_commands(&page) {
            commands += 1;
            let script = format!("set -o pipefail\nmoore-nim() {{ nim \"$@\"; }}\n{command}");
            let output = crate::support::shell(folder.path(), &script);
            assert_eq!(output.status, 0, "{}: {command}\n{}", path.display(), output.errors);
        }
    }
    assert!(commands > 0, "no page has a shell command");
}

#[test]
fn every_rust_example_is_a_doctest_that_runs() {
    let mut examples = 0;
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let library = fs::read_to_string(path.with_file_name("src/lib.rs")).unwrap_or_default();
        let is_tested = library.contains(r#"#![doc = include_str!("../README.md")]"#);
        for (language, _) in blocks(&page) {
            let is_rust = |word| ["rust", "rs", "ignore", "no_run"].contains(&word);
            if language.split([',', ' ']).any(is_rust) {
                examples += 1;
                assert!(
                    is_tested && language == "rust",
                    "{} has Rust that is not run",
                    path.display()
                );
            }
        }
    }
    assert!(examples > 0, "no page has Rust");
}

#[test]
fn a_page_is_read_into_commands() {
    let page = "```sh\n$ moore-nim no\n```\n```console\n$ moore-nim a\none\n[exit 1]\n\n$ ls\ntwo\n```\n\
                - In a list:\n  ```console\n  $ moore-nim b\n    three\n  ```\n";
    let expected = [
        Example { arguments: "a", shown: vec!["one"], status: 1 },
        Example { arguments: "b", shown: vec!["  three"], status: 0 },
    ];
    assert_eq!(examples(page), expected);
    let script =
        "```sh\nmoore-nim a \\\n  b\nmpirun \\\nmoore-nim c\n```\n```text\nmoore-nim d\n```\n";
    assert_eq!(shell_commands(script), ["moore-nim a \\\n  b"]);
}

#[test]
fn only_dots_stand_for_other_lines() {
    assert!(matches(&["a", "...", "c"], &["a", "c", "b", "c"]));
    assert!(matches(&["...", "a", "..."], &["a"]));
    assert!(!matches(&["a", "...", "c"], &["a", "c", "b"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&["a", "b"], &["a"]));
}
