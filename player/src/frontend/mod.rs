//! A whole game as its player meets it: title, play, pause, options and high scores.

mod campaign;
mod draw;
pub mod flows;
mod guard;
mod menu;
mod party;
mod question;
mod respond;
mod touch;

pub use flows::stars::Page;
pub use menu::{Row, Screen};
pub use party::Page as PartyPage;

use crate::audio::Mixer;
use crate::files::FileError;
use crate::input::controls::Due;
use crate::input::controls::InputState;
use crate::pack::assets::Assets;
use crate::pack::package::Package;
use crate::run::Run;
use crate::saves::{Saved, Saves, Scores, Settings, Store};
use campaign::{Campaign, Next};
use triptych_core::model::game::Game;
use triptych_core::scene::Scene;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::Status;

/// The ticks for which a notice covers the foot of a level in play.
const NOTICE_IN_PLAY: f32 = 360.0;

pub struct Frontend {
    /// Never empty.
    packages: Vec<Package>,
    chosen: usize,
    /// The game whose title scene is shown: on the chooser, the one under the cursor.
    previewed: usize,
    /// The chosen game's assets, until the host takes them.
    new_assets: Option<Assets>,
    saves: Saves,
    settings: Settings,
    scores: Scores,
    /// False when a single level is played, which keeps no scores, progress or profile.
    whole_game: bool,
    setup: Setup,
    campaign: Option<Campaign>,
    stars_flow: flows::stars::StarsFlow,
    platformer_flow: flows::platformer::PlatformerFlow,
    network: crate::net::Options,
    party: Option<party::Party>,
    contact: party::Contact,
    /// Where the words about a failure to connect lead back to.
    after_fault: PartyPage,
    /// A picture that the player has asked for, until the host takes it.
    photograph: Option<Scene>,
    screen: Screen,
    question: Option<question::Question>,
    guard: guard::InputGuard,
    cursor: usize,
    held: InputState,
    fingers: touch::Fingers,
    sounds: Vec<&'static str>,
    notice: Option<String>,
    noticed_for: f32,
    clock: f64,
    /// Ticks since the screen was changed, and since the picture began to fade in.
    shown_for: f32,
    faded_for: f32,
    quit: bool,
}

impl Frontend {
    /// Opens on the title, or on a chooser if there are several games. Play starts with `setup`.
    pub fn new(first: Package, others: Vec<Package>, store: Box<dyn Store>, setup: Setup) -> Self {
        let several = !others.is_empty();
        let mut frontend = Self {
            packages: [first].into_iter().chain(others).collect(),
            chosen: 0,
            previewed: 0,
            new_assets: None,
            saves: Saves::new(store),
            settings: Settings::default(),
            scores: Scores::default(),
            whole_game: true,
            setup,
            campaign: None,
            stars_flow: Default::default(),
            platformer_flow: Default::default(),
            network: Default::default(),
            party: None,
            contact: Default::default(),
            after_fault: PartyPage::Menu,
            photograph: None,
            screen: Screen::Title,
            question: None,
            guard: Default::default(),
            cursor: 0,
            held: InputState::default(),
            fingers: Default::default(),
            sounds: Vec::new(),
            notice: None,
            noticed_for: 0.0,
            clock: 0.0,
            shown_for: 0.0,
            faded_for: f32::INFINITY,
            quit: false,
        };
        frontend.choose_game(0);
        if several {
            frontend.screen = Screen::Chooser;
        }
        frontend
    }

    /// Goes straight into one level of a game, to play it or to watch a replay of it.
    pub fn for_level(
        mut package: Package,
        level: &str,
        replay: Option<Replay>,
        store: Box<dyn Store>,
        setup: Setup,
    ) -> Result<Self, FileError> {
        package.game.levels = vec![level.into()];
        let campaign = match replay {
            Some(replay) => Campaign::watching(&package, replay)?,
            None => Campaign::at(&package, 0, setup.clone())?,
        };
        let frontend = Self::new(package, Vec::new(), store, setup);
        Ok(Self {
            campaign: Some(campaign),
            screen: Screen::Playing,
            whole_game: false,
            scores: Scores::default(),
            ..frontend
        })
    }

