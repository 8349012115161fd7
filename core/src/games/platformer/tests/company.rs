//! Two to four heroes.

use super::*;
use crate::sim::input::Input;
use crate::sim::multiplayer::{Bot, Multiplayer};
use crate::sim::replay::{Recording, Replay};

fn start(player: Player) -> Object {
    Start { player, ..Start::default() }.into()
}

fn level(role: Role, rows: &[&str], cast: &[Object]) -> Level {
    let mut level = draw(rows, &[&[start(Player::Orange)], cast].concat());
    level.settings =
        Settings::Platformer(PlatformerSettings { role, ..PlatformerSettings::default() });
    level
}

/// `@` is yellow's start and `1` orange's.
fn pair(role: Role, rows: &[&str], cast: &[Object]) -> Run {
    let outfit = Loadout { players: 2, ..Loadout::default() };
    Run::of(&level(role, rows, cast), Tuning::default(), outfit)
}

impl Run {
    fn both(&mut self, buttons: [&[Button]; 2], seconds: f32) -> &mut Self {
        let inputs = buttons.map(|held| held.iter().copied().collect());
        (0..secs(seconds).max(1)).for_each(|_| self.world.step(&inputs, &mut self.events));
        self
    }

    fn lives(&self) -> Vec<u8> {
        self.world.heroes().iter().map(|hero| hero.lives).collect()
    }
}

#[test]
fn a_mine_takes_a_rivals_life_and_counts_for_its_owner() {
    let mut run = pair(Role::Arena, &["......", ".@..1.", "######"], &[]);
    assert_eq!(run.lives(), [10, 10]);
    run.both([&[DOWN, SHOOT], &[]], 0.1).both([&[], &[LEFT]], 1.0);
    assert_eq!(run.lives(), [10, 9]);
    assert_eq!(run.world.placings()[0].tally.knockouts, 1);
    run.both([&[], &[]], 2.0);
    assert_near(run.world.heroes()[1].feet.px().x / CELL, 4.5, 0.01);
}

#[test]
fn thrown_glue_holds_a_rival_who_can_struggle_out_sooner() {
    let held_for = |struggle: &[Button]| {
        let mut run = pair(Role::Arena, &["......", ".@.1..", "######"], &[]);
        run.both([&[SHOOT], &[]], 0.6);
        let glued = |run: &Run| matches!(run.world.heroes()[1].mode, Mode::Glued(_));
        (0..).take_while(|_| glued(run.both([&[], struggle], 0.1).both([&[], &[]], 0.1))).count()
    };
    assert!((22..=25).contains(&held_for(&[])), "{}", held_for(&[]));
    assert!((5..=12).contains(&held_for(&[JUMP])), "{}", held_for(&[JUMP]));
}

