//! Giving a kind to markers, which stand for what an import did not know.

use crate::import::map::swap_marker;
use crate::panels::widgets::{dropdown, row};
use crate::session::{EditSession, Selection};
use crate::theme;
use egui::Ui;
use lucide_icons::Icon;
use triptych_core::base::id::Id;
use triptych_core::games::platformer::objects::Marker;
use triptych_core::games::registry::Object;

impl EditSession {
    /// Selects every marker that has the label of one that is selected.
    pub fn select_like_markers(&mut self) {
        let Some(level) = self.level() else { return };
        let labels: Vec<_> = self.markers().into_iter().map(|(_, marker)| marker.label).collect();
        self.selection = Selection::of(
            level
                .all::<Marker>()
                .filter(|(_, marker)| labels.contains(&marker.label))
                .map(|(id, _)| id),
        );
    }

    fn markers(&self) -> Vec<(Id, Marker)> {
        let all = self.level().into_iter().flat_map(|level| level.all::<Marker>());
        all.filter(|(id, _)| self.selection.objects.contains(id))
            .map(|(id, marker)| (id, marker.clone()))
            .collect()
    }

    /// Turns the selected markers into objects of a kind. One that a path sets off from follows it.
    pub fn swap_markers(&mut self, kind: &Object) {
        let Some(cx) = self.context() else { return };
        let path = |marker: &Marker| {
            cx.level
                .paths()
                .find(|(_, path)| path.first().is_some_and(|at| at.distance(marker.at) < 1.0))
                .map(|(id, _)| id)
        };
        let swapped: Vec<_> = self
            .markers()
            .iter()
            .map(|(id, marker)| (*id, swap_marker(marker, kind, path(marker), cx)))
            .collect();
        if let Some(level) = self.edit_level() {
            swapped.into_iter().for_each(|(id, object)| level.objects.insert(id, object));
        }
        self.commit("swap markers");
    }
}

pub fn show_swap(ui: &mut Ui, session: &mut EditSession) {
    row(ui, "Swap for", |ui| {
        dropdown(ui, "A kind…".into(), ui.available_width(), |ui| {
            let kinds = Object::presets(session.tuning())
                .into_iter()
                .filter(|preset| preset.object.stands_in_cells());
            for preset in kinds.filter(|preset| !matches!(preset.object, Object::Marker(_))) {
                if ui.selectable_label(false, preset.label.as_str()).clicked() {
                    session.swap_markers(&preset.object);
                }
            }
        });
    });
    if theme::button(ui, Icon::Wand, "Select all with this label").clicked() {
        session.select_like_markers();
    }
}
