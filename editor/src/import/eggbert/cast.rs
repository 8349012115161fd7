//! The original's objects, as ours.

use super::{AREA, Mission, Mover, cell_of};
use triptych_core::base::id::Id;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::objects::*;
use triptych_core::games::registry::Object;
use triptych_core::model::level::Level;
use triptych_core::model::path::{End, Path, Point};
use triptych_core::model::patrol::Patrol;
use triptych_core::model::terrain::{CELL, CELLS, Terrain};
use triptych_core::sim::multiplayer::Player;
use triptych_core::{IVec2, Vec2};

/// Our ticks in one of its own, and how many of those it takes to turn round.
const TICK: i32 = 3;
const TURNS_IN: i32 = 2;

fn middle(corner: IVec2) -> Vec2 {
    corner.as_vec2() + CELL / 2.0
}

/// There and back in the same times. If those differ, each end is given twice, once for each pace.
fn path(mover: &Mover) -> Path {
    let [a, b] = mover.ends.map(middle);
    let [out, back] =
        mover.trips.map(|ticks| a.distance(b) / (ticks.clamp(1, 30_000) * TICK) as f32);
    let speed = out.clamp(0.05, 200.0);
    let end = |at, wait: i32| Point {
        wait: ((wait.clamp(0, 11_000) + TURNS_IN) * TICK) as u32,
        fire: matches!(mover.kind, 32 | 33),
        ..Point::corner(at)
    };
    let mut points = vec![end(a, mover.waits[0]), end(b, mover.waits[1])];
    if out != back {
        let speed = (100.0 * back / speed).clamp(1.0, 2000.0);
        points.extend([b, a].map(|at| Point { speed, ..Point::corner(at) }));
    }
    Path { speed, closed: true, end: End::Loop, ..Path::through(points) }
}

fn object(mover: &Mover, patrol: Patrol) -> Option<Object> {
    let (at, exact) = (CELLS.centre(cell_of(mover.ends[0])), middle(mover.ends[0]));
    let creature = |species| {
        Creature { at: exact, species, patrol: patrol.clone(), ..Creature::default() }.into()
    };
    let lift = |drag, disguised| {
        Lift { at: exact, patrol: patrol.clone(), drag, disguised, ..Lift::default() }.into()
    };
    let vehicle = |machine| Vehicle { at, machine, ..Vehicle::default() }.into();
    let (gift, key) = (|gift| Pickup { at, gift }.into(), |colour| Key { at, colour }.into());
    Some(match mover.kind {
        1 => lift(Drag::None, mover.icon != 29),
        47 => lift(Drag::Right, false),
        48 => lift(Drag::Left, false),
        2 | 3 => Bomb { at, hanging: mover.kind == 3 }.into(),
        5 => Treasure { at }.into(),
        7 | 21 => Goal { at }.into(),
        12 => Crate { at: exact, disguised: !(32..=34).contains(&mover.icon) }.into(),
        4 => creature(Species::Bulldozer),
        16 => creature(Species::MovingBomb),
        17 => creature(Species::Fish),
        20 => creature(Species::Bird),
        32 => creature(Species::Helicopter),
        33 => creature(Species::Tank),
        44 => creature(Species::Wasp),
        54 => creature(Species::Slime),
        13 => vehicle(Machine::Helicopter),
        19 => vehicle(Machine::Jeep),
        24 => vehicle(Machine::Skateboard),
        28 => vehicle(Machine::Tank),
        46 => vehicle(Machine::Hovercraft),
        6 => gift(Gift::Egg),
        25 => gift(Gift::Shield),
        26 => gift(Gift::Lollipop),
        29 => gift(Gift::Glue),
        30 => gift(Gift::CloudDrink),
        31 => gift(Gift::PowerCharge),
        40 => gift(Gift::Inverter),
        55 => gift(Gift::Dynamite),
        49 => key(Colour::Red),
        50 => key(Colour::Green),
        51 => key(Colour::Blue),
        96 => HomingBomb { at, ..HomingBomb::default() }.into(),
        200..=203 => PersonalBomb { at, player: Player::ALL[mover.kind as usize - 200] }.into(),
        _ => return None,
    })
}

pub fn place(world: &Mission, level: &mut Level, warn: &mut dyn FnMut(String), rng: &mut Rng) {
    for mover in &world.objects {
        let [cell, far] = mover.ends.map(cell_of);
        let (moves, id) = (mover.ends[0] != mover.ends[1], Id::random(rng));
        let patrol = Patrol { path: moves.then_some(id), to: Vec2::ZERO, ..Patrol::default() };
        let name = format!("the object of type {} at ({}, {})", mover.kind, cell.x, cell.y);
        match object(mover, patrol) {
            _ if ![cell, far].iter().all(|end| AREA.grown(20).contains(*end)) => {
                warn(format!("{name} is left out: it is outside the level"))
            }
            None => warn(format!("{name} is left out: no such type is known")),
            Some(object) => {
                match object {
                    Object::Lift(_) | Object::Creature(_) if moves => {
                        level.objects.insert(id, path(mover).into())
                    }
                    _ if moves => warn(format!("{name} no longer moves")),
                    _ => {}
                }
                level.objects.insert(Id::random(rng), object);
            }
        }
    }
    let mut taken = Vec::new();
    for (&(corner, faces_left), player) in world.starts.iter().zip(Player::ALL) {
        let cell = cell_of(corner).clamp(AREA.min, AREA.max - 1);
        // Levels for one leave the other three wherever they happened to be.
        let wanted = !level.is_mission()
            && !taken.contains(&cell)
            && level.terrain.get(cell) == Terrain::Air;
        if player == Player::Yellow || wanted {
            level.objects.insert(
                Id::random(rng),
                Start { at: CELLS.centre(cell), player, faces_left }.into(),
            );
            taken.push(cell);
        }
    }
}
