//! What is fired: the pattern of a volley, and the rhythm of volleys.

mod steps;

pub use steps::*;

use crate::base::id::Id;
use crate::base::limits;
use crate::base::math::Ticks;
use crate::base::rng::Rng;
use crate::base::table::Table;
use crate::scene::{Color, Sprite};
use crate::schema::appearance::Appearance;
use crate::schema::{Fields, LibraryEntry, SOUND, Target, Text, range, size, speed, ticks};
use glam::{Vec2, vec2};
use smol_str::SmolStr;

pub(crate) const WEAPON: Target = Target::Entry("weapon");
/// Between the side-by-side bullets of a straight volley, in pixels.
const ABREAST: f32 = 24.0;

/// A weapon, and the entry that fires it. One that is shown by itself is its own owner.
#[derive(Clone, Copy, PartialEq)]
pub struct OwnedWeapon {
    pub weapon: Id,
    pub owner: Id,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "weapon", most = crate::base::limits::OBJECTS)]
pub struct Weapon {
    #[field(default = "Weapon", spec = Text::Line)]
    pub name: SmolStr,
    /// Which way the bullets of a volley go.
    #[field(default = Pattern::Straight)]
    pub pattern: Pattern,
    /// Bullets in a volley.
    #[field(default = 1, spec = range(1.0, 200.0, ""))]
    pub count: u32,
    /// The angle from the first bullet to the last.
    #[field(default = 40.0, spec = range(0.0, 360.0, "°"))]
    #[field(shown = matches!(self.pattern, Pattern::Aimed | Pattern::Fan))]
    pub spread: f32,
    /// How far each volley is turned from the one before.
    #[field(default = 14.0, spec = range(-180.0, 180.0, "°"))]
    #[field(shown = self.pattern == Pattern::Spiral)]
    pub turn: f32,
    /// How far every volley is turned, clockwise.
    #[field(spec = range(-180.0, 180.0, "°"))]
    pub angle: f32,
    /// How fast bullets fly.
    #[field(default = 4.0, spec = speed(0.25, 40.0))]
    pub speed: f32,
    /// By its owner's chance to fire, to a beat, or only at a path's fire cues. Cues always fire.
    #[field(label = "Fires", default = Timing::Chance)]
    pub timing: Timing,
    /// The rest between bursts.
    #[field(default = 90, spec = ticks(1, 3600), shown = self.timing == Timing::Steady)]
    pub every: Ticks,
    /// Volleys each time that it fires.
    #[field(default = 1, spec = range(1.0, 100.0, ""))]
    pub burst: u32,
    /// The time between the volleys of a burst.
    #[field(default = 8, spec = ticks(1, 600), shown = self.burst > 1)]
    pub gap: Ticks,
    /// How much faster each volley of a burst is than the one before.
    #[field(spec = speed(-4.0, 4.0), shown = self.burst > 1)]
    pub faster: f32,
    /// In a hero's hands, how many hits each bullet counts for.
    #[field(default = 1, spec = range(1.0, 100.0, ""))]
    pub damage: u32,
    /// Heard at each volley.
    #[field(default = "enemy_shoot", spec = SOUND)]
    pub sound: SmolStr,
    #[field(default = Appearance::new("shot_drop", [14.0, 22.0], [8.0, 8.0]))]
    pub bullet: Appearance,
    /// Each fires the whole volley. With none, it comes from its owner's middle.
    pub muzzles: Vec<Muzzle>,
    pub beam: Beam,
    /// What each bullet does once it is fired.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Fields)]
#[fields(noun = "muzzle", most = 8)]
pub struct Muzzle {
    /// To the side of its owner's middle, and ahead of it.
    #[field(spec = size(-1024.0, 1024.0))]
    pub offset: Vec2,
    #[field(spec = range(-180.0, 180.0, "°"))]
    pub angle: f32,
    /// Its bullets spiral and turn the other way.
    pub mirrored: bool,
}

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct Beam {
    /// Beams are fired in place of bullets. They stay on their owner.
    #[field(label = "Fires beams")]
    pub on: bool,
    /// For so long it is a thin line that does no harm.
    #[field(default = 50, spec = ticks(0, 600), shown = self.on)]
    pub warning: Ticks,
    #[field(default = 45, spec = ticks(1, 600), shown = self.on)]
    pub lasts: Ticks,
    #[field(default = 18.0, spec = range(2.0, 200.0, "px"), shown = self.on)]
    pub width: f32,
    /// How far it turns while it lasts, clockwise.
    #[field(spec = range(-720.0, 720.0, "°"), shown = self.on)]
    pub sweep: f32,
    #[field(label = "Colour", default = Color::CORAL, shown = self.on)]
    pub color: Color,
}

/// How one bullet sets off.
pub(crate) struct Launch {
    pub from: Vec2,
    pub velocity: Vec2,
    pub mirrored: bool,
}

/// Where a volley is fired from, and at what.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    pub from: Vec2,
    /// A weapon is designed firing down the screen. This is the way that stands for that.
    pub ahead: Vec2,
    pub target: Vec2,
    pub mirrored: bool,
}

impl Aim {
    pub fn downward(from: Vec2, target: Vec2) -> Self {
        Self { from, ahead: Vec2::Y, target, mirrored: false }
    }
}

choices! {
    pub enum Pattern {
        Straight = "Straight",
        Aimed = "Aimed",
        Fan = "Fan",
        Ring = "Ring",
        Spiral = "Spiral",
    }
}

choices! {
    pub enum Timing {
        Chance = "By chance",
        Steady = "Steadily",
        Cues = "Only on cues",
    }
}

