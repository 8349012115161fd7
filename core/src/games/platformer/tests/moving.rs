//! On foot and in water.

use super::*;

/// The height, the time and the distance of a jump at full speed.
fn measure(movement: &Movement, first: &[Button], held: &[Button]) -> [f32; 3] {
    let tuning = Tuning { movement: movement.clone(), ..Tuning::default() };
    let mut run = Run::of(&draw(&field(".@"), &[]), tuning, Loadout::default());
    let from = run.hold(&[RIGHT], 1.0).feet().x;
    let time = run
        .tap(&[first, &[RIGHT]].concat())
        .until(&[held, &[RIGHT]].concat(), |run| run.hero().is_standing());
    [run.highest, time + 1.0 / 60.0, run.feet().x - from]
}

#[test]
fn jumps_have_the_heights_times_and_distances_of_both_presets() {
    let table = [
        (Movement::default(), [[1.3, 0.5, 2.2], [2.25, 0.7, 3.1], [4.1, 0.95, 2.5]]),
        (Movement::classic(), [[1.3, 0.65, 1.6], [2.25, 0.85, 2.1], [4.1, 1.2, 3.0]]),
    ];
    for (movement, rows) in table {
        let jumps = [(&[JUMP][..], &[][..]), (&[JUMP], &[JUMP]), (&[JUMP, UP], &[JUMP, UP])];
        for ((first, held), [height, time, across]) in jumps.into_iter().zip(rows) {
            let found = measure(&movement, first, held);
            assert_near(found[0], height, 0.01);
            assert_near(found[1], time, 0.04);
            assert_near(found[2], across, 0.2);
        }
    }
}

#[test]
fn the_hero_reaches_a_walk_in_the_time_of_each_preset() {
    for (movement, speed, time) in
        [(Movement::default(), 4.5, 0.1), (Movement::classic(), 2.5, 0.2)]
    {
        let mut run = Run::of(
            &draw(&field(".@"), &[]),
            Tuning { movement, ..Tuning::default() },
            Loadout::default(),
        );
        assert_near(run.until(&[RIGHT], |run| run.hero().speed.x == pace(speed)), time, 0.001);
        assert_near(run.pace(&[RIGHT]).x, speed, 0.01);
    }
}

#[test]
fn a_lively_jump_falls_faster_than_it_rises() {
    let mut run = Run::on(&field(".@"));
    let rises = run.until(&[JUMP], |run| run.hero().speed.y >= SubPx::ZERO);
    assert!(run.until(&[JUMP], |run| run.hero().is_standing()) < rises * 0.9);
}

#[test]
fn a_game_can_switch_off_the_high_jump() {
    let plain = Movement { high_jump: false, ..Movement::default() };
    assert_near(measure(&plain, &[JUMP, UP], &[JUMP, UP])[0], 2.25, 0.01);
}

#[test]
fn a_jump_still_works_a_tenth_of_a_second_after_an_edge() {
    let jumps_after = |ticks: u32| {
        let mut run = Run::on(&[".......", ".......", "@......", "##.....", ".......", "......."]);
        run.until(&[RIGHT], |run| run.mode() == Mode::Air);
        run.hold(&[RIGHT], crate::base::math::seconds(ticks - 1)).tap(&[RIGHT, JUMP]).heard("jump")
            == 1
    };
    assert_eq!([6, 7].map(jumps_after), [true, false]);
}

#[test]
fn a_jump_that_is_pressed_just_before_landing_is_made() {
    let rows = ["@", ".", ".", "#"];
    let falls = Run::on(&rows).until(&[], |run| run.hero().is_standing());
    let jumps =
        |early: f32| Run::on(&rows).wait(falls - early).hold(&[JUMP], 0.3).heard("jump") == 1;
    assert_eq!([0.07, 0.1].map(jumps), [true, false]);
}

#[test]
fn a_head_that_clips_a_corner_slides_past_it() {
    let height = |under: i32| {
        let mut run = Run::on(&["...", "...", "#..", "...", ".@.", "###"]);
        run.world.heroes[0].feet.x = SubPx::whole(64 + 18 - under);
        run.hold(&[JUMP], 1.0).highest
    };
    assert_near(height(10), 2.25, 0.1);
    assert_near(height(16), 1.27, 0.01);
}

#[test]
fn a_long_fall_does_no_harm() {
    let mut run = Run::on(&[&["@"][..], &["."; 40], &["#"]].concat());
    assert_eq!((run.wait(4.0).feet().y, run.lives_lost()), (41.0, 0));
}

#[test]
fn the_hero_walks_up_and_down_slopes_without_leaving_them() {
    let mut run = Run::on(&["..........", "....J#L...", ".@.J###L..", "##########"]);
    run.until(&[RIGHT], |run| {
        assert!(run.hero().is_standing());
        run.feet().x > 9.0
    });
    assert_eq!((run.highest, run.feet().y), (2.0, 3.0));
}

#[test]
fn partly_solid_cells_collide_by_quarters() {
    let mut run = Run::on(&["@...", "▄..▕", "####"]);
    assert_eq!(run.wait(0.5).feet().y, 1.5);
    assert_eq!(run.hold(&[RIGHT], 2.0).hero().body().max.x.px(), 3.75 * CELL);
}

#[test]
fn a_ledge_is_jumped_up_through_stood_on_and_dropped_through() {
    let mut run = Run::on(&[".", ".", "=", "@", "#"]);
    assert_eq!(run.hold(&[JUMP], 1.0).feet().y, 2.0);
    assert_eq!(run.wait(0.1).tap(&[DOWN, JUMP]).wait(1.0).feet().y, 4.0);
}

