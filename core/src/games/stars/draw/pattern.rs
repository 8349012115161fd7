//! A pattern as a picture.

use crate::games::stars::model::raster::{CELLS, ROW};
use crate::games::stars::{Ink, Pattern};
use crate::scene::{Color, Image};
use std::sync::Arc;

/// Blends each channel with those of the pixels that lie `step` before and after it.
fn softened(channels: &[u8], step: usize) -> Vec<u8> {
    let margin = vec![0; 4 * step];
    let padded = [&margin, channels, &margin].concat();
    let around = padded.iter().zip(channels).zip(&padded[2 * margin.len()..]);
    let blend = |[a, b, c]: [u8; 3]| (u16::from(a) + 2 * u16::from(b) + u16::from(c)) / 4;
    around.map(|((before, own), after)| blend([*before, *own, *after]) as u8).collect()
}

impl Pattern {
    /// Its colours, `inside` opaque within a solid outline, softened so that no cells show.
    pub fn image(&self, inside: f32) -> Arc<Image> {
        self.image_in(inside, Ink::color)
    }

    /// Its outline alone, pale enough to be seen over stars of its own colour.
    pub fn edge(&self) -> Arc<Image> {
        self.image_in(0.0, |ink| ink.color().mixed(Color::WHITE, 0.75))
    }

    fn image_in(&self, inside: f32, color: fn(Ink) -> Color) -> Arc<Image> {
        // For each ink, within its outline and on it.
        let colors = Ink::ALL.map(|ink| {
            let opacities = if ink == Ink::Hole { [0.0; 2] } else { [inside, 1.0] };
            opacities
                .map(|opacity| color(ink).0.map(|channel| (f32::from(channel) * opacity) as u8))
        });
        let padded = [&[Ink::Hole; ROW], &self.inks[..], &[Ink::Hole; ROW]].concat();
        let mut on_outline = vec![false; CELLS];
        for neighbours in [0, ROW - 1, ROW + 1, 2 * ROW].map(|start| &padded[start..]) {
            let differ = self.inks.iter().zip(neighbours).map(|(own, other)| own != other);
            on_outline.iter_mut().zip(differ).for_each(|(is_on, differs)| *is_on |= differs);
        }
        let cells = self.inks.iter().zip(on_outline);
        let sharp =
            Vec::from_iter(cells.map(|(ink, is_on)| colors[*ink as usize][usize::from(is_on)]));
        Arc::new(Image::new(ROW as u32, softened(&softened(sharp.as_flattened(), 1), ROW)))
    }
}
