//! Rooms: the camera, checkpoints, resets, and what sleeps in another.

use super::cast::*;
use super::*;
use crate::scene::{Item, Scene};

const STILL: &str = "contact: (hurts: true, stomp: Always), health: (hit_points: 1)";

/// Two rooms of 20 by 10 cells side by side, over this row. The second has these settings.
fn two_rooms(second: &str, row: &str, cast: &[Object]) -> Level {
    let mut level = draw(&field(row), cast);
    level.objects.insert(Id::named("first"), object("Room(width: 20, height: 11)"));
    let second = format!("Room(at: (1312.0, 32.0), width: 20, height: 11, {second})");
    level.objects.insert(Id::named("second"), object(&second));
    level
}

fn play(level: &Level, it: &str) -> Run {
    Run::of(level, tuning_with(it), Loadout::default())
}

const EMPTY: &str = ".................@......................";

#[test]
fn the_camera_keeps_to_a_room_and_slides_to_the_next() {
    let mut run = play(&two_rooms("", EMPTY, &[]), "");
    let left = |run: &Run| run.world.camera(1.0).x / CELL;
    assert_near(left(run.go_to(19).wait(1.0)), 4.0, 0.01);
    run.until(&[RIGHT], |run| run.feet().x > 20.0);
    assert!((5.0..15.0).contains(&left(run.wait(0.1))));
    assert_near(left(run.wait(1.5)), 20.0, 0.01);
}

#[test]
fn a_room_has_its_own_tune_backdrop_and_name() {
    let level = two_rooms(
        r#"name: "Crypt", shows_name: true, tune: "boss", backdrop: "back_frost""#,
        EMPTY,
        &[],
    );
    let (mut run, mut scene) = (play(&level, ""), Scene::new(VIEW, 0.0));
    assert_eq!(run.world.tune(), None);
    assert_eq!(run.go_to(22).world.tune().unwrap(), "boss");
    level.draw_backdrop(&mut scene);
    run.world.draw_display(&|_| String::new(), &mut scene);
    let is_backdrop = |item: &Item| matches!(item, Item::Backdrop { picture, area, is_cut: true } if picture == "back_frost" && area.min.x == 1280.0);
    assert!(scene.items.iter().any(is_backdrop));
    assert!(
        scene.items.iter().any(|item| matches!(item, Item::Text(text) if text.text == "Crypt"))
    );
}

#[test]
fn a_checkpoint_room_brings_the_hero_back_to_where_it_was_entered() {
    for (checkpoint, back) in [(true, 20.65), (false, 17.5)] {
        let level = two_rooms(
            &format!("checkpoint: {checkpoint}"),
            ".................@..........^...........",
            &[],
        );
        let mut run = play(&level, "");
        run.until(&[RIGHT], |run| run.lives_lost() == 1);
        assert_near(run.wait(2.5).feet().x, back, 0.2);
    }
}

#[test]
fn with_endless_lives_a_death_costs_none() {
    let tuning = Tuning { endless_lives: true, spare_lives: 0, ..Tuning::default() };
    let mut run = Run::of(&draw(&["@.^..", "#####"], &[]), tuning, Loadout::default());
    run.hold(&[RIGHT], 0.6).wait(3.0);
    assert_eq!((run.heard("ouch"), run.hero().lives, run.feet().x), (1, 1, 0.5));
}

#[test]
fn enemies_come_back_on_entry_only_as_the_room_and_their_kind_say() {
    for (resets, on_reset, is_back) in [
        (true, "ComesBack", true),
        (false, "ComesBack", false),
        (true, "StartsAgain", false),
        (true, "Stays", false),
    ] {
        let level = two_rooms(
            &format!("resets: {resets}"),
            ".................@....2..1..............",
            &[one("it"), one("coin")],
        );
        let mut run = play(&level, &format!("{STILL}, on_reset: {on_reset}"));
        run.go_to(23).drop_on(25.0).wait(2.0);
        assert!(run.instance('1').is_none());
        run.go_to(18).go_to(23);
        assert_eq!(
            (run.instance('1').is_some(), run.value("Coins")),
            (is_back, 1),
            "{resets} {on_reset}"
        );
    }
}

#[test]
fn a_boss_starts_again_when_the_hero_comes_back() {
    let level = two_rooms("", ".................@.......1......^.......", &[one("it")]);
    let mut run =
        play(&level, "contact: (stomp: Always), health: (hit_points: 9), on_reset: StartsAgain");
    run.go_to(22).drop_on(25.0).until(&[], |run| run.shown(Some('1'), "Health") == "8 of 9");
    run.until(&[RIGHT], |run| run.lives_lost() == 1);
    assert_eq!(run.wait(2.0).shown(Some('1'), "Health"), "9 of 9");
}

