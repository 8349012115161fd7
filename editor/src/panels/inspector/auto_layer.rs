//! Which rules write an art layer's tiles, and which layer's materials they read.

use super::form::Form;
use crate::autotile;
use crate::panels::Action;
use crate::panels::materials::Subject;
use crate::panels::widgets::{dropdown, row};
use crate::session::EditSession;
use crate::theme;
use egui::{RichText, Ui};
use lucide_icons::Icon;
use triptych_core::art::{AutoTiling, Layer};
use triptych_core::base::limits;
use triptych_core::model::material::RuleSet;

pub fn show(ui: &mut Ui, session: &mut EditSession, form: &mut Form) {
    // Rules would write over tiles that were placed by hand.
    let is_free = |layer: &&Layer| layer.auto.is_some() || layer.tiles.is_empty();
    let Some((level, layer)) =
        form.level.and_then(|it| Some((it, it.layers.find(session.layer).filter(is_free)?)))
    else {
        return;
    };
    let (sets, before) = (&form.document.game.rule_sets, layer.auto.unwrap_or_default());
    let (mut auto, mut adds) = (before, false);
    ui.add_space(theme::GAP);
    ui.label(theme::caption("Auto-tiling"));
    row(ui, "Rule set", |ui| {
        let name = auto.rules.and_then(|id| sets.get(id)).map_or("None", |set| &set.name);
        dropdown(ui, RichText::new(name), ui.available_width(), |ui| {
            ui.selectable_value(&mut auto.rules, None, "None");
            sets.iter().for_each(|(id, set)| {
                _ = ui.selectable_value(&mut auto.rules, Some(id), &*set.name)
            });
            adds = sets.len() < limits::MATERIALS
                && ui.selectable_label(false, "New rule set").clicked();
        })
    });
    let is_painted =
        |other: &&Layer| other.id != layer.id && other.auto.is_some_and(|it| it.source.is_none());
    if layer.auto.is_none() && (adds || auto.rules.is_some()) {
        auto.source = level.layers.iter().find(is_painted).map(|other| other.id);
    }
    if auto.rules.is_some() {
        ui.push_id("source", |ui| {
            row(ui, "Reads", |ui| {
                let name = level.layers.find(auto.source).map_or("This layer", |it| &it.style.name);
                dropdown(ui, RichText::new(name), ui.available_width(), |ui| {
                    ui.selectable_value(&mut auto.source, None, "This layer");
                    for other in level.layers.iter().filter(is_painted) {
                        ui.selectable_value(&mut auto.source, Some(other.id), &*other.style.name);
                    }
                })
            })
        });
    }
    if adds {
        let set = RuleSet { name: layer.style.name.clone(), ..RuleSet::default() };
        session.project.history.edit().game_mut().rule_sets.insert(form.fresh, set);
        auto.rules = Some(form.fresh);
    }
    let mut redoes = false;
    ui.horizontal(|ui| {
        if let Some(id) = auto
            .rules
            .filter(|_| theme::button(ui, Icon::Pencil, "Edit the rules").clicked() || adds)
        {
            form.cx.actions.push(Action::EditTiles(Subject::RuleSet(id)));
        }
        let help = "Gives every cell the tiles that the rules say, in place of any others";
        redoes = layer.auto.is_some()
            && theme::button(ui, Icon::RefreshCw, "Retile").on_hover_text(help).clicked();
    });
    if auto != before || redoes {
        form.touched = Some("auto-tiling".into());
        retile(session, auto);
    }
}

fn retile(session: &mut EditSession, auto: AutoTiling) {
    let (game, id) = (session.document().game.clone(), session.layer);
    let Some(level) = session.edit_level() else { return };
    let source = level.layers.find(auto.source).map(|it| (it.style.tile, it.style.offset));
    if let Some(layer) = level.layers.find_mut(id) {
        layer.auto = Some(auto);
        (layer.style.tile, layer.style.offset) =
            source.unwrap_or((layer.style.tile, layer.style.offset));
    }
    autotile::redo(&game, level, |layer| Some(layer.id) == id);
}
