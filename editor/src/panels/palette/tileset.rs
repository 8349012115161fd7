//! One of the designer's own pictures, cut into tiles to pick from.

use super::PaletteView;
use super::pages::{dip, show_offer};
use crate::command::Command;
use crate::panels::PanelContext;
use crate::panels::inspector::dropdown;
use crate::panels::tiles;
use crate::services::graphics::{self, within};
use crate::theme;
use egui::{DragValue, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui};
use triptych_core::art::{Tile, Tileset};
use triptych_core::base::grid::{Area, GridTransform};
use triptych_core::base::math::Rect;
use triptych_core::model::patch::Patch;
use triptych_core::scene::{Frame, Scene, Sprite};
use triptych_core::schema::Asset;
use triptych_core::{IVec2, SmolStr, Vec2};
use triptych_player::render::{Framing, View};

/// A tile is shown at least this large, in points.
const SMALLEST: f32 = 22.0;

pub struct Sheet {
    set: Tileset,
    /// The size of its picture.
    size: Vec2,
    picked: Option<[IVec2; 2]>,
}

impl Sheet {
    /// Cut into the likeliest tiles: the largest usual size that leaves several each way.
    fn guessed(picture: SmolStr, size: Vec2) -> Self {
        let fits = |side: &u16| {
            size % f32::from(*side) == Vec2::ZERO && size.max_element() >= 8.0 * f32::from(*side)
        };
        let side = [64, 48, 32, 24, 16].into_iter().find(fits).unwrap_or(16);
        Self { set: Tileset { picture, tile: [side; 2], ..Tileset::default() }, size, picked: None }
    }
}

fn name(set: &Tileset) -> String {
    match set.picture.as_str() {
        "" => format!("{}…", set.pictures().next().map_or("", SmolStr::as_str)),
        picture => format!("{picture} · {} px", set.tile[0]),
    }
}

/// Shows the choice of tileset, and the chosen one if it is not the scenery. Says whether so.
pub fn show(ui: &mut Ui, view: &mut PaletteView, cx: &mut PanelContext) -> bool {
    let Some(level) = view.session.level().cloned() else { return false };
    let (sheet, graphics) = (&mut view.palette.sheet, &cx.services.graphics);
    let shown = RichText::new(sheet.as_ref().map_or("Scenery".into(), |sheet| name(&sheet.set)));
    let mut adds = false;
    ui.name_inputs("Tileset", |ui| {
        dropdown(ui, shown, ui.available_width(), |ui| {
            if ui.selectable_label(sheet.is_none(), "Scenery").clicked() {
                *sheet = None;
            }
            for (_, set) in level
                .tilesets
                .iter()
                .filter(|(_, set)| ui.selectable_label(false, name(set)).clicked())
            {
                *sheet = Some(Sheet {
                    set: set.clone(),
                    size: graphics.picture_size(&set.picture),
                    picked: None,
                });
            }
            let is_cut = |picture: &SmolStr| {
                level.tilesets.iter().any(|(_, set)| set.pictures().any(|cut| cut == picture))
            };
            let uncut = graphics
                .assets()
                .names(Asset::Picture)
                .into_iter()
                .filter(|name| graphics.assets().is_own(Asset::Picture, name) && !is_cut(name));
            for picture in
                uncut.filter(|picture| ui.selectable_label(false, picture.as_str()).clicked())
            {
                *sheet = Some(Sheet::guessed(picture.clone(), graphics.picture_size(&picture)));
            }
            adds = ui.selectable_label(false, "Add a picture…").clicked();
        })
    });
    if adds {
        cx.services.run(Command::AddAssets);
    }
    let Some(mut sheet) = view.palette.sheet.take() else { return false };
    if sheet.set.picture.is_empty() {
        show_collection(ui, &sheet.set, view, cx);
    } else {
        show_cutting(ui, &mut sheet);
        ScrollArea::both()
            .id_salt("tileset")
            .auto_shrink(false)
            .show(ui, |ui| show_picture(ui, &mut sheet, view, cx));
    }
    view.palette.sheet = Some(sheet);
    true
}

