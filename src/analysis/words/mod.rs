//! Reports on word lists and racks.

mod lists;
mod racks;
mod score;

pub use racks::racks;
pub use score::score;
