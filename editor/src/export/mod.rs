//! A platformer level as a map for Tiled, with its images in a folder beside it.

mod sets;
mod swatches;
mod xml;

use crate::import::map::{OUR_ID, OURS};
use crate::project::storage::Storage;
use sets::Sets;
use std::fmt::Display;
use std::path::Path;
use triptych_core::art::{Layer, Repeat, Style};
use triptych_core::base::format::to_ron;
use triptych_core::base::grid::Flips;
use triptych_core::base::grid::{Area, Grid};
use triptych_core::base::math::Rect;
use triptych_core::games::platformer::PlatformerSettings;
use triptych_core::model::game::Tuning;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::model::level_art;
use triptych_core::model::object::Context;
use triptych_core::model::picture::Picture;
use triptych_core::model::terrain::CELL;
use triptych_core::scene::Color;
use triptych_core::{IVec2, Vec2};
use triptych_player::files::FileError;
use triptych_player::pack::assets::Assets;
use triptych_player::pack::output::{OutputKind, Overwrite};
use xml::Xml;

fn argb(Color([r, g, b, a]): Color) -> String {
    format!("#{a:02x}{r:02x}{g:02x}{b:02x}")
}

fn flag_bits(flips: Flips) -> u32 {
    u32::from(flips.across) << 31 | u32::from(flips.down) << 30 | u32::from(flips.diagonal) << 29
}

struct Writer<'a> {
    xml: Xml,
    level: &'a Level,
    sets: Sets<'a>,
    /// The map's pixels to one of the level's.
    zoom: f32,
    objects: u32,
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
    if !out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx")) {
        return Err(FileError::new(out.display(), "a map's name must end in .tmx"));
    }
    storage.check_output(out, OutputKind::TiledMap, overwrite)?;
    let level = &level.clamped();
    let side = (level_art::own_scale(level) * CELL).round().clamp(4.0, 512.0);
    let folder = format!("{}-images", out.file_stem().unwrap_or_default().to_string_lossy());
    let mut writer = Writer {
        xml: Xml::begin(),
        level,
        sets: Sets::of(level, assets, side as u32, &folder),
        zoom: side / CELL,
        objects: 0,
    };
    let plain = PlatformerSettings::default();
    let (size, settings) = (level.terrain.size(), level.settings.get().unwrap_or(&plain));
    writer.xml.open(
        "map",
        &[
            ("version", &"1.8"),
            ("orientation", &"orthogonal"),
            ("renderorder", &"right-down"),
            ("width", &size.x),
            ("height", &size.y),
            ("tilewidth", &side),
            ("tileheight", &side),
            ("infinite", &0),
            ("backgroundcolor", &argb(settings.sky)),
        ],
    );
    writer.xml.properties(&[(OURS, &to_ron(settings, 0))]);
    writer.sets.declare(&mut writer.xml);
    let layers = |front| level.layers.iter().filter(move |layer| layer.style.front == front);
    layers(false).for_each(|layer| writer.layer(layer));
    writer.terrain(settings);
    writer.things(tuning);
    layers(true).for_each(|layer| writer.layer(layer));
    let images = writer.sets.files()?.into_iter();
    let images =
        Vec::from_iter(images.map(|(name, bytes)| (out.with_file_name(&folder).join(name), bytes)));
    images
        .iter()
        .try_for_each(|(path, _)| storage.check_output(path, OutputKind::Png, overwrite))?;
    images.iter().try_for_each(|(path, bytes)| storage.write(path, bytes))?;
    storage.write(out, writer.xml.end().as_bytes())?;
    let themed = [&settings.theme, &settings.backdrop].iter().any(|picture| !picture.is_empty());
    let warning = "Tiled shows terrain as plain tiles, without the theme and the backdrop; both \
                   are kept as properties";
    Ok(Vec::from_iter(themed.then(|| warning.to_owned())))
}

