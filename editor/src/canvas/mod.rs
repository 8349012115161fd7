//! The canvas: the level as the player's renderer draws it, with the tool's preview over it.

mod camera;
mod cells;
pub mod findings;
mod focus;
mod input;
mod minimap;
mod overlay;
mod routes;

pub use camera::Camera;

use crate::editor::{Editor, Shown};
use crate::playtest::recorded_run::RecordedRun;
use crate::services::Services;
use crate::services::graphics;
use crate::theme;
use crate::tools::{Pointer, Preview};
use egui::{Modifiers, Pos2, Sense, Ui};
use input::{Held, respond, wants_to_pan};
use triptych_core::Vec2;
use triptych_core::base::grid::Area;
use triptych_core::base::math::Rect;
use triptych_core::games::platformer::{self, CELL, CELLS, PlatformerSettings};
use triptych_core::model::level_art;
use triptych_core::model::object::Context;
use triptych_core::scene::Scene;
use triptych_core::sim::simulation::World;
use triptych_player::render::Framing;

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    /// Where the pointer is, while it is over the canvas or dragging in it.
    pub pointer: Option<Pointer>,
    /// Whether terrain that has no theme is left out of the view.
    pub terrain_hidden: bool,
    /// Set when the level's size changes, until the view has been made to show the level.
    pub was_resized: bool,
    /// How far parallax has moved the layer that tools work on.
    drift: Vec2,
    on_grid: bool,
    focus: focus::Focus,
    held: Option<Held>,
    last_press: Option<(f64, Pos2)>,
    deaf_until: f64,
    was_unfocused: bool,
}

impl Canvas {
    /// The place under the pointer, or else the middle of the view.
    pub fn here(&self) -> Vec2 {
        self.pointer.map_or(self.camera.visible().centre(), |pointer| pointer.at + self.drift)
    }

    fn pointer_at(&self, pos: Pos2, modifiers: Modifiers) -> Pointer {
        let (shift, alt) = (modifiers.shift, modifiers.alt);
        Pointer {
            at: self.camera.to_level(pos) - self.drift,
            on_grid: self.on_grid,
            pixel: 1.0 / self.camera.zoom,
            shift,
            alt,
            double: false,
        }
    }
}

/// What a level of cells holds, with room round it to build on.
fn used(cx: Context) -> Rect {
    let (level, room) = (cx.level, cx.level.terrain.rect());
    let cells = level.terrain.grid().bounds().map(|area| CELLS.rect(area));
    let things = level
        .objects
        .iter()
        .filter(|(_, object)| object.in_play())
        .map(|(_, object)| object.bounds(cx));
    let used = things.chain(cells).filter(|rect| rect.touches(room)).reduce(Rect::union);
    used.map_or(room, |used| used.grown(Vec2::new(2.0, 8.0) * CELL).intersect(room))
}

/// The level, and as much of what sticks out of it as is near.
fn whole(shown: &Shown, wide: bool) -> Rect {
    let room = Rect::of_size(shown.level.size());
    let (cx, near) = (
        Context { level: &shown.level, tuning: &shown.game.tuning },
        room.grown(room.size() * 0.18),
    );
    if shown.level.kind().info().has_grid {
        return if wide { room } else { used(cx) };
    }
    let all =
        shown.level.objects.iter().map(|(_, object)| object.bounds(cx)).fold(room, Rect::union);
    Rect { min: all.min.max(near.min), max: all.max.min(near.max) }
}

