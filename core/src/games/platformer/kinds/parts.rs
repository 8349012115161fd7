//! A kind's look, body, contact, health and weapon.

use crate::base::id::{Id, Link};
use crate::base::math::{HitBox, Pos, Rect, Ticks};
use crate::model::hero_art::FRAMES;
use crate::model::terrain::CELL;
use crate::model::weapon::WEAPON;
use crate::scene::{ClipFrames, ClipSprite, Color, Sprite};
use crate::schema::{CHANCE, Fields, PICTURE, SOUND, Target, Text, range, size, ticks};
use crate::sim::rules::KIND;
use glam::{Vec2, vec2};
use smol_str::SmolStr;

/// The side of a kind's hit box, in pixels.
pub(crate) const LARGEST: f32 = 512.0;

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct Look {
    /// With none, it is seen only in the editor.
    #[field(default = vec![KindClip::idle("kind_blank")])]
    pub clips: Vec<KindClip>,
    /// Its pictures fit in this, unless they are the game's own and the game states a scale.
    #[field(default = Vec2::splat(CELL), spec = size(2.0, 2.0 * LARGEST))]
    pub size: Vec2,
    /// Moves its pictures ahead and down, from its hit box.
    #[field(spec = size(-LARGEST, LARGEST))]
    pub offset: Vec2,
    /// The way that its pictures face. They are mirrored when it faces the other.
    #[field(label = "Art faces", default = ArtFaces::Right)]
    pub faces: ArtFaces,
    #[field(default = Layer::Front)]
    pub layer: Layer,
}

choices! {
    pub enum ArtFaces {
        Right = "Right",
        Left = "Left",
        Neither = "Neither way",
    }
}

choices! {
    pub enum Layer {
        Behind = "Behind the hero",
        Front = "In front of the hero",
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "clip", most = 32)]
pub struct KindClip {
    #[field(spec = Target::PartId("clip"), shown = false)]
    pub id: Link,
    #[field(default = "Clip", spec = Text::Line)]
    pub name: SmolStr,
    /// When it is shown by itself. A state's clip, or one that a rule shows, comes first.
    #[field(label = "Shown", default = Pose::Idle)]
    pub pose: Pose,
    /// A strip, a sheet, a GIF or an Aseprite file.
    #[field(default = "kind_blank", spec = PICTURE)]
    pub picture: SmolStr,
    /// One of an Aseprite file's tags, which then chooses the frames.
    #[field(spec = Text::Line)]
    pub tag: SmolStr,
    /// Frames are counted from 0, row by row.
    #[field(label = "First frame", spec = range(0.0, FRAMES, ""), shown = self.tag.is_empty())]
    pub first: u32,
    /// How many it has. 0 is all the rest.
    #[field(spec = range(0.0, FRAMES, "").zero_is("All the rest"), shown = self.tag.is_empty())]
    pub frames: u32,
    /// How long each frame is shown. 0 is the picture's own timing.
    #[field(label = "Frame time", spec = ticks(0, 600).zero_is("The picture's own"))]
    pub ticks: Ticks,
    /// Otherwise it stays on its last frame.
    #[field(default = true)]
    pub loops: bool,
}

choices! {
    pub enum Pose {
        Idle = "At rest",
        Moving = "While moving",
        InAir = "In the air",
        Hurt = "When hit",
        Firing = "When firing",
        Chosen = "By a state or a rule",
    }
}

impl KindClip {
    pub fn idle(picture: &str) -> Self {
        let id = Some(Id::named("idle"));
        Self { id, name: "Idle".into(), picture: picture.into(), ..Self::default() }
    }
}

impl Look {
    pub fn clip(&self, id: Link) -> Option<&KindClip> {
        self.clips.iter().find(|clip| id.is_some() && clip.id == id)
    }

    pub fn posed(&self, pose: Pose) -> Option<&KindClip> {
        self.clips.iter().find(|clip| clip.pose == pose)
    }

    pub fn at_rest(&self) -> Option<&KindClip> {
        self.posed(Pose::Idle).or(self.clips.first())
    }

