use super::*;

/// A boss of 100 health that stands over the hero, who fires on every tick.
fn boss(fields: &str) -> Run {
    let phases = if fields.contains("phases") { "" } else { "phases: []," };
    let boss = format!(
        r#""a": Boss(roaming: (turn_one_in: 0), hits: (critical_one_in: 0, points: 0), {phases} {fields})"#
    );
    written("hero: (reload: 1)", "", &boss).start()
}

fn shoot(run: &mut Run, shots: Ticks) -> &mut Run {
    run.hold(FIRE, shots).wait(60)
}

fn health(run: &Run) -> u32 {
    (run.world.actors[0].gauge().unwrap().share * 100.0).round() as u32
}

#[test]
fn a_part_has_its_own_health_weapons_and_drops() {
    let mut run = boss(
        r#"parts: [(id: "p", offset: (-120.0, 0.0), health: 3, weapons: ["ring"], drops: [Bomb])]"#,
    );
    assert_eq!(run.wait(150).bullets()[0].0, vec2(280.0, 176.0));
    run.world.state.bullets.clear();
    shoot(run.hold(LEFT, 30), 3);
    assert_eq!(
        (health(&run), run.foes().len(), run.world.score(), run.world.state.pickups.len()),
        (100, 1, 100, 1)
    );
    assert_eq!(run.wait(300).bullets(), []);
}

#[test]
fn a_shield_must_fall_before_the_boss_is_harmed() {
    let mut run =
        boss(r#"parts: [(id: "p", offset: (-120.0, 0.0), role: Shield, health: 2, weapons: [])]"#);
    assert_eq!(health(shoot(&mut run, 5)), 100);
    shoot(run.hold(LEFT, 30), 2);
    assert_eq!(health(shoot(run.hold(RIGHT, 30), 5)), 95);
}

#[test]
fn a_weak_point_within_the_boss_multiplies_hits_and_armour_stops_all_others() {
    for (armoured, beside) in [(false, 65), (true, 70)] {
        let mut run = boss(&format!(
            r#"armoured: {armoured}, parts: [(id: "p", offset: (0.0, 0.0), role: WeakPoint, weapons: [])]"#
        ));
        assert_eq!(health(shoot(&mut run, 10)), 70);
        assert_eq!(health(shoot(run.hold(LEFT, 15), 5)), beside);
    }
}

#[test]
fn a_phase_ends_by_time_and_after_the_last_the_boss_leaves_without_its_bounty() {
    let phases = r#"bounty: 77, phases: [(lasts: 200, weapons: ["ring"]), (from: 40.0, lasts: 100, clears: true, weapons: [])]"#;
    let mut run = boss(phases);
    assert_eq!((health(run.wait(200)), run.bullets().len()), (100, 14));
    assert_eq!((health(run.wait(1)), run.bullets().len()), (40, 0));
    assert_eq!((run.wait(100).world.status(), run.world.score()), (Status::Won, 0));
    assert_eq!(shoot(&mut boss(phases), 100).world.score(), 77);
}

#[test]
fn a_phase_ends_with_its_part_and_the_last_takes_the_boss_along() {
    let parts = r#"parts: [(id: "p", offset: (0.0, 150.0), health: 2, weapons: []), (id: "q", offset: (0.0, 90.0), health: 2, weapons: [])]"#;
    let mut run = boss(&format!(
        r#"{parts}, phases: [(ends_with: "p", weapons: []), (from: 30.0, ends_with: "q", weapons: [])]"#
    ));
    assert_eq!(health(shoot(&mut run, 2)), 30);
    assert_eq!(shoot(&mut run, 2).world.status(), Status::Won);
}

#[test]
fn its_bar_has_its_title_its_phases_name_and_time_and_a_mark_for_each_later_phase() {
    let mut run =
        boss(r#"title: "King", phases: [(name: "Fury", lasts: 600), (from: 60.0), (from: 25.0)]"#);
    assert_eq!(run.wait(60).world.actors[0].gauge().unwrap().marks, [0.6, 0.25]);
    let shows = |words: &str| {
        run.display().iter().any(|item| matches!(item, Item::Text(text) if text.text == words))
    };
    assert!(shows("King") && shows("Fury  9"));
}

#[test]
fn a_new_phase_is_one_that_is_reached_and_a_new_part_is_beside_the_last() {
    let mut boss = Object::from(Boss { parts: vec![Part::default()], ..Boss::default() });
    for _ in 0..3 {
        let (before, mut after) = (boss.clone(), boss.get::<Boss>().unwrap().clone());
        after.phases.extend(after.phases.last().cloned());
        after.parts.extend(after.parts.last().cloned());
        boss.adopt(&before, &after.into());
    }
    let boss: &Boss = boss.get().unwrap();
    assert_eq!(
        Vec::from_iter(boss.phases.iter().map(|phase| phase.from)),
        [100.0, 65.0, 30.0, 15.0]
    );
    assert_eq!(
        Vec::from_iter(boss.parts.iter().map(|part| part.offset.x)),
        [-128.0, 128.0, 0.0, 0.0]
    );
}
