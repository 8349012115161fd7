//! One of the counters on a game's display.

use crate::scene::{Fit, Frame, Sprite};
use crate::schema::{Fields, PICTURE};
use glam::Vec2;
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct Counter {
    #[field(default = true)]
    pub shown: bool,
    /// Left empty, it has its usual icon.
    #[field(spec = PICTURE, shown = self.shown)]
    pub icon: SmolStr,
}

impl Counter {
    /// Nothing if it is hidden. An icon of the designer's fits in a square of `side` round `at`.
    pub fn icon(&self, usual: Sprite, at: Vec2, side: f32) -> Option<Sprite> {
        self.shown.then(|| match self.icon.is_empty() {
            true => usual,
            false => Sprite {
                fit: Fit::Contain,
                frame: Frame::Still(0),
                ..Sprite::new(self.icon.clone(), at, Vec2::splat(side))
            },
        })
    }
}
