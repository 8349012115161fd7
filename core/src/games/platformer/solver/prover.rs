//! The search and the bound together, as the solver's interface has them.

use super::budget::Budget;
use super::guide::Guide;
use super::quest::Quest;
use super::refute::{self, Finding};
use super::search::{ArchiveSearch, Effort, FoundRun};
use super::tighten::tighten;
use crate::games::platformer::PlatformerWorld;
use crate::games::platformer::sim::entity::EntityId;
use crate::sim::input::Input;
use crate::sim::simulation::{Simulation, Status};
use crate::sim::solver::{Aim, Extent, GoOn, Refutation, Search, SolveRequest};
use std::sync::{Arc, OnceLock};

/// For setting the game's variables, before the search for a way out begins.
const GATHERING: Effort = Effort { ticks: 20_000_000, patience: 25 };

pub struct Prover {
    search: ArchiveSearch<'static>,
    portal: Option<EntityId>,
    effort: Effort,
    /// Set at once, unless the request is to gather first.
    has_gathered: OnceLock<()>,
    /// Why no proof will be found, though the level can perhaps be won in its game.
    hindrance: OnceLock<String>,
}

impl Prover {
    pub fn new(start: PlatformerWorld, request: &SolveRequest) -> Self {
        let level_data = &**start.level_data;
        let portal = level_data.objects().find(|(_, id, _)| request.aim == Aim::Portal(*id));
        let portal = portal.map(|(entity, ..)| entity);
        let quest = match request.aim {
            Aim::Win => Quest::win(),
            Aim::Survey => Quest::survey(),
            Aim::Portal(_) => Quest::leave(Vec::from_iter(portal), level_data),
        };
        let hint = Some(request.hint.clone()).filter(|hint| !hint.is_empty() && !request.gathers);
        let guide = hint.map(|hint| Arc::new(Guide::new(&start, hint)));
        let search = ArchiveSearch::on(start, Quest { guide, hands_on: request.gathers, ..quest });
        let has_gathered = if request.gathers { OnceLock::new() } else { OnceLock::from(()) };
        let effort = Effort { patience: request.patience.unwrap_or(u64::MAX), ..Effort::ENDLESS };
        Self { search, portal, effort, has_gathered, hindrance: OnceLock::new() }
    }

    /// Goes on past deaths from now on, which it otherwise does only once it is stuck.
    pub(crate) fn spend_lives(&self) {
        self.search.archive().spends_lives = true;
    }

    /// Shows the search the run that has done most, which it then goes on from before any other.
    fn gather(&self, budget: &mut Budget) {
        let quest = Quest { is_greedy: false, hands_on: true, ..Quest::survey() };
        let survey = ArchiveSearch::on(self.search.start.clone(), quest);
        // A survey is never met.
        _ = survey.run(0, GATHERING, budget);
        self.search.follow(&survey.archive().best_so_far(), budget);
    }
}

impl Search for Prover {
    fn limit_memory(&self, bytes: usize) {
        self.search.limit_memory(bytes);
    }

    /// What else the bound shows goes to the search.
    fn refute(&self, go_on: GoOn) -> Option<Refutation> {
        let (start, budget) = (&self.search.start, &mut Budget::new(go_on));
        if let Some(portal) = self.portal {
            return refute::portal_out_of_reach(start, portal, budget);
        }
        match refute::examine(start, budget)? {
            Finding::NeedsDeath => self.spend_lives(),
            Finding::NeedsOtherLevel(why) => _ = self.hindrance.set(why),
            Finding::Impossible(why) => return Some(why),
        }
        None
    }

    fn hindrance(&self) -> Option<&str> {
        self.hindrance.get().map(String::as_str)
    }

    fn extent(&self) -> Extent {
        self.search.archive().extent(&self.search.classifier)
    }

    fn is_busy(&self) -> bool {
        self.search.is_busy()
    }

    fn work(&self, seed: u64, go_on: GoOn) -> Option<Vec<Input>> {
        let budget = &mut Budget::new(go_on);
        self.has_gathered.get_or_init(|| self.gather(budget));
        let FoundRun { inputs, world } = self.search.run(seed, self.effort, budget).ok()?;
        // A shorter run must hand on what this one has gathered.
        let gathered = world.kept().variables;
        let hands_on = |world: &PlatformerWorld| {
            world.status() == Status::Running || world.kept().variables == gathered
        };
        let quest =
            self.search.quest.clone().only(|world| !self.search.quest.hands_on || hands_on(world));
        Some(tighten(&self.search.start, &self.search.classifier, &quest.judge, inputs, budget))
    }
}
