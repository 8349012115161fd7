//! The platformer's flow: profiles, saving in mid-level, and hubs. A level that is played alone
//! has none of these, and goes as a plain campaign does.

mod cheats;
mod pages;
pub mod profile;
pub mod progression;
mod travel;

use crate::frontend::context::Context;
use crate::frontend::flow::Flow;
use crate::frontend::menu::{Action, Menu, Row, Rows};
use crate::frontend::party::Pick;
use crate::frontend::play;
use crate::frontend::question::Warning;
use crate::frontend::stack::{Place, Stack};
use crate::logging::OrLog;
use pages::Page;
use profile::{PROFILES, Profile};
use progression::{Progression, Then};
use triptych_core::SmolStr;
use triptych_core::games::platformer::{DASH_BUTTON, Tuning};
use triptych_core::model::level::Role;
use triptych_core::model::title_screen::TitleAction;
use triptych_core::sim::button::Button;
use triptych_core::sim::cheat::Cheat;
use triptych_core::sim::simulation::Status;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::frontend) enum PlatformerAction {
    Profiles,
    UseProfile(u8),
    EraseProfile,
    /// The level again, with what the player came into it with.
    Restart,
    ToHub,
    Levels,
    Level(usize),
}

#[derive(Default)]
pub(in crate::frontend) struct PlatformerFlow {
    pub progression: Progression,
    /// What follows the level, once it is decided.
    then: Option<Then>,
    hub_behind: bool,
}

fn row(label: &str, action: PlatformerAction) -> Row<Action<PlatformerAction>> {
    Row::new(label, Action::Flow(action))
}

fn levels_row(cx: &Context) -> Option<Row<Action<PlatformerAction>>> {
    cx.switches.lists_levels.then(|| row("All levels", PlatformerAction::Levels))
}

/// As the player counts it.
fn profile_number(cx: &Context) -> u8 {
    cx.settings.profile % PROFILES + 1
}

impl PlatformerFlow {
    fn save_profile(&mut self, cx: &mut Context) {
        if cx.whole_game {
            cx.save(&Profile::file(cx.settings.profile), &mut self.progression.profile);
        }
    }
}

impl Flow for PlatformerFlow {
    type Page = Page;
    type Action = PlatformerAction;

    const TITLE_NEEDS_PANEL: bool = true;

    fn controls(cx: &Context) -> String {
        let [left, right, jump, action] =
            [Button::LEFT, Button::RIGHT, Button::JUMP, Button::ACTION]
                .map(|button| cx.key_for(button));
        let hero = cx.game().tuning.get().map(|tuning: &Tuning| &tuning.hero);
        let extras = [
            (hero.is_some_and(|hero| hero.dash), DASH_BUTTON, "dash"),
            (hero.is_some_and(|hero| hero.melee || hero.weapon.is_some()), Button::SHOOT, "attack"),
        ];
        let extras = extras.into_iter().filter(|(has, ..)| *has);
        let extras: String = extras
            .map(|(_, button, verb)| format!("{}  {verb}      ", cx.key_for(button)))
            .collect();
        format!(
            "{left} {right}  run      {jump}  jump      {extras}{action}  action      {}  pause",
            cx.device.pause_label()
        )
    }

    fn menu(&self, page: &Page, _: usize, cx: &Context) -> Menu<Action<PlatformerAction>> {
        page.menu(self.has_begun(), cx)
    }

    fn perform(
        &mut self,
        action: PlatformerAction,
        _: i32,
        stack: &mut Stack<Self>,
        cx: &mut Context,
    ) {
        match action {
            PlatformerAction::Profiles => self.show_profiles(stack, cx),
            PlatformerAction::UseProfile(slot) => {
                (*self, cx.settings.profile) = (Self::default(), slot);
                self.load(cx);
                stack.return_to_title();
            }
            PlatformerAction::EraseProfile => {
                // What has been won in another window since the list was shown goes too.
                self.catch_up(cx);
                self.progression.profile = Profile::default();
                self.save_profile(cx);
                self.show_profiles(stack, cx);
            }
            PlatformerAction::Restart if cx.whole_game => self.leave_for(None, stack, cx),
            PlatformerAction::Restart => {
                if let Some(lone) = &cx.campaign {
                    play::enter(lone.again(&cx.package), stack, cx);
                }
            }
            PlatformerAction::ToHub => {
                let hub = self.progression.hub(&cx.package);
                self.leave_for(hub, stack, cx);
            }
            PlatformerAction::Levels => stack.push(Place::Page(self.levels_page(cx))),
            PlatformerAction::Level(index) => {
                self.leave_for(cx.game().levels.get(index).cloned(), stack, cx)
            }
        }
    }

