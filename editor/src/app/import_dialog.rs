//! The preview of an import, in which the designer corrects what was guessed.

use super::App;
use super::dialogs::Dialog;
use crate::canvas::Camera;
use crate::import::map::{Becomes, Draft, Preview, SCALES, TERRAIN_CHOICES};
use crate::import::map::{hero_presets, ready_kinds};
use crate::import::{self, ImportResult, Imported};
use crate::project::document::Document;
use crate::services::Destination;
use crate::services::graphics;
use crate::theme::buttons;
use crate::words::capitalised;
use crate::{fresh_rng, theme};
use egui::{ComboBox, DragValue, Label, PointerButton, RichText, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;
use std::collections::BTreeMap;
use triptych_core::base::math::Rect;
use triptych_core::games::registry::Object;
use triptych_core::model::kind::Kind;
use triptych_core::model::object::Preset;
use triptych_core::scene::Scene;
use triptych_player::pack::assets::Assets;
use triptych_player::render::Framing;

const SIDE: f32 = 330.0;
const CHOICE: f32 = 128.0;

pub struct ImportDialog {
    preview: Preview,
    /// The maps' pictures, and those of the game that is open behind the dialog.
    assets: Assets,
    open: Option<Document>,
    camera: Camera,
    overlay: bool,
}

fn labelled(ui: &mut Ui, name: &str, add: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - CHOICE - 20.0, theme::ROW);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(name).truncate());
        });
        add(ui);
    });
}

fn choice(ui: &mut Ui, name: &str, shown: &str, options: impl FnOnce(&mut Ui)) {
    let menu =
        ComboBox::from_id_salt(name).selected_text(shown).width(CHOICE).height(420.0).truncate();
    labelled(ui, name, |ui| _ = menu.show_ui(ui, options).response.accessible_name(name));
}

/// Returns the one that has just been picked.
fn choose<T: Clone + PartialEq>(
    ui: &mut Ui,
    name: &str,
    now: &T,
    offers: &[(T, impl AsRef<str>)],
) -> Option<T> {
    let shown =
        offers.iter().find(|(offer, _)| offer == now).map_or("", |(_, label)| label.as_ref());
    let mut picked = None;
    choice(ui, name, shown, |ui| {
        for (offer, label) in offers {
            if ui.selectable_label(offer == now, label.as_ref()).clicked() {
                picked = Some(offer.clone());
            }
        }
    });
    picked
}

/// No behaviour, each ready kind's, and then each built-in object.
fn object_offers() -> Vec<(Becomes, String)> {
    let plain =
        [(Becomes::Kind(None), "Nothing yet".to_owned()), (Becomes::Art, "Only art".into())];
    let presets = Object::presets(ready_kinds())
        .into_iter()
        .filter(|it| it.object.stands_in_cells() && !it.object.is_outline());
    let offer = |preset: Preset| match preset.object.entry() {
        Some((_, id)) => (Becomes::Kind(Some(id)), preset.label.to_string()),
        None => (Becomes::Object(preset.object), preset.label.to_string()),
    };
    plain.into_iter().chain(presets.map(offer)).collect()
}

fn show_game_choices(ui: &mut Ui, preview: &mut Preview) {
    let Preview { draft, cast, choices, fitting_scale, index, .. } = preview;
    let maps = Vec::from_iter(draft.levels(choices).iter().map(|map| &map.name).enumerate());
    if maps.len() > 1 {
        *index = choose(ui, &format!("{} levels", maps.len()), index, &maps).unwrap_or(*index);
    }
    if draft.joined.is_some() {
        theme::checkbox(ui, &mut choices.joins, "Maps that touch are rooms of one level");
    }
    let fits = |scale| if scale == *fitting_scale { ", which fits" } else { "" };
    let scales = SCALES.map(|scale| (scale, format!("{scale}{}", fits(scale))));
    choices.scale =
        choose(ui, "Tiles to the hero's cell", &choices.scale, &scales).unwrap_or(choices.scale);
    let presets = Vec::from_iter(hero_presets().map(|preset| preset.label).into_iter().enumerate());
    if let Some(preset) = choose(ui, "The hero", &choices.hero, &presets) {
        (choices.hero, choices.jump) = (preset, None);
    }
    let held = cast.held_jump();
    let mut tiles = held * choices.scale;
    labelled(ui, "Jumps", |ui| {
        let drag =
            DragValue::new(&mut tiles).range(choices.scale..=8.0 * choices.scale).speed(0.03);
        if ui
            .add_sized([CHOICE, theme::ROW], drag.max_decimals(1).suffix(" tiles high"))
            .accessible_name("Jumps")
            .changed()
        {
            choices.jump = Some(tiles / choices.scale);
        }
    });
}

