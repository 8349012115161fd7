//! Lays the frames of GIF and Aseprite files out on a PNG sheet, and stands photographs upright.

use super::Converted;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::file::parse_file;
use aseprite_loader::loader::{self, AsepriteFile, LayerSelection};
use image::codecs::gif::GifDecoder;
use image::codecs::jpeg::{JpegDecoder, JpegEncoder};
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, Limits, RgbaImage, imageops};
use std::fmt::Display;
use std::io::Cursor;
use triptych_core::base::limits;
use triptych_core::base::math::Ticks;
use triptych_core::model::game::Sheet;
use triptych_player::files::Bytes;
use triptych_player::pack::animation::{Animation, Tag};
use triptych_player::pack::picture::encode_png;

fn unreadable(format: &str, cause: impl Display) -> String {
    format!("is not a readable {format}: {cause}")
}

/// The columns and rows of a sheet for so many frames of this size, unless that is past a limit.
fn layout(frames: usize, (width, height): (u32, u32)) -> Result<(u32, u32), String> {
    if frames == 0 || width == 0 || height == 0 {
        return Err("has no picture in it".into());
    }
    if frames > limits::FRAMES {
        return Err("is past the limit of 1,024 frames".into());
    }
    let most = |side: u32| (limits::IMAGE_SIDE / side).min(Sheet::MOST_ACROSS);
    let rows = (frames as u32).div_ceil(most(width).max(1));
    let columns = (frames as u32).div_ceil(rows);
    if columns > most(width) || rows > most(height) {
        return Err("has frames that do not fit on a sheet of 16,384 px on a side".into());
    }
    if 4 * u64::from(columns * width) * u64::from(rows * height) > limits::CONVERTED_BYTES as u64 {
        return Err("has frames that are past the limit of 256 MB together".into());
    }
    Ok((columns, rows))
}

fn ticks(milliseconds: u32) -> Ticks {
    ((milliseconds * 60 + 500) / 1000).max(1)
}

fn sheet(frames: &[(RgbaImage, Ticks)], size: (u32, u32), tags: Vec<Tag>) -> Converted {
    let (columns, rows) = layout(frames.len(), size)?;
    let mut sheet = RgbaImage::new(columns * size.0, rows * size.1);
    for (index, (frame, _)) in (0..).zip(frames) {
        let (x, y) = (index % columns * size.0, index / columns * size.1);
        imageops::replace(&mut sheet, frame, x.into(), y.into());
    }
    let png = encode_png(&sheet).map_err(|error| error.to_string())?;
    // One frame may be a sheet that the artist laid out, so it is left to be sliced.
    if frames.len() == 1 {
        return Ok(png);
    }
    let ticks = frames.iter().map(|(_, ticks)| *ticks).collect();
    Animation { columns, rows, ticks, tags }.added_to(&png).ok_or("cannot be made a PNG".into())
}

pub fn gif(bytes: &[u8]) -> Converted {
    /// Browsers show a frame that asks for almost no time for this long, and GIFs rely on it.
    const USUAL_MILLISECONDS: u32 = 100;
    let unreadable = |error| unreadable("GIF", error);
    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(unreadable)?;
    decoder.set_limits(Limits::default()).map_err(unreadable)?;
    let (size, mut frames) = (decoder.dimensions(), Vec::new());
    layout(1, size)?;
    for frame in decoder.into_frames() {
        let frame = frame.map_err(unreadable)?;
        layout(frames.len() + 1, size)?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        let delay = Some(numerator / denominator.max(1)).filter(|delay| *delay > 10);
        frames.push((frame.into_buffer(), ticks(delay.unwrap_or(USUAL_MILLISECONDS))));
    }
    sheet(&frames, size, Vec::new())
}

pub fn aseprite(bytes: &[u8]) -> Converted {
    // The loader's errors quote the file's bytes, and say nothing that a designer could use.
    const DAMAGED: &str = "is not a readable Aseprite file: it is damaged or cut short";
    // Parsing makes room for every frame, so the header is asked first.
    let word = |at: usize| {
        bytes.get(at..).and_then(<[u8]>::first_chunk).map(|word| u16::from_le_bytes(*word))
    };
    let [Some(count), Some(width), Some(height)] = [6, 8, 10].map(word) else {
        return Err(DAMAGED.into());
    };
    let size = (width.into(), height.into());
    layout(count.into(), size)?;
    let layers = parse_file(bytes).map_err(|_| DAMAGED)?.layers;
    if let Some(layer) = layers.iter().find(|layer| layer.layer_type == LayerType::Tilemap) {
        return Err(format!("has a tilemap layer, “{}”; convert it to a plain layer", layer.name));
    }
    let file = AsepriteFile::load(bytes).map_err(|_| DAMAGED)?;
    layout(file.frames.len(), size)?;
    file.images.iter().try_for_each(|cel| {
        layout(1, (cel.width.max(1).into(), cel.height.max(1).into())).map(drop)
    })?;
    let shown = shown_layers(&file);
    let flatten = |(index, frame): (usize, &loader::Frame)| {
        let mut image = RgbaImage::new(size.0, size.1);
        file.render_frame(index, &mut image, &shown).map_err(|_| DAMAGED)?;
        Ok((image, ticks(frame.duration.into())))
    };
    let frames: Result<Vec<_>, String> = file.frames.iter().enumerate().map(flatten).collect();
    let tags = file.tags.iter().take(limits::FRAMES).map(|found| tag(found, count));
    sheet(&frames?, size, tags.collect())
}

/// The visible layers, less those in hidden groups and those that are only there to trace over.
fn shown_layers(file: &AsepriteFile) -> LayerSelection {
    const REFERENCE: u16 = 0x40;
    let mut hidden_at = None;
    let shown = file.file.layers.iter().map(|layer| {
        hidden_at.take_if(|depth| layer.child_level <= *depth);
        if !layer.flags.contains(LayerFlags::VISIBLE) || layer.flags.bits() & REFERENCE != 0 {
            hidden_at.get_or_insert(layer.child_level);
        }
        hidden_at.is_none()
    });
    LayerSelection::Mask(shown.collect())
}

fn tag(tag: &loader::Tag, count: u16) -> Tag {
    use AnimationDirection::{PingPong, PingPongReverse, Reverse};
    let mut frames = Vec::from_iter(tag.range.clone().take_while(|at| *at < count).map(u32::from));
    if matches!(tag.direction, Reverse | PingPongReverse) {
        frames.reverse();
    }
    if let (PingPong | PingPongReverse, [_, between @ .., _]) = (tag.direction, &frames.clone()[..])
    {
        frames.extend(between.iter().rev());
    }
    Tag { name: tag.name.as_str().into(), frames, loops: tag.repeat.is_none() }
}

/// Shipping drops what a camera wrote in a photograph, and with it which way is up.
pub fn upright_jpeg(bytes: &[u8]) -> Converted {
    const QUALITY: u8 = 92;
    let unreadable = |error| unreadable("JPEG", error);
    let mut decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(unreadable)?;
    let orientation = decoder.orientation().map_err(unreadable)?;
    if orientation == Orientation::NoTransforms {
        return Ok(Bytes::from(bytes));
    }
    layout(1, decoder.dimensions())?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    let mut upright = Vec::new();
    image
        .write_with_encoder(JpegEncoder::new_with_quality(&mut upright, QUALITY))
        .map_err(unreadable)?;
    Ok(upright.into())
}
