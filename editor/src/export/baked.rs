//! One sheet of square tiles, onto which terrain, materials and built-in scenery are drawn as they look.

use super::swatches;
use super::tree::Tree;
use crate::import::map::{OURS, Property};
use image::{RgbaImage, imageops};
use std::collections::{BTreeMap, HashMap};
use triptych_core::art::Layer;
use triptych_core::base::grid::{Area, Content, Grid, GridTransform};
use triptych_core::base::limits::IMAGE_SIDE;
use triptych_core::base::math::Rect;
use triptych_core::base::memo::Memo;
use triptych_core::model::game::Sheet;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELL, Terrain};
use triptych_core::scene::{Detail, Frame, Item, Piece, Scene};
use triptych_core::{IVec2, SmolStr, Vec2, ivec2, vec2};
use triptych_player::pack::assets::Assets;
use triptych_player::pack::picture::{Picture, flipped};

/// The cuttings that show in a cell, from the back, each with where its corner lies in pixels.
type Recipe = Vec<(usize, [i32; 2])>;

/// The numbers of a layer's tiles, row by row. The sheet's first is 1.
pub type Rows = Vec<Vec<u32>>;

/// The number of each cell. A value that was seen lately is not asked about again.
pub fn number_rows<T: Content>(
    grid: &Grid<T>,
    size: IVec2,
    mut number: impl FnMut(T) -> u32,
) -> Rows {
    let (mut numbers, mut reader) = (Memo::default(), grid.reader(size.x as usize));
    let numbered =
        |y| reader.row(y).iter().map(|cell| *numbers.get(cell.code(), || number(*cell))).collect();
    (0..size.y).map(numbered).collect()
}

pub struct Baked<'a> {
    assets: &'a Assets,
    side: u32,
    decoded: BTreeMap<SmolStr, (Picture, Sheet)>,
    /// The pieces at their sizes, and their places by their keys and flips.
    cuttings: Vec<RgbaImage>,
    cut: HashMap<(SmolStr, u32, [bool; 3]), usize>,
    /// Scenery has no terrain, not even air.
    tiles: Vec<(Option<Terrain>, Recipe)>,
    numbers: HashMap<(Option<u32>, Recipe), u32>,
    /// The terrain's tiles are plain ones, for a level whose art layers show it.
    is_plain: bool,
}

impl<'a> Baked<'a> {
    pub fn new(assets: &'a Assets, side: u32, is_plain: bool) -> Self {
        let (decoded, cuttings, cut, tiles, numbers) = Default::default();
        Self { assets, side, decoded, cuttings, cut, tiles, numbers, is_plain }
    }

    pub fn count(&self) -> u32 {
        self.tiles.len().max(1) as u32
    }

    fn columns(&self) -> u32 {
        (self.count() - 1).isqrt() + 1
    }

    fn size(&self) -> [u32; 2] {
        [self.columns(), self.count().div_ceil(self.columns())].map(|tiles| tiles * self.side)
    }

    fn cutting(&mut self, piece: &Piece, size: IVec2) -> usize {
        let flips = piece.flips;
        let key = (piece.picture.clone(), piece.key, [flips.diagonal, flips.across, flips.down]);
        *self.cut.entry(key).or_insert_with(|| {
            let decode = || self.assets.decoded(piece.picture);
            let (picture, sheet) = self.decoded.entry(piece.picture.clone()).or_insert_with(decode);
            let part = match piece.frame {
                Frame::Pixels(part) => part,
                Frame::Share(it) => {
                    Rect { min: it.min * picture.size(), max: it.max * picture.size() }
                }
                Frame::Still(frame) => picture.frame(sheet, frame),
                Frame::Animated(_) | Frame::Pose { .. } => picture.frame(sheet, 0),
            };
            let size = if flips.diagonal { ivec2(size.y, size.x) } else { size };
            let image = super::sets::cut(picture, part, size.as_uvec2().to_array());
            self.cuttings.push(flipped(image, flips));
            self.cuttings.len() - 1
        })
    }

