//! Plays a whole game from its title: wins every mission, and takes every portal.
//!
//! Each leg is first tried with the runs that are known, and only then searched for. A tour that
//! gets stuck is made again with more time for each leg, and every other time it sets as many of
//! the game's variables as it can, in case a later level needs them.

use super::itinerary::{DeedStatus, GameProgress, Itinerary};
use super::{deed, play};
use crate::project::executor::Executor;
use crate::project::solve;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::base::limits;
use triptych_core::base::math::clock_time;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::level::{Level, Role};
use triptych_core::sim::replay::{Leg, Play, Playthrough, Replay};
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{self, World};
use triptych_core::sim::solver::{Aim, Answer, Refutation, SolveRequest, Solver};
use triptych_player::files::FileError;
use triptych_player::frontend::flows::course::{Course, course};
use triptych_player::logging::OrLog;
use triptych_player::pack::package::Package;
use web_time::Instant;

/// For a leg of the first tour. Each later tour has three times as long.
const FOR_A_PORTAL: Duration = Duration::from_secs(1);
const FOR_A_WIN: Duration = Duration::from_secs(15);
const PATIENCE: u64 = 60;
const MOST_TOURS: u32 = 7;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Verdict {
    Solved,
    Impossible(Refutation),
    Unknown(String),
}

impl Verdict {
    fn in_doubt(self) -> Self {
        if let Self::Impossible(why) = self { Self::Unknown(why.reason) } else { self }
    }

    pub fn word(&self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Impossible(_) => "impossible",
            Self::Unknown(_) => "unknown",
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Solved => None,
            Self::Impossible(Refutation { reason, .. }) | Self::Unknown(reason) => Some(reason),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct GameProof {
    pub verdict: Verdict,
    /// How long the way to the ending is, and all that stands in any level's way.
    pub reason: String,
    /// Every mission and hub, in the game's order.
    pub levels: Vec<(SmolStr, Verdict)>,
    /// As far as it got.
    pub playthrough: Playthrough,
    /// For the missions that had none that wins.
    pub proofs: Vec<(SmolStr, Replay)>,
}

/// What all tours share.
struct GameProver<'a> {
    executor: &'a dyn Executor,
    package: &'a Package,
    most_bytes: usize,
    go_on: &'a (dyn Fn() -> bool + Sync),
    report: &'a dyn Fn(String),
    /// The runs that have been stored or found, the latest first.
    runs: BTreeMap<SmolStr, Vec<Arc<Replay>>>,
}

#[derive(Default)]
struct Tour {
    legs: Vec<Leg>,
    itinerary: Itinerary,
    /// The ticks to the ending, once it has been come to.
    finished_in: Option<u32>,
    /// Whether it has ended for want of anything to do, and not of time.
    is_over: bool,
}

impl GameProver<'_> {
    fn proof(&self, file: &str) -> Option<Replay> {
        self.package.proof(file).or_debug("a proof was not read").flatten()
    }

    fn start(&self, level: &Level) -> World {
        simulation::start(level, &self.package.game.tuning, &Setup::default())
    }

    fn has_variables(&self, level: &Level) -> bool {
        !self.start(level).kept().variables.is_empty()
    }

    fn search(
        &self,
        level: &Level,
        request: SolveRequest,
        limit: Duration,
    ) -> Result<Replay, Verdict> {
        let began = Instant::now();
        let solver = Solver::with_request(level, &self.package.game.tuning, request)
            .limited_to(self.most_bytes);
        let go_on = || began.elapsed() < limit && (self.go_on)();
        match solve::solve(self.executor, &solver, None, self.executor.parallelism(), go_on) {
            Answer::Solved(run) => Ok(*run),
            Answer::Impossible(why) => Err(Verdict::Impossible(why)),
            Answer::Unknown(how_far) => Err(Verdict::Unknown(how_far)),
        }
    }

    /// Plays one leg.
    fn leg(
        &mut self,
        (file, aim): (&SmolStr, Aim),
        level: &Level,
        setup: &Setup,
        tour: u32,
    ) -> Result<(Play, World), Verdict> {
        let tuning = &self.package.game.tuning;
        let gathers = tour % 2 == 1 && self.has_variables(level);
        let attempt = |run: &Replay| {
            play(run, level, tuning, setup)
                .filter(|(_, world)| !gathers && deed(level, world) == Some(aim))
        };
        let proof = self.proof(file).filter(|_| aim == Aim::Win);
        if let Some((_, world)) = proof.as_ref().and_then(attempt) {
            return Ok((Play::Proof, world));
        }
        let known = self.runs.get(file).into_iter().flatten().find_map(|run| attempt(run));
        let (run, world) = match known {
            Some(played) => played,
            None => {
                (self.report)(format!("Playing {file}"));
                let hint = proof.map(|proof| proof.inputs.0).unwrap_or_default();
                let limit = if aim == Aim::Win { FOR_A_WIN } else { FOR_A_PORTAL };
                let longer = 3_u32.pow(tour);
                let patience = Some(PATIENCE * u64::from(longer));
                let request = SolveRequest { aim, setup: setup.clone(), hint, gathers, patience };
                let run = self.search(level, request, limit * longer)?;
                self.runs.entry(file.clone()).or_default().insert(0, Arc::new(run.clone()));
                Replay::record_with_end(level, tuning, run.setup, run.inputs.0)
            }
        };
        Ok((Play::Run(Arc::new(run)), world))
    }

