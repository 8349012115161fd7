//! A camera that looks ahead of the hero, and eases there. It is only for show.

use crate::base::math::{Rect, Ticks};
use crate::games::platformer::model::camera_tuning::CameraTuning;
use crate::games::platformer::{Hero, Mode, Stance, VIEW};
use crate::model::terrain::CELL;
use glam::{Vec2, vec2};

/// At this speed, in pixels a tick, it looks as far ahead as it may.
const FULL_LEAD_AT: f32 = 6.4;
/// The shares of the view that the look-ahead and the dead zone may take, with the hero in sight.
const MOST_LEAD: f32 = 0.3;
const MOST_ZONE: f32 = 0.36;
// The heights below are for the usual view, and shrink with a lower one.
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
    /// The middle of the dead zone, which the hero pushes about.
    zone: Vec2,
    view: Vec2,
}

/// The nearest middle for a view of this size that shows nothing outside the level. A level
/// smaller than the view stands at the bottom, in the middle.
pub fn kept_within(middle: Vec2, view: Vec2, level: Rect) -> Vec2 {
    let (least, most) = (level.min + view / 2.0, level.max - view / 2.0);
    let kept = middle.max(least).min(most);
    if least.x > most.x { kept.with_x(level.centre().x) } else { kept }
}

/// A view's height as a share of the usual one, up to 1.
fn height_share(view: Vec2) -> f32 {
    (view.y / VIEW.y).min(1.0)
}

impl Camera {
    pub fn on(feet: Vec2, level: Rect, tuning: &CameraTuning) -> Self {
        let view = tuning.view_size();
        let middle = kept_within(feet - vec2(0.0, ABOVE * height_share(view)), view, level);
        Self { now: middle, before: middle, lead: 0.0, level: feet.y, zone: feet, view }
    }

    pub fn follow(&mut self, hero: &Hero, level: Rect, tuning: &CameraTuning) {
        // Racing across the level after a teleport or a death would only blur.
        if (hero.feet - hero.before).px().abs().cmpgt(self.view).any() {
            *self = Self::on(hero.feet.px(), level, tuning);
        }
        let (feet, speed, share) = (hero.feet.px(), hero.speed.px(), height_share(self.view));
        if speed.x != 0.0 {
            let most = (tuning.look_ahead * CELL).min(MOST_LEAD * self.view.x);
            self.lead += ((speed.x / FULL_LEAD_AT).clamp(-1.0, 1.0) * most - self.lead) * 0.035;
        }
        let skates = hero.machine() == Some(crate::games::platformer::objects::Machine::Skateboard);
        let jumping = hero.floor.is_none()
            && (skates || matches!(hero.mode, Mode::Air | Mode::Dashing | Mode::Dying(_)));
        self.level =
            if jumping { self.level.clamp(feet.y, feet.y + JUMP_ROOM * share) } else { feet.y };
        let look = match hero.mode {
            Mode::Ground(Stance::LookUp) if hero.age > LOOKS_AFTER => -LOOK,
            Mode::Ground(Stance::Duck) if hero.age > LOOKS_AFTER && speed.x == 0.0 => LOOK,
            // A long fall looks where it is going.
            _ if jumping && self.level == feet.y => (speed.y - 10.0).max(0.0) * 30.0,
            _ => 0.0,
        };
        let (followed, room) =
            (vec2(feet.x, self.level), (tuning.dead_zone * CELL).min(MOST_ZONE * self.view) / 2.0);
        self.zone = self.zone.max(followed - room).min(followed + room);
        let wanted =
            kept_within(self.zone + vec2(self.lead, (look - ABOVE) * share), self.view, level);
        self.before = self.now;
        let is_between_rooms = kept_within(self.now, self.view, level).distance(self.now) > 1.0;
        self.now += (wanted - self.now)
            * if is_between_rooms { Vec2::splat(0.14) } else { vec2(0.16, 0.09) };
    }

    /// The top left corner of the view.
    pub fn corner(&self, blend: f32) -> Vec2 {
        self.before.lerp(self.now, blend) - self.view / 2.0
    }

    /// The part of the level that is seen.
    pub fn shows(&self, blend: f32) -> Rect {
        Rect::at(self.corner(blend), self.view)
    }
}
