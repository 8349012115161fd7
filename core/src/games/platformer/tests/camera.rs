//! The camera, as a game's tuning sets it.

use super::*;
use crate::base::math::Rect;
use crate::games::platformer::model::camera_tuning::CameraTuning;

/// Heroes in the middle of a long floor, far from the level's edges.
fn followed(camera: CameraTuning, players: u32) -> Run {
    let (sky, floor) = (".".repeat(201), "#".repeat(201));
    let start = format!("{0}@{0}", ".".repeat(100));
    let rows = [vec![&*sky; 40], vec![&*start], vec![&*floor; 40]].concat();
    Run::of(
        &draw(&rows, &[]),
        Tuning { camera, ..Tuning::default() },
        Loadout { players, ..Loadout::default() },
    )
}

fn shown(run: &Run) -> Rect {
    run.world.camera.shows(1.0)
}

#[test]
fn the_camera_stands_still_until_the_hero_leaves_its_dead_zone() {
    let camera = CameraTuning { dead_zone: vec2(4.0, 0.0), look_ahead: 0.0, ..Default::default() };
    let mut run = followed(camera, 1);
    let (before, began) = (shown(run.wait(1.0)), run.feet().x);
    run.until(&[RIGHT], |run| run.feet().x > began + 1.5);
    assert_eq!(shown(&run).min.x, before.min.x);
    run.hold(&[RIGHT], 2.0).wait(2.0);
    assert!((run.feet().x - shown(&run).centre().x / CELL - 2.0).abs() < 0.05);
}

#[test]
fn the_camera_looks_as_far_ahead_as_it_is_told() {
    let [none, usual, double] = [0.0, 2.0, 4.0].map(|look_ahead| {
        let mut run = followed(CameraTuning { look_ahead, ..Default::default() }, 1);
        shown(run.hold(&[RIGHT], 3.0)).centre().x / CELL - run.feet().x
    });
    assert!(none < 0.0 && usual > 0.5 && (double - usual - (usual - none)).abs() < 0.05);
}

#[test]
fn any_camera_keeps_the_hero_in_sight_and_changes_nothing_in_play() {
    let most =
        CameraTuning { dead_zone: Vec2::splat(32.0), look_ahead: 16.0, ..Default::default() };
    for view in [vec2(6.0, 6.0), vec2(64.0, 6.0), vec2(9.0, 16.0), vec2(40.0, 22.5)] {
        let (mut run, mut usual) =
            (followed(CameraTuning { view, ..most }, 1), followed(Default::default(), 1));
        for buttons in [&[RIGHT][..], &[UP, JUMP], &[LEFT], &[LEFT, JUMP], &[RIGHT], &[]] {
            for _ in 0..15 {
                let (view_px, hero) = (shown(run.hold(buttons, 0.1)), run.world.hero_at());
                assert!(view_px.contains(hero), "{view} {buttons:?}");
                assert!(view_px.size().abs_diff_eq(view * CELL, 0.01));
                usual.hold(buttons, 0.1);
            }
        }
        let checksum = |run: &Run| (&run.world as &dyn Simulation).checksum();
        assert_eq!(checksum(&run), checksum(&usual));
    }
}

#[test]
fn a_split_screen_has_the_views_shape_and_splits_later_in_a_wider_view() {
    let panes = |view: Vec2, seconds| {
        let mut run = followed(CameraTuning { view, ..Default::default() }, 2);
        run.hold(&[RIGHT], seconds).wait(2.0).world.multiplayer().unwrap().panes(None, 1.0)
    };
    assert_eq!([vec2(12.0, 9.0), vec2(40.0, 30.0)].map(|view| panes(view, 6.0).len()), [2, 1]);
    let halves = panes(vec2(24.0, 18.0), 15.0);
    assert_eq!(halves[0].into.union(halves[1].into), Rect::of_size(vec2(768.0, 576.0)));
    assert!(halves[0].shows.size().abs_diff_eq(1.25 * vec2(12.0, 18.0) * CELL, 0.1));
}
