//! `k = 1`: the heaps are separate games, so their Grundy values add as nimbers.

use moore_rules::{Heap, Measure, Play};

use super::{Form, Options, loss_if};
use crate::{
    arithmetic::{lower_to_residue, nim_sum, residue, residues},
    setting::Setting,
};

pub(super) const NIM: Form = Form {
    name: "the nim-sum of the heaps",
    statement: "the Grundy value is the nim-sum of the heaps, and 0 is a loss",
    conditions: "k = 1, no cap, normal play",
    source: "Bouton 1901; Sprague 1935; Grundy 1939",
    play: Play::Normal,
    measure: Measure::Grundy,
    is_total: true,
    applies: |setting| setting.counts == [1] && setting.cap.is_none(),
    value: |setting, heaps| Some(grundy_value(setting, heaps).into()),
    losing_options: |setting, heaps, _| nim_sum_options(setting, heaps, 0),
};

pub(super) const CAPPED: Form = Form {
    name: "the nim-sum of the residues",
    statement: "the Grundy value is the nim-sum of the heaps modulo m+1, and 0 is a loss",
    conditions: "k = 1, any cap m, normal play",
    source: "Sprague 1935; Grundy 1939",
    applies: |setting| setting.counts == [1],
    ..NIM
};

pub(super) const MISERE: Form = Form {
    name: "the nim-sum of the residues in misère play",
    statement: "a loss exactly when the nim-sum of the heaps modulo m+1 is 0, or 1 if no residue \
                exceeds 1",
    conditions: "k = 1, any cap m, misère play",
    source: "folklore",
    play: Play::Misere,
    measure: Measure::Outcome,
    value: |setting, heaps| loss_if(is_misere_loss(setting, heaps)),
    losing_options: |setting, heaps, _| {
        let mut options = [0, 1].map(|sum| nim_sum_options(setting, heaps, sum)).concat();
        options.retain(|option| is_misere_loss(setting, option));
        options
    },
    ..CAPPED
};

fn is_misere_loss(setting: &Setting, heaps: &[Heap]) -> bool {
    let is_endgame = residues(heaps, setting.m()).iter().all(|&residue| residue <= 1);
    grundy_value(setting, heaps) == u64::from(is_endgame)
}

fn grundy_value(setting: &Setting, heaps: &[Heap]) -> u64 {
    nim_sum(heaps.iter().map(|&heap| residue(heap, setting.m())))
}

/// The options whose residues have the nim-sum `target`.
pub(crate) fn nim_sum_options(setting: &Setting, heaps: &[Heap], target: u64) -> Options {
    let sum = grundy_value(setting, heaps) ^ target;
    let cap = setting.m();
    let lowering = |(index, &heap): (usize, &Heap)| {
        let size = lower_to_residue(heap, residue(heap, cap) ^ sum, cap).filter(|_| sum != 0)?;
        let mut option = heaps.to_vec();
        option[index] = size;
        Some(option)
    };
    heaps.iter().enumerate().filter_map(lowering).collect()
}
