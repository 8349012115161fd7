//! Creatures and bombs.

use super::*;
use crate::model::path::{End, Path, Point};

#[test]
fn fish_birds_bulldozers_and_moving_bombs_come_to_the_hero_and_explode() {
    for species in [Species::Fish, Species::Bird, Species::Bulldozer, Species::MovingBomb] {
        let mut run = Run::with(&["1.#.@", "#####"], [creature(species, 4.0)]);
        assert_near(run.until(&[], |run| run.lives_lost() == 1), 4.4, 0.15);
        assert_eq!((run.gone(), run.heard("bomb")), (1, 1));
    }
}

#[test]
fn landing_on_a_creature_does_not_stomp_it() {
    assert_eq!(
        Run::with(&["@", ".", "1", "#"], [creature(Species::Bulldozer, 0.0)])
            .wait(1.0)
            .lives_lost(),
        1
    );
}

#[test]
fn a_patrol_waits_at_each_end_or_follows_its_path() {
    let mut level = draw(&field("@"), &[]);
    let corners = [(0.0, 0.0), (60.0, 0.0), (60.0, 60.0)].map(|at| Point::corner(at.into()));
    level.objects.insert(
        Id::named("way"),
        Path { speed: 1.0, end: End::GoBack, ..Path::through(corners) }.into(),
    );
    let cx = crate::model::object::Context {
        level: &level,
        tuning: &game::Game::new(Kind::Platformer, "").tuning,
    };
    let plain = Patrol { to: vec2(CELL, 0.0), speed: 1.0, ..Patrol::default() }.round(
        cx,
        &level.routes(),
        Vec2::ZERO,
    );
    assert_eq!(
        [0, 60, 90, 120, 180, 210, 240].map(|tick| plain.at(tick).px().x.round()),
        [0.0, 0.0, 32.0, 64.0, 64.0, 32.0, 0.0]
    );
    let drawn = Patrol { path: Some(Id::named("way")), ahead: 30, ..Patrol::default() }.round(
        cx,
        &level.routes(),
        Vec2::ZERO,
    );
    assert_eq!(
        [0, 60, 150].map(|tick| drawn.at(tick).px()),
        [vec2(30.0, 0.0), vec2(60.0, 30.0), vec2(60.0, 0.0)]
    );
}

#[test]
fn those_who_follow_one_path_share_one_copy_of_it() {
    let mut level = draw(&field("@"), &[]);
    level.objects.insert(Id::named("way"), Path::through([Point::corner(Vec2::ZERO)]).into());
    let tuning = &game::Game::new(Kind::Platformer, "").tuning;
    let (cx, routes) = (crate::model::object::Context { level: &level, tuning }, level.routes());
    let patrol = Patrol { path: Some(Id::named("way")), ..Patrol::default() };
    let [a, b] = [Vec2::ZERO, Vec2::ONE].map(|at| patrol.track(cx, &routes, at).unwrap().route);
    assert!(std::sync::Arc::ptr_eq(&a, &b));
}

#[test]
fn a_wasp_makes_the_hero_a_balloon_for_ten_seconds_and_takes_the_vehicle() {
    let rows = [&[SKY; 6][..], &field("@.1")].concat();
    let mut run = Run::riding(Machine::Jeep, &rows, [creature(Species::Wasp, 0.0)]);
    run.until(&[RIGHT], |run| run.mode() == Mode::Balloon);
    let drift = run.hold(&[RIGHT], 1.0).pace(&[RIGHT]);
    assert!(drift.x > 1.0 && (drift.y + 1.0).abs() < 0.01, "{drift}");
    assert_near(run.until(&[], |run| run.mode() == Mode::Air), 8.5, 0.02);
    assert_eq!((run.hero().machine(), run.lives_lost()), (None, 0));
}

#[test]
fn a_bomb_pops_a_balloon_safely() {
    let hanging = Bomb { hanging: true, ..Bomb::default() };
    let mut run = Run::with(
        &[".2.", "...", "...", "@1.", "###"],
        [creature(Species::Wasp, 0.0), hanging.into()],
    );
    run.until(&[RIGHT], |run| run.mode() == Mode::Balloon);
    run.hold(&[RIGHT], 0.2).until(&[], |run| run.mode() != Mode::Balloon);
    assert_eq!((run.gone(), run.lives_lost()), (1, 0));
}

#[test]
fn the_slime_is_harmless_while_it_travels_and_deadly_while_it_waits() {
    let lost = |row| Run::with(&field(row), [creature(Species::Slime, 4.0)]).wait(5.5).lives_lost();
    assert_eq!(["1.@..", "1...@"].map(lost), [0, 1]);
}

