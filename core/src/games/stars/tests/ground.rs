//! Craters, ridges, giants, shade, currents, wind, heaps and stages.

use super::*;
use crate::base::format::Stored;
use crate::base::hash::Digest;

const ACROSS: [Vec2; 2] = [vec2(0.0, -460.0), vec2(0.0, 460.0)];
const ALONG: [Vec2; 2] = [vec2(-300.0, 0.0), vec2(300.0, 0.0)];

fn bare() -> Level {
    level(&[disc(200.0, -220.0, 100.0, Ink::Plain)], |moon| moon.radius = 8.0)
}

/// With one star, to the left of the middle.
fn lone_star(level: &Level, kit: StarsLoadout) -> Run {
    let mut run = Run::of(level, kit);
    run.put([(Ink::Plain, false, CENTRE + vec2(-100.0, 0.0))]);
    run
}

fn swept_to(run: &mut Run) -> Vec2 {
    run.stroke(-140.0, 150.0, 240.0).wait(60).places()[0]
}

fn hint(level: &Level, kit: StarsLoadout) -> String {
    draw::hints::hint(&Run::of(level, kit).wait(1700).world, &|_| "A".into()).unwrap()
}

#[test]
fn no_star_enters_a_crater_or_starts_in_one() {
    let level = with_spot(bare(), SpotKind::Crater, Vec2::ZERO, 70.0);
    let mut run = Run::of(&level, StarsLoadout::default());
    run.wait(120).stroke(-400.0, 100.0, 400.0).wait(90);
    assert!(run.places().iter().all(|at| at.length() > 70.0));
    assert!(swept_to(&mut lone_star(&bare(), StarsLoadout::default())).x > 150.0);
}

#[test]
fn a_ridge_stops_swept_stars_and_the_sticky_broom_lifts_them_over() {
    let level = with_band(bare(), BandKind::Ridge, ACROSS);
    assert!(swept_to(&mut lone_star(&level, StarsLoadout::default())).x < -14.0);
    let mut run = lone_star(&level, kit(Broom::Sticky, Skill::Lantern));
    run.press(buttons::SPELL, vec2(-100.0, 0.0));
    run.hold(Input::NONE.pointing(CENTRE + vec2(150.0, 0.0)), 200);
    assert!(run.places()[0].x > 100.0);
}

#[test]
fn stars_pass_a_sleeping_giant_only_under_the_gravity_trigger() {
    let level = with_spot(bare(), SpotKind::Giant, Vec2::ZERO, 70.0);
    assert!(swept_to(&mut lone_star(&level, StarsLoadout::default())).x < 0.0);
    let mut run = lone_star(&level, StarsLoadout::default());
    assert!(swept_to(run.press(buttons::GRAVITY, vec2(-200.0, 0.0))).x > 140.0);
}

#[test]
fn in_shade_the_broom_works_only_by_the_lantern() {
    let level = with_spot(bare(), SpotKind::Shade, Vec2::ZERO, 200.0);
    assert_eq!(swept_to(&mut lone_star(&level, StarsLoadout::default())).x, -100.0);
    let mut run = lone_star(&level, StarsLoadout::default());
    assert!(swept_to(run.press(buttons::LANTERN, vec2(-200.0, 0.0))).x > 150.0);
}

#[test]
fn a_current_carries_a_star_along_its_path() {
    let level = with_band(bare(), BandKind::Current, ALONG);
    let at = lone_star(&level, StarsLoadout::default()).wait(180).places()[0];
    assert!((40.0..90.0).contains(&at.x) && at.y.abs() < 1.0, "{at}");
}

#[test]
fn a_gust_moves_a_star_unless_the_bell_is_rung() {
    let level = with_band(bare(), BandKind::Wind, ALONG);
    assert!(lone_star(&level, StarsLoadout::default()).wait(90).places()[0].x > -70.0);
    let mut run = lone_star(&level, StarsLoadout::default());
    assert_eq!(run.press(buttons::BELL, Vec2::ZERO).wait(90).places()[0].x, -100.0);
}

#[test]
fn a_colours_stars_start_in_its_heap() {
    let (at, radius) = (vec2(-200.0, 150.0), 130.0);
    let mut run = Run::of(&with_spot(bare(), SpotKind::Heap, at, radius), StarsLoadout::default());
    let places = run.wait(120).places();
    assert!(places.len() > 50 && places.iter().all(|it| it.distance(at) < radius + 8.0));
}

