//! Finds the designer's clip for a built-in picture of the hero, and where its feet are.

use super::assets::Assets;
use super::picture::Picture;
use triptych_core::base::math::Rect;
use triptych_core::model::game::Art;
use triptych_core::model::hero_art::{Clip, HeroState};
use triptych_core::model::terrain::CELL;
use triptych_core::schema::Asset;
use triptych_core::{Vec2, vec2};

/// Places are in the art's pixels, from the middle of a frame's bottom edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeroMetrics {
    /// The opaque part of the first frame of standing still.
    pub figure: Rect,
    pub pivot: Vec2,
    /// The level's px that one of the art's pixels covers.
    pub scale: f32,
}

/// The middle of the bottom edge of a frame of this size.
pub(crate) fn origin(frame: Vec2) -> Vec2 {
    frame * vec2(0.5, 1.0)
}

impl Assets {
    /// The clip that is shown in place of this picture. A file that is named like the picture
    /// comes first, unless it is one of the clips.
    pub fn hero_clip(&self, name: &str) -> Option<&Clip> {
        let hero = &self.art().hero;
        if hero.clips.is_empty() || !name.starts_with("hero_") {
            return None;
        }
        let name = name.split('/').next().unwrap_or(name);
        let is_a_clip = || hero.clips.iter().any(|clip| clip.picture.eq_ignore_ascii_case(name));
        if self.is_own(Asset::Picture, name) && !is_a_clip() {
            return None;
        }
        let any_other = || Self::is_built_in(Asset::Picture, name).then_some(HeroState::Idle);
        hero.clip(HeroState::of_picture(name).or_else(any_other)?)
    }

    /// A clip's picture, with the place in it of its first frame and of that frame's opaque part.
    fn first_frame(&self, clip: &Clip) -> (Picture, Rect, Rect) {
        let (picture, file) = self.decoded_with_file(&clip.picture);
        let frame = picture.frame(&file.sheet, file.playback_of(&clip.frames()).frame_at(0));
        let opaque = picture.opaque_part(frame).unwrap_or(frame);
        (picture, frame, opaque)
    }

    /// It decodes a picture, so keep the answer.
    pub fn hero_metrics(&self) -> Option<HeroMetrics> {
        let art = self.art();
        let (_, frame, opaque) = self.first_frame(art.hero.clip(HeroState::Idle)?);
        let figure = opaque.shifted(-frame.min - origin(frame.size()));
        let fitting = || CELL / Art::pixels_per_cell_for(figure.size().y) as f32;
        Some(HeroMetrics {
            figure,
            pivot: art.hero.pivot.unwrap_or(vec2(figure.centre().x.trunc(), figure.max.y)),
            scale: art.scale().unwrap_or_else(fitting),
        })
    }

    /// For icons: the first frame of a clip, without its margins.
    pub(super) fn hero_portrait(&self, name: &str) -> Option<Picture> {
        const LARGEST: f32 = 256.0;
        let clip = self.hero_clip(name).filter(|_| !self.is_own(Asset::Picture, name))?;
        let (picture, _, opaque) = self.first_frame(clip);
        let size = opaque.size() * LARGEST / opaque.size().max_element();
        Some(Picture::Bitmap(
            picture.rasterise_part(opaque, size.to_array().map(|side| side as u32)),
        ))
    }
}
