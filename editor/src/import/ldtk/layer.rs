//! One layer of a level: its values, its tiles and its entities.

use super::{Reader, color, properties, schema};
use crate::import::map::{Layer, Map, MapObject, Outline};
use std::collections::{BTreeMap, HashMap};
use triptych_core::art::{Style, Tile, Tileset};
use triptych_core::base::grid::Flips;
use triptych_core::base::grid::{Area, Grid};
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::model::picture::{Picture, Still};
use triptych_core::scene::Color;
use triptych_core::{IVec2, SmolStr, Vec2, ivec2, vec2};

/// Past so many different offsets in a layer, tiles become freely placed pictures.
const MOST_SHIFTS: usize = 64;

/// `look` is its tile, which is fitted into its box.
fn map_object(entity: &schema::Entity, look: Option<Picture>, grid: f32) -> MapObject {
    let size =
        Vec2::from([entity.width, entity.height].map(|side| side.map_or(grid, |side| side as f32)));
    let rect = Rect::at(
        IVec2::from(entity.px).as_vec2()
            - Vec2::from(entity.pivot).clamp(Vec2::ZERO, Vec2::ONE) * size,
        size,
    );
    let point = |value: &serde_json::Value| {
        Some((vec2(value["cx"].as_i64()? as f32, value["cy"].as_i64()? as f32) + 0.5) * grid)
    };
    let route = |field: &schema::Field| {
        let points =
            field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice);
        // A list of points sets off from its entity.
        let points: Vec<_> =
            [rect.centre()].into_iter().chain(points.iter().filter_map(point)).collect();
        (field.kind.contains("Point") && points.len() > 1)
            .then(|| (format!("{} {}", entity.name, field.name), points, false))
    };
    let look = look.map(|picture| {
        let size = picture.size * (rect.size() / picture.size).min_element();
        let at = rect.centre() + (Vec2::from(entity.pivot) - 0.5) * (rect.size() - size);
        Picture { at, size, ..picture }
    });
    MapObject {
        properties: properties(&entity.field_instances),
        look,
        routes: entity.field_instances.iter().filter_map(route).collect(),
        ..MapObject::new(&entity.name, Outline::Area(rect.corners().into()))
    }
}

/// For each cell, the height and the own cell of the last tile that was drawn over it.
#[derive(Default)]
struct DrawingOrder(HashMap<IVec2, (usize, IVec2)>);

impl DrawingOrder {
    /// The lowest of a layer's grids in which a tile that covers these cells is drawn after all that
    /// are there already. Each grid is drawn row by row.
    fn height_for(&mut self, covered: Area) -> usize {
        const WIDEST: i32 = 16;
        let (own, covered) =
            (covered.min, covered.intersect(Area::at(covered.min, IVec2::splat(WIDEST))));
        let over = |(height, other): &(usize, IVec2)| {
            height + usize::from((own.y, own.x) <= (other.y, other.x))
        };
        let height =
            covered.cells().filter_map(|cell| self.0.get(&cell)).map(over).max().unwrap_or(0);
        self.0.extend(covered.cells().map(|cell| (cell, (height, own))));
        height
    }
}

/// The cells of each value that is used.
fn values(layer: &schema::Layer) -> Result<BTreeMap<i64, Grid<bool>>, String> {
    const MOST: usize = 1024;
    Map::check_size(vec2(layer.columns as f32, layer.rows as f32))?;
    let (columns, count) = (layer.columns.max(1), layer.columns * layer.rows);
    let cells: Vec<(u32, i64)> = match &layer.int_grid_csv {
        Some(all) if !all.is_empty() && all.len() != count as usize => {
            return Err(format!("it has {} values for {count} cells", all.len()));
        }
        Some(all) => (0..).zip(all.iter().copied()).collect(),
        None => layer
            .int_grid
            .iter()
            .flatten()
            .map(|old| (old.coord_id, i64::from(old.v) + 1))
            .collect(),
    };
    let mut values: BTreeMap<i64, Grid<bool>> = BTreeMap::new();
    for (index, value) in cells.into_iter().filter(|(index, value)| *index < count && *value != 0) {
        values
            .entry(value)
            .or_default()
            .set(ivec2((index % columns) as i32, (index / columns) as i32), true);
        if values.len() > MOST {
            return Err("it is past the limit of 1,024 different values".into());
        }
    }
    Ok(values)
}