/// `covered` says that a menu or dialog was open when the frame began: a click only closes that.
pub fn show(ui: &mut Ui, editor: &mut Editor, services: &mut Services, covered: bool) {
    let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
    editor.canvas.camera.rect = rect;
    if let Some(playtest) = &mut editor.playtest {
        if !playtest.show(ui, rect, &mut editor.session, editor.recorded_run.as_mut(), services) {
            editor.stop(services);
        }
        editor.canvas.held = None;
        return;
    }
    let Some(shown) = &editor.shown else { return show_absence(ui, rect, editor) };
    let camera = &mut editor.canvas.camera;
    *camera = camera.shifted(std::mem::take(&mut editor.session.shifted));
    if std::mem::take(&mut editor.canvas.was_resized)
        && !camera.visible().touches(whole(shown, false))
    {
        camera.fit();
    }
    camera.follow(|wide| whole(shown, wide));
    let eye = editor.canvas.camera.visible().centre();
    editor.canvas.drift =
        editor.session.art_layer().map_or(Vec2::ZERO, |layer| layer.parallax().drift(eye));
    editor.canvas.on_grid = editor.session.has_grid();
    let minimap = minimap::rect(editor, services);
    respond(ui, editor, covered, minimap);
    editor.canvas.camera =
        editor.canvas.camera.shifted(std::mem::take(&mut editor.session.shifted));
    editor.derive(services);

    if editor.recorded_run_mut().is_some_and(RecordedRun::catch_up) {
        ui.ctx().request_repaint();
    }
    let Some(shown) = &editor.shown else { return };
    editor.timeline.catch_up(shown, &editor.setup);
    let sharpness = editor.canvas.focus.sharpness(ui.ctx(), editor.canvas.camera.zoom);
    let canvas = &editor.canvas;
    let preview = match (&canvas.held, canvas.pointer) {
        (Some(Held::Capture(capture)), Some(pointer)) => {
            let (grid_transform, rect) =
                (editor.session.grid_transform(), Rect::between(capture.from, pointer.at));
            let cells = grid_transform.rect(Area::between(
                grid_transform.cell_at(rect.min),
                grid_transform.cell_at(rect.max),
            ));
            Preview {
                outline: Some(if canvas.on_grid { cells } else { rect }),
                ..Preview::default()
            }
        }
        (None | Some(Held::Tool), Some(pointer)) if !wants_to_pan(ui) => {
            editor.tool.preview(&editor.session, pointer)
        }
        _ => Preview::default(),
    };
    let recorded_run = editor
        .recorded_run
        .as_mut()
        .filter(|recorded_run| recorded_run.file == editor.session.open);
    let scene = compose(shown, editor.timeline.world(), recorded_run, &preview, canvas);
    let framing = Framing {
        sharpness,
        ..Framing::open(canvas.camera.view(), graphics::color(theme::BACKGROUND))
    };
    services.graphics.show(ui, egui::Id::unique("canvas"), rect, &scene, framing, 0);
    overlay::draw(&ui.painter_at(rect), editor, &preview, &services.preferences);
    if canvas.pointer.is_some() {
        let panning = matches!(canvas.held, Some(Held::Pan(..))) || wants_to_pan(ui);
        ui.ctx().set_cursor_icon(if panning {
            egui::CursorIcon::Grabbing
        } else {
            overlay::cursor(editor.tool.kind(), &preview)
        });
    }
    if let Some(rect) = minimap {
        minimap::show(ui, rect, editor, services);
    }
}

fn compose(
    shown: &Shown,
    preview_world: Option<&World>,
    recorded_run: Option<&mut RecordedRun>,
    preview: &Preview,
    canvas: &Canvas,
) -> Scene {
    let (level, tuning) = (&shown.level, &shown.game.tuning);
    let mut scene =
        Scene::new(level.size(), preview_world.map_or(0.0, |world| world.tick() as f32));
    level.draw_backdrop(&mut scene);
    let layout = scene.items.len();
    scene.items.extend(shown.layout.items.iter().cloned());
    if let Some(recorded_run) = recorded_run {
        if recorded_run.tick() > 0 {
            scene.fade_from(layout, 0.14);
            recorded_run.draw_moment(&mut scene);
        }
        recorded_run.draw_ghosts(canvas.camera.visible(), &mut scene);
    } else if let Some(world) = preview_world {
        scene.fade_from(layout, 0.14);
        world.draw(1.0, &mut scene);
    }
    let (land, first) = (PlatformerSettings::of(level), scene.items.len());
    if land.theme.is_empty() && !canvas.terrain_hidden {
        platformer::draw_ground(&level.terrain, land, &mut scene);
        scene.fade_from(first, 0.45);
    }
    if let Some(ghost) = preview.ghost.as_ref().map(|ghost| ghost.clamped()) {
        let (first, cx) = (scene.items.len(), Context { level: &ghost, tuning });
        if ghost.kind().info().has_grid {
            level_art::draw(&ghost, false, &mut scene);
            platformer::draw_layout(cx, &mut scene);
        } else {
            ghost.objects.iter().for_each(|(_, object)| object.draw(cx, &mut scene));
        }
        scene.fade_from(first, 0.55);
    }
    scene
}

fn show_absence(ui: &mut Ui, rect: egui::Rect, editor: &Editor) {
    ui.painter().rect_filled(rect, 0, theme::BACKGROUND);
    let problem = editor.problems.iter().find(|listed| listed.file == editor.session.open);
    let text = match problem {
        Some(listed) => format!(
            "This level cannot be opened.\n\n{}\n\nMend the file in a text editor, and it will load by itself.",
            listed.problem.message
        ),
        None => "This game has no levels. Add one with the + above the list.".to_owned(),
    };
    ui.put(rect.shrink(60.0), egui::Label::new(egui::RichText::new(text).size(15.0)).wrap());
}
