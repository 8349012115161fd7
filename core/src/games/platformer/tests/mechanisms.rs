//! Crates, doors, switches, lifts and the like.

use super::*;

fn lift(goes: (f32, f32)) -> Lift {
    Lift {
        patrol: Patrol { to: Vec2::from(goes) * CELL, speed: 2.0, ..Patrol::default() },
        ..Lift::default()
    }
}

#[test]
fn a_crate_is_pushed_up_to_a_wall_and_pulled_back() {
    let mut run = Run::on(&["..@C..#", "#######"]);
    assert_eq!(
        (run.hold(&[RIGHT], 3.0).crates(), run.hero().pose().0),
        (vec![(5.5, 0.5)], "hero_push")
    );
    assert_near(run.hold(&[LEFT, DOWN], 1.25).crates()[0].0, 3.5, 0.01);
    assert_eq!(run.hero().pose().0, "hero_pull");
    assert_near(run.hold(&[LEFT], 0.5).crates()[0].0, 3.5, 0.01);
}

#[test]
fn touching_and_stacked_crates_move_together() {
    let mut run = Run::on(&["..C...#", "@CC...#", "#######"]);
    assert_eq!(run.hold(&[RIGHT], 4.0).crates(), [(4.5, 1.5), (5.5, 0.5), (5.5, 1.5)]);
}

#[test]
fn a_crate_never_leaves_a_ledge() {
    let mut run = Run::on(&["@C....", "####..", "......"]);
    assert_eq!(run.hold(&[RIGHT], 4.0).crates(), [(3.5, 0.5)]);
}

#[test]
fn a_crate_is_stood_on_and_one_that_loses_its_footing_comes_down() {
    assert_eq!(Run::on(&["@", "C", "#"]).wait(1.0).feet().y, 1.0);
    let mut run = Run::riding(
        Machine::Tank,
        &["....C....", "....C....", "@1..C....", "#########"],
        [gift(Gift::PowerCharge)],
    );
    run.hold(&[RIGHT], 1.5).tap(&[SHOOT]).wait(2.0);
    assert_eq!(run.crates(), [(4.5, 1.5), (4.5, 2.5)]);
}

#[test]
fn a_switch_opens_and_shuts_a_door() {
    let door = Door { lock: Lock::Switch, ..Door::default() };
    let reached = |pulls| {
        let mut run = Run::with(&["@1.2.", "#####"], [switch('2'), door.clone().into()]);
        run.go_to(1);
        (0..pulls).for_each(|_| _ = run.tap(&[ACTION]).wait(0.1));
        run.hold(&[RIGHT], 1.0).feet().x as i32
    };
    assert_eq!([0, 1, 2].map(reached), [2, 4, 2]);
}

#[test]
fn a_switch_stops_saws_bolts_fans_and_belts() {
    let pulled = |rows: &[&str], machine: Object| {
        let mut run = Run::with(rows, [switch('2'), machine]);
        let x = run.go_to(1).tap(&[ACTION]).go_to(4).feet().x;
        (run.wait(1.0).feet().x - x, run.lives_lost())
    };
    assert_eq!(pulled(&["@1.2..", "######"], Saw::default().into()), (0.0, 0));
    assert_eq!(pulled(&["...2..", "@1....", "######"], Electricity::default().into()), (0.0, 0));
    assert_eq!(pulled(&["@1.2..", "######"], Fan::default().into()), (0.0, 0));
    assert_eq!(pulled(&["@1....", "###2.."], Conveyor::default().into()), (0.0, 0));
}

#[test]
fn a_switch_starts_a_lift_and_stops_it_where_it_is() {
    let mut run = Run::with(
        &["@1......", "##2....."],
        [switch('2'), Lift { stopped: true, ..lift((4.0, 0.0)) }.into()],
    );
    let deck = |run: &Run| {
        run.world
            .level_data
            .ids()
            .find_map(|id| run.world.level_data.entity(id).solid(id, &run.world.state))
            .unwrap()
            .body
            .centre()
            .x
            / CELL
    };
    assert_eq!(deck(run.go_to(1).wait(3.0)), 2.5);
    assert_near(deck(run.tap(&[ACTION]).wait(2.0).tap(&[ACTION]).wait(3.0)), 4.5, 0.04);
    assert_near(deck(run.tap(&[ACTION]).wait(0.5)), 5.5, 0.04);
}

#[test]
fn a_lift_carries_its_rider_every_way_and_is_solid_only_from_above() {
    for goes in [(3.0, 0.0), (0.0, -3.0), (2.0, 3.0)] {
        let rows = [&["......"; 4][..], &["@.....", "1....."], &["......"; 5]].concat();
        let mut run = Run::with(&rows, [lift(goes).into()]);
        assert_eq!(run.wait(3.0).feet() - run.began, goes.into());
        run.until(&[], |run| {
            assert!(run.hero().is_standing());
            run.feet() == run.began
        });
    }
    assert_eq!(
        Run::with(&[".", "1", "@", "#"], [lift((0.0, 0.0)).into()]).hold(&[JUMP], 1.0).feet().y,
        1.0
    );
}

