//! A board cut into *low* heaps and *high* ones.
//!
//! A *block* is one choice of high heaps. Its low heaps go through the start of one *low board*, in
//! rank order. So a node that reads only low heaps is worked out once and kept in a table, and one that
//! reads only high heaps is worked out once for each block. Only the rest cost a lane for each position.

use std::ops::Range;

use moore_rules::{Board, Heap, Meter, Position, Stop};

use super::{
    kinds::{Kinds, Results},
    lane::Lane,
    program::Program,
    runs::{Runs, heaps_of},
};
use crate::{Bounds, Circuit, Flags, Lookup, Node, NodeId};

/// Larger tables would push the engine out of the caches.
const MAX_TABLE_BYTES: usize = 4 << 20;

/// A low board is tabulated once this many times its positions have been evaluated.
const USES_BEFORE_A_TABLE: u64 = 4;

/// Which heaps a node reads.
const LOW: u8 = 1;
const HIGH: u8 = 2;

/// Decides when to split, and where: at ever more low heaps, as the work done pays for their tables.
pub(super) struct Splits<'a> {
    circuit: &'a Circuit,
    lookup: Option<&'a dyn Lookup>,
    pub lanes: usize,
    memory: usize,
    ceiling: Vec<Heap>,
    evaluated: u64,
    /// The next low board to tabulate.
    next: Option<Board>,
    /// What is remembered of the blocks of the last split, if their kinds are few.
    pub truths: Option<Kinds<Flags>>,
    pub slots: Option<Kinds<Vec<u16>>>,
}

impl<'a> Splits<'a> {
    pub(super) fn new(
        circuit: &'a Circuit,
        lookup: Option<&'a dyn Lookup>,
        lanes: usize,
        memory: usize,
    ) -> Self {
        Self {
            circuit,
            lookup,
            lanes,
            memory,
            ceiling: Vec::new(),
            evaluated: 0,
            next: None,
            truths: None,
            slots: None,
        }
    }

    pub(super) fn count(&mut self, positions: usize) {
        self.evaluated += positions as u64;
    }

    /// Makes `split` the best that is due on the board below `ceiling`.
    pub(super) fn update<T: Lane>(
        &mut self,
        split: &mut Option<Split<'a, T>>,
        ceiling: &[Heap],
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        if self.ceiling != ceiling {
            (self.ceiling, self.evaluated, *split) = (ceiling.to_vec(), 0, None);
            self.next = self.low_board_from(1);
        }
        let is_due = |low: &mut Board| self.evaluated >= USES_BEFORE_A_TABLE * low.positions();
        let Some(low) = self.next.take_if(is_due) else { return Ok(()) };
        let better = Split::new(self.circuit, self.lookup, low, ceiling.len());
        // The one that it replaces is held meanwhile.
        let spare = (self.memory / 2).checked_sub(better.bytes(self.lanes));
        if let Some(spare) = spare.filter(|_| better.table_bytes() <= MAX_TABLE_BYTES) {
            self.next = self.low_board_from(better.low.heaps() + 1);
            // A formula that may fail is evaluated everywhere, to find out where it does.
            if self.circuit.is_faultless() {
                let (bounds, ranks) =
                    (better.bounds_of_high(ceiling), small(better.low.positions()));
                self.truths = Kinds::new(&bounds, ranks, spare / 2);
                self.slots = Kinds::new(&bounds, ranks, spare / 2);
            }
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
    lanes: usize,
    on_low: Program<'a, T>,
    /// The nodes on low heaps that are kept.
    kept: Vec<NodeId>,
    inputs: Inputs<'a, T>,
    on_both: Program<'a, T>,
    /// The next position: its high heaps, and the rank of its low ones.
    high: Vec<Heap>,
    rank: usize,
    /// The low ranks of each block of the batch.
    blocks: Vec<Range<usize>>,
}

/// What the program on both kinds of heap loads.
struct Inputs<'a, T> {
    /// For each node that it loads, ascending.
    sources: Vec<(NodeId, Source)>,
    /// The values of each kept node, by rank.
    tables: Vec<Vec<T>>,
    /// It has a lane for each block of the batch.
    on_high: Program<'a, T>,
    /// The high heaps of each of those blocks in turn, and how many each has.
    block_heaps: Vec<Heap>,
    high_heaps: usize,
}

impl<T: Lane> Inputs<'_, T> {
    fn source(&self, node: NodeId) -> Source {
        self.sources[self.sources.partition_point(|&(other, _)| other < node)].1
    }

