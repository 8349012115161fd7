//! A material's 47 pieces as one picture, in which each can be given its tiles.

use super::preview::TileSwatch;
use crate::autotile::pieces::{
    AROUND, Assembler, INNER_CORNERS, Joins, LAYOUTS, Layout, QUARTERS, WEIGHT, WHOLE, index_of,
    joins_toward, open_corners,
};
use crate::panels::widgets::dropdown;
use crate::services::graphics::Graphics;
use crate::theme;
use egui::{Rect, RichText, Sense, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::base::grid::{Area, Flips};
use triptych_core::model::material::Material;
use triptych_core::{IVec2, ivec2};

const MOST_VARIANTS: usize = 64;

pub fn layout(size: IVec2) -> Option<&'static Layout> {
    LAYOUTS.iter().find(|layout| layout.size() == size)
}

/// Boxed tiles become variants of the chosen piece, or else pieces as their layout says.
pub fn take(material: &mut Material, boxed: Area, piece: Option<Joins>) {
    let Material { pieces, tileset, .. } = material;
    if let Some(joins) = piece {
        let tiles = pieces.entry(joins).or_default();
        for index in boxed.cells().map(|cell| index_of(tileset, cell)) {
            if tiles.len() < MOST_VARIANTS && tiles.iter().all(|(known, _)| *known != index) {
                tiles.push((index, WEIGHT));
            }
        }
    } else if boxed.size() == INNER_CORNERS.size() {
        pieces.extend(INNER_CORNERS.pieces(tileset, boxed.min));
    } else if let Some(layout) =
        layout(boxed.size()).filter(|_| boxed.count() > 1 || pieces.is_empty())
    {
        // A stray click on the sheet must not replace all the pieces with one.
        *pieces = layout.pieces(tileset, boxed.min);
    }
}

/// Such as "Edges: top, left".
fn describe(joins: Joins) -> String {
    let named = |names: [&'static str; 4], bits: Joins| {
        let names = names.into_iter().zip(0..).filter(|(_, at)| bits >> (2 * at) & 1 == 1);
        Vec::from_iter(names.map(|(name, _)| name)).join(", ")
    };
    let edges = match named(["top", "right", "bottom", "left"], !joins) {
        edges if edges.is_empty() => "No edge".to_owned(),
        edges => format!("Edges: {edges}"),
    };
    let corners = ["top right", "bottom right", "bottom left", "top left"];
    match named(corners, (open_corners(joins) & !joins) >> 1) {
        corners if corners.is_empty() => edges,
        corners => format!("{edges} · Inner corners: {corners}"),
    }
}

/// The shape of a piece, as nine small squares.
fn paint_shape(ui: &Ui, rect: Rect, joins: Joins) {
    let filled = AROUND.into_iter().filter(|way| joins_toward(joins, *way)).chain([IVec2::ZERO]);
    for way in filled {
        let centre = rect.center() + vec2(way.x as f32, way.y as f32) * rect.width() / 3.0;
        ui.painter().rect_filled(Rect::from_center_size(centre, rect.size() / 3.0), 0, theme::TEXT);
    }
}

