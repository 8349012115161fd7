//! The preview of an import, in which the designer corrects what was guessed.

use super::App;
use super::dialogs::Dialog;
use crate::canvas::Camera;
use crate::import::map::{Choices, Draft, SCALES};
use crate::import::{self, Found, Imported};
use crate::project::document::Document;
use crate::services::Destination;
use crate::services::graphics;
use crate::theme::buttons;
use crate::{fresh_rng, theme};
use egui::{ComboBox, Label, PointerButton, RichText, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;
use std::collections::BTreeMap;
use triptych_core::base::math::Rect;
use triptych_core::base::rng::Rng;
use triptych_core::games::platformer::{self, CELLS, PlatformerSettings, Terrain};
use triptych_core::games::registry::Object;
use triptych_core::model::game::{Game, Tuning};
use triptych_core::model::kind::Kind;
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;
use triptych_player::files::FileError;
use triptych_player::pack::assets::Assets;
use triptych_player::render::Framing;

const SIDE: f32 = 330.0;
const CHOICE: f32 = 128.0;
const OFFERED: [(Terrain, &str); 7] = [
    (Terrain::Air, "Only art"),
    (Terrain::Solid, "Solid"),
    (Terrain::Ledge, "Ledge"),
    (Terrain::Ladder, "Ladder"),
    (Terrain::Water, "Water"),
    (Terrain::Lava, "Lava"),
    (Terrain::Spikes, "Spikes"),
];

pub struct Preview {
    draft: Draft,
    /// The maps' pictures, and those of the game that is open behind the dialog.
    assets: Assets,
    tuning: Tuning,
    choices: Choices,
    fitting: f32,
    sources: BTreeMap<crate::import::map::TerrainSource, Terrain>,
    labels: BTreeMap<String, (usize, Option<Object>)>,
    index: usize,
    level: Result<Imported<Level>, FileError>,
    camera: Camera,
    overlay: bool,
    /// What the stroke in progress paints.
    ink: Option<Terrain>,
}

fn choice(ui: &mut Ui, name: &str, shown: &str, options: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - CHOICE - 20.0, theme::ROW);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(name).truncate());
        });
        ComboBox::from_id_salt(name)
            .selected_text(shown)
            .width(CHOICE)
            .truncate()
            .show_ui(ui, options)
            .response
            .accessible_name(name);
    });
}

pub fn show_warnings<'a>(ui: &mut Ui, warnings: impl Iterator<Item = &'a String>) {
    warnings
        .for_each(|warning| _ = ui.add(Label::new(RichText::new(warning).small().weak()).wrap()));
}

impl Preview {
    fn new(draft: Draft, open: Option<&Document>) -> Self {
        let files = open.into_iter().flat_map(Document::asset_files).chain(draft.pictures.files());
        let assets = Assets::new(files, &BTreeMap::new());
        let (fitting, sources) = (draft.fitting_scale(), draft.sources());
        let choices = Choices::at_scale(fitting);
        let (labels, level) = (draft.labels(&choices), draft.level(0, &choices, &mut Rng::new(0)));
        let tuning = Game::new(Kind::Platformer, "").tuning;
        Self {
            draft,
            assets,
            tuning,
            choices,
            fitting,
            sources,
            labels,
            index: 0,
            level,
            camera: Camera::default(),
            overlay: true,
            ink: None,
        }
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        let Self { draft, choices, index, .. } = self;
        if draft.maps.len() > 1 {
            choice(ui, &format!("{} levels", draft.maps.len()), &draft.maps[*index].name, |ui| {
                draft
                    .maps
                    .iter()
                    .enumerate()
                    .for_each(|(own, map)| _ = ui.selectable_value(index, own, &map.name));
            });
        }
        let label = |scale: f32| {
            format!("{scale}{}", if scale == self.fitting { ", which fits" } else { "" })
        };
        choice(ui, "Tiles to the hero's cell", &label(choices.scale), |ui| {
            SCALES
                .into_iter()
                .for_each(|scale| _ = ui.selectable_value(&mut choices.scale, scale, label(scale)));
        });
        ui.add_space(theme::GAP);
        ui.label(theme::caption("What is terrain"));
        theme::checkbox(ui, &mut self.overlay, "Show it in pink over the art");
        for (source, guess) in &self.sources {
            let now = *choices.sources.get(source).unwrap_or(guess);
            let shown =
                OFFERED.iter().find(|(terrain, _)| *terrain == now).map_or("", |(_, label)| label);
            choice(ui, &source.to_string(), shown, |ui| {
                let picked = OFFERED.into_iter().filter(|(terrain, label)| {
                    ui.selectable_label(*terrain == now, *label).clicked()
                });
                choices.sources.extend(picked.map(|(terrain, _)| (source.clone(), terrain)));
            });
        }
        if !self.labels.is_empty() {
            ui.add_space(theme::GAP);
            ui.label(theme::caption("What the objects are"));
        }
        let presets = Object::presets(&self.tuning);
        for (label, (count, guess)) in &self.labels {
            let now = choices.kinds.get(label).unwrap_or(guess).clone();
            let shown = presets
                .iter()
                .find(|preset| Some(&preset.object) == now.as_ref())
                .map_or("Marker", |preset| &preset.label);
            choice(ui, &format!("{label} × {count}"), shown, |ui| {
                let kinds =
                    presets.iter().filter(|own| own.object.in_play() && own.label != "Marker");
                let kinds = [("Marker", None)]
                    .into_iter()
                    .chain(kinds.map(|own| (own.label.as_str(), Some(own.object.clone()))));
                let picked =
                    kinds.filter(|(name, kind)| ui.selectable_label(*kind == now, *name).clicked());
                choices.kinds.extend(picked.map(|(_, kind)| (label.clone(), kind)));
            });
        }
        let own = self.level.iter().flat_map(|level| &level.warnings);
        if draft.warnings.len() + own.clone().count() > 0 {
            ui.add_space(theme::GAP);
            ui.label(theme::caption("Not carried over as it was"));
            let file = format!("{}: ", draft.maps[*index].file.display());
            let short: Vec<_> = draft
                .warnings
                .iter()
                .chain(own)
                .map(|warning| theme::capitalised(warning.trim_start_matches(&file)))
                .collect();
            show_warnings(ui, short.iter());
        }
    }

