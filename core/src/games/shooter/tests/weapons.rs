use super::*;

/// An enemy at (200, 200) with this weapon, firing every 100 ticks.
fn armed(weapon: Weapon) -> Plan {
    room()
        .with(pebble(200.0, 200.0))
        .set(|plan| *plan.weapon("drop") = Weapon { timing: Timing::Steady, every: 100, ..weapon })
}

/// Degrees clockwise from straight down.
fn angles(run: &Run) -> Vec<i32> {
    run.bullets()
        .iter()
        .map(|(_, velocity)| Vec2::Y.angle_to(*velocity).to_degrees().round() as i32)
        .collect()
}

fn weapon(pattern: Pattern, count: u32) -> Weapon {
    Weapon { pattern, count, ..Weapon::default() }
}

#[test]
fn each_pattern_sends_its_bullets_its_own_way() {
    let volley = |pattern, count| angles(armed(weapon(pattern, count)).start().wait(100));
    assert_eq!(volley(Pattern::Straight, 2), [0, 0]);
    assert_eq!(volley(Pattern::Fan, 3), [-20, 0, 20]);
    assert_eq!(volley(Pattern::Aimed, 3), [-49, -29, -9]);
    assert_eq!(volley(Pattern::Ring, 3), [0, 120, -120]);
}

#[test]
fn a_spiral_turns_from_volley_to_volley() {
    let spiral = Weapon { burst: 3, gap: 5, turn: 30.0, ..weapon(Pattern::Spiral, 1) };
    assert_eq!(angles(armed(spiral).start().wait(110)), [0, 30, 60]);
}

#[test]
fn a_rhythm_is_bursts_with_rests_between() {
    let mut run = armed(Weapon { burst: 3, gap: 5, speed: 7.0, ..Weapon::default() }).start();
    assert_eq!(run.wait(220).times(EventKind::FoeFired), [100, 105, 110, 210, 215, 220]);
    assert_eq!(run.bullets()[0].1, vec2(0.0, 7.0));
}

#[test]
fn a_fire_cue_fires_on_arrival() {
    let mut path = line(vec2(100.0, 100.0), vec2(200.0, 100.0), 2.0);
    path.points[1].fire = true;
    let plan = room().with(Formation { entry: PATH, ..pebble(100.0, 100.0) }).with_path(path);
    let mut run = plan.set(|plan| plan.weapon("drop").timing = Timing::Cues).start();
    assert_eq!(run.wait(51).bullets(), [(vec2(200.0, 100.0), vec2(0.0, 4.0))]);
    assert_eq!(run.wait(500).count(EventKind::FoeFired), 1);
}

#[test]
fn the_fastest_bullet_cannot_jump_over_the_hero() {
    for y in 100..140 {
        let plan = room().with(pebble(400.0, y as f32)).set(|plan| {
            plan.tuning.hero.figure.hit_box = Vec2::splat(2.0);
            *plan.weapon("drop") =
                Weapon { speed: 40.0, timing: Timing::Steady, ..Weapon::default() };
        });
        assert_eq!(plan.start().wait(120).world.lives(), 2);
    }
}
