//! What the editor needs from anything that can be placed in a level.

use crate::base::id::{Id, Link};
use crate::base::math::{Rect, Ticks, tidy};
use crate::games::registry::{Object, ObjectKind};
use crate::model::check::Report;
use crate::model::game::Tuning;
use crate::model::level::Level;
use crate::model::path::Track;
use crate::scene::Scene;
use crate::schema::{self, Fields, Pair, ValueMut};
use glam::{Affine2, Vec2};
use smol_str::SmolStr;
use std::any::Any;

/// What an object's links lead to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub level: &'a Level,
    pub tuning: &'a Tuning,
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

pub trait Placed: Fields + Any {
    /// What the palette offers of this kind.
    fn presets(tuning: &Tuning) -> Vec<Preset>
    where
        Self: Sized;

    /// The designer's name for it; may be empty.
    fn name(&self) -> &str;

    /// What it is called, where a setting tells more than its kind does.
    fn variety(&self) -> Option<ObjectKind> {
        None
    }

    fn bounds(&self, cx: Context) -> Rect;

    /// Whether tools leave it alone.
    fn is_locked(&self, _cx: Context) -> bool {
        false
    }

    /// The far end of its patrol or its range, which the designer can drag.
    fn tip(&self, _cx: Context) -> Option<Vec2> {
        None
    }

    fn set_tip(&mut self, _to: Vec2) {}

    /// What it can be linked to by dragging, if anything.
    fn links_to(&self) -> Option<schema::Target> {
        None
    }

    fn linked(&self) -> Vec<Id> {
        Vec::new()
    }

    /// Makes a link, or undoes one that is there.
    fn toggle_link(&mut self, _other: Id) {}

    /// Whether a point is on what is drawn of it, and not just within its bounds.
    fn covers(&self, point: Vec2, cx: Context) -> bool {
        self.bounds(cx).contains(point)
    }

    /// Draws it at rest.
    fn draw(&self, cx: Context, scene: &mut Scene);

    /// Moves, flips, turns or scales its place in the level.
    fn transform(&mut self, by: Affine2);

    /// Makes its bounds about this rectangle.
    fn stretch(&mut self, to: Rect, cx: Context);

    /// The path that decides where it stands, which must move if it is to.
    fn pinned_to(&self, _cx: Context) -> Link {
        None
    }

    /// The ways that it will really take, where they are not its paths as drawn.
    fn detours(&self, _cx: Context) -> Vec<Track> {
        Vec::new()
    }

    /// How many things it becomes in play.
    fn pieces(&self) -> usize {
        1
    }

    /// The way that it sets off, if that can be turned round.
    fn heading(&self) -> Option<Vec2> {
        None
    }

    fn turn_round(&mut self) {}

    /// Brings its other settings into line with one that the designer has just changed.
    fn follow_edit(&mut self, _before: &Self)
    where
        Self: Sized,
    {
    }

    /// When it appears, if that can be set.
    fn start(&self) -> Option<Ticks> {
        None
    }

    /// Reports what ranges and links cannot tell.
    fn check(&self, _cx: Context, _report: &mut Report) {}
}

/// Transforms every field that is described as a place.
pub fn move_places(settings: &mut (impl Fields + ?Sized), by: Affine2) {
    schema::walk_mut(settings, &mut |_, value| {
        if let ValueMut::Pair(place, Pair::Place) = value {
            *place = tidy(by.transform_point2(*place));
        }
    });
}
