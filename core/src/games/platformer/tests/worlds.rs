//! Portals, gates, and what is wrong with how levels lead to each other.

use super::*;
use std::sync::Arc;

fn portal(to: &str) -> Object {
    Portal { to: to.into(), ..Portal::default() }.into()
}

fn gate(after: &str) -> Object {
    Gate { after: after.into(), ..Gate::default() }.into()
}

fn hub(cast: [Object; 3]) -> Level {
    let mut level = draw(&["#########", "@.1.2.3..", "#########"], &cast);
    level.settings = Settings::Platformer(PlatformerSettings {
        role: Role::Hub,
        ..PlatformerSettings::default()
    });
    level
}

fn problems(hub: Level) -> Vec<String> {
    let mission = |name: &str| Level { name: name.into(), ..draw(&["@G", "##"], &[]) };
    let levels = [("hub.ron", hub), ("a.ron", mission("A")), ("b.ron", mission("B"))];
    let game = game::Game {
        levels: levels.iter().map(|(file, _)| (*file).into()).collect(),
        ..game::Game::new(Kind::Platformer, "")
    };
    let graph = LevelGraph {
        game: &game,
        levels: levels.into_iter().map(|(file, level)| (file.into(), Arc::new(level))).collect(),
    };
    graph.problems().into_iter().map(|(_, problem)| problem.message).collect()
}

#[test]
fn a_portal_is_entered_with_the_action_key() {
    let mut run = Run::of(
        &hub([portal("a.ron"), gate("a.ron"), portal("b.ron")]),
        Tuning::default(),
        Loadout::default(),
    );
    assert_eq!(run.go_to(2).world.status(), Status::Running);
    assert_eq!(
        (run.tap(&[ACTION]).world.status(), run.world.exit().unwrap().as_str()),
        (Status::Left, "a.ron")
    );
}

#[test]
fn a_gate_opens_once_its_mission_is_won_and_the_hero_returns_at_that_portal() {
    let level = hub([portal("a.ron"), gate("A.RON"), portal("b.ron")]);
    for (won, past) in [(false, false), (true, true)] {
        let known = vec![LevelProgress { file: "a.ron".into(), won, ..LevelProgress::default() }];
        let mut run = Run::of(
            &level,
            Tuning::default(),
            Loadout { from: "a.ron".into(), known, ..Loadout::default() },
        );
        assert_eq!((run.feet().x, run.hold(&[RIGHT], 2.0).feet().x > 5.0), (2.5, past));
    }
}

#[test]
fn a_sound_world_has_no_problems() {
    assert_eq!(problems(hub([portal("a.ron"), gate("a.ron"), portal("B.ron")])), [""; 0]);
}

#[test]
fn a_lost_level_and_a_portal_to_nowhere_are_named() {
    assert_eq!(
        problems(hub([portal("a.ron"), gate(""), portal("c.ron")])),
        [
            "Level “B”: nothing leads to it",
            "Portal at 6, 1: it leads nowhere, since c.ron is not in the game"
        ]
    );
}

#[test]
fn a_gate_before_its_own_mission_can_never_open() {
    assert_eq!(
        problems(hub([portal("a.ron"), gate("b.ron"), portal("b.ron")])),
        [
            "Level “B”: no portal to it can be reached",
            "Gate at 4, 1: it can never open, since “B” cannot be reached while it is shut"
        ]
    );
}

#[test]
fn a_finale_leads_on_to_nothing_whatever_its_hidden_field_says() {
    for (finale, links) in [(false, 1), (true, 0)] {
        let settings = PlatformerSettings { finale, next: "b.ron".into(), ..Default::default() };
        let level = Level::new("", Settings::Platformer(settings));
        assert_eq!(model::level_graph::level_links(&level).len(), links);
    }
}
