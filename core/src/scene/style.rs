//! What a game's scenes have in common, whatever is drawn in them.

use super::{Color, Frame, Scene, Sprite};
use crate::base::math::Rect;
use glam::{Vec2, vec2};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// Empty for the built-in font.
    pub font: SmolStr,
    pub palette: Palette,
    pub menu_frame: Option<NineSlice>,
    pub speech_frame: Option<NineSlice>,
    /// Beside the chosen row of a menu. Empty for nothing, and `None` for the built-in stars.
    pub cursor: Option<SmolStr>,
    pub glows: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            font: SmolStr::default(),
            palette: Palette::BUILT_IN,
            menu_frame: None,
            speech_frame: None,
            cursor: None,
            glows: true,
        }
    }
}

/// The colours of menus, displays and speech, by what they are for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    pub text: Color,
    pub chosen: Color,
    pub faint: Color,
    pub disabled: Color,
    /// `None` for a rainbow whose letters bob.
    pub heading: Option<Color>,
    pub panel: Color,
    pub highlight: Color,
    pub shade: Color,
    pub paper: Color,
    pub ink: Color,
}

impl Palette {
    pub const BUILT_IN: Self = Self {
        text: Color::MOON,
        chosen: Color::GOLD,
        faint: Color::hex(0xb9bde0),
        disabled: Color::hex(0x70759b),
        heading: None,
        panel: Color::DUSK,
        highlight: Color::INDIGO,
        shade: Color::NIGHT,
        paper: Color::MOON,
        ink: Color::DUSK,
    };
}

/// A picture cut in thirds each way. Its corners keep their size, and the rest is stretched.
#[derive(Clone, Debug, PartialEq)]
pub struct NineSlice {
    pub picture: SmolStr,
    /// The side that a corner is drawn at.
    pub corner: f32,
}

impl NineSlice {
    pub fn draw(&self, rect: Rect, scene: &mut Scene) {
        let corner = Vec2::splat(self.corner.min(rect.size().min_element() / 2.0));
        let edges = [rect.min, rect.min + corner, rect.max - corner, rect.max];
        for (column, row) in (0..9).map(|slice| (slice % 3, slice / 3)) {
            let point = |on: usize| vec2(edges[column + on].x, edges[row + on].y);
            let (slice, third) = (Rect { min: point(0), max: point(1) }, Vec2::splat(1.0 / 3.0));
            // One size for all, so that the picture is rasterised once for every frame it makes.
            scene.add(Sprite {
                frame: Frame::Share(Rect::at(vec2(column as f32, row as f32) * third, third)),
                scale: slice.size() / self.corner,
                ..Sprite::new(self.picture.clone(), slice.centre(), Vec2::splat(self.corner))
            });
        }
    }
}
