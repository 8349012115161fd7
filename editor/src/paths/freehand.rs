//! Turns a stroke of the hand into a path of a few points.

use triptych_core::Vec2;
use triptych_core::base::math::TICKS_PER_SECOND;
use triptych_core::model::path::{End, Path, Point};

const MOST_POINTS: usize = 48;
/// A longer stroke is thinned to this many places.
const MOST_PLACES: usize = 400;

/// A place of a stroke, and the second at which the hand was there.
pub type Sample = (Vec2, f64);

/// The path stays within `tolerance` of the stroke. Points are added where it strays furthest, and
/// keep their automatic handles, so that it is as easy to change as one that was clicked out.
pub fn fit(stroke: &[Sample], tolerance: f32, keeps_pace: bool) -> Option<Path> {
    let (first, last) = (*stroke.first()?, *stroke.last()?);
    let thinned = stroke.iter().step_by(stroke.len().div_ceil(MOST_PLACES)).copied();
    let mut stroke = Vec::from_iter(thinned.chain([last]));
    stroke.dedup_by(|next, kept| next.0 == kept.0);
    let reach = stroke.iter().map(|(at, _)| at.distance(first.0)).fold(0.0, f32::max);
    if reach <= tolerance {
        return None;
    }
    let closed = first.0.distance(last.0) < (4.0 * tolerance).min(reach / 4.0);
    let through = |chosen: &[usize]| {
        let points = chosen[..chosen.len() - usize::from(closed)].iter();
        let path = Path::through(points.map(|index| Point::smooth(stroke[*index].0.round())));
        Path { closed, end: if closed { End::Loop } else { End::Stop }, ..path }
    };
    let mut chosen = vec![0, stroke.len() - 1];
    if closed {
        chosen.insert(1, stroke.len() / 2);
    }
    while chosen.len() < MOST_POINTS {
        let strays = through(&chosen)
            .curves()
            .zip(chosen.windows(2))
            .enumerate()
            .flat_map(|(segment, (curve, ends))| {
                let stroke = &stroke;
                (ends[0] + 1..ends[1]).map(move |index| {
                    let at = stroke[index].0;
                    (curve.at(curve.nearest(at)).distance(at), segment, index)
                })
            })
            .max_by(|a, b| a.0.total_cmp(&b.0));
        match strays {
            Some((by, segment, index)) if by > tolerance => chosen.insert(segment + 1, index),
            _ => break,
        }
    }
    let mut path = through(&chosen);
    if keeps_pace && let Some(mean) = pace(&stroke) {
        path.speed = (mean.clamp(0.25, 40.0) * 4.0).round() / 4.0;
        for (place, point) in path.points.iter_mut().enumerate() {
            let halfway =
                |other: usize| chosen[place].midpoint(chosen[other.min(chosen.len() - 1)]);
            let near = &stroke[halfway(place.saturating_sub(1))..=halfway(place + 1)];
            point.speed = (pace(near).unwrap_or(mean) / mean * 20.0).round().clamp(2.0, 80.0) * 5.0;
        }
    }
    Some(path)
}

/// In pixels a tick.
fn pace(stroke: &[Sample]) -> Option<f32> {
    let length: f32 = stroke.windows(2).map(|pair| pair[0].0.distance(pair[1].0)).sum();
    let ticks = (stroke.last()?.1 - stroke.first()?.1) as f32 * TICKS_PER_SECOND as f32;
    (ticks > 0.0).then(|| length / ticks)
}
