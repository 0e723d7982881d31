//! Bad input exits with 2, and work past a limit with 3.

use crate::support::run;

#[test]
fn bad_input_is_named() {
    for (arguments, message) in [
        ("solve -k 0 1 2", "k must be at least 1"),
        ("solve -k 1 -m 0 1 2", "m must be at least 1"),
        ("solve -k 1 3 -4", "-4 is negative"),
        ("solve -k -1 3", "-1 is negative"),
        ("solve -k 1 3 four", "four"),
        ("solve -k 1 18446744073709551616", "past the largest number"),
        ("solve -k 1", "HEAP"),
        ("solve 1 2", "-k"),
        ("solve -k 1..2 1 2", "one game"),
        ("solve -k 1 --from no-such-file", "no-such-file"),
        ("count -n 0 --max 3 -k 1", "at least one heap"),
        ("count -n 3 --max 3 -k 3..1", "range 3..1 is empty"),
        ("count -n 3 --max 0..99999999999 -k 1", "at most 100000 values"),
        ("count -n 3 -k 1", "--max"),
        ("count -n 3 --max 3 -k 1 --threads 0", "--threads"),
        ("count -n 3 --max 3 -k 1 --memory-limit lots", "4GiB"),
        ("count -n 3 --max 3 --touch 0,1", "cannot touch 0 heaps"),
        ("count -n 3 --max 3 --touch ''", "the list is empty"),
        ("count -n 3 --max 3 --touch 2 -k 2", "not both"),
        ("count -n 3..4 --max 0..3 -k 1 --format bfile", "one sequence"),
        ("solve -k 1 3 --format bfile", "is for `count`"),
        ("list -n 3 --max 3 -k 1 --format bfile", "needs -n 1"),
        ("list -n 1 --max 3 -k 1 --column x --format bfile", "no --column"),
        ("census -m none", "needs a cap"),
    ] {
        run(arguments).fails(2, message);
    }
}

#[test]
fn work_past_a_limit_is_refused_with_what_would_fit() {
    for (arguments, message) in [
        ("count -n 5 --max 2000 -k 2 -m 2 --memory-limit 64MiB", "would fit"),
        ("count -n 5 --max 9,255 -k 2 -m 2 --engine memo --memory-limit 1GiB", "would fit"),
        ("count -n 30 --max 1000 -k 2 -m 2", "heaps up to"),
        ("count -n 65 --max 1 -k 2", "limit of 64"),
        ("count -n 1 --max 9999999999 -k 1 --value remoteness", "could reach"),
        ("list -n 6 --max 900 -k 2 --memory-limit 1GiB", "would fit"),
        ("census --max 2000 --memory-limit 1GiB", "would fit"),
        ("solve -k 2 -m 2 --engine memo 99999999999 99999999999 99999999999", "too large"),
    ] {
        run(arguments).fails(3, message);
    }
}

#[test]
fn a_guessed_flag_gets_the_real_one() {
    for (arguments, meant) in [
        ("solve --k 2 1 2", "-k"),
        ("check -n 2 --max 3 --k=2 True", "-k"),
        ("solve -k 1 --subtract 1,3 5", "--take"),
        ("list -n 2 --max 3 -k 1 --losses", "--only loss"),
    ] {
        run(arguments).fails(2, &format!("tip: write '{meant}'"));
    }
    assert!(!run("count -n 2 --max 3 -k 1 --losses").errors.contains("--only"));
}

#[test]
fn all_missing_flags_are_named_at_once() {
    let (n, max, k) = ("-n <N>", "--max <H>", "-k <K> or --touch");
    for (command, missing) in [
        ("count", &[n, max, k][..]),
        ("list -n 2", &[max, k]),
        ("save", &[n, max, k, "--output"]),
        ("solve", &[k, "HEAP"]),
        ("plot", &[n, k]),
        ("discover", &[n, k]),
    ] {
        missing.iter().for_each(|flag| run(command).fails(2, flag));
    }
}
