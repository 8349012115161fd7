//! Decodes each picture once, when it is first drawn, and cuts it up.

use crate::pack::animation::Playback;
use crate::pack::assets::Assets;
use crate::pack::hero::HeroMetrics;
use crate::pack::picture::Picture;
use image::RgbaImage;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use triptych_core::base::math::Rect;
use triptych_core::model::game::Sheet;
use triptych_core::scene::Frame;
use triptych_core::{SmolStr, Vec2, vec2};

/// A drawing is rasterised whole, to cut parts from, if that takes no more pixels than this.
const LARGEST_WHOLE: f32 = 2048.0 * 2048.0;
/// A drawing is stretched past this side, where a float would place its slices too roughly.
const LARGEST_SIDE: u32 = 1 << 17;

/// Which of a picture is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cut {
    Frame(u32),
    /// The bits of its left, top, right and bottom, in the picture's pixels.
    Part([u32; 4]),
}

pub struct Decoded {
    /// Never reused, so that a replaced picture's frames are not found in the atlas.
    pub serial: u32,
    picture: Arc<Picture>,
    pub sheet: Sheet,
    playback: Playback,
    pub frame_size: Vec2,
    pub is_pixel_art: bool,
    /// The side of the built-in picture in a cell that it takes the place of, if it is a bitmap.
    pub replaced_side: Option<f32>,
    /// A drawing as it was last rasterised whole. Its parts are asked for many at a time.
    whole: Option<(Vec2, Picture)>,
    colours: FxHashMap<Cut, [u8; 4]>,
}

fn rect_of(bits: [u32; 4]) -> Rect {
    let [left, top, right, bottom] = bits.map(f32::from_bits);
    Rect { min: vec2(left, top), max: vec2(right, bottom) }
}

impl Decoded {
    pub fn cut(&self, frame: Frame, clock: f32) -> Cut {
        let count = self.sheet.columns * self.sheet.rows;
        let part = |min: Vec2, max: Vec2| Cut::Part([min.x, min.y, max.x, max.y].map(f32::to_bits));
        match frame {
            Frame::Animated(ahead) => {
                Cut::Frame(self.playback.frame_at((clock as u32).wrapping_add(ahead)))
            }
            Frame::Pose { still: None, age } => Cut::Frame(self.playback.frame_at(age)),
            Frame::Still(frame) | Frame::Pose { still: Some(frame), .. } => {
                Cut::Frame(frame.min(count - 1))
            }
            Frame::Pixels(rect) => part(rect.min, rect.max),
            Frame::Share(rect) => {
                part(rect.min * self.picture.size(), rect.max * self.picture.size())
            }
        }
    }

    pub fn size_of(&self, cut: Cut) -> Vec2 {
        match cut {
            Cut::Frame(_) => self.frame_size,
            Cut::Part(bits) => rect_of(bits).size().max(Vec2::ONE),
        }
    }

    fn part(&self, cut: Cut) -> Rect {
        match cut {
            Cut::Frame(frame) => self.picture.frame(&self.sheet, frame),
            Cut::Part(bits) => rect_of(bits),
        }
    }

    /// How many pixels it has, if it is a bitmap.
    pub fn pixels_in(&self, cut: Cut) -> Option<[u32; 2]> {
        self.picture.pixels_in(self.part(cut))
    }

    /// The size to rasterise it at. It is the device that enlarges a bitmap.
    pub fn size_for(&self, cut: Cut, wanted: [u32; 2]) -> [u32; 2] {
        let most = self.pixels_in(cut).unwrap_or([LARGEST_SIDE; 2]);
        [0, 1].map(|axis| wanted[axis].clamp(1, most[axis]))
    }

    /// Rasterises a frame on any thread.
    pub fn rasteriser(&self, frame: u32, size: [u32; 2]) -> impl FnOnce() -> RgbaImage + use<> {
        let (picture, part) = (self.picture.clone(), self.part(Cut::Frame(frame)));
        move || picture.rasterise_part(part, size)
    }

    pub fn rasterise_slice(
        &self,
        cut: Cut,
        size: [u32; 2],
        corner: [u32; 2],
        extent: [u32; 2],
    ) -> RgbaImage {
        self.picture.rasterise_slice(self.part(cut), size, corner, extent)
    }

    pub fn rasterise(&mut self, cut: Cut, size: [u32; 2]) -> RgbaImage {
        let part = self.part(cut);
        if matches!(cut, Cut::Frame(_)) {
            return self.picture.rasterise_part(part, size);
        }
        let scale = Vec2::from_array(size.map(|side| side as f32)) / self.size_of(cut);
        let whole = (self.picture.size() * scale).round();
        if matches!(*self.picture, Picture::Bitmap(_)) || whole.element_product() > LARGEST_WHOLE {
            return self.picture.rasterise_part(part, size);
        }
        self.whole.take_if(|(kept, _)| *kept != whole);
        let (_, bitmap) = self.whole.get_or_insert_with(|| {
            let all = Rect::of_size(self.picture.size());
            (
                whole,
                Picture::Bitmap(
                    self.picture.rasterise_part(all, whole.to_array().map(|side| side as u32)),
                ),
            )
        });
        bitmap.rasterise_part(
            Rect { min: (part.min * scale).round(), max: (part.max * scale).round() },
            size,
        )
    }

    /// Its mean colour, with premultiplied alpha.
    pub fn colour(&mut self, cut: Cut) -> [u8; 4] {
        if let Some(known) = self.colours.get(&cut) {
            return *known;
        }
        let image = self.rasterise(cut, [8, 8]);
        let sum =
            |channel: usize| image.pixels().map(|pixel| usize::from(pixel[channel])).sum::<usize>();
        let colour =
            std::array::from_fn(|channel| (sum(channel) / image.pixels().len().max(1)) as u8);
        *self.colours.entry(cut).or_insert(colour)
    }
}

#[derive(Default)]
pub struct Pictures {
    pub(super) assets: Assets,
    /// Measured when the hero is first drawn.
    pub(super) hero: Option<HeroMetrics>,
    decoded: FxHashMap<SmolStr, Decoded>,
    issued: u32,
    /// Differs whenever any picture has been replaced.
    pub generation: u32,
}

impl Pictures {
    pub fn set_assets(&mut self, assets: &Assets) {
        let before = self.decoded.len();
        let is_as_sharp = self.assets.art().pixel_art == assets.art().pixel_art;
        self.decoded
            .retain(|name, _| is_as_sharp && self.assets.picture(name) == assets.picture(name));
        self.generation += u32::from(self.decoded.len() < before);
        (self.assets, self.hero) = (assets.clone(), None);
    }

    pub fn get(&mut self, name: &SmolStr) -> &mut Decoded {
        self.decoded.entry(name.clone()).or_insert_with(|| {
            let (picture, source) = self.assets.decoded_with_file(name);
            let (sheet, playback) = (source.sheet.clone(), source.playback());
            self.issued += 1;
            let (frame_size, colours) = (picture.frame_size(&sheet), FxHashMap::default());
            let is_bitmap = matches!(picture, Picture::Bitmap(_));
            let is_pixel_art = self.assets.art().pixel_art || picture.is_pixel_art();
            Decoded {
                serial: self.issued,
                frame_size,
                is_pixel_art,
                replaced_side: is_bitmap.then(|| self.assets.replaced_side(name)).flatten(),
                picture: Arc::new(picture),
                sheet,
                playback,
                whole: None,
                colours,
            }
        })
    }
}
