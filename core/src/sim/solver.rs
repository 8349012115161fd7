//! Finds out whether a level can be won. The caller brings the threads and the clock.

use crate::base::format::grouped;
use crate::base::grid::Grid;
use crate::base::id::Id;
use crate::base::limits;
use crate::base::math::seconds;
use crate::model::game::Tuning;
use crate::model::level::Level;
use crate::model::terrain::CELLS;
use crate::sim::event::Events;
use crate::sim::input::Input;
use crate::sim::replay::{Recording, Replay};
use crate::sim::setup::Setup;
use crate::sim::simulation::{self, Status, World};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// The memory that a solver keeps to, unless it is given less.
pub const MOST_BYTES: usize = 360 << 20;

#[derive(Serialize, Deserialize)]
pub enum Answer {
    Solved(Box<Replay>),
    Impossible(Refutation),
    /// With how far it got.
    Unknown(String),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Refutation {
    pub reason: String,
    /// Where the entities are that the reason speaks of.
    pub culprits: Vec<Vec2>,
    /// The hero can be in no other cells than these.
    pub within: Grid<bool>,
}

/// How far a search has got.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Extent {
    /// The cells that the hero has been in, alive.
    pub reached: Grid<bool>,
    /// Where the treasure is that no try has found.
    pub unfound: Vec<Vec2>,
    /// The most found in one run, and how much the goal asks for.
    pub treasure: (u32, u32),
    pub tries: u64,
    /// What the best run would go after next, and where that is.
    pub lacking: Option<(smol_str::SmolStr, Vec2)>,
}

impl Extent {
    pub fn in_words(&self) -> String {
        let Self { reached, treasure: (found, needed), tries, lacking, .. } = self;
        let (cells, tries) = (grouped(reached.count()), grouped(*tries as usize));
        let treasure =
            if *needed > 0 { format!("{found} of {needed} treasures and ") } else { String::new() };
        let lacking = lacking.as_ref().map(|(what, at)| (what, CELLS.cell_at(*at)));
        let lacking =
            lacking.map(|(what, at)| format!(", but not the {what} at ({}, {})", at.x, at.y));
        format!("{tries} tries reached {treasure}{cells} cells{}", lacking.unwrap_or_default())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    #[default]
    Win,
    /// To leave by this one.
    Portal(Id),
    /// It never ends, and only finds where the hero can go.
    Survey,
}

/// What a solver is asked for. The default is a level's proof.
#[derive(Clone, Debug, Default)]
pub struct SolveRequest {
    pub aim: Aim,
    /// What earlier levels hand on. A bot chooses the seed.
    pub setup: Setup,
    /// A run that nearly does it, to go on from.
    pub hint: Vec<Input>,
    /// It first sets as many of the game's variables as it can, for the levels that follow.
    pub gathers: bool,
    /// A search gives up once so many tries for each cell that it has reached have got nowhere.
    pub patience: Option<u64>,
}

/// Says whether there is time to go on.
pub type GoOn<'a> = &'a mut dyn FnMut() -> bool;

/// Plays one run, which may or may not win. It may first choose among what the level offers.
pub type Bot<'a> = Box<dyn Fn(&mut Setup, GoOn) -> Vec<Input> + Send + Sync + 'a>;

/// How a kind of game looks for a win.
pub enum Strategy<'a> {
    /// Threads share it.
    Search(Box<dyn Search>),
    /// Each thread has runs of its own, each with another seed.
    Bot(Bot<'a>),
}

/// The memory that one run of a bot may take for the places that it can go back to.
pub const BOT_BYTES: usize = 24 << 20;

pub trait Search: Send + Sync {
    fn limit_memory(&self, bytes: usize);

    /// Why it cannot be won, if that is certain in time.
    fn refute(&self, go_on: GoOn) -> Option<Refutation>;

    /// Why no proof will be found, though the level can perhaps be won in its game.
    fn hindrance(&self) -> Option<&str>;

    fn extent(&self) -> Extent;

    /// Whether [`Self::extent`] would have to wait for a thread, which may be this one.
    fn is_busy(&self) -> bool;

    /// Searches until it wins or time is up. Each thread needs a seed of its own.
    fn work(&self, seed: u64, go_on: GoOn) -> Option<Vec<Input>>;
}

pub struct Solver<'a> {
    level: &'a Level,
    tuning: &'a Tuning,
    setup: Setup,
    strategy: Strategy<'a>,
    most_bytes: usize,
    seeds: AtomicU64,
    best_score: AtomicU32,
    longest: AtomicU32,
}

