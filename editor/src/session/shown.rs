//! The open level as it is played and drawn.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};
use triptych_core::base::id::Id;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::path::Routes;
use triptych_core::model::plan::Plan;
use triptych_core::model::titles::Titles;

pub struct Shown {
    /// The document's level, of which `level` is the clamped copy.
    source: Arc<Level>,
    pub level: Arc<Level>,
    pub game: Arc<Game>,
    pub routes: Routes,
    pub plan: Plan,
    /// The paths that each wave follows.
    pub wave_paths: BTreeMap<Id, Vec<Id>>,
    titles: OnceLock<Titles>,
}

impl Shown {
    /// Given `before`, of an earlier version, its routes cost what has changed since.
    pub fn new(source: &Arc<Level>, game: &Game, before: Option<Self>) -> Self {
        let (level, routes, mut wave_paths);
        if let Some(before) = before {
            level = source.clamped_since(&before.source, &before.level);
            (routes, wave_paths) =
                (level.routes_since(&before.level, before.routes), before.wave_paths);
            level
                .objects
                .changed_ids(&before.level.objects)
                .for_each(|id| _ = wave_paths.remove(&id));
        } else {
            level = source.clamped();
            (routes, wave_paths) = (level.routes(), BTreeMap::new());
        }
        let game = Arc::new(Game { tuning: game.tuning.clamped(), ..game.clone() });
        let plan = level.plan(&game.tuning, &routes);
        for (id, wave) in plan.waves.keys().filter_map(|id| Some((*id, level.objects.get(*id)?))) {
            wave_paths
                .entry(id)
                .or_insert_with(|| wave.paths().into_iter().map(|(path, _)| path).collect());
        }
        Self {
            source: source.clone(),
            level: Arc::new(level),
            game,
            routes,
            plan,
            wave_paths,
            titles: OnceLock::new(),
        }
    }

    pub fn titles(&self) -> &Titles {
        self.titles.get_or_init(|| Titles::new(self.context(), &self.plan))
    }

    pub fn context(&self) -> Context<'_> {
        Context { level: &self.level, tuning: &self.game.tuning }
    }
}