    /// `pieces` gives all that may show in some rows of cells.
    fn bake(
        &mut self,
        size: IVec2,
        terrain: impl Fn(IVec2) -> Option<Terrain>,
        pieces: impl Fn(Area, &mut dyn FnMut(Piece)),
    ) -> Rows {
        const BAND: i32 = 64;
        let (side, mut rows) = (self.side as i32, vec![Vec::new(); size.y as usize]);
        let cells = GridTransform { origin: Vec2::ZERO, cell: Vec2::splat(CELL) };
        for top in (0..size.y).step_by(BAND as usize) {
            let band = Area { min: ivec2(0, top), max: size.with_y((top + BAND).min(size.y)) };
            let mut recipes = vec![Recipe::new(); band.count() as usize];
            pieces(band, &mut |piece| {
                let [min, max] = [piece.rect.min, piece.rect.max]
                    .map(|at| (at * side as f32 / CELL).round().as_ivec2());
                let cutting = self.cutting(&piece, (max - min).max(IVec2::ONE));
                for cell in cells.under(piece.rect.grown(Vec2::splat(-0.5))).intersect(band).cells()
                {
                    let at = (min - cell * side).to_array();
                    band.index_of(cell).into_iter().for_each(|it| recipes[it].push((cutting, at)));
                }
            });
            for (cell, recipe) in band.cells().zip(recipes) {
                rows[cell.y as usize].push(self.number(terrain(cell), recipe));
            }
        }
        rows
    }

    fn number(&mut self, terrain: Option<Terrain>, recipe: Recipe) -> u32 {
        if recipe.is_empty() && terrain.unwrap_or_default() == Terrain::Air {
            return 0;
        }
        *self.numbers.entry((terrain.map(Terrain::code), recipe)).or_insert_with_key(
            |(_, recipe)| {
                self.tiles.push((terrain, recipe.clone()));
                self.tiles.len() as u32
            },
        )
    }

    pub fn terrain(&mut self, level: &Level) -> Rows {
        /// Only the designer is to see these.
        const MARKS: [&str; 2] = ["tile_invisible", "tile_secret"];
        if self.is_plain {
            return self.plain_terrain(level);
        }
        let mut scene = Scene::default();
        level.draw_terrain(&mut scene);
        self.bake(
            level.terrain.size(),
            |cell| Some(level.terrain.get(cell)),
            |area, draw| {
                for item in &scene.items {
                    let Item::TileLayer { tile_layer, .. } = item else { continue };
                    tile_layer.pieces(area, Detail::Full { clock: 0.0 }, &mut |piece| {
                        if !MARKS.contains(&piece.picture.as_str()) {
                            draw(piece)
                        }
                    });
                }
            },
        )
    }

    fn plain_terrain(&mut self, level: &Level) -> Rows {
        let terrain = &level.terrain;
        number_rows(terrain.grid(), terrain.size(), |it| self.number(Some(it), Recipe::new()))
    }

    /// Few engines can draw a tile that is a picture of its own, or larger than a cell.
    pub fn scenery(&mut self, level: &Level, layer: &Layer) -> Rows {
        let overhang = level.tilesets.overhang();
        self.bake(
            level.terrain.size(),
            |_| None,
            |area, draw| {
                for (cell, tile) in
                    layer.tiles.planes().iter().flat_map(|it| it.within(area.grown(overhang)))
                {
                    let Some(look) = level.tilesets.look(tile, 0.0) else { continue };
                    let rect = Rect::at(
                        (look.rect.min + (cell + IVec2::Y).as_vec2()) * CELL,
                        look.rect.size() * CELL,
                    );
                    draw(Piece {
                        // Apart from the keys of terrain, which may be cut from the same picture.
                        key: !tile.flipped(Default::default()).code(),
                        picture: look.picture,
                        frame: look.frame,
                        rect,
                        flips: tile.flips(),
                    });
                }
            },
        )
    }

