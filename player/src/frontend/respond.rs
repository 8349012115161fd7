//! What keys, clicks and typing do on each screen.

use super::context::Context;
use super::flow::Flow;
use super::menu::{Action, Widget, cycled};
use super::party::Page as PartyPage;
use super::scores::dial;
use super::screens::{Screens, licence_pages};
use super::stack::{Place, Screen};
use crate::input::controls::{Bindings, Key, Move};
use Axis::{Horizontal, Vertical};
use triptych_core::sim::button::Button;
use triptych_core::sim::cheat::Cheat;

const RESOLUTIONS: [[u16; 2]; 7] =
    [[800, 600], [960, 720], [1280, 720], [1280, 960], [1600, 1200], [1920, 1080], [2560, 1440]];
const VOLUME_STEP: i32 = 10;

#[derive(PartialEq)]
enum Axis {
    Horizontal,
    Vertical,
}

/// What the player has done to the screen that is shown.
pub enum Gesture {
    Press(Key),
    Type(String),
    Erase,
    /// At the row with this index.
    Point(usize),
    /// On a row or beside them all. With the row comes the way that its value is stepped.
    Click(Option<(usize, i32)>),
    Pause,
}

impl<F: Flow> Screens<F> {
    pub fn follow(&mut self, gesture: Gesture, cx: &mut Context) {
        let kind = cx.game().tuning.kind().info();
        match gesture {
            Gesture::Press(key) => self.press(&key, cx),
            Gesture::Type(text) if self.edit_field(|field| field.push_str(&text), cx) => {}
            Gesture::Type(text) => {
                text.chars().for_each(|letter| self.edit_name(|name| name.push(letter), cx));
                if kind.has_cheats {
                    cx.held.typed(&text).into_iter().for_each(|cheat| self.cheat(cheat, cx));
                }
            }
            Gesture::Erase => self.erase(cx),
            Gesture::Point(row) => self.stack.top.cursor = row,
            Gesture::Click(_)
                if let Some(&Screen::Controls(Some(button))) = self.stack.screen()
                    && kind.pointer.is_some() =>
            {
                self.bind(button, &"MouseLeft".into(), cx)
            }
            Gesture::Click(Some((row, step))) => {
                self.stack.top.cursor = row;
                self.act(step, cx);
            }
            Gesture::Click(None) => {}
            Gesture::Pause => self.pause(cx),
        }
    }

    fn press(&mut self, key: &Key, cx: &mut Context) {
        // Rows that are out of sight come only with the cursor, which a pointer cannot put on them.
        let motion = match key.as_str() {
            "WheelUp" => Some(Move::Up),
            "WheelDown" => Some(Move::Down),
            _ => Move::of(key),
        };
        match (self.stack.screen(), motion) {
            // The click that chose the row arrives as a key too.
            (Some(Screen::Controls(Some(_))), _) if key == "MouseLeft" => {}
            (Some(Screen::Controls(Some(_))), Some(Move::Pause)) => {
                self.stack.top.place = Screen::Controls(None).into()
            }
            (Some(Screen::Controls(Some(button))), _) => self.bind(*button, key, cx),
            (Some(Screen::Playing), Some(Move::Pause)) => {
                cx.play_sound("menu_back");
                self.pause(cx);
            }
            (Some(Screen::Playing), _) => {}
            _ if key == "Backspace" => self.erase(cx),
            _ if key == "Delete" => _ = self.edit_field(String::clear, cx),
            (Some(Screen::Party(PartyPage::Host | PartyPage::Join)), _)
                if key == "Tab" || (motion == Some(Move::Choose) && self.field(cx).is_some()) =>
            {
                self.move_cursor(Vertical, 1, cx)
            }
            (Some(Screen::NameEntry(_)), Some(Move::Left)) => self.erase(cx),
            (Some(Screen::NameEntry(_)), Some(Move::Right)) => {
                self.edit_name(|name| name.push('A'), cx)
            }
            (Some(Screen::NameEntry(_)), Some(Move::Up)) => {
                self.edit_name(|name| dial(name, 1), cx)
            }
            (Some(Screen::NameEntry(_)), Some(Move::Down)) => {
                self.edit_name(|name| dial(name, -1), cx)
            }
            (_, Some(Move::Up)) => self.move_cursor(Vertical, -1, cx),
            (_, Some(Move::Down)) => self.move_cursor(Vertical, 1, cx),
            (_, Some(Move::Left)) => self.move_cursor(Horizontal, -1, cx),
            (_, Some(Move::Right)) => self.move_cursor(Horizontal, 1, cx),
            (_, Some(Move::Choose)) => self.act(1, cx),
            (_, Some(Move::Back | Move::Pause)) => self.back(cx),
            (_, None) => {}
        }
    }

