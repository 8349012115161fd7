//! What one search is after. Proving a level, and each question of a review, is one of these.

use super::guide::Guide;
use crate::base::math::Pos;
use crate::base::rng::Rng;
use crate::games::platformer::sim::entity::EntityId;
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::{Mode, PlatformerWorld};
use crate::sim::simulation::{Simulation, Status};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Open,
    /// The try has done what it must not, and ends.
    Failed,
    Met,
}

impl Verdict {
    pub fn of(is_met: bool) -> Self {
        if is_met { Self::Met } else { Self::Open }
    }
}

/// Called after each tick of a try.
pub type Judge<'a> = Arc<dyn Fn(&mut PlatformerWorld) -> Verdict + Send + Sync + 'a>;

/// May change the terrain round the hero. It returns how many cells it has changed.
pub type TerrainMove<'a> = &'a (dyn Fn(&mut PlatformerWorld, &mut Rng) -> u8 + Sync);

#[derive(Clone)]
pub struct Quest<'a> {
    pub judge: Judge<'a>,
    /// It goes after every treasure and whatever else can be collected, needed or not.
    pub is_greedy: bool,
    /// It takes the game's variables to matter, though no rule of this level looks at them.
    pub hands_on: bool,
    /// Where it ends, if that is not at a goal.
    pub ends: Vec<Pos>,
    /// What it is not steered to.
    pub shunned: Vec<EntityId>,
    /// It goes on past deaths from the first, and not only after many tries.
    pub spends_lives: bool,
    pub guide: Option<Arc<Guide>>,
    /// With the most cells that one run may change.
    pub edits: Option<(TerrainMove<'a>, u8)>,
}

impl<'a> Quest<'a> {
    pub fn until(judge: impl Fn(&mut PlatformerWorld) -> Verdict + Send + Sync + 'a) -> Self {
        let (is_greedy, hands_on, ends, shunned, spends_lives, guide, edits) = Default::default();
        let judge = Arc::new(judge);
        Self { judge, is_greedy, hands_on, ends, shunned, spends_lives, guide, edits }
    }

    /// To leave by one of these portals.
    pub fn leave(portals: Vec<EntityId>, level_data: &LevelData) -> Self {
        let ends = portals.iter().map(|id| level_data.reach(*id).middle()).collect();
        let judge = move |world: &mut PlatformerWorld| {
            Verdict::of(matches!(world.hero().mode, Mode::Leaving(by) if portals.contains(&by)))
        };
        Self { ends, ..Self::until(judge) }
    }

    /// The same, in runs of which `is_allowed` holds at every tick.
    pub fn only(self, is_allowed: impl Fn(&PlatformerWorld) -> bool + Send + Sync + 'a) -> Self {
        let judge = self.judge.clone();
        let judge = move |world: &mut PlatformerWorld| match is_allowed(world) {
            true => judge(world),
            false => Verdict::Failed,
        };
        Self { judge: Arc::new(judge), ..self }
    }

    pub fn win() -> Self {
        Self::until(|world| Verdict::of(world.status() == Status::Won))
    }

    /// It is never met, and only finds where the hero can go.
    pub fn survey() -> Self {
        Self { is_greedy: true, ..Self::until(|_| Verdict::Open) }
    }
}

pub fn is_dying(world: &PlatformerWorld) -> bool {
    matches!(world.hero().mode, Mode::Dying(_))
}
