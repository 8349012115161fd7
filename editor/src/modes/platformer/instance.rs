//! What an instance can have otherwise than its kind. Only what its kind has a use for is shown.

use crate::panels::inspector::Form;
use crate::panels::widgets::row;
use crate::session::EditSession;
use crate::theme;
use egui::Ui;
use lucide_icons::Icon;
use triptych_core::base::id::Link;
use triptych_core::games::platformer::kinds::{EntityKind, KindMovement};
use triptych_core::games::platformer::objects::Instance;
use triptych_core::model::object::Placed;
use triptych_core::schema::{self, Field, Fields, Variants};
use triptych_core::sim::rules::KindField;

pub fn show(ui: &mut Ui, instance: &mut Instance, session: &mut EditSession, form: &mut Form) {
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
        ui.push_id(field.id, |ui| show_field(ui, instance, kind, field, session, form));
    }
}

fn show_field(
    ui: &mut Ui,
    instance: &Instance,
    kind: &EntityKind,
    field: &KindField,
    session: &mut EditSession,
    form: &mut Form,
) {
    let before = field.value_among(&instance.fields).clone();
    let (mut value, help) = (before.clone(), format!("A field of the kind {}.", kind.name));
    form.parts = schema::parts(field);
    if let Some(value) = value.held_mut() {
        form.field(ui, Field { key: "", label: &field.name, help: &help, shown: true, value });
    }
    if value != before {
        change_selected(session, instance.kind, &|it| it.set_field(field.id, value.clone()));
    } else if before != field.value {
        row(ui, "", |ui| {
            if theme::button(ui, Icon::Undo2, "As its kind").clicked() {
                change_selected(session, instance.kind, &|it| {
                    it.fields.retain(|own| own.field != field.id)
                });
            }
        });
    }
}

/// Not through the inspector's copy, whose whole list of fields would replace every other's.
fn change_selected(session: &mut EditSession, kind: Link, change: &dyn Fn(&mut Instance)) {
    let ids = session.selection.objects.clone();
    let Some(level) = session.edit_level() else { return };
    for id in ids {
        let instance = level.objects.get_mut(id).and_then(|it| it.get_mut::<Instance>());
        instance.filter(|it| it.kind == kind).map(change);
    }
}
