//! Playing a level: inputs, events, replays, the timeline and the solver.

pub mod button;
pub mod cheat;
pub mod event;
pub mod input;
pub mod multiplayer;
pub mod replay;
pub mod review;
pub mod rules;
pub mod setup;
pub mod simulation;
pub mod solver;
pub mod timeline;
