//! `list -o`.

use std::fs;

use crate::support::{rows, run, run_in};

/// The header's text and the data of the array that `list` writes.
fn array(arguments: &str) -> (String, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), &format!("list {arguments} -o a.npy")).expect(0), "");
    let bytes = fs::read(folder.path().join("a.npy")).unwrap();
    assert_eq!((&bytes[..10], bytes[127]), (&b"\x93NUMPY\x01\x00\x76\x00"[..], b'\n'));
    (str::from_utf8(&bytes[10..128]).unwrap().trim_end().to_owned(), bytes[128..].to_vec())
}

fn header(kind: &str, rows: usize, columns: usize) -> String {
    format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': ({rows}, {columns}), }}")
}

#[test]
fn an_array_has_the_heaps_and_then_the_value() {
    let entries = [0, 0, 0, 0, 1, 1, 1, 1, 0].map(i64::to_le_bytes).concat();
    assert_eq!(array("-n 2 --max 1 -k 1"), (header("<i8", 3, 3), entries));
    assert_eq!(array("-n 2 --max 1 -k 1 --where False"), (header("<i8", 0, 3), vec![]));
}

#[test]
fn a_narrow_type_is_for_those_who_ask() {
    assert_eq!(
        array("-n 1 --max 1 -k 1 --misere --dtype int8"),
        (header("|i1", 2, 2), vec![0, 1, 1, 0])
    );
    assert_eq!(array("-n 1 --max 1 -k 1 --dtype int32").0, header("<i4", 2, 2));
    run("list -n 1 --max 1 -k 1 --dtype int8").fails(2, "give -o FILE.npy");

    let board = "-n 2 --max 70 -k 2 --value grundy";
    let (text, data) = array(&format!("{board} --dtype int16"));
    let listed = rows(&format!("list {board}"));
    assert_eq!(text, header("<i2", listed.len(), 3));
    for (row, listed) in data.chunks(6).zip(listed) {
        assert_eq!(listed["value"], i16::from_le_bytes([row[4], row[5]]));
    }

    let (text, data) = array("-n 1 --max 0 -k 1 --column '-2**63' --column 'n == 1'");
    assert_eq!(text, header("<i8", 1, 4));
    assert_eq!(data, [0, 0, i64::MIN, 1].map(i64::to_le_bytes).concat());
}

#[test]
fn a_failure_leaves_the_earlier_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.npy");
    fs::write(&path, "earlier").unwrap();
    for (flags, message) in [
        ("--column g", "its own --column"),
        ("--column '2**62 * x[1]'", "at 0 2: 9223372036854775808 does not fit in int64"),
        ("--dtype int8 --column '64 * x[1]'", "at 0 2: 128 does not fit in int8"),
        ("--format csv", "leave out --format"),
    ] {
        run_in(folder.path(), &format!("list -n 2 --max 3 -k 1 -o a.npy {flags}"))
            .fails(2, message);
        assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_file_holds_what_would_be_printed() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["text", "json", "csv", "markdown", "latex"] {
        let list = format!("list -n 3 --max 3 -k 2 --column g --format {format}");
        assert_eq!(run_in(folder.path(), &format!("{list} -o rows")).expect(0), "");
        let written = fs::read_to_string(folder.path().join("rows")).unwrap();
        assert_eq!(written.replace(" -o rows", ""), run(&list).expect(0));
    }
}

#[test]
fn a_list_that_does_not_fit_is_refused_before_its_first_row() {
    for flags in
        ["--value grundy,remoteness", "--column 'grundy(x[::-1])'", "--where 'remoteness(x) >= 0'"]
    {
        let list = |max| {
            run(&format!(
                "list -n 4 --max {max} -k 2 -m 2 --only loss --memory-limit 4MiB --threads 2 {flags}"
            ))
        };
        list(120).fails(3, "memory");
        assert_eq!(list(20).expect(0).lines().count(), 1070, "{flags}");
    }
    run("list -n 2 --max 99 -k 1 --memory-limit 4MiB --column 'len(range(x[0] ** 3))'")
        .fails(3, "memory");
}
