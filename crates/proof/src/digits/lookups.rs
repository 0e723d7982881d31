//! The true values of positions whose heaps are linear in pieces, read off a game's automaton.

use moore_rules::Measure;

use super::{
    automaton::Automaton,
    context::Context,
    linear::{Linear, Piece, TOO_LARGE, with_odd_denominators},
    transducer::{Listener, composed},
};
use crate::{
    DigitState, HeapAutomaton, ProofError,
    automata::{Excess, State},
    heap_automaton::Reader,
};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Progress {
    Done(Piece),
    /// The value of the position with these heaps is wanted.
    Asking(Vec<Linear>),
}

/// The value of the position with these `heaps`. It means nothing where one is negative.
pub(super) fn true_values(
    measure: Measure,
    heaps: &[&Automaton<Piece>],
    context: &Context<'_>,
) -> Result<Automaton<Piece>, ProofError> {
    let fits = |game: &&HeapAutomaton| game.measure() == measure && game.heaps() >= heaps.len();
    let Some(game) = context.games.iter().find(fits) else {
        return Automaton::constant(
            &Err("it asks for a value that no given automaton has"),
            context,
        );
    };
    let number = |number| Linear::new(&vec![0; context.heaps], number, 1).ok_or(TOO_LARGE);
    let with_one_more = |progress: &Progress, heap: &Piece| match (progress, heap) {
        (Progress::Asking(earlier), Ok(heap)) => {
            Progress::Asking([earlier, std::slice::from_ref(heap)].concat())
        }
        (Progress::Asking(_), obstacle) => Progress::Done(obstacle.clone()),
        (done, _) => done.clone(),
    };
    let empty = Automaton::constant(&number(0), context)?;
    let mut result = Automaton::constant(&Progress::Asking(Vec::new()), context)?;
    for heap in std::iter::repeat_n(&empty, game.heaps() - heaps.len()).chain(heaps.iter().copied())
    {
        result = result.zip(heap, with_one_more, context)?;
    }
    let asked: Vec<Progress> = result.outputs().to_vec();
    for question in &asked {
        let Progress::Asking(heaps) = question else { continue };
        let answers = match with_odd_denominators(&heaps.iter().collect::<Vec<_>>()) {
            Some((twos, multiples)) => {
                let listener = Values::of_multiples(game, twos, context)?;
                let value =
                    |state: Option<u32>| state.map_or(0, |state| listener.0[state as usize].value);
                composed(&multiples, &listener, value, context)?
                    .map(|&value| number(value.into()), context)?
            }
            None => Automaton::constant(&Err(TOO_LARGE), context)?,
        };
        let hear = |progress: &Progress, answer: &Piece| {
            if progress == question { Progress::Done(answer.clone()) } else { progress.clone() }
        };
        result = result.zip(&answers, hear, context)?;
    }
    let piece = |progress: &Progress| match progress {
        Progress::Done(piece) => piece.clone(),
        Progress::Asking(_) => unreachable!("every position has been looked up"),
    };
    result.map(piece, context)
}

/// The states of an automaton that gives the values of a game.
struct Values(Vec<DigitState>);

impl Values {
    /// It reads the heaps times `2^twos`, and so passes over as many last columns.
    fn of_multiples(
        game: &HeapAutomaton,
        twos: u32,
        context: &Context<'_>,
    ) -> Result<Self, Excess> {
        let mut states = game.states().to_vec();
        for _ in 0..twos {
            // The digits read of this column, the state, and the value before the column.
            let mut delayed = context.numbering();
            delayed.number((0, 0, states[0].value))?;
            let table =
                delayed.explore(2, |&(digits, state, before): &(usize, u32, u32), digit| {
                    let DigitState { next, value } = states[state as usize];
                    let before = if digits == 0 { value } else { before };
                    Ok::<_, Excess>(((digits + 1) % game.heaps(), next[digit], before))
                })?;
            let value = |state: State| delayed.items()[state].2;
            states =
                Reader::smallest(game.heaps(), &table, value, &context.meter)?.states().to_vec();
        }
        Ok(Self(states))
    }
}

impl Listener for Values {
    fn start(&self, has_negative: bool) -> Option<u32> {
        (!has_negative).then_some(0)
    }

    #[inline]
    fn after(&self, state: u32, digit: bool) -> u32 {
        self.0[state as usize].next[usize::from(digit)]
    }
}
