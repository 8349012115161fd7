//! Grids of tiles: those in view one by one, in patches that are kept, or as a pixel a cell.

use super::atlas::{Key, Lease};
use super::batch::Batch;
use super::patches::MOST_TILES;
use super::pictures::Pictures;
use super::quads::{Quad, Step};
use super::raster::{ALL, Raster};
use image::RgbaImage;
use rustc_hash::FxHashMap;
use triptych_core::base::grid::{Area, CHUNK};
use triptych_core::base::hash::Digest;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Detail, Piece, TileLayer};
use triptych_core::{IVec2, Vec2, vec2};

/// A cell of fewer pixels than this is drawn as its colour. That bounds a frame's work by the
/// size of the window, however large the level.
pub const SMALLEST_TILE: f32 = 8.0;
/// Corners are put on a lattice this fine, so that neighbours agree on them exactly.
const STEPS_A_PIXEL: f32 = 16.0;
/// With more cells than this in view, a still scene is drawn in patches.
const CROWD: u64 = 2048;
/// The side of a patch, in cells.
const PATCH: i32 = 2 * CHUNK;
/// With larger cells, in pixels, a patch would be more than a device need accept as a viewport.
const LARGEST_IN_A_PATCH: f32 = 48.0;
/// The side of the target that a patch is laid out for. Dividing by it loses nothing.
const PATCH_PIXELS: f32 = 1024.0;

/// Where pieces go on a target: `piece * scale + offset`.
#[derive(Clone, Copy)]
struct Layout {
    scale: Vec2,
    offset: Vec2,
    target: Vec2,
}

impl Layout {
    #[inline(always)]
    fn place(&self, corner: Vec2) -> Vec2 {
        // A float this large has no bits for less than a step. `round` is many times slower.
        const LARGE: f32 = 1.5 * (1 << 23) as f32 / STEPS_A_PIXEL;
        corner * self.scale + self.offset + LARGE - LARGE
    }
}

/// Their edges run through the middles of chunks. What a patch shows depends on cells a little
/// beyond it, so that way a changed chunk spoils fewest.
fn patches_over(cells: Area) -> impl Iterator<Item = Area> {
    let side = IVec2::splat(PATCH);
    let place = |cell: IVec2| (cell + CHUNK / 2).div_euclid(side);
    let places = Area::between(place(cells.min), place(cells.max - 1)).cells();
    places.map(move |at| Area::at(at * side - CHUNK / 2, side))
}

impl Batch {
    pub(super) fn tile_layer(&mut self, tile_layer: &dyn TileLayer, color: Color, clock: f32) {
        let grid_transform = tile_layer.grid_transform();
        let (cells, pixels) =
            (grid_transform.under(self.seen_on_target()), grid_transform.cell * self.view.scale);
        // By area, so that a long, low image does not count as small.
        let is_small = pixels.element_product().sqrt() < self.smallest_tile;
        let before = self.list.end();
        if !is_small && !self.is_coarse() {
            let is_still = clock == 0.0 && !self.exact;
            if is_still && cells.count() > CROWD && pixels.max_element() < LARGEST_IN_A_PATCH {
                patches_over(cells).for_each(|cells| self.patch(tile_layer, cells, color));
            } else {
                let (scale, offset) = (Vec2::splat(self.view.scale), self.view.offset);
                self.lay(
                    tile_layer,
                    cells,
                    Layout { scale, offset, target: self.target },
                    color,
                    clock,
                );
            }
        }
        if is_small || self.is_coarse() {
            self.list.truncate(before);
            let blocks = tile_layer
                .blocks()
                .into_iter()
                .filter(|(area, _)| area.intersect(cells).count() > 0);
            blocks.for_each(|(area, digest)| self.block(tile_layer, area, digest.0, color));
        }
    }

    pub(super) fn is_coarse(&self) -> bool {
        self.tiles > MOST_TILES
    }

    /// Adds the pieces that show in these cells, and returns the leases of their pictures.
    fn lay(
        &mut self,
        tile_layer: &dyn TileLayer,
        cells: Area,
        layout: Layout,
        color: Color,
        clock: f32,
    ) -> Vec<Lease> {
        let mut known: FxHashMap<u32, Raster> = FxHashMap::default();
        let within = tile_layer.grid_transform().rect(cells);
        // This runs for each piece, in a crate that is built for size. There `entry` and an
        // array's `map` stay calls, and slow it.
        tile_layer.pieces(cells, Detail::Full { clock }, &mut |piece| {
            if self.tiles > MOST_TILES || !within.touches(piece.rect) {
                return;
            }
            self.tiles += 1;
            let raster = match known.get(&piece.key) {
                Some(raster) => raster,
                None => known.entry(piece.key).or_insert(self.tile(&piece, clock)),
            };
            let rect =
                Rect { min: layout.place(piece.rect.min), max: layout.place(piece.rect.max) };
            self.show(raster, ALL, Quad::flipped(rect, piece.flips, layout.target, color));
        });
        known.into_values().filter_map(Raster::into_lease).collect()
    }

