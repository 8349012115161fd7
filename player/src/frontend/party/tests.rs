//! From the title to a match and back, as players would go.

use super::*;
use crate::frontend::Frontend;
use crate::frontend::flows::platformer::PlatformerFlow;
use crate::pack::package::Package;
use triptych_core::model::kind::Kind;
use triptych_core::scene::Item;

fn frontend() -> Frontend {
    let mut frontend = Frontend::in_memory(Package::bundled(Kind::Platformer));
    frontend.choose("With friends");
    frontend
}

impl Frontend {
    fn write(&mut self, text: &str) -> &mut Self {
        self.tap("Delete").handle_event(InputEvent::Typed(text.into()));
        self.tap("Enter")
    }
}

#[track_caller]
fn until(both: &mut [Frontend; 2], done: impl Fn(&Frontend) -> bool) {
    let happened = (0..20_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        both.iter_mut().for_each(|frontend| _ = frontend.wait(1));
        both.iter().all(&done)
    });
    assert!(happened, "{:?}", both.each_ref().map(Frontend::words));
}

#[test]
fn a_couch_fills_by_presses_battles_and_has_a_rematch() {
    let mut frontend = frontend();
    assert!(frontend.choose("On this computer").choose("Start").says("Nobody has joined yet."));
    frontend.tap("Space").handle_event(InputEvent::Pad(3, "PadSouth".into(), true));
    frontend.choose("Bots").choose("Bots").choose("Start");
    assert_eq!(frontend.run().unwrap().setup().players(), 4);
    assert_ne!(frontend.run().unwrap().setup().seed, 0);
    assert!((0..60).any(|_| frontend.wait(1200).screen() == Some(&Screen::Party(Page::Results))));
    assert!(
        frontend.words().iter().any(|words| words.ends_with(" wins!")),
        "{:?}",
        frontend.words()
    );
    assert_eq!(frontend.choose("Rematch").wait(3).tick(), 3);
    frontend.tap("Escape").choose("Leave").choose("Leave").tap("Escape");
    assert_eq!(frontend.rows()[0].label, "Play", "a match is no part of a profile");
}

#[test]
fn friends_in_a_wide_mission_get_a_pane_each() {
    let mut frontend = frontend();
    frontend.choose("On this computer").tap("Space").choose("Bots");
    (0..3).for_each(|_| _ = frontend.choose("Level"));
    let panes = |frontend: &Frontend| {
        frontend.scene().items.iter().filter(|item| matches!(item, Item::Pane { .. })).count()
    };
    assert_eq!(panes(frontend.choose("Start")), 1);
    assert!((0..60).any(|_| panes(frontend.wait(30)) == 2));
}

#[test]
fn a_level_that_cannot_be_played_is_named_and_the_lobby_goes_on_from_the_one_shown() {
    let level = |name, kind| format!("(format: 1, name: {name:?}, settings: {kind}())");
    let game = r#"(format: 1, levels: ["0.ron", "a.ron", "b.ron", "c.ron"], tuning: Platformer())"#;
    let files = [
        ("game.ron", game.to_owned()),
        ("0.ron", level("Unfit", "Shooter")),
        ("a.ron", level("First", "Platformer")),
        ("b.ron", level("Second", "Shooter")),
        ("c.ron", level("Third", "Platformer")),
    ];
    let files = files.map(|(name, text)| (name.to_owned(), text.as_bytes().into()));
    let mut frontend = Frontend::in_memory(Package::new(crate::pack::Files(files.into())).unwrap());
    frontend.choose("With friends").choose("On this computer");
    assert!(frontend.tap("ArrowRight").says("b.ron"));
    assert!(frontend.tap("ArrowLeft").says("0.ron"));
    let shown =
        ["ArrowLeft", "ArrowLeft", "ArrowRight"].map(|key| frontend.tap(key).rows().remove(0));
    assert_eq!(shown.map(|row| row.value.unwrap()), ["Third", "First", "Third"]);
}

#[test]
fn one_hosts_and_one_joins_through_the_menus() {
    let mut both = [frontend(), frontend()];
    assert!(!both[0].choose("Host online").write("Ada").write("127.0.0.1:0").is_online());
    let party = both[0].choose("Host").screens.party().unwrap();
    let (address, code) = (party.addresses[0].to_string(), party.code.clone());
    assert!(both[0].words().iter().any(|words| words.contains(&address) && words.contains(&code)));

    both[1].choose("Join online").write("Bo").write(&address).write("nope").choose("Join");
    until(&mut both, |frontend| frontend.screens.party().is_none_or(Party::leads));
    assert!(both[1].says("wrong code"));
    both[1].choose("Back").tap("ArrowUp").write(&code.to_lowercase()).choose("Join");
    until(&mut both, |frontend| {
        ["Ada", "Bo"].iter().all(|name| frontend.words().contains(&name.to_string()))
    });
    assert!(both[0].choose("Start").says("Bo is not ready."));
    assert_eq!(both[1].rows()[both[1].cursor()].label, "I am ready");
    both[1].choose("I am ready");
    until(&mut both, |frontend| frontend.session().unwrap().lobby().is_ready());
    both[0].choose("Start");
    until(&mut both, |frontend| frontend.run().is_some_and(|run| run.world().tick() > 30));

    both[1].handle_event(InputEvent::Typed("megablupiznetdebug".into()));
    assert!(both[1].says("Rollbacks"));
    assert!(!both[1].screens::<PlatformerFlow>().0.flow.progression.profile.cheats.invincible);
    assert!(both[0].tap("Escape").choose("Leave").says("will end for everyone"));
    both[0].choose("Cancel").choose("Continue");
    assert!(both[1].tap("Escape").choose("Leave").says("will go on without you"));
    both[1].choose("Leave");
    until(&mut both, |frontend| {
        matches!(frontend.screen(), Some(Screen::Party(Page::Menu | Page::Results)))
    });
    assert!(both[0].says("Ada wins!"));
}

#[test]
fn two_on_a_couch_fly_a_shooter_each_with_their_own_keys() {
    let room = r#"(format: 1, settings: Shooter(speed: 0.0, fire_one_in: 0, start: (400.0, 560.0)),
        objects: {"a": Formation(at: (400.0, 400.0), size: (800.0, 48.0), columns: 20, rows: 1)})"#;
    let game = r#"(format: 1, levels: ["a.ron"], tuning: Shooter(hero: (friends: true)))"#;
    let files = [("game.ron", game), ("a.ron", room)];
    let files = files.map(|(name, text)| (name.to_owned(), text.as_bytes().into()));
    let mut frontend = Frontend::in_memory(Package::new(crate::pack::Files(files.into())).unwrap());
    frontend.choose("With friends").choose("On this computer").tap("Space KeyJ").choose("Start");
    assert_eq!(frontend.run().unwrap().setup().players(), 2);
    let scores =
        ["Space", "KeyJ"].map(|key| frontend.tap(key).wait(40).run().unwrap().world().score());
    assert_eq!(scores, [10, 20]);
}
