//! The hero's jumps from a place, found by playing them.

use super::collide::cell_of;
use crate::base::math::{Pos, SubPx, Ticks};
use crate::games::platformer::{DASH_BUTTON, Hero, Mode, PlatformerWorld, Stance, secs};
use crate::model::terrain::CELLS;
use crate::sim::button::Button;
use crate::sim::event::Events;
use crate::sim::input::Input;
use glam::{IVec2, Vec2};

/// How far below the pointer a floor is looked for.
const LOOKS_DOWN: SubPx = crate::games::platformer::cells(3.0);
const FOLLOWED_FOR: Ticks = secs(2.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArcKind {
    Tapped,
    Held,
    /// With Up.
    High,
    /// Held, with each air jump at the top of the last.
    AirJumps,
    /// As that, and then a dash.
    Dash,
    /// Held, and off the first wall that it meets.
    WallJump,
}

pub struct JumpArc {
    pub kind: ArcKind,
    /// The hero's feet, tick by tick.
    pub feet: Vec<Vec2>,
    pub fatal: bool,
}

/// What is held in a tick of an arc, beside Left or Right.
fn buttons(kind: ArcKind, tick: Ticks, hero: &Hero, has_left_wall: bool) -> Input {
    let (jump, is_falling) =
        (Input::NONE.with(Button::JUMP), tick > 0 && hero.speed.y >= SubPx::ZERO);
    // A jump is let go for a tick, so that it can be pressed again.
    let again = if hero.held.holds(Button::JUMP) { Input::NONE } else { jump };
    let has_air_jump = hero.agility.air_jumps_spent < hero.abilities.air_jumps;
    match kind {
        ArcKind::Tapped if tick > 0 => Input::NONE,
        ArcKind::High if tick == 0 => jump.with(Button::UP),
        ArcKind::AirJumps | ArcKind::Dash if is_falling && has_air_jump => again,
        ArcKind::Dash if is_falling && !hero.agility.dash_spent => jump.with(DASH_BUTTON),
        ArcKind::WallJump if hero.agility.is_sliding && !has_left_wall => again,
        _ => jump,
    }
}

/// Each jump both ways at full speed, from the floor under a point, if there is one near.
pub fn jump_arcs(world: &PlatformerWorld, point: Vec2) -> Vec<JumpArc> {
    let (level_data, state) = (&**world.level_data, &world.state);
    let wanted = Pos::from_px(point);
    let column = Pos { x: wanted.x, ..world.hero().size.room_near(&level_data.ground, point) };
    let solids = state.solids(level_data, &state.near(level_data, column), column);
    let space = state.space(level_data, &solids);
    let place = [column, Pos::from_px(CELLS.centre(cell_of(column))) - Pos::whole(0, 32)];
    let mut floors = place
        .into_iter()
        .filter(|feet| space.is_free(world.hero().standing_at(*feet)))
        .filter_map(|feet| {
            let (drop, floor) = space.room(world.hero().standing_at(feet), IVec2::Y, LOOKS_DOWN);
            Some((feet + Pos::down(drop), floor?))
        });
    let near = |(feet, _): &(Pos, _)| {
        (feet.x - wanted.x).abs() < crate::games::platformer::cells(1.0)
            && (feet.y - wanted.y).abs() < crate::games::platformer::cells(4.0)
    };
    let Some((feet, floor)) = floors.next().filter(near) else { return Vec::new() };

    let jump = |kind: ArcKind, mut way: Button| {
        let (mut world, mut has_left_wall) = (world.clone(), false);
        let hero = &mut world.heroes[0];
        (hero.feet, hero.floor, hero.mode) = (feet, Some(floor), Mode::Ground(Stance::Walk));
        hero.speed = Pos::across(level_data.constants.walk * Input::NONE.with(way).sideways());
        let mut arc = JumpArc { kind, feet: vec![feet.px()], fatal: false };
        for tick in 0..FOLLOWED_FOR * (1 + Ticks::from(hero.abilities.air_jumps)) {
            let input = buttons(kind, tick, world.hero(), has_left_wall).with(way);
            world.advance(&[input], &mut Events::default());
            let hero = world.hero();
            arc.feet.push(hero.feet.px());
            arc.fatal = matches!(hero.mode, Mode::Dying(_));
            if hero.agility.thrown > 0 && !hero.agility.is_hurt {
                (has_left_wall, way) =
                    (true, if hero.facing < 0 { Button::LEFT } else { Button::RIGHT });
            }
            if !matches!(hero.mode, Mode::Air | Mode::Dashing) {
                break;
            }
        }
        (kind != ArcKind::WallJump || has_left_wall).then_some(arc)
    };
    let abilities = world.hero().abilities;
    // The longer ones come first, so that what they share with a plain jump is drawn over.
    let kinds = [
        (ArcKind::WallJump, abilities.wall_jump),
        (ArcKind::Dash, abilities.dash),
        (ArcKind::AirJumps, abilities.air_jumps > 0),
        (ArcKind::Tapped, true),
        (ArcKind::Held, true),
        (ArcKind::High, level_data.tuning.movement.high_jump),
    ];
    let kinds = kinds.into_iter().filter(|(_, has)| *has);
    kinds
        .flat_map(|(kind, _)| [Button::LEFT, Button::RIGHT].map(|way| jump(kind, way)))
        .flatten()
        .collect()
}
