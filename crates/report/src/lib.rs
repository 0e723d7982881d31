#![doc = include_str!("../README.md")]

mod cells;
mod document;
mod escape;
mod format;
mod math;
mod note;
mod npy;
mod picture;
mod provenance;
mod renderings;
mod report;
mod results;
mod table;
mod words;

pub use format::Format;
pub use note::Note;
pub use npy::{Dtype, write_npy, write_npy_as};
pub use picture::{Captions, Picture};
pub use provenance::Provenance;
pub use renderings::Renderings;
pub use report::Report;
pub use results::{Arrays, Cells, Remark, past_its_room};