#[test]
fn the_last_one_alive_wins_and_a_goal_is_no_way_out() {
    let mut run = pair(Role::Arena, &["......", "G@..1.", "#####."], &[]);
    run.both([&[LEFT], &[RIGHT]], 20.0);
    assert_eq!(run.world.status(), Status::Running);
    run.both([&[], &[RIGHT]], 30.0);
    let placings = run.world.placings();
    assert_eq!((run.world.status(), run.lives()), (Status::Won, vec![10, 0]));
    assert_eq!(placings.iter().map(|placing| placing.won).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_battles_supplies_come_back() {
    let bomb = PersonalBomb::default().into();
    let mut run = pair(Role::Arena, &[".......", "2@...1.", "#######"], &[bomb]);
    assert_eq!(run.both([&[LEFT], &[]], 11.0).hero().inventory.mines, 4);
    assert_eq!(run.both([&[], &[]], 2.0).hero().inventory.mines, 5);
}

#[test]
fn friends_share_keys_and_treasure_and_one_at_the_goal_wins() {
    let cast = [Key::default().into(), Door::default().into()];
    let mut run = pair(Role::Mission, &["########", "2$@.13$G", "########"], &cast);
    run.both([&[LEFT], &[]], 1.0).both([&[], &[RIGHT]], 2.0);
    assert_eq!((run.world.status(), run.world.treasure()), (Status::Won, 2));
    let first = run.world.placings()[0];
    assert_eq!((first.player, first.won, first.tally.treasure), (Player::Orange, true, 1));
}

#[test]
fn a_friends_mine_is_harmless_and_the_lone_players_bombs_are_anyones() {
    let bomb = || PersonalBomb::default().into();
    let mut run = pair(Role::Mission, &["......", "2@.13.", "######"], &[bomb(), bomb()]);
    run.both([&[LEFT], &[RIGHT]], 0.5).both([&[SHOOT], &[LEFT]], 2.0);
    assert_eq!((run.lives(), run.world.heroes()[1].inventory.mines), (vec![4, 4], 1));
}

#[test]
fn one_who_leaves_is_removed_and_the_rest_play_on() {
    let outfit = Loadout { players: 3, ..Loadout::default() };
    let mut run = Run::of(&level(Role::Arena, &["@.1", "###"], &[]), Tuning::default(), outfit);
    run.world.step(&[Input::NONE, Input::GONE], &mut run.events);
    assert_eq!((run.world.status(), run.lives()), (Status::Running, vec![10, 0, 10]));
    assert!(run.world.placings()[2].tally.has_left);
}

#[test]
fn the_view_splits_when_they_part_and_joins_when_they_meet() {
    let mut run = pair(Role::Mission, &field("...................@1..................."), &[]);
    let mut counts = Vec::new();
    for buttons in [[&[LEFT][..], &[RIGHT]], [&[RIGHT], &[LEFT]]] {
        for _ in 0..secs(4.0) {
            let panes = run.both(buttons, 0.0).world.panes(None, 1.0);
            let is_seen =
                |hero: &Hero| panes.iter().any(|pane| pane.shows.contains(hero.middle().px()));
            assert!(run.world.heroes().iter().all(is_seen), "at tick {}", run.world.tick());
            counts.push(panes.len());
        }
    }
    counts.dedup();
    assert_eq!(counts, [1, 2, 1]);
}

#[test]
fn bots_fight_to_the_end_and_the_replay_of_it_plays_the_same() {
    use crate::base::format::Stored;
    let level = level(Role::Arena, &field("..@.......................1............."), &[]);
    let tuning = game::Tuning::Platformer(Tuning::default());
    let setup = Setup { outfit: Loadout { players: 3, ..Loadout::default() }, ..Setup::default() };
    let (mut world, mut recording) =
        (crate::sim::simulation::start(&level, &tuning, &setup), Recording::default());
    let mut bots = [0, 1, 2].map(|seat| Bot::new(seat, 7));
    while world.status() == Status::Running && world.tick() < secs(900.0) {
        let inputs = bots.each_mut().map(|bot| world.multiplayer().unwrap().bot_input(bot));
        world.step(&inputs, &mut Events::default());
        recording.note(&inputs, &world);
    }
    assert_eq!(world.status(), Status::Won, "{:?}", world.multiplayer().unwrap().placings());
    let text = recording.into_replay(&level, &tuning, setup).to_text();
    let replay = Replay::from_bytes("", text.as_bytes()).unwrap();
    let played = replay.play(&level, &tuning);
    assert_eq!((played.world.checksum(), played.stale), (world.checksum(), false));
    assert!(!replay.proves(&level, &tuning));
}

#[test]
fn each_friend_can_take_each_air_jump_once() {
    let jumps = [gift(Gift::AirJump), gift(Gift::AirJump)];
    let mut run = pair(Role::Mission, &["........", "1@.2.3..", "########"], &jumps);
    run.both([&[RIGHT], &[RIGHT]], 2.0).both([&[LEFT], &[LEFT]], 2.0);
    assert!(run.world.heroes().iter().all(|hero| hero.abilities.air_jumps == 2));
}

#[test]
fn a_levels_rule_acts_on_the_friend_who_set_it_off() {
    use super::cast::{object, with_rules};
    let zone = [object("Zone(width: 1, height: 1)")];
    let level = level(Role::Mission, &["..........", "@...1..2..", "##########"], &zone);
    let level = with_rules(level, r#"rules: [(when: Enters(Object("2")), then: [Hurt])]"#);
    let mut run = Run::of(&level, Tuning::default(), Loadout { players: 2, ..Loadout::default() });
    assert_eq!(run.both([&[], &[RIGHT]], 1.0).lives(), [4, 3]);
}

/// Orange, at `1`, runs right for a second among these objects, and yellow stands still.
fn lives_after_orange_runs(row: &str, cast: &[Object], rules: &str) -> Vec<u8> {
    let level = level(Role::Mission, &[&".".repeat(row.len()), row, &"#".repeat(row.len())], cast);
    let level = super::cast::with_rules(level, &format!("rules: [{rules}]"));
    let tuning = super::cast::tuning_with("contact: (collected: true)");
    let mut run = Run::of(&level, tuning, Loadout { players: 2, ..Loadout::default() });
    run.both([&[], &[RIGHT]], 1.0).lives()
}

#[test]
fn a_levels_rule_asks_what_the_friend_who_set_it_off_has() {
    let zones = ["Zone(width: 1, height: 1)"; 2].map(super::cast::object);
    let gives = r#"(when: Enters(Object("2")), then: [Give(Gift(Dynamite))])"#;
    let lives_under =
        |rule| lives_after_orange_runs("@...1.23..", &zones, &format!("{gives}, {rule}"));
    let has = "only_if: [HeroHas(item: Gift(Dynamite))]";
    assert_eq!(lives_under(format!(r#"(when: Enters(Object("3")), {has}, then: [Hurt])"#)), [4, 3]);
    assert_eq!(lives_under(format!("(when: Becomes, {has}, then: [Lose])")), [0, 0]);
}

#[test]
fn a_levels_rule_sees_any_friends_room_being_cleared() {
    let room = super::cast::object("Room(width: 5, height: 2)");
    let cast = [room.clone(), room, super::cast::one("it")];
    let rule = r#"(when: NoneLeft(of: Kind("it"), within: ItsRoom), then: [Lose])"#;
    assert_eq!(lives_after_orange_runs("2@...31.4.", &cast, rule), [0, 0]);
}

#[test]
fn a_bot_leaves_a_speech_to_the_people() {
    let level = level(Role::Mission, &field("..@1.........G"), &[]);
    let level = super::cast::with_rules(level, r#"rules: [(then: [Say(words: Typed("Hi"))])]"#);
    let run = Run::of(&level, Tuning::default(), Loadout { players: 2, ..Loadout::default() });
    let mut bot = Bot::new(1, 7);
    assert!((0..300).all(|_| run.world.bot_input(&mut bot) == Input::NONE));
}

#[test]
fn a_fighters_life_begins_at_the_start_whatever_has_been_passed() {
    for mark in ["Checkpoint()", "Room(width: 4, height: 1)"] {
        let rows = ["..........", ".@..2....1", "##########"];
        let mut run = pair(Role::Arena, &rows, &[super::cast::object(mark)]);
        let home = run.hero().home;
        assert_eq!(run.both([&[RIGHT], &[]], 1.0).hero().home, home, "{mark}");
    }
}
