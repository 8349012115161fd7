//! Things to collect.

use super::*;

/// Takes the gift that stands beside the hero.
fn given(power: Gift, rows: &[&str], other: Object) -> Run {
    let mut run = Run::with(rows, [gift(power), other]);
    run.until(&[RIGHT], |run| run.feet().x > 1.3);
    run.tap(&[ACTION]).until(&[], |run| run.hero().power.is_some());
    run
}

#[test]
fn treasure_is_counted_and_opens_numbered_doors() {
    let door = || [Door { lock: Lock::Treasure, treasure: 2, ..Door::default() }.into()];
    assert!(Run::with(&["@$.1..", "######"], door()).hold(&[RIGHT], 2.0).feet().x < 3.0);
    let mut run = Run::with(&["@$$1..", "######"], door());
    assert!(run.hold(&[RIGHT], 2.0).feet().x > 5.0 && run.world.treasure() == 2);
}

#[test]
fn eggs_give_lives_up_to_ten() {
    let mut run = Run::with(&field("@111111111"), [gift(Gift::Egg)]);
    assert_eq!((run.hold(&[RIGHT], 3.0).hero().lives - 1, run.gone()), (10, 7));
}

#[test]
fn a_key_opens_one_door_of_its_colour() {
    for (colour, other) in Colour::ALL.into_iter().zip(Colour::ALL.into_iter().rev()) {
        let reached = |colour_of_door| {
            let cast = [
                Key { colour, ..Key::default() }.into(),
                Door { colour: colour_of_door, ..Door::default() }.into(),
            ];
            Run::with(&["@1.2.2.", "#######"], cast).hold(&[RIGHT], 2.0).feet().x as i32
        };
        assert_eq!([reached(colour), reached(other)], [4, 2]);
    }
}

#[test]
fn each_power_lasts_its_time_and_shows_its_taking() {
    let powers = [
        (Gift::Shield, 25.0, None),
        (Gift::Lollipop, 15.0, Some("hero_eat")),
        (Gift::CloudDrink, 20.0, Some("hero_drink")),
        (Gift::PowerCharge, 20.0, Some("hero_charge")),
    ];
    for (power, lasts, pose) in powers {
        let mut run = Run::with(&["@1#", "###"], [gift(power)]);
        run.until(&[RIGHT], |run| run.feet().x > 1.2 || run.gone() == 1);
        run.tap(&[ACTION]);
        assert!(pose.is_none_or(|pose| run.hero().pose().0 == pose));
        run.until(&[], |run| run.hero().power.is_some());
        assert_near(run.until(&[], |run| run.hero().power.is_none()), lasts, 0.05);
    }
}

#[test]
fn a_shield_saves_the_hero_from_everything_but_falling_out() {
    let mut run = given(Gift::Shield, &["@1.*.%^2....", "#########..."], Saw::default().into());
    assert_eq!(run.hold(&[RIGHT], 1.6).lives_lost(), 0);
    assert_eq!((run.hold(&[RIGHT], 1.5).lives_lost(), run.hero().power), (1, None));
}

#[test]
fn a_lollipop_makes_the_hero_run_faster_and_jump_higher_and_grows_back() {
    let sweet = || given(Gift::Lollipop, &field("@1"), gift(Gift::Egg));
    assert_near(sweet().hold(&[RIGHT], 0.5).pace(&[RIGHT]).x, 6.75, 0.01);
    for (held, height) in [(&[][..], 2.25), (&[JUMP], 4.1), (&[JUMP, UP], 5.7)] {
        assert_near(sweet().tap(&[held, &[JUMP]].concat()).hold(held, 1.0).highest, height, 0.01);
    }
    let mut run = sweet();
    assert_eq!(
        (run.wait(0.1).tap(&[ACTION]).heard("eat"), run.wait(5.0).tap(&[ACTION]).heard("eat")),
        (1, 2)
    );
}

#[test]
fn a_cloud_is_unharmed_and_unseen() {
    let mut run = given(Gift::CloudDrink, &field("@1..*.2"), HomingBomb::default().into());
    assert_eq!((run.hold(&[RIGHT], 3.0).lives_lost(), run.gone(), run.heard("wake")), (0, 0, 0));
    assert_eq!(run.hero().pose().0, "hero_cloud");
}

