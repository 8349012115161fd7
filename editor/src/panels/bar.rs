//! The top bar: menus, tools, Play and Ship.

use crate::command::{About, Command, MENUS};
use crate::panels::PanelContext;
use crate::session::{PenOptions, Scatter};
use crate::theme;
use crate::tools::ToolKind;
use egui::{Align, Button, Layout, Popup, Response, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::model::kind::Kind;

pub struct Bar<'a> {
    pub kind: Kind,
    pub tool: ToolKind,
    pub is_playing: bool,
    pub scatter: &'a mut Scatter,
    /// Where the brush has one.
    pub brush_size: Option<&'a mut f32>,
    pub pen: &'a mut PenOptions,
}

pub fn show(ui: &mut Ui, bar: Bar, cx: &mut PanelContext) {
    let Bar { kind, tool, is_playing, scatter, pen, brush_size } = bar;
    ui.horizontal(|ui| {
        ui.set_height(26.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        let roomy = ui.available_width() > if kind.info().has_grid { 1240.0 } else { 980.0 };
        ui.scope(|ui| {
            ui.visuals_mut().widgets.inactive.weak_bg_fill = egui::Color32::TRANSPARENT;
            let show = |(name, groups): &(&str, &[&[About]])| {
                ui.menu_button(*name, |ui| menu(ui, groups, cx)).response
            };
            follow_pointer(&Vec::from_iter(MENUS.iter().map(show)));
        });
        ui.separator();
        for &kind in ToolKind::of(kind) {
            let (about, chosen) = (Command::Tool(kind).about(), tool == kind);
            let button =
                Button::selectable(chosen, theme::icon(about.icon)).min_size(vec2(30.0, 26.0));
            if ui
                .add_enabled(!is_playing, button)
                .accessible_name(about.label)
                .on_hover_text(about.tooltip(ui.ctx()))
                .clicked()
            {
                cx.services.run(about.command);
            }
        }
        if tool == ToolKind::Path {
            ui.separator();
            ui.toggle_value(&mut pen.freehand, "Freehand")
                .on_hover_text("Drag to draw, and get a few clean points");
            if pen.freehand {
                ui.toggle_value(&mut pen.keeps_pace, "At my pace")
                    .on_hover_text("It is flown as fast as it is drawn");
            }
        }
        if let (Some(size), ToolKind::Brush | ToolKind::Line | ToolKind::Eraser) =
            (brush_size, tool)
        {
            ui.separator();
            ui.add(
                egui::DragValue::new(size)
                    .range(16..=240)
                    .max_decimals(0)
                    .prefix("Size ")
                    .suffix(" px"),
            )
            .accessible_name("Brush size");
        }
        if tool == ToolKind::Scatter {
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
                cx.button(ui, command);
            }
            if kind.info().has_grid {
                for command in [Command::Arcs, Command::Reach, Command::World] {
                    cx.button(ui, command);
                }
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if ui
                .add_enabled_ui(cx.allows(Command::Ship), |ui| {
                    theme::button(ui, Icon::Rocket, "Ship")
                })
                .inner
                .clicked()
            {
                cx.services.run(Command::Ship);
            }
            if ui.available_width() > 130.0 {
                cx.button(ui, Command::Share);
            }
            let (icon, label) =
                if is_playing { (Icon::Square, "Stop") } else { (Icon::Play, "Play") };
            if theme::primary(ui, icon, label)
                .on_hover_text(Command::Play.about().tooltip(ui.ctx()))
                .clicked()
            {
                cx.services.run(Command::Play);
            }
            if roomy {
                cx.button(ui, Command::PlayGame);
                cx.button(ui, Command::Prove);
                cx.button(ui, Command::Review);
            }
        });
    });
}

/// While one menu is open, pointing at another opens that.
fn follow_pointer(menus: &[Response]) {
    let is_open = |menu: &Response| Popup::is_id_open(&menu.ctx, Popup::default_response_id(menu));
    let pointed = menus.iter().find(|menu| menu.hovered() && !is_open(menu));
    if let Some(menu) = pointed.filter(|_| menus.iter().any(is_open)) {
        Popup::open_id(&menu.ctx, Popup::default_response_id(menu));
        menu.ctx.request_repaint();
    }
}

fn menu(ui: &mut Ui, groups: &[&[About]], cx: &mut PanelContext) {
    ui.set_min_width(250.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|about| cx.menu_item(ui, about.command));
    }
}
