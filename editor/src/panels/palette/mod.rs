//! The palette: a picture of everything that can be placed.

mod pages;
mod tileset;

pub use pages::Page;

use super::{tile, tiles};
use crate::editor::Editor;
use crate::services::Services;
use crate::session::Brush;
use crate::theme;
use crate::tools::ToolKind;
use egui::{ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::games::registry::Object;
use triptych_core::model::object::Preset;

#[derive(Default)]
pub struct Palette {
    filter: String,
    pub page: Page,
    /// The picture that tiles are picked from, in place of the scenery.
    sheet: Option<tileset::Sheet>,
    /// Whether tools worked on an art layer when it was last shown.
    was_on_art: bool,
}

fn is_wanted(filter: &str, words: [&str; 2]) -> bool {
    let wanted = filter.trim().to_lowercase();
    words.iter().any(|words| words.to_lowercase().contains(&wanted))
}

pub fn show(ui: &mut Ui, editor: &mut Editor, services: &mut Services) {
    ui.label(theme::caption("Palette"));
    let search = TextEdit::singleline(&mut editor.palette.filter)
        .prefix(theme::icon(Icon::Search).weak())
        .hint_text("Search");
    ui.add(search.desired_width(f32::INFINITY).margin(5)).accessible_name("Search the palette");
    if editor.session.has_grid() {
        return pages::show(ui, editor, services);
    }
    let mut presets = Object::presets(editor.session.tuning());
    presets.retain(|preset| {
        is_wanted(&editor.palette.filter, [&preset.label, preset.object.kind().label])
    });
    if presets.is_empty() {
        ui.weak("Nothing matches.");
    }
    let uses_brush = editor.tool.kind().uses_brush();
    ScrollArea::vertical().id_salt("palette").auto_shrink(false).show(ui, |ui| {
        tiles(ui, |ui| {
            for Preset { label, picture, object } in presets {
                let cells = crate::tools::cells(&editor.session);
                let painted = cells.is_freehand() && cells.has_cells(&object);
                let tool = match editor.tool.kind() {
                    ToolKind::Rectangle if painted => ToolKind::Brush,
                    kind if uses_brush => kind,
                    _ if painted => ToolKind::Brush,
                    _ => ToolKind::Rectangle,
                };
                let brush = Some(Brush::Preset(Box::new(object)));
                if tile(
                    ui,
                    &mut services.graphics,
                    &picture,
                    &label,
                    uses_brush && editor.session.brush == brush,
                )
                .clicked()
                {
                    editor.choose_tool(tool);
                    editor.session.brush = brush;
                }
            }
        });
    });
}
