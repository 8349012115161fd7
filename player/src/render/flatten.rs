//! Lays tile layers over each other with no graphics device. For a picture of a whole map, that is
//! quicker than a rasteriser in software.

use super::pictures::Pictures;
use crate::pack::assets::Assets;
use crate::pack::picture::flipped;
use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;
use triptych_core::base::grid::Area;
use triptych_core::base::math::Rect;
use triptych_core::scene::{Color, Detail, Item, Piece, Scene, TileLayer};
use triptych_core::{IVec2, Vec2, ivec2};

/// So many rows stay in the processor's cache while every layer is laid on them.
const BAND: i32 = 64;
/// A piece of more pixels is not kept. The part of it that is in each band is cut anew.
const LARGEST_KEPT: u64 = 1 << 20;
/// The pieces that are kept are forgotten when they come to more pixels than this.
const MOST_KEPT: u64 = 1 << 24;
/// Sizes of up to twice this fit an integer.
const FAR: Vec2 = Vec2::splat((1 << 29) as f32);

/// A piece as it is laid: at its size, flipped and tinted.
struct ScaledPiece {
    image: RgbaImage,
    is_opaque: bool,
}

pub struct Flattener<'a> {
    layers: Vec<(&'a dyn TileLayer, Color)>,
    scene_size: Vec2,
    pictures: Pictures,
    /// By the layer, the piece's key and its size.
    scaled_pieces: FxHashMap<(usize, u32, [i32; 2]), ScaledPiece>,
    kept: u64,
}

impl<'a> Flattener<'a> {
    /// Nothing, if the scene has more than tile layers in it.
    pub fn new(scene: &'a Scene, assets: &Assets) -> Option<Self> {
        let layer = |item: &'a Item| match item {
            Item::TileLayer { tile_layer, color } => Some((&**tile_layer, *color)),
            _ => None,
        };
        let items = scene.items.iter().filter(|item| !matches!(item, Item::Parallax(_)));
        let (layers, mut pictures) =
            (items.map(layer).collect::<Option<_>>()?, Pictures::default());
        pictures.set_assets(assets);
        Some(Self {
            layers,
            scene_size: scene.size,
            pictures,
            scaled_pieces: Default::default(),
            kept: 0,
        })
    }

    /// The scene stretched to a size, as bands of rows from the top down, with premultiplied alpha.
    pub fn bands(mut self, size: [u32; 2]) -> impl Iterator<Item = RgbaImage> {
        let whole = Area::at(IVec2::ZERO, IVec2::from(size.map(|side| side as i32)));
        let scale = whole.size().as_vec2() / self.scene_size;
        let rows = move |top| Area::at(ivec2(0, top), whole.size().with_y(BAND)).intersect(whole);
        (0..whole.max.y).step_by(BAND as usize).map(move |top| self.band(rows(top), scale))
    }

    fn band(&mut self, rows: Area, scale: Vec2) -> RgbaImage {
        let mut band = RgbaImage::new(rows.size().x as u32, rows.size().y as u32);
        let seen = Rect { min: rows.min.as_vec2() / scale, max: rows.max.as_vec2() / scale };
        for (index, (layer, color)) in self.layers.clone().into_iter().enumerate() {
            let cells = layer.grid_transform().under(seen);
            layer.pieces(cells, Detail::Full { clock: 0.0 }, &mut |piece| {
                let corner = |at: Vec2| (at * scale).clamp(-FAR, FAR).round().as_ivec2();
                let area = Area { min: corner(piece.rect.min), max: corner(piece.rect.max) };
                let shown = area.intersect(rows);
                if shown.count() == 0 {
                    return;
                }
                if area.count() > LARGEST_KEPT {
                    let scaled = scale_piece(&mut self.pictures, &piece, color, area, shown);
                    return lay(&scaled, shown, &mut band, rows);
                }
                if self.kept > MOST_KEPT {
                    (self.scaled_pieces, self.kept) = Default::default();
                }
                let key = (index, piece.key, area.size().to_array());
                let scaled = self.scaled_pieces.entry(key).or_insert_with(|| {
                    self.kept += area.count();
                    scale_piece(&mut self.pictures, &piece, color, area, area)
                });
                lay(scaled, area, &mut band, rows);
            });
        }
        band
    }
}

/// The `shown` part of a piece that fills `area`.
fn scale_piece(
    pictures: &mut Pictures,
    piece: &Piece,
    color: Color,
    area: Area,
    shown: Area,
) -> ScaledPiece {
    let (decoded, flips) = (pictures.get(piece.picture), piece.flips);
    let cut = decoded.cut(piece.frame, 0.0);
    let unturned = |pair: IVec2| {
        let pair = if flips.diagonal { ivec2(pair.y, pair.x) } else { pair };
        pair.as_uvec2().to_array()
    };
    let size @ [width, height] = unturned(area.size());
    let mut image = if shown == area {
        decoded.rasterise(cut, size)
    } else {
        let flipped_ways = [flips.across, flips.down].into();
        let corner = IVec2::select(flipped_ways, area.max - shown.max, shown.min - area.min);
        decoded.rasterise_slice(cut, size, unturned(corner), unturned(shown.size()))
    };
    if shown == area && image.dimensions() != (width, height) {
        let filter = match decoded.is_pixel_art {
            true => imageops::FilterType::Nearest,
            false => imageops::FilterType::Triangle,
        };
        image = imageops::resize(&image, width, height, filter);
    }
    let mut image = flipped(image, flips);
    let [red, green, blue, alpha] = color.0;
    let tint = [times(red, alpha), times(green, alpha), times(blue, alpha), alpha];
    let (pixels, _) = image.as_chunks_mut::<4>();
    for pixel in pixels.iter_mut().filter(|_| color != Color::WHITE) {
        *pixel = std::array::from_fn(|channel| times(pixel[channel], tint[channel]));
    }
    ScaledPiece { is_opaque: pixels.iter().all(|pixel| pixel[3] == u8::MAX), image }
}

/// The product of two shares of 255, rounded.
#[inline(always)]
fn times(a: u8, b: u8) -> u8 {
    let product = u16::from(a) * u16::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

/// `area` is where the piece lies in the picture, and `rows` where the band does.
fn lay(scaled: &ScaledPiece, area: Area, band: &mut RgbaImage, rows: Area) {
    let shown = area.intersect(rows);
    let bytes = |within: Area, y: i32| {
        let first = (y - within.min.y) * within.size().x + shown.min.x - within.min.x;
        4 * first as usize..4 * (first + shown.size().x) as usize
    };
    let (source, target): (&[u8], &mut [u8]) = (&scaled.image, band);
    for y in shown.min.y..shown.max.y {
        let (over, under) = (&source[bytes(area, y)], &mut target[bytes(rows, y)]);
        if scaled.is_opaque {
            under.copy_from_slice(over);
            continue;
        }
        for (under, over) in under.as_chunks_mut::<4>().0.iter_mut().zip(over.as_chunks::<4>().0) {
            match over[3] {
                0 => {}
                u8::MAX => *under = *over,
                alpha => {
                    let blend = |at: usize| over[at].saturating_add(times(under[at], !alpha));
                    *under = [blend(0), blend(1), blend(2), blend(3)];
                }
            }
        }
    }
}
