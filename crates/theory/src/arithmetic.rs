//! The operations that the formulas are written in.

use moore_rules::Heap;

/// Whether every binary column of `numbers` sums to a multiple of `modulus`. The only multiple of
/// 0 is 0.
///
/// ```
/// assert!(moore_theory::columns([0b011, 0b101, 0b110, 0b111], 3));
/// ```
pub fn columns(numbers: impl IntoIterator<Item = u128>, modulus: u128) -> bool {
    let mut sums = [0u64; u128::BITS as usize];
    for mut rest in numbers {
        while rest != 0 {
            sums[rest.trailing_zeros() as usize] += 1;
            rest &= rest - 1;
        }
    }
    sums.iter().all(|&sum| sum == 0 || u128::from(sum).is_multiple_of(modulus))
}

/// `h % (cap + 1)` for each heap `h`, in the order given.
pub fn residues(heaps: &[Heap], cap: Heap) -> Vec<Heap> {
    heaps.iter().map(|&heap| residue(heap, cap)).collect()
}

pub(crate) fn residue(heap: Heap, cap: Heap) -> Heap {
    cap.checked_add(1).map_or(heap, |period| heap % period)
}

/// The size with the residue `target` that `heap` reaches by losing 0 to `cap` counters. There is
/// never more than one.
pub(crate) fn lower_to_residue(heap: Heap, target: Heap, cap: Heap) -> Option<Heap> {
    let current = residue(heap, cap);
    let amount = match current.checked_sub(target) {
        Some(amount) => amount,
        // Down to a multiple of the period, one further to the residue `cap`, and on from there.
        None => current + 1 + cap.checked_sub(target)?,
    };
    heap.checked_sub(amount)
}

pub(crate) fn total(heaps: &[Heap]) -> u128 {
    heaps.iter().map(|&heap| u128::from(heap)).sum()
}

/// The most moves that can be made if each lowers exactly `k` of the ascending `heaps`: the largest
/// `t` with `k*t <= sum(min(h, t))`. `k` must be 1 to the number of heaps.
pub(crate) fn longest_play(heaps: &[Heap], k: usize) -> u128 {
    // The sum is the least, over `j`, of `j*t` plus all but the `j` largest heaps. Each `j` below
    // `k` bounds `t`, and the others do not.
    let mut rest = total(heaps);
    let bound = |(j, &largest): (usize, &Heap)| {
        let bound = rest / (k - j) as u128;
        rest -= u128::from(largest);
        bound
    };
    heaps.iter().rev().take(k).enumerate().map(bound).min().unwrap_or(0)
}

/// The ascending `heaps` without the counters that no play can take, if each move takes one from
/// each of at least `k` heaps.
pub(crate) fn playable(heaps: &[Heap], k: usize) -> Vec<Heap> {
    let longest = Heap::try_from(longest_play(heaps, k)).unwrap_or(Heap::MAX);
    heaps.iter().map(|&heap| heap.min(longest)).collect()
}

/// The Grundy value in Jenkyns and Mayberry's form, from the `least` heap, the longest play `above`
/// it, and the `longest` play of all.
pub(crate) fn jenkyns_mayberry(least: Heap, above: u128, longest: u128) -> u128 {
    // A product that saturates is far past any heap, as the true one is.
    let triangle = above.saturating_mul(above + 1) / 2;
    match u128::from(least).checked_sub(triangle + 1) {
        Some(excess) => triangle + excess % (above + 1),
        None => longest,
    }
}

/// The least number that is missing among `values`.
pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let mut values: Vec<u64> = values.into_iter().collect();
    values.sort_unstable();
    values.into_iter().fold(0, |least, value| least + u64::from(value == least))
}

/// The sum in binary without carries: the Grundy value of games with these values, side by side.
pub fn nim_sum(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, |sum, value| sum ^ value)
}