fn show_collection(ui: &mut Ui, set: &Tileset, view: &mut PaletteView, cx: &mut PanelContext) {
    ScrollArea::vertical().id_salt("collection").auto_shrink(false).show(ui, |ui| {
        tiles(ui, |ui| {
            for (index, special) in &set.special {
                show_offer(
                    ui,
                    &special.picture,
                    Patch::of_tiles(Some(set), IVec2::ONE, |_| *index).into(),
                    view,
                    cx,
                );
            }
        });
    });
}

fn show_cutting(ui: &mut Ui, sheet: &mut Sheet) {
    let before = sheet.set.clone();
    let Tileset { tile: [width, height], margin, spacing, .. } = &mut sheet.set;
    egui::Grid::new("cutting").spacing([5.0, 4.0]).min_col_width(0.0).show(ui, |ui| {
        for (index, (label, value, least)) in
            [("Width", width, 1), ("Height", height, 1), ("Margin", margin, 0), ("Gap", spacing, 0)]
                .into_iter()
                .enumerate()
        {
            ui.label(RichText::new(label).small().weak());
            ui.add(DragValue::new(value).range(least..=4096).speed(0.1))
                .accessible_name(format!("Tile {}", label.to_lowercase()));
            if index % 2 == 1 {
                ui.end_row();
            }
        }
    });
    if sheet.set != before || sheet.set.columns == 0 {
        (sheet.set.columns, sheet.picked) = (sheet.set.fitting(sheet.size).x.max(1) as u16, None);
    }
}

fn show_picture(ui: &mut Ui, sheet: &mut Sheet, view: &mut PaletteView, cx: &mut PanelContext) {
    let set = &sheet.set;
    let (tile, gap) = (set.part(0).1.size().max(Vec2::ONE), f32::from(set.spacing));
    let scale = (ui.available_width() / sheet.size.x).max(SMALLEST / tile.max_element());
    let (whole, area) =
        ui.allocate_exact_size((sheet.size * scale).to_array().into(), Sense::CLICK | Sense::DRAG);
    area.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Tiles"));
    let seen = whole.intersect(ui.clip_rect());
    let mut scene = Scene::default();
    scene.add(Sprite {
        frame: Frame::Share(Rect::of_size(Vec2::ONE)),
        ..Sprite::new(set.picture.clone(), sheet.size / 2.0, sheet.size)
    });
    let seen_as = View { scale, offset: within(seen, whole.min) };
    cx.services.graphics.show(
        ui,
        area.id,
        seen,
        &scene,
        Framing::open(seen_as, graphics::color(theme::WELL)),
        0,
    );

    let grid_transform = GridTransform {
        origin: Vec2::splat(f32::from(set.margin) - gap / 2.0) * scale,
        cell: (tile + gap) * scale,
    };
    let last = (set.fitting(sheet.size).min(IVec2::new(
        set.columns.into(),
        (Tile::INDICES / u32::from(set.columns.max(1))) as i32,
    )) - 1)
        .max(IVec2::ZERO);
    let cell = |pos| grid_transform.cell_at(within(whole, pos)).clamp(IVec2::ZERO, last);
    if let Some(pos) = area.interact_pointer_pos() {
        let first = ui
            .input(|input| input.pointer.press_origin())
            .map(cell)
            .or(sheet.picked.filter(|_| !area.clicked()).map(|[first, _]| first));
        sheet.picked = Some([first.unwrap_or(cell(pos)), cell(pos)]);
    }
    let picked = sheet.picked.map(|[first, last]| Area::between(first, last));
    if let Some(picked) = picked.filter(|_| area.clicked() || area.drag_stopped()) {
        let index = |cell: IVec2| {
            ((picked.min.y + cell.y) * i32::from(set.columns) + picked.min.x + cell.x) as u32
        };
        dip(Patch::of_tiles(Some(set), picked.size(), index).into(), view.tool, cx);
    }
    let hovered = area.hover_pos().map(|pos| (Area::of(cell(pos)), theme::TEXT));
    for (cells, color) in hovered.into_iter().chain(picked.map(|picked| (picked, theme::ACCENT))) {
        let [min, max] = [grid_transform.rect(cells).min, grid_transform.rect(cells).max]
            .map(|at| whole.min + egui::Vec2::from(at.to_array()));
        ui.painter().rect_stroke(
            egui::Rect::from_min_max(min, max),
            0,
            Stroke::new(2.0, color),
            StrokeKind::Inside,
        );
    }
}
