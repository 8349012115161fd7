//! The figures that every moon of a game shares.

use crate::base::math::Ticks;
use crate::games::stars::Broom;
use crate::model::game;
use crate::schema::{Text, range, ticks};
use glam::Vec2;
use smol_str::SmolStr;

settings! {
    pub struct Tuning {
        /// Shown when spells have removed every star.
        no_moon: SmolStr = "No moon rises this evening.".into(), "No moon", Text::Paragraph;
        /// The line of story of the boy's own broom.
        wood_story: SmolStr = "The boy's own. He bound the twigs himself.".into(), "Wood broom", Text::Paragraph;
        /// How quickly a pushed star comes to rest.
        damping: f32 = 6.0, "Damping", range(0.5, 30.0, "");
        /// What the broom weighs, against a star's mass.
        broom_mass: f32 = 1.0, "Broom mass", range(0.1, 20.0, "");
        /// How far from the broom a spell acts.
        reach: f32 = 100.0, "Spell reach", range(20.0, 450.0, "px");
        /// How long a star rests in another colour's region before it takes that colour.
        recolour_after: Ticks = 1200, "Recolour after", ticks(60, 36_000);
        star: StarKind = StarKind::default(), "Stars";
        giant: StarKind = StarKind { size: 2.0, mass: 4.0, ease: 2.0, top_speed: 160.0 }, "Giants";
        sticky: Spell = Spell::new(100, 3, 45, 220, "Grandfather's first broom. It once stood in the honey."), "Sticky broom";
        black_hole: Spell = Spell::new(60, 5, 95, 460, "His souvenir of a journey in space. Do not look in too long."), "Black hole broom";
        star_broom: Spell = Spell::new(60, 3, 60, 700, "He made it from a giant star, and it has not stopped shedding."), "Star broom";
        time_bell: Timing = Timing { lasts: 180, cool_down: 600 }, "Time bell";
        lantern: Timing = Timing { lasts: 300, cool_down: 900 }, "Lantern";
    }
}

settings! {
    pub struct StarKind {
        /// Its radius, against the one that the level sets.
        size: f32 = 1.0, "Size", range(0.5, 3.0, "×");
        mass: f32 = 1.0, "Mass", range(0.1, 50.0, "");
        /// How easily it is swept. Times the broom's mass over its own, 1 keeps pace with the broom.
        ease: f32 = 1.0, "Ease", range(0.0, 20.0, "");
        /// The fastest that it glides.
        top_speed: f32 = 600.0, "Top speed", range(10.0, 4000.0, "px/s");
    }
}

settings! {
    pub struct Spell {
        /// The most stars that one casting affects.
        most: u32 = 60, "Most stars", range(1.0, 1000.0, "");
        lasts: Ticks = 180, "Lasts", ticks(1, 3600);
        /// The wait from its end until it can be cast again.
        cool_down: Ticks = 3600, "Cool-down", ticks(0, 36_000);
        /// The credits that unlock this broom.
        price: u32 = 0, "Unlocks at", range(0.0, 100_000.0, "");
        story: SmolStr = SmolStr::default(), "Story", Text::Paragraph;
    }
}

settings! {
    pub struct Timing {
        lasts: Ticks = 180, "Lasts", ticks(1, 3600);
        /// The wait from its end until it can be used again.
        cool_down: Ticks = 600, "Cool-down", ticks(0, 36_000);
    }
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

picked_out!(Tuning, |tuning: &game::Tuning| game::Tuning::Stars = tuning);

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
