//! Time limits, signals and the system's own limits. Nothing here is timed: each piece of work would
//! run for hours, or for ever, if it were not stopped.

use std::{fs, path::Path};

use serde_json::json;

use crate::support::{command, rows, run, run_in, run_with_input};

const SLOW: &str = "'sum(i for i in range(900000 + x[3])) == 0'";

#[test]
fn the_time_limit_stops_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let huge = "-n 5 --max 400 -k 2 -m 2";
    for arguments in [
        format!("count {huge}"),
        "count -n 4 --max 700 -k 3 --engine scalar".to_owned(),
        format!("count -n 4 --max 49 -k 2 -m 2 --where {SLOW}"),
        format!("count -n 4 --max 49 -k 2 -m 2 --where {SLOW} --checkpoint kept"),
        "count -n 4 --max 60 -k 4 --value grundy --engine memo".to_owned(),
        format!("check -n 4 --max 49 -k 2 -m 2 {SLOW}"),
        format!("separate -n 4 --max 49 -k 2 -m 2 {SLOW}"),
        format!("list -n 4 --max 49 -k 2 -m 2 --column {SLOW} -o rows"),
        format!("list {huge} --only loss -o /dev/null"),
        format!("save {huge} -o /dev/null"),
        format!("plot -n 4 -k 2 -m 2 --size 160x100 --rule {SLOW}"),
        "solve -k 2 -m 2 400 400 400 400 400".to_owned(),
        "census -n 5 --max 60".to_owned(),
    ] {
        run_in(folder.path(), &format!("{arguments} --time-limit 0.2"))
            .fails(3, "the time ran out");
    }
    assert!(!folder.path().join("rows").exists());
    let undecided = run(&format!("prove -n 4 -k 2 -m 2 --time-limit 200ms {SLOW}")).expect(3);
    assert!(undecided.contains("Undecided"), "{undecided}");

    run_in(folder.path(), "save -n 6 --max 40 -k 6 -m 9 -o t").expect(0);
    run_in(folder.path(), "verify t --engine memo --time-limit 0.2").fails(3, "the time ran out");
}

