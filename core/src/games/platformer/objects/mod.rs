//! Everything that can be placed in a level, one file for each kind.

mod bomb;
mod checkpoint;
mod conveyor;
mod crates;
mod creature;
mod crusher;
mod door;
mod drip;
mod electricity;
mod fan;
mod gate;
mod glue_gun;
mod goal;
mod homing_bomb;
mod instance;
mod key;
mod lift;
mod marker;
mod personal_bomb;
mod pickup;
mod portal;
mod room;
mod saw;
mod sign;
mod start;
mod switch;
mod teleporter;
mod tentacle;
mod treasure;
mod vehicle;

pub use bomb::Bomb;
pub use checkpoint::Checkpoint;
pub use conveyor::{Conveyor, Drag};
pub use crates::Crate;
pub(super) use crates::shove;
pub use creature::{Creature, Species};
pub use crusher::Crusher;
pub use door::{Door, Lock};
pub use drip::Drip;
pub use electricity::Electricity;
pub use fan::{Blows, Fan};
pub use gate::Gate;
pub use goal::Goal;
pub use homing_bomb::HomingBomb;
pub use instance::Instance;
pub use key::{Colour, Key};
pub use lift::Lift;
pub use marker::Marker;
pub use personal_bomb::PersonalBomb;
pub use pickup::{Gift, Pickup};
pub use portal::Portal;
pub use room::{Room, Zone};
pub use saw::Saw;
pub use sign::Sign;
pub use start::Start;
pub(crate) use switch::toggle_mechanism;

pub use switch::Switch;
pub use teleporter::Teleporter;
pub use tentacle::Tentacle;
pub use treasure::Treasure;
pub use vehicle::{Machine, Vehicle};

/// What nearly every kind's file needs.
mod kit {
    pub use crate::base::math::{HitBox, Pos, SubPx, Ticks, wave};
    pub use crate::games::platformer::sim::effect::{Ability, Effect, Gain, Opener};
    pub use crate::games::platformer::sim::entity::*;
    pub use crate::games::platformer::sim::hero::{Harm, Hero};
    pub use crate::games::platformer::sim::level_state::{
        Displacement, EntityState, LevelState, StepContext,
    };
    pub(super) use crate::games::platformer::{cells, pace, secs};
    pub use crate::model::check::Report;
    pub use crate::model::game::Tuning;
    pub use crate::model::object::{Context, MOST_CELLS, ObjectKind, Placed, Preset};
    pub(super) use crate::model::terrain::CELL;
    pub use crate::scene::{Color, Scene, Sprite};
    pub use crate::schema::{Fields, Pair, Range, range, ticks};
    pub use crate::sim::event::EventKind;
    pub use glam::{IVec2, Vec2, vec2};

    pub const LENGTH: Range = range(1.0, MOST_CELLS, "cells");
    pub const AHEAD: Range = ticks(0, 3600);
    /// The middle of the first cell, where an object is until it is placed.
    pub const FIRST: Vec2 = Vec2::splat(CELL / 2.0);
    /// Above a cell's middle: where a word about it is shown.
    pub const OVERHEAD: Vec2 = vec2(0.0, -CELL);

    /// Grows a box so that one who stands on it is in it.
    pub const UNDERFOOT: Pos = Pos::whole(0, 1);

    /// A length in pixels as a whole number of cells, within [`LENGTH`].
    pub fn length_of(px: f32) -> u32 {
        (px / CELL).round().clamp(LENGTH.min, LENGTH.max) as u32
    }

    /// Something to collect, bobbing in a soft light. Neighbours bob in a wave.
    pub fn draw_gift(sprite: Sprite, light: Color, scene: &mut Scene) {
        let at = sprite.at + vec2(0.0, 3.0 * wave(scene.clock / 90.0 + sprite.at.x / 512.0));
        scene.add(Sprite::glow(at, 84.0, light.faded(0.35)));
        scene.add(Sprite { at, ..sprite });
    }

    /// A door or a gate is thinner than its cells.
    pub fn leaf_of(body: HitBox) -> HitBox {
        body.grown(Pos::whole(-16, 0))
    }

    /// Folds a door or a gate up into its lintel, of which a little stays in sight. `top` is its
    /// top cell when it is shut. Returns the middle of its lowest.
    pub fn draw_folded(top: Sprite, height: u32, shut: f32, scene: &mut Scene) -> Vec2 {
        let share = shut.max(0.12 / height as f32);
        let at = |cell: u32| top.at + vec2(0.0, ((cell as f32 + 0.5) * share - 0.5) * CELL);
        for cell in 0..height {
            scene.add(Sprite { at: at(cell), scale: vec2(1.0, 1.01 * share), ..top.clone() });
        }
        at(height.saturating_sub(1))
    }

    /// Where one stands in the cell that has this middle.
    pub fn floor_of(at: Vec2) -> Pos {
        Pos::from_px(at) + Pos::down(cells(0.5))
    }

    /// The part of a cell in which something is collected.
    #[inline]
    pub fn within_grasp(at: Vec2) -> HitBox {
        box_at(at, 44, 48)
    }
}
