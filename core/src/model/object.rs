//! What the editor needs from anything that can be placed in a level.

use crate::base::id::{Id, Link};
use crate::base::math::{HitBox, Rect, tidy};
use crate::games::registry::Object;
use crate::model::check::Report;
use crate::model::game::Tuning;
use crate::model::level::Level;
use crate::model::path::{End, Routes, Track};
use crate::model::patrol::Patrol;
use crate::model::terrain::{CELL, CELLS};
use crate::scene::Scene;
use crate::schema::{self, Field, Fields, Pair, Target, ValueMut};
use glam::{Affine2, Vec2};
use smol_str::SmolStr;

/// What an object's links lead to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectKind {
    /// As the command line reports it.
    pub name: &'static str,
    pub label: &'static str,
}

/// An object ready to be placed, as the palette offers it.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub label: SmolStr,
    pub picture: SmolStr,
    pub object: Object,
}

impl Preset {
    pub fn new(label: &str, picture: &'static str, object: impl Into<Object>) -> Self {
        Self { label: label.into(), picture: SmolStr::new_static(picture), object: object.into() }
    }
}

/// The most cells that an object can be wide or tall, or reach.
pub const MOST_CELLS: f32 = 200.0;

/// The defaults suit an object that stands in cells. The fields with the keys `name`, `at` and
/// `patrol` are its name, the middle of its first cell, and its patrol.
pub trait Placed: Fields {
    /// What the palette offers of this kind.
    fn presets(tuning: &Tuning) -> Vec<Preset>
    where
        Self: Sized;

    /// The designer's name for it; may be empty.
    fn name(&self) -> &str {
        schema::get(self, "name").map_or("", SmolStr::as_str)
    }

    /// What it is called, where a setting tells more than its kind does.
    fn variety(&self) -> Option<ObjectKind> {
        None
    }

    /// What tells it from others of its kind, while it has no name.
    fn description(&self, _tuning: &Tuning) -> Option<String> {
        None
    }

    /// The noun and the id of the library's entry that it is one of.
    fn entry(&self) -> Option<(&'static str, Id)> {
        None
    }

    /// Whether it only marks out an area. It is picked by its edge, and what is in it as usual.
    fn is_outline(&self) -> bool {
        false
    }

    /// Whether the cells and the objects within it go along when it is dragged.
    fn holds_contents(&self) -> bool {
        false
    }

    #[inline]
    fn at(&self) -> Vec2 {
        schema::get(self, "at").copied().unwrap_or_default()
    }

    /// Its size in cells, rightward and downward.
    fn cells(&self) -> Vec2 {
        Vec2::ONE
    }

    /// Takes about this size in cells, if it can have any other.
    fn set_cells(&mut self, _cells: Vec2) {}

    /// The cells that it takes up where it is placed.
    #[inline]
    fn body(&self) -> HitBox {
        HitBox::of(Rect::at(self.at() - CELL / 2.0, self.cells() * CELL))
    }

    fn bounds(&self, cx: Context) -> Rect {
        let first = cx.level.path(self.pinned_to(cx)).and_then(|path| path.first());
        Rect::at(first.unwrap_or(self.at()) - CELL / 2.0, self.cells() * CELL)
    }

    /// Whether a point is on what is drawn of it, and not just within its bounds.
    fn covers(&self, point: Vec2, cx: Context) -> bool {
        self.bounds(cx).contains(point)
    }

    /// Whether tools leave it alone.
    fn is_locked(&self, _cx: Context) -> bool {
        false
    }

    /// From its middle to the far end of its range, if it has one.
    fn range(&self) -> Option<Vec2> {
        None
    }

    fn set_range(&mut self, _range: Vec2) {}

    /// The far end of its patrol or its range, which the designer can drag.
    fn tip(&self, cx: Context) -> Option<Vec2> {
        let patrol = patrol(self).filter(|patrol| cx.level.path(patrol.path).is_none());
        Some(self.at() + patrol.map(|patrol| patrol.to).or(self.range())?)
    }

    fn set_tip(&mut self, to: Vec2, _tuning: &Tuning) {
        let range = tidy(to - self.at());
        patrol_mut(self).into_iter().for_each(|patrol| patrol.to = range);
        self.set_range(range);
    }

    /// What it can be linked to by dragging, if anything.
    fn links_to(&self) -> Option<Target> {
        None
    }

    /// Whether a link from it would mean anything.
    fn wants_links(&self, _tuning: &Tuning) -> bool {
        self.links_to().is_some()
    }

    /// Makes a link, or undoes one that is there.
    fn toggle_link(&mut self, _other: Id) {}

    /// Draws it at rest, unless its game draws it as the entity that it spawns.
    fn draw_at_rest(&self, _cx: Context, _scene: &mut Scene) {}

