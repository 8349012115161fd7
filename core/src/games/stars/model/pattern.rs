//! A level's shapes, flattened into cells: its patches of colour and its holes.

use super::raster::{self, CELL, CELLS};
use crate::base::sort::SharedSort;
use crate::model::level::Level;
use crate::scene::Color;
use glam::Vec2;

/// A gap in a pattern that is smaller than this, in square pixels, is a speck and not a hole.
const SMALLEST_HOLE: f32 = 1200.0;
/// Likewise for a patch, such as the tip that a hole cuts off a shape.
const SMALLEST_PATCH: f32 = 150.0;

choices! {
    pub enum Ink {
        Plain = "Plain",
        Coral = "Coral",
        Leaf = "Leaf",
        Sky = "Sky",
        Violet = "Violet",
        Hole = "Hole",
    }
}

impl Ink {
    pub const COLOURS: [Self; 5] = [Self::Plain, Self::Coral, Self::Leaf, Self::Sky, Self::Violet];

    pub fn color(self) -> Color {
        [Color::GOLD, Color::CORAL, Color::LEAF, Color::SKY, Color::VIOLET, Color::NIGHT]
            [self as usize]
    }

    pub fn picture(self) -> &'static str {
        ["star_plain", "star_coral", "star_leaf", "star_sky", "star_violet", "disc"][self as usize]
    }
}

/// A connected patch of one colour, or a hole.
#[derive(Clone, Debug)]
pub struct Zone {
    pub ink: Ink,
    pub cells: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    /// What each cell asks for; [`Ink::Hole`] where that is nothing.
    pub inks: Vec<Ink>,
    pub(crate) zones: Vec<Zone>,
}

impl Pattern {
    /// As it is when the moon is won. Expects the level's numbers within their ranges.
    pub fn of(level: &Level) -> Self {
        Self::at_stage(level, super::stages::all(level).pop().unwrap_or(1))
    }

    pub fn at_stage(level: &Level, stage: u32) -> Self {
        let marks = level.objects.iter().filter_map(|(_, object)| object.in_stars());
        let mut marks = Vec::from_iter(marks.filter(|mark| mark.is_in(stage)));
        marks.sort_by_cached_key(|mark| mark.depth(level));
        let mut inks = vec![Ink::Hole; CELLS];
        marks.iter().for_each(|mark| mark.paint(level, &mut inks));
        Self::from_inks(inks)
    }

    pub(crate) fn from_inks(mut inks: Vec<Ink>) -> Self {
        let on_moon = &raster::MOON[..];
        inks.iter_mut()
            .zip(on_moon)
            .for_each(|(ink, is_on)| *ink = if *is_on { *ink } else { Ink::Hole });
        let (mut seen, mut zones) = (vec![false; CELLS], Vec::new());
        for first in 0..CELLS {
            if seen[first] {
                continue;
            }
            let ink = inks[first];
            let cells = raster::flood(first, |index| {
                inks[index] == ink && !std::mem::replace(&mut seen[index], true)
            });
            let area = cells.len() as f32 * CELL * CELL;
            let counts = match ink {
                Ink::Hole => area >= SMALLEST_HOLE && cells.iter().all(|index| on_moon[*index]),
                _ => area >= SMALLEST_PATCH,
            };
            if counts {
                zones.push(Zone { ink, cells });
            } else {
                cells.into_iter().for_each(|index| inks[index] = Ink::Hole);
            }
        }
        Self { inks, zones }
    }

    pub fn ink_at(&self, point: Vec2) -> Option<Ink> {
        raster::index_at(point).map(|index| self.inks[index]).filter(|ink| *ink != Ink::Hole)
    }

    pub(crate) fn patches(&self) -> impl Iterator<Item = &Zone> {
        self.zones.iter().filter(|zone| zone.ink != Ink::Hole)
    }

    pub(crate) fn cells_of(&self, ink: Ink) -> impl Iterator<Item = usize> {
        self.patches()
            .filter(move |zone| zone.ink == ink)
            .flat_map(|zone| zone.cells.iter().copied())
    }

    /// In square pixels.
    pub fn area(&self) -> f32 {
        self.patches().map(|zone| zone.cells.len()).sum::<usize>() as f32 * CELL * CELL
    }

    /// Each colour that it asks for, with its share of the area, largest first.
    pub(crate) fn shares(&self) -> Vec<(Ink, f32)> {
        let share = |ink| (ink, self.cells_of(ink).count() as f32 * CELL * CELL / self.area());
        let mut shares: Vec<_> =
            Ink::COLOURS.map(share).into_iter().filter(|(_, share)| *share > 0.0).collect();
        shares.shared_sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }

    /// The cells that are joined to a point, on the moon, and ask for the same.
    pub fn around(&self, point: Vec2) -> Vec<usize> {
        let Some(first) = raster::index_at(point) else { return Vec::new() };
        let mut seen = vec![false; CELLS];
        let alike = |index: usize| self.inks[index] == self.inks[first] && raster::MOON[index];
        raster::flood(first, |index| alike(index) && !std::mem::replace(&mut seen[index], true))
    }
}
