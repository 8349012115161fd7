//! Tiled's orthogonal maps, as XML or JSON.

mod classes;
mod data;
mod node;
mod objects;
mod outline;
mod terrain_sets;
mod tileset;
mod world;

pub use world::read as read_world;

use super::map::{Draft, Layer, Map};
use super::{Refusal, stem};
use classes::Classes;
use data::Chunk;
use node::{Node, Read, Tree};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tileset::Numbered;
use triptych_core::art::{Repeat, Style, Tile, Tileset};
use triptych_core::base::grid::{Area, GridBuilder};
use triptych_core::base::limits;
use triptych_core::base::math::Rect;
use triptych_core::base::memo::Memo;
use triptych_core::base::sort::SharedSort;
use triptych_core::scene::Color;
use triptych_core::{IVec2, SmolStr, Vec2, ivec2};

/// The file that refers to an image, the reference, and its colour key.
type ImageKey = (PathBuf, String, Option<[u8; 3]>);

struct Reader<'a> {
    draft: &'a mut Draft,
    map: Map,
    /// In tiles, as declared.
    size: IVec2,
    infinite: bool,
    images: BTreeMap<ImageKey, (SmolStr, Vec2)>,
    templates: BTreeMap<PathBuf, Vec<Numbered>>,
    /// Each layer's tiles, until it is known where the map begins.
    chunks: Vec<Vec<Chunk>>,
    classes: Classes,
    /// Tiles that no tileset has, or that lie past the end of their picture.
    strays: usize,
}

pub fn read(path: &Path, text: &str, draft: &mut Draft) -> Result<(), Refusal> {
    let tree = Tree::parse(path, text)?;
    let root = tree.root(path);
    if root.kind() != "map" && !(root.is_json() && root.text("orientation").is_some()) {
        let cause = if root.kind() == "tileset" {
            "is a tileset; import a map that uses it"
        } else {
            "is not a Tiled map or an LDtk project"
        };
        return Err(Refusal::OtherKind(triptych_player::files::FileError::new(
            path.display(),
            cause,
        )));
    }
    let orientation = root.text("orientation").unwrap_or("orthogonal".into());
    if !orientation.eq_ignore_ascii_case("orthogonal") {
        return Err(root
            .fault(format!("this map is {orientation:.40}; only orthogonal maps can be imported"))
            .into());
    }
    let tile = [root.needed::<std::num::NonZeroU16>("tilewidth")?, root.needed("tileheight")?];
    let map = Map {
        file: path.to_owned(),
        name: stem(path),
        tile: Vec2::from_array(tile.map(|side| side.get().into())),
        background: root.color("backgroundcolor")?,
        properties: root.properties(),
        ..Map::default()
    };
    let (size, infinite) =
        (ivec2(root.needed("width")?, root.needed("height")?), root.flag("infinite") == Some(true));
    if !infinite {
        Map::check_size(size.as_vec2()).map_err(|cause| root.fault(cause))?;
    }
    let (images, templates, chunks, strays) = Default::default();
    let classes = Classes::round(path, draft);
    let mut reader =
        Reader { classes, draft, map, size, infinite, images, templates, chunks, strays };
    let numbered = reader.tilesets(&root)?;
    let style = Style {
        tile: reader.map.tile,
        // Tiled's editor adds the origin to the middle of the view, whatever its manual says.
        anchor: -root.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        ..Style::default()
    };
    reader.layers(&root, &Layer { style, ..Layer::default() }, &numbered)?;
    reader.place_tiles(&root, &numbered)?;
    let overlaps = reader.map.tilesets.iter().any(|(_, set)| set.cell.is_some());
    if overlaps && root.text("renderorder").is_some_and(|order| order != "right-down") {
        reader.warn(
            "tiles that overlap are drawn rightward and downward, whatever the map's render order",
        );
    }
    if reader.strays > 0 {
        reader.warn(format!("{} tiles are left out, since no tileset has them or they lie past the end of its picture", reader.strays));
    }
    let map = reader.map;
    draft.maps.push(map);
    Ok(())
}

