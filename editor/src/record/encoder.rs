//! Writes frames as a GIF. A palette lasts for as long as it suits the picture, so that what stands
//! still keeps its colours, and need not be written again.

use color_quant::NeuQuant;
use gif::{DisposalMethod, EncodingError, Frame, Repeat};
use image::RgbaImage;

/// The index after the palette's colours, of a pixel that stays as it was.
const UNCHANGED: u8 = 255;
/// Every so-manyth pixel is learnt from.
const SAMPLING: i32 = 6;
/// How much the mean error of a pixel may grow, summed over its channels, before a new palette.
const DRIFT: f32 = 1.5;

struct Palette {
    quantiser: NeuQuant,
    colors: Vec<u8>,
    /// By a colour's six high bits in each channel, worked out when first needed.
    nearest: Vec<u8>,
    /// On the frame that it was made for.
    first_error: f32,
}

impl Palette {
    fn of(image: &RgbaImage) -> (Self, Vec<u8>) {
        let quantiser = NeuQuant::new(SAMPLING, UNCHANGED.into(), image);
        let (colors, nearest) = (quantiser.color_map_rgb(), vec![UNCHANGED; 1 << 18]);
        let mut palette = Self { quantiser, colors, nearest, first_error: 0.0 };
        let (indices, error) = palette.apply(image);
        (Self { first_error: error, ..palette }, indices)
    }

    fn color(&self, index: u8) -> [u8; 3] {
        self.colors.as_chunks().0[usize::from(index)]
    }

    /// Each pixel's index, and the mean error.
    fn apply(&mut self, image: &RgbaImage) -> (Vec<u8>, f32) {
        let mut error = 0_u64;
        let indices = Vec::from_iter(image.as_chunks().0.iter().map(|&[r, g, b, _]| {
            let key = [r, g, b].iter().fold(0, |key, channel| key << 6 | usize::from(channel >> 2));
            if self.nearest[key] == UNCHANGED {
                self.nearest[key] = self.quantiser.index_of(&[r, g, b, 255]) as u8;
            }
            let shown = self.color(self.nearest[key]);
            error +=
                [r, g, b].iter().zip(shown).map(|(a, b)| u64::from(a.abs_diff(b))).sum::<u64>();
            self.nearest[key]
        }));
        let mean = error as f32 / indices.len() as f32;
        (indices, mean)
    }
}

pub struct Encoder {
    gif: gif::Encoder<Vec<u8>>,
    palette: Option<Palette>,
    /// What a viewer has on the screen.
    shown: Vec<Option<[u8; 3]>>,
}

impl Encoder {
    pub fn new([width, height]: [u16; 2]) -> Result<Self, EncodingError> {
        let mut gif = gif::Encoder::new(Vec::new(), width, height, &[])?;
        gif.set_repeat(Repeat::Infinite)?;
        Ok(Self { gif, palette: None, shown: vec![None; usize::from(width) * usize::from(height)] })
    }

    /// `delay` is in hundredths of a second.
    pub fn add(&mut self, image: &RgbaImage, delay: u16) -> Result<(), EncodingError> {
        let kept = self.palette.take().and_then(|mut palette| {
            let (indices, error) = palette.apply(image);
            (error <= palette.first_error + DRIFT).then_some((palette, indices))
        });
        let (palette, mut indices) = kept.unwrap_or_else(|| Palette::of(image));
        for (index, shown) in indices.iter_mut().zip(&mut self.shown) {
            let color = palette.color(*index);
            if shown.replace(color) == Some(color) {
                *index = UNCHANGED;
            }
        }
        let frame = Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            width: image.width() as u16,
            height: image.height() as u16,
            palette: Some(palette.colors.clone()),
            buffer: indices.into(),
            ..Frame::default()
        };
        self.palette = Some(palette);
        self.gif.write_frame(&frame)
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.gif.into_inner()
    }
}
