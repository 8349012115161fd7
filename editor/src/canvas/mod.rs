//! The canvas: the level as the player's renderer draws it, with the tool's preview over it.

mod camera;
pub mod cells;
pub mod findings;
mod focus;
mod in_view;
mod input;
mod minimap;
mod overlay;
pub mod review;
pub mod routes;
pub mod tags;

pub use camera::Camera;
pub use input::PointerContext;

use crate::playtest::recorded_run::RecordedRun;
use crate::project::diagnostics::Diagnostic;
use crate::services::graphics;
use crate::services::review::ReviewService;
use crate::services::solver::SolverService;
use crate::services::{Preferences, Services};
use crate::session::{EditSession, Shown};
use crate::theme;
use crate::tools::{Pointer, Preview, Tool};
use egui::{Modifiers, Painter, Pos2, Ui};
use in_view::{InView, Seen};
use input::{Gesture, wants_to_pan};
use triptych_core::Vec2;
use triptych_core::base::grid::Area;
use triptych_core::base::math::Rect;
use triptych_core::model::game::Tuning;
use triptych_core::model::level::Level;
use triptych_core::model::level_art;
use triptych_core::model::object::Context;
use triptych_core::model::terrain::{CELL, CELLS};
use triptych_core::model::titles::Titles;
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
    focus: focus::ZoomSharpness,
    in_view: InView,
    held: Option<Gesture>,
    last_press: Option<(f64, Pos2)>,
    ignores_presses_until: f64,
    /// The time of the frame, in seconds.
    now: f64,
    was_unfocused: bool,
}

impl Canvas {
    /// The place under the pointer, or else the middle of the view.
    pub fn here(&self) -> Vec2 {
        self.pointer.map_or(self.camera.visible().centre(), |pointer| pointer.at + self.drift)
    }

    /// Forgets the button that is down, for a play-test has taken the canvas.
    pub fn let_go(&mut self) {
        self.held = None;
    }

    fn pointer_at(&self, pos: Pos2, modifiers: Modifiers) -> Pointer {
        let (shift, alt) = (modifiers.shift, modifiers.alt);
        Pointer {
            at: self.camera.to_level(pos) - self.drift,
            on_grid: self.on_grid,
            pixel: 1.0 / self.camera.zoom,
            shift,
            alt,
            ctrl: modifiers.command,
            time: self.now,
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
        .filter(|(_, object)| object.stands_in_cells())
        .map(|(_, object)| object.bounds(cx));
    let used = things.chain(cells).filter(|rect| rect.touches(room)).reduce(Rect::union);
    used.map_or(room, |used| used.grown(Vec2::new(2.0, 8.0) * CELL).intersect(room))
}

/// The level, and as much of what sticks out of it as is near.
fn whole(shown: &Shown, wide: bool) -> Rect {
    let room = Rect::of_size(shown.level.size());
    let (cx, near) = (shown.context(), room.grown(room.size() * 0.18));
    if shown.level.kind().info().has_grid {
        return if wide { room } else { used(cx) };
    }
    let all =
        shown.level.objects.iter().map(|(_, object)| object.bounds(cx)).fold(room, Rect::union);
    Rect { min: all.min.max(near.min), max: all.max.min(near.max) }
}

/// Follows the pointer, which may edit the level. `covered` says that a menu or dialog was open
/// when the frame began: a click only closes that.
pub fn respond(
    ui: &Ui,
    mut cx: PointerContext,
    shown: &Shown,
    covered: bool,
    preferences: &Preferences,
) {
    let PointerContext { canvas, session, .. } = &mut cx;
    canvas.camera = canvas.camera.shifted(std::mem::take(&mut session.shifted));
    if std::mem::take(&mut canvas.was_resized)
        && !canvas.camera.visible().touches(whole(shown, false))
    {
        canvas.camera.fit();
    }
    canvas.camera.follow(|wide| whole(shown, wide));
    let eye = canvas.camera.visible().centre();
    canvas.drift = session.art_layer().map_or(Vec2::ZERO, |layer| layer.parallax().drift(eye));
    (canvas.on_grid, canvas.now, session.view) =
        (session.has_grid(), ui.ctx().time(), canvas.camera.visible());
    let minimap = minimap::rect(&shown.level, &canvas.camera, preferences);
    cx.respond(ui, covered, minimap);
    cx.canvas.camera = cx.canvas.camera.shifted(std::mem::take(&mut cx.session.shifted));
}

/// What the canvas shows.
pub struct Subject<'a> {
    pub session: &'a EditSession,
    pub shown: &'a Shown,
    pub tool: &'a dyn Tool,
    pub solver_service: &'a SolverService,
    pub review_service: &'a ReviewService,
    /// The level at the scrubber's moment, unless that is the beginning.
    pub preview_world: Option<&'a World>,
}

/// All that is needed to draw over the level.
pub struct Overlay<'a> {
    pub painter: &'a Painter,
    pub canvas: &'a Canvas,
    pub subject: &'a Subject<'a>,
    /// The part of the level that is in view.
    pub cx: Context<'a>,
    /// Of that part.
    pub titles: &'a Titles,
    pub preview: &'a Preview,
    pub preferences: &'a Preferences,
}

/// What a kind of game adds to the canvas.
pub trait CanvasMode {
    fn draw_overlay(&mut self, _overlay: &Overlay) {}
}

