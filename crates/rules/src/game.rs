use std::{
    collections::HashSet,
    fmt,
    ops::{ControlFlow, RangeInclusive},
    panic::RefUnwindSafe,
    sync::Arc,
};

use crate::{
    Amounts, Board, Bounded, Heap, Moore, Order, Patterns, Play, Position, RulesError, Ruleset,
    Set, check_heap_count,
    own::Own,
    ruleset::{Visit, visit_all},
    subtraction,
};

/// A ruleset, with a convention of play. The number of heaps is left open, unless patterns fix it.
///
/// Most methods are about a game that is given [by counts](Game::is_by_counts). To them, any other has
/// no counts and no reach.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Game {
    moves: Moves,
    /// A subtraction set. With one, `moves` has no cap and gives only the counts.
    take: Option<Amounts>,
    play: Play,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Moves {
    Moore(Moore),
    Bounded(Bounded),
    Set(Set),
    Patterns(Patterns),
    Own(Own),
}

impl Game {
    /// Normal play of [`Bounded`] if there is a cap, and of [`Moore`] if there is none.
    pub fn new(heaps_per_move: u64, cap: Option<Heap>) -> Result<Self, RulesError> {
        let moves = match cap {
            Some(cap) => Moves::Bounded(Bounded::new(heaps_per_move, cap)?),
            None => Moves::Moore(Moore::new(heaps_per_move)?),
        };
        Ok(Self::of(moves))
    }

    /// Normal play of [`Set`].
    pub fn touching(
        counts: impl IntoIterator<Item = u64>,
        cap: Option<Heap>,
    ) -> Result<Self, RulesError> {
        Ok(Self::of(Moves::Set(Set::new(counts, cap)?)))
    }

    /// [`Game::touching`], in which a move may also lower every heap that is not empty. There may
    /// be no other counts.
    pub fn touching_or_all(
        counts: impl IntoIterator<Item = u64>,
        cap: Option<Heap>,
    ) -> Result<Self, RulesError> {
        Ok(Self::of(Moves::Set(Set::or_all(counts, cap)?)))
    }

    /// Normal play on labelled heaps.
    pub fn by_patterns(patterns: Patterns) -> Self {
        Self::of(Moves::Patterns(patterns))
    }

    /// Normal play of any ruleset, which reports call by this `name`. Only the definition can solve
    /// it, and no file can describe it.
    pub fn by_ruleset(
        name: &str,
        ruleset: impl Ruleset + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        Self::of(Moves::Own(Own { name: name.into(), ruleset: Arc::new(ruleset) }))
    }

    /// Whether its moves are given by how many heaps they touch, and what they take from each. Closed
    /// forms, diagrams and the quickest sweeps know no other games.
    pub fn is_by_counts(&self) -> bool {
        !matches!(self.moves, Moves::Patterns(_) | Moves::Own(_))
    }

    /// Its patterns, if it is given by those.
    pub fn patterns(&self) -> Option<&Patterns> {
        if let Moves::Patterns(patterns) = &self.moves { Some(patterns) } else { None }
    }

    /// Its name, if it is given [by a ruleset](Game::by_ruleset).
    pub fn ruleset_name(&self) -> Option<&str> {
        if let Moves::Own(own) = &self.moves { Some(&own.name) } else { None }
    }

    /// Whether its heaps keep their places.
    pub fn is_labelled(&self) -> bool {
        self.order() == Order::Labelled
    }

    /// Whether its Grundy values have a bound, since a move takes only so much.
    pub fn has_finite_moves(&self) -> bool {
        self.reach().is_some() || self.patterns().is_some_and(Patterns::is_finite)
    }

    /// Fails unless it can be played on so many heaps.
    pub fn check_heap_count(&self, heaps: usize) -> Result<(), RulesError> {
        check_heap_count(heaps)?;
        self.patterns().map_or(Ok(()), |patterns| patterns.check_heap_count(heaps))
    }

    /// Its position with these heaps, as they are typed.
    pub fn position(&self, heaps: impl Into<Vec<Heap>>) -> Result<Position, RulesError> {
        let heaps = heaps.into();
        self.check_heap_count(heaps.len())?;
        Ok(self.order().position(heaps))
    }

    /// Its full board: `heaps` heaps, none above `max`.
    pub fn board(&self, heaps: usize, max: Heap) -> Result<Board, RulesError> {
        Board::check_heap_count(heaps)?;
        self.board_below(&self.position(vec![max; heaps])?)
    }

    /// Its positions that are nowhere larger than `ceiling`.
    pub fn board_below(&self, ceiling: &Position) -> Result<Board, RulesError> {
        self.check_heap_count(ceiling.heaps().len())?;
        Board::below_in_order(self.order(), ceiling)
    }

    fn of(moves: Moves) -> Self {
        Self { moves, take: None, play: Play::Normal }
    }

