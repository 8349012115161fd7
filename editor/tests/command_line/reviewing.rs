//! The tasks `review` and `repair`, and `solve` on a whole game.

use crate::support::{Ran, Scratch};
use serde_json::{Value, json};

/// In `rows`, `@` is the start, `G` the goal, and a digit that one of `objects`, counted from 1.
/// An object's `AT` stands for its place.
fn level(settings: &str, rows: &[&str], objects: &[&str]) -> String {
    let (mut placed, mut terrain) = (String::new(), String::new());
    for (y, row) in rows.iter().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let (id, object) = match letter {
                '@' => ("start".into(), "Start(AT)"),
                'G' => ("goal".into(), "Goal(AT)"),
                '1'..='9' => (format!("o{letter}"), objects[letter as usize - '1' as usize]),
                _ => continue,
            };
            let at = format!("at: ({}.0, {}.0)", 64 * x + 32, 64 * y + 32);
            placed += &format!("{id:?}: {},", object.replace("AT", &at));
        }
        terrain += &format!(
            "{:?},",
            row.replace(|it: char| it.is_ascii_digit() || "@G".contains(it), ".")
        );
    }
    format!(
        "(format: 1, settings: Platformer({settings}), objects: {{{placed}}}, terrain: [{terrain}])"
    )
}

fn mission() -> String {
    level("", &["@....G", "######"], &[])
}

fn game(tuning: &str, levels: &[(&str, String)]) -> Scratch {
    let (scratch, files) = (Scratch::new(), Vec::from_iter(levels.iter().map(|(file, _)| file)));
    let game = format!(
        "(format: 1, about: (title: \"T\", after_last: Ending), levels: {files:?}, tuning: Platformer({tuning}))"
    );
    scratch.write("g/game.ron", game);
    levels.iter().for_each(|(file, text)| scratch.write(&format!("g/{file}"), text));
    scratch
}

