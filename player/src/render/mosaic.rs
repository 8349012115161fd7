//! Grids of tiles: those in view one by one, in patches that are kept, or as a pixel a cell.

use super::atlas::{Key, Lease};
use super::batch::Batch;
use super::pictures::Pictures;
use super::quads::{List, Quad, Step};
use image::RgbaImage;
use rustc_hash::FxHashMap;
use triptych_core::grid::{Area, CHUNK};
use triptych_core::hash::Digest;
use triptych_core::math::Rect;
use triptych_core::scene::{Color, Detail, Mosaic, Piece};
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

struct Tile {
    texture: wgpu::BindGroup,
    area: [f32; 4],
    lease: Lease,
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
    pub(super) fn mosaic(&mut self, mosaic: &dyn Mosaic, color: Color, clock: f32) {
        let lattice = mosaic.lattice();
        let (cells, pixels) = (lattice.under(self.seen()), lattice.cell * self.view.scale);
        let is_still = clock == 0.0 && !self.exact;
        if pixels.min_element() < if self.exact { 1.0 } else { SMALLEST_TILE } {
            let blocks =
                mosaic.blocks().into_iter().filter(|(area, _)| area.meet(cells).count() > 0);
            blocks.for_each(|(area, digest)| self.block(mosaic, area, digest.0, color));
        } else if is_still && cells.count() > CROWD && pixels.max_element() < LARGEST_IN_A_PATCH {
            patches_over(cells).for_each(|cells| self.patch(mosaic, cells, color));
        } else {
            let (scale, offset) = (Vec2::splat(self.view.scale), self.view.offset);
            let mut list = std::mem::take(&mut self.list);
            let layout = Layout { scale, offset, target: self.target };
            self.lay(mosaic, cells, layout, color, clock, &mut list);
            self.list = list;
        }
    }

    /// Adds the pieces that show in these cells, and returns the leases of their pictures.
    fn lay(
        &mut self,
        mosaic: &dyn Mosaic,
        cells: Area,
        layout: Layout,
        color: Color,
        clock: f32,
        list: &mut List,
    ) -> Vec<Lease> {
        let mut known: FxHashMap<u32, Tile> = FxHashMap::default();
        let within = mosaic.lattice().rect(cells);
        // This runs for each piece, in a crate that is built for size. There `entry` and an
        // array's `map` stay calls, and slow it.
        mosaic.pieces(cells, Detail::Full { clock }, &mut |piece| {
            if !within.touches(piece.rect) {
                return;
            }
            let tile = match known.get(&piece.key) {
                Some(tile) => tile,
                None => known.entry(piece.key).or_insert(self.tile(&piece, clock)),
            };
            let rect =
                Rect { min: layout.place(piece.rect.min), max: layout.place(piece.rect.max) };
            let quad = Quad::flipped(rect, piece.flips, layout.target, color);
            list.push(quad.showing(tile.area), &tile.texture);
        });
        known.into_values().map(|tile| tile.lease).collect()
    }

    fn tile(&mut self, piece: &Piece, clock: f32) -> Tile {
        let size = piece.rect.size();
        let size = if piece.flips.diagonal { vec2(size.y, size.x) } else { size };
        let size = self.raster_size(size, true);
        let decoded = self.pictures.get(piece.picture);
        let cut = decoded.cut(piece.frame, clock);
        let key = Key::Cut { picture: decoded.serial, cut, size, tiles: true };
        let entry = self.atlas.get(key, || (decoded.rasterise(cut, size), Vec2::ZERO));
        Tile { texture: entry.texture.clone(), area: entry.area, lease: entry.lease.clone() }
    }

    /// A patch has all that overlaps its cells and is cut off at their edge, so a piece that
    /// lies in two of them is covered by the same pieces as it would be in one.
    fn patch(&mut self, mosaic: &dyn Mosaic, cells: Area, color: Color) {
        let lattice = mosaic.lattice();
        let rect = lattice.rect(cells);
        let sizes = [lattice.cell.x, lattice.cell.y, self.part_scale()].map(f32::to_bits);
        let key = Digest::of(&(
            mosaic.digest_within(cells),
            cells,
            sizes,
            color.0,
            self.pictures.generation,
        ));
        if !self.patches.has(key) {
            let (target, mut list) = (Vec2::splat(PATCH_PIXELS), List::default());
            let scale = target / rect.size();
            let layout = Layout { scale, offset: -rect.min * scale, target };
            let leases = self.lay(mosaic, cells, layout, color, 0.0, &mut list);
            self.patches.keep(key, list, leases);
        }
        if let Some(patch) = self.patches.show(key) {
            let [min, max] = [rect.min, rect.max].map(|at| self.view.to_target(at).round());
            self.list.steps.push(Step::Patch(patch, Rect { min, max }));
        }
    }

    fn block(&mut self, mosaic: &dyn Mosaic, area: Area, digest: u64, color: Color) {
        let (lattice, pictures) = (mosaic.lattice(), &mut self.pictures);
        let key = Key::Block { digest, corner: area.min.to_array(), pictures: pictures.generation };
        let entry = self.atlas.get(key, || (from_afar(mosaic, area, pictures), Vec2::ZERO));
        let rect = lattice.rect(area);
        let rect = Rect { min: self.view.to_target(rect.min), max: self.view.to_target(rect.max) };
        let quad = Quad::flipped(rect, Default::default(), self.target, color);
        self.list.push(quad.showing(entry.area).crisp(), &entry.texture);
    }
}

/// A pixel for each cell of an area, in the mean colours of the pieces that cover it.
fn from_afar(mosaic: &dyn Mosaic, area: Area, pictures: &mut Pictures) -> RgbaImage {
    /// A piece does not colour a cell that it reaches less far into than this.
    const SLIVER: f32 = 0.125;
    let (lattice, size) = (mosaic.lattice(), area.size());
    let (corner, per_pixel) = (lattice.rect(area).min, lattice.cell.recip());
    let mut image = RgbaImage::new(size.x as u32, size.y as u32);
    let (pixels, _) = image.as_chunks_mut::<4>();
    let mut colours: FxHashMap<u32, [u8; 4]> = FxHashMap::default();
    mosaic.pieces(area, Detail::Far, &mut |piece| {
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
                for (own, added) in under.iter_mut().zip(over) {
                    let through = u16::from(*own) * u16::from(255 - over[3]) / 255;
                    *own = added.saturating_add(through as u8);
                }
            }
        }
    });
    image
}
