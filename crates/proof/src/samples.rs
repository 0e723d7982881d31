//! The positions at which a proof is compared with the interpreter. They are the same on every run.

use fastrand::Rng;
use moore_formula::Circuit;
use moore_rules::{Board, Heap, Limits, Position, Stop};

use crate::profiles::{
    cell::{Cell, Content, position_with_gaps},
    table::{OUTSIDE, Table},
};

const SEED: u64 = 1910;

/// How far out a sample lies: its gaps sum to at most about this. A guard may need room above the
/// gaps that are drawn, which the last reach does not leave.
const REACHES: [Heap; 5] = [1 << 8, 1 << 20, 1 << 40, 1 << 58, Heap::MAX];

/// The positions of each kind that are compared: fewer for a long rule, so that about so many
/// operations are interpreted.
const MOST_SAMPLES: usize = 512;
const FEWEST_SAMPLES: usize = 32;
const OPERATIONS: usize = 4_000_000;

/// How many positions of each kind are compared for `circuit`.
pub(crate) fn count_for(circuit: &Circuit) -> usize {
    (OPERATIONS / circuit.nodes().len()).clamp(FEWEST_SAMPLES, MOST_SAMPLES)
}

/// The most memory that the samples for `count` take, in a list that grows.
pub(crate) fn bytes(heaps: usize, count: usize) -> u64 {
    let position = 3 * size_of::<Position>() + heaps * size_of::<Heap>();
    ((4 * count + heaps + 1) * position) as u64
}

/// The largest full board of at most `count` positions.
pub(crate) fn near(heaps: usize, count: usize) -> Vec<Position> {
    let boards = (0..).map_while(|max| Board::new(heaps, max).ok());
    let board = boards.take_while(|board| board.positions() <= count as u64).last();
    board.iter().flat_map(Board::iter).collect()
}

/// The positions whose heaps are each empty or as large as can be.
pub(crate) fn corners(heaps: usize) -> impl Iterator<Item = Position> {
    (0..=heaps).map(move |empty| {
        let mut corner = vec![Heap::MAX; heaps];
        corner[..empty].fill(0);
        Position::sorting(corner)
    })
}

/// Up to `count` positions at all distances.
pub(crate) fn anywhere(heaps: usize, count: usize) -> impl Iterator<Item = Position> {
    let mut rng = Rng::with_seed(SEED);
    REACHES.into_iter().cycle().take(count).filter_map(move |reach| {
        // Some gaps are tiny, since rules tell those apart.
        let start = (0..heaps).map(|_| rng.i128(0..3)).collect();
        let cell = Cell { start, steps: vec![1; heaps], guards: &[], ranges: Vec::new() };
        position_with_gaps(&moved_out(cell, reach, &mut rng).start)
    })
}

/// Up to `3 * count` members of the cells of `table`: of each cell that is chosen, one near its
/// start and at least two far out.
pub(crate) fn in_cells(
    table: &Table,
    count: usize,
    limits: &Limits<'_>,
) -> Result<Vec<Position>, Stop> {
    let mut rng = Rng::with_seed(SEED);
    // Losses can be rare, and so can a region's cells, so each kind is chosen apart.
    let mut cells = choose_cells(table, |value| value == OUTSIDE, count / 4, &mut rng);
    let each = (count - cells.len()) / 2;
    cells.extend(choose_cells(table, |value| value == 0, each, &mut rng));
    limits.check()?;
    cells.extend(choose_cells(table, |value| value != 0 && value != OUTSIDE, each, &mut rng));
    let far_members = 2 * count / cells.len();
    let mut reaches = REACHES.into_iter().cycle();
    let mut positions = Vec::new();
    for number in cells {
        limits.check()?;
        let coordinates = table.pattern.coordinates(number);
        let cell = || table.pattern.cell(&coordinates);
        let Some(nearest) = member(&cell(), limits)? else { continue };
        positions.push(nearest);
        for reach in reaches.by_ref().take(far_members) {
            positions.extend(member(&moved_out(cell(), reach, &mut rng), limits)?);
        }
    }
    Ok(positions)
}

/// All cells with a wanted value if they are at most `count`, and otherwise that many, spread out.
fn choose_cells(table: &Table, wanted: fn(u16) -> bool, count: usize, rng: &mut Rng) -> Vec<usize> {
    let cells = || (0..table.values.len()).filter(|&cell| wanted(table.values[cell]));
    let total = cells().count();
    let count = count.min(total);
    let mut cells = cells();
    // The cells are cut into `count` shares, and one is drawn from each.
    let draw = |share: usize| {
        let len = total / count + usize::from(share < total % count);
        let place = rng.usize(..len);
        let cell = cells.nth(place);
        cells.by_ref().take(len - place - 1).for_each(drop);
        cell
    };
    (0..count).filter_map(draw).collect()
}

/// The part of `cell` beyond a start at which most of its free gaps share about `reach`.
fn moved_out<'a>(mut cell: Cell<'a>, reach: Heap, rng: &mut Rng) -> Cell<'a> {
    let moving: Vec<usize> =
        (0..cell.steps.len()).filter(|&gap| cell.steps[gap] > 0 && rng.u8(..4) > 0).collect();
    let room = (i128::from(reach) - cell.start.iter().sum::<i128>()).max(0);
    for &gap in &moving {
        let most_steps = room / moving.len() as i128 / cell.steps[gap];
        cell.start[gap] += cell.steps[gap] * rng.i128(most_steps / 2..=most_steps);
    }
    cell
}

fn member(cell: &Cell<'_>, limits: &Limits<'_>) -> Result<Option<Position>, Stop> {
    Ok(match cell.content(limits)? {
        Content::Holds(gaps) => position_with_gaps(&gaps),
        Content::Empty | Content::Unknown => None,
    })
}

/// The same heaps with labels, each position's in an order of its own.
pub(crate) fn shuffled(positions: &[Position]) -> Vec<Position> {
    let mut rng = Rng::with_seed(SEED);
    let shuffle = |position: &Position| {
        let mut heaps = position.heaps().to_vec();
        rng.shuffle(&mut heaps);
        Position::labelled(heaps)
    };
    positions.iter().map(shuffle).collect()
}
