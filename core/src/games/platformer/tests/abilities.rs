//! The hero's abilities and hit box: how each plays, and a level that is won only with it.

use super::solving::solve;
use super::*;
use crate::model::weapon::{Pattern, Weapon};
use crate::sim::solver::Solver;

/// No high jump and no spare life, so that a level's answer turns on one ability.
fn tuned(change: impl FnOnce(&mut HeroTuning)) -> Tuning {
    let mut tuning = Tuning { spare_lives: 0, ..Tuning::default() };
    tuning.movement.high_jump = false;
    change(&mut tuning.hero);
    tuning
}

fn armed(weapon: Weapon) -> Tuning {
    let mut tuning = tuned(|hero| hero.weapon = Some(Id::named("gun")));
    tuning.weapons.insert(Id::named("gun"), weapon);
    tuning
}

fn run(tuning: Tuning, rows: &[&str], cast: &[Object]) -> Run {
    Run::of(&draw(rows, cast), tuning, Loadout::default())
}

fn is_falling(run: &Run) -> bool {
    run.hero().speed.y >= SubPx::ZERO
}

/// The plain hero's search fails with ten times the effort that a win is given.
#[track_caller]
fn assert_won_only_with(tuning: Tuning, rows: &[&str], cast: &[Object]) {
    let level = draw(rows, cast);
    let [with, without] = [tuning, tuned(|_| {})].map(game::Tuning::Platformer);
    assert!(Solver::new(&level, &with).refute(&mut || true).is_none());
    assert!(solve(&level, &with, 150).is_some_and(|proof| proof.proves(&level, &with)));
    let is_refuted = Solver::new(&level, &without).refute(&mut || true).is_some();
    assert!(is_refuted || solve(&level, &without, 1500).is_none());
}

fn walled(height: usize) -> Vec<&'static str> {
    [vec!["........"; 3], vec!["....#..."; height - 1], vec!["@...#..G", "########"]].concat()
}

#[test]
fn each_air_jump_adds_its_height_and_landing_gives_them_back() {
    let mut run = run(tuned(|hero| hero.air_jumps = 2), &field("@"), &[]);
    for _ in 0..2 {
        for _ in 0..4 {
            run.tap(&[]).until(&[JUMP], is_falling);
        }
        assert_near(run.highest, 2.25 + 2.0 * 1.8, 0.1);
        run.until(&[], |run| run.hero().is_standing());
    }
    assert_eq!((run.heard("jump"), run.heard("air_jump")), (2, 4));
}

#[test]
fn a_press_just_before_landing_jumps_from_the_floor_and_spends_no_air_jump() {
    let mut run = run(tuned(|hero| hero.air_jumps = 1), &field("@"), &[]);
    run.until(&[JUMP], is_falling);
    run.until(&[], |run| run.feet().y > 9.6);
    run.hold(&[JUMP], 0.2);
    assert_eq!((run.heard("jump"), run.heard("air_jump")), (2, 0));
}

#[test]
fn an_air_jump_clears_a_wall_of_four() {
    assert_won_only_with(tuned(|hero| hero.air_jumps = 1), &walled(4), &[]);
}

#[test]
fn a_hero_who_leans_on_a_wall_slides_and_can_climb_it() {
    let mut run = run(tuned(|hero| hero.wall_jump = true), &walled(12), &[]);
    run.go_to(3).until(&[RIGHT, JUMP], |run| run.hero().agility.is_sliding);
    for _ in 0..4 {
        let before = run.feet().y;
        run.tap(&[RIGHT]).tap(&[RIGHT, JUMP]);
        run.until(&[RIGHT, JUMP], |run| run.hero().agility.is_sliding);
        assert!(before - run.feet().y > 1.0, "{}", before - run.feet().y);
    }
    assert_near(run.hold(&[RIGHT], 0.2).pace(&[RIGHT]).y, 3.0, 0.15);
    assert_eq!(run.hero().pose().0, "hero_wall_slide");
}

