//! Which coordinates move along the axes of a slice, and how far.
//!
//! Two axes are two equations. Two of their coordinates are solved for, and any other that is not
//! fixed is 0. The pairs are tried in the order written, so `g0-g2` raises `g0` where it is positive,
//! and `g2` where it is negative.

use super::{axis::Axes, coordinates::Coordinate};

/// Two coordinates whose values the axes determine.
#[derive(Debug, Clone, Copy)]
pub(super) struct Motion {
    pub coordinates: [Coordinate; 2],
    /// For each coordinate, its weights across and up.
    weights: [[i128; 2]; 2],
}

impl Motion {
    /// Those of the `free` coordinates, in the order in which they are tried.
    pub(super) fn all(axes: &Axes, free: &[Coordinate]) -> Vec<Self> {
        let weights = |coordinate| [axes.across.weight(coordinate), axes.up.weight(coordinate)];
        let mut motions = Vec::new();
        for (at, &first) in free.iter().enumerate() {
            for &second in &free[at + 1..] {
                let coordinates = [first, second];
                motions.push(Self { coordinates, weights: coordinates.map(weights) });
            }
        }
        motions.retain(|motion| motion.determinant() != 0);
        motions
    }

    fn determinant(&self) -> i128 {
        let [first, second] = self.weights;
        first[0] * second[1] - first[1] * second[0]
    }

    /// The values at which they add so much to each axis, if those are whole and not negative.
    pub(super) fn reaching(&self, [across, up]: [i128; 2]) -> Option<[i128; 2]> {
        let [first, second] = self.weights;
        let determinant = self.determinant();
        let quotient = |multiple: i128| match determinant {
            1 => Some(multiple),
            _ => (multiple % determinant == 0).then(|| multiple / determinant),
        };
        let values = [
            quotient(across * second[1] - up * second[0])?,
            quotient(up * first[0] - across * first[1])?,
        ];
        values.iter().all(|&value| value >= 0).then_some(values)
    }
}
