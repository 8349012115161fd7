//! A platformer level's review. Each question is a task with searches and a budget of its own, so
//! tasks can be done in any order and side by side.

mod causes;
mod mends;
mod pieces;
mod survey;
mod traps;
mod windows;

use super::budget::Budget;
use super::guide::Guide;
use super::quest::Quest;
use super::refute::{self, Finding};
use super::route::Route;
use super::search::{ArchiveSearch, Effort};
use super::state::StateClassifier;
use crate::base::id::Id;
use crate::base::sort::SharedSort;
use crate::games::Typed;
use crate::games::platformer::sim::collide::cell_of;
use crate::games::platformer::sim::entity::EntityId;
use crate::games::platformer::{Platformer, PlatformerWorld};
use crate::games::registry::Object;
use crate::model::level::{Level, Role};
use crate::model::terrain::CELLS;
use crate::sim::input::Input;
use crate::sim::replay::Replay;
use crate::sim::review::{Evidence, Outcome, Piece, Questions, Reviewer, Window};
use crate::sim::setup::Setup;
use crate::sim::solver::{Extent, Refutation};
use std::sync::{Arc, OnceLock};

/// The easiest of so many routes is the one that is reviewed.
const ROUTES: usize = 2;
const FOR_A_ROUTE: Effort = Effort { ticks: 4_000_000, patience: 60 };
/// Before the first falls back on the level's proof.
const FOR_AN_EASY_ROUTE: Effort = Effort { ticks: 1_500_000, patience: 60 };
const FOR_A_WAY_ROUND: Effort = Effort { ticks: 700_000, patience: 10 };
/// In ticks, for each route.
const FOR_EASING: u64 = 4_000_000;
/// For a level that has no proof to fall back on.
const FOR_A_HARD_ROUTE: Effort = Effort { ticks: 120_000_000, patience: 200 };
/// For each search, of which there may be one to a thread.
const MOST_BYTES: usize = 60 << 20;

/// The level, and what finishing it means.
struct Subject<'a> {
    reviewer: &'a Reviewer<'a>,
    setup: Setup,
    start: PlatformerWorld,
    /// A mission is finished by a win, and a hub by any portal. Once there is a route, it guides.
    finish: Quest<'static>,
    classifier: StateClassifier,
}

impl<'a> Subject<'a> {
    fn new(level: Typed<Platformer>, reviewer: &'a Reviewer<'a>) -> Self {
        let (mut setup, is_hub) = (Setup::default(), level.cx.level.role() == Role::Hub);
        setup.outfit.open_gates = is_hub;
        let start = PlatformerWorld::start(level, &setup);
        let level_data = &**start.level_data;
        let portals = level_data.ids().filter(|id| level_data.entity(*id).leads_to().is_some());
        let finish =
            if is_hub { Quest::leave(portals.collect(), level_data) } else { Quest::win() };
        Self { reviewer, setup, classifier: StateClassifier::of(&start, &finish), start, finish }
    }

    fn with_budget<T>(&self, work: impl FnOnce(&mut Budget) -> T) -> T {
        work(&mut Budget::new(&mut || self.reviewer.crew.go_on()))
    }

    fn start_of(&self, level: &Level) -> Option<PlatformerWorld> {
        Some(PlatformerWorld::start(Typed::of(level, self.reviewer.tuning)?, &self.setup))
    }

    fn record(&self, level: &Level, inputs: Vec<Input>) -> Arc<Replay> {
        Arc::new(Replay::record(level, self.reviewer.tuning, self.setup.clone(), inputs))
    }

    fn evidence(&self, inputs: Vec<Input>, tick: usize) -> Evidence {
        Evidence { run: self.record(self.reviewer.level, inputs), tick }
    }

    fn piece(&self, entity: EntityId) -> Option<Piece> {
        let (_, id, object) = self.start.level_data.objects().nth(entity.0.into())?;
        Some(self.piece_of(id, object))
    }

    fn piece_of(&self, id: Id, object: &Object) -> Piece {
        Piece { id, name: object.title(self.reviewer.tuning).into(), at: object.at() }
    }

    /// Tightens a run, and measures its windows.
    fn candidate(
        &self,
        search: &ArchiveSearch,
        inputs: Vec<Input>,
        budget: &mut Budget,
    ) -> Candidate {
        let inputs = search.tighten(inputs, budget);
        let run = self.record(self.reviewer.level, inputs.clone());
        let windows = windows::measure(&Route::new(&self.start, inputs, &self.classifier), budget);
        Candidate { run, windows }
    }

    /// A run that finishes the level, or else how far the search got.
    fn route(&self, number: usize, budget: &mut Budget) -> Result<Candidate, Extent> {
        let search = search(self.start.clone(), self.finish.clone());
        let mut run = |effort| search.run(number as u64, effort, budget).ok().map(|it| it.inputs);
        let proof = || {
            Some(self.reviewer.winning_proof().filter(|it| it.setup.seed == 0)?.inputs.0.clone())
        };
        let found = match number {
            0 => run(FOR_AN_EASY_ROUTE).or_else(proof).or_else(|| run(FOR_A_HARD_ROUTE)),
            _ => run(FOR_A_ROUTE),
        };
        let inputs = found.ok_or_else(|| search.archive().extent(&search.classifier))?;
        Ok(self.candidate(&search, inputs, budget))
    }