#[test]
fn a_wall_jump_forgives_a_press_just_after_leaving_the_wall() {
    let jumps_after = |seconds| {
        let mut run = run(tuned(|hero| hero.wall_jump = true), &walled(6), &[]);
        run.go_to(3).until(&[RIGHT, JUMP], |run| run.hero().agility.is_sliding);
        run.hold(&[LEFT], seconds).tap(&[LEFT, JUMP]).heard("wall_jump")
    };
    assert_eq!([0.09, 0.2].map(jumps_after), [1, 0]);
}

#[test]
fn the_levels_edge_and_a_slope_are_no_walls() {
    let mut run =
        run(tuned(|hero| hero.wall_jump = true), &["....", "....", "....", "@..J", "####"], &[]);
    for way in [LEFT, RIGHT] {
        (0..40).for_each(|_| _ = run.tap(&[way]).hold(&[way, JUMP], 0.1));
    }
    assert_eq!(run.heard("wall_jump"), 0);
}

#[test]
fn wall_jumps_climb_one_wall_of_nine() {
    assert_won_only_with(tuned(|hero| hero.wall_jump = true), &walled(9), &[]);
}

#[test]
fn a_dash_goes_three_cells_with_no_gravity_and_once_in_a_jump() {
    let mut run = run(tuned(|hero| hero.dash = true), &field("@"), &[]);
    run.until(&[JUMP], is_falling);
    let from = run.feet();
    run.tap(&[DASH]).until(&[], |run| run.mode() != Mode::Dashing);
    assert_eq!(run.feet() - from, vec2(3.0, 0.0));
    run.wait(0.2).tap(&[DASH]);
    assert_eq!((run.mode(), run.heard("hero_dash")), (Mode::Air, 1));
    // That press is kept until the hero lands, if that is soon.
    run.until(&[], |run| run.feet().y > 9.7);
    assert_eq!(run.tap(&[DASH]).wait(0.1).heard("hero_dash"), 2);
}

#[test]
fn a_dash_slips_past_a_corner_and_stops_at_a_wall() {
    let ends_at = |rows: &[&str]| {
        run(tuned(|hero| hero.dash = true), rows, &[]).tap(&[DASH]).wait(0.5).feet().x
    };
    assert_near(ends_at(&[".....", "@▂...", "#####"]), 3.5, 0.3);
    assert_near(ends_at(&[".....", "@#...", "#####"]), 0.72, 0.01);
}

#[test]
fn a_dash_crosses_a_gap_of_six() {
    let rows = ["............", "............", "............", "@..........G", "###......###"];
    assert_won_only_with(tuned(|hero| hero.dash = true), &rows, &[]);
}

#[test]
fn a_stomp_defeats_a_creature_and_bounces_higher_with_jump_held() {
    let bounce = |held: &[Button]| {
        let rows = ["...", "...", ".@.", "...", ".1.", "###"];
        let mut run =
            run(tuned(|hero| hero.stomp = true), &rows, &[creature(Species::Bulldozer, 0.0)]);
        run.wait(0.2).until(held, |run| run.gone() == 1);
        let from = run.feet().y;
        run.until(held, is_falling);
        assert_eq!((run.hero().lives, run.heard("stomp")), (1, 1));
        from - run.feet().y
    };
    assert_near(bounce(&[JUMP]), 2.6, 0.1);
    assert_near(bounce(&[]), 1.3, 0.1);
}

#[test]
fn a_stomper_is_still_hurt_from_the_side_and_by_a_bomb() {
    let lives = |rows: &[&str], species, held: &[Button]| {
        run(tuned(|hero| hero.stomp = true), rows, &[creature(species, 0.0)])
            .hold(held, 1.0)
            .hero()
            .lives
    };
    assert_eq!(lives(&["...", "@.1", "###"], Species::Bulldozer, &[RIGHT]), 0);
    assert_eq!(lives(&["@", ".", "1", "#"], Species::MovingBomb, &[]), 0);
}

#[test]
fn a_stomp_crosses_a_gap_on_a_birds_back() {
    let rows = ["............", "............", "............", "@..........G", "###...1..###"];
    assert_won_only_with(tuned(|hero| hero.stomp = true), &rows, &[creature(Species::Bird, 0.0)]);
}

