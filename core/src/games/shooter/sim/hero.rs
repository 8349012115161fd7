//! A hero in play: moving, firing and being hurt.

use super::bullet::Bullet;
use super::gun::{Gun, Ray};
use super::level_data::LevelData;
use crate::base::limits;
use crate::base::math::{HitBox, Motion, Pos, SubPx, Ticks};
use crate::games::shooter::model::hero::{MOST_BOMBS, MOST_LIVES};
use crate::games::shooter::{BOMB_BUTTON, FIRE_BUTTON, FOCUS_BUTTON, Pickup, Way};
use crate::model::weapon::{Aim, Launch, Trigger};
use crate::sim::event::{EventKind, Events};
use crate::sim::input::Input;
use crate::sim::multiplayer::Player;
use crate::sim::setup::Setup;
use glam::Vec2;
use std::f32::consts::FRAC_1_SQRT_2;

/// For so long after a bomb no bullet is fired, and for twice that the hero is safe.
pub(crate) const BOMB_BURNS: Ticks = 45;
/// Between the heroes of several players, at the start.
const ABREAST: f32 = 72.0;
/// For a power pickup that the hero has no level left for.
pub(crate) const SPARE_POWER: u32 = 500;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Hero {
    pub place: Motion,
    pub faces_left: bool,
    pub lives: u32,
    pub bombs: u32,
    /// The power levels that it has gained.
    pub power: u32,
    pub reloading: Ticks,
    pub safe: Ticks,
    pub rapid: Ticks,
    pub spread: Ticks,
    pub bombing: Ticks,
    pub shielded: bool,
    pub is_focused: bool,
    pub invincible: bool,
    /// How many pickups it has had.
    pub collected: u32,
    pub held: Input,
    fire_kept: bool,
    guns: Vec<Gun>,
}

/// Where a hero's fire goes, and what it aims at.
pub(crate) struct Fire<'a> {
    pub shots: &'a mut Vec<Bullet>,
    pub rays: &'a mut Vec<Ray>,
    pub target: &'a dyn Fn(Pos) -> Option<Pos>,
}

/// Where a hero at a place is after one tick of an input.
pub(crate) fn moved(from: Pos, input: Input, level_data: &LevelData) -> Pos {
    let hero = &level_data.tuning.hero;
    let (across, down) =
        (input.sideways(), if level_data.hero_is_free { input.downward() } else { 0 });
    let speed = if hero.focus && input.holds(FOCUS_BUTTON) { hero.focus_speed } else { hero.speed };
    let speed = SubPx::from_px(if across * down == 0 { speed } else { speed * FRAC_1_SQRT_2 });
    // The wall stops the hit box, so that nothing can hide in a corner out of the hero's reach.
    let (reach, size) = (level_data.hero_figure().half_box(), Pos::from_px(level_data.room.size));
    let x = (from.x + speed * across).min(size.x - reach.x).max(reach.x);
    let y = (from.y + speed * down).min(size.y - reach.y).max(reach.y);
    Pos { x, y: if level_data.hero_is_free { y } else { from.y } }
}

impl Hero {
    pub fn new(level_data: &LevelData, seat: usize) -> Self {
        let LevelData { room, tuning, setup, .. } = level_data;
        let aside = (seat as f32 - (setup.players() as f32 - 1.0) / 2.0) * ABREAST;
        let mut hero = Self {
            place: Motion::at(Pos::from_px(room.start + room.faces.across() * aside)),
            faces_left: false,
            lives: if setup.lives == 0 { tuning.hero.lives } else { setup.lives },
            bombs: tuning.hero.bombs,
            power: 0,
            reloading: 0,
            safe: 0,
            rapid: 0,
            spread: 0,
            bombing: 0,
            shielded: false,
            is_focused: false,
            invincible: setup.invincible,
            collected: 0,
            held: Input::NONE,
            fire_kept: false,
            guns: Vec::new(),
        };
        hero.set_power(setup.power, level_data);
        hero
    }

    pub fn hit_box(&self, level_data: &LevelData) -> HitBox {
        level_data.hero_figure().hit_box_at(self.place.now)
    }

    fn set_power(&mut self, power: u32, level_data: &LevelData) {
        let levels = &level_data.tuning.hero.power;
        self.power = power.min(levels.len().saturating_sub(1) as u32);
        let weapons = levels.get(self.power as usize).into_iter().flat_map(|level| &level.weapons);
        let weapons = weapons.filter_map(|weapon| level_data.arsenal.find(*weapon));
        self.guns = weapons.map(|weapon| Gun::new(weapon, Trigger::RESTED)).collect();
    }