    fn pause(&mut self, cx: &mut Context) {
        self.stack.push(Screen::Paused);
        self.flow.suspend(cx);
    }

    fn cheat(&mut self, cheat: Cheat, cx: &mut Context) {
        let works_here = match &self.party {
            Some(party) => party.session().is_some() && cheat.is_for_the_network(),
            None if self.stack.is_on(Screen::Playing) => cx.live_run().is_some(),
            None => self.stack.is_on(Screen::Title) && cheat.works_on_the_title(),
        };
        if works_here {
            self.flow.cheat(cheat, &self.stack, cx);
        }
    }

    fn bind(&mut self, button: Button, key: &Key, cx: &mut Context) {
        let buttons = cx.game().tuning.kind().buttons();
        cx.settings.bindings.bind(button, key, buttons);
        cx.save_settings();
        self.wait_for_key(None);
    }

    fn wait_for_key(&mut self, button: Option<Button>) {
        self.stack.top.place = Screen::Controls(button).into();
        self.stack.changes.buttons = true;
    }

    /// Takes the last letter from whatever is being typed.
    fn erase(&mut self, cx: &mut Context) {
        self.edit_field(|text| _ = text.pop(), cx);
        self.edit_name(|name| _ = name.pop(), cx);
    }

    fn edit_name(&mut self, edit: impl FnOnce(&mut String), cx: &mut Context) {
        if let Place::Screen(Screen::NameEntry(entry)) = &mut self.stack.top.place
            && entry.edit(edit)
        {
            cx.play_sound("type");
        }
    }

    /// A column wraps round and skips what is grey, and a grid stops at its ends. Across a column,
    /// it is the value under the cursor that moves.
    fn move_cursor(&mut self, axis: Axis, step: i32, cx: &mut Context) {
        let (menu, cursor) = (self.menu(cx), self.stack.top.cursor);
        let (count, cells) = (menu.rows.len(), menu.grid.cells.len());
        self.stack.top.cursor = if cells > 0 {
            let stride = if axis == Vertical && cursor < cells { menu.grid.across } else { 1 };
            cursor.saturating_add_signed(stride as isize * step as isize).min(count - 1)
        } else if axis == Vertical {
            let mut onward = (1..=count as i32).map(|by| cycled(cursor, by * step, count));
            onward.find(|index| menu.rows[*index].enabled).unwrap_or(cursor)
        } else {
            if menu.rows.get(cursor).is_some_and(|row| row.widget == Widget::Stepper) {
                self.act(step, cx);
            }
            return;
        };
        cx.play_sound("menu_move");
    }

    fn back(&mut self, cx: &mut Context) {
        if self.close_question().is_some() {
            return cx.play_sound("menu_back");
        }
        let pops = match &self.stack.top.place {
            Place::Page(page) => match self.flow.back(page) {
                Some(action) => return self.perform(action, 1, cx),
                None => true,
            },
            Place::Screen(screen) => match screen {
                Screen::Story | Screen::Scores(_) | Screen::Failure(_) => {
                    return self.perform(Action::Title, 1, cx);
                }
                Screen::Paused => {
                    cx.play_sound("menu_back");
                    return self.perform(Action::Continue, 1, cx);
                }
                Screen::Party(page) => self.back_out_of(&page.clone(), cx),
                Screen::Chooser | Screen::Playing | Screen::Ending | Screen::NameEntry(_) => false,
                Screen::Title
                | Screen::Options
                | Screen::Controls(_)
                | Screen::Credits
                | Screen::Licences { .. } => true,
            },
        };
        if pops && self.stack.pop() {
            cx.play_sound("menu_back");
        }
    }

