//! The preview of an import, in which the designer corrects what was guessed.

use super::App;
use super::dialogs::buttons;
use crate::canvas::Camera;
use crate::import::Imported;
use crate::import::map::{Choices, Draft, SCALES};
use crate::project::Project;
use crate::{fresh_rng, graphics, theme};
use egui::{ComboBox, Label, PointerButton, RichText, ScrollArea, Sense, Ui, vec2};
use lucide_icons::Icon;
use std::collections::BTreeMap;
use triptych_core::game::{Game, Kind, Tuning};
use triptych_core::level::Level;
use triptych_core::math::Rect;
use triptych_core::platformer::{self, CELLS, Land, Terrain};
use triptych_core::registry::Object;
use triptych_core::rng::Rng;
use triptych_core::scene::Scene;
use triptych_player::files::FileError;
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
    tuning: Tuning,
    choices: Choices,
    fitting: f32,
    sources: BTreeMap<crate::import::map::Source, Terrain>,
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
    pub fn new(draft: Draft) -> Self {
        let (fitting, sources) = (draft.fitting_scale(), draft.sources());
        let choices = Choices::at_scale(fitting);
        let (labels, level) = (draft.labels(&choices), draft.level(0, &choices, &mut Rng::new(0)));
        let tuning = Game::new(Kind::Platformer, "").tuning;
        Self {
            draft,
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
        if self.overlay && Land::of(level).theme.is_empty() {
            let first = scene.items.len();
            platformer::draw_ground(&level.terrain, Land::of(level), &mut scene);
            scene.fade_from(first, 0.65);
            // Grey masonry is hard to tell from art.
            if let Some(triptych_core::scene::Item::Mosaic { color, .. }) =
                scene.items.get_mut(first)
            {
                *color = triptych_core::scene::Color::hex(0xff5fb0).faded(0.7);
            }
        }
        let framing = Framing::open(self.camera.view(), graphics::color(theme::DESK));
        graphics.show(ui, map.id, rect, &scene, framing, theme::RADIUS);
    }
}

impl App {
    /// Says whether the dialog stays open.
    pub(super) fn show_preview(&mut self, ui: &mut Ui, preview: &mut Preview) -> bool {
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
        let (accept, cancel) = buttons(ui, |ui| {
            let pressed = (
                theme::primary(ui, Icon::Import, "Import").clicked(),
                ui.button("Cancel").clicked(),
            );
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.weak("Click or drag to make cells solid or clear them · Wheel: zoom · Right-drag: pan"));
            pressed
        });
        match accept.then(|| preview.draft.game(&preview.choices, &mut fresh_rng())) {
            Some(Ok(game)) => {
                self.edit(Project::new(game.value), None);
                self.services
                    .notices
                    .say("Imported. Play tries it, and Save keeps it as a game of its own.");
                return false;
            }
            Some(Err(error)) => preview.level = Err(error),
            None => {}
        }
        !cancel
    }
}
