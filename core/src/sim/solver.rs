//! Finds out whether a level can be won. The caller brings the threads and the clock.

use crate::base::format::grouped;
use crate::base::limits;
use crate::base::math::seconds;
use crate::games::platformer::solver::{Extent, Refutation, Search};
use crate::games::{platformer, shooter, stars};
use crate::model::game::Tuning;
use crate::model::kind::Kind;
use crate::model::level::Level;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::replay::{Recording, Replay};
use crate::sim::setup::Setup;
use crate::sim::simulation::{self, Status, World};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// The memory that a solver keeps to, unless it is given less.
pub const MOST_BYTES: usize = 360 << 20;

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
    most_bytes: usize,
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
        let start = || platformer::PlatformerWorld::start(level, tuning, &Setup::default());
        let search = (level.kind() == Kind::Platformer).then(|| Search::new(start(), thorough));
        let (seeds, best_score, longest) = Default::default();
        Self { level, tuning, search, most_bytes: MOST_BYTES, seeds, best_score, longest }
    }

    pub fn limited_to(self, most_bytes: usize) -> Self {
        self.search.iter().for_each(|search| search.limit_memory(most_bytes));
        Self { most_bytes, ..self }
    }

    /// How many threads its memory is enough for. A bot lays out the level for each of its runs.
    pub fn most_threads(&self) -> usize {
        const BYTES_AN_OBJECT: usize = 2000;
        const BYTES_A_PIECE: usize = 600;
        const BYTES_A_PATH_POINT: usize = 16 << 10;
        const MOST_FOR_PATHS: usize = 64 << 20;
        if self.search.is_some() {
            return usize::MAX;
        }
        let objects = &self.level.objects;
        let pieces =
            objects.iter().fold(0, |sum: usize, (_, own)| sum.saturating_add(own.pieces()));
        let points: usize = self.level.paths().map(|(_, path)| path.points.len()).sum();
        let each = shooter::solver::SAVED_BYTES
            + objects.len() * BYTES_AN_OBJECT
            + pieces.min(limits::PIECES) * BYTES_A_PIECE
            + points.saturating_mul(BYTES_A_PATH_POINT).min(MOST_FOR_PATHS);
        (self.most_bytes / each).max(1)
    }

    /// Why it cannot be won, if that is certain before `go_on` says no.
    pub fn refute(&self, go_on: &mut dyn FnMut() -> bool) -> Option<Refutation> {
        self.search.as_ref()?.refute(go_on)
    }

    /// One thread's share: plays until it has a proof or `go_on` says no.
    pub fn work(&self, go_on: &mut dyn FnMut() -> bool) -> Option<Replay> {
        let (level, tuning) = (self.level, self.tuning);
        while go_on() {
            let seed = self.seeds.fetch_add(1, Relaxed);
            let setup = Setup::seeded(if self.search.is_some() { 0 } else { seed });
            let inputs = match (&self.search, level.kind()) {
                (Some(search), _) => search.work(seed, go_on)?,
                (None, Kind::Stars) => stars::solver::play(
                    stars::StarsWorld::start(level, tuning, &setup),
                    seed,
                    go_on,
                ),
                (None, Kind::Platformer) => return None,
                (None, Kind::Shooter) => shooter::solver::play(
                    shooter::ShooterWorld::start(level, tuning, &setup),
                    seed,
                    go_on,
                ),
            };
            // A search gives only runs that win, which are worth a moment more.
            let (replay, world) =
                self.record(setup, &inputs, &mut || self.search.is_some() || go_on())?;
            if world.status() == Status::Won {
                return Some(replay);
            }
            self.best_score.fetch_max(world.score(), Relaxed);
            self.longest.fetch_max(world.tick(), Relaxed);
        }
        None
    }

    /// Plays a run afresh, which takes as long again, unless `go_on` says no.
    fn record(
        &self,
        setup: Setup,
        inputs: &[Input],
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<(Replay, World)> {
        let mut world = go_on().then(|| simulation::start(self.level, self.tuning, &setup))?;
        let mut recording = Recording::default();
        for input in inputs {
            go_on().then(|| world.step(&[*input], &mut Events::default()))?;
            recording.note(&[*input], &world);
        }
        Some((recording.into_replay(self.level, self.tuning, setup), world))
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
        if let Some(why) = self.search.as_ref().and_then(Search::hindrance) {
            return why.to_owned();
        }
        let (cells, tries) = (grouped(reached.count()), grouped(tries as usize));
        let treasure =
            if needed > 0 { format!("{found} of {needed} treasures and ") } else { String::new() };
        let lacking = lacking.map(|(what, at)| (what, platformer::CELLS.cell_at(at)));
        let lacking =
            lacking.map(|(what, at)| format!(", but not the {what} at ({}, {})", at.x, at.y));
        format!("{tries} tries reached {treasure}{cells} cells{}", lacking.unwrap_or_default())
    }
}