#[test]
fn a_hit_costs_a_heart_throws_the_hero_back_and_is_followed_by_safety() {
    let tuning = Tuning { spare_lives: 1, ..tuned(|hero| hero.hit_points = 3) };
    let mut run = run(tuning, &field("...@.^#"), &[]);
    run.until(&[RIGHT], |run| run.hero().hearts == 2);
    let hit_at = run.feet().x;
    assert!(run.hold(&[RIGHT], 0.2).feet().x < hit_at - 0.8 && run.hero().pose().0 == "hero_hurt");
    assert_near(0.2 + run.until(&[RIGHT], |run| run.hero().hearts == 1), 1.2, 0.05);
    assert_eq!(run.hero().lives, 2);
    run.until(&[RIGHT], |run| run.hero().lives == 1);
    run.until(&[], |run| run.hero().is_present());
    assert_eq!(run.hero().hearts, 3);
}

#[test]
fn falling_out_costs_every_heart_and_a_heart_is_taken_only_when_one_is_missing() {
    let hearts = || tuned(|hero| hero.hit_points = 3);
    assert_eq!(run(hearts(), &["@", "."], &[]).wait(1.0).hero().lives, 0);
    let mut run = run(hearts(), &field("@1...*"), &[gift(Gift::Heart)]);
    run.until(&[RIGHT], |run| run.hero().hearts == 2);
    assert_eq!((run.gone(), run.hold(&[LEFT], 2.0).hero().hearts, run.gone()), (1, 3, 2));
}

#[test]
fn hearts_get_through_a_tunnel_of_spikes() {
    let rows = ["#########", "@..^^^..G", "#########"];
    assert_won_only_with(tuned(|hero| hero.hit_points = 2), &rows, &[]);
}

const GUARDED: [&str; 3] = ["#########", "@....1..G", "#########"];

#[test]
fn a_swing_hits_what_is_within_its_reach_ahead() {
    let defeats = |row| {
        let mut run =
            run(tuned(|hero| hero.melee = true), &field(row), &[creature(Species::Bulldozer, 0.0)]);
        run.tap(&[SHOOT]).wait(0.5).gone()
    };
    assert_eq!(["@1", "@.1", "1@"].map(defeats), [1, 0, 0]);
    assert_won_only_with(
        tuned(|hero| hero.melee = true),
        &GUARDED,
        &[creature(Species::Bulldozer, 0.0)],
    );
}

#[test]
fn a_weapon_fires_forward_to_its_beat_and_walls_stop_its_bullets() {
    let defeats = |row| {
        let mut run = run(armed(hero_weapon()), &field(row), &[creature(Species::Bulldozer, 0.0)]);
        (run.hold(&[SHOOT], 1.0).gone(), run.heard("shoot"))
    };
    assert_eq!(["@.....1", "@..#..1", "1..@"].map(defeats), [(1, 4), (0, 4), (0, 4)]);
    assert_won_only_with(armed(hero_weapon()), &GUARDED, &[creature(Species::Bulldozer, 0.0)]);
}

#[test]
fn bullets_are_capped_and_the_weapon_is_part_of_the_fingerprint() {
    let storm =
        Weapon { pattern: Pattern::Ring, count: 200, every: 1, speed: 0.25, ..hero_weapon() };
    assert_eq!(
        run(armed(storm.clone()), &field("....@"), &[])
            .hold(&[SHOOT], 0.5)
            .world
            .state
            .missiles
            .len(),
        400
    );
    let [a, b] = [storm, hero_weapon()].map(|weapon| {
        draw(&GUARDED[..1], &[]).fingerprint(&game::Tuning::Platformer(armed(weapon)))
    });
    assert_ne!(a, b);
}

#[test]
fn an_armed_hero_ducks_to_lay_dynamite() {
    let outfit = Loadout { dynamite: 1, ..Loadout::default() };
    let mut run = Run::of(&draw(&field("@"), &[]), tuned(|hero| hero.melee = true), outfit);
    assert_eq!(run.tap(&[SHOOT]).wait(0.5).hero().inventory.dynamite, 1);
    assert_eq!((run.tap(&[DOWN, SHOOT]).hero().inventory.dynamite, run.heard("swipe")), (0, 1));
}

