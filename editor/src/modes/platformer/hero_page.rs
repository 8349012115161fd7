//! The Hero page: presets, the hit box and the abilities.

use crate::panels::inspector::Form;
use crate::panels::widgets::row;
use crate::session::EditSession;
use crate::theme;
use egui::{Button, Ui};
use lucide_icons::Icon;
use triptych_core::games::platformer::{self, HeroTuning, hero_presets, hero_weapon};
use triptych_core::model::game::Tuning;

pub fn show(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    let Some(before) = session.tuning().get::<platformer::Tuning>() else { return };
    let mut tuning = before.clone();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for preset in hero_presets() {
            // The hit box goes with the art, and the weapon is the designer's.
            let HeroTuning { hit_box, weapon, .. } = tuning.hero;
            let hero = HeroTuning { hit_box, weapon, ..preset.hero };
            let is_chosen = tuning.hero == hero && tuning.movement == preset.movement;
            if ui
                .add(Button::selectable(is_chosen, preset.label))
                .on_hover_text(preset.help)
                .clicked()
            {
                (tuning.hero, tuning.movement) = (hero, preset.movement);
                form.touched = Some("preset".into());
            }
        }
    });
    form.fields(ui, &mut tuning.hero);
    if tuning.weapons.is_empty() {
        row(ui, "", |ui| {
            if theme::button(ui, Icon::Plus, "Give a weapon").clicked() {
                tuning.weapons.insert(form.fresh, hero_weapon());
                (tuning.hero.weapon, form.touched) = (Some(form.fresh), Some("weapon".into()));
            }
        });
    }
    if tuning != *before {
        session.project.history.edit().game_mut().tuning = Tuning::Platformer(tuning);
    }
}
