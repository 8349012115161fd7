//! One game's screens: its flow, the stack, and the menus that every game has.

use super::context::Context;
use super::flow::Flow;
use super::menu::{Action, Backdrop, Column, MIDDLE, Menu, Row, plain};
use super::party;
use super::party::{Contact, Party};
use super::respond::Gesture;
use super::scores;
use super::stack::{Changes, Place, Screen, Stack};
use super::title;
use crate::LICENCES;
use crate::audio::Mixer;
use crate::input::InputEvent;
use crate::input::controls::{Device, Due, key_label};
use crate::pack::package::Package;
use std::any::Any;
use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use triptych_core::base::math::Rect;
use triptych_core::scene::{Align, Color, Scene, Text};
use triptych_core::sim::button::Button;
use triptych_core::sim::simulation::Status;
use triptych_core::vec2;

static LICENCE_PAGES: LazyLock<Vec<String>> = LazyLock::new(|| {
    const LINES_A_PAGE: usize = 32;
    Vec::from_iter(LICENCES.lines()).chunks(LINES_A_PAGE).map(|lines| lines.join("\n")).collect()
});

pub fn licence_pages() -> usize {
    LICENCE_PAGES.len().max(1)
}

/// The games in the program, and which of them is open.
#[derive(Clone)]
pub struct Games {
    pub all: Arc<[Package]>,
    pub chosen: usize,
}

impl Games {
    fn are_several(&self) -> bool {
        self.all.len() > 1
    }
}

pub struct Screens<F: Flow> {
    pub flow: F,
    pub stack: Stack<F>,
    pub games: Games,
    pub party: Option<Party>,
    pub contact: Contact,
}

/// [`Screens`], whatever their flow is.
pub trait AnyScreens: Any {
    fn screen(&self) -> Option<&Screen>;
    fn cursor(&self) -> usize;
    fn party(&self) -> Option<&Party>;
    fn pause_button(&self) -> Option<Rect>;
    fn shown_menu(&self, cx: &Context) -> Menu;
    /// Draws what the screen has beside its backdrop, its card and its rows.
    fn draw(&self, menu: &Menu, cx: &Context, scene: &mut Scene);
    /// Says whether the event was a player coming or going, and so is no move in a menu.
    fn intercept(&mut self, event: &InputEvent, cx: &mut Context) -> bool;
    fn respond(&mut self, gesture: Gesture, cx: &mut Context);
    fn advance(&mut self, ticks: f32, mixer: &mut Mixer, cx: &mut Context);
    /// Goes from the title to what the program opens on: a level that has been started, or else the
    /// chooser if there is one.
    fn show_first(&mut self, cx: &mut Context);
    fn take_changes(&mut self) -> Changes;
    fn suspend(&mut self, cx: &mut Context);
    fn host(
        &mut self,
        address: &str,
        players: usize,
        code: &str,
        cx: &mut Context,
    ) -> Result<SocketAddr, String>;
    fn join(&mut self, address: &str, code: &str, cx: &mut Context) -> Result<(), String>;
}

impl<F: Flow> AnyScreens for Screens<F> {
    fn screen(&self) -> Option<&Screen> {
        self.stack.screen()
    }

    fn cursor(&self) -> usize {
        self.stack.top.cursor
    }

    fn party(&self) -> Option<&Party> {
        self.party.as_ref()
    }

    fn pause_button(&self) -> Option<Rect> {
        F::PAUSE_BUTTON
    }

    fn shown_menu(&self, cx: &Context) -> Menu {
        self.menu(cx).without_actions()
    }

    fn draw(&self, menu: &Menu, cx: &Context, scene: &mut Scene) {
        match (&self.stack.top.question, &self.stack.top.place) {
            (Some(question), _) => question.draw(scene),
            (None, Place::Screen(screen)) => self.draw_screen(screen, menu, cx, scene),
            (None, Place::Page(page)) => self.flow.draw(page, &self.stack, cx, scene),
        }
    }

    fn intercept(&mut self, event: &InputEvent, cx: &mut Context) -> bool {
        self.handle_couch_event(event, cx)
    }

    fn respond(&mut self, gesture: Gesture, cx: &mut Context) {
        self.follow(gesture, cx);
    }

