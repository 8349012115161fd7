//! What the problem list says of kinds and rules, and what reading them refuses.

use super::cast::*;
use super::*;
use crate::base::format::from_ron;
use crate::games::platformer::kinds::EntityKind;
use crate::model::check;
use crate::model::game::Game;

/// Of a game with the ready kinds, the kind `it`, and one level with these rules.
fn problems(it: &str, logic: &str) -> String {
    let level =
        with_rules(draw(&["@.1.2G", "######"], &[linked("it", '2'), object("Saw()")]), logic);
    let tuning = game::Tuning::Platformer(tuning_with(it));
    let game = Game { tuning, levels: vec!["a.ron".into()], ..Game::new(Kind::Platformer, "Game") };
    let mut all = check::game(&game, &|_, _| true);
    all.extend(check::level(&level, &game.tuning, &|_, _| true));
    all.extend(
        game.check_levels([("a.ron".into(), level.into())].into()).into_iter().map(|(_, it)| it),
    );
    Vec::from_iter(all.into_iter().map(|problem| problem.message)).join("\n")
}

#[test]
fn sound_rules_and_the_ready_kinds_have_no_problems() {
    let it = r#"logic: (rules: [(when: Signal("ping"), then: [Work()])])"#;
    assert_eq!(problems(it, r#"rules: [(when: Every(Seconds(1.0)), then: [Send("ping")])]"#), "");
}

#[test]
fn each_mistake_in_a_kinds_rules_is_named() {
    for (rules, said) in [
        (
            r#"(when: Signal("ping"), then: [Send("pong")]), (when: Signal("pong"), then: [Send("ping")])"#,
            "rule 2 sets itself off again for ever",
        ),
        (r#"(when: Changes("a"), then: [Set(variable: "a")])"#, "for ever"),
        (r#"(then: [Spawn(kind: "it")])"#, "spawns without end, which stops at 128"),
        (r#"(when: Every(Seconds(1.0)), then: [Spawn(kind: "talker")])"#, "spawns without end"),
        (r#"(then: [Set(variable: "a", how: Divide, number: Constant(0))])"#, "divides by zero"),
        (r#"(then: [Set(variable: "a", how: Divide, number: Variable("b"))])"#, "divides by zero"),
        (
            r#"(when: Every(Seconds(1.0)), then: [Set(variable: "a", how: Multiply)])"#,
            "stops at 9,999,999",
        ),
        (
            r#"(then: [Set(variable: "a", number: Constant(2000000000))])"#,
            "must be from -9999999 to 9999999",
        ),
        (r#"(then: [Spawn(kind: "gone")])"#, "names the kind gone, which is not in this game"),
        (r#"(then: [GoTo("gone")])"#, "names the state gone, which it does not have"),
        (r#"(then: [Work(what: Object("2"))])"#, "names one level's object"),
        ("(then: [Send(None)])", "rule 1 has no signal chosen"),
        ("(when: Used)", "does nothing"),
        (r#"(when: Signal("ping"), then: [Shake])"#, "can never fire: no rule sends that signal"),
        (r#"(when: Changes("a"), then: [Shake])"#, "no rule sets that variable"),
        ("(when: Stomped, then: [Shake])", "it is never stomped"),
        ("(when: Lands, then: [Shake])", "it never moves"),
        ("(when: HasSpoken, then: [Shake])", "it never says anything"),
    ] {
        let found = problems(&format!("logic: (rules: [{rules}])"), "");
        assert!(
            found.contains("The kind “New kind”: ") && found.contains(said),
            "{rules}: {found}"
        );
    }
}

#[test]
fn mistakes_in_states_and_in_a_levels_rules_are_named() {
    assert!(
        problems(r#"logic: (states: [(id: "s"), (id: "t", name: "T")])"#, "")
            .contains("no rule goes to its state “T”")
    );
    assert!(
        problems(r#"logic: (states: [(id: "s"), (id: "s")])"#, "")
            .contains("more than one state has the id s")
    );
    assert!(problems("", "rules: [(when: Used, then: [Shake])]").contains("a level has no body"));
    assert!(
        problems("", r#"rules: [(then: [Work(what: Object("gone"))])]"#)
            .contains("names gone, which is not in this level")
    );
}

#[test]
fn a_file_past_a_limit_or_with_an_unknown_word_is_refused_at_its_place() {
    let cause = |text: String| from_ron::<EntityKind>("game.ron", &text).unwrap_err().to_string();
    assert!(
        cause(format!("(logic: (rules: [{}]))", "(),".repeat(33))).contains("limit of 32 rules")
    );
    assert!(
        cause(format!("(logic: (rules: [(then: [{}])]))", "Win,".repeat(17)))
            .contains("limit of 16")
    );
    assert!(cause("(logic: (rules: [(\nwhen: Stamped)]))".into()).starts_with("game.ron:2:"));
    assert!(cause("(logic: (rules: [(when: Near(NaN))]))".into()).contains("NaN"));
    assert!(
        cause(format!("(logic: (rules: [(only_if: [{}", "AnyOf([".repeat(5000)))
            .contains("recursion")
    );
    let kinds = String::from_iter((0..257).map(|number| format!("\"k{number}\": (),")));
    assert!(
        from_ron::<Tuning>("", &format!("(kinds: {{{kinds}}})"))
            .unwrap_err()
            .cause
            .contains("256 kinds")
    );
}

#[test]
fn a_variable_of_the_whole_game_may_have_been_set_by_another_level() {
    let rule = r#"rules: [(then: [Set(variable: "a", how: Divide, number: Variable("b"))])]"#;
    let (level, mut tuning) = (with_rules(draw(&["@G", "##"], &[]), rule), tuning_with(""));
    tuning.variables.get_mut(Id::named("b")).unwrap().scope = crate::sim::rules::Scope::Game;
    let game = Game { tuning: game::Tuning::Platformer(tuning), ..Game::new(Kind::Platformer, "") };
    let mut found = check::level(&level, &game.tuning, &|_, _| true);
    found.extend(
        game.check_levels([("a.ron".into(), level.into())].into()).into_iter().map(|it| it.1),
    );
    assert!(!found.iter().any(|problem| problem.message.contains("divides")), "{found:?}");
}
