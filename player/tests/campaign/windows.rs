//! One profile that is open in several windows.

use super::*;

/// What a window that is opened now says of the first profile, and the level that it goes on in.
fn saved_in(folder: &Path) -> (String, String) {
    let mut player = Player::of(&two_missions(), folder);
    let summary = player.choose("Profile 1").frontend.rows().remove(0).value.unwrap_or_default();
    (summary, player.tap("Escape").tap("ArrowUp").tap("ArrowUp").tap("Enter").at().to_owned())
}

#[test]
fn an_old_window_that_is_closed_leaves_newer_progress_alone() {
    for is_paused in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let [mut old, mut new] = [(); 2].map(|()| Player::of(&two_missions(), folder.path()));
        old.choose("Play").run_right(5);
        if is_paused {
            old.tap("Escape");
        }
        // It was opened before the other had begun, and catches up with it.
        if new.choose("Play").frontend.is_on(Screen::Paused) {
            new.choose("Restart level");
        }
        new.enter("a").run_right(100).wait().enter("b").run_right(10).tap("Escape");
        old.frontend.handle_event(InputEvent::FocusLost);
        old.frontend.suspend();
        assert_eq!(saved_in(folder.path()), ("1 of 2 won, 0 treasures".into(), "b".into()));
        let mut third = Player::of(&two_missions(), folder.path());
        assert_eq!(third.choose("Continue").world().checksum(), new.world().checksum());
    }
}

#[test]
fn wins_in_two_windows_add_up_and_the_one_that_is_played_last_keeps_the_place() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Player::of(&two_missions(), folder.path());
    first.types("opendoors").choose("Play");
    first.enter("b").tap("Escape");
    let mut second = Player::of(&two_missions(), folder.path());
    second.choose("Continue").choose("Back to the hub").choose("Leave");
    second.enter("a").run_right(100).wait();
    assert_eq!(saved_in(folder.path()).1, "hub");

    first.choose("Continue").run_right(10).frontend.suspend();
    assert_eq!(saved_in(folder.path()), ("1 of 2 won, 0 treasures".into(), "b".into()));
    assert_eq!(first.run_right(100).wait().frontend.screen(), Some(&Screen::Ending));
    second.frontend.suspend();
    assert_eq!(saved_in(folder.path()).0, "2 of 2 won, 0 treasures");
}

#[test]
fn an_old_window_does_not_bring_an_erased_profile_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut old = Player::of(&two_missions(), folder.path());
    old.choose("Play").enter("a").run_right(100).wait().enter("b").run_right(10);
    let mut new = Player::of(&two_missions(), folder.path());
    new.choose("Profile 1").choose("Erase profile 1").choose("Erase it");
    old.tap("Escape").choose("Save and leave").frontend.suspend();
    assert_eq!(saved_in(folder.path()), ("New".into(), "hub".into()));
}
