//! The presets of a shooter's stage and of its hero.

use crate::panels::inspector::Form;
use crate::panels::widgets::row;
use crate::session::EditSession;
use egui::{Button, Ui};
use triptych_core::games::shooter::{self, HeroTuning, ShooterSettings, Way, arm_hero};
use triptych_core::model::game::Tuning;
use triptych_core::{Vec2, vec2};

/// The scroll's speed when it is first switched on.
const SCROLL: f32 = 1.5;

pub fn show_stage(ui: &mut Ui, settings: &mut ShooterSettings, form: &mut Form) {
    let presets = [
        ("Still", "One screen, with the hero at its foot", Way::Up, false),
        ("Up", "The stage scrolls upward", Way::Up, true),
        ("Sideways", "The hero flies to the right", Way::Right, true),
    ];
    row(ui, "Scrolls", |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 5.0);
        for (label, help, way, scrolls) in presets {
            let is_chosen =
                settings.faces == way && (way == Way::Right || scrolls == (settings.scroll > 0.0));
            if ui.add(Button::selectable(is_chosen, label)).on_hover_text(help).clicked()
                && !is_chosen
            {
                settings.face(way);
                settings.scroll = if scrolls { SCROLL } else { 0.0 };
                form.touched = Some("scroll".into());
            }
        }
    });
}

pub fn show_hero(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    const HIT_POINT: Vec2 = vec2(6.0, 6.0);
    let Some(before) = session.tuning().get::<shooter::Tuning>() else { return };
    let mut tuning = before.clone();
    let presets = [
        ("Classic", "Keeps to its row, and fires one shot at a time", false, false),
        ("Free flight", "Flies anywhere, with power levels and bombs", true, false),
        ("Bullet hell", "As free flight, with a focus and a tiny hit box", true, true),
    ];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (label, help, free, focus) in presets {
            let is_chosen = (tuning.hero.free, tuning.hero.focus) == (free, focus);
            if ui.add(Button::selectable(is_chosen, label)).on_hover_text(help).clicked()
                && !is_chosen
            {
                let hero = &mut tuning.hero;
                // The hit box goes with the art, unless it is a hit point.
                if focus || hero.figure.hit_box == HIT_POINT {
                    let usual = HeroTuning::default().figure;
                    hero.figure.hit_box = if focus {
                        HIT_POINT
                    } else {
                        (hero.figure.size * usual.hit_box / usual.size).round()
                    };
                }
                (hero.free, hero.focus, hero.bombs) =
                    (free, focus, if free { hero.bombs.max(2) } else { 0 });
                match (free, hero.power.is_empty()) {
                    (true, true) => arm_hero(&mut tuning),
                    (true, false) => {}
                    (false, _) => hero.power.clear(),
                }
                form.touched = Some("preset".into());
            }
        }
    });
    form.fields(ui, &mut tuning.hero);
    if tuning != *before {
        session.project.history.edit().game_mut().tuning = Tuning::Shooter(tuning);
    }
}
