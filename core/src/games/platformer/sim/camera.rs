//! A camera that looks ahead of the hero, and eases there. It is only for show.

use crate::base::math::{Rect, Ticks};
use crate::games::platformer::{Hero, Mode, Stance, VIEW};
use crate::model::terrain::CELL;
use glam::{Vec2, vec2};

/// How far ahead it looks for each pixel a tick of the hero's speed, and at the most.
const LEAD: f32 = 26.0;
const MOST_LEAD: f32 = 2.6 * CELL;
/// The middle of the view is this far above the hero's feet.
const ABOVE: f32 = 1.8 * CELL;
/// Looking up or down shifts it this far, once the hero has looked for so long.
const LOOK: f32 = 2.6 * CELL;
const LOOKS_AFTER: Ticks = 25;
/// A jump moves it only beyond this, so that hopping along does not rock the picture.
const JUMP_ROOM: f32 = 2.4 * CELL;

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// The middle of the view, now and a tick ago.
    now: Vec2,
    before: Vec2,
    lead: f32,
    /// The height of the floor that it is level with.
    level: f32,
}

/// The nearest middle for a view of this size that shows nothing outside the level. A level
/// smaller than the view stands at the bottom, in the middle.
pub fn kept_within(middle: Vec2, view: Vec2, level: Rect) -> Vec2 {
    let (least, most) = (level.min + view / 2.0, level.max - view / 2.0);
    let kept = middle.max(least).min(most);
    if least.x > most.x { kept.with_x(level.centre().x) } else { kept }
}

impl Camera {
    pub fn on(feet: Vec2, level: Rect) -> Self {
        let middle = kept_within(feet - vec2(0.0, ABOVE), VIEW, level);
        Self { now: middle, before: middle, lead: 0.0, level: feet.y }
    }

    pub fn follow(&mut self, hero: &Hero, level: Rect) {
        // Racing across the level after a teleport or a death would only blur.
        if (hero.feet - hero.before).px().abs().cmpgt(VIEW).any() {
            *self = Self::on(hero.feet.px(), level);
        }
        let (feet, speed) = (hero.feet.px(), hero.speed.px());
        if speed.x != 0.0 {
            self.lead += ((speed.x * LEAD).clamp(-MOST_LEAD, MOST_LEAD) - self.lead) * 0.035;
        }
        let skates = hero.machine() == Some(crate::games::platformer::objects::Machine::Skateboard);
        let jumping = hero.floor.is_none()
            && (skates || matches!(hero.mode, Mode::Air | Mode::Dashing | Mode::Dying(_)));
        self.level = if jumping { self.level.clamp(feet.y, feet.y + JUMP_ROOM) } else { feet.y };
        let look = match hero.mode {
            Mode::Ground(Stance::LookUp) if hero.age > LOOKS_AFTER => -LOOK,
            Mode::Ground(Stance::Duck) if hero.age > LOOKS_AFTER && speed.x == 0.0 => LOOK,
            // A long fall looks where it is going.
            _ if jumping && self.level == feet.y => (speed.y - 10.0).max(0.0) * 30.0,
            _ => 0.0,
        };
        let wanted = kept_within(vec2(feet.x + self.lead, self.level - ABOVE + look), VIEW, level);
        self.before = self.now;
        self.now += (wanted - self.now) * vec2(0.16, 0.09);
    }

    /// The top left corner of the view.
    pub fn corner(&self, blend: f32) -> Vec2 {
        self.before.lerp(self.now, blend) - VIEW / 2.0
    }
}