#[test]
fn an_ability_that_is_picked_up_opens_the_way() {
    for (ability, height) in [(Gift::AirJump, 4), (Gift::WallJump, 6)] {
        let mut rows = walled(height);
        rows[height + 2] = "1.@.#..G";
        let (level, tuning) =
            (draw(&rows, &[gift(ability)]), game::Tuning::Platformer(tuned(|_| {})));
        assert!(Solver::new(&level, &tuning).refute(&mut || true).is_none());
        assert!(solve(&level, &tuning, 300).is_some_and(|proof| proof.proves(&level, &tuning)));
    }
}

#[test]
fn a_small_hero_fits_where_the_usual_one_does_not() {
    let rows = ["...#...", "...#...", "...#...", "@..▀..G", "#######"];
    assert_won_only_with(tuned(|hero| hero.hit_box = vec2(32.0, 32.0)), &rows, &[]);
}

#[test]
fn a_hero_of_three_cells_moves_clear_of_the_wall_by_the_start_and_is_stopped_by_a_door_overhead() {
    let giant = || tuned(|hero| hero.hit_box = vec2(192.0, 192.0));
    let rows = ["#.........", "#.....1...", "#.........", "#@.......G", "##########"];
    let mut run = run(giant(), &rows, &[Door::default().into()]);
    assert_eq!(run.feet().x, 2.5);
    assert_eq!(run.hold(&[RIGHT], 2.0).feet().x, 4.75);
    let (level, tuning) = (
        draw(
            &["#........."; 5].into_iter().chain(["#@...#...G", "##########"]).collect::<Vec<_>>(),
            &[],
        ),
        game::Tuning::Platformer(giant()),
    );
    assert!(solve(&level, &tuning, 150).is_some());
}

#[test]
fn a_level_that_is_walled_in_is_impossible_with_every_ability() {
    let all = tuned(|hero| {
        *hero = HeroTuning {
            air_jumps: 9,
            wall_jump: true,
            dash: true,
            stomp: true,
            hit_points: 9,
            ..hero.clone()
        }
    });
    let level = draw(&["..#..", "@.#.G", "#####"], &[]);
    assert!(Solver::new(&level, &game::Tuning::Platformer(all)).refute(&mut || true).is_some());
}

#[test]
fn jump_arcs_show_each_ability() {
    let tuning = tuned(|hero| (hero.air_jumps, hero.dash, hero.wall_jump) = (1, true, true));
    let rows = [&["#......................"; 9][..], &["#.@....................", FLOOR]].concat();
    let run = run(tuning, &rows, &[]);
    let arcs = jump_arcs(&run.world, run.world.hero_at());
    let furthest = |kind| {
        let ends =
            arcs.iter().filter(|arc| arc.kind == kind).map(|arc| arc.feet[arc.feet.len() - 1].x);
        ends.fold(0.0, f32::max) / CELL
    };
    assert!(furthest(ArcKind::AirJumps) > furthest(ArcKind::Held) + 1.0);
    assert_near(furthest(ArcKind::Dash) - furthest(ArcKind::AirJumps), 3.0, 0.2);
    assert_eq!(arcs.iter().filter(|arc| arc.kind == ArcKind::WallJump).count(), 1);
}

#[test]
fn in_a_battle_a_swing_costs_a_rival_a_heart() {
    let mut level =
        draw(&field("@1"), &[Start { player: Player::ALL[1], ..Start::default() }.into()]);
    level.settings =
        Settings::Platformer(PlatformerSettings { role: Role::Arena, ..Default::default() });
    let tuning = tuned(|hero| (hero.melee, hero.hit_points) = (true, 2));
    let mut run = Run::of(&level, tuning, Loadout { players: 2, ..Loadout::default() });
    run.wait(2.5).tap(&[SHOOT]).wait(0.3);
    assert_eq!(Vec::from_iter(run.world.heroes.iter().map(|hero| hero.hearts)), [2, 1]);
}
