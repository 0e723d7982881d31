//! Writes a table as its values arrive in rank order.

use std::{
    cell::RefCell,
    fs::{self, File},
    io::{self, Read, Seek, Write},
    ops::ControlFlow,
};

use moore_files::Named;
use moore_rules::Observer;

use super::{Search, planning::Admitted};
use crate::{
    SolveError,
    checkpoint::{Checkpointer, Journal},
    error::at_path,
    run::Piece,
    saved::{BLOCK, Header, Packer},
    tally::Tally,
};

impl Search<'_> {
    /// About the bytes that [`Search::save`] writes, or the error that would refuse it. Solves nothing.
    pub fn saved_bytes(&self) -> Result<u64, SolveError> {
        self.admit_saving()?;
        Ok(self.header("").rest_length(self.board().positions()))
    }

    /// Solves a full board and writes it to `out`, to be opened as a [`SavedTable`](crate::SavedTable).
    /// `made_by` names the program and the command, for citing. The tally has no histogram.
    pub fn save(&self, out: &mut dyn Write, made_by: &str) -> Result<Tally, SolveError> {
        let mut admitted = self.admit_saving()?;
        let header = self.header(made_by);
        header.write(out)?;
        let losses = match self.open_journal(&"save".into(), &mut admitted)? {
            Some(journal) => self.save_through_journal(journal, &admitted, &header, out)?,
            None => {
                let packer = RefCell::default();
                self.pack(&admitted, &header, &packer, &mut Checkpointer::unsaved(), out)?;
                packer.into_inner().finish(&header, out)?
            }
        };
        Ok(Tally { positions: self.board().positions(), losses, ..Tally::default() })
    }

    /// A kernel starts again for each stretch, so stretches take up to a quarter of the memory.
    fn stretch_bits(&self) -> u64 {
        self.memory_limit().saturating_mul(2)
    }

    fn admit_saving(&self) -> Result<Admitted<'_>, SolveError> {
        if let Some(name) = self.game.ruleset_name() {
            return Err(SolveError::Unsuitable(format!("no file can describe the game {name}")));
        }
        if !self.board().is_full() {
            return Err(SolveError::Unsuitable("only a full board can be saved".to_owned()));
        }
        self.admit_in_order(self.stretch_bits(), |board| {
            // The packer has a checksum for each block, and the bytes of a block and a chunk. Its
            // lists double as they grow, and a checkpoint has them as text.
            let bits = self.value_bits_on(self.board());
            let body = (board.positions() * bits).div_ceil(8);
            let packer =
                8 * body / BLOCK as u64 + body.min(BLOCK as u64 + Piece::CHUNK as u64 * bits / 8);
            packer * if self.checkpoint.is_some() { 24 } else { 3 }
        })
    }

    fn header(&self, made_by: &str) -> Header {
        Header::new(self.subject(), self.value_bits_on(self.board()), made_by)
    }

    fn pack(
        &self,
        admitted: &Admitted<'_>,
        header: &Header,
        packer: &RefCell<Packer>,
        checkpointer: &mut Checkpointer<'_>,
        out: &mut dyn Write,
    ) -> Result<(), SolveError> {
        let mut written = Ok(());
        self.stream_in_order(admitted, self.stretch_bits(), checkpointer, &mut |piece| {
            written = piece
                .chunks()
                .try_for_each(|chunk| packer.borrow_mut().add(header, &self.run(chunk), out));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(written?)
    }

    /// Collects the whole blocks beside the checkpoint, and copies them to `out` at the end.
    fn save_through_journal(
        &self,
        mut journal: Journal,
        admitted: &Admitted<'_>,
        header: &Header,
        out: &mut dyn Write,
    ) -> Result<u64, SolveError> {
        let packer = journal.results::<Packer>()?.unwrap_or_default();
        let path = journal.sibling("blocks");
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(at_path(&path))?;
        let mut body = Named::new(&path, &file);
        let spoilt = |journal: &Journal| {
            journal.discard();
            SolveError::Damaged(format!(
                "{} is truncated or altered; the next run will start afresh",
                path.display()
            ))
        };
        // Whatever was written after the checkpoint is written again.
        let kept = (packer.checksums.len() * BLOCK) as u64;
        if body.reading(|file| file.metadata())?.len() < kept {
            return Err(spoilt(&journal));
        }
        body.writing(|file| file.set_len(kept))?;
        body.seek(io::SeekFrom::End(0))?;

        let packer = RefCell::new(packer);
        let results = || {
            Named::new(&path, &file).writing(|file| file.sync_data())?;
            Ok(serde_json::to_string(&*packer.borrow())?)
        };
        if journal.done() < self.board().positions() {
            self.pack(
                admitted,
                header,
                &packer,
                &mut Checkpointer::new(Some(&mut journal), &results),
                &mut body,
            )?;
            journal.complete(self.board().positions(), results()?)?;
        }
        let packer = packer.into_inner();
        let mut block = vec![0; BLOCK];
        body.rewind()?;
        for (number, &checksum) in (0..).zip(&packer.checksums) {
            body.read_exact(&mut block)?;
            if header.checksum(number, &block) != checksum {
                return Err(spoilt(&journal));
            }
            if self.limits.check().is_err() {
                return Err(self.stopped());
            }
            self.limits.progress(number, packer.checksums.len() as u64);
            out.write_all(&block)?;
        }
        let losses = packer.finish(header, out)?;
        out.flush()?;
        journal.discard();
        fs::remove_file(&path).ok();
        Ok(losses)
    }
}
