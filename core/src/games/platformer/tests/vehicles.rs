//! The five vehicles.

use super::*;

const ALL: [Machine; 5] = Machine::ALL;

/// Whether each of [`ALL`] gets past an object, driven along the floor, with its rider alive.
fn survive(object: Object, rows: &[&str]) -> [bool; 5] {
    ALL.map(|machine| {
        Run::riding(machine, rows, [object.clone()]).hold(&[RIGHT], 1.8).lives_lost() == 0
    })
}

#[test]
fn each_has_its_speed_and_its_animation() {
    for ((machine, speed), pose) in ALL.into_iter().zip([5.0, 6.25, 3.75, 3.75, 1.9 * 4.5]).zip([
        "helicopter",
        "jeep",
        "tank",
        "hovercraft",
        "skateboard",
    ]) {
        let mut run = Run::riding(machine, &field("@"), []);
        assert_near(run.hold(&[RIGHT], 1.0).pace(&[RIGHT]).x, speed, 0.01);
        assert_eq!(run.hero().pose().0, format!("hero_{pose}"));
    }
}

#[test]
fn the_action_key_boards_and_leaves_and_it_stays_where_it_is_left() {
    let mut run = Run::with(&field("@1"), [vehicle(Machine::Jeep)]);
    assert_eq!(run.go_to(1).tap(&[ACTION]).hero().machine(), Some(Machine::Jeep));
    let left_at = run.hold(&[RIGHT], 2.0).wait(1.0).tap(&[ACTION]).feet().x as i32;
    assert_eq!(run.go_to(1).tap(&[ACTION]).hero().machine(), None);
    assert_eq!(run.go_to(left_at).tap(&[ACTION]).hero().machine(), Some(Machine::Jeep));
}

#[test]
fn water_and_springs_destroy_it_and_it_comes_back_where_it_began() {
    for floor in ["####~~~#", "####S###"] {
        let mut run = Run::with(
            &["........", "........", "@1......", floor, "########"],
            [vehicle(Machine::Tank)],
        );
        run.go_to(1).tap(&[ACTION]).until(&[RIGHT], |run| run.hero().machine().is_none());
        run.world.heroes[0].feet = Start::first(&run.world.level_data.level).feet();
        assert_eq!(
            (run.wait(1.2).go_to(1).tap(&[ACTION]).hero().machine(), run.lives_lost()),
            (Some(Machine::Tank), 0)
        );
    }
}

#[test]
fn a_rider_cannot_push_hang_teleport_or_eat() {
    let mut pusher = Run::riding(Machine::Tank, &field("@.C"), []);
    assert_eq!(pusher.hold(&[RIGHT], 2.0).crates(), [(2.5, 9.5)]);
    let mut skater = Run::riding(Machine::Skateboard, &[".", "-", ".", "@", "#"], []);
    assert_eq!(skater.hold(&[JUMP], 1.0).feet().y, 4.0);
    let teleporter = Teleporter { to: id('2'), ..Teleporter::default() };
    let mut driver = Run::riding(
        Machine::Jeep,
        &["1..2", "@...", "####"],
        [teleporter.into(), Teleporter::default().into()],
    );
    assert_eq!(driver.wait(2.0).feet().x, 0.5);
    let mut eater = Run::riding(Machine::Jeep, &["@1#", "###"], [gift(Gift::Lollipop)]);
    assert_eq!(eater.hold(&[RIGHT], 1.0).tap(&[ACTION]).wait(1.0).hero().power, None);
}

#[test]
fn lava_lightning_blades_the_slime_and_rival_bombs_kill_any_rider() {
    assert_eq!(survive(gift(Gift::Glue), &["@..%%...", "########"]), [false; 5]);
    assert_eq!(
        survive(Electricity::default().into(), &["...1....", "@.......", "########"]),
        [false; 5]
    );
    let rival = PersonalBomb { player: Player::Blue, ..PersonalBomb::default() };
    for object in [Fan::default().into(), creature(Species::Slime, 0.0), rival.into()] {
        assert_eq!(survive(object, &["@..1....", "########"]), [false; 5]);
    }
}

#[test]
fn the_jeep_the_tank_and_the_skateboard_ram() {
    let foes = [Species::Bulldozer, Species::Fish, Species::Bird, Species::MovingBomb]
        .map(|species| creature(species, 0.0));
    for foe in foes.into_iter().chain([Bomb::default().into()]) {
        assert_eq!(
            survive(foe.clone(), &["@..1....", "########"]),
            [false, true, true, false, true]
        );
        assert_eq!(Run::riding(Machine::Jeep, &field("@..1"), [foe]).hold(&[RIGHT], 2.0).gone(), 1);
    }
}

