//! The hero's clips, under a preview in which the pivot and the hit box are dragged.

use super::form::Form;
use super::pickers::paint_hit_box;
use crate::panels::widgets::section;
use crate::services::graphics::{size_of, within};
use crate::session::EditSession;
use crate::theme;
use egui::{Color32, CursorIcon, Rect, Sense, Stroke, Ui};
use lucide_icons::Icon;
use triptych_core::model::game::Tuning;
use triptych_core::model::hero_art::{Clip, HeroArt, HeroState};
use triptych_core::model::terrain::CELL;
use triptych_core::scene::{Color, Frame, Scene, Sprite};
use triptych_core::schema::{self, Fields, ValueMut};
use triptych_core::{Vec2, vec2};
use triptych_player::render::{Framing, View};

const PREVIEW_HEIGHT: f32 = 150.0;
/// Light enough to show a black outline.
pub const CLIP_BACKGROUND: Color = Color::hex(0x4a5068);
const FLOOR_MARGIN: f32 = 16.0;
const HANDLE_REACH: f32 = 10.0;

/// What a drag in the preview moves.
#[derive(Clone, Copy)]
enum Held {
    HitBox,
    /// With the pivot and the art's scale when the drag began.
    Art(Vec2, f32),
}

/// The hero's own section of the tuning, which has the hit box.
fn body(tuning: &mut Tuning) -> Option<&mut dyn Fields> {
    let field = tuning.fields_mut().into_iter().find(|field| field.key == "hero")?;
    if let ValueMut::Group(body) = field.value { Some(body) } else { None }
}

pub fn show_hero_clips(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    let mut game = (*session.document().game).clone();
    let (hero, id) = (&mut game.art.hero, ui.scope_id().with("clip"));
    let mut chosen =
        ui.data(|data| data.get_temp(id)).filter(|at| *at < hero.clips.len()).unwrap_or(0);
    if hero.clips.is_empty() {
        ui.weak("To draw the hero in your own art, drop strips with names such as Idle, Run and Jump, or an Aseprite file with such tags.");
        return;
    }
    preview(ui, hero, chosen, body(&mut game.tuning), form);
    ui.horizontal_wrapped(|ui| {
        for (index, clip) in hero.clips.iter().enumerate() {
            ui.selectable_value(&mut chosen, index, clip.state.label())
                .accessible_name(format!("{} clip", clip.state.label()));
        }
        let is_free = |state: &HeroState| hero.clips.iter().all(|clip| clip.state != *state);
        if let Some(state) = HeroState::ALL.into_iter().find(is_free)
            && theme::icon_button(ui, Icon::Plus, "Add a clip").clicked()
        {
            hero.clips.push(Clip { state, ..hero.clips[chosen].clone() });
            (chosen, form.touched) = (hero.clips.len() - 1, Some("new clip".into()));
        }
    });
    section(ui, "Clip", false, |ui| {
        show_clip(ui, &mut hero.clips[chosen], form);
        if theme::button(ui, Icon::Trash2, "Remove this clip").clicked() {
            hero.clips.remove(chosen);
            form.touched = Some("removal".into());
        }
    });
    section(ui, "All clips", false, |ui| {
        let fields = hero.fields_mut().into_iter().filter(|field| field.key != "clips");
        fields.for_each(|field| form.field(ui, field));
        if hero.pivot.is_some() && ui.button("Find the pivot").clicked() {
            hero.pivot = None;
        }
    });
    ui.data_mut(|data| data.insert_temp(id, chosen));
    if game != *session.document().game {
        *session.project.history.edit().game_mut() = game;
    }
}

fn show_clip(ui: &mut Ui, clip: &mut Clip, form: &mut Form) {
    let picture = clip.picture.clone();
    form.fields(ui, clip);
    if clip.picture != picture {
        *clip = Clip { tag: Default::default(), first: 0, frames: 0, ..clip.clone() };
    }
}

