//! The list of levels: thumbnails, proof badges, and their order, changed by dragging.

use super::{bar, card, command_button, line};
use crate::command::Command;
use crate::editor::Editor;
use crate::project::Project;
use crate::project::diagnostics::ProofStatus;
use crate::services::Services;
use crate::theme;
use egui::{Align2, FontId, Rect, Response, ScrollArea, Sense, Sides, Stroke, Ui, vec2};
use lucide_icons::Icon;
use std::collections::BTreeMap;
use std::sync::Arc;
use triptych_core::model::check::Severity;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;
use triptych_core::{SmolStr, schema};

const ROW_HEIGHT: f32 = 54.0;

/// Each level at rest, composed again only when it or the game has changed.
#[derive(Default)]
pub struct Thumbnails(BTreeMap<SmolStr, (Arc<Level>, Arc<Game>, Scene)>);

impl Thumbnails {
    /// During a gesture the old one stays.
    pub fn of(&mut self, file: &SmolStr, level: &Arc<Level>, project: &Project) -> &Scene {
        let game = &project.document().game;
        let current = self.0.remove(file).filter(|known| {
            project.history.in_gesture()
                || (Arc::ptr_eq(&known.0, level) && known.1.tuning == game.tuning)
        });
        let compose = || {
            (level.clone(), game.clone(), level.clamped().portrait(&schema::clamped(&game.tuning)))
        };
        &self.0.entry(file.clone()).or_insert(current.unwrap_or_else(compose)).2
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor, services: &mut Services) {
    Sides::new().show(
        ui,
        |ui| ui.label(theme::caption("Levels")),
        |ui| command_button(ui, Command::NewLevel, editor, services),
    );
    let mut names = editor.session.document().game.levels.clone();
    let listed = names.len();
    if !names.contains(&editor.session.open) && editor.session.level().is_some() {
        names.push(editor.session.open.clone());
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    let tallest = ui.available_height() * if editor.session.has_grid() { 0.3 } else { 0.5 };
    ScrollArea::vertical()
        .id_salt("levels")
        .max_height(tallest)
        .auto_shrink([false, true])
        .show_rows(ui, ROW_HEIGHT, names.len(), |ui, rows| {
            for index in rows {
                ui.push_id(&names[index], |ui| {
                    show_row(ui, (index < listed).then_some(index), &names[index], editor, services)
                });
            }
        });
    if names.len() > listed && theme::button(ui, Icon::ListPlus, "Add it to the game").clicked() {
        editor.settle();
        if let Err(cause) = editor.session.move_level(&editor.session.open.clone(), listed) {
            services
                .notices
                .fail(format!("{cause}. Give the file a plain name that ends in .ron."));
        }
    }
    ui.spacing_mut().item_spacing.y = 5.0;
}

pub fn name_of(document: &crate::project::document::Document, file: &SmolStr) -> SmolStr {
    document
        .level(file)
        .map(|level| &level.name)
        .filter(|name| !name.is_empty())
        .unwrap_or(file)
        .clone()
}

pub fn badge(editor: &mut Editor, file: &SmolStr) -> (Icon, &'static str, egui::Color32) {
    let broken = editor
        .problems
        .iter()
        .any(|listed| listed.file == *file && listed.problem.severity == Severity::Error);
    let (document, solver_service) = (
        editor.session.document(),
        Some(&editor.solver_service).filter(|_| *file == editor.session.open),
    );
    let solving = solver_service
        .and_then(|own| own.solve_mode())
        .is_some_and(|(solve_mode, _)| solve_mode != crate::services::solver::SolveMode::Survey);
    match editor.checker.proof_status(&editor.session.project, file) {
        _ if !document.game.levels.contains(file) => {
            (Icon::Unlink, "Not in the game", theme::WARNING)
        }
        _ if broken => (Icon::CircleAlert, "Has errors", theme::ERROR),
        _ if document.level(file).is_some_and(|level| !level.is_mission()) => {
            (Icon::Signpost, "Needs no proof", theme::WEAK)
        }
        ProofStatus::Proven => (Icon::BadgeCheck, "Proven", theme::ACCENT),
        _ if solver_service.is_some_and(|own| own.refutation.is_some()) => {
            (Icon::Ban, "Impossible", theme::ERROR)
        }
        ProofStatus::Stale => (
            if solving { Icon::LoaderCircle } else { Icon::BadgeAlert },
            "Stale proof",
            theme::WARNING,
        ),
        ProofStatus::Checking => (Icon::LoaderCircle, "Checking", theme::WEAK),
        ProofStatus::Unproven => {
            (if solving { Icon::LoaderCircle } else { Icon::CircleDashed }, "Unproven", theme::WEAK)
        }
    }
}

/// `index` is its place in the order of play, if it has one.
fn show_row(
    ui: &mut Ui,
    index: Option<usize>,
    file: &SmolStr,
    editor: &mut Editor,
    services: &mut Services,
) {
    let level = editor.session.document().level(file).cloned();
    let name = &name_of(editor.session.document(), file);
    let row = card(
        ui,
        vec2(ui.available_width(), ROW_HEIGHT),
        name,
        *file == editor.session.open,
        Sense::click_and_drag(),
    );
    let picture = Rect::from_min_size(row.rect.min + vec2(4.0, 4.0), vec2(61.0, ROW_HEIGHT - 8.0));
    match &level {
        Some(level) => {
            _ = services.graphics.show_fitted(
                ui,
                row.id,
                picture,
                editor.thumbnails.of(file, level, &editor.session.project),
                4,
            )
        }
        None => _ = ui.painter().rect_filled(picture, 4, theme::WELL),
    }

    let (icon, state, color) = badge(editor, file);
    let (text, width) =
        (picture.right_center() + vec2(8.0, 0.0), row.rect.right() - picture.right() - 12.0);
    line(
        ui,
        text - vec2(0.0, 9.0),
        Align2::LEFT_CENTER,
        name,
        FontId::proportional(13.0),
        theme::TEXT,
        width,
    );
    theme::paint_icon(ui.painter(), text + vec2(6.0, 10.0), icon, 12.0, color);
    line(
        ui,
        text + vec2(16.0, 10.0),
        Align2::LEFT_CENTER,
        state,
        FontId::proportional(theme::SMALL),
        color,
        width - 16.0,
    );

    if row.clicked() || row.secondary_clicked() {
        editor.settle();
        editor.session.open_level(file);
    }
    row.context_menu(|ui| {
        for command in [
            Command::Play,
            Command::Prove,
            Command::DuplicateLevel,
            Command::Resize,
            Command::DeleteLevel,
        ] {
            bar::menu_item(ui, command.about(), editor, services);
        }
    });
    row.dnd_set_drag_payload(file.clone());
    if let Some((moved, before)) = index.and_then(|index| dropped_on(ui, &row, index)) {
        editor.settle();
        if let Err(why) = editor.session.move_level(&moved, before) {
            services.notices.fail(why);
        }
    }
}

/// Marks where a dragged level would go, and returns it and that place once it is dropped.
fn dropped_on(ui: &Ui, row: &Response, index: usize) -> Option<(SmolStr, usize)> {
    row.dnd_hover_payload::<SmolStr>()?;
    let below = ui.ctx().pointer_interact_pos()?.y > row.rect.center().y;
    ui.painter().hline(
        row.rect.x_range(),
        if below { row.rect.bottom() } else { row.rect.top() },
        Stroke::new(2.0, theme::ACCENT),
    );
    Some(((*row.dnd_release_payload::<SmolStr>()?).clone(), index + usize::from(below)))
}
