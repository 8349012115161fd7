//! The Triptych editor, and its command line.

pub mod app;
mod canvas;
pub mod cli;
pub mod command;
pub mod desk;
pub mod document;
pub mod editor;
pub mod export;
pub mod git;
mod graphics;
pub mod history;
pub mod import;
mod job;
mod keeper;
mod panels;
mod pattern;
mod playtest;
pub mod problems;
pub mod project;
pub mod prove;
mod prover;
mod selection;
pub mod ship;
mod speaker;
mod theme;
pub mod tools;
pub mod trace;
mod watch;

use std::hash::{BuildHasher, RandomState};
use triptych_core::rng::Rng;

/// A number that no other run will have.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

/// For ids that no other editor will issue.
pub fn fresh_rng() -> Rng {
    Rng::new(fresh_seed())
}
