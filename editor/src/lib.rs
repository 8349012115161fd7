//! The Triptych editor, and its command line.

pub mod app;
pub mod autotile;
mod canvas;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod command;
pub mod editor;
pub mod export;
pub mod import;
mod modes;
mod panels;
pub mod paths;
mod playtest;
pub mod project;
pub mod record;
pub mod services;
pub mod session;
pub mod share;
pub mod ship;
mod theme;
pub mod tools;
mod words;

use triptych_core::base::rng::Rng;

/// A number that no other run will have.
pub fn fresh_seed() -> u64 {
    getrandom::u64().expect("every system that we run on has random numbers")
}

/// For ids that no other editor will issue.
pub fn fresh_rng() -> Rng {
    Rng::new(fresh_seed())
}
