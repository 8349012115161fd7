//! The tilesets of an exported map, and the images that they need.

use super::tree::Tree;
use image::RgbaImage;
use image::imageops::{self, FilterType};
use std::collections::HashMap;
use std::collections::{BTreeMap, BTreeSet};
use triptych_core::art::{Layer, SCENERY, Tile, TileFit, Tileset, Tilesets};
use triptych_core::base::limits::IMAGE_SIDE;
use triptych_core::base::math::Rect;
use triptych_core::model::game::Sheet;
use triptych_core::model::level::Level;
use triptych_core::model::picture::Picture;
use triptych_core::scene::Frame;
use triptych_core::{SmolStr, Vec2};
use triptych_player::files::{Bytes, FileError};
use triptych_player::pack::assets::Assets;
use triptych_player::pack::picture::{self, encode_png, straighten_alpha};

/// A picture, a part of it unless that is its first frame, and a size unless that is its own.
type Cutting = (SmolStr, Option<[u32; 4]>, Option<[u32; 2]>);

pub struct Sets<'a> {
    assets: &'a Assets,
    tilesets: &'a Tilesets,
    folder: String,
    side: u32,
    /// The first number after the baked sheet's.
    first_loose: u32,
    /// The tiles of one collection: built-in scenery, and placed pictures.
    loose: Vec<Cutting>,
    /// Each of the level's own tilesets' first number.
    firsts: BTreeMap<u16, u32>,
    images: Vec<(Cutting, RgbaImage)>,
    /// Hundreds of parts may be cut from one picture.
    decoded: HashMap<SmolStr, (picture::Picture, Sheet)>,
}

fn cutting(picture: &Picture) -> Cutting {
    let part = picture.parts.first().map(|part| {
        [part.corner.x, part.corner.y, part.size.x, part.size.y].map(|value| value as u32)
    });
    (picture.picture.clone(), part, None)
}

/// A part of a picture at a size.
pub fn cut(picture: &picture::Picture, part: Rect, size: [u32; 2]) -> RgbaImage {
    let [width, height] = size.map(|side| side.clamp(1, IMAGE_SIDE));
    let mut image = picture.rasterise_part(part, [width, height]);
    if image.dimensions() != (width, height) {
        let filter =
            if picture.is_pixel_art() { FilterType::Nearest } else { FilterType::Triangle };
        image = imageops::resize(&image, width, height, filter);
    }
    straighten_alpha(&mut image);
    image
}

impl<'a> Sets<'a> {
    /// `layers` are those that are not baked.
    pub fn of(
        level: &'a Level,
        layers: &[&Layer],
        assets: &'a Assets,
        side: u32,
        folder: &str,
        first_loose: u32,
    ) -> Self {
        let (loose, firsts, images, decoded) = Default::default();
        let mut sets = Self {
            assets,
            tilesets: &level.tilesets,
            folder: folder.into(),
            side,
            first_loose,
            loose,
            firsts,
            images,
            decoded,
        };
        let mut highest: BTreeMap<u16, u32> = BTreeMap::new();
        let mut loose: BTreeSet<_> =
            level.all::<Picture>().map(|(_, picture)| cutting(picture)).collect();
        for tile in layers.iter().flat_map(|layer| layer.tiles.distinct()) {
            loose.extend(sets.apart(tile));
            highest
                .entry(tile.set())
                .and_modify(|most| *most = tile.index().max(*most))
                .or_insert(tile.index());
        }
        sets.loose = loose.into_iter().collect();
        let mut next = sets.first_loose + sets.loose.len() as u32;
        for (number, set) in
            level.tilesets.iter().filter(|(number, _)| highest.contains_key(number))
        {
            sets.firsts.insert(number, next);
            let in_sheet = if set.picture.is_empty() {
                0
            } else {
                set.fitting(sets.decoded(&set.picture).0.size()).element_product() as u32
            };
            next += set
                .special
                .keys()
                .copied()
                .chain([highest[&number], in_sheet])
                .max()
                .unwrap_or(0)
                .min(Tile::INDICES)
                + 1;
        }
        sets
    }

    /// A tile that no tileset of Tiled's can have: built-in scenery, or a quarter of a tile.
    fn apart(&self, tile: Tile) -> Option<Cutting> {
        if self.tilesets.get(tile.set()).is_some_and(|set| set.quarter.is_some()) {
            let look = self.tilesets.look(tile, 0.0)?;
            let Frame::Pixels(part) = look.frame else { return None };
            let part = [part.min.x, part.min.y, part.size().x, part.size().y];
            return Some((look.picture.clone(), Some(part.map(|side| side as u32)), None));
        }
        let (picture, size) =
            SCENERY.get(tile.index() as usize).filter(|_| tile.set() == Tilesets::SCENERY)?;
        Some((picture.clone(), None, Some(size.to_array().map(|cells| cells as u32 * self.side))))
    }

    fn of_loose(&self, cutting: &Cutting) -> u32 {
        self.loose.binary_search(cutting).map_or(0, |index| self.first_loose + index as u32)
    }

    pub fn of_picture(&self, picture: &Picture) -> u32 {
        self.of_loose(&cutting(picture))
    }

    pub fn of_tile(&self, tile: Tile) -> u32 {
        let in_its_set = || self.firsts.get(&tile.set()).map_or(0, |first| first + tile.index());
        self.apart(tile).map_or_else(in_its_set, |cutting| self.of_loose(&cutting))
    }

    pub fn fits_grid(&self, tile: Tile) -> bool {
        let fits =
            |set: &Tileset| set.cell() == Vec2::splat(self.side as f32) && set.quarter.is_none();
        self.tilesets.get(tile.set()).is_none_or(fits)
    }

