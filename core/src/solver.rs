//! Finds out whether a level can be won. The caller brings the threads and the clock.

use crate::format::grouped;
use crate::game::{Kind, Tuning};
use crate::level::Level;
use crate::math::seconds;
use crate::platformer::search::{self, Extent, Refutation, Search};
use crate::replay::Replay;
use crate::world::{Setup, Status};
use crate::{platformer, shooter, stars};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

pub enum Answer {
    Solved(Box<Replay>),
    Impossible(Refutation),
    /// With how far it got.
    Unknown(String),
}

pub struct Solver<'a> {
    level: &'a Level,
    tuning: &'a Tuning,
    /// A platformer's threads share one. In the other games, each has runs of its own.
    search: Option<Search>,
    seeds: AtomicU64,
    best_score: AtomicU32,
    longest: AtomicU32,
}

impl<'a> Solver<'a> {
    pub fn new(level: &'a Level, tuning: &'a Tuning) -> Self {
        Self::with(level, tuning, false)
    }

    /// One that never ends, and only finds where the hero can go.
    pub fn surveying(level: &'a Level, tuning: &'a Tuning) -> Self {
        Self::with(level, tuning, true)
    }

    fn with(level: &'a Level, tuning: &'a Tuning, thorough: bool) -> Self {
        let start = || platformer::World::start(level, tuning, &Setup::default());
        let search = (level.kind() == Kind::Platformer).then(|| Search::new(start(), thorough));
        let (seeds, best_score, longest) = Default::default();
        Self { level, tuning, search, seeds, best_score, longest }
    }

    /// Why it cannot be won, if that is certain before `go_on` says no.
    pub fn refute(&self, go_on: &mut dyn FnMut() -> bool) -> Option<Refutation> {
        self.search.as_ref().and_then(|_| search::refute(self.level, self.tuning, go_on))
    }

    /// One thread's share: plays until it has a proof or `go_on` says no.
    pub fn work(&self, go_on: &mut dyn FnMut() -> bool) -> Option<Replay> {
        let (level, tuning) = (self.level, self.tuning);
        while go_on() {
            let seed = self.seeds.fetch_add(1, Relaxed);
            let setup = Setup::seeded(if self.search.is_some() { 0 } else { seed });
            let inputs = match (&self.search, level.kind()) {
                (Some(search), _) => search.work(seed, go_on)?,
                (None, Kind::Stars) => {
                    stars::bot::play(stars::World::start(level, tuning, &setup), seed, go_on)
                }
                (None, _) => {
                    shooter::bot::play(shooter::World::start(level, tuning, &setup), seed, go_on)
                }
            };
            // A run that was broken off would take as long again to play through.
            if self.search.is_none() && !go_on() {
                break;
            }
            let (replay, world) = Replay::record_with_end(level, tuning, setup, inputs);
            if world.status() == Status::Won {
                return Some(replay);
            }
            self.best_score.fetch_max(world.score(), Relaxed);
            self.longest.fetch_max(world.tick(), Relaxed);
        }
        None
    }

    /// Where a platformer's hero has been.
    pub fn extent(&self) -> Option<Extent> {
        self.search.as_ref().map(Search::extent)
    }

    /// How far it has got, in words, given its [`Self::extent`].
    pub fn how_far(&self, extent: Option<&Extent>) -> String {
        let Some(&Extent { ref reached, treasure: (found, needed), tries, lacking, .. }) = extent
        else {
            let (runs, longest) = (self.seeds.load(Relaxed), seconds(self.longest.load(Relaxed)));
            return match self.best_score.load(Relaxed) {
                _ if longest == 0.0 => format!("{runs} runs begun, and none ended"),
                0 => format!("{runs} runs begun; the longest lasted {longest:.0} s"),
                score => format!("{runs} runs begun; the best scored {}", grouped(score as usize)),
            };
        };
        let (cells, tries) = (grouped(reached.count()), grouped(tries as usize));
        let treasure =
            if needed > 0 { format!("{found} of {needed} treasures and ") } else { String::new() };
        let lacking = lacking.map(|(what, at)| (what, platformer::CELLS.cell_at(at)));
        let lacking =
            lacking.map(|(what, at)| format!(", but not the {what} at ({}, {})", at.x, at.y));
        format!("{tries} tries reached {treasure}{cells} cells{}", lacking.unwrap_or_default())
    }
}
