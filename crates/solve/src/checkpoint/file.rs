//! The bytes of a checkpoint: a header, the state of a sweep, and a checksum of both.

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Read, Seek, Write},
    path::Path,
};

use moore_files::{Named, NewFile};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::migration::kernel_keys;
use crate::{
    SolveError,
    format::{Subject, read_frame, write_frame},
    sweep::{KernelId, Sweep},
};

const MAGIC: &[u8; 8] = b"MOORECKP";
const BUFFER_BYTES: usize = 1 << 16;

/// What a checkpoint is for.
#[derive(Serialize, Deserialize, PartialEq)]
pub(crate) struct Job {
    subject: Subject,
    task: String,
    little_endian: bool,
}

impl Job {
    pub(crate) fn new(subject: Subject, task: String) -> Self {
        Self { subject, task, little_endian: cfg!(target_endian = "little") }
    }

    pub(crate) fn file_name(&self) -> String {
        format!("{:016x}.checkpoint", xxh3_64(&serde_json::to_vec(self).expect("plain data")))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub job: Job,
    /// The positions handed out so far.
    pub done: u64,
    #[serde(flatten, with = "kernel_keys")]
    pub kernel: KernelId,
    /// What the job has made of those positions, as JSON.
    pub results: String,
    /// If ranks share the job, the results and the state are in a file for each.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shared: Option<Shared>,
}

/// Which files hold a checkpoint that ranks wrote.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Shared {
    pub ranks: usize,
    /// Each rank writes its two slots in turn.
    pub slot: u8,
}

/// A reader of version 1 would pass over the key `kernel`, and take the state for another's. One of
/// version 2 would pass over `shared`.
fn version_for(header: &Header) -> u32 {
    let id = &header.kernel;
    match header.shared {
        Some(_) => 3,
        None if id.name == kernel_keys::implied_by(id.low_heaps.unwrap_or(0)) => 1,
        None => 2,
    }
}

/// Replaces the file at `path`, whole or not at all.
pub(super) fn write(path: &Path, header: &Header, sweep: Option<&dyn Sweep>) -> io::Result<()> {
    NewFile::create(path)?.finish(|file| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, Hashing(file, Xxh3::new()));
        write_frame(&mut out, MAGIC, version_for(header), header)?;
        sweep.map_or(Ok(()), |sweep| sweep.write_state(&mut out))?;
        let Hashing(file, hash) = out.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.write_all(&hash.digest().to_le_bytes())
    })
}

/// What follows a checkpoint's header.
pub(super) struct State {
    pub input: BufReader<Named<File>>,
    /// As in a finished count.
    pub is_empty: bool,
}

/// Checks the whole file, and returns its header and the state that follows.
pub(super) fn read(mut file: Named<File>, job: &Job) -> Result<(Header, State), SolveError> {
    let length = file.reading(|file| file.metadata())?.len();
    let mut input = BufReader::with_capacity(BUFFER_BYTES, file);
    let header: Header = read_frame(&mut input, MAGIC, 1..=3, length)?;
    let state = input.stream_position()?;
    input.rewind()?;
    let mut hashing = Hashing(io::sink(), Xxh3::new());
    let mut recorded = [0; 8];
    io::copy(&mut input.by_ref().take(length - 8), &mut hashing)?;
    input.read_exact(&mut recorded)?;
    if u64::from_le_bytes(recorded) != hashing.1.digest() || header.job != *job {
        return Err(SolveError::Damaged("it is truncated or altered".to_owned()));
    }
    input.seek(io::SeekFrom::Start(state))?;
    Ok((header, State { input, is_empty: state + 8 >= length }))
}

/// Hashes what is written through it.
struct Hashing<W>(W, Xxh3);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.write(bytes)?;
        self.1.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_names_its_kernel_as_version_1_does() {
        let subject =
            r#"{"n":5,"max":9,"k":2,"touch":null,"m":1,"misere":false,"value":"outcome"}"#;
        let job = format!(r#"{{"subject":{subject},"task":"t","little_endian":true}}"#);
        for (keys, name, low_heaps) in [
            (r#""low_heaps":0"#, "scalar", None),
            (r#""low_heaps":3"#, "wavefront", Some(3)),
            (r#""low_heaps":3,"kernel":"other""#, "other", Some(3)),
        ] {
            let json = format!(r#"{{"job":{job},"done":7,{keys},"results":""}}"#);
            let header: Header = serde_json::from_str(&json).unwrap();
            assert_eq!(header.kernel, KernelId { name: name.to_owned(), low_heaps });
            assert_eq!(version_for(&header) == 1, name != "other");
            assert_eq!(serde_json::to_string(&header).unwrap(), json);
        }
    }
}
