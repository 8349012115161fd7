//! Entering and leaving levels, with the profile saved at each step.

use super::PlatformerFlow;
use super::progression::Then;
use crate::frontend::campaign::Campaign;
use crate::frontend::context::Context;
use crate::frontend::play;
use crate::frontend::scores;
use crate::frontend::stack::{Screen, Stack};
use triptych_core::SmolStr;
use triptych_core::model::level::Role;
use triptych_core::sim::simulation::Status;

impl PlatformerFlow {
    /// Enters the level that the profile is in, where it was left.
    pub(super) fn enter_level(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        // Each visit has its own luck. A seed of 0, which the solver's runs have, stays 0.
        cx.setup.seed = cx.setup.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (package, progression) = (&cx.package, &mut self.progression);
        let (at, saved) = (progression.profile.at.clone(), progression.profile.run.take());
        let (file, level, setup) = match progression.begin(package, &cx.setup) {
            Ok(begun) => begun,
            Err(error) => {
                // So that the hero is not shut in a level that cannot be read.
                if let Some(hub) = progression.hub(package) {
                    progression.go_to(package, &hub);
                }
                return play::enter(Err(error), stack, cx);
            }
        };
        let resumed = saved
            .as_ref()
            .filter(|_| file == at)
            .and_then(|saved| Campaign::resumed(package, &file, &level, saved));
        (self.hub_behind, self.then) = (progression.hub(package).is_some(), None);
        match (resumed, saved) {
            (Some(resumed), Some(saved)) => {
                for cheat in progression.profile.cheats.since(&saved) {
                    cx.held.cheat(cheat);
                }
                progression.profile.run = Some(saved);
                play::enter(Ok(resumed), stack, cx);
                stack.push(Screen::Paused);
            }
            (_, saved) => {
                play::enter(Ok(Campaign::of(package, &file, level, setup)), stack, cx);
                self.save_profile(cx);
                if saved.is_some() {
                    cx.say("This level has changed since it was saved, so it begins again. All else is kept.".into());
                }
            }
        }
    }

    /// The outcome is saved at once, so that quitting while it is shown loses nothing.
    pub(super) fn conclude_level(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        let Some(run) = cx.run() else { return };
        let is_over = run.is_over();
        if self.then.is_none() {
            self.then = Some(self.progression.conclude(&cx.package, run.level(), run.world()));
            self.save_profile(cx);
        }
        match self.then.filter(|_| is_over) {
            Some(Then::Level) => self.enter_level(stack, cx),
            Some(Then::Ending { .. }) => stack.fade_to(Screen::Ending),
            Some(Then::GameOver) => scores::ask_name(stack, cx),
            None => {}
        }
    }

    /// Leaves the level for this one, or for its own beginning, with the lives that are left.
    pub(in crate::frontend) fn leave_for(
        &mut self,
        file: Option<SmolStr>,
        stack: &mut Stack<Self>,
        cx: &mut Context,
    ) {
        let progression = &mut self.progression;
        if let Some(run) = cx.run().filter(|_| self.then.is_none()) {
            progression.keep(run.level(), run.world());
            progression.profile.lives = run.world().lives();
        }
        progression.profile.run = None;
        if let Some(file) = file {
            progression.go_to(&cx.package, &file);
        }
        self.enter_level(stack, cx);
    }

    /// What [`Self::leave_for`] would lose.
    pub(super) fn loss_of_level(&self, cx: &Context) -> Option<&'static str> {
        if !cx.whole_game {
            return play::loss(cx);
        }
        let Some(run) = cx.run() else {
            let is_saved = self.progression.profile.run.is_some();
            return is_saved.then_some("The level that is saved in mid-play will be lost.");
        };
        let is_hub = run.level().role() == Role::Hub;
        (run.world().status() == Status::Running && !is_hub)
            .then_some("All that you have done in this level will be lost.")
    }
}
