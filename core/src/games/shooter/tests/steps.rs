use super::*;
use crate::base::limits;
use crate::model::weapon::OwnedWeapon;

/// A post at (400, 200) has just fired the weapon `a`, once, at 2 px a tick.
fn firing(a: &str, others: &str) -> Run {
    let mut run = armed(a, others).start();
    run.wait(1);
    run
}

fn armed(a: &str, others: &str) -> Plan {
    let speed = if a.contains("speed:") { "" } else { "speed: 2.0," };
    let weapons = format!(r#"weapons: {{"drop": (), "a": (timing: Cues, {speed} {a}), {others}}}"#);
    let post = r#""m": MiniBoss(path: "p", weapons: ["a"]), "p": Path(points: [(at: (400.0, 200.0), fire: true)])"#;
    written(&weapons, "", post)
}

fn velocity(run: &Run) -> Vec2 {
    run.bullets()[0].1
}

fn is_about(a: Vec2, b: Vec2) -> bool {
    a.abs_diff_eq(b, 0.02)
}

#[test]
fn a_bullet_waits_and_then_vanishes() {
    let mut run = firing("steps: [Wait(20), Vanish]", "");
    assert_eq!(run.wait(20).bullets(), [(vec2(400.0, 240.0), vec2(0.0, 2.0))]);
    assert_eq!(run.wait(1).bullets(), []);
}

#[test]
fn it_turns_clockwise_over_a_time_and_from_a_mirrored_muzzle_the_other_way() {
    let mut run = firing("muzzles: [(), (mirrored: true)], steps: [Turn(by: 90.0, over: 30)]", "");
    assert!(is_about(velocity(run.wait(15)), vec2(-1.414, 1.414)));
    let [(_, plain), (_, mirrored)] = run.wait(40).bullets()[..] else { panic!() };
    assert!(is_about(plain, vec2(-2.0, 0.0)) && is_about(mirrored, vec2(2.0, 0.0)));
}

#[test]
fn it_changes_speed_before_the_next_step_or_meanwhile() {
    let mut run = firing("steps: [Speed(to: 0.0, over: 20), Speed(to: 3.0, over: 10)]", "");
    assert!(is_about(velocity(run.wait(10)), Vec2::Y) && velocity(run.wait(10)) == Vec2::ZERO);
    assert_eq!(velocity(run.wait(20)), vec2(0.0, 3.0));
    let mut run =
        firing("steps: [Speed(to: 4.0, over: 20, then: Meanwhile), Turn(by: -90.0, over: 20)]", "");
    assert!(is_about(velocity(run.wait(20)), vec2(4.0, 0.0)));
}

#[test]
fn it_faces_its_target_or_straight_ahead() {
    let mut run = firing(
        "angle: 90.0, steps: [Wait(50), Face(), Wait(5), Face(toward: Ahead, angle: 180.0)]",
        "",
    );
    assert!(is_about(velocity(run.wait(51)), vec2(100.0, 360.0).normalize() * 2.0));
    assert!(is_about(velocity(run.wait(5)), vec2(0.0, -2.0)));
}

#[test]
fn only_a_bullet_that_homes_finds_a_hero_that_it_was_fired_away_from() {
    let lives = |steps: &str| {
        firing(&format!("angle: 120.0, steps: [{steps}]"), "").wait(400).world.lives()
    };
    assert_eq!([lives("Home(lasts: 400)"), lives("Home(lasts: 10)"), lives("")], [2, 3, 3]);
}

#[test]
fn repeats_nest_and_each_firing_goes_the_way_that_the_bullet_flies() {
    let steps = r#"angle: 90.0, steps: [Repeat(times: 2, steps: [Repeat(times: 3, steps: [Fire("b"), Wait(2)])])]"#;
    let mut run = firing(steps, r#""b": (speed: 1.0, angle: 90.0)"#);
    let children = &run.wait(40).bullets()[1..];
    assert!(
        children.len() == 6
            && children.iter().all(|(_, velocity)| is_about(*velocity, Vec2::NEG_Y))
    );
}

#[test]
fn a_bullet_that_splits_is_replaced_by_a_volley() {
    let mut run =
        firing(r#"steps: [Wait(10), Split("b")]"#, r#""b": (pattern: Ring, count: 4, speed: 3.0)"#);
    let bullets = run.wait(11).bullets();
    assert!(
        bullets.len() == 4
            && bullets.iter().all(|(at, way)| *at == vec2(400.0, 220.0) && way.length() > 2.9)
    );
}

#[test]
fn muzzles_fire_from_their_places_and_a_burst_grows_faster() {
    let mut run = firing(
        "burst: 3, gap: 1, faster: 0.5, muzzles: [(offset: (-30.0, 10.0), angle: -90.0)]",
        "",
    );
    assert_eq!(run.bullets()[0].0, vec2(370.0, 210.0));
    assert_eq!(Vec::from_iter(run.wait(2).bullets().iter().map(|(_, way)| way.x)), [2.0, 2.5, 3.0]);
}

#[test]
fn a_beam_warns_before_it_burns_and_can_be_stepped_out_of() {
    let beam = "beam: (on: true, warning: 30, lasts: 20)";
    assert_eq!(firing(beam, "").wait(100).times(EventKind::LifeLost), [31]);
    assert_eq!(firing(beam, "").hold(LEFT, 10).wait(100).world.lives(), 3);
    let sweeping = "beam: (on: true, warning: 30, lasts: 40, sweep: 30.0)";
    assert_eq!(firing(sweeping, "").hold(LEFT, 25).wait(100).world.lives(), 2);
}

#[test]
fn a_weapon_that_fires_itself_stops_at_the_limit_and_is_named() {
    let line = r#"speed: 0.25, steps: [Wait(1), Fire("a")]"#;
    assert_eq!(firing(line, "").wait(100).bullets().len(), 1 + usize::from(limits::GENERATIONS));
    assert!(armed(line, "").problems().contains("it fires itself"));
    let flood = r#"pattern: Ring, count: 200, speed: 0.25, steps: [Repeat(times: 1000, steps: [Fire("a")])]"#;
    assert_eq!(firing(flood, "").wait(5).bullets().len(), limits::PROGRAMMED_BULLETS);
}

#[test]
fn a_million_bullets_and_repeats_too_deep_are_problems() {
    let others = r#""b": (count: 100, steps: [Split("c")]), "c": (count: 100)"#;
    assert!(
        armed(r#"count: 100, steps: [Split("b")]"#, others)
            .problems()
            .contains("limit of 30,000 bullets")
    );
    let deep = "steps: [Repeat(steps: [Repeat(steps: [Repeat(steps: [Repeat()])])])]";
    assert!(armed(deep, "").problems().contains("runs once"));
    assert_eq!(armed(r#"count: 20, steps: [Split("c")]"#, others).problems(), "");
}

#[test]
fn a_bullet_that_stands_still_does_not_stay_for_ever() {
    let mut run = firing("steps: [Speed(to: 0.0)]", "");
    assert_eq!([run.wait(3600).bullets().len(), run.wait(1).bullets().len()], [1, 0]);
}

#[test]
fn each_ready_weapon_is_sound_and_shows_something_in_its_preview() {
    let ready: &Tuning = ready_weapons().get().unwrap();
    assert!(ready.weapons.len() >= 12 && crate::schema::clamped(ready) == *ready);
    assert_eq!(room().with_bystander().set(|plan| plan.tuning = ready.clone()).problems(), "");
    for id in ready.weapons.ids() {
        let mut preview =
            WeaponPreview::new(ready_weapons(), OwnedWeapon { weapon: id, owner: id }, 0.0)
                .unwrap();
        let is_fire = |item: Item| match item {
            Item::Sprite(sprite) => sprite.picture == "beam",
            item => matches!(item, Item::Swarm { .. }),
        };
        assert!(
            (0..40).any(|step| preview.scene(8.0 * step as f32).items.into_iter().any(is_fire)),
            "{id}"
        );
    }
}

#[test]
fn a_preview_goes_on_in_an_editor_that_has_been_open_for_days() {
    let (id, clock) = (ready_weapons().get::<Tuning>().unwrap().weapons.ids()[0], 2e7);
    let weapon = OwnedWeapon { weapon: id, owner: id };
    let mut preview = WeaponPreview::new(ready_weapons(), weapon, clock).unwrap();
    assert!(!preview.scene(clock + 4.0).items.is_empty());
}
