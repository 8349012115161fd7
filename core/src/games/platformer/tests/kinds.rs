//! Each part of a kind, and the ready kinds.

use super::cast::*;
use super::solving::solve;
use super::*;
use crate::base::format::{from_ron, to_ron};
use crate::games::platformer::kinds::ready_kinds;
use crate::scene::{Item, Scene};

const AIR: &str = "............";
const GROUND: &str = "############";

fn on_ground(it: &str, row: &str, cast: &[Object]) -> Run {
    Run::of_kind(it, &[AIR, AIR, AIR, AIR, row, GROUND], cast)
}

fn with_hero(hero: &str, it: &str, row: &str) -> Run {
    let tuning = Tuning { hero: from_ron("hero", hero).unwrap(), ..tuning_with(it) };
    Run::of(&draw(&[AIR, AIR, AIR, AIR, row, GROUND], &[one("it")]), tuning, Loadout::default())
}

#[test]
fn the_ready_kinds_are_sixteen_or_more_and_are_saved_as_they_are() {
    let ready: &Tuning = ready_kinds().get().unwrap();
    assert!(ready.kinds.len() >= 16);
    assert_eq!(&from_ron::<Tuning>("", &to_ron(ready, 2)).unwrap(), ready);
}

#[test]
fn a_walker_turns_at_walls_and_if_told_at_ledges() {
    let rows = ["@...........", "#..#..1.....", "#..######...", AIR, GROUND];
    let swept = Run::of_kind("", &rows, &[one("walker")]).sweep('1', 12.0);
    assert_near(swept.min.x, 4.0, 0.02);
    assert_near(swept.max.x, 9.2, 0.05);
    assert_eq!(swept.max.y, 2.0);
    let reckless = "body: (gravity: true), movement: Walk(turns_at_ledges: false)";
    assert_eq!(Run::of_kind(reckless, &rows, &[one("it")]).sweep('1', 6.0).max.y, 4.0);
}

#[test]
fn a_walker_goes_up_and_down_slopes() {
    let mut run = Run::of_kind("", &["@...........", "#.1.J##L....", GROUND], &[one("walker")]);
    let swept = run.sweep('1', 6.0);
    assert!(swept.min.y < 0.5 && swept.max.x > 10.0, "{swept:?}");
}

