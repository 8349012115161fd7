//! The hero: what he is doing, what he carries, and the order of his tick.

mod act;
mod agility;
mod attack;
mod climb;
mod draw;
mod foot;
mod harm;
mod ride;
mod touch;
mod water;

pub(crate) use attack::{SWIPE_LASTS, swipe_area};
pub(crate) use climb::HOP;
pub(crate) use foot::{BOUNCE, CORNER, FASTEST_FALL, SPRING};
pub use harm::Harm;
pub(crate) use harm::{RETURNS_CLEAR_BY, SAFE_ON_RETURN};
pub use ride::Ride;
pub(crate) use touch::deadly;
pub(crate) use water::LEAP;

use super::collide::{Space, Stop, cells_under};
use super::entity::EntityId;
use super::level_data::LevelData;
use super::level_state::{Solids, StepContext};
use crate::base::math::{HitBox, Pos, SubPx, Ticks};
use crate::games::platformer::objects::{Machine, Start};
use crate::games::platformer::{Abilities, HeroSize, Loadout, secs};
use crate::model::terrain::Terrain;
use crate::sim::button::Button;
use crate::sim::input::Input;
use crate::sim::multiplayer::Company;
use crate::sim::multiplayer::Player;
use agility::Agility;
use attack::Attack;
use glam::IVec2;

pub const MOST_SPARE_LIVES: u8 = 10;

/// The bound is worked out for a hero of this size.
pub(crate) const HALF_WIDTH: SubPx = HeroSize::USUAL.half_width;
pub(crate) const HEIGHT: SubPx = HeroSize::USUAL.height;
/// In pixels of that height.
const DUCKED: i32 = 30;
const FLAT: i32 = 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Ground(Stance),
    Air,
    Dashing,
    Hang,
    Climb,
    /// At the surface.
    Float,
    Swim,
    Riding(Ride),
    Balloon,
    /// With the vehicle, for a rider.
    Glued(Option<Ride>),
    /// Eating, drinking or charging.
    Taking(Power),
    /// On the way to stand here.
    Teleporting(Pos),
    Dying(Harm),
    Returning,
    /// Through this portal.
    Leaving(EntityId),
    Won,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    Idle,
    Walk,
    Turn,
    Land,
    LookUp,
    Duck,
    Vertigo,
    Push,
    Pull,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Power {
    Shield,
    Lollipop,
    Cloud,
    Charge,
}

/// The jump or the fall that the hero is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Flight {
    /// The height that the hero's feet left from.
    from: SubPx,
    /// Until the key is let go: how high the hero must at least rise.
    least: Option<SubPx>,
    /// A high jump, with its own gravity and steering.
    high_jump: bool,
    /// Off a spring, so a late jump is a spring's.
    sprung: bool,
}

/// What the hero carries, until the level ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inventory {
    pub dynamite: u16,
    pub glue: u8,
    pub mines: u8,
    pub skateboard: Option<EntityId>,
}

