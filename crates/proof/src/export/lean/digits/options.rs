//! The automaton of the positions that have a move into a set, as `Options.lean` and `Order.lean` build it.

use foldhash::HashMap;

use super::{
    above::{Above, Counts},
    joint::{Combination, LOWERED},
    reading::{Domain, Reading},
    rule::Rule,
    script::Fact,
};
use crate::export::lean::{
    error::Result,
    subject::{Counted, Take, Touch},
    text::BY_KERNEL,
};

const fn input(number: usize) -> Combination {
    Combination::Atom(number)
}

/// What accepts the positions with an option that is in `set`, with the proof of `Options`. `set`
/// comes with the proof that it `Selects` the positions with `property`.
pub(super) fn options(
    reading: &mut Reading<'_>,
    game: &Counted,
    set: &Fact,
    property: &str,
) -> Result<Fact> {
    let (domain, target, reads, finish) = match game.take {
        Take::Any | Take::AtMost(1) => {
            let lemma = if game.take == Take::Any { "options_anyOrder" } else { "options_one rfl" };
            let target = format!("{}.Accepts", set.of.name);
            (Domain::Anywhere, target, "Reads.self".to_owned(), format!("{}.{lemma} ", set.proof))
        }
        _ => {
            let target = format!("fun y => ({property}) (sorted y)");
            (Domain::Ascending, target, format!("{}.reads_sorted", set.proof), String::new())
        }
    };
    let reached = reading.script.reads(domain.property(), set.of.clone(), &target, &reads);
    let is_free = game.take == Take::Any;
    let above = is_free.then(|| Above::new(&set.of.automaton, reading.script.meter)).transpose()?;
    let known = HashMap::default();
    let mut builder = Builder { reading, game, domain, property, target, reached, above, known };
    let moves = builder.moves()?;
    Ok(Fact {
        proof: format!("({finish}({}.moves (game := game) rfl))", moves.proof),
        of: moves.of,
    })
}

struct Builder<'a, 'm> {
    reading: &'a mut Reading<'m>,
    game: &'a Counted,
    /// The heaps are kept in order as they fall if this is `Ascending`.
    domain: Domain,
    /// The property of the set, which speaks of arranged heaps.
    property: &'a str,
    /// The property of the heaps as a move leaves them, and what reads it.
    target: String,
    reached: Fact,
    /// Only a game with no cap needs it.
    above: Option<Above<'m>>,
    /// What reads `Lowers`, for the first heap that may be lowered and the counts.
    known: HashMap<(usize, Counts), Fact>,
}

impl Builder<'_, '_> {
    fn reads(&mut self, fact: Fact, property: &str) -> Fact {
        self.reading.script.reads(self.domain.property(), fact.of, property, &fact.proof)
    }

    fn lowers_property(&self, heap: usize, counts: Counts) -> String {
        format!("Lowers game.take ({}) {heap} {counts}", self.target)
    }

    /// What reads `MovesBelow`, for every move of the game.
    fn moves(&mut self) -> Result<Fact> {
        let heaps = self.reading.script.heaps;
        let is_allowed = |count: &usize| match &self.game.touch {
            Touch::AtMost(most) => *count as u64 <= *most,
            Touch::OneOf(counts) => counts.contains(&(*count as u64)),
            Touch::AllBut(spare) => count + spare <= heaps,
        };
        let counted =
            self.lowers(0, (1..=heaps).filter(is_allowed).map(|count| 1 << count).sum())?;
        let target = self.target.clone();
        let property = |bound| format!("MovesBelow game ({target}) {bound}");
        let proof = format!("Reads.touches (game := game) {} {BY_KERNEL}", counted.proof);
        let mut moves = self.reads(Fact { proof, ..counted }, &property(1));
        if !self.game.touches_all {
            return Ok(moves);
        }
        for (count, rule) in Rule::occupied(heaps).iter().enumerate().skip(1) {
            let lowers = self.lowers(0, 1 << count)?;
            let term = format!("Rule.occupied {heaps} {count}");
            let occupied = self.reading.built(self.domain, rule, &term)?;
            let inputs = [&moves.of, &lowers.of, &occupied.of];
            let more =
                self.reading.script.combine(&inputs, None, &input(1).or(input(2).and(input(3))))?;
            let proof = format!(
                "{}.touches_all {} {} {} {BY_KERNEL}",
                moves.proof, lowers.proof, occupied.proof, more.proof
            );
            moves = self.reads(Fact { proof, ..more }, &property(count + 1));
        }
        Ok(moves)
    }

    fn lowers(&mut self, heap: usize, counts: Counts) -> Result<Fact> {
        if let Some(known) = self.known.get(&(heap, counts)) {
            return Ok(known.clone());
        }
        let fact = match counts {
            0 => self.reading.script.never("Reads.lowers_never"),
            1 => Fact {
                of: self.reached.of.clone(),
                proof: format!("{}.lowers_none", self.reached.proof),
            },
            _ => self.kept_or_lowered(heap, counts)?,
        };
        let fact = self.reads(fact, &self.lowers_property(heap, counts));
        self.known.insert((heap, counts), fact.clone());
        Ok(fact)
    }

