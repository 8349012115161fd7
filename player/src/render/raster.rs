//! A picture as the device has it: in one texture, or if it is too large, in slices.

use super::atlas::{Key, Lease, PAGE_SIDE};
use super::batch::Batch;
use super::pictures::Cut;
use super::quads::Quad;
use crate::pack::picture::PIXEL_ART_SIDE;
use triptych_core::base::math::Rect;
use triptych_core::{SmolStr, Vec2, vec2};

/// All of a raster.
pub const ALL: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };
/// Each slice has a pixel of its neighbours round it, to blend with.
const SLICE: u32 = PAGE_SIDE - 2;

pub struct Raster {
    stored: Stored,
    /// It has the very pixels of pixel art, which are not to be blurred.
    is_sharp: bool,
}

enum Stored {
    Whole {
        texture: wgpu::BindGroup,
        area: Rect,
        lease: Lease,
    },
    /// Each is rasterised when it is first in view.
    Sliced {
        picture: SmolStr,
        cut: Cut,
        size: [u32; 2],
    },
}

impl Raster {
    pub fn into_lease(self) -> Option<Lease> {
        if let Stored::Whole { lease, .. } = self.stored { Some(lease) } else { None }
    }
}

/// The corners of a share of an area.
#[inline(always)]
fn corners(area: Rect, share: Rect) -> [f32; 4] {
    let (min, max) = (area.min + area.size() * share.min, area.min + area.size() * share.max);
    [min.x, min.y, max.x, max.y]
}

impl Batch {
    /// A cut of a picture, fit to be shown at `wanted` pixels. With `tiles`, it is to meet its
    /// neighbours with no seam.
    pub(super) fn raster(
        &mut self,
        picture: &SmolStr,
        cut: Cut,
        wanted: [u32; 2],
        tiles: bool,
    ) -> Raster {
        let decoded = self.pictures.get(picture);
        let native = decoded.pixels_in(cut);
        let mut size = decoded.size_for(cut, wanted);
        let stored = if size[0].max(size[1]) <= self.atlas.largest_side() {
            let key = Key::Cut { picture: decoded.serial, cut, size, tiles };
            let entry = self.atlas.get(key, || (decoded.rasterise(cut, size), Vec2::ZERO));
            let [left, top, right, bottom] = entry.area;
            let area = Rect { min: vec2(left, top), max: vec2(right, bottom) };
            Stored::Whole { texture: entry.texture.clone(), area, lease: entry.lease.clone() }
        } else {
            if let Some(native) = native {
                // Shrunk by a whole number, each of its pixels counts for as much as any other.
                size = [0, 1].map(|axis| native[axis].div_ceil(native[axis] / size[axis]));
            }
            Stored::Sliced { picture: picture.clone(), cut, size }
        };
        let is_sharp = native.is_some_and(|native| {
            (decoded.is_pixel_art || native[0].max(native[1]) <= PIXEL_ART_SIDE)
                && (native[0] == size[0] || native[1] == size[1])
        });
        Raster { stored, is_sharp }
    }

    /// Adds a quad that shows a share of a raster.
    #[inline(always)]
    pub(super) fn show(&mut self, raster: &Raster, share: Rect, quad: Quad) {
        let quad = if raster.is_sharp { quad.sharp() } else { quad };
        match &raster.stored {
            Stored::Whole { texture, area, .. } => {
                self.list.push(quad.showing(corners(*area, share)), texture)
            }
            Stored::Sliced { picture, cut, size } => {
                self.show_slices(picture, *cut, *size, share, quad)
            }
        }
    }

    /// As [`Self::show`] for each, but with what they share worked out once.
    pub(super) fn show_all(
        &mut self,
        raster: &Raster,
        share: Rect,
        quads: impl Iterator<Item = Quad>,
    ) {
        let Stored::Whole { texture, area, .. } = &raster.stored else {
            return quads.for_each(|quad| self.show(raster, share, quad));
        };
        let area = corners(*area, share);
        let quads = quads.map(|quad| if raster.is_sharp { quad.sharp() } else { quad });
        self.list.extend(quads.map(|quad| quad.showing(area)), texture);
    }

    fn show_slices(
        &mut self,
        picture: &SmolStr,
        cut: Cut,
        size: [u32; 2],
        share: Rect,
        quad: Quad,
    ) {
        let pixels = |[x, y]: [u32; 2]| vec2(x as f32, y as f32);
        let shown = Rect { min: share.min * pixels(size), max: share.max * pixels(size) };
        let [columns, rows] = [0, 1].map(|axis| {
            let last = (shown.max[axis] as u32).min(size[axis] - 1) / SLICE;
            shown.min[axis] as u32 / SLICE..=last
        });
        let decoded = self.pictures.get(picture);
        for origin in rows.flat_map(|y| columns.clone().map(move |x| [x * SLICE, y * SLICE])) {
            let slice = Rect::at(pixels(origin), Vec2::splat(SLICE as f32)).intersect(shown);
            // A share with no height is a row of pixels, stretched over all of the quad.
            let of_quad = |at: Vec2, flat: f32| {
                let share = (at - shown.min) / shown.size();
                Vec2::select(shown.size().cmpgt(Vec2::ZERO), share, Vec2::splat(flat))
            };
            let part = Rect { min: of_quad(slice.min, 0.0), max: of_quad(slice.max, 1.0) };
            let Some(quad) = quad.part(part) else { continue };
            let corner = origin.map(|edge| edge.saturating_sub(1));
            let extent =
                [0, 1].map(|axis| (origin[axis] + SLICE + 1).min(size[axis]) - corner[axis]);
            let key = Key::Slice { picture: decoded.serial, cut, size, corner };
            let entry = self
                .atlas
                .get(key, || (decoded.rasterise_slice(cut, size, corner, extent), Vec2::ZERO));
            let of_texture = |at: Vec2| (at - pixels(corner)) / pixels(extent);
            let area = Rect { min: of_texture(slice.min), max: of_texture(slice.max) };
            self.list.push(quad.showing(corners(area, ALL)), &entry.texture);
        }
    }
}
