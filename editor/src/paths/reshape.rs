//! Bending, cutting, joining and mirroring a path.

use std::f32::consts::TAU;
use triptych_core::base::limits;
use triptych_core::base::math::tidy;
use triptych_core::model::path::{Path, Point};
use triptych_core::{Affine2, Vec2, vec2};

/// What angles snap to.
pub const ANGLE_STEP: f32 = TAU / 24.0;

/// As far from `from` as `to` is, at the nearest whole step of angle.
pub fn at_even_angle(from: Vec2, to: Vec2) -> Vec2 {
    let angle = ((to - from).to_angle() / ANGLE_STEP).round() * ANGLE_STEP;
    tidy(from + Vec2::from_angle(angle) * from.distance(to))
}

/// Sets one of a point's handles. At a smooth point the other turns with it.
pub fn set_handle(path: &mut Path, index: usize, side: usize, to: Vec2) -> Option<()> {
    let mut handles = path.handles(index);
    let point = path.points.get_mut(index)?;
    handles[side] = tidy(to);
    if !point.corner && handles[side] != Vec2::ZERO {
        handles[1 - side] = tidy(-handles[side].normalize() * handles[1 - side].length());
    }
    [point.handle_in, point.handle_out] = handles.map(Some);
    Some(())
}

/// Moves the place at `t` of a segment, and leaves the segment's ends where they are.
pub fn bend(path: &mut Path, segment: usize, t: f32, by: Vec2) -> Option<()> {
    // Near an end, the handles would have to go very far.
    let (t, next) = (t.clamp(0.15, 0.85), (segment + 1) % path.points.len().max(1));
    let (out, into) = (path.handles(segment)[1], path.handles(next)[0]);
    // Each handle makes up its share of the move, and the nearer one has more.
    let pull = by / (3.0 * t * (1.0 - t));
    set_handle(path, segment, 1, out + pull)?;
    set_handle(path, next, 0, into + pull)
}

fn fix_handles(path: &mut Path, index: usize) {
    [path.points[index].handle_in, path.points[index].handle_out] =
        path.handles(index).map(|it| Some(tidy(it)));
}

/// Opens a closed path at a point, or cuts an open one there and returns its second part.
pub fn cut(path: &mut Path, index: usize) -> Option<Path> {
    let is_inner = (1..path.points.len().saturating_sub(1)).contains(&index);
    if index >= path.points.len() || !(path.closed || is_inner) {
        return None;
    }
    fix_handles(path, index);
    if std::mem::take(&mut path.closed) {
        path.points.rotate_left(index);
        path.points.push(path.points[0].clone());
        path.points.truncate(limits::PATH_POINTS);
        return None;
    }
    let points = path.points.split_off(index);
    path.points.push(points[0].clone());
    Some(Path { points, ..path.clone() })
}

/// Adds another open path at whichever ends are nearest. This one keeps its direction.
pub fn join(path: &mut Path, mut other: Path) -> Option<()> {
    let (ours, theirs) = ([path.first()?, path.last()?], [other.first()?, other.last()?]);
    let gap = |(a, b): &(usize, usize)| ours[*a].distance(theirs[*b]);
    let (our_end, their_end) =
        [(1, 0), (1, 1), (0, 1), (0, 0)].into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    if path.points.len() + other.points.len() > limits::PATH_POINTS {
        return None;
    }
    if our_end == their_end {
        other.reverse(&Vec::from_iter(0..other.points.len()));
    }
    if our_end == 0 {
        std::mem::swap(&mut path.points, &mut other.points);
    }
    if let Some(shared) = path.points.pop_if(|last| other.first() == Some(last.at)) {
        other.points[0].handle_in = shared.handle_in;
    }
    path.points.append(&mut other.points);
    Some(())
}

/// The same points the other way round, on the other side of an upright line.
fn mirrored(points: &[Point], axis: f32) -> impl Iterator<Item = Point> {
    points.iter().rev().map(move |point| {
        let mut point =
            Point { handle_in: point.handle_out, handle_out: point.handle_in, ..point.clone() };
        point.transform(Affine2::from_cols(Vec2::NEG_X, Vec2::Y, vec2(2.0 * axis, 0.0)));
        point
    })
}

/// The upright line that a symmetric path is mirrored about.
pub fn axis(path: &Path) -> Option<f32> {
    Some(path.points.first()?.at.x.midpoint(path.points.last()?.at.x))
}

/// Doubles a path about its last point, unless it is symmetric already.
pub fn make_symmetric(path: &mut Path) -> Option<()> {
    let is_already =
        mirrored(&path.points, axis(path)?).map(|it| it.at).eq(path.points.iter().map(|it| it.at));
    if !is_already && 2 * path.points.len() <= limits::PATH_POINTS {
        let (middle, half) = path.points.split_last()?;
        let other_half = Vec::from_iter(mirrored(half, middle.at.x));
        path.points.extend(other_half);
    }
    Some(())
}

/// If one half of a symmetric path has been changed since `before`, makes the other match.
pub fn keep_symmetric(path: &mut Path, before: &Path) -> Option<()> {
    let axis = axis(before).filter(|_| path.drawing.symmetric && path.points != before.points)?;
    // One that has been turned or drawn on has no halves to keep alike.
    if mirrored(&before.points, axis).zip(&before.points).any(|(a, b)| a.at.distance(b.at) > 1.0) {
        path.drawing.symmetric = false;
        return None;
    }
    let (new, old) = (&path.points, &before.points);
    let same_first = new.iter().zip(old).take_while(|(a, b)| a == b).count();
    let same_last = new.iter().rev().zip(old.iter().rev()).take_while(|(a, b)| a == b).count();
    let middles = old.len() % 2;
    let half = (old.len() / 2 + new.len())
        .checked_sub(old.len())
        .filter(|half| half + middles <= new.len())?;
    let leading =
        if same_first <= same_last { new.clone() } else { Vec::from_iter(mirrored(new, axis)) };
    let middle = leading[half..half + middles].iter().map(|point| Point {
        at: point.at.with_x(axis),
        handle_out: point.handle_in.map(|handle| handle * vec2(-1.0, 1.0)),
        ..point.clone()
    });
    let points =
        leading[..half].iter().cloned().chain(middle).chain(mirrored(&leading[..half], axis));
    path.points = points.take(limits::PATH_POINTS).collect();
    Some(())
}
