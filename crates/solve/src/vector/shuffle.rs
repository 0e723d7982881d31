//! Transposition by perfect shuffles.

/// Transposes a square of `LANES` vectors, given the `zip` of its lanes. Each round is a perfect
/// shuffle, which moves one bit of a lane's row into its column.
#[inline(always)]
pub(super) fn transpose<V: Copy, const LANES: usize>(
    square: &mut [V; LANES],
    zip: impl Fn(V, V) -> [V; 2],
) {
    let mut rows = *square;
    for _ in 0..LANES.ilog2() {
        let before = rows;
        for row in 0..LANES / 2 {
            [rows[2 * row], rows[2 * row + 1]] = zip(before[row], before[row + LANES / 2]);
        }
    }
    *square = rows;
}
