//! What the settings of a kind of object must tell. All that the editor needs follows from it.

use crate::base::id::{Id, Link};
use crate::base::math::{HitBox, Rect, tidy};
use crate::games::platformer::sim::entity::{DrawContext, EntityId, Spawn, SpawnContext};
use crate::games::platformer::sim::level_state::LevelState;
use crate::games::platformer::{CELL, Patrol, PlatformerSettings};
use crate::games::registry::ObjectKind;
use crate::model::check::Report;
use crate::model::game::Tuning;
use crate::model::object::{Context, Placed, Preset, move_places};
use crate::model::path::{Routes, Track};
use crate::scene::Scene;
use crate::schema::{Fields, Target};
use glam::{Affine2, Vec2};
use std::collections::BTreeMap;

/// The registry gives this to every kind, from its `at` setting.
pub trait Located {
    /// The middle of its first cell.
    fn at(&self) -> Vec2;
}

pub trait CellObject: Located + Spawn + Fields + 'static {
    fn offered() -> Vec<Preset>;

    fn species(&self) -> Option<ObjectKind> {
        None
    }

    /// Its size in cells, rightward and downward.
    fn cells(&self) -> Vec2 {
        Vec2::ONE
    }

    /// Takes about this size in cells, if it can have any other.
    fn take_cells(&mut self, _cells: Vec2) {}

    fn patrol(&self) -> Option<&Patrol> {
        None
    }

    fn patrol_mut(&mut self) -> Option<&mut Patrol> {
        None
    }

    /// From its middle to the far end of its range, if it has one.
    fn range(&self) -> Option<Vec2> {
        None
    }

    fn take_range(&mut self, _range: Vec2) {}

    /// -1 or 1, if it faces left or right.
    fn facing(&self) -> Option<f32> {
        None
    }

    fn face_about(&mut self) {}

    /// What it can be linked to, and its links.
    fn links(&self) -> Option<(Target, &[Link])> {
        None
    }

    fn relink(&mut self, _other: Id) {}

    fn problems(&self, _report: &mut Report) {}

    /// The cells that it takes up where it is placed.
    #[inline]
    fn body(&self) -> HitBox {
        HitBox::of(Rect::at(self.at() - CELL / 2.0, self.cells() * CELL))
    }
}

impl<T: CellObject> Placed for T {
    fn presets(_: &Tuning) -> Vec<Preset> {
        T::offered()
    }

    fn name(&self) -> &str {
        ""
    }

    fn variety(&self) -> Option<ObjectKind> {
        self.species()
    }

    fn bounds(&self, cx: Context) -> Rect {
        let first = cx.level.path(self.pinned_to(cx)).and_then(|path| path.first());
        Rect::at(first.unwrap_or(self.at()) - CELL / 2.0, self.cells() * CELL)
    }

    fn tip(&self, cx: Context) -> Option<Vec2> {
        let to = self.patrol().filter(|own| cx.level.path(own.path).is_none()).map(|own| own.to);
        Some(self.at() + to.or(self.range())?)
    }

    fn set_tip(&mut self, to: Vec2) {
        let range = tidy(to - self.at());
        if let Some(patrol) = self.patrol_mut() {
            patrol.to = range;
        }
        self.take_range(range);
    }

    fn links_to(&self) -> Option<Target> {
        Some(self.links()?.0)
    }

    fn linked(&self) -> Vec<Id> {
        self.links().into_iter().flat_map(|(_, links)| links).flatten().copied().collect()
    }

    fn toggle_link(&mut self, other: Id) {
        self.relink(other);
    }

    fn draw(&self, cx: Context, scene: &mut Scene) {
        let (ids, partners, state) = (&BTreeMap::new(), &BTreeMap::new(), &LevelState::default());
        let theme = PlatformerSettings::of(cx.level).sheet();
        let drawing = DrawContext {
            level_data: None,
            state,
            heroes: &[],
            blend: 1.0,
            theme,
            may_leave: true,
            editing: true,
        };
        self.spawn(&SpawnContext {
            cx,
            id: None,
            ids,
            partners,
            routes: &Routes::new(),
            known: &[],
        })
        .draw(EntityId(0), &drawing, scene);
    }

    fn transform(&mut self, by: Affine2) {
        // It keeps its shape, so it is its middle that goes where it is sent, as near as whole
        // cells allow.
        let spread = (self.cells() - 1.0) * CELL / 2.0;
        let slip = ((by.transform_vector2(spread) - spread) / CELL).trunc() * CELL;
        move_places(self, Affine2::from_translation(slip) * by);
        if by.matrix2 == Affine2::IDENTITY.matrix2 {
            return;
        }
        if let Some(own) = self.patrol_mut() {
            own.to = tidy(by.transform_vector2(own.to));
        }
        if let Some(range) = self.range() {
            self.take_range(by.transform_vector2(range));
        }
        if by.matrix2.x_axis.x < 0.0 {
            self.face_about();
        }
    }

    fn stretch(&mut self, to: Rect, _: Context) {
        self.take_cells((to.size() / CELL).round().clamp(Vec2::ONE, Vec2::splat(super::LONGEST)));
    }

    fn pinned_to(&self, cx: Context) -> Link {
        self.patrol()?.path.filter(|id| cx.level.path(Some(*id)).is_some_and(|path| !path.relative))
    }

    fn detours(&self, cx: Context) -> Vec<Track> {
        let unpinned = self.patrol().filter(|_| self.pinned_to(cx).is_none());
        unpinned
            .and_then(|patrol| patrol.track(cx, &Routes::new(), self.at()))
            .into_iter()
            .collect()
    }

    fn pieces(&self) -> usize {
        (self.cells().element_product() + self.range().map_or(0.0, |range| range.length() / CELL))
            as usize
    }

    fn heading(&self) -> Option<Vec2> {
        self.facing().map(|way| Vec2::X * way)
    }

    fn turn_round(&mut self) {
        self.face_about();
    }

    fn check(&self, _: Context, report: &mut Report) {
        self.problems(report);
    }
}
