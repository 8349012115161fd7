//! Asks before anything is destroyed, with the safe answer chosen.

use super::context::Context;
use super::flow::Flow;
use super::menu::{Action, Column, MIDDLE, Menu, Row, plain};
use super::screens::Screens;
use super::stack::Screen;
use crate::input::controls::Bindings;
use triptych_core::base::math::Rect;
use triptych_core::scene::Scene;
use triptych_core::vec2;

/// Where the safe answer usually is. The other is a row beneath.
const ANSWERS_AT: f32 = 340.0;

/// What would be lost, and the two answers: the safe one first.
pub struct Warning {
    pub loss: &'static str,
    pub answers: [&'static str; 2],
}

impl Warning {
    /// Offers to cancel or to `go_on`, if there is anything to lose.
    pub fn of(loss: Option<&'static str>, go_on: &'static str) -> Option<Self> {
        loss.map(|loss| Self { loss, answers: ["Cancel", go_on] })
    }
}

/// It takes the place of the screen that it was asked on, until it is answered.
pub struct Question<A> {
    /// The row that was chosen, and its index.
    asked: (Row<Action<A>>, usize),
    warning: Warning,
    /// The middle of the safe answer.
    top: f32,
}

impl<A> Question<A> {
    pub fn in_place_of(&self, menu: &Menu<Action<A>>) -> Menu<Action<A>> {
        let [keep, lose] = self.warning.answers;
        let rows = [Row::new(keep, Action::Back), Row::new(lose, Action::Confirm)];
        Menu::new(rows, Column { pitch: menu.column.pitch, ..Column::centred(self.top, 260.0) })
            .on_card(&format!("{}?", self.asked.0.label), self.top - 180.0, self.top + 90.0, 480.0)
            .over(menu.backdrop)
    }

    pub fn draw(&self, scene: &mut Scene) {
        let loss =
            plain(self.warning.loss, vec2(MIDDLE, self.top - 64.0), 18.0, scene.palette().faint);
        scene.add(loss.within(420.0, 56.0));
    }
}

impl<F: Flow> Screens<F> {
    /// Every action is named here, so that a new one cannot destroy without anyone deciding so.
    pub fn warning(&self, action: Action<F::Action>, cx: &Context) -> Option<Warning> {
        // Any other screen with a way out comes after the run has ended.
        let loss = self.flow.loss_on_leaving(cx).filter(|_| self.stack.is_on(Screen::Paused));
        match action {
            Action::Flow(action) => self.flow.warning(action, cx),
            Action::Party(pick) => {
                self.party.as_ref()?.warning(pick, self.stack.is_on(Screen::Paused))
            }
            Action::ResetKeys => (cx.settings.bindings != Bindings::default()).then_some(Warning {
                loss: "The keys that you have chosen will be forgotten.",
                answers: ["Keep them", "Reset them"],
            }),
            Action::Quit => Warning::of(loss, "Quit"),
            Action::Title => Warning::of(loss, "Leave"),
            Action::PickGame(_)
            | Action::Play
            | Action::Begin
            | Action::Continue
            | Action::Options
            | Action::Games
            | Action::Fullscreen
            | Action::Resolution
            | Action::Music
            | Action::Effects
            | Action::Shake
            | Action::Controls
            | Action::Bind(_)
            | Action::Credits
            | Action::Licences
            | Action::TurnPage
            | Action::Back
            | Action::LeaveEnding
            | Action::EnterScore
            | Action::Letter(_)
            | Action::Confirm => None,
        }
    }

    /// Asks about the row under the cursor, which is at `rect`.
    pub fn ask(&mut self, row: Row<Action<F::Action>>, rect: Option<Rect>, warning: Warning) {
        // However slow a double-click is, its second half must not find the answer that destroys.
        let y = rect.map_or(ANSWERS_AT, |rect| rect.centre().y);
        let top = if (ANSWERS_AT..ANSWERS_AT + 100.0).contains(&y) { y } else { ANSWERS_AT };
        let asked = (row, std::mem::take(&mut self.stack.top.cursor));
        self.stack.top.question = Some(Question { asked, warning, top });
        self.stack.changes.buttons = true;
    }

    /// Goes back to the screen that the question was asked on. Returns what was asked about.
    pub fn close_question(&mut self) -> Option<Action<F::Action>> {
        let (row, cursor) = self.stack.top.question.take()?.asked;
        (self.stack.top.cursor, self.stack.changes.buttons) = (cursor, true);
        Some(row.action)
    }
}
