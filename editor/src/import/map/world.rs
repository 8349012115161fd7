//! Joins the maps of a world that touch, as the rooms of one.

use super::{Layer, Map, objects};
use std::collections::BTreeMap;
use triptych_core::Vec2;
use triptych_core::art::Style;
use triptych_core::base::grid::Grid;
use triptych_core::base::limits;
use triptych_core::base::math::Rect;

/// Where a map lies among others.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldPlace {
    /// Tells one world from another.
    pub world: String,
    pub corner: Vec2,
}

fn rect_of(map: &Map) -> Rect {
    Rect::at(map.place.as_ref().map_or(Vec2::ZERO, |place| place.corner), map.size)
}

/// Along a stretch of their sides, and not only at a corner.
fn touch(a: &Map, b: &Map) -> bool {
    let shared = rect_of(a).max.min(rect_of(b).max) - rect_of(a).min.max(rect_of(b).min);
    a.place.as_ref().zip(b.place.as_ref()).is_some_and(|(a, b)| a.world == b.world)
        && shared.min_element().abs() < 0.5
        && shared.max_element() > 0.5
}

/// The maps in their order, with those that touch and do not each have a start made one. Nothing,
/// if there are none such.
pub fn join_all(maps: &[Map], warnings: &mut Vec<String>) -> Option<Vec<Map>> {
    let (mut left, mut groups) = (Vec::from_iter(0..maps.len()), Vec::new());
    while !left.is_empty() {
        let (mut group, mut next) = (vec![left.remove(0)], 0);
        while let Some(map) =
            group.get(next).map(|index| &maps[*index]).filter(|map| map.place.is_some())
        {
            group.extend(left.extract_if(.., |other| touch(map, &maps[*other])));
            next += 1;
        }
        group.sort();
        groups.push(Vec::from_iter(group.into_iter().map(|index| &maps[index])));
    }
    let joined = Vec::from_iter(groups.iter().map(|group| {
        let is_one = group.len() > 1 && group.iter().any(|map| objects::hero_height(map).is_none());
        let refused = |cause: &String| {
            let (file, name) = (group[0].file.display(), &group[0].name);
            warnings.push(format!("{file}: “{name}” and the maps that touch it stay levels of their own: together, {cause}"))
        };
        is_one.then(|| join(group))?.inspect_err(refused).ok()
    }));
    let levels = |(joined, group): (Option<Map>, Vec<&Map>)| {
        joined.map_or_else(|| group.into_iter().cloned().collect(), |map| vec![map])
    };
    joined
        .iter()
        .any(Option::is_some)
        .then(|| joined.into_iter().zip(groups).flat_map(levels).collect())
}

fn join(maps: &[&Map]) -> Result<Map, String> {
    let bounds = maps.iter().map(|map| rect_of(map)).reduce(Rect::union).unwrap_or_default();
    let first = maps.iter().find(|map| objects::hero_height(map).is_some()).unwrap_or(&maps[0]);
    let (file, name) = (first.file.clone(), first.name.clone());
    let mut whole = Map {
        file,
        name,
        tile: first.tile,
        size: bounds.size(),
        background: first.background,
        ..Map::default()
    };
    Map::check_size((whole.size / whole.tile).ceil())?;
    for map in maps {
        let rect = rect_of(map).shifted(-bounds.min);
        whole.rooms.push((map.name.clone(), rect));
        whole.properties.extend(map.properties.clone());
        whole.absorb(map, rect.min)?;
    }
    let is_art = |layer: &&Layer| {
        layer.is_art
            || layer.objects.iter().any(|it| it.look.is_some())
            || !layer.pictures.is_empty()
    };
    match whole.layers.iter().filter(is_art).count() > limits::LAYERS {
        true => Err("they are past the limit of 32 art layers".into()),
        false => Ok(whole),
    }
}

impl Map {
    fn absorb(&mut self, map: &Map, corner: Vec2) -> Result<(), String> {
        let adopt = |(old, set)| Some((old, self.tilesets.adopt(set)?));
        let sets: Option<BTreeMap<u16, u16>> = map.tilesets.iter().map(adopt).collect();
        let sets = sets.ok_or("they are past the limit of 510 tilesets")?;
        self.notes
            .extend(map.notes.iter().map(|((set, index), it)| ((sets[set], *index), it.clone())));
        self.set_properties
            .extend(map.set_properties.iter().map(|(set, it)| (sets[set], it.clone())));
        let mut next = 0;
        for layer in &map.layers {
            // What is left over from whole tiles is the layer's offset, and the rest moves its cells.
            let (offset, tile) = (layer.style.offset + corner, layer.style.tile);
            let is_image = !layer.style.image.is_empty();
            let cells = if is_image { Vec2::ZERO } else { (offset / tile).floor().max(Vec2::ZERO) };
            let style = Style {
                offset: offset - cells * tile,
                anchor: self.size / 2.0,
                ..layer.style.clone()
            };
            let alike = self.layers[next..].iter().position(|other| other.style == style);
            if alike.is_none() {
                let (is_art, other_names) = (layer.is_art, layer.other_names.clone());
                let auto = layer.auto.clone();
                self.layers
                    .insert(next, Layer { style, is_art, other_names, auto, ..Layer::default() });
            }
            next += alike.unwrap_or(0) + 1;
            self.layers[next - 1].absorb(layer, cells, &sets);
        }
        Ok(())
    }
}

impl Layer {
    fn absorb(&mut self, other: &Layer, cells: Vec2, sets: &BTreeMap<u16, u16>) {
        let (by, px) = (cells.as_ivec2(), cells * other.style.tile);
        let renumbered = |tile: triptych_core::art::Tile| {
            tile.in_set(sets.get(&tile.set()).copied().unwrap_or(tile.set()))
        };
        self.properties.extend(other.properties.clone());
        for (height, plane) in other.tiles.planes().iter().enumerate() {
            plane
                .iter()
                .for_each(|(cell, tile)| self.tiles.set(height, cell + by, renumbered(tile)));
        }
        for (name, grid) in &other.values {
            let index =
                self.values.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
                    self.values.push((name.clone(), Grid::default()));
                    self.values.len() - 1
                });
            grid.iter().for_each(|(cell, _)| self.values[index].1.set(cell + by, true));
        }
        for mut object in other.objects.iter().cloned() {
            (object.outline, object.tile) =
                (object.outline.mapped(|at| at + px), object.tile.map(renumbered));
            object.look.iter_mut().for_each(|look| look.at += px);
            object.routes.iter_mut().flat_map(|(_, points, _)| points).for_each(|at| *at += px);
            self.objects.push(object);
        }
        for mut picture in other.pictures.iter().cloned() {
            picture.at += px;
            self.pictures.push(picture);
        }
    }
}
