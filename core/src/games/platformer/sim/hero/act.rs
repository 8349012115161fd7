//! The action key and the fire key, and the powers that the hero takes up.

use super::{Hero, Intent, Mode, Power, Ride};
use crate::base::math::{Pos, Ticks};
use crate::games::platformer::objects::{Machine, Vehicle};
use crate::games::platformer::secs;
use crate::games::platformer::sim::cast;
use crate::games::platformer::sim::entity::{EntityId, EntityTag};
use crate::games::platformer::sim::level_data::LevelData;
use crate::games::platformer::sim::level_state::{LevelState, Near, Solids, StepContext};
use crate::games::platformer::sim::missile::{Load, Missile};
use crate::sim::button::Button;
use crate::sim::event::EventKind;
use crate::sim::multiplayer::Company;
use glam::{IVec2, Vec2};

const RELOADS: Ticks = secs(0.5);
const CHARGE_LASTS: Ticks = secs(0.5);
/// How long the hero takes to vanish under one teleporter, and again to appear under the other.
pub(super) const BEAMS: Ticks = secs(0.4);

impl Power {
    pub(crate) fn lasts(self, level_data: &LevelData) -> Ticks {
        /// Shorter than it takes to come back, so that nobody can stay safe.
        const IN_BATTLE: f32 = 7.0;
        let times = &level_data.tuning.times;
        let seconds = [times.shield, times.lollipop, times.cloud, times.charge][self as usize];
        secs(if level_data.company == Company::Battle { seconds.min(IN_BATTLE) } else { seconds })
    }
}

impl Hero {
    pub(crate) fn empower(&mut self, power: Power, cx: &mut StepContext) {
        self.power = Some((power, power.lasts(cx.level_data)));
        cx.emit(EventKind::Collected, self.middle(), "");
    }

    /// Stops to take up a power if the hero is on his feet, or else has it at once.
    pub(crate) fn take(&mut self, power: Power, cx: &mut StepContext) {
        cx.emit(
            EventKind::Heard,
            self.feet,
            ["shield_on", "eat", "drink", "charge"][power as usize],
        );
        if power == Power::Shield || !self.is_standing() {
            return self.empower(power, cx);
        }
        self.speed = Pos::ZERO;
        self.set_mode(Mode::Taking(power));
    }

    pub(crate) fn win(&mut self, cx: &mut StepContext) {
        self.park_ride(cx);
        (self.power, self.safe, self.speed) = (None, 0, Pos::ZERO);
        self.set_mode(Mode::Won);
        cx.emit(EventKind::Magic, self.middle(), "goal");
    }

    pub(super) fn teleport(&mut self, to: Pos, cx: &mut StepContext) {
        if self.age == BEAMS {
            (self.feet, self.floor) = (to, None);
            cx.emit(EventKind::Collected, self.middle(), "");
        } else if self.age >= 2 * BEAMS {
            self.fall();
        }
    }

    /// Of the entities near the hero that the action key would work, the nearest, and where to say
    /// so.
    pub(crate) fn offer(
        &self,
        level_data: &LevelData,
        state: &LevelState,
        near: &Near,
    ) -> Option<(EntityId, Vec2)> {
        // A party stays in its level.
        let is_open =
            |id| level_data.company == Company::Alone || level_data.entity(id).leads_to().is_none();
        let offers = near.iter().filter(|id| !state.is_gone(**id) && is_open(**id));
        let offers =
            offers.filter_map(|id| Some((*id, level_data.entity(*id).offers(*id, self, state)?)));
        let instances = level_data.cast.iter().flat_map(|data| cast::offer(self, data, state));
        offers.chain(instances).min_by_key(|(_, at)| (Pos::from_px(*at).x - self.feet.x).abs())
    }

