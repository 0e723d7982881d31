//! The two smallest heaps under a small cap, in one loop. Where rows are long this beats the table
//! of moves: the smallest heap's window stays in registers, and nothing is looked up.

use super::carry::Carry;
use crate::sweep::shape::Shape;

/// For each of the last few sizes of heap 1 and each size of heap 0, what a move reaches by dropping
/// heap 1 to that size, if it has left heap 0 alone and if it has not.
pub(super) type Rows<W> = Vec<Vec<[W; 2]>>;

pub(super) struct Pair<'a, C: Carry> {
    pub carry: C,
    pub shape: &'a Shape,
    /// What each position reaches by larger heaps, with 0, 1 and 2 of these heaps touched.
    pub above: [&'a [C::Word]; 3],
    /// Whether a move may touch one heap, and two.
    pub may_end: [bool; 2],
}

impl<C: Carry> Pair<'_, C> {
    /// Solves the block in which neither heap exceeds `top`.
    #[inline(always)]
    pub(super) fn solve<const CAP: usize>(
        &self,
        top: usize,
        rows: &mut Rows<C::Word>,
        values: &mut [C::Value],
    ) {
        let shape = self.shape;
        let nothing = [C::NOTHING; 2];
        let top = top.min(shape.limit(1));
        // Row `d` is that of the size `d` less. Beyond its own size it is filled in as heap 1 grows.
        rows.resize_with(CAP + 1, Vec::new);
        for row in rows.iter_mut() {
            row.clear();
            row.resize(shape.tuples(1, top), nothing);
        }
        for size in 0..=top {
            rows.rotate_right(1);
            let (current, earlier) = rows.split_first_mut().expect("there are CAP + 1 rows");
            let start = shape.offset(1, size);
            let len = shape.tuples(1, size);
            let window: [&[[C::Word; 2]]; CAP] =
                std::array::from_fn(|distance| &earlier[distance][..len]);
            let above = self.above.map(|plane| &plane[start..][..len]);
            let current = &mut current[..len];
            let values = &mut values[start..][..len];
            // ahead[d] joins what is known so far of heap 0's window, `d` positions on.
            let mut ahead = [C::NOTHING; CAP];
            for at in 0..len {
                let [mut kept, mut lowered] = [above[0][at], above[1][at]];
                for row in window {
                    [kept, lowered] = [C::join(kept, row[at][0]), C::join(lowered, row[at][1])];
                }
                let own;
                (values[at], own) = self.carry.settle(C::join(kept, ahead[0]));
                let [after_one, after_two] =
                    self.may_end.map(|may_end| if may_end { own } else { C::NOTHING });
                current[at] = [C::join(above[1][at], after_one), C::join(above[2][at], after_two)];
                let onward = C::join(lowered, after_one);
                for distance in 1..CAP {
                    ahead[distance - 1] = C::join(ahead[distance], onward);
                }
                ahead[CAP - 1] = onward;
            }
            // Where heap 0 is this size and heap 1 drops below it, the two change places.
            if size < len {
                for (distance, row) in (1..CAP.min(size + 1)).zip(earlier) {
                    row[size] = current[size - distance];
                }
            }
        }
    }
}
