//! With a cap, reads a position and all its options at once.
//!
//! An option lies below its position by one of finitely many *offsets*. A *tuple* has the place of a
//! word, and for each offset `d` the automaton's state on the word that spells the same heaps less
//! `d`. One more digit turns the heap `h - d` into `2h + digit - d`, which is one more digit after
//! `h - d'` for a `d'` that is no larger. So each tuple gives the next, and there are finitely many.

use std::{fmt::Debug, hash::Hash, ops::ControlFlow};

use moore_rules::{Game, Heap, Measure, Meter, Order};

use super::{
    places::{Detail, Places},
    reader::LOSS,
    subject::{Subject, Test},
    walk::{Findings, Walk, Wanted},
};
use crate::{
    ProofError, Reason,
    automata::{Letter, narrow},
    rule::try_each_option,
};

const MAX_OFFSETS: usize = 1 << 14;

/// Fails if the game has a cap, and too many offsets.
pub(crate) fn expect_few_offsets(game: &Game, heaps: usize) -> Result<(), Reason> {
    game.reach().map_or(Ok(()), |reach| Offsets::reach_and_count(game, heaps, reach).map(drop))
}

/// The number of tuples, and a position at which the test fails, if there is one.
pub(super) fn examine(
    subject: &Subject<'_>,
    reach: Heap,
    test: Test,
    wanted: Wanted,
    meter: &Meter<'_>,
) -> Result<Findings, ProofError> {
    let tuples = Tuples::new(subject, reach, meter)?;
    // The tuples are most of a proof's memory, and writing them is much of its time.
    if u16::try_from(tuples.largest_member()).is_ok() {
        tuples.search::<u16>(test, wanted, meter)
    } else {
        tuples.search::<u32>(test, wanted, meter)
    }
}

/// What it takes to step from one tuple to the next, and to test each.
struct Tuples<'a> {
    subject: &'a Subject<'a>,
    offsets: usize,
    places: Places,
    /// For each place between columns, the offsets of its options.
    options: Vec<Option<Vec<u32>>>,
    /// For each heap and digit, its [`Offsets::sources`].
    sources: Vec<[Vec<(u32, u8)>; 2]>,
}

impl<'a> Tuples<'a> {
    fn new(subject: &'a Subject<'a>, reach: Heap, meter: &Meter<'_>) -> Result<Self, ProofError> {
        let (game, heaps) = (subject.game, subject.reader.heaps());
        let offsets = Offsets::new(game, heaps, reach, meter)?;
        let places = Places::new(heaps, subject.bounds, Detail::Gaps(offsets.reach), meter)?;
        let mut options = Vec::new();
        meter.reserve(&mut options, places.len() as usize)?;
        for place in 0..places.len() {
            let of_options = |least: Vec<Heap>| offsets.of_options(game, &least, meter);
            options.push(places.least_heaps(place).map(of_options).transpose()?);
        }
        let sources =
            (0..heaps).map(|heap| [0, 1].map(|digit| offsets.sources(heap, digit))).collect();
        Ok(Self { subject, offsets: offsets.list.len(), places, options, sources })
    }

    /// One more state stands for the words in which a heap is negative. No option is such a word.
    fn negative(&self) -> u32 {
        narrow(self.subject.reader.states().len())
    }

    /// No state or place has a higher number.
    fn largest_member(&self) -> u32 {
        self.negative().max(self.places.len())
    }

    /// A `Member` must hold [`Tuples::largest_member`].
    fn search<Member>(
        &self,
        test: Test,
        wanted: Wanted,
        meter: &Meter<'_>,
    ) -> Result<Findings, ProofError>
    where
        Member: Copy + Eq + Hash + Into<u32> + TryFrom<u32, Error: Debug>,
    {
        let Self { subject, places, options, sources, .. } = self;
        let reader = subject.reader;
        let stored = |number: u32| Member::try_from(number).expect("a member holds the largest");
        let steps = reader.states().iter().map(|state| state.next).chain([[self.negative(); 2]]);
        meter.keep(reader.states().len() * size_of::<[Member; 2]>())?;
        let steps: Vec<[Member; 2]> = steps.map(|next| next.map(stored)).collect();
        let mut start = vec![stored(0); 2];
        start.resize(1 + self.offsets, stored(self.negative()));

        // The empty tuple stands for the words that begin no position of the region.
        let step = |tuple: &[Member], digit: Letter, next: &mut Vec<Member>| {
            if let Some((&place, states)) = tuple.split_first()
                && let Some(place) = places.after(place.into(), digit)
            {
                let sources = &sources[reader.heap_at(states[0].into())][digit];
                next.push(stored(place));
                next.extend(sources.iter().map(|&(offset, digit)| {
                    steps[states[offset as usize].into() as usize][usize::from(digit & 1)]
                }));
            }
        };
        let fault = |tuple: &[Member]| {
            let (&place, states) = tuple.split_first()?;
            let options = options[place.into() as usize].as_ref()?;
            let value_at = |offset: u32| reader.value_at(states[offset as usize].into());
            let value = Some(value_at(0)).filter(|&value| !subject.is_outside(value))?;
            let mut values = options.iter().copied().map(value_at);
            match test {
                Test::Consistency => Some(value_due(subject, values)).filter(|&due| due != value),
                Test::Closure => {
                    (value != 0 || values.any(|it| subject.is_outside(it))).then_some(0)
                }
            }
        };
        let heaps = reader.heaps();
        Walk { order: Order::Ascending, heaps, start: &start, step, fault }.search(wanted, meter)
    }
}

