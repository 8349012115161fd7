//! Random inputs on random levels.

use super::*;
use crate::base::grid::{Area, Turn};
use crate::base::rng::Rng;
use crate::games::platformer::sim::collide::{cells_under, shapes};
use crate::model::terrain::Slope;
use crate::scene::Scene;
use crate::sim::input::Input;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn any_gentle_slope(rng: &mut Rng) -> Terrain {
    let ramp = Vec::from_iter(Slope::ramp(rng.one_in(2), 2 << rng.below(2)));
    let floor = Terrain::Slope(*rng.pick(&ramp).unwrap());
    if rng.one_in(4) { floor.turned(Turn::FlipDown) } else { floor }
}

pub fn random_level(rng: &mut Rng) -> Level {
    let size = ivec2(6 + rng.below(14) as i32, 5 + rng.below(8) as i32);
    let mut level = draw(&["@"], &[]);
    level.terrain = TerrainGrid::new(size);
    let crowding = 2 + rng.below(6);
    for cell in level.terrain.area().cells().skip(1) {
        let terrain = match rng.below(8) {
            _ if cell.y == size.y - 1 => Terrain::Solid,
            _ if !rng.one_in(crowding) => Terrain::Air,
            1 => any_gentle_slope(rng),
            0 => Terrain::part(rng.below(0x1_0000) as u16),
            _ => rng.pick(&Terrain::LEGEND).unwrap().0,
        };
        level.terrain.set(cell, terrain);
    }
    let presets = Object::presets(&game::Game::new(Kind::Platformer, "").tuning);
    let mut ids = Vec::new();
    for _ in 0..rng.below(40) {
        let mut object = if rng.one_in(5) {
            Crate::default().into()
        } else {
            rng.pick(&presets).unwrap().object.clone()
        };
        let cell = ivec2(rng.below(size.x as u32) as i32, rng.below(size.y as u32) as i32);
        object.transform_to(cell);
        if let Some(other) = rng.pick(&ids) {
            object.toggle_link(*other);
        }
        object.set_tip(
            vec2(rng.between(0.0, size.x as f32), rng.between(0.0, size.y as f32)) * CELL,
            Kind::Platformer.default_tuning(),
        );
        if cell != IVec2::ZERO && object.get::<Start>().is_none() {
            ids.push(Id::random(rng));
            level.objects.insert(ids[ids.len() - 1], object);
        }
    }
    level
}

/// Each held for a while, as a player's are.
pub fn random_inputs(rng: &mut Rng) -> impl Iterator<Item = Input> {
    let held = move || {
        let input = Kind::Platformer.buttons().iter().copied().filter(|_| rng.one_in(3)).collect();
        std::iter::repeat_n(input, 1 + rng.below(40) as usize)
    };
    std::iter::repeat_with(held).flatten()
}

/// Each combination of abilities comes up by its number, with any hit box half the time.
fn hero_number(number: u64, rng: &mut Rng) -> HeroTuning {
    let (has, mut hero) = (|bit: u32| number >> bit & 1 == 1, HeroTuning::default());
    if rng.one_in(3) {
        crate::games::random_fields::vary(&mut hero, 2, rng);
    }
    let mut side = || *rng.pick(&[32.0, 192.0, 64.0, 33.0, 50.0, 100.0, 150.0]).unwrap();
    HeroTuning {
        air_jumps: 2 * u32::from(has(0)),
        wall_jump: has(1),
        dash: has(2),
        stomp: has(3),
        hit_points: 1 + 2 * u32::from(has(4)),
        melee: has(5),
        weapon: has(6).then_some(Id::named("gun")),
        hit_box: if has(7) { vec2(side(), side()) } else { HeroTuning::default().hit_box },
        ..hero
    }
}

#[test]
fn with_any_abilities_and_hit_box_the_hero_is_never_inside_a_wall_and_nothing_panics() {
    for number in 0..4 * 256 {
        let rng = &mut Rng::new(number);
        let (mut level, mut tuning) = (
            random_level(rng),
            Tuning { hero: hero_number(number, rng), spare_lives: 10, ..Tuning::default() },
        );
        tuning.weapons.insert(Id::named("gun"), hero_weapon());
        // Room for the largest hero to begin in.
        let start = level.all::<Start>().map(|(id, _)| id).next().unwrap();
        level.objects.get_mut(start).unwrap().transform_to(ivec2(1, 2));
        Area::at(IVec2::ZERO, IVec2::splat(3))
            .cells()
            .for_each(|cell| level.terrain.set(cell, Terrain::Air));
        if let Err(fault) = play_at_random(&level, tuning, rng) {
            panic!("hero {number}: {fault}");
        }
    }
}

fn play_at_random(level: &Level, tuning: Tuning, rng: &mut Rng) -> Result<(), String> {
    let machine = *rng.pick(&Machine::ALL).unwrap();
    let outfit = Loadout {
        rides: rng.one_in(3),
        machine,
        dynamite: 2,
        glue: 5,
        mines: 2,
        keys: 1,
        invincible: rng.one_in(3),
        ..Loadout::default()
    };
    let mut run = Run::of(level, tuning, outfit);
    for (tick, input) in random_inputs(rng).take(2000).enumerate() {
        run.world.step(&[input], &mut Events::default());
        let (body, mut walled) = (run.hero().body(), false);
        // One who is stung or shot down within invisible blocks falls clear of them.
        for cell in
            cells_under(body).cells().filter(|cell| level.terrain.get(*cell) != Terrain::Invisible)
        {
            shapes(level.terrain.get(cell), cell, |shape| walled |= shape.overlaps(body));
        }
        if walled {
            return Err(format!("in a wall at tick {tick}: {:?}", run.hero()));
        }
        if tick % 200 == 0 {
            let mut scene = Scene::new(VIEW, 0.0);
            run.world.draw(0.5, &mut scene);
            run.world.draw_display(&|_| String::new(), &mut scene);
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_hero_is_never_inside_a_wall_and_nothing_panics(seed: u64) {
        let rng = &mut Rng::new(seed);
        let (level, movement) = (random_level(rng), if rng.one_in(2) { Movement::classic() } else { Movement::default() });
        let played = play_at_random(&level, Tuning { movement, spare_lives: 10, ..Tuning::default() }, rng);
        prop_assert_eq!(played, Ok(()));
    }
}
