//! The list of levels: thumbnails, proof badges, and their order, changed by dragging.

use super::{card, line};
use crate::command::Command;
use crate::panels::PanelContext;
use crate::project::Project;
use crate::project::diagnostics::{Checker, Diagnostic, ProofStatus};
use crate::services::solver::{SolveMode, SolverService};
use crate::session::EditSession;
use crate::theme;
use egui::{Align2, FontId, Rect, Response, ScrollArea, Sense, Sides, Stroke, Ui, vec2};
use lucide_icons::Icon;
use std::collections::BTreeMap;
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::model::check::Severity;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::scene::Scene;

const ROW_HEIGHT: f32 = 54.0;

/// Each level at rest, composed again only when it or the game has changed.
#[derive(Default)]
pub struct Thumbnails {
    by_level: BTreeMap<SmolStr, Thumbnail>,
    /// The latest frame that has been given to one.
    last_due: u64,
}

struct Thumbnail {
    level: Arc<Level>,
    game: Arc<Game>,
    scene: Scene,
    /// The frame in which it is to be composed again.
    due: Option<u64>,
}

impl Thumbnails {
    /// During a gesture the old one stays. It also waits out the frames that follow an edit, which
    /// have the most to do, and those that are out of date together take turns.
    pub fn of(&mut self, ui: &Ui, file: &SmolStr, level: &Arc<Level>, project: &Project) -> &Scene {
        let (game, now) = (&project.document().game, ui.ctx().cumulative_frame_nr());
        let compose = || {
            let scene = level.clamped().portrait(&game.tuning.clamped());
            Thumbnail { level: level.clone(), game: game.clone(), scene, due: None }
        };
        let known = self.by_level.entry(file.clone()).or_insert_with(compose);
        let is_current = Arc::ptr_eq(&known.level, level) && known.game.tuning == game.tuning;
        if !is_current && !project.history.in_gesture() {
            let take_turn = || {
                self.last_due = self.last_due.max(now + 1) + 1;
                self.last_due
            };
            if *known.due.get_or_insert_with(take_turn) <= now {
                *known = compose();
            }
            ui.ctx().request_repaint();
        }
        &known.scene
    }
}

/// The game's levels, with what their pictures and badges are made from.
pub struct Levels<'a> {
    pub session: &'a EditSession,
    pub thumbnails: &'a mut Thumbnails,
    pub checker: &'a mut Checker,
    pub problems: &'a [Diagnostic],
    pub solver_service: &'a SolverService,
}

