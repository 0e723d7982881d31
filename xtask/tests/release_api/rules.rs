//! The public items of `moore-rules` 0.1.0.

use std::{
    cmp::Ordering,
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    panic::{RefUnwindSafe, UnwindSafe},
};

use moore_rules::{
    Board, Bounded, Cursor, Game, Heap, MAX_HEAPS, Measure, Moore, Move, Observer, Outcome, Play,
    Position, RulesError, Ruleset, Set, Silent, Take,
};

use crate::is;

fn board_type() {
    implements!(Board: Clone + PartialEq + Eq + Debug);
    implements!(Board: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    const _: u64 = Board::MAX_POSITIONS;
    const _: Heap = Board::MAX_SECOND_HEAP;
    let _: fn(usize, Heap) -> Result<Board, RulesError> = Board::new;
    let _: fn(&Position) -> Result<Board, RulesError> = Board::below;
    let _: fn(&Board) -> usize = Board::heaps;
    let _: fn(&Board) -> Heap = Board::max;
    let _: fn(&Board) -> &Position = Board::ceiling;
    let _: fn(&Board) -> bool = Board::is_full;
    let _: fn(&Board) -> u64 = Board::positions;
    let _: fn(&Board, Heap) -> Board = Board::up_to;
    let _: fn(&Board, usize, Heap) -> u64 = Board::offset;
    let _: fn(&Board, &[Heap]) -> Option<u64> = Board::rank;
    let _: fn(&Board, u64) -> Option<Cursor<'_>> = Board::cursor;
}

fn board_iter(this: &Board) -> impl Iterator<Item = Position> + '_ {
    Board::iter(this)
}

