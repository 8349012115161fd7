//! The select tool: picks, boxes, and takes hold of handles.

use super::drag::Drag;
use super::{Handle, Pointer, Preview, Then, Tool, ToolKind};
use crate::session::{EditSession, Selection};
use triptych_core::base::grid::Area;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::patch::Scope;
use triptych_core::model::path::Path;
use triptych_core::model::terrain::CELL;
use triptych_core::{IVec2, Vec2};

#[derive(Default)]
pub struct Select {
    drag: Option<Drag>,
}

fn toggle<T: Ord>(set: &mut std::collections::BTreeSet<T>, member: T) {
    if !set.remove(&member) {
        set.insert(member);
    }
}

/// Selects what was clicked, keeping a selection that it is part of so that all can be dragged.
fn pick(selection: &mut Selection, handle: Option<Handle>, adding: bool) {
    match handle {
        Some(Handle::Point(point)) if adding => {
            toggle(&mut selection.points, point);
            selection.objects.insert(point.0);
        }
        Some(Handle::Point(point)) if !selection.points.contains(&point) => {
            *selection = Selection::of_points([point])
        }
        Some(Handle::Object(id) | Handle::Curve(id, ..)) => {
            selection.points.clear();
            if adding {
                toggle(&mut selection.objects, id);
            } else if !selection.objects.contains(&id) {
                *selection = Selection::of([id]);
            }
        }
        Some(Handle::Place(_)) => *selection = Selection::default(),
        _ => {}
    }
}

/// The points of selected paths in a box; or else the objects; or else any points.
pub fn boxed(cx: Context, before: &Selection, area: Rect) -> Selection {
    let points = |only_selected: bool| {
        let paths =
            cx.level.paths().filter(|(id, _)| !only_selected || before.objects.contains(id));
        let points = paths.flat_map(|(id, path)| {
            path.points.iter().enumerate().map(move |(index, point)| ((id, index), point.at))
        });
        Selection::of_points(points.filter(|(_, at)| area.contains(*at)).map(|(point, _)| point))
    };
    let caught = cx.level.objects.iter().filter(|(_, object)| match object.get::<Path>() {
        Some(_) => area.encloses(object.bounds(cx)),
        None => area.touches(object.bounds(cx)) && !object.is_locked(cx),
    });
    let choices = [points(true), Selection::of(caught.map(|(id, _)| id)), points(false)];
    choices.into_iter().find(|choice| !choice.is_empty()).unwrap_or_default()
}

/// As [`Handle::under`], but within selected cells it is those that are taken hold of.
fn handle_under(session: &EditSession, pointer: Pointer) -> Option<Handle> {
    let handle = Handle::under(session, &session.selection, pointer);
    let goes_along = matches!(handle, Some(Handle::Object(id)) if session.selection.objects.contains(&id) && !session.selection.cells.is_empty());
    let on_cells =
        goes_along || session.selection.cells.get(session.grid_transform().cell_at(pointer.at));
    if on_cells && !pointer.shift { Some(Handle::Cells) } else { handle }
}

/// The object under the pointer, if this one can be linked to it.
fn link_target(cx: Context, from: Id, at: Vec2) -> Option<(Id, Rect)> {
    let target = cx.level.objects.get(from)?.links_to()?;
    let able = cx
        .level
        .objects
        .iter()
        .filter(|(id, other)| *id != from && target.allows(other.kind().name));
    let under =
        able.map(|(id, other)| (id, other.bounds(cx))).filter(|(_, bounds)| bounds.contains(at));
    under.min_by(|a, b| a.1.size().element_product().total_cmp(&b.1.size().element_product()))
}

/// The level's rectangle with one side or corner dragged to the pointer.
fn with_edge(level: &Level, side: IVec2, pointer: Pointer) -> Rect {
    let (room, to) =
        (Rect::of_size(level.size()), Pointer { alt: false, ..pointer }.snap_whole(pointer.at));
    let (least, most) =
        (Vec2::splat(CELL), Vec2::splat(CELL * triptych_core::base::limits::CELLS as f32));
    Rect {
        min: Vec2::select(
            side.cmplt(IVec2::ZERO),
            to.clamp(room.max - most, room.max - least),
            room.min,
        ),
        max: Vec2::select(side.cmpgt(IVec2::ZERO), to.clamp(least, most), room.max),
    }
}

fn has_room_selected(session: &EditSession) -> bool {
    let only = session.selection.only().zip(session.level());
    only.and_then(|(id, level)| level.objects.get(id)).is_some_and(|object| object.holds_contents())
}

