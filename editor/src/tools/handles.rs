//! What can be taken hold of on the canvas, and which of those is under the pointer.

use super::Pointer;
use crate::session::{EditSession, PointRef, Selection};
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::object::Context;
use triptych_core::model::path::Path;
use triptych_core::schema::{self, Field, Value};
use triptych_core::{IVec2, Vec2, vec2};

/// How far from one of the level's own places it can be grabbed, in pixels.
const PLACE_REACH: f32 = 28.0;
/// The corner of a room or a zone that its name is shown in, in points of the screen.
const NAME_TAG: Vec2 = vec2(72.0, 28.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// A point's handle: 0 in, 1 out.
    Tangent(PointRef, usize),
    Point(PointRef),
    /// A corner of the selection's frame, clockwise from the top left.
    Corner(usize),
    Rotor,
    /// The knob by which a selected path is moved.
    Mover,
    /// Something that is attached to an object, such as a part of a boss.
    Attachment(Id, usize),
    /// The arrow that shows which way an object sets off. A click turns it round.
    Heading(Id),
    /// A place on a path: the segment, and how far along it.
    Curve(Id, usize, f32),
    /// One of the level's own places, such as the hero's start.
    Place(usize),
    /// The knob on one of the level's own circles, such as the edge of a start area.
    Ring(usize),
    Object(Id),
    /// The far end of an object's patrol or range.
    Tip(Id),
    /// The knob from which a link is dragged onto another object.
    Link(Id),
    /// The selected cells, with the objects that go along.
    Cells,
    /// A side of a level of cells, as the way that it faces.
    Edge(IVec2),
}

/// The knobs that the selected objects have, and where.
pub fn knobs(cx: Context, selection: &Selection, pixel: f32) -> Vec<(Handle, Vec2)> {
    const MOST: usize = 16;
    let chosen = selection
        .objects
        .iter()
        .filter(|_| selection.cells.is_empty() && selection.objects.len() <= MOST);
    let knobs_of = |(id, object): (Id, &Object)| {
        let above = || vec2(object.bounds(cx).centre().x, object.bounds(cx).min.y - 14.0 * pixel);
        let own = [
            object.tip(cx).map(|at| (Handle::Tip(id), at)),
            object.wants_links(cx.tuning).then(|| (Handle::Link(id), above())),
        ];
        let attached = object.attachments(cx).into_iter().enumerate();
        own.into_iter()
            .chain(attached.map(move |(index, at)| Some((Handle::Attachment(id, index), at))))
    };
    chosen
        .filter_map(|id| Some((*id, cx.level.objects.get(*id)?)))
        .flat_map(knobs_of)
        .flatten()
        .collect()
}

/// The box round the selection, by which it is resized and turned.
pub struct Frame {
    pub bounds: Rect,
    /// Where the box is drawn: clear of the points and curves that it holds.
    pub drawn: Rect,
    pub rotor: Option<Vec2>,
    pub mover: Option<Vec2>,
    /// Where the heading's arrow is, and which way it points.
    pub heading: Option<(Vec2, Vec2)>,
    /// The one object that the corners stretch. Otherwise they scale all that is selected.
    pub stretches: Option<Id>,
    pub has_corners: bool,
}

