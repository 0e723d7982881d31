//! Writes a table as its values arrive in rank order.

use std::{
    cell::RefCell,
    fs::{self, File},
    io::{self, Read, Seek, Write},
    ops::ControlFlow,
};

use moore_rules::{Measure, Observer};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    header::{BLOCK, Header, MAGIC, Subject, VERSION},
    write_frame,
};
use crate::{
    Run, Search, SolveError, Tally,
    journal::{Course, Journal, at},
    run::{Piece, Values},
    search::Method,
};

/// The values so far: whole blocks have been written, and the rest waits here.
#[derive(Default, Serialize, Deserialize)]
struct Packer {
    checksums: Vec<u64>,
    block: Vec<u8>,
    /// The bits that do not yet fill a word, and how many they are.
    word: u64,
    word_bits: u64,
    losses: u64,
}

impl Packer {
    fn add(&mut self, header: &Header, run: &Run<'_>, out: &mut dyn Write) -> io::Result<()> {
        self.losses += run.losses();
        if let Values::Losses(words) = run.piece.values {
            for (start, &word) in (0..run.positions()).step_by(64).zip(words) {
                self.push(word, (run.positions() - start).min(64) as u64);
            }
        } else {
            run.for_each_value(|value| self.push(value, header.bits));
        }
        self.write_blocks(header, BLOCK, out)
    }

    /// `value` must fit `bits` bits.
    #[inline]
    fn push(&mut self, value: u64, bits: u64) {
        self.word |= value << self.word_bits;
        if self.word_bits + bits >= 64 {
            self.block.extend(self.word.to_le_bytes());
            self.word = value >> 1 >> (63 - self.word_bits);
        }
        self.word_bits = (self.word_bits + bits) % 64;
    }

    /// Writes blocks while at least `least` bytes wait.
    fn write_blocks(
        &mut self,
        header: &Header,
        least: usize,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        while self.block.len() >= least {
            let block = &self.block[..BLOCK.min(self.block.len())];
            out.write_all(block)?;
            self.checksums.push(header.checksum(self.checksums.len() as u64, block));
            self.block.drain(..block.len());
        }
        Ok(())
    }

    fn finish(mut self, header: &Header, out: &mut dyn Write) -> io::Result<u64> {
        self.push(0, (64 - self.word_bits) % 64);
        self.write_blocks(header, 1, out)?;
        out.write_all(
            &self.checksums.iter().flat_map(|checksum| checksum.to_le_bytes()).collect::<Vec<u8>>(),
        )?;
        Ok(self.losses)
    }
}

impl Search<'_> {
    /// About the bytes that [`Search::save`] writes, or the error that would refuse it. Solves nothing.
    pub fn saved_bytes(&self) -> Result<u64, SolveError> {
        self.admit_saving()?;
        Ok(self.header("").rest_length(self.board().positions()))
    }

    /// Solves a full board and writes it to `out`, to be opened as a [`SavedTable`](crate::SavedTable).
    /// `made_by` names the program and the command, for citing. The tally has no histogram.
    pub fn save(&self, out: &mut dyn Write, made_by: &str) -> Result<Tally, SolveError> {
        let (method, header) = (self.admit_saving()?, self.header(made_by));
        write_frame(out, MAGIC, VERSION, &header)?;
        let losses = match Journal::open(self, &"save".into())? {
            Some(journal) => self.save_by_way_of(journal, method, &header, out)?,
            None => {
                let packer = RefCell::default();
                self.pack(method, &header, &packer, &mut Course::unsaved(), out)?;
                packer.into_inner().finish(&header, out)?
            }
        };
        Ok(Tally { positions: self.board().positions(), losses, ..Tally::default() })
    }

    /// The wavefront starts again for each stretch, so these take up to a quarter of the memory.
    fn stretch(&self) -> u64 {
        self.memory_limit().saturating_mul(2)
    }

    fn admit_saving(&self) -> Result<Method<'_>, SolveError> {
        if !self.board().is_full() {
            return Err(SolveError::Unsuitable("only a full board can be saved".to_owned()));
        }
        self.admit_in_order(self.stretch(), |board| {
            // The packer has a checksum for each block, and the bytes of a block and a part. Its
            // lists double as they grow, and a checkpoint has them as text.
            let bits = self.header("").bits;
            let body = (board.positions() * bits).div_ceil(8);
            let packer =
                8 * body / BLOCK as u64 + body.min(BLOCK as u64 + Piece::PART as u64 * bits / 8);
            packer * if self.checkpoint.is_some() { 24 } else { 3 }
        })
    }

    fn header(&self, made_by: &str) -> Header {
        let bits = match (self.measure(), self.value_bound_on(self.board())) {
            (Measure::Outcome, _) => 1,
            (_, ..=0xFF) => 8,
            (_, 0x100..=0xFFFF) => 16,
            _ => 32,
        };
        let subject = Subject::of(self);
        let [a, b, c, d, ..] =
            xxh3_64(&serde_json::to_vec(&subject).expect("plain data")).to_le_bytes();
        Header {
            subject,
            bits,
            seed: u32::from_le_bytes([a, b, c, d]),
            made_by: made_by.to_owned(),
        }
    }

    fn pack(
        &self,
        method: Method<'_>,
        header: &Header,
        packer: &RefCell<Packer>,
        course: &mut Course<'_>,
        out: &mut dyn Write,
    ) -> Result<(), SolveError> {
        let mut written = Ok(());
        self.stream_in_order(method, self.stretch(), course, &mut |piece| {
            written = piece
                .parts()
                .try_for_each(|part| packer.borrow_mut().add(header, &self.run(part), out));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(written?)
    }

    /// Collects the whole blocks beside the checkpoint, and copies them to `out` at the end.
    fn save_by_way_of(
        &self,
        mut journal: Journal,
        method: Method<'_>,
        header: &Header,
        out: &mut dyn Write,
    ) -> Result<u64, SolveError> {
        let (method, packer) =
            (journal.method(self, method)?, journal.results::<Packer>()?.unwrap_or_default());
        let path = journal.sibling("blocks");
        let body = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&path)
            .map_err(at(&path))?;
        let spoilt = |journal: &Journal| {
            journal.discard();
            SolveError::Damaged(format!(
                "{} is truncated or altered; the next run will start afresh",
                path.display()
            ))
        };
        // Whatever was written after the checkpoint is written again.
        let kept = (packer.checksums.len() * BLOCK) as u64;
        if body.metadata()?.len() < kept {
            return Err(spoilt(&journal));
        }
        body.set_len(kept)?;
        (&body).seek(io::SeekFrom::End(0))?;

        let packer = RefCell::new(packer);
        let results =
            || body.sync_data().and_then(|()| Ok(serde_json::to_string(&*packer.borrow())?));
        if journal.done() < self.board().positions() {
            self.pack(
                method,
                header,
                &packer,
                &mut Course { journal: Some(&mut journal), results: &results },
                &mut &body,
            )?;
            journal.complete(self.board().positions(), results().map_err(at(&path))?)?;
        }
        let (packer, mut block) = (packer.into_inner(), vec![0; BLOCK]);
        (&body).rewind()?;
        for (number, &checksum) in (0..).zip(&packer.checksums) {
            (&body).read_exact(&mut block)?;
            if header.checksum(number, &block) != checksum {
                return Err(spoilt(&journal));
            }
            if self.limits.check().is_err() {
                return Err(SolveError::Cancelled);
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
