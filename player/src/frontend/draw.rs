//! How each screen is drawn.

use super::flows::stars::StarsAction;
use super::menu::{AREA, Action, MIDDLE, Row};
use super::party::Pick;
use super::{Frontend, Page, PartyPage, Screen};
use crate::LICENCES;
use crate::saves::TABLE_ROWS;
use std::sync::LazyLock;
use triptych_core::base::format::grouped;
use triptych_core::base::math::{Rect, wave};
use triptych_core::model::kind::Kind;
use triptych_core::scene::{Align, Color, Fit, Item, Scene, Sprite, Text, TextStyle};
use triptych_core::sim::input::Button;
use triptych_core::{Vec2, vec2};

const FADES_IN: f32 = 16.0;
pub const GREY: Color = Color::hex(0x70759b);
pub const SOFT: Color = Color::hex(0xb9bde0);

static LICENCE_PAGES: LazyLock<Vec<String>> = LazyLock::new(|| {
    const LINES_A_PAGE: usize = 32;
    LICENCES
        .lines()
        .collect::<Vec<_>>()
        .chunks(LINES_A_PAGE)
        .map(|lines| lines.join("\n"))
        .collect()
});

pub fn licence_pages() -> usize {
    LICENCE_PAGES.len().max(1)
}

/// The part of a row that shows its value, between two arrows.
pub fn value_area(row: Rect) -> Rect {
    Rect { min: vec2(row.max.x - 200.0, row.min.y), max: row.max - vec2(10.0, 0.0) }
}

pub fn plain(text: &str, at: Vec2, size: f32, color: Color) -> Text {
    Text::new(text, at, size, color).styled(TextStyle::Plain)
}

/// A sheet of dark paper with a heading.
pub fn card(scene: &mut Scene, heading: &str, top: f32, bottom: f32, width: f32) {
    let sheet = Rect::between(vec2(MIDDLE - width / 2.0, top), vec2(MIDDLE + width / 2.0, bottom));
    scene.panel(
        Rect::centred(sheet.centre() + vec2(4.0, 8.0), sheet.size()),
        28.0,
        Color::NIGHT.faded(0.5),
    );
    scene.panel(sheet.grown(Vec2::splat(3.0)), 29.0, Color::INDIGO);
    scene.panel(sheet, 26.0, Color::DUSK);
    scene.add(
        Text::new(heading, vec2(MIDDLE, top + 48.0), 38.0, Color::WHITE)
            .styled(TextStyle::Banner)
            .within(width - 50.0, 56.0),
    );
}

impl Frontend {
    pub(super) fn scene_size(&self) -> Vec2 {
        self.run()
            .filter(|_| self.shows_level())
            .map_or(self.title_size(), |run| run.level().view())
    }

    /// As tall as the menus, and as wide for that as the game is.
    fn title_size(&self) -> Vec2 {
        let view = self.game().tuning.kind().info().view.filter(|_| self.screen != Screen::Chooser);
        view.map_or(AREA, |view| view * AREA.y / view.y)
    }

    pub(super) fn key_for(&self, button: Button) -> String {
        self.settings.bindings.label(button)
    }

    fn shows_level(&self) -> bool {
        use Screen::*;
        matches!(
            self.screen,
            Playing
                | Paused
                | Levels
                | Options
                | Controls(_)
                | Credits
                | Licences { .. }
                | Evening(Page::Guidebook)
                | Party(PartyPage::Results)
        )
    }

    pub fn scene(&self) -> Scene {
        let mut scene = match self.run().filter(|_| self.shows_level()) {
            Some(run) => run.scene(&self.settings),
            None => self.backdrop(),
        };
        let whole = Rect::of_size(scene.size);
        if self.shows_level() && self.screen != Screen::Playing {
            scene.panel(whole, 0.0, Color::NIGHT.faded(0.55));
        }
        scene.add(Item::Inset { size: AREA, into: whole });
        self.draw_screen(&mut scene);
        for (index, row) in self.rows().iter().enumerate() {
            self.draw_row(index, row, &mut scene);
        }
        if let Some(notice) = &self.notice {
            scene.panel(
                Rect::centred(vec2(MIDDLE, 572.0), vec2(780.0, 44.0)),
                12.0,
                Color::NIGHT.faded(0.9),
            );
            scene.add(plain(notice, vec2(MIDDLE, 572.0), 14.0, Color::GOLD).within(760.0, 40.0));
        }
        if self.faded_for < FADES_IN {
            scene.add(Item::Inset { size: whole.size(), into: whole });
            scene.panel(whole, 0.0, Color::NIGHT.faded(1.0 - self.faded_for / FADES_IN));
        }
        scene
    }

