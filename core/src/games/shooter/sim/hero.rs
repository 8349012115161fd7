//! The unicorn: moving, firing and being hurt.

use super::pickup::Pickup;
use crate::base::math::{HitBox, Motion, Pos, SubPx, Ticks};
use crate::games::shooter::FIRE_BUTTON;
use crate::games::shooter::{ShooterSettings, Tuning};
use crate::schema::appearance::Appearance;
use crate::schema::{Fields, SOUND, range, speed, ticks};
use crate::sim::event::{EventKind, Events};
use crate::sim::input::Input;
use crate::sim::setup::Setup;
use glam::{Vec2, vec2};
use smol_str::SmolStr;

const MOST_LIVES: u32 = 99;

#[derive(Clone, Debug, PartialEq, Fields)]
pub struct HeroTuning {
    #[field(label = "Look", default = Appearance::new("unicorn", [64.0, 64.0], [24.0, 32.0]))]
    pub figure: Appearance,
    /// Lives at the start of a game.
    #[field(default = 3, spec = range(1.0, MOST_LIVES as f32, ""))]
    pub lives: u32,
    /// How fast it moves sideways.
    #[field(default = 4.0, spec = speed(0.25, 40.0))]
    pub speed: f32,
    /// The wait after each shot.
    #[field(default = 30, spec = ticks(1, 600))]
    pub reload: Ticks,
    /// How fast its shots fly.
    #[field(default = 10.0, spec = speed(0.5, 60.0))]
    pub shot_speed: f32,
    /// How long it blinks, unharmed, after a hit.
    #[field(default = 120, spec = ticks(1, 1200))]
    pub safety: Ticks,
    /// Heard when it fires.
    #[field(default = "shoot", spec = SOUND)]
    pub shot_sound: SmolStr,
    /// Heard when it loses a life.
    #[field(default = "hurt", spec = SOUND)]
    pub hurt_sound: SmolStr,
    #[field(default = Appearance::new("bolt", [14.0, 30.0], [8.0, 20.0]))]
    pub shot: Appearance,
}

#[derive(Clone, Debug, Hash)]
pub(crate) struct Hero {
    pub place: Motion,
    pub faces_left: bool,
    pub lives: u32,
    pub reloading: Ticks,
    pub safe: Ticks,
    pub rapid: Ticks,
    pub spread: Ticks,
    pub shielded: bool,
    invincible: bool,
    fire_was_held: bool,
    fire_kept: bool,
}

impl Hero {
    pub fn new(room: &ShooterSettings, tuning: &Tuning, setup: &Setup) -> Self {
        Self {
            place: Motion::at(Pos::from_px(room.start)),
            faces_left: false,
            lives: if setup.lives == 0 { tuning.hero.lives } else { setup.lives },
            reloading: 0,
            safe: 0,
            rapid: 0,
            spread: 0,
            shielded: false,
            invincible: setup.invincible,
            fire_was_held: false,
            fire_kept: false,
        }
    }

    pub fn hit_box(&self, tuning: &Tuning) -> HitBox {
        tuning.hero.figure.hit_box_at(self.place.now)
    }

    /// Moves, and adds any shots fired to `shots`.
    pub fn step(
        &mut self,
        input: Input,
        room: &ShooterSettings,
        tuning: &Tuning,
        shots: &mut Vec<Shot>,
        events: &mut Events,
    ) {
        for timer in [&mut self.reloading, &mut self.safe, &mut self.rapid, &mut self.spread] {
            *timer = timer.saturating_sub(1);
        }
        let hero = &tuning.hero;
        // The wall stops the hit box, so that nothing can hide in a corner out of the horn's reach.
        let reach = hero.figure.half_box().x;
        let x = self.place.now.x + SubPx::from_px(hero.speed) * input.sideways();
        let x = x.min(SubPx::from_px(room.size.x) - reach).max(reach);
        self.place.move_to(Pos { x, ..self.place.now });
        if input.sideways() != 0 {
            self.faces_left = input.sideways() < 0;
        }

        let held = input.holds(FIRE_BUTTON);
        self.fire_kept |= held && !self.fire_was_held;
        self.fire_was_held = held;
        if self.reloading == 0 && (held || self.fire_kept) {
            self.fire_kept = false;
            self.reloading = if self.rapid > 0 { tuning.pickups.rapid_reload } else { hero.reload };
            let horn = self.place.now.px() - vec2(0.0, hero.figure.hit_box.y / 2.0);
            let aside = tuning.pickups.spread_angle.to_radians();
            let angles = if self.spread > 0 { &[0.0, -aside, aside][..] } else { &[0.0] };
            shots.extend(angles.iter().map(|angle| Shot {
                place: Motion::at(Pos::from_px(horn)),
                velocity: Pos::from_px(
                    Vec2::from_angle(*angle).rotate(Vec2::NEG_Y) * hero.shot_speed,
                ),
            }));
            events.emit(EventKind::HeroFired, horn, hero.shot_sound.clone());
        }
    }

    pub fn hurt(&mut self, tuning: &Tuning, events: &mut Events) {
        if self.safe > 0 || self.lives == 0 {
            return;
        }
        let at = self.place.now.px();
        self.safe = tuning.hero.safety;
        if self.shielded || self.invincible {
            self.shielded = false;
            events.emit(EventKind::Shielded, at, "shield_break");
        } else {
            self.lives -= 1;
            events.emit(EventKind::LifeLost, at, tuning.hero.hurt_sound.clone());
        }
    }

    pub fn collect(&mut self, pickup: Pickup, tuning: &Tuning, events: &mut Events) {
        match pickup {
            Pickup::Rapid => self.rapid = tuning.pickups.lasts,
            Pickup::Spread => self.spread = tuning.pickups.lasts,
            Pickup::Shield => self.shielded = true,
            Pickup::Life => self.lives = (self.lives + 1).min(MOST_LIVES),
        }
        let sound = if pickup == Pickup::Life { "extra_life" } else { "pickup" };
        events.emit(EventKind::Collected, self.place.now.px(), sound);
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Shot {
    pub place: Motion,
    pub velocity: Pos,
}

impl Shot {
    pub fn fly(&mut self) {
        self.place.move_to(self.place.now + self.velocity);
    }
}
