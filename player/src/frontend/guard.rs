//! Keeps input that was meant for the last screen from acting on a new one.

use super::{Frontend, Screen};
use crate::input::InputEvent;
use crate::input::controls::Move;
use triptych_core::Vec2;

/// In ticks. A key that bounces comes sooner than this, and a second press that is meant, later.
const BOUNCE: f32 = 6.0;
/// The longest double-click that systems allow by default, and how far the pointer strays in one.
const DOUBLE_CLICK: f32 = 30.0;
const STRAYS: f32 = 12.0;
/// A screen that follows play waits until the controls have been left alone for this long...
const AFTER_PLAY: f32 = 30.0;
/// ...but no longer than this in all.
const LONGEST: f32 = 120.0;

#[derive(Default)]
pub struct InputGuard {
    /// The ticks left in which nothing is chosen, and in which no input at all is taken.
    no_choice: f32,
    no_input: f32,
    /// Ticks since the screen changed.
    shown_for: f32,
    /// Where the latest click was, and the ticks left in which another there is its second half.
    click: Option<(Vec2, f32)>,
    /// Whether the screen has changed since that click.
    click_is_stale: bool,
}

impl InputGuard {
    /// The buttons have changed.
    pub fn begin(&mut self) {
        (self.no_choice, self.click_is_stale) = (BOUNCE, true);
    }

    pub fn begin_screen(&mut self, follows_play: bool) {
        (self.no_input, self.shown_for) = (if follows_play { AFTER_PLAY } else { 0.0 }, 0.0);
        self.begin();
    }

    pub fn advance(&mut self, ticks: f32) {
        (self.no_choice, self.no_input) = (self.no_choice - ticks, self.no_input - ticks);
        self.shown_for += ticks;
        self.click =
            self.click.map(|(at, left)| (at, left - ticks)).filter(|(_, left)| *left > 0.0);
    }

    fn is_on_stale_click(&self, at: Vec2) -> bool {
        self.click_is_stale && self.click.is_some_and(|(first, _)| first.distance(at) < STRAYS)
    }
}

impl Frontend {
    /// Says whether an event is to be ignored, and takes note of it.
    pub(super) fn is_too_early(&mut self, event: &InputEvent) -> bool {
        let in_menu = !self.is_on(Screen::Playing);
        let (buttons, guard) = (self.game().tuning.kind().buttons(), &mut self.guard);
        let is_deaf = guard.no_input > 0.0;
        let is_early = in_menu
            && match event {
                InputEvent::Key(key, true) | InputEvent::Pad(_, key, true) => {
                    let is_on = |button| self.cx.settings.bindings.keys(button).contains(key);
                    if is_deaf && buttons.iter().copied().any(is_on) {
                        guard.no_input = AFTER_PLAY.min(LONGEST - guard.shown_for);
                    }
                    is_deaf || (guard.no_choice > 0.0 && Move::of(key) == Some(Move::Choose))
                }
                InputEvent::Typed(_) | InputEvent::Erase => is_deaf,
                InputEvent::Click(at) => {
                    is_deaf || guard.no_choice > 0.0 || guard.is_on_stale_click(*at)
                }
                // It would move the cursor off the answer that the new screen has chosen.
                InputEvent::Pointer(at) => is_deaf || guard.is_on_stale_click(*at),
                InputEvent::Key(_, false)
                | InputEvent::Pad(_, _, false)
                | InputEvent::Touch(..)
                | InputEvent::Stick(_)
                | InputEvent::FocusLost => false,
            };
        if let (InputEvent::Click(at), false) = (event, is_early) {
            (guard.click, guard.click_is_stale) = (Some((*at, DOUBLE_CLICK)), false);
        }
        is_early
    }
}