fn bounded_type() {
    implements!(Bounded: Debug + Clone + Copy + PartialEq + Eq + Hash + Ruleset);
    implements!(Bounded: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(u64, Heap) -> Result<Bounded, RulesError> = Bounded::new;
    let _: fn(&Bounded) -> u64 = Bounded::heaps_per_move;
    let _: fn(&Bounded) -> Heap = Bounded::cap;
}

fn cursor_type<'a>() {
    implements!(Cursor<'a>: Debug + Clone);
    implements!(Cursor<'a>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: for<'s> fn(&'s Cursor<'a>) -> &'s [Heap] = Cursor::heaps;
    let _: for<'s> fn(&'s Cursor<'a>) -> &'s [Heap] = Cursor::ceiling;
    let _: fn(&Cursor<'a>) -> u64 = Cursor::rest_of_row;
    let _: fn(&mut Cursor<'a>, u64) -> bool = Cursor::advance;
}

fn game_type() {
    implements!(Game: Debug + Clone + PartialEq + Eq + Hash + Ruleset + Display);
    implements!(Game: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(u64, Option<Heap>) -> Result<Game, RulesError> = Game::new;
    let _: fn(Game, Play) -> Game = Game::with_play;
    let _: fn(&Game) -> Play = Game::play;
    let _: fn(&Game) -> Option<u64> = Game::heaps_per_move;
    let _: fn(&Game) -> Option<&[u64]> = Game::touch;
    let _: fn(&Game) -> Option<Heap> = Game::cap;
    let _: fn(&Game, usize) -> bool = Game::allows;
    let _: fn(&Game, usize) -> Vec<usize> = Game::counts;
    let _: fn(&Game, &[Heap]) -> bool = Game::is_terminal;
    let _: fn(&Game, &Game, usize) -> bool = Game::plays_like;
    let _: fn(&Game, &Position, &Position) -> Option<Move> = Game::find_move;
}

fn game_touching(
    counts: impl IntoIterator<Item = u64>,
    cap: Option<Heap>,
) -> Result<Game, RulesError> {
    Game::touching(counts, cap)
}

fn heap(alias: *mut Heap) -> *mut u64 {
    alias
}

fn measure_type(value: Measure) {
    implements!(Measure: Debug + Clone + Copy + PartialEq + Eq + Hash + Default + Display);
    implements!(Measure: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Measure::Outcome => {}
        Measure::Grundy => {}
        Measure::Remoteness => {}
        _ => {}
    }
    let _: fn(Measure, u64, Play) -> Outcome = Measure::outcome;
    let _: fn(Measure, Play) -> u64 = Measure::terminal_value;
}

fn moore_type() {
    implements!(Moore: Debug + Clone + Copy + PartialEq + Eq + Hash + Ruleset);
    implements!(Moore: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(u64) -> Result<Moore, RulesError> = Moore::new;
    let _: fn(&Moore) -> u64 = Moore::heaps_per_move;
}

fn move_type() {
    implements!(Move: Debug + Clone + PartialEq + Eq + Hash + Display);
    implements!(Move: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Move) -> &[Take] = Move::takes;
}

struct OutsideObserver;

impl Observer for OutsideObserver {}

fn observer() {
    let _: fn(&OutsideObserver, u64, u64) = OutsideObserver::progress;
    let _: fn(&OutsideObserver, u64, u64) = OutsideObserver::resumed;
    let _: fn(&OutsideObserver) -> bool = OutsideObserver::cancelled;
    let _: &dyn Observer = &OutsideObserver;
    fn supertraits<T: Observer>() {
        implements!(T: Sync);
    }
}

fn outcome_type(value: Outcome) {
    implements!(Outcome: Debug + Clone + Copy + PartialEq + Eq + Hash + Display);
    implements!(Outcome: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Outcome::Loss => {}
        Outcome::Win => {}
    }
}

fn play_type(value: Play) {
    implements!(Play: Debug + Clone + Copy + PartialEq + Eq + Hash + Default + Display);
    implements!(Play: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Play::Normal => {}
        Play::Misere => {}
    }
}

fn position_type() {
    implements!(Position: Debug + Clone + PartialEq + Eq + Hash + Ord + PartialOrd + Display);
    implements!(Position: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Position) -> &[Heap] = Position::heaps;
    let _: fn(&Position) -> Vec<Heap> = Position::gaps;
    let _: fn(&Position) -> u128 = Position::total;
    let _: fn(&[Heap], &[Heap]) -> Ordering = Position::compare;
}

fn position_new(heaps: impl Into<Vec<Heap>>) -> Result<Position, RulesError> {
    Position::new(heaps)
}

fn position_sorting(heaps: impl Into<Vec<Heap>>) -> Position {
    Position::sorting(heaps)
}

fn rules_error_type(value: RulesError) {
    implements!(RulesError: Debug + Clone + PartialEq + Eq + Error + Display);
    implements!(RulesError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        RulesError::NoHeaps => {}
        RulesError::TooManyHeaps(field) => is::<usize>(&field),
        RulesError::ZeroHeapsPerMove => {}
        RulesError::ZeroCap => {}
        RulesError::NoCounts => {}
        RulesError::ZeroCount => {}
        RulesError::BoardTooLarge { heaps, positions, largest_max, .. } => {
            is::<usize>(&heaps);
            is::<String>(&positions);
            is::<Heap>(&largest_max);
        }
        _ => {}
    }
    let _: fn(&RulesError) -> bool = RulesError::is_limit;
}

struct OutsideRuleset;

impl Ruleset for OutsideRuleset {
    fn for_each_option(&self, _: &[Heap], _: &mut dyn FnMut(&[Heap])) {
        unreachable!("it is only compiled")
    }
}

fn ruleset() {
    let _: fn(&OutsideRuleset, &[Heap], &mut dyn FnMut(&[Heap])) = OutsideRuleset::for_each_option;
    let _: fn(&OutsideRuleset, &Position) -> Vec<Position> = OutsideRuleset::options;
    let _: &dyn Ruleset = &OutsideRuleset;
}

fn ruleset_by_reference<R: Ruleset + ?Sized>() {
    implements!(&R: Ruleset);
}

fn set_type() {
    implements!(Set: Debug + Clone + PartialEq + Eq + Hash + Ruleset);
    implements!(Set: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Set) -> &[u64] = Set::counts;
    let _: fn(&Set) -> Option<Heap> = Set::cap;
}

fn set_new(counts: impl IntoIterator<Item = u64>, cap: Option<Heap>) -> Result<Set, RulesError> {
    Set::new(counts, cap)
}

fn silent_type() {
    implements!(Silent: Debug + Clone + Copy + Default + Observer);
    implements!(Silent: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: Silent = Silent;
}

fn take_type(value: Take) {
    implements!(Take: Debug + Clone + Copy + PartialEq + Eq + Hash);
    implements!(Take: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Heap>(&value.from);
    is::<Heap>(&value.amount);
}

fn free_items() {
    const _: usize = MAX_HEAPS;
}
