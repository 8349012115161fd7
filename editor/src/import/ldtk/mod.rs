//! LDtk's projects: a map for each level of each world.

mod layer;
mod rules;
mod schema;

use super::map::{Draft, Layer, Map, Properties, WorldPlace, locate};
use super::{parse_json, read_text};
use std::collections::BTreeMap;
use std::path::Path;
use triptych_core::art::{Repeat, Style};
use triptych_core::base::limits;
use triptych_core::model::picture::{Picture, Still};
use triptych_core::scene::Color;
use triptych_core::{SmolStr, Vec2, vec2};
use triptych_player::files::FileError;

struct Reader<'a> {
    file: &'a Path,
    defs: &'a schema::Definitions,
    draft: &'a mut Draft,
    /// Before version 1.0, a rule used only the first of its flips that matched.
    is_old: bool,
    /// By tileset.
    images: BTreeMap<i64, (SmolStr, Vec2)>,
}

/// Projects were once saved as `.json`.
pub fn is_project(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && text.contains("\"jsonVersion\"")
        && text.contains("\"defs\"")
}

fn properties(fields: &[schema::Field]) -> Properties {
    let set = fields.iter().filter(|field| {
        !field.value.is_null()
            && !field.kind.contains("Point")
            && field.value.as_array().is_none_or(|items| !items.is_empty())
    });
    set.map(|field| {
        (
            field.name.clone(),
            field.value.as_str().map_or_else(|| field.value.to_string(), str::to_owned),
        )
    })
    .collect()
}

fn color(text: Option<&String>) -> Option<Color> {
    text?.clone().try_into().ok()
}

pub fn read(path: &Path, text: &str, draft: &mut Draft) -> Result<(), FileError> {
    let project: schema::Project = parse_json(path, text)?;
    let defs = project.defs.as_ref().ok_or_else(|| {
        FileError::new(path.display(), "is not an LDtk project: it has no “defs”")
    })?;
    let is_old = project.json_version.as_str().is_some_and(|version| version.starts_with("0."));
    let mut reader = Reader { file: path, defs, draft, is_old, images: BTreeMap::new() };
    let worlds = project.worlds.iter().map(|world| (&world.world_layout, &world.levels));
    let worlds = [(&project.world_layout, &project.levels)].into_iter().chain(worlds).enumerate();
    let levels = Vec::from_iter(worlds.flat_map(|(number, (layout, levels))| {
        // In a row or a column, levels have an order and no place.
        let has_places = layout.as_ref().is_some_and(|layout| !layout.starts_with("Linear"));
        levels.iter().map(move |level| {
            let world = format!("{} {number} {}", path.display(), level.world_depth);
            let corner = vec2(level.world_x as f32, level.world_y as f32);
            (level, has_places.then_some(WorldPlace { world, corner }))
        })
    }));
    if levels.is_empty() {
        return Err(FileError::new(path.display(), "has no levels"));
    }
    if defs.tilesets.iter().any(|set| !set.custom_data.is_empty()) {
        reader.draft.warn(path, "the custom data of tiles is not carried over");
    }
    for (level, place) in levels {
        let mut external = None;
        if let (None, Some(reference)) = (&level.layer_instances, &level.external_rel_path) {
            let file = locate(reader.draft.storage, path, reference)?;
            external =
                Some(parse_json::<schema::Level>(&file, &read_text(reader.draft.storage, &file)?)?);
        }
        let map =
            reader.map(external.as_ref().unwrap_or(level), project.default_grid_size.unwrap_or(16));
        let mut map = map.map_err(|cause| {
            FileError::new(path.display(), format!("in the level “{}”, {cause}", level.identifier))
        })?;
        map.place = place;
        reader.draft.maps.push(map);
    }
    Ok(())
}

impl Reader<'_> {
    fn map(&mut self, level: &schema::Level, usual_grid: u16) -> Result<Map, String> {
        let layers = level.layer_instances.as_deref().unwrap_or_default();
        if layers.iter().filter(|layer| layer.kind != "Entities").count() > limits::LAYERS {
            return Err("there are more layers than the limit of 32 art layers".into());
        }
        // The grid that says most about terrain gives the scale.
        let filled = |layer: &&schema::Layer| {
            (
                layer.int_grid_csv.iter().flatten().filter(|value| **value != 0).count(),
                layer.grid_tiles.len(),
                layer.grid,
            )
        };
        let grid = layers.iter().max_by_key(filled).map_or(usual_grid, |layer| layer.grid).max(1);
        let mut map = Map {
            file: self.file.to_owned(),
            name: level.identifier.replace('_', " "),
            tile: Vec2::splat(grid.into()),
            size: vec2(level.px_wid as f32, level.px_hei as f32).max(Vec2::ONE),
            background: color(level.color.as_ref()),
            properties: properties(&level.field_instances),
            ..Map::default()
        };
        Map::check_size((map.size / map.tile).ceil())?;
        map.layers.extend(self.background(level, map.tile));
        let has_tiles = layers
            .iter()
            .any(|layer| !layer.auto_layer_tiles.is_empty() || !layer.grid_tiles.is_empty());
        for layer in layers.iter().rev() {
            let read = self
                .layer(layer, level, &mut map, has_tiles)
                .map_err(|cause| format!("layer “{}”: {cause}", layer.name))?;
            map.layers.push(read);
        }
        Ok(map)
    }

    fn background(&mut self, level: &schema::Level, tile: Vec2) -> Option<Layer> {
        let (reference, placement) = level.bg_rel_path.as_ref().zip(level.background.as_ref())?;
        let (picture, _) = self.draft.picture(self.file, reference, None, Vec2::ZERO);
        let [x, y, width, height] =
            placement.crop_rect.map(|value| value.clamp(0.0, limits::IMAGE_SIDE as f32));
        let size =
            vec2(width, height) * Vec2::from(placement.scale).clamp(Vec2::ZERO, Vec2::splat(1e4));
        let parts = vec![Still {
            corner: vec2(x, y).round(),
            size: vec2(width, height).round(),
            ..Still::default()
        }];
        let at = Vec2::from(placement.top_left_px).clamp(Vec2::splat(-1e7), Vec2::splat(1e7))
            + size / 2.0;
        let style = Style { name: "Background image".into(), tile, ..Style::default() };
        if level.bg_pos.as_deref() == Some("Repeat") {
            let (offset, repeat) = (at - size / 2.0, Repeat::Both);
            let style =
                Style { image: picture, tile: size.max(Vec2::ONE), offset, repeat, ..style };
            return Some(Layer { style, is_art: true, ..Layer::default() });
        }
        Some(Layer {
            style,
            pictures: vec![Picture { picture, at, size, parts, ..Picture::default() }],
            ..Layer::default()
        })
    }
}