impl Inventory {
    pub const MOST_MINES: u8 = 10;
    pub const MOST_GLUE: u8 = 10;
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Hero {
    pub player: Player,
    /// The middle of the bottom of the hero's box, now and a tick ago.
    pub feet: Pos,
    pub before: Pos,
    pub speed: Pos,
    /// -1 or 1.
    pub facing: i32,
    pub mode: Mode,
    /// How long the hero has been in this mode.
    pub age: Ticks,
    /// What the hero stands on.
    pub floor: Option<Stop>,
    /// This one included.
    pub lives: u8,
    /// The hits that the hero can still take in this life, the last included.
    pub hearts: u8,
    pub size: HeroSize,
    pub abilities: Abilities,
    pub(crate) agility: Agility,
    attack: Attack,
    pub inventory: Inventory,
    pub power: Option<(Power, Ticks)>,
    /// The ticks that are left of each.
    pub air: Ticks,
    pub flat: Ticks,
    pub inverted: Ticks,
    pub safe: Ticks,
    pub(crate) invincible: bool,
    /// Where the hero comes back, and the safe place that will be next.
    pub(crate) home: [Pos; 2],
    /// How wind will move the hero in the next tick.
    pub(crate) wind: Pos,
    /// The teleporter that the hero has not yet stepped out from under.
    pub(crate) arrived: Option<EntityId>,
    pub(crate) held: Input,
    flight: Flight,
    /// Ticks left of coyote time, and of the jump buffer.
    coyote_time: u8,
    jump_buffer: u8,
    reload: u8,
    /// Stands for a later feature: the golden tests run with it and without it.
    #[cfg(test)]
    glides_left: u32,
}

/// The controls in one tick.
#[derive(Clone, Copy)]
struct Intent {
    held: Input,
    pressed: Input,
    /// -1, 0 or 1, right and down.
    way: IVec2,
}

impl Hero {
    pub(crate) fn new(
        level_data: &LevelData,
        feet: Pos,
        start: &Start,
        lives: u32,
        outfit: &Loadout,
    ) -> Self {
        let ride = outfit.rides.then_some(Ride::new(outfit.machine, None));
        let (dynamite, glue, mines) =
            (outfit.dynamite as u16, outfit.glue as u8, outfit.mines as u8);
        Self {
            player: start.player,
            feet,
            before: feet,
            speed: Pos::ZERO,
            facing: if start.faces_left { -1 } else { 1 },
            mode: ride.map_or(Mode::Ground(Stance::Idle), Mode::Riding),
            age: 0,
            floor: None,
            lives: lives as u8,
            hearts: level_data.tuning.hero.hit_points as u8,
            size: level_data.tuning.hero.size(),
            abilities: level_data.tuning.hero.abilities(),
            agility: Agility::default(),
            attack: Attack::READY,
            inventory: Inventory { dynamite, glue, mines, skateboard: None },
            power: None,
            air: level_data.constants.air,
            flat: 0,
            inverted: 0,
            safe: 0,
            invincible: outfit.invincible,
            home: [feet; 2],
            wind: Pos::ZERO,
            arrived: None,
            held: Input::NONE,
            flight: Flight::default(),
            coyote_time: 0,
            jump_buffer: 0,
            reload: 0,
            #[cfg(test)]
            glides_left: level_data.tuning.glide,
        }
    }

    pub fn standing_at(&self, feet: Pos) -> HitBox {
        self.size.at(feet)
    }

    /// What collides with walls.
    #[inline]
    pub fn body(&self) -> HitBox {
        if self.flat > 0 { self.size.lowered_to(FLAT) } else { self.size }.at(self.feet)
    }

    /// What can be hurt or can collect: less than the hero's body while he ducks.
    #[inline]
    pub fn exposed(&self) -> HitBox {
        match self.mode {
            Mode::Ground(Stance::Duck) if self.flat == 0 => {
                self.size.lowered_to(DUCKED).at(self.feet)
            }
            _ => self.body(),
        }
    }

    #[inline]
    pub fn touches(&self, other: HitBox) -> bool {
        self.exposed().overlaps(&other)
    }

    pub fn middle(&self) -> Pos {
        self.body().middle()
    }

    /// Whether the hero is in the level, and not dying, between teleporters or done.
    pub fn is_present(&self) -> bool {
        !matches!(
            self.mode,
            Mode::Dying(_) | Mode::Returning | Mode::Teleporting(_) | Mode::Leaving(_) | Mode::Won
        )
    }

    /// On foot on a floor, with hands free.
    pub fn is_standing(&self) -> bool {
        matches!(self.mode, Mode::Ground(_))
    }

    pub(crate) fn ride(&self) -> Option<Ride> {
        match self.mode {
            Mode::Riding(ride) | Mode::Glued(Some(ride)) => Some(ride),
            _ => None,
        }
    }

    pub fn machine(&self) -> Option<Machine> {
        self.ride().map(|ride| ride.machine)
    }

    pub fn has(&self, power: Power) -> bool {
        self.power.is_some_and(|(held, _)| held == power)
    }

    pub(crate) fn set_mode(&mut self, mode: Mode) {
        if self.mode != mode {
            (self.mode, self.age) = (mode, 0);
        }
    }

    /// The hero lets go of whatever held him up.
    fn fall(&mut self) {
        self.set_mode(Mode::Air);
        (self.floor, self.flight) = (None, Flight { from: self.feet.y, ..Flight::default() });
    }

    fn space<'a>(&self, cx: &'a StepContext, solids: &'a Solids) -> Space<'a> {
        let flies = self.machine().is_some_and(Machine::flies);
        // One who lost such a vehicle inside invisible blocks falls clear of them.
        let inside = || {
            cells_under(self.body())
                .cells()
                .any(|cell| cx.level_data.ground.get(cell) == Terrain::Invisible)
        };
        Space { passes_invisible: flies || inside(), ..cx.state.space(cx.level_data, solids) }
    }

