//! What keys, clicks and typing do on each screen.

use super::flows::platformer::PlatformerAction;
use super::flows::stars::{ACROSS, Page, StarsAction};
use super::menu::{AREA, Action, cycled};
use super::{Frontend, PartyPage, Screen, draw};
use crate::input::InputEvent;
use crate::input::controls::{Bindings, Key, Move};
use crate::render::View;
use triptych_core::Vec2;
use triptych_core::sim::input::Button;

pub(super) const LONGEST_NAME: usize = 12;
const RESOLUTIONS: [[u16; 2]; 7] =
    [[800, 600], [960, 720], [1280, 720], [1280, 960], [1600, 1200], [1920, 1080], [2560, 1440]];
const VOLUME_STEP: i32 = 10;
/// What Up and Down cycle a letter through, for those with no keyboard.
const DIAL: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

impl Frontend {
    pub fn signal(&mut self, signal: InputEvent) {
        if self.signal_couch(&signal) {
            return;
        }
        let is_too_early = self.is_too_early(&signal);
        match signal {
            InputEvent::Key(key, down) | InputEvent::Pad(_, key, down) => {
                self.held.set(&key, down);
                if down && !is_too_early {
                    self.press(&key);
                }
            }
            InputEvent::Pointer(at) if is_too_early => self.held.pointer = Some(at),
            _ if is_too_early => {}
            InputEvent::Typed(text) if text.contains(char::is_control) => {}
            InputEvent::Typed(text) if self.edit_blank(|blank| blank.push_str(&text)) => {}
            InputEvent::Typed(text) => {
                text.chars().for_each(|c| self.edit_name(|name| name.push(c)));
                if self.game().tuning.kind().info().has_cheats {
                    self.held.typed(&text).into_iter().for_each(|cheat| self.cheat(cheat));
                }
            }
            InputEvent::Erase => self.erase(),
            InputEvent::Touch(finger, at) => self.touch(finger, at),
            // A window that opens under a resting pointer should not have Quit chosen by it.
            InputEvent::Pointer(at)
                if self.held.pointer.replace(at).is_none_or(|old| old == at) => {}
            InputEvent::Pointer(at) => {
                self.cursor = self.row_under(at).map_or(self.cursor, |(index, _)| index);
            }
            InputEvent::Stick(lean) => self.held.stick = lean,
            InputEvent::Click(at) if self.screen == Screen::Playing => {
                if self.has_evenings() && triptych_core::games::stars::EARTH_BUTTON.contains(at) {
                    self.press(&"Escape".into());
                } else if let Some(button) = self.run().and_then(|run| run.world().button_at(at)) {
                    self.held.tap(button);
                }
            }
            InputEvent::Click(_)
                if let Screen::Controls(Some(button)) = self.screen
                    && self.game().tuning.kind().info().uses_pointer =>
            {
                self.bind(button, &"MouseLeft".into())
            }
            InputEvent::Click(at) => {
                if let Some((index, step)) = self.row_under(at) {
                    self.cursor = index;
                    self.act(step);
                }
            }
            InputEvent::FocusLost => {
                (self.held, self.fingers) = Default::default();
                if self.screen == Screen::Playing && !self.is_online() {
                    self.show(Screen::Paused);
                    self.suspend();
                }
            }
        }
    }

    /// The row at a point, and which way a click there would step its value.
    fn row_under(&self, at: Vec2) -> Option<(usize, i32)> {
        let at = View::fit(AREA, self.scene_size()).to_scene(at);
        let rows = self.rows().into_iter().enumerate().filter(|(_, row)| row.enabled);
        let mut rects = rows.filter_map(|(index, _)| Some((index, self.row_rect(index)?)));
        let (index, rect) = rects.find(|(_, rect)| rect.contains(at))?;
        let value = draw::value_area(rect);
        Some((index, if value.contains(at) && at.x < value.centre().x { -1 } else { 1 }))
    }