#[test]
fn the_time_limit_ends_a_wait_for_input() {
    let mut child = command("solve -k 1 --from - --time-limit 0.2").spawn().unwrap();
    let _still_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_single_position_is_solved_in_less_memory_than_its_board_takes() {
    let streamed = rows("solve -k 2 -m 2 --memory-limit 8MiB 250 250 250 251").remove(0);
    // The line needs the whole table, which has 172 million bits.
    let kept = rows("solve -k 2 -m 2 --line 250 250 250 251").remove(0);
    assert_eq!(
        json!([streamed["outcome"], streamed["moves"]]),
        json!([kept["outcome"], kept["moves"]])
    );
    run("solve -k 2 -m 2 --line --memory-limit 8MiB 250 250 250 251").fails(3, "of memory");
}

#[test]
fn answers_do_not_depend_on_how_many_rows_fit_in_memory() {
    let row = |i: u64| format!("{} {} {} {}\n", i * 7 % 31, i * 11 % 29, i * 13 % 37, i % 5);
    let input: String = (0..1000).map(row).collect();
    let solve = |flags: &str, input: &str| -> Vec<_> {
        let arguments = format!("solve -k 2 -m 2 --line --from - --format json {flags}");
        let rows = run_with_input(Path::new("."), &arguments, input.as_bytes()).rows(0);
        rows.iter().map(|row| json!([row["heaps"], row["moves"], row["line"]])).collect()
    };
    let together = solve("", &input);
    assert_eq!(solve("--memory-limit 3MiB", &input), together);
    assert_eq!(solve("--engine memo", &row(999)), together[999..]);
}

#[test]
fn more_memory_is_advised_only_where_it_would_help() {
    let advice = "--memory-limit allows more";
    let short = run("discover -n 4 -k 2 -m 2 --where 'x[0] <= 60' --memory-limit 1MiB").expect(3);
    assert!(short.contains(advice), "{short}");

    // The file is sparse, and no machine could parse it.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.json");
    fs::write(&path, "{").unwrap();
    for (length, would_help) in [(1 << 20, true), (1 << 42, false)] {
        // Only these file systems are sure to leave the hole unwritten.
        if would_help || cfg!(target_os = "linux") {
            fs::File::options().write(true).open(&path).unwrap().set_len(length).unwrap();
            let refused = run_in(folder.path(), "verify huge.json --memory-limit 1MiB");
            assert_eq!((refused.status, refused.errors.contains(advice)), (3, would_help));
        }
    }
}

/// The most bytes that a command has resident, but for the program's own file.
#[cfg(target_os = "linux")]
fn resident_peak(arguments: &str) -> u64 {
    let mut child = command(arguments).stdout(std::process::Stdio::null()).spawn().unwrap();
    let mut peak = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = |name: &str| {
            let line = status.lines().find_map(|line| line.strip_prefix(name))?;
            line.trim_end_matches("kB").trim().parse::<u64>().ok()
        };
        // The system keeps the highest mark, so the last look has missed only the very end.
        peak = kib("VmHWM:").zip(kib("RssFile:")).map_or(peak, |(all, file)| (all - file) << 10);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    peak
}

#[cfg(target_os = "linux")]
#[test]
fn the_memory_limit_holds_for_resident_memory() {
    const MIB: u64 = 1 << 20;
    const HUGE: &str = "1000000000000000001^4";
    let idle = resident_peak("solve -k 1 --from - --time-limit 0.2 --threads 2");
    for (arguments, limit) in [
        (format!("solve -k 2 -m 3 501 {HUGE}"), 100 * MIB),
        (format!("solve -k 2 -m 3 --engine diagram 501 {HUGE}"), 30 * MIB),
        ("discover -n 5 -k 2 -m 3 --where 'x[0] <= 501'".to_owned(), 64 * MIB),
        ("count -n 5 --max 130 -k 2 -m 2 --value grundy".to_owned(), 40 * MIB),
        ("separate -n 3 --max 200 -k 1 x".to_owned(), 40 * MIB),
    ] {
        let peak = resident_peak(&format!("{arguments} --memory-limit {limit} --threads 2"));
        assert!((limit / 8..=limit + idle).contains(&peak), "`{arguments}`: {peak} of {limit}");
    }
}

#[cfg(unix)]
mod on_unix {
    use std::{os::unix::process::ExitStatusExt, process::Child, thread, time::Duration};

    use super::*;
    use crate::support::shell;

    fn wait_until(child: &mut Child, is_ready: impl Fn() -> bool) {
        while !is_ready() {
            assert_eq!(child.try_wait().unwrap(), None, "the command ended by itself");
            thread::sleep(Duration::from_millis(5));
        }
    }

    fn send(child: &Child, signal: &str) {
        shell(Path::new("."), &format!("kill -{signal} {}", child.id())).expect(0);
    }

    fn names(folder: &Path) -> Vec<String> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        files.map(|file| file.file_name().to_string_lossy().into_owned()).collect()
    }

    /// A limit on the size of files fails a write as a full disk does.
    #[test]
    fn a_failed_write_names_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let board = "-n 4 --max 100 -k 2 -m 2";
        for (arguments, name) in [
            (format!("save {board} --checkpoint kept -o /dev/null"), ".blocks: "),
            (format!("save {board} -o board.table"), "cannot write board.table: "),
            (format!("list {board} --format csv > rows"), "cannot write standard output: "),
            ("count -n 3 --max 30 -k 2 --by x".to_owned(), "cannot write a temporary file in "),
        ] {
            shell(folder.path(), &format!("ulimit -f 16; nim {arguments}")).fails(2, name);
        }
    }

    #[test]
    fn a_signal_leaves_no_draft() {
        for (signal, number) in [("INT", 2), ("TERM", 15)] {
            let folder = tempfile::tempdir().unwrap();
            let list = "list -n 5 --max 400 -k 2 -m 2 --only loss -o big.npy";
            let mut child = command(list).current_dir(&folder).spawn().unwrap();
            wait_until(&mut child, || !names(folder.path()).is_empty());
            send(&child, signal);
            assert_eq!(child.wait().unwrap().signal(), Some(number));
            assert_eq!(names(folder.path()), [""; 0]);
        }
    }

    #[test]
    fn any_number_of_signals_leaves_a_checkpoint() {
        let huge = "-n 5 --max 400 -k 2 -m 2 --checkpoint kept";
        for (job, signal) in
            [("count", "TERM"), ("count --where 'x[0] > 1'", "TERM"), ("save -o /dev/null", "INT")]
        {
            let folder = tempfile::tempdir().unwrap();
            let kept = folder.path().join("kept");
            let mut child = command(&format!("{job} {huge}")).current_dir(&folder).spawn().unwrap();
            wait_until(&mut child, || !names(&kept).is_empty());
            shell(
                folder.path(),
                &format!("kill -{signal} {0}; kill -{signal} {0}; true", child.id()),
            );
            assert_eq!(child.wait().unwrap().code(), Some(130), "{job}");
            assert!(names(&kept).iter().any(|name| name.ends_with(".checkpoint")), "{job}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_hangup_writes_a_checkpoint_unless_it_is_ignored() {
        let folder = tempfile::tempdir().unwrap();
        let script = |handling: &str| {
            format!(
                "rm -rf kept; {handling} '{}' \
                 count -n 5 --max 400 -k 2 -m 2 --checkpoint kept --time-limit {} &
                 until ls kept/* >/dev/null 2>&1; do sleep 0.01; done; kill -HUP $!; wait $!
                 echo $? $(ls kept | grep -c checkpoint$)",
                env!("CARGO_BIN_EXE_moore-nim"),
                if handling == "nohup" { "1" } else { "1h" },
            )
        };
        assert_eq!(shell(folder.path(), &script("env --default-signal=HUP")).out, "130 1\n");
        assert_eq!(shell(folder.path(), &script("nohup")).out, "3 1\n");
    }

    #[test]
    fn ctrl_c_ends_a_slow_formula_and_a_blocked_write() {
        let folder = tempfile::tempdir().unwrap();
        let count = format!("count -n 4 --max 49 -k 2 -m 2 --where {SLOW} --checkpoint kept");
        let mut child = command(&count).current_dir(&folder).spawn().unwrap();
        wait_until(&mut child, || !names(&folder.path().join("kept")).is_empty());
        send(&child, "INT");
        assert_eq!(child.wait().unwrap().code(), Some(130));

        let mut child = command("list -n 5 --max 400 -k 2 -m 2").spawn().unwrap();
        let mut unread = child.stdout.take().unwrap();
        std::io::Read::read_exact(&mut unread, &mut [0]).unwrap();
        send(&child, "INT");
        assert_eq!(child.wait().unwrap().signal(), Some(2));
    }

    #[test]
    fn sigterm_ends_z3_too() {
        let folder = tempfile::tempdir().unwrap();
        let z3 = folder.path().join("z3");
        shell(
            folder.path(),
            "printf '#!/bin/sh\\necho $$ > new; mv new pid; exec sleep 9999\\n' > z3; chmod +x z3",
        )
        .expect(0);
        let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
        let mut prove =
            command("prove -n 1 -k 1 -m 1 'x[0] % 2000000000 % 2 == 0' --time-limit 1h");
        let mut child = prove
            .current_dir(&folder)
            .env("PATH", path)
            .env("TMPDIR", folder.path())
            .spawn()
            .unwrap();
        wait_until(&mut child, || z3.with_file_name("pid").exists());
        send(&child, "TERM");
        assert_eq!(child.wait().unwrap().signal(), Some(15));
        shell(folder.path(), "kill -0 $(cat pid)").expect(1);
        assert_eq!(names(folder.path()).len(), 2);
    }

    #[test]
    fn a_false_claim_does_not_exit_with_0_when_nobody_reads() {
        for (arguments, status) in [
            ("prove -n 1 -k 1 -m 1 'x[0] % 2 == 1'", 1),
            ("prove -n 1 -k 1 -m 1 'x[0] % 2 == 0'", 0),
            ("prove -n 2 -k 1 'x[0]**2 == x[1]**2'", 3),
            ("check -n 3 --max 5 -k 1..2 --format json 'xor(x) == 0'", 1),
            ("separate -n 3 --max 5 -k 1 'sum(x)'", 1),
        ] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            assert_eq!(command(arguments).stdout(writer).status().unwrap().code(), Some(status));
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_ulimit_gives_an_answer_or_a_refusal() {
        let here = Path::new(".");
        let answer = shell(here, "ulimit -v 1000000; nim solve -k 1 1 2 --threads 64").expect(0);
        assert!(answer.starts_with("1 2 is a win"));
        shell(here, "ulimit -d 100000; nim count -n 5 --max 200 -k 2 -m 2 --value grundy")
            .fails(3, "would fit");
        for limit in ["-d 100000", "-v 400000"] {
            let counted = shell(
                here,
                &format!("ulimit {limit}; nim count -n 5 --max 150 -k 2 -m 2 --threads 64"),
            );
            assert_eq!(counted.expect(0), run("count -n 5 --max 150 -k 2 -m 2").expect(0));
        }
    }
}
