//! The material editor, under the canvas: a sheet on the left, and on the right what is made of it.

mod pieces;
mod preview;
mod rules;

use super::sheet::{self, TilesetView};
use super::{Action, PanelContext};
use crate::autotile::pieces::{Joins, LAYOUTS};
use crate::panels::widgets::dropdown;
use crate::services::graphics::Graphics;
use crate::session::EditSession;
use crate::theme;
use crate::tools::ToolKind;
use egui::{Panel, RichText, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;
use triptych_core::SmolStr;
use triptych_core::art::Tileset;
use triptych_core::base::grid::Area;
use triptych_core::base::id::Id;
use triptych_core::model::game::Game;
use triptych_core::model::material::Material;
use triptych_core::model::terrain::{PlainTerrain, Terrain};

/// Terrain that never moves or changes, so that tiles can show it.
const TERRAINS: [Terrain; 9] = {
    use Terrain::*;
    [Solid, Ledge, Ladder, Bar, Ice, Water, Lava, Spikes, Air]
};
const SHEET_WIDTH: f32 = 410.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Subject {
    /// A material that the next box on the sheet will make.
    #[default]
    New,
    Material(Id),
    RuleSet(Id),
}

#[derive(Default)]
pub struct MaterialEditor {
    subject: Subject,
    sheet: Option<TilesetView>,
    shows_rules: bool,
    /// The piece that tiles on the sheet are chosen for.
    piece: Option<Joins>,
    rules: rules::RulesPage,
}

fn terrain_label(terrain: PlainTerrain) -> &'static str {
    if terrain.get() == Terrain::Air { "Only art" } else { terrain.label() }
}

fn show_name(ui: &mut Ui, name: &mut SmolStr) {
    let mut typed = name.to_string();
    let field = TextEdit::singleline(&mut typed).desired_width(120.0).margin(egui::vec2(6.0, 4.0));
    if ui.add(field).accessible_name("Name of the material").changed() {
        *name = typed.into();
    }
}

fn show_settings(ui: &mut Ui, id: Id, material: &mut Material, game: &Game) {
    show_name(ui, &mut material.name);
    ui.name_inputs("Terrain of the material", |ui| {
        dropdown(ui, terrain_label(material.terrain).into(), 90.0, |ui| {
            for terrain in TERRAINS.map(PlainTerrain::of) {
                ui.selectable_value(&mut material.terrain, terrain, terrain_label(terrain));
            }
        })
    });
    let shown = match material.joins.len() {
        0 => "Joins no other".to_owned(),
        count => format!("Joins {count} other{}", if count == 1 { "" } else { "s" }),
    };
    if game.materials.len() > 1 && !material.pieces.is_empty() {
        ui.menu_button(shown, |ui| {
            ui.weak("It has no edge toward:");
            for (other, Material { name, .. }) in game.materials.iter().filter(|it| it.0 != id) {
                let mut joins = material.joins.contains(&other);
                if theme::checkbox(ui, &mut joins, name).changed() {
                    material.joins.retain(|it| *it != other);
                    material.joins.extend(joins.then_some(other));
                }
            }
        });
    }
}

impl MaterialEditor {
    pub fn open(&mut self, subject: Subject, session: &EditSession, graphics: &Graphics) {
        let game = &session.document().game;
        // An imported material may have no look but what its layer's rules give it.
        let rules_of = |material: &Material| {
            let layers = &session.level()?.layers;
            let layer = layers.iter().find(|layer| layer.style.name == material.layer)?;
            layer.auto?.rules.filter(|_| material.pieces.is_empty() && material.rules.is_empty())
        };
        let rules = match subject {
            Subject::Material(id) => game.materials.get(id).and_then(rules_of),
            _ => None,
        };
        self.choose(rules.map_or(subject, Subject::RuleSet), game, graphics);
    }

