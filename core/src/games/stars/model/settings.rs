//! What a designer sets for one evening's moon.

use crate::base::id::Id;
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::games::stars::objects::{Form, MOST_STAGES, Shape};
use crate::games::stars::{Broom, Pattern, Skill, Tuning};
use crate::model::backdrop::BackdropLayer;
use crate::model::level::{Level, Settings};
use crate::schema::{Fields, PICTURE, TUNE, Text, range, ticks};
use glam::vec2;
use smol_str::SmolStr;
use std::f32::consts::PI;

pub const MOST_STARS: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct StarsSettings {
    /// How many stars the level starts with, giants included.
    #[field(default = 600, spec = range(1.0, MOST_STARS as f32, ""))]
    pub stars: u32,
    /// An ordinary star's radius. Together, stars should have 45 to 60% of the pattern's area.
    #[field(label = "Star radius", default = 8.0, spec = range(4.0, 24.0, "px"))]
    pub radius: f32,
    /// How many of the stars are giants, which are hard to sweep.
    #[field(spec = range(0.0, 100.0, ""))]
    pub giants: u32,
    /// Drifting flakes, which never collide or count.
    #[field(label = "Snowy stars", spec = range(0.0, 300.0, ""))]
    pub snowy: u32,
    /// Stars land no nearer to the middle than this.
    #[field(label = "Start from", spec = range(0.0, 440.0, "px"))]
    pub start_inner: f32,
    /// Stars land no further from the middle than this.
    #[field(label = "Start to", default = 420.0, spec = range(30.0, 440.0, "px"))]
    pub start_outer: f32,
    /// A star that rests in another colour's region takes that colour. Without this, each must be swept to its own.
    #[field(label = "Colours fade", default = true)]
    pub recolour: bool,
    /// Three moons within this time, two within twice this.
    #[field(label = "Par time", default = 7200, spec = ticks(60, 216_000))]
    pub par: Ticks,
    /// What the guidebook says of the festival.
    #[field(spec = Text::Paragraph)]
    pub guidebook: SmolStr,
    /// The town that the finished moon rises over.
    #[field(default = "skyline_mid_autumn", spec = PICTURE)]
    pub skyline: SmolStr,
    /// Drawn behind the moon.
    #[field(default = "sky_keeper", spec = PICTURE)]
    pub backdrop: SmolStr,
    /// Pictures that tile over the backdrop, from far to near.
    #[field(label = "Tiled layers")]
    pub backdrop_layers: Vec<BackdropLayer>,
    /// Plays in this level.
    #[field(default = "lullaby", spec = TUNE)]
    pub tune: SmolStr,
    #[field(label = "Brooms and skills")]
    pub offer: Offer,
    #[field(label = "Thresholds")]
    pub goal: Goal,
    #[field(shown = false)]
    pub editing: Editing,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(cosmetic = true)]
pub struct Editing {
    /// The count and size of the stars follow the pattern, until either is set by hand.
    #[field(label = "Keep fitted")]
    pub fits: bool,
    /// Of the stars that suit the pattern. Far fewer need the star broom, and far more the black hole broom.
    #[field(default = 100.0, spec = range(10.0, 300.0, "%"), shown = self.fits)]
    pub supply: f32,
    /// The stage that the canvas shows. Zero is the last.
    #[field(spec = range(0.0, MOST_STAGES as f32, ""), shown = false)]
    pub stage: u32,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Offer {
    /// On offer even to a player who has not unlocked it.
    #[field(label = "Lent broom", default = Broom::Wood)]
    pub lent: Broom,
    /// Whether a player who has unlocked it may bring it.
    #[field(default = true)]
    pub sticky: bool,
    /// Whether a player who has unlocked it may bring it.
    #[field(default = true)]
    pub black_hole: bool,
    /// Whether a player who has unlocked it may bring it.
    #[field(default = true)]
    pub star: bool,
    #[field(default = true)]
    pub time_bell: bool,
    #[field(default = true)]
    pub gravity_trigger: bool,
    #[field(default = true)]
    pub lantern: bool,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Goal {
    /// The share of stars that must lie in, or touch, a region of their colour.
    #[field(default = 90.0, spec = range(1.0, 100.0, "%"))]
    pub tidy: f32,
    /// The share of the pattern that must be within two radii of such a star.
    #[field(default = 80.0, spec = range(1.0, 100.0, "%"))]
    pub covered: f32,
    /// The same, for each connected patch of one colour.
    #[field(default = 60.0, spec = range(1.0, 100.0, "%"))]
    pub each_patch: f32,
    /// The most that stars may hide of each hole.
    #[field(default = 15.0, spec = range(0.0, 100.0, "%"))]
    pub holes: f32,
    /// How long the pattern must be held.
    #[field(default = 600, spec = ticks(1, 7200))]
    pub hold: Ticks,
}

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
        let suited = 600.0 + missing / (PI * tuning.star.area());
        self.stars = ((suited * (self.editing.supply / 100.0)) as u32).clamp(1, MOST_STARS);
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
pub(super) fn template() -> Shape {
    Shape { form: Form::Star, size: vec2(680.0, 680.0), depth: 40.0, ..Shape::default() }
}

pub fn starter_moon(name: &str, rng: &mut Rng) -> Level {
    let mut level = Level::new(name, Settings::Stars(StarsSettings::default()));
    level.objects.insert(Id::random(rng), template().into());
    let guidebook = "The moon shines only where stars are heaped on it. Sweep them into the outline \
         until every meter has passed its mark, and keep them there until the ring is full.";
    let mut moon = StarsSettings { guidebook: guidebook.into(), ..StarsSettings::default() };
    moon.editing.fits = true;
    moon.fit(&Pattern::of(&level), &Tuning::default());
    Level { settings: Settings::Stars(moon), ..level }
}
