//! The readers of files. Whatever one accepts is also checked, written again, played and drawn.

use std::sync::LazyLock;
use triptych::import::eggbert;
use triptych::project::Project;
use triptych::project::document::Document;
use triptych_core::base::format::{self, Stored};
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::kinds::ready_kinds;
use triptych_core::games::platformer::objects::Instance;
use triptych_core::games::shooter::FIRE_BUTTON;
use triptych_core::model::check;
use triptych_core::model::game::{Game, Tuning};
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;
use triptych_core::sim::button::Button;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::replay::{Playthrough, Replay};
use triptych_core::sim::simulation;
use triptych_player::archive;
use triptych_player::audio::Mixer;
use triptych_player::files::{Bytes, FileError};
use triptych_player::frontend::Frontend;
use triptych_player::input::InputEvent;
use triptych_player::pack::package::Package;
use triptych_player::pack::publish::Published;
use triptych_player::saves::Store;

fn new_game(kind: Kind) -> Result<Package, FileError> {
    Project::new(Document::template(kind, "", &mut Rng::new(1))).to_package()
}

pub static GAMES: LazyLock<[Package; 3]> =
    LazyLock::new(|| Kind::ALL.map(|kind| new_game(kind).expect("a new game is sound")));

fn play(level: &Level, replay: Option<&Replay>) {
    play_with(level, &GAMES[level.kind() as usize].game.tuning, replay);
}

fn play_with(level: &Level, tuning: &Tuning, replay: Option<&Replay>) {
    let mut world =
        simulation::start(level, tuning, &replay.map(|run| run.setup.clone()).unwrap_or_default());
    let held = Input::from_iter([Button::RIGHT, FIRE_BUTTON, Button::JUMP]);
    for tick in 0..if level.kind() == Kind::Stars { 2 } else { 60 } {
        world.step(&replay.map_or([held; 4], |run| run.frame_inputs(tick)), &mut Events::default());
    }
    world.draw(0.5, &mut Scene::default());
    world.draw_display(&|_| String::new(), &mut Scene::new(level.screen(tuning), 0.0));
}

pub fn try_out(level: &Level) {
    assert!(Level::from_bytes("", level.to_text().as_bytes()).is_ok_and(|again| again == *level));
    check::level(level, &GAMES[level.kind() as usize].game.tuning, &|_, _| true);
    play(level, None);
}

pub fn level(bytes: &[u8]) {
    Level::from_bytes("", bytes).iter().for_each(try_out);
    if let Ok(game) = Game::from_bytes("", bytes) {
        assert!(Game::from_bytes("", game.to_text().as_bytes()).is_ok_and(|again| again == game));
        check::game(&game, &|_, _| true);
    }
}

pub fn levels() -> Vec<Vec<u8>> {
    let texts = [
        include_str!("../../../core/tests/format-1/game.ron"),
        include_str!("../../../core/tests/format-1/land.ron"),
        include_str!("../../../core/tests/format-1/moon.ron"),
        include_str!("../../../core/tests/format-1/room.ron"),
        include_str!("../../../levels/platformer/poached.ron"),
        include_str!("../../../levels/adventure/abbey.ron"),
        include_str!("../../../levels/shmup/lamplight.ron"),
        include_str!("../../../levels/shmup/game.ron"),
    ];
    texts.map(Vec::from).into()
}

/// A game's kinds and rules, played with one of each kind beside the hero.
pub fn kinds(bytes: &[u8]) {
    let Ok(game) = Game::from_bytes("", bytes) else { return };
    let Some(kinds) = game.tuning.library("kind") else { return };
    let mut level = Kind::Platformer.starter_level("", &mut Rng::new(1));
    let start = simulation::start(&level, &game.tuning, &Default::default()).hero_at();
    for (kind, number) in kinds.ids().into_iter().take(24).zip(0_u8..) {
        let at = start + triptych_core::vec2(32.0 * f32::from(number), 0.0);
        level.objects.insert(kind, Instance { at, ..Instance::of(kind) }.into());
    }
    check::level(&level, &game.tuning, &|_, _| true);
    play_with(&level, &game.tuning, None);
    game.check_levels([("a.ron".into(), level.into())].into());
}

pub fn games_of_kinds() -> Vec<Vec<u8>> {
    let ready = Game { tuning: ready_kinds().clone(), ..Game::new(Kind::Platformer, "") };
    vec![ready.to_text().into(), include_bytes!("../../../levels/adventure/game.ron").into()]
}

pub fn replay(bytes: &[u8]) {
    if let Ok(whole) = Playthrough::from_bytes("", bytes) {
        assert!(
            Playthrough::from_bytes("", whole.to_text().as_bytes()).is_ok_and(|it| it == whole)
        );
    }
    let Ok(replay) = Replay::from_bytes("", bytes) else { return };
    assert!(Replay::from_bytes("", replay.to_text().as_bytes()).is_ok_and(|again| again == replay));
    for game in &GAMES[..2 + usize::from(replay.setup.kit != Default::default())] {
        game.level(&game.game.levels[0]).iter().for_each(|level| play(level, Some(&replay)));
    }
}

