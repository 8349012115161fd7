//! The way from level to level, and to the endings.

use super::*;

#[test]
fn the_campaign_is_played_from_the_title_to_the_ending() {
    let (package, folder) = (bundled(), tempfile::tempdir().unwrap());
    let mut player = Player::of(&package, folder.path());
    player.choose("Play").choose("Begin");
    let route = "meadow first-steps bee-line freewheel heavy-lifting valley sugar-rush harbour low-tide air-cushion hand-over-hand three-locks valley
        cavern glow-worms joyride slime-time here-and-there looking-glass valley foundry flat-out sticky-business night-shift going-up valley summit";
    let mut won = 0;
    for name in route.split_whitespace() {
        assert_eq!(player.frontend.screen(), Some(&Screen::Playing), "before {name}");
        if player.enter(name).frontend.run().unwrap().level().role() == Role::Mission {
            player.play(&package.proof(&format!("{name}.ron")).unwrap().unwrap().inputs.0).wait();
            won += 1;
        }
    }
    assert!(
        player.frontend.is_on(Screen::Ending)
            && player.says("climbs back into the nest")
            && won == 19
    );
    assert!(Player::of(&package, folder.path()).choose("Profile 1").says("19 of 19 won"));
}

#[test]
fn levels_with_no_hub_are_played_in_order_and_all_treasure_earns_the_special_ending() {
    for (typed, special) in [("", false), ("alltreasure", true)] {
        let folder = tempfile::tempdir().unwrap();
        let mut player =
            Player::of(&small("", &[("a.ron", MISSION), ("b.ron", MISSION)]), folder.path());
        player
            .choose("Play")
            .types(typed)
            .run_right(100)
            .wait()
            .types("alltreasure")
            .run_right(100)
            .wait();
        assert_eq!(
            (player.frontend.screen(), player.says("Not one treasure")),
            (Some(&Screen::Ending), special)
        );
    }
}

#[test]
fn treasure_left_in_a_hub_withholds_the_special_ending_until_it_is_found() {
    let hub = HUB.replace(r#""a": Portal"#, r#""t": Treasure(at: (480.0, 96.0)), "a": Portal"#);
    let package = small("", &[("hub.ron", &hub), ("a.ron", MISSION)]);
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::of(&package, folder.path());
    player.choose("Play").enter("a").types("alltreasure").run_right(100).wait();
    assert!(player.frontend.is_on(Screen::Ending) && !player.says("Not one treasure"));

    // The hero comes back out at the portal.
    let mut later = Player::of(&package, folder.path());
    later.choose("Continue").play(&[Input::NONE; 60]).types("alltreasure");
    later.play(&[Input::NONE.with(Button::ACTION)]).play(&[Input::NONE; 30]);
    while later.frontend.is_on(Screen::Playing) && later.at() == "hub" {
        assert!(later.play(&[Input::NONE]).world().tick() < 600);
    }
    assert!(later.says("Not one treasure"));
    assert!(Player::of(&package, folder.path()).choose("Profile 1").says("1 won, 2 treasures"));
}

#[test]
fn the_missions_use_every_kind_of_object_and_terrain() {
    let package = bundled();
    let levels: Vec<_> =
        package.game.levels.iter().map(|file| package.level(file).unwrap()).collect();
    let things = levels
        .iter()
        .flat_map(|level| level.objects.iter().map(|(_, object)| object.species().name));
    let used: std::collections::BTreeSet<_> =
        things
            .chain(levels.iter().flat_map(|level| {
                level.terrain.grid().iter().map(|(_, terrain)| terrain.row().name)
            }))
            .collect();
    let offered = triptych_core::games::registry::Object::presets(&package.game.tuning)
        .into_iter()
        .map(|preset| preset.object.species().name);
    let all = offered
        .chain(triptych_core::model::terrain::Terrain::LEGEND.map(|entry| entry.0.row().name));
    assert_eq!(
        Vec::from_iter(all.filter(|name| !used.contains(name))),
        [
            "room",
            "zone",
            "heart",
            "air_jump",
            "wall_jump",
            "dash",
            "stomp",
            "melee",
            "marker",
            "picture",
            "air",
            "ladder_floor",
            "ice"
        ],
        "only what is for other heroes and other games is left out"
    );
}

#[test]
fn each_visit_to_a_level_has_its_own_luck() {
    let folder = tempfile::tempdir().unwrap();
    let (package, store) = (small("", &[("a.ron", MISSION)]), Box::new(Disk(folder.path().into())));
    let frontend = Frontend::new(package, Vec::new(), store, Setup::seeded(7));
    let mut player = Player { frontend, mixer: Mixer::silent(), held: Input::NONE };
    let first = player.choose("Play").frontend.run().unwrap().setup().seed;
    player.tap("Escape").choose("Restart level").choose("Start over");
    assert_ne!(player.frontend.run().unwrap().setup().seed, first);
}

#[test]
fn the_last_mission_ends_the_game_though_it_leads_on() {
    let mission = MISSION.replace("Platformer()", r#"Platformer(next: "hub.ron")"#);
    let folder = tempfile::tempdir().unwrap();
    let mut player =
        Player::of(&small("", &[("hub.ron", HUB), ("a.ron", &mission)]), folder.path());
    assert!(player.choose("Play").enter("a").run_right(100).wait().frontend.is_on(Screen::Ending));
}

#[test]
fn a_lone_player_does_not_begin_in_an_arena() {
    let arena = MISSION.replace("Platformer()", "Platformer(role: Arena)");
    let folder = tempfile::tempdir().unwrap();
    let package = small("", &[("x.ron", &arena), ("a.ron", MISSION)]);
    assert_eq!(Player::of(&package, folder.path()).choose("Play").at(), "a");
}
