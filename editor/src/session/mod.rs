//! What is being edited: the project, the open level, the selection and the brush.
//!
//! Tools and commands work on this, and need no window.

mod arrange;
mod brush;
mod cells;
mod clipboard;
mod dropped_asset;
mod entries;
mod layers;
mod levels;
mod materials;
mod paint_cells;
mod paths;
mod resize;
mod shown;
mod stamps;
mod visibility;
pub mod waves;

pub use crate::project::selection::{PointRef, Selection};
pub use arrange::transform;
pub use brush::{Brush, BrushTarget};
pub use cells::Floating;
pub use clipboard::Snippet;
pub use materials::material_brush;
pub use paint_cells::{NoCells, PaintCells};
pub use paths::{PenOptions, keep_symmetry, path_mut};
pub use resize::{Loss, content_bounds};
pub use shown::Shown;
pub use triptych_core::base::grid::Turn;
pub use visibility::Absent;

use crate::project::Project;
use crate::project::document::Document;
use crate::project::history::StepView;
use std::cell::RefCell;
use std::collections::HashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use triptych_core::base::grid::Grid;
use triptych_core::base::id::{Id, Link};
use triptych_core::base::limits;
use triptych_core::base::math::{Rect, Ticks};
use triptych_core::base::rng::Rng;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::object_index::ObjectIndex;
use triptych_core::model::patch::Patch;
use triptych_core::model::terrain::Terrain;
use triptych_core::{SmolStr, Vec2};

/// Things snap to multiples of this, in pixels.
pub const SNAP: f32 = 8.0;

/// How the scatter tool strews.
pub struct Scatter {
    /// In cells.
    pub radius: u32,
    /// In percent.
    pub density: u32,
}

pub struct EditSession {
    pub project: Project,
    /// The open level's file. The level may be unreadable or gone.
    pub open: SmolStr,
    pub selection: Selection,
    pub brush: Option<Brush>,
    /// The brush that was last in hand on each layer.
    brushes: BTreeMap<Link, Brush>,
    /// The selection as the open gesture found it, with the layer that was chosen.
    selected_before: Option<(Selection, Link)>,
    /// The art layer that tools work on. With none, they work on terrain and objects.
    pub layer: Link,
    /// Whether the art over selected terrain is moved, copied and deleted with it.
    takes_art: bool,
    pub scatter: Scatter,
    pub pen: PenOptions,
    /// The part of the level that the canvas shows.
    pub view: Rect,
    /// Where the timeline is.
    pub moment: Ticks,
    pub absent: Absent,
    /// While there are any, only these objects are shown.
    pub solo: BTreeSet<Id>,
    pub paint_cells: Arc<dyn PaintCells>,
    /// Across a freehand brush, in pixels.
    pub brush_size: f32,
    /// What to call the open gesture, if a field of the inspector has opened it.
    pub field_edit: Option<String>,
    /// It follows the open level whenever it is asked, so that no edit need tell it.
    index: RefCell<ObjectIndex>,
    /// Cells that were last put down, with the level and the selection that this left.
    floating: Option<(Floating, Level, Grid<bool>)>,
    /// How far a resize has moved everything, until the view has followed.
    pub shifted: Vec2,
    pub rng: Rng,
}

impl EditSession {
    pub fn new(project: Project, open: Option<SmolStr>, rng: Rng) -> Self {
        let brush = Object::presets(&project.document().game.tuning).into_iter().next();
        let brush = brush.map(|preset| Brush::Preset(Box::new(preset.object)));
        let has_grid = project.document().game.tuning.kind().info().has_grid;
        let brush = if has_grid { Some(Patch::of_terrain(Terrain::Solid).into()) } else { brush };
        let mut session = Self {
            project,
            open: open.unwrap_or_default(),
            selection: Selection::default(),
            brush,
            brushes: BTreeMap::new(),
            selected_before: None,
            layer: None,
            takes_art: true,
            scatter: Scatter { radius: 2, density: 25 },
            pen: PenOptions::default(),
            view: Rect::default(),
            moment: 0,
            absent: Absent::default(),
            solo: BTreeSet::new(),
            paint_cells: Arc::new(NoCells),
            brush_size: 60.0,
            field_edit: None,
            index: RefCell::default(),
            floating: None,
            shifted: Vec2::ZERO,
            rng,
        };
        session.tidy();
        let materials = &session.document().game.materials;
        let solid = materials.iter().find(|(_, material)| material.terrain.get() == Terrain::Solid);
        session.brush = solid.and_then(|(id, _)| session.material_brush(id)).or(session.brush);
        session
    }

    pub fn document(&self) -> &Document {
        self.project.document()
    }

    pub fn tuning(&self) -> &Tuning {
        &self.document().game.tuning
    }

    pub fn level(&self) -> Option<&Arc<Level>> {
        self.document().level(&self.open)
    }

