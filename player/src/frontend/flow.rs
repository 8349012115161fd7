//! What each kind of game adds to the frontend: its own pages, and its way from level to level.

use super::context::Context;
use super::menu::{Action, Menu, Rows};
use super::play;
use super::question::Warning;
use super::scores;
use super::stack::Stack;
use triptych_core::SmolStr;
use triptych_core::base::math::Rect;
use triptych_core::model::title_screen::TitleAction;
use triptych_core::scene::Scene;
use triptych_core::sim::cheat::Cheat;

/// One kind of game's part of the frontend. The defaults play the levels in order, for a high score.
pub(super) trait Flow: Default + 'static {
    /// Its own screens, with their state. `Infallible` if it has none.
    type Page;
    /// What its own rows do. `Infallible` if it has none.
    type Action: Copy + PartialEq;

    /// Whether its title scene is so busy that the menu needs a panel behind it.
    const TITLE_NEEDS_PANEL: bool = false;
    /// Where a click in play opens the pause menu.
    const PAUSE_BUTTON: Option<Rect> = None;
    /// In place of [`Self::controls`], for fingers.
    const TOUCH_CONTROLS: &str = "Left thumb  move      Right thumb  buttons";

    /// The controls, in one line for the title.
    fn controls(cx: &Context) -> String;

    fn menu(&self, page: &Self::Page, cursor: usize, cx: &Context) -> Menu<Action<Self::Action>>;

    /// `step` is -1 when a value is stepped back, and else 1.
    fn perform(
        &mut self,
        action: Self::Action,
        step: i32,
        stack: &mut Stack<Self>,
        cx: &mut Context,
    );

    /// What to ask first, if the action would destroy something.
    fn warning(&self, action: Self::Action, cx: &Context) -> Option<Warning>;

    /// Draws what a page has beside its card and its rows.
    fn draw(&self, _page: &Self::Page, _stack: &Stack<Self>, _cx: &Context, _scene: &mut Scene) {}

    /// What Back does on a page, if it is more than returning to the screen beneath.
    fn back(&self, _page: &Self::Page) -> Option<Action<Self::Action>> {
        None
    }

    /// Reads what the player has saved.
    fn load(&mut self, _cx: &mut Context) {}

    /// Takes up what other windows have saved. It is called before a choice on the title.
    fn catch_up(&mut self, _cx: &mut Context) {}

    /// Whether the player is past the story.
    fn has_begun(&self) -> bool {
        false
    }

    /// The title's rows, before those that all games have.
    fn title_rows(&self, cx: &Context) -> Rows<Self::Action>;

    /// What a designer calls one of its own rows on the title, to move it or to reword it.
    fn title_action(_action: Self::Action) -> Option<TitleAction> {
        None
    }

    fn pause_menu(&self, cx: &Context) -> Menu<Action<Self::Action>>;

    /// What follows Play and the story.
    fn start(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        play::start(stack, cx);
    }

    /// Called each frame while a level that is won, lost or left is still being shown.
    fn level_decided(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        play::go_on(stack, cx);
    }

    fn ending(&self, cx: &Context) -> String {
        cx.game().about.ending.to_string()
    }

    fn after_ending(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        scores::ask_name(stack, cx);
    }

    /// What would be lost by leaving the pause menu for the title, or by quitting from it.
    fn loss_on_leaving(&self, cx: &Context) -> Option<&'static str> {
        play::loss(cx)
    }

    /// Play has paused, or the program is about to end.
    fn suspend(&mut self, _cx: &mut Context) {}

    /// Play goes on after a pause.
    fn resume(&mut self, _cx: &mut Context) {}

    /// A cheat's code has been typed, on a screen where that cheat works.
    fn cheat(&mut self, _cheat: Cheat, _stack: &Stack<Self>, _cx: &mut Context) {}

    /// The levels that a lobby offers, in its order.
    fn party_levels(&mut self, cx: &Context) -> Vec<SmolStr> {
        cx.game().levels.clone()
    }
}
