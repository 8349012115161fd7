//! The cells of lines, rectangles, ellipses and fills.

use crate::session::EditSession;
use std::collections::VecDeque;
use triptych_core::art::{Layer, Tilesets};
use triptych_core::base::grid::{Area, Grid};
use triptych_core::{IVec2, Vec2};

/// With no gaps, and the same cells from either end.
pub fn line(from: IVec2, to: IVec2) -> Vec<IVec2> {
    let steps = (to - from).abs().max_element();
    let [first, last] = if from.to_array() <= to.to_array() { [from, to] } else { [to, from] };
    let at = |step: i32| {
        first + ((last - first).as_vec2() * step as f32 / steps.max(1) as f32).round().as_ivec2()
    };
    let mut cells: Vec<_> = (0..=steps).map(at).collect();
    if first != from {
        cells.reverse();
    }
    cells
}

/// The cells of `within` that a rectangle, or the ellipse in it, covers or has on its edge.
pub fn figure(area: Area, round: bool, hollow: bool, within: Area) -> impl Iterator<Item = IVec2> {
    let (half, middle) = (area.size().as_vec2() / 2.0, (area.min + area.max).as_vec2() / 2.0);
    let inside = move |cell: IVec2| {
        // A little is taken off, or a small circle would be a square.
        let reach = (cell.as_vec2() + 0.5 - middle) / (half - 0.1);
        area.contains(cell)
            && (!round || reach.length_squared() <= 1.0 || area.size().min_element() <= 2)
    };
    let on_edge = move |cell: IVec2| NEIGHBOURS.iter().any(|way| !inside(cell + *way));
    area.intersect(within).cells().filter(move |cell| inside(*cell) && (!hollow || on_edge(*cell)))
}

const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// Tells which cells hold the same as this one, on the layer that tools work on.
pub fn likeness(session: &EditSession, sample: IVec2) -> impl Fn(IVec2) -> bool {
    let (level, layer) = (session.level(), session.art_layer());
    let material = move |cell| match (layer, level?) {
        (Some(layer), level) => layer.material(cell, &level.tilesets),
        (None, level) => level.ground_material(cell),
    };
    let wanted = material(sample);
    move |cell| {
        material(cell) == wanted
            && match layer {
                Some(layer) => {
                    wanted.is_some() || layer.tiles.stack(cell).eq(layer.tiles.stack(sample))
                }
                None => level.is_some_and(|it| it.terrain.get(cell) == it.terrain.get(sample)),
            }
    }
}

/// The cells that are joined to one and alike, nearest first.
pub fn flood(session: &EditSession, first: IVec2) -> impl Iterator<Item = IVec2> {
    let (alike, extent) = (likeness(session, first), session.extent());
    let mut open = VecDeque::from_iter(Some(first).filter(|cell| extent.contains(*cell)));
    let mut seen: Grid<bool> = [(first, true)].into_iter().collect();
    std::iter::from_fn(move || {
        let cell = open.pop_front()?;
        for next in NEIGHBOURS.map(|way| cell + way) {
            if extent.contains(next) && !seen.get(next) && alike(next) {
                seen.set(next, true);
                open.push_back(next);
            }
        }
        Some(cell)
    })
}

/// The cell that holds the tile that is seen in this one, which may be a large tile's foot.
pub fn tile_over(layer: &Layer, sets: &Tilesets, cell: IVec2) -> Option<IVec2> {
    let covers = |foot: &IVec2| {
        let within = (cell - *foot).as_vec2() + Vec2::new(0.5, -0.5);
        layer
            .tiles
            .stack(*foot)
            .any(|tile| sets.look(tile, 0.0).is_some_and(|look| look.rect.contains(within)))
    };
    let in_cell = layer.tiles.stack(cell).next().map(|_| cell);
    in_cell
        .or_else(|| layer.tiles.cells(Area::of(cell).grown(sets.overhang())).filter(covers).last())
}