impl Reader<'_> {
    fn warn(&mut self, warning: impl std::fmt::Display) {
        self.draft.warn(&self.map.file, warning);
    }

    /// A layer as yet empty, with what it takes from its group.
    fn styled(&mut self, node: &Node, group: &Layer) -> Read<Layer> {
        // Tiled itself ignores a tint that lacks its sign.
        let tint = node.color("tintcolor")?.filter(|_| node.string("tintcolor").starts_with('#'));
        let (outer, tint) = (&group.style, tint.unwrap_or(Color::WHITE));
        // Old image layers have a place where later ones have an offset.
        let place = if node.kind() == "imagelayer" && node.text("offsetx").is_none() {
            node.pair(["x", "y"], Vec2::ZERO)?
        } else {
            Vec2::ZERO
        };
        let style = Style {
            name: node.string("name").into(),
            hidden: outer.hidden || node.flag("visible") == Some(false),
            locked: outer.locked || node.flag("locked") == Some(true),
            offset: outer.offset + node.pair(["offsetx", "offsety"], place)?,
            opacity: outer.opacity * node.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0),
            tint: Color(std::array::from_fn(|channel| {
                (u16::from(outer.tint.0[channel]) * u16::from(tint.0[channel]) / 255) as u8
            })),
            parallax: (outer.parallax * node.pair(["parallaxx", "parallaxy"], Vec2::ONE)?)
                .clamp(Vec2::splat(-10.0), Vec2::splat(10.0)),
            ..outer.clone()
        };
        if node.text("mode").is_some_and(|mode| mode != "normal") {
            self.warn(format!("the blend mode of the layer “{}” is not carried over", style.name));
        }
        let names = [outer.name.to_string(), node.string("class")]
            .into_iter()
            .chain(group.other_names.iter().cloned());
        let properties = group
            .properties
            .clone()
            .into_iter()
            .chain(self.classes.under(&node.string("class"), node.properties()))
            .collect();
        Ok(Layer {
            style,
            other_names: names.filter(|name| !name.is_empty()).collect(),
            properties,
            ..Layer::default()
        })
    }

    fn layers(&mut self, owner: &Node, group: &Layer, numbered: &[Numbered]) -> Read<()> {
        const DEEPEST: usize = 64;
        for node in owner.list(&["layer", "objectgroup", "imagelayer", "group"], "layers") {
            let (mut layer, mut chunks) = (self.styled(&node, group)?, Vec::new());
            layer.is_art = !matches!(&*node.kind(), "group" | "objectgroup");
            if layer.is_art
                && self.map.layers.iter().filter(|layer| layer.is_art).count() == limits::LAYERS
            {
                return Err(node.fault(
                    "the map is past the limit of 32 art layers; merge some of its layers",
                ));
            }
            match &*node.kind() {
                "group" => {
                    if node.depth() > DEEPEST {
                        return Err(
                            node.fault(format!("groups are nested past the limit of {DEEPEST}"))
                        );
                    }
                    self.layers(&node, &layer, numbered)?;
                    continue;
                }
                "layer" | "tilelayer" => chunks = data::chunks(&node, self.size, self.infinite)?,
                "imagelayer" => self.wallpaper(&node, &mut layer.style)?,
                "objectgroup" => {
                    let mut objects = node.list(&["object"], "objects");
                    if objects.len() > limits::OBJECTS {
                        return Err(
                            node.fault("the layer is past the limit of 20,000 objects a level")
                        );
                    }
                    if node.string("draworder") != "index" {
                        let y = |object: &Node| object.number("y").ok().flatten().unwrap_or(0.0);
                        objects.shared_sort_by(|a, b| y(a).total_cmp(&y(b)));
                    }
                    layer.objects = objects
                        .iter()
                        .map(|object| self.map_object(object, numbered))
                        .collect::<Read<_>>()?;
                }
                other => {
                    self.warn(format!(
                        "the layer “{}” is left out: its kind, “{other:.40}”, is unknown",
                        layer.style.name
                    ));
                    continue;
                }
            }
            self.map.layers.push(layer);
            self.chunks.push(chunks);
        }
        Ok(())
    }

    fn wallpaper(&mut self, node: &Node, style: &mut Style) -> Read<()> {
        let Some((picture, size)) = self.image(node)? else { return Ok(()) };
        style.repeat = match ["repeatx", "repeaty"].map(|name| node.flag(name) == Some(true)) {
            [true, true] => Repeat::Both,
            [true, false] => Repeat::Across,
            [false, true] => Repeat::Down,
            [false, false] => Repeat::Never,
        };
        // A tileset is also what tells the map's own scale.
        if self.map.tilesets.is_empty() {
            let tile = self.map.tile.to_array().map(|side| side as u16);
            self.map.tilesets.adopt(&Tileset {
                picture: picture.clone(),
                tile,
                columns: (size.x / self.map.tile.x) as u16,
                ..Tileset::default()
            });
        }
        (style.image, style.tile) = (picture, size);
        Ok(())
    }

    /// The cells that an infinite map uses: its tiles' and its objects', with room to jump above.
    fn used(&self) -> Option<Area> {
        const HEADROOM: i32 = 3;
        let chunks = self.chunks.iter().flatten();
        let tiles = chunks
            .flat_map(|chunk| chunk.area.cells().zip(&chunk.gids))
            .filter(|(_, gid)| **gid != 0);
        let objects = self.map.layers.iter().flat_map(|layer| {
            layer
                .objects
                .iter()
                .map(|map_object| map_object.outline.bounds().shifted(layer.style.offset))
        });
        let grid_transform =
            triptych_core::base::grid::GridTransform { origin: Vec2::ZERO, cell: self.map.tile };
        let tiles = tiles.map(|(cell, _)| Area::of(cell)).reduce(Area::union);
        let objects = objects.reduce(Rect::union).map(|rect| grid_transform.under(rect));
        let is_flat = tiles.filter(|area| area.size().y < HEADROOM);
        let raised = objects
            .into_iter()
            .chain(is_flat)
            .map(|area| area.union(area.shifted(IVec2::NEG_Y * HEADROOM)));
        tiles.into_iter().chain(raised).reduce(Area::union)
    }

    fn place_tiles(&mut self, root: &Node, numbered: &[Numbered]) -> Read<()> {
        let declared = Area::at(IVec2::ZERO, self.size.clamp(IVec2::ONE, Area::ALL.max));
        let area = self.infinite.then(|| self.used()).flatten().unwrap_or(declared);
        Map::check_size(area.size().as_vec2()).map_err(|cause| root.fault(cause))?;
        self.map.size = area.size().max(IVec2::ONE).as_vec2() * self.map.tile;
        self.map.origin = area.min.as_vec2() * self.map.tile;
        let shift = -self.map.origin;
        for (index, chunks) in std::mem::take(&mut self.chunks).into_iter().enumerate() {
            let (mut rows, mut tiles) = (BTreeMap::<i32, Vec<Tile>>::new(), Memo::default());
            for Chunk { area: at, gids } in chunks {
                let (at, mut strays) = (at.shifted(-area.min), 0);
                let kept = at.intersect(Area::ALL);
                for (y, gids) in (at.min.y..).zip(gids.chunks(at.size().x.max(1) as usize)) {
                    strays += gids.iter().filter(|gid| **gid != 0).count();
                    if kept.count() == 0 || !(kept.min.y..kept.max.y).contains(&y) {
                        continue;
                    }
                    let (row, columns) =
                        (rows.entry(y).or_default(), kept.min.x as usize..kept.max.x as usize);
                    row.resize(row.len().max(columns.end), Tile::NONE);
                    for (cell, gid) in
                        row[columns].iter_mut().zip(&gids[(kept.min.x - at.min.x) as usize..])
                    {
                        let find =
                            || self.tile(numbered, *gid).map_or(Tile::NONE, |(tile, _)| tile);
                        let tile = *tiles.get(*gid, find);
                        *cell = std::hint::select_unpredictable(tile == Tile::NONE, *cell, tile);
                        strays -= usize::from(tile != Tile::NONE);
                    }
                }
                self.strays += strays;
            }
            let (layer, mut grid) = (&mut self.map.layers[index], GridBuilder::default());
            rows.into_iter().for_each(|(y, row)| grid.add_row(y, &row));
            layer.tiles = [grid.finish()].into_iter().collect();
            layer.style.anchor += shift;
            if !layer.objects.is_empty() || !layer.style.image.is_empty() {
                layer.style.offset += shift;
            }
        }
        Ok(())
    }
}
