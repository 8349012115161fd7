use super::*;
use crate::scene::Color;

/// A boss that stays over the hero and holds its fire.
fn sitting_duck() -> Boss {
    let phases = vec![Phase { weapons: Vec::new(), ..Phase::default() }];
    let mut boss = Boss { phases, ..Boss::default() };
    boss.roaming.turn_one_in = 0;
    boss
}

fn fight(seed: u64) -> Run {
    let plan = room()
        .with(sitting_duck())
        .set(|plan| (plan.setup.seed, plan.tuning.hero.reload) = (seed, 1));
    let mut run = plan.start();
    run.hold(FIRE, 200);
    assert_eq!(run.world.status(), Status::Won);
    run
}

#[test]
fn the_mean_fight_is_75_2_hits() {
    const FIGHTS: u64 = 4000;
    let hits: usize = (0..FIGHTS).map(|seed| fight(seed).count(EventKind::Hit)).sum();
    // A fight's standard deviation is 11.2 hits, so this mean's is 0.18.
    let mean = hits as f64 / FIGHTS as f64;
    assert!((mean - 75.2).abs() < 0.5, "{mean}");
}

#[test]
fn a_hit_scores_2_and_1_in_26_is_critical_for_15_each_with_one_of_three_grunts() {
    let (mut hits, mut criticals, mut grunts) = (0, 0, [0; 3]);
    for run in (0..1000).map(fight) {
        let (all, critical) = (run.count(EventKind::Hit), run.count(EventKind::CriticalHit));
        assert_eq!(run.world.score() as usize, 2 * (all - critical) + 15 * critical);
        assert!((100..110).contains(&(all - critical + 10 * critical)));
        (hits, criticals) = (hits + all, criticals + critical);
        for (count, name) in grunts.iter_mut().zip(["grunt_1", "grunt_2", "grunt_3"]) {
            *count += run.events.iter().filter(|(_, event)| event.sound == name).count();
        }
    }
    assert_one_in(26.0, criticals, hits);
    grunts.into_iter().for_each(|count| assert_one_in(3.0, count, hits));
}

fn gauge(run: &Run) -> Vec<(crate::base::math::Rect, Color)> {
    let panel =
        |item| if let Item::Panel { rect, color, .. } = item { Some((rect, color)) } else { None };
    run.display().into_iter().filter_map(panel).collect()
}

#[test]
fn until_its_entrance_ends_it_holds_fire_takes_no_harm_and_shows_no_bar() {
    let boss = Boss { entry: PATH, fire_pace: 0, ..Boss::default() };
    let mut run =
        room().with(boss).with_path(line(vec2(400.0, 50.0), vec2(400.0, 200.0), 0.5)).start();
    run.hold(FIRE, 299);
    assert!(run.count(EventKind::Deflected) > 5 && gauge(&run).is_empty());
    assert_eq!(
        (run.world.foe_health(), run.count(EventKind::FoeFired), run.world.score()),
        (100, 0, 0)
    );
    assert_eq!(run.wait(2).count(EventKind::FoeFired), 1);
}

#[test]
fn its_bar_is_512_by_20_centred_50_from_the_top_and_goes_from_green_to_red() {
    let mut run = room().with(sitting_duck()).start();
    let (full, green) = gauge(run.wait(1))[2];
    assert_eq!((full.min, full.size(), green), (vec2(144.0, 50.0), vec2(512.0, 20.0), Color::LEAF));
    let (low, Color([red, green, ..])) =
        gauge(run.until(FIRE, |run| run.world.foe_health() <= 12))[2];
    assert!(low.size().x < 62.0 && red == 255 && green < 100);
}

#[test]
fn it_roams_above_the_hero_turning_1_tick_in_10_at_speeds_from_1_to_4() {
    const TICKS: usize = 40_000;
    let mut run = room().with(Boss { roaming: Default::default(), ..sitting_duck() }).start();
    let places: Vec<Vec2> = (0..TICKS).map(|_| run.wait(1).foes()[0]).collect();
    let range = crate::base::math::Rect::between(vec2(100.0, 88.0), vec2(700.0, 316.0));
    assert!(places.iter().all(|at| range.contains(*at)));

    let clear_of_walls =
        |places: &&[Vec2]| places.iter().all(|at| range.grown(Vec2::splat(-5.0)).contains(*at));
    let steps: Vec<_> = places[100..]
        .windows(3)
        .filter(clear_of_walls)
        .map(|at| (at[1] - at[0], at[2] - at[1]))
        .collect();
    assert_one_in(10.0, steps.iter().filter(|(a, b)| a != b).count(), steps.len());
    let speeds = || steps.iter().map(|(step, _)| step.length());
    assert!(speeds().all(|speed| (0.99..4.01).contains(&speed)));
    assert!(speeds().any(|speed| speed < 1.1) && speeds().any(|speed| speed > 3.9));
}

