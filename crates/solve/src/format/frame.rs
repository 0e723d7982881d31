//! The start of every file: a label, a version, and a header in JSON with its own checksum.

use std::{
    io::{self, Read, Write},
    ops::RangeInclusive,
};

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::SolveError;

/// The label, the version and the header's length.
const PREFIX: usize = 16;

pub(crate) fn write_frame(
    out: &mut dyn Write,
    magic: &[u8; 8],
    version: u32,
    header: &impl Serialize,
) -> io::Result<()> {
    let mut json = serde_json::to_vec(header)?;
    // Spaces align what follows, for programs that map the file.
    json.resize(json.len().next_multiple_of(8), b' ');
    let length = u32::try_from(json.len()).map_err(io::Error::other)?;
    let frame = [magic, &version.to_le_bytes()[..], &length.to_le_bytes(), &json].concat();
    out.write_all(&frame)?;
    out.write_all(&xxh3_64(&frame).to_le_bytes())
}

/// Reads the frame of a file of `file_length` bytes.
pub(crate) fn read_frame<T: DeserializeOwned>(
    input: &mut dyn Read,
    magic: &[u8; 8],
    versions: RangeInclusive<u32>,
    file_length: u64,
) -> Result<T, SolveError> {
    let damaged = |fault: &str| SolveError::Damaged(fault.to_owned());
    let mut frame = Vec::new();
    input.take(PREFIX as u64).read_to_end(&mut frame)?;
    if !frame.starts_with(magic) {
        return Err(damaged(&format!("it does not start with {}", String::from_utf8_lossy(magic))));
    }
    let [_, _, found, length] = *frame.as_chunks::<4>().0 else {
        return Err(damaged("it is truncated"));
    };
    let found = u32::from_le_bytes(found);
    let length = u64::from(u32::from_le_bytes(length));
    if found > *versions.end() {
        return Err(SolveError::NewerVersion { found, known: *versions.end() });
    }
    if PREFIX as u64 + length + 8 > file_length {
        return Err(damaged("it is truncated"));
    }
    let mut checksum = [0; 8];
    input.take(length).read_to_end(&mut frame)?;
    input.read_exact(&mut checksum)?;
    if u64::from_le_bytes(checksum) != xxh3_64(&frame) || !versions.contains(&found) {
        return Err(damaged("its header has been altered"));
    }
    serde_json::from_slice(&frame[PREFIX..])
        .map_err(|error| damaged(&format!("its header is malformed: {error}")))
}
