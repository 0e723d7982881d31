//! A board cut into *low* heaps and *high* ones.
//!
//! A *block* is one choice of high heaps. Its low heaps go through the start of one *low board*, in
//! rank order. So a node that reads only low heaps is worked out once and kept in a table, and one that
//! reads only high heaps is worked out once for each block. Only the rest cost a lane for each position.

use std::ops::Range;

use moore_rules::{Board, Heap, Meter, Position, Stop};

use super::{
    lane::Lane,
    program::Program,
    runs::{Runs, heaps_of},
};
use crate::{Circuit, Node, NodeId};

/// Larger tables would push the engine out of the caches.
const MAX_TABLE_BYTES: usize = 4 << 20;

/// A low board is tabulated once this many times its positions have been evaluated.
const USES_BEFORE_A_TABLE: u64 = 4;

/// Which heaps a node reads.
const LOW: u8 = 1;
const HIGH: u8 = 2;

/// Decides when to split, and where: at ever more low heaps, as the work done pays for their tables.
pub(super) struct Splits {
    pub lanes: usize,
    memory: usize,
    ceiling: Vec<Heap>,
    evaluated: u64,
    /// The next low board to tabulate.
    next: Option<Board>,
}

impl Splits {
    pub(super) fn new(lanes: usize, memory: usize) -> Self {
        Self { lanes, memory, ceiling: Vec::new(), evaluated: 0, next: None }
    }

    pub(super) fn count(&mut self, positions: usize) {
        self.evaluated += positions as u64;
    }

    /// Makes `split` the best that is due on the board below `ceiling`.
    pub(super) fn update<'a, T: Lane>(
        &mut self,
        split: &mut Option<Split<'a, T>>,
        circuit: &'a Circuit,
        ceiling: &[Heap],
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        if self.ceiling != ceiling {
            (self.ceiling, self.evaluated, *split) = (ceiling.to_vec(), 0, None);
            self.next = self.low_board_from(1);
        }
        let is_due = |low: &mut Board| self.evaluated >= USES_BEFORE_A_TABLE * low.positions();
        let Some(low) = self.next.take_if(is_due) else { return Ok(()) };
        let better = Split::new(circuit, low, ceiling.len());
        // The one that it replaces is held meanwhile.
        if better.table_bytes() <= MAX_TABLE_BYTES && 2 * better.bytes(self.lanes) <= self.memory {
            self.next = self.low_board_from(better.low.heaps() + 1);
            *split = Some(better.tabulated(self.lanes, meter)?);
        }
        Ok(())
    }

    /// The first low board with at least so many heaps that fills a batch.
    fn low_board_from(&self, heaps: usize) -> Option<Board> {
        let most = (self.memory.min(MAX_TABLE_BYTES) / 8) as u64;
        let ceilings =
            (heaps..self.ceiling.len()).map(|low| Position::sorting(&self.ceiling[..low]));
        let ceilings = ceilings.take_while(|ceiling| Board::bytes_below(ceiling) <= most);
        let mut boards = ceilings.map_while(|ceiling| Board::below(&ceiling).ok());
        boards
            .find(|board| board.positions() >= self.lanes as u64)
            .filter(|board| board.positions() <= MAX_TABLE_BYTES as u64)
    }
}

/// Where the lanes of a loaded node come from.
#[derive(Clone, Copy)]
enum Source {
    Table(usize),
    High,
    /// The least high heap, less a table: the gap between the two kinds.
    Across(usize),
}

pub(super) struct Split<'a, T> {
    circuit: &'a Circuit,
    low: Board,
    on_low: Program<'a, T>,
    on_high: Program<'a, T>,
    on_both: Program<'a, T>,
    /// For each node that `on_both` loads, ascending.
    sources: Vec<(NodeId, Source)>,
    /// The nodes on low heaps that are kept, and their values by rank.
    kept: Vec<NodeId>,
    tables: Vec<Vec<T>>,
    /// The next position: its high heaps, and the rank of its low ones.
    high: Vec<Heap>,
    rank: usize,
    /// The low ranks and the high heaps of each block of the batch.
    blocks: Vec<Range<usize>>,
    block_heaps: Vec<Heap>,
}

impl<'a, T: Lane> Split<'a, T> {
    fn new(circuit: &'a Circuit, low: Board, heaps: usize) -> Self {
        let side = |heap: usize| if heap < low.heaps() { LOW } else { HIGH };
        let mut reads: Vec<u8> = Vec::with_capacity(circuit.nodes.len());
        for &node in &circuit.nodes {
            reads.push(match heaps_of(node) {
                Some((upper, lower)) => side(upper) | lower.map_or(0, side),
                None => node.operands().fold(0, |sides, operand| sides | reads[operand]),
            });
        }
        let on_both =
            Program::new(circuit, &circuit.roots(), |node| matches!(reads[node], LOW | HIGH));
        let (mut kept, mut high_roots) = (Vec::new(), Vec::new());
        let source = |node: NodeId| {
            if reads[node] == HIGH {
                high_roots.push(node);
                return (node, Source::High);
            }
            kept.push(node);
            let source = if reads[node] == LOW { Source::Table } else { Source::Across };
            (node, source(kept.len() - 1))
        };
        let sources = on_both.loaded().map(source).collect();
        Self {
            circuit,
            on_low: Program::new(circuit, &kept, |_| false),
            on_high: Program::new(circuit, &high_roots, |_| false),
            on_both,
            sources,
            kept,
            tables: Vec::new(),
            high: vec![0; heaps - low.heaps()],
            rank: 0,
            blocks: Vec::new(),
            block_heaps: Vec::new(),
            low,
        }
    }

