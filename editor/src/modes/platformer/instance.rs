//! What an instance can have otherwise than its kind. Only what its kind has a use for is shown.

use crate::panels::inspector::Form;
use crate::panels::widgets::row;
use crate::theme;
use egui::Ui;
use lucide_icons::Icon;
use triptych_core::games::platformer::kinds::{EntityKind, KindMovement};
use triptych_core::games::platformer::objects::Instance;
use triptych_core::model::object::Placed;
use triptych_core::schema::{self, Field, Fields, Variants};
use triptych_core::sim::rules::KindField;

pub fn show(ui: &mut Ui, instance: &mut Instance, form: &mut Form) {
    let tuning = &form.document.game.tuning;
    let Some(kind) = instance.kind_in(tuning) else { return };
    let wants_links = instance.wants_links(tuning);
    form.parts = schema::parts(kind);
    let has_use = |key| match key {
        "links" => wants_links,
        "state" => kind.logic.states.len() > 1,
        "speed" => {
            kind.movements().any(|it| !matches!(it, KindMovement::Still | KindMovement::Fall(_)))
        }
        "hit_points" => kind.health.hit_points > 0,
        "patrol" => kind.patrols(),
        _ => false,
    };
    for field in instance.fields_mut().into_iter().filter(|field| has_use(field.key)) {
        form.field(ui, field);
    }
    for field in &kind.fields {
        ui.push_id(field.id, |ui| show_field(ui, instance, kind, field, form));
    }
}

fn show_field(
    ui: &mut Ui,
    instance: &mut Instance,
    kind: &EntityKind,
    field: &KindField,
    form: &mut Form,
) {
    let before = field.value_among(&instance.fields).clone();
    let (mut value, help) = (before.clone(), format!("A field of the kind {}.", kind.name));
    form.parts = schema::parts(field);
    if let Some(value) = value.held_mut() {
        form.field(ui, Field { key: "", label: &field.name, help: &help, shown: true, value });
    }
    if value != before {
        instance.set_field(field.id, value);
    } else if before != field.value {
        row(ui, "", |ui| {
            if theme::button(ui, Icon::Undo2, "As its kind").clicked() {
                instance.fields.retain(|own| own.field != field.id);
            }
        });
    }
}
