//! The platformer's own pages: the profiles, and the list of all levels.

use super::profile::{PROFILES, Profile};
use super::{PlatformerAction, PlatformerFlow, profile_number, row};
use crate::frontend::context::Context;
use crate::frontend::menu::{Action, Backdrop, Column, Menu, Row, Rows};
use crate::frontend::stack::{Place, Stack};
use triptych_core::SmolStr;

/// Each holds its list, which takes reading files to make.
pub(in crate::frontend) enum Page {
    Profiles(Rows<PlatformerAction>),
    Levels(Rows<PlatformerAction>),
}

impl Page {
    pub(super) fn menu(&self, has_begun: bool, cx: &Context) -> Menu<Action<PlatformerAction>> {
        let back = Row::new("Back", Action::Back);
        match self {
            Self::Profiles(profiles) => {
                let label = format!("Erase profile {}", profile_number(cx));
                let erase = row(&label, PlatformerAction::EraseProfile).only_if(has_begun);
                Menu::new(
                    profiles.iter().cloned().chain([erase, back]),
                    Column::centred(244.0, 500.0),
                )
                .on_card("Profiles", 140.0, 466.0, 550.0)
            }
            Self::Levels(levels) => {
                Menu::new(levels.iter().cloned().chain([back]), Column::centred(150.0, 400.0))
                    .on_card("All levels", 50.0, 548.0, 450.0)
                    .over(Backdrop::Level)
            }
        }
    }
}

impl PlatformerFlow {
    pub(super) fn show_profiles(&mut self, stack: &mut Stack<Self>, cx: &mut Context) {
        let line = |slot| {
            let profile = cx.saves.peek(&cx.package.game, &Profile::file(slot));
            let summary = profile.map(|profile| self.describe(&profile, cx));
            row(&format!("Profile {}", slot + 1), PlatformerAction::UseProfile(slot))
                .showing(cx.tell(summary))
        };
        stack.open(Place::Page(Page::Profiles((0..PROFILES).map(line).collect())));
        stack.top.cursor = (cx.settings.profile % PROFILES).into();
    }

    fn describe(&mut self, profile: &Profile, cx: &Context) -> String {
        if !profile.is_begun() {
            return "New".into();
        }
        let missions = self.progression.missions(&cx.package);
        let won = missions.iter().filter(|file| profile.won.contains_key(*file)).count();
        let found = cx.game().levels.iter().map(|file| profile.treasure_in(file));
        let treasure = found.fold(0, u32::saturating_add);
        let plural = if treasure == 1 { "" } else { "s" };
        format!("{won} of {} won, {treasure} treasure{plural}", missions.len())
    }

    pub(super) fn levels_page(&mut self, cx: &Context) -> Page {
        let line = |(index, file): (usize, &SmolStr)| {
            let summary = self.progression.summary(&cx.package, file);
            let mark = if self.progression.profile.won.contains_key(file) { "★" } else { "" };
            let name = summary.as_ref().map_or(file, |summary| &summary.name);
            row(name, PlatformerAction::Level(index)).showing(mark)
        };
        Page::Levels(cx.game().levels.iter().enumerate().map(line).collect())
    }
}
