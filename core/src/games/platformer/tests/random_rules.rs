//! Random kinds and rules, made from nothing but their description.

use super::cast::{tuning_with, with_rules};
use super::random::{random_inputs, random_level};
use super::solving::solve;
use super::*;
use crate::base::format::{Stored, from_ron, to_ron};
use crate::base::rng::Rng;
use crate::games::platformer::kinds::EntityKind;
use crate::games::random_fields::{grow, link, vary};
use crate::model::check;
use crate::scene::Scene;
use crate::schema::ValueMut;
use crate::sim::simulation::{self, World};
use crate::sim::solver::Solver;

fn random_game(rng: &mut Rng) -> (Level, game::Tuning) {
    const IDS: [&str; 4] = ["k0", "k1", "k2", "k3"];
    let (mut level, mut tuning) = (with_rules(random_level(rng), ""), tuning_with(""));
    tuning.kinds = tuning.kinds.only(|_, _| rng.one_in(8));
    tuning.kinds.extend(IDS.map(|id| (Id::named(id), EntityKind::default())));
    (tuning.endless_lives, tuning.hero.melee) = (rng.one_in(2), rng.one_in(2));
    tuning.awake_within = Vec2::splat(*rng.pick(&[4.0, 16.0]).unwrap());
    let size = level.terrain.size();
    let mut place = |mut object: Object, rng: &mut Rng| {
        object.transform_to(size.map(|side| rng.below(side as u32) as i32));
        object.toggle_link(*rng.pick(&level.objects.ids()).unwrap());
        level.objects.insert(Id::random(rng), object);
    };
    place(Goal::default().into(), rng);
    for _ in 0..rng.below(10) {
        place(Instance::of(*rng.pick(&tuning.kinds.ids()).unwrap()).into(), rng);
    }
    let names = game::Tuning::Platformer(tuning.clone());
    for kind in IDS.map(Id::named) {
        let kind = tuning.kinds.get_mut(kind).unwrap();
        grow(ValueMut::Group(kind), 4, rng);
        vary(kind, 3, rng);
        link(kind, &names, &level, rng);
    }
    let mut settings: PlatformerSettings =
        level.settings.get::<PlatformerSettings>().unwrap().clone();
    grow(ValueMut::Group(&mut settings.logic), 3, rng);
    link(&mut settings.logic, &names, &level, rng);
    level.settings = Settings::Platformer(settings);
    (level, game::Tuning::Platformer(tuning))
}

#[test]
fn random_rules_are_saved_checked_and_played_alike_after_a_rollback() {
    let mut fired = 0;
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let (level, tuning) = random_game(rng);
        assert_eq!(Level::from_bytes("", level.to_text().as_bytes()).unwrap(), level);
        assert_eq!(from_ron::<game::Tuning>("", &to_ron(&tuning, 3)).unwrap(), tuning);
        check::level(&level, &tuning, &|_, _| true);
        let game = game::Game { tuning: tuning.clone(), ..game::Game::new(Kind::Platformer, "") };
        game.check_levels([("a.ron".into(), level.clone().into())].into());
        let mut setup = Setup::seeded(seed);
        setup.outfit.players = 1 + u32::from(rng.one_in(4));
        let inputs = Vec::from_iter(random_inputs(rng).take(600));
        let mut play = |world: &mut World, ticks: std::ops::Range<usize>| {
            let mut events = Events::default();
            ticks.for_each(|tick| world.step(&[inputs[tick], inputs[599 - tick]], &mut events));
            fired += events
                .0
                .iter()
                .filter(|it| matches!(it.kind, crate::sim::event::EventKind::Rule(_)))
                .count();
            let mut scene = Scene::new(VIEW, 0.0);
            world.draw(0.5, &mut scene);
            world.draw_display(&|_| String::new(), &mut scene);
            (world.digest(), world.checksum())
        };
        let mut world = simulation::start(&level, &tuning, &setup);
        play(&mut world, 0..200);
        let mut snapshot = world.clone();
        let straight = play(&mut world, 200..600);
        assert_eq!(play(&mut snapshot, 200..600), straight, "seed {seed}");
        assert_eq!(
            play(&mut simulation::start(&level, &tuning, &setup), 0..600),
            straight,
            "seed {seed}"
        );
    }
    assert!(fired > 10_000, "{fired}");
}

#[test]
fn no_level_of_random_rules_that_is_called_impossible_is_won() {
    let (mut refuted, mut won) = (0, 0);
    for seed in 0..600 {
        let (mut level, tuning) = random_game(&mut Rng::new(seed));
        // A wall, with a door in it that only a rule might open, so that many cannot be won.
        (0..level.terrain.size().y).for_each(|y| level.terrain.set(ivec2(4, y), Terrain::Solid));
        level.terrain.set(ivec2(4, level.terrain.size().y - 2), Terrain::Air);
        let mut door = super::cast::door();
        door.transform_to(ivec2(4, level.terrain.size().y - 2));
        let others =
            level.objects.only(|_, it| it.get::<Start>().is_none() && it.get::<Goal>().is_none());
        level.objects.insert(others.ids().first().copied().unwrap_or(Id::named("door")), door);
        let is_refuted = Solver::new(&level, &tuning).refute(&mut || true).is_some();
        let is_won = (is_refuted || seed % 10 == 0) && solve(&level, &tuning, 6).is_some();
        assert!(!(is_refuted && is_won), "seed {seed}");
        (refuted, won) = (refuted + usize::from(is_refuted), won + usize::from(is_won));
    }
    assert!(refuted > 20 && won > 5, "{refuted} refuted, {won} won");
}
