//! On labelled heaps, the automaton of the positions that have a move into a set, as `Patterns.lean` builds it.

use super::{
    automaton::{Automaton, too_many_states},
    joint::{Combination, LOWERED},
    script::{Fact, Script},
};
use crate::export::lean::{error::Result, subject::Entry, text::BY_KERNEL};

/// What accepts the positions with an option that is in `set`, with the proof of `Options`.
pub(super) fn options(
    script: &mut Script<'_>,
    patterns: &[Vec<Entry>],
    set: &Fact,
) -> Result<Fact> {
    let target = format!("{}.Accepts", set.of.name);
    let moves_by = |count| format!("MovesBy patterns {target} {count}");
    let mut gathered = reads(script, script.never("Reads.by_none"), &moves_by(0));
    for (number, entries) in patterns.iter().enumerate() {
        let pattern = Pattern { entries, term: format!("(patterns.getD {number} []) {target}") };
        let moves = pattern.moves(script, set)?;
        let either = Combination::Atom(1).or(Combination::Atom(2));
        let more = script.combine(&[&gathered.of, &moves.of], None, &either)?;
        let proof = format!("{}.by_more {} {}", gathered.proof, moves.proof, more.proof);
        gathered = reads(script, Fact { proof, ..more }, &moves_by(number + 1));
    }
    let proof = format!("{}.options_anyOrder ({}.by_all {BY_KERNEL})", set.proof, gathered.proof);
    Ok(Fact { proof, ..gathered })
}

fn reads(script: &mut Script<'_>, fact: Fact, property: &str) -> Fact {
    script.reads("Anywhere", fact.of, property, &fact.proof)
}

/// The first input one counter lower, or the second.
fn falls_or_stays() -> Combination {
    Combination::Atom(2).or(LOWERED)
}

struct Pattern<'a> {
    entries: &'a [Entry],
    /// The pattern and the target, as the arguments of `Obeys`.
    term: String,
}

impl Pattern<'_> {
    fn obeys(&self, heap: usize, must: bool) -> String {
        format!("Obeys {} {heap} {must}", self.term)
    }

    /// What reads that the pattern has a move into `set`.
    fn moves(&self, script: &mut Script<'_>, set: &Fact) -> Result<Fact> {
        let heaps = self.entries.len();
        let done = Fact { of: set.of.clone(), proof: format!("Reads.self.obeys_done {BY_KERNEL}") };
        // What reads `Obeys` for the later heaps: if they may lose nothing, and if they must lose a counter.
        let mut may = reads(script, done, &self.obeys(heaps, false));
        let mut must = reads(script, script.never("Reads.obeys_never"), &self.obeys(heaps, true));
        for heap in (0..heaps).rev() {
            let falls = self.falls(script, heap, &may)?;
            must = self.one_heap_more(script, heap, true, &must, falls.as_ref())?;
            if self.entries[..heap].iter().any(|entry| entry.most != Some(0)) {
                may = self.one_heap_more(script, heap, false, &may, falls.as_ref())?;
            }
        }
        Ok(must)
    }

    /// What reads `Obeys` from `heap` on, given what reads it for the `later` heaps.
    fn one_heap_more(
        &self,
        script: &mut Script<'_>,
        heap: usize,
        must: bool,
        later: &Fact,
        falls: Option<&Fact>,
    ) -> Result<Fact> {
        let entry = self.entries[heap];
        let fact = if let Some(falls) = falls {
            let keeps = script.provided(entry.has(0), later);
            let step = script.combine(&[&falls.of, &keeps.of], Some(heap), &falls_or_stays())?;
            let given = format!("{} {} {}", keeps.proof, falls.proof, step.proof);
            Fact { proof: format!("Reads.obeys ({entry}) {given} {BY_KERNEL}"), ..step }
        } else {
            Fact { of: later.of.clone(), proof: format!("{}.obeys_later {BY_KERNEL}", later.proof) }
        };
        Ok(reads(script, fact, &self.obeys(heap, must)))
    }

    /// What reads `Falls` once `heap` has lost one counter, unless it may lose none.
    fn falls(&self, script: &mut Script<'_>, heap: usize, then: &Fact) -> Result<Option<Fact>> {
        let entry = self.entries[heap];
        let (last, fact) = match entry.most {
            Some(0) => return Ok(None),
            Some(most) => {
                let proof = format!("{}.falls_most {BY_KERNEL}", then.proof);
                (most, Fact { of: then.of.clone(), proof })
            }
            None => (entry.least.max(1), falls_freely(script, heap, then)?),
        };
        let later = self.obeys(heap + 1, false);
        let property = |taken| format!("Falls (Entry.Has ({entry})) ({later}) {heap} {taken}");
        let mut further = reads(script, fact, &property(last));
        for taken in (1..last).rev() {
            let stop = script.provided(entry.has(taken), then);
            let step = script.combine(&[&further.of, &stop.of], Some(heap), &falls_or_stays())?;
            let proof = format!("Reads.falls_on {} {} {}", stop.proof, further.proof, step.proof);
            further = reads(script, Fact { proof, ..step }, &property(taken));
        }
        Ok(Some(further))
    }
}

/// What reads that `heap` can lose any amount, or none, and leave a position that `then` accepts.
fn falls_freely(script: &mut Script<'_>, heap: usize, then: &Fact) -> Result<Fact> {
    let (meter, set) = (script.meter, then.of.automaton.reader(script.meter)?);
    let or_above = set.above_along(heap, meter).and_then(|above| set.union(&above, meter));
    let of =
        script.name(Automaton::of_reader(script.heaps, &or_above.map_err(too_many_states)?)?)?;
    let defines = script.compare(&of, &[&of, &then.of], Some(heap), &falls_or_stays())?;
    Ok(Fact { of, proof: format!("{}.falls_open {defines} {BY_KERNEL}", then.proof) })
}