/// Its second portal is behind a gate, and `row` is what the hero walks along.
fn hub_game(row: &str, second: String) -> Scratch {
    let objects =
        [r#"Portal(AT, to: "a.ron")"#, r#"Gate(AT, after: "a.ron")"#, r#"Portal(AT, to: "b.ron")"#];
    let hub = level("role: Hub", &["##########", row, "##########"], &objects);
    game("", &[("hub.ron", hub), ("a.ron", mission()), ("b.ron", second)])
}

fn results(ran: &Ran) -> Vec<&str> {
    ran.json["levels"]
        .as_array()
        .expect("it is there")
        .iter()
        .map(|it| it["result"].as_str().expect("it is there"))
        .collect()
}

fn warnings(scratch: &Scratch) -> Vec<String> {
    let problems =
        scratch.run(&["check", "g"]).json["problems"].as_array().expect("it is there").clone();
    let told = |it: &Value| {
        format!(
            "{}: {}",
            it["file"].as_str().expect("it is there"),
            it["message"].as_str().expect("it is there")
        )
    };
    problems.iter().map(told).collect()
}

#[test]
fn a_game_is_unproven_until_it_is_solved_through_its_gates_and_again_once_its_hub_is_walled_off() {
    let scratch = hub_game("@.1.2..3..", mission());
    let unproven = warnings(&scratch);
    assert!(unproven[0].starts_with("g/hub.ron: unproven"), "{unproven:?}");
    assert!(unproven[3].starts_with("g/game.ron: the game is unproven"), "{unproven:?}");

    let solved = scratch.run(&["solve", "g"]);
    assert_eq!((solved.code, results(&solved)), (0, vec!["solved"; 3]), "{solved:?}");
    assert_eq!(
        (warnings(&scratch), &solved.json["levels"][0]["file"]),
        (vec![], &json!("g/hub.ron"))
    );
    let proof = std::fs::read(scratch.path("g/proofs/game.ron")).unwrap();
    assert_eq!(scratch.run(&["solve", "g"]).code, 0);
    assert_eq!(std::fs::read(scratch.path("g/proofs/game.ron")).unwrap(), proof);

    let walled = hub_game("@.1.2.#3..", mission());
    std::fs::copy(walled.path("g/hub.ron"), scratch.path("g/hub.ron")).unwrap();
    let stale = warnings(&scratch);
    assert!(stale.iter().any(|it| it.contains("no run takes its portal to b.ron")), "{stale:?}");
    assert!(stale.iter().any(|it| it.contains("no run from the title gets past hub.ron")));
}

#[test]
fn a_game_that_there_is_no_time_for_is_unknown() {
    let ran = hub_game("@.1.2..3..", mission()).run(&["solve", "g", "--seconds", "0"]);
    assert_eq!((ran.code, &ran.json["result"]), (1, &json!("unknown")), "{ran:?}");
}

#[test]
fn a_portal_that_cannot_be_reached_is_named() {
    let ran = hub_game("@#1.2..3..", mission()).run(&["solve", "g"]);
    assert_eq!((ran.code, &ran.json["result"]), (1, &json!("impossible")), "{ran:?}");
    assert_eq!(results(&ran), ["impossible", "solved", "solved"]);
    let reason = ran.json["reason"].as_str().unwrap();
    assert!(
        reason.contains("hub.ron: the portal to a.ron at (2, 1) cannot be reached"),
        "{reason}"
    );
}

#[test]
fn a_mission_that_cannot_be_won_leaves_its_hub_proven_and_its_game_impossible() {
    let scratch = hub_game("@.1.2..3..", level("", &["######", "@..#.G", "######"], &[]));
    let ran = scratch.run(&["solve", "g"]);
    assert_eq!(
        (&ran.json["result"], results(&ran)),
        (&json!("impossible"), vec!["solved", "solved", "impossible"])
    );
    assert!(!warnings(&scratch).iter().any(|it| it.starts_with("g/hub.ron")));
    assert_eq!(scratch.run(&["solve", "g/hub.ron"]).json["result"], "solved");
}

#[test]
fn a_variable_that_a_later_level_needs_is_set_on_the_way_though_the_first_can_be_won_without() {
    let tuning = r#"variables: {"lit": (name: "Lit", scope: Game)}, kinds: {
        "lamp": (logic: (rules: [(when: Used, then: [Set(variable: "lit")])])),
        "lock": (logic: (rules: [(only_if: [Compare(left: Variable("lit"), right: Constant(1))], then: [Work(how: Open, what: Links)])])),
    }"#;
    let first = level("", &["1......@.G", "##########"], &[r#"Instance(AT, kind: "lamp")"#]);
    let objects = [r#"Instance(AT, kind: "lock", links: ["o2"])"#, "Door(AT, lock: Switch)"];
    let second = level("", &["######", "@1.2.G", "######"], &objects);
    let scratch = game(tuning, &[("a.ron", first), ("b.ron", second)]);
    let ran = scratch.run(&["solve", "g", "--seconds", "600"]);
    assert_eq!((ran.code, results(&ran)), (0, vec!["solved"; 2]), "{ran:?}");
    assert!(!warnings(&scratch).iter().any(|it| it.contains("the game is unproven")));
}

#[test]
fn a_games_proof_that_cannot_be_read_is_told_of_and_never_replaced() {
    let scratch = hub_game("@.1.2..3..", mission());
    let day = r#"(level: "a.ron", play: Run(format: 2, level: "0000000000000000", inputs: ["5000000R"])),"#;
    let text = format!("(format: 1, legs: [{}])", day.repeat(1000));
    scratch.write("g/proofs/game.ron", &text);
    let refused = scratch.run(&["solve", "g"]);
    assert!(
        refused.code == 2 && refused.told.contains("past the limit of 24 hours"),
        "{refused:?}"
    );
    assert!(warnings(&scratch).iter().any(|it| it.contains("its proof cannot be read")));
    assert_eq!(std::fs::read_to_string(scratch.path("g/proofs/game.ron")).unwrap(), text);
}

#[test]
fn a_review_tells_of_a_trap_a_skip_and_a_window_and_repair_takes_the_trap_away() {
    let rows =
        [vec![".........."; 3], vec!["@1.....2.G"], vec!["####..####"; 6], vec!["##########"]];
    let scratch = Scratch::new();
    scratch.write("l.ron", level("", &rows.concat(), &["Key(AT)", "Door(AT)"]));
    let ran = scratch.run(&["review", "l.ron"]);
    assert_eq!(
        (ran.code, &ran.json["skippable"], &ran.json["unreached"]),
        (1, &json!(["o1"]), &json!([])),
        "{ran:?}"
    );
    let (trap, window) = (&ran.json["traps"][0], &ran.json["windows"][0]);
    assert_eq!((&trap["cell"][1], &trap["certain"]), (&json!(9), &json!(true)));
    assert!(
        window["from"][0].as_i64() < Some(5)
            && window["to"][0].as_i64() > Some(4)
            && window["ticks"].is_u64()
    );

    assert_eq!(scratch.run(&["repair", "l.ron", "-o", "l.ron"]).code, 2);
    let repaired = scratch.run(&["repair", "l.ron", "-o", "m.ron"]);
    assert_eq!(
        (repaired.code, repaired.json["changes"].as_array().unwrap().len()),
        (0, 1),
        "{repaired:?}"
    );
    assert_eq!(scratch.run(&["review", "m.ron"]).code, 0);
}

#[test]
fn repair_makes_an_impossible_level_solved_and_writes_nothing_if_it_cannot() {
    let scratch = Scratch::new();
    scratch.write("l.ron", level("", &["######", "@..#.G", "######"], &[]));
    let ran = scratch.run(&["repair", "l.ron", "-o", "m.ron"]);
    assert_eq!(ran.json["changes"], json!([{"cell": [3, 1], "terrain": "air"}]));
    assert_eq!((&ran.json["result"], scratch.run(&["solve", "m.ron"]).code), (&json!("solved"), 0));

    scratch.write("l.ron", level("", &["@.....", "######"], &[]));
    let ran = scratch.run(&["repair", "l.ron", "-o", "n.ron"]);
    assert_eq!(
        (ran.code, &ran.json["result"], scratch.path("n.ron").exists()),
        (1, &json!("impossible"), false)
    );
}

#[test]
fn a_mend_in_a_level_of_its_own_tiles_is_painted_with_a_material() {
    let scratch = Scratch::new();
    let game = r#"(format: 1, levels: ["l.ron"], materials: {"plank": (name: "Plank", terrain: "ledge")}, tuning: Platformer())"#;
    scratch.write("g/game.ron", game);
    let rows = [vec!["............"; 4], vec!["@..........G", "###......###"]].concat();
    scratch.write("g/l.ron", level(r#"theme: """#, &rows, &[]));
    let ran = scratch.run(&["repair", "g/l.ron", "-o", "m.ron"]);
    assert_eq!((ran.code, ran.told.as_str()), (0, ""), "{ran:?}");
    assert!(
        std::fs::read_to_string(scratch.path("m.ron")).unwrap().contains(r#"material: "plank""#)
    );
}

#[test]
fn repair_does_not_call_a_level_solved_that_has_more_traps_than_it_mends() {
    let (sky, ground, floor) = (".".repeat(49), "###..".repeat(9) + "####", "#".repeat(49));
    let top = format!("@{}G", ".".repeat(47));
    let rows = [vec![&*sky; 3], vec![&*top], vec![&*ground; 6], vec![&*floor]];
    let scratch = Scratch::new();
    scratch.write("l.ron", level("", &rows.concat(), &[]));
    let repaired = scratch.run(&["repair", "l.ron", "-o", "m.ron"]);
    assert_eq!((repaired.code, &repaired.json["result"]), (1, &json!("unknown")), "{repaired:?}");
    // Eight mends, and then what is left.
    assert_eq!(repaired.json["reason"].as_str().unwrap().split("; ").count(), 9, "{repaired:?}");
}
