//! One open game in the window: its desk, tool, views, play-test and the chores that follow edits.

mod commands;
mod runs;

use crate::app::Services;
use crate::canvas::Canvas;

use crate::panels::inspector::{Inspector, Tab};
use crate::panels::levels::Thumbnails;
use crate::panels::palette::Palette;
use crate::panels::timeline::Timeline;
use crate::playtest::Playtest;
use crate::playtest::recorded_run::Trace;
use crate::project::Project;
use crate::project::diagnostics::{Checker, Listed};
use crate::services::autosave::Keeper;
use crate::services::solver::Prover;
use crate::services::watch::Watch;
use crate::session::{Desk, Selection};
use crate::tools::{self, Tool, ToolKind};
use std::cell::OnceCell;

use std::sync::Arc;
use triptych_core::model::check::Culprit;
use triptych_core::model::game::Game;

use triptych_core::games::platformer;
use triptych_core::model::level::Level;
use triptych_core::model::path::Routes;
use triptych_core::scene::Scene;
use triptych_core::sim::simulation::Setup;
use triptych_core::{SmolStr, Vec2, schema};

/// The open level as it is played and drawn.
pub(crate) struct Shown {
    pub level: Arc<Level>,
    pub game: Arc<Game>,
    pub routes: Routes,
    /// The level at rest, without its backdrop.
    pub layout: Scene,
    /// The level as play begins, once jump arcs have been asked for.
    pub start: OnceCell<platformer::World>,
}

pub struct Editor {
    pub desk: Desk,
    pub tool: Box<dyn Tool>,
    pub(crate) canvas: Canvas,
    pub(crate) timeline: Timeline,
    pub(crate) inspector: Inspector,
    pub(crate) palette: Palette,
    pub(crate) thumbnails: Thumbnails,
    pub(crate) checker: Checker,
    pub(crate) problems: Vec<Listed>,
    pub(crate) shown: Option<Shown>,
    pub(crate) unsaved: bool,
    /// What play-tests start with.
    pub(crate) setup: Setup,
    pub(crate) playtest: Option<Playtest>,
    pub(crate) trace: Option<Trace>,
    pub(crate) prover: Prover,
    /// Whether the world view takes the canvas's place.
    pub(crate) shows_world: bool,
    ctx: egui::Context,
    pub(crate) keeper: Option<Keeper>,
    watch: Watch,
    /// The revision and the level that the rest was worked out for, and whether in mid-gesture.
    derived_for: Option<(u64, SmolStr, bool)>,
}

