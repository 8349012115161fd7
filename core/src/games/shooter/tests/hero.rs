use super::*;

#[test]
fn the_hero_starts_at_400_560_and_moves_4_px_a_tick() {
    let mut run = room().with_bystander().start();
    assert_eq!(run.hero(), vec2(400.0, 560.0));
    assert_eq!(run.hold(RIGHT, 10).hero(), vec2(440.0, 560.0));
    assert_eq!(run.hold(LEFT, 3).hero(), vec2(428.0, 560.0));
}

#[test]
fn the_side_walls_stop_the_hero() {
    let mut run = room().with_bystander().start();
    assert_eq!(run.hold(RIGHT, 300).hero().x, 788.0);
    assert_eq!(run.hold(LEFT, 300).hero().x, 12.0);
}

#[test]
fn fire_sends_one_bullet_straight_up_at_10_px_a_tick_with_a_sound() {
    let mut run = room().with_bystander().start();
    let shot = |run: &Run| run.world.state.shots[0].place.now.px();
    let first = shot(run.hold(FIRE, 1));
    assert_eq!(shot(run.wait(5)) - first, vec2(0.0, -50.0));
    assert_eq!(run.world.state.shots.len(), 1);
    assert_eq!(run.events[0].1.sound, "shoot");
}

#[test]
fn holding_fire_repeats_every_30_ticks() {
    let mut run = room().with_bystander().start();
    assert_eq!(run.hold(FIRE, 70).wait(60).times(EventKind::HeroFired), [1, 31, 61]);
}

#[test]
fn a_press_during_the_wait_is_kept() {
    let mut run = room().with_bystander().start();
    assert_eq!(
        run.hold(FIRE, 1).wait(9).hold(FIRE, 1).wait(100).times(EventKind::HeroFired),
        [1, 31]
    );
}

fn under_fire(x: f32) -> Plan {
    room().with(pebble(x, 300.0)).set(|plan| plan.room.fire_one_in = 1)
}

#[test]
fn a_bullet_falls_4_px_a_tick_and_is_destroyed_on_the_hero_for_a_life() {
    let mut run = under_fire(400.0).start();
    assert_eq!(run.wait(1).bullets(), [(vec2(400.0, 300.0), vec2(0.0, 4.0))]);
    run.until(IDLE, |run| run.world.lives() == 2).wait(30);
    assert!(run.bullets().iter().all(|(at, _)| at.y < 545.0));
}

#[test]
fn a_bullet_through_the_sprite_but_not_the_hit_box_misses() {
    assert_eq!(under_fire(425.0).start().wait(200).world.lives(), 3);
}

#[test]
fn two_seconds_of_safety_follow_each_of_three_lives() {
    let mut run = under_fire(400.0).start();
    let lost = run.wait(1000).times(EventKind::LifeLost);
    assert_eq!(lost, [lost[0], lost[0] + 120, lost[0] + 240]);
    assert_eq!((run.world.status(), run.world.verdict()), (Status::Lost, None));
}

#[test]
fn the_hero_blinks_while_safe() {
    let mut run = under_fire(400.0).start();
    run.until(IDLE, |run| run.world.lives() == 2);
    let opacities: Vec<u8> = (0..24)
        .filter_map(|_| {
            let mut scene = Scene::default();
            run.wait(1).world.draw(0.0, &mut scene);
            scene.items.into_iter().find_map(|item| match item {
                Item::Sprite(sprite) if sprite.picture == "unicorn" => Some(sprite.color.0[3]),
                _ => None,
            })
        })
        .collect();
    assert!(opacities.contains(&255) && opacities.iter().any(|alpha| *alpha < 128));
}

#[test]
fn lives_and_score_are_carried_in_and_shown() {
    let run = room()
        .with_bystander()
        .set(|plan| (plan.setup.lives, plan.setup.score) = (2, 1230))
        .start();
    let items = run.display();
    let life = |item: &&Item| matches!(item, Item::Sprite(icon) if icon.picture == "unicorn" && icon.at.x < 100.0 && icon.at.y > 560.0);
    assert_eq!(items.iter().filter(life).count(), 2);
    assert!(items.iter().any(|item| matches!(item, Item::Text(text) if text.text == "1,230")));
}
