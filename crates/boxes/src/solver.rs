//! Solves larger and larger boards of one problem, and keeps what it has learnt.

use moore_rules::{Heap, Limits, Meter, Stop};

use crate::{
    boxes::{Boxes, Id},
    cells::Cells,
    error::BoxesError,
    guess::Guess,
    level::{Level, Work},
    offsets::Offsets,
    places::Place,
    problem::Problem,
    values::Values,
};

/// Until the work takes so much memory, its growth says little.
const TELLING_BYTES: usize = 32 << 20;

/// The work on one [`Problem`]. Whatever stops a call, the next goes on from there.
///
/// Each call is allowed a number of `steps`, and fails with [`Stop::Steps`] when they are spent. A
/// step is about a fifth of a microsecond, and their number is the same on every machine.
pub struct Solver {
    problem: Problem,
    boxes: Boxes,
    cells: Cells,
    levels: Vec<Level>,
    /// Those of the highest level.
    offsets: Offsets,
    /// The board whose heaps have each number of digits, from 0.
    boards: Vec<Id>,
    growth: Vec<u64>,
    /// The number of boards from which the last guess was read.
    boards_read: usize,
    last_guess: Option<Guess>,
    bytes: usize,
    /// What it kept when the last board was solved.
    bytes_of_boards: usize,
    steps: u64,
}

impl Solver {
    /// Fails at once if boxes cannot solve such a problem.
    pub fn new(problem: Problem) -> Result<Self, BoxesError> {
        problem.vet()?;
        let offsets = Offsets::of_cells(&problem)?;
        let bytes = 3 * offsets.all().len() * (problem.heaps + 3) * size_of::<Heap>();
        Ok(Self {
            boxes: Boxes::new(problem.heaps),
            cells: Cells::new(offsets.clone()),
            levels: Vec::new(),
            offsets,
            boards: Vec::new(),
            growth: Vec::new(),
            boards_read: 0,
            last_guess: None,
            bytes,
            bytes_of_boards: 0,
            steps: 0,
            problem,
        })
    }

    /// The exact values of all positions whose heaps have at most `columns` binary digits.
    pub fn board(
        &mut self,
        columns: u32,
        steps: u64,
        limits: Limits<'_>,
    ) -> Result<Values, BoxesError> {
        if columns > Heap::BITS {
            return Err(BoxesError::TooManyColumns);
        }
        let meter = self.meter(steps, limits)?;
        while self.boards.len() <= columns as usize {
            meter.progress(self.boards.len() as u64, u64::from(columns) + 1);
            self.grow(&meter)?;
        }
        let root = self.boards[columns as usize];
        Ok(Values::of_board(&self.problem, &self.boxes, root, columns, &meter)?)
    }

    /// Adds digits until the boards leave no doubt of an automaton. If a proof finds that it is wrong,
    /// ask again: the next guess is another, from a larger board. It gives up early if the boxes
    /// multiply so fast that they would pass the limit of memory long before they level off.
    pub fn guess(&mut self, steps: u64, limits: Limits<'_>) -> Result<Guess, BoxesError> {
        let meter = self.meter(steps, limits)?;
        loop {
            if self.boards_read < self.boards.len() {
                // Reading cannot be resumed, and costs less than solving did, so it takes no steps.
                let apart = Meter::new(meter.left()?);
                let guess = Guess::read(&self.boxes, self.problem.heaps, &self.boards, &apart)?;
                self.boards_read = self.boards.len();
                if let Some(guess) = guess.filter(|guess| Some(guess) != self.last_guess.as_ref()) {
                    return Ok(self.last_guess.insert(guess).clone());
                }
            }
            if self.boards.len() > Heap::BITS as usize {
                return Err(BoxesError::NoGuess);
            }
            if self.bytes_of_boards >= TELLING_BYTES && self.hoped_bytes() > limits.memory() as f64
            {
                return Err(BoxesError::Multiplying);
            }
            meter.progress(self.boards.len() as u64, Heap::BITS.into());
            self.grow(&meter)?;
        }
    }

    /// How many more distinct boxes the board had with each further digit, from the first. Where there
    /// is an automaton these numbers level off.
    pub fn growth(&self) -> &[u64] {
        self.growth.get(1..).unwrap_or_default()
    }

    /// The steps that solving has taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The memory that it keeps between calls.
    pub fn bytes(&self) -> u64 {
        let guess = self.last_guess.as_ref().map_or(0, |guess| size_of_val(guess.states()));
        (self.bytes + guess) as u64
    }

    /// Gives back most of that memory. The next digit then takes as long as all before it did.
    pub fn shrink(&mut self) {
        self.bytes -= self.levels.iter_mut().map(Level::forget_halos).sum::<usize>();
    }

    /// The memory in which the boxes would level off, if their rate of growth halved with each digit.
    /// That is quicker than in any large game that we know to have an automaton.
    fn hoped_bytes(&self) -> f64 {
        let &[.., before, last] = &self.growth[..] else { return 0.0 };
        // The growth may fall at once when the boards outgrow a bound.
        let bound = self.problem.region.bounds().last().map_or(0, |&(_, bound)| bound);
        if self.growth.len() <= (Heap::BITS - bound.leading_zeros()) as usize + 1 {
            return 0.0;
        }
        let rates =
            std::iter::successors(Some(last as f64 / before as f64), |rate| Some(rate / 2.0));
        rates.take_while(|&rate| rate > 1.0).product::<f64>() * self.bytes_of_boards as f64
    }

    fn meter<'a>(&self, steps: u64, limits: Limits<'a>) -> Result<Meter<'a>, Stop> {
        limits.check()?;
        let meter = Meter::new(limits).allowing(steps);
        meter.keep(self.bytes)?;
        Ok(meter)
    }

    /// Solves the board with one more digit.
    fn grow(&mut self, meter: &Meter<'_>) -> Result<(), Stop> {
        let steps_before = meter.steps();
        let board = self.next_board(meter);
        self.steps += meter.steps() - steps_before;
        self.bytes = meter.kept();
        let (board, top) = (board?, self.levels.len());
        self.boards.push(board);
        self.bytes_of_boards = self.bytes;
        self.growth.push(self.boxes.count_new(top, board));
        Ok(())
    }

    fn next_board(&mut self, meter: &Meter<'_>) -> Result<Id, Stop> {
        let Self { problem, boxes, cells, levels, offsets, boards, .. } = self;
        let top = boards.len() * problem.heaps;
        boxes.extend_to(top);
        while levels.len() < top {
            let (level, above) =
                Level::new(problem, levels.len() + 1, [&cells.offsets, offsets], meter)?;
            levels.push(level);
            *offsets = above;
        }
        let columns = u32::try_from(boards.len()).expect("at most 64");
        Work { problem, boxes, cells, meter }
            .solve_corner(levels, Place::of_board(problem, columns))
    }
}
