//! The tiles of one of the game's tilesets, to pick from.

use super::PaletteView;
use super::offer::{show_offer, take_brush};
use crate::autotile::pieces::index_of;
use crate::panels::{PanelContext, sheet, tiles};
use egui::{ScrollArea, Ui};
use triptych_core::IVec2;
use triptych_core::art::Tileset;
use triptych_core::model::patch::Patch;

/// Shows the choice of tileset, and the chosen one if it is not the scenery. Says whether so.
pub fn show(ui: &mut Ui, view: &mut PaletteView, cx: &mut PanelContext) -> bool {
    sheet::choose(ui, &mut view.palette.sheet, Some("Scenery"), view.session, cx);
    let Some(mut sheet) = view.palette.sheet.take() else { return false };
    if sheet.set.picture.is_empty() {
        show_collection(ui, &sheet.set, view, cx);
    } else {
        sheet.show_cutting(ui, 2);
        sheet.show_animation(ui, view.session);
        if let Some(boxed) = sheet.show_picture(ui, &mut cx.services.graphics) {
            let index = |cell: IVec2| index_of(&sheet.set, boxed.min + cell);
            take_brush(
                Patch::of_tiles(Some(&sheet.set), boxed.size(), index).into(),
                view.tool,
                cx,
            );
        }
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
