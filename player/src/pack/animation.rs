//! The frames and tags of a GIF or an Aseprite file, as kept in the PNG that it is converted to.

use crate::files::Bytes;
use serde::{Deserialize, Serialize};
use triptych_core::SmolStr;
use triptych_core::base::limits;
use triptych_core::base::math::Ticks;

/// The name of our private chunk, which comes right after the PNG's header.
pub(super) const CHUNK: &[u8] = b"tpAn";
const HEADER_BYTES: usize = 33;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Animation {
    pub columns: u32,
    pub rows: u32,
    /// How long each frame is shown, row by row. The last row need not be full.
    pub ticks: Vec<Ticks>,
    pub tags: Vec<Tag>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tag {
    pub name: SmolStr,
    /// In the order of play.
    pub frames: Vec<u32>,
    /// False if the artist gave it a number of repeats.
    pub loops: bool,
}

impl Animation {
    pub fn in_png(png: &[u8]) -> Option<Self> {
        let (length, rest) = png.get(HEADER_BYTES..)?.split_first_chunk()?;
        let chunk = rest.strip_prefix(CHUNK)?.get(..u32::from_be_bytes(*length) as usize)?;
        let is_sound = |animation: &Self| (1..=limits::FRAMES).contains(&animation.ticks.len());
        postcard::from_bytes(chunk).ok().filter(is_sound)
    }

    /// A copy of a PNG, with this animation in it.
    pub fn added_to(&self, png: &[u8]) -> Option<Bytes> {
        let (header, rest) = png.split_at_checked(HEADER_BYTES)?;
        let contents = postcard::to_stdvec(self).ok()?;
        let (length, named) = (contents.len() as u32, [CHUNK, &contents].concat());
        let checksum = crc32fast::hash(&named).to_be_bytes();
        Some([header, &length.to_be_bytes(), &named, &checksum, rest].concat().into())
    }
}

/// Frames in the order of play, each with the tick at which it ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Playback {
    ends: Vec<(u32, Ticks)>,
    loops: bool,
}

impl Playback {
    /// Takes each frame with how long it is shown.
    pub fn new(frames: impl Iterator<Item = (u32, Ticks)>, loops: bool) -> Self {
        let ends = frames.scan(0, |end: &mut Ticks, (frame, ticks)| {
            *end = end.saturating_add(ticks.max(1));
            Some((frame, *end))
        });
        Self { ends: ends.collect(), loops }
    }

    pub fn frame_at(&self, age: Ticks) -> u32 {
        let Some((_, length)) = self.ends.last() else { return 0 };
        let age = if self.loops { age % length } else { age.min(length - 1) };
        self.ends[self.ends.partition_point(|(_, end)| *end <= age)].0
    }
}
