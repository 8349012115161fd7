//! The screens, the rows that each offers, and where those rows are.

use super::Shell;
use super::evenings::{Deed, Page};
use super::party::Pick;
use crate::controls::key_label;
use triptych_core::input::Button;
use triptych_core::math::Rect;
use triptych_core::{SmolStr, Vec2, vec2};

/// Menus are laid out on an area of this size.
pub const AREA: Vec2 = vec2(800.0, 600.0);

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Chooser,
    Title,
    Story,
    Playing,
    Paused,
    Options,
    /// Perhaps waiting for the key to give to a button.
    Controls(Option<Button>),
    Credits,
    Licences {
        page: usize,
    },
    Ending,
    /// The name is `offered` until a key replaces it.
    NameEntry {
        name: String,
        offered: bool,
    },
    /// With the row that was just earned.
    Scores(Option<usize>),
    Failure(String),
    Evening(Page),
    Profiles,
    /// Asks before a profile is erased.
    Erase,
    Levels,
    Party(super::PartyPage),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Pick(usize),
    Play,
    Continue,
    Options,
    Title,
    Games,
    Quit,
    Fullscreen,
    Resolution,
    Music,
    Effects,
    Shake,
    Controls,
    Bind(Button),
    ResetKeys,
    Credits,
    Licences,
    Page,
    Back,
    /// The level again, with what he came into it with.
    Restart,
    /// On from a story, an ending or a name.
    Proceed,
    Deed(Deed),
    Trip(super::travels::Trip),
    Party(Pick),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: SmolStr,
    pub value: Option<String>,
    pub enabled: bool,
    pub action: Action,
}

impl Row {
    pub(super) fn new(label: &str, action: Action) -> Self {
        Self { label: label.into(), value: None, enabled: true, action }
    }

