//! A whole platformer, played through its screens with a player's keys.

mod cheats;
mod route;
mod saves;
mod windows;

use std::path::Path;
use triptych_core::model::game::Game;
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Role;
use triptych_core::scene::Item;
use triptych_core::sim::button::Button;
use triptych_core::sim::input::Input;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::solver::{Aim, SolveRequest, Solver};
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
            .for_each(|down| self.frontend.handle_event(InputEvent::Key(key.into(), down)));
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
            .for_each(|event| self.frontend.handle_event(event));
            self.frontend.advance(1.0, &mut self.mixer);
        }
        self
    }

    fn play(&mut self, inputs: &[Input]) -> &mut Self {
        for input in inputs {
            for button in Kind::Platformer
                .buttons()
                .iter()
                .filter(|button| input.holds(**button) != self.held.holds(**button))
            {
                self.frontend.handle_event(InputEvent::Key(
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
        self.play(&vec![Input::NONE.with(Button::RIGHT); ticks]).play(&[Input::NONE])
    }

    /// Until the level that has just been decided gives way to what follows.
    fn wait(&mut self) -> &mut Self {
        let is_decided = |player: &Self| {
            player.frontend.is_on(Screen::Playing)
                && player.frontend.run().is_some_and(|run| run.replay().is_some())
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
        let (hub, file) = (run.level().clone(), format!("{to}.ron"));
        let portal = hub.portals().into_iter().find(|portal| portal.to == file);
        let aim = Aim::Portal(portal.expect("it has that portal").id);
        let request = SolveRequest { aim, setup: run.setup().clone(), ..SolveRequest::default() };
        let (solver, mut effort) =
            (Solver::with_request(&hub, &self.frontend.game().tuning, request), 0..300);
        let walk = solver.work(&mut || effort.next().is_some());
        drop(solver);
        let walk =
            walk.unwrap_or_else(|| panic!("{to} cannot be reached in {}", self.at())).inputs.0;
        assert_eq!(self.play(&walk).wait().at(), to);
        self
    }
}

fn bundled() -> Package {
    let mut packages = pack::bundled().into_iter().flat_map(Package::new);
    packages
        .find(|package| package.game.tuning.kind() == Kind::Platformer)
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
