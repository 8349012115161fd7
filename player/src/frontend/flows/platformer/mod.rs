//! The platformer's own flow and screens: profiles, saving in mid-level, and hubs.

pub(crate) mod cheats;
pub mod profile;
pub mod progression;

use crate::frontend::campaign::Campaign;
use crate::frontend::menu::{Action, Row};
use crate::frontend::party::Pick;
use crate::frontend::{Frontend, Screen};
use profile::{PROFILES, Profile};
use progression::{Progression, Then};
use triptych_core::games::platformer::Tuning;
use triptych_core::model::kind::Kind;
use triptych_core::sim::simulation::Status;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlatformerAction {
    Profiles,
    Use(u8),
    Erase,
    ToHub,
    Levels,
    Level(usize),
}

#[derive(Default)]
pub struct PlatformerFlow {
    pub progression: Progression,
    /// What follows the level, once it is decided.
    pub then: Option<Then>,
    hub_behind: bool,
    pub lists_levels: bool,
    /// The rows of the list that is shown: each one's label and value.
    listed: Vec<(String, String)>,
}

fn row(label: &str, trip: PlatformerAction) -> Row {
    Row::new(label, Action::Platformer(trip))
}

impl Frontend {
    /// Whether a whole platformer is being played.
    pub(crate) fn has_travels(&self) -> bool {
        self.whole_game && self.party.is_none() && self.game().tuning.kind() == Kind::Platformer
    }

    pub(crate) fn load_travels(&mut self) {
        self.platformer_flow = PlatformerFlow {
            lists_levels: self.platformer_flow.lists_levels,
            ..PlatformerFlow::default()
        };
        if self.has_travels() {
            self.platformer_flow.progression.profile =
                self.load(&Profile::file(self.settings.profile));
        }
    }

    pub(crate) fn save_profile(&mut self) {
        let profile = std::mem::take(&mut self.platformer_flow.progression.profile);
        self.platformer_flow.progression.profile =
            self.save(&Profile::file(self.settings.profile), profile);
    }

    /// Takes up the profile where another window has left it. No level may be in play.
    pub(crate) fn catch_up(&mut self) {
        let (game, file) = (&self.packages[self.chosen].game, Profile::file(self.settings.profile));
        // Progress that cannot be saved is only here, and loading would lose it.
        if self.has_travels()
            && self.saves.save(game, &file, &mut self.platformer_flow.progression.profile).is_ok()
        {
            self.platformer_flow.progression.profile = self.load(&file);
        }
    }

    /// Saves a level that is being played, exactly. Call it before the program ends.
    pub fn suspend(&mut self) {
        // After a failure to enter a level, the run is still of the one that was left.
        let is_there = self.level_file() == Some(&self.platformer_flow.progression.profile.at);
        let running = self.run().filter(|run| {
            self.has_travels() && is_there && run.world().status() == Status::Running
        });
        if let Some((lives, replay)) = running.map(|run| (run.world().lives(), run.so_far())) {
            let profile = &mut self.platformer_flow.progression.profile;
            (profile.lives, profile.run) = (lives, replay);
            self.save_profile();
        }
    }

    /// Enters the level that the profile is in, where it was left.
    pub(crate) fn travel(&mut self) {
        let (package, progression) =
            (&self.packages[self.chosen], &mut self.platformer_flow.progression);
        let (at, saved) = (progression.profile.at.clone(), progression.profile.run.take());
        let (file, level, setup) = match progression.begin(package, &self.setup) {
            Ok(begun) => begun,
            Err(error) => {
                // So that the hero is not shut in a level that cannot be read.
                if let Some(hub) = progression.hub(package) {
                    progression.go_to(package, &hub);
                }
                return self.play(Err(error));
            }
        };
        let resumed = saved
            .as_ref()
            .filter(|_| file == at)
            .and_then(|saved| Campaign::resumed(package, &file, &level, saved));
        (self.platformer_flow.hub_behind, self.platformer_flow.then) =
            (progression.hub(package).is_some(), None);
        match (resumed, saved) {
            (Some(campaign), Some(saved)) => {
                for cheat in progression.profile.cheats.since(&saved) {
                    self.held.cheat(cheat);
                }
                progression.profile.run = Some(saved);
                self.play(Ok(campaign));
                self.show(Screen::Paused);
            }
            (_, saved) => {
                self.play(Ok(Campaign::of(package, &file, level, setup)));
                self.save_profile();
                if saved.is_some() {
                    self.say("This level has changed since it was saved, so it begins again. All else is kept.".into());
                }
            }
        }
    }

    /// The outcome is saved at once, so that quitting while it is shown loses nothing.
    pub(crate) fn end_trip(&mut self) {
        let Some(Campaign { run, .. }) = &self.campaign else { return };
        let is_over = run.is_over();
        if self.platformer_flow.then.is_none() {
            let (package, progression) =
                (&self.packages[self.chosen], &mut self.platformer_flow.progression);
            self.platformer_flow.then =
                Some(progression.conclude(package, run.level(), run.world()));
            self.save_profile();
        }
        match self.platformer_flow.then.filter(|_| is_over) {
            Some(Then::Level) => self.travel(),
            Some(Then::Ending { .. }) => self.fade_to(Screen::Ending),
            Some(Then::GameOver) => self.ask_name(),
            None => {}
        }
    }

