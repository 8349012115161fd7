//! The world view: levels as thumbnails, and portals and gates as lines that can be dragged.

use super::level_links::loose_ends;
use super::world_layout as layout;
use crate::panels::levels::{self, Levels};
use crate::panels::{Action, PanelContext, line};
use crate::theme;
use egui::epaint::CubicBezierShape;
use egui::{
    Align2, Color32, CursorIcon, Pos2, Rect, Response, Role, ScrollArea, Sense, Shape, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use lucide_icons::Icon;
use std::collections::BTreeMap;
use triptych_core::SmolStr;
use triptych_core::games::platformer::model::level_graph::{LevelLink, level_links};

const CARD: Vec2 = vec2(128.0, 104.0);
const STRIDE: Vec2 = vec2(204.0, 118.0);
const MARGIN: Vec2 = vec2(58.0, 96.0);
const PORTAL: Color32 = Color32::from_rgb(0xa7, 0x8b, 0xfa);

type Cards = BTreeMap<SmolStr, Rect>;

/// An end of a line, and the way that it leaves there.
type End = (Pos2, Vec2);

fn draw_curve(ui: &Ui, (from, out): End, (to, back): End, color: Color32, dashed: bool) {
    const LONGEST_DASHED: f32 = 1200.0;
    let bow = |link: Vec2| {
        link * (24.0 + from.distance(to) * if link.x == 0.0 { 0.09 } else { 0.045 }).min(95.0)
    };
    let points = CubicBezierShape::from_points_stroke(
        [from, from + bow(out), to + bow(back), to],
        false,
        Color32::TRANSPARENT,
        Stroke::NONE,
    )
    .flatten(Some(0.2));
    let stroke = Stroke::new(1.75, color);
    // Each dash is a shape, and a line across a world of hundreds of levels would have thousands.
    ui.painter().extend(if dashed && from.distance(to) < LONGEST_DASHED {
        Shape::dashed_line(&points, stroke, 5.0, 4.0)
    } else {
        vec![Shape::line(points, stroke)]
    });
}

fn knob(ui: &Ui, id: egui::Id, at: Pos2, name: &str) -> Response {
    let knob = ui.interact(Rect::from_center_size(at, Vec2::splat(20.0)), id, Sense::DRAG);
    knob.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    knob.on_hover_text(name).on_hover_cursor(CursorIcon::Grab)
}

/// The level that a knob has just been let go over.
fn dropped_on<'a>(knob: &Response, cards: &'a Cards) -> Option<&'a SmolStr> {
    let at = knob.interact_pointer_pos().filter(|_| knob.drag_stopped())?;
    cards.iter().find(|(_, card)| card.expand(10.0).contains(at)).map(|(file, _)| file)
}

fn show_card(ui: &mut Ui, file: &SmolStr, rect: Rect, game: &mut Levels, cx: &mut PanelContext) {
    let level = game.session.document().level(file).cloned();
    let name = levels::name_of(game.session.document(), file);
    let card = ui.interact(rect, ui.scope_id().with(file), Sense::CLICK);
    card.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} in the world")));
    let edge = if *file == game.session.open {
        theme::ACCENT
    } else if card.contains_pointer() {
        theme::WEAK
    } else {
        theme::LINE
    };
    ui.painter().rect(
        rect,
        theme::RADIUS,
        theme::PANEL,
        Stroke::new(1.5, edge),
        StrokeKind::Inside,
    );
    let picture = Rect::from_min_size(rect.min + vec2(4.0, 4.0), vec2(CARD.x - 8.0, CARD.y - 28.0));
    if let Some(level) = level
        && cx.services.graphics.takes_turn(ui, card.id, picture)
    {
        cx.services.graphics.show_covering(
            ui,
            card.id,
            picture,
            game.thumbnails.of(ui, file, &level, &game.session.project),
            4,
        );
    }
    let levels::Badge { icon, label: state, color, .. } = levels::badge(game, file);
    let foot = rect.left_bottom() + vec2(7.0, -12.0);
    theme::paint_icon(ui.painter(), foot + vec2(6.0, 0.0), icon, 12.0, color);
    line(
        ui,
        foot + vec2(16.0, 0.0),
        Align2::LEFT_CENTER,
        &name,
        egui::FontId::proportional(12.0),
        theme::TEXT,
        CARD.x - 28.0,
    );
    if card.clicked() {
        let file = file.clone();
        cx.edit(move |session, _| session.open_level(&file));
    }
    cx.actions.extend(card.double_clicked().then(|| Action::EditLevel(file.clone())));
    card.on_hover_text(format!("{name}: {state}"));
}

