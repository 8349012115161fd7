use super::*;

fn pair(block: bool) -> Plan {
    let pair = Formation { columns: 2, size: vec2(200.0, 48.0), block, ..pebble(700.0, 100.0) };
    room().with(pair).set(|plan| plan.room.speed = 2.0)
}

#[test]
fn at_a_wall_each_turns_by_itself_and_drops_10_px_once() {
    let mut run = pair(false).start();
    assert_eq!(run.wait(14).foes(), [vec2(678.0, 100.0), vec2(778.0, 110.0)]);
    assert_eq!(run.wait(10).foes(), [vec2(698.0, 100.0), vec2(758.0, 110.0)]);
}

#[test]
fn a_block_turns_as_one() {
    assert_eq!(pair(true).start().wait(24).foes(), [vec2(658.0, 110.0), vec2(758.0, 110.0)]);
}

#[test]
fn one_placed_inside_the_wall_drops_only_once() {
    let mut run = room().with(pebble(799.0, 100.0)).set(|plan| plan.room.speed = 0.5).start();
    assert_eq!(run.wait(100).foes()[0].y, 110.0);
}

#[test]
fn the_lap_multiplies_speed_up_to_5() {
    for (lap, moved) in [(1, 5.0), (2, 10.0), (5, 25.0), (9, 25.0)] {
        let plan = room()
            .with(pebble(100.0, 100.0))
            .set(|plan| (plan.room.speed, plan.setup.lap) = (0.5, lap));
        assert_eq!(plan.start().wait(10).foes()[0].x, 100.0 + moved);
    }
}

#[test]
fn each_has_its_own_chance_to_fire_on_every_tick() {
    for one_in in [2001, 1501, 1001, 751] {
        let fifty =
            Formation { columns: 5, rows: 10, size: vec2(200.0, 300.0), ..pebble(150.0, 200.0) };
        let mut run = room().with(fifty).set(|plan| plan.room.fire_one_in = one_in).start();
        assert_one_in(one_in.into(), run.wait(40_000).count(EventKind::FoeFired), 50 * 40_000);
    }
}

#[test]
fn one_hit_destroys_one_for_10_points_and_spends_the_bullet() {
    let mut run = room().with(pebble(400.0, 300.0)).with(pebble(400.0, 302.0)).start();
    run.hold(FIRE, 1).wait(90);
    assert_eq!((run.foes(), run.world.score()), (vec![vec2(400.0, 300.0)], 10));
    assert!(
        run.events
            .iter()
            .any(|(_, event)| event.kind == EventKind::Destroyed && event.sound == "firework")
    );
}

#[test]
fn a_kind_of_enemy_has_its_own_health_and_points() {
    let mut run = room().with(Formation::of_one(Id::named("iron"), vec2(400.0, 300.0))).start();
    run.hold(FIRE, 200);
    assert_eq!(
        (run.count(EventKind::Hit), run.count(EventKind::Destroyed), run.world.score()),
        (2, 1, 30)
    );
}

#[test]
fn a_room_is_won_only_when_nothing_is_left_or_still_to_come() {
    let mut run = room()
        .with(pebble(400.0, 300.0))
        .with(Formation { start: 600, ..pebble(400.0, 300.0) })
        .start();
    assert!(run.hold(FIRE, 599).foes().is_empty());
    assert_eq!(run.world.status(), Status::Running);
    assert_eq!(run.hold(FIRE, 60).world.status(), Status::Won);
}

#[test]
fn ranks_that_reach_the_heros_row_end_the_game_at_once() {
    let mut run = room().with(pebble(770.0, 520.0)).set(|plan| plan.room.speed = 2.0).start();
    assert_eq!(run.wait(3).world.status(), Status::Running);
    assert_eq!(
        (run.wait(1).world.status(), run.world.lives(), run.count(EventKind::Disaster)),
        (Status::Lost, 3, 1)
    );
    assert_eq!(run.world.verdict(), Some("The asteroids have invaded the Earth!"));
}

#[test]
fn one_that_swoops_into_the_hero_costs_only_a_life() {
    let swooper = Formation { entry: PATH, ..pebble(100.0, 100.0) };
    let mut run =
        room().with(swooper).with_path(line(vec2(400.0, 0.0), vec2(400.0, 590.0), 5.0)).start();
    run.wait(600);
    assert_eq!(
        (run.world.lives(), run.world.status(), run.foes()),
        (2, Status::Running, vec![vec2(100.0, 100.0)])
    );
}

