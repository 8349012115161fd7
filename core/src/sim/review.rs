//! What the solver can tell a designer beside whether a level can be won.
//!
//! A review is seeded and bounded by work, so a level has the same one on any machine and with any
//! number of threads. The caller brings the threads.

use crate::base::grid::Grid;
use crate::base::id::Id;
use crate::base::math::{Rect, TICKS_PER_SECOND, Ticks};
use crate::base::sort::SharedSort;
use crate::model::game::Tuning;
use crate::model::level::Level;
use crate::model::terrain::Terrain;
use crate::sim::replay::Replay;
use crate::sim::solver::Solver;
use glam::{Affine2, IVec2, Vec2};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::sync::{Arc, Mutex, PoisonError};

/// A timing window is measured up to this width.
pub const WIDEST_WINDOW: Ticks = 60;
/// How often a bot may ask whether to go on, which it does every few ticks.
const BOT_EFFORT: u32 = 600_000;

/// A run to watch, and the tick at which it gets to the point.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub run: Arc<Replay>,
    pub tick: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// With the easiest route that was found.
    Solved(Arc<Replay>),
    Impossible(String),
    Unknown(String),
}

/// A place or a state from which there is no win, and no death that helps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trap {
    pub cell: IVec2,
    /// Otherwise a search from there has only run out of things to try.
    pub is_certain: bool,
    pub why: String,
    /// Where the hero can then still stand.
    pub within: Grid<bool>,
    pub way_in: Evidence,
    pub mends: Vec<Mend>,
}

/// An object that a finding is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub id: Id,
    pub name: SmolStr,
    pub at: Vec2,
}

impl Piece {
    /// As a sentence names it.
    pub fn noun(&self) -> String {
        match self.name.starts_with("The ") {
            true => self.name.to_string(),
            false => format!("the {}", self.name.to_lowercase()),
        }
    }

    /// From left to right.
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        self.at.x.total_cmp(&other.at.x).then(self.id.cmp(&other.id))
    }
}

/// An object that a winning run does without.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skip {
    pub piece: Piece,
    pub run: Evidence,
    /// The run uses another of the same kind, so no puzzle has been skipped.
    pub is_spare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoWin {
    /// The search has run out of things to try.
    Likely,
    /// It has run out of work.
    Undecided,
}

/// A small edit, with which the level has been solved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mend {
    pub cells: Vec<(IVec2, Terrain)>,
    /// An object, and where it goes.
    pub moved: Option<(Piece, Vec2)>,
    pub words: String,
    /// It wins the mended level: for a trap, after the same way in.
    pub proof: Arc<Replay>,
}

impl Mend {
    pub fn apply(&self, level: &mut Level) {
        self.cells.iter().for_each(|(cell, terrain)| level.paint_terrain(*cell, *terrain));
        if let Some((piece, to)) = &self.moved
            && let Some(object) = level.objects.get_mut(piece.id)
        {
            object.transform(Affine2::from_translation(*to - piece.at));
        }
    }
}

/// How much leeway one jump or passage of the route leaves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub is_jump: bool,
    /// The ticks in a row at which it can be begun, up to [`WIDEST_WINDOW`].
    pub ticks: Ticks,
    /// When it begins on the route, and where the hero's middle is at each of its ticks.
    pub begins: usize,
    pub line: Vec<Vec2>,
}

impl Window {
    pub fn from(&self) -> Vec2 {
        self.line.first().copied().unwrap_or_default()
    }

    pub fn to(&self) -> Vec2 {
        self.line.last().copied().unwrap_or_default()
    }

    pub fn noun(&self) -> &'static str {
        if self.is_jump { "jump" } else { "passage" }
    }

    /// In words.
    pub fn width(&self) -> String {
        match self.ticks {
            1 => "1 tick".into(),
            ticks => format!("{ticks} ticks"),
        }
    }
}

/// From where the hero can survive the next second, at one moment of the route.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Safety {
    pub tick: usize,
    /// The hero's space, in so many columns and rows, and for each of those whether it is safe.
    pub space: Rect,
    pub size: IVec2,
    pub safe: Arc<[bool]>,
    share: f32,
}

impl Safety {
    pub fn new(tick: usize, space: Rect, size: IVec2, safe: Vec<bool>) -> Self {
        let share = safe.iter().filter(|safe| **safe).count() as f32 / safe.len().max(1) as f32;
        Self { tick, space, size, safe: safe.into(), share }
    }

    pub fn share(&self) -> f32 {
        self.share
    }
}

/// Each list is in an order that does not depend on when its items were found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub outcome: Option<Outcome>,
    is_of_a_hub: bool,
    /// For a level that is not solved.
    pub mends: Vec<Mend>,
    pub traps: Vec<Trap>,
    pub has_looked_for_traps: bool,
    /// Once one has been looked for: a run that takes all that can be collected, if one was found.
    pub takes_all: Option<Option<Evidence>>,
    pub unreached: Vec<Piece>,
    pub skippable: Vec<Skip>,
    /// Each with a run that wins after coming back to it.
    pub checkpoints: Vec<(Piece, Result<Evidence, NoWin>)>,
    pub windows: Vec<Window>,
    pub safety: Vec<Safety>,
}

