//! The top bar: menus, tools, Play and Ship.

use super::command_button;
use crate::command::{About, Command, MENUS};
use crate::editor::Editor;
use crate::services::Services;
use crate::theme;
use crate::tools::ToolKind;
use egui::{Align, Button, Layout, Ui, vec2};
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, editor: &mut Editor, services: &mut Services) {
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        let roomy = ui.available_width() > if editor.session.has_grid() { 1200.0 } else { 940.0 };
        ui.scope(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
            for (name, groups) in MENUS {
                ui.menu_button(*name, |ui| menu(ui, groups, editor, services));
            }
        });
        ui.separator();
        for &kind in ToolKind::of(editor.session.tuning().kind()) {
            let (about, chosen) = (Command::Tool(kind).about(), editor.tool.kind() == kind);
            let button =
                Button::selectable(chosen, theme::icon(about.icon)).min_size(vec2(30.0, 26.0));
            if ui
                .add_enabled(!editor.is_playing(), button)
                .accessible_name(about.label)
                .on_hover_text(about.tooltip(ui.ctx()))
                .clicked()
            {
                services.run(about.command);
            }
        }
        if editor.tool.kind() == ToolKind::Scatter {
            let scatter = &mut editor.session.scatter;
            ui.add(
                egui::DragValue::new(&mut scatter.radius)
                    .range(0..=20)
                    .speed(0.05)
                    .prefix("Radius "),
            )
            .accessible_name("Radius");
            ui.add(
                egui::DragValue::new(&mut scatter.density).range(1..=100).speed(0.4).suffix("%"),
            )
            .accessible_name("Density");
        }
        if roomy {
            ui.separator();
            for command in
                [Command::Undo, Command::Redo, Command::Save, Command::Grid, Command::Fit]
            {
                command_button(ui, command, editor, services);
            }
            if editor.session.has_grid() {
                for command in [Command::Arcs, Command::Reach, Command::World] {
                    command_button(ui, command, editor, services);
                }
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if ui
                .add_enabled_ui(editor.allows(Command::Ship), |ui| {
                    theme::button(ui, Icon::Rocket, "Ship")
                })
                .inner
                .clicked()
            {
                services.run(Command::Ship);
            }
            let (icon, label) =
                if editor.is_playing() { (Icon::Square, "Stop") } else { (Icon::Play, "Play") };
            if theme::primary(ui, icon, label)
                .on_hover_text(Command::Play.about().tooltip(ui.ctx()))
                .clicked()
            {
                services.run(Command::Play);
            }
            if roomy {
                command_button(ui, Command::PlayGame, editor, services);
                command_button(ui, Command::Prove, editor, services);
            }
        });
    });
}

fn menu(ui: &mut Ui, groups: &[&[About]], editor: &Editor, services: &mut Services) {
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|about| menu_item(ui, about, editor, services));
    }
}

pub(super) fn menu_item(ui: &mut Ui, about: &About, editor: &Editor, services: &mut Services) {
    let history = &editor.session.project.history;
    let step = match about.command {
        Command::Undo => history.undo_label(),
        Command::Redo => history.redo_label(),
        _ => None,
    };
    let label = step.map_or(about.label.to_owned(), |step| format!("{} {step}", about.label));
    let on = services.preferences.has_on(about.command) == Some(true);
    let icon = if on {
        theme::icon(Icon::Check).color(theme::ACCENT)
    } else {
        theme::icon(about.icon).color(theme::WEAK)
    };
    let item = Button::new((icon, label)).gap(8.0).shortcut_text(about.shortcut(ui.ctx()));
    if ui.add_enabled(editor.allows(about.command), item).accessible_name(about.label).clicked() {
        services.run(about.command);
    }
}
