//! Each kind of result: the struct whose fields are its keys and columns, and its prose.

mod answer;
mod arrays;
mod atlas;
mod atlas_folder;
mod census;
mod census_essay;
mod census_pictures;
mod census_text;
mod check;
mod count;
mod list;
mod parts;
mod play;
mod plot;
mod proving;
mod separate;
mod sequence;
mod verdict;

pub use arrays::{Arrays, Cells, past_its_room};
pub use play::Remark;