pub fn draw(
    ui: &mut Ui,
    canvas: &mut Canvas,
    subject: &Subject,
    mut recorded_run: Option<&mut RecordedRun>,
    mode: &mut dyn CanvasMode,
    services: &mut Services,
) {
    let (Subject { session, shown, tool, .. }, rect) = (subject, canvas.camera.rect);
    let sharpness = canvas.focus.sharpness(ui.ctx(), canvas.camera.zoom);
    let preview = &match (&canvas.held, canvas.pointer) {
        (Some(Gesture::Capture(capture)), Some(pointer)) => {
            let (grid, rect) = (session.grid_transform(), Rect::between(capture.from, pointer.at));
            let cells = grid.rect(Area::between(grid.cell_at(rect.min), grid.cell_at(rect.max)));
            Preview {
                outline: Some(if canvas.on_grid { cells } else { rect }),
                ..Preview::default()
            }
        }
        (None | Some(Gesture::Tool), Some(pointer)) if !wants_to_pan(ui) => {
            tool.preview(session, pointer)
        }
        _ => Preview::default(),
    };
    let seen = canvas.in_view.follow(session, shown, canvas.camera.visible());
    let cx = Context { level: &seen.level, tuning: &shown.game.tuning };
    let scene = compose(
        &seen,
        cx.tuning,
        subject.preview_world,
        recorded_run.as_deref_mut(),
        [
            preview.ghost.as_ref(),
            review::ghost_level(subject.review_service, &shown.level).as_ref(),
        ],
        canvas,
    )
    .styled(shown.game.about.style());
    let framing = Framing {
        sharpness,
        ..Framing::open(canvas.camera.view(), graphics::color(theme::BACKGROUND))
    };
    services.graphics.show(ui, egui::Id::unique("canvas"), rect, &scene, framing, 0);
    let (painter, preferences) = (&ui.painter_at(rect), &services.preferences);
    let overlay =
        Overlay { painter, canvas, subject, cx, titles: &seen.titles, preview, preferences };
    overlay::draw(&overlay, recorded_run.as_deref(), mode);
    if canvas.pointer.is_some() {
        let panning = matches!(canvas.held, Some(Gesture::Pan(..))) || wants_to_pan(ui);
        let cursor = overlay::cursor(tool.kind(), preview);
        ui.ctx().set_cursor_icon(if panning { egui::CursorIcon::Grabbing } else { cursor });
    }
    if let Some(rect) = minimap::rect(&shown.level, &canvas.camera, preferences) {
        minimap::show(ui, rect, shown, &mut canvas.camera, &mut services.graphics);
    }
}

fn compose(
    seen: &Seen,
    tuning: &Tuning,
    preview_world: Option<&World>,
    recorded_run: Option<&mut RecordedRun>,
    ghosts: [Option<&Level>; 2],
    canvas: &Canvas,
) -> Scene {
    let level = &seen.level;
    let mut scene =
        Scene::new(level.size(), preview_world.map_or(0.0, |world| world.tick() as f32));
    level.draw_backdrop(&mut scene);
    let layout = scene.items.len();
    scene.items.extend(seen.layout.items.iter().cloned());
    let selected =
        |scene: &mut Scene| scene.items.extend(seen.selected_layout.items.iter().cloned());
    if let Some(recorded_run) = recorded_run {
        if recorded_run.tick() > 0 {
            scene.fade_from(layout, 0.14);
            recorded_run.draw_moment(&mut scene);
        }
        recorded_run.draw_ghosts(canvas.camera.visible(), &mut scene);
    } else if let Some(world) = preview_world {
        scene.fade_from(layout, 0.14);
        selected(&mut scene);
        world.draw(1.0, &mut scene);
    }
    let first = scene.items.len();
    if !level.shows_terrain() && !canvas.terrain_hidden {
        level.draw_terrain(&mut scene);
        scene.fade_from(first, 0.45);
    }
    for ghost in ghosts.into_iter().flatten().map(Level::clamped) {
        let (first, cx) = (scene.items.len(), Context { level: &ghost, tuning });
        if ghost.kind().info().has_grid {
            draw_sample(cx, &mut scene);
        } else {
            ghost.objects.iter().for_each(|(_, object)| object.draw_at_rest(cx, &mut scene));
        }
        scene.fade_from(first, 0.55);
    }
    scene
}

/// Draws a few cells and objects that are not yet in a level, with no backdrop.
pub fn draw_sample(cx: Context, scene: &mut Scene) {
    level_art::draw(cx.level, false, scene);
    if !cx.level.shows_terrain() {
        cx.level.draw_terrain(scene);
    }
    cx.level.draw_layout(cx.tuning, scene);
}

/// Says why there is no level to show.
pub fn show_absence(ui: &mut Ui, rect: egui::Rect, problem: Option<&Diagnostic>) {
    ui.painter().rect_filled(rect, 0, theme::BACKGROUND);
    let text = match problem {
        Some(diagnostic) => format!(
            "This level cannot be opened.\n\n{}\n\nMend the file in a text editor, and it will load by itself.",
            diagnostic.problem.message
        ),
        None => "This game has no levels. Add one with the + above the list.".to_owned(),
    };
    ui.put(rect.shrink(60.0), egui::Label::new(egui::RichText::new(text).size(15.0)).wrap());
}