    fn kept_or_lowered(&mut self, heap: usize, counts: Counts) -> Result<Fact> {
        let kept = self.lowers(heap + 1, counts % (1 << (self.reading.script.heaps - heap)))?;
        let fewer = self.lowers(heap + 1, counts / 2)?;
        let fall = Fall {
            heap,
            counts: counts / 2,
            then: self.lowers_property(heap + 1, counts / 2),
            reached: fewer,
        };
        let (lemma, falls, lowered, second) = match self.domain {
            Domain::Anywhere => {
                ("lowers_anywhere", self.after_one_counter(&fall)?, Some(heap), LOWERED)
            }
            Domain::Ascending => ("lowers", self.in_order(&fall)?, None, input(1)),
        };
        let both =
            self.reading.script.combine(&[&falls.of, &kept.of], lowered, &input(2).or(second))?;
        let proof = format!("{}.{lemma} {} {} {BY_KERNEL}", kept.proof, falls.proof, both.proof);
        Ok(Fact { proof, ..both })
    }

    /// What reads `Falls` once the largest amount is taken.
    fn at_last(&mut self, fall: &Fall, index: usize, reach: usize) -> Fact {
        let proof = format!("{}.falls_last {BY_KERNEL}", fall.reached.proof);
        self.reads(Fact { of: fall.reached.of.clone(), proof }, &fall.property(index, reach))
    }

    /// What reads `Falls` once one counter is taken, if that is all or if there is no cap.
    fn after_one_counter(&mut self, fall: &Fall) -> Result<Fact> {
        let Some(above) = &mut self.above else {
            return Ok(self.at_last(fall, fall.heap, 1));
        };
        let script = &mut self.reading.script;
        let of =
            script.name(above.or_equal(&fall.reached.of.automaton, fall.heap, fall.counts)?)?;
        let defines = script.compare(
            &of,
            &[&of, &fall.reached.of],
            Some(fall.heap),
            &input(2).or(LOWERED),
        )?;
        let proof = format!(
            "{}.falls_freely {defines} ⟨Nat.one_pos, fun _ _ => trivial⟩",
            fall.reached.proof
        );
        Ok(self.reads(Fact { of, proof }, &fall.property(fall.heap, 1)))
    }

    /// What reads `Falls` before any counter is taken. The heap may pass each smaller one.
    fn in_order(&mut self, fall: &Fall) -> Result<Fact> {
        let reach = self.game.take.reach().expect("heaps with no cap are in any order");
        let order = self.reading.domain(Domain::Ascending)?;
        // For each index at which the heap may now stand.
        let mut falls: Vec<Fact> =
            (0..=fall.heap).map(|index| self.at_last(fall, index, reach)).collect();
        for taken in (0..reach).rev() {
            let stop = self.reading.script.provided(self.game.take.allows(taken), &fall.reached);
            for index in 0..=fall.heap {
                let further = &falls[index];
                let mut inputs = vec![&further.of, &stop.of, &order.of];
                let given = format!("{} {} {}", order.proof, stop.proof, further.proof);
                let apart = input(2).or(LOWERED);
                let fact = if let Some(before) = index.checked_sub(1) {
                    let term = format!("Rule.tie {before}");
                    let tie = self.reading.built(Domain::Anywhere, &Rule::tie(before), &term)?;
                    inputs.extend([&tie.of, &falls[before].of]);
                    let either = input(4).and(input(5)).or(input(4).not().and(apart));
                    let step =
                        self.reading.script.combine(&inputs, Some(index), &input(3).and(either))?;
                    let symmetric = format!("(symmetric_lowers ({}))", self.property);
                    let proof = format!(
                        "Reads.falls_later (t := {before}) (taken := {taken}) (i := {}) {given} \
                         {} {} {symmetric} {} {BY_KERNEL}",
                        fall.heap, tie.proof, falls[before].proof, step.proof
                    );
                    Fact { proof, ..step }
                } else {
                    let step =
                        self.reading.script.combine(&inputs, Some(0), &input(3).and(apart))?;
                    Fact {
                        proof: format!(
                            "Reads.falls_first (taken := {taken}) {given} {}",
                            step.proof
                        ),
                        ..step
                    }
                };
                falls[index] = self.reads(fact, &fall.property(index, taken));
            }
        }
        Ok(falls.swap_remove(fall.heap))
    }
}

/// One heap is lowered, and the position must then have a property.
struct Fall {
    heap: usize,
    /// How many of the later heaps are lowered too.
    counts: Counts,
    then: String,
    /// What reads that property.
    reached: Fact,
}

impl Fall {
    fn property(&self, index: usize, taken: usize) -> String {
        format!("Falls game.take ({}) {index} {taken}", self.then)
    }
}
