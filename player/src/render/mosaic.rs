//! Grids of tiles: those in view one by one, or from afar as a pixel a cell.

use super::atlas::Key;
use super::batch::{Batch, Quad, extend};
use super::pictures::Cut;
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;
use triptych_core::grid::Area;
use triptych_core::math::Rect;
use triptych_core::scene::{Color, Detail, Mosaic, Piece};
use triptych_core::{Vec2, vec2};

/// A cell of fewer pixels than this is drawn as its colour. That bounds a frame's work by the
/// size of the window, however large the level.
const SMALLEST_TILE: f32 = 8.0;
/// Corners are put on a lattice this fine, so that neighbours agree on them exactly.
const STEPS_A_PIXEL: f32 = 16.0;

impl Batch {
    pub(super) fn mosaic(&mut self, mosaic: &dyn Mosaic, color: Color, clock: f32) {
        let lattice = mosaic.lattice();
        let cells = lattice.under(self.seen());
        if (lattice.cell * self.view.scale).min_element()
            < if self.exact { 1.0 } else { SMALLEST_TILE }
        {
            let blocks =
                mosaic.blocks().into_iter().filter(|(area, _)| area.meet(cells).count() > 0);
            return blocks.for_each(|(area, digest)| self.block(mosaic, area, digest.0, color));
        }
        let mut known: FxHashMap<u32, (wgpu::BindGroup, [f32; 4])> = FxHashMap::default();
        mosaic.pieces(cells, Detail::Full { clock }, &mut |piece| {
            let (texture, area) =
                known.entry(piece.key).or_insert_with(|| self.tile(&piece, clock));
            let [min, max] = [piece.rect.min, piece.rect.max].map(|corner| {
                // Casting is many times faster than `round`.
                (self.view.to_target(corner) * STEPS_A_PIXEL + 0.5).as_ivec2().as_vec2()
                    / STEPS_A_PIXEL
            });
            let quad = Quad::flipped(Rect { min, max }, piece.flips, self.target, color);
            self.quads.push(quad.showing(*area));
            extend(&mut self.calls, texture);
        });
    }

    fn tile(&mut self, piece: &Piece, clock: f32) -> (wgpu::BindGroup, [f32; 4]) {
        let size = piece.rect.size();
        let size = if piece.flips.diagonal { vec2(size.y, size.x) } else { size };
        let size = self.raster_size(size, true);
        let decoded = self.pictures.get(piece.picture);
        let cut = decoded.cut(piece.frame, clock);
        let key = Key::Cut { picture: decoded.serial, cut, size, tiles: true };
        let entry = self.atlas.get(key, || (decoded.rasterise(cut, size), Vec2::ZERO));
        (entry.texture.clone(), entry.area)
    }

    fn block(&mut self, mosaic: &dyn Mosaic, area: Area, digest: u64, color: Color) {
        let (lattice, pictures) = (mosaic.lattice(), &mut self.pictures);
        let key = Key::Block { digest, corner: area.min.to_array(), pictures: pictures.generation };
        let entry = self.atlas.get(key, || {
            let mut image = RgbaImage::new(area.size().x as u32, area.size().y as u32);
            let mut colours: FxHashMap<u32, [u8; 4]> = FxHashMap::default();
            mosaic.pieces(area, Detail::Far, &mut |piece| {
                let over = *colours.entry(piece.key).or_insert_with(|| {
                    let decoded = pictures.get(piece.picture);
                    let cut: Cut = decoded.cut(piece.frame, 0.0);
                    decoded.colour(cut)
                });
                let inner = piece.rect.grown(-lattice.cell / 8.0);
                for cell in lattice.under(inner).meet(area).cells().map(|cell| cell - area.min) {
                    let Rgba(under) = image.get_pixel_mut(cell.x as u32, cell.y as u32);
                    let through = |own: u8| (u16::from(own) * u16::from(255 - over[3]) / 255) as u8;
                    *under = std::array::from_fn(|channel| {
                        over[channel].saturating_add(through(under[channel]))
                    });
                }
            });
            (image, Vec2::ZERO)
        });
        let rect = lattice.rect(area);
        let rect = Rect { min: self.view.to_target(rect.min), max: self.view.to_target(rect.max) };
        self.quads.push(
            Quad::flipped(rect, Default::default(), self.target, color).showing(entry.area).crisp(),
        );
        extend(&mut self.calls, &entry.texture);
    }
}