    fn tour(&mut self, mut course: Box<dyn Course>, number: u32) -> Result<Tour, FileError> {
        let (package, mut tour, mut ticks, mut last) = (self.package, Tour::default(), 0, None);
        let Tour { legs, itinerary, finished_in, is_over } = &mut tour;
        while (self.go_on)() && legs.len() < limits::LEGS {
            let (file, level, setup) = course.begin(package)?;
            itinerary.enter(&package.game, &file, &level);
            let came_by =
                last.take().and_then(|(from, aim): (SmolStr, _)| itinerary.deed(&from, aim));
            came_by.into_iter().for_each(|deed| deed.leads_to = Some(file.clone()));
            let variables = setup.outfit.variables.iter().map(|it| (it.variable, it.value));
            let progress = Digest::of(&(itinerary.wins(), Vec::from_iter(variables)));
            let now = GameProgress { progress, entrance: Digest::of(&setup.outfit.from) };
            let Some(aim) = itinerary.next(&file, now) else {
                if !itinerary.has_more(now) || !course.quit(package) {
                    *is_over = true;
                    break;
                }
                legs.push(Leg { level: file, play: Play::Quit });
                continue;
            };
            let state = match self.leg((&file, aim), &level, &setup, number) {
                Ok((play, world)) => {
                    ticks = world.tick().saturating_add(ticks);
                    if course.conclude(package, &level, &world) {
                        finished_in.get_or_insert(ticks);
                    }
                    legs.push(Leg { level: file.clone(), play });
                    last = Some((file.clone(), aim));
                    DeedStatus::Done
                }
                Err(verdict) => {
                    // A better player might have kept a life to spare, and that can be a way across.
                    let is_unlucky = setup.lives == 1 && self.start(&level).lives() > 1;
                    let verdict = if is_unlucky { verdict.in_doubt() } else { verdict };
                    let may_change =
                        level.levels_named().next().is_some() || self.has_variables(&level);
                    DeedStatus::Failed(verdict, now, may_change)
                }
            };
            if let Some(deed) = itinerary.deed(&file, aim) {
                deed.state = state;
            }
        }
        Ok(tour)
    }

    /// Tours until the game is finished and every portal taken, or that is certain not to happen.
    fn best_tour(&mut self) -> Result<Option<Tour>, FileError> {
        let (kind, mut best) = (self.package.game.tuning.kind(), None::<Tour>);
        let worth = |tour: &Tour| {
            let deeds = tour.itinerary.0.values().flatten();
            (
                tour.finished_in.is_some(),
                deeds.filter(|it| matches!(it.state, DeedStatus::Done)).count(),
            )
        };
        for number in 0.. {
            let Some(course) = course(kind).filter(|_| number == 0 || (self.go_on)()) else {
                break;
            };
            let tour = self.tour(course, number)?;
            let mut deeds = tour.itinerary.0.values().flatten();
            let has_timed_out =
                deeds.any(|it| matches!(it.state, DeedStatus::Failed(Verdict::Unknown(_), ..)));
            let is_decided = tour.is_over && !has_timed_out;
            if best.as_ref().is_none_or(|best| worth(&tour) > worth(best) || is_decided) {
                best = Some(tour);
            }
            if !has_timed_out || number + 1 == MOST_TOURS {
                break;
            }
        }
        Ok(best)
    }

    /// A mission's verdict, and a new proof for it if it had none that wins.
    fn judge_mission(
        &self,
        file: &SmolStr,
        level: &Level,
        tour: Option<&Tour>,
    ) -> (Verdict, Option<Replay>) {
        let tuning = &self.package.game.tuning;
        if self.proof(file).is_some_and(|proof| proof.proves(level, tuning)) {
            return (Verdict::Solved, None);
        }
        let alone = |run: &Arc<Replay>| {
            play(run, level, tuning, &Setup::default())
                .map(|(run, _)| run)
                .filter(|run| run.proves(level, tuning))
        };
        if let Some(run) = self.runs.get(file).into_iter().flatten().find_map(alone) {
            return (Verdict::Solved, Some(run));
        }
        let mut deeds = tour.and_then(|tour| tour.itinerary.0.get(file)).into_iter().flatten();
        let state = deeds.next().map(|win| &win.state);
        let needs_others = || self.has_variables(level) || level.levels_named().next().is_some();
        match state {
            Some(DeedStatus::Failed(verdict, ..)) => return (verdict.clone(), None),
            Some(DeedStatus::Done) if needs_others() => return (Verdict::Solved, None),
            Some(DeedStatus::Done | DeedStatus::Untried) | None => {
                (self.report)(format!("Playing {file}"))
            }
        }
        match self.search(level, SolveRequest::default(), tour.map_or(Duration::MAX, |_| FOR_A_WIN))
        {
            Ok(run) => (Verdict::Solved, Some(run)),
            Err(_) if matches!(state, Some(DeedStatus::Done)) => (Verdict::Solved, None),
            Err(verdict) => (verdict, None),
        }
    }
}