#[test]
fn a_power_charge_destroys_machines_a_cell_away() {
    for (species, destroyed) in [
        (Species::Bulldozer, true),
        (Species::Helicopter, true),
        (Species::Tank, true),
        (Species::Bird, false),
    ] {
        let mut run =
            Run::with(&["@1#2", "####"], [gift(Gift::PowerCharge), creature(species, 0.0)]);
        run.world.heroes[0].power = Some((Power::Charge, 600));
        run.world.heroes[0].feet.x = cells(2.0) - SubPx::whole(18);
        let near = Run::with(&["@1.2", "####"], [gift(Gift::PowerCharge), creature(species, 0.0)])
            .hold(&[RIGHT], 1.1)
            .heard("bomb")
            == 1;
        assert_eq!((run.wait(1.0).heard("bomb"), near), (0, destroyed), "{species:?}");
    }
}

#[test]
fn a_charged_tank_dashes_at_double_speed_through_crates() {
    let mut run = Run::riding(Machine::Tank, &field("@1..CC"), [gift(Gift::PowerCharge)]);
    run.hold(&[RIGHT], 2.0).tap(&[SHOOT]);
    assert_near(run.pace(&[]).x, 7.5, 0.01);
    assert_eq!(run.crates(), []);
}

#[test]
fn one_power_replaces_another_and_death_ends_it_but_not_what_the_hero_carries() {
    let mut run = Run::with(
        &field("@123.%"),
        [gift(Gift::Dynamite), gift(Gift::Shield), gift(Gift::PowerCharge)],
    );
    run.until(&[RIGHT], |run| run.hero().has(Power::Charge));
    run.until(&[RIGHT], |run| run.lives_lost() == 1);
    assert_eq!((run.hero().power, run.wait(3.0).hero().inventory.dynamite), (None, 1));
}

#[test]
fn dynamite_goes_off_after_its_fuse_and_destroys_what_is_within_reach() {
    let rows = [
        "....*.........",
        "..............",
        "....C.........",
        ".234..........",
        "*1C.@C5$*.....",
        "##############",
    ];
    let cast = [
        Saw::default().into(),
        Drip::default().into(),
        creature(Species::Bird, 0.0),
        Key::default().into(),
        vehicle(Machine::Jeep),
    ];
    let mut run = Run::of(
        &draw(&rows, &cast),
        Tuning::default(),
        Loadout { dynamite: 1, ..Loadout::default() },
    );
    let fuse = run.tap(&[SHOOT]).until(&[], |run| run.heard("blast") == 1);
    // Three crates, the saw, the drip and the bird; the bombs are four cells off.
    assert_eq!((fuse, run.gone(), run.heard("wreck"), run.lives_lost()), (2.5, 6, 1, 1));
}

#[test]
fn dynamite_spares_terrain_treasure_keys_goals_and_lifts() {
    let level =
        draw(&[".$1G2.", "#..@.#", "######"], &[Key::default().into(), Lift::default().into()]);
    let mut run = Run::of(
        &level,
        Tuning::default(),
        Loadout { dynamite: 1, invincible: true, ..Loadout::default() },
    );
    assert_eq!((run.tap(&[SHOOT]).wait(3.0).heard("blast"), run.gone(), run.feet().y), (1, 0, 2.0));
}

#[test]
fn a_glue_supply_refills_to_ten_and_is_left_by_one_who_is_full() {
    let mut run = Run::with(&field("@11"), [gift(Gift::Glue)]);
    assert_eq!((run.hold(&[RIGHT], 1.0).hero().inventory.glue, run.gone()), (10, 1));
}

#[test]
fn ten_personal_bombs_are_carried_which_are_safe_for_their_owner_and_not_for_a_bulldozer() {
    let mut run = Run::with(
        &field("@11111111111........2"),
        [PersonalBomb::default().into(), creature(Species::Bulldozer, -5.0)],
    );
    assert_eq!(run.go_to(16).hero().inventory.mines, 10);
    assert_eq!(
        (
            run.tap(&[SHOOT]).go_to(13).wait(4.0).heard("bomb"),
            run.lives_lost(),
            run.hero().inventory.mines
        ),
        (1, 0, 9)
    );
}

#[test]
fn a_hero_who_is_full_of_dynamite_keeps_it_on_finding_more() {
    let mut run = Run::with(&field("@1"), [gift(Gift::Dynamite)]);
    run.world.heroes[0].inventory.dynamite = u16::MAX;
    assert_eq!((run.hold(&[RIGHT], 1.0).hero().inventory.dynamite, run.gone()), (u16::MAX, 1));
}
