//! The action key and the fire key, and the powers that he takes up.

use super::{Hero, Mode, Power, Ride, Wish};
use crate::base::math::{Pos, Ticks};
use crate::games::platformer::objects::{Machine, Vehicle};
use crate::games::platformer::sim::entity::ThingId;
use crate::games::platformer::sim::level_data::Stage;
use crate::games::platformer::sim::level_state::{Near, Now, Play, Solids};
use crate::games::platformer::sim::missile::{Load, Missile};
use crate::games::platformer::{Company, secs};
use crate::sim::event::What;
use crate::sim::input::Button;
use glam::{IVec2, Vec2};

const RELOADS: Ticks = secs(0.5);
const DASHES: Ticks = secs(0.5);
/// How long he takes to vanish under one teleporter, and again to appear under the other.
pub(super) const BEAMS: Ticks = secs(0.4);

impl Power {
    pub(crate) fn lasts(self, stage: &Stage) -> Ticks {
        /// Shorter than it takes to come back, so that nobody can stay safe.
        const IN_BATTLE: f32 = 7.0;
        let times = &stage.tuning.times;
        let seconds = [times.shield, times.lollipop, times.cloud, times.charge][self as usize];
        secs(if stage.company == Company::Battle { seconds.min(IN_BATTLE) } else { seconds })
    }
}

impl Hero {
    pub(crate) fn empower(&mut self, power: Power, now: &mut Now) {
        self.power = Some((power, power.lasts(now.stage)));
        now.emit(What::Collected, self.middle(), "");
    }

    /// Stops to take up a power if he is on his feet, or else has it at once.
    pub(crate) fn take(&mut self, power: Power, now: &mut Now) {
        now.emit(What::Heard, self.feet, ["shield_on", "eat", "drink", "charge"][power as usize]);
        if power == Power::Shield || !self.is_standing() {
            return self.empower(power, now);
        }
        self.speed = Pos::ZERO;
        self.set_mode(Mode::Taking(power));
    }

    pub(crate) fn win(&mut self, now: &mut Now) {
        if let Some(id) = self.ride().and_then(|ride| ride.thing) {
            Vehicle::park(id, self, now);
        }
        (self.power, self.safe, self.speed) = (None, 0, Pos::ZERO);
        self.set_mode(Mode::Won);
        now.emit(What::Magic, self.middle(), "goal");
    }

    pub(super) fn teleport(&mut self, to: Pos, now: &mut Now) {
        if self.age == BEAMS {
            (self.feet, self.floor) = (to, None);
            now.emit(What::Collected, self.middle(), "");
        } else if self.age >= 2 * BEAMS {
            self.fall();
        }
    }

    /// Of the things near him that the action key would work, the nearest, and where to say so.
    pub(crate) fn offer(&self, stage: &Stage, play: &Play, near: &Near) -> Option<(ThingId, Vec2)> {
        // A party stays in its level.
        let is_open = |id| stage.company == Company::Alone || stage.thing(id).leads_to().is_none();
        let offers = near.iter().filter(|id| !play.is_gone(**id) && is_open(**id));
        let offers = offers.filter_map(|id| Some((*id, stage.thing(*id).offers(*id, self, play)?)));
        offers.min_by_key(|(_, at)| (Pos::from_px(*at).x - self.feet.x).abs())
    }

    pub(super) fn act(&mut self, wish: Wish, now: &mut Now, near: &Near, solids: &Solids) {
        self.reload = self.reload.saturating_sub(1);
        if wish.pressed.holds(Button::Action) {
            let stage = now.stage;
            match (self.mode, self.offer(stage, now.play, near)) {
                (Mode::Riding(ride), _) => self.alight(ride, now, solids),
                (_, Some((id, _))) => stage.thing(id).act(id, self, now),
                (Mode::Ground(_), None) if let Some(id) = self.pack.skateboard => {
                    self.pack.skateboard = None;
                    Vehicle::park(id, self, now);
                    now.emit(What::Dust, self.feet, "place");
                }
                _ => {}
            }
        }
        let throws = now.stage.company == Company::Battle
            && self.pack.glue > 0
            && wish.way.y <= 0
            && (self.pack.dynamite == 0 || !self.is_standing());
        match self.mode {
            Mode::Riding(ride) if wish.held.holds(Button::Shoot) && self.reload == 0 => {
                self.shoot(ride, now)
            }
            _ if !wish.pressed.holds(Button::Shoot) => {}
            Mode::Ground(_) | Mode::Air | Mode::Hang | Mode::Climb | Mode::Float if throws => {
                self.throw(now)
            }
            Mode::Ground(_) => self.lay(wish, now),
            _ => {}
        }
    }

    fn alight(&mut self, ride: Ride, now: &mut Now, solids: &Solids) {
        if now.play.space(now.stage, solids).is_free(self.body()) {
            if let Some(id) = ride.thing {
                Vehicle::park(id, self, now);
            }
            let floor = self.floor;
            self.fall();
            self.floor = floor;
            now.emit(What::Dust, self.feet, "alight");
        }
    }

    fn let_loose(&mut self, load: Load, at: Pos, now: &mut Now, sound: &'static str) {
        now.play.missiles.push(Missile { load, at, owner: self.player, since: now.play.tick });
        now.emit(What::Heard, at, sound);
    }

    fn shoot(&mut self, ride: Ride, now: &mut Now) {
        let (way, muzzle) = match ride.machine {
            Machine::Tank => (IVec2::X * self.facing, Pos::whole(24 * self.facing, -28)),
            Machine::Helicopter => (IVec2::Y, Pos::whole(0, -8)),
            _ => return,
        };
        self.reload = RELOADS as u8;
        if ride.machine == Machine::Tank && self.has(Power::Charge) {
            (self.mode, self.reload) =
                (Mode::Riding(Ride { dash: DASHES as u8, ..ride }), (DASHES + RELOADS) as u8);
            now.emit(What::Puff, self.middle(), "dash");
        } else if self.pack.glue == 0 {
            now.emit(What::Heard, self.feet, "empty");
        } else {
            self.pack.glue -= 1;
            self.let_loose(Load::Glue { way }, self.feet + muzzle, now, "glue_shot");
        }
    }

    /// Only a battle lets him throw glue by hand.
    fn throw(&mut self, now: &mut Now) {
        if self.reload == 0 {
            (self.reload, self.pack.glue) = (RELOADS as u8, self.pack.glue - 1);
            let hand = self.middle() + Pos::whole(8 * self.facing, 0);
            self.let_loose(Load::Glue { way: IVec2::X * self.facing }, hand, now, "glue_shot");
        }
    }

    /// Dynamite if he has any, unless he ducks to lay a mine.
    fn lay(&mut self, wish: Wish, now: &mut Now) {
        if self.pack.mines > 0 && (self.pack.dynamite == 0 || wish.way.y > 0) {
            self.pack.mines -= 1;
            if now.stage.company == Company::Battle {
                Missile::make_room_for_a_mine(self.player, now);
            }
            self.let_loose(Load::Mine, self.feet, now, "place");
        } else if self.pack.dynamite > 0 {
            self.pack.dynamite -= 1;
            self.let_loose(Load::Dynamite, self.feet, now, "place");
        }
    }
}