fn entering(mirror: Mirror, path: Path) -> Run {
    let pair = Formation {
        columns: 2,
        size: vec2(200.0, 48.0),
        entry: PATH,
        interval: 10,
        mirror,
        ..pebble(400.0, 100.0)
    };
    room().with(pair).with_path(path).start()
}

#[test]
fn an_entry_path_is_followed_one_after_another_and_can_be_mirrored() {
    let path = || line(vec2(0.0, 300.0), vec2(300.0, 300.0), 2.0);
    let xs = |mirror, ticks| {
        entering(mirror, path()).wait(ticks).foes().iter().map(|at| at.x).collect::<Vec<_>>()
    };
    assert_eq!(xs(Mirror::Nobody, 6), [10.0]);
    assert_eq!(xs(Mirror::Nobody, 21), [40.0, 20.0]);
    assert_eq!(xs(Mirror::All, 21), [760.0, 780.0]);
    assert_eq!(xs(Mirror::EveryOther, 21), [40.0, 780.0]);
    assert_eq!(xs(Mirror::EveryOther, 500), [350.0, 450.0]);
}

#[test]
fn a_relative_path_starts_at_each_follower() {
    let path = Path { relative: true, ..line(vec2(7.0, 7.0), vec2(7.0, 207.0), 2.0) };
    assert_eq!(
        entering(Mirror::Nobody, path).wait(21).foes(),
        [vec2(350.0, 140.0), vec2(450.0, 120.0)]
    );
}

#[test]
fn followers_of_a_path_that_continues_come_round_again() {
    let mut run = entering(
        Mirror::Nobody,
        Path { end: End::Continue, ..line(vec2(0.0, 300.0), vec2(100.0, 300.0), 4.0) },
    );
    assert_eq!(run.wait(301).foes()[0], vec2(160.0, 300.0));
}

#[test]
fn shapes_put_their_slots_where_their_names_say() {
    let places = |shape| {
        let formation =
            Formation { shape, columns: 5, size: vec2(500.0, 248.0), ..pebble(400.0, 200.0) };
        formation.slots().map(|slot| formation.place(slot)).collect::<Vec<_>>()
    };
    let heights = |shape| places(shape).iter().map(|at| at.y).collect::<Vec<_>>();
    assert_eq!(heights(Shape::Grid), [200.0; 5]);
    assert_eq!(heights(Shape::V), [100.0, 200.0, 300.0, 200.0, 100.0]);
    assert_eq!(heights(Shape::Arc), [100.0, 250.0, 300.0, 250.0, 100.0]);
    assert!(
        places(Shape::Ring).iter().all(|at| (((*at - vec2(400.0, 200.0)) / vec2(226.0, 100.0))
            .length()
            - 1.0)
            .abs()
            < 1e-3)
    );
}

#[test]
fn painting_beyond_a_grid_grows_it_and_leaves_the_rest_in_place() {
    let mut formation = pebble(400.0, 200.0);
    formation.paint(Slot::new(-2, 1), Some(Id::named("iron")));
    assert_eq!(formation.painted, ["..a", "b.."]);
    assert_eq!(room().with(formation).start().foes(), [vec2(400.0, 200.0), vec2(288.0, 248.0)]);
}

#[test]
fn a_grid_that_is_made_a_v_bends_downward_and_can_be_made_a_grid_again() {
    let reshaped = |ranks: &Formation, shape| {
        let mut object = Object::from(ranks.clone());
        object.adopt(&ranks.clone().into(), &Formation { shape, ..ranks.clone() }.into());
        object.get::<Formation>().unwrap().clone()
    };
    let grid = Formation { columns: 7, ..Formation::default() };
    let bent = reshaped(&grid, Shape::V);
    let drops = [0, 3]
        .map(|column| Slot::new(column, 0))
        .map(|slot| bent.place(slot).y - grid.place(slot).y);
    assert_eq!(drops, [0.0, 96.0]);
    assert_eq!(reshaped(&bent, Shape::Grid), grid);
}
