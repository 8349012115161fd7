//! Each trigger, condition and action.

use super::cast::*;
use super::*;
use crate::base::limits;
use crate::model::object::Context;
use crate::sim::event::EventKind;
use crate::sim::input::Input;
use crate::sim::rules::{SavedVariable, why};
use crate::sim::timeline::Timeline;

const AIR: &str = "............";
const GROUND: &str = "############";
const COUNT: &str = r#"Set(variable: "a")"#;

/// The kind `it`, with some parts and these rules, is 1 and is linked to 2, if there is such a one.
fn run_of(parts: &str, rules: &str, row: &str, others: &[Object]) -> Run {
    let it = format!("{parts} logic: (rules: [{rules}])");
    Run::of_kind(&it, &[AIR, AIR, AIR, AIR, row, GROUND], &[&[linked("it", '2')], others].concat())
}

/// Counts in `a` how often a trigger fires.
fn counting(when: &str, parts: &str, row: &str, others: &[Object]) -> Run {
    run_of(parts, &format!("(when: {when}, then: [{COUNT}])"), row, others)
}

/// Does some actions once, at the start.
fn doing(actions: &str, parts: &str, row: &str, others: &[Object]) -> Run {
    run_of(parts, &format!("(then: [{actions}])"), row, others)
}

const APART: &str = "@....1......";

