//! `count --mpi`, under a real `mpirun`.

use std::process::{Command, Output};

const PROGRAM: &str = env!("CARGO_BIN_EXE_moore-nim");

fn words(arguments: &str) -> Vec<String> {
    shlex::split(arguments).expect("balanced quotes")
}

fn alone(arguments: &str) -> Output {
    Command::new(PROGRAM).args(words(arguments)).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[cfg(not(feature = "mpi"))]
#[test]
fn a_build_without_mpi_says_how_to_get_it() {
    let output = alone("count --mpi -n 5 --max 9 -k 2 -m 1");
    assert!(text(&output.stderr).contains("--features mpi"));
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
}

#[cfg(all(feature = "mpi", target_os = "linux"))]
mod under_mpirun {
    use std::{
        fs,
        path::Path,
        process::{Child, Stdio},
        thread,
        time::Duration,
    };

    use super::*;

    /// Starts a job, with so many ranks for each command line.
    fn start(parts: &[(usize, &str)]) -> Child {
        let mut mpirun =
            Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../xtask/local-mpirun"));
        // A job that hangs fails its test, and does not stop the others.
        mpirun.args(["--timeout", "300"]);
        for (at, (ranks, arguments)) in parts.iter().enumerate() {
            mpirun.args((at > 0).then_some(":"));
            mpirun.args(["-np", &ranks.to_string(), PROGRAM]).args(words(arguments)).arg("--mpi");
        }
        mpirun.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn on_ranks(ranks: usize, arguments: &str) -> Output {
        start(&[(ranks, arguments)]).wait_with_output().unwrap()
    }

    #[track_caller]
    fn assert_same(shared: &Output, arguments: &str) {
        assert!(shared.status.success(), "{arguments}: {}", text(&shared.stderr));
        assert_eq!(text(&shared.stdout), text(&alone(arguments).stdout), "{arguments}");
    }

    #[track_caller]
    fn assert_fails(output: &Output, status: i32, message: &str) {
        let errors = text(&output.stderr);
        assert!(errors.contains(message) && errors.matches("error:").count() == 1, "{errors}");
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(status), ""), "{errors}");
    }

    fn random_count(rng: &mut fastrand::Rng, value: &str) -> String {
        let (heaps, max) = rng.choice([(3, 150), (4, 70), (5, 30), (6, 14), (7, 8)]).unwrap();
        let touch = rng.choice(["-k 1..3", "-k n-1", "--touch 2", "--touch 1,3"]).unwrap();
        let cap = rng.u8(1..=3);
        let play = rng.choice(["", "--misere"]).unwrap();
        let part = rng
            .choice(["", "--tuples", "--where 'x[0] <= 5'", "--where 'sum(x) % 3 == 1'"])
            .unwrap();
        let threads = rng.u8(1..=3);
        format!(
            "count -n {heaps} --max 0..2,{max} {touch} -m {cap} {play} {part} --value {value} --threads {threads} --format json"
        )
    }

    #[test]
    fn ranks_count_random_games_as_one_machine_does() {
        let mut rng = fastrand::Rng::with_seed(17);
        for ranks in [1, 2, 3, 5] {
            for value in ["outcome", "outcome", "grundy", "remoteness"] {
                let arguments = random_count(&mut rng, value);
                assert_same(&on_ranks(ranks, &arguments), &arguments);
            }
        }
    }

    #[test]
    fn there_may_be_more_ranks_than_strips() {
        let arguments = "count -n 5 --max 7 -k 2 -m 3 --verbose --format markdown";
        let shared = on_ranks(5, arguments);
        assert!(text(&shared.stderr).contains("strips: 3,"));
        assert_eq!(text(&shared.stderr).matches("plan:").count(), 1);
        assert_same(&shared, arguments);
    }

    #[test]
    fn bad_input_and_other_work_get_one_message() {
        for (flags, status, message) in [
            ("-m 2 --maximum 3", 2, "unexpected argument"),
            ("-m 0", 2, "cap"),
            ("-m none", 2, "needs a smaller cap"),
            ("--take 2,3 --misere", 2, "normal play"),
            ("-m 2 --engine memo", 2, "no table or other engine"),
            ("-m 2 --engine diagram", 2, "no diagram"),
            ("-m 2 --by 'x[0]'", 2, "not --by"),
            ("-m 2 --where 'loss(x)'", 2, "only its share"),
            ("-m 2 --where '1 // (x[3] - 77) < 9'", 2, "by zero"),
            ("-m 2 --memory-limit 600KiB", 3, "of memory"),
        ] {
            assert_fails(
                &on_ranks(3, &format!("count -n 4 --max 100 -k 2 {flags}")),
                status,
                message,
            );
        }
        assert_fails(&on_ranks(2, "solve -k 2 1 2 3"), 2, "--mpi is for `count`");
    }

    #[test]
    fn a_single_rank_that_fails_or_differs_ends_the_job() {
        let count = "count -n 5 --max 150 -k 2 -m 2";
        for (flags, status, message) in [
            ("--memory-limit 1MiB", 3, "rank 2: error: this would need"),
            ("--time-limit 0.001", 3, "rank 2: error: the time ran out"),
            ("--where @absent", 2, "rank 2: error: "),
            ("--misere", 2, "differ in their command"),
        ] {
            let job = start(&[(2, count), (1, &format!("{count} {flags}"))]);
            assert_fails(&job.wait_with_output().unwrap(), status, message);
        }
    }

    /// The processes of a job's ranks.
    fn ranks_of(job: &Child) -> Vec<String> {
        let children = Command::new("pgrep").args(["-P", &job.id().to_string()]).output().unwrap();
        text(&children.stdout).lines().map(str::to_owned).collect()
    }

    /// The bytes of the file that names the last whole checkpoint.
    fn journal(folder: &Path) -> Option<Vec<u8>> {
        let mut paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        fs::read(paths.find(|path| path.extension().is_some_and(|ending| ending == "checkpoint"))?)
            .ok()
    }

    /// Whether a rank has begun a checkpoint that the journal does not yet name.
    fn is_writing(folder: &Path, ranks: usize) -> bool {
        let with_journal_and_lock = ranks + 2;
        fs::read_dir(folder).unwrap().count() > with_journal_and_lock
    }

    fn wait_until(job: &mut Child, condition: impl Fn() -> bool) {
        while !condition() {
            assert!(job.try_wait().unwrap().is_none(), "the job ended too soon");
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn a_job_goes_on_after_any_kill() {
        const RANKS: usize = 3;
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let count = "count -n 5 --max 99,380 -k 2 -m 2 --format json";
        let resumable = format!("{count} --threads 1 --checkpoint {}", folder.display());
        for (signal, victims, while_writing) in [
            ("-KILL", 0..1, false),
            ("-KILL", 1..2, true),
            ("-TERM", 0..RANKS, false),
            ("-KILL", 0..1, true),
            ("-TERM", 2..3, false),
        ] {
            let before = journal(folder);
            let mut job = start(&[(RANKS, &resumable)]);
            wait_until(&mut job, || journal(folder) != before);
            let ranks = ranks_of(&job);
            if while_writing {
                wait_until(&mut job, || !is_writing(folder, RANKS));
                wait_until(&mut job, || is_writing(folder, RANKS));
            }
            assert!(
                Command::new("kill").arg(signal).args(&ranks[victims]).status().unwrap().success()
            );
            let output = job.wait_with_output().unwrap();
            let errors = text(&output.stderr);
            assert!(!output.status.success() && output.stdout.is_empty(), "{errors}");
            assert_eq!(errors.contains("going on from a checkpoint"), before.is_some(), "{errors}");
            if signal == "-TERM" {
                assert_eq!(
                    (output.status.code(), errors.matches("interrupted").count()),
                    (Some(130), 1)
                );
            }
        }
        assert_fails(&on_ranks(2, &resumable), 2, "-np 3");
        let finished = on_ranks(RANKS, &resumable);
        assert!(text(&finished.stderr).contains("going on from a checkpoint"));
        assert_same(&finished, count);
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2, "only the result and the lock stay");
    }
}
