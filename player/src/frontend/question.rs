//! Asks before anything is destroyed, with the safe answer chosen.

use super::draw::{SOFT, card, plain};
use super::flows::platformer::PlatformerAction;
use super::flows::stars::StarsAction;
use super::menu::{Action, MIDDLE, Row};
use super::party::Pick;
use super::{Frontend, Screen};
use crate::input::controls::Bindings;
use triptych_core::games::platformer::{PlatformerSettings, Role};
use triptych_core::scene::Scene;
use triptych_core::sim::simulation::Status;
use triptych_core::vec2;

/// Where the safe answer usually is. The other is a row beneath.
const ANSWERS_AT: f32 = 340.0;

/// What would be lost, and the two answers: the safe one first.
struct Warning {
    loss: &'static str,
    answers: [&'static str; 2],
}

/// It takes the place of the screen that it was asked on, until it is answered.
pub struct Question {
    /// The row that was chosen, and its index.
    asked: (Row, usize),
    warning: Warning,
    /// The middle of the safe answer.
    pub top: f32,
}

impl Question {
    pub fn rows(&self) -> Vec<Row> {
        let [keep, lose] = self.warning.answers;
        vec![Row::new(keep, Action::Back), Row::new(lose, Action::Confirm)]
    }

    pub fn draw(&self, scene: &mut Scene) {
        card(scene, &format!("{}?", self.asked.0.label), self.top - 180.0, self.top + 90.0, 480.0);
        let loss = plain(self.warning.loss, vec2(MIDDLE, self.top - 64.0), 18.0, SOFT);
        scene.add(loss.within(420.0, 56.0));
    }
}

impl Frontend {
    /// What leaving the level that is being played would lose.
    fn loss_of_run(&self) -> Option<&'static str> {
        if self.party.is_some() {
            return (self.screen == Screen::Paused).then_some("The match will end unfinished.");
        }
        let Some(campaign) = &self.campaign else {
            let is_saved =
                self.has_travels() && self.platformer_flow.progression.profile.run.is_some();
            return is_saved.then_some("The level that is saved in mid-play will be lost.");
        };
        let is_running = campaign.run.world().status() == Status::Running;
        if campaign.replay.is_some() {
            None
        } else if self.has_evenings() {
            is_running.then_some("Your sweeping of this moon will be lost.")
        } else if self.has_travels() {
            let is_hub = PlatformerSettings::of(campaign.run.level()).role == Role::Hub;
            (is_running && !is_hub).then_some("All that you have done in this level will be lost.")
        } else {
            Some("This game and its score will be lost.")
        }
    }

    /// Every action is named here, so that a new one cannot destroy without anyone deciding so.
    fn warning_for(&self, action: Action) -> Option<Warning> {
        let run = |lose| self.loss_of_run().map(|loss| Warning { loss, answers: ["Cancel", lose] });
        match action {
            Action::Platformer(PlatformerAction::Erase) => Some(Warning {
                loss: "All that this profile has won will be lost.",
                answers: ["Keep it", "Erase it"],
            }),
            Action::ResetKeys => {
                (self.settings.bindings != Bindings::default()).then_some(Warning {
                    loss: "The keys that you have chosen will be forgotten.",
                    answers: ["Keep them", "Reset them"],
                })
            }
            Action::Party(Pick::Leave) if self.hosts_guests() => Some(Warning {
                loss: "You are the host, so the game will end for everyone.",
                answers: ["Cancel", "Leave"],
            }),
            Action::Party(Pick::Leave) if self.is_online() => run("Leave").map(|warning| Warning {
                loss: "The match will go on without you, and you cannot come back to it.",
                ..warning
            }),
            // A platformer saves its level. Any other screen comes after the run has ended.
            Action::Title if self.has_travels() || self.screen != Screen::Paused => None,
            Action::Quit if self.screen != Screen::Paused => None,
            Action::Quit => run("Quit"),
            Action::Restart | Action::Stars(StarsAction::Begin) | Action::Party(Pick::Start) => {
                run("Start over")
            }
            Action::Title
            | Action::Stars(StarsAction::Prepare | StarsAction::Select)
            | Action::Platformer(PlatformerAction::ToHub | PlatformerAction::Level(_))
            | Action::Party(Pick::Lobby | Pick::Leave) => run("Leave"),
            Action::Pick(_)
            | Action::Play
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
            | Action::Page
            | Action::Back
            | Action::Proceed
            | Action::Confirm
            | Action::Platformer(
                PlatformerAction::Profiles | PlatformerAction::Use(_) | PlatformerAction::Levels,
            )
            | Action::Stars(
                StarsAction::Pick(_)
                | StarsAction::Broom
                | StarsAction::Skills
                | StarsAction::FreeSweep
                | StarsAction::Guidebook
                | StarsAction::Photograph
                | StarsAction::Next,
            )
            | Action::Party(
                Pick::Menu
                | Pick::Couch
                | Pick::HostForm
                | Pick::JoinForm
                | Pick::Fill(_)
                | Pick::Host
                | Pick::Join
                | Pick::Level
                | Pick::Bots
                | Pick::Colour
                | Pick::Ready,
            ) => None,
        }
    }

    /// Asks about the row under the cursor, if it would destroy something. Says whether it did.
    pub(super) fn ask_about(&mut self, row: &Row) -> bool {
        let Some(warning) = self.warning_for(row.action) else { return false };
        // However slow a double-click is, its second half must not find the answer that destroys.
        let y = self.row_rect(self.cursor).map_or(ANSWERS_AT, |rect| rect.centre().y);
        let top = if (ANSWERS_AT..ANSWERS_AT + 100.0).contains(&y) { y } else { ANSWERS_AT };
        self.question = Some(Question { asked: (row.clone(), self.cursor), warning, top });
        self.cursor = 0;
        self.guard.begin();
        true
    }

    /// Goes back to the screen that the question was asked on. Returns what was asked about.
    pub(super) fn close_question(&mut self) -> Option<Action> {
        let (row, cursor) = self.question.take()?.asked;
        self.cursor = cursor;
        self.guard.begin();
        Some(row.action)
    }
}