impl Editor {
    pub(crate) fn new(
        ctx: &egui::Context,
        project: Project,
        level: Option<SmolStr>,
        keeper: Option<Keeper>,
    ) -> Self {
        Self {
            watch: Watch::new(ctx, project.home()),
            tool: ToolKind::Select.tool(project.document().game.tuning.kind()),
            checker: Checker::for_window(ctx, &project),
            desk: Desk::new(project, level, crate::fresh_rng()),
            canvas: Canvas::default(),
            timeline: Timeline::default(),
            inspector: Inspector::default(),
            palette: Palette::default(),
            thumbnails: Thumbnails::default(),

            problems: Vec::new(),
            shown: None,
            unsaved: false,
            setup: Setup::default(),
            playtest: None,
            trace: None,
            prover: Prover::default(),
            shows_world: false,
            ctx: ctx.clone(),
            keeper,
            derived_for: None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playtest.is_some()
    }

    /// Where a point of the level is in the window.
    pub fn on_screen(&self, point: Vec2) -> egui::Pos2 {
        self.canvas.camera.to_screen(point)
    }

    /// Ends any open gesture, keeping what it has done.
    pub(crate) fn settle(&mut self) {
        self.tool.finish(&mut self.desk);
        self.inspector.finish(&mut self.desk);
    }

    pub(crate) fn choose_tool(&mut self, kind: ToolKind) {
        self.settle();
        self.tool = kind.tool(self.desk.tuning().kind());
    }

    /// Takes back the smallest thing that is going on.
    pub(crate) fn escape(&mut self) {
        if self.tool.is_busy() {
            tools::abort(&mut self.tool, &mut self.desk);
        } else if self.shows_world {
            self.shows_world = false;
        } else if self.tool.kind() != ToolKind::Select {
            self.choose_tool(ToolKind::Select);
        } else if !self.desk.selection.points.is_empty() {
            self.desk.selection.points.clear();
        } else if self.desk.selection.is_empty() {
            self.trace = None;
        } else {
            self.desk.selection = Selection::default();
        }
    }

    /// Works out again whatever follows from the document, if that has changed.
    pub(crate) fn derive(&mut self, services: &mut Services) {
        if self.checker.has_caught_up() {
            self.desk.project.history.touch();
        }
        self.checker.faults.drain(..).for_each(|fault| services.notices.fail(fault));
        let in_gesture = self.desk.project.history.in_gesture();
        let now = Some((self.desk.project.history.revision(), self.desk.open.clone(), in_gesture));
        if self.derived_for == now {
            return;
        }
        if self.derived_for.as_ref().is_none_or(|(_, level, _)| *level != self.desk.open) {
            if self.desk.has_grid() {
                self.canvas.camera.fit()
            } else {
                self.canvas.camera.refit_if_fitted()
            }
            self.timeline = Timeline::default();
        }
        let old_size = self.shown.as_ref().map(|shown| shown.level.size());
        self.canvas.was_resized |= old_size != self.desk.level().map(|level| level.size());
        self.derived_for = now;
        self.desk.tidy();
        let document = self.desk.document();
        services.graphics.set_assets(document.assets());
        services.speaker.set_assets(services.graphics.assets());
        self.problems = self.checker.so_far(document, &self.desk.open, in_gesture);
        let subject = self
            .desk
            .level()
            .map(|level| (self.desk.open.clone(), level.fingerprint(&document.game.tuning)));
        self.prover.attend(subject, self.ctx.time());
        self.unsaved = !self.desk.project.unsaved().is_empty();
        self.shown = self.desk.level().map(|level| {
            let level = level.clamped();
            let routes = level.routes();
            let game =
                Game { tuning: schema::clamped(&document.game.tuning), ..(*document.game).clone() };
            let mut layout = Scene::default();
            level.draw_layout(&game.tuning, &mut layout);
            Shown {
                level: Arc::new(level),
                game: Arc::new(game),
                routes,
                layout,
                start: OnceCell::new(),
            }
        });
        self.timeline.forget();
        self.keep_trace_true();
    }

    /// Reloads what has changed on disk.
    pub(crate) fn follow_disk(&mut self, ctx: &egui::Context, services: &mut Services) {
        if self.watch.home != *self.desk.project.home() {
            self.watch = Watch::new(ctx, self.desk.project.home());
        }
        if !self.tool.is_busy() && self.watch.has_settled(ctx) {
            self.inspector.finish(&mut self.desk);
            match &self.desk.project.refresh()[..] {
                [] => {}
                [only] => services.notices.say(format!("Reloaded {only}")),
                many => services.notices.say(format!("Reloaded {} files", many.len())),
            }
        }
    }

    pub(crate) fn keep_safe(&mut self, ctx: &egui::Context, services: &mut Services) {
        if let Some(error) =
            self.keeper.as_mut().and_then(|keeper| keeper.follow(ctx, &self.desk.project))
        {
            services
                .notices
                .fail(format!("Unsaved work cannot be copied aside, so save often. {error}"));
        }
    }

    pub(crate) fn go_to_problem(&mut self, listed: &Listed) {
        self.shows_world = false;
        self.choose_tool(ToolKind::Select);
        if self.desk.document().game.levels.contains(&listed.file) {
            self.desk.open_level(&listed.file);
        }
        self.desk.selection = Selection::default();
        match listed.problem.culprit {
            Culprit::Level => self.inspector.tab = Tab::Level,
            Culprit::Game => self.inspector.tab = Tab::Game,
            Culprit::Entry(noun, id) => self.inspector.show_entry(noun, id),
            Culprit::Object(id) => {
                self.desk.selection = Selection::of([id]);
                self.reveal_selection();
            }
        }
    }

    pub(crate) fn reveal_selection(&mut self) {
        if let Some(bounds) = self.desk.context().and_then(|cx| self.desk.selection.bounds(cx)) {
            self.canvas.camera.reveal(bounds);
        }
    }
}