impl Review {
    pub fn route(&self) -> Option<&Arc<Replay>> {
        match &self.outcome {
            Some(Outcome::Solved(route)) => Some(route),
            Some(Outcome::Impossible(_) | Outcome::Unknown(_)) | None => None,
        }
    }

    /// A quarter more than the route takes, rounded up to five seconds. A hub has none.
    pub fn par(&self) -> Option<Ticks> {
        let ticks = self.route().filter(|_| !self.is_of_a_hub)?.inputs.0.len() as Ticks;
        Some((ticks + ticks / 4).next_multiple_of(5 * TICKS_PER_SECOND))
    }

    /// Without those that are too wide to have been measured.
    pub fn narrowest_windows(&self) -> impl Iterator<Item = &Window> {
        let mut windows = Vec::from_iter(self.windows.iter().filter(|it| it.ticks < WIDEST_WINDOW));
        windows.shared_sort_by_key(|window| window.ticks);
        windows.into_iter()
    }

    /// The worst moment of each ten seconds, the worst first.
    pub fn least_safe(&self) -> impl Iterator<Item = &Safety> {
        let by_share = |a: &&Safety, b: &&Safety| a.share().total_cmp(&b.share());
        let period = |moment: &Safety| moment.tick / (10 * TICKS_PER_SECOND as usize);
        let periods = self.safety.chunk_by(|a, b| period(a) == period(b));
        let mut worst =
            Vec::from_iter(periods.filter_map(|moments| moments.iter().min_by(by_share)));
        worst.shared_sort_by(by_share);
        worst.into_iter()
    }

    /// The last moment that has been mapped, up to a tick.
    pub fn safety_at(&self, tick: usize) -> Option<&Safety> {
        self.safety[..self.safety.partition_point(|moment| moment.tick <= tick)].last()
    }
}

/// Who a review is done by, and for.
pub trait Crew: Sync {
    fn go_on(&self) -> bool;

    /// Does `task` for each number below `count`, begun in order, on any threads.
    fn share(&self, count: usize, task: &(dyn Fn(usize) + Sync));

    /// Something has been added.
    fn show(&self, review: &Review);
}

/// Which questions are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Questions {
    All,
    /// All but how to mend what is found.
    Findings,
    /// Only what is wrong, and how to mend that.
    Mends,
}

pub struct Reviewer<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
    pub questions: Questions,
    pub crew: &'a dyn Crew,
    proof: Option<&'a Replay>,
    review: Mutex<Review>,
}

/// `proof` is the route of a level that is played by a bot, or that the search does not solve.
pub fn review(
    level: &Level,
    tuning: &Tuning,
    proof: Option<&Replay>,
    questions: Questions,
    crew: &dyn Crew,
) -> Review {
    let review = Mutex::new(Review { is_of_a_hub: !level.is_mission(), ..Review::default() });
    let reviewer = Reviewer { level, tuning, questions, crew, proof, review };
    level.review(tuning, &reviewer);
    reviewer.review.into_inner().unwrap_or_else(PoisonError::into_inner)
}

impl Reviewer<'_> {
    pub fn note(&self, add: impl FnOnce(&mut Review)) {
        let mut review = self.review.lock().unwrap_or_else(PoisonError::into_inner);
        add(&mut review);
        self.crew.show(&review);
    }

    /// The answers of `count` tasks, in their order.
    pub fn gather<T: Send>(&self, count: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let answers = Vec::from_iter((0..count).map(|_| Mutex::new(None)));
        self.crew.share(count, &|number| {
            let answer = task(number);
            *answers[number].lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
        });
        answers.into_iter().filter_map(|answer| answer.into_inner().ok()?).collect()
    }

    pub fn winning_proof(&self) -> Option<&Replay> {
        self.proof.filter(|proof| proof.proves(self.level, self.tuning))
    }

    /// Notes the outcome, and returns the route.
    pub fn prove_by_bot(&self) -> Option<Arc<Replay>> {
        let (solver, mut asked) = (Solver::new(self.level, self.tuning), 0..BOT_EFFORT);
        let played = || solver.work(&mut || asked.next().is_some() && self.crew.go_on());
        let route = self.winning_proof().cloned().or_else(played).map(Arc::new);
        let outcome =
            route.clone().map_or_else(|| Outcome::Unknown(solver.how_far(None)), Outcome::Solved);
        self.note(|review| review.outcome = Some(outcome));
        route
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// So many threads, of which each takes every so-manyth task.
    pub struct Hands(pub usize);

    impl Crew for Hands {
        fn go_on(&self) -> bool {
            true
        }

        fn share(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
            std::thread::scope(|scope| {
                for first in 0..self.0 {
                    scope.spawn(move || (first..count).step_by(self.0).for_each(task));
                }
            });
        }

        fn show(&self, _: &Review) {}
    }
}
