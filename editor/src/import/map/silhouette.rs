//! The shape of a tile that has no collision shape, from its own picture.

use super::names::Words;
use super::{Map, Outline, Pictures};
use image::RgbaImage;
use std::collections::BTreeMap;
use triptych_core::{Vec2, vec2};

const SIDE: u32 = 16;
/// A collision layer with more different tiles than this is art, and no mask.
pub const MOST_IN_A_MASK: usize = 48;

/// A slope or a slab that lies on one of the tile's sides. Anything else, such as a cross or a
/// frame, is only a sign that the whole tile is solid.
fn trace(image: &RgbaImage) -> Option<Outline> {
    let is_opaque = |at: Vec2| {
        let at = (at * vec2(image.width() as f32, image.height() as f32)).as_uvec2();
        image.get_pixel_checked(at.x, at.y).is_some_and(|pixel| pixel[3] > 32)
    };
    let middle = |step: u32| (step as f32 + 0.5) / SIDE as f32;
    // Each takes a place along a side, and a height from it, to a point of the tile.
    let sides: [fn(Vec2) -> Vec2; 4] =
        [|at| vec2(at.x, 1.0 - at.y), |at| at, |at| vec2(at.y, at.x), |at| vec2(1.0 - at.y, at.x)];
    sides.into_iter().find_map(|side| {
        let column = |x: u32| (0..SIDE).map(move |y| is_opaque(side(vec2(middle(x), middle(y)))));
        let height =
            |x| (column(x).filter(|is| *is).count() as f32 / SIDE as f32 * 4.0).round() / 4.0;
        let (first, last) = (height(0), height(SIDE - 1));
        let misfits = (0..SIDE).flat_map(|x| {
            let top = first + (last - first) * middle(x);
            column(x).zip(0..).filter(move |(is, y)| *is != (middle(*y) < top))
        });
        let fits = misfits.count() as u32 <= SIDE && (0.25..=1.75).contains(&(first + last));
        let corners = [vec2(0.0, 0.0), vec2(0.0, first), vec2(1.0, last), vec2(1.0, 0.0)];
        fits.then(|| Outline::Area(corners.map(side).into()))
    })
}

/// Gives one to each tile of a collision layer, and to each that is called a slope.
pub fn trace_all(map: &mut Map, pictures: &Pictures) {
    let masks = map
        .layers
        .iter()
        .filter(|layer| layer.says(Words::says_collision) && layer.values.is_empty());
    let masks =
        masks.map(|layer| layer.tiles.distinct()).filter(|tiles| tiles.len() <= MOST_IN_A_MASK);
    let is_slope = |name: &String| Words::of(name).has("slope ramp");
    let slopes = map.notes.iter().filter(|(_, notes)| notes.classes.iter().any(is_slope));
    let tiles = masks.flatten().map(|tile| (tile.set(), tile.index()));
    let mut decoded = BTreeMap::new();
    for (set, index) in Vec::from_iter(tiles.chain(slopes.map(|(tile, _)| *tile))) {
        let has_shapes = map.notes.get(&(set, index)).is_some_and(|notes| !notes.shapes.is_empty());
        let Some(tileset) = map.tilesets.get(set).filter(|_| !has_shapes) else { continue };
        let (name, part) = tileset.part(index);
        let picture = decoded.entry(name.clone()).or_insert_with(|| pictures.decoded(name));
        if let Some(outline) =
            picture.as_ref().and_then(|it| trace(&it.rasterise_part(part, [SIDE; 2])))
        {
            map.notes.entry((set, index)).or_default().silhouette = Some(outline);
        }
    }
}
