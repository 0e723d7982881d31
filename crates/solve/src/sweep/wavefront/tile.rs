//! The low heaps of one tile, with a vector for each rank.

use std::ops::Range;

use bytemuck::{Pod, cast};

use super::{
    lanes::{LANES, Lanes},
    transpose::Tile,
};
use crate::{
    isa::Isa,
    sweep::low::{Boundary, LowMoves, Rings},
    vector::{Portable, with_simd_up_to_avx2},
};

/// `tiles` say, for each number of low heaps touched and each rank, which lanes can end on a loss. The
/// losses replace the first tile.
pub(super) fn solve_tile(
    isa: Isa,
    moves: &LowMoves,
    rings: &mut Rings<Lanes>,
    ranks: Range<usize>,
    tiles: &mut [Tile],
) {
    with_simd_up_to_avx2!(isa, bits => {
        let join = |a, b| cast(Bits::or(bits, cast(a), cast(b)));
        rings.lower_all(bits, moves, ranks.clone(), tiles, Lanes::NONE, join);
        rings.solve(bits, moves, ranks, Tiles { bits, tiles });
    });
}

/// A way to hold [`Lanes`] in registers. Short of those, the compiler splits plain ones into words.
trait Bits: Copy {
    type Register: Pod;
    const NONE: Self::Register;

    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn not(self, bits: Self::Register) -> Self::Register;
}

impl Bits for Portable {
    type Register = Lanes;
    const NONE: Lanes = Lanes::NONE;

    #[inline(always)]
    fn or(self, a: Lanes, b: Lanes) -> Lanes {
        a | b
    }

    #[inline(always)]
    fn not(self, bits: Lanes) -> Lanes {
        !bits
    }
}

#[cfg(target_arch = "x86_64")]
impl Bits for crate::isa::Avx2 {
    type Register = std::arch::x86_64::__m256i;
    const NONE: Self::Register = bytemuck::must_cast(Lanes::NONE);

    #[inline(always)]
    fn or(self, a: Self::Register, b: Self::Register) -> Self::Register {
        self.or_in_one_register(a, b)
    }

    #[inline(always)]
    fn not(self, bits: Self::Register) -> Self::Register {
        self.not_in_one_register(bits)
    }
}

struct Tiles<'a, B> {
    bits: B,
    tiles: &'a mut [Tile],
}

impl<B: Bits> Boundary for Tiles<'_, B> {
    type Cell = B::Register;
    const NOTHING: B::Register = B::NONE;

    #[inline(always)]
    fn join(&self, a: B::Register, b: B::Register) -> B::Register {
        self.bits.or(a, b)
    }

    #[inline(always)]
    fn above(&self, touched: usize, step: usize) -> B::Register {
        cast(self.tiles[touched][step % LANES])
    }

    #[inline(always)]
    fn decide(&mut self, step: usize, wins: B::Register) -> B::Register {
        let losses = self.bits.not(wins);
        self.tiles[0][step % LANES] = cast(losses);
        losses
    }
}
