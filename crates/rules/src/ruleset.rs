use crate::{Heap, Position};

/// The moves of an impartial game on heaps.
///
/// ```
/// use moore_rules::{Heap, Position, Ruleset};
///
/// /// Halve one heap, rounding down.
/// struct Halving;
///
/// impl Ruleset for Halving {
///     fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
///         for i in (0..heaps.len()).filter(|&i| heaps[i] > 0) {
///             let mut option = heaps.to_vec();
///             option[i] /= 2;
///             visit(&option);
///         }
///     }
/// }
///
/// assert_eq!(Halving.options(&Position::new([0, 9])?), [Position::new([0, 4])?]);
/// # Ok::<(), moore_rules::RulesError>(())
/// ```
pub trait Ruleset {
    /// Calls `visit` with every position one move away from `heaps`, which are ascending.
    ///
    /// An option has as many heaps as the position. Once sorted it is nowhere larger, and it is
    /// somewhere smaller. Its heaps may come in any order, and it may be visited more than once;
    /// the rulesets of this crate visit each distinct option once, ascending.
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap]));

    /// The distinct options, smallest first.
    fn options(&self, position: &Position) -> Vec<Position> {
        let mut options = Vec::new();
        self.for_each_option(position.heaps(), &mut |heaps| options.push(Position::sorting(heaps)));
        options.sort();
        options.dedup();
        options
    }
}

impl<R: Ruleset + ?Sized> Ruleset for &R {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        (**self).for_each_option(heaps, visit);
    }
}
