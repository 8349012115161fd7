//! A small yard at the top of the Hero page, in which the hero can be run about.

use crate::services::Services;
use crate::session::EditSession;
use crate::theme;
use egui::{EventFilter, Key, Sense, Stroke, StrokeKind, Ui, vec2};
use triptych_core::base::id::Id;
use triptych_core::base::math::{Rect, TICKS_PER_SECOND};
use triptych_core::games::platformer::DASH_BUTTON;
use triptych_core::games::platformer::objects::{Creature, Species, Start};
use triptych_core::model::game::Tuning;
use triptych_core::model::level::{Level, Settings};
use triptych_core::model::terrain::{CELL, CELLS, Terrain, TerrainGrid};
use triptych_core::scene::{Item, Scene};
use triptych_core::sim::button::Button;
use triptych_core::sim::event::Events;
use triptych_core::sim::input::Input;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::{self, Status, World};
use triptych_core::{Vec2, ivec2};

#[rustfmt::skip]
const YARD: [&str; 11] = [
    "#......................#",
    "#......................#",
    "#......................#",
    "#......................#",
    "#......................#",
    "###...==...............#",
    "#......................#",
    "#......................#",
    "#...............##.....#",
    "#........##.....##.....#",
    "########################",
];
const VIEW: Vec2 = Vec2::new(9.0 * CELL, 6.0 * CELL);
const KEYS: [(Key, Button); 7] = [
    (Key::ArrowLeft, Button::LEFT),
    (Key::ArrowRight, Button::RIGHT),
    (Key::ArrowUp, Button::UP),
    (Key::ArrowDown, Button::DOWN),
    (Key::Space, Button::JUMP),
    (Key::C, Button::SHOOT),
    (Key::Z, DASH_BUTTON),
];

/// With the look of the open level.
fn yard(settings: Settings) -> Level {
    let mut level = Level::new("", settings);
    level.terrain = TerrainGrid::new(ivec2(YARD[0].len() as i32, YARD.len() as i32));
    for (row, y) in YARD.iter().zip(0..) {
        let mut cells = Vec::new();
        Terrain::read_plain(row, row.len(), &mut cells);
        level.terrain.set_row(y, &cells);
    }
    let at = |x| CELLS.centre(ivec2(x, 9));
    let creature = Creature { at: at(12), species: Species::Bulldozer, ..Creature::default() };
    level.objects.insert(Id::named("start"), Start { at: at(4), ..Start::default() }.into());
    level.objects.insert(Id::named("creature"), creature.into());
    level
}

#[derive(Default)]
pub struct HeroPreview {
    /// The yard in play, and the tuning that it began with.
    playing: Option<(Level, Tuning, World)>,
    /// How far it is to the next tick.
    blend: f32,
    /// Keys that went down since the last tick, so that no tap is too short.
    tapped: Vec<Button>,
    middle: Option<Vec2>,
}

impl HeroPreview {
    pub fn show(&mut self, ui: &mut Ui, session: &EditSession, services: &mut Services) {
        let Some(open) = session.level() else { return };
        self.playing.take_if(|(level, tuning, world)| {
            level.settings != open.settings
                || tuning != session.tuning()
                || world.status() != Status::Running
        });
        let (level, _, world) = self.playing.get_or_insert_with(|| {
            let level = yard(open.settings.clone());
            let world = simulation::start(&level, session.tuning(), &Setup::default());
            self.middle = None;
            (level, session.tuning().clone(), world)
        });
        let width = ui.available_width();
        let (rect, area) =
            ui.allocate_exact_size(vec2(width, width * VIEW.y / VIEW.x), Sense::click());
        area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Hero yard"));
        if area.clicked() {
            area.request_focus();
        }
        if area.has_focus() {
            let arrows = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..EventFilter::default()
            };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(area.id, arrows));
            let those = |is: fn(&egui::InputState, Key) -> bool| {
                let keys = KEYS.into_iter().filter(|(key, _)| ui.input(|input| is(input, *key)));
                Vec::from_iter(keys.map(|(_, button)| button))
            };
            self.tapped.extend(those(egui::InputState::key_pressed));
            self.blend += ui.input(|input| input.stable_dt).min(0.1) * TICKS_PER_SECOND as f32;
            while self.blend >= 1.0 {
                let held = Input::from_iter(
                    self.tapped.drain(..).chain(those(egui::InputState::key_down)),
                );
                world.step(&[held], &mut Events::default());
                self.blend -= 1.0;
                self.middle = self.middle.map(|middle| middle.lerp(world.hero_at(), 0.12));
            }
            ui.ctx().request_repaint();
        }
        let room = Rect::of_size(level.size()).grown(-VIEW / 2.0);
        let middle = self.middle.get_or_insert(world.hero_at()).clamp(room.min, room.max);
        let mut scene = Scene::new(VIEW, world.tick() as f32 + self.blend);
        scene.add(Item::Camera(middle - VIEW / 2.0));
        level.draw_backdrop(&mut scene);
        if !level.shows_terrain() {
            level.draw_terrain(&mut scene);
        }
        world.draw(self.blend, &mut scene);
        services.graphics.show_fitted(ui, area.id, rect, &scene, theme::RADIUS);
        if area.has_focus() {
            ui.painter().rect_stroke(
                rect,
                theme::RADIUS,
                Stroke::new(1.5, theme::ACCENT),
                StrokeKind::Inside,
            );
        }
        let hint = match area.has_focus() {
            true => "Arrows · Space: jump · Z: dash · C: attack · Esc",
            false => "Click the picture to try the hero.",
        };
        ui.label(egui::RichText::new(hint).small().weak());
    }
}
