//! Gives each node of a circuit a register.

use crate::{Circuit, Node, NodeId};

/// Marks a node whose register is not to be freed.
const KEPT: NodeId = NodeId::MAX;

/// The register of each node, and the number of registers. A constant has one to itself. Any other
/// is reused once its node has been read for the last time.
pub(super) fn allocate(circuit: &Circuit) -> (Vec<usize>, usize) {
    let mut last_read: Vec<NodeId> = (0..circuit.nodes.len()).collect();
    for (id, node) in circuit.nodes.iter().enumerate() {
        node.operands().for_each(|operand| last_read[operand] = id);
    }
    circuit.outputs.iter().chain([&circuit.fault]).for_each(|&root| last_read[root] = KEPT);
    let mut register_of = Vec::with_capacity(circuit.nodes.len());
    let mut free = Vec::new();
    let mut count = 0;
    for (id, node) in circuit.nodes.iter().enumerate() {
        let is_constant = matches!(node, Node::Constant(_));
        register_of.push(free.pop_if(|_| !is_constant).unwrap_or_else(|| {
            count += 1;
            count - 1
        }));
        if is_constant {
            last_read[id] = KEPT;
        }
        for operand in node.operands() {
            if last_read[operand] == id {
                last_read[operand] = KEPT;
                free.push(register_of[operand]);
            }
        }
    }
    (register_of, count)
}
