//! How the hero is drawn.

use super::act::BEAMS;
use super::harm::RETURNS;
use super::{Harm, Hero, Mode, Power, Stance};
use crate::base::math::{Motion, Pos, SubPx, Ticks, wave};
use crate::games::platformer::objects::Machine;
use crate::games::platformer::secs;
use crate::games::platformer::sim::collide::{Stop, box_of, cell_of};
use crate::games::platformer::sim::entity::{DrawContext, over_cell};
use crate::model::terrain::{CELL, Terrain, TerrainGrid};
use crate::scene::{Color, Frame, Scene, Sprite};
use glam::{IVec2, Vec2, vec2};

/// A power flickers for this long before it ends.
const FLICKERS: Ticks = secs(3.0);

impl Hero {
    /// The hero's picture, and its frame if that does not simply follow the clock.
    pub fn pose(&self) -> (&'static str, Option<u32>) {
        let once = |lasts: Ticks| Some(self.age.min(lasts) * 4 / lasts);
        let while_moving = (self.speed == Pos::ZERO).then_some(0);
        match self.mode {
            // Slowly, since it goes from light to dark.
            Mode::Dying(Harm::Shock) => ("hero_shocked", Some(self.age / 20 % 4)),
            Mode::Dying(Harm::Drowning) => ("hero_drown", None),
            Mode::Dying(_) => ("hero_die", once(28)),
            Mode::Returning => ("hero_return", once(RETURNS)),
            Mode::Teleporting(_) => (
                "hero_teleport",
                Some(self.age.min((2 * BEAMS).saturating_sub(self.age)) * 4 / BEAMS),
            ),
            Mode::Won => ("hero_win", None),
            Mode::Leaving(_) => ("hero_teleport", Some(self.age.min(BEAMS) * 4 / BEAMS)),
            Mode::Glued(None) => ("hero_glued", None),
            Mode::Riding(ride) | Mode::Glued(Some(ride)) => match ride.machine {
                Machine::Helicopter => ("hero_helicopter", None),
                Machine::Jeep => ("hero_jeep", while_moving),
                Machine::Tank => ("hero_tank", while_moving),
                Machine::Hovercraft => ("hero_hovercraft", None),
                Machine::Skateboard => ("hero_skateboard", while_moving),
            },
            Mode::Balloon => ("hero_balloon", None),
            Mode::Taking(Power::Lollipop) => ("hero_eat", None),
            Mode::Taking(Power::Cloud) => ("hero_drink", None),
            Mode::Taking(_) => ("hero_charge", None),
            _ if self.flat > 0 => ("hero_flat", while_moving),
            _ if self.has(Power::Cloud) => ("hero_cloud", None),
            _ if self.agility.is_hurt => ("hero_hurt", None),
            Mode::Dashing => ("hero_dash", None),
            Mode::Ground(_) | Mode::Air if let Some(frame) = self.attack.swing() => {
                ("hero_attack", Some(frame))
            }
            Mode::Air if self.agility.is_sliding => ("hero_wall_slide", None),
            Mode::Air if let Some(frame) = self.agility.somersault() => {
                ("hero_air_jump", Some(frame))
            }
            Mode::Hang => ("hero_hang", while_moving),
            Mode::Climb => ("hero_climb", while_moving),
            Mode::Float => ("hero_float", None),
            Mode::Swim => ("hero_swim", None),
            Mode::Air if self.speed.y >= SubPx::ZERO => ("hero_fall", None),
            Mode::Air if self.age < 8 => ("hero_takeoff", Some(self.age / 4)),
            Mode::Air => ("hero_rise", None),
            Mode::Ground(stance) => match stance {
                // The last frame is a blink, which is left out of two breaths in three.
                Stance::Idle => (
                    "hero_idle",
                    Some(self.age / 12 % 16).map(|step| if step == 15 { 5 } else { step % 5 }),
                ),
                Stance::Walk => ("hero_walk", None),
                Stance::Turn => ("hero_turn", Some(self.age / 4)),
                Stance::Land => ("hero_land", Some(self.age / 4)),
                Stance::LookUp => ("hero_look_up", None),
                Stance::Duck => ("hero_duck", None),
                Stance::Vertigo => ("hero_vertigo", None),
                Stance::Push => ("hero_push", None),
                Stance::Pull => ("hero_pull", None),
            },
        }
    }

    /// A swing and a somersault begin in the middle of a mode, and their clips with them.
    fn pose_age(&self) -> Ticks {
        let is_free = matches!(self.mode, Mode::Ground(_) | Mode::Air);
        let action = self.attack.swing_age().or(self.agility.somersault_age());
        action.filter(|_| is_free).unwrap_or(self.age)
    }