    fn press(&mut self, key: &Key) {
        let motion = Move::of(key);
        match (&self.screen, motion) {
            // The click that chose the row arrives as a key too.
            (Screen::Controls(Some(_)), _) if key == "MouseLeft" => {}
            (Screen::Controls(Some(_)), Some(Move::Pause)) => self.screen = Screen::Controls(None),
            (Screen::Controls(Some(button)), _) => self.bind(*button, key),
            (Screen::Playing, Some(Move::Pause)) => {
                self.sounds.push("menu_back");
                self.show(Screen::Paused);
                self.suspend();
            }
            (Screen::Playing, _) => {}
            (Screen::Party(_), _) if key == "Backspace" => self.erase(),
            (Screen::Party(_), _) if key == "Delete" => _ = self.edit_blank(String::clear),
            (Screen::Party(PartyPage::Host | PartyPage::Join), _)
                if key == "Tab" || (motion == Some(Move::Choose) && self.blank().is_some()) =>
            {
                self.move_cursor(true)
            }
            (Screen::NameEntry { .. }, _) if key == "Backspace" || motion == Some(Move::Left) => {
                self.erase()
            }
            (Screen::NameEntry { .. }, Some(Move::Right)) => self.edit_name(|name| name.push('A')),
            (Screen::NameEntry { .. }, Some(Move::Up)) => self.edit_name(|name| dial(name, 1)),
            (Screen::NameEntry { .. }, Some(Move::Down)) => {
                self.edit_name(|name| dial(name, DIAL.len() - 1))
            }
            (
                Screen::Evening(Page::Select),
                Some(way @ (Move::Up | Move::Down | Move::Left | Move::Right)),
            ) => {
                // Back is one row beneath the cards.
                let back = self.game().levels.len();
                let line = if self.cursor < back { ACROSS } else { 1 };
                self.cursor = match way {
                    Move::Up => self.cursor.saturating_sub(line),
                    Move::Left => self.cursor.saturating_sub(1),
                    Move::Down => back.min(self.cursor + line),
                    _ => back.min(self.cursor + 1),
                };
                self.sounds.push("menu_move");
            }
            (_, Some(Move::Up)) => self.move_cursor(false),
            (_, Some(Move::Down)) => self.move_cursor(true),
            (_, Some(side @ (Move::Left | Move::Right))) => {
                if self.rows().get(self.cursor).is_some_and(|row| row.adjusts()) {
                    self.act(if side == Move::Left { -1 } else { 1 });
                }
            }
            (_, Some(Move::Choose)) => self.act(1),
            (_, Some(Move::Back | Move::Pause)) => self.back(),
            (_, None) => {}
        }
    }

    fn bind(&mut self, button: Button, key: &Key) {
        let buttons = self.game().tuning.kind().buttons();
        self.settings.bindings.bind(button, key, buttons);
        self.save_settings();
        self.screen = Screen::Controls(None);
        self.guard.begin();
    }

    /// Takes the last letter from whatever is being typed.
    fn erase(&mut self) {
        self.edit_blank(|text| _ = text.pop());
        self.edit_name(|name| _ = name.pop());
    }

    fn edit_name(&mut self, edit: impl FnOnce(&mut String)) {
        let Screen::NameEntry { name, offered } = &mut self.screen else { return };
        let mut edited = if *offered { String::new() } else { name.clone() };
        edit(&mut edited);
        // A space that was meant to fire does not wipe the offered name.
        if edited.chars().count() <= LONGEST_NAME && edited != " " {
            (*name, *offered) = (edited, false);
            self.sounds.push("type");
        }
    }

    fn move_cursor(&mut self, down: bool) {
        let rows = self.rows();
        let step = |by: usize| (self.cursor + if down { by } else { rows.len() - by }) % rows.len();
        self.cursor =
            (1..=rows.len()).map(step).find(|index| rows[*index].enabled).unwrap_or(self.cursor);
        self.sounds.push("menu_move");
    }

    fn back(&mut self) {
        if self.close_question().is_some() {
            return self.sounds.push("menu_back");
        }
        let (screen, came_by) = match self.screen.clone() {
            Screen::Party(page) => match self.before_page(&page) {
                Some(way_back) => way_back,
                None => return,
            },
            Screen::Paused => {
                self.sounds.push("menu_back");
                return self.perform(Action::Continue, 1);
            }
            Screen::Evening(Page::Guidebook) => {
                (Screen::Paused, Action::Stars(StarsAction::Guidebook))
            }
            Screen::Evening(Page::Prepare) if self.stars_flow.kit.free => {
                return self.perform(Action::Title, 1);
            }
            Screen::Evening(Page::Select) => return self.perform(Action::Title, 1),
            Screen::Evening(_) => return self.do_deed(StarsAction::Select, 1),
            Screen::Options if self.run().is_some() => (Screen::Paused, Action::Options),
            Screen::Options => (Screen::Title, Action::Options),
            Screen::Levels if self.campaign.is_some() => {
                (Screen::Paused, Action::Platformer(PlatformerAction::Levels))
            }
            Screen::Levels => (Screen::Title, Action::Platformer(PlatformerAction::Levels)),
            Screen::Profiles => (Screen::Title, Action::Platformer(PlatformerAction::Profiles)),
            Screen::Controls(_) => (Screen::Options, Action::Controls),
            Screen::Credits => (Screen::Options, Action::Credits),
            Screen::Licences { .. } => (Screen::Credits, Action::Licences),
            Screen::Story | Screen::Scores(_) | Screen::Failure(_) => {
                return self.perform(Action::Title, 1);
            }
            Screen::Title if self.packages.len() > 1 => {
                (Screen::Chooser, Action::Pick(self.chosen))
            }
            _ => return,
        };
        self.sounds.push("menu_back");
        self.show(screen);
        self.cursor =
            self.rows().iter().position(|row| row.action == came_by).unwrap_or(self.cursor);
    }