const RUN: &str = r#"(format: 1, level: "0", setup: (seed: 3, lap: 2, lives: 1, skip: 5, kit: (free: true), outfit: (at: (99.0, 6000.0), players: 3, colours: [Blue], glue: 2, rides: true, machine: Tank)), inputs: ["9RJ 2X!layegg 1S@64,48"], others: [["5L 9Q"]], hashes: ["ff"])"#;

pub fn replays() -> Vec<Vec<u8>> {
    [RUN, include_str!("../../../core/tests/format-1/proofs/land.ron")].map(Vec::from).into()
}

pub fn pack(bytes: &[u8]) {
    for game in archive::unzip("", bytes, 3).into_iter().flatten().flat_map(Package::new) {
        _ = game.assets();
        game.game.levels.iter().for_each(|file| _ = (game.level(file), game.proof(file)));
    }
    _ = archive::append(bytes, &[]);
}

pub fn packs() -> Vec<Vec<u8>> {
    let games = Vec::from_iter(GAMES.iter().flat_map(Published::of).map(|game| game.files));
    [archive::zip(&games), archive::zip(&games[..1]), archive::append(b"player", &games[..1])]
        .into_iter()
        .flatten()
        .collect()
}

/// Every saved file that is asked for has these bytes.
struct Same(Bytes);

impl Store for Same {
    fn read(&self, _: &str) -> Result<Option<Bytes>, FileError> {
        Ok(Some(self.0.clone()))
    }

    fn write(&mut self, _: &str, _: &[u8]) -> Result<(), FileError> {
        Ok(())
    }
}

pub fn save(bytes: &[u8]) {
    for game in &*GAMES {
        let mut frontend = Frontend::new(
            game.clone(),
            Vec::new(),
            Box::new(Same(bytes.into())),
            Default::default(),
        );
        let keys: &[&str] = match game.game.tuning.kind() {
            Kind::Platformer => &[
                "ArrowDown",
                "ArrowDown",
                "Enter",
                "Escape",
                "ArrowUp",
                "ArrowUp",
                "Enter",
                "Enter",
                "Escape",
            ],
            Kind::Shooter => {
                &["ArrowDown", "Enter", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight"]
            }
            Kind::Stars => &[],
        };
        for key in keys {
            frontend.handle_event(InputEvent::Key((*key).into(), true));
            frontend.advance(8.0, &mut Mixer::silent());
            frontend.scene();
        }
    }
}

pub fn saves() -> Vec<Vec<u8>> {
    let profile = format!(
        r#"(format: 1, lives: 3, won: {{"level-1.ron": 2}}, at: "level-1.ron", from: "a.ron", hubs: ["b.ron"], cheats: (invincible: true), run: {RUN})"#
    );
    let texts = [
        r#"(format: 1, fullscreen: true, resolution: (800, 600), music: 50, effects: 90, bindings: {Left: ["KeyQ"]}, profile: 1)"#,
        r#"(format: 1, best: [("Ada", 900), ("Bo", 1)])"#,
        r#"(format: 1, best: {"moon-1.ron": 900})"#,
        r#"(format: 1, name: "Ada", port: "7373", address: "a")"#,
        &profile,
    ];
    texts.map(Vec::from).into()
}

pub fn eggbert(bytes: &[u8]) {
    let text = || eggbert::text::parse("", &format::decode("", bytes).ok()?).ok();
    if let Some(world) = eggbert::binary::parse("", bytes).ok().or_else(text) {
        let document = eggbert::game(&[world], "", &mut Rng::new(1)).value;
        document
            .game
            .levels
            .iter()
            .filter_map(|file| document.level(file))
            .for_each(|read| try_out(read));
    }
}

pub fn eggberts() -> Vec<Vec<u8>> {
    let mut binary = vec![0; 50_468];
    binary[..4].copy_from_slice(&[1, 0, 3, 0]);
    binary[212..220].copy_from_slice(&[100_i32; 2].map(i32::to_le_bytes).concat());
    binary[868..40_868].fill(0xff);
    (0..200).for_each(|mover| binary[40_868 + 48 * mover] = mover as u8);
    let grid = |cell: &str| (cell.to_owned() + &",".repeat(100) + "\n").repeat(100);
    let mover = "MoveObject: type=1 stepAdvance=4 stepRecede=2 timeStopStart=1 timeStopEnd=0 posStart=64;64 posEnd=640;64 \n";
    let text = format!(
        "DescFile: blupiPos=2;326 \nDecor: \n{}BigDecor: \n{}{}",
        grid("110"),
        grid(""),
        mover.repeat(20)
    );
    vec![binary, text.into()]
}
