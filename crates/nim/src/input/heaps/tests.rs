//! Streaming and limits. The command's tests cover what is read.

use std::{
    cell::Cell,
    io::{self, Read},
    time::Duration,
};

use moore_rules::{Heap, Limits, Stop};

use super::{Cause, ReadError, read};

type Found = Vec<(u64, Vec<Heap>)>;

fn positions(source: impl Read, limits: &Limits<'_>) -> Result<Found, ReadError> {
    let mut found = Vec::new();
    read::<ReadError>(source, "f", limits, &mut |_| {}, &mut |line, heaps| {
        found.push((line, heaps));
        Ok(())
    })?;
    Ok(found)
}

/// Gives at most `step` bytes at a time, and counts them.
struct Trickle<'a> {
    bytes: &'a [u8],
    step: usize,
    given: &'a Cell<usize>,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(self.step);
        let count = self.bytes.read(&mut buffer[..room])?;
        self.given.set(self.given.get() + count);
        Ok(count)
    }
}

#[test]
fn each_position_has_its_line_however_the_bytes_arrive() {
    let text = "\u{feff}# é\r\n[[1,\r\n2],\r[3]]\n\n\"4\r\n5\"\r\n6";
    let expected = [(2, vec![1, 2]), (4, vec![3]), (6, vec![4, 5]), (8, vec![6])];
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        for step in [1, 2, 3, 100] {
            let source = Trickle { bytes, step, given: &Cell::new(0) };
            assert_eq!(positions(source, &Limits::default()).unwrap(), expected);
        }
    }
}

#[test]
fn a_position_is_given_before_the_rest_is_read() {
    let text = "1 2\n".repeat(100_000);
    let given = Cell::new(0);
    let source = Trickle { bytes: text.as_bytes(), step: usize::MAX, given: &given };
    let mut refuse = |_, _| Err::<(), Box<dyn std::error::Error>>("enough".into());
    let error = read(source, "f", &Limits::default(), &mut |_| {}, &mut refuse).unwrap_err();
    assert_eq!(error.to_string(), "enough");
    assert!(given.get() <= 1 << 16);
}

#[test]
fn endless_blank_lines_meet_the_time_limit() {
    let limits = Limits::default().with_time(Duration::from_millis(10));
    let error = positions(io::repeat(b'\n'), &limits).unwrap_err();
    assert!(matches!(error.cause, Cause::Stop(Stop::Time)) && error.is_limit());
}

#[test]
fn a_long_row_meets_a_limit_before_it_fills_memory() {
    let small = Limits::default().with_memory(1 << 16);
    assert_eq!(positions("1 2\n".repeat(50_000).as_bytes(), &small).unwrap().len(), 50_000);
    for row in ["1 ".repeat(1 << 20), format!("1\t{}", "1 ".repeat(1 << 20))] {
        let error = positions(row.as_bytes(), &small).unwrap_err();
        assert!(matches!(error.cause, Cause::Stop(Stop::Memory { .. })), "{error}");
        let error = positions(row.as_bytes(), &Limits::default()).unwrap_err();
        assert!(error.is_limit() && error.to_string().contains("32768 cells"), "{error}");
    }
}

#[test]
fn a_note_that_every_row_earns_is_counted() {
    let text = "7 7\n#2 5 6\n".repeat(100);
    let mut notes = Vec::new();
    let mut note = |note: &str| notes.push(note.to_owned());
    read::<ReadError>(text.as_bytes(), "f", &Limits::default(), &mut note, &mut |_, _| Ok(()))
        .unwrap();
    assert_eq!(notes[5], "f, line 200: such notes end here, with 95 not shown");
    assert_eq!(notes.len(), 6);
}

/// A sample of the short texts of the characters that matter.
#[test]
fn no_text_makes_the_reader_panic() {
    let pieces = ["1", ",", " ", "\"", "#", "\n", "[", "]", "é", "|", ".", "\u{feff}"];
    for start in ["", "a,x0\n"] {
        for number in (0..pieces.len().pow(5)).step_by(251) {
            let piece = |place| pieces[number / pieces.len().pow(place) % pieces.len()];
            let text: String = [start].into_iter().chain((0..5).map(piece)).collect();
            if let Ok(found) = positions(text.as_bytes(), &Limits::default()) {
                assert!(!found.is_empty() && text.contains('1'), "{text:?}");
            }
        }
    }
}
