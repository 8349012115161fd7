//! The path tool: clicks out a curve, and edits one that is there.

use super::select::Select;
use super::{Handle, Pointer, Preview, Then, Tool, ToolKind, empty_level_with};
use crate::paths::freehand::{self, Sample};
use crate::session::EditSession;
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::base::math::tidy;
use triptych_core::model::path::{End, Path, Point};

#[derive(Default)]
pub struct Pen {
    /// The path that is being drawn. All of it is one gesture.
    drawing: Option<Id>,
    /// Where the button went down on the newest point; dragging pulls its handles out.
    pulling: Option<triptych_core::Vec2>,
    /// The freehand stroke, while the button is down.
    stroke: Vec<Sample>,
    /// Whether the path had no points when it was taken up.
    is_new: bool,
    done: bool,
    editing: Select,
}

impl Pen {
    /// Adds a path with no points, in the open gesture, and is ready to draw it.
    pub fn begin(session: &mut EditSession, id: Id) -> Self {
        let path = Path { name: session.unused_name("Path"), ..Path::default() };
        // On a grid it is a patrol or a lift's way, which is taken slowly, there and back.
        let path =
            if session.has_grid() { Path { speed: 1.6, end: End::GoBack, ..path } } else { path };
        session.add(id, path.into());
        Self { drawing: Some(id), is_new: true, ..Self::default() }
    }

    fn path<'a>(&self, session: &'a EditSession) -> Option<&'a Path> {
        session.level()?.path(self.drawing)
    }

    fn path_mut<'a>(&self, session: &'a mut EditSession) -> Option<&'a mut Path> {
        let id = self.drawing?;
        session.edit_level()?.objects.get_mut(id)?.get_mut()
    }

    /// Only what belongs to a selected path is edited; anywhere else a new path begins.
    fn handle(session: &EditSession, pointer: Pointer) -> Option<Handle> {
        let handle = Handle::under(session, &session.selection, pointer)?;
        match handle {
            Handle::Point((id, _)) | Handle::Tangent((id, _), _) | Handle::Curve(id, ..)
                if session.selection.objects.contains(&id) =>
            {
                Some(handle)
            }
            _ => None,
        }
    }
}

/// What a click does to the path that is being drawn. Says whether that ends it.
fn click(path: &mut Path, pointer: Pointer) -> bool {
    if path.points.len() > 2 && path.first().is_some_and(|first| pointer.is_on(first)) {
        path.closed = true;
        path.end = End::Loop;
        return true;
    }
    if path.last().is_some_and(|last| pointer.is_on(last) || pointer.snapped() == last) {
        return true;
    }
    if path.points.len() < limits::PATH_POINTS {
        let at = pointer.snapped_from(path.last());
        path.points.push(Point { corner: pointer.shift, ..Point::smooth(at) });
    }
    false
}

impl Tool for Pen {
    fn kind(&self) -> ToolKind {
        ToolKind::Path
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        if self.drawing.is_none() {
            match Self::handle(session, pointer) {
                Some(handle @ Handle::Curve(..)) => {
                    return self.editing.insert(session, handle, pointer);
                }
                Some(_) => return self.editing.press(session, pointer),
                None => {
                    let id = session.new_id();
                    *self = Self::begin(session, id);
                }
            }
        }
        if session.pen.freehand && self.path(session).is_some_and(|path| path.points.is_empty()) {
            return self.stroke = vec![(pointer.at, pointer.time)];
        }
        self.done = self.path_mut(session).is_none_or(|path| click(path, pointer));
        self.pulling = (!self.done).then_some(pointer.at);
    }

