//! A weapon in one owner's hands, and the beams that come from it.

use super::arsenal::{Arsenal, WeaponIndex};
use super::bullet::Bullet;
use super::heading::Heading;
use crate::base::hash::Unhashed;
use crate::base::limits;
use crate::base::math::{HitBox, Pos, Ticks};
use crate::model::weapon::{Aim, Trigger};
use glam::Vec2;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Gun {
    pub weapon: Unhashed<WeaponIndex>,
    pub trigger: Trigger,
    beams: Vec<Beam>,
}

#[derive(Clone, Debug, Hash)]
struct Beam {
    /// From its owner.
    offset: Pos,
    heading: Heading,
    mirrored: bool,
    age: Ticks,
}

/// A beam, where it is in this tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub from: Vec2,
    pub way: Vec2,
    pub width: f32,
    /// Its ticks since the warning ended; less than zero during it.
    pub lit_for: i32,
    pub weapon: WeaponIndex,
}

impl Ray {
    /// Whether it covers any of a box, harmless or not.
    pub fn crosses(&self, other: HitBox) -> bool {
        let (gap, half) = (other.centre() - self.from, other.rect().size() / 2.0);
        let is_ahead = gap.dot(self.way) > -half.dot(self.way.abs());
        is_ahead
            && gap.perp_dot(self.way).abs() < self.width / 2.0 + half.dot(self.way.perp().abs())
    }

    pub fn burns(&self, other: HitBox) -> bool {
        self.lit_for >= 0 && self.crosses(other)
    }
}

impl Gun {
    pub fn new(weapon: WeaponIndex, trigger: Trigger) -> Self {
        Self { weapon: Unhashed(weapon), trigger, beams: Vec::new() }
    }

    /// Adds one volley to its beams, or else to `bullets`.
    pub fn fire(&mut self, number: u32, aim: Aim, arsenal: &Arsenal, bullets: &mut Vec<Bullet>) {
        let weapon = &arsenal.get(*self.weapon).weapon;
        let volley = weapon.volley(number, aim);
        if !weapon.beam.on {
            return bullets.extend(volley.map(|launch| Bullet::new(*self.weapon, arsenal, launch)));
        }
        let beams = volley.take(limits::BEAMS - self.beams.len()).map(|launch| Beam {
            offset: Pos::from_px(launch.from - aim.from),
            heading: Heading::of(launch.velocity),
            mirrored: launch.mirrored,
            age: 0,
        });
        self.beams.extend(beams);
    }

    /// Gives its beams their tick, and adds where they are to `rays`.
    #[inline]
    pub fn shine(&mut self, from: Vec2, arsenal: &Arsenal, rays: &mut Vec<Ray>) {
        let weapon = *self.weapon;
        self.beams.retain_mut(|beam| {
            let settings = &arsenal.get(weapon).weapon.beam;
            let lit_for = beam.age as i32 - settings.warning as i32;
            let swept = settings.sweep * lit_for.max(0) as f32 / settings.lasts as f32;
            let swept = Heading::of_degrees(if beam.mirrored { -swept } else { swept });
            let (from, way) = (from + beam.offset.px(), beam.heading.turned(swept.0 as i32).way());
            rays.push(Ray { from, way, width: settings.width, lit_for, weapon });
            beam.age += 1;
            beam.age < settings.warning + settings.lasts
        });
    }
}
