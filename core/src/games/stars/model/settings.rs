//! What a designer sets for one evening's moon.

use crate::base::id::Id;
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::games::stars::objects::{Form, Shape};
use crate::games::stars::{Broom, Pattern, Skill, Tuning};
use crate::model::level::{Level, Settings};
use crate::schema::{PICTURE, TUNE, Text, range, ticks};
use glam::vec2;
use smol_str::SmolStr;
use std::f32::consts::PI;

pub const MOST_STARS: u32 = 1000;

settings! {
    pub struct StarsSettings {
        /// How many stars the level starts with, giants included.
        stars: u32 = 600, "Stars", range(1.0, MOST_STARS as f32, "");
        /// An ordinary star's radius. Together, stars should have 45 to 60% of the pattern's area.
        radius: f32 = 8.0, "Star radius", range(4.0, 24.0, "px");
        /// How many of the stars are giants, which are hard to sweep.
        giants: u32 = 0, "Giants", range(0.0, 100.0, "");
        /// Drifting flakes, which never collide or count.
        snowy: u32 = 0, "Snowy stars", range(0.0, 300.0, "");
        /// Stars land no nearer to the middle than this.
        start_inner: f32 = 0.0, "Start from", range(0.0, 440.0, "px");
        /// Stars land no further from the middle than this.
        start_outer: f32 = 420.0, "Start to", range(30.0, 440.0, "px");
        /// A star that rests in another colour's region takes that colour.
        recolour: bool = true, "Recolour";
        /// Three moons within this time, two within twice this.
        par: Ticks = 7200, "Par time", ticks(60, 216_000);
        /// What the guidebook says of the festival.
        guidebook: SmolStr = SmolStr::default(), "Guidebook", Text::Paragraph;
        /// The town that the finished moon rises over.
        skyline: SmolStr = "skyline_mid_autumn".into(), "Skyline", PICTURE;
        /// Drawn behind the moon.
        backdrop: SmolStr = "sky_keeper".into(), "Backdrop", PICTURE;
        /// Plays in this level.
        tune: SmolStr = "lullaby".into(), "Tune", TUNE;
        offer: Offer = Offer::default(), "Brooms and skills";
        goal: Goal = Goal::default(), "Thresholds";
    }
}

settings! {
    pub struct Offer {
        /// On offer even to a player who has not unlocked it. Proofs use it.
        lent: Broom = Broom::Wood, "Lent broom";
        /// Whether a player who has unlocked it may bring it.
        sticky: bool = true, "Sticky";
        /// Whether a player who has unlocked it may bring it.
        black_hole: bool = true, "Black hole";
        /// Whether a player who has unlocked it may bring it.
        star: bool = true, "Star";
        time_bell: bool = true, "Time bell";
        gravity_trigger: bool = true, "Gravity trigger";
        lantern: bool = true, "Lantern";
    }
}

settings! {
    pub struct Goal {
        /// The share of stars that must lie in, or touch, a region of their colour.
        tidy: f32 = 90.0, "Tidy", range(1.0, 100.0, "%");
        /// The share of the pattern that must be within two radii of such a star.
        covered: f32 = 80.0, "Covered", range(1.0, 100.0, "%");
        /// The same, for each connected patch of one colour.
        each_patch: f32 = 60.0, "Each patch", range(1.0, 100.0, "%");
        /// The most that stars may hide of each hole.
        holes: f32 = 15.0, "Holes", range(0.0, 100.0, "%");
        /// How long the pattern must be held.
        hold: Ticks = 600, "Hold", ticks(1, 7200);
    }
}

picked_out!(StarsSettings, |level: &Level| Settings::Stars = &level.settings);

impl StarsSettings {
    pub fn offers_broom(&self, broom: Broom) -> bool {
        broom == self.offer.lent
            || [true, self.offer.sticky, self.offer.black_hole, self.offer.star][broom as usize]
    }

    pub fn offers_skill(&self, skill: Skill) -> bool {
        [self.offer.time_bell, self.offer.gravity_trigger, self.offer.lantern][skill as usize]
    }

    pub(crate) fn giant_count(&self) -> u32 {
        self.giants.min(self.stars)
    }

    /// The area of all the stars together, in square pixels.
    pub fn star_area(&self, tuning: &Tuning) -> f32 {
        let (small, giant) = (tuning.star.area(), tuning.giant.area());
        let extra = self.giant_count() as f32 * (giant - small);
        (self.stars as f32 * small + extra) * PI * self.radius * self.radius
    }

    /// Sets the count and the size so that the stars have 55% of the pattern's area: 600 of
    /// them, unless they would then be too small to see or too large to follow its detail.
    pub fn fit(&mut self, pattern: &Pattern, tuning: &Tuning) {
        const SHARE: f32 = 0.55;
        const RADII: [f32; 2] = [6.5, 10.0];
        if pattern.area() <= 0.0 {
            return;
        }
        let weight = Self { stars: 600, radius: 1.0, ..self.clone() }.star_area(tuning);
        let ideal = (SHARE * pattern.area() / weight).sqrt();
        self.radius = (ideal.clamp(RADII[0], RADII[1]) * 10.0).round() / 10.0;
        let missing = if ideal.clamp(RADII[0], RADII[1]) == ideal {
            0.0
        } else {
            SHARE * pattern.area() / (self.radius * self.radius) - weight
        };
        self.stars = ((600.0 + missing / (PI * tuning.star.area())) as u32).clamp(1, MOST_STARS);
    }

    /// From one to three, for a win in this time.
    pub fn moons(&self, time: Ticks) -> u32 {
        1 + u32::from(time <= self.par.saturating_mul(2)) + u32::from(time <= self.par)
    }

    /// 100 at par, and fewer the longer it took.
    pub fn credits(&self, time: Ticks) -> u32 {
        let (par, time) = (u64::from(self.par.max(1)), u64::from(time));
        (20 + 160 * par / (par + time)) as u32
    }
}

/// One plump star.
pub fn starter_moon(name: &str, rng: &mut Rng) -> Level {
    let mut level = Level::new(name, Settings::Stars(StarsSettings::default()));
    let shape =
        Shape { form: Form::Star, size: vec2(680.0, 680.0), depth: 40.0, ..Shape::default() };
    level.objects.insert(Id::random(rng), shape.into());
    let guidebook = "The moon is made of stars, and tonight they have strayed. Hold the button and sweep them \
         into the pattern, until every meter has passed its mark. Keep them \
         there a moment, and the moon will rise over the town.";
    let mut moon = StarsSettings { guidebook: guidebook.into(), ..StarsSettings::default() };
    moon.fit(&Pattern::of(&level), &Tuning::default());
    Level { settings: Settings::Stars(moon), ..level }
}