    /// Chooses the row under the cursor.
    fn act(&mut self, step: i32, cx: &mut Context) {
        let (menu, cursor) = (self.menu(cx), self.stack.top.cursor);
        let Some(row) = menu.rows.get(cursor).filter(|row| row.enabled) else { return };
        if !matches!(row.action, Action::Back | Action::Letter(_)) {
            cx.play_sound(if row.widget == Widget::Stepper { "menu_move" } else { "menu_choose" });
        }
        if let Some(warning) = self.warning(row.action, cx) {
            return self.ask(row.clone(), menu.rect(cursor, cursor), warning);
        }
        let before = cx.settings.clone();
        self.perform(row.action, step, cx);
        if before != cx.settings {
            cx.save_settings();
        }
    }

    fn perform(&mut self, action: Action<F::Action>, step: i32, cx: &mut Context) {
        let Self { flow, stack, .. } = self;
        if stack.is_on(Screen::Title) {
            flow.catch_up(cx);
        }
        let louder = |percent: u8| (i32::from(percent) + step * VOLUME_STEP).clamp(0, 100) as u8;
        let has_story = !cx.game().about.story.trim().is_empty() && !flow.has_begun();
        let settings = &mut cx.settings;
        match action {
            Action::PickGame(index) => stack.changes.game = Some(index),
            Action::Play if has_story => stack.fade_to(Screen::Story),
            Action::Play | Action::Begin => flow.start(stack, cx),
            Action::Continue => {
                stack.open(Screen::Playing);
                if self.party.is_none() {
                    flow.resume(cx);
                }
            }
            Action::Confirm => {
                if let Some(asked) = self.close_question() {
                    self.perform(asked, step, cx);
                }
            }
            Action::Flow(action) => flow.perform(action, step, stack, cx),
            Action::Party(pick) => self.pick(pick, step, cx),
            Action::Options => stack.push(Screen::Options),
            Action::Title => {
                stack.return_to_title();
                stack.changes.fades = true;
                flow.suspend(cx);
                cx.campaign = None;
            }
            Action::Quit => stack.changes.quits = true,
            Action::Fullscreen => settings.fullscreen ^= true,
            Action::Resolution => {
                let index =
                    RESOLUTIONS.iter().position(|size| *size == settings.resolution).unwrap_or(0);
                settings.resolution = RESOLUTIONS[cycled(index, step, RESOLUTIONS.len())];
            }
            Action::Music => settings.music = louder(settings.music),
            Action::Effects => settings.effects = louder(settings.effects),
            Action::Shake => settings.shake_and_flash ^= true,
            Action::Controls => stack.push(Screen::Controls(None)),
            Action::Bind(button) => self.wait_for_key(Some(button)),
            Action::ResetKeys => settings.bindings = Bindings::default(),
            Action::Credits => stack.push(Screen::Credits),
            Action::Licences => stack.push(Screen::Licences { page: 0 }),
            Action::TurnPage => {
                if let Place::Screen(Screen::Licences { page }) = &mut stack.top.place {
                    *page = cycled(*page, step, licence_pages());
                }
            }
            Action::Back | Action::Games => self.back(cx),
            Action::LeaveEnding => flow.after_ending(stack, cx),
            Action::Letter(Some(letter)) => self.edit_name(|name| name.push(letter), cx),
            Action::Letter(None) => self.erase(cx),
            Action::EnterScore => {
                if let Some(Screen::NameEntry(entry)) = stack.screen() {
                    stack.open(Screen::Scores(entry.submit(cx)));
                }
            }
        }
    }
}
