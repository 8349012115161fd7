//! What hurts and stays where it is.

use super::*;
use crate::games::Typed;

/// For how many seconds in a round of this length it would hurt one who arrived just then.
fn deadly_for(rows: &[&str], hazard: Object, round: f32) -> f32 {
    let level = draw(rows, &[hazard]);
    let hurts = |skip: &u32| {
        let mut world = PlatformerWorld::start(
            Typed::of(&level, &game::Game::new(Kind::Platformer, "").tuning).unwrap(),
            &Setup { skip: *skip, ..Setup::default() },
        );
        world.step(&[], &mut Events::default());
        world.lives() < 4 || world.hero().flat > 0
    };
    let counts = [0, 1]
        .map(|nth| (nth * secs(round)..(nth + 1) * secs(round)).filter(hurts).collect::<Vec<_>>());
    assert!(
        counts[0].iter().map(|tick| tick + secs(round)).eq(counts[1].iter().copied()),
        "it has that rhythm"
    );
    crate::base::math::seconds(counts[0].len() as u32)
}

#[test]
fn lava_spikes_and_a_running_saw_kill() {
    let lost = |rows: &[&str], stopped| {
        Run::with(rows, [Saw { stopped, ..Saw::default() }.into()]).hold(&[RIGHT], 1.2).lives_lost()
    };
    assert_eq!(
        [["@....", "##%%#"], ["@.^..", "#####"], ["@.1..", "#####"]].map(|rows| lost(&rows, false)),
        [1; 3]
    );
    assert_eq!(lost(&["@.1..", "#####"], true), 0);
}

#[test]
fn spikes_hang_from_a_ceiling() {
    let mut run = Run::on(&["###", ".^.", ".@.", "###"]);
    assert_eq!((run.wait(0.5).lives_lost(), run.hold(&[JUMP], 0.5).lives_lost()), (0, 1));
}

#[test]
fn a_tentacle_takes_only_one_who_stands_on_its_middle() {
    let mut run = Run::with(&["@...", "#1##"], [Tentacle::default().into()]);
    run.until(&[RIGHT], |run| run.feet().x > 0.9);
    assert_eq!((run.wait(1.0).lives_lost(), run.hold(&[RIGHT], 0.3).lives_lost()), (0, 1));
}

#[test]
fn a_bolt_is_live_for_half_of_every_five_seconds_and_electrocutes() {
    let rows = ["1", ".", "@", "#"];
    assert_eq!(deadly_for(&rows, Electricity::default().into(), 5.0), 2.5);
    assert_eq!(Run::with(&rows, [Electricity::default().into()]).hero().pose().0, "hero_shocked");
}

#[test]
fn a_drip_is_deadly_for_a_moment_in_every_round() {
    assert_eq!(deadly_for(&["1", "@", "#"], Drip::default().into(), 4.8), 0.7);
}

#[test]
fn a_crusher_is_down_for_a_moment_in_every_round() {
    let mut crusher = Crusher::default();
    crusher.at.x += CELL;
    assert_eq!(deadly_for(&["1@", "##"], crusher.into(), 1.5), 0.45);
}

#[test]
fn a_crushed_hero_is_flat_slow_and_cannot_jump_for_ten_seconds() {
    let mut run = Run::with(&field("@1.▀▀"), [Crusher::default().into()]);
    run.go_to(1).until(&[], |run| run.hero().flat > 0);
    assert_eq!(run.hold(&[RIGHT, JUMP], 0.5).hero().body().rect().size().y, 19.0);
    assert_near(run.pace(&[RIGHT]).x, 2.25, 0.01);
    assert_near(run.until(&[RIGHT], |run| run.hero().flat == 0), 9.25, 0.1);
    assert!(run.feet().x > 6.0 && run.highest == 0.0 && run.lives_lost() == 0);
}

#[test]
fn the_hero_stays_flat_until_there_is_room_to_stand() {
    let mut run = Run::with(&field("@1▀▀"), [Crusher::default().into()]);
    run.go_to(1).until(&[], |run| run.hero().flat > 0);
    assert!(run.go_to(3).wait(15.0).hero().flat > 0);
    assert_eq!(run.hold(&[RIGHT], 1.0).hero().flat, 0);
}

#[test]
fn pollution_drains_air_five_times_as_fast_as_water() {
    let mut run = Run::on(&["@!", "##"]);
    run.until(&[RIGHT], |run| run.hero().air < secs(25.0));
    assert_near(run.until(&[RIGHT], |run| run.lives_lost() == 1), 5.0, 0.05);
}

#[test]
fn an_inverter_swaps_left_and_right_for_fifteen_seconds() {
    let mut run = Run::with(&field("@1"), [gift(Gift::Inverter)]);
    run.until(&[RIGHT], |run| run.hero().inverted > 0);
    assert_near(run.hold(&[LEFT], 0.5).pace(&[LEFT]).x, 4.5, 0.01);
    assert_near(run.until(&[], |run| run.hero().inverted == 0), 14.0, 0.02);
}

#[test]
fn wind_pushes_sideways_or_up_and_the_blades_kill() {
    let fan = |blows| [Fan { blows, length: 8, ..Fan::default() }.into()];
    let mut run = Run::with(&field("1.@"), fan(Blows::Right));
    assert_near(run.pace(&[]).x, 2.8, 0.01);
    assert_eq!(run.hold(&[LEFT], 2.5).lives_lost(), 1);
    let mut run = Run::with(&[&["."; 8][..], &["@", ".", "1"]].concat(), fan(Blows::Up));
    assert_near(run.wait(0.2).pace(&[]).y, -6.25, 0.01);
}
