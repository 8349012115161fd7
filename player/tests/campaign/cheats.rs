//! Cheat codes, on the title and in play.

use super::*;

#[test]
fn the_letters_of_a_code_are_not_taken_for_controls() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::of(&two_missions(), folder.path());
    let before = player.choose("Play").world().hero_at();
    assert_eq!(
        (player.types("layegg").types("hidedrink").world().lives(), player.world().hero_at()),
        (11, before)
    );
}

#[test]
fn codes_typed_on_the_title_work_and_three_are_kept_in_the_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::of(&two_missions(), folder.path());
    assert!(
        player.types("layegglayeggkillegg").says("4 spare lives")
            && !player.types("jeepdrive").says("JEEP")
    );
    for (code, first, second) in
        [("netpacked", "off", "on"), ("znetdebug", "on", "off"), ("ynosmooth", "off", "on")]
    {
        assert!(
            player.types(code).says(&format!(": {first}"))
                && player.types(code).says(&format!(": {second}"))
        );
    }
    assert_eq!(
        player
            .types("opendoorsmegablupishowsecretxmission")
            .choose("All levels")
            .choose("Run")
            .at(),
        "a"
    );
    let mut later = Player::of(&two_missions(), folder.path());
    assert!(!later.says("All levels"));
    let setup = later.choose("Continue").frontend.run().unwrap().setup();
    assert!(
        setup.outfit.open_gates
            && setup.outfit.invincible
            && setup.outfit.shows_secrets
            && setup.lives == 5
    );
}

#[test]
fn a_game_with_cheats_turned_off_ignores_them() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::of(&small("cheats: false", &[("a.ron", MISSION)]), folder.path());
    assert!(
        !player.types("xmission").says("All levels")
            && player.choose("Play").types("layegg").world().lives() == 4
    );
}