impl Frame {
    pub fn of(cx: Context, selection: &Selection, pixel: f32) -> Option<Self> {
        let bounds = selection.bounds(cx).filter(|bounds| bounds.size() != Vec2::ZERO)?;
        let stretches = selection.only().filter(|id| cx.level.path(Some(*id)).is_none());
        // What stands on cells is flipped and turned by whole cells, and not scaled.
        let object = |id: &Id| cx.level.objects.get(*id).filter(|object| object.stands_in_cells());
        if !selection.cells.is_empty()
            || (stretches.is_none() && selection.objects.iter().any(|id| object(id).is_some()))
        {
            return None;
        }
        let has_corners = stretches
            .and_then(|id| object(&id))
            .is_none_or(|stretched| super::grid::is_stretchy(stretched, cx));
        // A curve bulges past its points.
        let whole = selection.objects.iter().filter(|_| selection.points.is_empty());
        let curves = whole.filter_map(|id| cx.level.path(Some(*id))).flat_map(Path::curves);
        let along = curves.flat_map(|curve| [0.2, 0.35, 0.5, 0.65, 0.8].map(|t| curve.at(t)));
        let drawn = Rect::around(along).map_or(bounds, |bulge| bulge.union(bounds));
        let drawn = drawn.grown(Vec2::splat(if stretches.is_some() { 0.0 } else { 16.0 * pixel }));
        let rotor = stretches.is_none().then(|| vec2(drawn.centre().x, drawn.min.y - 22.0 * pixel));
        let heading = stretches.and_then(|id| cx.level.objects.get(id)?.heading());
        let heading =
            heading.map(|way| (bounds.centre() + way * (bounds.size() / 2.0 + 16.0 * pixel), way));
        let is_one_path = selection.only().is_some() && stretches.is_none();
        let mover = rotor.filter(|_| is_one_path).map(|rotor| rotor + vec2(26.0 * pixel, 0.0));
        Some(Self { bounds, drawn, rotor, mover, heading, stretches, has_corners })
    }
}

/// The circles among a level's settings: each one's label, centre and radius.
pub fn rings<'a>(level: &'a Level) -> Vec<(&'a str, Vec2, f32)> {
    let ring = |field: Field<'a, Value>| match field.value {
        Value::Number(radius, _) if level.kind().info().rings.contains(&field.key) => {
            Some((field.label, level.size() / 2.0, *radius))
        }
        _ => None,
    };
    level.settings.fields().into_iter().filter_map(ring).collect()
}

/// Where the handles of a point are shown. One of no length is shown a little way along its
/// segment, so that it can be pulled out.
pub fn handle_tips(path: &Path, index: usize, pixel: f32) -> [Option<Vec2>; 2] {
    let (count, offsets) = (path.points.len(), path.handles(index));
    [0, 1].map(|side| {
        let at = path.points.get(index)?.at;
        let neighbour = if side == 0 { index + count - 1 } else { index + 1 } % count;
        let has_segment =
            count > 1 && (path.closed || index != if side == 0 { 0 } else { count - 1 });
        let stub = (path.points[neighbour].at - at).clamp_length_max(2.0 * 28.0 * pixel) / 2.0;
        has_segment.then(|| at + if offsets[side] == Vec2::ZERO { stub } else { offsets[side] })
    })
}

/// The object under the pointer, taken whole: a path counts by its curve and its points.
pub fn whole_under(session: &EditSession, pointer: Pointer) -> Option<Id> {
    match Handle::under(session, &Selection::default(), pointer)? {
        // Or a stroke along a room's wall would take the room.
        Handle::Object(id) if session.level()?.objects.get(id)?.holds_contents() => None,
        Handle::Object(id) | Handle::Curve(id, ..) | Handle::Point((id, _)) => Some(id),
        _ => None,
    }
}

