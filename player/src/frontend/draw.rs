//! The picture: the backdrop, the card and the rows of whatever screen is shown.

use super::Frontend;
use super::menu::{AREA, Backdrop, Card, MIDDLE, Menu, Row, Widget, plain};
use super::stack::Screen;
use super::title;
use crate::run::Run;
use triptych_core::base::math::{Rect, wave};
use triptych_core::scene::{Align, Color, Fit, Item, Scene, Sprite, Text, TextStyle};
use triptych_core::{Vec2, vec2};

const FADES_IN: f32 = 16.0;

/// The part of a row that shows its value, between two arrows.
pub fn value_area(row: Rect) -> Rect {
    Rect { min: vec2(row.max.x - 200.0, row.min.y), max: row.max - vec2(10.0, 0.0) }
}

fn draw_card(card: &Card, scene: &mut Scene) {
    let palette = scene.palette();
    let Card { top, bottom, width, .. } = *card;
    let sheet = Rect::between(vec2(MIDDLE - width / 2.0, top), vec2(MIDDLE + width / 2.0, bottom));
    if let Some(frame) = scene.style.menu_frame.clone() {
        frame.draw(sheet, scene);
    } else {
        scene.panel(sheet.shifted(vec2(4.0, 8.0)), 28.0, palette.shade.faded(0.5));
        scene.panel(sheet.grown(Vec2::splat(3.0)), 29.0, palette.highlight);
        scene.panel(sheet, 26.0, palette.panel);
    }
    scene.add(
        Text::new(card.heading.clone(), vec2(MIDDLE, top + 48.0), 38.0, Color::WHITE)
            .styled(TextStyle::Banner)
            .within(width - 50.0, 56.0),
    );
}

impl Frontend {
    fn run_behind(&self, menu: &Menu) -> Option<&Run> {
        self.run().filter(|_| menu.backdrop == Backdrop::Level)
    }

    pub(super) fn scene_size(&self, menu: &Menu) -> Vec2 {
        self.run_behind(menu).map_or(self.title_size(), Run::screen)
    }

    fn title_size(&self) -> Vec2 {
        if self.is_on(Screen::Chooser) { AREA } else { title::size(self.game()) }
    }

    pub fn scene(&self) -> Scene {
        let (menu, cursor) = (self.menu(), self.cursor());
        let mut scene = match self.run_behind(&menu) {
            Some(run) => run.scene(self.settings()),
            None => self.backdrop(menu.backdrop),
        };
        let (whole, palette) = (Rect::of_size(scene.size), scene.palette());
        if menu.backdrop == Backdrop::Level && !self.is_on(Screen::Playing) {
            scene.panel(whole, 0.0, palette.shade.faded(0.55));
        }
        scene.add(Item::Inset { size: AREA, into: whole });
        if let Some(card) = &menu.card {
            draw_card(card, &mut scene);
        }
        self.screens.draw(&menu, &self.cx, &mut scene);
        for (index, row) in menu.rows.iter().enumerate().skip(menu.grid.cells.len()) {
            if let Some(rect) = menu.rect(index, cursor) {
                draw_row(
                    row,
                    rect,
                    index == cursor && row.enabled,
                    self.cx.clock as f32,
                    &mut scene,
                );
            }
        }
        if let Some(notice) = &self.cx.output.notice {
            scene.panel(
                Rect::centred(vec2(MIDDLE, 572.0), vec2(780.0, 44.0)),
                12.0,
                palette.shade.faded(0.9),
            );
            scene.add(plain(notice, vec2(MIDDLE, 572.0), 14.0, palette.chosen).within(760.0, 40.0));
        }
        if self.faded_for < FADES_IN {
            scene.add(Item::Inset { size: whole.size(), into: whole });
            scene.panel(whole, 0.0, palette.shade.faded(1.0 - self.faded_for / FADES_IN));
        }
        self.draw_for_fingers(&mut scene);
        scene
    }

