//! The palette: a picture of everything that can be placed.

mod offer;
mod pages;
mod tileset;

pub use pages::Page;

use super::{Action, tile, tiles};
use crate::panels::PanelContext;
use crate::session::{Brush, EditSession};
use crate::theme;
use crate::tools::ToolKind;
use egui::{ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::base::id::Id;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Tuning;
use triptych_core::model::material::Material;
use triptych_core::model::object::Preset;

#[derive(Default)]
pub struct Palette {
    filter: String,
    pub page: Page,
    /// The picture that tiles are picked from, in place of the scenery.
    sheet: Option<super::sheet::TilesetView>,
    /// Whether tools worked on an art layer when it was last shown.
    was_on_art: bool,
}

fn is_wanted(filter: &str, words: [&str; 2]) -> bool {
    let wanted = filter.trim().to_lowercase();
    words.iter().any(|words| words.to_lowercase().contains(&wanted))
}

/// The palette, with what it offers brushes for.
pub struct PaletteView<'a> {
    pub palette: &'a mut Palette,
    pub session: &'a mut EditSession,
    pub tool: ToolKind,
    /// Objects are listed under these headings, each from the kind that is named.
    pub headings: &'static [(&'static str, &'static str)],
    /// A tuning whose kinds a designer can start from.
    pub ready_kinds: Option<&'static Tuning>,
    pub ready_materials: &'static [(Id, Material)],
}

pub fn show(ui: &mut Ui, view: &mut PaletteView, cx: &mut PanelContext) {
    let search = TextEdit::singleline(&mut view.palette.filter)
        .prefix(theme::icon(Icon::Search).weak())
        .hint_text("Search");
    ui.add(search.desired_width(f32::INFINITY).margin(5)).accessible_name("Search the palette");
    if view.session.has_grid() {
        return pages::show(ui, view, cx);
    }
    let mut presets = Object::presets(view.session.tuning());
    presets.retain(|preset| {
        is_wanted(&view.palette.filter, [&preset.label, preset.object.kind().label])
    });
    if presets.is_empty() {
        ui.weak("Nothing matches.");
    }
    let uses_brush = view.tool.uses_brush();
    ScrollArea::vertical().id_salt("palette").auto_shrink(false).show(ui, |ui| {
        tiles(ui, |ui| {
            for Preset { label, picture, object } in presets {
                let cells = &view.session.paint_cells;
                let painted = cells.is_freehand() && cells.has_cells(&object);
                let tool = match view.tool {
                    ToolKind::Rectangle if painted => ToolKind::Brush,
                    kind if uses_brush => kind,
                    _ if painted => ToolKind::Brush,
                    _ => ToolKind::Rectangle,
                };
                let brush = Brush::Preset(Box::new(object));
                if tile(
                    ui,
                    &mut cx.services.graphics,
                    &picture,
                    &label,
                    uses_brush && view.session.brush.as_ref() == Some(&brush),
                )
                .clicked()
                {
                    cx.actions.push(Action::TakeBrush(brush, tool));
                }
            }
        });
    });
}
