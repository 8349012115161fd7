//! PNG, JPEG and SVG pictures, rasterised at the size that they are shown.

use crate::files::{self, FileError};
use crate::logging::catch_panic;
use crate::pack::font::{FONT, FONT_FAMILY, FontFile};
use image::codecs::png::{PngDecoder, PngEncoder};
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, Limits, RgbImage, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::io::{self, Cursor, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, LazyLock, mpsc};
use triptych_core::base::grid::Flips;
use triptych_core::base::math::Rect;
use triptych_core::base::{format, limits};
use triptych_core::model::game::Sheet;
use triptych_core::{Vec2, vec2};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// A part of a bitmap up to this size is taken for pixel art, whatever the rest looks like.
pub const PIXEL_ART_SIDE: u32 = 128;
/// A smooth filter needs sixteen bytes a pixel, so a larger bitmap is shrunk by plain averaging.
const LARGEST_FILTERED: u32 = 2048 * 2048;

/// Text in an SVG is set in our own font, so that it looks the same wherever the game is played.
static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(FONT.clone())));
    fonts.set_serif_family(FONT_FAMILY);
    Arc::new(fonts)
});

pub enum Picture {
    Vector(Box<usvg::Tree>),
    /// With premultiplied alpha.
    Bitmap(RgbaImage),
}

