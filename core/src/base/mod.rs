//! Numbers, ids, hashes, grids and RON text. It knows nothing of games.

pub(crate) mod box_tree;
pub mod format;
pub mod grid;
pub mod hash;
pub mod id;
pub mod limits;
pub mod math;
pub mod memo;
pub mod rng;
pub mod sort;
pub mod table;
pub mod thinned;
pub mod versions;