    /// What a loaded node reads off the high heaps of a block, if anything.
    fn of_high(&self, node: NodeId, source: Source, block: usize) -> Option<T> {
        match source {
            Source::Table(_) => None,
            Source::High => Some(self.on_high.lanes_of(node)[block]),
            Source::Across(_) => Some(T::narrow(self.block_heaps[block * self.high_heaps].into())),
        }
    }

    /// Fills `out` with a node's values at these low ranks of each block from `first` on.
    fn load(&self, node: NodeId, first: usize, blocks: &[Range<usize>], mut out: &mut [T]) {
        let source = self.source(node);
        for (block, ranks) in (first..).zip(blocks) {
            let out = out.split_off_mut(..ranks.len()).expect("blocks fill the batch");
            let high = self.of_high(node, source, block).unwrap_or(T::zero());
            match source {
                Source::Table(table) => out.copy_from_slice(&self.tables[table][ranks.clone()]),
                Source::High => out.fill(high),
                Source::Across(table) => {
                    let below = &self.tables[table][ranks.clone()];
                    out.iter_mut()
                        .zip(below)
                        .for_each(|(gap, heap)| *gap = high.wrapping_sub(heap));
                }
            }
        }
    }
}

impl<'a, T: Lane> Split<'a, T> {
    fn new(circuit: &'a Circuit, lookup: Option<&'a dyn Lookup>, low: Board, heaps: usize) -> Self {
        let side = |heap: usize| if heap < low.heaps() { LOW } else { HIGH };
        let mut reads: Vec<u8> = Vec::with_capacity(circuit.nodes.len());
        for &node in &circuit.nodes {
            reads.push(match heaps_of(node) {
                Some((upper, lower)) => side(upper) | lower.map_or(0, side),
                // A value that is not at hand now may be so later, and so goes into no table.
                None if matches!(node, Node::Lookup(_)) => LOW | HIGH,
                None => node.operands().fold(0, |sides, operand| sides | reads[operand]),
            });
        }
        let is_loaded = |node| matches!(reads[node], LOW | HIGH);
        let on_both = Program::new(circuit, lookup, &circuit.roots(), is_loaded);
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
        let high_heaps = heaps - low.heaps();
        Self {
            circuit,
            lanes: 0,
            on_low: Program::new(circuit, None, &kept, |_| false),
            kept,
            inputs: Inputs {
                sources,
                tables: Vec::new(),
                on_high: Program::new(circuit, None, &high_roots, |_| false),
                block_heaps: Vec::new(),
                high_heaps,
            },
            on_both,
            high: vec![0; high_heaps],
            rank: 0,
            blocks: Vec::new(),
            low,
        }
    }

    /// Those of the numbers that are read off the high heaps of a block below `ceiling`.
    fn bounds_of_high(&self, ceiling: &[Heap]) -> Vec<Bounds> {
        let bounds = self.inputs.sources.iter().filter_map(|&(node, source)| match source {
            Source::Table(_) => None,
            Source::High => Some(self.circuit.bounds[node]),
            Source::Across(_) => Some(Bounds::between(0, ceiling[self.low.heaps()].into())),
        });
        bounds.collect()
    }

    fn table_bytes(&self) -> usize {
        self.kept.len() * size_of::<T>() * small(self.low.positions())
    }

