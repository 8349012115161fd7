//! What can befall the hero, who is spared what, and how he comes back.

use super::{Hero, Mode, Power, Stance};
use crate::base::math::{Pos, SubPx, Ticks};
use crate::games::platformer::objects::Machine;
use crate::games::platformer::sim::collide::{Stop, cell_of, cells_under, in_wall};
use crate::games::platformer::sim::entity::EntityTag;
use crate::games::platformer::sim::level_state::{Near, Solids, StepContext};
use crate::games::platformer::{pace, secs};
use crate::model::terrain::Fill;
use crate::sim::event::EventKind;
use crate::sim::multiplayer::Company;

const DIES: Ticks = secs(1.2);
pub(super) const RETURNS: Ticks = secs(0.5);
pub const SAFE_ON_RETURN: Ticks = secs(2.0);
/// A safe place has firm ground for this far on each side of the body.
pub const RETURNS_CLEAR_BY: SubPx = SubPx::whole(16);
/// How often a safe place is noted. The hero comes back to the one before the last.
const NOTES_EVERY: Ticks = secs(0.25);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Harm {
    /// A bomb, a bulldozer, a fish or a bird.
    Bomb,
    RivalBomb,
    /// A rival's blade or bullet.
    RivalAttack,
    Blast,
    Saw,
    Tentacle,
    /// Spikes, fan blades, a drip or the slime creature.
    Cut,
    Lava,
    Shock,
    Drowning,
    FallingOut,
}

impl Hero {
    pub fn can_be_hurt(&self) -> bool {
        self.is_present()
            && self.safe == 0
            && !self.invincible
            && !self.has(Power::Shield)
            && !self.has(Power::Cloud)
    }

    /// Whether bombs and their like go off against the hero, and do him no harm.
    pub(crate) fn rams(&self) -> bool {
        matches!(self.machine(), Some(Machine::Jeep | Machine::Tank | Machine::Skateboard))
    }

    /// Whether a bomb that the hero touches goes off. A cloud passes through, as does one just
    /// back.
    pub(crate) fn sets_off_bombs(&self) -> bool {
        self.safe == 0 && !self.has(Power::Cloud)
    }

    pub(crate) fn is_spared(&self, harm: Harm) -> bool {
        match harm {
            Harm::FallingOut => false,
            _ if !self.can_be_hurt() => true,
            Harm::Bomb => self.rams(),
            Harm::Saw | Harm::Tentacle => {
                matches!(self.machine(), Some(Machine::Jeep | Machine::Tank | Machine::Hovercraft))
            }
            _ => false,
        }
    }

    pub(crate) fn harm(&mut self, harm: Harm, cx: &mut StepContext) {
        if self.is_spared(harm) {
            return;
        }
        if harm == Harm::Bomb && self.mode == Mode::Balloon {
            self.safe = secs(1.0);
            return self.pop(cx);
        }
        if self.hearts > 1 && !matches!(harm, Harm::Drowning | Harm::FallingOut) {
            return self.lose_heart(cx);
        }
        self.lose_ride(cx);
        self.set_mode(Mode::Dying(harm));
        self.hearts = 0;
        (self.speed, self.power, self.inverted) = (Pos::ZERO, None, 0);
        let is_free =
            cx.level_data.tuning.endless_lives && cx.level_data.company != Company::Battle;
        self.lives = self.lives.saturating_sub((!is_free).into());
        let sound = match harm {
            Harm::Lava => "sizzle",
            Harm::Shock => "zap",
            Harm::Drowning => "drown",
            Harm::FallingOut => "plummet",
            Harm::Tentacle => "slurp",
            _ => "ouch",
        };
        cx.emit(EventKind::LifeLost, self.middle(), sound);
    }

    fn lose_heart(&mut self, cx: &mut StepContext) {
        /// In cells.
        const THROWN_UP: f32 = 0.6;
        let tuning = &cx.level_data.tuning.hero;
        (self.hearts, self.safe) = (self.hearts - 1, secs(tuning.safe_time));
        if tuning.knock_back > 0.0 {
            self.agility.is_hurt |=
                self.be_thrown(cx, tuning.knock_back * -self.facing as f32, THROWN_UP);
        }
        cx.emit(EventKind::Hit, self.middle(), "ouch");
    }

    /// At so many cells a second to the right, and so many cells up. Says whether the hero was
    /// loose enough for that.
    pub(crate) fn be_thrown(&mut self, cx: &StepContext, speed: f32, height: f32) -> bool {
        const THROWN_FOR: Ticks = secs(0.25);
        let is_loose = matches!(
            self.mode,
            Mode::Ground(_) | Mode::Air | Mode::Dashing | Mode::Hang | Mode::Climb
        );
        if is_loose {
            self.hop(cx, self.feet.y, height);
            (self.speed.x, self.agility.thrown) = (pace(speed), THROWN_FOR as u8);
        }
        is_loose
    }

    /// Makes the hero vanish, and appear here or in the nearest place that has room.
    pub(crate) fn send_to(&mut self, feet: Pos, cx: &mut StepContext) {
        let (ground, size) = (&cx.level_data.ground, self.size);
        let fits = |feet: &Pos| !in_wall(ground, size.at(*feet));
        let nearest = || Some(size.room_near(ground, size.at(feet).centre())).filter(fits);
        if let Some(to) = Some(feet).filter(fits).or_else(nearest).filter(|_| self.is_present()) {
            self.lose_ride(cx);
            self.speed = Pos::ZERO;
            self.set_mode(Mode::Teleporting(to));
        }
    }