    /// Looks for ways round a route's narrowest windows, one at a time.
    fn ease(&self, mut best: Candidate, budget: &mut Budget) -> Candidate {
        let (mut barred, mut tried) = (Vec::new(), Vec::new());
        let apex = |window: &Window| CELLS.cell_at(window.line[window.line.len() / 2]);
        let until = budget.ticks() + FOR_EASING;
        while budget.ticks() < until {
            let narrow = best.windows.iter().filter(|it| it.is_jump && it.ticks < windows::NARROW);
            let narrowest =
                narrow.filter(|it| !tried.contains(&apex(it))).min_by_key(|it| it.ticks);
            let Some(cell) = narrowest.map(apex) else { break };
            tried.push(cell);
            let cells = [&barred[..], &[cell]].concat();
            let guide = Some(Arc::new(Guide::new(&self.start, best.run.inputs.0.clone())));
            let quest = Quest { guide, ..self.finish.clone() }.only(|world| {
                world.hero().floor.is_some() || !cells.contains(&cell_of(world.hero().middle()))
            });
            let search = search(self.start.clone(), quest);
            let found = search.run(0, FOR_A_WAY_ROUND, budget).ok();
            let other = found.map(|found| self.candidate(&search, found.inputs, budget));
            if let Some(easier) = other.filter(|other| other.ease() > best.ease()) {
                (best, barred) = (easier, cells.clone());
            }
        }
        best
    }

    /// Notes the outcome. Without a route, it gives how far the search got.
    fn easiest_route(&self) -> Result<Arc<Replay>, Extent> {
        let show = |Candidate { run, windows }: &Candidate| {
            self.reviewer.note(|review| {
                (review.outcome, review.windows) =
                    (Some(Outcome::Solved(run.clone())), windows.clone())
            })
        };
        let shown = OnceLock::new();
        let routes: Vec<Result<_, Extent>> = self.reviewer.gather(ROUTES, |number| {
            self.with_budget(|budget| {
                let route = self.route(number, budget)?;
                // The first to be found is shown meanwhile.
                shown.get_or_init(|| show(&route));
                Ok(self.ease(route, budget))
            })
        });
        let (mut routes, mut failures) = (routes.iter().flatten(), routes.iter());
        let first = routes.next();
        let easiest = routes.fold(first, |best, other| {
            best.map(|best| if other.ease() > best.ease() { other } else { best })
        });
        easiest.inspect(|route| show(route)).map(|route| route.run.clone()).ok_or_else(|| {
            failures.find_map(|route| route.as_ref().err().cloned()).unwrap_or_default()
        })
    }
}

struct Candidate {
    run: Arc<Replay>,
    windows: Vec<Window>,
}

impl Candidate {
    /// Its narrowest windows, the narrowest first.
    fn ease(&self) -> Vec<u32> {
        let mut widths = Vec::from_iter(self.windows.iter().map(|window| window.ticks));
        widths.shared_sort_by(Ord::cmp);
        widths.resize(3, u32::MAX);
        widths
    }
}

fn search(start: PlatformerWorld, quest: Quest) -> ArchiveSearch {
    let search = ArchiveSearch::on(start, quest);
    search.limit_memory(MOST_BYTES);
    search
}

/// Notes why a level is not solved, and then what would mend it.
fn review_unsolved(subject: &Subject, refutation: Option<Refutation>, outcome: Outcome) {
    let reviewer = subject.reviewer;
    reviewer.note(|review| review.outcome = Some(outcome));
    if reviewer.questions != Questions::Findings {
        let mends = mends::of_level(subject, refutation.as_ref());
        reviewer.note(|review| review.mends = mends);
    }
}

pub fn review(level: Typed<Platformer>, reviewer: &Reviewer) {
    let mut subject = Subject::new(level, reviewer);
    let role = level.cx.level.role();
    if role == Role::Arena {
        let why = Outcome::Unknown("an arena is fought in, and has no way to the end".into());
        return reviewer.note(|review| review.outcome = Some(why));
    }
    let examine = |budget: &mut Budget| refute::examine(&subject.start, budget);
    match (role == Role::Mission).then(|| subject.with_budget(examine)).flatten() {
        Some(Finding::Impossible(why)) => {
            return review_unsolved(&subject, Some(why.clone()), Outcome::Impossible(why.reason));
        }
        Some(Finding::NeedsOtherLevel(why)) => {
            return reviewer.note(|review| review.outcome = Some(Outcome::Unknown(why)));
        }
        Some(Finding::NeedsDeath) => subject.finish.spends_lives = true,
        None => {}
    }
    let run = match subject.easiest_route() {
        Ok(run) => run,
        Err(extent) => {
            review_unsolved(&subject, None, Outcome::Unknown(extent.in_words()));
            subject.with_budget(|budget| traps::find(&subject, None, budget));
            return;
        }
    };
    subject.finish.guide = Some(Arc::new(Guide::new(&subject.start, run.inputs.0.clone())));
    let subject = &subject;
    let route = &Route::new(&subject.start, run.inputs.0.clone(), &subject.classifier);
    let tasks = match reviewer.questions {
        Questions::All | Questions::Findings => pieces::tasks(subject, route, &run),
        Questions::Mends => Vec::new(),
    };
    let found = OnceLock::new();
    // The search for traps is the longest task, so it is begun first.
    reviewer.crew.share(1 + tasks.len(), &|number| {
        subject.with_budget(|budget| match number.checked_sub(1) {
            Some(task) => tasks[task].perform(subject, route, budget),
            None => _ = found.get_or_init(|| traps::find(subject, Some(route), budget)),
        })
    });
    if let Some(found) = found.get().filter(|_| reviewer.questions != Questions::Findings) {
        mends::of_traps(subject, found);
    }
}