    /// The hero's box stands on a slope by one corner. This is how far his feet are then above it,
    /// and the way that it rises.
    fn on_slope(&self, ground: &TerrainGrid) -> Option<(f32, f32)> {
        let (cell, feet) = (cell_of(self.feet), self.feet.px());
        let along = |cell: IVec2| match ground.get(cell) {
            Terrain::Slope(slope) if slope.bottom => {
                let whole = box_of(cell).rect();
                let face = whole.max.y - CELL * slope.thickness((feet.x - whole.min.x) / CELL);
                Some((face - feet.y, slope.corner().x as f32 / slope.run() as f32))
            }
            _ => None,
        };
        let toe =
            |side: i32| ground.get(cell_of(self.feet + Pos::across(self.size.half_width * side)));
        let at_its_foot = || {
            let side = [-1, 1].into_iter().find(|side| matches!(toe(*side), Terrain::Slope(_)))?;
            Some((box_of(cell).max.y.px() - feet.y, side as f32 / 2.0))
        };
        let found = along(cell).or_else(|| along(cell + IVec2::Y)).or_else(at_its_foot);
        found.filter(|(gap, _)| {
            self.floor == Some(Stop::Terrain) && *gap <= self.size.half_width.px() + 0.5
        })
    }

    pub(crate) fn draw(&self, ground: &TerrainGrid, cx: &DrawContext, scene: &mut Scene) {
        let (sink, rise) = self.on_slope(ground).unwrap_or_default();
        let mut feet =
            Motion { before: self.before, now: self.feet }.blend(cx.blend) + vec2(0.0, sink);
        let (age, clock) = (self.age as f32 + cx.blend, scene.clock);
        let mut opacity = if self.safe / 5 % 2 == 1 { 0.45 } else { 1.0 };
        match self.mode {
            Mode::Dying(harm) => {
                opacity = (6.0 - age / 12.0).clamp(0.0, 1.0);
                if matches!(harm, Harm::Lava | Harm::Drowning | Harm::Tentacle) {
                    feet.y += age * 0.4;
                }
            }
            Mode::Leaving(_) => opacity = (1.0 - age / BEAMS as f32).max(0.0),
            Mode::Float => feet.y += 1.5 * wave(clock / 70.0),
            _ => {}
        }
        let middle = feet - vec2(0.0, 25.0);
        let shown = self
            .power
            .filter(|(_, left)| *left > FLICKERS || left / 12 % 2 == 0)
            .map(|(power, _)| power);
        match shown {
            Some(Power::Lollipop) => {
                scene.add(Sprite::glow(middle, 130.0, Color::hex(0xff8fd0).faded(0.7)))
            }
            Some(Power::Charge) => {
                scene.add(Sprite::glow(middle, 250.0, Color::SKY.faded(0.6)));
                for pulse in [0.0, 0.5] {
                    let out = (clock / 40.0 + pulse).fract();
                    let ring = Sprite { additive: true, ..Sprite::named("ring", middle, 170.0) };
                    scene.add(Sprite {
                        scale: Vec2::splat(0.4 + 0.6 * out),
                        color: Color::SKY.faded(1.0 - out),
                        ..ring
                    });
                }
            }
            Some(Power::Cloud) => opacity *= 0.7,
            _ => {}
        }
        let facing = self.facing as f32;
        if self.inventory.skateboard.is_some() && self.is_present() {
            let board = over_cell("ride_skateboard", middle + vec2(2.0 * facing, 0.0));
            scene.add(Sprite { angle: 1.45 * facing, scale: Vec2::splat(0.8), ..board });
        }
        let angle = match self.machine() {
            Some(Machine::Helicopter) => self.speed.x.px() * 0.04,
            Some(_) => -rise * 0.7,
            None => 0.0,
        };
        let (picture, frame) = self.pose();
        scene.add(Sprite {
            picture: self.player.dress(picture),
            scale: vec2(facing, 1.0),
            angle,
            frame: Frame::Pose { still: frame, age: self.pose_age() },
            color: Color::WHITE.faded(opacity),
            ..over_cell(picture, feet + Vec2::from_angle(angle).rotate(vec2(0.0, -CELL / 2.0)))
        });
        if matches!(self.mode, Mode::Glued(Some(_))) {
            scene.add(Sprite::named("foe_glue", middle, 2.0 * CELL));
        }
        if shown == Some(Power::Shield) {
            scene.add(Sprite {
                scale: Vec2::splat(1.05 + 0.04 * wave(clock / 40.0)),
                ..over_cell("fx_bubble", middle)
            });
        }
        if self.inverted > 0 {
            let orbit = vec2(16.0 * wave(clock / 50.0), -48.0);
            scene.add(Sprite::named("item_inverter", middle + orbit, 30.0));
        }
    }
}