    /// The same game, which must have no cap, with a subtraction set: a move takes one of these
    /// `amounts` from each heap that it touches.
    ///
    /// ```
    /// use moore_rules::{Game, Position, Ruleset};
    ///
    /// let game = Game::new(1, None)?.with_take([1, 3, 4])?;
    /// assert_eq!(game.options(&Position::new([3])?), [Position::new([0])?, Position::new([2])?]);
    /// # Ok::<(), moore_rules::RulesError>(())
    /// ```
    pub fn with_take(self, amounts: impl IntoIterator<Item = Heap>) -> Result<Self, RulesError> {
        self.with_amounts(Amounts::new(amounts.into_iter().map(|amount| amount..=amount))?)
    }

    /// [`Game::with_take`] for a set that may hold long ranges.
    pub fn with_amounts(self, amounts: Amounts) -> Result<Self, RulesError> {
        if !self.is_by_counts() {
            return Err(RulesError::AmountsBesides);
        }
        if self.cap().is_some() {
            return Err(RulesError::CapAndAmounts);
        }
        Ok(Self { take: Some(amounts), ..self })
    }

    /// The same moves under the given convention.
    #[must_use]
    pub fn with_play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// The convention of play.
    pub fn play(&self) -> Play {
        self.play
    }

    /// `k` as it was given, or `None` for a [`Set`] game.
    pub fn heaps_per_move(&self) -> Option<u64> {
        match &self.moves {
            Moves::Moore(moore) => Some(moore.heaps_per_move()),
            Moves::Bounded(bounded) => Some(bounded.heaps_per_move()),
            _ => None,
        }
    }

    /// The allowed counts of a [`Set`] game, ascending.
    pub fn touch(&self) -> Option<&[u64]> {
        match &self.moves {
            Moves::Set(set) => Some(set.counts()),
            _ => None,
        }
    }

    /// Whether a move may lower every heap that is not empty, however many those are.
    pub fn may_touch_all(&self) -> bool {
        matches!(&self.moves, Moves::Set(set) if set.may_touch_all())
    }

    /// The subtraction set, if there is one.
    #[inline]
    pub fn take(&self) -> Option<&Amounts> {
        self.take.as_ref()
    }

    /// Whether [`Game::cap`] and [`Game::counts`] say all that there is to say of its moves: it has
    /// no subtraction set, and no move of all heaps.
    pub fn is_plain(&self) -> bool {
        self.is_by_counts() && self.take.is_none() && !self.may_touch_all()
    }

    /// The most that a move takes from one heap, if there is a most.
    pub fn reach(&self) -> Option<Heap> {
        self.take().map(Amounts::largest).or(self.cap()).filter(|_| self.is_by_counts())
    }

    /// The least that a move takes from a heap that it touches.
    pub fn least_amount(&self) -> Heap {
        self.take().map_or(1, Amounts::least)
    }

    /// Whether a move may take exactly `amount` from a heap.
    #[inline]
    pub fn may_take(&self, amount: Heap) -> bool {
        match self.take() {
            Some(amounts) => amounts.contains(amount),
            None => (1..=self.cap().unwrap_or(Heap::MAX)).contains(&amount),
        }
    }

    /// How many different amounts a move may take from a heap of this size.
    pub fn amounts_from(&self, heap: Heap) -> u64 {
        match self.take() {
            Some(amounts) => amounts.count_up_to(heap),
            None => heap.min(self.cap().unwrap_or(Heap::MAX)),
        }
    }

    /// The cap `m`, if there is one. A game with a subtraction set has none.
    pub fn cap(&self) -> Option<Heap> {
        match &self.moves {
            Moves::Moore(_) | Moves::Own(_) => None,
            Moves::Patterns(patterns) => patterns.as_circle()?.1,
            Moves::Bounded(bounded) => Some(bounded.cap()),
            Moves::Set(set) => set.cap(),
        }
    }

    /// Whether a move may touch exactly `count` heaps, however many there are.
    pub fn allows(&self, count: usize) -> bool {
        let count = count as u64;
        self.heaps_per_move().is_some_and(|k| (1..=k).contains(&count))
            || self.touch().is_some_and(|counts| counts.binary_search(&count).is_ok())
    }

    /// The numbers of heaps that a move can touch when there are `heaps` of them, ascending.
    pub fn counts(&self, heaps: usize) -> Vec<usize> {
        (1..=heaps).filter(|&count| self.allows(count)).collect()
    }

    /// The numbers of these very heaps that a move can touch, ascending. Unlike [`Game::counts`] it
    /// knows which heaps are too small, and so how many a move of all heaps touches.
    pub fn counts_from(&self, heaps: &[Heap]) -> Vec<usize> {
        self.possible_counts(heaps).collect()
    }

    fn possible_counts(&self, heaps: &[Heap]) -> impl Iterator<Item = usize> {
        let at_least = |size: Heap| heaps.iter().filter(|&&heap| heap >= size).count();
        let all = self.may_touch_all().then(|| at_least(1));
        (1..=at_least(self.least_amount()))
            .filter(move |&count| self.allows(count) || Some(count) == all)
    }