    fn warning(&self, action: PlatformerAction, cx: &Context) -> Option<Warning> {
        match action {
            PlatformerAction::EraseProfile => Some(Warning {
                loss: "All that this profile has won will be lost.",
                answers: ["Keep it", "Erase it"],
            }),
            PlatformerAction::Restart => Warning::of(self.loss_of_level(cx), "Start over"),
            PlatformerAction::ToHub | PlatformerAction::Level(_) => {
                Warning::of(self.loss_of_level(cx), "Leave")
            }
            PlatformerAction::Profiles
            | PlatformerAction::UseProfile(_)
            | PlatformerAction::Levels => None,
        }
    }

    fn load(&mut self, cx: &mut Context) {
        self.progression.profile = cx.load(&Profile::file(cx.settings.profile));
    }

    fn catch_up(&mut self, cx: &mut Context) {
        let file = Profile::file(cx.settings.profile);
        // Progress that cannot be saved is only here, and loading would lose it.
        if cx.whole_game
            && cx
                .saves
                .save(&cx.package.game, &file, &mut self.progression.profile)
                .or_warn("the profile was not saved")
                .is_some()
        {
            self.load(cx);
        }
    }

    fn has_begun(&self) -> bool {
        self.progression.profile.is_begun()
    }

    fn title_rows(&self, cx: &Context) -> Rows<PlatformerAction> {
        if !cx.whole_game {
            return vec![Row::new("Play", Action::Play)];
        }
        let mut rows = vec![
            Row::new(if self.has_begun() { "Continue" } else { "Play" }, Action::Play),
            Row::new("With friends", Action::Party(Pick::Menu)),
        ];
        rows.extend(levels_row(cx));
        rows.push(row(&format!("Profile {}", profile_number(cx)), PlatformerAction::Profiles));
        rows
    }

    fn title_action(action: PlatformerAction) -> Option<TitleAction> {
        (action == PlatformerAction::Profiles).then_some(TitleAction::Profiles)
    }

    fn pause_menu(&self, cx: &Context) -> Menu<Action<PlatformerAction>> {
        let undecided = self.then.is_none();
        let restart = row("Restart level", PlatformerAction::Restart).only_if(undecided);
        let mut rows = vec![Row::new("Continue", Action::Continue), restart];
        if !cx.whole_game {
            return play::pause_menu(rows);
        }
        let hub = row("Back to the hub", PlatformerAction::ToHub).only_if(undecided);
        rows.extend(self.hub_behind.then_some(hub).into_iter().chain(levels_row(cx)));
        rows.extend([
            Row::new("Options", Action::Options),
            Row::new("Save and leave", Action::Title),
        ]);
        Menu::paused("Paused", rows)
    }

    fn start(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        if cx.whole_game { self.enter_level(stack, cx) } else { play::start(stack, cx) }
    }

    fn level_decided(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        if cx.whole_game { self.conclude_level(stack, cx) } else { play::go_on(stack, cx) }
    }

    fn ending(&self, cx: &Context) -> String {
        let ending = &cx.game().about.ending;
        match cx.game().tuning.get::<Tuning>() {
            Some(tuning) if self.then == Some(Then::Ending { special: true }) => {
                format!("{ending}\n\n{}", tuning.special_ending)
            }
            _ => ending.to_string(),
        }
    }

    fn loss_on_leaving(&self, cx: &Context) -> Option<&'static str> {
        play::loss(cx).filter(|_| !cx.whole_game)
    }

    /// Saves the level that is being played, exactly.
    fn suspend(&mut self, cx: &mut Context) {
        let profile = &mut self.progression.profile;
        // After a failure to enter a level, the run is still of the one that was left.
        let is_there = cx.whole_game && cx.level_file() == Some(&profile.at);
        if let Some(run) =
            cx.run().filter(|run| is_there && run.world().status() == Status::Running)
        {
            (profile.lives, profile.run) = (run.world().lives(), run.so_far());
            self.save_profile(cx);
        }
    }

    /// From here on, this window's place in the game is newer than any other's.
    fn resume(&mut self, cx: &mut Context) {
        self.save_profile(cx);
    }

    fn cheat(&mut self, cheat: Cheat, stack: &Stack<Self>, cx: &mut Context) {
        self.apply_cheat(cheat, stack, cx);
    }

    /// Arenas and then missions. A lone level is played whatever it is.
    fn party_levels(&mut self, cx: &Context) -> Vec<SmolStr> {
        let mut levels = cx.game().levels.clone();
        if levels.len() > 1 {
            let mut role = |file: &SmolStr| Some(self.progression.summary(&cx.package, file)?.role);
            levels.retain(|file| role(file).is_some_and(|role| role != Role::Hub));
            levels.sort_by_cached_key(|file| role(file) != Some(Role::Arena));
        }
        levels
    }
}
