//! `Formula::floor` against the least value that a search finds.

use fastrand::Rng;
use moore_formula::{Floor, Formula};
use moore_rules::{Game, Heap, Limits};

const HEAPS: usize = 3;

/// The search goes this far.
const MAX: Heap = 13;

fn term(random: &mut Rng, depth: u32) -> String {
    const LEAVES: [&str; 10] =
        ["x[0]", "x[1]", "x[2]", "g[1]", "g[2]", "sum(x)", "max(g)", "1", "3", "(-2)"];
    const SIGNS: [&str; 13] =
        ["+", "+", "-", "*", "//", "%", "&", "|", "^", ">>", "<", "==", "and"];
    if depth == 0 {
        return random.choice(LEAVES).unwrap().to_owned();
    }
    let [a, b, c] = [depth - 1, random.u32(..depth), 0].map(|depth| term(random, depth));
    match random.u32(..10) {
        0 => format!("({a} if {c} else {b})"),
        1 => format!("{}({a}, {b})", random.choice(["min", "max"]).unwrap()),
        2 => format!("({a} ** 2)"),
        _ => format!("({a} {} {b})", random.choice(SIGNS).unwrap()),
    }
}

#[test]
fn no_position_is_below_the_floor_and_most_floors_are_reached() {
    let game = Game::new(2, None).unwrap();
    let mut random = Rng::with_seed(1);
    let (trials, mut reached) = (300, 0);
    for _ in 0..trials {
        let value = Formula::parse(&term(&mut random, 2)).unwrap();
        let condition = format!("{} <= {}", term(&mut random, 1), random.u32(..9));
        let condition = Formula::parse(if random.bool() { &condition } else { "True" }).unwrap();
        let largest = random.u64(..8);
        let floor =
            value.floor(&game, HEAPS, largest, Some(&condition), &Limits::default()).unwrap();

        let at = |formula: &Formula, heaps: &[Heap]| {
            formula.interpreted(&game, HEAPS).unwrap().number(heaps, &Limits::default()).ok()
        };
        let positions = (largest..=MAX)
            .flat_map(|c| (0..=c).flat_map(move |b| (0..=b).map(move |a| [a, b, c])));
        let values = positions
            .filter(|heaps| at(&condition, heaps) == Some(1))
            .filter_map(|heaps| at(&value, &heaps));
        let least = values.min().map_or(Floor::Empty, Floor::AtLeast);
        assert!(
            floor <= least,
            "{} where {} from {largest}: {floor:?}",
            value.text(),
            condition.text()
        );
        reached += u32::from(floor == least);
    }
    assert!(2 * reached > trials, "{reached}");
}
