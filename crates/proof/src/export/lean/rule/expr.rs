//! Expressions in the gaps, and what is left of one when a gap is widened or a heap is read.

use moore_formula::typed::Sequence;

use super::linear::Linear;

/// An operation on integers, with Lean's meaning. That is Python's if a divisor is positive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Op {
    Add,
    Mul,
    Div,
    Mod,
    Min,
    Max,
    NimSum,
    Less,
    Equal,
}

impl Op {
    pub fn apply(self, a: i128, b: i128) -> i128 {
        match self {
            Self::Add => a + b,
            Self::Mul => a * b,
            Self::Div => a.checked_div_euclid(b).unwrap_or(0),
            Self::Mod => a.checked_rem_euclid(b).unwrap_or(a),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::NimSum => a.max(0) ^ b.max(0),
            Self::Less => (a < b).into(),
            Self::Equal => (a == b).into(),
        }
    }
}

/// What a loop runs over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Items {
    pub sequence: Sequence,
    /// How many are left out at the end.
    pub short: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Expr {
    Const(i128),
    Linear(Linear),
    Binary(Op, Box<[Expr; 2]>),
    /// The second where the first is not 0, and else the third.
    Select(Box<[Expr; 3]>),
    /// Combines the first part with the second at each item whose index is above `after`.
    Fold {
        op: Op,
        items: Items,
        after: usize,
        parts: Box<[Expr; 2]>,
    },
}

impl Expr {
    pub fn binary(op: Op, a: Self, b: Self) -> Self {
        Self::Binary(op, Box::new([a, b]))
    }

    pub fn select(condition: Self, a: Self, b: Self) -> Self {
        Self::Select(Box::new([condition, a, b]))
    }

    pub fn fold(op: Op, items: Items, after: usize, start: Self, body: Self) -> Self {
        Self::Fold { op, items, after, parts: Box::new([start, body]) }
    }

    /// The number of heaps.
    pub fn count() -> Self {
        Self::Linear(Linear { count: 1, ..Linear::default() })
    }

    pub fn gap(index: usize) -> Self {
        let gaps = (0..=index).map(|gap| (gap == index).into()).collect();
        Self::Linear(Linear { gaps, ..Linear::default() })
    }

    /// A loop over every item, if there is one.
    pub fn fold_all(op: Op, items: Items, start: Self, body: Self) -> Self {
        let first = Self::binary(op, start.clone(), body.at_first());
        let has_items = Self::binary(Op::Less, Self::Const(items.short as i128), Self::count());
        Self::select(has_items, Self::fold(op, items, 0, first, body), start)
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Const(_) | Self::Linear(_) => &[],
            Self::Binary(_, parts) | Self::Fold { parts, .. } => &parts[..],
            Self::Select(parts) => &parts[..],
        }
    }

    /// The same, with each of its parts changed.
    pub fn map_parts(&self, change: impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Const(_) | Self::Linear(_) => self.clone(),
            Self::Binary(op, parts) => Self::Binary(*op, Box::new(parts.each_ref().map(change))),
            Self::Select(parts) => Self::Select(Box::new(parts.each_ref().map(change))),
            Self::Fold { op, items, after, parts } => {
                let [start, body] = parts.each_ref().map(change);
                Self::fold(*op, *items, *after, start, body)
            }
        }
    }

    /// The number of its parts, at every depth.
    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    pub fn bytes(&self) -> usize {
        let own = if let Self::Linear(form) = self { size_of_val(&form.gaps[..]) } else { 0 };
        size_of::<Self>() + own + self.parts().iter().map(Self::bytes).sum::<usize>()
    }

    /// The value where no heaps are left.
    pub fn at_end(&self) -> i128 {
        match self {
            Self::Const(value) => *value,
            Self::Linear(form) => form.constant,
            Self::Binary(op, parts) => op.apply(parts[0].at_end(), parts[1].at_end()),
            Self::Select(parts) => parts[if parts[0].at_end() == 0 { 2 } else { 1 }].at_end(),
            Self::Fold { parts, .. } => parts[0].at_end(),
        }
    }

    /// Whether no loop runs over the item with this index, or an earlier one.
    pub fn spares(&self, index: usize) -> bool {
        !matches!(self, Self::Fold { after, .. } if *after < index)
            && self.parts().iter().all(|part| part.spares(index))
    }

    /// The expression with a gap wider by `amount`, and the item larger by `growth`.
    pub fn widened(&self, gap: usize, amount: i128, growth: i128) -> Self {
        match self {
            Self::Linear(form) => Self::Linear(Linear {
                constant: form.constant + form.coefficient(gap) * amount + form.item * growth,
                ..form.clone()
            }),
            Self::Fold { op, items, after, parts } => {
                let inner = if items.sequence == Sequence::Heaps { amount } else { 0 };
                let start = parts[0].widened(gap, amount, growth);
                Self::fold(*op, *items, *after, start, parts[1].widened(gap, amount, inner))
            }
            _ => self.map_parts(|part| part.widened(gap, amount, growth)),
        }
    }

    /// The expression at the first item, which is `g[0]` in a loop of either kind.
    fn at_first(&self) -> Self {
        match self {
            Self::Linear(form) => {
                let moved = Linear { item: -form.item, gaps: vec![form.item], ..Linear::default() };
                Self::Linear(form.plus(&moved))
            }
            Self::Fold { op, items, after, parts } => {
                Self::fold(*op, *items, *after, parts[0].at_first(), parts[1].clone())
            }
            _ => self.map_parts(Self::at_first),
        }
    }

    /// The expression for the other heaps, once the first is known to be empty.
    pub fn after_heap(&self) -> Self {
        match self {
            Self::Linear(form) => Self::Linear(Linear {
                constant: form.constant + form.count,
                gaps: form.gaps.iter().skip(1).copied().collect(),
                ..*form
            }),
            Self::Fold { op, items, after, parts } => {
                let [start, body] = parts.each_ref().map(Self::after_heap);
                match after.checked_sub(1) {
                    Some(after) => Self::fold(*op, *items, after, start, body),
                    None => Self::fold_all(*op, *items, start, body),
                }
            }
            _ => self.map_parts(Self::after_heap),
        }
    }
}
