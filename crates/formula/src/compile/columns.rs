//! Unrolls `columns`.

use super::{
    Compiler, Halt, Step,
    builder::{FALSE, TRUE},
};
use crate::{MAX_SIZE, NodeId, Op, span::Span};

impl Compiler<'_> {
    pub(super) fn columns(
        &mut self,
        numbers: &[NodeId],
        modulus: NodeId,
        span: Span,
    ) -> Step<NodeId> {
        let mut largest = Some(0);
        for &number in numbers {
            self.heed_limits(0)?;
            let high = self.builder.bounds(number).high;
            largest = largest.zip(high).map(|(largest, high)| high.max(largest));
            let is_negative = self.builder.binary(Op::Less, number, FALSE);
            self.fail_if(is_negative);
        }
        let is_too_small = self.builder.binary(Op::Less, modulus, TRUE);
        self.fail_if(is_too_small);
        let Some(largest) = largest else { return self.all_columns_at_once(numbers, modulus) };
        (0..i128::BITS - largest.leading_zeros()).try_fold(TRUE, |all, column| {
            self.check_size(span)?;
            let mut sum = FALSE;
            for &number in numbers {
                self.heed_limits(0)?;
                let shifted = self.builder.with_constant(Op::FloorDivide, number, 1 << column);
                let bit = self.builder.with_constant(Op::Modulo, shifted, 2);
                sum = self.builder.binary(Op::Add, sum, bit);
            }
            let remainder = self.builder.binary(Op::Modulo, sum, modulus);
            let is_balanced = self.builder.not(remainder);
            Ok(self.builder.and(all, is_balanced))
        })
    }

    /// `columns` of numbers with no bound, by bitwise operations.
    fn all_columns_at_once(&mut self, numbers: &[NodeId], modulus: NodeId) -> Step<NodeId> {
        let modulus = self.builder.value_of(modulus).ok_or(Halt::Unsupported(
            "it takes `columns` of numbers that grow with the heaps, by a modulus that varies",
        ))?;
        let largest_remainder =
            usize::try_from(modulus.max(1) - 1).unwrap_or(usize::MAX).min(numbers.len());
        if 3 * largest_remainder * numbers.len() > MAX_SIZE / 2 {
            return Err(Halt::Unsupported("it takes `columns` of too many numbers"));
        }
        // Entry `j` has a 1 in each column whose sum so far leaves a remainder above `j`.
        let mut above = vec![FALSE; largest_remainder];
        for &number in numbers {
            self.heed_limits(3 * above.len())?;
            // A negative number is a fault. Without it, no bound is wider than those of the numbers.
            let is_natural = self.builder.bounds(number).is_at_least(0);
            let ones =
                if is_natural { number } else { self.builder.binary(Op::Max, number, FALSE) };
            let Some(&full) = above.last() else { break };
            let wrapping = self.builder.and(full, ones);
            let mut rising = ones;
            for columns in &mut above {
                let risen = self.builder.or(*columns, rising);
                rising = self.builder.and(*columns, ones);
                *columns = self.builder.binary(Op::Xor, risen, wrapping);
            }
        }
        Ok(self.builder.not(above.first().copied().unwrap_or(FALSE)))
    }
}
