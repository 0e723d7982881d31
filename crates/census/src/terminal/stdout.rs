//! Standard output, which shares a terminal with the progress bar, and whose reader may leave.

use std::io::{self, ErrorKind, Write};

use super::progress::Progress;

pub(crate) struct Stdout<'a> {
    out: &'a mut (dyn Write + Send),
    progress: &'a Progress,
    may_reach_screen: bool,
    /// Whether the command has a verdict or a file to give, and so goes on if nobody reads.
    outlives_reader: bool,
}

impl<'a> Stdout<'a> {
    pub(crate) fn new(
        out: &'a mut (dyn Write + Send),
        progress: &'a Progress,
        outlives_reader: bool,
    ) -> Self {
        Self { out, progress, may_reach_screen: !is_redirected_to_a_file(), outlives_reader }
    }

    fn send(&mut self, send: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let sent = if self.may_reach_screen {
            self.progress.hidden_for(|| send(self.out))
        } else {
            send(self.out)
        };
        match sent {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.outlives_reader => Ok(()),
            sent => sent,
        }
    }
}

/// The reader of a pipe may print what it reads, so only a file is sure to stay off the screen.
fn is_redirected_to_a_file() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|target| target.is_file())
}

impl Write for Stdout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send(|out| out.flush())
    }
}
