//! The formats that the editor converts, so that the player need not carry their decoders.

use std::ops::Range;

/// Told by a file's bytes, since its extension may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceFormat {
    Gif,
    Aseprite,
    /// A photograph, which may say that it lies on its side.
    ExifJpeg,
    Mp3,
    Flac,
    AdpcmWav,
    /// Written to a pipe, so that its header could not be given its length.
    PipedWav,
}

/// A stream's writer claims about the most that a signed or an unsigned length can say.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;

impl SourceFormat {
    /// `None` for what the player reads itself, and for what nothing reads.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match without_id3(bytes) {
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            [b'f', b'L', b'a', b'C', ..] => Some(Self::Flac),
            [b'R', b'I', b'F', b'F', ..] => Self::of_wav(bytes),
            [0xff, 0xd8, rest @ ..] => {
                let header = &rest[..rest.len().min(4096)];
                memchr::memmem::find(header, b"Exif\0\0").map(|_| Self::ExifJpeg)
            }
            [_, _, _, _, 0xe0, 0xa5, ..] => Some(Self::Aseprite),
            // Eleven bits of sync, and layer III.
            [0xff, second, ..] if second & 0xe6 == 0xe2 => Some(Self::Mp3),
            _ => bytes.starts_with(b"ID3").then_some(Self::Mp3),
        }
    }

    fn of_wav(bytes: &[u8]) -> Option<Self> {
        const ADPCM: [&[u8]; 2] = [&[0x02, 0], &[0x11, 0]];
        let contents = |wanted| Some(wav_chunks(bytes).find(|(name, _)| *name == wanted)?.1);
        let codec = bytes.get(contents(b"fmt ")?.start..)?.get(..2)?;
        if ADPCM.contains(&codec) {
            return Some(Self::AdpcmWav);
        }
        (contents(b"data")?.len() >= UNKNOWN_LENGTH).then_some(Self::PipedWav)
    }
}

/// What follows the tags that a sound file may begin with.
pub fn without_id3(bytes: &[u8]) -> &[u8] {
    let [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] = bytes else { return bytes };
    let length = [a, b, c, d].iter().fold(0, |sum, byte| sum << 7 | usize::from(**byte & 0x7f));
    rest.get(length..).unwrap_or_default()
}

/// Each chunk's name, and where it claims that its contents lie, which may be past the file's end.
pub fn wav_chunks(bytes: &[u8]) -> impl Iterator<Item = (&[u8; 4], Range<usize>)> {
    let mut next = 12;
    std::iter::from_fn(move || {
        let (name, rest) = bytes.get(next..)?.split_first_chunk()?;
        let (start, length) = (next + 8, u32::from_le_bytes(*rest.first_chunk()?) as usize);
        let contents = start..start.saturating_add(length);
        next = contents.end.saturating_add(length % 2);
        Some((name, contents))
    })
}