    /// Moves and fires. Says whether it sets off a bomb.
    pub fn step(
        &mut self,
        input: Input,
        level_data: &LevelData,
        fire: Fire,
        events: &mut Events,
    ) -> bool {
        for timer in [
            &mut self.reloading,
            &mut self.safe,
            &mut self.rapid,
            &mut self.spread,
            &mut self.bombing,
        ] {
            *timer = timer.saturating_sub(1);
        }
        self.place.move_to(moved(self.place.now, input, level_data));
        self.is_focused = level_data.tuning.hero.focus && input.holds(FOCUS_BUTTON);
        if input.sideways() != 0 && level_data.room.faces == Way::Up {
            self.faces_left = input.sideways() < 0;
        }
        let pressed = input.since(std::mem::replace(&mut self.held, input));
        self.fire_kept |= pressed.holds(FIRE_BUTTON);
        self.fire(input.holds(FIRE_BUTTON) || self.fire_kept, level_data, fire, events);

        let bombs = pressed.holds(BOMB_BUTTON) && self.bombs > 0 && self.bombing == 0;
        if bombs {
            (self.bombs, self.bombing) = (self.bombs - 1, BOMB_BURNS);
            self.safe = self.safe.max(2 * BOMB_BURNS);
            events.emit(EventKind::Blasted, self.place.now.px(), "big_explosion");
        }
        bombs
    }

    fn fire(&mut self, is_held: bool, level_data: &LevelData, fire: Fire, events: &mut Events) {
        let LevelData { tuning, arsenal, room, .. } = level_data;
        let ahead = -room.faces.down();
        let nose = self.place.now.px() + ahead * level_data.hero_figure().hit_box / 2.0;
        let aside = tuning.pickups.spread_angle.to_radians();
        let angles = if self.spread > 0 { &[0.0, -aside, aside][..] } else { &[0.0] };
        let ways = angles.iter().map(|angle| Vec2::from_angle(*angle).rotate(ahead));
        if tuning.hero.power.is_empty() && self.reloading == 0 && is_held {
            self.fire_kept = false;
            self.reloading =
                if self.rapid > 0 { tuning.pickups.rapid_reload } else { tuning.hero.reload };
            fire.shots.extend(ways.clone().map(|way| {
                let launch =
                    Launch { from: nose, velocity: way * tuning.hero.shot_speed, mirrored: false };
                Bullet::new(arsenal.plain_shot(), arsenal, launch)
            }));
            events.emit(EventKind::HeroFired, nose, tuning.hero.shot_sound.clone());
        }
        for gun in &mut self.guns {
            let weapon = &arsenal.get(*gun.weapon).weapon;
            // Rapid fire makes its time go twice as fast.
            for _ in 0..if self.rapid > 0 { 2 } else { 1 } {
                let Some(number) = gun.trigger.step_held(weapon, is_held) else { continue };
                self.fire_kept = false;
                for ahead in ways.clone() {
                    let target = (fire.target)(self.place.now).map_or(nose + ahead, Pos::px);
                    gun.fire(
                        number,
                        Aim { ahead, ..Aim::downward(nose, target) },
                        arsenal,
                        fire.shots,
                    );
                }
                fire.shots.truncate(limits::SHOTS);
                events.emit(EventKind::Heard, nose, weapon.sound.clone());
            }
            gun.shine(nose, arsenal, fire.rays);
        }
    }

    pub fn hurt(&mut self, level_data: &LevelData, events: &mut Events) {
        if self.safe > 0 || self.lives == 0 {
            return;
        }
        let (at, tuning) = (self.place.now.px(), &level_data.tuning.hero);
        self.safe = tuning.safety;
        if self.shielded || self.invincible {
            self.shielded = false;
            events.emit(EventKind::Shielded, at, "shield_break");
        } else {
            (self.lives, self.bombs) = (self.lives - 1, self.bombs.max(tuning.bombs));
            self.set_power(self.power.saturating_sub(1), level_data);
            events.emit(EventKind::LifeLost, at, tuning.hurt_sound.clone());
        }
    }

    /// Returns the points that it scores.
    pub fn collect(&mut self, pickup: Pickup, level_data: &LevelData, events: &mut Events) -> u32 {
        let (lasts, power) = (level_data.tuning.pickups.lasts, self.power);
        match pickup {
            Pickup::Power => self.set_power(power + 1, level_data),
            Pickup::Bomb => self.bombs = (self.bombs + 1).min(MOST_BOMBS),
            Pickup::Rapid => self.rapid = lasts,
            Pickup::Spread => self.spread = lasts,
            Pickup::Shield => self.shielded = true,
            Pickup::Life => self.lives = (self.lives + 1).min(MOST_LIVES),
        }
        self.collected += 1;
        let sound = if pickup == Pickup::Life { "extra_life" } else { "pickup" };
        events.emit(EventKind::Collected, self.place.now.px(), sound);
        if pickup == Pickup::Power && self.power == power { SPARE_POWER } else { 0 }
    }
}

pub(crate) fn player_in(seat: usize, setup: &Setup) -> Player {
    setup.outfit.colours.get(seat).copied().unwrap_or(Player::ALL[seat % Player::ALL.len()])
}
