//! The palette of a game with a grid: terrain, things, art and stamps, each drawn as it will look.

use super::{PaletteView, is_wanted, tileset};
use crate::autotile;
use crate::command::Command;
use crate::panels::PanelContext;
use crate::panels::materials::Subject;
use crate::panels::{Action, framed_tile, tiles};
use crate::services::graphics::size_of;
use crate::session::{Brush, BrushTarget, material_brush};
use crate::theme;
use crate::tools::{ToolKind, holding};
use egui::{Button, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use std::borrow::Cow;
use triptych_core::art::{Layer, SCENERY, Tile};
use triptych_core::base::grid::Area;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::base::rng::Rng;
use triptych_core::games::registry::Object;
use triptych_core::model::game::Game;
use triptych_core::model::material::Material;
use triptych_core::model::object::Context;
use triptych_core::model::patch::Patch;
use triptych_core::model::terrain::{CELLS, Terrain, TerrainGrid};
use triptych_core::scene::{Color, Scene};
use triptych_core::{IVec2, Vec2};
use triptych_player::render::{Framing, View};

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

/// The designer's kind that a brush places.
fn kind_of(brush: &Brush) -> Option<(&'static str, Id)> {
    if let Brush::Preset(object) = brush { object.entry() } else { None }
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
            own.sort_by(|a, b| a.label.cmp(&b.label));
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
                let label =
                    theme::capitalised(&name.trim_start_matches("scenery_").replace('_', " "));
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

/// A brush put down in an empty level, and the part of that which it takes up.
fn sample(brush: &Brush, cx: Context, game: &Game) -> (Scene, Rect) {
    const FIRST: IVec2 = IVec2::splat(8);
    let (mut level, id) = (holding(cx.level, []), Id::named("sample"));
    level.terrain = TerrainGrid::new(brush.size() + 2 * FIRST);
    level.layers.0 = vec![Layer::new(id, "")];
    let on = &mut BrushTarget {
        level: &mut level,
        layer: Some(id).filter(|_| brush.is_art()),
        tuning: cx.tuning,
        rng: &mut Rng::new(0),
    };
    // One cell of a material shows little of it.
    let material = brush.material().and_then(|id| game.materials.get(id));
    let size = match material.map(|material| material.terrain.get()) {
        Some(Terrain::Ledge | Terrain::Bar | Terrain::Spikes) => IVec2::new(2, 1),
        Some(Terrain::Ladder) => IVec2::new(1, 2),
        Some(_) => IVec2::splat(2),
        None => IVec2::ONE,
    };
    let empty = on.level.clone();
    Area::at(FIRST, size).cells().for_each(|cell| _ = brush.put(on, cell, Vec2::ZERO));
    if material.is_some() {
        autotile::follow_edit(game, &empty, &mut level, None);
        // Otherwise the overlay of a level with no theme would be drawn over it.
        if level.layers.iter().any(|layer| layer.tiles.planes().len() > 1) {
            level.terrain = empty.terrain;
        }
    }
    let (cx, mut scene) = (Context { level: &level, ..cx }, Scene::default());
    crate::canvas::draw_sample(cx, &mut scene);
    // Glows would be cut off square.
    scene.items.retain(
        |item| !matches!(item, triptych_core::scene::Item::Sprite(sprite) if sprite.additive),
    );
    let tile_rect = |tile: Tile| Some(level.tilesets.look(tile, 0.0)?.rect);
    let large = level.layers[0].tiles.stack(FIRST).filter_map(tile_rect).map(|rect| {
        let [min, max] =
            [rect.min, rect.max].map(|at| (at + (FIRST + IVec2::Y).as_vec2()) * CELLS.cell);
        Rect { min, max }
    });
    let things = level.objects.iter().map(|(_, object)| {
        let most = if object.entry().is_some() { f32::INFINITY } else { 128.0 };
        Rect::at(object.bounds(cx).min, object.bounds(cx).size().min(Vec2::splat(most)))
    });
    (
        scene,
        large.chain(things).fold(CELLS.rect(Area::at(FIRST, brush.size().max(size))), Rect::union),
    )
}

/// Takes up a brush, with a tool that can use it.
pub fn dip(brush: Brush, tool: ToolKind, cx: &mut PanelContext) {
    let paints_cells = tool.uses_brush() && brush.only_cells().is_some();
    cx.actions.push(Action::Dip(brush, if paints_cells { tool } else { ToolKind::Brush }));
}

pub fn show_offer(
    ui: &mut Ui,
    label: &str,
    brush: Brush,
    view: &mut PaletteView,
    cx: &mut PanelContext,
) {
    let chosen = view.tool.uses_brush() && view.session.brush.as_ref() == Some(&brush);
    let (tile, rect) = framed_tile(ui, label, chosen);
    let lacking =
        kind_of(&brush).filter(|(noun, id)| view.session.tuning().entry(noun, *id).is_none());
    let ready = view.ready_kinds.zip(lacking);
    let new = brush.material().filter(|id| !view.session.document().game.materials.contains(*id));
    let theme = view.ready_materials.iter().find(|(id, _)| Some(*id) == new);
    if let Some(level) = view.session.context().filter(|_| ui.is_rect_visible(rect)) {
        let level = Context { tuning: ready.map_or(level.tuning, |(ready, _)| ready), ..level };
        let mut game = Cow::Borrowed(&*view.session.document().game);
        theme.iter().for_each(|(id, it)| game.to_mut().materials.insert(*id, it.clone()));
        let ((scene, area), rect) =
            (sample(&brush, level, &game), rect.expand2(egui::vec2(8.0, 2.0)));
        let fitted = View::fit(area.size() + 6.0, size_of(rect));
        let fitted =
            View { offset: (size_of(rect) / 2.0 - area.centre() * fitted.scale).round(), ..fitted };
        cx.services.graphics.show(
            ui,
            tile.id,
            rect,
            &scene,
            Framing::open(fitted, Color([0; 4])),
            0,
        );
    }
    if let Some((noun, id)) = kind_of(&brush).filter(|_| tile.double_clicked() && ready.is_none()) {
        cx.actions.push(Action::EditEntry(noun, id));
    } else if let Some(id) = brush.material().filter(|_| tile.double_clicked()) {
        cx.actions.push(Action::EditTiles(Subject::Material(id)));
    } else if tile.clicked() {
        theme
            .into_iter()
            .for_each(|(id, it)| cx.edit(|session, _| session.add_material(*id, it.clone())));
        cx.actions.extend(ready.map(|(ready, (_, id))| Action::Adopt(ready, "kind", id)));
        // A drag makes one door as tall as it is, or one room, and not a row of them.
        match (&brush, view.session.context()) {
            (Brush::Preset(object), Some(level)) if crate::tools::is_stretchy(object, level) => {
                cx.actions.push(Action::Dip(brush, ToolKind::Rectangle))
            }
            _ => dip(brush, view.tool, cx),
        }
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
