//! The screens, the rows that each offers, and where those rows are.

use super::flows::stars::{Page, StarsAction};
use super::party::Pick;
use super::question::Question;
use super::{Frontend, PartyPage};
use crate::input::controls::key_label;
use triptych_core::base::math::Rect;
use triptych_core::model::kind::Kind;
use triptych_core::sim::input::Button;
use triptych_core::{SmolStr, Vec2, vec2};

/// Menus are laid out on an area of this size.
pub const AREA: Vec2 = vec2(800.0, 600.0);
pub const MIDDLE: f32 = AREA.x / 2.0;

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
    Levels,
    Party(PartyPage),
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
    /// The level again, with what the player came into it with.
    Restart,
    /// On from a story, an ending or a name.
    Proceed,
    /// Yes to the question that is being asked.
    Confirm,
    Stars(StarsAction),
    Platformer(super::flows::platformer::PlatformerAction),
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
                | Action::Stars(StarsAction::Broom | StarsAction::Skills)
        )
    }
}

/// The index that is `step` on from this one, going round among `count`.
pub fn cycled(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

impl Frontend {
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = self.all_rows();
        // A page cannot close or resize itself.
        rows.retain(|row| {
            !(crate::IN_A_BROWSER && matches!(row.action, Action::Quit | Action::Resolution))
        });
        rows
    }

    fn all_rows(&self) -> Vec<Row> {
        let asked = self.question.as_ref().map(Question::rows);
        if let Some(rows) = asked
            .or_else(|| self.party_rows())
            .or_else(|| self.evening_rows())
            .or_else(|| self.travel_rows())
        {
            return rows;
        }
        let settings = &self.settings;
        let on_off = |on: bool| if on { "On" } else { "Off" };
        let back = Row::new("Back", Action::Back);
        let (play, resume) =
            (Row::new("Play", Action::Play), Row::new("Continue", Action::Continue));
        match &self.screen {
            Screen::Playing
            | Screen::Evening(_)
            | Screen::Profiles
            | Screen::Party(_)
            | Screen::Levels => Vec::new(),
            Screen::Chooser => {
                let games = self.packages.iter().enumerate();
                let games = games.map(|(index, package)| {
                    Row::new(&package.game.about.title, Action::Pick(index))
                });
                games.chain([Row::new("Quit", Action::Quit)]).collect()
            }
            Screen::Title => self.title_rows([play, resume.only_if(false)]),
            Screen::Paused => {
                let first = match self.game().tuning.kind() {
                    Kind::Platformer => [resume, Row::new("Restart level", Action::Restart)],
                    Kind::Shooter | Kind::Stars => [play.only_if(false), resume],
                };
                let rest = [
                    Row::new("Options", Action::Options),
                    Row::new("Back to title", Action::Title),
                    Row::new("Quit", Action::Quit),
                ];
                first.into_iter().chain(rest).collect()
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
                        super::draw::licence_pages()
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

    /// A game's own rows on its title, and then those that all games have.
    pub(super) fn title_rows(&self, own: impl IntoIterator<Item = Row>) -> Vec<Row> {
        let games = (self.packages.len() > 1).then(|| Row::new("Other games", Action::Games));
        let (options, quit) =
            (Row::new("Options", Action::Options), Row::new("Quit", Action::Quit));
        own.into_iter().chain([options]).chain(games).chain([quit]).collect()
    }

    /// Where a row is within [`AREA`], unless it is out of sight. A long list scrolls with the cursor.
    pub(super) fn row_rect(&self, index: usize) -> Option<Rect> {
        const MOST_SHOWN: usize = 9;
        let last = || (self.rows().len() - 1) as f32;
        let stars_paused = self.screen == Screen::Paused && self.has_evenings();
        let (x, top, width) = match &self.screen {
            _ if let Some(question) = &self.question => (MIDDLE, question.top, 260.0),
            Screen::Title => (MIDDLE, if self.packages.len() == 1 { 196.0 } else { 180.0 }, 230.0),
            Screen::Paused if stars_paused => (MIDDLE, 184.0, 280.0),
            Screen::Paused => (MIDDLE, 314.0 - 22.0 * last(), 280.0),
            Screen::Profiles => (MIDDLE, 244.0, 500.0),
            Screen::Levels => (MIDDLE, 150.0, 400.0),
            Screen::Chooser => (MIDDLE, 156.0, 300.0),
            Screen::Options => (MIDDLE, 178.0, 470.0),
            Screen::Controls(_) => (MIDDLE, 324.0 - 22.0 * last(), 470.0),
            Screen::Credits => (MIDDLE, 470.0, 260.0),
            Screen::Licences { .. } => (MIDDLE, 518.0, 340.0),
            Screen::Evening(Page::Select) => return self.card_rect(index),
            Screen::Evening(Page::Prepare) => (216.0, 436.0, 370.0),
            Screen::Evening(Page::Guidebook) => (MIDDLE, 566.0, 200.0),
            Screen::Evening(Page::Evaluation(_)) => (626.0, 262.0, 270.0),
            Screen::Party(PartyPage::Menu) => (MIDDLE, 262.0, 320.0),
            Screen::Party(PartyPage::Host | PartyPage::Join) => (MIDDLE, 218.0, 500.0),
            Screen::Party(PartyPage::Lobby) if last() > 0.0 => (590.0, 140.0, 340.0),
            Screen::Party(PartyPage::Results) => (MIDDLE, 546.0 - 44.0 * last(), 320.0),
            Screen::Party(_) => (MIDDLE, 420.0, 260.0),
            _ => (MIDDLE, 490.0, 260.0),
        };
        let pitch =
            if stars_paused || matches!(self.screen, Screen::Evening(_)) { 42.0 } else { 44.0 };
        let place = index
            .checked_sub((self.cursor + 1).saturating_sub(MOST_SHOWN))
            .filter(|place| *place < MOST_SHOWN)?;
        Some(Rect::centred(vec2(x, top + pitch * place as f32), vec2(width, pitch - 4.0)))
    }
}