    fn advance(&mut self, ticks: f32, mixer: &mut Mixer, cx: &mut Context) {
        self.stack.top.shown_for += ticks;
        if self.party.is_some() {
            return self.advance_party(ticks, mixer, cx);
        }
        let Some(campaign) = cx.campaign.as_mut().filter(|_| self.stack.is_on(Screen::Playing))
        else {
            cx.held.forget_taps();
            return mixer.set_tune(Some(&cx.game().about.menu_tune));
        };
        let input = |due: Due| match &campaign.replay {
            Some(replay) => replay.frame_inputs(due.tick)[due.seat],
            None => cx.held.take(&cx.settings.bindings, due),
        };
        campaign.run.advance(ticks, input, mixer);
        mixer.set_tune(campaign.run.tune());
        if cx.live_run().is_some_and(|run| run.world().status() != Status::Running) {
            self.flow.level_decided(&mut self.stack, cx);
        }
    }

    fn show_first(&mut self, cx: &mut Context) {
        match cx.campaign {
            Some(_) => self.stack.push(Screen::Playing),
            None => _ = self.stack.pop(),
        }
        // Nothing came before it, so there is no input to guard against.
        (self.stack.changes, cx.output.notice_is_new) = Default::default();
    }

    fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.stack.changes)
    }

    fn suspend(&mut self, cx: &mut Context) {
        self.flow.suspend(cx);
    }

    fn host(
        &mut self,
        address: &str,
        players: usize,
        code: &str,
        cx: &mut Context,
    ) -> Result<SocketAddr, String> {
        self.host_party(address, players, code, cx)
    }

    fn join(&mut self, address: &str, code: &str, cx: &mut Context) -> Result<(), String> {
        self.join_party(address, code, cx)
    }
}

impl<F: Flow> Screens<F> {
    /// On the title.
    pub fn open(games: Games, cx: &mut Context) -> Box<dyn AnyScreens> {
        let stack = Stack::new(games.are_several().then_some(games.chosen));
        let (contact, mut flow) = (cx.load(Contact::FILE), F::default());
        flow.load(cx);
        Box::new(Self { flow, stack, games, party: None, contact })
    }

    pub fn menu(&self, cx: &Context) -> Menu<Action<F::Action>> {
        let top = &self.stack.top;
        let menu = match &top.place {
            Place::Screen(screen) => self.screen_menu(screen, cx),
            Place::Page(page) => self.flow.menu(page, top.cursor, cx),
        };
        match &top.question {
            Some(question) => question.in_place_of(&menu),
            None => menu,
        }
    }

    fn screen_menu(&self, screen: &Screen, cx: &Context) -> Menu<Action<F::Action>> {
        let (back, quit) = (Row::new("Back", Action::Back), Row::new("Quit", Action::Quit));
        let title = &cx.game().about.title;
        let sheet = |heading: &str, width, label, action| {
            let menu = Menu::new([Row::new(label, action)], Column::centred(490.0, 260.0));
            menu.on_card(heading, 70.0, 536.0, width)
        };
        match screen {
            Screen::Chooser => {
                let games = self.games.all.iter().enumerate().map(|(index, package)| {
                    Row::new(&package.game.about.title, Action::PickGame(index))
                });
                let menu = Menu::new(games.chain([quit]), Column::centred(156.0, 300.0));
                let bottom = 158.0 + menu.height();
                menu.on_card("Choose a game", 50.0, bottom, 340.0).over(Backdrop::Title)
            }
            Screen::Title => title::menu(&self.flow, self.games.are_several(), cx),
            Screen::Playing => Menu::new([], Column::centred(0.0, 0.0)).over(Backdrop::Level),
            Screen::Paused => {
                self.party.as_ref().map_or_else(|| self.flow.pause_menu(cx), Party::pause_menu)
            }
            Screen::Options => options_menu(cx),
            Screen::Controls(waiting) => controls_menu(*waiting, cx),
            Screen::Credits => {
                let rows = [Row::new("Licences", Action::Licences), back];
                let menu = Menu::new(rows, Column::centred(470.0, 260.0));
                menu.on_card("Credits", 56.0, 556.0, 560.0).over(Backdrop::Level)
            }
            Screen::Licences { page } => {
                let number = format!("{} of {}", page + 1, licence_pages());
                let rows = [Row::new("Page", Action::TurnPage).stepping(number), back];
                let menu = Menu::new(rows, Column::centred(518.0, 340.0));
                menu.on_card("", 10.0, 590.0, 760.0).over(Backdrop::Level)
            }
            Screen::Story => sheet(title, 560.0, "Begin", Action::Begin),
            Screen::Ending => sheet(title, 560.0, "Continue", Action::LeaveEnding)
                .over(Backdrop::Ending)
                .after_play(),
            Screen::NameEntry(_) if cx.device == Device::Touch => scores::keyboard(),
            Screen::NameEntry(_) => {
                sheet("Your score", 460.0, "OK", Action::EnterScore).after_play()
            }
            Screen::Scores(_) => sheet("High scores", 520.0, "Back to title", Action::Title),
            Screen::Failure(_) => {
                sheet("This game cannot go on", 560.0, "Back to title", Action::Title).after_play()
            }
            Screen::Party(page) => self.party_menu(page),
        }
    }

