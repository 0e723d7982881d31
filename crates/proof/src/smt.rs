//! A claim as a problem of linear integer arithmetic, in SMT-LIB: is some position inconsistent?

use moore_formula::{Circuit, Node, NodeId, Op};
use moore_rules::{Heap, Measure};

use crate::Claim;

/// The text has a term for each amount that a move can take.
const MAX_CAP: Heap = 1_000;

/// The most bits over which a bitwise operation is spelt out.
const MAX_BITS: u32 = 16;

pub(crate) fn problem(claim: &Claim, circuit: &Circuit, cap: Heap) -> Result<String, String> {
    if cap > MAX_CAP {
        return Err(format!("an SMT problem is written only for a cap of at most {MAX_CAP}"));
    }
    let (game, heaps) = (claim.game(), claim.heaps());
    let names: Vec<String> = (0..heaps).map(|heap| format!("x{heap}")).collect();
    let parameters: String = names.iter().map(|name| format!("({name} Int)")).collect();
    let x = names.join(" ");
    let output = circuit.outputs()[0];
    let value = match claim.measure() {
        Measure::Outcome => format!("(ite (= v{output} 0) 1 0)"),
        _ => format!("v{output}"),
    };
    let mut lines = vec![
        format!("; moore-proof {}: n = {heaps}, {game}", env!("CARGO_PKG_VERSION")),
        format!("; unsat means that the rule gives the {} of every position", claim.measure()),
        "(set-option :produce-models true)\n(set-logic ALL)".to_owned(),
        names.iter().map(|name| format!("(declare-const {name} Int)")).collect(),
        "(declare-const target Int)".to_owned(),
        format!("(define-fun value ({parameters}) Int {})", with_nodes(circuit, &value)?),
        format!(
            "(define-fun faulty ({parameters}) Bool {})",
            with_nodes(circuit, &format!("(= v{} 1)", circuit.fault()))?
        ),
        "; reach_i_j: lowering exactly j of the heaps from i on gives the value `target`"
            .to_owned(),
    ];
    let counts = game.counts(heaps);
    let reach = |heap: usize, count: usize, at: &str| match count {
        0 => format!("(= (value {at}) target)"),
        _ if count > heaps - heap => "false".to_owned(),
        _ => format!("(reach_{heap}_{count} {at})"),
    };
    for heap in (0..heaps).rev() {
        for count in 1..=counts.last().map_or(0, |&most| most.min(heaps - heap)) {
            let lowerings = (1..=cap).map(|amount| {
                let is_first = if heap == 0 {
                    "true".to_owned()
                } else {
                    format!("(< x{} x{heap})", heap - 1)
                };
                let onward = reach(heap + 1, count - 1, &lowered(heaps, heap, amount));
                format!("\n  (and {is_first} (>= x{heap} {amount}) {onward})")
            });
            let (kept, lowerings) = (reach(heap + 1, count, &x), lowerings.collect::<String>());
            lines.push(format!(
                "(define-fun reach_{heap}_{count} ({parameters}) Bool (or {kept}{lowerings}))"
            ));
        }
    }
    let reached: String = counts.iter().map(|&count| format!(" {}", reach(0, count, &x))).collect();
    let is_terminal =
        counts.first().map_or("true".to_owned(), |least| format!("(= x{} 0)", heaps - least));
    let targets = if claim.measure() == Measure::Outcome { "=" } else { ">=" };
    lines.extend([
        format!("(assert (<= 0 {x}))\n(assert ({targets} target 0))"),
        format!("(assert (let ((own (value {x})) (reached (or false false{reached})))"),
        format!("  (or (faulty {x}) (< own 0)"),
        format!(
            "      (ite {is_terminal} (distinct own {})",
            claim.measure().terminal_value(game.play())
        ),
        "           (ite reached (= own target) (> own target))))))\n(check-sat)\n".to_owned(),
    ]);
    Ok(lines.join("\n"))
}