#[test]
fn the_jeep_the_tank_and_the_hovercraft_ignore_saws_and_tentacles() {
    assert_eq!(
        survive(Saw::default().into(), &["@..1....", "########"]),
        [false, true, true, true, false]
    );
    assert_eq!(
        survive(Tentacle::default().into(), &["@.......", "###1####"]),
        [false, true, true, true, false]
    );
}

#[test]
fn wind_moves_only_those_that_fly() {
    let blown = |machine| {
        Run::riding(machine, &field("1.@"), [Fan::default().into()]).wait(0.5).feet().x > 2.5
    };
    assert_eq!(ALL.map(blown), [true, false, false, true, false]);
}

#[test]
fn only_those_that_fly_pass_invisible_blocks() {
    let passes =
        |machine| Run::riding(machine, &field("@.i"), []).hold(&[RIGHT], 2.0).feet().x > 3.0;
    assert_eq!(ALL.map(passes), [true, false, false, true, false]);
}

#[test]
fn a_helicopter_climbs_dives_and_sinks() {
    let mut run = Run::riding(Machine::Helicopter, &field("@"), []);
    assert_near(run.hold(&[UP], 2.0).pace(&[UP]).y, -3.1, 0.01);
    assert_near(run.wait(0.5).pace(&[]).y, 0.6, 0.01);
    assert_near(run.hold(&[DOWN], 0.3).pace(&[DOWN]).y, 3.75, 0.01);
}

#[test]
fn a_ceiling_wrecks_a_helicopter_and_the_pilot_falls() {
    let mut run = Run::riding(Machine::Helicopter, &["#", ".", ".", "@", "#"], []);
    assert_eq!(
        (run.hold(&[UP], 2.0).hero().machine(), run.feet().y, run.lives_lost()),
        (None, 4.0, 0)
    );
}

#[test]
fn a_helicopter_drops_glue_and_a_tank_fires_it_twice_a_second() {
    let armed = |machine, rows: &[&str]| {
        let outfit = Loadout { rides: true, machine, glue: 10, ..Loadout::default() };
        Run::of(&draw(rows, &[creature(Species::Bulldozer, 0.0)]), Tuning::default(), outfit)
    };
    let mut bomber = armed(Machine::Helicopter, &["@", ".", ".", "1", "#"]);
    assert_eq!(bomber.tap(&[SHOOT]).wait(1.0).hold(&[DOWN], 2.0).lives_lost(), 0);
    let mut tank = armed(Machine::Tank, &field("@"));
    assert_eq!(tank.hold(&[SHOOT], 2.0).hero().inventory.glue, 6);
    assert_eq!((tank.hold(&[SHOOT], 4.0).heard("glue_shot"), tank.heard("empty")), (10, 2));
}

#[test]
fn only_the_skateboard_jumps_and_it_coasts() {
    let heights = [Machine::Jeep, Machine::Tank, Machine::Skateboard]
        .map(|machine| Run::riding(machine, &field("@"), []).hold(&[JUMP, UP], 1.0).highest);
    assert_eq!(heights[..2], [0.0, 0.0]);
    assert_near(heights[2], 2.25, 0.01);
    assert!(
        Run::riding(Machine::Skateboard, &field("@"), []).hold(&[RIGHT], 1.0).wait(0.5).pace(&[]).x
            > 5.0
    );
}

#[test]
fn a_skateboard_is_picked_up_with_down_carried_and_dropped() {
    let mut run = Run::with(&field("@1"), [vehicle(Machine::Skateboard)]);
    assert!(run.go_to(1).tap(&[DOWN, ACTION]).hero().inventory.skateboard.is_some());
    assert_eq!(
        run.go_to(6).tap(&[ACTION]).wait(0.2).tap(&[ACTION]).hero().machine(),
        Some(Machine::Skateboard)
    );
}

#[test]
fn a_hovercraft_rises_80_px_over_ground_or_a_lift_and_glides_down() {
    let still = Lift { patrol: Patrol { to: Vec2::ZERO, ..Patrol::default() }, ..Lift::default() };
    for floor in ["#.......", "1......."] {
        let rows = [&["........"; 3][..], &["@.......", floor], &["........"; 6]].concat();
        let mut run = Run::riding(Machine::Hovercraft, &rows, [still.clone().into()]);
        assert_eq!(run.hold(&[UP], 2.0).highest, 1.25);
        assert_near(run.hold(&[UP, RIGHT], 1.0).pace(&[UP]).y, 0.9, 0.01);
    }
}
