//! Takes a campaign through the screens: into a level, on from it, and out by the pause menu.

use super::campaign::{Campaign, Next};
use super::context::Context;
use super::flow::Flow;
use super::menu::{Action, Menu, Row};
use super::scores;
use super::stack::{Screen, Stack};
use crate::files::FileError;
use triptych_core::base::hash::Digest;

/// Goes into a level, or says why it cannot be played.
pub fn enter<F: Flow>(
    campaign: Result<Campaign, FileError>,
    stack: &mut Stack<F>,
    cx: &mut Context,
) {
    match campaign {
        Ok(campaign) => {
            cx.campaign = Some(campaign);
            stack.fade_to(Screen::Playing);
        }
        Err(error) => stack.fade_to(Screen::Failure(error.to_string())),
    }
}

pub fn start<F: Flow>(stack: &mut Stack<F>, cx: &mut Context) {
    enter(Campaign::at(&cx.package, 0, cx.setup.clone()), stack, cx);
    cx.setup.seed = Digest::of(&cx.setup.seed).0;
}

/// Goes on from a level that is decided, once its last words have been shown.
pub fn go_on<F: Flow>(stack: &mut Stack<F>, cx: &mut Context) {
    let Some(campaign) = cx.campaign.as_ref().filter(|campaign| campaign.run.is_over()) else {
        return;
    };
    match campaign.next(&cx.package) {
        Ok(Next::Level(next)) => enter(Ok(*next), stack, cx),
        Ok(Next::Ending) => stack.fade_to(Screen::Ending),
        Ok(Next::GameOver) => scores::ask_name(stack, cx),
        Err(error) => enter(Err(error), stack, cx),
    }
}

pub fn loss(cx: &Context) -> Option<&'static str> {
    cx.live_run().map(|_| "This game and its score will be lost.")
}

/// These rows, and then the ways out of a game that saves nothing.
pub fn pause_menu<A>(first: impl IntoIterator<Item = Row<Action<A>>>) -> Menu<Action<A>> {
    let rest = [
        Row::new("Options", Action::Options),
        Row::new("Back to title", Action::Title),
        Row::new("Quit", Action::Quit),
    ];
    Menu::paused("Paused", first.into_iter().chain(rest))
}