    pub(super) fn showing(self, value: impl Into<String>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    pub(super) fn only_if(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Whether Left and Right change it.
    pub fn adjusts(&self) -> bool {
        use Action::{Effects, Fullscreen, Music, Resolution, Shake};
        matches!(
            self.action,
            Fullscreen
                | Resolution
                | Music
                | Effects
                | Shake
                | Action::Page
                | Action::Party(Pick::Level | Pick::Bots | Pick::Colour)
                | Action::Deed(Deed::Broom | Deed::Skills)
        )
    }
}

/// The index that is `step` on from this one, going round among `count`.
pub fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

impl Shell {
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = self.all_rows();
        // A page cannot close or resize itself.
        rows.retain(|row| {
            !(crate::IN_A_BROWSER && matches!(row.action, Action::Quit | Action::Resolution))
        });
        rows
    }

    fn all_rows(&self) -> Vec<Row> {
        if let Some(rows) =
            self.party_rows().or_else(|| self.evening_rows()).or_else(|| self.travel_rows())
        {
            return rows;
        }
        let settings = &self.settings;
        let on_off = |on: bool| if on { "On" } else { "Off" };
        let back = Row::new("Back", Action::Back);
        match &self.screen {
            Screen::Playing
            | Screen::Evening(_)
            | Screen::Profiles
            | Screen::Erase
            | Screen::Party(_)
            | Screen::Levels => Vec::new(),
            Screen::Chooser => {
                let games = self.packages.iter().enumerate();
                let games = games.map(|(index, package)| {
                    Row::new(&package.game.about.title, Action::Pick(index))
                });
                games.chain([Row::new("Quit", Action::Quit)]).collect()
            }
            Screen::Title | Screen::Paused => {
                let paused = self.screen == Screen::Paused;
                let way_out = match (paused, self.packages.len()) {
                    (true, _) => Some(Row::new("Back to title", Action::Title)),
                    (false, 1) => None,
                    (false, _) => Some(Row::new("Other games", Action::Games)),
                };
                let restarts =
                    paused && self.game().tuning.kind() == triptych_core::game::Kind::Platformer;
                let first = [
                    if restarts {
                        Row::new("Continue", Action::Continue)
                    } else {
                        Row::new("Play", Action::Play).only_if(!paused)
                    },
                    if restarts {
                        Row::new("Restart level", Action::Restart)
                    } else {
                        Row::new("Continue", Action::Continue).only_if(paused)
                    },
                    Row::new("Options", Action::Options),
                ];
                first.into_iter().chain(way_out).chain([Row::new("Quit", Action::Quit)]).collect()
            }
            Screen::Options => vec![
                Row::new("Fullscreen", Action::Fullscreen).showing(on_off(settings.fullscreen)),
                Row::new("Resolution", Action::Resolution)
                    .showing(format!("{} × {}", settings.resolution[0], settings.resolution[1]))
                    .only_if(!settings.fullscreen),
                Row::new("Music", Action::Music).showing(format!("{}%", settings.music)),
                Row::new("Effects", Action::Effects).showing(format!("{}%", settings.effects)),
                Row::new("Shake and flashes", Action::Shake)
                    .showing(on_off(settings.shake_and_flash)),
                Row::new("Controls", Action::Controls),
                Row::new("Credits", Action::Credits),
                back,
            ],
            Screen::Controls(waiting) => {
                let row = |button: Button| {
                    let keys: Vec<_> =
                        settings.bindings.keys(button).iter().map(|key| key_label(key)).collect();
                    let keys = if *waiting == Some(button) {
                        "Press a key…".into()
                    } else {
                        keys.join("   ")
                    };
                    Row::new(&format!("{button:?}"), Action::Bind(button)).showing(keys)
                };
                self.game()
                    .tuning
                    .kind()
                    .buttons()
                    .iter()
                    .copied()
                    .map(row)
                    .chain([Row::new("Reset", Action::ResetKeys), back])
                    .collect()
            }
            Screen::Credits => vec![Row::new("Licences", Action::Licences), back],
            Screen::Licences { page } => {
                vec![
                    Row::new("Page", Action::Page).showing(format!(
                        "{} of {}",
                        page + 1,
                        super::look::licence_pages()
                    )),
                    back,
                ]
            }
            Screen::Story => vec![Row::new("Begin", Action::Proceed)],
            Screen::Ending => vec![Row::new("Continue", Action::Proceed)],
            Screen::NameEntry { .. } => vec![Row::new("OK", Action::Proceed)],
            Screen::Scores(_) | Screen::Failure(_) => {
                vec![Row::new("Back to title", Action::Title)]
            }
        }
    }

    /// Where a row is within [`AREA`]. A long list scrolls with the cursor.
    pub(super) fn row_rect(&self, index: usize) -> Option<Rect> {
        const MOST_SHOWN: usize = 9;
        if let Some(rect) = self.party_rect(index).or_else(|| self.evening_rect(index)) {
            return Some(rect).filter(|rect| rect.size() != Vec2::ZERO);
        }
        let (top, width) = match self.screen {
            Screen::Title => (if self.packages.len() == 1 { 196.0 } else { 180.0 }, 230.0),
            Screen::Paused => (314.0 - 22.0 * (self.rows().len() - 1) as f32, 280.0),
            Screen::Profiles => (244.0, 500.0),
            Screen::Erase => (340.0, 260.0),
            Screen::Levels => (150.0, 400.0),
            Screen::Chooser => (156.0, 300.0),
            Screen::Options => (178.0, 470.0),
            Screen::Controls(_) => (324.0 - 22.0 * (self.rows().len() - 1) as f32, 470.0),
            Screen::Credits => (470.0, 260.0),
            Screen::Licences { .. } => (518.0, 340.0),
            _ => (490.0, 260.0),
        };
        let place = index
            .checked_sub((self.cursor + 1).saturating_sub(MOST_SHOWN))
            .filter(|place| *place < MOST_SHOWN)?;
        Some(Rect::centred(vec2(AREA.x / 2.0, top + 44.0 * place as f32), vec2(width, 40.0)))
    }
}
