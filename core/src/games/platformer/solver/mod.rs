//! Looks for a way to win, with a player's controls, in the real simulation.
//!
//! An archive keeps the earliest world in which each place was reached in each state. It is
//! divided into classes by what cannot be undone, such as the treasure found and the doors
//! opened. Again and again a promising world is taken up, a few moves are played from it, and
//! whatever is new is kept. Any number of threads can do that at once.

mod archive;
mod bound;
mod budget;
mod distance;
mod feats;
mod guide;
mod moves;
mod pilot;
mod place;
mod progress;
mod prover;
mod quest;
mod refute;
mod review;
mod route;
mod search;
mod state;
mod steps;
mod sums;
mod tighten;

pub(super) use moves::Plan;
pub use prover::Prover;
pub use refute::portals_within_reach;
pub(super) use review::review;
