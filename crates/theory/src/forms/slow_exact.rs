//! Slow games in which a move takes one counter from every heap but one.

use moore_rules::{Heap, Measure, Play};

use super::{Form, Options};
use crate::{
    arithmetic::{playable, total},
    setting::Setting,
};

pub(super) const ALL_BUT_ONE: Form = Form {
    name: "the formula for all heaps but one",
    statement: "with y the heaps cut to the length of the longest play, s = sum(y) % (2n-2), o the \
                number of odd y and r = min(s, 2n-4-s), the Grundy value is 0 if s = n-2, else 1 if \
                s = 2n-3, else 0 if o <= r, else 1 if o >= r+4 or y[0] is even, else 2 if y[1] is \
                odd, and else 3",
    conditions: "a move touches exactly n-1 of n >= 3 heaps, any others being empty, m = 1, \
                 normal play",
    source: "outcomes: Dufour and Heubach, arXiv 2404.06608; Grundy values: arXiv 2611.14546",
    play: Play::Normal,
    measure: Measure::Grundy,
    is_total: true,
    applies: |setting| {
        setting.is_slow
            && setting.counts == [setting.k()]
            && setting.k() >= 2
            && setting.heaps <= setting.k() + 1
    },
    value: |setting, heaps| Some(grundy_value(setting, heaps)),
    losing_options,
};

fn grundy_value(setting: &Setting, heaps: &[Heap]) -> u128 {
    // The one heap that a move leaves alone may be an empty one, which is not among `heaps`.
    let heaps = [&vec![0; setting.k() + 1 - heaps.len()], heaps].concat();
    let playable = playable(&heaps, setting.k());
    let touched = setting.k() as u128;
    let sum = total(&playable) % (2 * touched);
    if sum == touched - 1 {
        return 0;
    }
    if sum == 2 * touched - 1 {
        return 1;
    }
    let odd = playable.iter().filter(|&heap| heap % 2 == 1).count() as u128;
    let most_odd = sum.min(2 * touched - 2 - sum);
    if odd <= most_odd {
        0
    } else if odd >= most_odd + 4 || playable[0].is_multiple_of(2) {
        1
    } else if playable[1] % 2 == 1 {
        2
    } else {
        3
    }
}

fn losing_options(setting: &Setting, heaps: &[Heap], _wanted: usize) -> Options {
    let leaving_alone = |kept: Option<usize>| {
        let lower = |(index, heap): (usize, &Heap)| heap.checked_sub((Some(index) != kept).into());
        let mut option: Vec<Heap> = heaps.iter().enumerate().map(lower).collect::<Option<_>>()?;
        option.sort_unstable();
        Some(option)
    };
    let kept: Vec<Option<usize>> =
        if heaps.len() > setting.k() { (0..heaps.len()).map(Some).collect() } else { vec![None] };
    let options = kept.into_iter().filter_map(leaving_alone);
    options.filter(|option| grundy_value(setting, option) == 0).collect()
}
