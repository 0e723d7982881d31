//! Moore's game: 1 to `k` heaps, and no cap.

use moore_rules::{Heap, Measure, Play, Position};

use super::{Form, Options, loss_if};
use crate::{
    arithmetic::{columns, jenkyns_mayberry, total},
    balance::balanced_within_reach,
    setting::Setting,
};

pub(super) const NORMAL: Form = Form {
    name: "Moore's column condition",
    statement: "a loss exactly when every binary column of the heaps sums to a multiple of k+1",
    conditions: "any k, no cap or none that a heap exceeds, normal play",
    source: "Moore 1910",
    play: Play::Normal,
    measure: Measure::Outcome,
    is_total: true,
    applies: |setting| setting.touches_up_to_k() && setting.cap.is_none(),
    value: |setting, heaps| loss_if(is_balanced(setting, heaps)),
    losing_options: |setting, heaps, wanted| balanced_within_reach(heaps, setting.k(), wanted),
};

pub(super) const MISERE: Form = Form {
    name: "Moore's column condition for misère play",
    statement: "if no heap exceeds 1, a loss exactly when the total is 1 modulo k+1; otherwise, \
                exactly when every binary column of the heaps sums to a multiple of k+1",
    conditions: "any k, no cap or none that a heap exceeds, misère play",
    source: "folklore",
    play: Play::Misere,
    value: |setting, heaps| loss_if(is_misere_loss(setting, heaps)),
    losing_options: misere_losing_options,
    ..NORMAL
};

pub(super) const AT_MOST_K: Form = Form {
    name: "the total",
    statement: "the Grundy value is the number of counters, and 0 is a loss",
    conditions: "at most k non-empty heaps, no cap, normal play",
    source: "elementary: one move reaches every smaller total",
    measure: Measure::Grundy,
    applies: |setting| (NORMAL.applies)(setting) && setting.heaps == setting.k(),
    value: |_, heaps| Some(total(heaps)),
    ..NORMAL
};

pub(super) const K_PLUS_ONE: Form = Form {
    name: "Jenkyns and Mayberry's formula",
    statement: "with a the least of the k+1 heaps, y what is left once a is taken from each, \
                and c = y*(y+1)/2, the Grundy value is the total if a <= c, \
                and otherwise c + (a-c-1) % (y+1)",
    conditions: "k+1 heaps, any others being empty, k >= 2, no cap, normal play",
    source: "Jenkyns and Mayberry 1980",
    measure: Measure::Grundy,
    applies: |setting| {
        (NORMAL.applies)(setting) && setting.k() >= 2 && setting.heaps == setting.k() + 1
    },
    value: |_, heaps| {
        let above = total(heaps) - heaps.len() as u128 * u128::from(heaps[0]);
        Some(jenkyns_mayberry(heaps[0], above, total(heaps)))
    },
    ..NORMAL
};

pub(super) const ZERO_AND_ONE: Form = Form {
    name: "Moore's sum, where it is 0 or 1",
    statement: "if every binary column but the lowest sums to a multiple of k+1, and the lowest \
                to 0 or 1 modulo k+1, that is the Grundy value; otherwise the value is above 1",
    conditions: "any k, no cap, normal play, a position whose Grundy value is 0 or 1",
    source: "Moore 1910; Jenkyns and Mayberry 1980",
    measure: Measure::Grundy,
    is_total: false,
    value: |setting, heaps| {
        let modulus = setting.k() as u128 + 1;
        let lowest = heaps.iter().map(|&heap| u128::from(heap & 1)).sum::<u128>() % modulus;
        let halves = heaps.iter().map(|&heap| u128::from(heap >> 1));
        (lowest <= 1 && columns(halves, modulus)).then_some(lowest)
    },
    ..NORMAL
};

fn is_balanced(setting: &Setting, heaps: &[Heap]) -> bool {
    columns(heaps.iter().map(|&heap| heap.into()), setting.k() as u128 + 1)
}

/// Whether no heap exceeds 1. Only there does misère play differ.
fn is_endgame(heaps: &[Heap]) -> bool {
    heaps.iter().all(|&heap| heap <= 1)
}

fn is_misere_loss(setting: &Setting, heaps: &[Heap]) -> bool {
    if is_endgame(heaps) {
        heaps.iter().filter(|&&heap| heap == 1).count() % (setting.k() + 1) == 1
    } else {
        is_balanced(setting, heaps)
    }
}

fn misere_losing_options(setting: &Setting, heaps: &[Heap], wanted: usize) -> Options {
    let n = heaps.len();
    let k = setting.k();
    // There are `n + 1` endgames, so that many more make up for any that are struck out.
    let mut options = balanced_within_reach(heaps, k, wanted + n + 1);
    options.retain(|option| !is_endgame(option));
    let position = Position::sorting(heaps);
    for ones in (1..=n).step_by(k + 1) {
        let endgame: Vec<Heap> = (0..n).map(|index| Heap::from(index < ones)).collect();
        if setting.game.find_move(&position, &Position::sorting(&endgame[..])).is_some() {
            options.push(endgame);
        }
    }
    options
}
