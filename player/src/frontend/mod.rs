//! A whole game as its player meets it: title, play, pause, options and high scores.

mod campaign;
mod context;
mod draw;
mod events;
mod flow;
pub mod flows;
mod guard;
mod menu;
mod party;
mod play;
mod question;
mod respond;
mod scores;
mod screens;
mod stack;
mod title;
mod touch;

pub use menu::Row;
pub use stack::Screen;

use crate::audio::Mixer;
use crate::files::FileError;
use crate::input::controls::Device;
use crate::logging::OrLog;
use crate::net::Session;
use crate::pack::assets::Assets;
use crate::pack::package::Package;
use crate::run::Run;
use crate::saves::{Memory, Settings, Store};
use campaign::Campaign;
use context::Context;
use menu::Menu;
use respond::Gesture;
use screens::{AnyScreens, Games};
use std::net::SocketAddr;
use std::sync::Arc;
use triptych_core::Vec2;
use triptych_core::model::game::Game;
use triptych_core::scene::{Item, Scene};
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;

/// The ticks for which a notice covers the foot of a level in play.
const NOTICE_IN_PLAY: f32 = 360.0;

pub struct Frontend {
    /// Never empty.
    games: Arc<[Package]>,
    /// The game whose title scene is shown: on the chooser, the one under the cursor.
    previewed: usize,
    cx: Context,
    screens: Box<dyn AnyScreens>,
    guard: guard::InputGuard,
    fingers: touch::Fingers,
    window: Option<Vec2>,
    /// Ticks since the notice appeared in play, and since the picture began to fade in.
    noticed_for: f32,
    faded_for: f32,
    quit: bool,
}

fn open_game(games: &Arc<[Package]>, chosen: usize, cx: &mut Context) -> Box<dyn AnyScreens> {
    cx.open(games[chosen].clone());
    flows::open(Games { all: games.clone(), chosen }, cx)
}

/// With no notice of a failure, which is given when the game is opened.
fn assets_or_none(package: &Package) -> Assets {
    package.assets().or_warn("a game's assets were not read").unwrap_or_default()
}

impl Frontend {
    /// Opens on the title, or on a chooser if there are several games. Play starts with `setup`.
    pub fn new(first: Package, others: Vec<Package>, store: Box<dyn Store>, setup: Setup) -> Self {
        Self::of(Context::new(first, store, setup), others)
    }

    /// On the title, with nothing saved and nothing that will be.
    pub fn in_memory(package: Package) -> Self {
        Self::new(package, Vec::new(), Box::new(Memory::default()), Setup::default())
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
        let campaign = Some(match replay {
            Some(replay) => Campaign::watching(&package, replay)?,
            None => Campaign::at(&package, 0, setup.clone())?,
        });
        let cx = Context { campaign, whole_game: false, ..Context::new(package, store, setup) };
        Ok(Self::of(cx, Vec::new()))
    }

    fn of(mut cx: Context, others: Vec<Package>) -> Self {
        let games: Arc<[_]> = [cx.package.clone()].into_iter().chain(others).collect();
        let mut screens = open_game(&games, 0, &mut cx);
        screens.show_first(&mut cx);
        Self {
            games,
            previewed: 0,
            cx,
            screens,
            guard: Default::default(),
            fingers: Default::default(),
            window: None,
            noticed_for: 0.0,
            faded_for: f32::INFINITY,
            quit: false,
        }
    }

    pub fn game(&self) -> &Game {
        self.cx.game()
    }

    pub fn settings(&self) -> &Settings {
        &self.cx.settings
    }

    /// Whether the window fills the screen, where that is not only ours to say.
    pub fn note_fullscreen(&mut self, fullscreen: bool) {
        self.cx.settings.fullscreen = fullscreen;
    }

    /// None on a page that only one kind of game has.
    pub fn screen(&self) -> Option<&Screen> {
        self.screens.screen()
    }

    pub fn is_on(&self, screen: Screen) -> bool {
        self.screen() == Some(&screen)
    }

    fn menu(&self) -> Menu {
        let menu = self.screens.shown_menu(&self.cx);
        if self.cx.device == Device::Touch { menu.for_thumbs() } else { menu }
    }

    pub fn rows(&self) -> Vec<Row> {
        self.menu().rows
    }

    pub fn cursor(&self) -> usize {
        self.screens.cursor()
    }

    pub fn run(&self) -> Option<&Run> {
        self.cx.run().or_else(|| self.screens.party()?.run.as_ref())
    }