/// The sorted heaps once `amount` is taken from `heap`, which is the first of its size. The heaps
/// that it passes move up a place.
fn lowered(heaps: usize, heap: usize, amount: Heap) -> String {
    let size = format!("(- x{heap} {amount})");
    let term = |at: usize| {
        if at > heap || at < heap && amount == 1 {
            return format!("x{at}");
        }
        let capped =
            if at == heap { size.clone() } else { format!("(ite (< x{at} {size}) x{at} {size})") };
        if at == 0 || amount == 1 {
            capped
        } else {
            format!("(ite (> x{0} {size}) x{0} {capped})", at - 1)
        }
    };
    (0..heaps).map(term).collect::<Vec<_>>().join(" ")
}

/// `body`, with `v0`, `v1` and so on bound to the nodes.
fn with_nodes(circuit: &Circuit, body: &str) -> Result<String, String> {
    let mut text = String::new();
    for (id, &node) in circuit.nodes().iter().enumerate() {
        text += &format!(
            "\n  (let ((v{id} {}))",
            term(circuit, node).ok_or("the rule is not linear in the heaps")?
        );
    }
    Ok(format!("{text}\n  {body}{}", ")".repeat(circuit.nodes().len())))
}

fn term(circuit: &Circuit, node: Node) -> Option<String> {
    let constant = |id: NodeId| {
        if let Node::Constant(number) = circuit.nodes()[id] { Some(number) } else { None }
    };
    Some(match node {
        Node::Constant(number @ 0..) => number.to_string(),
        Node::Constant(number) => format!("(- {})", number.unsigned_abs()),
        Node::Heap(heap) | Node::Gap(heap @ 0) => format!("x{heap}"),
        Node::Gap(gap) => format!("(- x{gap} x{})", gap - 1),
        Node::Select(condition, a, b) => format!("(ite (= v{condition} 1) v{a} v{b})"),
        Node::Binary(op, a, b) => match (op, constant(b)) {
            (Op::Add, _) => format!("(+ v{a} v{b})"),
            (Op::Subtract, _) => format!("(- v{a} v{b})"),
            (Op::Multiply, Some(_)) => format!("(* v{a} v{b})"),
            (Op::FloorDivide, Some(divisor @ 1..)) => format!("(div v{a} {divisor})"),
            (Op::Modulo, Some(divisor @ 1..)) => format!("(mod v{a} {divisor})"),
            (Op::FloorDivide, Some(divisor @ ..=-1)) => {
                format!("(div (- v{a}) {})", divisor.unsigned_abs())
            }
            (Op::Modulo, Some(divisor @ ..=-1)) => {
                format!("(- (mod (- v{a}) {}))", divisor.unsigned_abs())
            }
            (Op::Min, _) => format!("(ite (< v{a} v{b}) v{a} v{b})"),
            (Op::Max, _) => format!("(ite (< v{a} v{b}) v{b} v{a})"),
            (Op::Less, _) => format!("(ite (< v{a} v{b}) 1 0)"),
            (Op::Equal, _) => format!("(ite (= v{a} v{b}) 1 0)"),
            (Op::And, _) => bitwise(circuit, "and", a, b)?,
            (Op::Or, _) => bitwise(circuit, "or", a, b)?,
            (Op::Xor, _) => bitwise(circuit, "xor", a, b)?,
            _ => return None,
        },
        _ => return None,
    })
}

fn bitwise(circuit: &Circuit, connective: &str, a: NodeId, b: NodeId) -> Option<String> {
    let width = |id: NodeId| {
        let (_, high) = circuit.bounds()[id].finite().filter(|&(low, _)| low >= 0)?;
        Some(i128::BITS - high.leading_zeros()).filter(|&bits| bits <= MAX_BITS)
    };
    let bits = width(a)?.max(width(b)?);
    let bit = |id: NodeId, weight: u32| match bits {
        1 => format!("(= v{id} 1)"),
        _ => format!("(= (mod (div v{id} {weight}) 2) 1)"),
    };
    let weighted =
        |weight| format!("(ite ({connective} {} {}) {weight} 0)", bit(a, weight), bit(b, weight));
    Some((1..bits).fold(weighted(1), |sum, place| format!("(+ {sum} {})", weighted(1 << place))))
}
