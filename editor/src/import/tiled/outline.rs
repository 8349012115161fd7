//! An object's shape, in a map or on a tile.

use super::node::{Node, Read};
use crate::import::map::Outline;
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::{Vec2, vec2};

/// An object is itself and then its template: the first that says a thing decides it.
pub fn number(nodes: &[Node], name: &str) -> Read<Option<f32>> {
    nodes.iter().find_map(|node| node.number(name).transpose()).transpose()
}

pub fn pair(nodes: &[Node], [x, y]: [&str; 2], default: Vec2) -> Read<Vec2> {
    Ok(vec2(number(nodes, x)?.unwrap_or(default.x), number(nodes, y)?.unwrap_or(default.y)))
}

fn points(nodes: &[Node], name: &str) -> Read<Option<Vec<Vec2>>> {
    let Some((node, shape)) = nodes.iter().find_map(|node| Some((node, node.child(name)?))) else {
        return Ok(None);
    };
    let point = |word: &str| {
        let (x, y) = word.split_once(',').unwrap_or((word, ""));
        Ok(vec2(shape.parse_number("a point's x", x)?, shape.parse_number("a point's y", y)?))
    };
    let points: Vec<Vec2> = match node.is_json() {
        true => node
            .list(&[], name)
            .iter()
            .map(|point| point.pair(["x", "y"], Vec2::ZERO))
            .collect::<Read<_>>()?,
        false => shape.string("points").split_whitespace().map(point).collect::<Read<_>>()?,
    };
    if points.len() > limits::PATH_POINTS {
        return Err(shape.fault("it is past the limit of 10,000 points a path"));
    }
    Ok(Some(points).filter(|points| !points.is_empty()))
}

/// `size` is for one that gives none, and `alignment` is the point of its box that its place is.
pub fn outline(nodes: &[Node], size: Vec2, alignment: Vec2) -> Read<Outline> {
    const ROUND: u8 = 24;
    let declared = pair(nodes, ["width", "height"], size)?;
    let size = Vec2::select(declared.cmpeq(Vec2::ZERO), size, declared);
    let rect = Rect::at(-alignment * size, size);
    // An ellipse is all corners, and a capsule has straight sides between them.
    let rounded = |radius: Vec2| {
        let point = |step: u8| {
            let way = Vec2::from_angle(
                std::f32::consts::TAU * (f32::from(step) + 0.5) / f32::from(ROUND),
            );
            rect.centre() + way * radius + way.signum() * (size / 2.0 - radius)
        };
        Outline::Area((0..ROUND).map(point).collect())
    };
    let is = |shape| nodes.iter().any(|node| node.child(shape).is_some());
    let outline = match (points(nodes, "polyline")?, points(nodes, "polygon")?) {
        (Some(line), _) => Outline::Line(line),
        (_, Some(polygon)) => Outline::Area(polygon),
        _ if is("ellipse") => rounded(size / 2.0),
        _ if is("capsule") => rounded(Vec2::splat(size.min_element() / 2.0)),
        _ => Outline::Area(rect.corners().into()),
    };
    let (at, turn) = (
        pair(nodes, ["x", "y"], Vec2::ZERO)?,
        Vec2::from_angle(number(nodes, "rotation")?.unwrap_or(0.0).to_radians()),
    );
    Ok(outline.mapped(|point| at + turn.rotate(point)))
}
