//! Colours. Those that meet in a picture differ in lightness, so they do not rely on colour vision.

use moore_nim::{Grid, Measure, slice::Mark};

/// Red, green and blue.
pub(super) type Colour = [u8; 3];

pub(super) const PAPER: Colour = [0xff, 0xff, 0xff];
pub(super) const INK: Colour = [0x22, 0x22, 0x22];
pub(super) const FAINT_INK: Colour = [0x66, 0x66, 0x66];

/// The bars of a chart, in turn.
pub(super) const SERIES: [Colour; 2] = [[0x00, 0x5a, 0x9c], [0xe6, 0x9f, 0x00]];

/// Where a rule is wrong.
pub(super) const ERROR: Colour = [0xd5, 0x5e, 0x00];

const LOSS: Colour = [0x14, 0x21, 0x3d];

/// The smallest Grundy values. Neighbours differ in lightness, and none is like the mark of an error.
const SMALL_VALUES: [Colour; 10] = [
    LOSS,
    [0xf0, 0xe4, 0x42],
    [0x00, 0x72, 0xb2],
    [0xa6, 0xdb, 0xa0],
    [0x88, 0x22, 0x55],
    [0x88, 0xcc, 0xee],
    [0x11, 0x77, 0x33],
    [0xf4, 0xb6, 0xd2],
    [0x76, 0x4a, 0xbc],
    [0xdd, 0xaa, 0x55],
];

/// The part of the scale of greys that larger Grundy values use, clear of paper and of a loss.
const LIGHTEST_GREY: f64 = 0.2;
const DARKEST_GREY: f64 = 0.75;

/// The colours of the marks of one picture.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    /// The numbers below this have a colour each, and the others lie on a scale.
    pub distinct: u64,
    pub largest: u64,
}

impl Palette {
    pub(super) fn of(grid: &Grid) -> Self {
        let distinct = if grid.measure == Measure::Grundy { SMALL_VALUES.len() as u64 } else { 0 };
        Self { distinct, largest: grid.largest() }
    }

    pub(super) fn colour(self, mark: Mark) -> Colour {
        match mark {
            Mark::Loss => LOSS,
            Mark::Win => [0xe4, 0xe1, 0xd6],
            Mark::FalseLoss => ERROR,
            Mark::FalseWin => [0x56, 0xb4, 0xe9],
            Mark::Number(number) | Mark::Wrong(number) => match number.checked_sub(self.distinct) {
                Some(step) => {
                    self.on_scale(step as f64 / (self.largest - self.distinct).max(1) as f64)
                }
                None => usize::try_from(number).map_or(PAPER, |number| SMALL_VALUES[number]),
            },
            _ => PAPER,
        }
    }

    /// The colour at a `share` of the way along the scale.
    pub(super) fn on_scale(self, share: f64) -> Colour {
        let grey = LIGHTEST_GREY + share * (DARKEST_GREY - LIGHTEST_GREY);
        match self.distinct {
            0 => colorous::VIRIDIS.eval_continuous(share).as_array(),
            _ => colorous::GREYS.eval_continuous(grey).as_array(),
        }
    }
}

/// Ink or paper, whichever can be read on `ground`.
pub(super) fn legible_on(ground: Colour) -> Colour {
    let [red, green, blue] = ground.map(u32::from);
    let luma = (299 * red + 587 * green + 114 * blue) / 1000;
    if luma < 128 { PAPER } else { INK }
}