/// The value of a position whose options have these values.
fn value_due(subject: &Subject<'_>, options: impl ExactSizeIterator<Item = u32> + Clone) -> u32 {
    let occurs = |wanted: &u32| options.clone().any(|value| value == *wanted);
    match subject.measure {
        _ if options.len() == 0 => subject.value_at_the_end(),
        Measure::Outcome => occurs(&LOSS).into(),
        _ => narrow((0..).take_while(occurs).count()),
    }
}

fn most_touched(game: &Game, heaps: usize) -> usize {
    if game.may_touch_all() { heaps } else { game.counts(heaps).pop().unwrap_or(0) }
}

/// All by which sorted heaps can fall in one move, and some more.
struct Offsets {
    /// The most by which one of them falls.
    reach: Heap,
    /// Ascending, so the first is all zeros.
    list: Vec<Vec<Heap>>,
}

impl Offsets {
    /// This keeps the memory of the offsets, and of their sources.
    fn new(game: &Game, heaps: usize, reach: Heap, meter: &Meter<'_>) -> Result<Self, ProofError> {
        let (reach, count) = Self::reach_and_count(game, heaps, reach)?;
        meter.keep(count * (heaps * 4 * size_of::<Heap>() + 2 * size_of::<Vec<Heap>>()))?;
        Ok(Self { reach, list: Self::each(game, heaps, reach).collect() })
    }

    /// Fails if they are too many. It keeps none.
    fn reach_and_count(game: &Game, heaps: usize, reach: Heap) -> Result<(Heap, usize), Reason> {
        let reach = if most_touched(game, heaps) > 0 { reach } else { 1 };
        match Self::each(game, heaps, reach).take(MAX_OFFSETS + 1).count() {
            count @ ..=MAX_OFFSETS => Ok((reach, count)),
            _ => Err(Reason::TooManyOffsets(MAX_OFFSETS)),
        }
    }

    /// The lists whose falls are each within `reach`, and in all within that of a move, ascending.
    fn each(game: &Game, heaps: usize, reach: Heap) -> impl Iterator<Item = Vec<Heap>> {
        let total = reach.saturating_mul(most_touched(game, heaps) as Heap);
        std::iter::successors(Some(vec![0; heaps]), move |offset: &Vec<Heap>| {
            let can_rise =
                |&at: &usize| offset[at] < reach && offset[..=at].iter().sum::<Heap>() < total;
            let at = (0..heaps).rev().find(can_rise)?;
            let mut next = offset.clone();
            next[at] += 1;
            next[at + 1..].fill(0);
            Some(next)
        })
    }

    fn index(&self, offset: &Vec<Heap>) -> u32 {
        narrow(self.list.binary_search(offset).expect("no move takes more"))
    }

    /// The offsets of the options of `heaps`. They are those of every position with the same gaps up
    /// to the reach: heaps that are so far apart do not pass each other.
    fn of_options(
        &self,
        game: &Game,
        heaps: &[Heap],
        meter: &Meter<'_>,
    ) -> Result<Vec<u32>, ProofError> {
        let mut found = Vec::new();
        try_each_option(game, heaps, &mut |option| {
            meter.spend(1)?;
            meter.reserve(&mut found, 1)?;
            found.push(self.index(&heaps.iter().zip(option).map(|(old, new)| old - new).collect()));
            Ok(ControlFlow::Continue(()))
        })?;
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// For each offset once `heap` has one more `digit`: the offset before, and the digit read there.
    fn sources(&self, heap: usize, digit: Heap) -> Vec<(u32, u8)> {
        let source = |offset: &Vec<Heap>| {
            let mut before = offset.clone();
            before[heap] = (offset[heap] + 1 - digit) / 2;
            (self.index(&before), u8::from(offset[heap] % 2 != digit))
        };
        self.list.iter().map(source).collect()
    }
}

#[cfg(test)]
mod tests {
    use moore_rules::{Limits, Region};

    use super::{
        super::reader::{DigitState, Reader, WIN},
        *,
    };

    /// One heap, which is a loss if it is a multiple of `period`, told by its remainder modulo `states`.
    fn multiples(period: u32, states: u32) -> Reader {
        let state = |remainder: u32| DigitState {
            next: [0, 1].map(|digit| (2 * remainder + digit) % states),
            value: if remainder.is_multiple_of(period) { LOSS } else { WIN },
        };
        Reader::new(1, (0..states).map(state).collect()).unwrap()
    }

    /// The last two have the most states that 16 bits hold beside the negative one, and three more.
    #[test]
    fn verdicts_are_right_in_tuples_of_either_width() {
        for states in [3, 15, 65_535, 65_538] {
            let reader = multiples(3, states);
            for (cap, smallest_failure) in [(1, Some(2)), (2, None), (3, Some(3))] {
                let subject = Subject {
                    game: &Game::new(1, Some(cap)).unwrap(),
                    measure: Measure::Outcome,
                    bounds: &Region::all(),
                    outside: None,
                    reader: &reader,
                };
                let meter = Meter::new(Limits::default());
                let (test, wanted) = (Test::Consistency, Wanted::Smallest);
                let chosen = examine(&subject, cap, test, wanted, &meter).unwrap();
                let tuples = Tuples::new(&subject, cap, &meter).unwrap();
                let wide = tuples.search::<u32>(test, wanted, &meter).unwrap();
                assert_eq!(chosen.states, wide.states);
                for findings in [chosen, wide] {
                    let heap = findings.failure.map(|failure| failure.position.heaps()[0]);
                    assert_eq!(heap, smallest_failure, "{states} states, m = {cap}");
                }
            }
        }
    }
}
