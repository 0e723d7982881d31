//! Every command, against a counting allocator: its peak stays under a limit that it accepts.
//! `cli/limits.rs` tests resident memory.

use std::{
    env, fs, io,
    process::{Command, Stdio},
};

use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const MIB: usize = 1 << 20;

/// The status, the errors and the peak bytes of a command.
fn measure(command: &str, limit: usize) -> (u8, String, usize) {
    let words =
        shlex::split(&format!("moore-nim {command} --threads 3 --memory-limit {limit}")).unwrap();
    let mut errors = Vec::new();
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let status = moore_census::run(words, &mut io::sink(), &mut errors);
    (status, String::from_utf8(errors).unwrap(), ALLOCATOR.peak_usage().saturating_sub(before))
}

/// Each command, with its status and a limit in MiB under which it must get that far.
const COMMANDS: &[(&str, u8, usize)] = &[
    ("solve -k 1 --from rows --format csv", 0, 2),
    ("solve -k 2 -m 2 --from mixed", 0, 4),
    ("solve -k 2 -m 2 --from mixed --line --format json", 0, 8),
    ("solve -k 2 -m 2 --line 1 2 3 100000", 0, 8),
    ("solve -k 2 -m 2 --line 1 2 3 100000 --format markdown", 0, 8),
    ("solve -k 2 -m 2 200 200 200 201", 0, 4),
    ("solve -k 3 -m 2 1000000 1000001 1000003 1000006 1000008", 0, 2),
    ("solve -k 2 1000000 1000001 1000003 --format json", 0, 4),
    ("count -n 5 --max 100 -k 2 -m 2", 0, 8),
    ("count -n 2 --max 0..3000 -k 1 --format csv", 0, 4),
    ("count -n 3 --max 0..40 -k 1..3 -m 1..9 --value grundy", 0, 4),
    ("count -n 4 --max 60 -k 2 -m 2 --where 'sum(x[x[0] % 2:]) % 3 == 0' --checkpoint kept", 0, 4),
    ("count -n 4 --max 60 -k 2 -m 2 --by 'sum(x)'", 0, 8),
    ("count -n 3 --max 40 -k 2 -m 2 --by x --format csv", 0, 32),
    ("play -k 2 -m 2 --second 150 150 150 151", 0, 16),
    ("list -n 4 --max 120 -k 2 -m 2 --only loss", 0, 4),
    ("list -n 2 --max 9 -k 1 --column 'list(range(1000 * x[1]))' --format json", 0, 32),
    ("list -n 3 --max 60 -k 2 --value grundy -o a.npy", 0, 2),
    ("check -n 4 --max 40 -k 2 -m 2 --examples 300 'sum(g) % 3 == 0'", 1, 4),
    ("check -n 3 --max 9 -k 1 @long", 1, 32),
    ("separate -n 3 --max 50 -k 1 --classes x", 0, 32),
    ("save -n 4 --max 150 -k 2 -m 2 -o a.table", 0, 8),
    ("verify a.table", 0, 16),
    ("count --table a.table", 0, 1),
    ("solve --table a.table --from mixed --format csv", 0, 2),
    ("plot -n 3 -k 2 -m 2 --size 300x200 --rule 'g[0] % 3 == 0' -o a.png", 0, 16),
    ("plot --table a.table --size 70x70 -o a.svg", 0, 8),
    ("census", 0, 8),
    ("census -n 3 --max 5 --format html", 0, 8),
    ("prove -n 5 -k 4 -m 2 'all(h % 3 == x[0] % 3 for h in x)' --smt a.smt2", 0, 16),
    ("prove -n 20 -k 19 -m 1 True", 1, 32),
    ("discover -n 5 -k 3 -m 2 -o a.json", 0, 8),
    ("discover -n 4 -k 2 -m 2 --max-positions 300000", 3, 1),
    ("verify a.json", 0, 4),
    ("discover -n 4 -k 2 -m 2 --where 'x[0] <= 60' -o b.json", 0, 32),
    ("verify b.json", 0, 32),
    ("prove -n 4.. -k n-2 -m 1 @family -o c.json", 0, 32),
    ("verify c.json", 0, 32),
    ("discover -n 4.. -k n-2 -m 1", 0, 32),
    ("solve --certificate c.json 1000^20 1001^20", 0, 32),
    ("verify a.json --lean rule", 0, 64),
    ("verify c.json --lean family-proof", 0, 64),
    ("discover -n 4 -k 2 -m 2 --where 'x[0] <= 9' --lean diagram", 0, 64),
    ("atlas -o atlas -n 4..5 -m 1 --max-positions 30000", 0, 16),
    ("atlas -o atlas --report --format html", 0, 16),
];

/// The allocator counts for the whole process, and `play` reads its input. So the commands have a
/// process of their own, whose input is empty.
#[test]
fn no_command_passes_its_memory_limit() {
    const INSIDE: &str = "MOORE_NIM_MEMORY_TEST";
    if env::var_os(INSIDE).is_some() {
        return measure_all();
    }
    let mut alone = Command::new(env::current_exe().unwrap());
    assert!(alone.env(INSIDE, "").stdin(Stdio::null()).status().unwrap().success());
}

fn measure_all() {
    let folder = tempfile::tempdir().unwrap();
    env::set_current_dir(&folder).unwrap();
    fs::write("rows", "1 2 3\n".repeat(100_000)).unwrap();
    let row = |i: u64| format!("{} {} {} {}\n", i * 7 % 31, i * 11 % 29, i * 13 % 37, i % 23);
    fs::write("mixed", (0..2000).map(row).collect::<String>()).unwrap();
    fs::write("long", format!("sum([{}]) == 0", "x[0],".repeat(20_000))).unwrap();
    fs::write("family", "g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])").unwrap();

    let mut faults = Vec::new();
    for &(command, expected, enough) in COMMANDS {
        // Small limits first: a refusal must not pass the limit on its way either.
        for limit in (0..=enough.ilog2()).map(|power| MIB << power) {
            let (status, errors, peak) = measure(command, limit);
            if peak > limit {
                faults.push(format!("`{command}` took {peak} bytes of {limit}"));
            }
            if status == expected {
                break;
            } else if status != 3 || limit == enough * MIB {
                faults.push(format!("`{command}` exited with {status} under {limit}: {errors}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
