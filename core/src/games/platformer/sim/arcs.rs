//! The hero's jumps from a place, found by playing them.

use super::collide::cell_of;
use crate::base::math::{Pos, SubPx, Ticks};
use crate::games::platformer::{Hero, Mode, PlatformerWorld, secs};
use crate::model::terrain::CELLS;
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use glam::{IVec2, Vec2};

/// How far below the pointer a floor is looked for.
const LOOKS_DOWN: SubPx = crate::games::platformer::cells(3.0);
const FOLLOWED_FOR: Ticks = secs(2.0);

pub struct JumpArc {
    /// 0 tapped, 1 held, 2 with Up.
    pub kind: usize,
    /// The hero's feet, tick by tick.
    pub feet: Vec<Vec2>,
    pub fatal: bool,
}

/// Each jump both ways at full speed, from the floor under a point, if there is one near.
pub fn jump_arcs(world: &PlatformerWorld, point: Vec2) -> Vec<JumpArc> {
    let (level_data, state) = (&**world.level_data, &world.state);
    let wanted = Pos::from_px(point);
    let column = Pos { x: wanted.x, ..Hero::room_near(&level_data.ground, point) };
    let solids = state.solids(level_data, &state.near(level_data, column));
    let space = state.space(level_data, &solids);
    let place = [column, Pos::from_px(CELLS.centre(cell_of(column))) - Pos::whole(0, 32)];
    let mut floors = place
        .into_iter()
        .filter(|feet| space.is_free(Hero::standing_at(*feet)))
        .filter_map(|feet| {
            let (drop, floor) = space.room(Hero::standing_at(feet), IVec2::Y, LOOKS_DOWN);
            Some((feet + Pos::down(drop), floor?))
        });
    let near = |(feet, _): &(Pos, _)| {
        (feet.x - wanted.x).abs() < crate::games::platformer::cells(1.0)
            && (feet.y - wanted.y).abs() < crate::games::platformer::cells(4.0)
    };
    let Some((feet, floor)) = floors.next().filter(near) else { return Vec::new() };

    let jump = |kind: usize, way: Button| {
        let (mut world, running) = (world.clone(), Input::NONE.with(way));
        let hero = &mut world.heroes[0];
        (hero.feet, hero.floor, hero.mode) =
            (feet, Some(floor), Mode::Ground(crate::games::platformer::Stance::Walk));
        hero.speed = Pos::across(level_data.constants.walk * running.sideways());
        let mut arc = JumpArc { kind, feet: vec![feet.px()], fatal: false };
        for tick in 0..FOLLOWED_FOR {
            let input = match kind {
                0 if tick > 0 => running,
                2 if tick == 0 => running.with(Button::JUMP).with(Button::UP),
                _ => running.with(Button::JUMP),
            };
            world.advance(&[input], &mut Events::default());
            arc.feet.push(world.hero().feet.px());
            arc.fatal = matches!(world.hero().mode, Mode::Dying(_));
            if world.hero().mode != Mode::Air {
                break;
            }
        }
        arc
    };
    let kinds = 0..2 + usize::from(level_data.tuning.movement.high_jump);
    kinds.flat_map(|kind| [Button::LEFT, Button::RIGHT].map(|way| jump(kind, way))).collect()
}