#[test]
fn only_dynamite_removes_the_slime() {
    let level = draw(&field("@..1"), &[creature(Species::Slime, 0.0)]);
    let run = |outfit| {
        Run::of(&level, Tuning::default(), Loadout { invincible: true, ..outfit })
            .hold(&[SHOOT], 0.1)
            .hold(&[RIGHT, SHOOT], 3.0)
            .gone()
    };
    assert_eq!(
        run(Loadout { rides: true, machine: Machine::Tank, glue: 10, ..Loadout::default() }),
        0
    );
    assert_eq!(run(Loadout { dynamite: 1, ..Loadout::default() }), 1);
}

#[test]
fn the_shooters_are_harmless_to_touch() {
    for species in [Species::Helicopter, Species::Tank] {
        let mut run = Run::with(&field("1.@"), [creature(species, 4.0)]);
        assert_eq!(
            (run.wait(4.5).lives_lost(), run.hero().is_standing(), run.gone()),
            (0, true, 0)
        );
    }
}

#[test]
fn a_tank_fires_glue_from_each_end_that_flies_at_four_cells_a_second_and_holds_for_five() {
    for (row, fired_at) in [("@....1.", 0.3), ("1......@", 3.3)] {
        let mut run = Run::with(&field(row), [creature(Species::Tank, 2.0)]);
        let hit_at = run.until(&[], |run| run.mode() == Mode::Glued(None));
        assert_near(hit_at - fired_at, (5.0 - 50.0 / CELL) / 4.0, 0.04);
        let place = run.feet();
        assert_near(run.until(&[RIGHT, JUMP], |run| run.feet() != place), 5.0, 0.04);
    }
}

#[test]
fn a_helicopter_drops_glue_and_a_crate_or_a_wall_stops_it() {
    let glued = |between| {
        Run::with(&["1", ".", between, ".", "@", "#"], [creature(Species::Helicopter, 2.0)])
            .wait(2.0)
            .mode()
            == Mode::Glued(None)
    };
    assert_eq!([".", "C", "#"].map(glued), [true, false, false]);
}

#[test]
fn our_glue_disables_bulldozers_and_the_shooters_and_nothing_else() {
    let stopped = |species| {
        let outfit = Loadout { rides: true, machine: Machine::Tank, glue: 1, ..Loadout::default() };
        let mut run =
            Run::of(&draw(&field("@..1"), &[creature(species, 2.0)]), Tuning::default(), outfit);
        !run.tap(&[SHOOT]).wait(1.0).world.state.entity_states.is_empty()
    };
    assert_eq!(
        [Species::Bulldozer, Species::Helicopter, Species::Tank, Species::Bird].map(stopped),
        [true, true, true, false]
    );
}

#[test]
fn a_bomb_explodes_on_contact_and_is_gone() {
    let mut run = Run::on(&field("@..*"));
    assert_eq!((run.hold(&[RIGHT], 6.0).lives_lost(), run.gone()), (1, 1));
    assert!(run.feet().x > 8.0);
}

#[test]
fn ducking_passes_under_a_hanging_bomb() {
    let lost = |keys: &[Button]| {
        Run::with(&field("@.1"), [Bomb { hanging: true, ..Bomb::default() }.into()])
            .hold(keys, 2.0)
            .lives_lost()
    };
    assert_eq!([lost(&[RIGHT]), lost(&[RIGHT, DOWN])], [1, 0]);
}

#[test]
fn a_homing_bomb_wakes_within_a_cell_and_a_half_and_follows() {
    let lost = |row| Run::with(&field(row), [HomingBomb::default().into()]).wait(3.0).lives_lost();
    assert_eq!(["@1", "@.1"].map(lost), [1, 0]);
}

#[test]
fn a_homing_bomb_explodes_on_terrain() {
    let mut run =
        Run::with(&["......", "...#..", "@1.#..", "######"], [HomingBomb::default().into()]);
    run.world.heroes[0].feet.x = cells(5.5);
    assert_eq!((run.wait(4.0).gone(), run.lives_lost()), (1, 0));
}

#[test]
fn a_tank_that_stands_still_is_turned_by_a_flip_and_fires_that_way() {
    let mut tank = creature(Species::Tank, 0.0);
    let glues = |tank: &crate::games::registry::Object| {
        let mut run = Run::with(&field("@..1"), [tank.clone()]);
        (0..40).any(|_| run.wait(0.1).mode() == Mode::Glued(None))
    };
    assert!(!glues(&tank));
    tank.transform(crate::base::grid::Turn::FlipAcross.about(glam::Vec2::splat(CELL / 2.0)));
    assert!(glues(&tank));
}
