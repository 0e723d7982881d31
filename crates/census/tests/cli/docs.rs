//! The `console` blocks of the README and the docs, run as they are shown.
//!
//! The lines below `$ moore-nim ...` are its standard output and then its standard error. A line
//! `...` stands for any run of lines, and a last line `[exit N]` for a status other than 0.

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

/// The README and the pages directly under `docs`.
fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([root.join("README.md")]).collect()
}

/// The `moore-nim` commands of a page, in order. Other programs' commands are passed over.
fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut lines) = (Vec::new(), page.lines().map(str::trim_end));
    while let Some(fence) = lines.find(|line| line.trim_start() == "```console") {
        let indent = &fence[..fence.len() - fence.trim_start().len()];
        let block: Vec<&str> = (lines.by_ref())
            .map(|line| line.strip_prefix(indent).unwrap_or(line))
            .take_while(|&line| line != "```")
            .collect();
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

#[test]
fn a_page_is_read_into_commands() {
    let page = "```sh\n$ moore-nim no\n```\n```console\n$ moore-nim a\none\n[exit 1]\n\n$ ls\ntwo\n```\n\
                - In a list:\n  ```console\n  $ moore-nim b\n    three\n  ```\n";
    let expected = [
        Example { arguments: "a", shown: vec!["one"], status: 1 },
        Example { arguments: "b", shown: vec!["  three"], status: 0 },
    ];
    assert_eq!(examples(page), expected);
}

#[test]
fn only_dots_stand_for_other_lines() {
    assert!(matches(&["a", "...", "c"], &["a", "c", "b", "c"]));
    assert!(matches(&["...", "a", "..."], &["a"]));
    assert!(!matches(&["a", "...", "c"], &["a", "c", "b"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&["a", "b"], &["a"]));
}