    fn show_map(&mut self, ui: &mut Ui, size: egui::Vec2, graphics: &mut graphics::Graphics) {
        let (rect, map) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        map.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Preview"));
        let level = match &mut self.level {
            Ok(level) => &mut level.value,
            Err(error) => {
                ui.put(
                    rect.shrink(40.0),
                    Label::new(RichText::new(error.to_string()).color(theme::ERROR)).wrap(),
                );
                return;
            }
        };
        self.camera.rect = rect;
        self.camera.follow(|_| Rect::of_size(level.size()));
        if let Some(pos) =
            map.hover_pos().filter(|_| ui.input(|input| input.smooth_scroll_delta.y != 0.0))
        {
            self.camera
                .zoom_by((ui.input(|input| input.smooth_scroll_delta.y) / 250.0).exp(), Some(pos));
        }
        if map.dragged_by(PointerButton::Middle) || map.dragged_by(PointerButton::Secondary) {
            self.camera.pan(map.drag_delta());
        }
        match map
            .interact_pointer_pos()
            .filter(|_| map.clicked() || ui.input(|input| input.pointer.primary_down()))
        {
            Some(pos) => {
                let cell = CELLS.cell_at(self.camera.to_level(pos));
                let ink = *self.ink.get_or_insert(if level.terrain.get(cell) == Terrain::Air {
                    Terrain::Solid
                } else {
                    Terrain::Air
                });
                level.terrain.set(cell, ink);
                self.choices.cells.insert((self.index, cell.to_array()), ink);
            }
            None => self.ink = None,
        }
        let mut scene = Scene::new(level.size(), 0.0);
        level.draw_backdrop(&mut scene);
        level.draw_layout(&self.tuning, &mut scene);
        if self.overlay && PlatformerSettings::of(level).theme.is_empty() {
            let first = scene.items.len();
            platformer::draw_ground(&level.terrain, PlatformerSettings::of(level), &mut scene);
            scene.fade_from(first, 0.65);
            // Grey masonry is hard to tell from art.
            if let Some(triptych_core::scene::Item::TileLayer { color, .. }) =
                scene.items.get_mut(first)
            {
                *color = triptych_core::scene::Color::hex(0xff5fb0).faded(0.7);
            }
        }
        let framing = Framing::open(self.camera.view(), graphics::color(theme::BACKGROUND));
        graphics.show(ui, map.id, rect, &scene, framing, theme::RADIUS);
    }
}

/// What the designer has chosen to do with an import.
#[derive(Clone, Copy, PartialEq)]
enum Decision {
    AddToGame,
    NewGame,
    Cancel,
}

impl App {
    /// Shows what has been read. The open game stays until the designer chooses a new one.
    pub(super) fn offer_import(&mut self, found: Found) {
        let open = self.editor.as_ref().map(|editor| editor.session.document());
        match found {
            Found::Maps(draft) => {
                self.dialog = Some(Dialog::Import(Box::new(Preview::new(*draft, open))))
            }
            Found::Game(game) if open.is_some() => {
                self.dialog = Some(Dialog::ImportedGame(Some(game)))
            }
            Found::Game(game) => self.take_import(game, Decision::NewGame),
        }
    }