#[test]
fn an_instance_has_its_own_facing_speed_and_hit_points() {
    let own = object(r#"Instance(kind: "walker", faces_left: true, speed: 200.0, hit_points: 5)"#);
    let mut run = on_ground("", "@.........1.", &[own]);
    assert_near(run.wait(1.0).body('1').centre().x, 7.5, 0.1);
    assert_eq!(run.shown(Some('1'), "Health"), "5 of 5");
}

#[test]
fn a_hopper_hops_toward_the_hero_as_high_as_it_is_told() {
    let mut run = on_ground("", "@.........1.", &[one("hopper")]);
    let (height, swept) = (run.body('1').size().y, run.sweep('1', 2.0));
    assert_near(5.0 - swept.min.y - height, 1.6, 0.05);
    assert!(swept.min.x < 9.3 && swept.max.x < 11.0);
}

#[test]
fn a_flyer_follows_its_patrol_and_goes_back_to_it_after_a_chase() {
    let it = "movement: Patrol, logic: (states: [
        (id: \"calm\", rules: [(when: Signal(\"ping\"), then: [GoTo(\"mad\")])]),
        (id: \"mad\", rules: [(then: [Move(Chase(range: 20.0))]), (when: After(Seconds(1.0)), then: [GoTo(\"calm\")])]),
    ])";
    let level = draw(&["......1.....", AIR, AIR, "@...........", GROUND], &[one("it")]);
    let level = with_rules(level, r#"rules: [(when: After(Seconds(7.0)), then: [Send("ping")])]"#);
    let mut run = Run::of(&level, tuning_with(it), Loadout::default());
    let patrol = run.sweep('1', 6.5);
    assert_near(patrol.size().x, 3.75, 0.01);
    assert!(run.sweep('1', 1.5).max.y > 1.5);
    assert_eq!(run.wait(2.0).sweep('1', 6.5), patrol);
}

#[test]
fn a_chaser_comes_and_a_fleer_goes_only_within_range() {
    for (movement, near) in [("Chase", 3.5), ("Flee", 6.5)] {
        let it = format!("body: (gravity: true), movement: {movement}(speed: 1.5, range: 7.0)");
        let mut run = on_ground(&it, "@....1.....2", &[one("it"), one("it")]);
        assert_near(run.wait(1.0).body('1').centre().x, near + 0.5, 0.1);
        assert_eq!(run.body('2').centre().x, 11.5);
    }
}

#[test]
fn one_that_goes_straight_bounces_or_stops_at_walls() {
    let path = |bounces| {
        let it = format!("movement: Straight(velocity: (4.0, 4.0), bounces: {bounces})");
        let mut run =
            Run::of_kind(&it, &["@.1.........", "#...........", AIR, GROUND], &[one("it")]);
        run.wait(1.0).sweep('1', 3.0).size().y
    };
    assert!(path(true) > 2.5 && path(false) == 0.75);
}

#[test]
fn a_falling_platform_drops_its_rider_and_comes_back() {
    let rows = [AIR, "..@.........", "..1.........", AIR, AIR, AIR, GROUND];
    let mut run = Run::of_kind("", &rows, &[one("falling-platform")]);
    assert_eq!(run.wait(0.4).feet().y, 2.0);
    assert_eq!(run.wait(1.5).feet().y, 6.0);
    assert_eq!(run.wait(2.0).body('1').min.y, 2.0);
}

#[test]
fn a_stalactite_falls_on_one_who_passes_under_it() {
    let mut run = Run::of_kind(
        "",
        &["....1...2...", AIR, AIR, "@...........", GROUND],
        &[one("stalactite"), one("stalactite")],
    );
    assert_eq!(run.wait(1.0).body('1').min.y, 0.0);
    run.go_to(4).wait(1.0);
    assert!(run.lives_lost() == 1 && run.instance('1').is_none() && run.instance('2').is_some());
}

#[test]
fn a_body_stops_the_hero_from_every_side_from_above_or_not_at_all() {
    for (solid, stops, holds) in
        [("None", false, false), ("FromAbove", false, true), ("Solid", true, true)]
    {
        let mut run = on_ground(
            &format!("body: (hit_box: (64.0, 64.0), solid: {solid})"),
            "@..1........",
            &[one("it")],
        );
        assert_eq!(run.hold(&[RIGHT], 1.5).feet().x < 3.0, stops, "{solid}");
        assert_eq!(run.drop_on(3.0).wait(1.0).feet().y == 4.0, holds, "{solid}");
    }
}

#[test]
fn a_moving_solid_carries_its_riders_if_told_to() {
    for carries in [true, false] {
        let it = format!(
            "body: (hit_box: (256.0, 64.0), solid: Solid, carries: {carries}), movement: Walk(speed: 1.0)"
        );
        let mut run = Run::of_kind(
            &it,
            &[AIR, "....@2......", "....1.......", GROUND],
            &[one("it"), one("talker")],
        );
        run.wait(1.0);
        assert_near(run.feet().x, if carries { 5.5 } else { 4.5 }, 0.05);
        assert_near(run.body('2').centre().x, if carries { 6.5 } else { 5.5 }, 0.05);
    }
}

#[test]
fn a_block_is_pushed_off_a_ledge() {
    let mut run =
        Run::of_kind("", &[AIR, "@.1.........", "#####.......", GROUND], &[one("push-block")]);
    run.hold(&[RIGHT], 2.6).wait(0.5);
    assert_eq!(run.body('1').max.y, 3.0);
}

#[test]
fn a_kind_hurts_from_the_side_and_is_stomped_only_as_it_says() {
    let mut run = on_ground("", "@..1........", &[one("walker")]);
    assert_eq!(run.hold(&[RIGHT], 1.5).lives_lost(), 1);
    for (stomp, has_ability, dies) in [
        ("Never", true, false),
        ("WithAbility", false, false),
        ("WithAbility", true, true),
        ("Always", false, true),
    ] {
        let it = format!("contact: (hurts: true, stomp: {stomp}), health: (hit_points: 1)");
        let mut run = with_hero(&format!("(stomp: {has_ability})"), &it, "@..1........");
        run.drop_on(3.0).wait(1.0);
        assert_eq!(
            (run.instance('1').is_none(), run.lives_lost()),
            (dies, i32::from(!dies)),
            "{stomp}"
        );
    }
}

#[test]
fn a_trampoline_throws_the_hero_as_high_as_it_says() {
    let mut run =
        Run::of_kind("", &field("@..1...................................."), &[one("trampoline")]);
    run.go_to(3).wait(1.0);
    assert_near(run.highest, 5.0, 0.45);
}

#[test]
fn a_coin_is_collected_once_and_counted() {
    let mut run = on_ground("", "@.1.1.......", &[one("coin")]);
    assert_eq!(run.go_to(6).go_to(0).value("Coins"), 2);
    assert_eq!(run.world.kept().variables, [(Id::named("coins"), Some(2))]);
}

#[test]
fn only_what_its_health_names_harms_a_kind() {
    let harms = ["by_attack", "by_blast", "by_dash"];
    for (by, blow) in harms.into_iter().flat_map(|by| harms.map(|blow| (by, blow))) {
        let it = format!("body: (solid: Solid), health: (hit_points: 1, {by}: true)");
        let mut run = with_hero(
            &format!("(melee: {}, dash: true)", blow == "by_attack"),
            &it,
            "..@1........",
        );
        run.world.heroes[0].inventory.dynamite = u16::from(blow == "by_blast");
        run.tap(&[if blow == "by_dash" { DASH } else { SHOOT }]).wait(3.0);
        assert_eq!(run.instance('1').is_none(), by == blow, "{by} {blow}");
    }
    let mut run = with_hero("(melee: true)", "contact: (hurts: true)", "..@1........");
    assert_eq!(run.tap(&[SHOOT]).wait(0.5).heard("deflect"), 1);
}

#[test]
fn a_hit_leaves_it_safe_for_a_time_and_the_last_makes_it_drop_something() {
    let it = r#"health: (hit_points: 2, by_attack: true, safe_time: 1.0, drops: "coin")"#;
    let mut run = with_hero("(melee: true)", it, "..@1........");
    run.tap(&[SHOOT]).wait(0.4).tap(&[SHOOT]).wait(0.7);
    assert_eq!(run.shown(Some('1'), "Health"), "1 of 2");
    assert_eq!(run.tap(&[SHOOT]).wait(0.3).spawned(), 1);
    assert_eq!(run.go_to(4).value("Coins"), 1);
}

#[test]
fn blocks_are_hit_from_below_and_an_item_block_gives_once() {
    let cast = [one("breakable-block"), one("item-block")];
    let mut run = Run::of_kind("", &[AIR, AIR, ".1..2.......", AIR, ".@..........", GROUND], &cast);
    assert!(run.hold(&[JUMP], 0.5).wait(0.5).instance('1').is_none());
    run.go_to(4).hold(&[JUMP], 0.5).wait(0.5).hold(&[JUMP], 0.5);
    assert_eq!((run.spawned(), &*run.shown(Some('2'), "State")), (1, "Empty"));
}

#[test]
fn a_turret_fires_at_a_hero_in_range_and_walls_stop_its_bullets() {
    let lost = |row| Run::of_kind("", &field(row), &[one("turret")]).wait(6.0).lives_lost();
    assert_eq!(lost("@......1................................"), 1);
    assert_eq!(lost("@..#...1................................"), 0);
    assert_eq!(lost("@............1.........................."), 0);
}

#[test]
fn the_clip_follows_what_it_does_and_its_state() {
    let pictures = |run: &Run| {
        let mut scene = Scene::new(VIEW, 0.0);
        run.world.draw(1.0, &mut scene);
        let clip = |item| {
            if let Item::Clip(clip) = item {
                Some((clip.sprite.picture, clip.sprite.scale.x))
            } else {
                None
            }
        };
        Vec::from_iter(scene.items.into_iter().filter_map(clip))
    };
    let mut run = on_ground("", "@.1.......2.", &[one("plate"), one("hopper")]);
    assert_eq!(pictures(&run), [("kind_plate".into(), 1.0), ("kind_hopper".into(), 1.0)]);
    run.go_to(2).wait(0.6);
    assert_eq!(
        pictures(&run),
        [("kind_plate_down".into(), 1.0), ("kind_hopper_jump".into(), -1.0)]
    );
}

#[test]
fn far_instances_sleep_where_they_are_and_unchanged_ones_are_not_kept() {
    let row = format!("@.2.1{}3", ".".repeat(60));
    let mut run =
        Run::of_kind("", &[&row, &"#".repeat(66)], &[one("talker"), one("coin"), one("walker")]);
    assert_eq!(run.wait(1.0).body('3').centre().x, 65.5);
    assert_eq!(run.world.state.cast.awake.len(), 2);
    run.go_to(54).go_to(20);
    let rested = run.body('3');
    assert_eq!(
        (run.shown(Some('3'), "Status"), run.wait(1.0).body('3')),
        ("Asleep".into(), rested)
    );
    assert_ne!(rested.centre().x, 65.5);
    assert_ne!(run.go_to(50).body('3'), rested);
}

#[test]
fn the_solver_stomps_a_boss_through_its_phases_to_open_the_door() {
    let rows =
        ["..........#.", "..........#.", "..........#.", "..........#.", "@.....1...2G", GROUND];
    let (level, tuning) =
        (draw(&rows, &[linked("boss", '2'), door()]), game::Tuning::Platformer(tuning_with("")));
    assert!(solve(&level, &tuning, 20_000).unwrap().proves(&level, &tuning));
}

#[test]
fn the_solver_pushes_a_block_onto_a_plate_talks_and_takes_a_doorway() {
    let it = r#"logic: (rules: [
        (when: Used, then: [Say(answers: [(), (signal: "ping")])]),
        (when: Signal("ping"), then: [MoveHero(At(Links))]),
    ])"#;
    let plate = object(
        r#"Instance(kind: "plate", links: ["3"], fields: [(field: "seconds", value: Number(0))])"#,
    );
    let cast =
        [one("push-block"), plate, door(), linked("it", '5'), object("Zone(width: 1, height: 1)")];
    let rows = [".........#..#...", ".........#..#...", "@.1..2...3.4#5.G", "################"];
    let (level, tuning) = (draw(&rows, &cast), game::Tuning::Platformer(tuning_with(it)));
    assert!(solve(&level, &tuning, 20_000).unwrap().proves(&level, &tuning));
}
