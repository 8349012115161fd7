//! Winning, dying and coming back, and the problems that a designer is told of.

use super::*;

#[test]
fn reaching_the_goal_wins_and_all_treasure_earns_a_special_ending() {
    for (row, verdict) in [("@$G", Some("Every treasure!")), ("$@G", None)] {
        let mut run = Run::on(&field(row));
        assert_eq!(
            (run.hold(&[RIGHT], 1.0).world.status(), run.world.verdict()),
            (Status::Won, verdict)
        );
    }
}

#[test]
fn a_level_can_require_all_its_treasure() {
    let mut level = draw(&field("@.G.$"), &[]);
    level.settings = Settings::Platformer(PlatformerSettings {
        all_treasure: true,
        ..PlatformerSettings::default()
    });
    let mut run = Run::of(&level, Tuning::default(), Loadout::default());
    assert_eq!(run.hold(&[RIGHT], 1.5).world.status(), Status::Running);
    assert_eq!(run.hold(&[LEFT], 2.0).world.status(), Status::Won);
}

#[test]
fn the_hero_has_three_spare_lives_and_falling_out_costs_one() {
    let mut run = Run::on(&["@..", "#.."]);
    run.until(&[RIGHT], |run| run.world.status() == Status::Lost);
    assert_eq!(run.heard("plummet"), 4);
}

#[test]
fn the_hero_returns_to_the_last_checkpoint_and_the_level_is_not_reset() {
    let mut run = Run::with(&field("@1.$.1.........%"), [Checkpoint::default().into()]);
    run.until(&[RIGHT], |run| run.mode() == Mode::Returning);
    assert_eq!((run.feet().x, run.world.treasure(), run.gone()), (5.5, 1, 1));
}

#[test]
fn with_no_checkpoints_the_hero_returns_to_a_recent_safe_place() {
    let mut run = Run::on(&["@..................", "############bbb%%##"]);
    run.until(&[RIGHT], |run| run.mode() == Mode::Returning);
    assert!((9.0..12.0).contains(&run.feet().x), "{}", run.feet());
    assert_eq!(run.wait(10.0).lives_lost(), 1);
}

#[test]
fn a_play_test_from_a_wall_begins_in_the_nearest_room() {
    let outfit = Loadout { at: Some(vec2(3.5, 10.2) * CELL), ..Loadout::default() };
    assert_eq!(Run::of(&draw(&field("@"), &[]), Tuning::default(), outfit).feet(), vec2(3.5, 10.0));
}

#[test]
fn problems_are_named() {
    let problems = |level: &Level| {
        let found = crate::model::check::level(
            level,
            &game::Game::new(Kind::Platformer, "").tuning,
            &|_, _| true,
        );
        found.into_iter().map(|problem| problem.message).collect::<Vec<_>>().join("\n")
    };
    let with = |object: Object| problems(&draw(&["@$G1.", "#####"], &[object]));
    let mut walled = draw(&["@G"], &[]);
    walled.terrain.set(IVec2::ZERO, Terrain::Solid);
    let cases = [
        (problems(&draw(&[".G"], &[])), "no start"),
        (problems(&draw(&["@."], &[])), "no goal"),
        (problems(&walled), "in a wall"),
        (with(Door { colour: Colour::Red, ..Door::default() }.into()), "needs a red key"),
        (with(Door { lock: Lock::Switch, ..Door::default() }.into()), "nothing opens it"),
        (with(Door { lock: Lock::Switch, open: true, ..Door::default() }.into()), "nothing shuts"),
        (with(Teleporter::default().into()), "no partner"),
        (
            with(Door { lock: Lock::Treasure, treasure: 2, ..Door::default() }.into()),
            "asks for 2 treasures, and the level has 1",
        ),
        (with(switch('G')), "cannot work"),
    ];
    for (found, wanted) in cases {
        assert!(found.contains(wanted) && found.lines().count() == 1, "{wanted}: {found}");
    }
    assert_eq!(with(Door { lock: Lock::Treasure, ..Door::default() }.into()), "");
}

#[test]
fn a_new_field_moves_the_fingerprint_only_once_it_is_used() {
    let level = draw(&["@", "#"], &[]);
    let fingerprint = |glide| {
        level.fingerprint(&crate::model::game::Tuning::Platformer(Tuning {
            glide,
            ..Tuning::default()
        }))
    };
    assert_eq!(fingerprint(3).to_string(), "a595a90aefa3d25e");
    assert_ne!(fingerprint(4), fingerprint(3));
}