#[test]
fn a_lift_that_rises_out_of_the_floor_gathers_the_hero_up() {
    assert_eq!(
        Run::with(&[".", ".", "@", "#", "1"], [lift((0.0, -3.0)).into()]).wait(3.0).feet().y,
        1.0
    );
}

#[test]
fn a_conveyor_floor_or_lift_drags_either_way() {
    for (drag, speed) in [(Drag::Left, -0.6), (Drag::Right, 0.6)] {
        let belts = [
            Conveyor { drag, ..Conveyor::default() }.into(),
            Lift { drag, width: 3, ..lift((0.0, 0.0)) }.into(),
        ];
        belts.into_iter().for_each(|belt| {
            assert_near(Run::with(&[".@.", "1.."], [belt]).pace(&[]).x, speed, 0.01)
        });
    }
}

#[test]
fn a_bridge_bears_a_walker_drops_one_who_stands_still_and_mends() {
    assert_eq!(Run::on(&["@.......", "#bbbbbb#", "#%%%%%%#"]).hold(&[RIGHT], 3.0).lives_lost(), 0);
    let mut run = Run::on(&["@", "b", ".", "#"]);
    assert_near(run.until(&[], |run| run.mode() == Mode::Air), 0.8, 0.001);
    assert_near(run.until(&[], |run| run.world.state.bridge_holds(ivec2(0, 1))), 7.6 - 0.8, 0.001);
}

#[test]
fn a_vanishing_ledge_is_gone_for_a_moment_in_every_four_seconds() {
    let mut run = Run::on(&["@", "v", ".", "#"]);
    assert_near(run.until(&[], |run| run.mode() == Mode::Air), 3.6, 0.02);
    assert_near(run.until(&[], |run| run.world.state.vanishing_holds()), 0.4, 0.001);
}

#[test]
fn a_bar_is_caught_crossed_hopped_from_and_dropped_from() {
    let mut run = Run::on(&["......", "......", "------", "......", "@.....", "######"]);
    assert_eq!((run.hold(&[JUMP], 1.0).mode(), run.feet().y), (Mode::Hang, 3.0));
    assert_near(run.pace(&[RIGHT]).x, 1.6, 0.01);
    assert_eq!(run.tap(&[JUMP]).wait(1.0).mode(), Mode::Hang);
    assert_near(run.highest, 2.0 + 1.1, 0.01);
    assert_eq!(run.tap(&[DOWN]).wait(1.0).feet().y, 5.0);
}

#[test]
fn a_spring_bounces_the_hero_higher_for_a_harder_jump() {
    let height = |first: &[Button], held: &[Button], power| {
        let mut run = Run::on(&[&["."; 9][..], &["@", "S"]].concat());
        run.world.heroes[0].power = power;
        run.until(&[], |run| run.hero().speed.y > SubPx::ZERO && run.began.y - run.feet().y < 0.3);
        run.tap(first).hold(held, 1.2).highest
    };
    assert_near(height(&[], &[], None), 0.9, 0.01);
    assert_near(height(&[JUMP], &[], None), 2.25, 0.01);
    assert_near(height(&[JUMP], &[JUMP], None), 3.1, 0.01);
    assert_near(height(&[JUMP, UP], &[JUMP, UP], None), 5.3, 0.01);
    assert_near(height(&[JUMP, UP], &[JUMP, UP], Some((Power::Lollipop, 600))), 7.0, 0.01);
}

#[test]
fn a_teleporter_works_both_ways_once_for_each_time_that_the_hero_stands_under_it() {
    let cast =
        [Teleporter { to: id('2'), ..Teleporter::default() }.into(), Teleporter::default().into()];
    let mut run = Run::with(&[".1.#.2.", "@..#...", "#######"], cast);
    assert_eq!(run.go_to(1).wait(0.1).hero().pose().0, "hero_teleport");
    assert_eq!(run.wait(4.0).feet().x, 5.5);
    assert_eq!(run.go_to(4).go_to(5).wait(4.0).feet().x, 1.5);
}

#[test]
fn a_sign_speaks_when_the_hero_is_near_and_names_the_keys() {
    let mut run =
        Run::with(&field("@...1"), [Sign { text: "{jump}!".into(), ..Sign::default() }.into()]);
    let speaks = |run: &Run| {
        let mut scene = crate::scene::Scene::new(VIEW, 0.0);
        run.world.draw_display(&|button| format!("the {} key", button.name), &mut scene);
        scene.items.iter().any(
            |item| matches!(item, crate::scene::Item::Text(text) if text.text == "the Jump key!"),
        )
    };
    assert_eq!([speaks(&run), speaks(run.go_to(3))], [false, true]);
}