impl Picture {
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        let decoded = catch_panic(|| {
            if is_svg(file) {
                decode_svg(file, bytes)
            } else if bytes.starts_with(&[0xff, 0xd8]) {
                decode_jpeg(file, bytes)
            } else if bytes.starts_with(b"\x89PNG") {
                decode_png(file, bytes)
            } else {
                Err(FileError::new(file, "is not a readable PNG, JPEG, GIF or Aseprite file"))
            }
        });
        decoded.unwrap_or_else(|| Err(FileError::new(file, "is damaged; export it again")))
    }

    /// An SVG whose text is set in this font, and in ours where it lacks a letter.
    pub fn lettered(svg: &str, font: Option<&FontFile>) -> Option<Self> {
        let mut options = svg_options();
        if let Some(FontFile(bytes)) = font {
            let source = usvg::fontdb::Source::Binary(Arc::new(bytes.clone()));
            let face = *options.fontdb_mut().load_font_source(source).first()?;
            options.font_family = options.fontdb.face(face)?.families.first()?.0.clone();
        }
        let tree = catch_panic(|| usvg::Tree::from_str(svg, &options))?.ok()?;
        Some(Self::Vector(Box::new(tree)))
    }

    pub fn size(&self) -> Vec2 {
        match self {
            Self::Vector(tree) => vec2(tree.size().width(), tree.size().height()),
            Self::Bitmap(image) => vec2(image.width() as f32, image.height() as f32),
        }
    }

    pub fn frame_size(&self, sheet: &Sheet) -> Vec2 {
        self.size() / vec2(sheet.columns as f32, sheet.rows as f32)
    }

    /// Whether it is a bitmap to be enlarged without blur: any but one with anti-aliased edges,
    /// or a large one with a photograph's colours.
    pub fn is_pixel_art(&self) -> bool {
        const MOST_OPACITIES: usize = 8;
        const MOST_COLOURS: usize = 4096;
        const SMALL: usize = 512 * 512;
        let Self::Bitmap(image) = self else { return false };
        let (pixels, _) = image.as_chunks::<4>();
        // An odd step does not keep to the same columns of a tileset.
        let samples = pixels.iter().step_by((pixels.len() / SMALL) | 1);
        let colours: FxHashSet<_> = samples.copied().collect();
        let opacities: FxHashSet<_> = colours.iter().map(|colour| colour[3]).collect();
        opacities.len() <= MOST_OPACITIES
            && (pixels.len() <= SMALL || colours.len() <= MOST_COLOURS)
    }

    /// Where a frame is in the picture.
    pub fn frame(&self, sheet: &Sheet, frame: u32) -> Rect {
        let size = self.frame_size(sheet);
        let place =
            vec2((frame % sheet.columns) as f32, (frame / sheet.columns % sheet.rows) as f32);
        Rect::at(place * size, size)
    }

    /// One frame with premultiplied alpha, at this size or, for a smaller bitmap, near it.
    pub fn rasterise(&self, sheet: &Sheet, frame: u32, wanted: [u32; 2]) -> RgbaImage {
        self.rasterise_part(self.frame(sheet, frame), wanted)
    }

    /// The least of a part that holds all that is at least half opaque in it.
    pub fn opaque_part(&self, part: Rect) -> Option<Rect> {
        const MOST_SAMPLES: f32 = 512.0;
        let size = self.size_of(part).round().clamp(Vec2::ONE, Vec2::splat(MOST_SAMPLES));
        let samples = size.to_array().map(|side| side as u32);
        let (image, step) =
            (self.rasterise_slice(part, samples, [0, 0], samples), part.size() / size);
        let opaque = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] >= 128);
        let places = opaque.map(|(x, y, _)| part.min + vec2(x as f32, y as f32) * step);
        Rect::around(places).map(|corners| Rect { max: corners.max + step, ..corners })
    }

    fn size_of(&self, part: Rect) -> Vec2 {
        part.size().clamp(Vec2::splat(0.01), self.size().max(Vec2::ONE))
    }

    /// How many pixels a part has, if this is a bitmap.
    pub fn pixels_in(&self, part: Rect) -> Option<[u32; 2]> {
        // The margin is for sizes that sums have left a hair under a whole number.
        let native = self.size_of(part).to_array().map(|side| ((side + 0.01) as u32).max(1));
        matches!(self, Self::Bitmap(_)).then_some(native)
    }

    /// As [`Self::rasterise`], for any part of it. What lies outside it is clear.
    pub fn rasterise_part(&self, part: Rect, wanted: [u32; 2]) -> RgbaImage {
        let wanted @ [width, height] = wanted.map(|side| side.max(1));
        let whole = |size: [u32; 2]| self.rasterise_slice(part, size, [0, 0], size);
        let Some(native @ [native_width, native_height]) = self.pixels_in(part) else {
            return whole(wanted);
        };
        let smaller = [width.min(native_width), height.min(native_height)];
        if smaller == native {
            let is_sharp = wanted != native
                && (native_width.max(native_height) <= PIXEL_ART_SIDE || self.is_pixel_art());
            if is_sharp {
                enlarged(&whole(native), width / native_width, height / native_height)
            } else {
                whole(native)
            }
        } else if native_width * native_height > LARGEST_FILTERED {
            whole(smaller)
        } else {
            imageops::resize(&whole(native), smaller[0], smaller[1], FilterType::Triangle)
        }
    }

    /// So many pixels, from a corner on, of a part as it would be at a size. A bitmap's pixel is
    /// the mean of those that it stands for.
    pub fn rasterise_slice(
        &self,
        part: Rect,
        size: [u32; 2],
        [left, top]: [u32; 2],
        [width, height]: [u32; 2],
    ) -> RgbaImage {
        match self {
            Self::Vector(tree) => {
                let scale = vec2(size[0] as f32, size[1] as f32) / self.size_of(part);
                let transform = Transform::from_scale(scale.x, scale.y)
                    .pre_translate(-part.min.x, -part.min.y)
                    .post_translate(-(left as f32), -(top as f32));
                paint(width, height, |pixmap| {
                    catch_panic(|| resvg::render(tree, transform, &mut pixmap.as_mut()));
                })
            }
            Self::Bitmap(image) => {
                let native = self.pixels_in(part).unwrap_or(size);
                let sources = |axis: usize, pixels: Range<u32>| {
                    let edge = |pixel: u32| {
                        let into =
                            i64::from(pixel) * i64::from(native[axis]) / i64::from(size[axis]);
                        part.min[axis] as i64 + into
                    };
                    Vec::from_iter(pixels.map(|at| edge(at)..edge(at + 1).max(edge(at) + 1)))
                };
                averaged(image, &sources(0, left..left + width), &sources(1, top..top + height))
            }
        }
    }

    /// The first frame in the middle of a square, with straight alpha.
    pub fn icon(&self, sheet: &Sheet, side: u32) -> RgbaImage {
        let size = self.frame_size(sheet);
        let [width, height] = (size * side as f32 / size.max_element())
            .to_array()
            .map(|length| (length as u32).clamp(1, side));
        let frame = imageops::resize(
            &self.rasterise(sheet, 0, [width, height]),
            width,
            height,
            FilterType::Triangle,
        );
        let mut icon = RgbaImage::new(side, side);
        imageops::replace(
            &mut icon,
            &frame,
            ((side - width) / 2).into(),
            ((side - height) / 2).into(),
        );
        straighten_alpha(&mut icon);
        icon
    }
}