#[test]
fn instances_sleep_in_another_room_and_keep_within_their_own() {
    let walker = object(r#"Instance(kind: "it", faces_left: true)"#);
    let level = two_rooms("", ".................@....1.................", &[walker]);
    let mut run = play(&level, "body: (gravity: true), movement: Walk()");
    assert_eq!(run.wait(1.0).body('1').centre().x, 22.5);
    assert_eq!(run.go_to(21).sweep('1', 4.0).min.x, 20.0);
}

#[test]
fn a_doorway_leads_to_another_room() {
    let cast = [linked("doorway", '2'), linked("doorway", '1')];
    let mut run = play(&two_rooms("", ".@1................##.............2.....", &cast), "");
    assert_eq!(run.go_to(2).tap(&[ACTION]).wait(1.5).feet().x, 34.5);
    assert_eq!(run.tap(&[ACTION]).wait(1.5).feet().x, 2.5);
}

#[test]
fn treasure_that_was_found_on_an_earlier_visit_stays_taken() {
    let level = draw(&["@.$..$", "######"], &[]);
    let found = play(&level, "").go_to(3).world.kept().treasure.into_iter().map(Some).collect();
    let mut run = Run::of(&level, Tuning::default(), Loadout { found, ..Loadout::default() });
    assert_eq!(
        [run.world.treasure(), run.go_to(3).world.treasure(), run.go_to(5).world.treasure()],
        [1, 1, 2]
    );
}

#[test]
fn a_boss_starts_again_though_the_hero_comes_back_during_a_speech() {
    let level = two_rooms("", ".................@.......1......^.......", &[one("it")]);
    let taunt = r#"rules: [(when: Leaves(Object("second")), then: [Say(words: Typed("Ha!"))])]"#;
    let boss = "contact: (stomp: Always), health: (hit_points: 9), on_reset: StartsAgain";
    let mut run = play(&with_rules(level, taunt), boss);
    run.go_to(22).drop_on(25.0).until(&[], |run| run.shown(Some('1'), "Health") == "8 of 9");
    run.until(&[RIGHT], |run| run.lives_lost() == 1);
    assert!(!run.wait(4.0).world.state.cast.board.speeches.is_empty());
    assert_eq!(run.shown(Some('1'), "Health"), "9 of 9");
}

#[test]
fn a_mine_that_was_picked_up_does_not_come_back_with_the_rooms_enemies() {
    let mine = PersonalBomb::default().into();
    let mut run = play(&two_rooms("", ".................@....1.................", &[mine]), "");
    assert_eq!(run.go_to(24).go_to(17).go_to(24).hero().inventory.mines, 1);
}

#[test]
fn a_friend_who_is_out_does_not_keep_a_room_from_resetting() {
    let friend = Start { player: Player::Orange, ..Start::default() }.into();
    let level = two_rooms("", ".................@.......1.......2......", &[one("it"), friend]);
    let mut run = Run::of(&level, tuning_with(STILL), Loadout { players: 2, ..Loadout::default() });
    (run.world.heroes[1].lives, run.world.heroes[1].mode) =
        (0, Mode::Dying(sim::hero::Harm::Blast));
    assert!(run.go_to(23).drop_on(25.0).wait(2.0).instance('1').is_none());
    assert!(run.go_to(18).go_to(23).instance('1').is_some());
}

#[test]
fn a_tall_picture_is_drawn_while_any_of_it_is_in_view() {
    let rows = [vec!["@...", "####"], vec!["...."; 14], vec![".1..", "####"]].concat();
    let tree = r#"look: (clips: [(id: "a", picture: "tree")], size: (512.0, 1024.0))"#;
    let (mut run, mut scene) = (Run::of_kind(tree, &rows, &[one("it")]), Scene::new(VIEW, 0.0));
    run.wait(1.0).world.draw(1.0, &mut scene);
    assert!(scene.items.iter().any(|item| matches!(item, Item::Clip(_))));
}

#[test]
fn a_kind_that_is_collected_comes_back_unless_it_stays() {
    for (on_reset, is_back) in [("ComesBack", true), ("Stays", false)] {
        let level = two_rooms("", ".................@......1...............", &[one("it")]);
        let mut run = play(&level, &format!("contact: (collected: true), on_reset: {on_reset}"));
        assert_eq!(run.go_to(25).go_to(18).go_to(21).instance('1').is_some(), is_back);
    }
}