impl Handle {
    pub fn under(session: &EditSession, selection: &Selection, pointer: Pointer) -> Option<Self> {
        let round = Rect::centred(pointer.at, Vec2::splat(4.0 * pointer.reach()));
        let level = &session.near(session.level()?, round);
        let cx = Context { level, tuning: session.tuning() };
        let paths = |selected: bool| {
            level.paths().filter(move |(id, _)| {
                selection.objects.contains(id) == selected && session.can_pick(*id)
            })
        };
        let point = |selected: bool| {
            let points = paths(selected).flat_map(|(id, path)| {
                path.points.iter().enumerate().map(move |(index, point)| ((id, index), point.at))
            });
            let near = points.filter(|(_, at)| pointer.is_on(*at));
            near.min_by(|a, b| a.1.distance(pointer.at).total_cmp(&b.1.distance(pointer.at)))
                .map(|(point, _)| Self::Point(point))
        };
        let handle = || {
            selection.points.iter().find_map(|&(id, index)| {
                let tips = handle_tips(level.path(Some(id))?, index, pointer.pixel);
                Some(Self::Tangent(
                    (id, index),
                    tips.iter().position(|tip| tip.is_some_and(|tip| pointer.is_on(tip)))?,
                ))
            })
        };
        let frame = || {
            selection.objects.iter().all(|id| session.can_pick(*id)).then_some(())?;
            let frame = Frame::of(cx, selection, pointer.pixel)?;
            let corner = frame
                .drawn
                .corners()
                .iter()
                .position(|corner| frame.has_corners && pointer.is_on(*corner))
                .map(Self::Corner);
            let heading = frame
                .heading
                .filter(|(at, _)| pointer.is_on(*at))
                .and(frame.stretches)
                .map(Self::Heading);
            corner
                .or(heading)
                .or(frame.rotor.filter(|rotor| pointer.is_on(*rotor)).map(|_| Self::Rotor))
                .or(frame.mover.filter(|mover| pointer.is_on(*mover)).map(|_| Self::Mover))
        };
        let curve = |selected: bool| {
            paths(selected).find_map(|(id, path)| {
                path.nearest(pointer.at, pointer.reach())
                    .map(|(segment, t, _)| Self::Curve(id, segment, t))
            })
        };
        let place = || {
            schema::places(&*level.settings)
                .iter()
                .position(|at| at.distance(pointer.at) <= PLACE_REACH)
                .map(Self::Place)
        };
        let ring = || {
            rings(level)
                .iter()
                .rposition(|(_, centre, radius)| pointer.is_on(*centre + Vec2::X * radius))
                .filter(|_| selection.is_empty())
                .map(Self::Ring)
        };
        let object = |squarely: bool| {
            let solid = level.objects.iter().filter(|(id, object)| {
                let is_free = session.can_pick(*id) && !object.is_locked(cx);
                object.get::<Path>().is_none() && is_free && !object.is_outline()
            });
            let under = solid.filter(|(_, object)| match squarely {
                true => object.covers(pointer.at, cx),
                false => object.bounds(cx).contains(pointer.at),
            });
            // What is there at the timeline's moment comes first, and then the smallest.
            let rank = |(id, object): &(Id, &Object)| {
                (
                    session.absent.faded.contains(id),
                    object.bounds(cx).size().element_product().to_bits(),
                )
            };
            under.min_by_key(rank).map(|(id, _)| Self::Object(id))
        };
        // By the inside of its edge, so that two that share one can each be had, or by its name.
        let outline = || {
            let outlines = level
                .objects
                .iter()
                .filter(|(id, object)| object.is_outline() && session.can_pick(*id));
            let picked =
                outlines.map(|(id, object)| (id, object.bounds(cx))).filter(|(_, bounds)| {
                    let is_on_edge =
                        !bounds.grown(Vec2::splat(-pointer.reach())).contains(pointer.at);
                    let is_on_name =
                        Rect::at(bounds.min, NAME_TAG * pointer.pixel).contains(pointer.at);
                    bounds.contains(pointer.at) && (is_on_edge || is_on_name)
                });
            let area = |bounds: &Rect| bounds.size().element_product();
            picked.min_by(|a, b| area(&a.1).total_cmp(&area(&b.1))).map(|(id, _)| Self::Object(id))
        };
        let knob = || {
            let near = |(_, at): &(Self, Vec2)| at.distance(pointer.at) <= 1.4 * pointer.reach();
            knobs(cx, selection, pointer.pixel).into_iter().find(near).map(|(handle, _)| handle)
        };
        // From just outside, so that a box can be begun on the outermost cells.
        let edge = || {
            let room = Rect::of_size(level.size());
            let beyond = pointer.at - pointer.at.clamp(room.min, room.max);
            let side =
                IVec2::select(beyond.cmpeq(Vec2::ZERO), IVec2::ZERO, beyond.signum().as_ivec2());
            (pointer.on_grid && side != IVec2::ZERO && beyond.length() <= pointer.reach())
                .then_some(Self::Edge(side))
        };
        // A path that is not selected gives way to what it crosses, or a boss on it could not be picked.
        point(true)
            .or_else(handle)
            .or_else(knob)
            .or_else(frame)
            .or_else(|| curve(true))
            .or_else(place)
            .or_else(ring)
            .or_else(|| object(true))
            .or_else(|| point(false))
            .or_else(|| curve(false))
            .or_else(|| object(false))
            .or_else(outline)
            .or_else(edge)
    }
}
