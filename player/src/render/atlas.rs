//! Keeps rasterised pictures and glyphs on the GPU: small ones share pages, large ones stand alone.

use super::Gpu;
use etagere::{AllocId, AtlasAllocator, size2};
use image::RgbaImage;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use triptych_core::base::sort::SharedSort;
use triptych_core::{Vec2, vec2};

/// The largest texture that WebGL2 promises.
pub const PAGE_SIDE: u32 = 2048;
const LARGEST_ON_A_PAGE: u32 = 400;
/// Enough for a backdrop on a 4K display.
const LARGEST_ALONE: u32 = 3072;
/// Past this, textures that stand alone are dropped, longest unused first.
const LONE_BYTES: usize = 48 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Image(u64),
    /// With `tiles`, it is to meet its neighbours with no seam.
    Cut {
        picture: u32,
        cut: super::pictures::Cut,
        size: [u32; 2],
        tiles: bool,
    },
    /// The part, from this corner on, of a cut that is too large for one texture.
    Slice {
        picture: u32,
        cut: super::pictures::Cut,
        size: [u32; 2],
        corner: [u32; 2],
    },
    /// A block of a tile layer, as it looks from afar.
    Block {
        digest: u64,
        corner: [i32; 2],
        pictures: u32,
    },
    Glyph {
        font: u32,
        glyph: u32,
        quarter_pixels: u32,
        outlined: bool,
    },
}

/// While a copy of an entry's lease is held elsewhere, the entry keeps its place on its page.
#[derive(Clone, Default)]
pub struct Lease(Arc<()>);

pub struct AtlasSlot {
    pub texture: wgpu::BindGroup,
    /// Its corners in the texture, from 0 to 1.
    pub area: [f32; 4],
    pub size: Vec2,
    /// Where its top left corner is, from a glyph's origin.
    pub bearing: Vec2,
    pub lease: Lease,
    on_page: Option<(usize, AllocId)>,
    used: u64,
}

struct Page {
    texture: wgpu::Texture,
    bind_group: wgpu::BindGroup,
    space: AtlasAllocator,
}

pub struct Atlas {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pages: Vec<Page>,
    entries: FxHashMap<Key, AtlasSlot>,
    frame: u64,
}

/// A border keeps neighbours from bleeding in. A tile's repeats its edge, which then does not fade.
fn bordered(image: &RgbaImage, tiles: bool) -> RgbaImage {
    let mut bordered = RgbaImage::new(image.width() + 2, image.height() + 2);
    let (row_bytes, wide) = (4 * image.width() as usize, 4 * bordered.width() as usize);
    for (row, from) in bordered.chunks_mut(wide).skip(1).zip(image.chunks(row_bytes.max(1))) {
        row[4..][..row_bytes].copy_from_slice(from);
        if tiles {
            row.copy_within(4..8, 0);
            row.copy_within(row_bytes..row_bytes + 4, row_bytes + 4);
        }
    }
    if tiles {
        let (bytes, last): (&mut [u8], _) = (&mut bordered, image.height() as usize * wide);
        bytes.copy_within(wide..2 * wide, 0);
        bytes.copy_within(last..last + wide, last + wide);
    }
    bordered
}