fn show_all(
    ui: &mut Ui,
    material: &Material,
    chosen: &mut Option<Joins>,
    graphics: &mut Graphics,
) -> Option<Joins> {
    let (assembler, mut preview) =
        (Assembler::new(&material.pieces), TileSwatch::new(&material.tileset));
    for (cell, joins) in WHOLE.places() {
        for ((piece, flips), (quarter, _)) in
            assembler.quarters(joins).into_iter().flatten().zip(QUARTERS)
        {
            preview.add(cell, material.pieces[&piece][0].0, flips, Some(quarter));
        }
    }
    let side = (ui.available_width() / 12.0)
        .min((ui.available_height() - 110.0) / 4.0)
        .clamp(24.0, 64.0)
        .floor();
    let at = |cell: IVec2| vec2(cell.x as f32, cell.y as f32) * side;
    let (whole, area) = ui.allocate_exact_size(at(WHOLE.size()), Sense::hover());
    preview.show(ui, area.id, whole, graphics);
    let mut hovered = None;
    for (cell, joins) in WHOLE.places() {
        let rect = Rect::from_min_size(whole.min + at(cell), at(ivec2(1, 1)));
        let slot = ui.interact(rect, area.id.with(joins), Sense::click());
        slot.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, describe(joins)));
        if material.pieces.get(&joins).is_none_or(Vec::is_empty) {
            ui.painter().rect_filled(rect, 0, theme::PANEL.gamma_multiply(0.5));
        }
        if material.pieces.is_empty() {
            paint_shape(ui, rect.shrink(side / 4.0), joins);
        }
        let stroke = match () {
            () if *chosen == Some(joins) => Stroke::new(2.0, theme::ACCENT),
            () if slot.hovered() => Stroke::new(2.0, theme::TEXT),
            () => Stroke::new(0.5, theme::PANEL),
        };
        ui.painter().rect_stroke(rect, 0, stroke, StrokeKind::Inside);
        hovered = hovered.or(slot.hovered().then_some(joins));
        if slot.clicked() {
            *chosen = Some(joins).filter(|_| *chosen != Some(joins));
        }
    }
    hovered
}

fn show_variants(ui: &mut Ui, material: &mut Material, joins: Joins, graphics: &mut Graphics) {
    let Some(tiles) = material.pieces.get_mut(&joins) else { return };
    let (has_several, mut removed) = (tiles.len() > 1, None);
    ui.horizontal(|ui| {
        for (place, (index, weight)) in tiles.iter_mut().enumerate() {
            let (rect, area) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::hover());
            let mut preview = TileSwatch::new(&material.tileset);
            preview.add(IVec2::ZERO, *index, Flips::default(), None);
            preview.show(ui, area.id, rect, graphics);
            if has_several {
                super::show_weight(ui, weight);
            }
            removed = removed
                .or(theme::icon_button(ui, Icon::X, "Remove the tile").clicked().then_some(place));
        }
    });
    removed.into_iter().for_each(|place| _ = tiles.remove(place));
    material.pieces.retain(|_, tiles| !tiles.is_empty());
}

/// `boxed` is what was last boxed on the sheet.
pub fn show(
    ui: &mut Ui,
    material: &mut Material,
    chosen: &mut Option<Joins>,
    boxed: Option<Area>,
    graphics: &mut Graphics,
) {
    let hovered = show_all(ui, material, chosen, graphics);
    ui.horizontal(|ui| match hovered.or(*chosen) {
        Some(joins) => {
            let (_, rect) = ui.allocate_space(vec2(15.0, 15.0));
            paint_shape(ui, rect, joins);
            ui.label(describe(joins));
        }
        None => {
            _ = ui
                .weak("Dim pieces are made from the others. Click one to give it tiles of its own.")
        }
    });
    if let Some(joins) = *chosen {
        ui.weak(
            "Click or box tiles on the sheet to add them. Click the piece again when it is done.",
        );
        return show_variants(ui, material, joins, graphics);
    }
    ui.weak("Box 2 × 2 tiles on the sheet for the inner corners, or a layout for all the pieces.");
    let Some(boxed) = boxed else { return };
    let fitting = Vec::from_iter(LAYOUTS.iter().filter(|layout| layout.size() == boxed.size()));
    if fitting.len() > 1 {
        let ui = &mut ui.new_child(egui::UiBuilder::new().id_salt("layout"));
        let pieces = |layout: &Layout| layout.pieces(&material.tileset, boxed.min);
        let used = fitting.iter().find(|layout| pieces(layout) == material.pieces);
        let mut picked = None;
        dropdown(ui, RichText::new(used.map_or("Layout", |it| it.name)), 240.0, |ui| {
            picked =
                fitting.iter().filter(|it| ui.selectable_label(false, it.name).clicked()).last();
        });
        material.pieces = picked.map_or(material.pieces.clone(), |layout| pieces(layout));
    }
}
