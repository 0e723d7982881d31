//! `save`, `--table` and `--checkpoint`, and the files that earlier releases wrote.

use std::{fs, path::Path};

use crate::support::{run, run_in};

#[test]
fn every_command_reads_a_table_as_it_would_search() {
    let folder = tempfile::tempdir().unwrap();
    let here = |arguments: &str| run_in(folder.path(), arguments);
    let saved = here("save -n 5 --max 9 -k 2 -m 1 --value grundy -o t --format json").rows(0);
    assert_eq!((&saved[0]["positions"], &saved[0]["losses"]), (&2002.into(), &364.into()));
    for (command, status) in [
        ("count --tuples", 0),
        ("count --value grundy", 0),
        ("list --only loss", 0),
        ("check 'columns(x, k+1)'", 1),
        ("separate 'sum(x) % (m+1)'", 1),
    ] {
        let searched = run(&format!("{command} -n 5 --max 9 -k 2 -m 1")).expect(status);
        assert_eq!(here(&format!("{command} --table t")).expect(status), searched);
    }
    assert_eq!(
        here("count --table t --max 0..4").expect(0),
        run("count -n 5 --max 0..4 -k 2 -m 1").expect(0)
    );
    let drawn = |text: String| {
        text.lines().filter(|line| line.contains('|')).collect::<Vec<_>>().join("\n")
    };
    let from_table = drawn(here("plot --table t --size 5x5").expect(0));
    assert!(
        from_table.lines().count() >= 5
            && from_table == drawn(run("plot -n 5 -k 2 -m 1 --size 5x5").expect(0))
    );
    let solved = here("solve --table t 2 1 1 1 0 --format json").rows(0).remove(0);
    assert_eq!(
        (&solved["method"], solved["moves"].to_string()),
        (&"table".into(), "[[0,0,1,1,1]]".to_owned())
    );
    assert_eq!(here("verify t --format json").rows(0)[0]["valid"], true);

    for (arguments, message) in [
        ("count --table t -k 3", "the flags ask for k = 3"),
        ("count --table t --misere", "misère"),
        ("count --table t -n 4", "for 5 heaps"),
        ("count --table t --max 10", "heaps up to 9"),
        ("solve --table t 1 2 3 4 10", "not on the board"),
        ("solve --table t --value remoteness 1 2 3 4 5", "holds the Grundy value"),
    ] {
        here(arguments).fails(2, message);
    }
    let bytes = fs::read(folder.path().join("t")).unwrap();
    let changed = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    for (damaged, message, status) in [
        (bytes[..bytes.len() - 1].to_vec(), "truncated", 1),
        (changed(1000, 77), "checksum", 1),
        (changed(8, 4), "version 4", 2),
    ] {
        fs::write(folder.path().join("bad"), damaged).unwrap();
        here("count --table bad").fails(2, message);
        here("verify bad").expect(status);
    }
}

/// These files are never to be made again: what a release wrote must open in every later one.
#[test]
fn files_of_version_1_still_open() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    for file in ["outcome.table", "grundy.table", "certificate.json", "lax-certificate.json"] {
        run_in(&fixtures, &format!("verify {file}")).expect(0);
    }
    assert_eq!(
        run_in(&fixtures, "count --table outcome.table --format json").rows(0)[0]["losses"],
        219
    );
    assert_eq!(
        run_in(&fixtures, "count --table grundy.table --value grundy --format json").rows(0)[0]["value_sum"],
        9910
    );

    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(fixtures.join("checkpoints")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for command in [
        "count -n 4 --max 70 -k 2 -m 2",
        "count -n 3 --max 130 -k 2 -m 5 --value grundy",
        "count -n 4 --max 70 -k 2 -m 2 --where 'x[0] <= 30'",
        "save -n 3 --max 130 -k 2 -o t",
    ] {
        let resumed = run_in(folder.path(), &format!("{command} --checkpoint ."));
        assert!(
            resumed.errors.contains("going on from a checkpoint"),
            "{command}: {}",
            resumed.errors
        );
        assert_eq!(
            resumed.expect(0),
            run_in(folder.path(), &command.replace("-o t", "-o u")).expect(0)
        );
    }
    assert!(
        fs::read(folder.path().join("t")).unwrap() == fs::read(folder.path().join("u")).unwrap()
    );
}

#[test]
fn checkpoints_of_version_2_still_resume() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2/checkpoints");
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for command in [
        "count -n 5 --max 100 --touch 2",
        "count -n 4 --max 60 -k 2 -m 2 --value grundy",
        "count -n 4 --max 60 -k 2 -m 2 --value remoteness",
    ] {
        let resumed = run_in(folder.path(), &format!("{command} --checkpoint ."));
        assert!(resumed.errors.contains("going on from a checkpoint"), "{}", resumed.errors);
        assert_eq!(resumed.expect(0), run(command).expect(0));
    }
}

#[cfg(unix)]
mod for_real {
    use std::{process::Command, thread, time::Duration};

    use super::*;
    use crate::support::command;

    fn has_checkpoint(folder: &Path) -> bool {
        let mut files = fs::read_dir(folder.join("c")).into_iter().flatten().flatten();
        files.any(|file| file.path().extension().is_some_and(|extension| extension == "checkpoint"))
    }

    #[test]
    fn a_killed_or_interrupted_run_goes_on() {
        let board = "-n 5 --max 100 -k 2 -m 9 --engine scalar --format json";
        let reference = tempfile::tempdir().unwrap();
        let expected = run_in(reference.path(), &format!("save {board} -o t")).expect(0);
        for (job, signal) in [("count", "KILL"), ("save -o t", "KILL"), ("count", "INT")] {
            let folder = tempfile::tempdir().unwrap();
            let arguments = format!("{job} {board} --checkpoint c");
            let mut child =
                command(&format!("{arguments} --threads 1")).current_dir(&folder).spawn().unwrap();
            while !has_checkpoint(folder.path()) && child.try_wait().unwrap().is_none() {
                thread::sleep(Duration::from_millis(5));
            }
            if child.try_wait().unwrap().is_none() {
                let kill = format!("kill -{signal} {}", child.id());
                Command::new("sh").args(["-c", &kill]).status().unwrap();
            }
            child.wait().unwrap();
            assert_eq!(run_in(folder.path(), &arguments).expect(0), expected);
            if job != "count" {
                let saved = |folder: &Path| fs::read(folder.join("t")).unwrap();
                let body = |bytes: Vec<u8>| bytes[bytes.len() - 12_000_000..].to_vec();
                assert!(body(saved(folder.path())) == body(saved(reference.path())));
                assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "a draft was left behind");
            }
        }
    }

    #[test]
    fn a_write_that_fails_midway_leaves_the_earlier_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("t"), "earlier").unwrap();
        for flags in ["", "--checkpoint c"] {
            let script =
                format!("ulimit -f 64; exec \"$0\" save -n 5 --max 60 -k 2 -m 2 -o t {flags}");
            let mut shell = Command::new("sh");
            let output = shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_moore-nim")])
                .current_dir(&folder)
                .output()
                .unwrap();
            assert_eq!(output.status.code(), Some(2), "{output:?}");
            assert_eq!(fs::read_to_string(folder.path().join("t")).unwrap(), "earlier");
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "a draft was left behind");
        if Path::new("/dev/full").exists() {
            run("save -n 5 --max 60 -k 2 -m 2 -o /dev/full").fails(2, "No space left");
        }
    }
}