pub fn show(ui: &mut Ui, levels: &mut Levels, cx: &mut PanelContext) {
    Sides::new().show(
        ui,
        |ui| ui.label(theme::caption("Levels")),
        |ui| cx.button(ui, Command::NewLevel),
    );
    let mut names = levels.session.document().game.levels.clone();
    let listed = names.len();
    if !names.contains(&levels.session.open) && levels.session.level().is_some() {
        names.push(levels.session.open.clone());
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    let tallest = ui.available_height() * if levels.session.has_grid() { 0.3 } else { 0.5 };
    ScrollArea::vertical()
        .id_salt("levels")
        .max_height(tallest)
        .auto_shrink([false, true])
        .show_rows(ui, ROW_HEIGHT, names.len(), |ui, rows| {
            for index in rows {
                ui.push_id(&names[index], |ui| {
                    show_row(ui, (index < listed).then_some(index), &names[index], levels, cx)
                });
            }
        });
    if names.len() > listed && theme::button(ui, Icon::ListPlus, "Add it to the game").clicked() {
        cx.edit(move |session, services| {
            if let Err(cause) = session.move_level(&session.open.clone(), listed) {
                services
                    .notices
                    .fail(format!("{cause}. Give the file a plain name that ends in .ron."));
            }
        });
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

/// How a level stands, and what that means.
pub struct Badge {
    pub icon: Icon,
    pub color: egui::Color32,
    pub label: &'static str,
    pub help: &'static str,
}

pub fn badge(levels: &mut Levels, file: &SmolStr) -> Badge {
    let broken = levels.problems.iter().any(|diagnostic| {
        diagnostic.file == *file && diagnostic.problem.severity == Severity::Error
    });
    let (document, solver_service) = (
        levels.session.document(),
        Some(levels.solver_service).filter(|_| *file == levels.session.open),
    );
    let solving = solver_service
        .and_then(|solver| solver.solve_mode())
        .is_some_and(|(solve_mode, _)| solve_mode != SolveMode::Survey);
    let waiting = |icon| if solving { Icon::LoaderCircle } else { icon };
    let (icon, color, label, help) = match levels
        .checker
        .proof_status(&levels.session.project, file)
    {
        _ if !document.game.levels.contains(file) => {
            (Icon::Unlink, theme::WARNING, "Not in the game", "The game does not list this file.")
        }
        _ if broken => (
            Icon::CircleAlert,
            theme::ERROR,
            "Has errors",
            "They are listed under the canvas. A click on one goes to it.",
        ),
        _ if document.level(file).is_some_and(|level| !level.needs_proof()) => {
            (Icon::Signpost, theme::WEAK, "Needs no proof", "There is nothing in it to win.")
        }
        ProofStatus::Proven => (
            Icon::BadgeCheck,
            theme::ACCENT,
            "Proven",
            "A recorded run wins it as it is now. Shift+F6 plays that run.",
        ),
        _ if solver_service.is_some_and(|solver| solver.refutation.is_some()) => {
            (Icon::Ban, theme::ERROR, "Impossible", "The solver has shown that no run can win it.")
        }
        ProofStatus::Stale => (
            waiting(Icon::BadgeAlert),
            theme::WARNING,
            if solving { "Proving again" } else { "Prove it again" },
            "Since an edit, the run that used to win it no longer does. Win it in a play-test, or press F6 for the solver.",
        ),
        ProofStatus::Checking => {
            (Icon::LoaderCircle, theme::WEAK, "Checking", "Its winning run is being played again.")
        }
        ProofStatus::Unproven => (
            waiting(Icon::CircleDashed),
            theme::WEAK,
            "Unproven",
            "No run is known to win it yet. Win it in a play-test, or press F6 for the solver.",
        ),
    };
    Badge { icon, color, label, help }
}

/// `index` is its place in the order of play, if it has one.
fn show_row(
    ui: &mut Ui,
    index: Option<usize>,
    file: &SmolStr,
    levels: &mut Levels,
    cx: &mut PanelContext,
) {
    let level = levels.session.document().level(file).cloned();
    let name = &name_of(levels.session.document(), file);
    let row = card(
        ui,
        vec2(ui.available_width(), ROW_HEIGHT),
        name,
        *file == levels.session.open,
        Sense::click_and_drag(),
    );
    let picture = Rect::from_min_size(row.rect.min + vec2(4.0, 4.0), vec2(61.0, ROW_HEIGHT - 8.0));
    match &level {
        Some(level) if cx.services.graphics.takes_turn(ui, row.id, picture) => {
            _ = cx.services.graphics.show_fitted(
                ui,
                row.id,
                picture,
                levels.thumbnails.of(ui, file, level, &levels.session.project),
                4,
            )
        }
        _ => _ = ui.painter().rect_filled(picture, 4, theme::WELL),
    }

    let Badge { icon, color, label, help } = badge(levels, file);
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
        label,
        FontId::proportional(theme::SMALL),
        color,
        width - 16.0,
    );

    let row = row.on_hover_text(help);
    if row.clicked() || row.secondary_clicked() {
        let file = file.clone();
        cx.edit(move |session, _| session.open_level(&file));
    }
    row.context_menu(|ui| {
        for command in [
            Command::Play,
            Command::Prove,
            Command::DuplicateLevel,
            Command::Resize,
            Command::DeleteLevel,
        ] {
            cx.menu_item(ui, command);
        }
    });
    row.dnd_set_drag_payload(file.clone());
    if let Some((moved, before)) = index.and_then(|index| dropped_on(ui, &row, index)) {
        cx.edit(move |session, services| {
            session.move_level(&moved, before).unwrap_or_else(|why| services.notices.fail(why));
        });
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