#[test]
fn it_fires_1_tick_in_50_over_the_lap_plus_1() {
    for (lap, one_in) in [(1, 51.0), (2, 26.0), (3, 17.0), (5, 11.0), (8, 11.0)] {
        let plan = room()
            .with(Boss::default())
            .set(|plan| (plan.setup.lap, plan.setup.invincible) = (lap, true));
        assert_one_in(one_in, plan.start().wait(100_000).count(EventKind::FoeFired), 100_000);
    }
}

fn two_phases() -> Plan {
    let mut boss = sitting_duck();
    boss.phases.push(Phase {
        from: 40.0,
        path: PATH,
        weapons: vec![Some(Id::named("ring"))],
        ..Phase::default()
    });
    room().with(boss).with_path(line(vec2(400.0, 200.0), vec2(600.0, 200.0), 2.0))
}

#[test]
fn a_phase_begins_at_its_health_with_its_own_movement_and_weapons() {
    let mut run = two_phases().start();
    run.until(FIRE, |run| run.world.foe_health() <= 40);
    assert_eq!((run.foes(), run.count(EventKind::FoeFired)), (vec![vec2(400.0, 176.0)], 0));
    assert_eq!((run.wait(150).foes(), run.bullets().len()), (vec![vec2(600.0, 200.0)], 14));
}

#[test]
fn a_run_can_start_at_a_later_phase() {
    let mut run = two_phases().set(|plan| plan.setup.phase = 2).start();
    assert_eq!((run.wait(11).world.foe_health(), run.foes()), (40, vec![vec2(420.0, 200.0)]));
}

#[test]
fn every_boss_of_a_room_must_fall() {
    let mut run =
        room().with(sitting_duck()).with(Boss { at: vec2(120.0, 176.0), ..sitting_duck() }).start();
    assert_eq!((run.hold(FIRE, 4000).foes().len(), run.world.status()), (1, Status::Running));
    assert_eq!(run.hold(LEFT, 70).hold(FIRE, 4000).world.status(), Status::Won);
}

#[test]
fn a_mini_boss_takes_ten_hits_of_5_for_2_points_each() {
    let mini = MiniBoss { path: PATH, weapons: Vec::new(), ..MiniBoss::default() };
    let mut run =
        room().with(mini).with_path(Path::through([Point::corner(vec2(400.0, 80.0))])).start();
    assert_eq!(run.until(FIRE, |run| run.count(EventKind::Hit) == 1).world.foe_health(), 45);
    assert_eq!(
        (run.hold(FIRE, 400).count(EventKind::Hit), run.world.score(), run.world.status()),
        (10, 20, Status::Won)
    );
}

#[test]
fn a_mini_boss_patrols_its_path_and_aims() {
    let patrol = Path { end: End::GoBack, ..line(vec2(100.0, 80.0), vec2(200.0, 80.0), 2.0) };
    let mut run =
        room().with(MiniBoss { path: PATH, ..MiniBoss::default() }).with_path(patrol).start();
    assert_eq!([51, 25].map(|ticks| run.wait(ticks).foes()[0].x), [200.0, 150.0]);
    let (from, velocity) = run.until(IDLE, |run| !run.bullets().is_empty()).bullets()[0];
    assert!(velocity.angle_to(run.hero() - from).abs() < 0.001);
}

#[test]
fn a_phase_that_begins_at_a_fraction_of_a_percent_comes_when_the_one_before_runs_out() {
    let boss = r#""b": Boss(health: 1000, phases: [(lasts: 60), (from: 33.3)])"#;
    assert_eq!(written("", "", boss).start().wait(900).foes().len(), 1);
    let never = r#""b": Boss(health: 3, phases: [(), (from: 30.0)])"#;
    assert!(written("", "", never).problems().contains("phase 2 begins at no health"));
}