/// A pixel for each range of columns and range of rows. What lies outside the image is clear.
fn averaged(image: &RgbaImage, columns: &[Range<i64>], rows: &[Range<i64>]) -> RgbaImage {
    let within = |range: &Range<i64>, side: u32| {
        range.start.clamp(0, side.into()) as usize..range.end.clamp(0, side.into()) as usize
    };
    let (source, _) = image.as_chunks::<4>();
    let inside: Vec<_> = columns.iter().map(|column| within(column, image.width())).collect();
    let mut bytes = Vec::with_capacity(4 * columns.len() * rows.len());
    let mut sums = vec![[0_u64; 4]; columns.len()];
    for rows in rows {
        for row in within(rows, image.height()) {
            let row = &source[row * image.width() as usize..];
            for (sum, inside) in sums.iter_mut().zip(&inside) {
                for pixel in &row[inside.clone()] {
                    let add = |channel: usize| sum[channel] + u64::from(pixel[channel]);
                    *sum = [add(0), add(1), add(2), add(3)];
                }
            }
        }
        for (sum, columns) in sums.iter_mut().zip(columns) {
            let count = ((rows.end - rows.start) * (columns.end - columns.start)) as u64;
            let sum = std::mem::take(sum);
            let mean = |total: u64| if count == 1 { total } else { (total + count / 2) / count };
            bytes.extend([
                mean(sum[0]) as u8,
                mean(sum[1]) as u8,
                mean(sum[2]) as u8,
                mean(sum[3]) as u8,
            ]);
        }
    }
    RgbaImage::from_raw(columns.len() as u32, rows.len() as u32, bytes).unwrap_or_default()
}

/// Each pixel so many times across and down. `imageops::resize` takes a hundred times as long.
fn enlarged(image: &RgbaImage, across: u32, down: u32) -> RgbaImage {
    let mut bytes = Vec::with_capacity(image.len() * (across * down) as usize);
    for row in image.rows() {
        let start = bytes.len();
        row.for_each(|pixel| bytes.extend(pixel.0.repeat(across as usize)));
        let first = start..bytes.len();
        (1..down).for_each(|_| bytes.extend_from_within(first.clone()));
    }
    RgbaImage::from_raw(image.width() * across, image.height() * down, bytes).unwrap_or_default()
}

pub fn flipped(mut image: RgbaImage, flips: Flips) -> RgbaImage {
    if flips.diagonal {
        image = imageops::flip_horizontal(&imageops::rotate90(&image));
    }
    if flips.across {
        imageops::flip_horizontal_in_place(&mut image);
    }
    if flips.down {
        imageops::flip_vertical_in_place(&mut image);
    }
    image
}

/// Draws with tiny-skia into a new image.
pub(crate) fn paint(width: u32, height: u32, draw: impl FnOnce(&mut Pixmap)) -> RgbaImage {
    let painted = Pixmap::new(width, height).and_then(|mut pixmap| {
        draw(&mut pixmap);
        RgbaImage::from_raw(width, height, pixmap.take())
    });
    painted.unwrap_or_else(|| RgbaImage::new(1, 1))
}

fn check_side(file: &str, side: f32) -> Result<(), FileError> {
    if side > limits::IMAGE_SIDE as f32 {
        return Err(FileError::new(
            file,
            format!("is {side} px on a side, past the limit of 16,384"),
        ));
    }
    Ok(())
}

pub(crate) fn svg_options() -> usvg::Options<'static> {
    let mut options = usvg::Options { fontdb: FONTS.clone(), ..usvg::Options::default() };
    // By default a picture could name, and so show, any file on the machine.
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    options
}

pub(crate) fn is_svg(file: &str) -> bool {
    file.to_lowercase().ends_with(".svg")
}

