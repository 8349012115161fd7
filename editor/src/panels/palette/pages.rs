//! The palette of a game with a grid: terrain, things, art and stamps, each drawn as it will look.

use super::offer::{kind_of, show_offer};
use super::{PaletteView, is_wanted, tileset};
use crate::command::Command;
use crate::panels::materials::Subject;
use crate::panels::{Action, PanelContext, tiles};
use crate::session::{Brush, material_brush};
use crate::theme;
use crate::words::capitalised;
use egui::{Button, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::IVec2;
use triptych_core::art::SCENERY;
use triptych_core::base::id::Id;
use triptych_core::base::sort::SharedSort;
use triptych_core::games::registry::Object;
use triptych_core::model::material::Material;
use triptych_core::model::patch::Patch;
use triptych_core::model::terrain::Terrain;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub enum Page {
    #[default]
    Terrain,
    Things,
    Kinds,
    Art,
    Stamps,
}

const PAGES: [Page; 5] = [Page::Terrain, Page::Things, Page::Kinds, Page::Art, Page::Stamps];

struct Offer {
    heading: &'static str,
    label: String,
    brush: Brush,
}

fn offers(page: Page, view: &PaletteView) -> Vec<Offer> {
    let offer =
        |heading, label: &str, brush: Brush| Offer { heading, label: label.to_owned(), brush };
    let presets = || {
        Object::presets(view.session.tuning()).into_iter().map(|preset| {
            (preset.label, preset.object.kind(), Brush::Preset(Box::new(preset.object)))
        })
    };
    match page {
        Page::Terrain => {
            let (game, level) = (&view.session.document().game, view.session.level());
            let painted = |heading, (id, material): (Id, &Material)| {
                Some(offer(heading, &material.name, material_brush(id, material, level?)))
            };
            let mut own =
                Vec::from_iter(game.materials.iter().filter_map(|it| painted("Materials", it)));
            own.shared_sort_by(|a, b| a.label.cmp(&b.label));
            let themes =
                view.ready_materials.iter().filter(|(id, _)| !game.materials.contains(*id));
            let themes = themes.filter_map(|(id, it)| painted("Other themes", (*id, it)));
            let plain = if own.is_empty() { "" } else { "With no material" };
            let heading =
                |terrain| if matches!(terrain, Terrain::Part(_)) { "Partly solid" } else { plain };
            let cells = Terrain::LEGEND[1..].iter().map(|(terrain, _, label)| {
                offer(heading(*terrain), label, Patch::of_terrain(*terrain).into())
            });
            let ramps = [(2, true), (2, false), (4, true), (4, false)].map(|(run, up)| {
                let label = format!("1 in {run} {}", if up { "up" } else { "down" });
                offer("Gentle slopes", &label, Patch::of_ramp(up, run).into())
            });
            own.into_iter().chain(cells).chain(ramps).chain(themes).collect()
        }
        Page::Things => {
            let mut heading = "";
            let things = presets()
                .filter(|(.., brush)| !brush.is_art() && kind_of(brush).is_none())
                .map(|(label, kind, brush)| {
                    heading = view
                        .headings
                        .iter()
                        .find(|(first, _)| *first == kind.name)
                        .map_or(heading, |(_, next)| next);
                    offer(heading, &label, brush)
                });
            things.collect()
        }
        Page::Kinds => {
            let own = presets().filter(|(.., brush)| kind_of(brush).is_some());
            let ready =
                view.ready_kinds.into_iter().flat_map(Object::presets).filter_map(|preset| {
                    let (noun, id) = preset.object.entry()?;
                    let brush = Brush::Preset(Box::new(preset.object));
                    view.session
                        .tuning()
                        .entry(noun, id)
                        .is_none()
                        .then(|| offer("Ready kinds", &preset.label, brush))
                });
            own.map(|(label, _, brush)| offer("This game's kinds", &label, brush))
                .chain(ready)
                .collect()
        }
        Page::Art => {
            let pieces = SCENERY.iter().zip(0..).map(|((name, _), index)| {
                let label = capitalised(&name.trim_start_matches("scenery_").replace('_', " "));
                offer("", &label, Patch::of_tiles(None, IVec2::ONE, |_| index).into())
            });
            pieces
                .chain(
                    presets()
                        .filter(|(.., brush)| brush.is_art())
                        .map(|(label, _, brush)| offer("Placed freely", &label, brush)),
                )
                .collect()
        }
        Page::Stamps => view
            .session
            .document()
            .game
            .stamps
            .iter()
            .map(|stamp| offer("", &stamp.name, stamp.into()))
            .collect(),
    }
}

/// Going between terrain and art changes the brush, so the page that has the new one is shown.
fn follow_layer(view: &mut PaletteView) {
    let on_art = view.session.layer.is_some();
    if std::mem::replace(&mut view.palette.was_on_art, on_art) != on_art {
        let has_brush = |page: &Page| {
            offers(*page, view).into_iter().any(|offer| Some(offer.brush) == view.session.brush)
        };
        let usual = if on_art { Page::Art } else { Page::Terrain };
        view.palette.page =
            [view.palette.page].into_iter().chain(PAGES).find(has_brush).unwrap_or(usual);
    }
}

pub fn show(ui: &mut Ui, view: &mut PaletteView, cx: &mut PanelContext) {
    follow_layer(view);
    let searching = !view.palette.filter.trim().is_empty();
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 2.5);
        for page in PAGES {
            let label = egui::RichText::new(format!("{page:?}")).size(11.5);
            if ui.add(Button::selectable(view.palette.page == page && !searching, label)).clicked()
            {
                (view.palette.page, view.palette.filter) = (page, String::new());
            }
        }
    });
    let page = view.palette.page;
    let mut listed = if searching {
        PAGES.iter().flat_map(|page| offers(*page, view)).collect()
    } else {
        offers(page, view)
    };
    listed.retain(|offer| is_wanted(&view.palette.filter, [&offer.label, offer.heading]));
    match page {
        _ if searching && listed.is_empty() => _ = ui.weak("Nothing matches."),
        _ if searching => {}
        Page::Art if tileset::show(ui, view, cx) => return,
        Page::Kinds if theme::button(ui, Icon::Pencil, "Edit kinds and rules").clicked() => {
            cx.actions.push(Action::ShowTab(crate::panels::inspector::Tab::Cast))
        }
        Page::Terrain => show_material_tools(ui, view, cx),
        Page::Stamps => show_stamp_tools(ui, view, cx),
        _ => {}
    }
    ScrollArea::vertical().id_salt(("palette", page)).auto_shrink(false).show(ui, |ui| {
        for group in listed.chunk_by(|a, b| searching || a.heading == b.heading) {
            if !searching && !group[0].heading.is_empty() {
                ui.label(egui::RichText::new(group[0].heading).small().weak());
            }
            tiles(ui, |ui| {
                group
                    .iter()
                    .for_each(|offer| show_offer(ui, &offer.label, offer.brush.clone(), view, cx))
            });
        }
    });
}