    fn drag(&mut self, session: &mut EditSession, pointer: Pointer) {
        self.editing.drag(session, pointer);
        if !self.stroke.is_empty() {
            self.stroke.push((pointer.at, pointer.time));
        }
        if self.pulling.is_some_and(|press| !pointer.is_on(press))
            && let Some(point) = self.path_mut(session).and_then(|path| path.points.last_mut())
        {
            let out = tidy(pointer.snapped_from(Some(point.at)) - point.at);
            (point.handle_in, point.handle_out) = ((!point.corner).then(|| tidy(-out)), Some(out));
        }
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) -> Then {
        if self.editing.is_busy() {
            let untouched = !session.project.history.in_gesture();
            self.editing.release(session, pointer);
            // A click on an open path's last point takes it up again.
            let is_loose_end = |&(id, index): &(Id, usize)| {
                session.level().and_then(|level| level.path(Some(id))).is_some_and(|path| {
                    !path.closed
                        && index + 1 == path.points.len()
                        && pointer.is_on(path.points[index].at)
                })
            };
            if untouched && session.selection.points.len() == 1 {
                self.drawing = session
                    .selection
                    .points
                    .first()
                    .copied()
                    .filter(is_loose_end)
                    .map(|(id, _)| id);
                session.selection.points.retain(|_| self.drawing.is_none());
            }
        }
        /// How far a freehand path may stray from the stroke, in points of the screen.
        const TOLERANCE: f32 = 7.0;
        let (stroke, keeps_pace) = (std::mem::take(&mut self.stroke), session.pen.keeps_pace);
        if let Some(drawn) = freehand::fit(&stroke, TOLERANCE * pointer.pixel, keeps_pace)
            && let Some(path) = self.path_mut(session)
        {
            let end = if drawn.closed { drawn.end } else { path.end };
            let speed = if keeps_pace { drawn.speed } else { path.speed };
            *path = Path { name: path.name.clone(), end, speed, ..drawn };
            self.done = true;
        }
        self.pulling = None;
        if !self.done {
            return Then::Stay;
        }
        self.finish(session);
        Then::Select
    }

    fn is_busy(&self) -> bool {
        self.drawing.is_some() || self.editing.is_busy()
    }

    fn finish(&mut self, session: &mut EditSession) {
        self.editing.finish(session);
        if self.path(session).is_some_and(|path| path.points.is_empty()) {
            session.cancel();
        } else if let Some(id) = self.drawing {
            if self.is_new {
                session.suit_end(id);
            }
            session.commit("path");
        }
        *self = Self::default();
    }

    fn step_back(&mut self, session: &mut EditSession) -> bool {
        self.path_mut(session).map(|path| path.points.pop()).is_some()
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Preview {
        if self.editing.is_busy() {
            return self.editing.preview(session, pointer);
        }
        if session.pen.freehand && self.path(session).is_some_and(|path| path.points.is_empty()) {
            return Preview {
                stroke: self.stroke.iter().map(|(at, _)| *at).collect(),
                ..Preview::default()
            };
        }
        if let (Some(level), Some(path), Some(id)) =
            (session.level(), self.path(session), self.drawing)
        {
            let mut next = path.clone();
            if self.pulling.is_none() {
                click(&mut next, pointer);
            }
            return Preview {
                dot: next.last(),
                ghost: Some(empty_level_with(level, [(id, next.into())])),
                ..Preview::default()
            };
        }
        let handle = Self::handle(session, pointer);
        let dot = match handle {
            Some(Handle::Curve(id, segment, t)) => session
                .level()
                .and_then(|level| Some(level.path(Some(id))?.curves().nth(segment)?.at(t))),
            Some(_) => None,
            None => Some(pointer.snapped()),
        };
        Preview { dot, handle: handle.filter(|_| dot.is_none()), ..Preview::default() }
    }

    fn hint(&self, session: &EditSession) -> &'static str {
        match self.drawing {
            _ if session.pen.freehand && !self.editing.is_busy() => {
                "Drag: draw a path freehand · End where you began: close it · Esc: cancel"
            }
            Some(_) => {
                "Click: point · Shift-click: corner · Ctrl: even angle · Drag: handles · First point: close · Enter or double-click: end · Backspace: drop the last · Esc: cancel"
            }
            None if self.editing.is_busy() => self.editing.hint(session),
            None => {
                "Click: begin a path · On the selected path: click the curve to add a point, or its last point to go on"
            }
        }
    }
}