    pub fn context(&self) -> Option<Context<'_>> {
        Some(Context { level: self.level()?, tuning: self.tuning() })
    }

    /// The open level, or a clamped copy of it, without the objects that are neither near an area
    /// nor selected, and without those that are not shown. A level that does not scroll is all near.
    pub fn near(&self, level: &Level, area: Rect) -> Level {
        let Some(cx) = self.context().filter(|_| level.kind().info().scrolls) else {
            return self.only_shown(level.clone());
        };
        let (mut index, selected) =
            (self.index.borrow_mut(), self.selection.objects.iter().copied());
        index.update(cx);
        let objects = index.near(Context { level, ..cx }, area, selected);
        self.only_shown(Level { objects, ..level.clone() })
    }

    pub fn finish_field_edit(&mut self) {
        if let Some(label) = self.field_edit.take() {
            self.commit(&label);
        }
    }

    /// Begins a gesture, unless one is open, and gives the level to change.
    pub fn edit_level(&mut self) -> Option<&mut Level> {
        self.level()?;
        self.selected_before.get_or_insert_with(|| (self.selection.clone(), self.layer));
        self.project.history.edit().level_mut(&self.open)
    }

    /// Ends the gesture. `label` completes "Undo …".
    pub fn commit(&mut self, label: &str) {
        self.commit_shifted(label, Vec2::ZERO);
    }

    /// As [`Self::commit`], for a gesture that has moved everything in the level.
    fn commit_shifted(&mut self, label: &str, shift: Vec2) {
        // If the gesture has deleted it, undo is to open it again.
        let level = self.open.clone();
        self.follow_edit();
        self.tidy();
        let before = self.selected_before.take().filter(|(before, _)| *before != self.selection);
        let selections =
            before.map(|before| Arc::new([before, (self.selection.clone(), self.layer)]));
        self.project.history.commit_at(label, StepView { level, shift, selections });
        self.shifted += shift;
    }

    /// What follows from the open gesture is part of its step.
    fn follow_edit(&mut self) {
        let before = self.project.history.before().and_then(|it| it.level(&self.open));
        let is_edited =
            |before: &&Arc<Level>| self.level().is_some_and(|it| !Arc::ptr_eq(it, before));
        let (before, game) = (before.filter(is_edited).cloned(), self.document().game.clone());
        if let Some(before) = before
            && let Some(level) = self.project.history.edit().level_mut(&self.open)
        {
            level.follow_edit(&before, &game.tuning);
            level.outline.keep_only(|id| level.objects.contains(id));
        }
    }

    pub fn cancel(&mut self) {
        self.project.history.cancel();
        if let Some((before, _)) =
            self.selected_before.take().filter(|(_, layer)| *layer == self.layer)
        {
            self.selection.cells = before.cells;
        }
        self.tidy();
    }

    pub fn undo(&mut self) {
        self.cancel();
        let view = self.project.history.undo();
        self.go_to(view.unwrap_or_default(), false);
    }

    pub fn redo(&mut self) {
        self.cancel();
        let view = self.project.history.redo();
        self.go_to(view.unwrap_or_default(), true);
    }

    fn go_to(&mut self, StepView { level, shift, selections }: StepView, forward: bool) {
        if level == self.open {
            self.shifted += if forward { shift } else { -shift };
        } else if self.document().files.contains_key(&level) {
            self.open_level(&level);
        }
        // A selection that has been made since is the designer's, and stays.
        if let Some([before, after]) = selections.as_deref() {
            let ((left, _), (reached, layer)) =
                if forward { (before, after) } else { (after, before) };
            if *left == self.selection && *layer == self.layer {
                self.selection = reached.clone();
            }
        }
        self.tidy();
    }

    pub fn open_level(&mut self, name: &SmolStr) {
        if self.open != *name {
            self.open = name.clone();
            (self.selection, self.solo, self.absent, self.moment) = Default::default();
            // A material's brush is made for one level's layers.
            let material = self.brush.as_ref().and_then(Brush::material);
            self.brush = material.and_then(|id| self.material_brush(id)).or(self.brush.take());
        }
    }

    /// Lets go of whatever is no longer there.
    pub fn tidy(&mut self) {
        let document = self.project.document();
        if !document.files.contains_key(&self.open) && !document.game.levels.contains(&self.open) {
            self.open = document.game.levels.first().cloned().unwrap_or_default();
        }
        if self.layer.is_some() && self.art_layer().is_none() {
            self.choose_layer(None);
        }
        let is_gone = |(noun, id)| self.project.document().game.tuning.entry(noun, id).is_none();
        self.brush
            .take_if(|brush| matches!(brush, Brush::Preset(it) if it.entry().is_some_and(is_gone)));
        let materials = &self.project.document().game.materials;
        self.brush.take_if(|brush| brush.material().is_some_and(|id| !materials.contains(id)));
        let level = self.project.document().level(&self.open);
        self.solo.retain(|id| level.is_some_and(|level| level.objects.contains(*id)));
        self.selection.keep_within(self.project.document().level(&self.open).map(Arc::as_ref));
    }

    pub fn has_path_selected(&self) -> bool {
        let is_path = |id: &Id| self.level().is_some_and(|level| level.path(Some(*id)).is_some());
        self.selection.objects.iter().any(is_path)
    }

    pub fn new_id(&mut self) -> Id {
        Id::random(&mut self.rng)
    }

    /// Adds and selects an object in the open gesture, unless the level is full.
    pub fn add(&mut self, id: Id, object: Object) {
        if let Some(level) = self.edit_level().filter(|level| level.objects.len() < limits::OBJECTS)
        {
            level.objects.insert(id, object);
            self.selection = Selection::of([id]);
        }
    }

    /// "Path 3": the first such name that no object in the level has.
    pub fn unused_name(&self, stem: &str) -> SmolStr {
        let objects = self.level().into_iter().flat_map(|level| level.objects.iter());
        first_free_name(stem, objects.map(|(_, object)| object.name()))
    }
}

/// "Path 3": the first such name that is not taken.
fn first_free_name<'a>(stem: &str, taken: impl Iterator<Item = &'a str>) -> SmolStr {
    let taken = HashSet::<_>::from_iter(taken);
    let mut names = (1..).map(|number| triptych_core::format_smolstr!("{stem} {number}"));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}
