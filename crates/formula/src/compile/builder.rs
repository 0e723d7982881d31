//! Builds a circuit, sharing equal nodes and folding what the bounds decide.

use foldhash::HashMap;
use moore_rules::Heap;

use crate::{Bounds, Circuit, LookupCall, Node, NodeId, Op};

pub(super) const FALSE: NodeId = 0;
pub(super) const TRUE: NodeId = 1;

/// The most that a node takes at any time: its places in two vectors and a map, each of which may
/// be in the middle of doubling.
const BYTES_PER_NODE: usize = 400;

pub(super) struct Builder {
    nodes: Vec<Node>,
    bounds: Vec<Bounds>,
    known: HashMap<Node, NodeId>,
    /// The number of each call.
    lookups: HashMap<LookupCall, usize>,
    /// Operations so far, those that were folded included.
    pub work: usize,
}

impl Builder {
    pub(super) fn new() -> Self {
        let mut builder = Self {
            nodes: Vec::new(),
            bounds: Vec::new(),
            known: HashMap::default(),
            lookups: HashMap::default(),
            work: 0,
        };
        assert_eq!([builder.constant(0), builder.constant(1)], [FALSE, TRUE]);
        builder
    }

    pub(super) fn add(&mut self, node: Node, bounds: Bounds) -> NodeId {
        let node = match bounds.finite() {
            Some((low, high)) if low == high => Node::Constant(low),
            _ => node,
        };
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.bounds.push(bounds);
            self.nodes.len() - 1
        })
    }

    pub(super) fn constant(&mut self, number: i128) -> NodeId {
        self.add(Node::Constant(number), Bounds::between(number, number))
    }

    pub(super) fn look_up(&mut self, call: LookupCall, bounds: Bounds) -> NodeId {
        self.work += call.heaps.len();
        let count = self.lookups.len();
        let number = *self.lookups.entry(call).or_insert(count);
        self.add(Node::Lookup(number), bounds)
    }

    pub(super) fn value_of(&self, node: NodeId) -> Option<i128> {
        match self.nodes[node] {
            Node::Constant(number) => Some(number),
            _ => None,
        }
    }

    pub(super) fn bounds(&self, node: NodeId) -> Bounds {
        self.bounds[node]
    }

    fn is_bit(&self, node: NodeId) -> bool {
        self.bounds[node].is_within(0, 1)
    }

    pub(super) fn binary(&mut self, op: Op, a: NodeId, b: NodeId) -> NodeId {
        self.work += 1;
        let left = self.value_of(a);
        let right = self.value_of(b);
        if let Some(result) = left.zip(right).and_then(|(left, right)| op.apply(left, right)) {
            return self.constant(result);
        }
        let commutes = matches!(
            op,
            Op::Add | Op::Multiply | Op::And | Op::Or | Op::Xor | Op::Min | Op::Max | Op::Equal
        );
        match (op, right) {
            (_, None) if commutes && left.is_some() => self.binary(op, b, a),
            (Op::Add | Op::Subtract | Op::Or | Op::Xor, Some(0))
            | (Op::Multiply | Op::FloorDivide | Op::Power, Some(1)) => a,
            (Op::And | Op::Equal, Some(1)) if self.is_bit(a) => a,
            (Op::Or, Some(1)) if self.is_bit(a) => TRUE,
            (Op::Equal, _) if a == b => TRUE,
            (Op::Modulo, Some(modulus @ 1..)) if self.bounds[a].is_within(0, modulus - 1) => a,
            // Shifts and masks by constants become arithmetic, which a proof can follow.
            (Op::ShiftLeft | Op::ShiftRight, Some(bits @ 0..127)) => {
                let power = self.constant(1 << bits);
                self.binary(
                    if op == Op::ShiftLeft { Op::Multiply } else { Op::FloorDivide },
                    a,
                    power,
                )
            }
            (Op::And, Some(mask @ 1..0x4000_0000_0000_0000))
                if !self.bounds[a].is_within(0, (2 << mask.ilog2()) - 1) =>
            {
                let power = self.constant(2 << mask.ilog2());
                let low_bits = self.binary(Op::Modulo, a, power);
                self.binary(op, low_bits, b)
            }
            (Op::And, Some(mask @ 1..0x4000_0000_0000_0000)) if mask & (mask + 1) == 0 => a,
            _ => self.add(Node::Binary(op, a, b), Bounds::of(op, self.bounds[a], self.bounds[b])),
        }
    }

    pub(super) fn with_constant(&mut self, op: Op, a: NodeId, number: i128) -> NodeId {
        let b = self.constant(number);
        self.binary(op, a, b)
    }

    /// `condition` must be 0 or 1.
    pub(super) fn select(
        &mut self,
        condition: NodeId,
        if_true: NodeId,
        if_false: NodeId,
    ) -> NodeId {
        self.work += 1;
        match (condition, if_true, if_false) {
            (TRUE, ..) => if_true,
            (FALSE, ..) => if_false,
            _ if if_true == if_false => if_true,
            _ if self.is_bit(if_true) && (if_false == FALSE || if_false == condition) => {
                self.and(condition, if_true)
            }
            _ if self.is_bit(if_false) && (if_true == TRUE || if_true == condition) => {
                self.or(condition, if_false)
            }
            _ => self.add(
                Node::Select(condition, if_true, if_false),
                self.bounds[if_true].hull(self.bounds[if_false]),
            ),
        }
    }

    pub(super) fn and(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.binary(Op::And, a, b)
    }

    pub(super) fn or(&mut self, a: NodeId, b: NodeId) -> NodeId {
        self.binary(Op::Or, a, b)
    }

    /// 1 where `a` is 0, and else 0.
    pub(super) fn not(&mut self, a: NodeId) -> NodeId {
        match self.nodes[a] {
            Node::Binary(Op::Equal, inner, FALSE) if self.is_bit(inner) => inner,
            _ => self.binary(Op::Equal, a, FALSE),
        }
    }

    /// 0 where `a` is 0, and else 1.
    pub(super) fn is_nonzero(&mut self, a: NodeId) -> NodeId {
        let is_zero = self.not(a);
        self.not(is_zero)
    }

    /// The most memory that the nodes so far and `coming` more can take.
    pub(super) fn bytes_with(&self, coming: usize) -> usize {
        (self.nodes.len() + coming) * BYTES_PER_NODE
    }

    /// Whether every node, used or not, has finite bounds.
    pub(super) fn is_bounded(&self) -> bool {
        self.bounds.iter().all(|bounds| bounds.finite().is_some())
    }

    /// Whether some node, used or not, is not known to fit 127 bits for heaps up to `max`.
    pub(super) fn may_overflow(&self, max: Heap) -> bool {
        let mut bounds: Vec<Bounds> = Vec::with_capacity(self.nodes.len());
        for (&node, &own) in self.nodes.iter().zip(&self.bounds) {
            bounds.push(match node {
                Node::Constant(number) => Bounds::between(number, number),
                Node::Heap(_) | Node::Gap(_) => Bounds::between(0, max.into()),
                Node::Binary(op, a, b) => Bounds::of(op, bounds[a], bounds[b]),
                Node::Select(_, a, b) => bounds[a].hull(bounds[b]),
                Node::Lookup(_) => own,
            });
        }
        bounds.iter().any(|bounds| bounds.finite().is_none())
    }

    /// The circuit of these nodes and all that they read.
    pub(super) fn finish(self, outputs: &[NodeId], fault: NodeId) -> Circuit {
        drop(self.known);
        let mut calls: Vec<(LookupCall, usize)> = self.lookups.into_iter().collect();
        calls.sort_unstable_by_key(|&(_, number)| number);
        let mut lookups = Vec::new();
        let mut is_used = vec![false; self.nodes.len()];
        outputs.iter().chain([&fault]).for_each(|&root| is_used[root] = true);
        for id in (0..self.nodes.len()).rev() {
            if is_used[id] {
                self.nodes[id].operands().for_each(|operand| is_used[operand] = true);
                if let Node::Lookup(number) = self.nodes[id] {
                    calls[number].0.heaps.iter().for_each(|&heap| is_used[heap] = true);
                }
            }
        }
        let used = is_used.iter().filter(|&&is_used| is_used).count();
        let mut nodes = Vec::with_capacity(used);
        let mut bounds = Vec::with_capacity(used);
        let mut new_id = vec![0; self.nodes.len()];
        for id in (0..self.nodes.len()).filter(|&id| is_used[id]) {
            new_id[id] = nodes.len();
            bounds.push(self.bounds[id]);
            nodes.push(match self.nodes[id] {
                Node::Binary(op, a, b) => Node::Binary(op, new_id[a], new_id[b]),
                Node::Select(condition, a, b) => {
                    Node::Select(new_id[condition], new_id[a], new_id[b])
                }
                Node::Lookup(number) => {
                    let mut call = calls[number].0.clone();
                    call.heaps.iter_mut().for_each(|heap| *heap = new_id[*heap]);
                    lookups.push(call);
                    Node::Lookup(lookups.len() - 1)
                }
                leaf => leaf,
            });
        }
        Circuit {
            nodes,
            bounds,
            outputs: outputs.iter().map(|&id| new_id[id]).collect(),
            fault: new_id[fault],
            lookups,
        }
    }
}