    fn backdrop(&self) -> Scene {
        let mut scene = Scene::new(self.title_size(), self.clock as f32);
        scene.add(Item::Starfield);
        let game = &self.packages[self.previewed].game;
        if let Screen::Evening(page) = self.screen {
            if !matches!(page, Page::Evaluation(_)) {
                scene.add(Sprite::new("sky_keeper".into(), AREA / 2.0, AREA));
            }
            return scene;
        }
        if game.about.title_picture.is_empty() {
            game.tuning.draw_title(&mut scene);
        } else {
            scene.add(Sprite {
                fit: Fit::Cover,
                ..Sprite::new(game.about.title_picture.clone(), scene.size / 2.0, scene.size)
            });
        }
        if !matches!(self.screen, Screen::Title | Screen::Chooser) {
            scene.panel(Rect::of_size(scene.size), 0.0, Color::NIGHT.faded(0.35));
        }
        scene
    }

    fn draw_screen(&self, scene: &mut Scene) {
        let about = &self.game().about;
        let prose = |scene: &mut Scene, heading: &str, text: &str| {
            card(scene, heading, 70.0, 536.0, 560.0);
            scene.add(plain(text, vec2(MIDDLE, 300.0), 22.0, Color::MOON).within(480.0, 280.0));
        };
        match &self.screen {
            _ if let Some(question) = &self.question => question.draw(scene),
            Screen::Playing if self.is_online() => self.draw_connection(scene),
            Screen::Playing => self.draw_stale_mark(scene),
            Screen::Party(page) => self.draw_party_page(page, scene),
            Screen::Chooser => card(
                scene,
                "Choose a game",
                50.0,
                158.0 + 44.0 * self.rows().len().min(9) as f32,
                340.0,
            ),
            Screen::Title => self.draw_title(scene),
            Screen::Evening(page) => self.draw_evening_page(*page, scene),
            Screen::Paused if self.has_evenings() => card(scene, "Paused", 84.0, 520.0, 340.0),
            Screen::Paused => {
                let half = 22.0 * self.rows().len() as f32;
                let heading = if self.is_online() { "Play goes on" } else { "Paused" };
                card(scene, heading, 234.0 - half, 340.0 + half, 330.0);
            }
            Screen::Profiles => card(scene, "Profiles", 140.0, 466.0, 550.0),
            Screen::Levels => card(scene, "All levels", 50.0, 548.0, 450.0),
            Screen::Options => {
                card(scene, "Options", 80.0, 180.0 + 44.0 * self.rows().len() as f32, 520.0)
            }
            Screen::Controls(_) => {
                let half = 22.0 * self.rows().len() as f32;
                card(scene, "Controls", 244.0 - half, 348.0 + half, 520.0);
            }
            Screen::Story => prose(scene, &about.title, &about.story),
            Screen::Ending => prose(scene, &about.title, &self.ending()),
            Screen::Failure(message) => prose(scene, "This game cannot go on", message),
            Screen::Credits => {
                card(scene, "Credits", 56.0, 556.0, 560.0);
                scene.add(
                    plain(
                        if about.credits.trim().is_empty() { &about.title } else { &about.credits },
                        vec2(MIDDLE, 270.0),
                        20.0,
                        Color::MOON,
                    )
                    .within(480.0, 240.0),
                );
                scene.add(plain("Made with Triptych", vec2(MIDDLE, 420.0), 15.0, SOFT));
            }
            Screen::Licences { page } => {
                card(scene, "", 10.0, 590.0, 760.0);
                let text = LICENCE_PAGES.get(*page).map_or("", String::as_str);
                scene.add(
                    plain(text, vec2(56.0, 258.0), 12.0, Color::MOON)
                        .aligned(Align::Left)
                        .within(690.0, 465.0),
                );
            }
            Screen::NameEntry { name, offered } => self.draw_name_entry(name, *offered, scene),
            Screen::Scores(earned) => self.draw_scores(*earned, scene),
        }
    }

    fn draw_stale_mark(&self, scene: &mut Scene) {
        if self.campaign.as_ref().is_some_and(|campaign| campaign.stale) {
            let mark = "Stale replay: the level or the rules have changed";
            scene.add(Text::new(mark, vec2(MIDDLE, 90.0), 16.0, Color::CORAL));
        }
    }

    fn draw_title(&self, scene: &mut Scene) {
        let title =
            Text::new(self.game().about.title.clone(), vec2(MIDDLE, 86.0), 64.0, Color::WHITE);
        scene.add(title.styled(TextStyle::Banner).within(740.0, 126.0));
        if !self.game().about.title_picture.is_empty()
            || self.game().tuning.kind() == Kind::Platformer
        {
            let rows =
                (0..self.rows().len()).filter_map(|index| self.row_rect(index)).reduce(Rect::union);
            scene.panel(
                rows.unwrap_or_default().grown(Vec2::splat(12.0)),
                26.0,
                Color::NIGHT.faded(0.7),
            );
        }
        let key = |button| self.key_for(button);
        let mut line = match self.game().tuning.kind() {
            Kind::Shooter => format!(
                "{} {}  move      {}  fire      Esc  pause",
                key(Button::Left),
                key(Button::Right),
                key(Button::Fire)
            ),
            Kind::Platformer => format!(
                "{} {}  run      {}  jump      {}  action      Esc  pause",
                key(Button::Left),
                key(Button::Right),
                key(Button::Jump),
                key(Button::Action)
            ),
            Kind::Stars => {
                format!(
                    "{}  sweep      {}  narrow      Esc  menu",
                    key(Button::Sweep),
                    key(Button::Narrow)
                )
            }
        };
        if let Some((name, score)) = self.scores.best.first() {
            line += &format!("      ★  {name}  {}", grouped(*score as usize));
        }
        scene.panel(
            Rect::centred(
                vec2(MIDDLE, 577.0),
                vec2((40.0 + 7.2 * line.chars().count() as f32).min(760.0), 28.0),
            ),
            14.0,
            Color::NIGHT.faded(0.7),
        );
        scene.add(plain(&line, vec2(MIDDLE, 577.0), 15.0, Color::MOON).within(730.0, 24.0));
    }

