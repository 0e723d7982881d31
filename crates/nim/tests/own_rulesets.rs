//! A user's own ruleset, on ascending or on labelled heaps, in the jobs that read a board.

use moore_nim::{
    Check, Count, Discover, Formula, Game, Heap, Limits, Order, Plot, Ruleset, Scope, Separate,
    slice::{Axes, Mark, Origin, Size, Slice},
};

/// Of two heaps, take any amount from one, or the same amount from both.
struct Wythoff;

impl Ruleset for Wythoff {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        let &[small, large] = heaps else { return };
        for amount in 1..=small {
            visit(&[small - amount, large]);
            visit(&[small - amount, large - amount]);
        }
        (0..large).for_each(|left| visit(&[small, left]));
    }
}

/// Take one counter from the first heap, or one or two from the second.
struct Lopsided;

impl Ruleset for Lopsided {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        let &[first, second] = heaps else { return };
        (first.saturating_sub(1)..first).for_each(|left| visit(&[left, second]));
        (second.saturating_sub(2)..second).for_each(|left| visit(&[first, left]));
    }

    fn order(&self) -> Order {
        Order::Labelled
    }
}

#[test]
fn each_job_sees_the_heaps_in_the_ruleset_s_order() {
    let golden = "(r := 2*x[0] - g[1]) >= 0 and r**2 <= 5 * g[1]**2 < (r + 2)**2";
    // Wythoff's pairs up to 11 are (0,0), (1,2), (3,5), (4,7) and (6,10). Each heap of the other game
    // has its residue as its Grundy value, so a third of the 144 pairs lose.
    for (game, losses, rule, decisive) in [
        (Game::by_ruleset("Wythoff", Wythoff), 5_u32, golden, "(x[0], g[1])"),
        (
            Game::by_ruleset("lopsided", Lopsided),
            48,
            "x[0] % 2 == x[1] % 3",
            "(x[0] % 2, x[1] % 3)",
        ),
    ] {
        let (scope, limits) = (Scope::new(game.clone(), 2, 11), Limits::default());
        let counted = Count::new(&scope).rows(limits).unwrap().next().unwrap().unwrap();
        assert_eq!(counted.counts.losses, losses.into(), "{game}");
        for (rule, holds) in [(rule, true), ("x[0] == x[1]", false)] {
            let rule = Formula::parse(rule).unwrap();
            let checked = Check::new(&scope, &rule, limits).unwrap().rows().next().unwrap();
            assert_eq!(checked.unwrap().holds(), holds, "{game}");
        }
        for (key, holds) in [(decisive, true), ("sum(x)", false)] {
            let key = Formula::parse(key).unwrap();
            let separated = Separate::new(&scope, &key).rows(limits).unwrap().next().unwrap();
            assert_eq!(separated.unwrap().holds(), holds, "{game}");
        }
        let (order, size) = (game.order(), Size { width: 6, height: 6 });
        let slice = Slice::in_order(order, Origin::default(), 2, Axes::first(order), size, &[]);
        let mut plot = Plot::new(game.clone(), slice.unwrap());
        plot.rule = Some(Formula::parse(rule).unwrap());
        assert_eq!(plot.run(limits).unwrap().count(Mark::is_error), 0, "{game}");
        let discovered = Discover::new(game, 2).run(limits);
        assert!(!discovered.is_ok_and(|it| it.theorem.is_ok()), "nothing is proved of such a game");
    }
}
