//! Slow games in which a move takes one counter from each of at least `a` heaps.
//!
//! A position can have `2^n` options, so the losing ones are built and not sifted. Fix the length `t`
//! of the option's longest play. Then all that matters of a move is how many heaps it lowers of each
//! [`Class`].

use std::ops::ControlFlow;

use moore_rules::{Heap, Measure, Play};

use super::{Form, Options, loss_if};
use crate::{
    arithmetic::{longest_play, playable},
    setting::Setting,
};

pub(super) const AT_LEAST: Form = Form {
    name: "the rule of halves",
    statement: "with y the heaps cut to the length of the longest play, a loss exactly when the \
                halves of y, rounded up and rounded down, have sums with the same quotient by a",
    conditions: "a move touches at least a >= 2 heaps, m = 1, normal play",
    source: "github.com/s66lem/conjectures, correcting a conjecture of Dufour and Heubach",
    play: Play::Normal,
    measure: Measure::Outcome,
    is_total: true,
    applies: |setting| {
        let is_open_ended =
            |&least| least >= 2 && setting.counts.len() + least == setting.heaps + 1;
        setting.is_slow && setting.counts.first().is_some_and(is_open_ended)
    },
    value: |setting, heaps| {
        let least = setting.counts[0];
        loss_if(Halves::of(playable(heaps, least).into_iter().map(u128::from)).lose(least))
    },
    losing_options,
};

/// The sums of the halves of some heaps.
#[derive(Clone, Copy)]
struct Halves {
    rounded_up: u128,
    rounded_down: u128,
}

impl Halves {
    fn of(heaps: impl Iterator<Item = u128>) -> Self {
        heaps.fold(Self { rounded_up: 0, rounded_down: 0 }, |sums, heap| Self {
            rounded_up: sums.rounded_up + heap.div_ceil(2),
            rounded_down: sums.rounded_down + heap / 2,
        })
    }

    fn lose(self, least: usize) -> bool {
        self.rounded_up / least as u128 == self.rounded_down / least as u128
    }
}

/// What lowering a heap that is not empty changes, if the option's longest play is to be `t`.
#[derive(Clone, Copy)]
enum Class {
    /// Odd and at most `t`: the half that is rounded up.
    Odd,
    /// Even and at most `t`: the half that is rounded down.
    Even,
    /// `t + 1`: only whether a longer play is possible.
    JustAbove,
    /// Nothing.
    FarAbove,
}

/// A number for each [`Class`].
type ByClass = [usize; 4];

fn losing_options(setting: &Setting, heaps: &[Heap], wanted: usize) -> Options {
    let least = setting.counts[0];
    let all_lowered: Vec<Heap> = heaps.iter().map(|heap| heap.saturating_sub(1)).collect();
    let mut found = Vec::new();
    for play in longest_play(&all_lowered, least)..longest_play(heaps, least) {
        let mut builder = Builder { heaps, least, play, wanted, option: heaps.to_vec(), found };
        let flow = builder.try_each_quota();
        found = builder.found;
        if flow.is_break() {
            break;
        }
    }
    found
}

/// Builds the losing options whose longest play has one length. No option is built twice.
struct Builder<'a> {
    heaps: &'a [Heap],
    least: usize,
    play: u128,
    wanted: usize,
    option: Vec<Heap>,
    found: Options,
}

impl Builder<'_> {
    fn class(&self, heap: Heap) -> usize {
        let class = match u128::from(heap).saturating_sub(self.play) {
            0 if heap % 2 == 1 => Class::Odd,
            0 => Class::Even,
            1 => Class::JustAbove,
            _ => Class::FarAbove,
        };
        class as usize
    }

    /// Goes through the numbers of heaps of each class whose lowering leaves such an option.
    fn try_each_quota(&mut self) -> ControlFlow<()> {
        let first = self.heaps.partition_point(|&heap| heap == 0);
        let mut sizes = ByClass::default();
        self.heaps[first..].iter().for_each(|&heap| sizes[self.class(heap)] += 1);
        let [odd, even, just_above, far_above] = sizes;
        let halves = Halves::of(self.heaps.iter().map(|&heap| self.play.min(heap.into())));
        // Those of the counters within `play` that so many moves do not need.
        let spare = halves.rounded_up + halves.rounded_down - self.least as u128 * self.play;
        let spare = usize::try_from(spare).unwrap_or(usize::MAX);
        for small in 0..=spare.min(odd + even) {
            // What is left must be too little for one more move.
            let left = (spare - small).saturating_add(just_above + far_above + 1);
            let fewest_just_above = left.saturating_sub(self.least);
            if fewest_just_above > just_above || small + just_above + far_above < self.least {
                continue;
            }
            for of_odd in small.saturating_sub(even)..=small.min(odd) {
                let of_even = small - of_odd;
                let after = Halves {
                    rounded_up: halves.rounded_up - of_odd as u128,
                    rounded_down: halves.rounded_down - of_even as u128,
                };
                if !after.lose(self.least) {
                    continue;
                }
                for of_just_above in fewest_just_above..=just_above {
                    for of_far in self.least.saturating_sub(small + of_just_above)..=far_above {
                        self.lower(first, [of_odd, of_even, of_just_above, of_far], sizes)?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Lowers, in every way, `quota` of the `left` heaps of each class from `first` on.
    fn lower(&mut self, first: usize, quota: ByClass, mut left: ByClass) -> ControlFlow<()> {
        let Some(&size) = self.heaps.get(first) else {
            self.found.push(self.option.clone());
            let has_enough = self.found.len() >= self.wanted;
            return if has_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        };
        let end = self.heaps.partition_point(|&heap| heap <= size);
        let class = self.class(size);
        left[class] -= end - first;
        for count in quota[class].saturating_sub(left[class])..=quota[class].min(end - first) {
            self.option[first..first + count].fill(size - 1);
            self.option[first + count..end].fill(size);
            let mut rest = quota;
            rest[class] -= count;
            self.lower(end, rest, left)?;
        }
        ControlFlow::Continue(())
    }
}
