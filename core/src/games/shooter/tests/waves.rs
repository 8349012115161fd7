use super::*;

/// Across the room in 100 ticks, high above the hero.
const ACROSS: &str =
    r#""p": Path(speed: 9.0, end: Leave, points: [(at: (-50.0, 100.0)), (at: (850.0, 100.0))])"#;

fn first_seen(run: &mut Run, at: Vec2) -> Ticks {
    run.until(IDLE, |run| run.foes().contains(&at)).world.tick()
}

#[test]
fn whatever_follows_a_path_that_leaves_is_gone_at_its_end_for_no_points() {
    for follower in [
        r#"Formation(columns: 3, rows: 1, entry: "p")"#,
        r#"MiniBoss(path: "p", weapons: [])"#,
        r#"Boss(phases: [(path: "p", weapons: [])])"#,
    ] {
        let mut run = written("", "", &format!(r#""a": {follower}, {ACROSS}"#)).start();
        assert!(!run.wait(95).foes().is_empty());
        assert_eq!(
            (run.wait(35).world.status(), run.world.score()),
            (Status::Won, 0),
            "{follower}"
        );
    }
}

#[test]
fn a_chained_wave_comes_its_delay_after_the_other_is_destroyed_or_has_left() {
    let next = format!(r#""b": Formation(at: (100.0, 300.0), {ONE}, cue: After("a"), start: 30)"#);
    let mut run =
        written("", "", &format!(r#""a": Formation({ONE}, entry: "p"), {next}, {ACROSS}"#)).start();
    assert_eq!(first_seen(&mut run, vec2(100.0, 300.0)), 101 + 30 + 1);
    let mut run = written("", "", &format!(r#""a": Formation({ONE}), {next}"#)).start();
    assert_eq!(run.wait(900).foes().len(), 1);
    let destroyed = run.until(FIRE, |run| run.foes().is_empty()).world.tick();
    assert_eq!(first_seen(&mut run, vec2(100.0, 300.0)), destroyed + 31);
}

#[test]
fn a_wave_comes_at_a_place_in_the_scroll() {
    let wave = format!(r#""a": Formation(at: (100.0, 300.0), {ONE}, cue: Distance(300.0))"#);
    let mut run = written("", "scroll: 2.0", &wave).start();
    assert_eq!(first_seen(&mut run, vec2(100.0, 300.0)), 151);
}

#[test]
fn a_wave_that_can_never_come_is_a_problem() {
    let problems = |a: &str, b: &str| {
        written("", "", &format!(r#""a": Formation(cue: {a}), "b": Formation(cue: {b})"#))
            .problems()
    };
    assert!(
        problems(r#"After("b")"#, r#"After("a")"#)
            .contains("comes after a wave that comes after it")
    );
    assert!(problems("Distance(5.0)", r#"After("a")"#).ends_with("never scrolls that far"));
    assert!(problems("Start", "Rule").ends_with("no rule starts it"));
    assert_eq!(problems("Start", r#"After("a")"#), "");
}

#[test]
fn a_diver_attacks_the_hero_and_returns_to_its_slot() {
    let mut run =
        written("", "", &format!(r#""a": Formation(at: (200.0, 100.0), {ONE}, dive_every: 400)"#))
            .start();
    assert_eq!(run.wait(399).foes(), [vec2(200.0, 100.0)]);
    run.until(IDLE, |run| run.world.lives() == 2);
    assert!(first_seen(&mut run, vec2(200.0, 100.0)) < 800);
}

#[test]
fn a_drawn_dive_is_flown_from_the_slot_toward_the_heros_side() {
    let dive = r#""p": Path(points: [(at: (0.0, 0.0)), (at: (90.0, 120.0))])"#;
    for (x, reached) in [(200.0, 290.0), (600.0, 510.0)] {
        let wave = format!(
            r#""a": Formation(at: ({x:?}, 100.0), {ONE}, dive_every: 200, dive: "p"), {dive}"#
        );
        assert_eq!(first_seen(&mut written("", "", &wave).start(), vec2(reached, 220.0)), 249);
    }
}

#[test]
fn an_enemy_leaves_its_drops_and_a_wave_its_reward_unless_one_got_away() {
    let tuning = r#"enemies: {"pebble": (drops: [Bomb])}"#;
    let dropped = || {
        let fall =
            r#""p": Path(relative: true, end: Leave, points: [(wait: 60), (at: (0.0, -9.0))])"#;
        let wave = format!(
            r#""a": Formation(at: (400.0, 400.0), size: (56.0, 96.0), columns: 1, entry: "p", interval: 0, reward: [Life]), {fall}, {BYSTANDER}"#
        );
        written(tuning, "", &wave)
    };
    let kinds =
        |run: &mut Run| Vec::from_iter(run.world.state.pickups.iter().map(|(_, pickup)| *pickup));
    assert_eq!(kinds(dropped().start().hold(FIRE, 46)), [Pickup::Bomb, Pickup::Bomb, Pickup::Life]);
    assert_eq!(kinds(dropped().start().hold(FIRE, 1).wait(45)), [Pickup::Bomb]);
    assert_eq!(dropped().start().hold(FIRE, 1).wait(200).world.lives(), 3);
}

#[test]
fn what_is_on_the_ground_comes_in_with_the_scroll_and_passes_under_the_hero() {
    let tank = format!(r#""a": Formation(at: (400.0, 300.0), {ONE}, ground: true, start: 10)"#);
    let mut run = written("", "scroll: 2.0", &tank).start();
    assert_eq!(run.wait(11).foes(), [vec2(400.0, -20.0)]);
    assert_eq!(run.wait(100).foes(), [vec2(400.0, 180.0)]);
    assert_eq!((run.wait(230).world.status(), run.world.lives()), (Status::Won, 3));
    assert!(written("", "", &tank).problems().contains("never scrolls"));
}

fn chain() -> Plan {
    let waves = r#""a": Formation(entry: "p"), "b": Formation(cue: After("a"), start: 700, dive_every: 50),
        "c": Formation(cue: After("b"), entry: "p", mirror: All),
        "d": Boss(cue: After("c"), start: 700, phases: [(), (from: 50.0, weapons: ["ring"])])"#;
    written("hero: (free: true)", "scroll: 1.0", &format!("{waves}, {ACROSS}"))
        .set(|plan| plan.room.fire_one_in = 90)
}

#[test]
fn a_preview_keeps_to_the_plan_and_a_jump_shows_what_stepping_does() {
    let (level, tuning) = chain().files();
    let plan = level.plan(&tuning, &level.routes());
    let span = |id| plan.span(Id::named(id)).unwrap();
    assert_eq!((span("a").end, span("b").start, span("c").start), (281, 981, span("b").end));
    let (mut stepped, second_phase) = (chain().start(), span("d").phases[1].0);
    for (moment, alive) in
        [(span("b").start + 200, 1), (span("c").start + 50, 2), (second_phase + 200, 3)]
    {
        (stepped.world.tick()..moment).for_each(|_| stepped.world.step_preview());
        let mut jumped = chain().start();
        jumped.world.preview_until(moment);
        assert_eq!(
            (&jumped.world.active, jumped.foes(), jumped.bullets()),
            (&vec![alive], stepped.foes(), stepped.bullets())
        );
    }
    assert_eq!(stepped.world.actors[3].phase(), Some(1));
}

#[test]
fn play_goes_on_from_any_moment_of_a_chain() {
    for skip in [100, 281, 500, 1000, 1400] {
        let mut run =
            chain().set(|plan| (plan.setup.skip, plan.setup.invincible) = (skip, true)).start();
        for input in solver::play(run.world.clone(), 0, &mut || true) {
            run.hold(input, 1);
        }
        assert_eq!(run.world.status(), Status::Won, "{skip}");
    }
}

#[test]
fn a_new_shape_keeps_clear_of_the_formation_below() {
    let plan = written(
        "",
        "",
        r#""a": Formation(at: (400.0, 100.0)), "b": Formation(at: (400.0, 220.0))"#,
    );
    let ((level, tuning), before) = (plan.files(), &plan.objects[0].1);
    let (cx, mut changed) =
        (crate::model::object::Context { level: &level, tuning: &tuning }, before.clone());
    changed.adopt(
        before,
        &Formation { shape: Shape::Ring, ..before.get::<Formation>().unwrap().clone() }.into(),
    );
    changed.keep_clear(before, cx);
    assert_eq!((changed.bounds(cx).min.y, changed.bounds(cx).max.y), (0.0, 172.0));
}
