//! A large picture takes several frames' time to rasterise. In a progressive draw that is done
//! elsewhere, one picture at a time, and another size of it is stretched meanwhile.

use super::atlas::Key;
use super::batch::Batch;
use super::pictures::Cut;
use super::raster::Raster;
use image::RgbaImage;
use rustc_hash::FxHashMap;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use triptych_core::{SmolStr, Vec2};

/// In pixels. A drawing of this size takes a few milliseconds.
const LARGEST_AT_ONCE: u32 = 400 * 400;
/// A drawing that has had no size yet is first shown at one part in so many of its width.
const ROUGHER: u32 = 4;

pub type Work = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Progress {
    /// Whether the draw that is going on is a progressive one.
    pub is_on: bool,
    /// Whether it has stretched any picture.
    pub is_behind: bool,
    /// For its caller to hand out.
    pub work: Option<Work>,
    under_way: Option<(Key, Receiver<RgbaImage>)>,
    /// The size that each frame of each picture was last shown at.
    sizes: FxHashMap<(SmolStr, u32), [u32; 2]>,
}

impl Batch {
    /// Takes in the picture that has been finished, if there is one.
    pub(super) fn take_progress(&mut self) {
        self.progress.is_behind = false;
        let Some((key, answer)) = self.progress.under_way.take() else { return };
        match answer.try_recv() {
            Ok(image) => _ = self.atlas.get(key, || (image, Vec2::ZERO)),
            Err(TryRecvError::Empty) => self.progress.under_way = Some((key, answer)),
            Err(TryRecvError::Disconnected) => {}
        }
    }

    /// As [`Self::raster`], for what is not kept from frame to frame and so can be replaced.
    pub(super) fn raster_progressively(
        &mut self,
        picture: &SmolStr,
        cut: Cut,
        wanted: [u32; 2],
        tiles: bool,
    ) -> Raster {
        let size = match cut {
            Cut::Frame(frame) if self.progress.is_on => {
                self.size_at_hand(picture, frame, wanted, tiles)
            }
            _ => wanted,
        };
        self.raster(picture, cut, size, tiles)
    }

    fn size_at_hand(
        &mut self,
        picture: &SmolStr,
        frame: u32,
        wanted: [u32; 2],
        tiles: bool,
    ) -> [u32; 2] {
        let (Self { pictures, atlas, progress, .. }, cut) = (self, Cut::Frame(frame));
        let decoded = pictures.get(picture);
        let size @ [width, height] = decoded.size_for(cut, wanted);
        if width.max(height) > atlas.largest_side() || width * height <= LARGEST_AT_ONCE {
            return size;
        }
        let key = |size| Key::Cut { picture: decoded.serial, cut, size, tiles };
        let last = progress.sizes.entry((picture.clone(), frame)).or_insert(size);
        // A bitmap takes as long to shrink to one size as to another.
        let is_bitmap = decoded.pixels_in(cut).is_some();
        let has_last = atlas.has(key(*last));
        if atlas.has(key(size)) || (is_bitmap && !has_last) {
            *last = size;
            return size;
        }
        if !has_last {
            *last = size.map(|side| side.div_ceil(ROUGHER));
        }
        progress.is_behind = true;
        if progress.under_way.is_none() {
            let ((sender, answer), rasterise) = (mpsc::channel(), decoded.rasteriser(frame, size));
            progress.work = Some(Box::new(move || _ = sender.send(rasterise())));
            progress.under_way = Some((key(size), answer));
        }
        *last
    }
}
