//! The mathematics must mean what the formula does.

mod agreement;
mod generator;
mod meaning;
mod spelling;
