//! A game's own sound files, opened when they are wanted: short ones whole, long ones as streams.

use crate::files::Bytes;
use crate::lazy::Lazy;
use crate::logging::OrLog;
use std::collections::{BTreeMap, VecDeque};

use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

use super::{decoder::Decoder, stream::Stream};

/// A recording of more frames is streamed. So many are 2.7 s at 48 kHz, and take 1 MB.
const LONGEST_WHOLE: usize = 1 << 17;
/// The frames of short recordings that are kept decoded: 16 MB.
pub const KEPT_FRAMES: usize = 1 << 21;

pub enum Recording {
    Whole(StaticSoundData),
    Streamed(Stream),
}

/// What opening a file has shown.
#[derive(Clone, Copy, PartialEq)]
enum Length {
    PerhapsShort,
    Long,
    Unplayable,
}

#[derive(Default)]
pub struct Recordings {
    files: BTreeMap<String, (Lazy<Bytes>, Length)>,
    /// The one that was played longest ago is first.
    decoded: VecDeque<(String, StaticSoundData)>,
}

fn decode_short(bytes: &Bytes) -> Result<StaticSoundData, Length> {
    let failure = "a recording cannot be played";
    let mut decoder = Decoder::open(bytes.clone()).or_warn(failure).ok_or(Length::Unplayable)?;
    let mut frames = Vec::new();
    while decoder.read(&mut frames).or_warn(failure).ok_or(Length::Unplayable)? {
        if frames.len() > LONGEST_WHOLE {
            return Err(Length::Long);
        }
    }
    if frames.is_empty() {
        return Err(Length::Unplayable);
    }
    let (sample_rate, settings) = (decoder.sample_rate, StaticSoundSettings::default());
    Ok(StaticSoundData { sample_rate, frames: frames.into(), settings, slice: None })
}

impl Recordings {
    pub fn file(&self, name: &str) -> Option<Lazy<Bytes>> {
        self.files.get(name).map(|(bytes, _)| bytes.clone())
    }

    /// Nothing, if there is no such file or its beginning cannot be played.
    pub fn open(&mut self, name: &str) -> Option<Recording> {
        let (bytes, length) = self.files.get_mut(name)?;
        if *length == Length::PerhapsShort {
            let kept = self.decoded.iter().position(|(kept, _)| kept == name);
            let kept = kept.and_then(|index| self.decoded.remove(index));
            match kept.map_or_else(|| decode_short(bytes), |(_, sound)| Ok(sound)) {
                Ok(sound) => {
                    self.decoded.push_back((name.to_owned(), sound.clone()));
                    while self.decoded_frames() > KEPT_FRAMES {
                        self.decoded.pop_front();
                    }
                    return Some(Recording::Whole(sound));
                }
                Err(found) => *length = found,
            }
        }
        (*length == Length::Long)
            .then(|| Stream::open(Bytes::clone(bytes)))?
            .map(Recording::Streamed)
    }

    pub fn decoded_frames(&self) -> usize {
        self.decoded.iter().map(|(_, sound)| sound.frames.len()).sum()
    }

    /// What is known of the files that have not changed is kept.
    pub fn replace(&mut self, files: BTreeMap<String, Lazy<Bytes>>) {
        self.files.retain(|name, (bytes, _)| files.get(name) == Some(bytes));
        self.decoded.retain(|(name, _)| self.files.contains_key(name));
        for (name, bytes) in files {
            self.files.entry(name).or_insert((bytes, Length::PerhapsShort));
        }
    }
}