fn assets_of(preview: &Preview, open: Option<&Document>) -> Assets {
    let files = open.into_iter().flat_map(Document::asset_files);
    Assets::new(files.chain(preview.cast.pictures.files()), &BTreeMap::new())
}

pub fn show_warnings<'a>(ui: &mut Ui, warnings: impl Iterator<Item = &'a String>) {
    warnings
        .for_each(|warning| _ = ui.add(Label::new(RichText::new(warning).small().weak()).wrap()));
}

impl ImportDialog {
    fn new(draft: Draft, open: Option<&Document>) -> Self {
        let (preview, open) = (Preview::new(draft), open.cloned());
        let assets = assets_of(&preview, open.as_ref());
        Self { preview, open, assets, camera: Camera::default(), overlay: true }
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        show_game_choices(ui, &mut self.preview);
        let Preview { draft, cast, choices, sources, index, level, .. } = &mut self.preview;
        ui.add_space(theme::GAP);
        ui.label(theme::caption("What is terrain"));
        theme::checkbox(ui, &mut self.overlay, "Show it in pink over the art");
        for (source, guess) in &*sources {
            let now = *choices.sources.get(source).unwrap_or(guess);
            let picked = choose(ui, &source.to_string(), &now, &TERRAIN_CHOICES);
            choices.sources.extend(picked.map(|terrain| (source.clone(), terrain)));
        }
        if !cast.classes.is_empty() {
            ui.add_space(theme::GAP);
            ui.label(theme::caption("What the objects are"));
        }
        let mut offers = object_offers();
        for class in cast.classes.values() {
            // A guess may have settings that no preset has.
            if let Becomes::Object(object) = &class.guess
                && offers.iter().all(|(it, _)| *it != class.guess)
            {
                offers.push((class.guess.clone(), object.kind().label.into()));
            }
        }
        for (label, class) in &cast.classes {
            let now = choices.kinds.get(label).unwrap_or(&class.guess);
            let picked = choose(ui, &format!("{label} × {}", class.count), now, &offers);
            choices.kinds.extend(picked.map(|becomes| (label.clone(), becomes)));
        }
        let level_warnings = level.iter().flat_map(|level| &level.warnings);
        if draft.warnings.len() + level_warnings.clone().count() > 0 {
            ui.add_space(theme::GAP);
            ui.label(theme::caption("Not carried over as it was"));
            let file = format!(
                "{}: ",
                draft.levels(choices).get(*index).unwrap_or(&draft.maps[0]).file.display()
            );
            let short: Vec<_> = draft
                .warnings
                .iter()
                .chain(level_warnings)
                .map(|warning| capitalised(warning.trim_start_matches(&file)))
                .collect();
            show_warnings(ui, short.iter());
        }
    }

