//! A cap, and at most one heap more than a move can touch.

use moore_rules::{Heap, Measure, Play};

use super::{Form, loss_if};
use crate::{
    arithmetic::{lower_to_residue, residues},
    setting::Setting,
};

pub(super) const AT_MOST_K: Form = Form {
    name: "the rule of zero residues",
    statement: "a loss exactly when every heap is a multiple of m+1",
    conditions: "at most k non-empty heaps, any cap m, normal play",
    source: "elementary: a move changes some residue, and one move can clear them all",
    play: Play::Normal,
    measure: Measure::Outcome,
    is_total: true,
    applies: |setting| setting.touches_up_to_k() && setting.heaps == setting.k(),
    value: |setting, heaps| loss_if(residues(heaps, setting.m()).iter().all(|&rest| rest == 0)),
    losing_options: |setting, heaps, _| levelled(setting, heaps, 0).into_iter().collect(),
};

pub(super) const K_PLUS_ONE: Form = Form {
    name: "the rule of equal residues",
    statement: "a loss exactly when the k+1 largest heaps are all equal modulo m+1",
    conditions: "k+1 heaps, any others being empty, any cap m, normal play",
    source: "elementary: a move changes some residue and keeps another, \
             and one move can lower them all to the least",
    play: Play::Normal,
    measure: Measure::Outcome,
    is_total: true,
    applies: |setting| setting.touches_up_to_k() && setting.heaps == setting.k() + 1,
    value: |setting, heaps| {
        loss_if(residues(heaps, setting.m()).windows(2).all(|pair| pair[0] == pair[1]))
    },
    // Some heap is left alone, and the others have to take on its residue.
    losing_options: |setting, heaps, _| {
        let mut targets = residues(heaps, setting.m());
        targets.sort_unstable();
        targets.dedup();
        targets.into_iter().filter_map(|target| levelled(setting, heaps, target)).collect()
    },
};

/// Every heap lowered to the residue `target`, if all are large enough.
fn levelled(setting: &Setting, heaps: &[Heap], target: Heap) -> Option<Vec<Heap>> {
    heaps.iter().map(|&heap| lower_to_residue(heap, target, setting.m())).collect()
}