    fn choose(&mut self, subject: Subject, game: &Game, graphics: &Graphics) {
        let set = match subject {
            Subject::New => None,
            Subject::Material(id) => game.materials.get(id).map(|it| &it.tileset),
            Subject::RuleSet(id) => game.rule_sets.get(id).map(|it| &it.tileset),
        };
        let own =
            set.filter(|set| !set.picture.is_empty()).map(|set| TilesetView::of(set, graphics));
        let last = self.sheet.take().map(|sheet| TilesetView::of(&sheet.set, graphics));
        *self = Self { subject, sheet: own.or(last), ..Self::default() };
    }

    /// Says whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, session: &mut EditSession, cx: &mut PanelContext) -> bool {
        let before = session.document().game.clone();
        let mut game = (*before).clone();
        self.subject = match self.subject {
            Subject::Material(id) if !game.materials.contains(id) => Subject::New,
            Subject::RuleSet(id) if !game.rule_sets.contains(id) => Subject::New,
            subject => subject,
        };
        if self.sheet.is_none() {
            self.sheet = TilesetView::likeliest(session, &cx.services.graphics);
        }
        let is_open = ui.horizontal(|ui| self.show_bar(ui, &mut game, cx)).inner;
        ui.separator();
        let left = Panel::left("sheet").frame(
            egui::Frame::new().inner_margin(egui::Margin { right: 10, ..Default::default() }),
        );
        let widest = (ui.available_width() * 0.7).max(200.0);
        let boxed =
            left.default_size(SHEET_WIDTH.min(widest)).size_range(200.0..=widest).show(ui, |ui| {
                sheet::choose(ui, &mut self.sheet, None, session, cx);
                let sheet = self.sheet.as_mut().filter(|sheet| !sheet.set.picture.is_empty())?;
                sheet.follow_animations(session);
                sheet.show_cutting(ui, if ui.available_width() < 350.0 { 2 } else { 4 });
                sheet.show_picture(ui, &mut cx.services.graphics)
            });
        let boxed = boxed.inner.zip(self.sheet.as_ref().map(|sheet| sheet.set.clone()));
        let frame =
            egui::Frame::new().inner_margin(egui::Margin { left: 10, ..Default::default() });
        frame.show(ui, |ui| {
            let page = ScrollArea::horizontal().id_salt("page").auto_shrink(false);
            page.show(ui, |ui| self.show_page(ui, boxed, &mut game, session, cx))
        });
        if (&game.materials, &game.rule_sets) != (&before.materials, &before.rule_sets) {
            self.sheet.iter().for_each(|sheet| session.share_tileset(&sheet.set));
            session.edit_tile_rules(|it| {
                (it.materials, it.rule_sets) = (game.materials, game.rule_sets)
            });
            let is_material = matches!(self.subject, Subject::Material(_));
            session
                .field_edit
                .get_or_insert(if is_material { "material" } else { "rule set" }.into());
        }
        is_open
    }

    fn show_bar(&mut self, ui: &mut Ui, game: &mut Game, cx: &mut PanelContext) -> bool {
        let materials =
            game.materials.iter().map(|(id, it)| (Subject::Material(id), it.name.to_string()));
        let sets = game
            .rule_sets
            .iter()
            .map(|(id, it)| (Subject::RuleSet(id), format!("Rule set: {}", it.name)));
        let all =
            Vec::from_iter(materials.chain(sets).chain([(Subject::New, "New material".into())]));
        let mut chosen = self.subject;
        let shown = all.iter().find(|(subject, _)| *subject == chosen).map_or("", |(_, name)| name);
        ui.name_inputs("Material to edit", |ui| {
            dropdown(ui, theme::strong(shown), 170.0, |ui| {
                all.iter().for_each(|(subject, name)| {
                    _ = ui.selectable_value(&mut chosen, *subject, name)
                });
            })
        });
        let known = game.clone();
        match self.subject {
            Subject::Material(id) => {
                game.materials.get_mut(id).into_iter().for_each(|it| {
                    _ = ui.push_id("settings", |ui| show_settings(ui, id, it, &known))
                });
                ui.separator();
                ui.selectable_value(&mut self.shows_rules, false, "Pieces");
                ui.selectable_value(&mut self.shows_rules, true, "Rules");
            }
            Subject::RuleSet(id) => {
                game.rule_sets.get_mut(id).into_iter().for_each(|it| show_name(ui, &mut it.name))
            }
            Subject::New => {}
        }
        let closes = ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let closes = theme::icon_button(ui, Icon::X, "Close the material editor").clicked();
            if let Subject::Material(id) = self.subject
                && theme::icon_button(ui, Icon::Trash2, "Delete the material").clicked()
            {
                cx.edit(move |session, _| session.delete_material(id));
            }
            closes
        });
        if chosen != self.subject {
            self.choose(chosen, game, &cx.services.graphics);
        }
        !closes.inner
    }

    fn show_page(
        &mut self,
        ui: &mut Ui,
        boxed: Option<(Area, Tileset)>,
        game: &mut Game,
        session: &mut EditSession,
        cx: &mut PanelContext,
    ) {
        let names = rules::Names::of(game, self.subject);
        let graphics = &mut cx.services.graphics;
        match self.subject {
            Subject::New => self.show_new(ui, boxed, session, cx),
            Subject::RuleSet(id) => {
                let Some(set) = game.rule_sets.get_mut(id) else { return };
                set.tileset = boxed.as_ref().map_or(set.tileset.clone(), |(_, set)| set.clone());
                self.rules.show(
                    ui,
                    &mut set.rules,
                    &set.tileset,
                    boxed.map(|it| it.0),
                    &names,
                    graphics,
                )
            }
            Subject::Material(id) => {
                let Some(material) = game.materials.get_mut(id) else { return };
                material.tileset =
                    boxed.as_ref().map_or(material.tileset.clone(), |(_, set)| set.clone());
                let (boxed, Material { rules, tileset, .. }) =
                    (boxed.map(|it| it.0), &mut *material);
                if self.shows_rules {
                    return self.rules.show(ui, rules, tileset, boxed, &names, graphics);
                }
                boxed.into_iter().for_each(|boxed| pieces::take(material, boxed, self.piece));
                let last = self.sheet.as_ref().and_then(TilesetView::boxed);
                pieces::show(ui, material, &mut self.piece, last, graphics)
            }
        }
    }

    fn show_new(
        &mut self,
        ui: &mut Ui,
        boxed: Option<(Area, Tileset)>,
        session: &mut EditSession,
        cx: &mut PanelContext,
    ) {
        let Some(sheet) = &self.sheet else {
            ui.label(
                "Drop a tileset's picture on the window, or choose “Add a picture…” on the left.",
            );
            return;
        };
        ui.label(theme::strong("Drag a box round the material's tiles."));
        ui.weak("It can have any of these layouts. Pieces that it lacks are made from the others.");
        LAYOUTS.iter().for_each(|layout| _ = ui.label(RichText::new(layout.name).small()));
        if let Some(size) =
            sheet.boxed().map(Area::size).filter(|size| pieces::layout(*size).is_none())
        {
            ui.colored_label(theme::WARNING, format!("No layout is {} × {}.", size.x, size.y));
        }
        let Some((boxed, tileset)) = boxed.filter(|(it, _)| pieces::layout(it.size()).is_some())
        else {
            return;
        };
        let terrain = PlainTerrain::of(match boxed.size().to_array() {
            [3, 1] => Terrain::Ledge,
            [1, 3] => Terrain::Ladder,
            _ => Terrain::Solid,
        });
        let (id, name) = (session.new_id(), session.unused_material_name(&tileset.picture));
        let mut material = Material { name, terrain, tileset, ..Material::default() };
        pieces::take(&mut material, boxed, None);
        session.finish_field_edit();
        session.add_material(id, material);
        match session.material_brush(id) {
            Some(brush) => cx.actions.push(Action::TakeBrush(brush, ToolKind::Brush)),
            None => cx.services.notices.fail("The game is at its limit of 256 materials."),
        }
        self.subject = Subject::Material(id);
    }
}

fn show_weight(ui: &mut Ui, weight: &mut u32) {
    // An imported weight may be larger, and looking at it must not change it.
    let field = egui::DragValue::new(weight).range(0..=10_000).clamp_existing_to_range(false);
    ui.add(field)
        .accessible_name("Weight")
        .on_hover_text("How often it is used, beside the others");
}