    /// Draws these in the level that is being played.
    pub fn show_ghost(&mut self, ghost: Vec<Item>) {
        if let Some(campaign) = &mut self.cx.campaign {
            campaign.run.ghost = ghost;
        }
    }

    /// The file of the level that is being played.
    pub fn level_file(&self) -> Option<&triptych_core::SmolStr> {
        self.cx.level_file()
    }

    pub fn wants_to_quit(&self) -> bool {
        self.quit
    }

    /// The assets to give the renderer and the mixer, once each time that they change.
    pub fn take_assets(&mut self) -> Option<Assets> {
        self.cx.output.assets.take()
    }

    /// A picture for the host to draw and save. It should then [`Self::say`] where.
    pub fn take_photograph(&mut self) -> Option<Scene> {
        self.cx.output.photograph.take()
    }

    pub fn say(&mut self, notice: String) {
        self.cx.output.notice = Some(notice);
    }

    /// Saves a level that is being played, in a game that can. Call it before the program ends.
    pub fn suspend(&mut self) {
        self.screens.suspend(&mut self.cx);
        self.settle();
    }

    /// While it is, time must go on passing even if nothing can be seen.
    pub fn is_online(&self) -> bool {
        self.session().is_some()
    }

    pub fn session(&self) -> Option<&Session> {
        self.screens.party()?.session()
    }

    /// Listens at an address or a port, and opens the lobby. Returns where it listens.
    pub fn host(
        &mut self,
        address: &str,
        players: usize,
        code: &str,
    ) -> Result<SocketAddr, String> {
        let listening = self.screens.host(address, players, code, &mut self.cx);
        self.settle();
        listening
    }

    /// Opens a host's lobby, with the keys and settings of a game for several if there is one.
    pub fn join(&mut self, address: &str, code: &str) -> Result<(), String> {
        let is_for_several = |package: &Package| package.game.tuning.is_for_several();
        if !is_for_several(&self.cx.package)
            && let Some(index) = self.games.iter().position(is_for_several)
        {
            self.choose_game(index);
        }
        let joined = self.screens.join(address, code, &mut self.cx);
        self.settle();
        joined
    }

    /// Lets `ticks` pass.
    pub fn advance(&mut self, ticks: f32, mixer: &mut Mixer) {
        self.cx.clock += f64::from(ticks);
        self.faded_for += ticks;
        self.guard.advance(ticks);
        let covers_play = self.cx.output.notice.is_some() && self.is_on(Screen::Playing);
        self.noticed_for = if covers_play { self.noticed_for + ticks } else { 0.0 };
        self.cx.output.notice.take_if(|_| self.noticed_for > NOTICE_IN_PLAY);
        if self.is_on(Screen::Chooser)
            && self.cursor() != self.previewed
            && let Some(package) = self.games.get(self.cursor())
        {
            (self.previewed, self.cx.output.assets) =
                (self.cursor(), Some(assets_or_none(package)));
        }
        let [music, effects] = self.settings().volumes();
        mixer.follow_device();
        mixer.set_volumes(music, effects);
        self.cx.output.sounds.drain(..).for_each(|sound| mixer.play(sound, 0.0));
        self.screens.advance(ticks, mixer, &mut self.cx);
        if let Some(campaign) = &mut self.cx.campaign {
            campaign.run.device = self.cx.device;
        }
        self.settle();
    }

    fn choose_game(&mut self, index: usize) {
        (self.screens, self.previewed) = (open_game(&self.games, index, &mut self.cx), index);
    }

    /// Acts on what has happened on the stack. It follows every call that can change the screens.
    fn settle(&mut self) {
        let mut changes = self.screens.take_changes();
        if let Some(index) = changes.game {
            self.choose_game(index);
            (changes.screen, changes.fades) = (true, true);
        }
        self.quit |= changes.quits;
        if changes.fades {
            self.faded_for = 0.0;
        }
        if changes.buttons {
            self.guard.begin();
        }
        let notice_is_new = std::mem::take(&mut self.cx.output.notice_is_new);
        if changes.screen {
            let menu = self.menu();
            self.guard.begin_screen(menu.follows_play);
            self.cx.output.notice.take_if(|_| !notice_is_new);
            if !menu.rows.get(self.cursor()).is_some_and(|row| row.enabled) {
                let first = menu.rows.iter().position(|row| row.enabled).unwrap_or(0);
                self.screens.respond(Gesture::Point(first), &mut self.cx);
            }
        }
    }
}

#[cfg(test)]
mod tests;
