//! What a flow may see and change: its game, that game's saved files, and the level in play.

use super::campaign::Campaign;
use crate::input::controls::{Device, InputState};
use crate::net;
use crate::pack::assets::Assets;
use crate::pack::package::Package;
use crate::run::Run;
use crate::saves::{Saved, Saves, Scores, Settings, Store};
use triptych_core::SmolStr;
use triptych_core::model::game::Game;
use triptych_core::scene::Scene;
use triptych_core::sim::button::Button;
use triptych_core::sim::setup::Setup;

/// What cheat codes have switched, until the program ends.
#[derive(Default)]
pub struct Switches {
    pub lists_levels: bool,
    pub network: net::Options,
}

/// What is waiting to be heard, shown or handed to the host.
#[derive(Default)]
pub struct Output {
    pub sounds: Vec<&'static str>,
    /// A picture that the player has asked for.
    pub photograph: Option<Scene>,
    pub assets: Option<Assets>,
    pub notice: Option<String>,
    /// A change of screen clears the notice, unless it came with that change.
    pub notice_is_new: bool,
}

pub struct Context {
    pub package: Package,
    pub saves: Saves,
    pub settings: Settings,
    pub scores: Scores,
    /// False when a single level is played, which keeps no scores, progress or profile.
    pub whole_game: bool,
    /// What play starts with.
    pub setup: Setup,
    pub campaign: Option<Campaign>,
    pub held: InputState,
    /// The one that was last used, which hints speak of.
    pub device: Device,
    pub switches: Switches,
    /// Ticks since the program began.
    pub clock: f64,
    pub output: Output,
}

impl Context {
    pub fn new(package: Package, store: Box<dyn Store>, setup: Setup) -> Self {
        Self {
            package,
            saves: Saves::new(store),
            settings: Settings::default(),
            scores: Scores::default(),
            whole_game: true,
            setup,
            campaign: None,
            held: InputState::default(),
            device: Device::default(),
            switches: Switches::default(),
            clock: 0.0,
            output: Output::default(),
        }
    }

    /// Turns to a game, with its assets, settings and scores.
    pub fn open(&mut self, package: Package) {
        self.output.assets = Some(self.tell(package.assets()));
        self.package = package;
        let fullscreen = self.settings.fullscreen;
        self.settings = self.load(Settings::FILE);
        if crate::IN_A_BROWSER {
            self.settings.fullscreen = fullscreen;
        }
        if self.whole_game {
            self.scores = self.load(Scores::FILE);
        }
    }

    pub fn game(&self) -> &Game {
        &self.package.game
    }

    /// The level that one is playing alone, or watching.
    pub fn run(&self) -> Option<&Run> {
        Some(&self.campaign.as_ref()?.run)
    }

    /// As [`Self::run`], unless it is a replay.
    pub fn live_run(&self) -> Option<&Run> {
        Some(&self.campaign.as_ref().filter(|campaign| campaign.replay.is_none())?.run)
    }

    pub fn level_file(&self) -> Option<&SmolStr> {
        self.game().levels.get(self.campaign.as_ref()?.index)
    }

    pub fn key_for(&self, button: Button) -> String {
        self.settings.bindings.label_on(self.device, self.game().tuning.kind(), button)
    }

    pub fn play_sound(&mut self, sound: &'static str) {
        self.output.sounds.push(sound);
    }

    /// Shows a notice at the foot of the screen.
    pub fn say(&mut self, notice: String) {
        (self.output.notice, self.output.notice_is_new) = (Some(notice), true);
    }

    /// A failure to load or save is told, and play goes on.
    pub fn tell<T: Default>(&mut self, result: Result<T, impl ToString>) -> T {
        result.unwrap_or_else(|error| {
            self.say(error.to_string());
            T::default()
        })
    }

    /// One of the game's saved files, or else a fresh one.
    pub fn load<T: Saved>(&mut self, file: &str) -> T {
        self.saves.load(&self.package.game, file).unwrap_or_else(|error| {
            self.say(error.to_string());
            T::fresh(self.game())
        })
    }

    /// Also adds to `value` the progress that other windows have made.
    pub fn save(&mut self, file: &str, value: &mut impl Saved) {
        let saved = self.saves.save(&self.package.game, file, value);
        self.tell(saved);
    }

    pub fn save_settings(&mut self) {
        self.save(Settings::FILE, &mut self.settings.clone());
    }
}
