//! The melee attack and the weapon.

use super::{Hero, Intent, Mode};
use crate::base::math::{HitBox, Pos, Ticks};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::sim::level_state::StepContext;
use crate::games::platformer::sim::missile::{Load, Missile};
use crate::games::platformer::{cells, secs};
use crate::model::weapon::{Aim, Launch};
use crate::model::weapon::{Trigger, Weapon};
use crate::sim::button::Button;
use crate::sim::event::EventKind;
use glam::{Vec2, vec2};

/// A whole swing, and the first part of it, in which the swipe hits.
const SWING_LASTS: Ticks = secs(0.3);
pub const SWIPE_LASTS: Ticks = secs(0.15);
/// Past this many missiles in the level, a volley's further bullets are not fired.
const MOST_MISSILES: usize = 400;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Attack {
    /// Ticks left of the swing, and of the time in which a press still begins the next.
    swing: u8,
    buffer: u8,
    trigger: Trigger,
}

impl Attack {
    pub const READY: Self = Self { swing: 0, buffer: 0, trigger: Trigger::RESTED };

    /// How long a swing has lasted, during one.
    pub fn swing_age(&self) -> Option<Ticks> {
        (self.swing > 0).then(|| SWING_LASTS - Ticks::from(self.swing))
    }

    /// Which quarter of a swing is shown, if one is.
    pub fn swing(&self) -> Option<u32> {
        self.swing_age().map(|age| age * 4 / SWING_LASTS)
    }
}

/// From the hero's middle to the end of the reach, and a little above the head.
pub fn swipe_area(hero: &Hero, level_data: &LevelData) -> HitBox {
    let length = hero.size.half_width + cells(level_data.tuning.hero.melee_reach);
    let middle = hero.middle() + Pos { x: length / 2 * hero.facing, y: cells(-0.1) };
    HitBox::around(middle, Pos { x: length / 2, y: hero.size.height / 2 + cells(0.1) })
}

impl Hero {
    pub(crate) fn is_armed(&self, level_data: &LevelData) -> bool {
        self.abilities.melee || level_data.weapon.is_some()
    }

    /// Answers Shoot, for an armed hero. `wanted` is false when the press means something else.
    pub(super) fn attack(&mut self, intent: Intent, wanted: bool, cx: &mut StepContext) {
        let has_hands = matches!(
            self.mode,
            Mode::Ground(_) | Mode::Air | Mode::Climb | Mode::Hang | Mode::Swim | Mode::Float
        );
        let (attack, level_data) = (&mut self.attack, cx.level_data);
        attack.swing = attack.swing.saturating_sub(1);
        attack.buffer = match wanted && intent.pressed.holds(Button::SHOOT) {
            true => level_data.constants.jump_buffer as u8 + 1,
            false => attack.buffer.saturating_sub(1),
        };
        if !has_hands || self.flat > 0 {
            return;
        }
        let is_held = attack.buffer > 0 || wanted && intent.held.holds(Button::SHOOT);
        if self.abilities.melee && attack.buffer > 0 && attack.swing == 0 {
            (attack.swing, attack.buffer) = (SWING_LASTS as u8, 0);
            self.let_loose(Load::Swipe, self.middle(), cx, "swipe");
        }
        if let Some(weapon) = &level_data.weapon
            && let Some(number) = self.attack.trigger.step_held(weapon, is_held)
        {
            self.fire(weapon, number, cx);
        }
    }

    fn fire(&self, weapon: &Weapon, number: u32, cx: &mut StepContext) {
        let facing = if self.agility.is_sliding { -self.facing } else { self.facing };
        // A weapon is designed firing down the screen.
        let forward = |down: Vec2| Pos::from_px(vec2(down.y * facing as f32, down.x));
        let (muzzle, room) =
            (self.exposed().middle(), MOST_MISSILES.saturating_sub(cx.state.missiles.len()));
        let volley = weapon.volley(number, Aim::downward(Vec2::ZERO, Vec2::Y));
        for Launch { from: aside, velocity, .. } in volley.take(room) {
            let (load, at) =
                (Load::Bullet { velocity: forward(velocity) }, muzzle + forward(aside));
            cx.state.missiles.push(Missile { load, at, owner: self.player, since: cx.state.tick });
        }
        cx.events.emit(EventKind::Heard, muzzle.px(), weapon.sound.clone());
    }
}