#[test]
fn a_ladder_is_climbed_through_a_floor_stood_on_and_climbed_down() {
    let mut run = Run::on(&["...", "#H#", ".H.", ".H.", "@H.", "###"]);
    assert_near(run.go_to(1).pace(&[UP]).y, -3.0, 0.01);
    assert_eq!(run.mode(), Mode::Climb);
    assert_eq!((run.hold(&[UP], 2.0).wait(0.5).feet().y, run.hero().is_standing()), (1.0, true));
    assert_eq!(run.hold(&[DOWN], 2.0).feet().y, 5.0);
}

#[test]
fn invisible_blocks_are_solid_and_secret_passages_are_not() {
    assert_near(Run::on(&["@??.i.", "######"]).hold(&[RIGHT], 2.0).feet().x, 3.72, 0.01);
}

#[test]
fn each_state_on_foot_has_its_own_animation() {
    let mut run = Run::on(&["......", "......", "......", ".@....", "####..", "......"]);
    let moves: [(&[Button], f32); 9] = [
        (&[], 0.1),
        (&[UP], 0.1),
        (&[DOWN], 0.1),
        (&[RIGHT], 0.2),
        (&[LEFT], 0.05),
        (&[JUMP], 0.05),
        (&[JUMP], 0.2),
        (&[JUMP], 0.3),
        (&[], 0.18),
    ];
    let poses = moves.map(|(buttons, seconds)| {
        run.hold(buttons, seconds).hero().pose().0.trim_start_matches("hero_")
    });
    assert_eq!(
        poses,
        ["idle", "look_up", "duck", "walk", "turn", "takeoff", "rise", "fall", "land"]
    );
    run.until(&[RIGHT], |run| run.feet().x > 3.85);
    assert_eq!(run.wait(0.3).hero().pose().0, "hero_vertigo");
}

#[test]
fn the_camera_leads_eases_and_looks_up_and_down() {
    let rows = [field("....................@"), vec![FLOOR; 9]].concat();
    let mut run = Run::on(&rows);
    let ahead = |run: &Run| (run.world.camera(1.0) + VIEW / 2.0) / CELL - run.feet();
    let rest = ahead(&run);
    assert_near(ahead(run.hold(&[UP], 2.0)).y, rest.y - 2.6, 0.1);
    assert_near(ahead(run.hold(&[DOWN], 2.0)).y, rest.y + 2.6, 0.1);
    let before = run.world.camera(1.0).x;
    assert!(run.tap(&[RIGHT]).world.camera(1.0).x - before < 1.0);
    assert!(ahead(run.hold(&[RIGHT], 2.0)).x > 1.0);
}

const POOL: [&str; 9] = [
    "@.........",
    "#~~~~~~~~#",
    "#~~~~~~~~#",
    "#~~~~~~~~#",
    "#~~~~~~~~#",
    "#~~~~~~~~#",
    "#~~~~~~~~#",
    "#~~~~~~~~#",
    "##########",
];

#[test]
fn the_hero_floats_at_the_surface_breathes_and_jumps_out() {
    let mut run = Run::on(&[&["..........", ".........."][..], &POOL].concat());
    run.hold(&[RIGHT], 0.5).until(&[], |run| run.mode() == Mode::Float);
    let surface = run.wait(30.0).feet().y;
    assert_eq!((run.mode(), run.lives_lost(), run.heard("splash")), (Mode::Float, 0, 1));
    run.until(&[JUMP], |run| run.hero().speed.y > SubPx::ZERO);
    assert_near(surface - run.feet().y, 1.3, 0.01);
    run.wait(2.0).hold(&[LEFT], 2.0).hold(&[LEFT, JUMP], 1.0);
    assert_eq!((run.feet().y, run.hero().is_standing()), (3.0, true));
}

#[test]
fn the_hero_dives_swims_and_drifts_up() {
    let mut run = Run::on(&POOL);
    run.hold(&[RIGHT], 0.5).wait(3.0);
    assert_near(run.hold(&[DOWN], 1.5).pace(&[DOWN]).y, 1.8, 0.01);
    assert_near(run.hold(&[RIGHT], 0.5).pace(&[RIGHT]).x, 1.8, 0.01);
    assert!(run.mode() == Mode::Swim && run.pace(&[]).y < -0.5);
}

#[test]
fn the_hero_drowns_after_25_seconds_under_water() {
    let mut run = Run::on(&POOL);
    run.hold(&[RIGHT], 0.5).wait(4.0);
    assert_near(run.until(&[DOWN], |run| run.lives_lost() == 1), 25.0, 0.05);
    assert_eq!(run.hero().pose().0, "hero_drown");
}

#[test]
fn jump_arcs_end_where_the_jumps_do_and_say_which_are_fatal() {
    let run = Run::on(&[&[SKY; 6][..], &[".@.................", "#######%%%%########"]].concat());
    let arcs = jump_arcs(&run.world, vec2(5.5, 5.5) * CELL);
    assert_eq!(
        arcs.iter().map(|arc| arc.fatal).collect::<Vec<_>>(),
        [false, true, false, true, false, true]
    );
    let held_left = arcs[2].feet.last().unwrap() / CELL;
    assert_near(5.5 - held_left.x, measure(&Movement::default(), &[JUMP], &[JUMP])[2], 0.001);
    assert!(jump_arcs(&run.world, vec2(5.5, 0.5) * CELL).is_empty());
}