#[test]
fn the_second_stage_follows_the_first_and_only_the_last_wins() {
    let [left, right] = [(-200.0, 1), (200.0, 2)]
        .map(|(x, stage)| Shape { stage, ..disc(x, 0.0, 120.0, Ink::Plain) });
    let mut run =
        Run::of(&level(&[left, right], |moon| moon.radius = 8.0), StarsLoadout::default());
    let at =
        |x| heap(150).into_iter().map(move |at| (Ink::Plain, false, CENTRE + at + vec2(x, 0.0)));
    assert_eq!(run.put(at(-200.0)).wait(190).world.stage, 0);
    assert_eq!((run.wait(700).world.stage, run.world.status()), (1, Status::Running));
    (0..150).for_each(|index| run.world.field.set(index, Phase::Eaten(1)));
    for (ink, giant, to) in at(200.0) {
        run.world.field.add(ink, giant, to, Phase::Flying { from: to, to, age: 0, takes: 1 });
    }
    assert_eq!(run.wait(610).world.status(), Status::Won);
}

#[test]
fn a_problem_names_its_stage_unless_it_is_in_all_of_them() {
    let shapes = [(60.0, 1), (200.0, 2)]
        .map(|(radius, stage)| Shape { stage, ..disc(0.0, 0.0, radius, Ink::Plain) });
    let staged = level(&shapes, |moon| moon.offer.lantern = false);
    let said = problems(&with_spot(staged, SpotKind::Shade, vec2(300.0, 0.0), 50.0));
    assert!(said.contains("in stage 1, the pattern cannot hold"), "{said}");
    assert_eq!([said.matches("in stage").count(), said.matches("it has shade").count()], [1, 1]);
}

#[test]
fn every_piece_survives_a_snapshot_and_a_file() {
    let spots = SpotKind::ALL.map(|kind| with_spot(bare(), kind, vec2(-60.0, 20.0), 130.0));
    let bands = BandKind::ALL.map(|kind| with_band(bare(), kind, ALONG));
    let stages = [1, 2].map(|stage| Shape { stage, ..disc(0.0, 0.0, 100.0, Ink::Plain) });
    let staged = level(&stages, |moon| {
        (moon.goal.tidy, moon.goal.covered, moon.goal.each_patch) = (1.0, 1.0, 1.0);
        moon.start_outer = 200.0;
    });
    let mut ends = Vec::new();
    for level in spots.into_iter().chain(bands).chain([staged, bare()]) {
        assert_eq!(Level::from_bytes("", level.to_text().as_bytes()).unwrap(), level);
        let mut run = Run::of(&level, StarsLoadout::default());
        let mut copy = run.wait(100).stroke(-400.0, -200.0, 400.0).clone();
        let [ours, theirs] = [&mut run, &mut copy]
            .map(|run| Digest::of(&run.stroke(-200.0, 300.0, 400.0).wait(120).world));
        assert_eq!(ours, theirs);
        assert!(!ends.contains(&ours), "each piece makes a difference");
        ends.push(ours);
    }
}

#[test]
fn a_hint_names_what_would_help_and_how_to_come_by_it() {
    let walled = with_band(bare(), BandKind::Ridge, ACROSS);
    let walled = with_spot(walled, SpotKind::Heap, vec2(-220.0, 0.0), 150.0);
    assert!(problems(&walled).contains("walled off"));
    assert!(hint(&walled, StarsLoadout::default()).contains("prepare again with the sticky broom"));
    assert!(hint(&walled, kit(Broom::Sticky, Skill::Lantern)).contains("Press A: the spell lifts"));
    let shaded = with_spot(bare(), SpotKind::Shade, Vec2::ZERO, 200.0);
    assert!(hint(&shaded, kit(Broom::Wood, Skill::Lantern)).contains("with the lantern"));
    let mut sparse = bare();
    (moon_mut(&mut sparse).stars, moon_mut(&mut sparse).offer.lent) = (50, Broom::Star);
    assert!(hint(&sparse, StarsLoadout::default()).contains("the spell sheds more"));
    let windy = with_band(bare(), BandKind::Wind, ALONG);
    assert!(hint(&windy, StarsLoadout::default()).starts_with("Gusts"));
}
