//! A platformer level as a map for Tiled, with its images in a folder beside it.

mod baked;
mod sets;
mod swatches;
mod tree;

use crate::import::map::{OUR_ID, OUR_TUNING, OURS, Property, argb, typed_properties};
use crate::project::storage::Storage;
use sets::Sets;
use std::collections::BTreeMap;
use std::path::Path;
use triptych_core::art::{Layer, Repeat, Style, Tile, Tilesets};
use triptych_core::base::format::to_ron;
use triptych_core::base::grid::{Area, Flips, Grid};
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::base::sort::SharedSort;
use triptych_core::games::platformer::PlatformerSettings;
use triptych_core::model::game::Tuning;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::model::level_art;
use triptych_core::model::object::Context;
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::CELL;

use baked::{Baked, Rows, number_rows};
use tree::{Attribute, Tree};
use triptych_core::{IVec2, Vec2};
use triptych_player::files::FileError;
use triptych_player::pack::assets::Assets;
use triptych_player::pack::output::{OutputKind, Overwrite};

fn flag_bits(flips: Flips) -> u32 {
    u32::from(flips.across) << 31 | u32::from(flips.down) << 30 | u32::from(flips.diagonal) << 29
}

struct Writer<'a> {
    tree: Tree,
    level: &'a Level,
    sets: Sets<'a>,
    /// The map's pixels to one of the level's.
    zoom: f32,
    /// How many objects have been given a number. The level's own come first.
    objects: usize,
    /// The layers that are drawn onto the one sheet.
    baked: BTreeMap<Id, Rows>,
}

/// Says why a level of this kind cannot be exported, if it cannot.
pub fn check_kind(kind: Kind) -> Result<(), String> {
    if kind == Kind::Platformer {
        return Ok(());
    }
    Err(format!("is a level of a {}; only a platformer's can be exported", kind.label()))
}

/// Returns what Tiled has no place for.
pub fn write(
    storage: &dyn Storage,
    level: &Level,
    tuning: &Tuning,
    assets: &Assets,
    out: &Path,
    overwrite: Overwrite,
) -> Result<Vec<String>, FileError> {
    let extension = out.extension().unwrap_or_default().to_ascii_lowercase();
    if !["tmx", "tmj", "json"].iter().any(|known| extension == *known) {
        return Err(FileError::new(out.display(), "a map's name must end in .tmx or .tmj"));
    }
    storage.check_output(out, OutputKind::TiledMap, overwrite)?;
    let level = &level.clamped();
    let side = (level_art::own_scale(level) * CELL).round().clamp(4.0, 512.0);
    let folder = format!("{}-images", out.file_stem().unwrap_or_default().to_string_lossy());
    let plain = PlatformerSettings::default();
    let settings = level.settings.get().unwrap_or(&plain);
    let mut sheet = Baked::new(assets, side as u32, settings.theme.is_empty());
    let terrain = sheet.terrain(level);
    let level = &level.clone().without_markers();
    let (scenery, others): (Vec<_>, Vec<_>) =
        level.layers.iter().partition(|it| needs_baking(level, it));
    let baked = scenery.into_iter().map(|layer| (layer.id, sheet.scenery(level, layer))).collect();
    let image = sheet.image().ok_or_else(|| {
        FileError::new(out.display(), "its tiles would be past the limit of 16,384 px a picture")
    })?;
    let sets = Sets::of(level, &others, assets, side as u32, &folder, sheet.count() + 1);
    let mut writer = Writer {
        tree: Tree::default(),
        level,
        sets,
        zoom: side / CELL,
        objects: level.objects.len(),
        baked,
    };
    writer.open_map(settings, tuning);
    sheet.declare(&mut writer.tree, &format!("{folder}/terrain.png"));
    writer.sets.declare(&mut writer.tree);
    let layers = |front| level.layers.iter().filter(move |layer| layer.style.front == front);
    layers(false).for_each(|layer| writer.layer(layer));
    let style =
        Style { name: "Terrain".into(), hidden: settings.theme.is_empty(), ..Style::default() };
    writer.tile_layer(&style, terrain);
    writer.things(tuning);
    layers(true).for_each(|layer| writer.layer(layer));

    let images = writer.sets.files(&image)?.into_iter();
    let images =
        Vec::from_iter(images.map(|(name, bytes)| (out.with_file_name(&folder).join(name), bytes)));
    images
        .iter()
        .try_for_each(|(path, _)| storage.check_output(path, OutputKind::Png, overwrite))?;
    images.iter().try_for_each(|(path, bytes)| storage.write(path, bytes))?;
    let text = if extension == "tmx" { writer.tree.to_xml() } else { writer.tree.to_json() };
    storage.write(out, text.as_bytes())?;
    let has_backdrop = !settings.backdrop.is_empty() || !settings.backdrop_layers.is_empty();
    let warnings = [
        (has_backdrop, "The backdrop is only named, in a property"),
        (
            settings.theme.is_empty() && !settings.drawn.is_empty(),
            "Terrain that no art layer shows is only in the hidden layer “Terrain”",
        ),
    ];
    Ok(warnings.into_iter().filter(|(is, _)| *is).map(|(_, warning)| warning.into()).collect())
}

