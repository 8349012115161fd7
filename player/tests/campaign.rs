//! A whole platformer, played through its screens with a player's keys.

use std::path::Path;

use triptych_core::base::id::Id;
use triptych_core::games::platformer::objects::{Goal, Portal};
use triptych_core::games::platformer::solver::Search;
use triptych_core::games::platformer::{PlatformerSettings, PlatformerWorld, Role};
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::scene::Item;
use triptych_core::sim::input::{Button, Input};
use triptych_core::sim::setup::Setup;
use triptych_player::audio::Mixer;
use triptych_player::frontend::{Frontend, Screen};
use triptych_player::input::InputEvent;
use triptych_player::input::controls::Bindings;
use triptych_player::pack::package::Package;
use triptych_player::pack::{self, Files};
use triptych_player::saves::Disk;

struct Player {
    frontend: Frontend,
    mixer: Mixer,
    held: Input,
}

impl Player {
    fn of(package: &Package, folder: &Path) -> Self {
        let frontend = Frontend::new(
            package.clone(),
            Vec::new(),
            Box::new(Disk(folder.to_owned())),
            Setup::default(),
        );
        Self { frontend, mixer: Mixer::silent(), held: Input::NONE }
    }

    fn tap(&mut self, key: &str) -> &mut Self {
        // A new screen ignores input at first.
        if !self.frontend.is_on(Screen::Playing) {
            self.frontend.advance(60.0, &mut self.mixer);
        }
        [true, false]
            .into_iter()
            .for_each(|down| self.frontend.signal(InputEvent::Key(key.into(), down)));
        self
    }

    fn choose(&mut self, label: &str) -> &mut Self {
        let index = self.frontend.rows().iter().position(|row| row.label == label && row.enabled);
        assert!(index.is_some(), "{label} is not among {:?}", self.frontend.rows());
        while Some(self.frontend.cursor()) != index {
            self.tap("ArrowDown");
        }
        self.tap("Enter")
    }

    /// Each letter with its key, a tick apart.
    fn types(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            let key = format!("Key{}", letter.to_ascii_uppercase());
            [
                InputEvent::Key(key.as_str().into(), true),
                InputEvent::Typed(letter.into()),
                InputEvent::Key(key.into(), false),
            ]
            .into_iter()
            .for_each(|own| self.frontend.signal(own));
            self.frontend.advance(1.0, &mut self.mixer);
        }
        self
    }

    fn play(&mut self, inputs: &[Input]) -> &mut Self {
        for input in inputs {
            for button in Kind::Platformer
                .buttons()
                .iter()
                .filter(|own| input.holds(**own) != self.held.holds(**own))
            {
                self.frontend.signal(InputEvent::Key(
                    Bindings::default().keys(*button)[0].clone(),
                    input.holds(*button),
                ));
            }
            self.held = *input;
            self.frontend.advance(1.0, &mut self.mixer);
        }
        self
    }

    fn run_right(&mut self, ticks: usize) -> &mut Self {
        self.play(&vec![Input::NONE.with(Button::Right); ticks]).play(&[Input::NONE])
    }

    /// Until the level that has just been decided gives way to what follows.
    fn wait(&mut self) -> &mut Self {
        let is_decided = |own: &Self| {
            own.frontend.is_on(Screen::Playing)
                && own.frontend.run().is_some_and(|run| run.replay().is_some())
        };
        assert!(is_decided(self), "{} is not decided", self.at());
        while is_decided(self) {
            self.play(&[Input::NONE]);
        }
        self
    }

    fn at(&self) -> &str {
        self.frontend.level_file().map_or("", |file| file.trim_end_matches(".ron"))
    }

    fn says(&self, words: &str) -> bool {
        self.frontend
            .scene()
            .items
            .iter()
            .any(|item| matches!(item, Item::Text(text) if text.text.contains(words)))
    }

    fn world(&self) -> &triptych_core::sim::simulation::World {
        self.frontend.run().expect("a level is being played").world()
    }

    /// Walks from where a hub began to one of its portals, by a way that the solver finds.
    fn enter(&mut self, to: &str) -> &mut Self {
        let run = self.frontend.run().expect("a hub is being played");
        let mut hub = (**run.level()).clone();
        let portal = hub
            .all::<Portal>()
            .find(|(_, own)| own.to == format!("{to}.ron"))
            .map(|(_, own)| own.at);
        hub.objects
            .insert(Id::named("there"), Goal { at: portal.expect("it has that portal") }.into());
        let (search, mut effort) = (
            Search::new(
                PlatformerWorld::start(&hub, &self.frontend.game().tuning, run.setup()),
                false,
            ),
            0..300,
        );
        let walk = search.work(0, &mut || effort.next().is_some());
        let mut walk = walk.unwrap_or_else(|| panic!("{to} cannot be reached in {}", self.at()));
        if let Some(last) = walk.last_mut() {
            *last = last.with(Button::Action);
        }
        assert_eq!(self.play(&walk).wait().at(), to);
        self
    }
}