impl<'a> Reader<'a> {
    /// `has_tiles` says whether any layer of the level has.
    pub fn layer(
        &mut self,
        instance: &schema::Layer,
        level: &schema::Level,
        map: &mut Map,
        has_tiles: bool,
    ) -> Result<Layer, String> {
        let (unknown, grid) = (schema::LayerDefinition::default(), f32::from(instance.grid.max(1)));
        let defined = self
            .defs
            .layers
            .iter()
            .find(|defined| defined.uid == instance.layer_def_uid)
            .unwrap_or(&unknown);
        let factor = Vec2::from(
            [defined.parallax_factor_x, defined.parallax_factor_y]
                .map(|factor| factor.unwrap_or(0.0).clamp(-1.0, 1.0)),
        );
        if factor != Vec2::ZERO && defined.parallax_scaling == Some(true) {
            self.draft.warn(
                self.file,
                format!(
                    "the layer “{}” scrolls with its parallax, and is not scaled by it",
                    instance.name
                ),
            );
        }
        let style = Style {
            name: instance.name.as_str().into(),
            hidden: instance.visible == Some(false),
            tile: Vec2::splat(grid),
            offset: ivec2(instance.offset_x, instance.offset_y).as_vec2(),
            opacity: 100.0 * instance.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            parallax: 1.0 - factor,
            anchor: map.size / 2.0,
            ..Style::default()
        };
        let objects = instance
            .entity_instances
            .iter()
            .map(|entity| map_object(entity, self.look_of(entity), grid))
            .collect();
        let mut layer =
            Layer { style, is_art: instance.kind != "Entities", objects, ..Layer::default() };
        self.tiles(instance, vec2(defined.tile_pivot_x, defined.tile_pivot_y), map, &mut layer)?;
        let mut colors = Vec::new();
        for (value, cells) in values(instance)? {
            let defined_value = defined.values().find(|(number, _)| *number == value);
            colors.push(
                defined_value.and_then(|(_, it)| color(it.color.as_ref())).unwrap_or(Color::WHITE),
            );
            layer.values.push((defined.value_name(value), cells));
        }
        layer.auto = self.auto_layer(instance, defined, level);
        let is_shown_by_rules = layer.auto.is_some() && has_tiles;
        if layer.tiles.is_empty()
            && layer.pictures.is_empty()
            && !colors.is_empty()
            && !is_shown_by_rules
        {
            // LDtk shows such a layer in its values' colours, which games seldom draw over their art.
            layer.style.hidden |= has_tiles;
            self.colour_in(&colors, instance.grid.max(1), map, &mut layer)?;
        }
        Ok(layer)
    }

    fn colour_in(
        &mut self,
        colors: &[Color],
        side: u16,
        map: &mut Map,
        layer: &mut Layer,
    ) -> Result<(), String> {
        const COLUMNS: u32 = 32;
        let (side, count) = (side.min(256), colors.len() as u32);
        let paint = |x: u32, y: u32| {
            image::Rgba(
                colors
                    .get((y / u32::from(side) * COLUMNS + x / u32::from(side)) as usize)
                    .map_or([0; 4], |color| color.0),
            )
        };
        let image = image::RgbaImage::from_fn(
            count.min(COLUMNS) * u32::from(side),
            count.div_ceil(COLUMNS) * u32::from(side),
            paint,
        );
        let (picture, _) = self
            .draft
            .pictures
            .add_drawn(&format!("{} colours.png", layer.style.name), &image)
            .map_err(|error| error.to_string())?;
        let set = map.tilesets.adopt(&Tileset {
            picture,
            tile: [side; 2],
            columns: count.min(COLUMNS) as u16,
            ..Tileset::default()
        });
        for ((_, cells), index) in layer.values.iter().zip(0..) {
            cells.iter().for_each(|(cell, _)| {
                layer.tiles.set_stack(cell, set.and_then(|set| Tile::new(set, index)))
            });
        }
        Ok(())
    }

    /// A tileset's picture, and its size.
    fn image(&mut self, set: &schema::Tileset) -> Option<(SmolStr, Vec2)> {
        let reference = set.rel_path.as_ref()?;
        let read = || self.draft.picture(self.file, reference, None, vec2(set.px_wid, set.px_hei));
        Some(self.images.entry(set.uid).or_insert_with(read).clone())
    }