    pub(super) fn act(
        &mut self,
        intent: Intent,
        cx: &mut StepContext,
        near: &Near,
        solids: &Solids,
    ) {
        self.reload = self.reload.saturating_sub(1);
        if intent.pressed.holds(Button::ACTION) {
            let level_data = cx.level_data;
            match (self.mode, self.offer(level_data, cx.state, near)) {
                (Mode::Riding(_), _) => self.alight(cx, solids),
                (_, Some((id, _))) if level_data.tag(id) == EntityTag::Instance => {
                    cast::use_instance(id, cx)
                }
                (_, Some((id, _))) => level_data.entity(id).act(id, self, cx),
                (Mode::Ground(_), None) if let Some(id) = self.inventory.skateboard => {
                    self.inventory.skateboard = None;
                    Vehicle::park(id, self, cx);
                    cx.emit(EventKind::Dust, self.feet, "place");
                }
                _ => {}
            }
        }
        let throws = cx.level_data.company == Company::Battle
            && self.inventory.glue > 0
            && intent.way.y <= 0
            && (self.inventory.dynamite == 0 || !self.is_standing());
        if self.is_armed(cx.level_data) {
            // An armed hero ducks to lay what can be laid.
            let lays = self.is_standing()
                && intent.way.y > 0
                && (self.inventory.dynamite > 0 || self.inventory.mines > 0);
            self.attack(intent, !lays, cx);
            if !lays && self.ride().is_none() {
                return;
            }
        }
        match self.mode {
            Mode::Riding(ride) if intent.held.holds(Button::SHOOT) && self.reload == 0 => {
                self.shoot(ride, cx)
            }
            _ if !intent.pressed.holds(Button::SHOOT) => {}
            Mode::Ground(_) | Mode::Air | Mode::Hang | Mode::Climb | Mode::Float if throws => {
                self.throw(cx)
            }
            Mode::Ground(_) => self.lay(intent, cx),
            _ => {}
        }
    }

    /// Whether Shoot would do anything, for one who plays alone.
    pub(crate) fn can_shoot(&self, level_data: &LevelData) -> bool {
        match self.ride() {
            Some(ride) => matches!(ride.machine, Machine::Tank | Machine::Helicopter),
            None => {
                self.is_armed(level_data) || self.inventory.dynamite > 0 || self.inventory.mines > 0
            }
        }
    }

    fn alight(&mut self, cx: &mut StepContext, solids: &Solids) {
        if cx.state.space(cx.level_data, solids).is_free(self.body()) {
            self.park_ride(cx);
            let floor = self.floor;
            self.fall();
            self.floor = floor;
            cx.emit(EventKind::Dust, self.feet, "alight");
        }
    }

    pub(super) fn let_loose(
        &mut self,
        load: Load,
        at: Pos,
        cx: &mut StepContext,
        sound: &'static str,
    ) {
        cx.state.missiles.push(Missile { load, at, owner: self.player, since: cx.state.tick });
        cx.emit(EventKind::Heard, at, sound);
    }

    fn shoot(&mut self, ride: Ride, cx: &mut StepContext) {
        let (way, muzzle) = match ride.machine {
            Machine::Tank => (IVec2::X * self.facing, Pos::whole(24 * self.facing, -28)),
            Machine::Helicopter => (IVec2::Y, Pos::whole(0, -8)),
            _ => return,
        };
        self.reload = RELOADS as u8;
        if ride.machine == Machine::Tank && self.has(Power::Charge) {
            (self.mode, self.reload) = (
                Mode::Riding(Ride { charge_left: CHARGE_LASTS as u8, ..ride }),
                (CHARGE_LASTS + RELOADS) as u8,
            );
            cx.emit(EventKind::Puff, self.middle(), "dash");
        } else if self.inventory.glue == 0 {
            cx.emit(EventKind::Heard, self.feet, "empty");
        } else {
            self.inventory.glue -= 1;
            self.let_loose(Load::Glue { way }, self.feet + muzzle, cx, "glue_shot");
        }
    }

    /// Only a battle lets the hero throw glue by hand.
    fn throw(&mut self, cx: &mut StepContext) {
        if self.reload == 0 {
            (self.reload, self.inventory.glue) = (RELOADS as u8, self.inventory.glue - 1);
            let hand = self.middle() + Pos::whole(8 * self.facing, 0);
            self.let_loose(Load::Glue { way: IVec2::X * self.facing }, hand, cx, "glue_shot");
        }
    }

    /// Dynamite if the hero has any, unless he ducks to lay a mine.
    fn lay(&mut self, intent: Intent, cx: &mut StepContext) {
        let chooses_mine = intent.way.y > 0 && !self.is_armed(cx.level_data);
        if self.inventory.mines > 0 && (self.inventory.dynamite == 0 || chooses_mine) {
            self.inventory.mines -= 1;
            if cx.level_data.company == Company::Battle {
                Missile::make_room_for_a_mine(self.player, cx);
            }
            self.let_loose(Load::Mine, self.feet, cx, "place");
        } else if self.inventory.dynamite > 0 {
            self.inventory.dynamite -= 1;
            self.let_loose(Load::Dynamite, self.feet, cx, "place");
        }
    }
}
