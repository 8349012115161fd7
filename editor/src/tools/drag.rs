//! What dragging each kind of handle does to a level.

use super::{Frame, Handle, Pointer};
use crate::paths::reshape::{self, ANGLE_STEP};
use crate::session::{Floating, Selection, keep_symmetry, path_mut, transform};
use std::sync::Arc;
use triptych_core::base::math::Rect;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::schema::{self, Pair, ValueMut};
use triptych_core::{Affine2, Vec2};

pub struct Drag {
    /// What was taken hold of. With nothing, a box is dragged.
    pub handle: Option<Handle>,
    pub from: Vec2,
    pub to: Vec2,
    pub moved: bool,
    /// A curve was taken hold of whose path was selected already, so it is bent and not moved.
    pub bends: bool,
    /// The level and the selection that the drag began with.
    pub level: Arc<Level>,
    pub selection: Selection,
    pub floating: Option<Floating>,
}

impl Drag {
    /// The level as the drag has left it.
    pub fn outcome(&self, cx: Context, selection: &Selection, pointer: Pointer) -> Option<Level> {
        let (travel, mut level) = (pointer.at - self.from, cx.level.clone());
        let slide_by = |by: Vec2| {
            let axis = if travel.x.abs() > travel.y.abs() { Vec2::X } else { Vec2::Y };
            Some(transform(
                cx,
                selection,
                Affine2::from_translation(if pointer.shift { by * axis } else { by }),
            ))
        };
        let slide = |anchor: Vec2| slide_by(pointer.snap(anchor + travel) - anchor);
        match self.handle? {
            Handle::Point((id, index)) if pointer.ctrl => {
                let points = &cx.level.path(Some(id))?.points;
                let neighbour = points.get(index.checked_sub(1).unwrap_or(1)).map(|point| point.at);
                return slide_by(pointer.snapped_from(neighbour) - points.get(index)?.at);
            }
            Handle::Curve(id, segment, t) if self.bends => {
                reshape::bend(path_mut(&mut level, id)?, segment, t, travel)?
            }
            Handle::Mover => return slide(cx.level.path(selection.only())?.first()?),
            Handle::Attachment(id, index) => {
                let at = *cx.level.objects.get(id)?.attachments(cx).get(index)?;
                level.objects.get_mut(id)?.move_attachment(index, pointer.snap(at + travel) - at);
            }
            Handle::Point((id, index)) => {
                return slide(cx.level.path(Some(id))?.points.get(index)?.at);
            }
            Handle::Curve(id, ..) => return slide(cx.level.path(Some(id))?.first()?),
            Handle::Object(id) if cx.level.objects.get(id)?.stands_in_cells() => {
                let corner = cx.level.objects.get(id)?.bounds(cx).min;
                return slide_by(pointer.snap_whole(corner + travel) - corner);
            }
            Handle::Tip(id) => level.objects.get_mut(id)?.set_tip(pointer.snapped(), cx.tuning),
            Handle::Object(id) => return slide(cx.level.objects.get(id)?.bounds(cx).centre()),
            Handle::Corner(corner) => return self.resized(cx, selection, corner, pointer),
            Handle::Heading(_) | Handle::Link(_) | Handle::Cells | Handle::Edge(_) => return None,
            Handle::Rotor => {
                let centre = selection.bounds(cx)?.centre();
                let angle = (self.from - centre)
                    .try_normalize()?
                    .angle_to((pointer.at - centre).try_normalize()?);
                let angle =
                    if pointer.alt { angle } else { (angle / ANGLE_STEP).round() * ANGLE_STEP };
                return Some(transform(
                    cx,
                    selection,
                    Affine2::from_angle_translation(angle, centre)
                        * Affine2::from_translation(-centre),
                ));
            }
            Handle::Tangent((id, index), side) => {
                let path = path_mut(&mut level, id)?;
                let point = path.points.get_mut(index)?;
                let (at, was_corner) = (point.at, point.corner);
                // Its handles are taken as they are, before a new corner would drop automatic ones.
                let handles = path.handles(index).map(Some);
                let point = &mut path.points[index];
                ([point.handle_in, point.handle_out], point.corner) =
                    (handles, was_corner || pointer.shift);
                reshape::set_handle(path, index, side, pointer.snapped_from(Some(at)) - at)?;
            }
            Handle::Ring(index) => {
                let radius = pointer.snap(Vec2::X * pointer.at.distance(level.size() / 2.0)).x;
                let key = level.kind().info().rings.get(index)?;
                schema::set(&mut *level.settings, key, radius)?;
                schema::clamp(&mut *level.settings);
            }
            Handle::Place(index) => {
                let mut number = 0..;
                schema::walk_mut(&mut *level.settings, &mut |_, value| {
                    if let ValueMut::Pair(place, Pair::Place) = value
                        && number.next() == Some(index)
                    {
                        *place = pointer.snap(*place + travel);
                    }
                });
            }
        }
        keep_symmetry(&mut level, cx.level, &selection.objects);
        Some(level)
    }

    fn resized(
        &self,
        cx: Context,
        selection: &Selection,
        corner: usize,
        pointer: Pointer,
    ) -> Option<Level> {
        let frame = Frame::of(cx, selection, pointer.pixel)?;
        let (held, fixed) =
            (frame.bounds.corners()[corner], frame.bounds.corners()[(corner + 2) % 4]);
        let to = pointer.snap(held + pointer.at - self.from);
        if let Some(id) = frame.stretches {
            let mut level = cx.level.clone();
            let object = level.objects.get_mut(id)?;
            object.stretch(Rect::between(fixed, to), cx);
            // It may have taken a size of its own, such as a whole number of columns.
            let size = object.bounds(cx).size();
            let by = fixed + (to - fixed).signum() * size / 2.0 - object.bounds(cx).centre();
            if object.pinned_to(cx).is_none() {
                object.transform(Affine2::from_translation(by));
            }
            return Some(level);
        }
        let (was, is) = (held - fixed, to - fixed);
        let free = Vec2::select(was.cmpeq(Vec2::ZERO), Vec2::ONE, is / was);
        let scale =
            if pointer.shift { Vec2::splat(is.dot(was) / was.length_squared()) } else { free };
        let by = Affine2::from_scale_angle_translation(scale, 0.0, fixed - fixed * scale);
        by.is_finite().then(|| transform(cx, selection, by))
    }
}