    fn draw_screen(&self, screen: &Screen, menu: &Menu, cx: &Context, scene: &mut Scene) {
        let palette = scene.palette();
        let about = &cx.game().about;
        let prose =
            |text: &str| plain(text, vec2(MIDDLE, 300.0), 22.0, palette.text).within(480.0, 280.0);
        match screen {
            Screen::Chooser | Screen::Paused | Screen::Options | Screen::Controls(_) => {}
            Screen::Playing if cx.campaign.as_ref().is_some_and(|campaign| campaign.stale) => {
                let mark = "Stale replay: the level or the rules have changed";
                scene.add(Text::new(mark, vec2(MIDDLE, 90.0), 16.0, Color::CORAL));
            }
            Screen::Playing => party::draw_connection(self.party.as_ref(), cx, scene),
            Screen::Party(page) => party::draw_page(page, self.party.as_ref(), cx, scene),
            Screen::Title => title::draw::<F>(menu, self.cursor(), cx, scene),
            Screen::Story => scene.add(prose(&about.story)),
            Screen::Ending => scene.add(prose(&self.flow.ending(cx))),
            Screen::Failure(message) => scene.add(prose(message)),
            Screen::Credits => {
                let text =
                    if about.credits.trim().is_empty() { &about.title } else { &about.credits };
                scene
                    .add(plain(text, vec2(MIDDLE, 270.0), 20.0, palette.text).within(480.0, 240.0));
                scene.add(plain("Made with Triptych", vec2(MIDDLE, 420.0), 15.0, palette.faint));
            }
            Screen::Licences { page } => {
                let text = LICENCE_PAGES.get(*page).map_or("", String::as_str);
                let text = plain(text, vec2(56.0, 258.0), 12.0, palette.text);
                scene.add(text.aligned(Align::Left).within(690.0, 465.0));
            }
            Screen::NameEntry(entry) => entry.draw(menu, cx, scene),
            Screen::Scores(earned) => scores::draw_table(&cx.scores, *earned, scene),
        }
    }
}

fn options_menu<A>(cx: &Context) -> Menu<Action<A>> {
    let (settings, [width, height]) = (&cx.settings, cx.settings.resolution);
    let on_off = |on: bool| if on { "On" } else { "Off" };
    let rows = [
        Row::new("Fullscreen", Action::Fullscreen).stepping(on_off(settings.fullscreen)),
        Row::new("Resolution", Action::Resolution)
            .stepping(format!("{width} × {height}"))
            .only_if(!settings.fullscreen),
        Row::new("Music", Action::Music).stepping(format!("{}%", settings.music)),
        Row::new("Effects", Action::Effects).stepping(format!("{}%", settings.effects)),
        Row::new("Shake and flashes", Action::Shake).stepping(on_off(settings.shake_and_flash)),
        Row::new("Controls", Action::Controls),
        Row::new("Credits", Action::Credits),
        Row::new("Back", Action::Back),
    ];
    let menu = Menu::new(rows, Column::centred(178.0, 470.0));
    let bottom = 180.0 + menu.height();
    menu.on_card("Options", 80.0, bottom, 520.0).over(Backdrop::Level)
}

fn controls_menu<A>(waiting: Option<Button>, cx: &Context) -> Menu<Action<A>> {
    let row = |&button: &Button| {
        let keys =
            Vec::from_iter(cx.settings.bindings.keys(button).iter().map(|key| key_label(key)));
        let keys = if waiting == Some(button) { "Press a key…".into() } else { keys.join("   ") };
        Row::new(button.name, Action::Bind(button)).showing(keys)
    };
    let rest = [Row::new("Reset", Action::ResetKeys), Row::new("Back", Action::Back)];
    let (tuning, world) = (&cx.game().tuning, cx.run().map(|run| run.world()));
    let is_used =
        |button: &&Button| tuning.uses(**button) || world.is_some_and(|world| world.uses(**button));
    let rows = tuning.kind().buttons().iter().filter(is_used).map(row).chain(rest);
    let menu = Menu::new(rows, Column::centred(346.0, 470.0)).raised_by_half();
    let half = menu.height() / 2.0;
    menu.on_card("Controls", 244.0 - half, 348.0 + half, 520.0).over(Backdrop::Level)
}
