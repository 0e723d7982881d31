use std::ops::ControlFlow;

use crate::{Heap, Order, Position};

/// Is shown an option, and says whether it wants more.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&[Heap]) -> ControlFlow<()>;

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
    /// Calls `visit` with every position one move away from `heaps`, which are in the ruleset's
    /// [`order`](Ruleset::order).
    ///
    /// An option has as many heaps as the position. Once in that order it is nowhere larger, and it is
    /// somewhere smaller. Unless its heaps are labelled they may come in any order, and it may be visited more than once;
    /// the rulesets of this crate give them ascending, and repeat an option only under a subtraction set.
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap]));

    /// As [`Ruleset::for_each_option`], until `visit` says `Break`. A position may have billions of
    /// options, so a ruleset that can stop listing them should override this.
    fn try_for_each_option(&self, heaps: &[Heap], visit: Visit<'_>) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        self.for_each_option(heaps, &mut |option| {
            if flow.is_continue() {
                flow = visit(option);
            }
        });
        flow
    }

    /// Whether only the sizes of the heaps matter, which is the default, or they are labelled.
    fn order(&self) -> Order {
        Order::Ascending
    }

    /// The distinct options, smallest first.
    fn options(&self, position: &Position) -> Vec<Position> {
        let mut options = Vec::new();
        self.for_each_option(position.heaps(), &mut |heaps| {
            options.push(self.order().position(heaps))
        });
        options.sort();
        options.dedup();
        options
    }
}

impl<R: Ruleset + ?Sized> Ruleset for &R {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        (**self).for_each_option(heaps, visit);
    }

    fn try_for_each_option(&self, heaps: &[Heap], visit: Visit<'_>) -> ControlFlow<()> {
        (**self).try_for_each_option(heaps, visit)
    }

    fn order(&self) -> Order {
        (**self).order()
    }
}

/// [`Ruleset::for_each_option`] for a ruleset that overrides [`Ruleset::try_for_each_option`].
pub(crate) fn visit_all(ruleset: &impl Ruleset, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
    let _ = ruleset.try_for_each_option(heaps, &mut |option| {
        visit(option);
        ControlFlow::Continue(())
    });
}