fn show_material_tools(ui: &mut Ui, view: &PaletteView, cx: &mut PanelContext) {
    ui.horizontal(|ui| {
        let new = theme::button(ui, Icon::Plus, "New material");
        if new.on_hover_text("Ground that joins up, from a tileset of your own").clicked() {
            cx.actions.push(Action::EditTiles(Subject::New));
        }
        let chosen = view.session.brush.as_ref().and_then(Brush::material);
        if let Some(id) =
            chosen.filter(|_| theme::icon_button(ui, Icon::Pencil, "Edit the material").clicked())
        {
            cx.actions.push(Action::EditTiles(Subject::Material(id)));
        }
    });
}

/// A button that saves a stamp, and the name of the one that is in hand.
fn show_stamp_tools(ui: &mut Ui, view: &mut PaletteView, cx: &mut PanelContext) {
    let save = ui
        .add_enabled_ui(cx.allows(Command::SaveStamp), |ui| {
            theme::button(ui, Icon::Stamp, "Save as a stamp")
        })
        .inner;
    if save.clicked() {
        cx.services.run(Command::SaveStamp);
    }
    let stamps = &view.session.document().game.stamps;
    let Some(index) = stamps.iter().position(|stamp| view.session.brush == Some(stamp.into()))
    else {
        ui.weak(
            "Select or right-drag a piece of the level, and save it for every level of this game.",
        );
        return;
    };
    let mut name = stamps[index].name.to_string();
    ui.horizontal(|ui| {
        let field = ui
            .add(TextEdit::singleline(&mut name).desired_width(ui.available_width() - 42.0))
            .accessible_name("Name of the stamp");
        if field.changed() {
            view.session.project.history.edit().game_mut().stamps[index].name = name.into();
        }
        if theme::icon_button(ui, Icon::Trash2, "Delete the stamp").clicked() {
            cx.edit(move |session, _| {
                session.project.history.edit().game_mut().stamps.remove(index);
                session.commit("delete stamp");
            });
        }
    });
}
