//! `k = 1`: the heaps are separate games, so their Grundy values add as nimbers.

use moore_rules::{Heap, Measure, Play};

use super::{Form, Options};
use crate::{
    arithmetic::{lower_to_residue, nim_sum, residue},
    setting::Setting,
};

pub(super) const NIM: Form = Form {
    name: "the nim-sum of the heaps",
    statement: "the Grundy value is the nim-sum of the heaps, and 0 is a loss",
    conditions: "k = 1, no cap, normal play",
    source: "Bouton 1901; Sprague 1935; Grundy 1939",
    play: Play::Normal,
    measure: Measure::Grundy,
    applies: |setting| setting.counts == [1] && setting.cap.is_none(),
    value: |setting, heaps| Some(grundy_value(setting, heaps).into()),
    losing_options,
};

pub(super) const CAPPED: Form = Form {
    name: "the nim-sum of the residues",
    statement: "the Grundy value is the nim-sum of the heaps modulo m+1, and 0 is a loss",
    conditions: "k = 1, any cap m, normal play",
    source: "Sprague 1935; Grundy 1939",
    applies: |setting| setting.counts == [1],
    ..NIM
};

fn grundy_value(setting: &Setting, heaps: &[Heap]) -> u64 {
    nim_sum(heaps.iter().map(|&heap| residue(heap, setting.m())))
}

fn losing_options(setting: &Setting, heaps: &[Heap], _wanted: usize) -> Options {
    let sum = grundy_value(setting, heaps);
    let cap = setting.m();
    let lowering = |(index, &heap): (usize, &Heap)| {
        let size = lower_to_residue(heap, residue(heap, cap) ^ sum, cap)?;
        let mut option = heaps.to_vec();
        option[index] = size;
        Some(option)
    };
    heaps.iter().enumerate().filter_map(lowering).collect()
}
