//! Picks the nodes that some roots need, and gives each a register.

use crate::{Circuit, Node, NodeId};

/// In place of a node's last reader: its register is not to be freed, or it is not needed.
const KEPT: NodeId = NodeId::MAX;
const UNREAD: NodeId = NodeId::MAX - 1;

/// A node that is worked out in each run, or loaded.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub node: NodeId,
    pub is_loaded: bool,
}

/// A constant has a register to itself. Any other is reused once its node has been read for the last time.
pub(super) struct Allocation {
    pub steps: Vec<Step>,
    /// Each with its register.
    pub constants: Vec<(i128, usize)>,
    /// For the nodes that are needed.
    pub register_of: Vec<usize>,
    pub registers: usize,
}

impl Allocation {
    pub(super) fn new(
        circuit: &Circuit,
        roots: &[NodeId],
        is_loaded: &dyn Fn(NodeId) -> bool,
    ) -> Self {
        let operands = |id: NodeId| circuit.operands(id).filter(move |_| !is_loaded(id));
        let mut last_read = vec![UNREAD; circuit.nodes.len()];
        roots.iter().for_each(|&root| last_read[root] = KEPT);
        for id in (0..circuit.nodes.len()).rev() {
            for operand in operands(id) {
                if last_read[id] != UNREAD && last_read[operand] == UNREAD {
                    last_read[operand] = id;
                }
            }
        }
        let mut register_of = vec![0; circuit.nodes.len()];
        let mut steps = Vec::with_capacity(circuit.nodes.len());
        let (mut constants, mut free) = (Vec::new(), Vec::new());
        let mut registers = 0;
        for (id, &node) in circuit.nodes.iter().enumerate() {
            if last_read[id] == UNREAD {
                continue;
            }
            let is_constant = matches!(node, Node::Constant(_));
            register_of[id] = free.pop_if(|_| !is_constant).unwrap_or_else(|| {
                registers += 1;
                registers - 1
            });
            if let Node::Constant(number) = node {
                last_read[id] = KEPT;
                constants.push((number, register_of[id]));
            } else {
                steps.push(Step { node: id, is_loaded: operands(id).next().is_none() });
            }
            for operand in operands(id) {
                if last_read[operand] == id {
                    last_read[operand] = KEPT;
                    free.push(register_of[operand]);
                }
            }
        }
        Self { steps, constants, register_of, registers }
    }
}
