//! Input that may stall, as a pipe or a terminal can, without making the command deaf to its limits.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::Duration,
};

use moore_rules::Limits;

const CHUNK: usize = 16 << 10;
const STACK: usize = 128 << 10;
const POLL: Duration = Duration::from_millis(20);

/// A file, or standard input for `-`, which another thread opens and reads.
pub(super) struct Source<'a> {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    limits: Limits<'a>,
}

impl<'a> Source<'a> {
    pub(super) fn open(path: &Path, limits: Limits<'a>) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        let path = path.to_owned();
        thread::Builder::new().stack_size(STACK).spawn(move || {
            if let Err(error) = forward(path, &sender) {
                sender.send(Err(error)).ok();
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default(), limits })
    }
}

/// Sends the file in chunks, until it ends or nobody listens.
fn forward(path: PathBuf, sender: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let mut file: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut chunk = vec![0; CHUNK];
    loop {
        let length = file.read(&mut chunk)?;
        if length == 0 || sender.send(Ok(chunk[..length].to_vec())).is_err() {
            return Ok(());
        }
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.limits.check().map_err(io::Error::other)?;
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}