/// UTF-8, or else the encoding that its XML declaration names.
pub(crate) fn svg_text<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, FileError> {
    let declared = || {
        let declaration = bytes.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
        let (_, rest) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
        let encoding = encoding_rs::Encoding::for_label(rest.split(['"', '\'']).nth(1)?.as_bytes());
        encoding?.decode_without_bom_handling_and_without_replacement(bytes)
    };
    format::decode(file, bytes).or_else(|error| declared().ok_or(error.into()))
}

/// The files that an SVG links to. They are not drawn.
pub fn linked_files(file: &str, bytes: &[u8]) -> Vec<String> {
    let (found, links) = mpsc::channel();
    if is_svg(file)
        && let Ok(text) = svg_text(file, bytes)
    {
        let mut options = svg_options();
        options.image_href_resolver.resolve_string =
            Box::new(move |link, _| found.send(link.to_owned()).ok().and(None));
        catch_panic(|| usvg::Tree::from_str(&text, &options));
    }
    links.try_iter().collect()
}

fn decode_svg(file: &str, bytes: &[u8]) -> Result<Picture, FileError> {
    let tree = usvg::Tree::from_str(&svg_text(file, bytes)?, &svg_options())
        .map_err(|error| FileError::new(file, format!("is not a readable SVG: {error}")))?;
    check_side(file, tree.size().width().max(tree.size().height()))?;
    if !tree.root().has_children() {
        return Err(FileError::new(file, "draws nothing; embed any pictures that it links to"));
    }
    Ok(Picture::Vector(Box::new(tree)))
}

/// With the decoder that resvg has, over the same type, so that a shipped game holds one copy of it.
fn decode_jpeg(file: &str, bytes: &[u8]) -> Result<Picture, FileError> {
    let unreadable = |error| FileError::new(file, format!("is not a readable JPEG: {error}"));
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(unreadable)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    check_side(file, width.max(height) as f32)?;
    let image =
        RgbImage::from_raw(width as u32, height as u32, decoder.decode().map_err(unreadable)?);
    let image = image.ok_or_else(|| unreadable(DecodeErrors::ExhaustedData))?;
    Ok(Picture::Bitmap(DynamicImage::from(image).into_rgba8()))
}

fn decode_png(file: &str, bytes: &[u8]) -> Result<Picture, FileError> {
    let unreadable = |error| FileError::new(file, format!("is not a readable PNG: {error}"));
    let decoder =
        PngDecoder::with_limits(Cursor::new(bytes), Limits::default()).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    check_side(file, width.max(height) as f32)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8();
    for image::Rgba([red, green, blue, alpha]) in image.pixels_mut() {
        for channel in [red, green, blue] {
            *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
        }
    }
    Ok(Picture::Bitmap(image))
}

pub fn encode_png(image: &RgbaImage) -> image::ImageResult<files::Bytes> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_with_encoder(PngEncoder::new(&mut bytes))?;
    Ok(bytes.into_inner().into())
}

pub fn save_png(image: &RgbaImage, path: &Path) -> Result<(), FileError> {
    files::write_with(path, |file| file.write_all(&encode_png(image).map_err(io::Error::other)?))
}

/// Writes a picture that comes a few rows at a time, with premultiplied alpha, and is never held whole.
pub fn save_png_in_bands(
    [width, height]: [u32; 2],
    bands: impl Iterator<Item = io::Result<RgbaImage>>,
    path: &Path,
) -> Result<(), FileError> {
    const CHUNK_BYTES: usize = 1 << 20;
    files::write_with(path, |file| {
        let mut encoder = png::Encoder::new(file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer_with_size(CHUNK_BYTES)?;
        for band in bands {
            let mut band = band?;
            straighten_alpha(&mut band);
            rows.write_all(&band)?;
        }
        rows.finish()?;
        Ok(writer.finish()?)
    })
}

/// From premultiplied alpha to the straight alpha of files and icons.
pub fn straighten_alpha(image: &mut RgbaImage) {
    let (pixels, _) = image.as_chunks_mut::<4>();
    for [red, green, blue, alpha] in pixels.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
        for channel in [red, green, blue] {
            *channel = (u32::from(*channel) * 255 / u32::from(*alpha).max(1)).min(255) as u8;
        }
    }
}