    fn bytes(&self, lanes: usize) -> usize {
        let programs = [&self.on_low, &self.inputs.on_high, &self.on_both].map(Program::lane_bytes);
        let runs = Runs::<T>::bytes_per_lane(self.low.heaps() + self.high.len());
        let board = small(Board::bytes_below(self.low.ceiling()));
        self.table_bytes() + 2 * board + lanes * (programs.iter().sum::<usize>() + 2 * runs)
    }

    fn tabulated(mut self, lanes: usize, meter: &Meter<'_>) -> Result<Self, Stop> {
        self.lanes = lanes;
        for program in [&mut self.on_low, &mut self.inputs.on_high, &mut self.on_both] {
            program.set_lanes(lanes);
        }
        let (positions, heaps) = (small(self.low.positions()), self.low.heaps());
        self.inputs.tables = self.kept.iter().map(|_| Vec::with_capacity(positions)).collect();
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
            for (table, &node) in self.inputs.tables.iter_mut().zip(&self.kept) {
                table.extend_from_slice(&self.on_low.lanes_of(node)[..len]);
            }
        }
        Ok(self)
    }

    /// The program that holds the circuit's outputs.
    pub(super) fn results(&self) -> &Program<'a, T> {
        &self.on_both
    }

    pub(super) fn results_mut(&mut self) -> &mut Program<'a, T> {
        &mut self.on_both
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
        self.start_blocks(ceiling, len, meter)?;
        self.on_both.run(len, meter, &|node, out| self.inputs.load(node, 0, &self.blocks, out))
    }

    /// Appends the results of the next `len` positions, and evaluates only those that no block of their
    /// kind has had before.
    pub(super) fn recall<R: Results>(
        &mut self,
        kinds: &mut Kinds<R>,
        ceiling: &[Heap],
        mut len: usize,
        results: &mut R,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        while len > 0 {
            len -= self.start_blocks(ceiling, len, meter)?;
            let Self { inputs, on_both, lanes, .. } = self;
            for (block, ranks) in self.blocks.iter().enumerate() {
                let of_high = |&(node, source): &_| inputs.of_high(node, source, block);
                let known = kinds.of(inputs.sources.iter().filter_map(of_high).map(T::into));
                while known.len() < ranks.end {
                    let more = known.len()..ranks.end.min(known.len() + *lanes);
                    let (len, more) = (more.len(), std::slice::from_ref(&more));
                    on_both.run(len, meter, &|node, out| inputs.load(node, block, more, out))?;
                    known.append_lanes(on_both, len);
                }
                results.append_part(known, ranks.clone());
            }
        }
        Ok(())
    }

    /// Makes a batch of the blocks of the next `len` positions, or of as many as there are lanes, and
    /// works out the nodes on their high heaps. Gives the number of their positions.
    fn start_blocks(
        &mut self,
        ceiling: &[Heap],
        len: usize,
        meter: &Meter<'_>,
    ) -> Result<usize, Stop> {
        let low_heaps = self.low.heaps();
        self.read_blocks(&ceiling[low_heaps..], len);
        let Inputs { on_high, block_heaps, high_heaps, .. } = &mut self.inputs;
        on_high.run(self.blocks.len(), meter, &|node, out| {
            let (upper, lower) =
                heaps_of(self.circuit.nodes[node]).expect("nothing else is loaded");
            for (slot, high) in out.iter_mut().zip(block_heaps.chunks_exact(*high_heaps)) {
                let size = |heap: usize| high[heap - low_heaps];
                *slot = T::narrow((size(upper) - lower.map_or(0, size)).into());
            }
        })?;
        Ok(self.blocks.iter().map(Range::len).sum())
    }

    /// Lists those blocks, and moves past them.
    fn read_blocks(&mut self, ceiling: &[Heap], mut len: usize) {
        self.blocks.clear();
        self.inputs.block_heaps.clear();
        while len > 0 && self.blocks.len() < self.lanes {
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
            self.inputs.block_heaps.extend_from_slice(&self.high);
        }
    }
}

fn small(number: u64) -> usize {
    number.try_into().expect("a low board fits in memory")
}
