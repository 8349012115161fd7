//! PNG and SVG pictures, rasterised at the size that they are shown.

use crate::files::{self, FileError};
use image::codecs::png::{PngDecoder, PngEncoder};
use image::imageops::{self, FilterType};
use image::{ImageDecoder, Limits, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;
use std::io::{self, Cursor, Write};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use triptych_core::game::Sheet;
use triptych_core::math::Rect;
use triptych_core::{Vec2, format, limits, vec2};

/// A bitmap frame up to this size is taken for pixel art, and enlarged without blur.
const PIXEL_ART_SIDE: u32 = 128;

/// Text in an SVG is set in our own font, so that it looks the same wherever the game is played.
static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(crate::render::FONT.clone())));
    fonts.set_serif_family(crate::render::FONT_FAMILY);
    Arc::new(fonts)
});

pub enum Picture {
    Vector(Box<usvg::Tree>),
    /// With premultiplied alpha.
    Bitmap(RgbaImage),
}

impl Picture {
    pub fn decode(file: &str, bytes: &[u8]) -> Result<Self, FileError> {
        if file.to_lowercase().ends_with(".svg") {
            decode_svg(file, bytes)
        } else {
            decode_png(file, bytes)
        }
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

    /// One frame with premultiplied alpha, at this size or, for a smaller bitmap, near it.
    pub fn rasterise(&self, sheet: &Sheet, frame: u32, wanted: [u32; 2]) -> RgbaImage {
        let size = self.frame_size(sheet);
        let place =
            vec2((frame % sheet.columns) as f32, (frame / sheet.columns % sheet.rows) as f32);
        self.rasterise_part(Rect::at(place * size, size), wanted)
    }

    /// As [`Self::rasterise`], for any part of it. What lies outside it is clear.
    pub fn rasterise_part(&self, part: Rect, [width, height]: [u32; 2]) -> RgbaImage {
        let (width, height) = (width.max(1), height.max(1));
        let (corner, size) =
            (part.min, part.size().clamp(Vec2::splat(0.01), self.size().max(Vec2::ONE)));
        match self {
            Self::Vector(tree) => {
                let scale = vec2(width as f32, height as f32) / size;
                let transform =
                    Transform::from_scale(scale.x, scale.y).pre_translate(-corner.x, -corner.y);
                paint(width, height, |pixmap| resvg::render(tree, transform, &mut pixmap.as_mut()))
            }
            Self::Bitmap(image) => {
                let [own_width, own_height] = size.to_array().map(|side| (side as u32).max(1));
                let mut cut = RgbaImage::new(own_width, own_height);
                imageops::replace(&mut cut, image, -(corner.x as i64), -(corner.y as i64));
                if width < own_width || height < own_height {
                    imageops::resize(
                        &cut,
                        width.min(own_width),
                        height.min(own_height),
                        FilterType::Triangle,
                    )
                } else if own_width.max(own_height) <= PIXEL_ART_SIDE {
                    enlarged(&cut, width / own_width, height / own_height)
                } else {
                    cut
                }
            }
        }
    }

    /// The first frame in the middle of a square, with straight alpha.
    pub fn icon(&self, sheet: &Sheet, side: u32) -> RgbaImage {
        let size = self.frame_size(sheet);
        let [width, height] = (size * side as f32 / size.max_element())
            .to_array()
            .map(|own| (own as u32).clamp(1, side));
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

/// Each pixel so many times across and down. `imageops::resize` takes a hundred times as long,
/// and a tileset goes through this at each step of a zoom.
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

fn decode_svg(file: &str, bytes: &[u8]) -> Result<Picture, FileError> {
    let tree = usvg::Tree::from_str(&format::decode(file, bytes)?, &svg_options())
        .map_err(|error| FileError::new(file, format!("is not a readable SVG: {error}")))?;
    check_side(file, tree.size().width().max(tree.size().height()))?;
    if !tree.root().has_children() {
        return Err(FileError::new(file, "draws nothing; embed any pictures that it links to"));
    }
    Ok(Picture::Vector(Box::new(tree)))
}

fn decode_png(file: &str, bytes: &[u8]) -> Result<Picture, FileError> {
    let unreadable = |error| FileError::new(file, format!("is not a readable PNG: {error}"));
    let decoder =
        PngDecoder::with_limits(Cursor::new(bytes), Limits::default()).map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    check_side(file, width.max(height) as f32)?;
    let mut image = image::DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_rgba8();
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

/// From premultiplied alpha to the straight alpha of files and icons.
pub fn straighten_alpha(image: &mut RgbaImage) {
    for image::Rgba([red, green, blue, alpha]) in image.pixels_mut() {
        for channel in [red, green, blue] {
            *channel = (u32::from(*channel) * 255 / u32::from(*alpha).max(1)).min(255) as u8;
        }
    }
}