fn show_level_links(ui: &Ui, cards: &Cards, game: &Levels, cx: &mut PanelContext) {
    let document = game.session.document().clone();
    let pointer = ui.ctx().pointer_hover_pos().unwrap_or_default();
    // How many knobs each side of each card has so far.
    let (mut taken, mut knobs) = (BTreeMap::new(), Vec::new());
    for (file, level, card) in
        cards.iter().filter_map(|(file, card)| Some((file, document.level(file)?, *card)))
    {
        for (link, named) in level_links(level).into_iter().chain(loose_ends(level)) {
            let is_gate = matches!(link, LevelLink::Gate(_));
            let target =
                document.game.listed(named).and_then(|listed| Some((listed, *cards.get(listed)?)));
            let (host, rect) = target.unwrap_or((file, card));
            let over = !is_gate && layout::is_hub(&document, host);
            let count = taken.entry((host, is_gate, over)).or_insert(-1.0_f32);
            *count += 1.0;
            let (mut end, start): (End, End) = match (is_gate, over) {
                (true, _) => (
                    (rect.right_top() + vec2(0.0, 30.0 + 20.0 * *count), Vec2::X),
                    (card.right_center(), Vec2::X),
                ),
                (_, true) => (
                    (rect.left_top() + vec2(24.0 + 20.0 * *count, 0.0), -Vec2::Y),
                    (card.right_top() - vec2(10.0, 0.0), -Vec2::Y),
                ),
                _ => (
                    (rect.left_top() + vec2(0.0, 30.0 + 20.0 * *count), -Vec2::X),
                    (card.left_bottom() - vec2(0.0, 20.0), -Vec2::X),
                ),
            };
            let (icon, color, what) = match link {
                LevelLink::Gate(_) => (Icon::Lock, theme::WARNING, "A gate in"),
                LevelLink::Portal(_) => (Icon::LogIn, PORTAL, "A portal in"),
                LevelLink::Next => (Icon::Flag, theme::ACCENT, "The goal of"),
            };
            let to = target.map_or("nothing".into(), |(listed, _)| {
                format!("“{}”", levels::name_of(&document, listed))
            });
            let name = format!(
                "{what} “{}” {} {to}",
                level.name,
                if is_gate { "waits for" } else { "leads to" }
            );
            let knob = knob(ui, ui.scope_id().with((file, link)), end.0, &name);
            end.0 = knob.interact_pointer_pos().filter(|_| knob.dragged()).unwrap_or(end.0);
            // Ways back, and gates between columns, would be a tangle if all were drawn in full.
            let crosses =
                if is_gate { rect.left() != card.left() } else { rect.left() < card.left() };
            let lit = !crosses
                || knob.hovered()
                || knob.dragged()
                || card.contains(pointer)
                || rect.contains(pointer);
            let color = if target.is_some() { color } else { theme::ERROR };
            let is_seen = ui.is_rect_visible(card) || ui.is_rect_visible(rect);
            // A faint line between two levels that are both out of view tells nothing.
            if (target.is_some() && (lit || is_seen)) || knob.dragged() {
                draw_curve(
                    ui,
                    start,
                    end,
                    color.gamma_multiply(if lit { 0.9 } else { 0.22 }),
                    is_gate,
                );
            }
            knobs.push((end.0, icon, color));
            if let Some(to) = dropped_on(&knob, cards) {
                let (file, to) = (file.clone(), to.clone());
                cx.edit(move |session, _| session.lead(&file, link, &to));
            }
        }
        if layout::is_hub(&document, file) {
            let home = card.right_bottom() - vec2(0.0, 14.0);
            let knob = knob(
                ui,
                ui.scope_id().with((file, "new")),
                home,
                &format!("Drag a new portal from “{}” to a level", level.name),
            );
            let at = knob.interact_pointer_pos().filter(|_| knob.dragged());
            if let Some(at) = at {
                draw_curve(ui, (home, Vec2::X), (at, Vec2::ZERO), PORTAL, false);
            }
            knobs.push((at.unwrap_or(home), Icon::Plus, theme::TEXT));
            if let Some(to) = dropped_on(&knob, cards).filter(|to| *to != file) {
                let (hub, to) = (file.clone(), to.clone());
                cx.edit(move |session, _| session.add_portal(&hub, &to));
            }
        }
    }
    knobs
        .into_iter()
        .filter(|(at, ..)| ui.clip_rect().expand(12.0).contains(*at))
        .for_each(|(at, icon, color)| theme::paint_knob(ui.painter(), at, icon, color));
}

pub fn show(ui: &mut Ui, game: &mut Levels, cx: &mut PanelContext) {
    ui.painter().rect_filled(ui.max_rect(), 0, theme::BACKGROUND);
    let places = layout::places(game.session.document());
    let corner = |[column, row]: [usize; 2]| MARGIN + STRIDE * vec2(column as f32, row as f32);
    let size = places
        .values()
        .map(|place| corner(*place) + CARD + vec2(60.0, 20.0))
        .fold(Vec2::ZERO, Vec2::max);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let origin = ui.allocate_exact_size(size, Sense::hover()).0.min;
        if !places.keys().any(|file| layout::is_hub(game.session.document(), file)) {
            let words = "These levels are played in order. For a world of portals and gates, give the first level the role Hub.";
            line(ui, origin + vec2(MARGIN.x, 48.0), Align2::LEFT_CENTER, words, egui::FontId::proportional(13.0), theme::WEAK, 900.0);
        }
        let view = ui.clip_rect();
        let cards: Cards = places.iter().map(|(file, place)| (file.clone(), Rect::from_min_size(origin + corner(*place), CARD))).collect();
        cards.iter().filter(|(_, rect)| view.intersects(**rect)).for_each(|(file, rect)| show_card(ui, file, *rect, game, cx));
        show_level_links(ui, &cards, game, cx);
    });
}
