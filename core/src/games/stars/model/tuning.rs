//! The figures that every moon of a game shares.

use super::display::Display;
use crate::base::math::Ticks;
use crate::games::stars::Broom;
use crate::schema::{Fields, PICTURE, Text, range, size, ticks};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Tuning {
    /// Shown when spells have removed every star.
    #[field(default = "No moon rises this evening.", spec = Text::Paragraph)]
    pub no_moon: SmolStr,
    /// The line of story of the boy's own broom.
    #[field(label = "Wood broom", default = "The boy's own. He bound the twigs himself.")]
    #[field(spec = Text::Paragraph)]
    pub wood_story: SmolStr,
    /// How quickly a pushed star comes to rest.
    #[field(default = 6.0, spec = range(0.5, 30.0, ""))]
    pub damping: f32,
    /// What the broom weighs, against a star's mass.
    #[field(default = 1.0, spec = range(0.1, 20.0, ""))]
    pub broom_mass: f32,
    /// How far from the broom a spell acts.
    #[field(label = "Spell reach", default = 100.0, spec = range(20.0, 450.0, "px"))]
    pub reach: f32,
    /// How long a star rests in another colour's region before it takes that colour.
    #[field(default = 1200, spec = ticks(60, 36_000))]
    pub recolour_after: Ticks,
    pub display: Display,
    #[field(label = "Stars")]
    pub star: StarKind,
    #[field(label = "Giants")]
    #[field(default = StarKind { size: 2.0, mass: 4.0, ease: 2.0, top_speed: 160.0 })]
    pub giant: StarKind,
    #[field(label = "Sticky broom")]
    #[field(default = Spell::new(100, 3, 45, 220, "Grandfather's first broom. It once stood in the honey."))]
    pub sticky: Spell,
    #[field(label = "Black hole broom")]
    #[field(default = Spell::new(60, 5, 95, 460, "His souvenir of a journey in space. Do not look in too long."))]
    pub black_hole: Spell,
    #[field(default = Spell::new(60, 3, 60, 700, "He made it from a giant star, and it has not stopped shedding."))]
    pub star_broom: Spell,
    #[field(default = Timing { lasts: 180, cool_down: 600 })]
    pub time_bell: Timing,
    #[field(default = Timing { lasts: 300, cool_down: 900 })]
    pub lantern: Timing,
    /// Each joins the picture of the risen moon, once enough moons are won.
    pub prizes: Vec<Prize>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "prize", most = 32, cosmetic = true)]
pub struct Prize {
    #[field(default = "Comet", spec = Text::Label)]
    pub name: SmolStr,
    #[field(label = "Moons won", default = 1, spec = range(1.0, 1000.0, ""))]
    pub moons: u32,
    #[field(default = "prize_comet", spec = PICTURE)]
    pub picture: SmolStr,
    /// From the middle of the moon, in a picture that is 800 by 600.
    #[field(default = vec2(-200.0, -140.0), spec = size(-800.0, 800.0))]
    pub offset: Vec2,
    #[field(default = 96.0, spec = range(8.0, 800.0, "px"))]
    pub size: f32,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct StarKind {
    /// Its radius, against the one that the level sets.
    #[field(default = 1.0, spec = range(0.5, 3.0, "×"))]
    pub size: f32,
    #[field(default = 1.0, spec = range(0.1, 50.0, ""))]
    pub mass: f32,
    /// How easily it is swept. Times the broom's mass over its own, 1 keeps pace with the broom.
    #[field(default = 1.0, spec = range(0.0, 20.0, ""))]
    pub ease: f32,
    /// The fastest that it glides.
    #[field(default = 600.0, spec = range(10.0, 4000.0, "px/s"))]
    pub top_speed: f32,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Spell {
    /// The most stars that one casting affects.
    #[field(label = "Most stars", default = 60, spec = range(1.0, 1000.0, ""))]
    pub most: u32,
    #[field(default = 180, spec = ticks(1, 3600))]
    pub lasts: Ticks,
    /// The wait from its end until it can be cast again.
    #[field(label = "Cool-down", default = 3600, spec = ticks(0, 36_000))]
    pub cool_down: Ticks,
    /// The credits that unlock this broom.
    #[field(label = "Unlocks at", spec = range(0.0, 100_000.0, ""))]
    pub price: u32,
    #[field(spec = Text::Paragraph)]
    pub story: SmolStr,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Timing {
    #[field(default = 180, spec = ticks(1, 3600))]
    pub lasts: Ticks,
    /// The wait from its end until it can be used again.
    #[field(label = "Cool-down", default = 600, spec = ticks(0, 36_000))]
    pub cool_down: Ticks,
}

impl StarKind {
    /// Against that of a star with the level's own radius.
    pub(crate) fn area(&self) -> f32 {
        self.size * self.size
    }
}

impl Spell {
    fn new(most: u32, seconds: u32, cool_down: u32, price: u32, story: &str) -> Self {
        Self { most, lasts: seconds * 60, cool_down: cool_down * 60, price, story: story.into() }
    }
}

impl Tuning {
    pub fn spell(&self, broom: Broom) -> Option<&Spell> {
        [None, Some(&self.sticky), Some(&self.black_hole), Some(&self.star_broom)][broom as usize]
    }

    pub fn price(&self, broom: Broom) -> u32 {
        self.spell(broom).map_or(0, |spell| spell.price)
    }

    pub fn story(&self, broom: Broom) -> &str {
        self.spell(broom).map_or(&self.wood_story, |spell| &spell.story)
    }

    pub(crate) fn kind(&self, giant: bool) -> &StarKind {
        if giant { &self.giant } else { &self.star }
    }

    /// A star's velocity once the broom has met it.
    pub fn swept(&self, kind: &StarKind, star: Vec2, broom: Vec2) -> Vec2 {
        star + kind.ease * (self.broom_mass / kind.mass) * broom
    }
}
