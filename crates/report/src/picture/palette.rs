//! Colours. Those that meet in a picture differ in lightness, so they do not rely on colour vision.

use moore_nim::slice::Mark;

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [0xff, 0xff, 0xff];
pub(super) const INK: Colour = [0x22, 0x22, 0x22];
pub(super) const FAINT_INK: Colour = [0x66, 0x66, 0x66];

/// The bars of a chart, in turn.
pub(super) const SERIES: [Colour; 2] = [[0x00, 0x5a, 0x9c], [0xe6, 0x9f, 0x00]];

/// The colour of a mark, in a picture whose numbers reach `largest`.
pub(super) fn of_mark(mark: Mark, largest: u64) -> Colour {
    match mark {
        Mark::Loss => [0x14, 0x21, 0x3d],
        Mark::Win => [0xe4, 0xe1, 0xd6],
        Mark::FalseLoss | Mark::Wrong => [0xd5, 0x5e, 0x00],
        Mark::FalseWin => [0x56, 0xb4, 0xe9],
        Mark::Number(number) => {
            colorous::VIRIDIS.eval_continuous(number as f64 / largest.max(1) as f64).as_array()
        }
        _ => PAPER,
    }
}
