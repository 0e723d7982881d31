//! Times the `igs` crate on Moore's Nim with a capped move, and prints one line of JSON.
//!
//! Every position of the board is solved on one thread by igs's LVB solver, with its succinct
//! transposition table. Positions are taken in rank order, so all their options are already in the
//! table and the solver never has to recurse. Sizing and allocating the table are not timed.

use std::process::ExitCode;
use std::{env, fs, iter};

use cpu_time::ProcessTime;
use igs::dbs::{HasLen, NimbersStorer};
use igs::game::{Game, SimpleGame};
use igs::solver::dedicated::LVBSolver;
use igs::solver::lvb::LVBSimpleGameSolver;
use igs::solver::{Solver, SolverForSimpleGame, StatsCollector};
use igs::transposition_table::{TTSuccinct64, cluster_policy::Fifo};

const USAGE: &str = "\
usage: igs-adapter N MAX K M outcome|grundy

Solves N ascending heaps of 0..=MAX, where a move takes 1..=M from each of 1..=K heaps.
All four numbers are positive, K is at most N and at most 16, MAX and M are at most 65535,
and the N heaps must fit in 48 bits.";

/// The most heaps that one move may touch.
const MAX_TOUCHED: usize = 16;
/// The widest packed position. Each further bit would double the smallest possible table.
const MAX_POSITION_BITS: u32 = 48;
/// The bits of a table entry that hold the value. Eight would overflow a shift in igs 0.1.4.
const VALUE_BITS: u8 = 7;
/// The smallest value that the table cannot hold.
const VALUE_LIMIT: u8 = 1 << VALUE_BITS;
/// A cluster of the table has 2^4 entries, which measured faster than 2^2 or 2^3.
const CLUSTER_LOG2: u8 = 4;
/// The largest table has 2^29 entries, which is 2 GiB.
const MAX_TABLE_LOG2: u8 = 29;

/// What to find out about each position.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Outcome,
    Grundy,
}

/// Moore's Nim with a capped move, under normal play.
///
/// A position is its ascending heaps packed in a `u64`, `width` bits each, with the largest heap
/// most significant. Numeric order is therefore rank order.
struct Moore {
    heaps: u32,
    max: u64,
    touched: usize,
    cap: u64,
    width: u32,
}

impl Moore {
    /// The size of the heap at `index`.
    fn heap(&self, position: u64, index: u32) -> u64 {
        (position >> (index * self.width)) & ((1 << self.width) - 1)
    }

    /// Takes one token from the heap at `index`. To keep the heaps ascending, the token comes from
    /// the first heap of that size, and `index` is moved there.
    fn take_one(&self, position: u64, index: &mut u32) -> u64 {
        let size = self.heap(position, *index);
        while *index > 0 && self.heap(position, *index - 1) == size {
            *index -= 1;
        }
        position - (1 << (*index * self.width))
    }

    /// Every position, in rank order.
    fn positions(&self) -> impl Iterator<Item = u64> {
        iter::successors(Some(0), |&position| {
            // Raise the first heap that is below the one after it, and empty those before it.
            let ceiling =
                |i| if i + 1 == self.heaps { self.max } else { self.heap(position, i + 1) };
            let index = (0..self.heaps).find(|&i| self.heap(position, i) < ceiling(i))?;
            let shift = index * self.width;
            Some(((position >> shift) + 1) << shift)
        })
    }
}

/// One heap's part in a move.
#[derive(Clone, Copy, Default)]
struct Step {
    /// The position after this step and those before it.
    position: u64,
    /// Where the heap stood before the move.
    origin: u32,
    /// Where it stands now.
    index: u32,
    /// How many more tokens it may give.
    spare: u32,
    /// How many it has given.
    taken: u32,
}

/// The options of a position, found by a depth-first walk that allocates nothing.
///
/// A move touches heaps from left to right. Equal heaps are touched without gaps and give
/// non-increasing amounts, which avoids most duplicates; the rest are cheaper to keep.
struct Options<'a> {
    game: &'a Moore,
    start: u64,
    steps: [Step; MAX_TOUCHED],
    depth: usize,
    /// The first heap that a further step may touch.
    next_heap: u32,
}

impl Options<'_> {
    /// A further step that has taken nothing yet, on the first heap that allows one.
    fn open_step(&self) -> Option<Step> {
        let last = self.steps[..self.depth].last();
        (self.next_heap..self.game.heaps).find_map(|origin| {
            let size = self.game.heap(self.start, origin);
            let spare = if origin > 0 && self.game.heap(self.start, origin - 1) == size {
                last.filter(|step| step.origin + 1 == origin)?.taken
            } else {
                size.min(self.game.cap) as u32
            };
            let position = last.map_or(self.start, |step| step.position);
            (spare > 0).then_some(Step { position, origin, index: origin, spare, taken: 0 })
        })
    }
}

impl Iterator for Options<'_> {
    type Item = u64;

    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        loop {
            if self.depth < self.game.touched
                && let Some(step) = self.open_step()
            {
                self.steps[self.depth] = step;
                self.depth += 1;
            }
            let step = self.steps[..self.depth].last_mut()?;
            self.next_heap = step.origin + 1;
            if step.spare > 0 {
                step.spare -= 1;
                step.taken += 1;
                step.position = self.game.take_one(step.position, &mut step.index);
                return Some(step.position);
            }
            self.depth -= 1;
        }
    }
}

impl Game for Moore {
    type Position = u64;
    type NimberSet = u128;

