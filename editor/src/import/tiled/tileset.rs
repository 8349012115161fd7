//! Tilesets, in a map or in files of their own, and the numbers that a map gives their tiles.

use super::Reader;
use super::data::from_base64;
use super::node::{Node, Read, Tree};
use crate::import::map::{Shape, TileNotes, locate};
use crate::import::read_text;
use std::collections::BTreeMap;
use triptych_core::art::{Special, Tile, TileFit, Tileset};
use triptych_core::base::grid::Flips;
use triptych_core::base::sort::SharedSort;
use triptych_core::{SmolStr, Vec2, vec2};

/// A tileset as one file numbers it.
#[derive(Clone, Copy)]
pub struct Numbered {
    first: u32,
    pub set: u16,
    /// The point of a tile object that its place is, from (0, 0) to (1, 1).
    pub alignment: Vec2,
    /// Whether a tile object keeps its tile's shape, whatever its box is.
    pub keeps_shape: bool,
    /// How many tiles its picture holds, if it has one that could be read.
    count: Option<u32>,
}

fn sides(size: Vec2) -> [u16; 2] {
    size.to_array().map(|side| side as u16)
}

fn alignment(name: &str) -> Vec2 {
    let along = |low: &str, high: &str| {
        if name.contains(low) {
            0.0
        } else if name.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    if matches!(name, "" | "unspecified") {
        Vec2::Y
    } else {
        vec2(along("left", "right"), along("top", "bottom"))
    }
}

impl Reader<'_> {
    /// The picture of a tileset, a tile or an image layer, if it has one.
    pub fn image(&mut self, owner: &Node) -> Read<Option<(SmolStr, Vec2)>> {
        let (node, [source, width, height, key]) = match owner.child("image") {
            Some(node) if !owner.is_json() => (node, ["source", "width", "height", "trans"]),
            _ => (owner.clone(), ["image", "imagewidth", "imageheight", "transparentcolor"]),
        };
        let key = node.color(key)?.map(|color| [color.0[0], color.0[1], color.0[2]]);
        if let Some(data) = node.child("data").filter(|_| node.kind() == "image") {
            let bytes = from_base64(&data, &data.content(""))?;
            return self
                .draft
                .pictures
                .add("embedded", bytes.into(), key)
                .map(Some)
                .map_err(|error| data.fault(error));
        }
        let (reference, declared) = (node.string(source), node.pair([width, height], Vec2::ZERO)?);
        let known = self.images.entry((node.file.to_owned(), reference.clone(), key));
        Ok((!reference.is_empty()).then(|| {
            known
                .or_insert_with(|| self.draft.picture(node.file, &reference, key, declared))
                .clone()
        }))
    }

    /// The tilesets of a map or a template.
    pub fn tilesets(&mut self, owner: &Node) -> Read<Vec<Numbered>> {
        let mut numbered = Vec::new();
        for node in owner.list(
            &["tileset"],
            if owner.text("tileset").is_some() { "tileset" } else { "tilesets" },
        ) {
            let first = node.whole("firstgid")?.unwrap_or(1);
            let Some(source) = node.text("source") else {
                numbered.push(self.tileset(&node, first)?);
                continue;
            };
            let path =
                locate(self.draft.storage, node.file, &source).map_err(|error| match error {
                    triptych_player::files::FileError::Unusable { cause, .. } => {
                        node.fault(format!("the tileset {cause}"))
                    }
                    other => other,
                })?;
            let text = read_text(self.draft.storage, &path)?;
            numbered.push(self.tileset(&Tree::parse(&path, &text)?.root(&path), first)?);
        }
        numbered.shared_sort_by_key(|set| set.first);
        Ok(numbered)
    }

    fn tileset(&mut self, node: &Node, first: u32) -> Read<Numbered> {
        let tile: [u16; 2] = [node.needed("tilewidth")?, node.needed("tileheight")?];
        let offset = node
            .child("tileoffset")
            .map(|offset| offset.pair(["x", "y"], Vec2::ZERO))
            .transpose()?;
        let keeps_shape = node.string("fillmode") == "preserve-aspect-fit";
        let (fit, mut count) = match node.string("tilerendersize") == "grid" {
            true if keeps_shape => (TileFit::Contained, None),
            true => (TileFit::Stretched, None),
            false => (TileFit::OwnSize, None),
        };
        let mut set = Tileset {
            tile,
            fit,
            margin: node.whole("margin")?.unwrap_or(0),
            spacing: node.whole("spacing")?.unwrap_or(0),
            cell: Some(sides(self.map.tile)).filter(|cell| *cell != tile),
            offset: offset.unwrap_or_default().to_array().map(|value| value as i16),
            ..Tileset::default()
        };
        if let Some((picture, size)) = self.image(node)? {
            count = self
                .draft
                .pictures
                .has(&picture)
                .then(|| set.fitting(size).element_product() as u32);
            let columns = Some(set.fitting(size).x as u16).filter(|columns| *columns > 0);
            (set.picture, set.columns) = (picture, columns.or(node.whole("columns")?).unwrap_or(1));
        }
        let by_key = |(key, tile_node): (&str, _)| Some((key.parse().ok()?, tile_node));
        let mut tiles: Vec<(u32, Node)> =
            node.entries("tiles").into_iter().filter_map(by_key).collect();
        if tiles.is_empty() {
            for tile_node in node.list(&["tile"], "tiles") {
                tiles.extend(tile_node.whole("id")?.map(|id| (id, tile_node)));
            }
        }
        let mut notes: BTreeMap<u32, TileNotes> = BTreeMap::new();
        for &(id, ref tile_node) in &tiles {
            let special = self.special(tile_node)?;
            set.special.extend((special != Special::default()).then_some((id, special)));
            notes.insert(id, self.notes(tile_node, set.part(id).1.size())?);
        }
        for (id, tile_node) in node.entries("tileproperties").into_iter().filter_map(by_key) {
            notes.entry(id).or_default().properties.extend(tile_node.plain_properties());
        }
        self.terrain_sets(node, &tiles, &set)?;
        let set = self
            .map
            .tilesets
            .adopt(&set)
            .ok_or_else(|| node.fault("it is past the limit of 510 tilesets"))?;
        notes.retain(|_, tile_notes| {
            !(tile_notes.classes.is_empty()
                && tile_notes.properties.is_empty()
                && tile_notes.shapes.is_empty())
        });
        self.map.notes.extend(notes.into_iter().map(|(id, tile_notes)| ((set, id), tile_notes)));
        let properties = self.classes.under(&node.string("class"), node.properties());
        self.map.set_properties.extend((!properties.is_empty()).then_some((set, properties)));
        Ok(Numbered {
            first,
            set,
            keeps_shape,
            count,
            alignment: alignment(&node.string("objectalignment")),
        })
    }

    fn special(&mut self, tile: &Node) -> Read<Special> {
        let frames = match tile.child("animation") {
            Some(animation) if !tile.is_json() => animation.list(&["frame"], ""),
            _ => tile.list(&[], "animation"),
        };
        let frames = frames
            .iter()
            .map(|frame| Ok((frame.needed("tileid")?, frame.needed("duration")?)))
            .collect::<Read<_>>()?;
        let Some((picture, size)) = self.image(tile)? else {
            return Ok(Special { frames, ..Special::default() });
        };
        let ([x, y], [width, height]) = (
            sides(tile.pair(["x", "y"], Vec2::ZERO)?),
            sides(tile.pair(["width", "height"], size)?),
        );
        Ok(Special { picture, part: [x, y, width, height], frames })
    }

    fn notes(&mut self, tile: &Node, size: Vec2) -> Read<TileNotes> {
        let mut shapes = Vec::new();
        for shape in
            tile.child("objectgroup").iter().flat_map(|group| group.list(&["object"], "objects"))
        {
            let (class, properties) =
                (shape.class(), self.classes.under(&shape.class(), shape.properties()));
            let outline = super::outline::outline(&[shape], Vec2::ZERO, Vec2::ZERO)?;
            shapes.extend((outline.bounds().size() != Vec2::ZERO).then(|| Shape {
                outline: outline.mapped(|point| point / size.max(Vec2::ONE)),
                class,
                properties,
            }));
        }
        let classes = Some(tile.class()).filter(|class| !class.is_empty()).into_iter().collect();
        let properties = self.classes.under(&tile.class(), tile.properties());
        Ok(TileNotes { classes, properties, shapes, silhouette: None })
    }

    /// Nothing for an empty cell, or for a number that no tileset has.
    pub fn tile(&self, numbered: &[Numbered], gid: u32) -> Option<(Tile, Numbered)> {
        let number = gid & 0x0fff_ffff;
        let owner = *numbered.iter().rfind(|owner| owner.first <= number && number > 0)?;
        if owner.count.is_some_and(|count| number - owner.first >= count) {
            return None;
        }
        let tile = Tile::new(owner.set, number - owner.first).filter(|tile| {
            self.map.tilesets.get(owner.set).is_some_and(|set| !set.part(tile.index()).0.is_empty())
        })?;
        Some((
            tile.flipped(Flips {
                across: gid >> 31 == 1,
                down: gid >> 30 & 1 == 1,
                diagonal: gid >> 29 & 1 == 1,
            }),
            owner,
        ))
    }
}
