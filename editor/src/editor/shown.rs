//! The open level as it is played and drawn.

use std::cell::OnceCell;
use std::sync::Arc;
use triptych_core::games::platformer::PlatformerWorld;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::model::path::Routes;
use triptych_core::scene::Scene;
use triptych_core::schema;

pub(crate) struct Shown {
    /// The document's level, of which `level` is the clamped copy.
    source: Arc<Level>,
    pub level: Arc<Level>,
    pub game: Arc<Game>,
    pub routes: Routes,
    /// The level at rest, without its backdrop.
    pub layout: Scene,
    /// The level as play begins, once jump arcs have been asked for.
    pub start: OnceCell<PlatformerWorld>,
}

impl Shown {
    /// `before` is of an earlier version. When `hurried`, jump arcs go on meeting that version.
    pub fn new(source: &Arc<Level>, game: &Game, before: Option<Self>, hurried: bool) -> Self {
        let level = match &before {
            Some(before) => source.clamped_since(&before.source, &before.level),
            None => source.clamped(),
        };
        let game = Game { tuning: schema::clamped(&game.tuning), ..game.clone() };
        let mut layout = Scene::default();
        level.draw_layout(&game.tuning, &mut layout);
        Self {
            source: source.clone(),
            routes: level.routes(),
            level: Arc::new(level),
            game: Arc::new(game),
            layout,
            start: before.filter(|_| hurried).map(|before| before.start).unwrap_or_default(),
        }
    }
}