    /// Moves, flips, turns or scales its place in the level.
    fn transform(&mut self, by: Affine2) {
        // It keeps its shape, so it is its middle that goes where it is sent, as near as whole
        // cells allow.
        let spread = (self.cells() - 1.0) * CELL / 2.0;
        let slip = ((by.transform_vector2(spread) - spread) / CELL).trunc() * CELL;
        move_places(self, Affine2::from_translation(slip) * by);
        if by.matrix2 == Affine2::IDENTITY.matrix2 {
            return;
        }
        if let Some(patrol) = patrol_mut(self) {
            patrol.to = tidy(by.transform_vector2(patrol.to));
        }
        if let Some(range) = self.range() {
            self.set_range(by.transform_vector2(range));
        }
        if by.matrix2.x_axis.x < 0.0 {
            self.turn_round();
        }
    }

    /// Makes its bounds about this rectangle.
    fn stretch(&mut self, to: Rect, _cx: Context) {
        self.set_cells((to.size() / CELL).round().clamp(Vec2::ONE, Vec2::splat(MOST_CELLS)));
    }

    /// The path that decides where it stands, which must move if it is to.
    fn pinned_to(&self, cx: Context) -> Link {
        patrol(self)?.path.filter(|id| cx.level.path(Some(*id)).is_some_and(|path| !path.relative))
    }

    /// The ways that it will really take, where they are not its paths as drawn.
    fn detours(&self, cx: Context) -> Vec<Track> {
        let unpinned = patrol(self).filter(|_| self.pinned_to(cx).is_none());
        Vec::from_iter(unpinned.and_then(|patrol| patrol.track(cx, &Routes::new(), self.at())))
    }

    /// How many things it becomes in play.
    fn pieces(&self) -> usize {
        let reach = self.range().map_or(0.0, |range| range.length() / CELL);
        (self.cells().element_product() + reach) as usize
    }

    /// The way that it sets off, if that can be turned round.
    fn heading(&self) -> Option<Vec2> {
        None
    }

    fn turn_round(&mut self) {}

    /// It is about to be added to a level from the palette. Returns the object that it replaces.
    fn on_placed(&mut self, _level: &Level) -> Link {
        None
    }

    /// Whether a designer places one and goes on to something else, and does not place many.
    fn is_placed_singly(&self) -> bool {
        false
    }

    /// Brings its other settings into line with one that the designer has just changed.
    fn follow_edit(&mut self, _before: &Self)
    where
        Self: Sized,
    {
    }

    /// After the designer has changed it from `before`, gives back room that it took from others.
    /// One that stood on the ground and has been given another height keeps its foot there.
    fn keep_clear(&mut self, before: &Object, cx: Context) {
        let grown = (self.cells().y - before.cells().y) * CELL;
        let under = CELLS.cell_at(before.at() + Vec2::Y * before.cells().y * CELL);
        let stood = cx.level.terrain.get(under).row().is_floor();
        if stood && self.at() == before.at() && !self.is_outline() {
            move_places(self, Affine2::from_translation(Vec2::NEG_Y * grown));
        }
    }

    /// The paths that it follows, each with what it follows it for.
    fn paths(&self) -> Vec<(Id, String)> {
        paths_among(self.fields())
    }

    /// The end that suits a path which has just been drawn for it, if it minds.
    fn end_for(&self, _path: Id, _cx: Context) -> Option<End> {
        None
    }

    /// The middles of what is attached to it, which the designer can drag.
    fn attachments(&self, _cx: Context) -> Vec<Vec2> {
        Vec::new()
    }

    fn move_attachment(&mut self, _index: usize, _by: Vec2) {}

    /// Reports what ranges and links cannot tell.
    fn check(&self, _cx: Context, _report: &mut Report) {}

    /// Blanks the words that only its designer reads, before the game is shipped.
    fn remove_notes(&mut self) {}
}

fn patrol(object: &(impl Placed + ?Sized)) -> Option<&Patrol> {
    schema::get(object, "patrol")
}

fn patrol_mut(object: &mut (impl Placed + ?Sized)) -> Option<&mut Patrol> {
    schema::get_mut(object, "patrol")
}

// This and `move_places` take the fields, so that each object does not get a copy of them.
fn paths_among(fields: Vec<Field<schema::Value>>) -> Vec<(Id, String)> {
    let mut paths = Vec::new();
    for field in fields {
        schema::walk_value(field.label, field.value, &mut |label, value| {
            if let schema::Value::Link(Some(id), Target::Path(_)) = value {
                paths.push((*id, label.to_lowercase()));
            }
        });
    }
    paths
}

/// Transforms every field that is described as a place.
pub fn move_places(settings: &mut (impl Fields + ?Sized), by: Affine2) {
    #[inline(never)]
    fn among(fields: Vec<Field<ValueMut>>, by: Affine2) {
        for field in fields {
            schema::walk_value_mut(field.label, field.value, &mut |_, value| {
                if let ValueMut::Pair(place, Pair::Place) = value {
                    *place = tidy(by.transform_point2(*place));
                }
            });
        }
    }
    among(settings.fields_mut(), by);
}
