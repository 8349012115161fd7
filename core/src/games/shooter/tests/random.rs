//! Random stages, with every field of their waves, weapons and rules in use.

use super::*;
use crate::base::format::{Stored, from_ron, to_ron};
use crate::base::rng::Rng;
use crate::games::random_fields::{grow, link, vary};
use crate::model::path::Point;
use crate::schema::{Fields, ValueMut};
use crate::sim::simulation::{self, World};

fn random_stage(rng: &mut Rng) -> Plan {
    let mut plan = room();
    for _ in 0..3 {
        let point = |_| Point::smooth(vec2(rng.between(-99.0, 899.0), rng.between(-99.0, 699.0)));
        plan = plan.with(Path::through(Vec::from_iter((0..3).map(point))));
    }
    for _ in 0..5 {
        let all: [Object; 4] = [
            Formation::default().into(),
            Formation::default().into(),
            Boss::default().into(),
            MiniBoss::default().into(),
        ];
        plan = plan.with(rng.pick(&all).unwrap().clone());
    }
    let (level, tuning) = plan.files();
    let mut scramble = |fields: &mut dyn Fields| {
        grow(ValueMut::Group(fields), 3, rng);
        vary(fields, 4, rng);
        link(fields, &tuning, &level, rng);
    };
    plan.objects.iter_mut().for_each(|(_, object)| scramble(&mut **object));
    plan.tuning.weapons.values_mut().for_each(|weapon| scramble(weapon));
    plan.tuning.enemies.values_mut().for_each(|enemy| scramble(enemy));
    scramble(&mut plan.tuning.hero);
    scramble(&mut plan.room);
    plan
}

#[test]
fn random_stages_are_saved_checked_previewed_and_played_alike_after_a_rollback() {
    let mut under_fire = 0;
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let plan = random_stage(rng);
        let (level, tuning) = plan.files();
        assert_eq!(Level::from_bytes("", level.to_text().as_bytes()).unwrap(), level);
        assert_eq!(from_ron::<game::Tuning>("", &to_ron(&tuning, 3)).unwrap(), tuning);
        plan.problems();
        let mut setup = Setup { invincible: rng.one_in(2), ..Setup::seeded(seed) };
        setup.outfit.players = 1 + u32::from(rng.one_in(4));
        let buttons =
            [Button::LEFT, Button::RIGHT, Button::UP, FIRE_BUTTON, FOCUS_BUTTON, BOMB_BUTTON];
        let held = |_| Input::from_iter(buttons.into_iter().filter(|_| rng.one_in(3)));
        let inputs = Vec::from_iter((0..30).map(held));
        let play = |world: &mut World, ticks: std::ops::Range<usize>| {
            for tick in ticks.map(|tick| tick / 10) {
                world.step(&[inputs[tick], inputs[29 - tick]], &mut Events::default());
            }
            let mut scene = Scene::new(level.size(), 0.0);
            world.draw(0.5, &mut scene);
            world.draw_display(&|_| String::new(), &mut scene);
            let has_bullets = scene.items.iter().any(|item| matches!(item, Item::Swarm { .. }));
            (world.digest(), world.checksum(), has_bullets)
        };
        let mut world = simulation::start(&level, &tuning, &setup);
        world.clone().preview_until(200);
        play(&mut world, 0..100);
        let mut snapshot = world.clone();
        let straight = play(&mut world, 100..300);
        assert_eq!(play(&mut snapshot, 100..300), straight, "seed {seed}");
        under_fire += usize::from(straight.2);
    }
    assert!(under_fire > 30, "{under_fire}");
}