    fn slide(&mut self, space: &Space, axis: IVec2, by: SubPx) -> Option<Stop> {
        let (step, stop) = space.slide(self.body(), axis, by);
        self.feet = self.feet + step;
        stop
    }

    /// Moves by the hero's speed and the wind, with no gravity. Returns what stopped him going
    /// down.
    fn drift(&mut self, space: &Space) -> Option<Stop> {
        if self.stride(space, self.speed.x + self.wind.x).is_some() {
            self.speed.x = SubPx::ZERO;
        }
        let down = self.speed.y + self.wind.y;
        self.floor = None;
        let stop = self.slide(space, IVec2::Y, down)?;
        self.speed.y = SubPx::ZERO;
        (down > SubPx::ZERO).then_some(stop)
    }

    fn face(&mut self, way: i32) {
        if way != 0 {
            self.facing = way;
        }
    }

    fn intent(&mut self, held: Input, cx: &StepContext) -> Intent {
        let pressed = held.since(std::mem::replace(&mut self.held, held));
        self.jump_buffer = match pressed.holds(Button::JUMP) {
            true => cx.level_data.constants.jump_buffer as u8 + 1,
            false => self.jump_buffer.saturating_sub(1),
        };
        let sideways = if self.inverted > 0 { -held.sideways() } else { held.sideways() };
        Intent { held, pressed, way: IVec2::new(sideways, held.downward()) }
    }

    pub(crate) fn step(&mut self, input: Input, cx: &mut StepContext) {
        const TAKES: Ticks = secs(0.7);
        /// What each press of Jump takes off the hero's time in a rival's glue.
        const STRUGGLE: Ticks = secs(0.3);
        let intent = self.intent(input, cx);
        (self.before, self.age) = (self.feet, self.age.saturating_add(1));
        let near = cx.state.near(cx.level_data, self.feet);
        let mut solids = cx.state.solids(cx.level_data, &near, self.feet);
        self.wear_off(cx, &solids);
        self.be_carried(cx, &solids);
        self.tend_agility(intent, cx);
        match self.mode {
            Mode::Ground(_) | Mode::Air => self.go_on_foot(intent, cx, &mut solids),
            Mode::Dashing => self.dash(intent, cx, &solids),
            Mode::Hang => self.hang(intent, cx, &solids),
            Mode::Climb => self.climb(intent, cx, &solids),
            Mode::Float | Mode::Swim => self.swim(intent, cx, &solids),
            Mode::Riding(ride) => self.drive(ride, intent, cx, &mut solids),
            Mode::Balloon => self.float_up(intent, cx, &solids),
            Mode::Glued(ride) if self.age >= secs(cx.level_data.tuning.times.glued) => {
                self.set_mode(ride.map_or(Mode::Air, Mode::Riding));
                // Long enough to get out of the line of fire.
                self.safe = secs(1.0);
            }
            Mode::Taking(power) if self.age >= TAKES => {
                self.empower(power, cx);
                self.set_mode(Mode::Ground(Stance::Idle));
            }
            Mode::Glued(_) if cx.level_data.company == Company::Battle => {
                self.age += STRUGGLE * Ticks::from(intent.pressed.holds(Button::JUMP));
            }
            Mode::Glued(_) | Mode::Taking(_) | Mode::Leaving(_) => {}
            Mode::Teleporting(to) => self.teleport(to, cx),
            Mode::Dying(_) | Mode::Returning => self.pass_away(cx),
            Mode::Won => self.come_down(intent, cx, &solids),
        }
        self.coyote_time = if self.floor.is_some() {
            cx.level_data.constants.coyote_time as u8 + 2
        } else {
            self.coyote_time.saturating_sub(1)
        };
        self.wind = Pos::ZERO;
        if self.is_present() {
            self.touch_terrain(cx);
        }
        let level_data = cx.level_data;
        for id in &near {
            if self.is_present() && !cx.state.is_gone(*id) {
                level_data.entity(*id).touch(*id, self, cx);
            }
        }
        if self.is_present() {
            self.act(intent, cx, &near, &solids);
            self.remember_safety(cx, &near);
        }
    }
}