    /// The buttons, for a row that runs from the right.
    fn decide(&self, ui: &mut Ui, kind: Kind) -> Option<Decision> {
        let open = self.editor.as_ref().map(|editor| editor.session.tuning().kind());
        let mut choices = match open {
            None => vec![(Decision::NewGame, "Import")],
            Some(own) if own == kind => vec![
                (Decision::AddToGame, "Add to this game"),
                (Decision::NewGame, "Make a new game"),
            ],
            Some(_) => vec![(Decision::NewGame, "Make a new game")],
        };
        let (first, label) = choices.remove(0);
        let first = theme::primary(ui, Icon::Import, label).clicked().then_some(first);
        let others = choices.into_iter().chain([(Decision::Cancel, "Cancel")]);
        others.fold(first, |chosen, (own, label)| {
            ui.button(label).clicked().then_some(own).or(chosen)
        })
    }

    fn take_import(&mut self, game: Imported<Document>, decision: Decision) {
        match (decision, &mut self.editor) {
            (Decision::Cancel, _) => {}
            (Decision::AddToGame, Some(editor)) => {
                match import::add_to(&mut editor.session.project, &game.value) {
                    Ok(added) => {
                        added.first().into_iter().for_each(|file| editor.session.open_level(file));
                        self.services.notices.say(match added.len() {
                            1 => "Added as the game's last level.".into(),
                            count => format!("Added as the game's last {count} levels."),
                        });
                        self.dialog =
                            (!game.warnings.is_empty()).then_some(Dialog::Report(game.warnings));
                    }
                    Err(cause) => {
                        self.services.notices.fail(format!("Nothing was added: the game {cause}."))
                    }
                }
            }
            _ => {
                self.arrival = Some(game);
                self.leave_for(Destination::Imported);
            }
        }
    }

    /// Asks where levels that need no preview are to go. Says whether the dialog stays open.
    pub(super) fn show_imported_game(
        &mut self,
        ui: &mut Ui,
        imported: &mut Option<Imported<Document>>,
    ) -> bool {
        let Some(game) = imported.as_ref().map(|own| own.value.game.clone()) else { return false };
        ui.heading(format!("Import “{}”", game.about.title));
        let (kind, count) = (game.tuning.kind(), game.levels.len());
        ui.label(format!(
            "It makes {count} {} of a {}.",
            if count == 1 { "level" } else { "levels" },
            kind.label()
        ));
        let Some(decision) = buttons(ui, |ui| self.decide(ui, kind)) else { return true };
        imported.take().into_iter().for_each(|game| self.take_import(game, decision));
        false
    }

    /// Says whether the dialog stays open.
    pub(super) fn show_preview(&mut self, ui: &mut Ui, preview: &mut Preview) -> bool {
        self.services.graphics.set_assets(preview.assets.clone());
        let height = (ui.ctx().content_rect().height() - 190.0).max(160.0);
        ui.heading(format!("Import “{}”", preview.draft.title));
        ui.horizontal_top(|ui| {
            preview.show_map(
                ui,
                vec2(ui.available_width() - SIDE - theme::GAP, height),
                &mut self.services.graphics,
            );
            let before = (preview.index, preview.choices.clone());
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink(false)
                    .show(ui, |ui| preview.show_choices(ui));
            });
            if before.1.scale != preview.choices.scale {
                preview.choices.cells.clear();
            }
            if (before.0, before.1.scale) != (preview.index, preview.choices.scale) {
                preview.camera.fit();
            }
            if before.0 != preview.index || before.1 != preview.choices {
                preview.labels = preview.draft.labels(&preview.choices);
                preview.level =
                    preview.draft.level(preview.index, &preview.choices, &mut Rng::new(0));
            }
        });
        let decision = buttons(ui, |ui| {
            let pressed = self.decide(ui, Kind::Platformer);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.weak("Click or drag to make cells solid or clear them · Wheel: zoom · Right-drag: pan"));
            pressed
        });
        let Some(decision) = decision.filter(|own| *own != Decision::Cancel) else {
            return decision.is_none();
        };
        match preview.draft.game(&preview.choices, &mut fresh_rng()) {
            // The preview has shown the warnings.
            Ok(game) => self.take_import(Imported { warnings: Vec::new(), ..game }, decision),
            Err(error) => {
                preview.level = Err(error);
                return true;
            }
        }
        false
    }
}