    fn backdrop(&self, backdrop: Backdrop) -> Scene {
        let game = &self.games[self.previewed].game;
        let mut scene =
            Scene::new(self.title_size(), self.cx.clock as f32).styled(game.about.style());
        if backdrop == Backdrop::Starfield {
            scene.add(Item::Starfield);
            return scene;
        }
        title::draw_background(game, &mut scene);
        if backdrop == Backdrop::Ending && !game.about.ending_picture.is_empty() {
            title::cover(&game.about.ending_picture, &mut scene);
            return scene;
        }
        if backdrop != Backdrop::Title {
            scene.panel(Rect::of_size(scene.size), 0.0, scene.palette().shade.faded(0.35));
        }
        scene
    }
}

fn draw_row(row: &Row, rect: Rect, chosen: bool, clock: f32, scene: &mut Scene) {
    let palette = scene.palette();
    if row.widget == Widget::TextField {
        return draw_text_field(row, rect, chosen, scene);
    }
    let color = match (chosen, row.enabled) {
        (true, _) => palette.chosen,
        (false, true) => palette.text,
        (false, false) => palette.disabled,
    };
    if chosen {
        scene.panel(rect, 20.0, palette.highlight);
    } else if rect.size().y > 50.0 {
        // No pointer lights up a row before a thumb lands on it.
        scene.panel(rect, 20.0, palette.highlight.faded(0.35));
    }
    let y = rect.centre().y;
    let label = |text: &str, x: f32, size: f32, width: f32| {
        Text::new(text, vec2(x, y), size, color).styled(TextStyle::Bold).within(width, 34.0)
    };
    let Some(value) = &row.value else {
        scene.add(label(&row.label, rect.centre().x, 24.0, rect.size().x - 70.0));
        for side in [-1.0, 1.0].into_iter().filter(|_| chosen) {
            let at = vec2(rect.centre().x + side * (rect.size().x / 2.0 - 22.0), y);
            scene.add(match scene.style.cursor.clone() {
                // Mirrored, so that an arrow points at the row from both sides.
                Some(picture) => Sprite {
                    fit: Fit::Contain,
                    scale: vec2(-side, 1.0),
                    ..Sprite::new(picture, at, Vec2::splat(24.0))
                },
                None => Sprite {
                    color,
                    angle: side * 0.3 * wave(clock / 80.0),
                    ..Sprite::named("star", at, 18.0)
                },
            });
        }
        return;
    };
    let room = if row.widget == Widget::Stepper { rect.size().x - 220.0 } else { 230.0 };
    scene.add(
        label(&row.label, rect.min.x + 22.0, 22.0, room.clamp(150.0, 230.0)).aligned(Align::Left),
    );
    let area = value_area(rect);
    if row.widget == Widget::Stepper && row.enabled {
        scene.add(label(value, area.centre().x, 20.0, 140.0));
        scene.add(label("‹", area.min.x + 14.0, 26.0, 30.0));
        scene.add(label("›", area.max.x - 14.0, 26.0, 30.0));
    } else {
        scene.add(label(value, rect.max.x - 22.0, 20.0, 320.0).aligned(Align::Right));
    }
}

fn draw_text_field(row: &Row, rect: Rect, chosen: bool, scene: &mut Scene) {
    let palette = scene.palette();
    let color = if chosen { palette.chosen } else { palette.text };
    let field = Rect { min: rect.min + vec2(160.0, 2.0), max: rect.max - vec2(10.0, 2.0) };
    let (y, text) = (rect.centre().y, row.value.as_deref().unwrap_or_default());
    scene.add(
        Text::new(row.label.clone(), vec2(rect.min.x + 22.0, y), 22.0, color).aligned(Align::Left),
    );
    scene.panel(field, 12.0, if chosen { Color::MINT } else { palette.highlight });
    scene.panel(field.grown(Vec2::splat(-2.0)), 10.0, palette.shade);
    let caret = if chosen && wave(scene.clock / 60.0) > 0.0 { "|" } else { "" };
    let typed = plain(&format!("{text}{caret}"), vec2(field.min.x + 12.0, y), 20.0, palette.text);
    scene.add(typed.aligned(Align::Left).within(field.size().x - 24.0, 28.0));
}
