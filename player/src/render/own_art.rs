//! Puts the designer's own art, at its own scale, where a game asks for a built-in picture.

use super::pictures::Pictures;
use crate::pack::hero::origin;
use triptych_core::model::hero_art::HeroState;
use triptych_core::model::terrain::CELL;
use triptych_core::scene::{ClipSprite, Color, Fit, Frame, Sprite};
use triptych_core::schema::Asset;
use triptych_core::sim::multiplayer::Player;
use triptych_core::{Vec2, format_smolstr, vec2};

/// The side of the square that a built-in pose is drawn in. The feet are half a cell below its middle.
const POSE_SIDE: f32 = 1.5 * CELL;
/// These show the hero as large as fits, and on no floor.
const PORTRAITS: [&str; 2] = ["hero_icon", "hero_title"];
const PORTRAIT_SHARE: f32 = 0.8;
/// How far above the floor a rider's feet are.
const SEAT: f32 = 10.0;

/// Where a point of a sprite, from its middle, is in the scene.
fn place(sprite: &Sprite, offset: Vec2) -> Vec2 {
    sprite.at + Vec2::from_angle(sprite.angle).rotate(offset * sprite.scale)
}

/// The designer's art has no shell to recolour, so another player's hero is tinted.
fn tinted(color: Color, player: &str) -> Color {
    let player = Player::ALL.into_iter().find(|known| known.label() == player);
    let tint = player.map_or(Color::WHITE, |player| player.color().mixed(Color::WHITE, 0.15));
    Color(std::array::from_fn(|at| (u16::from(color.0[at]) * u16::from(tint.0[at]) / 255) as u8))
}

impl Pictures {
    /// What to draw in place of a sprite, if anything, and what to draw over that.
    pub fn own_art(&mut self, sprite: &Sprite, clock: f32) -> Option<(Sprite, Option<Sprite>)> {
        self.own_hero(sprite, clock).or_else(|| Some((self.at_scale(sprite)?, None)))
    }

    /// The frame of a clip that is due, at its size and in its place.
    pub fn clip(&mut self, ClipSprite { sprite, frames, age, anchor }: &ClipSprite) -> Sprite {
        let file = self.assets.picture(&sprite.picture);
        let frame = file.map_or(0, |file| file.playback_of(frames).frame_at(*age));
        let is_own = self.assets.is_own(Asset::Picture, &sprite.picture);
        let natural = self.get(&sprite.picture).frame_size;
        let scale = self.assets.art().scale().filter(|_| is_own);
        let size = natural * scale.unwrap_or((sprite.size / natural).min_element());
        let at = sprite.at - vec2(0.0, anchor * size.y / 2.0);
        Sprite { at, size, frame: Frame::Still(frame), ..sprite.clone() }
    }

    fn own_hero(&mut self, sprite: &Sprite, clock: f32) -> Option<(Sprite, Option<Sprite>)> {
        let clip = self.assets.hero_clip(&sprite.picture)?.clone();
        let (name, player) = sprite.picture.split_once('/').unwrap_or((&sprite.picture, ""));
        let state = HeroState::of_picture(name);
        let waits = [HeroState::Climb, HeroState::Hang].map(Some).contains(&state);
        let age = match sprite.frame {
            Frame::Animated(ahead) => (clock as u32).wrapping_add(ahead),
            Frame::Pose { still: Some(_), .. } if waits => 0,
            Frame::Pose { age, .. } => age,
            Frame::Still(_) => 0,
            Frame::Pixels(_) | Frame::Share(_) => return None,
        };
        let frame = self
            .assets
            .picture(&clip.picture)
            .map(|file| file.playback_of(&clip.frames()).frame_at(age));
        self.hero = self.hero.or_else(|| self.assets.hero_metrics());
        let (hero, size) = (self.hero?, self.get(&clip.picture).frame_size);
        let vehicle = (state == Some(HeroState::Ride)).then(|| Sprite {
            picture: format_smolstr!("ride{}", name.trim_start_matches("hero")),
            ..sprite.clone()
        });
        // `anchor` in the art goes to `target` in the sprite.
        let (scale, anchor, target) = if PORTRAITS.contains(&name) {
            let scale = (sprite.size / hero.figure.size()).min_element() * PORTRAIT_SHARE;
            (scale, hero.figure.centre(), Vec2::ZERO)
        } else {
            let (zoom, lift) = (sprite.size.y / POSE_SIDE, vehicle.as_ref().map_or(0.0, |_| SEAT));
            (hero.scale * zoom, hero.pivot, vec2(0.0, CELL / 2.0 - lift) * zoom)
        };
        let facing = vec2(if self.assets.art().hero.faces_left { -1.0 } else { 1.0 }, 1.0);
        let middle = (size / 2.0 - origin(size) - anchor) * scale * facing;
        let own = Sprite {
            picture: clip.picture,
            at: place(sprite, target + middle),
            size: size * scale,
            scale: sprite.scale * facing,
            frame: Frame::Still(frame.unwrap_or(0)),
            fit: Fit::Stretch,
            color: tinted(sprite.color, player),
            ..sprite.clone()
        };
        Some((own, vehicle))
    }

    /// A picture that replaces one in a cell is as large as its pixels make it. If that is taller
    /// than the cell, it stands on the cell's floor.
    fn at_scale(&mut self, sprite: &Sprite) -> Option<Sprite> {
        let scale = self.assets.art().scale().filter(|_| !sprite.picture.is_empty())?;
        let decoded = self.get(&sprite.picture);
        let is_whole = !matches!(sprite.frame, Frame::Pixels(_) | Frame::Share(_));
        let zoom = sprite.size.min_element() / decoded.replaced_side.filter(|_| is_whole)?;
        let size = decoded.frame_size * scale;
        let lift = (size.y - CELL).max(0.0) / 2.0;
        Some(Sprite {
            at: place(sprite, vec2(0.0, -lift * zoom)),
            size: size * zoom,
            ..sprite.clone()
        })
    }
}
