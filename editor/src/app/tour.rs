//! The tour for a first run: draw a bridge, play, rewind, and have the level proven.

use super::App;
use crate::command::Command;
use crate::editor::Editor;
use crate::playtest::Playtest;
use crate::project::Project;
use crate::project::diagnostics::ProofStatus;
use crate::project::document::Document;
use crate::theme;
use crate::tools::ToolKind;
use egui::{Align2, Area, Frame, RichText, Stroke, StrokeKind, Ui, vec2};
use lucide_icons::Icon;
use triptych_core::base::format::Stored;
use triptych_core::base::grid::Area as Cells;
use triptych_core::base::math::TICKS_PER_SECOND;
use triptych_core::ivec2;
use triptych_core::model::level::Level;
use triptych_core::model::terrain::{CELL, CELLS, Terrain};
use triptych_core::sim::timeline::MarkKind;

const LEVEL: &[u8] = include_bytes!("../../../assets/tour.ron");
/// The row of the level that a bridge would fill.
const GAP: Cells = Cells { min: ivec2(6, 9), max: ivec2(18, 10) };
const SECOND: usize = TICKS_PER_SECOND as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(super) enum Step {
    Draw,
    Play,
    Rewind,
    Prove,
    Done,
}

impl Step {
    const ALL: [Self; 5] = [Self::Draw, Self::Play, Self::Rewind, Self::Prove, Self::Done];

    /// Its heading and its words.
    fn text(self, editor: &Editor) -> (&'static str, &'static str) {
        match self {
            Self::Draw => {
                ("Draw", "This gap is too wide to jump. Drag along the outline to paint a bridge.")
            }
            Self::Play if editor.is_playing() => {
                ("Play", "Run with the arrow keys, and jump with Space.")
            }
            Self::Play => ("Play", "Press F5, and you are in the game. Nothing has to be built."),
            Self::Rewind if editor.is_playing() => {
                ("Rewind", "Hold Backspace, and time runs back. You can play on from any moment.")
            }
            Self::Rewind => {
                ("Rewind", "Drag along the timeline, under the level, to see any moment.")
            }
            Self::Prove if editor.solver_service.refutation.is_some() => {
                ("Prove", "The solver shows that nobody can cross yet. Paint more of the bridge.")
            }
            Self::Prove => {
                ("Prove", "The solver plays with a player's keys, and looks for a run that wins.")
            }
            Self::Done => (
                "Proven",
                "The timeline holds a winning run. Each edit is checked against it, so you cannot break a level unawares.",
            ),
        }
    }

    /// What its button says and does, if it has one.
    fn offer(self, editor: &Editor) -> Option<(&'static str, Command)> {
        match self {
            Self::Play if !editor.is_playing() => Some(("Play the level", Command::Play)),
            Self::Prove => Some(("Solve it", Command::Prove)),
            Self::Done if !editor.is_playing() => Some(("Watch it", Command::WatchProof)),
            Self::Draw | Self::Play | Self::Rewind | Self::Done => None,
        }
    }

    fn is_done(self, editor: &mut Editor) -> bool {
        let session = &editor.session;
        match self {
            Self::Draw => {
                let near = Cells { min: GAP.min - ivec2(0, 2), max: GAP.max + ivec2(0, 2) };
                let is_painted = |level: &std::sync::Arc<Level>| {
                    near.cells().any(|cell| level.terrain.get(cell) != Terrain::Air)
                };
                !editor.tool.is_busy() && session.level().is_some_and(is_painted)
            }
            Self::Play => editor.recorded_run().is_some_and(|run| {
                let trail = run.timeline.trail();
                let has_gone = |cells| trail.iter().any(|at| at.x - trail[0].x > cells * CELL);
                has_gone(9.0) || (has_gone(2.0) && trail.len() > 6 * SECOND)
            }),
            // Stopping puts the timeline at its start, which is no rewind.
            Self::Rewind => editor.recorded_run().is_none_or(|run| {
                run.tick() > 0 && run.tick() + SECOND / 2 <= run.timeline.ticks()
            }),
            Self::Prove => {
                let status = editor.checker.proof_status(&session.project, &session.open);
                let last = editor.recorded_run().and_then(|run| run.timeline.marks().last());
                let is_shown = last.is_some_and(|mark| mark.what == MarkKind::Win);
                status == ProofStatus::Proven && is_shown && !editor.is_playing()
            }
            Self::Done => false,
        }
    }
}

impl App {
    pub(super) fn start_tour(&mut self) {
        let level = Level::from_bytes("tour.ron", LEVEL).expect("a test takes the tour");
        let mut document = Document::empty(level.kind(), "My first game", &mut crate::fresh_rng());
        document.add_level(level, 0);
        self.edit(Project::new(document), None);
        self.editor.iter_mut().for_each(|editor| editor.choose_tool(ToolKind::Brush));
        (self.tour, self.services.preferences.has_toured) = (Some(Step::Draw), true);
    }

    pub(super) fn show_tour(&mut self, ui: &Ui) {
        let (Some(step), Some(editor)) = (self.tour, &mut self.editor) else { return };
        if step.is_done(editor) {
            self.tour = Step::ALL.get(step as usize + 1).copied();
            ui.ctx().request_repaint();
            // Otherwise a key that is still held would win before the next card has been read.
            if let Some(playing) = editor.playtest.as_mut().and_then(Playtest::of_one_level) {
                playing.paused = true;
            }
        }
        if step < Step::Prove {
            editor.solver_service.dismiss_edit();
        }
        let camera = &editor.canvas.camera;
        if step == Step::Draw {
            let (gap, stroke) =
                (camera.rect_to_screen(CELLS.rect(GAP)), Stroke::new(3.0, theme::WARNING));
            let painter = ui.painter().with_clip_rect(camera.rect);
            painter.rect(
                gap,
                4,
                theme::BACKGROUND.gamma_multiply(0.45),
                stroke,
                StrokeKind::Inside,
            );
        }
        let area = Area::new(egui::Id::unique("tour"))
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(camera.rect.center_top() + vec2(0.0, 14.0));
        let frame =
            Frame::popup(ui.style()).stroke(Stroke::new(1.0, theme::ACCENT)).inner_margin(12);
        let card = |ui: &mut Ui| frame.show(ui, |ui| show_card(ui, step, editor)).inner;
        let (command, ends) = area.show(ui.ctx(), card).inner;
        if let Some(command) = command {
            if command != Command::Play {
                editor.stop(&mut self.services);
            }
            self.services.run(command);
        }
        self.tour.take_if(|_| ends);
    }
}

/// Returns the command that was asked for, and whether the tour is to end.
fn show_card(ui: &mut Ui, step: Step, editor: &Editor) -> (Option<Command>, bool) {
    let (heading, words) = step.text(editor);
    ui.set_width(400.0);
    let count = format!("{} of {}", step as usize + 1, Step::ALL.len());
    egui::Sides::new().show(ui, |ui| ui.heading(heading), |ui| ui.weak(count));
    ui.label(RichText::new(words).size(14.0));
    theme::buttons(ui, |ui| {
        let is_last = step == Step::Done;
        let ends = is_last && theme::primary(ui, Icon::Check, "Go on by myself").clicked();
        let command = step.offer(editor).filter(|(label, command)| {
            let button = if is_last { theme::button } else { theme::primary };
            button(ui, command.about().icon, label).clicked()
        });
        let skip =
            egui::Button::new(RichText::new("End the tour").weak()).frame_when_inactive(false);
        (command.map(|(_, command)| command), ends || (!is_last && ui.add(skip).clicked()))
    })
}