    pub fn game(&self) -> &Game {
        &self.packages[self.chosen].game
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether the window fills the screen, where that is not only ours to say.
    pub fn note_fullscreen(&mut self, fullscreen: bool) {
        self.settings.fullscreen = fullscreen;
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn run(&self) -> Option<&Run> {
        let own = self.campaign.as_ref().map(|campaign| &campaign.run);
        own.or_else(|| self.party.as_ref()?.run.as_ref())
    }

    /// The file of the level that is being played.
    pub fn level_file(&self) -> Option<&triptych_core::SmolStr> {
        self.game().levels.get(self.campaign.as_ref()?.index)
    }

    pub fn wants_to_quit(&self) -> bool {
        self.quit
    }

    /// The assets to give the renderer and the mixer, once each time that they change.
    pub fn take_assets(&mut self) -> Option<Assets> {
        self.new_assets.take()
    }

    /// A picture for the host to draw and save. It should then [`Self::say`] where.
    pub fn take_photograph(&mut self) -> Option<Scene> {
        self.photograph.take()
    }

    pub fn say(&mut self, notice: String) {
        self.notice = Some(notice);
    }

    /// Whether the game draws something of its own where the pointer is.
    pub fn hides_pointer(&self) -> bool {
        let over_button = self
            .held
            .pointer
            .is_some_and(|at| triptych_core::games::stars::EARTH_BUTTON.contains(at));
        self.screen == Screen::Playing && self.has_evenings() && !over_button
    }

    /// Lets `ticks` pass.
    pub fn advance(&mut self, ticks: f32, mixer: &mut Mixer) {
        self.clock += f64::from(ticks);
        self.shown_for += ticks;
        self.faded_for += ticks;
        self.guard.advance(ticks);
        self.noticed_for = if self.notice.is_some() && self.screen == Screen::Playing {
            self.noticed_for + ticks
        } else {
            0.0
        };
        self.notice.take_if(|_| self.noticed_for > NOTICE_IN_PLAY);
        if self.screen == Screen::Chooser
            && self.cursor != self.previewed
            && let Some(package) = self.packages.get(self.cursor)
        {
            (self.previewed, self.new_assets) =
                (self.cursor, Some(package.assets().unwrap_or_default()));
        }
        let [music, effects] = self.settings.volumes();
        mixer.set_volumes(music, effects);
        self.sounds.drain(..).for_each(|sound| mixer.play(sound, 0.0));
        match &mut self.campaign {
            _ if self.party.is_some() => self.advance_party(ticks, mixer),
            Some(Campaign { run, replay, .. }) if self.screen == Screen::Playing => {
                let input = |due: Due| {
                    replay.as_ref().map_or_else(
                        || self.held.take(&self.settings.bindings, due),
                        |replay| replay.frame_inputs(due.tick)[due.seat],
                    )
                };
                run.advance(ticks, input, mixer);
                mixer.set_tune(run.tune());
                if run.world().status() != Status::Running && replay.is_none() {
                    self.go_on();
                }
            }
            _ => {
                self.held.forget_taps();
                mixer.set_tune(Some(&self.game().about.menu_tune));
            }
        }
    }

    /// A failure to load or save is told, and play goes on.
    fn tell<T: Default>(&mut self, result: Result<T, impl ToString>) -> T {
        result.unwrap_or_else(|error| {
            self.notice = Some(error.to_string());
            T::default()
        })
    }

    /// One of the chosen game's saved files, or else a fresh one.
    fn load<T: Saved>(&mut self, file: &str) -> T {
        let game = &self.packages[self.chosen].game;
        self.saves.load(game, file).unwrap_or_else(|error| {
            self.notice = Some(error.to_string());
            T::fresh(game)
        })
    }

    /// Returns the value, with the progress that other windows have made added to it.
    fn save<T: Saved>(&mut self, file: &str, mut value: T) -> T {
        let saved = self.saves.save(&self.packages[self.chosen].game, file, &mut value);
        self.tell(saved);
        value
    }

    fn choose_game(&mut self, index: usize) {
        (self.chosen, self.previewed) = (index, index);
        self.new_assets = Some(self.tell(self.packages[index].assets()));
        let fullscreen = self.settings.fullscreen;
        self.settings = self.load(Settings::FILE);
        if crate::IN_A_BROWSER {
            self.settings.fullscreen = fullscreen;
        }
        self.scores = self.load(Scores::FILE);
        self.contact = self.load(party::Contact::FILE);
        self.load_evenings();
        self.load_travels();
    }

    fn save_settings(&mut self) {
        self.save(Settings::FILE, self.settings.clone());
    }

    fn show(&mut self, screen: Screen) {
        self.guard.begin_screen(&screen);
        (self.screen, self.question) = (screen, None);
        self.shown_for = 0.0;
        self.notice = None;
        self.cursor = self.rows().iter().position(|row| row.enabled).unwrap_or(0);
    }

    fn fade_to(&mut self, screen: Screen) {
        self.show(screen);
        self.faded_for = 0.0;
    }

    fn play(&mut self, campaign: Result<Campaign, FileError>) {
        match campaign {
            Ok(campaign) => {
                self.campaign = Some(campaign);
                self.fade_to(Screen::Playing);
            }
            Err(error) => self.fade_to(Screen::Failure(error.to_string())),
        }
    }

    fn start(&mut self) {
        if self.has_travels() {
            return self.travel();
        }
        if self.has_evenings() {
            return self.do_deed(flows::stars::StarsAction::Select, 1);
        }
        self.play(Campaign::at(&self.packages[self.chosen], 0, self.setup.clone()));
        self.setup.seed = triptych_core::base::hash::Digest::of(&self.setup.seed).0;
    }

    fn go_on(&mut self) {
        if self.has_travels() {
            return self.end_trip();
        }
        if self.has_evenings() {
            return self.end_evening();
        }
        let Some(campaign) = self.campaign.as_ref().filter(|campaign| campaign.run.is_over())
        else {
            return;
        };
        match campaign.next(&self.packages[self.chosen]) {
            Ok(Next::Level(next)) => self.play(Ok(*next)),
            Ok(Next::Ending) => self.fade_to(Screen::Ending),
            Ok(Next::GameOver) => self.ask_name(),
            Err(error) => self.play(Err(error)),
        }
    }

    fn ask_name(&mut self) {
        let name = self.game().about.default_name.chars().take(respond::LONGEST_NAME).collect();
        self.fade_to(Screen::NameEntry { name, offered: true });
    }

    fn final_score(&self) -> u32 {
        self.run().map_or(0, |run| run.world().score())
    }

    fn enter_score(&mut self, name: &str) {
        let game = &self.packages[self.chosen].game;
        let name = if name.trim().is_empty() { &game.about.default_name } else { name.trim() };
        // Another window may have added to the table.
        let stored = self.whole_game.then(|| self.saves.load(game, Scores::FILE));
        let loaded = stored.map_or(Ok(()), |stored| stored.map(|scores| self.scores = scores));
        let row = self.scores.enter(name, self.final_score());
        self.sounds.extend(row.map(|_| "high_score"));
        self.show(Screen::Scores(row));
        self.tell(loaded);
        if self.whole_game {
            self.save(Scores::FILE, self.scores.clone());
        }
    }
}

#[cfg(test)]
mod tests;
