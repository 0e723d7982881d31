//! Exact k-Nim: a move lowers exactly `k` heaps, and there is no cap.

use moore_rules::{Heap, Measure, Play};

use super::{Form, Options};
use crate::{
    arithmetic::{jenkyns_mayberry, longest_play},
    setting::Setting,
    terminal::terminal_within_reach,
};

pub(super) const UNDER_TWICE_K: Form = Form {
    name: "the length of the longest play",
    statement: "the Grundy value is the largest t with k*t <= sum(min(h, t) for h in x), \
                and 0 is a loss",
    conditions: "a move touches exactly k of fewer than 2k non-empty heaps, no cap, normal play",
    source: "Boros, Gurvich, Ho, Makino and Mursic, arXiv 1508.04484",
    play: Play::Normal,
    measure: Measure::Grundy,
    is_total: true,
    applies: |setting| is_exact(setting) && setting.heaps < 2 * setting.k(),
    value: |setting, heaps| Some(longest_play(heaps, setting.k())),
    losing_options: |setting, heaps, wanted| terminal_within_reach(heaps, setting.k(), wanted),
};

pub(super) const TWICE_K: Form = Form {
    name: "the formula for exactly half of the heaps",
    statement: "with a the least of the 2k heaps, y the longest play once a is taken from each, \
                and c = y*(y+1)/2, the Grundy value is the longest play if a <= c, \
                and otherwise c + (a-c-1) % (y+1)",
    conditions: "a move touches exactly k >= 2 of 2k non-empty heaps, no cap, normal play",
    applies: |setting| is_exact(setting) && setting.k() >= 2 && setting.heaps == 2 * setting.k(),
    value: |setting, heaps| {
        let play = |heaps: &[Heap]| longest_play(heaps, setting.k());
        Some(jenkyns_mayberry(heaps[0], play(&above_least(heaps)), play(heaps)))
    },
    losing_options: twice_k_losing_options,
    ..UNDER_TWICE_K
};

fn is_exact(setting: &Setting) -> bool {
    setting.counts.len() == 1 && setting.cap.is_none()
}

fn above_least(heaps: &[Heap]) -> Vec<Heap> {
    heaps.iter().map(|heap| heap - heaps[0]).collect()
}

/// In a loss the `k + 1` least heaps are equal. A move leaves one of them alone, so the least heap
/// stays as it is, and the move ends the game that is played above it.
fn twice_k_losing_options(setting: &Setting, heaps: &[Heap], wanted: usize) -> Options {
    let mut options = terminal_within_reach(&above_least(heaps), setting.k(), wanted);
    options.iter_mut().flatten().for_each(|heap| *heap += heaps[0]);
    options
}
