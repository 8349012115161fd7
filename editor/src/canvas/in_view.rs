//! The part of the level that is in view, so that a frame costs what it shows.

use crate::session::{EditSession, Shown};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;

pub struct Seen {
    /// With the objects that are in or near the view, and those that are selected.
    pub level: Level,
    /// That level at rest, without its backdrop.
    pub layout: Scene,
    whole: Arc<Level>,
    area: Rect,
    selected: BTreeSet<Id>,
}

#[derive(Default)]
pub struct InView(Option<Rc<Seen>>);

impl InView {
    /// It is worked out again only after an edit, or once the view has moved some way.
    pub fn follow(&mut self, session: &EditSession, shown: &Shown, view: Rect) -> Rc<Seen> {
        let scrolls = shown.level.kind().info().scrolls;
        self.0.take_if(|seen| {
            let fits = seen.area.encloses(view) && seen.area.size().x < 2.0 * view.size().x;
            let is_outrun = scrolls && !(fits && seen.selected == session.selection.objects);
            is_outrun || !Arc::ptr_eq(&seen.whole, &shown.level)
        });
        let see = || {
            let (area, mut layout) = (view.grown(view.size() / 8.0), Scene::default());
            let level = session.near(&shown.level, area);
            level.draw_layout(&shown.game.tuning, &mut layout);
            let (whole, selected) = (shown.level.clone(), session.selection.objects.clone());
            Rc::new(Seen { level, layout, whole, area, selected })
        };
        self.0.get_or_insert_with(see).clone()
    }
}