impl Tour {
    fn is_certain(&self) -> bool {
        self.is_over && self.itinerary.is_certain()
    }

    fn judge_hub(&self, file: &str) -> Verdict {
        let Some(deeds) = self.itinerary.0.get(file) else {
            return Verdict::Unknown("no portal to it has been reached".into());
        };
        let undone = deeds.iter().find_map(|deed| {
            let to = deed.leads_to.as_deref().unwrap_or_default();
            Some(match &deed.state {
                DeedStatus::Done => return None,
                DeedStatus::Failed(verdict @ Verdict::Impossible(_), ..) if self.is_certain() => {
                    verdict.clone()
                }
                DeedStatus::Failed(..) | DeedStatus::Untried => {
                    Verdict::Unknown(format!("the portal to {to} has not been reached"))
                }
            })
        });
        undone.unwrap_or(Verdict::Solved)
    }
}

/// Works until it is decided or `go_on`, which every thread asks often, says no.
pub fn prove(
    executor: &dyn Executor,
    package: &Package,
    stored: &Playthrough,
    most_bytes: usize,
    go_on: &(dyn Fn() -> bool + Sync),
    report: &dyn Fn(String),
) -> Result<GameProof, FileError> {
    let files = &package.game.levels;
    let runs = files.iter().map(|file| (file.clone(), stored.runs_in(file).cloned().collect()));
    let mut prover =
        GameProver { executor, package, most_bytes, go_on, report, runs: runs.collect() };
    let mut tour = prover.best_tour()?;
    let (mut levels, mut proofs) = (Vec::new(), Vec::new());
    for file in files {
        let level = package.level(file)?;
        let (verdict, proof) = match (level.role(), &tour) {
            (Role::Mission, _) => prover.judge_mission(file, &level, tour.as_ref()),
            (Role::Hub, Some(tour)) => (tour.judge_hub(file), None),
            (Role::Hub | Role::Arena, _) => continue,
        };
        levels.push((file.clone(), verdict));
        proofs.extend(proof.map(|proof| (file.clone(), proof)));
    }
    let mut legs = tour.as_mut().map(|tour| std::mem::take(&mut tour.legs)).unwrap_or_default();
    for leg in &mut legs {
        let is_its_proof = |run: &Replay| {
            proofs.iter().any(|(file, it)| (file, &it.inputs) == (&leg.level, &run.inputs))
        };
        if matches!(&leg.play, Play::Run(run) if is_its_proof(run)) {
            leg.play = Play::Proof;
        }
    }
    while legs.pop_if(|leg| leg.play == Play::Proof).is_some() {}
    let playthrough =
        Playthrough { legs, comments: stored.comments.clone(), ..Playthrough::default() };
    let (verdict, reason) = sum_up(tour.as_ref(), &levels);
    Ok(GameProof { verdict, reason, levels, playthrough, proofs })
}

fn sum_up(tour: Option<&Tour>, levels: &[(SmolStr, Verdict)]) -> (Verdict, String) {
    const MOST_NAMED: usize = 5;
    // A level that was never come to is the fault of whatever stood in the way.
    let is_visited = |file: &SmolStr| tour.is_none_or(|tour| tour.itinerary.0.contains_key(file));
    let mut faults =
        Vec::from_iter(levels.iter().filter(|(_, verdict)| verdict.reason().is_some()));
    faults.shared_sort_by_key(|(file, _)| !is_visited(file));
    let impossible = faults.iter().find(|(_, verdict)| matches!(verdict, Verdict::Impossible(_)));
    let (is_finished, is_certain) = match tour {
        Some(tour) => (tour.finished_in.is_some(), tour.is_certain()),
        None => (faults.is_empty(), impossible.is_some()),
    };
    let opening = match tour.and_then(|tour| tour.finished_in) {
        Some(ticks) => format!("a run of {} goes from the title to the ending", clock_time(ticks)),
        None if is_finished => "every level is won".into(),
        None if is_certain => "the ending cannot be reached".into(),
        None => "the ending has not been reached".into(),
    };
    let named = faults
        .iter()
        .take(MOST_NAMED)
        .filter_map(|(file, it)| Some(format!("{file}: {}", it.reason()?)));
    let reason = Vec::from_iter([opening].into_iter().chain(named)).join("; ");
    let verdict = match (is_finished, is_certain) {
        (true, _) => Verdict::Solved,
        (false, true) => {
            Verdict::Impossible(Refutation { reason: reason.clone(), ..Refutation::default() })
        }
        (false, false) => Verdict::Unknown(reason.clone()),
    };
    (verdict, reason)
}