fn bundled() -> Package {
    let mut packages = pack::bundled().into_iter().flat_map(Package::new);
    packages
        .find(|own| own.game.tuning.kind() == Kind::Platformer)
        .expect("a platformer is bundled")
}

const HUB: &str = r#########"(format: 1, name: "Hub", settings: Platformer(role: Hub), terrain: ["########", "........", "########"], objects: {"s": Start(at: (32.0, 96.0)),
    "a": Portal(at: (96.0, 96.0), to: "a.ron"), "g": Gate(at: (224.0, 96.0), after: "a.ron"), "b": Portal(at: (352.0, 96.0), to: "b.ron")})"#########;
const MISSION: &str = r#########"(format: 1, name: "Run", settings: Platformer(), terrain: ["", "", "", "........", ".#######"],
    objects: {"s": Start(at: (96.0, 224.0)), "t": Treasure(at: (224.0, 96.0)), "g": Goal(at: (480.0, 224.0))})"#########;

fn small(tuning: &str, levels: &[(&str, &str)]) -> Package {
    let names: Vec<_> = levels.iter().map(|(name, _)| name).collect();
    let game = format!(
        "(format: 1, id: \"small\", about: (after_last: Ending), levels: {names:?}, tuning: Platformer({tuning}))"
    );
    let files = levels.iter().copied().chain([(Game::FILE, game.as_str())]);
    Package::new(Files(
        files.map(|(name, text)| (name.to_owned(), text.as_bytes().into())).collect(),
    ))
    .expect("it opens")
}

fn two_missions() -> Package {
    small("", &[("hub.ron", HUB), ("a.ron", MISSION), ("b.ron", MISSION)])
}

#[test]
fn the_campaign_is_played_from_the_title_to_the_ending() {
    let (package, folder) = (bundled(), tempfile::tempdir().unwrap());
    let mut player = Player::of(&package, folder.path());
    player.choose("Play").choose("Begin");
    let route = "meadow first-steps heavy-lifting bee-line freewheel valley sugar-rush harbour low-tide hand-over-hand air-cushion three-locks valley
        cavern glow-worms slime-time here-and-there joyride looking-glass valley foundry night-shift flat-out sticky-business going-up valley summit";
    let mut won = 0;
    for name in route.split_whitespace() {
        assert_eq!(player.frontend.screen(), Some(&Screen::Playing), "before {name}");
        if PlatformerSettings::of(player.enter(name).frontend.run().unwrap().level()).role
            == Role::Mission
        {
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
            && player.play(&[Input::NONE.with(Button::Left); 90]).world().hero_at().x < 100.0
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
        player.play(&[Input::NONE.with(Button::Left)]);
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
    later.play(&[Input::NONE.with(Button::Action)]).play(&[Input::NONE; 30]);
    while later.frontend.is_on(Screen::Playing) && later.at() == "hub" {
        assert!(later.play(&[Input::NONE]).world().tick() < 600);
    }
    assert!(later.says("Not one treasure"));
    assert!(Player::of(&package, folder.path()).choose("Profile 1").says("1 won, 2 treasures"));
}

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
        old.frontend.signal(InputEvent::FocusLost);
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

#[test]
fn the_missions_use_every_kind_of_object_and_terrain() {
    let package = bundled();
    let levels: Vec<_> =
        package.game.levels.iter().map(|file| package.level(file).unwrap()).collect();
    let things =
        levels.iter().flat_map(|level| level.objects.iter().map(|(_, own)| own.species().name));
    let used: std::collections::BTreeSet<_> = things
        .chain(
            levels
                .iter()
                .flat_map(|level| level.terrain.grid().iter().map(|(_, own)| own.row().name)),
        )
        .collect();
    let offered = triptych_core::games::registry::Object::presets(&package.game.tuning)
        .into_iter()
        .map(|own| own.object.species().name);
    let all = offered
        .chain(triptych_core::games::platformer::Terrain::LEGEND.map(|entry| entry.0.row().name));
    assert_eq!(
        Vec::from_iter(all.filter(|name| !used.contains(name))),
        ["marker", "picture", "air"]
    );
}
