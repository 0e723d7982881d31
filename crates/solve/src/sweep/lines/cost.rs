//! Estimates of the kernel's time and memory.

use super::{
    bits::WORD_BITS,
    entry::Entry,
    levels::{has_cuts, last_level, workers},
};
use crate::sweep::{Problem, planes::planes, terms::*, work::Work};

/// With no cap, moves go about as far as they would under a cap of this share of the largest heap.
const REACH_WITHOUT_A_CAP: f64 = 0.25;

/// For each row of a block, in the lists of the two smallest heaps.
const BYTES_PER_ROW: f64 = 64.0;

/// For each size of a heap: its entries in the tables of offsets, or its cut.
const BYTES_PER_SIZE: f64 = 64.0;

/// What a table or a plane takes beyond its lines: its header, and its rounding up.
const BYTES_PER_LIST: f64 = 320.0;

pub(super) fn work(problem: &Problem) -> Work {
    let heaps = problem.board.heaps();
    let positions = problem.board.positions() as f64;
    let words = positions / WORD_BITS as f64;
    // Whole moves reach a loss from nearly every position. With one heap fewer they are this much rarer.
    let touched = problem.most_touched() as f64;
    let reach =
        (problem.reach() as f64).min(1.0 + REACH_WITHOUT_A_CAP * problem.board.max() as f64);
    let density = touched / (touched + (heaps as f64 - touched + 1.0) * reach);

    let mut plane_count = 0.0;
    let mut slabs = 0.0;
    let mut marks = 0.0;
    for (heap, planes) in planes(problem).iter().enumerate().skip(2) {
        plane_count += planes.len() as f64;
        slabs += planes.len() as f64 * problem.tuples_from(heap);
        let share_of_heaps = (heaps - heap) as f64 / heaps as f64;
        marks += positions * density * share_of_heaps.powf(touched - 1.0) * (heap + 1) as f64;
    }
    let rows = problem.tuples_from(1) + words;
    Work::new([
        (LINES_WORD, words * plane_count),
        (LINES_SLAB, slabs),
        (LINES_ROW, rows),
        (LINES_CAPPED_ROW, if problem.cap.is_some() { rows } else { 0.0 }),
        (LINES_MARK, marks),
        (LINES_TASK, problem.tuples_from(last_level(problem))),
        (LINES_ALLOCATION, problem.tuples(last_level(problem))),
    ])
}

/// The peak bytes of working memory.
pub(super) fn bytes(problem: &Problem) -> f64 {
    let heaps = problem.board.heaps();
    let bit = 1.0 / 8.0;
    let entry = match Entry::of(problem) {
        Entry::Bit => bit,
        Entry::Byte => 1.0,
        Entry::Short => 2.0,
    };
    let ceiling = problem.board.ceiling().heaps();
    let sizes = |heap: usize| ceiling[heap] as f64 + 2.0;
    let last = last_level(problem);
    let cuts =
        entry * problem.tuples(heaps - 1) + (BYTES_PER_SIZE + BYTES_PER_LIST) * sizes(heaps - 2);
    let mut shared =
        size_of::<usize>() as f64 * sizes(heaps - 1) + if has_cuts(problem) { cuts } else { 0.0 };
    let pair = (BYTES_PER_ROW + bit * sizes(0)) * sizes(1) + bit * problem.tuples(2);
    let mut worker = 2.0 * bit * problem.tuples(last) + pair;
    for (heap, planes) in planes(problem).iter().enumerate().take(last + 1).skip(2) {
        let lines = problem.tuples(heap);
        shared += BYTES_PER_SIZE * sizes(heap);
        worker += planes.len() as f64 * ((entry + bit) * lines + 2.0 * BYTES_PER_LIST);
    }
    shared + workers(problem) as f64 * worker
}