#[test]
fn time_triggers_fire_once_or_again_and_again() {
    let field = r#"fields: [(id: "n", value: Number(2))],"#;
    for (when, counts) in [
        ("Starts", [1, 1, 1]),
        ("After(Seconds(1.0))", [0, 1, 1]),
        ("Every(Seconds(0.5))", [1, 3, 5]),
        (r#"After(Counted(Field("n")))"#, [0, 0, 1]),
    ] {
        let mut run = counting(when, field, APART, &[]);
        assert_eq!([0.9, 1.0, 1.0].map(|seconds| run.wait(seconds).value("a")), counts, "{when}");
    }
}

#[test]
fn triggers_of_the_heros_coming_and_going_fire_as_it_begins_or_ends() {
    let zone = [object("Zone(width: 3, height: 1)")];
    for (when, counts) in [
        ("Touched(Hero)", [0, 1, 1, 2]),
        ("Touched(Weight)", [0, 1, 1, 2]),
        ("Released(Hero)", [0, 0, 1, 2]),
        ("Enters(Links)", [0, 0, 1, 1]),
        (r#"Leaves(Object("2"))"#, [0, 0, 0, 1]),
        ("Near(2.0)", [0, 1, 1, 2]),
        ("Far(2.0)", [0, 0, 1, 2]),
    ] {
        let mut run = counting(when, "", "@....1.2....", &zone);
        assert_eq!([2, 5, 8, 1].map(|column| run.go_to(column).value("a")), counts, "{when}");
    }
}

#[test]
fn the_hero_touches_a_terrain_once_for_each_time_in_it() {
    let mut run = counting(r#"HeroTouches("ladder")"#, "", "@..HH..H..1.", &[]);
    assert_eq!([1, 4, 9].map(|column| run.go_to(column).value("a")), [0, 1, 2]);
}

#[test]
fn it_sees_ahead_and_not_through_a_wall() {
    assert_eq!(counting("Sees(9.0)", "", APART, &[]).wait(0.2).value("a"), 0);
    assert_eq!(counting("Sees(9.0)", "", ".1..#..@....", &[]).wait(0.2).value("a"), 0);
    assert_eq!(counting("Sees(9.0)", "", ".1.....@....", &[]).wait(0.2).value("a"), 1);
}

#[test]
fn it_is_touched_by_a_kind_or_by_anything_heavy() {
    for (when, count) in [
        (r#"Touched(Kind("walker"))"#, 1),
        (r#"Touched(Kind("spiky"))"#, 0),
        ("Touched(Weight)", 1),
    ] {
        assert_eq!(
            counting(when, "", "@#.2.1......", &[one("walker")]).wait(2.0).value("a"),
            count,
            "{when}"
        );
    }
    let mut run = counting("Touched(Weight)", "", "@C...1......", &[]);
    run.until(&[RIGHT], |run| run.value("a") == 1);
    assert!(run.feet().x < 4.2);
}

#[test]
fn it_is_stomped_hit_and_at_last_destroyed() {
    for (when, count) in [("Stomped", 2), ("Hit", 2), ("Destroyed", 1), ("Collected", 0)] {
        let mut run =
            counting(when, "contact: (stomp: Always), health: (hit_points: 2),", APART, &[]);
        assert_eq!(run.drop_on(5.0).wait(3.0).value("a"), count, "{when}");
    }
}

#[test]
fn it_is_used_only_from_beside_it() {
    let mut run = counting("Used", "", APART, &[]);
    assert_eq!(run.tap(&[ACTION]).tap(&[]).value("a"), 0);
    assert_eq!(run.go_to(5).hold(&[ACTION], 0.5).value("a"), 1);
}

#[test]
fn it_lands_and_meets_walls() {
    let hops = "body: (gravity: true), movement: Hop(speed: 0.0, rest: 0.5),";
    assert_eq!(counting("Lands", hops, APART, &[]).wait(2.5).value("a"), 2);
    assert_eq!(
        counting("MeetsWall", "movement: Walk(speed: 2.0),", "@#.1.#......", &[])
            .wait(2.0)
            .value("a"),
        2
    );
    let rises = "movement: Straight(velocity: (0.0, -4.0), bounces: false),";
    assert_eq!(counting("MeetsWall", rises, APART, &[]).wait(2.0).value("a"), 1);
}

#[test]
fn a_door_opens_when_the_last_enemy_is_gone() {
    let still = r#"contact: (hurts: true, stomp: Always), health: (hit_points: 1)"#;
    let cast = [linked("enemy-lock", '2'), door(), one("it"), one("coin")];
    let mut run = Run::of_kind(still, &[AIR, AIR, AIR, "@.3..3..41.2", GROUND], &cast);
    assert!(!run.drop_on(2.0).wait(1.5).is_open('2'));
    assert!(run.drop_on(5.0).wait(1.5).is_open('2'));
}

#[test]
fn signals_and_changes_are_heard_on_the_next_tick_even_by_sleepers() {
    let it = r#"logic: (rules: [
        (when: Signal("ping"), then: [Set(variable: "own"), Set(variable: "a")]),
        (when: Changes("own"), then: [Set(variable: "b")]),
    ])"#;
    let row = format!("@1{}2", ".".repeat(60));
    let level = draw(&[&row, &"#".repeat(63)], &[one("it"), one("it")]);
    let level = with_rules(
        level,
        r#"rules: [(then: [Send("ping")]), (when: After(Seconds(1.0)), then: [Tell(signal: "ping", to: Object("2"))])]"#,
    );
    let mut run = Run::of(&level, tuning_with(it), Loadout::default());
    assert_eq!(
        [run.value("a"), run.tap(&[]).value("a"), run.value("b"), run.tap(&[]).value("b")],
        [0, 2, 0, 2]
    );
    run.wait(1.5);
    assert_eq!(
        [run.shown(Some('1'), "own"), run.shown(Some('2'), "own"), run.shown(Some('2'), "Status")],
        ["1", "2", "Asleep"]
    );
}

#[test]
fn a_rule_fires_each_time_that_its_conditions_come_true() {
    let rules = format!(
        r#"(when: Every(Seconds(0.1)), then: [Set(variable: "b"), Set(variable: "b", how: Remainder, number: Constant(5))]),
        (when: Becomes, only_if: [Compare(left: Variable("b"), right: Constant(3))], then: [{COUNT}])"#
    );
    assert_eq!(run_of("", &rules, APART, &[]).wait(1.0).value("a"), 2);
}

#[test]
fn each_condition_holds_when_it_should_and_not_otherwise() {
    let parts = r#"body: (gravity: true), health: (hit_points: 3), fields: [
        (id: "n", value: Number(7)), (id: "on", value: Flag(true)), (id: "off", value: Flag(false)),
        (id: "c", value: Choice("x"), options: [(id: "x"), (id: "y")]), (id: "l", value: Link("3")),
    ],"#;
    let others =
        [object("Door(lock: Switch, open: true)"), door(), object("Zone(width: 1, height: 1)")];
    let holds = |condition: &str| {
        let it = format!(
            r#"{parts} logic: (rules: [(only_if: [{condition}], then: [{COUNT}])], states: [(id: "s"), (id: "t")])"#
        );
        let mut level =
            draw(&[AIR, "@..1.2.3.4..", GROUND], &[&[linked("it", '2')], &others[..]].concat());
        level.objects.insert(Id::named("here"), object("Zone()"));
        let outfit = Loadout { keys: 1, treasure: 2, ..Loadout::default() };
        Run::of(&level, tuning_with(&it), outfit).value("a") == 1
    };
    for (yes, no) in [
        (
            "Compare(left: Health, is: Equals, right: Constant(3))",
            "Compare(left: Health, is: Differs, right: Constant(3))",
        ),
        (
            r#"Compare(left: Field("n"), is: Above, right: Health)"#,
            r#"Compare(left: Field("n"), is: Below, right: Health)"#,
        ),
        (
            r#"Compare(left: Count("it"), is: AtMost)"#,
            r#"Compare(left: Count("coin"), is: AtLeast)"#,
        ),
        ("Compare(left: Random(6))", "Compare(left: Random(6), right: Constant(7))"),
        ("Chance(100.0)", "Chance(0.0)"),
        (r#"InState("s")"#, r#"InState("t")"#),
        (r#"Flag("on")"#, r#"Flag("off")"#),
        (r#"Chosen("x")"#, r#"Chosen("y")"#),
        ("AnyOf([Chance(0.0), OnGround])", "AllOf([Chance(0.0), OnGround])"),
        ("NoneOf([Chance(0.0)])", "NoneOf([OnGround])"),
        ("HeroHas(item: Key(Red))", "HeroHas(count: 2, item: Key(Red))"),
        ("HeroHas(count: 2, item: Treasure)", "HeroHas(item: Gift(Dash))"),
        (r#"HeroIsIn(Object("here"))"#, r#"HeroIsIn(Object("4"))"#),
        ("HeroIsNear(3.5)", "HeroIsNear(2.5)"),
        ("IsOpen(Links)", r#"IsOpen(Field("l"))"#),
    ] {
        assert!(holds(yes) && !holds(no), "{yes} / {no}");
    }
}

#[test]
fn a_chance_comes_up_about_as_often_as_it_says() {
    let rule = format!("(when: Every(Seconds(0.0)), only_if: [Chance(25.0)], then: [{COUNT}])");
    assert_near(run_of("", &rule, APART, &[]).wait(20.0).value("a") as f32, 300.0, 45.0);
}

#[test]
fn sums_stop_at_the_limit_and_dividing_by_zero_changes_nothing() {
    for (how, by, result) in [
        ("Add", 5, 12),
        ("Subtract", 9, -2),
        ("Set", -4, -4),
        ("Multiply", 3, 21),
        ("Divide", 2, 3),
        ("Remainder", 4, 3),
        ("Divide", 0, 7),
        ("Remainder", 0, 7),
        ("Multiply", limits::VARIABLE, limits::VARIABLE),
    ] {
        let sums = format!(
            r#"Set(variable: "a", number: Constant(7)), Set(variable: "a", how: {how}, number: Constant({by}))"#
        );
        assert_eq!(doing(&sums, "", APART, &[]).value("a"), result, "{how} {by}");
    }
}

#[test]
fn a_state_starts_at_once_and_leaving_it_undoes_what_it_did() {
    let it = r#"contact: (hurts: true), logic: (states: [
        (id: "s", name: "S", rules: [(when: After(Seconds(0.5)), then: [GoTo("t")])]),
        (id: "t", name: "T", rules: [
            (then: [Move(Walk(speed: 2.0)), Turn(part: Contact), Face(Left), Show("idle")]),
            (when: After(Seconds(1.0)), then: [GoTo("u")]),
        ]),
        (id: "u", name: "U"),
    ])"#;
    let mut run = Run::of_kind(it, &["....@1......", GROUND], &[one("it")]);
    assert_eq!(
        (run.wait(0.5).shown(Some('1'), "State"), run.instance('1').unwrap().clip),
        ("T".into(), Some(0))
    );
    assert_near(run.wait(2.0).body('1').centre().x, 3.5, 0.05);
    assert_eq!((run.lives_lost(), run.instance('1').unwrap().clip), (0, None));
    assert_eq!(run.hold(&[LEFT], 0.5).lives_lost(), 1);
}

#[test]
fn it_jumps_appears_elsewhere_and_fires() {
    let swept = doing("Jump(2.0)", "body: (gravity: true),", APART, &[]).sweep('1', 1.0);
    assert_near(swept.size().y, 2.75, 0.05);
    let place = r#"fields: [(id: "p", value: Place(3.0, -1.0))],"#;
    for (at, feet) in [
        (r#"Field("p")"#, vec2(8.5, 4.0)),
        ("Beside(1.0, -2.0)", vec2(6.5, 3.0)),
        ("Hero", vec2(0.5, 5.0)),
        ("At(Links)", vec2(10.5, 5.0)),
    ] {
        let body = doing(&format!("Teleport({at})"), place, "@....1....2.", &[door()]).body('1');
        assert_eq!(body.centre().with_y(body.max.y), feet, "{at}");
    }
    assert_eq!(doing(r#"Face(Hero), Fire("cannon")"#, "", APART, &[]).wait(2.0).lives_lost(), 1);
    assert_eq!(doing(r#"Fire("cannon")"#, "", APART, &[]).wait(2.0).lives_lost(), 0);
}

#[test]
fn it_spawns_damages_and_destroys_others() {
    assert_eq!(
        doing(r#"Spawn(kind: "coin", at: Hero)"#, "", APART, &[]).wait(0.1).value("Coins"),
        1
    );
    assert_eq!(
        doing("Damage(Links)", "", "@#...1.2....", &[one("spiky")]).shown(Some('2'), "Health"),
        "1 of 2"
    );
    assert_eq!(doing(r#"Destroy(Every("spiky"))"#, "", "@#.2.1.2....", &[one("spiky")]).gone(), 2);
    assert_eq!(
        doing("Destroy(Links)", "", "@#...1.2....", &[creature(Species::Bird, 1.0)]).gone(),
        1
    );
}

#[test]
fn it_opens_shuts_and_toggles_doors_and_machines() {
    for mechanism in [door(), object("Saw(stopped: true)")] {
        for (hows, is_open) in [
            (&["Open", "Open"][..], true),
            (&["Open", "Shut"], false),
            (&["Shut"], false),
            (&["Toggle"], true),
            (&["Toggle", "Toggle"], false),
        ] {
            let actions =
                Vec::from_iter(hows.iter().map(|how| format!("Work(how: {how})"))).join(", ");
            assert_eq!(
                doing(&actions, "", "@....1...2..", std::slice::from_ref(&mechanism)).is_open('2'),
                is_open,
                "{hows:?}"
            );
        }
    }
}

#[test]
fn terrain_is_changed_but_never_on_the_hero_nor_in_an_earlier_snapshot() {
    let rule = r#"(when: After(Seconds(0.5)), then: [Terrain(terrain: "solid")])"#;
    let mut run = run_of("", rule, "2.@....1....", &[object("Zone(width: 5, height: 1)")]);
    let before = run.world.clone();
    run.wait(0.6).hold(&[RIGHT], 1.0);
    let row = |world: &PlatformerWorld| {
        Vec::from_iter((0..6).map(|x| world.level_data.ground.get(ivec2(x, 4)) == Terrain::Solid))
    };
    assert_eq!(
        (row(&run.world), row(&before)),
        (vec![true, true, false, true, true, false], vec![false; 6])
    );
    assert!(run.feet().x < 3.0);
}

#[test]
fn the_hero_is_hurt_healed_pushed_moved_and_given_things() {
    let hearts = |actions: &str| {
        let mut tuning = tuning_with(&format!("logic: (rules: [(then: [{actions}])])"));
        tuning.hero.hit_points = 3;
        Run::of(&draw(&[AIR, APART, GROUND], &[one("it")]), tuning, Loadout::default())
            .hero()
            .hearts
    };
    assert_eq!([hearts("Hurt"), hearts("Hurt, Heal(5)")], [2, 3]);
    assert!(doing("Push()", "", "....@1......", &[]).wait(1.0).feet().x < 3.5);
    assert_eq!(
        doing("MoveHero(At(Links))", "", "@....1...2..", &[one("coin")]).wait(1.5).value("Coins"),
        1
    );
    let mut run = run_of(
        "",
        "(when: Touched(Hero), then: [SendBack])",
        "@.2..1......",
        &[object("Checkpoint()")],
    );
    assert_eq!(run.hold(&[RIGHT], 1.2).wait(1.0).feet().x, 2.5);
    let run = doing(
        "Give(Gift(Dash)), Give(Key(Blue)), Give(Treasure), Give(Gift(Lollipop))",
        "",
        APART,
        &[],
    );
    assert!(run.hero().abilities.dash && run.hero().has(Power::Lollipop));
    assert_eq!((run.world.state.keys, run.world.treasure()), ([0, 0, 0, 1], 1));
}

#[test]
fn rules_are_heard_and_seen_and_win_or_lose() {
    let run = doing(r#"Sound("zap"), Particles(Splash), Shake, Tune("boss")"#, "", APART, &[]);
    let has = |kind| run.events.0.iter().any(|event| event.kind == kind);
    assert!(run.heard("zap") == 1 && has(EventKind::Splash) && has(EventKind::Quake));
    assert_eq!(run.world.tune().unwrap(), "boss");
    assert_eq!(doing("Win", "", APART, &[]).world.status(), Status::Won);
    assert_eq!(doing("Lose", "", APART, &[]).world.status(), Status::Lost);
}

#[test]
fn a_speech_has_pages_and_answers_and_holds_everything_still() {
    let rules = format!(
        r#"(when: Used, then: [Say(words: Typed("One.\n\nTwo?"), answers: [(signal: "ping"), (signal: "pong")])]),
        (when: Signal("pong"), then: [Set(variable: "b")]), (when: HasSpoken, then: [{COUNT}])"#
    );
    let mut run = run_of("", &rules, "@1#....2....", &[one("walker")]);
    run.go_to(1).tap(&[ACTION]).tap(&[]);
    let (feet, walker) = (run.feet(), run.body('2'));
    run.hold(&[LEFT], 1.0).tap(&[JUMP]).tap(&[DOWN]);
    assert_eq!((run.feet(), run.body('2'), run.value("a")), (feet, walker, 0));
    run.hold(&[ACTION, JUMP], 0.5);
    assert_eq!((run.value("a"), run.value("b"), run.highest), (1, 1, 0.0));
    assert!(run.world.state.cast.board.speeches.is_empty());
}

#[test]
fn a_plate_holds_its_door_open_for_as_long_as_its_field_says() {
    let plate = object(
        r#"Instance(kind: "plate", links: ["2"], fields: [(field: "seconds", value: Number(1))])"#,
    );
    let mut run = Run::of_kind("", &["@.1.......2.", GROUND], &[plate, door()]);
    assert!(run.go_to(2).wait(3.0).is_open('2') && run.go_to(4).is_open('2'));
    assert!(!run.wait(1.0).is_open('2'));
}

#[test]
fn only_the_games_variables_are_carried_in() {
    let saved = ["coins", "a"].map(|id| SavedVariable { variable: Some(Id::named(id)), value: 40 });
    let level =
        with_rules(draw(&["@.1", "###"], &[one("coin")]), &format!("rules: [(then: [{COUNT}])]"));
    let run =
        Run::of(&level, tuning_with(""), Loadout { variables: saved.into(), ..Loadout::default() });
    assert_eq!((run.value("Coins"), run.value("a")), (40, 1));
}

#[test]
fn runaway_rules_stop_at_their_limits() {
    let rules = r#"(then: [Spawn(kind: "it"), Spawn(kind: "it"), Send("ping")]),
        (when: Signal("ping"), then: [Send("ping"), Fire("cannon"), Tell(signal: "pong", to: Every("it")), Spawn(kind: "gone")])"#;
    let mut run = run_of("", rules, "@#...1......", &[]);
    run.wait(3.0);
    assert_eq!(
        (run.spawned(), run.world.state.cast.bullets.len()),
        (limits::SPAWNED_AWAKE, limits::BULLETS)
    );
}

#[test]
fn a_run_says_which_rule_opened_a_door_and_what_set_that_off() {
    let it = r#"name: "Bell", logic: (rules: [(when: Touched(Hero), then: [Send("ping")])])"#;
    let level = draw(&["@.1.......2.", GROUND], &[one("it"), door()]);
    let level = with_rules(
        level,
        r#"rules: [(when: Signal("ping"), only_if: [Chance(100.0)], then: [Work(what: Object("2"))])]"#,
    );
    let tuning = game::Tuning::Platformer(tuning_with(it));
    let inputs = vec![Input::NONE.with(RIGHT); 90];
    let mut timeline =
        Timeline::new(level.clone().into(), tuning.clone(), Setup::default(), inputs);
    timeline.play_on(90);
    let cx = Context { level: &level, tuning: &tuning };
    let causes = why(timeline.traces(), id('2'), 90);
    assert_eq!(
        Vec::from_iter(causes.iter().map(|(_, trace)| trace.rule.in_words(cx).unwrap())),
        [
            (
                "The level".into(),
                "When the signal ping arrives, if a chance of 100% comes up: open or start Door."
                    .into()
            ),
            ("Bell".into(), "When it is touched by the hero: send the signal ping.".into()),
        ]
    );
    assert_eq!(why(timeline.traces(), id('2'), causes[0].0 - 1), []);
}

#[test]
fn a_door_is_said_to_be_shut_and_a_machine_to_be_stopped() {
    let run = Run::of_kind(
        "",
        &["@.1.2.3", "#######"],
        &[door(), object("Saw(stopped: true)"), one("it")],
    );
    assert_eq!(['1', '2'].map(|it| run.shown(Some(it), "Status")), ["Shut", "Stopped"]);
}

#[test]
fn a_door_that_is_linked_twice_is_toggled_once() {
    let cast = [object(r#"Instance(kind: "it", links: ["2", "2"])"#), door()];
    let it = "logic: (rules: [(then: [Work(how: Toggle, what: Links)])])";
    assert!(Run::of_kind(it, &[AIR, "@.1.2", GROUND], &cast).wait(0.1).is_open('2'));
}