impl Select {
    /// Adds a point to a path, and takes hold of it.
    pub fn insert(&mut self, session: &mut EditSession, handle: Handle, pointer: Pointer) {
        let Handle::Curve(id, segment, t) = handle else { return };
        let split = |path: &mut Path| path.split(segment, t).map(|index| path.points[index].at);
        let Some(at) = session.change_points(id, split).flatten() else { return session.cancel() };
        // In a symmetric path, its mirror image may have come before it.
        let points = session
            .level()
            .and_then(|level| level.path(Some(id)))
            .map_or(&[][..], |path| &path.points);
        let index = (segment + 1..points.len())
            .find(|index| points[*index].at == at)
            .unwrap_or(segment + 1);
        session.selection = Selection::of_points([(id, index)]);
        self.begin(session, Some(Handle::Point((id, index))), pointer);
    }

    fn begin(&mut self, session: &EditSession, handle: Option<Handle>, pointer: Pointer) {
        let (from, selection) = (pointer.at, session.selection.clone());
        self.drag = session.level().map(|level| Drag {
            handle,
            from,
            to: from,
            moved: false,
            bends: false,
            level: level.clone(),
            selection,
            floating: (handle == Some(Handle::Cells)).then(|| session.lift()).flatten(),
        });
    }
}

impl Tool for Select {
    fn kind(&self) -> ToolKind {
        ToolKind::Select
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        let handle = handle_under(session, pointer);
        let bends = matches!((handle, session.only_path()), (Some(Handle::Curve(id, ..)), Some((only, _))) if id == only);
        pick(&mut session.selection, handle, pointer.shift);
        match handle {
            Some(handle @ Handle::Curve(..)) if pointer.double => {
                self.insert(session, handle, pointer)
            }
            Some(Handle::Point(point)) if pointer.double => {
                session.selection = Selection::of_points([point]);
                session.toggle_corners();
            }
            Some(Handle::Heading(id)) => {
                if let Some(object) =
                    session.edit_level().and_then(|level| level.objects.get_mut(id))
                {
                    object.turn_round();
                }
                session.commit("heading");
            }
            _ => {
                self.begin(session, handle, pointer);
                self.drag.iter_mut().for_each(|drag| drag.bends = bends);
            }
        }
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        let Some(drag) =
            self.drag.as_mut().filter(|drag| drag.moved || pointer.has_left(drag.from))
        else {
            return;
        };
        let room = match (drag.handle, session.context()) {
            (Some(Handle::Object(id)), Some(cx)) if !drag.moved && !pointer.alt => {
                let object = cx.level.objects.get(id).filter(|object| object.holds_contents());
                object
                    .map(|object| object.bounds(cx))
                    .filter(|_| session.selection.only().is_some())
            }
            _ => None,
        };
        if let Some(room) = room.filter(|_| session.layer.is_none()) {
            session.selection = session.boxed_cells(room.grown(Vec2::NEG_ONE));
            session.selection.add(&drag.selection);
            drag.floating = session.lift();
        }
        (drag.to, drag.moved) = (pointer.at, true);
        let cx = Context { level: &drag.level, tuning: session.tuning() };
        if let Some(floating) = drag.floating.clone() {
            let by = session.grid_transform().cell_at(pointer.at)
                - session.grid_transform().cell_at(drag.from);
            session.carry(floating, &drag.level, by);
        } else if drag.handle.is_none() {
            let area = Rect::between(drag.from, drag.to);
            let mut caught = boxed(cx, &drag.selection, area);
            let of_chosen_path =
                caught.points.iter().any(|(path, _)| drag.selection.objects.contains(path));
            if session.has_grid() && !of_chosen_path {
                caught = session.boxed_cells(area);
            }
            if pointer.shift {
                caught.add(&drag.selection);
            }
            session.selection = caught;
            session.drop_unpickable();
        } else if let Some(level) = drag.outcome(cx, &session.selection, pointer) {
            session.replace_level(level);
        }
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Then {
        match (
            self.drag.as_ref().filter(|drag| drag.moved).and_then(|drag| drag.handle),
            session.context(),
        ) {
            (Some(Handle::Link(from)), Some(cx))
                if let Some((to, _)) = link_target(cx, from, pointer.at) =>
            {
                if let Some(linker) =
                    session.edit_level().and_then(|level| level.objects.get_mut(from))
                {
                    linker.toggle_link(to);
                }
            }
            (Some(Handle::Edge(side)), Some(cx)) => {
                let size = with_edge(cx.level, side, pointer).size();
                session.resize_level(size, (-side).max(IVec2::ZERO).as_vec2());
            }
            _ => {}
        }
        if let Some(drag) = self.drag.as_ref().filter(|drag| !drag.moved && !pointer.shift) {
            // A plain click narrows the selection to what was clicked, be that nothing.
            if matches!(
                drag.handle,
                None | Some(
                    Handle::Point(_) | Handle::Object(_) | Handle::Curve(..) | Handle::Cells
                )
            ) {
                session.selection = Selection::default();
                let handle = if drag.handle == Some(Handle::Cells) {
                    handle_under(session, pointer)
                } else {
                    drag.handle
                };
                pick(&mut session.selection, handle, false);
            }
        }
        self.finish(session);
        Then::Stay
    }

    fn is_busy(&self) -> bool {
        self.drag.is_some()
    }

    fn finish(&mut self, session: &mut EditSession) {
        let Some(drag) = self.drag.take() else { return };
        // A room's contents were selected only to be carried.
        if drag.floating.is_some() && drag.handle != Some(Handle::Cells) {
            session.selection = drag.selection;
        }
        session.commit(match drag.handle {
            _ if !drag.moved => "new point",
            Some(Handle::Tangent(..) | Handle::Tip(_)) => "handle",
            Some(Handle::Curve(..)) if drag.bends => "bend",
            Some(Handle::Link(_)) => "link",
            Some(Handle::Corner(_)) => "resize",
            Some(Handle::Rotor) => "rotate",
            _ => "move",
        });
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview {
        let Some(cx) = session.context() else { return Preview::default() };
        if let Some(drag) = &self.drag {
            let (outline, counted) = match drag.handle {
                None if drag.moved && session.selection.cells.is_empty() => {
                    (Some(Rect::between(drag.from, drag.to)), false)
                }
                None if drag.moved => {
                    let cells = [drag.from, drag.to].map(|at| session.grid_transform().cell_at(at));
                    (
                        Some(
                            session.grid_transform().rect(
                                Area::between(cells[0], cells[1]).intersect(session.extent()),
                            ),
                        ),
                        true,
                    )
                }
                Some(Handle::Link(from)) => {
                    (link_target(cx, from, pointer.at).map(|(_, bounds)| bounds), false)
                }
                Some(Handle::Edge(side)) => (Some(with_edge(cx.level, side, pointer)), true),
                _ => (None, false),
            };
            let cells = outline
                .filter(|_| counted)
                .map(|rect| (rect.size() / session.grid_transform().cell).round());
            let is_boxing = drag.handle.is_none() && session.scope() == Scope::TerrainAndArt;
            let has_art = is_boxing && !session.art_over_selection().is_empty();
            let art = if has_art { ", with its art" } else { "" };
            let label = cells.map(|cells| format!("{} × {}{art}", cells.x, cells.y));
            return Preview { outline, label, handle: drag.handle, ..Preview::default() };
        }
        let handle = handle_under(session, pointer);
        let outline = match handle {
            Some(Handle::Object(id)) if !session.selection.objects.contains(&id) => {
                cx.level.objects.get(id).map(|object| object.bounds(cx))
            }
            Some(Handle::Place(index)) => triptych_core::schema::places(&*cx.level.settings)
                .get(index)
                .map(|at| Rect::centred(*at, Vec2::splat(64.0))),
            _ => None,
        };
        Preview { outline, handle, ..Preview::default() }
    }

    fn hint(&self, session: &EditSession) -> &'static str {
        match self.drag.as_ref().map(|drag| drag.handle) {
            Some(Some(Handle::Tangent(..))) => {
                "Shift: move this handle alone · Ctrl: even angle · Alt: no snapping · Esc: cancel"
            }
            Some(Some(Handle::Corner(_))) => {
                "Shift: keep proportions · Alt: no snapping · Esc: cancel"
            }
            Some(Some(Handle::Link(_))) => {
                "Let go on what it is to work to link it, or to undo that link · Esc: cancel"
            }
            Some(Some(Handle::Edge(_) | Handle::Cells)) => "Esc: cancel",
            Some(Some(_)) => "Shift: along one axis · Alt: no snapping · Esc: cancel",
            _ if session.has_path_selected() => {
                "Drag points or handles · Drag the curve: bend it · Ctrl: even angles · Double-click the curve: new point · Double-click a point: corner · Drag a box: several points"
            }
            _ if has_room_selected(session) => {
                "Drag its edge: move it with all that is in it · Alt-drag or arrows: only its outline · Corners: resize"
            }
            _ if !session.selection.cells.is_empty() => {
                "Drag or arrows: move · X, Y, Z: flip, rotate · Shift-drag: add · Delete: empty"
            }
            _ if session.has_grid() => {
                "Click: select · Drag: move, or box cells · Drag the level's edge: resize · Right-drag: take as brush"
            }
            _ => {
                "Click: select · Shift-click: add · Drag: move, or box · Corners: resize · Right-click: take as brush"
            }
        }
    }
}
