//! Finds the pumps that bring a rule with guards within an automaton's reach.

use std::collections::BTreeSet;

use moore_rules::Meter;
use num_integer::Integer;

use super::{
    expr::{Expr, Op},
    linear::GapBox,
};
use crate::export::lean::{code, error::Result};

/// The most times that a guard's shortest step is repeated to make a pump.
const MAX_MULTIPLE: i128 = 360;

/// The largest step, and the largest size of a gap at which a pump may begin or a guard be settled.
const MAX_REACH: i128 = 4096;

/// One of the two gaps of a pump.
#[derive(Debug, Clone, Copy)]
pub struct Lever {
    pub index: usize,
    /// How much the pump widens it.
    pub step: i128,
    /// From this size on, the pump changes no code.
    pub base: i128,
}

impl Lever {
    fn limit(self, cap: i128) -> i128 {
        self.base + cap + self.step
    }
}

/// A way to widen two gaps at once that changes no code.
#[derive(Debug, Clone, Copy)]
pub struct Pump {
    pub lead: Lever,
    pub partner: Lever,
    /// The size of the lead from which the comparison is taken as settled.
    pub far: i128,
}

/// Pumps for as many of the guards as have one, and the expression that they leave.
pub fn settle_all(mut expr: Expr, cap: i128, meter: &Meter<'_>) -> Result<(Vec<Pump>, Expr)> {
    let mut pumps: Vec<Pump> = Vec::new();
    for direction in directions(&expr) {
        let is_alike = |pump: &Pump| [pump.lead.index, pump.partner.index] == direction.gaps;
        if pumps.iter().any(is_alike) {
            continue;
        }
        let Some(mut pump) = direction.pump(&expr, meter)? else { continue };
        let spent: Vec<Pump> = pumps.iter().copied().chain([pump]).rev().collect();
        let far_out = |far| expr.simplified(&Pump { far, ..pump }.far_box(cap, &spent));
        let nearest = pump.lead.limit(cap) + cap;
        let settled = far_out(nearest + MAX_REACH);
        pump.far = least(nearest, nearest + MAX_REACH, |far| far_out(far) == settled);
        meter.keep(settled.bytes())?;
        let is_near = Expr::binary(Op::Less, Expr::gap(pump.lead.index), Expr::Const(pump.far));
        expr = Expr::select(is_near, expr, settled);
        pumps.push(pump);
    }
    Ok((pumps, expr.simplified(&GapBox::default())))
}

/// An expression whose code says something exactly where no pump can narrow the position.
pub fn domain(pumps: &[Pump], cap: i128) -> Expr {
    let is_small = |lever: Lever| {
        let is_there = Expr::binary(Op::Less, Expr::Const(lever.index as i128), Expr::count());
        let is_below =
            Expr::binary(Op::Less, Expr::gap(lever.index), Expr::Const(lever.limit(cap)));
        Expr::select(is_there, is_below, Expr::Const(1))
    };
    pumps.iter().rev().fold(Expr::Const(code::LOSS.into()), |later, pump| {
        let is_spent = Expr::select(is_small(pump.lead), Expr::Const(1), is_small(pump.partner));
        Expr::select(is_spent, later, Expr::Const(0))
    })
}

/// Two gaps, and the least steps that leave some guard's value as it is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Direction {
    gaps: [usize; 2],
    steps: [i128; 2],
}

/// Whether some guard weighs one gap against another.
pub fn compares_gaps(expr: &Expr) -> bool {
    !directions(expr).is_empty()
}

fn directions(expr: &Expr) -> BTreeSet<Direction> {
    let mut found = BTreeSet::new();
    find_directions(&expr.simplified(&GapBox::default()), &mut found);
    found
}

fn find_directions(expr: &Expr, found: &mut BTreeSet<Direction>) {
    expr.parts().iter().for_each(|part| find_directions(part, found));
    let Expr::Binary(Op::Less | Op::Equal | Op::Min | Op::Max, parts) = expr else { return };
    let Some((a, b)) = parts[0].as_linear().zip(parts[1].as_linear()) else { return };
    let guard = a.minus(&b).gaps;
    for (lead, first) in guard.iter().enumerate() {
        for (partner, second) in guard.iter().enumerate().skip(lead + 1) {
            if first.signum() * second.signum() < 0 {
                let steps = [second, first].map(|other| other.abs() / first.gcd(second));
                found.insert(Direction { gaps: [lead, partner], steps });
            }
        }
    }
}

impl Direction {
    /// The shortest pump in this direction, with the least bases.
    fn pump(self, expr: &Expr, meter: &Meter<'_>) -> Result<Option<Pump>> {
        let with = |multiple, bases: [i128; 2]| {
            let [lead, partner] = [0, 1].map(|side| Lever {
                index: self.gaps[side],
                step: multiple * self.steps[side],
                base: bases[side],
            });
            Pump { lead, partner, far: 0 }
        };
        let longest_step = self.steps[0].max(self.steps[1]);
        for multiple in 1..=MAX_MULTIPLE.min(MAX_REACH / longest_step) {
            meter.spend(expr.bytes())?;
            let keeps = |bases| with(multiple, bases).keeps(expr);
            if keeps([MAX_REACH; 2]) {
                let lead = least(1, MAX_REACH, |base| keeps([base, MAX_REACH]));
                let partner = least(1, MAX_REACH, |base| keeps([lead, base]));
                return Ok(Some(with(multiple, [lead, partner])));
            }
        }
        Ok(None)
    }
}

impl Pump {
    fn keeps(self, expr: &Expr) -> bool {
        let levers = [self.lead, self.partner];
        let low = levers.iter().map(|lever| (lever.index, lever.base)).collect();
        let bases = GapBox { low, high: Vec::new() };
        let once = expr.widened(self.lead.index, self.lead.step, 0);
        let twice = once.widened(self.partner.index, self.partner.step, 0);
        expr.spares(self.partner.index) && twice.simplified(&bases) == expr.simplified(&bases)
    }

    fn far_box(self, cap: i128, spent: &[Self]) -> GapBox {
        let bounds_partner = |other: &&Self| {
            other.lead.index == self.lead.index && other.lead.limit(cap) + cap <= self.far
        };
        let bound = |other: &Self| (other.partner.index, other.partner.limit(cap) + cap - 1);
        GapBox {
            low: vec![(self.lead.index, self.far)],
            high: spent.iter().filter(bounds_partner).map(bound).collect(),
        }
    }
}

/// By bisection, a number in `low..=high` that passes, given that `high` does. It is the least if
/// every larger one passes too.
fn least(mut low: i128, mut high: i128, passes: impl Fn(i128) -> bool) -> i128 {
    while low < high {
        let middle = low.midpoint(high);
        if passes(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    high
}
