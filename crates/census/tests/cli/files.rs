//! Outputs and inputs that are descriptors, pipes and links, as a shell sets them up.

use std::{fs, os::unix::fs::symlink};

use crate::support::{run_in, run_with_input, shell};

const LIST: &str = "list -n 1 --max 1 -k 1";
const ROWS: &str = "0  loss\n1  win\n";
const PROVE: &str = "prove -n 1 -k 1 -m 1 'x[0] % 2 == 0'";

#[test]
fn a_descriptor_is_written_from_where_it_stands() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    symlink("/dev/stdout", folder.path().join("link")).unwrap();
    let mut names = vec![("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/5", 5), ("link", 1)];
    names.extend(cfg!(target_os = "linux").then_some(("/proc/self/fd/5", 5)));
    for (name, number) in names {
        fs::write(&log, "precious\n").unwrap();
        shell(folder.path(), &format!("nim {LIST} -o {name} {number}>> log")).expect(0);
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("precious\n{ROWS}"), "{name}");

        let script = format!(
            "{{ echo a >&{number}; nim {LIST} -o {name}; echo b >&{number}; }} {number}> log"
        );
        shell(folder.path(), &script).expect(0);
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("a\n{ROWS}b\n"), "{name}");
    }
}

#[test]
fn what_is_printed_does_not_overwrite_what_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    for flag in ["-o", "--smt"] {
        let piped = run_in(folder.path(), &format!("{PROVE} {flag} /dev/stdout")).expect(0);
        shell(folder.path(), &format!("nim {PROVE} {flag} /dev/stdout > log")).expect(0);
        assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), piped);
    }
}

#[test]
fn a_descriptor_that_cannot_take_the_output_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    fs::write(&log, "precious").unwrap();
    symlink("/dev/stdout", folder.path().join("a.npy")).unwrap();
    for (rest, message) in [
        ("-o a.npy >> log", "an array needs a regular file"),
        ("-o /dev/stdin < log", "open for writing"),
        ("-o /dev/fd/9 9>&-", "open for writing"),
    ] {
        shell(folder.path(), &format!("nim {LIST} {rest}")).fails(2, message);
        assert_eq!(fs::read_to_string(&log).unwrap(), "precious");
    }
}

#[test]
fn a_pipe_may_hold_a_certificate_or_a_formula_but_not_a_table() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let piped =
        |arguments, name| run_with_input(folder, arguments, &fs::read(folder.join(name)).unwrap());
    run_in(folder, &format!("{PROVE} -o rule.json")).expect(0);
    assert!(
        piped("verify /dev/stdin", "rule.json").expect(0).contains("The certificate is valid.")
    );
    run_with_input(folder, "prove -n 1 -k 1 -m 1 @/dev/stdin", b"x[0] % 2 == 0").expect(0);

    run_in(folder, "save -n 2 --max 3 -k 1 -o board.table").expect(0);
    for arguments in ["verify /dev/stdin", "count --table /dev/stdin"] {
        piped(arguments, "board.table").fails(2, "needs a file");
    }
}

#[test]
fn the_drafts_of_a_killed_checkpoint_are_removed() {
    let folder = tempfile::tempdir().unwrap();
    let count = "count -n 3 --max 9 -k 2 -m 2 --checkpoint .";
    run_in(folder.path(), count).expect(0);
    let files = || fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let saved = files().find(|path| path.extension().unwrap() == "checkpoint").unwrap();
    let draft = format!(".{}.killed.moore-nim-draft", saved.file_name().unwrap().display());
    let drafts = [saved.with_extension("partial"), saved.with_file_name(draft)];
    drafts.iter().for_each(|draft| fs::write(draft, "half").unwrap());
    run_in(folder.path(), count).expect(0);
    assert!(saved.exists() && !drafts.iter().any(|draft| draft.exists()));
}

#[test]
fn a_checkpoint_spoils_no_file_that_has_one_of_its_names() {
    let save = "save -n 3 --max 9 -k 2 -m 2 -o board.table --checkpoint .";
    let first = tempfile::tempdir().unwrap();
    run_in(first.path(), save).expect(0);
    let mut files = fs::read_dir(&first).unwrap().map(|entry| entry.unwrap().path());
    let lock = files.find(|path| path.extension().unwrap() == "lock").unwrap();
    for ending in ["lock", "blocks", "partial", "checkpoint"] {
        let folder = tempfile::tempdir().unwrap();
        let mine = folder.path().join(lock.with_extension(ending).file_name().unwrap());
        fs::write(&mine, "mine").unwrap();
        run_in(folder.path(), save).fails(2, ending);
        assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");
    }
}