impl Writer<'_> {
    fn open_layer(
        &mut self,
        tag: &str,
        style: &Style,
        offset: Vec2,
        more: &[(&str, &dyn Display)],
    ) {
        let (offset, opacity) = (offset * self.zoom, style.opacity / 100.0);
        let (visible, locked, tint) =
            (u8::from(!style.hidden), u8::from(style.locked), argb(style.tint));
        let common: [(&str, &dyn Display); 9] = [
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
        self.xml.open(tag, &[&common, more].concat());
    }

    fn tile_layer(&mut self, style: &Style, gid: impl Fn(&Sets, IVec2) -> u32) {
        let size = self.level.terrain.size();
        self.open_layer("layer", style, style.offset, &[("width", &size.x), ("height", &size.y)]);
        self.xml.open("data", &[("encoding", &"csv")]);
        let row = |y| {
            Vec::from_iter((0..size.x).map(|x| gid(&self.sets, IVec2::new(x, y)).to_string()))
                .join(",")
        };
        self.xml.text(&Vec::from_iter((0..size.y).map(row)).join(",\n"));
        self.xml.close();
        self.xml.close();
    }

    fn terrain(&mut self, settings: &PlatformerSettings) {
        let level = self.level;
        let style = Style {
            name: "Collision".into(),
            hidden: settings.theme.is_empty(),
            ..Style::default()
        };
        self.tile_layer(&style, |sets, cell| sets.of_terrain(level.terrain.get(cell)));
    }

    fn open_object(&mut self, at: Vec2, size: Vec2, more: &[(&str, &dyn Display)]) {
        self.objects += 1;
        let (at, size) = (at * self.zoom, size * self.zoom);
        let common: [(&str, &dyn Display); 5] = [
            ("id", &self.objects),
            ("x", &at.x),
            ("y", &at.y),
            ("width", &size.x),
            ("height", &size.y),
        ];
        self.xml.open("object", &[&common, more].concat());
    }

    /// A tile object is placed by its bottom left corner, and turned about that.
    fn tile_object(&mut self, gid: u32, middle: Vec2, size: Vec2, angle: f32) {
        let corner =
            middle + Vec2::from_angle(angle.to_radians()).rotate(size * Vec2::new(-0.5, 0.5));
        self.open_object(corner, size, &[("gid", &gid), ("rotation", &angle)]);
        self.xml.close();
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
            self.xml.leaf(
                "image",
                &[("source", &self.sets.wallpaper(&style.image, style.tile * self.zoom))],
            );
            self.xml.close();
        }
        // Tiled has one grid, and draws a tile at its own size. Tiles that differ become objects.
        let tiles = || layer.tiles.planes().iter().flat_map(Grid::iter);
        let on_grid = style.tile.abs_diff_eq(Vec2::splat(CELL), 0.01)
            && tiles().all(|(cell, tile)| {
                level.terrain.area().contains(cell) && self.sets.fits_grid(tile)
            });
        let mut pictures: Vec<_> = level
            .all::<Picture>()
            .map(|(_, picture)| picture)
            .filter(|picture| picture.layer == Some(layer.id))
            .collect();
        pictures.sort_by_key(|picture| picture.order);
        if layer.tiles.is_empty() && pictures.is_empty() && style.image.is_empty() {
            self.tile_layer(style, |_, _| 0);
        }
        for plane in layer.tiles.planes().iter().filter(|_| on_grid) {
            self.tile_layer(style, |sets, cell| {
                sets.of_tile(plane.get(cell)) | flag_bits(plane.get(cell).flips())
            });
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
        self.xml.close();
    }

    fn things(&mut self, tuning: &Tuning) {
        let (level, bare) = (self.level, Level::new("", self.level.settings.clone()));
        self.xml.open("objectgroup", &[("name", &"Objects")]);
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
                bounds.min,
                size,
                &[("name", &object.title(tuning)), ("type", &object.species().name)],
            );
            self.xml.properties(&[(OURS, &to_ron(object, 0)), (OUR_ID, &id)]);
            if let Some(path) = path {
                let points = path.points.iter().map(|point| (point.at - bounds.min) * self.zoom);
                let points =
                    Vec::from_iter(points.map(|at| format!("{},{}", at.x, at.y))).join(" ");
                self.xml
                    .leaf(if path.closed { "polygon" } else { "polyline" }, &[("points", &points)]);
            }
            self.xml.close();
        }
        self.xml.close();
    }
}