    fn show_map(&mut self, ui: &mut Ui, size: egui::Vec2, graphics: &mut graphics::Graphics) {
        let (rect, map) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        map.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Preview"));
        let level_size = match &self.preview.level {
            Ok(level) => level.value.size(),
            Err(error) => {
                ui.put(
                    rect.shrink(40.0),
                    Label::new(RichText::new(error.to_string()).color(theme::ERROR)).wrap(),
                );
                return;
            }
        };
        self.camera.rect = rect;
        self.camera.follow(|_| Rect::of_size(level_size));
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
            Some(pos) => self.preview.paint(self.camera.to_level(pos)),
            None => self.preview.end_stroke(),
        }
        let mut scene = Scene::new(level_size, 0.0);
        self.preview.draw(self.overlay, &mut scene);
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
    pub(super) fn offer_import(&mut self, found: ImportResult) {
        let open = self.editor.as_ref().map(|editor| editor.session.document());
        match found {
            ImportResult::Maps(draft) => {
                self.dialog = Some(Dialog::Import(Box::new(ImportDialog::new(*draft, open))))
            }
            ImportResult::Game(game) if open.is_some() => {
                self.dialog = Some(Dialog::ImportedGame(Some(game)))
            }
            ImportResult::Game(game) => self.take_import(game, Decision::NewGame),
        }
    }

    /// The buttons, for a row that runs from the right.
    fn decide(&self, ui: &mut Ui, kind: Kind) -> Option<Decision> {
        let open = self.editor.as_ref().map(|editor| editor.session.tuning().kind());
        let mut choices = match open {
            None => vec![(Decision::NewGame, "Import")],
            Some(open_kind) if open_kind == kind => vec![
                (Decision::AddToGame, "Add to this game"),
                (Decision::NewGame, "Make a new game"),
            ],
            Some(_) => vec![(Decision::NewGame, "Make a new game")],
        };
        let (first, label) = choices.remove(0);
        let first = theme::primary(ui, Icon::Import, label).clicked().then_some(first);
        let others = choices.into_iter().chain([(Decision::Cancel, "Cancel")]);
        others.fold(first, |chosen, (decision, label)| {
            ui.button(label).clicked().then_some(decision).or(chosen)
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
                self.pending_import = Some(game);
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
        let Some(game) = imported.as_ref().map(|game| game.value.game.clone()) else {
            return false;
        };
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
    pub(super) fn show_preview(&mut self, ui: &mut Ui, dialog: &mut ImportDialog) -> bool {
        self.services.graphics.set_assets(dialog.assets.clone());
        let height = (ui.ctx().content_rect().height() - 190.0).max(160.0);
        ui.heading(format!("Import “{}”", dialog.preview.draft.title));
        ui.horizontal_top(|ui| {
            dialog.show_map(
                ui,
                vec2(ui.available_width() - SIDE - theme::GAP, height),
                &mut self.services.graphics,
            );
            let before = (dialog.preview.index, dialog.preview.choices.clone());
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 4.0;
                ScrollArea::vertical()
                    .max_height(height)
                    .min_scrolled_height(height)
                    .auto_shrink(false)
                    .show(ui, |ui| dialog.show_choices(ui));
            });
            let now = &dialog.preview.choices;
            let is_laid_anew = (before.1.scale, before.1.joins) != (now.scale, now.joins);
            if is_laid_anew {
                dialog.preview.choices.cells.clear();
            }
            if is_laid_anew || before.0 != dialog.preview.index {
                dialog.camera.fit();
            }
            if before.0 != dialog.preview.index || before.1 != dialog.preview.choices {
                dialog.preview.rebuild();
                dialog.assets = assets_of(&dialog.preview, dialog.open.as_ref());
            }
        });
        let decision = buttons(ui, |ui| {
            let pressed = self.decide(ui, dialog.preview.cast.tuning.kind());
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.weak("Click or drag to make cells solid or clear them · Wheel: zoom · Right-drag: pan"));
            pressed
        });
        let Some(decision) = decision.filter(|decision| *decision != Decision::Cancel) else {
            return decision.is_none();
        };
        match dialog.preview.draft.game(&dialog.preview.choices, &mut fresh_rng()) {
            // The preview has shown the warnings.
            Ok(game) => self.take_import(Imported { warnings: Vec::new(), ..game }, decision),
            Err(error) => {
                dialog.preview.level = Err(error);
                return true;
            }
        }
        false
    }
}
