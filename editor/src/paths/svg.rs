//! Takes the outlines in an SVG file as paths.

use resvg::tiny_skia::{self, PathSegment};
use resvg::usvg::{Group, ImageHrefResolver, Node, Options, Tree};
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::model::path::{End, Path, Point};
use triptych_core::{Affine2, Vec2, vec2};
use triptych_player::files::FileError;

const MOST_PATHS: usize = 200;

fn add_outline(outline: &tiny_skia::Path, paths: &mut Vec<Path>) {
    let place = |point: tiny_skia::Point| vec2(point.x, point.y);
    for segment in outline.segments() {
        if let PathSegment::MoveTo(at) = segment {
            paths.push(Path::through([Point::corner(place(at))]));
        }
        let Some(path) = paths.last_mut() else { continue };
        let Some(last) = path.points.last_mut() else { continue };
        let (handles, to) = match segment {
            PathSegment::MoveTo(_) => continue,
            PathSegment::LineTo(to) => (None, place(to)),
            PathSegment::QuadTo(pull, to) => {
                (Some([last.at, place(to)].map(|end| (place(pull) - end) * 2.0 / 3.0)), place(to))
            }
            PathSegment::CubicTo(a, b, to) => {
                (Some([place(a) - last.at, place(b) - place(to)]), place(to))
            }
            PathSegment::Close => {
                let first = path.first().filter(|_| path.points.len() > 1);
                if let Some(repeated) =
                    path.points.pop_if(|last| first.is_some_and(|at| at.abs_diff_eq(last.at, 0.01)))
                {
                    path.points[0].handle_in = repeated.handle_in;
                }
                (path.closed, path.end) = (true, End::Loop);
                continue;
            }
        };
        last.handle_out = handles.map(|[out, _]| out);
        path.points.push(Point { handle_in: handles.map(|[_, into]| into), ..Point::corner(to) });
    }
}

fn add_group(group: &Group, paths: &mut Vec<Path>) {
    for node in group.children() {
        match node {
            Node::Group(group) => add_group(group, paths),
            Node::Path(path) => {
                let placed = path.data().clone().transform(path.abs_transform());
                placed.into_iter().for_each(|outline| add_outline(&outline, paths));
            }
            Node::Image(_) | Node::Text(_) => {}
        }
    }
}

/// All its outlines, as large as fits in an area.
pub fn read(file: &str, bytes: &[u8], area: Rect) -> Result<Vec<Path>, FileError> {
    let image_href_resolver =
        ImageHrefResolver { resolve_string: Box::new(|_, _| None), ..Default::default() };
    let text = triptych_core::base::format::decode(file, bytes)?;
    let tree = Tree::from_str(&text, &Options { image_href_resolver, ..Options::default() })
        .map_err(|error| {
            FileError::new(file, format!("is no SVG picture that can be read: {error}"))
        })?;
    let mut paths = Vec::new();
    add_group(tree.root(), &mut paths);
    paths.retain(|path| path.points.len() > 1);
    if paths.len() > MOST_PATHS || paths.iter().any(|path| path.points.len() > limits::PATH_POINTS)
    {
        return Err(FileError::new(
            file,
            "is past the limit of 200 outlines of 10,000 points each",
        ));
    }
    let hulls = paths.iter().flat_map(Path::curves).map(|curve| curve.hull());
    let whole = hulls.reduce(Rect::union).filter(|whole| whole.size().is_finite());
    let whole = whole.ok_or_else(|| FileError::new(file, "has no lines or shapes"))?;
    let scale = (area.size() / whole.size().max(Vec2::splat(1e-3))).min_element();
    let by = Affine2::from_scale_angle_translation(
        Vec2::splat(scale),
        0.0,
        area.centre() - whole.centre() * scale,
    );
    for point in paths.iter_mut().flat_map(|path| &mut path.points) {
        let is_smooth = point
            .handle_in
            .zip(point.handle_out)
            .is_some_and(|(into, out)| out.angle_to(-into).abs() < 0.02);
        point.corner = !is_smooth;
        point.transform(by);
    }
    Ok(paths)
}