    /// `facing` is -1 or 1.
    pub fn sprite(&self, clip: &KindClip, body: Rect, anchor: Anchor, facing: i32) -> ClipSprite {
        let mirror = match self.faces {
            ArtFaces::Right => facing as f32,
            ArtFaces::Left => -facing as f32,
            ArtFaces::Neither => 1.0,
        };
        let ahead = if self.faces == ArtFaces::Neither { 1.0 } else { facing as f32 };
        let at = anchor.of(body) + self.offset * vec2(ahead, 1.0);
        let KindClip { first, frames: count, ticks, loops, .. } = *clip;
        ClipSprite {
            sprite: Sprite {
                scale: vec2(mirror, 1.0),
                ..Sprite::new(clip.picture.clone(), at, self.size)
            },
            frames: ClipFrames { tag: clip.tag.clone(), first, count, ticks, loops },
            age: 0,
            anchor: anchor.side(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Body {
    /// What meets walls, the hero and attacks.
    #[field(default = vec2(48.0, 48.0), spec = size(2.0, LARGEST))]
    pub hit_box: Vec2,
    /// Where it is in the cell that it is placed in.
    #[field(label = "Placed", default = Anchor::Floor)]
    pub anchor: Anchor,
    pub gravity: bool,
    /// To the hero and to other instances.
    #[field(default = Solidity::None)]
    pub solid: Solidity,
    /// Whatever stands on it moves with it.
    #[field(label = "Carries riders", default = true, shown = self.solid != Solidity::None)]
    pub carries: bool,
    /// Walls and floors do not stop it.
    #[field(label = "Through walls")]
    pub passes_walls: bool,
}

choices! {
    pub enum Anchor {
        Floor = "On the floor",
        Middle = "In the middle",
        Ceiling = "At the top",
    }
}

choices! {
    pub enum Solidity {
        None = "No",
        Solid = "From every side",
        FromAbove = "From above",
        Pushable = "Pushable",
    }
}

impl Anchor {
    /// 1 for the bottom, -1 for the top.
    fn side(self) -> f32 {
        1.0 - self as u8 as f32
    }

    fn of(self, rect: Rect) -> Vec2 {
        rect.centre() + vec2(0.0, self.side() * rect.size().y / 2.0)
    }
}

impl Body {
    /// A rectangle of this size, placed as the body is in the cell that has this middle.
    pub fn placed(&self, size: Vec2, at: Vec2) -> Rect {
        Rect::centred(at + vec2(0.0, self.anchor.side() * (CELL - size.y) / 2.0), size)
    }

    pub(crate) fn placed_box(&self, at: Vec2) -> HitBox {
        let min = Pos::from_px(self.placed(self.hit_box, at).min);
        HitBox { min, max: min + Pos::from_px(self.hit_box) }
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Contact {
    /// Touching it costs the hero a heart, or a life.
    pub hurts: bool,
    /// Landing on it costs it a hit point, and bounces the hero.
    #[field(label = "Is stomped", default = Stomp::Never)]
    pub stomp: Stomp,
    /// How high it throws a hero who lands on it.
    #[field(spec = range(0.0, 16.0, "cells"))]
    pub bounce: f32,
    /// Touching it removes it. Its rules say what that gives.
    #[field(label = "Is collected")]
    pub collected: bool,
}

choices! {
    pub enum Stomp {
        Never = "Never",
        Always = "By any hero",
        WithAbility = "With the stomp ability",
    }
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Health {
    /// The hits that destroy it. With 0 it feels hits, and is never destroyed by them.
    #[field(spec = range(0.0, 999.0, "").zero_is("Endless"))]
    pub hit_points: u32,
    /// The hero's blade and bullets harm it.
    #[field(label = "By attacks")]
    pub by_attack: bool,
    /// Dynamite, mines and a charging tank harm it.
    #[field(label = "By blasts")]
    pub by_blast: bool,
    /// A hero who dashes into it harms it, and is not hurt.
    #[field(label = "By a dash")]
    pub by_dash: bool,
    /// If it is solid, the hero's head harms it from below.
    #[field(label = "From below")]
    pub by_head: bool,
    /// How long nothing harms it after a hit.
    #[field(label = "Safe for", default = 0.3, spec = range(0.05, 10.0, "s"))]
    #[field(shown = self.hit_points != 1)]
    pub safe_time: f32,
    /// Left where it is destroyed.
    #[field(spec = KIND)]
    pub drops: Link,
    /// With a name here, its health is shown in a bar while it is awake.
    #[field(label = "Boss's bar", spec = Text::Label, shown = self.hit_points > 1)]
    pub bar: SmolStr,
    #[field(label = "Bar's colour", default = Color::CORAL, shown = !self.bar.is_empty())]
    pub bar_color: Color,
    /// Heard at each hit.
    #[field(default = "hit", spec = SOUND)]
    pub sound: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Gun {
    /// Fires by its own timing. A rule can fire any weapon.
    #[field(spec = WEAPON)]
    pub weapon: Link,
    /// An aimed weapon fires at the hero, whatever this is.
    #[field(default = Aim::Ahead)]
    pub aim: Aim,
    /// It holds its fire while the hero is further off.
    #[field(default = 10.0, spec = range(1.0, 64.0, "cells"), shown = self.weapon.is_some())]
    pub range: f32,
    /// In each tick, for a weapon that fires by chance.
    #[field(default = 90, spec = CHANCE, shown = self.weapon.is_some())]
    pub chance: u32,
}

choices! {
    pub enum Aim {
        Ahead = "Ahead",
        Down = "Down",
        Up = "Up",
    }
}