    fn table_bytes(&self) -> usize {
        self.kept.len() * size_of::<T>() * small(self.low.positions())
    }

    fn bytes(&self, lanes: usize) -> usize {
        let programs = [&self.on_low, &self.on_high, &self.on_both].map(Program::lane_bytes);
        let runs = Runs::<T>::bytes_per_lane(self.low.heaps() + self.high.len());
        let board = small(Board::bytes_below(self.low.ceiling()));
        self.table_bytes() + 2 * board + lanes * (programs.iter().sum::<usize>() + 2 * runs)
    }

    fn tabulated(mut self, lanes: usize, meter: &Meter<'_>) -> Result<Self, Stop> {
        for program in [&mut self.on_low, &mut self.on_high, &mut self.on_both] {
            program.set_lanes(lanes);
        }
        let (positions, heaps) = (small(self.low.positions()), self.low.heaps());
        self.tables = self.kept.iter().map(|_| Vec::with_capacity(positions)).collect();
        let mut runs = Runs::new(lanes, heaps);
        let mut cursor = self.low.cursor(0).expect("no board is empty");
        for first in (0..positions).step_by(lanes) {
            let len = lanes.min(positions - first);
            runs.read(&mut cursor, len);
            self.on_low.run(len, meter, &|node, out| match self.circuit.nodes[node] {
                // Of the gap across, the table has the part that is taken away.
                Node::Gap(gap) if gap == heaps => runs.load(Node::Heap(gap - 1), out),
                input => runs.load(input, out),
            })?;
            for (table, &node) in self.tables.iter_mut().zip(&self.kept) {
                table.extend_from_slice(&self.on_low.lanes_of(node)[..len]);
            }
        }
        Ok(self)
    }

    /// The program that holds the circuit's outputs.
    pub(super) fn results(&self) -> &Program<'a, T> {
        &self.on_both
    }

    /// Makes this position the next.
    pub(super) fn start(&mut self, heaps: &[Heap]) {
        let (low, high) = heaps.split_at(self.low.heaps());
        self.rank = small(self.low.rank(low).expect("the position is on the board"));
        self.high.copy_from_slice(high);
    }

    /// Evaluates the next `len` positions below `ceiling`.
    pub(super) fn run(
        &mut self,
        ceiling: &[Heap],
        len: usize,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let low_heaps = self.low.heaps();
        self.read_blocks(&ceiling[low_heaps..], len);
        let block_heaps = || self.block_heaps.chunks_exact(self.high.len());
        self.on_high.run(self.blocks.len(), meter, &|node, out| {
            let (upper, lower) =
                heaps_of(self.circuit.nodes[node]).expect("nothing else is loaded");
            for (slot, high) in out.iter_mut().zip(block_heaps()) {
                let size = |heap: usize| high[heap - low_heaps];
                *slot = T::narrow((size(upper) - lower.map_or(0, size)).into());
            }
        })?;
        self.on_both.run(len, meter, &|node, mut out| {
            let (_, source) =
                self.sources[self.sources.partition_point(|&(other, _)| other < node)];
            for (block, ranks) in self.blocks.iter().enumerate() {
                let out = out.split_off_mut(..ranks.len()).expect("blocks fill the batch");
                match source {
                    Source::Table(table) => out.copy_from_slice(&self.tables[table][ranks.clone()]),
                    Source::High => out.fill(self.on_high.lanes_of(node)[block]),
                    Source::Across(table) => {
                        let least = T::narrow(self.block_heaps[block * self.high.len()].into());
                        let below = &self.tables[table][ranks.clone()];
                        out.iter_mut()
                            .zip(below)
                            .for_each(|(gap, heap)| *gap = least.wrapping_sub(heap));
                    }
                }
            }
        })
    }

    /// Lists the blocks of the next `len` positions, and moves past them.
    fn read_blocks(&mut self, ceiling: &[Heap], mut len: usize) {
        self.blocks.clear();
        self.block_heaps.clear();
        while len > 0 {
            let end = small(self.low.offset(self.low.heaps() - 1, self.high[0] + 1));
            if self.rank == end {
                let high = &mut self.high;
                let limit =
                    |at: usize| high.get(at + 1).map_or(ceiling[at], |&next| next.min(ceiling[at]));
                let raised = (0..high.len()).find(|&at| high[at] < limit(at));
                let raised = raised.expect("a batch ends on its board");
                high[raised] += 1;
                high[..raised].fill(0);
                self.rank = 0;
                continue;
            }
            let ranks = self.rank..end.min(self.rank + len);
            (self.rank, len) = (ranks.end, len - ranks.len());
            self.blocks.push(ranks);
            self.block_heaps.extend_from_slice(&self.high);
        }
    }
}

fn small(number: u64) -> usize {
    number.try_into().expect("a low board fits in memory")
}
