//! One brush in the palette: its picture, and what a click on it does.

use super::PaletteView;
use crate::autotile;
use crate::panels::materials::Subject;
use crate::panels::{Action, PanelContext, framed_tile};
use crate::services::graphics::size_of;
use crate::session::{Brush, BrushTarget};
use crate::tools::{ToolKind, empty_level_with};
use egui::Ui;
use std::borrow::Cow;
use triptych_core::art::{Layer, Tile};
use triptych_core::base::grid::Area;
use triptych_core::base::id::Id;
use triptych_core::base::math::Rect;
use triptych_core::base::rng::Rng;
use triptych_core::model::game::Game;
use triptych_core::model::object::Context;
use triptych_core::model::terrain::{CELLS, Terrain, TerrainGrid};
use triptych_core::scene::{Color, Scene};
use triptych_core::{IVec2, Vec2};
use triptych_player::render::{Framing, View};

/// The designer's kind that a brush places.
pub fn kind_of(brush: &Brush) -> Option<(&'static str, Id)> {
    if let Brush::Preset(object) = brush { object.entry() } else { None }
}

/// A brush put down in an empty level, and the part of that which it takes up.
fn sample(brush: &Brush, cx: Context, game: &Game) -> (Scene, Rect) {
    const FIRST: IVec2 = IVec2::splat(8);
    let mut brush = Cow::Borrowed(brush);
    // The outline of a room as large as the view would be a hairline.
    if let Brush::Preset(object) = &*brush
        && object.is_outline()
    {
        let mut small = object.clone();
        small.stretch(CELLS.rect(Area::at(IVec2::ZERO, IVec2::new(3, 2))), cx);
        brush = Cow::Owned(Brush::Preset(small));
    }
    let (mut level, id) = (empty_level_with(cx.level, []), Id::named("sample"));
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
        let most =
            if object.entry().is_some() || object.is_outline() { f32::INFINITY } else { 128.0 };
        Rect::at(object.bounds(cx).min, object.bounds(cx).size().min(Vec2::splat(most)))
    });
    (
        scene,
        large.chain(things).fold(CELLS.rect(Area::at(FIRST, brush.size().max(size))), Rect::union),
    )
}

/// Takes up a brush, with a tool that can use it.
pub fn take_brush(brush: Brush, tool: ToolKind, cx: &mut PanelContext) {
    let paints_cells = tool.uses_brush() && brush.only_cells().is_some();
    cx.actions.push(Action::TakeBrush(brush, if paints_cells { tool } else { ToolKind::Brush }));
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
                cx.actions.push(Action::TakeBrush(brush, ToolKind::Rectangle))
            }
            _ => take_brush(brush, view.tool, cx),
        }
    }
}