impl Atlas {
    pub fn new(gpu: Gpu, layout: wgpu::BindGroupLayout) -> Self {
        let smooth = wgpu::FilterMode::Linear;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: smooth,
            min_filter: smooth,
            ..Default::default()
        });
        let mut atlas = Self {
            gpu,
            layout,
            sampler,
            pages: Vec::new(),
            entries: FxHashMap::default(),
            frame: 0,
        };
        atlas.add_page();
        atlas
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
    }

    pub fn largest_side(&self) -> u32 {
        self.gpu.largest_side().min(LARGEST_ALONE)
    }

    /// For quads that sample nothing.
    pub fn any_texture(&self) -> &wgpu::BindGroup {
        &self.pages[0].bind_group
    }

    pub fn has(&self, key: Key) -> bool {
        self.entries.contains_key(&key)
    }

    /// `rasterise` gives the image and its bearing, and is called only if they are not here.
    pub fn get(&mut self, key: Key, rasterise: impl FnOnce() -> (RgbaImage, Vec2)) -> &AtlasSlot {
        if !self.entries.contains_key(&key) {
            let (image, bearing) = rasterise();
            // Nobody holds a lease on a slice, so it must not give up its place on a page.
            let is_small = image.width().max(image.height()) <= LARGEST_ON_A_PAGE;
            let entry = if is_small && !matches!(key, Key::Slice { .. }) {
                self.put_on_page(
                    &image,
                    matches!(key, Key::Cut { tiles: true, .. } | Key::Block { .. }),
                )
            } else {
                self.put_alone(&image)
            };
            self.entries.insert(key, AtlasSlot { bearing, ..entry });
        }
        let entry = self.entries.get_mut(&key).expect("it was there, or has just been put there");
        entry.used = self.frame;
        entry
    }

    fn bind(&self, texture: &wgpu::Texture) -> wgpu::BindGroup {
        let view = texture.create_view(&Default::default());
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(&self.sampler),
                },
            ],
        })
    }

    fn upload(&self, texture: &wgpu::Texture, [x, y]: [u32; 2], image: &RgbaImage) {
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..texture.as_image_copy()
            },
            image,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * image.width()),
                ..Default::default()
            },
            wgpu::Extent3d {
                width: image.width(),
                height: image.height(),
                depth_or_array_layers: 1,
            },
        );
    }

    fn add_page(&mut self) {
        let texture = self.gpu.texture([PAGE_SIDE; 2], wgpu::TextureUsages::COPY_DST);
        let space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
        self.pages.push(Page { bind_group: self.bind(&texture), texture, space });
    }

    fn put_on_page(&mut self, image: &RgbaImage, tiles: bool) -> AtlasSlot {
        let bordered = bordered(image, tiles);
        let wanted = size2(bordered.width() as i32, bordered.height() as i32);
        let (page, place) = loop {
            let mut pages = self.pages.iter_mut().enumerate();
            if let Some(found) =
                pages.find_map(|(index, page)| Some((index, page.space.allocate(wanted)?)))
            {
                break found;
            }
            if !self.evict_from_pages() {
                self.add_page();
            }
        };
        let corner = place.rectangle.min.to_u32().to_array();
        self.upload(&self.pages[page].texture, corner, &bordered);
        let size = vec2(image.width() as f32, image.height() as f32);
        let min = vec2(corner[0] as f32, corner[1] as f32) + 1.0;
        AtlasSlot {
            texture: self.pages[page].bind_group.clone(),
            area: [min.x, min.y, min.x + size.x, min.y + size.y]
                .map(|edge| edge / PAGE_SIDE as f32),
            size,
            bearing: Vec2::ZERO,
            lease: Lease::default(),
            on_page: Some((page, place.id)),
            used: self.frame,
        }
    }

    /// Frees what has not been used of late, and says whether there was any. What the rest of this
    /// frame or of an animation will want is kept, unless there are many pages already.
    fn evict_from_pages(&mut self) -> bool {
        const FEW_PAGES: usize = 4;
        let lately = if self.pages.len() < FEW_PAGES { 240 } else { 0 };
        let before = self.entries.len();
        self.entries.retain(|_, entry| match entry.on_page {
            Some((page, id))
                if entry.used + lately < self.frame && Arc::strong_count(&entry.lease.0) == 1 =>
            {
                self.pages[page].space.deallocate(id);
                false
            }
            _ => true,
        });
        self.entries.len() < before
    }

    fn put_alone(&mut self, image: &RgbaImage) -> AtlasSlot {
        // An animation's other frames were used a moment ago, and will be again.
        const STILL_IN_USE: u64 = 3;
        let lone = self.entries.iter().filter(|(_, entry)| entry.on_page.is_none());
        let mut lone: Vec<_> = lone
            .map(|(key, entry)| (entry.used, *key, 4 * entry.size.element_product() as usize))
            .collect();
        lone.shared_sort_by_key(|(used, ..)| std::cmp::Reverse(*used));
        let mut total = 0;
        for (used, key, bytes) in lone {
            total += bytes;
            if total > LONE_BYTES && used + STILL_IN_USE < self.frame {
                self.entries.remove(&key);
            }
        }
        let texture =
            self.gpu.texture([image.width(), image.height()], wgpu::TextureUsages::COPY_DST);
        self.upload(&texture, [0, 0], image);
        let size = super::size_of_texture(&texture);
        AtlasSlot {
            texture: self.bind(&texture),
            area: [0.0, 0.0, 1.0, 1.0],
            size,
            bearing: Vec2::ZERO,
            lease: Lease::default(),
            on_page: None,
            used: self.frame,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_border_is_clear_or_repeats_the_edge_of_a_tile() {
        let image = RgbaImage::from_fn(3, 2, |x, y| image::Rgba([x as u8, y as u8, 7, 255]));
        let (clear, repeated) = (bordered(&image, false), bordered(&image, true));
        assert_eq!(repeated.dimensions(), (5, 4));
        for (x, y, pixel) in repeated.enumerate_pixels() {
            let nearest = (x.clamp(1, 3), y.clamp(1, 2));
            assert_eq!(*pixel, image[(nearest.0 - 1, nearest.1 - 1)]);
            assert_eq!(clear[(x, y)].0, if nearest == (x, y) { pixel.0 } else { [0; 4] });
        }
    }
}
