//! The shooter plays its rooms in order, for a high score, and has no pages of its own.

use super::Flow;
use crate::frontend::context::Context;
use crate::frontend::menu::{Action, Menu};
use crate::frontend::question::Warning;
use crate::frontend::stack::Stack;
use std::convert::Infallible;
use triptych_core::games::shooter::FIRE_BUTTON;
use triptych_core::sim::button::Button;

#[derive(Default)]
pub struct ShooterFlow;

impl Flow for ShooterFlow {
    type Page = Infallible;
    type Action = Infallible;

    fn controls(cx: &Context) -> String {
        let [left, right, fire] =
            [Button::LEFT, Button::RIGHT, FIRE_BUTTON].map(|button| cx.key_for(button));
        format!("{left} {right}  move      {fire}  fire      Esc  pause")
    }

    fn menu(&self, page: &Infallible, _: usize, _: &Context) -> Menu<Action<Infallible>> {
        match *page {}
    }

    fn perform(&mut self, action: Infallible, _: i32, _: &mut Stack<Self>, _: &mut Context) {
        match action {}
    }

    fn warning(&self, action: Infallible, _: &Context) -> Option<Warning> {
        match action {}
    }
}
