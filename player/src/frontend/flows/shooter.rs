//! The shooter plays its rooms in order, for a high score, and has no pages of its own.

use crate::frontend::context::Context;
use crate::frontend::flow::Flow;
use crate::frontend::menu::{Action, Menu, Row, Rows};
use crate::frontend::party::Pick;
use crate::frontend::play;
use crate::frontend::question::Warning;
use crate::frontend::stack::{Screen, Stack};
use std::convert::Infallible;
use triptych_core::games::shooter::{BOMB_BUTTON, FIRE_BUTTON, FOCUS_BUTTON};
use triptych_core::model::title_screen::TitleAction;
use triptych_core::sim::button::Button;

#[derive(Default)]
pub struct ShooterFlow;

#[derive(Clone, Copy, PartialEq)]
pub enum ShooterAction {
    Scores,
    Restart,
}

impl Flow for ShooterFlow {
    type Page = Infallible;
    type Action = ShooterAction;

    fn controls(cx: &Context) -> String {
        let keys = |buttons: &[Button]| {
            let used = buttons.iter().filter(|button| cx.game().tuning.uses(**button));
            Vec::from_iter(used.map(|button| cx.key_for(*button))).join(" ")
        };
        let moves = keys(&[Button::LEFT, Button::RIGHT, Button::UP, Button::DOWN]);
        let rest =
            [FIRE_BUTTON, FOCUS_BUTTON, BOMB_BUTTON].map(|button| (keys(&[button]), button.name));
        let rest = rest.into_iter().filter(|(key, _)| !key.is_empty());
        let rest = String::from_iter(
            rest.map(|(key, name)| format!("{key}  {}      ", name.to_lowercase())),
        );
        format!("{moves}  move      {rest}{}  pause", cx.device.pause_label())
    }

    fn menu(&self, page: &Infallible, _: usize, _: &Context) -> Menu<Action<ShooterAction>> {
        match *page {}
    }

    fn title_rows(&self, cx: &Context) -> Rows<ShooterAction> {
        let friends = Row::new("With friends", Action::Party(Pick::Menu));
        let scores = Row::new("High scores", Action::Flow(ShooterAction::Scores));
        let mut rows = vec![Row::new("Play", Action::Play)];
        rows.extend(cx.game().tuning.is_for_several().then_some(friends));
        rows.extend(cx.game().about.high_scores.then_some(scores));
        rows
    }

    fn title_action(action: ShooterAction) -> Option<TitleAction> {
        (action == ShooterAction::Scores).then_some(TitleAction::Scores)
    }

    fn pause_menu(&self, _: &Context) -> Menu<Action<ShooterAction>> {
        let restart = Row::new("Restart", Action::Flow(ShooterAction::Restart));
        play::pause_menu([Row::new("Continue", Action::Continue), restart])
    }

    fn perform(
        &mut self,
        action: ShooterAction,
        _: i32,
        stack: &mut Stack<Self>,
        cx: &mut Context,
    ) {
        match action {
            ShooterAction::Scores => stack.push(Screen::Scores(None)),
            ShooterAction::Restart => play::start(stack, cx),
        }
    }

    fn warning(&self, action: ShooterAction, cx: &Context) -> Option<Warning> {
        Warning::of(play::loss(cx).filter(|_| action == ShooterAction::Restart), "Start over")
    }
}
