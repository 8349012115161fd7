//! Terrain sets as materials.
//!
//! Tiled gives colours to the corners and edges of tiles, and a material is painted in whole cells.
//! So each colour is taken to lie on another, or on nothing, and a tile that has both is its edge.

use super::Reader;
use super::node::{Node, Read};
use crate::autotile::pieces::{self, Joins, Pieces, WEIGHT};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use triptych_core::art::Tileset;
use triptych_core::base::id::Id;
use triptych_core::base::limits;
use triptych_core::base::sort::SharedSort;
use triptych_core::model::material::Material;

/// Clockwise from the top edge. 0 is no colour.
type Colors = [usize; 8];

struct TerrainSet {
    name: String,
    /// The first is colour 1.
    colors: Vec<String>,
    tiles: Vec<(u32, Colors)>,
}

fn numbers(text: &str) -> impl Iterator<Item = Option<usize>> {
    text.trim_matches(['[', ']']).split(',').map(|number| number.trim().parse().ok())
}

fn names(nodes: Vec<Node>) -> Vec<String> {
    nodes.iter().take(limits::MATERIALS).map(|node| node.string("name")).collect()
}

/// A list that has a wrapper in XML and none in JSON.
fn listed<'a>(owner: &Node<'a>, [wrapper, item, json]: [&str; 3]) -> Vec<Node<'a>> {
    match owner.child(wrapper) {
        Some(wrapper) if !owner.is_json() => wrapper.list(&[item], ""),
        _ => owner.list(&[], json),
    }
}

fn wang_set(node: &Node) -> Read<TerrainSet> {
    let mut tiles = Vec::new();
    for tile in node.list(&["wangtile"], "wangtiles") {
        let colors = Option::<Vec<_>>::from_iter(numbers(&tile.string("wangid")));
        tiles.extend(tile.whole("tileid")?.zip(colors.and_then(|colors| colors.try_into().ok())));
    }
    Ok(TerrainSet {
        name: node.string("name"),
        colors: names(node.list(&["wangcolor"], "colors")),
        tiles,
    })
}

/// Before version 1.5 a tileset had one set, and each tile named its four corners.
fn old_set(tileset: &Node, tiles: &[(u32, Node)]) -> TerrainSet {
    let corners = |(index, tile): &(u32, Node)| {
        let corners = Vec::from_iter(
            numbers(&tile.text("terrain")?).map(|it| it.map_or(0, |it| it.saturating_add(1))),
        );
        let [top_left, top_right, bottom_left, bottom_right] = corners.try_into().ok()?;
        Some((*index, [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left]))
    };
    let colors = names(listed(tileset, ["terraintypes", "terrain", "terrains"]));
    TerrainSet { name: String::new(), colors, tiles: tiles.iter().filter_map(corners).collect() }
}

impl TerrainSet {
    /// The bits of the places on a tile that this set gives colours to.
    fn places(&self) -> Joins {
        let coloured = self.tiles.iter().fold(0, |all, (_, colors)| all | !bits_of(colors, 0));
        let parts = [0b0101_0101, 0b1010_1010].into_iter().filter(|part| coloured & part != 0);
        parts.sum()
    }

    /// Each tile's different colours.
    fn palettes(&self) -> Vec<BTreeSet<usize>> {
        let places = self.places();
        let used = |colors: &Colors| {
            (0..8).filter(|at| places >> at & 1 == 1).map(|at| colors[at]).collect()
        };
        self.tiles.iter().map(|(_, colors)| used(colors)).collect()
    }

    /// The colour that each lies on. The lowest is no colour, or else the one that meets most.
    fn bases(&self) -> BTreeMap<usize, usize> {
        let pairs = BTreeSet::from_iter(self.palettes().into_iter().filter(|it| it.len() == 2));
        let met = |color| pairs.iter().filter(move |it| it.contains(&color)).flatten().copied();
        let mut roots = Vec::from_iter(0..=self.colors.len());
        roots.shared_sort_by_key(|color| (*color != 0, Reverse(met(*color).count())));
        let mut bases = BTreeMap::new();
        for root in roots {
            let mut open = std::collections::VecDeque::from([(root, root)]);
            while let Some((color, base)) = open.pop_front() {
                if let std::collections::btree_map::Entry::Vacant(place) = bases.entry(color) {
                    place.insert(base);
                    open.extend(met(color).map(|next| (next, color)));
                }
            }
        }
        bases
    }
}

fn bits_of(colors: &Colors, color: usize) -> Joins {
    (0..8).filter(|at| colors[*at] == color).map(|at| 1 << at).sum()
}

/// `own` are the places that have the colour, of those that have any.
fn joins(own: Joins, places: Joins) -> Joins {
    pieces::normalised(match places {
        0b1010_1010 => own | own.rotate_left(1) | own.rotate_right(1),
        0b0101_0101 => own | !places,
        _ => own,
    })
}

impl Reader<'_> {
    pub fn terrain_sets(
        &mut self,
        node: &Node,
        tiles: &[(u32, Node)],
        tileset: &Tileset,
    ) -> Read<()> {
        let mut weights = BTreeMap::new();
        for (index, tile) in tiles {
            weights.extend(
                tile.number("probability")?.map(|it| (*index, (it * WEIGHT as f32).ceil() as u32)),
            );
        }
        let sets = listed(node, ["wangsets", "wangset", "wangsets"]);
        let sets = sets
            .iter()
            .map(wang_set)
            .chain([Ok(old_set(node, tiles))])
            .collect::<Read<Vec<_>>>()?;
        for set in sets {
            let (bases, places, palettes) = (set.bases(), set.places(), set.palettes());
            // Another import may have brought another picture under the same name.
            let picture = (&tileset.picture, self.draft.pictures.digest_of(&tileset.picture));
            let id = |color: usize| Id::of_hash(&(picture, &set.name, color as u64));
            let mut unused = set.tiles.len();
            for (name, color) in set.colors.iter().zip(1..) {
                let mut pieces = Pieces::new();
                for ((index, colors), palette) in set.tiles.iter().zip(&palettes) {
                    if palette.contains(&color)
                        && palette.iter().all(|it| [color, bases[&color]].contains(it))
                    {
                        let tiles =
                            pieces.entry(joins(bits_of(colors, color), places)).or_default();
                        tiles.push((*index, weights.get(index).copied().unwrap_or(WEIGHT)));
                        tiles.shared_sort_by_key(|(_, weight)| Reverse(*weight));
                        unused = unused.saturating_sub(1);
                    }
                }
                let lies_on_it = |other: &usize| {
                    let below = |it: &usize| bases.get(it).copied().filter(|base| base != it);
                    std::iter::successors(below(other), below).any(|base| base == color)
                };
                let joins = (1..=set.colors.len()).filter(lies_on_it).map(id).collect();
                let name =
                    if name.is_empty() { format!("{} {color}", set.name) } else { name.clone() };
                if !pieces.is_empty() {
                    let material =
                        Material { name: name.into(), pieces, joins, ..Material::default() };
                    self.draft
                        .materials
                        .insert(id(color), Material { tileset: tileset.clone(), ..material });
                }
            }
            if unused > 0 || (set.tiles.is_empty() && !set.name.is_empty()) {
                let name = if set.name.is_empty() { node.string("name") } else { set.name };
                self.warn(format!("some tiles of the terrain set “{name}” belong to no material, and are placed only by hand"));
            }
        }
        Ok(())
    }
}