impl Weapon {
    /// It holds fire while so many bullets are in the air.
    pub fn bullet_limit(&self) -> usize {
        if self.steps.is_empty() { limits::PLAIN_BULLETS } else { limits::PROGRAMMED_BULLETS }
    }

    /// The bullets of the `number`th volley.
    pub(crate) fn volley(&self, number: u32, aim: Aim) -> impl Iterator<Item = Launch> {
        const MIDDLE: &[Muzzle] = &[Muzzle { offset: Vec2::ZERO, angle: 0.0, mirrored: false }];
        const SLOWEST: f32 = 0.25;
        let Aim { ahead, target, .. } = aim;
        let (count, side) = (self.count as f32, vec2(ahead.y, -ahead.x));
        let speed = (self.speed + self.faster * (number % self.burst.max(1)) as f32).max(SLOWEST);
        let muzzles = if self.muzzles.is_empty() { MIDDLE } else { &self.muzzles };
        muzzles.iter().flat_map(move |muzzle| {
            let from = aim.from + side * muzzle.offset.x + ahead * muzzle.offset.y;
            let mirrored = muzzle.mirrored != aim.mirrored;
            (0..self.count).map(move |index| {
                let index = index as f32;
                let off_centre = index - (count - 1.0) / 2.0;
                let fanned = off_centre * self.spread / (count - 1.0).max(1.0);
                let round = index * 360.0 / count;
                let (aside, toward, degrees) = match self.pattern {
                    Pattern::Straight => (off_centre * ABREAST, ahead, 0.0),
                    Pattern::Aimed => (0.0, (target - from).normalize_or(ahead), fanned),
                    Pattern::Fan => (0.0, ahead, fanned),
                    Pattern::Ring => (0.0, ahead, round),
                    Pattern::Spiral => (0.0, ahead, round + number as f32 * self.turn % 360.0),
                };
                let degrees = (degrees + self.angle) * if mirrored { -1.0 } else { 1.0 };
                let turn = Vec2::from_angle((degrees + muzzle.angle).to_radians());
                Launch {
                    from: from + side * aside,
                    velocity: turn.rotate(toward) * speed,
                    mirrored,
                }
            })
        })
    }

    pub(crate) fn bullet_sprite(&self, at: Vec2, velocity: Vec2) -> Sprite {
        Sprite { angle: Vec2::Y.angle_to(velocity), ..self.bullet.sprite(at) }
    }
}

/// One owner's place in one weapon's rhythm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Trigger {
    rested: Ticks,
    volleys_left: u32,
    next_in: Ticks,
    fired: u32,
}

impl Trigger {
    /// For a player, who need not wait for the first shot.
    pub const RESTED: Self = Self { rested: Ticks::MAX, volleys_left: 0, next_in: 0, fired: 0 };

    /// Returns the volley's number, if one is fired on this tick.
    pub fn step(&mut self, weapon: &Weapon, one_in: u32, cued: bool, rng: &mut Rng) -> Option<u32> {
        self.step_when(weapon, cued, |rested| match weapon.timing {
            Timing::Chance => rng.one_in(one_in),
            Timing::Steady => rested >= weapon.every,
            Timing::Cues => false,
        })
    }

    /// As [`Self::step`], in a player's hand: it fires for as long as the button is held.
    pub fn step_held(&mut self, weapon: &Weapon, is_held: bool) -> Option<u32> {
        /// For a weapon that has no beat of its own.
        const RESTS: Ticks = 20;
        let every = if weapon.timing == Timing::Steady { weapon.every } else { RESTS };
        self.step_when(weapon, false, |rested| is_held && rested >= every)
    }

    fn step_when(
        &mut self,
        weapon: &Weapon,
        cued: bool,
        is_due: impl FnOnce(Ticks) -> bool,
    ) -> Option<u32> {
        if self.volleys_left == 0 {
            self.rested = self.rested.saturating_add(1);
            if !is_due(self.rested) && !cued {
                return None;
            }
            *self = Self { rested: 0, volleys_left: weapon.burst, next_in: 0, ..*self };
        } else if cued {
            self.volleys_left = weapon.burst;
        }
        self.next_in = self.next_in.saturating_sub(1);
        if self.next_in > 0 {
            return None;
        }
        self.next_in = weapon.gap;
        self.volleys_left -= 1;
        self.fired += 1;
        Some(self.fired - 1)
    }
}

impl LibraryEntry for Weapon {
    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        self.name = name.into();
    }

    fn picture(&self) -> &SmolStr {
        &self.bullet.picture
    }
}

pub(crate) fn built_in() -> Table<Weapon> {
    let orb = Appearance::new("shot_orb", [18.0, 18.0], [9.0, 9.0]);
    let shard = Appearance::new("shot_shard", [12.0, 24.0], [8.0, 8.0]);
    let plain = |name: &str, pattern, count, speed, bullet: &Appearance| Weapon {
        name: name.into(),
        pattern,
        count,
        speed,
        bullet: bullet.clone(),
        ..Weapon::default()
    };
    let steady = |every, weapon| Weapon { timing: Timing::Steady, every, ..weapon };
    let spiral = Weapon { burst: 14, gap: 7, ..plain("Spiral", Pattern::Spiral, 3, 2.25, &orb) };
    let weapons = [
        ("drop", Weapon { name: "Drop".into(), ..Weapon::default() }),
        ("aimed", steady(90, plain("Aimed", Pattern::Aimed, 1, 4.0, &shard))),
        ("fan", plain("Fan", Pattern::Fan, 3, 3.0, &shard)),
        ("ring", steady(150, plain("Ring", Pattern::Ring, 14, 2.5, &orb))),
        ("spiral", steady(150, spiral)),
    ];
    weapons.into_iter().map(|(id, weapon)| (Id::named(id), weapon)).collect()
}
