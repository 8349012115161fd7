//! The open level as it is played and drawn.

use std::collections::BTreeMap;
use std::sync::Arc;
use triptych_core::base::id::Id;
use triptych_core::base::math::Ticks;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::path::Routes;

pub struct Shown {
    /// The document's level, of which `level` is the clamped copy.
    source: Arc<Level>,
    pub level: Arc<Level>,
    pub game: Arc<Game>,
    pub routes: Routes,
    /// When each object appears, of those for which that can be set.
    pub starts: BTreeMap<Id, Ticks>,
}

impl Shown {
    /// Given `before`, of an earlier version, it costs what has changed since.
    pub fn new(source: &Arc<Level>, game: &Game, before: Option<Self>) -> Self {
        let (level, routes, mut starts, changed);
        if let Some(before) = before {
            level = source.clamped_since(&before.source, &before.level);
            (routes, starts) = (level.routes_since(&before.level, before.routes), before.starts);
            changed = Vec::from_iter(level.objects.changed_ids(&before.level.objects));
        } else {
            level = source.clamped();
            (routes, starts, changed) = (level.routes(), BTreeMap::new(), level.objects.ids());
        }
        for id in changed {
            starts.remove(&id);
            starts.extend(level.objects.get(id).and_then(|object| Some((id, object.start()?))));
        }
        let game = Arc::new(Game { tuning: game.tuning.clamped(), ..game.clone() });
        Self { source: source.clone(), level: Arc::new(level), game, routes, starts }
    }

    pub fn context(&self) -> Context<'_> {
        Context { level: &self.level, tuning: &self.game.tuning }
    }
}