    fn act(&mut self, step: i32) {
        let Some(row) = self.rows().into_iter().nth(self.cursor).filter(|row| row.enabled) else {
            return;
        };
        if row.action != Action::Back {
            self.sounds.push(if row.adjusts() { "menu_move" } else { "menu_choose" });
        }
        if self.ask_about(&row) {
            return;
        }
        let before = (self.chosen, self.settings.clone());
        self.perform(row.action, step);
        if before.0 == self.chosen && before.1 != self.settings {
            self.save_settings();
        }
    }

    fn perform(&mut self, action: Action, step: i32) {
        if self.screen == Screen::Title {
            self.catch_up();
        }
        let louder = |percent: u8| (i32::from(percent) + step * VOLUME_STEP).clamp(0, 100) as u8;
        let has_story = !self.game().about.story.trim().is_empty()
            && self.stars_flow.progress.best.is_empty()
            && !self.platformer_flow.progression.profile.is_begun();
        let (has_travels, has_evenings) = (self.has_travels(), self.has_evenings());
        let settings = &mut self.settings;
        match action {
            Action::Pick(index) => {
                self.fade_to(Screen::Title);
                self.choose_game(index);
            }
            Action::Play if has_story => self.fade_to(Screen::Story),
            Action::Play => self.start(),
            Action::Continue => {
                self.show(Screen::Playing);
                // From here on, this window's place in the game is newer than any other's.
                if has_travels {
                    self.save_profile();
                }
            }
            Action::Confirm => {
                if let Some(asked) = self.close_question() {
                    self.perform(asked, step);
                }
            }
            Action::Restart if has_travels => self.leave_for(None),
            Action::Platformer(trip) => self.take_trip(trip),
            Action::Party(pick) => self.pick(pick, step),
            Action::Restart => {
                if let Some(campaign) = &self.campaign {
                    self.play(campaign.again(&self.packages[self.chosen]));
                }
            }
            Action::Options => self.show(Screen::Options),
            Action::Title => {
                self.fade_to(Screen::Title);
                self.suspend();
                self.campaign = None;
            }
            Action::Quit => self.quit = true,
            Action::Stars(deed) => self.do_deed(deed, step),
            Action::Fullscreen => settings.fullscreen ^= true,
            Action::Resolution => {
                let index =
                    RESOLUTIONS.iter().position(|size| *size == settings.resolution).unwrap_or(0);
                settings.resolution = RESOLUTIONS[cycled(index, step, RESOLUTIONS.len())];
            }
            Action::Music => settings.music = louder(settings.music),
            Action::Effects => settings.effects = louder(settings.effects),
            Action::Shake => settings.shake_and_flash ^= true,
            Action::Controls => self.show(Screen::Controls(None)),
            Action::Bind(button) => {
                self.screen = Screen::Controls(Some(button));
                self.guard.begin();
            }
            Action::ResetKeys => settings.bindings = Bindings::default(),
            Action::Credits => self.show(Screen::Credits),
            Action::Licences => self.show(Screen::Licences { page: 0 }),
            Action::Page => {
                if let Screen::Licences { page } = &mut self.screen {
                    *page = cycled(*page, step, draw::licence_pages());
                }
            }
            Action::Back | Action::Games => self.back(),
            Action::Proceed => match self.screen.clone() {
                Screen::NameEntry { name, .. } => self.enter_score(&name),
                Screen::Ending if !has_evenings => self.ask_name(),
                _ => self.start(),
            },
        }
    }
}

fn dial(name: &mut String, by: usize) {
    let current = name.pop().and_then(|last| {
        DIAL.iter().position(|letter| char::from(*letter) == last.to_ascii_uppercase())
    });
    name.push(DIAL[current.map_or(0, |index| (index + by) % DIAL.len())].into());
}