    /// Its tileset's offset, which Tiled adds to an object too, as a share of its size.
    pub fn offset_of(&self, tile: Tile) -> Vec2 {
        let share = |set: &Tileset| {
            Vec2::from(set.offset.map(f32::from)) / set.part(tile.index()).1.size().max(Vec2::ONE)
        };
        self.tilesets.get(tile.set()).map_or(Vec2::ZERO, share)
    }

    fn file_name(index: usize, picture: &str) -> String {
        format!("{index}-{}.png", crate::ship::file_name(picture))
    }

    fn decoded(&mut self, name: &SmolStr) -> &(picture::Picture, Sheet) {
        self.decoded.entry(name.clone()).or_insert_with(|| self.assets.decoded(name))
    }

    /// Cuts it out, and returns the way to it and its size.
    fn image(&mut self, cutting: Cutting) -> (String, [u32; 2]) {
        let index =
            self.images.iter().position(|(known, _)| *known == cutting).unwrap_or_else(|| {
                let (picture, sheet) = self.decoded(&cutting.0);
                let part = |[x, y, width, height]: [u32; 4]| {
                    Rect::at(Vec2::new(x as f32, y as f32), Vec2::new(width as f32, height as f32))
                };
                let part = cutting.1.map_or(Rect::of_size(picture.frame_size(sheet)), part);
                let size =
                    cutting.2.unwrap_or(part.size().to_array().map(|side| side.round() as u32));
                let image = cut(picture, part, size);
                self.images.push((cutting.clone(), image));
                self.images.len() - 1
            });
        (
            format!("{}/{}", self.folder, Self::file_name(index, &cutting.0)),
            self.images[index].1.dimensions().into(),
        )
    }

    pub fn declare_wallpaper(&mut self, tree: &mut Tree, picture: &SmolStr, size: Vec2) {
        self.declare_image(tree, (picture.clone(), None, Some(size.round().as_uvec2().to_array())));
    }

    fn declare_image(&mut self, tree: &mut Tree, cutting: Cutting) {
        let (source, [width, height]) = self.image(cutting);
        tree.leaf("image", &[("source", &source), ("width", &width), ("height", &height)]);
    }

    pub fn declare(&mut self, tree: &mut Tree) {
        let side = self.side;
        if !self.loose.is_empty() {
            tree.open(
                "tileset",
                &[
                    ("firstgid", &self.first_loose),
                    ("name", &"Pictures"),
                    ("tilewidth", &side),
                    ("tileheight", &side),
                    ("tilecount", &self.loose.len()),
                    ("columns", &0),
                ],
            );
            for (id, cutting) in self.loose.clone().into_iter().enumerate() {
                tree.open("tile", &[("id", &id)]);
                self.declare_image(tree, cutting);
                tree.close();
            }
            tree.close();
        }
        let tilesets = self.tilesets;
        for (first, set) in self
            .firsts
            .clone()
            .into_iter()
            .filter_map(|(number, first)| Some((first, tilesets.get(number)?)))
        {
            self.declare_own(tree, first, set);
        }
    }

    fn declare_own(&mut self, tree: &mut Tree, first: u32, set: &Tileset) {
        let name = set.pictures().last().cloned().unwrap_or_default();
        tree.open(
            "tileset",
            &[
                ("firstgid", &first),
                ("name", &name),
                ("tilewidth", &set.tile[0]),
                ("tileheight", &set.tile[1]),
                ("margin", &set.margin),
                ("spacing", &set.spacing),
                ("columns", &set.columns),
                ("tilerendersize", &if set.fit == TileFit::OwnSize { "tile" } else { "grid" }),
                (
                    "fillmode",
                    &if set.fit == TileFit::Contained { "preserve-aspect-fit" } else { "stretch" },
                ),
            ],
        );
        tree.leaf("tileoffset", &[("x", &set.offset[0]), ("y", &set.offset[1])]);
        if !set.picture.is_empty() {
            // Tiled counts the columns itself, so the image is as wide as ours are.
            let step = u32::from(set.tile[0]) + u32::from(set.spacing);
            let width = step
                .saturating_mul(set.columns.max(1).into())
                .saturating_add(set.margin.into())
                .saturating_sub(set.spacing.into())
                .min(IMAGE_SIDE);
            let height = self.decoded(&set.picture).0.size().y as u32;
            self.declare_image(tree, (set.picture.clone(), Some([0, 0, width, height]), None));
        }
        for (id, special) in &set.special {
            tree.open("tile", &[("id", id)]);
            if !special.picture.is_empty() {
                self.declare_image(
                    tree,
                    (special.picture.clone(), Some(special.part.map(u32::from)), None),
                );
            }
            if !special.frames.is_empty() {
                tree.open("animation", &[]);
                special.frames.iter().for_each(|(tile, time)| {
                    tree.leaf("frame", &[("tileid", tile), ("duration", time)])
                });
                tree.close();
            }
            tree.close();
        }
        tree.close();
    }

    pub fn files(&self, terrain: &RgbaImage) -> Result<Vec<(String, Bytes)>, FileError> {
        let cut = self
            .images
            .iter()
            .enumerate()
            .map(|(index, (cutting, image))| (Self::file_name(index, &cutting.0), image));
        let encode = |(name, image): (String, _)| {
            Ok((name.clone(), encode_png(image).map_err(|error| FileError::new(name, error))?))
        };
        cut.chain([("terrain.png".to_owned(), terrain)]).map(encode).collect()
    }
}