    pub fn declare(&self, tree: &mut Tree, image: &str) {
        let (side, [width, height]) = (self.side, self.size());
        tree.open(
            "tileset",
            &[
                ("firstgid", &1),
                ("name", &"Terrain"),
                ("tilewidth", &side),
                ("tileheight", &side),
                ("tilecount", &self.count()),
                ("columns", &self.columns()),
                ("margin", &0),
                ("spacing", &0),
            ],
        );
        tree.leaf("image", &[("source", &image), ("width", &width), ("height", &height)]);
        for (id, terrain) in self.tiles.iter().enumerate().filter_map(|(id, it)| Some((id, it.0?)))
        {
            let (row, mut spelt) = (terrain.row(), String::new());
            terrain.push_letter(&mut spelt);
            let shapes = shapes(terrain);
            tree.open("tile", &[("id", &id), ("type", &row.name)]);
            tree.properties([
                Property::new(OURS, "string", spelt),
                Property::new("collides", "bool", !shapes.is_empty()),
                Property::new(
                    "oneWay",
                    "bool",
                    !shapes.is_empty() && !row.is_wall() && !row.bedrock,
                ),
                Property::new("deadly", "bool", row.hazard.is_some()),
            ]);
            if !shapes.is_empty() {
                tree.open("objectgroup", &[("draworder", &"index")]);
                shapes
                    .iter()
                    .zip(1..)
                    .for_each(|(shape, id)| declare_shape(tree, shape, id, side as f32));
                tree.close();
            }
            tree.close();
        }
        tree.close();
    }

    /// Nothing, if it would be past the limit of a picture's side.
    pub fn image(&self) -> Option<RgbaImage> {
        let ([width, height], side) =
            (Some(self.size()).filter(|it| it[0] <= IMAGE_SIDE)?, self.side);
        let mut sheet = RgbaImage::new(width, height);
        for ((terrain, recipe), index) in self.tiles.iter().zip(0..) {
            let plain = terrain.filter(|_| self.is_plain).unwrap_or_default();
            let mut tile = swatches::tile(plain, side);
            for (cutting, [x, y]) in recipe {
                imageops::overlay(&mut tile, &self.cuttings[*cutting], (*x).into(), (*y).into());
            }
            let [x, y] =
                [index % self.columns(), index / self.columns()].map(|it| i64::from(it * side));
            imageops::replace(&mut sheet, &tile, x, y);
        }
        Some(sheet)
    }
}

/// What of a cell holds the hero up or back, from (0, 0) to (1, 1).
fn shapes(terrain: Terrain) -> Vec<Vec<Vec2>> {
    let rect = |min, size| Vec::from(Rect::at(min, size).corners());
    match terrain {
        Terrain::Part(mask) => {
            Terrain::squares(mask).map(|it| rect(it.as_vec2() / 4.0, Vec2::splat(0.25))).collect()
        }
        Terrain::Slope(slope) => {
            let place =
                |x: f32, height: f32| vec2(x, if slope.bottom { 1.0 - height } else { height });
            let mut corners = vec![
                place(0.0, 0.0),
                place(0.0, slope.thickness(0.0)),
                place(1.0, slope.thickness(1.0)),
                place(1.0, 0.0),
            ];
            corners.dedup();
            vec![corners]
        }
        _ if terrain.row().is_wall() => vec![rect(Vec2::ZERO, Vec2::ONE)],
        _ if terrain.row().is_floor() && terrain != Terrain::Ladder => {
            vec![rect(Vec2::ZERO, vec2(1.0, 0.25))]
        }
        _ => Vec::new(),
    }
}

fn declare_shape(tree: &mut Tree, corners: &[Vec2], id: u32, side: f32) {
    let corners = Vec::from_iter(corners.iter().map(|at| at * side));
    let bounds = Rect::around(corners.iter().copied()).unwrap_or_default();
    let (at, size) = (bounds.min, bounds.size());
    tree.open(
        "object",
        &[("id", &id), ("x", &at.x), ("y", &at.y), ("width", &size.x), ("height", &size.y)],
    );
    if corners != bounds.corners() {
        tree.leaf(
            "polygon",
            &[("points", &super::points(corners.iter().map(|corner| corner - at)))],
        );
    }
    tree.close();
}