impl<'a> Solver<'a> {
    pub fn new(level: &'a Level, tuning: &'a Tuning) -> Self {
        Self::with_request(level, tuning, SolveRequest::default())
    }

    pub fn with_request(level: &'a Level, tuning: &'a Tuning, request: SolveRequest) -> Self {
        let (strategy, setup, most_bytes) =
            (level.strategy(tuning, &request), request.setup, MOST_BYTES);
        let (seeds, best_score, longest) = Default::default();
        Self { level, tuning, setup, strategy, most_bytes, seeds, best_score, longest }
    }

    fn search(&self) -> Option<&dyn Search> {
        match &self.strategy {
            Strategy::Search(search) => Some(&**search),
            Strategy::Bot(_) => None,
        }
    }

    pub fn limited_to(self, most_bytes: usize) -> Self {
        self.search().iter().for_each(|search| search.limit_memory(most_bytes));
        Self { most_bytes, ..self }
    }

    /// How many threads its memory is enough for. A bot lays out the level for each of its runs.
    pub fn most_threads(&self) -> usize {
        const BYTES_AN_OBJECT: usize = 2000;
        const BYTES_A_PIECE: usize = 600;
        const BYTES_A_PATH_POINT: usize = 16 << 10;
        const MOST_FOR_PATHS: usize = 64 << 20;
        if self.search().is_some() {
            return usize::MAX;
        }
        let objects = &self.level.objects;
        let pieces =
            objects.iter().fold(0, |sum: usize, (_, object)| sum.saturating_add(object.pieces()));
        let points = self.level.path_points();
        let each = BOT_BYTES
            + objects.len() * BYTES_AN_OBJECT
            + pieces.min(limits::PIECES) * BYTES_A_PIECE
            + points.saturating_mul(BYTES_A_PATH_POINT).min(MOST_FOR_PATHS);
        (self.most_bytes / each).max(1)
    }

    /// Why it cannot be won, if that is certain before `go_on` says no.
    pub fn refute(&self, go_on: GoOn) -> Option<Refutation> {
        self.search()?.refute(go_on)
    }

    /// One thread's share: plays until it has a proof or `go_on` says no.
    pub fn work(&self, go_on: GoOn) -> Option<Replay> {
        while go_on() {
            let seed = self.seeds.fetch_add(1, Relaxed);
            let (setup, inputs) = match &self.strategy {
                Strategy::Search(search) => (self.setup.clone(), search.work(seed, go_on)?),
                Strategy::Bot(play) => {
                    let mut setup = Setup { seed, ..self.setup.clone() };
                    let inputs = play(&mut setup, go_on);
                    (setup, inputs)
                }
            };
            // A search gives only runs that do what was asked, which are worth a moment more.
            let (replay, world) =
                self.record(setup, &inputs, &mut || self.search().is_some() || go_on())?;
            if matches!(world.status(), Status::Won | Status::Left) {
                return Some(replay);
            }
            self.best_score.fetch_max(world.score(), Relaxed);
            self.longest.fetch_max(world.tick(), Relaxed);
        }
        None
    }

    /// Plays a run afresh, which takes as long again, unless `go_on` says no.
    fn record(&self, setup: Setup, inputs: &[Input], go_on: GoOn) -> Option<(Replay, World)> {
        let mut world = go_on().then(|| simulation::start(self.level, self.tuning, &setup))?;
        let mut recording = Recording::default();
        for input in inputs {
            go_on().then(|| world.step(&[*input], &mut Events::default()))?;
            recording.note(&[*input], &world);
        }
        Some((recording.into_replay(self.level, self.tuning, setup), world))
    }

    /// Where a search has taken the hero.
    pub fn extent(&self) -> Option<Extent> {
        self.search().map(Search::extent)
    }

    /// While it is not, `go_on` itself can ask for [`Self::extent`].
    pub fn is_busy(&self) -> bool {
        self.search().is_some_and(Search::is_busy)
    }

    /// How far it has got, in words, given its [`Self::extent`].
    pub fn how_far(&self, extent: Option<&Extent>) -> String {
        let Some(extent) = extent else {
            let (runs, longest) = (self.seeds.load(Relaxed), seconds(self.longest.load(Relaxed)));
            return match self.best_score.load(Relaxed) {
                _ if longest == 0.0 => "the first runs are still being played".into(),
                0 => format!("{runs} runs begun; the longest lasted {longest:.0} s"),
                score => format!("{runs} runs begun; the best scored {}", grouped(score as usize)),
            };
        };
        self.search().and_then(Search::hindrance).map_or_else(|| extent.in_words(), str::to_owned)
    }
}