    /// A bound on the number of options of these heaps: the ways to choose heaps and amounts.
    pub fn most_options(&self, heaps: &[Heap]) -> u64 {
        match &self.moves {
            Moves::Patterns(patterns) => return patterns.moves_from(heaps),
            Moves::Own(_) => {
                return heaps
                    .iter()
                    .fold(1, |all, heap| heap.saturating_add(1).saturating_mul(all));
            }
            _ => {}
        }
        // ways[a] counts the ways to touch exactly `a` of the heaps seen so far.
        let mut ways = vec![0_u64; heaps.len() + 1];
        ways[0] = 1;
        for &heap in heaps {
            let amounts = self.amounts_from(heap);
            for count in (1..ways.len()).rev() {
                ways[count] = ways[count].saturating_add(ways[count - 1].saturating_mul(amounts));
            }
        }
        self.possible_counts(heaps).fold(0, |sum, count| ways[count].saturating_add(sum))
    }

    /// Whether so many heaps are separate games, so that the values of one heap decide them all: every
    /// move touches one heap, and play is normal or there is only that heap.
    pub fn is_sum(&self, heaps: usize) -> bool {
        if heaps == 1 {
            return self.allows(1) || self.may_touch_all();
        }
        self.play == Play::Normal && !self.may_touch_all() && self.counts(heaps) == [1]
    }

    /// The runs of consecutive amounts that a heap of this size can lose, ascending. The last run may
    /// go on past the heap.
    pub fn runs_from(&self, heap: Heap) -> Vec<RangeInclusive<Heap>> {
        let mut runs = match self.take() {
            Some(amounts) => amounts.runs().collect(),
            None => vec![1..=self.cap().unwrap_or(Heap::MAX)],
        };
        runs.retain(|run| *run.start() <= heap);
        runs
    }

    /// Whether there is no move from these heaps.
    pub fn is_terminal(&self, heaps: &[Heap]) -> bool {
        if !self.is_by_counts() {
            return self.try_for_each_option(heaps, &mut |_| ControlFlow::Break(())).is_continue();
        }
        self.possible_counts(heaps).next().is_none()
    }

    /// Whether the two are one game on `heaps` heaps, however their counts and amounts were written.
    pub fn plays_like(&self, other: &Self, heaps: usize) -> bool {
        if let Some((own, others)) = self.patterns().zip(other.patterns()) {
            let set = |patterns: &Patterns| patterns.on(heaps).into_iter().collect::<HashSet<_>>();
            return self.play == other.play && set(own) == set(others);
        }
        if !self.is_by_counts() || !other.is_by_counts() {
            return self == other;
        }
        let amounts = |game: &Self| (game.reach(), game.amounts_from(Heap::MAX));
        let have_same_gaps = self.take().zip(other.take()).is_none_or(|(own, other)| own == other);
        (self.play, self.may_touch_all(), amounts(self), self.counts(heaps))
            == (other.play, other.may_touch_all(), amounts(other), other.counts(heaps))
            && have_same_gaps
    }
}

impl Ruleset for Game {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        visit_all(self, heaps, visit);
    }

    fn try_for_each_option(&self, heaps: &[Heap], visit: Visit<'_>) -> ControlFlow<()> {
        if let Some(amounts) = self.take() {
            return subtraction::try_for_each_option(
                heaps,
                amounts,
                &self.counts_from(heaps),
                visit,
            );
        }
        match &self.moves {
            Moves::Moore(moore) => moore.try_for_each_option(heaps, visit),
            Moves::Bounded(bounded) => bounded.try_for_each_option(heaps, visit),
            Moves::Set(set) => set.try_for_each_option(heaps, visit),
            Moves::Patterns(patterns) => patterns.try_for_each_option(heaps, visit),
            Moves::Own(own) => own.ruleset.try_for_each_option(heaps, visit),
        }
    }

    fn order(&self) -> Order {
        match &self.moves {
            Moves::Patterns(_) => Order::Labelled,
            Moves::Own(own) => own.ruleset.order(),
            _ => Order::Ascending,
        }
    }
}

/// Reads as `k = 2, m = 3`, `touch 1,all, take 1,3` or `touch 2,3, no cap, misère`.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(k) = self.heaps_per_move() {
            write!(f, "k = {k}")?;
        }
        if let Some(counts) = self.touch() {
            let mut counts: Vec<String> = counts.iter().map(u64::to_string).collect();
            counts.extend(self.may_touch_all().then(|| "all".to_owned()));
            write!(f, "touch {}", counts.join(","))?;
        }
        match (&self.moves, self.take(), self.cap()) {
            (Moves::Patterns(patterns), ..) => patterns.fmt(f)?,
            (Moves::Own(own), ..) => f.write_str(&own.name)?,
            (_, Some(amounts), _) => write!(f, ", take {amounts}")?,
            (_, None, Some(cap)) => write!(f, ", m = {cap}")?,
            (_, None, None) => write!(f, ", no cap")?,
        }
        match self.play {
            Play::Normal => Ok(()),
            Play::Misere => write!(f, ", {}", self.play),
        }
    }
}
