//! Looking at any moment of a run, taking it over, and playing it again after an edit.

use std::sync::Arc;
use triptych_core::base::format::Stored;
use triptych_core::base::rng::Rng;
use triptych_core::games::shooter::FIRE_BUTTON;
use triptych_core::games::stars::buttons;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::Terrain;
use triptych_core::scene::Scene;
use triptych_core::sim::button::Button;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::replay::{Inputs, Replay};
use triptych_core::sim::setup::Setup;
use triptych_core::sim::timeline::{MarkKind, Timeline};
use triptych_core::{ivec2, vec2};

fn played(level: &Level, inputs: &[Input]) -> Timeline {
    let mut timeline = Timeline::new(
        Arc::new(level.clone()),
        Game::new(level.kind(), "").tuning,
        Setup::seeded(1),
        inputs.to_vec(),
    );
    while timeline.play_on(100) {}
    timeline
}

fn wandering(ticks: usize) -> Vec<Input> {
    let input = |tick: usize| {
        Input::NONE
            .with(buttons::SWEEP)
            .with([Button::LEFT, Button::RIGHT][tick / 37 % 2])
            .pointing(vec2(400.0 + tick as f32, 480.0))
    };
    (0..ticks).map(input).collect()
}

#[test]
fn any_moment_is_the_one_that_was_played_and_can_be_taken_over() {
    for kind in Kind::ALL {
        let (level, inputs) = (kind.starter_level("", &mut Rng::new(1)), wandering(340));
        let mut timeline = played(&level, &inputs);
        let straight = |inputs: &[Input]| {
            Replay::record_with_end(
                &level,
                &Game::new(kind, "").tuning,
                Setup::seeded(1),
                inputs.to_vec(),
            )
        };
        assert_eq!(timeline.world_at(133).checksum(), straight(&inputs[..133]).1.checksum());
        assert_eq!(timeline.render_snapshot_at(133).is_some(), kind == Kind::Stars);

        timeline.truncate(290);
        let (mut world, mut other) = (timeline.world_at(290), inputs[..290].to_vec());
        for input in [Input::NONE.with(Button::JUMP).with(FIRE_BUTTON); 25] {
            world.step(&[input], &mut Events::default());
            timeline.note(&[input], &world, &Events::default());
            other.push(input);
        }
        assert_eq!(timeline.replay(), straight(&other).0, "{kind:?}");
    }
}

#[test]
fn a_seat_whose_inputs_end_early_is_taken_over_at_the_right_tick() {
    let level = Arc::new(Kind::Platformer.starter_level("", &mut Rng::new(1)));
    let (mut setup, right) = (Setup::seeded(1), Input::NONE.with(Button::RIGHT));
    setup.outfit.players = 2;
    let others = vec![Inputs(vec![right; 3])].try_into().unwrap();
    let tuning = Game::new(Kind::Platformer, "").tuning;
    let mut timeline = Timeline::new(level, tuning, setup, vec![Input::NONE; 20]).with(others);
    while timeline.play_on(100) {}
    timeline.truncate(10);
    let (mut world, frame_inputs) = (timeline.world_at(10), [Input::NONE, right]);
    world.step(&frame_inputs, &mut Events::default());
    timeline.note(&frame_inputs, &world, &Events::default());
    let replay = timeline.replay();
    let moves = Vec::from_iter((0..11).filter(|tick| replay.frame_inputs(*tick)[1] == right));
    assert_eq!(moves, [0, 1, 2, 10]);
}

#[test]
fn a_long_timeline_thins_its_snapshots_and_stays_exact() {
    let (level, inputs) =
        (Kind::Platformer.starter_level("", &mut Rng::new(1)), vec![Input::NONE; 170_000]);
    let timeline = played(&level, &inputs);
    assert!((2048..=4096).contains(&timeline.snapshots().count()));
    assert_eq!(timeline.world_at(169_999).tick(), 169_999);
}

#[test]
fn a_render_snapshot_shows_the_stars_where_they_were() {
    let timeline = played(&Kind::Stars.starter_level("", &mut Rng::new(1)), &wandering(200));
    let (mut exact, mut light) = (Scene::default(), Scene::default());
    timeline.world_at(170).draw(1.0, &mut exact);
    timeline.render_snapshot_at(170).unwrap().draw(&mut light);
    let places = |scene: Scene| {
        scene.items.into_iter().filter_map(|item| {
            if let triptych_core::scene::Item::Sprite(sprite) = item {
                Some(sprite.at)
            } else {
                None
            }
        })
    };
    let pairs: Vec<_> = places(exact).zip(places(light)).collect();
    assert!(pairs.len() > 100 && pairs.iter().all(|(a, b)| a.distance(*b) < 0.1));
}

#[test]
fn the_jump_that_missed_lands_once_the_ledge_is_moved() {
    let text = r###"(format: 1, settings: Platformer(), objects: {"s": Start(at: (32.0, 224.0)), "g": Goal(at: (608.0, 224.0))},
        terrain: ["..........", "", "", "", "##......##"])"###;
    let (mut level, right) =
        (Level::from_bytes("", text.as_bytes()).unwrap(), Input::NONE.with(Button::RIGHT));
    let inputs = [vec![right; 22], vec![right.with(Button::JUMP); 45], vec![right; 90]].concat();
    let happened =
        |timeline: &Timeline| timeline.marks().iter().map(|mark| mark.what).collect::<Vec<_>>();
    let missed = played(&level, &inputs);
    (5..8).for_each(|x| level.terrain.set(ivec2(x, 4), Terrain::Ledge));
    let mut landed = missed.moved_to(Arc::new(level), missed.tuning.clone());
    while landed.play_on(100) {}
    assert_eq!(
        (happened(&missed), happened(&landed)),
        (vec![MarkKind::Death], vec![MarkKind::Win])
    );
}
