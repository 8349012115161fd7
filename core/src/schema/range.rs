//! The range and the unit of a number: as files hold it, and as a designer is shown it.

use crate::base::math::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub min: f32,
    pub max: f32,
    /// As in files.
    pub unit: &'static str,
    /// What zero stands for, if it is no amount.
    pub zero: Option<&'static str>,
}

pub const fn range(min: f32, max: f32, unit: &'static str) -> Range {
    Range { min, max, unit, zero: None }
}

/// A chance of 1 in so many.
pub const CHANCE: Range = range(0.0, 1_000_000.0, Range::ONE_IN).zero_is("Never");

pub const fn ticks(min: u32, max: u32) -> Range {
    range(min as f32, max as f32, Range::TICKS)
}

pub const fn speed(min: f32, max: f32) -> Range {
    range(min, max, "px/tick")
}

impl Range {
    /// The unit of a chance, which is written before its number.
    pub const ONE_IN: &str = "1 in";
    pub const TICKS: &str = "ticks";
    /// Pixels from the level's top left corner.
    pub const PLACE: &str = "px from the corner";
    /// Pixels of a menu or a title, which have nothing to do with cells.
    pub const SCREEN_PX: &str = "px of the screen";

    pub const fn zero_is(self, meaning: &'static str) -> Self {
        Self { zero: Some(meaning), ..self }
    }

    pub fn contains(&self, value: f32) -> bool {
        (self.min..=self.max).contains(&value)
    }

    /// Every time is shown in seconds. Every length is shown in cells, where a game has them and
    /// `cell` is their side, and otherwise in pixels.
    pub fn shown(&self, cell: Option<f32>) -> ShownUnit {
        let a_second = f64::from(TICKS_PER_SECOND);
        let unit = |name, scale| ShownUnit { name, scale, origin: 0.0, zero: self.zero };
        match (self.unit, cell.map(f64::from)) {
            (Self::TICKS, _) => unit("s", 1.0 / a_second),
            ("ms", _) => unit("s", 0.001),
            ("°/tick", _) => unit("°/s", a_second),
            ("px/tick", None) => unit("px/s", a_second),
            ("px/tick", Some(cell)) => unit("cells/s", a_second / cell),
            ("px/s", Some(cell)) => unit("cells/s", 1.0 / cell),
            ("px", Some(cell)) => unit("cells", 1.0 / cell),
            // The middle of a cell has that cell's numbers, as the status bar counts them.
            (Self::PLACE, Some(cell)) => {
                ShownUnit { origin: cell / 2.0, ..unit("cells", 1.0 / cell) }
            }
            (Self::PLACE | Self::SCREEN_PX, _) => unit("px", 1.0),
            (name, _) => unit(name, 1.0),
        }
    }
}

/// A unit for people, and the way between it and a file's.
#[derive(Clone, Copy, Debug)]
pub struct ShownUnit {
    pub name: &'static str,
    /// How many of it make one of the file's.
    pub scale: f64,
    origin: f64,
    zero: Option<&'static str>,
}

impl ShownUnit {
    pub fn to_shown(self, stored: f64) -> f64 {
        (stored - self.origin) * self.scale
    }

    pub fn to_stored(self, shown: f64) -> f64 {
        shown / self.scale + self.origin
    }

    /// What a value stands for, if it is no amount.
    pub fn meaning(self, shown: f64) -> Option<&'static str> {
        self.zero.filter(|_| shown == 0.0)
    }

    /// Two decimals tell every tick and every pixel from the next.
    pub fn digits(self, shown: f64) -> String {
        let steps = if self.scale == 1.0 || self.scale < 0.01 { 1000.0 } else { 100.0 };
        // Adding zero turns -0 into 0.
        ((shown * steps).round() / steps + 0.0).to_string()
    }

    /// What is written before a number, and after it.
    pub fn affixes(self, shown: f64) -> [String; 2] {
        match self.name {
            _ if self.meaning(shown).is_some() => Default::default(),
            Range::ONE_IN => ["1 in ".into(), String::new()],
            "" | "%" | "°" | "°/s" | "×" => [String::new(), self.name.into()],
            "cells" if shown == 1.0 => [String::new(), " cell".into()],
            name => [String::new(), format!(" {name}")],
        }
    }

    /// A file's value in words, as "1.5 s" or "Never".
    pub fn describe(self, stored: f64) -> String {
        let shown = self.to_shown(stored);
        let [before, after] = self.affixes(shown);
        self.meaning(shown).map_or_else(|| before + &self.digits(shown) + &after, str::to_owned)
    }

    /// As "0.5 to 60 s".
    pub fn span(self, range: Range) -> String {
        let [min, max] = [range.min, range.max].map(|end| self.digits(self.to_shown(end.into())));
        format!("{min} to {max}{}", self.affixes(f64::MAX)[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_described_in_seconds_and_in_the_games_own_lengths() {
        let in_words = |range: Range, cell, value| range.shown(cell).describe(value);
        assert_eq!(in_words(ticks(0, 9000), None, 7200.0), "120 s");
        assert_eq!(in_words(speed(0.0, 9.0), None, 4.0), "240 px/s");
        assert_eq!(in_words(speed(0.0, 9.0), Some(64.0), 4.0), "3.75 cells/s");
        assert_eq!(in_words(range(0.0, 99.0, "px"), Some(64.0), 64.0), "1 cell");
        assert_eq!(in_words(range(0.0, 99.0, Range::PLACE), Some(64.0), 160.0), "2 cells");
        assert_eq!(in_words(range(0.0, 99.0, Range::SCREEN_PX), Some(64.0), 64.0), "64 px");
        assert_eq!([0.0, 5.0].map(|it| in_words(CHANCE, None, it)), ["Never", "1 in 5"]);
    }

    #[test]
    fn what_is_shown_of_a_tick_or_a_pixel_reads_back_as_it() {
        for unit in [ticks(0, 1).shown(None), range(0.0, 1.0, "px").shown(Some(64.0))] {
            for stored in (0..4000).map(f64::from) {
                let typed = unit.digits(unit.to_shown(stored)).parse().unwrap();
                assert_eq!(unit.to_stored(typed).round(), stored);
            }
        }
    }
}
