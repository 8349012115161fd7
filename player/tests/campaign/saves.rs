//! Profiles, and saves in mid-level.

use super::*;

#[test]
fn a_level_saved_in_mid_play_resumes_with_the_same_hash() {
    let (package, folder) = (bundled(), tempfile::tempdir().unwrap());
    let proof = package.proof("first-steps.ron").unwrap().unwrap().inputs.0;
    let mut first = Player::of(&package, folder.path());
    first
        .choose("Play")
        .choose("Begin")
        .enter("meadow")
        .enter("first-steps")
        .play(&proof[..777])
        .frontend
        .suspend();
    let mut second = Player::of(&package, folder.path());
    assert_eq!(second.choose("Continue").world().checksum(), first.world().checksum());
    second.choose("Continue").play(&proof[777..1000]).tap("Escape");
    assert_eq!(
        Player::of(&package, folder.path()).choose("Continue").world().checksum(),
        first.play(&proof[777..1000]).world().checksum()
    );
}

#[test]
fn a_save_from_before_the_game_changed_keeps_its_progress() {
    let folder = tempfile::tempdir().unwrap();
    Player::of(&two_missions(), folder.path())
        .choose("Play")
        .enter("a")
        .run_right(100)
        .wait()
        .enter("b")
        .run_right(20)
        .tap("Escape");
    let changed = MISSION.replace("480.0", "416.0");
    let mut player = Player::of(
        &small("", &[("hub.ron", HUB), ("a.ron", MISSION), ("b.ron", &changed)]),
        folder.path(),
    );
    assert!(
        player.choose("Continue").says("has changed since it was saved")
            && player.at() == "b"
            && player.world().tick() == 0
    );
    let mut player = Player::of(&small("", &[("hub.ron", HUB), ("a.ron", MISSION)]), folder.path());
    assert!(
        player.choose("Continue").at() == "hub"
            && player.play(&[Input::NONE.with(Button::LEFT); 90]).world().hero_at().x < 100.0
    );
}

#[test]
fn a_level_that_cannot_be_read_leads_back_to_the_hub_with_no_other_levels_run() {
    let folder = tempfile::tempdir().unwrap();
    let package = small("", &[("hub.ron", HUB), ("a.ron", MISSION), ("bad.ron", "(oops")]);
    let mut player = Player::of(&package, folder.path());
    player.choose("Play").enter("a").types("xmission").tap("Escape").choose("All levels");
    player.choose("bad.ron").choose("Leave").choose("Back to title").choose("Continue");
    assert!(player.at() == "hub" && !player.says("has changed since it was saved"));
}

#[test]
fn a_damaged_save_is_set_aside_with_a_message() {
    let folder = tempfile::tempdir().unwrap();
    Player::of(&two_missions(), folder.path()).choose("Play");
    std::fs::write(folder.path().join("games/small/profile-1.ron"), "(format: 1, won: {\"a")
        .unwrap();
    let mut player = Player::of(&two_missions(), folder.path());
    assert!(
        player.says("profile-1.ron:1:")
            && player.says("set aside")
            && player.choose("Play").at() == "hub"
    );
    assert_eq!(folder.path().join("games/small").read_dir().unwrap().count(), 2);
}

#[test]
fn after_game_over_the_gates_stay_open_and_other_profiles_are_apart() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::of(&two_missions(), folder.path());
    player.choose("Play").enter("a").run_right(100).wait().enter("b");
    while player.world().lives() > 0 {
        player.play(&[Input::NONE.with(Button::LEFT)]);
    }
    player.wait().choose("OK").choose("Back to title").choose("Continue").enter("a");
    assert_eq!(player.world().lives(), 4);
    assert_eq!(
        player
            .tap("Escape")
            .choose("Back to the hub")
            .choose("Leave")
            .enter("b")
            .tap("Escape")
            .choose("Save and leave")
            .at(),
        ""
    );
    assert!(
        player
            .choose("Profile 1")
            .choose("Profile 2")
            .choose("Play")
            .run_right(90)
            .world()
            .hero_at()
            .x
            < 224.0
    );
    player
        .tap("Escape")
        .choose("Save and leave")
        .choose("Profile 2")
        .choose("Erase profile 2")
        .choose("Erase it");
    assert_eq!(
        Vec::from_iter(player.frontend.rows().into_iter().filter_map(|row| row.value)),
        ["1 of 2 won, 0 treasures", "New", "New"]
    );
}

#[test]
fn a_games_variable_and_a_hubs_treasure_are_kept_in_the_profile() {
    let tuning = r#"variables: {"runs": (name: "Runs", scope: Game)}"#;
    let counts = r#"Platformer(logic: (rules: [(when: Starts, then: [Set(variable: "runs", number: Constant(7))])]))"#;
    let hub = HUB.replace(r#""a": Portal"#, r#""t": Treasure(at: (32.0, 96.0)), "a": Portal"#);
    // A level has only the variables that its rules name.
    let names_it = r#"role: Hub, logic: (rules: [(when: Changes("runs"), then: [Shake])])"#;
    let hub = hub.replace("role: Hub", names_it);
    let mission = MISSION.replace("Platformer()", counts);
    let package = small(tuning, &[("hub.ron", &hub), ("a.ron", &mission), ("b.ron", MISSION)]);
    let folder = tempfile::tempdir().unwrap();
    Player::of(&package, folder.path()).choose("Play").enter("a").run_right(100).wait();

    let mut later = Player::of(&package, folder.path());
    let world = later.choose("Continue").world();
    assert!(world.inspect(None).contains(&("Runs".into(), "7".into())));
    assert_eq!((world.tick(), world.treasure_found().0), (0, 1));
}
