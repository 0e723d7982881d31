//! `k = 1`: the heaps are separate games, so their Grundy values add as nimbers.

use moore_rules::{Heap, Measure, Play};

use super::{Form, Options, loss_if};
use crate::{
    arithmetic::{nim_sum, residues},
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
    losing_options: |setting, heaps, wanted| nim_sum_options(setting, heaps, 0, wanted),
};

pub(super) const CAPPED: Form = Form {
    name: "the nim-sum of the residues",
    statement: "the Grundy value is the nim-sum of the heaps modulo m+1, and 0 is a loss",
    conditions: "k = 1, any cap m, normal play",
    source: "Sprague 1935; Grundy 1939",
    applies: |setting| setting.counts == [1],
    ..NIM
};

pub(super) const RANGE: Form = Form {
    name: "the nim-sum under a range of amounts",
    statement: "the Grundy value is the nim-sum of h % (a+b) // a over the heaps, and 0 is a loss",
    conditions: "k = 1, the amounts a to b, normal play",
    source: "elementary for one heap; Sprague 1935; Grundy 1939",
    ..CAPPED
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
        let mut options =
            [0, 1].map(|sum| nim_sum_options(setting, heaps, sum, usize::MAX)).concat();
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
    nim_sum(heaps.iter().map(|&heap| setting.range.value(heap)))
}

/// The options whose Grundy value is `target`: all of them, or `wanted` distinct ones.
pub(crate) fn nim_sum_options(
    setting: &Setting,
    heaps: &[Heap],
    target: u64,
    wanted: usize,
) -> Options {
    let change = grundy_value(setting, heaps) ^ target;
    let range = setting.range;
    let distinct = (0..heaps.len()).filter(|&index| index == 0 || heaps[index - 1] != heaps[index]);
    let options = distinct.flat_map(|index| {
        let sizes = range.options_of_value(heaps[index], range.value(heaps[index]) ^ change);
        sizes.map(move |size| [&heaps[..index], &[size], &heaps[index + 1..]].concat())
    });
    options.take(wanted).collect()
}