/// Whether a layer is in the level's own cells, and is the ground, or has quarters of tiles, or has
/// only built-in scenery.
fn needs_baking(level: &Level, layer: &Layer) -> bool {
    let tiles = layer.tiles.distinct();
    let is_quarter =
        |tile: Tile| level.tilesets.get(tile.set()).is_some_and(|it| it.quarter.is_some());
    !layer.tiles.is_empty()
        && layer.style.tile == Vec2::splat(CELL)
        && is_inside(layer, level)
        && (layer.is_ground()
            || tiles.iter().all(|tile| tile.set() == Tilesets::SCENERY)
            || tiles.into_iter().any(is_quarter))
}

fn is_inside(layer: &Layer, level: &Level) -> bool {
    layer.tiles.bounds().is_none_or(|bounds| level.terrain.area().encloses(bounds))
}

fn points(all: impl Iterator<Item = Vec2>) -> String {
    Vec::from_iter(all.map(|at| format!("{},{}", at.x, at.y))).join(" ")
}

impl Writer<'_> {
    fn open_map(&mut self, settings: &PlatformerSettings, tuning: &Tuning) {
        let (level, side) = (self.level, self.zoom * CELL);
        let far = level.layers.iter().find(|layer| layer.has_parallax());
        let origin = far.map_or(Vec2::ZERO, |layer| 0.0 - layer.style.anchor * self.zoom);
        // No more than the pictures and the tiles can become objects beside the level's own.
        let tiles: usize =
            level.layers.iter().flat_map(|it| it.tiles.planes()).map(Grid::count).sum();
        self.tree.open(
            "map",
            &[
                ("version", &"1.8"),
                ("orientation", &"orthogonal"),
                ("renderorder", &"right-down"),
                ("width", &level.terrain.size().x),
                ("height", &level.terrain.size().y),
                ("tilewidth", &side),
                ("tileheight", &side),
                ("infinite", &0),
                ("nextobjectid", &(2 * level.objects.len() + tiles + 1)),
                ("parallaxoriginx", &origin.x),
                ("parallaxoriginy", &origin.y),
                ("backgroundcolor", &argb(settings.sky)),
            ],
        );
        let has_kinds =
            level.objects.iter().any(|(_, it)| it.entry().is_some()) || !settings.logic.is_empty();
        let kinds = has_kinds.then(|| Property::new(OUR_TUNING, "string", to_ron(tuning, 0)));
        self.tree.properties(
            [Property::new(OURS, "string", to_ron(settings, 0))].into_iter().chain(kinds),
        );
    }

    fn open_layer(&mut self, tag: &'static str, style: &Style, offset: Vec2, more: &[Attribute]) {
        let (offset, opacity) = (offset * self.zoom, style.opacity / 100.0);
        let (visible, locked, tint) =
            (u8::from(!style.hidden), u8::from(style.locked), argb(style.tint));
        let common: [Attribute; 9] = [
            ("name", &style.name),
            ("visible", &visible),
            ("locked", &locked),
            ("opacity", &opacity),
            ("tintcolor", &tint),
            ("offsetx", &offset.x),
            ("offsety", &offset.y),
            ("parallaxx", &style.parallax.x),
            ("parallaxy", &style.parallax.y),
        ];
        self.tree.open(tag, &[&common, more].concat());
    }

    fn tile_layer(&mut self, style: &Style, rows: Rows) {
        let size = self.level.terrain.size();
        self.open_layer("layer", style, style.offset, &[("width", &size.x), ("height", &size.y)]);
        self.tree.data(rows);
        self.tree.close();
    }

    fn rows(&self, tiles: &Grid<Tile>) -> Rows {
        let gid = |tile: Tile| self.sets.of_tile(tile) | flag_bits(tile.flips());
        number_rows(tiles, self.level.terrain.size(), gid)
    }

    fn open_object(&mut self, id: usize, at: Vec2, size: Vec2, more: &[Attribute]) {
        let (at, size) = (at * self.zoom, size * self.zoom);
        let common: [Attribute; 5] =
            [("id", &id), ("x", &at.x), ("y", &at.y), ("width", &size.x), ("height", &size.y)];
        self.tree.open("object", &[&common, more].concat());
    }

    /// A tile object is placed by its bottom left corner, and turned about that.
    fn tile_object(&mut self, gid: u32, middle: Vec2, size: Vec2, angle: f32) {
        let corner =
            middle + Vec2::from_angle(angle.to_radians()).rotate(size * Vec2::new(-0.5, 0.5));
        self.objects += 1;
        self.open_object(self.objects, corner, size, &[("gid", &gid), ("rotation", &angle)]);
        self.tree.close();
    }

    fn picture(&mut self, picture: &Picture) {
        let gid = self.sets.of_picture(picture) | u32::from(picture.mirrored) << 31;
        self.tile_object(gid, picture.at, picture.size, picture.angle);
    }

    fn layer(&mut self, layer: &Layer) {
        let (level, style) = (self.level, &layer.style);
        if !style.image.is_empty() {
            let repeats = |way| u8::from([way, Repeat::Both].contains(&style.repeat));
            self.open_layer(
                "imagelayer",
                style,
                style.offset,
                &[("repeatx", &repeats(Repeat::Across)), ("repeaty", &repeats(Repeat::Down))],
            );
            self.sets.declare_wallpaper(&mut self.tree, &style.image, style.tile * self.zoom);
            self.tree.close();
        }
        // Tiled has one grid, and draws a tile at its own size. Tiles that differ become objects.
        let baked = self.baked.remove(&layer.id);
        let planes = if baked.is_some() { &[] } else { layer.tiles.planes() };
        baked.into_iter().for_each(|rows| self.tile_layer(style, rows));
        let tiles = || planes.iter().flat_map(Grid::iter);
        let on_grid = style.tile.abs_diff_eq(Vec2::splat(CELL), 0.01)
            && (planes.is_empty() || is_inside(layer, level))
            && planes.iter().flat_map(Grid::contents).all(|tile| self.sets.fits_grid(tile));
        let mut pictures: Vec<_> = level
            .all::<Picture>()
            .map(|(_, picture)| picture)
            .filter(|picture| picture.layer == Some(layer.id))
            .collect();
        pictures.shared_sort_by_key(|picture| picture.order);
        if layer.tiles.is_empty() && pictures.is_empty() && style.image.is_empty() {
            self.tile_layer(style, self.rows(&Grid::default()));
        }
        for plane in planes.iter().filter(|_| on_grid) {
            self.tile_layer(style, self.rows(plane));
        }
        if pictures.is_empty() && (on_grid || layer.tiles.is_empty()) {
            return;
        }
        self.open_layer("objectgroup", style, Vec2::ZERO, &[("draworder", &"index")]);
        for (cell, tile) in tiles().filter(|_| !on_grid) {
            let Some(look) = level.tilesets.look(tile, 0.0) else { continue };
            let (foot, flips) =
                (layer.grid_transform().rect(Area::of(cell + IVec2::Y)).min, tile.flips());
            let rect = Rect::at(foot + look.rect.min * style.tile, look.rect.size() * style.tile);
            let (size, angle, flips) = match flips.diagonal {
                true => (
                    rect.size().perp().abs(),
                    90.0,
                    Flips { diagonal: false, across: flips.down, down: !flips.across },
                ),
                false => (rect.size(), 0.0, flips),
            };
            let offset = self.sets.offset_of(tile) * size;
            self.tile_object(
                self.sets.of_tile(tile) | flag_bits(flips),
                rect.centre() - offset,
                size,
                angle,
            );
        }
        pictures.into_iter().for_each(|picture| self.picture(picture));
        self.tree.close();
    }

    fn things(&mut self, tuning: &Tuning) {
        let (level, bare) = (self.level, Level::new("", self.level.settings.clone()));
        self.open_layer(
            "objectgroup",
            &Style { name: "Objects".into(), ..Style::default() },
            Vec2::ZERO,
            &[],
        );
        let numbers = BTreeMap::from_iter(level.objects.ids().into_iter().zip(1..));
        for (id, object) in level.objects.iter() {
            if let Some(picture) = object.get::<Picture>() {
                if level.layers.find(picture.layer).is_none() {
                    self.picture(picture);
                }
                continue;
            }
            let (bounds, path) =
                (object.bounds(Context { level: &bare, tuning }), level.path(Some(id)));
            let size = if path.is_some() { Vec2::ZERO } else { bounds.size() };
            self.open_object(
                numbers[&id],
                bounds.min,
                size,
                &[("name", &object.title(tuning)), ("type", &object.species().name)],
            );
            let ours = [
                Property::new(OURS, "string", to_ron(object, 0)),
                Property::new(OUR_ID, "string", id),
            ];
            let typed = typed_properties(object, tuning, &|link| numbers.get(&link).copied());
            self.tree.properties(typed.into_iter().chain(ours));
            if let Some(path) = path {
                let points =
                    points(path.points.iter().map(|point| (point.at - bounds.min) * self.zoom));
                self.tree
                    .leaf(if path.closed { "polygon" } else { "polyline" }, &[("points", &points)]);
            }
            self.tree.close();
        }
        self.tree.close();
    }
}
