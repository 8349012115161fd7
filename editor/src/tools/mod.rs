//! Tools: small state machines that are fed pointer events in the level's coordinates.

mod capture;
mod drag;
mod eraser;
mod grid;
mod handles;
mod paint;
mod pen;
mod rectangle;
mod select;
mod shapes;
mod wand;

pub use capture::Capture;
pub use grid::is_stretchy;
pub use handles::{Frame, Handle, handle_tips, knobs, rings};
pub use pen::Pen;

use crate::paths::reshape::at_even_angle;
use crate::session::EditSession;
use crate::session::SNAP;
use triptych_core::Vec2;
use triptych_core::base::id::Id;
use triptych_core::base::math::{Rect, tidy};
use triptych_core::games::registry::Object;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELL, TerrainGrid};

/// A preview shows no more cells or objects than these, so that a vast one stays quick.
const MOST_PREVIEWED: usize = 12_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    pub at: Vec2,
    /// One point of the screen, in the level's pixels.
    pub pixel: f32,
    pub shift: bool,
    /// Turns snapping off.
    pub alt: bool,
    /// Snaps angles.
    pub ctrl: bool,
    /// In seconds.
    pub time: f64,
    /// The second press of a double click.
    pub double: bool,
    /// The level is made of cells: points snap to their middles and corners, and moves to whole ones.
    pub on_grid: bool,
}

impl Pointer {
    pub fn snap(&self, point: Vec2) -> Vec2 {
        self.snap_to(point, if self.on_grid { CELL / 2.0 } else { SNAP })
    }

    /// For the corner of an object, or a move of one.
    pub fn snap_whole(&self, point: Vec2) -> Vec2 {
        self.snap_to(point, if self.on_grid { CELL } else { SNAP })
    }

    fn snap_to(&self, point: Vec2, step: f32) -> Vec2 {
        tidy(if self.alt { point.round() } else { (point / step).round() * step })
    }

    pub fn snapped(&self) -> Vec2 {
        self.snap(self.at)
    }

    /// Snapped to the grid, or with Ctrl to an even angle from a place.
    pub fn snapped_from(&self, from: Option<Vec2>) -> Vec2 {
        from.filter(|_| self.ctrl).map_or(self.snapped(), |from| at_even_angle(from, self.at))
    }

    /// How near something must be to be picked.
    pub fn reach(&self) -> f32 {
        8.0 * self.pixel
    }

    pub fn is_on(&self, point: Vec2) -> bool {
        self.at.distance(point) <= self.reach()
    }

    /// Whether it is far enough from a press for that to be a drag, not a shaky click.
    pub fn has_left(&self, press: Vec2) -> bool {
        self.at.distance(press) > 3.0 * self.pixel
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Select,
    Brush,
    Eraser,
    Rectangle,
    Line,
    Ellipse,
    Fill,
    Scatter,
    Wand,
    Path,
}

impl ToolKind {
    /// The tools that a kind of game has.
    pub fn of(game: Kind) -> &'static [Self] {
        use ToolKind::*;
        match game.info().has_grid {
            true => &[Select, Wand, Brush, Eraser, Line, Rectangle, Ellipse, Fill, Scatter, Path],
            false => &[Select, Brush, Eraser, Rectangle, Line, Fill, Path],
        }
    }

    pub fn uses_brush(self) -> bool {
        !matches!(self, Self::Select | Self::Wand | Self::Eraser | Self::Path)
    }

    pub fn tool(self, game: Kind) -> Box<dyn Tool> {
        match self {
            Self::Eraser if game.info().has_grid => Box::new(eraser::Eraser::default()),
            _ if game.info().has_grid && self.uses_brush() => Box::new(grid::GridPaint::new(self)),
            Self::Ellipse | Self::Scatter => Box::new(grid::GridPaint::new(self)),
            Self::Wand => Box::new(wand::Wand::default()),
            Self::Select => Box::new(select::Select::default()),
            Self::Brush | Self::Line | Self::Fill | Self::Eraser => {
                Box::new(paint::Paint::new(self))
            }
            Self::Rectangle => Box::new(rectangle::Rectangle::default()),
            Self::Path => Box::new(Pen::default()),
        }
    }
}

/// What a tool shows of what a click would do.
#[derive(Default)]
pub struct Preview {
    /// Drawn translucent, as if they were this level's objects.
    pub ghost: Option<Level>,
    /// A dragged box, or what would be picked.
    pub outline: Option<Rect>,
    /// What would be erased.
    pub doomed: Option<Rect>,
    /// Where a point would go.
    pub dot: Option<Vec2>,
    pub handle: Option<Handle>,
    /// What would be selected.
    pub cells: triptych_core::base::grid::Grid<bool>,
    /// What the hand has drawn so far.
    pub stroke: Vec<Vec2>,
    /// A few words beside the outline.
    pub label: Option<String>,
}

/// Whether a tool has done its job, and the Select tool should take over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    Stay,
    Select,
}

pub trait Tool {
    fn kind(&self) -> ToolKind;

    fn press(&mut self, session: &mut EditSession, pointer: Pointer);

    /// The pointer has moved with the button held.
    fn drag(&mut self, session: &mut EditSession, pointer: Pointer);

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Then;

    /// Whether it is in the middle of a gesture.
    fn is_busy(&self) -> bool;

    /// Ends any gesture, keeping what it has done.
    fn finish(&mut self, session: &mut EditSession);

    /// Takes back the last part of a gesture, and says whether it has parts.
    fn step_back(&mut self, _session: &mut EditSession) -> bool {
        false
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview;

    /// What clicks, drags and modifiers do just now.
    fn hint(&self, session: &EditSession) -> &'static str;
}

/// Ends any gesture, the tool's or a field's, keeping what it has done.
pub fn settle(tool: &mut dyn Tool, session: &mut EditSession) {
    tool.finish(session);
    session.finish_field_edit();
}

pub fn choose(tool: &mut Box<dyn Tool>, kind: ToolKind, session: &mut EditSession) {
    settle(&mut **tool, session);
    *tool = kind.tool(session.tuning().kind());
}

/// Ends any gesture, restoring what it has changed, and returns the tool afresh.
pub fn abort(tool: &mut Box<dyn Tool>, session: &mut EditSession) {
    session.cancel();
    *tool = tool.kind().tool(session.tuning().kind());
}

/// The level with no objects but these, and its cells and layers empty.
pub(crate) fn empty_level_with(
    level: &Level,
    objects: impl IntoIterator<Item = (Id, Object)>,
) -> Level {
    let mut empty =
        Level { objects: objects.into_iter().collect(), ..Level::new("", level.settings.clone()) };
    empty.terrain = TerrainGrid::new(level.terrain.size());
    empty.layers = level.layers.clone();
    for layer in empty.layers.iter_mut() {
        (layer.tiles, layer.style.image) = Default::default();
    }
    empty
}

#[cfg(test)]
mod grid_tests;
#[cfg(test)]
mod material_tests;

#[cfg(test)]
mod tests;
