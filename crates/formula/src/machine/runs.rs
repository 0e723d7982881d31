//! The heaps of a batch of consecutive positions, described by a few runs.
//!
//! Along a *run* one heap climbs, and the larger ones stand still. On most boards that is the smallest
//! heap. On a thin board it is the first with room, and for each of its sizes the smaller heaps go
//! through one short *cycle*.

use moore_rules::{Board, Cursor, Heap, Order, Position};

use super::lane::Lane;
use crate::Node;

pub(super) struct Runs<T> {
    lanes: usize,
    /// That of the board for which `cycle` was made.
    ceiling: Vec<Heap>,
    cycle: Option<Cycle<T>>,
    runs: Vec<Run>,
    /// For each run, what is added to each heap's part of it.
    bases: Vec<Heap>,
}

#[derive(Clone, Copy)]
struct Run {
    len: usize,
    /// Where in the cycle it starts, unless it is the smallest heap that climbs.
    phase: Option<usize>,
}

struct Cycle<T> {
    /// The sizes that the smaller heaps go through.
    board: Board,
    /// Each of those heaps as the cycle repeats, and then how far the next has climbed.
    heaps: Vec<Vec<T>>,
}

impl<T: Lane> Cycle<T> {
    /// The longest cycle of at most `lanes` positions above which a heap has room to climb.
    fn find(ceiling: &[Heap], lanes: usize) -> Option<Self> {
        let boards = (1..ceiling.len()).map_while(|heaps| {
            let is_small = ceiling[heaps - 1] < lanes as Heap;
            let board = is_small.then(|| Board::below(&Position::sorting(&ceiling[..heaps])));
            board?.ok().filter(|board| board.positions() <= lanes as u64)
        });
        let board = boards.filter(|board| board.max() < ceiling[board.heaps()]).last()?;
        let mut heaps = vec![Vec::with_capacity(2 * lanes); board.heaps() + 1];
        let places =
            (0..).flat_map(|climbed: Heap| board.iter().map(move |position| (position, climbed)));
        for (position, climbed) in places.take(2 * lanes) {
            for (heap, &size) in heaps.iter_mut().zip(position.heaps().iter().chain([&climbed])) {
                heap.push(T::narrow(size.into()));
            }
        }
        Some(Self { board, heaps })
    }

    /// The rest of the run in which `cursor` is, if the smaller heaps have their whole cycle there.
    fn run_at(&self, cursor: &Cursor<'_>) -> Option<(u64, usize)> {
        let (smaller, larger) = cursor.heaps().split_at(self.board.heaps());
        let size = Some(larger[0]).filter(|&size| size >= self.board.max())?;
        let limit = cursor.ceiling()[smaller.len()].min(*larger.get(1).unwrap_or(&Heap::MAX));
        let phase = self.board.rank(smaller)?;
        Some(((limit - size + 1) * self.board.positions() - phase, phase.try_into().ok()?))
    }
}

impl<T: Lane> Runs<T> {
    /// The most memory for each lane.
    pub(super) fn bytes_per_lane(heaps: usize) -> usize {
        size_of::<Run>() + heaps * (size_of::<Heap>() + 2 * size_of::<T>())
    }

    pub(super) fn new(lanes: usize, heaps: usize) -> Self {
        let bases = Vec::with_capacity(lanes * heaps);
        Self { lanes, ceiling: Vec::new(), cycle: None, runs: Vec::with_capacity(lanes), bases }
    }

    /// Describes `len` positions, and leaves the cursor after them.
    pub(super) fn read(&mut self, cursor: &mut Cursor<'_>, mut len: usize) {
        if self.ceiling != cursor.ceiling() {
            self.ceiling = cursor.ceiling().to_vec();
            self.cycle = None;
            if cursor.order() == Order::Ascending {
                self.cycle = Cycle::find(&self.ceiling, self.lanes);
            }
        }
        self.runs.clear();
        self.bases.clear();
        while len > 0 {
            let first = self.bases.len();
            self.bases.extend_from_slice(cursor.heaps());
            let (rest, phase) =
                match self.cycle.as_ref().and_then(|cycle| Some((cycle, cycle.run_at(cursor)?))) {
                    Some((cycle, (rest, phase))) => {
                        self.bases[first..][..cycle.board.heaps()].fill(0);
                        (rest, Some(phase))
                    }
                    None => (cursor.rest_of_row(), None),
                };
            let run = usize::try_from(rest).map_or(len, |rest| rest.min(len));
            self.runs.push(Run { len: run, phase });
            cursor.advance(run as u64);
            len -= run;
        }
    }

    /// Fills `out` with a heap or a gap.
    pub(super) fn load(&self, input: Node, mut out: &mut [T]) {
        let (upper, lower) = heaps_of(input).expect("nothing else is loaded");
        for (run, bases) in self.runs.iter().zip(self.bases.chunks_exact(self.ceiling.len())) {
            let base = T::narrow((bases[upper] - lower.map_or(0, |lower| bases[lower])).into());
            let out = out.split_off_mut(..run.len).expect("runs fill the batch");
            match run.phase.zip(self.cycle.as_ref()) {
                Some((phase, cycle)) => {
                    let part =
                        |heap: Option<usize>| cycle.heaps.get(heap?).map(|sizes| &sizes[phase..]);
                    out.fill(base);
                    for (slot, &size) in out.iter_mut().zip(part(Some(upper)).unwrap_or_default()) {
                        *slot = slot.wrapping_add(&size);
                    }
                    for (slot, &size) in out.iter_mut().zip(part(lower).unwrap_or_default()) {
                        *slot = slot.wrapping_sub(&size);
                    }
                }
                None if upper == 0 => count_from(base, T::one(), out),
                None if lower == Some(0) => count_from(base, -T::one(), out),
                None => out.fill(base),
            }
        }
    }
}

/// A heap or a gap, as a heap less another one.
pub(super) fn heaps_of(node: Node) -> Option<(usize, Option<usize>)> {
    match node {
        Node::Heap(heap) => Some((heap, None)),
        Node::Gap(gap) => Some((gap, gap.checked_sub(1))),
        _ => None,
    }
}

#[inline(always)]
fn count_from<T: Lane>(mut value: T, step: T, out: &mut [T]) {
    for slot in out {
        *slot = value;
        value = value.wrapping_add(&step);
    }
}