/// The hero as play draws it, with the feet at the origin.
fn preview(
    ui: &mut Ui,
    hero: &mut HeroArt,
    chosen: usize,
    mut body: Option<&mut dyn Fields>,
    form: &mut Form,
) {
    let size = egui::vec2(ui.available_width(), PREVIEW_HEIGHT);
    let (rect, area) = ui.allocate_exact_size(size, Sense::DRAG);
    area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Hero preview"));
    let hit_box = body.as_deref().and_then(|body| schema::get(body, "hit_box")).copied();
    let hit_box: Vec2 = hit_box.unwrap_or_default();
    let (mut held, floor) = (ui.data(|data| data.get_temp(area.id)), PREVIEW_HEIGHT - FLOOR_MARGIN);
    // The view keeps still under a drag.
    let fitting = (floor - FLOOR_MARGIN) / hit_box.y.max(1.25 * CELL);
    let scale = held.filter(|_| area.dragged()).map_or(fitting, |(_, scale): (Held, f32)| scale);
    let view = View { scale, offset: vec2(size_of(rect).x / 2.0, floor).round() };
    let on_screen = |point: Vec2| rect.min + egui::Vec2::from(view.to_target(point).to_array());
    let handle = on_screen(hit_box * vec2(0.5, -1.0));
    let is_on_handle =
        |pos: Option<egui::Pos2>| pos.is_some_and(|pos| pos.distance(handle) < HANDLE_REACH);

    let origin = ui.input(|input| input.pointer.press_origin());
    if area.drag_started() {
        let art = form.cx.services.graphics.assets().hero_metrics();
        let art = art.map(|art| Held::Art(art.pivot, art.scale));
        held =
            if is_on_handle(origin) { Some(Held::HitBox) } else { art }.map(|held| (held, scale));
        held.into_iter().for_each(|held| _ = ui.data_mut(|data| data.insert_temp(area.id, held)));
    }
    if let (Some((held, _)), Some(from), Some(to)) = (held, origin, area.interact_pointer_pos())
        && area.drag_delta() != egui::Vec2::ZERO
    {
        let [from, to] = [from, to].map(|pos| view.to_scene(within(rect, pos)));
        match (held, &mut body) {
            (Held::HitBox, Some(body)) => {
                schema::set(&mut **body, "hit_box", vec2(2.0 * to.x.abs(), -to.y).round());
                schema::clamp(&mut **body);
                form.touched = Some("hit box".into());
            }
            (Held::HitBox, None) => {}
            (Held::Art(pivot, art_scale), _) => {
                let facing = vec2(if hero.faces_left { -1.0 } else { 1.0 }, 1.0);
                hero.pivot = Some(pivot - ((to - from) * facing / art_scale).round());
                form.touched = Some("pivot".into());
            }
        }
    }

    let (clip, mut scene) = (&hero.clips[chosen], Scene::new(Vec2::ONE, 0.0));
    let frame = Frame::Pose { still: None, age: clip_age(ui, rect, clip.loops) };
    scene.add(Sprite {
        frame,
        ..Sprite::named(clip.state.pictures()[0], vec2(0.0, -CELL / 2.0), 1.5 * CELL)
    });
    let framing = Framing::open(view, CLIP_BACKGROUND);
    form.cx.services.graphics.show(ui, area.id, rect, &scene, framing, theme::RADIUS);
    let painter = ui.painter_at(rect);
    painter.hline(rect.x_range(), on_screen(Vec2::ZERO).y, Stroke::new(1.0, Color32::LIGHT_GRAY));
    let outline = Rect::from_two_pos(handle, on_screen(hit_box * vec2(-0.5, 0.0)));
    paint_hit_box(&painter, outline, handle);
    let cursor =
        if is_on_handle(area.hover_pos()) { CursorIcon::ResizeNeSw } else { CursorIcon::Move };
    if area.on_hover_cursor(cursor).hovered() {
        form.help = "Drag the hero to move the pivot, or the corner to size the hit box.".into();
    }
}

/// How far a clip has played in a preview. It stands still unless the pointer is near, since an
/// editor that is left alone asks for no frames.
pub fn clip_age(ui: &Ui, preview: Rect, loops: bool) -> u32 {
    /// A clip that plays once begins again after so many ticks.
    const REPLAY_TICKS: u32 = 90;
    if !ui.rect_contains_pointer(ui.max_rect().with_min_y(preview.top())) {
        return 0;
    }
    ui.ctx().request_repaint_after_secs(1.0 / 30.0);
    let ticks = (ui.ctx().time() * 60.0) as u32;
    if loops { ticks } else { ticks % REPLAY_TICKS }
}