    pub(crate) fn ending(&self) -> String {
        let (ending, special) =
            (&self.game().about.ending, &Tuning::of(&self.game().tuning).special_ending);
        match self.platformer_flow.then {
            Some(Then::Ending { special: true }) => format!("{ending}\n\n{special}"),
            _ => ending.to_string(),
        }
    }

    /// Leaves the level for this one, or for its own beginning, with the lives that are left.
    pub(crate) fn leave_for(&mut self, file: Option<triptych_core::SmolStr>) {
        let undecided = self.campaign.as_ref().filter(|_| self.platformer_flow.then.is_none());
        let lives = undecided.map(|campaign| campaign.run.world().lives());
        let progression = &mut self.platformer_flow.progression;
        if let Some(Campaign { run, .. }) = undecided {
            progression.note_treasure(run.level(), run.world());
        }
        (progression.profile.lives, progression.profile.run) =
            (lives.unwrap_or(progression.profile.lives), None);
        if let Some(file) = file {
            progression.go_to(&self.packages[self.chosen], &file);
        }
        self.travel();
    }

    fn describe(&mut self, profile: &Profile) -> String {
        let missions = self.platformer_flow.progression.missions(&self.packages[self.chosen]);
        let won = missions.iter().filter(|file| profile.won.contains_key(*file)).count();
        let found = self.game().levels.iter().map(|file| profile.treasure_in(file));
        let treasure = found.fold(0, u32::saturating_add);
        let plural = if treasure == 1 { "" } else { "s" };
        match profile.is_begun() {
            true => format!("{won} of {} won, {treasure} treasure{plural}", missions.len()),
            false => "New".into(),
        }
    }

    pub(crate) fn take_trip(&mut self, trip: PlatformerAction) {
        match trip {
            PlatformerAction::Profiles => {
                self.show(Screen::Profiles);
                let line = |slot| {
                    let game = &self.packages[self.chosen].game;
                    let profile = self.saves.peek(game, &Profile::file(slot));
                    let value = profile.map(|profile| self.describe(&profile));
                    (format!("Profile {}", slot + 1), self.tell(value))
                };
                self.platformer_flow.listed = (0..PROFILES).map(line).collect();
                self.cursor = (self.settings.profile % PROFILES).into();
            }
            PlatformerAction::Use(slot) => {
                self.settings.profile = slot;
                self.show(Screen::Title);
                self.load_travels();
            }
            PlatformerAction::Erase => {
                // What has been won in another window since the list was shown goes too.
                self.catch_up();
                self.platformer_flow.progression.profile = Profile::default();
                self.save_profile();
                self.take_trip(PlatformerAction::Profiles);
            }
            PlatformerAction::ToHub => {
                let hub = self.platformer_flow.progression.hub(&self.packages[self.chosen]);
                self.leave_for(hub);
            }
            PlatformerAction::Levels => {
                let (package, progression) =
                    (&self.packages[self.chosen], &mut self.platformer_flow.progression);
                let line = |file: &triptych_core::SmolStr| {
                    let name =
                        progression.summary(package, file).map_or(file.clone(), |own| own.name);
                    (
                        name.to_string(),
                        if progression.profile.won.contains_key(file) { "★" } else { "" }
                            .to_owned(),
                    )
                };
                self.platformer_flow.listed = package.game.levels.iter().map(line).collect();
                self.show(Screen::Levels);
            }
            PlatformerAction::Level(index) => {
                self.leave_for(self.game().levels.get(index).cloned())
            }
        }
    }

    pub(crate) fn travel_rows(&self) -> Option<Vec<Row>> {
        let (platformer_flow, number) =
            (&self.platformer_flow, self.settings.profile % PROFILES + 1);
        let listed = |trip: fn(usize) -> PlatformerAction| {
            platformer_flow
                .listed
                .iter()
                .enumerate()
                .map(move |(index, (label, value))| row(label, trip(index)).showing(value))
        };
        let back = Row::new("Back", Action::Back);
        let levels =
            platformer_flow.lists_levels.then(|| row("All levels", PlatformerAction::Levels));
        Some(match self.screen {
            _ if !self.has_travels() => return None,
            Screen::Title => {
                let play = if platformer_flow.progression.profile.is_begun() {
                    "Continue"
                } else {
                    "Play"
                };
                let first = [
                    Row::new(play, Action::Play),
                    Row::new("With friends", Action::Party(Pick::Menu)),
                ];
                let profile = row(&format!("Profile {number}"), PlatformerAction::Profiles);
                self.title_rows(first.into_iter().chain(levels).chain([profile]))
            }
            Screen::Paused => {
                let undecided = platformer_flow.then.is_none();
                let restart = Row::new("Restart level", Action::Restart).only_if(undecided);
                let hub = row("Back to the hub", PlatformerAction::ToHub).only_if(undecided);
                let mut rows = vec![Row::new("Continue", Action::Continue), restart];
                rows.extend(platformer_flow.hub_behind.then_some(hub).into_iter().chain(levels));
                rows.extend([
                    Row::new("Options", Action::Options),
                    Row::new("Save and leave", Action::Title),
                ]);
                rows
            }
            Screen::Profiles => {
                let erase = row(&format!("Erase profile {number}"), PlatformerAction::Erase)
                    .only_if(platformer_flow.progression.profile.is_begun());
                listed(|slot| PlatformerAction::Use(slot as u8)).chain([erase, back]).collect()
            }
            Screen::Levels => listed(PlatformerAction::Level).chain([back]).collect(),
            _ => return None,
        })
    }
}
