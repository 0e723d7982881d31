//! Packs values that arrive in rank order into the blocks of a table.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{BLOCK, Header};
use crate::run::{Run, Values};

/// The values so far: whole blocks have been written, and the rest waits here.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Packer {
    pub checksums: Vec<u64>,
    block: Vec<u8>,
    /// The bits that do not yet fill a word, and how many they are.
    word: u64,
    word_bits: u64,
    losses: u64,
}

impl Packer {
    pub(crate) fn add(
        &mut self,
        header: &Header,
        run: &Run<'_>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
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

    /// Writes the last block and the checksums, and returns the number of losses.
    pub(crate) fn finish(mut self, header: &Header, out: &mut dyn Write) -> io::Result<u64> {
        self.push(0, (64 - self.word_bits) % 64);
        self.write_blocks(header, 1, out)?;
        out.write_all(
            &self.checksums.iter().flat_map(|checksum| checksum.to_le_bytes()).collect::<Vec<u8>>(),
        )?;
        Ok(self.losses)
    }
}
