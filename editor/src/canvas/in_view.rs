//! The part of the level that is in view, so that a frame costs what it shows.

use crate::session::{Absent, EditSession, Shown};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::titles::Titles;
use triptych_core::scene::Scene;

pub struct Seen {
    /// With the objects that are shown and in or near the view, and those that are selected.
    pub level: Level,
    /// That level at rest, without its backdrop.
    pub layout: Scene,
    /// The selected waves at rest, to be seen beside a preview.
    pub selected_layout: Scene,
    /// Only if it has paths, which are labelled.
    pub titles: Titles,
    whole: Arc<Level>,
    area: Rect,
    /// The selected objects and those shown alone, and what is absent, when it was worked out.
    chosen: [BTreeSet<Id>; 2],
    absent: Absent,
}

#[derive(Default)]
pub struct InView(Option<Rc<Seen>>);

fn draw_at_rest(ids: &BTreeSet<Id>, cx: Context, opacity: f32, scene: &mut Scene) {
    let first = scene.items.len();
    ids.iter().filter_map(|id| cx.level.objects.get(*id)).for_each(|it| it.draw_at_rest(cx, scene));
    scene.fade_from(first, opacity);
}

impl InView {
    /// It is worked out again only after an edit, or once the view has moved some way.
    pub fn follow(&mut self, session: &EditSession, shown: &Shown, view: Rect) -> Rc<Seen> {
        let (scrolls, selected) = (shown.level.kind().info().scrolls, &session.selection.objects);
        self.0.take_if(|seen| {
            let fits = seen.area.encloses(view) && seen.area.size().x < 2.0 * view.size().x;
            let is_alike = seen.chosen.each_ref() == [selected, &session.solo]
                && seen.absent == session.absent;
            (scrolls && !fits) || !is_alike || !Arc::ptr_eq(&seen.whole, &shown.level)
        });
        let see = || {
            let (area, absent) = (view.grown(view.size() / 8.0), session.absent.clone());
            let (level, tuning) = (session.near(&shown.level, area), &shown.game.tuning);
            let (mut layout, mut selected_layout, mut present) =
                (Scene::default(), Scene::default(), level.clone());
            let cx = Context { level: &level, tuning };
            draw_at_rest(&absent.faded, cx, 0.25, &mut layout);
            for id in absent.faded.iter().filter(|id| shown.plan.waves.contains_key(id)) {
                present.objects.remove(*id);
            }
            present.draw_layout(tuning, &mut layout);
            if !shown.plan.waves.is_empty() {
                draw_at_rest(selected, cx, 0.5, &mut selected_layout);
            }
            let titled = if scrolls { cx } else { shown.context() };
            let titles = if level.paths().next().is_some() {
                Titles::new(titled, &shown.plan)
            } else {
                Titles::default()
            };
            let (whole, chosen) = (shown.level.clone(), [selected.clone(), session.solo.clone()]);
            Rc::new(Seen { level, layout, selected_layout, titles, whole, area, chosen, absent })
        };
        self.0.get_or_insert_with(see).clone()
    }
}
