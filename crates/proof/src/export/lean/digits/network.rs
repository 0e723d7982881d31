//! Sets the switches of a `Network` of `Network.lean`, and writes tables as `Load.lean` reads them.

use std::fmt::Write;

/// The bits of one entry of a table.
pub(super) const LANE: usize = 20;

/// A table, as a term.
pub(super) fn table(entries: impl ExactSizeIterator<Item = u32>) -> String {
    format!("table% {}", spelt(entries))
}

/// The string for a table. Each letter has 6 bits: three quarters of them the low bits of the
/// table's bytes, and the last quarter the two high bits of each.
fn spelt(entries: impl ExactSizeIterator<Item = u32>) -> String {
    let third = (entries.len() * LANE).div_ceil(3 * 64) * 8;
    let mut bytes = vec![0_u8; 3 * third + size_of::<u32>()];
    for (index, entry) in entries.enumerate() {
        let shifted = (entry << (index * LANE % 8)).to_le_bytes();
        for (byte, part) in bytes[index * LANE / 8..].iter_mut().zip(shifted) {
            *byte |= part;
        }
    }
    let low = bytes[..3 * third].iter().map(|byte| byte & 0x3f);
    let high = |at| (0..3).map(|part| bytes[part * third + at] >> 6 << (2 * part)).sum();
    let letters = low.chain((0..third).map(high)).map(|bits| char::from(b'0' + bits));
    "r\"".chars().chain(letters).chain(['"']).collect()
}

/// What a stage does at each lane whose switch is set, and at the lane that lies its distance higher.
#[derive(Clone, Copy)]
enum Kind {
    CopyDown,
    CopyUp,
    Swap,
}

struct Stage {
    kind: Kind,
    /// The logarithm of its distance.
    level: usize,
    switches: Vec<bool>,
}

/// Makes the table of `table[wanted[0]], table[wanted[1]], …` from any table.
///
/// It closes up the entries that are wanted, spreads copies of them, and puts those in their places
/// by a Beneš network. Entries that are wanted in ascending order need no last part.
pub(super) struct Network {
    /// How many entries it reads.
    size: usize,
    lanes: usize,
    stages: Vec<Stage>,
}

impl Network {
    /// For tables of states, whose entry 0 is 0. If only that is wanted, nothing need be read.
    pub(super) fn of_states(wanted: &[u32]) -> Self {
        if wanted.iter().all(|&state| state == 0) {
            return Self { size: 0, lanes: 0, stages: Vec::new() };
        }
        Self::new(wanted)
    }

    pub(super) fn new(wanted: &[u32]) -> Self {
        let size = wanted.iter().max().map_or(0, |&most| most as usize + 1);
        let lanes = size.max(wanted.len());
        let levels = lanes.next_power_of_two().ilog2() as usize;
        let pass = |kind| -> Vec<Stage> {
            (0..levels).map(|level| Stage { kind, level, switches: vec![false; lanes] }).collect()
        };
        let [mut close, mut spread, mut part, mut join] =
            [Kind::CopyDown, Kind::CopyUp, Kind::Swap, Kind::Swap].map(pass);
        let mut goals: Vec<u32> = (0..).take(wanted.len()).collect();
        goals.sort_by_key(|&goal| wanted[goal as usize]);
        let source = |goal: &u32| wanted[*goal as usize] as usize;
        let mut lane = 0;
        for (rank, copies) in goals.chunk_by(|a, b| source(a) == source(b)).enumerate() {
            set_path(&mut close, source(&copies[0]), rank, false);
            for _ in copies {
                set_path(&mut spread, lane, rank, true);
                lane += 1;
            }
        }
        permute(goals, &mut part, &mut join);
        let stages = close.into_iter().chain(spread.into_iter().rev());
        let stages = stages.chain(part).chain(join.into_iter().rev());
        Self {
            size,
            lanes,
            stages: stages.filter(|stage| stage.switches.contains(&true)).collect(),
        }
    }

