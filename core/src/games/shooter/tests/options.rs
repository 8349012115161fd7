use super::*;

#[test]
fn ranks_can_speed_up_as_they_thin() {
    let column = Formation { rows: 3, size: vec2(56.0, 144.0), ..pebble(400.0, 300.0) };
    let mut run = room()
        .with(column)
        .set(|plan| (plan.room.speed, plan.room.quicken) = (0.0625, 3.0))
        .start();
    let mut pace_with = |left: usize| {
        let before = run.until(FIRE, |run| run.foes().len() == left).foes()[0].x;
        run.wait(1).foes()[0].x - before
    };
    assert_eq!([3, 2, 1].map(&mut pace_with), [0.0625, 0.125, 0.1875]);
}

#[test]
fn a_hurried_room_brings_the_next_wave_early() {
    let plan = room()
        .with(Formation { start: 2000, ..pebble(100.0, 100.0) })
        .set(|plan| plan.room.hurry = true);
    assert_eq!(plan.start().until(IDLE, |run| !run.foes().is_empty()).world.tick(), 101);
}

#[test]
fn a_bunker_stops_bullets_until_it_has_crumbled() {
    let thin = Bunker {
        at: vec2(400.0, 450.0),
        size: vec2(12.0, 12.0),
        toughness: 3,
        ..Bunker::default()
    };
    let plan = room().with(pebble(400.0, 300.0)).with(thin);
    let mut under_fire =
        plan.clone().set(|plan| plan.weapon("drop").timing = Timing::Steady).start();
    assert_eq!(under_fire.until(IDLE, |run| run.world.lives() == 2).count(EventKind::Crumbled), 3);
    assert_eq!(under_fire.count(EventKind::FoeFired), 4);
    assert_eq!(plan.start().until(FIRE, |run| run.foes().is_empty()).count(EventKind::Crumbled), 3);
}

#[test]
fn ranks_wipe_out_the_bunkers_that_they_cross() {
    let small = Bunker { at: vec2(400.0, 450.0), size: vec2(24.0, 24.0), ..Bunker::default() };
    let mut run =
        room().with(pebble(300.0, 450.0)).with(small).set(|plan| plan.room.speed = 1.0).start();
    assert_eq!(run.wait(200).hold(FIRE, 60).count(EventKind::Crumbled), 0);
}

fn collected(drops: Drops) -> Run {
    let mut run = room()
        .with_bystander()
        .with(pebble(400.0, 400.0))
        .set(|plan| plan.room.drops = drops)
        .start();
    run.hold(FIRE, 1).until(IDLE, |run| run.count(EventKind::Collected) == 1).events.clear();
    run
}

#[test]
fn rapid_fire_shortens_the_wait_for_ten_seconds() {
    let mut run = collected(Drops { rapid: 1, ..Drops::default() });
    let shots = run.hold(FIRE, 700).times(EventKind::HeroFired);
    let waits: Vec<_> = shots.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!((&waits[..50], &waits[50..]), (&[12; 50][..], &[30; 3][..]));
}

#[test]
fn spread_fires_three_ways() {
    let mut run = collected(Drops { spread: 1, ..Drops::default() });
    let ways: Vec<_> =
        run.hold(FIRE, 1).world.state.shots.iter().map(|shot| shot.velocity.x.0.signum()).collect();
    assert_eq!(ways, [0, -1, 1]);
}

#[test]
fn a_shield_takes_one_hit() {
    let plan =
        room().with(pebble(400.0, 400.0)).with(Formation { start: 200, ..pebble(400.0, 100.0) });
    let mut run = plan
        .set(|plan| (plan.room.drops.shield, plan.weapon("drop").timing) = (1, Timing::Steady))
        .start();
    run.hold(FIRE, 1).until(IDLE, |run| run.count(EventKind::Shielded) == 1);
    assert_eq!(run.world.lives(), 3);
    assert_eq!(run.wait(200).world.lives(), 2);
}

#[test]
fn a_life_is_a_life() {
    assert_eq!(collected(Drops { life: 1, ..Drops::default() }).world.lives(), 4);
}

#[test]
fn pickups_drop_by_their_chance() {
    let dropped = (0..2000).filter(|seed| {
        let plan = room().with_bystander().with(pebble(400.0, 400.0));
        let mut run =
            plan.set(|plan| (plan.room.drops.rapid, plan.setup.seed) = (8, *seed)).start();
        !run.hold(FIRE, 20).world.state.pickups.is_empty()
    });
    assert_one_in(8.0, dropped.count(), 2000);
}
