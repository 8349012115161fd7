//! Turns art and sound, as artists save them, into the few formats that the player reads.
//!
//! A game's folder keeps the original, so that its artist can go on saving over it.

mod pictures;
mod sounds;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError, Weak};
use triptych_player::files::{Bytes, FileError};
use triptych_player::logging::{OrLog, catch_panic};
use triptych_player::pack::assets;
use triptych_player::pack::source_format::SourceFormat;

/// The converted file, or the cause of there being none.
type Converted = Result<Bytes, String>;

/// Each original that is still held somewhere, and what came of it.
static CACHE: Mutex<Vec<(Weak<[u8]>, Converted)>> = Mutex::new(Vec::new());

fn convert(format: SourceFormat, bytes: &Bytes) -> Converted {
    let converted = catch_panic(|| match format {
        SourceFormat::Gif => pictures::gif(bytes),
        SourceFormat::Aseprite => pictures::aseprite(bytes),
        SourceFormat::ExifJpeg => pictures::upright_jpeg(bytes),
        SourceFormat::Mp3 => sounds::mp3(bytes),
        SourceFormat::Flac => sounds::flac(bytes),
        SourceFormat::AdpcmWav => sounds::adpcm_wav(bytes),
        SourceFormat::PipedWav => Ok(sounds::with_true_lengths(bytes)),
    });
    converted.unwrap_or_else(|| Err("is damaged; export it again".into()))
}

/// A file as the player can read it, with nothing lost. The same bytes are converted only once.
pub fn for_play(file: &str, bytes: Bytes) -> Result<Bytes, FileError> {
    let Some(format) = SourceFormat::of(&bytes) else { return Ok(bytes) };
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let original = Arc::downgrade(&bytes);
    let known =
        cache().iter().find(|(key, _)| key.ptr_eq(&original)).map(|(_, known)| known.clone());
    let converted = known.unwrap_or_else(|| {
        let converted = convert(format, &bytes);
        let mut cache = cache();
        cache.retain(|(key, _)| key.strong_count() > 0);
        cache.push((original, converted.clone()));
        converted
    });
    converted.map_err(|cause| FileError::new(file, cause))
}

/// As [`for_play`], but a damaged file stays as it is, to be shown as missing or to play nothing.
pub fn for_play_or_as_is(file: &str, bytes: Bytes) -> Bytes {
    for_play(file, bytes.clone()).or_warn("an asset was not converted").unwrap_or(bytes)
}

#[cfg(target_family = "wasm")]
pub use for_play as for_shipping;

/// As [`for_play`], but a long sound that came compressed is compressed again. The encoder is in
/// C, so a browser has none.
#[cfg(not(target_family = "wasm"))]
pub fn for_shipping(file: &str, bytes: Bytes) -> Result<Bytes, FileError> {
    const LARGEST_UNCOMPRESSED: usize = 256 << 10;
    use SourceFormat::{AdpcmWav, Flac, Mp3};
    let came_compressed = matches!(SourceFormat::of(&bytes), Some(Mp3 | Flac | AdpcmWav));
    let playable = for_play(file, bytes)?;
    if came_compressed && playable.len() > LARGEST_UNCOMPRESSED {
        let unencoded = |cause| FileError::new(file, format!("cannot be made an OGG: {cause}"));
        return sounds::vorbis(playable).map_err(unencoded);
    }
    Ok(playable)
}

/// Converts and decodes a picture or sound, to see that it can be.
pub fn check(file: &str, bytes: &Bytes) -> Result<(), FileError> {
    assets::check(file, &for_play(file, bytes.clone())?)
}