    fn draw_name_entry(&self, name: &str, offered: bool, scene: &mut Scene) {
        card(scene, "Your score", 70.0, 536.0, 460.0);
        scene.add(
            Text::new(grouped(self.final_score() as usize), vec2(MIDDLE, 210.0), 64.0, Color::GOLD)
                .within(400.0, 90.0),
        );
        scene.add(plain("Type your name", vec2(MIDDLE, 300.0), 18.0, SOFT));
        let field = Rect::centred(vec2(MIDDLE, 356.0), vec2(360.0, 60.0));
        scene.panel(
            field.grown(Vec2::splat(2.0)),
            18.0,
            Color::MINT.faded(0.65 + 0.35 * wave(self.clock as f32 / 70.0)),
        );
        scene.panel(field, 16.0, Color::NIGHT);
        scene.add(
            Text::new(name, field.centre(), 32.0, if offered { SOFT } else { Color::MOON })
                .within(330.0, 44.0),
        );
        scene.add(plain(
            "or dial it:  ↑ ↓ letter    → add    ← delete",
            vec2(MIDDLE, 412.0),
            14.0,
            GREY,
        ));
    }

    fn draw_scores(&self, earned: Option<usize>, scene: &mut Scene) {
        card(scene, "High scores", 70.0, 536.0, 520.0);
        for row in 0..TABLE_ROWS {
            let y = 196.0 + 54.0 * row as f32;
            let new = earned == Some(row);
            scene.panel(
                Rect::centred(vec2(MIDDLE, y), vec2(450.0, 46.0)),
                14.0,
                if new { Color::INDIGO } else { Color::NIGHT.faded(0.45) },
            );
            let entry = self.scores.best.get(row);
            let color = if new { Color::GOLD } else { entry.map_or(GREY, |_| Color::MOON) };
            let (name, score) = entry.map_or(("--", "--".into()), |(name, score)| {
                (name.as_str(), grouped(*score as usize))
            });
            scene.add(Text::new(
                (row + 1).to_string(),
                vec2(204.0, y),
                22.0,
                if row == 0 { Color::GOLD } else { SOFT },
            ));
            scene.add(
                Text::new(name, vec2(238.0, y), 24.0, color)
                    .aligned(Align::Left)
                    .within(230.0, 34.0),
            );
            scene.add(Text::new(score, vec2(604.0, y), 24.0, color).aligned(Align::Right));
        }
    }

    fn draw_row(&self, index: usize, row: &Row, scene: &mut Scene) {
        let is_card = |row: &Row| matches!(row.action, Action::Stars(StarsAction::Pick(_)));
        let Some(rect) = self.row_rect(index).filter(|_| !is_card(row)) else { return };
        let chosen = index == self.cursor && row.enabled;
        if matches!(row.action, Action::Party(Pick::Fill(_))) {
            return self.draw_blank(row, rect, chosen, scene);
        }
        let color = match (chosen, row.enabled) {
            (true, _) => Color::GOLD,
            (false, true) => Color::MOON,
            (false, false) => GREY,
        };
        if chosen {
            scene.panel(rect, 20.0, Color::INDIGO);
        }
        let y = rect.centre().y;
        let label = |text: &str, x: f32, size: f32, width: f32| {
            Text::new(text, vec2(x, y), size, color).styled(TextStyle::Bold).within(width, 34.0)
        };
        let Some(value) = &row.value else {
            scene.add(label(&row.label, rect.centre().x, 24.0, rect.size().x - 70.0));
            for side in [-1.0, 1.0].into_iter().filter(|_| chosen) {
                let star = Sprite::named(
                    "star",
                    vec2(rect.centre().x + side * (rect.size().x / 2.0 - 22.0), y),
                    18.0,
                );
                scene.add(Sprite {
                    color,
                    angle: side * 0.3 * wave(self.clock as f32 / 80.0),
                    ..star
                });
            }
            return;
        };
        scene.add(label(&row.label, rect.min.x + 22.0, 22.0, 230.0).aligned(Align::Left));
        let area = value_area(rect);
        if row.adjusts() && row.enabled {
            scene.add(label(value, area.centre().x, 20.0, 140.0));
            scene.add(label("‹", area.min.x + 14.0, 26.0, 30.0));
            scene.add(label("›", area.max.x - 14.0, 26.0, 30.0));
        } else {
            scene.add(label(value, rect.max.x - 22.0, 20.0, 320.0).aligned(Align::Right));
        }
    }
}