    /// Removes the hero of a player who has left.
    pub(crate) fn retire(&mut self, cx: &mut StepContext) {
        self.lose_ride(cx);
        cx.emit(EventKind::Puff, self.middle(), "pop");
        (self.mode, self.age, self.lives, self.power) = (Mode::Dying(Harm::Blast), DIES, 0, None);
    }

    pub(crate) fn can_be_glued(&self) -> bool {
        self.can_be_hurt() && !matches!(self.mode, Mode::Glued(_))
    }

    pub(crate) fn glue(&mut self, cx: &mut StepContext) {
        if self.can_be_glued() {
            self.set_mode(Mode::Glued(self.ride()));
            self.speed = Pos::ZERO;
            cx.emit(EventKind::Splat, self.middle(), "glue_splat");
        }
    }

    pub(crate) fn sting(&mut self, cx: &mut StepContext) {
        if self.can_be_hurt() && self.mode != Mode::Balloon {
            self.lose_ride(cx);
            self.set_mode(Mode::Balloon);
            (self.speed, self.floor) = (Pos::ZERO, None);
            cx.emit(EventKind::Puff, self.middle(), "sting");
        }
    }

    pub(crate) fn flatten(&mut self, cx: &mut StepContext) {
        if !self.can_be_hurt() {
            return;
        }
        if self.flat == 0 {
            self.limit_rise(cx);
            self.lose_ride(cx);
            self.fall();
            cx.emit(EventKind::Thud, self.feet, "squash");
        }
        self.flat = secs(cx.level_data.tuning.times.flat);
    }

    pub(super) fn wear_off(&mut self, cx: &mut StepContext, solids: &Solids) {
        self.safe = self.safe.saturating_sub(1);
        self.inverted = self.inverted.saturating_sub(1);
        if let Some((_, left)) = &mut self.power {
            *left -= 1;
        }
        if self.power.take_if(|(_, left)| *left == 0).is_some() {
            cx.emit(EventKind::Puff, self.middle(), "power_off");
        }
        // The hero stays flat for as long as there is no room to stand.
        let cramped = || !self.space(cx, solids).is_free(self.standing_at(self.feet));
        if self.flat > 1 || (self.flat == 1 && !cramped()) {
            self.flat -= 1;
            if self.flat == 0 {
                cx.emit(EventKind::Puff, self.middle(), "pop");
            }
        }
    }

    pub(super) fn pass_away(&mut self, cx: &mut StepContext) {
        match self.mode {
            Mode::Dying(_) if self.age >= DIES && self.lives > 0 => {
                (self.feet, self.home[1]) = (self.home[0], self.home[0]);
                // A crate may have been left on the place. The hero comes back on top of it.
                while let Some((_, solid)) =
                    cx.solids_near(self.feet).into_iter().find(|(id, solid)| {
                        cx.level_data.tag(*id) == EntityTag::Crate
                            && solid.body.overlaps(&self.standing_at(self.feet))
                    })
                {
                    let on_top = Pos { y: solid.body.min.y, ..self.feet };
                    if !cx.state.space(cx.level_data, &[]).is_free(self.standing_at(on_top)) {
                        break;
                    }
                    self.feet = on_top;
                }
                (self.air, self.flat, self.floor, self.arrived) =
                    (cx.level_data.constants.air, 0, None, None);
                self.hearts = cx.level_data.tuning.hero.hit_points as u8;
                self.set_mode(Mode::Returning);
                cx.emit(EventKind::Puff, self.middle(), "hatch");
            }
            Mode::Returning if self.age >= RETURNS => {
                self.set_mode(Mode::Ground(Stance::Idle));
                self.safe = SAFE_ON_RETURN;
            }
            _ => {}
        }
    }

    /// In a level with no checkpoints, notes firm ground that no danger reaches.
    pub(super) fn remember_safety(&mut self, cx: &StepContext, near: &Near) {
        let due = cx.state.tick.is_multiple_of(NOTES_EVERY)
            && !cx.level_data.has_checkpoints
            && cx.level_data.company != Company::Battle;
        if due && self.is_on_safe_ground(cx, near) {
            self.home = [self.home[1], self.feet];
        }
    }

    pub(crate) fn is_on_safe_ground(&self, cx: &StepContext, near: &Near) -> bool {
        if !self.is_standing() || self.floor != Some(Stop::Terrain) || self.flat > 0 {
            return false;
        }
        let (level_data, room) = (cx.level_data, self.body().grown(Pos::across(RETURNS_CLEAR_BY)));
        let firm = |x: SubPx| {
            let under = level_data.ground.get(cell_of(Pos { x, ..self.feet }));
            under.row().firm
        };
        let harmless = cells_under(room).cells().all(|cell| {
            let row = level_data.ground.get(cell).row();
            row.hazard.is_none() && row.fill != Fill::Invisible
        });
        let threat = |id: &_| {
            matches!(level_data.tag(*id), EntityTag::Danger | EntityTag::Door)
                && level_data.reach(*id).overlaps(&room)
        };
        firm(room.min.x) && firm(room.max.x) && harmless && !near.iter().any(threat)
    }
}