    fn tile(&mut self, piece: &Piece, clock: f32) -> Raster {
        let size = piece.rect.size();
        let size = if piece.flips.diagonal { vec2(size.y, size.x) } else { size };
        let cut = self.pictures.get(piece.picture).cut(piece.frame, clock);
        self.raster(piece.picture, cut, self.raster_size(size, true), true)
    }

    /// A patch has all that overlaps its cells and is cut off at their edge, so a piece that
    /// lies in two of them is covered by the same pieces as it would be in one.
    fn patch(&mut self, tile_layer: &dyn TileLayer, cells: Area, color: Color) {
        if self.is_coarse() {
            return;
        }
        let (grid_transform, tiles) = (tile_layer.grid_transform(), self.tiles);
        let rect = grid_transform.rect(cells);
        let sizes =
            [grid_transform.cell.x, grid_transform.cell.y, self.part_scale()].map(f32::to_bits);
        let key = Digest::of(&(
            tile_layer.digest_within(cells),
            cells,
            sizes,
            color.0,
            self.pictures.generation,
        ));
        if !self.patches.has(key) {
            let (target, frame) = (Vec2::splat(PATCH_PIXELS), std::mem::take(&mut self.list));
            let scale = target / rect.size();
            let layout = Layout { scale, offset: -rect.min * scale, target };
            let leases = self.lay(tile_layer, cells, layout, color, 0.0);
            let list = std::mem::replace(&mut self.list, frame);
            if self.is_coarse() {
                return;
            }
            self.patches.keep(key, list, leases);
        }
        if let Some(patch) = self.patches.show(key) {
            self.tiles = tiles + patch.count();
            let [min, max] = [rect.min, rect.max].map(|at| self.view.to_target(at).round());
            self.list.steps.push(Step::Patch(patch, Rect { min, max }));
        }
    }

    fn block(&mut self, tile_layer: &dyn TileLayer, area: Area, digest: u64, color: Color) {
        let (grid_transform, pictures) = (tile_layer.grid_transform(), &mut self.pictures);
        let key = Key::Block { digest, corner: area.min.to_array(), pictures: pictures.generation };
        let entry = self.atlas.get(key, || (from_afar(tile_layer, area, pictures), Vec2::ZERO));
        let rect = grid_transform.rect(area);
        let rect = Rect { min: self.view.to_target(rect.min), max: self.view.to_target(rect.max) };
        let quad = Quad::flipped(rect, Default::default(), self.target, color);
        self.list.push(quad.showing(entry.area).crisp(), &entry.texture);
    }
}

/// A pixel for each cell of an area, in the mean colours of the pieces that cover it.
fn from_afar(tile_layer: &dyn TileLayer, area: Area, pictures: &mut Pictures) -> RgbaImage {
    /// A piece does not colour a cell that it reaches less far into than this.
    const SLIVER: f32 = 0.125;
    let (grid_transform, size) = (tile_layer.grid_transform(), area.size());
    let (corner, per_pixel) = (grid_transform.rect(area).min, grid_transform.cell.recip());
    let mut image = RgbaImage::new(size.x as u32, size.y as u32);
    let (pixels, _) = image.as_chunks_mut::<4>();
    let mut colours: FxHashMap<u32, [u8; 4]> = FxHashMap::default();
    tile_layer.pieces(area, Detail::Far, &mut |piece| {
        let over = match colours.get(&piece.key) {
            Some(colour) => *colour,
            None => {
                let decoded = pictures.get(piece.picture);
                let cut = decoded.cut(piece.frame, 0.0);
                *colours.entry(piece.key).or_insert(decoded.colour(cut))
            }
        };
        // Casting rounds down, and takes what is left of or above the area to its edge.
        let min = ((piece.rect.min - corner) * per_pixel + SLIVER).as_uvec2();
        let max = ((piece.rect.max - corner) * per_pixel + (1.0 - SLIVER)).as_uvec2();
        for y in min.y..max.y.min(size.y as u32) {
            for x in min.x..max.x.min(size.x as u32) {
                let under = &mut pixels[(y * size.x as u32 + x) as usize];
                for (channel, added) in under.iter_mut().zip(over) {
                    let through = u16::from(*channel) * u16::from(255 - over[3]) / 255;
                    *channel = added.saturating_add(through as u8);
                }
            }
        }
    });
    image
}