    fn look_of(&mut self, entity: &schema::Entity) -> Option<Picture> {
        let (tile, defs) = (entity.tile.as_ref()?, self.defs);
        let (picture, _) =
            self.image(defs.tilesets.iter().find(|set| set.uid == tile.tileset_uid)?)?;
        let [x, y, width, height] =
            tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]).map(f32::from);
        let part = Still {
            corner: vec2(x, y),
            size: vec2(width, height).max(Vec2::ONE),
            ..Still::default()
        };
        Some(Picture { picture, size: part.size, parts: vec![part], ..Picture::default() })
    }

    pub fn tileset(&mut self, instance: &schema::Layer) -> Option<(Tileset, &'a schema::Tileset)> {
        let defs = self.defs;
        let defined = defs.tilesets.iter().find(|set| Some(set.uid) == instance.tileset)?;
        let ((picture, size), side) = (self.image(defined)?, defined.tile_grid_size.max(1));
        // A last column that is cut short counts.
        let columns = ((size.x - 2.0 * f32::from(defined.padding))
            / (f32::from(side) + f32::from(defined.spacing)))
        .ceil()
        .max(1.0) as u16;
        let set = Tileset {
            picture,
            tile: [side; 2],
            columns,
            margin: defined.padding,
            spacing: defined.spacing,
            cell: (instance.grid != side).then_some([instance.grid; 2]),
            // LDtk hangs a tile from its cell's top, and ours stand on its bottom.
            offset: [0, (i32::from(side) - i32::from(instance.grid)) as i16],
            ..Tileset::default()
        };
        Some((set, defined))
    }

    fn tiles(
        &mut self,
        instance: &schema::Layer,
        pivot: Vec2,
        map: &mut Map,
        layer: &mut Layer,
    ) -> Result<(), String> {
        let placed: Vec<_> = instance.auto_layer_tiles.iter().chain(&instance.grid_tiles).collect();
        if placed.is_empty() {
            return Ok(());
        }
        let Some((set, defined)) = self.tileset(instance) else {
            self.draft.warn(
                self.file,
                format!(
                    "the tiles of the layer “{}” are left out: their tileset has no image file",
                    instance.name
                ),
            );
            return Ok(());
        };
        let number = map.tilesets.adopt(&set).ok_or("it is past the limit of 510 tilesets")?;
        for (tag, id) in
            defined.enum_tags.iter().flat_map(|tag| tag.tile_ids.iter().map(move |id| (tag, id)))
        {
            map.notes.entry((number, *id)).or_default().classes.push(tag.enum_value_id.clone());
        }
        let (grid, side) = (i32::from(instance.grid.max(1)), Vec2::splat(set.tile[0].into()));
        let mut shifted = BTreeMap::from([([0; 2], Some(number))]);
        let mut order = DrawingOrder::default();
        for tile in &placed {
            let (px, flips) = (
                IVec2::from(tile.px),
                Flips { across: tile.flips & 1 != 0, down: tile.flips & 2 != 0, diagonal: false },
            );
            // A tile that is not as large as its cell lies by the layer's pivot, and flips about the cell.
            let pivot = Vec2::select([flips.across, flips.down].into(), 1.0 - pivot, pivot);
            let px = px + (pivot.clamp(Vec2::ZERO, Vec2::ONE) * (grid as f32 - side)).as_ivec2();
            let [column, row] = tile.src.map(|at| {
                u32::from(at.saturating_sub(set.margin))
                    / (u32::from(set.tile[0]) + u32::from(set.spacing))
            });
            let cell = px.div_euclid(IVec2::splat(grid));
            let last = (px + side.as_ivec2() - 1).div_euclid(IVec2::splat(grid));
            let (aside, height) = (px - cell * grid, order.height_for(Area::between(cell, last)));
            // One that is off the grid belongs to a copy of its tileset that is shifted so far.
            let has_room =
                shifted.len() < MOST_SHIFTS && map.tilesets.iter().count() < 4 * MOST_SHIFTS;
            let number = *shifted.entry(aside.to_array()).or_insert_with(|| {
                let offset = [0, 1].map(|axis| set.offset[axis].saturating_add(aside[axis] as i16));
                has_room.then(|| map.tilesets.adopt(&Tileset { offset, ..set.clone() })).flatten()
            });
            let number = number.filter(|_| Area::ALL.contains(cell) && height < limits::STACK);
            match number.and_then(|number| Tile::new(number, row * u32::from(set.columns) + column))
            {
                Some(tile) => layer.tiles.set(height, cell, tile.flipped(flips)),
                None => layer.pictures.push(Picture {
                    picture: set.picture.clone(),
                    at: px.as_vec2() + side / 2.0,
                    size: side,
                    angle: if flips.down { 180.0 } else { 0.0 },
                    mirrored: flips.across != flips.down,
                    parts: vec![Still {
                        corner: Vec2::from(tile.src.map(f32::from)),
                        size: side,
                        ..Still::default()
                    }],
                    ..Picture::default()
                }),
            }
        }
        if placed.iter().any(|tile| tile.opacity.is_some_and(|opacity| opacity < 1.0)) {
            self.draft.warn(
                self.file,
                format!(
                    "the opacity of single tiles in the layer “{}” is not carried over",
                    instance.name
                ),
            );
        }
        Ok(())
    }
}