    /// The LVB solver uses this only to bound the value and to size a buffer, so a constant bound
    /// serves, and spares igs a second walk over the options.
    fn moves_count(&self, _: &u64) -> u16 {
        VALUE_LIMIT.into()
    }

    fn initial_position(&self) -> u64 {
        (0..self.heaps).fold(0, |position, _| (position << self.width) | self.max)
    }
}

impl SimpleGame for Moore {
    type Successors<'s> = Options<'s>;
    type HeuristicallyOrderedSuccessors<'s> = Options<'s>;

    fn successors(&self, &start: &u64) -> Options<'_> {
        Options { game: self, start, steps: Default::default(), depth: 0, next_heap: 0 }
    }

    fn successors_in_heuristic_ordered(&self, position: &u64) -> Options<'_> {
        self.successors(position)
    }

    /// Required by the trait. The benchmark builds its own solver, in [`run`].
    fn solver_with_stats<'s, S: 's + StatsCollector>(
        &'s self,
        stats: S,
    ) -> Box<dyn SolverForSimpleGame<Game = Self, StatsCollector = S> + 's> {
        let table = std::collections::HashMap::new();
        Box::new(LVBSolver { solver: Solver::new(self, table, (), (), stats) })
    }
}

/// Fibonacci hashing, a bijection on the bits of `mask`. It spreads packed heaps evenly, and
/// measured faster than the `stafford13` mixer that comes with igs.
fn mix(position: u64, mask: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    position.wrapping_mul((GOLDEN_RATIO >> mask.leading_zeros()) | 1) & mask
}

/// An empty table of `2^log2` entries.
fn table(log2: u8) -> TTSuccinct64<impl Fn(u64, u64) -> u64> {
    TTSuccinct64::new(log2, CLUSTER_LOG2, VALUE_BITS, mix, Fifo)
}

/// The logarithm of the smallest table that keeps every position, and the number of positions.
///
/// A table drops an entry when a cluster is full or a key is too wide, so each size is tried out.
fn table_size(game: &Moore) -> Option<(u8, usize)> {
    let positions = game.positions().take(1 << MAX_TABLE_LOG2).count();
    let smallest = (positions.ilog2() as u8 + 1).max(CLUSTER_LOG2);
    let log2 = (smallest..=MAX_TABLE_LOG2).find(|&log2| {
        let mut trial = table(log2);
        game.positions().for_each(|position| trial.store_nimber(position, 0));
        trial.len() == positions
    })?;
    Some((log2, positions))
}

/// Solves the whole board and returns the line of JSON.
fn run(game: &Moore, mode: Mode) -> Result<String, &'static str> {
    let (log2, positions) = table_size(game).ok_or("the board does not fit in a table of 2 GiB")?;
    let mut solver = Solver::new(game, table(log2), (), (), ());
    let (mut losses, mut value_sum) = (0_u64, 0_u64);

    let clock = ProcessTime::now();
    for position in game.positions() {
        let value = match mode {
            Mode::Grundy => solver.nimber_lvb(position),
            Mode::Outcome if solver.has_nimber(&position, 0) => 0,
            Mode::Outcome => {
                // igs stores only the losses, and would search each win again and again. Any
                // value but 0 marks a win, as 0 is the only one asked about.
                solver.transposition_table.store_nimber(position, 1);
                1
            }
        };
        if value >= VALUE_LIMIT {
            return Err("a Grundy value is too large for the table");
        }
        losses += u64::from(value == 0);
        value_sum += u64::from(value);
    }
    let seconds = clock.elapsed().as_secs_f64();

    if solver.transposition_table.len() != positions {
        return Err("the table lost an entry, so the timing would be unfair");
    }
    let value_sum = json_number((mode == Mode::Grundy).then_some(value_sum));
    let peak_bytes = json_number(peak_bytes());
    Ok(format!(
        "{{\"positions\":{positions},\"losses\":{losses},\"value_sum\":{value_sum},\
         \"cpu_seconds\":{seconds},\"peak_bytes\":{peak_bytes}}}"
    ))
}

/// A number as JSON, or `null`.
fn json_number(number: Option<u64>) -> String {
    number.map_or_else(|| "null".to_owned(), |number| number.to_string())
}

/// The peak resident memory of this process, where the system reports it.
fn peak_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = field.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024)
}

/// Reads the command line, or returns `None` if it does not follow [`USAGE`].
fn parse_arguments() -> Option<(Moore, Mode)> {
    let arguments: Vec<String> =
        env::args_os().skip(1).map(|word| word.into_string().ok()).collect::<Option<_>>()?;
    let [heaps, max, touched, cap, mode] = arguments.as_slice() else { return None };
    let positive = |word: &str| word.parse::<u16>().ok().filter(|&number| number > 0);
    let max = positive(max)?;
    let game = Moore {
        heaps: positive(heaps)?.into(),
        max: max.into(),
        touched: positive(touched)?.into(),
        cap: positive(cap)?.into(),
        width: max.ilog2() + 1,
    };
    let mode = match mode.as_str() {
        "outcome" => Mode::Outcome,
        "grundy" => Mode::Grundy,
        _ => return None,
    };
    let fits = game.touched <= MAX_TOUCHED.min(game.heaps as usize)
        && game.heaps * game.width <= MAX_POSITION_BITS;
    fits.then_some((game, mode))
}

fn main() -> ExitCode {
    let Some((game, mode)) = parse_arguments() else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    match run(&game, mode) {
        Ok(line) => {
            println!("{line}");
            ExitCode::SUCCESS
        }
        Err(reason) => {
            eprintln!("igs-adapter: {reason}");
            ExitCode::FAILURE
        }
    }
}
