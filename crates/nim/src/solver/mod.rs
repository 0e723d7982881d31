//! Answers for single positions by the best method, in order and in bounded memory.
//!
//! A [`Solver`] cuts its positions into batches. For each position every `Approach` bids, `Choice`
//! takes the cheapest, and that gives an `Oracle`, which `Answering` asks for values and moves.

mod answer;
mod answering;
mod approach;
mod approaches;
mod batches;
mod choice;
mod kept;
mod line;
mod method;
mod options;
mod oracle;
mod player;
mod positions;
mod question;
mod request;
mod values;

pub(crate) use self::player::Player;
pub use self::{
    answer::{Answer, Plus},
    kept::Kept,
    line::Line,
    method::Method,
    options::options,
    positions::Positions,
    request::{Solver, Source, solve},
};