    /// As a term.
    pub(super) fn text(&self) -> String {
        let mut plan = String::new();
        for Stage { kind, level, .. } in &self.stages {
            let kind = match kind {
                Kind::CopyDown => 'D',
                Kind::CopyUp => 'U',
                Kind::Swap => 'S',
            };
            plan.extend([kind, ('a'..).nth(*level).expect("the levels are few")]);
        }
        let mut text =
            format!("⟨nat_lit {}, nat_lit {}, stages% \"{plan}\"", self.size, self.lanes);
        for stages in self.stages.chunks(LANE) {
            let mut hints = vec![0_u32; self.lanes];
            for (bit, stage) in stages.iter().enumerate() {
                for (hint, &is_set) in hints.iter_mut().zip(&stage.switches) {
                    *hint |= u32::from(is_set) << bit;
                }
            }
            let _ = write!(text, " {}", spelt(hints.into_iter()));
        }
        text + "⟩"
    }
}

/// Sets the switches between two lanes, with the short steps at the high end. If paths `may_meet`,
/// the rest of this one is set once it meets another.
fn set_path(stages: &mut [Stage], mut high: usize, low: usize, may_meet: bool) {
    while high > low {
        let level = (high - low).trailing_zeros() as usize;
        high -= 1 << level;
        if std::mem::replace(&mut stages[level].switches[high], true) && may_meet {
            return;
        }
    }
}

/// Sets a Beneš network, of any size, that takes each lane to its goal.
///
/// At each level the lanes are paired, at the start and at the end, and one of each pair goes through
/// the lower half. That choice is made around each cycle of pairs. A lane with no partner must stay.
fn permute(mut goals: Vec<u32>, part: &mut [Stage], join: &mut [Stage]) {
    let size = goals.len();
    let mut origins = vec![0; size];
    for (lane, &goal) in (0..).zip(&goals) {
        origins[goal as usize] = lane;
    }
    for (part, join) in part.iter_mut().zip(join) {
        let step = 1 << part.level;
        let mut is_done = vec![false; size];
        let lower = |lanes: std::ops::Range<usize>| lanes.filter(move |lane| lane & step == 0);
        for mut lane in lower(size.saturating_sub(step)..size).chain(lower(0..size)) {
            while !std::mem::replace(&mut is_done[lane & !step], true) {
                let goal = goals[lane] as usize;
                part.switches[lane & !step] = lane & step != 0;
                join.switches[goal & !step] = goal & step != 0;
                let Some(&partner) = origins.get(goal ^ step) else { break };
                lane = partner as usize ^ step;
            }
        }
        exchange(part, &mut goals, &mut origins);
        exchange(join, &mut origins, &mut goals);
    }
}

/// Makes the swaps of a stage in a permutation, and keeps its inverse right.
fn exchange(stage: &Stage, permutation: &mut [u32], inverse: &mut [u32]) {
    let step = 1 << stage.level;
    for low in (0..permutation.len()).filter(|&lane| stage.switches[lane]) {
        permutation.swap(low, low + step);
        inverse.swap(permutation[low] as usize, permutation[low + step] as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Does to a table what `Network.run` does.
    fn run(network: &Network, table: &[u32], rows: usize) -> Vec<u32> {
        let mut lanes = table[..network.size].to_vec();
        lanes.resize(network.lanes.max(rows), 0);
        for Stage { kind, level, switches } in &network.stages {
            let before = lanes.clone();
            for low in (0..switches.len()).filter(|&lane| switches[lane]) {
                let high = low + (1 << level);
                match kind {
                    Kind::CopyDown => lanes[low] = before[high],
                    Kind::CopyUp => lanes[high] = before[low],
                    Kind::Swap => lanes.swap(low, high),
                }
            }
        }
        lanes.truncate(rows);
        lanes
    }

    #[test]
    fn a_network_looks_up_what_is_wanted() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (size, rows) = (random.u32(1..70), random.usize(1..70));
            let wanted: Vec<u32> = (0..rows).map(|_| random.u32(..size)).collect();
            let table: Vec<u32> = (1..=size).collect();
            let found: Vec<u32> = wanted.iter().map(|&at| table[at as usize]).collect();
            assert_eq!(run(&Network::new(&wanted), &table, rows), found);
        }
    }
}
