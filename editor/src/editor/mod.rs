//! One open game in the window: its session, tool, views, play-test and the chores that follow edits.

mod actions;
pub(crate) mod commands;
mod review;
mod runs;
mod window;

use crate::canvas::Canvas;
use crate::modes::{self, Mode};
use crate::panels::inspector::{Inspector, Tab};
use crate::panels::levels::Thumbnails;
use crate::panels::materials::MaterialEditor;
use crate::panels::outliner::Outliner;
use crate::panels::palette::Palette;
use crate::panels::timeline::TimelinePanel;
use crate::playtest::Playtest;
use crate::playtest::recorded_run::RecordedRun;
use crate::project::Project;
use crate::project::diagnostics::{Checker, Diagnostic};
use crate::project::executor::Executor;
use crate::services::Services;
use crate::services::autosave::Autosaver;
use crate::services::review::ReviewService;
use crate::services::solver::SolverService;
use crate::services::watch::Watch;
use crate::session::{EditSession, Selection, Shown};
use crate::tools::{self, Tool, ToolKind};
use triptych_core::base::hash::Digest;
use triptych_core::base::id::Id;
use triptych_core::model::check::Culprit;
use triptych_core::model::kind::Kind;
use triptych_core::sim::setup::Setup;
use triptych_core::{SmolStr, Vec2};
use web_time::{Duration, Instant};

/// With more objects than this, checking the level waits for the end of a drag.
const CROWDED: usize = 1_000;

pub struct Editor {
    pub session: EditSession,
    pub tool: Box<dyn Tool>,
    /// With the kind of game that it is for, which a file that is reloaded can change.
    mode: (Kind, Box<dyn Mode>),
    pub(crate) canvas: Canvas,
    pub(crate) timeline: TimelinePanel,
    pub(crate) inspector: Inspector,
    pub(crate) palette: Palette,
    outliner: Outliner,
    material_editor: Option<MaterialEditor>,
    pub(crate) thumbnails: Thumbnails,
    /// How long edits and checks have taken since the canvas was last drawn.
    busy_for: Duration,
    pub(crate) checker: Checker,
    pub(crate) problems: Vec<Diagnostic>,
    pub(crate) shown: Option<Shown>,
    pub(crate) unsaved: bool,
    /// What play-tests start with.
    pub(crate) setup: Setup,
    pub(crate) playtest: Option<Playtest>,
    pub(crate) recorded_run: Option<RecordedRun>,
    pub(crate) solver_service: SolverService,
    pub(crate) review_service: ReviewService,
    /// Whether the world view takes the canvas's place.
    pub(crate) shows_world: bool,
    ctx: egui::Context,
    executor: &'static dyn Executor,
    pub(crate) autosaver: Option<Autosaver>,
    watch: Watch,
    /// The revision and the level that the rest was worked out for, and whether in mid-gesture.
    derived_for: Option<(u64, SmolStr, bool)>,
}

impl Editor {
    pub(crate) fn new(
        ctx: &egui::Context,
        jobs: &crate::project::jobs::Jobs,
        project: Project,
        level: Option<SmolStr>,
        autosaver: Option<Autosaver>,
    ) -> Self {
        let kind = project.document().game.tuning.kind();
        Self {
            mode: (kind, modes::of(kind)),
            executor: jobs.executor,
            watch: Watch::new(ctx, project.storage(), project.home()),
            tool: ToolKind::Select.tool(kind),
            checker: Checker::for_window(jobs, &project),
            session: EditSession::new(project, level, crate::fresh_rng()),
            canvas: Canvas::default(),
            timeline: TimelinePanel::default(),
            inspector: Inspector::default(),
            palette: Palette::default(),
            outliner: Outliner::default(),
            material_editor: None,
            thumbnails: Thumbnails::default(),
            busy_for: Duration::ZERO,
            problems: Vec::new(),
            shown: None,
            unsaved: false,
            setup: Setup::default(),
            playtest: None,
            recorded_run: None,
            solver_service: SolverService::new(jobs),
            review_service: ReviewService::new(jobs),
            shows_world: false,
            ctx: ctx.clone(),
            autosaver,
            derived_for: None,
        }
    }

    pub fn kind(&self) -> Kind {
        self.session.tuning().kind()
    }

    pub fn is_playing(&self) -> bool {
        self.playtest.is_some()
    }

    /// What makes an object of a picture that is dropped now. On the Assets page, nothing does.
    pub(crate) fn tracer(&self) -> Option<modes::Tracer> {
        self.mode.1.tracer().filter(|_| self.inspector.tab != Tab::Assets)
    }

    /// Where a point of the level is in the window.
    pub fn on_screen(&self, point: Vec2) -> egui::Pos2 {
        self.canvas.camera.to_screen(point)
    }

    /// Ends any open gesture, keeping what it has done.
    pub(crate) fn settle(&mut self) {
        tools::settle(&mut *self.tool, &mut self.session);
    }

    pub(crate) fn choose_tool(&mut self, kind: ToolKind) {
        tools::choose(&mut self.tool, kind, &mut self.session);
    }

    /// Takes back the smallest thing that is going on.
    pub(crate) fn escape(&mut self) {
        if self.tool.is_busy() {
            tools::abort(&mut self.tool, &mut self.session);
        } else if self.shows_world {
            self.shows_world = false;
        } else if self.inspector.is_wide(&self.session) {
            self.inspector.tab = Tab::Level;
        } else if self.tool.kind() != ToolKind::Select {
            self.choose_tool(ToolKind::Select);
        } else if !self.session.selection.points.is_empty() {
            self.session.selection.points.clear();
        } else if self.session.selection.is_empty() {
            self.drop_run();
        } else {
            self.session.selection = Selection::default();
        }
    }

    /// Works out again whatever follows from the document, if that has changed.
    pub(crate) fn derive(&mut self, services: &mut Services) {
        if self.checker.has_caught_up() {
            self.session.project.history.touch();
        }
        self.checker.faults.drain(..).for_each(|fault| services.notices.fail(fault));
        let kind = self.session.tuning().kind();
        if self.mode.0 != kind {
            self.mode = (kind, modes::of(kind));
        }
        self.session.paint_cells = self.mode.1.paint_cells(self.session.brush_size);
        let in_gesture = self.session.project.history.in_gesture();
        let now =
            Some((self.session.project.history.revision(), self.session.open.clone(), in_gesture));
        if self.derived_for == now {
            return;
        }
        let began = Instant::now();
        let is_same_level =
            self.derived_for.as_ref().is_some_and(|(_, level, _)| *level == self.session.open);
        if !is_same_level {
            if self.session.has_grid() {
                self.canvas.camera.fit()
            } else {
                self.canvas.camera.refit_if_fitted()
            }
            self.timeline = TimelinePanel::default();
        }
        let old_size = self.shown.as_ref().map(|shown| shown.level.size());
        self.canvas.was_resized |= old_size != self.session.level().map(|level| level.size());
        self.derived_for = now;
        self.session.tidy();
        let document = self.session.document();
        services.graphics.set_assets(document.assets());
        services.audio.set_assets(services.graphics.assets());
        let (level, before) = (self.session.level(), self.shown.take().filter(|_| is_same_level));
        let hurried = in_gesture && level.is_some_and(|level| level.objects.len() > CROWDED);
        if kind.info().has_pattern && is_same_level {
            // Checking a pattern takes as long as drawing it, so each has a frame of its own.
            self.checker.fall_behind();
        } else if !hurried {
            self.find_problems();
        }
        let (document, level) = (self.session.document(), self.session.level());
        let subject = level.map(|level| {
            // The revision stands in for the fingerprint: it too tells the solver to start again.
            let revision = || Digest::of(&self.session.project.history.revision());
            let version =
                if hurried { revision() } else { level.fingerprint(&document.game.tuning) };
            (self.session.open.clone(), version)
        });
        self.review_service.attend(subject.clone(), self.ctx.time());
        self.solver_service.attend(subject, self.ctx.time());
        self.unsaved = !self.session.project.unsaved().is_empty();
        self.shown = level.map(|level| Shown::new(level, &document.game, before));
        if !hurried {
            self.mode.1.level_changed();
        }
        self.timeline.forget();
        self.update_recorded_run();
        self.busy_for += began.elapsed();
    }

    fn find_problems(&mut self) {
        let (document, level) = (self.session.document(), self.session.level());
        let in_gesture = self.session.project.history.in_gesture();
        self.problems = self.checker.so_far(document, &self.session.open, in_gesture);
        self.problems.extend(crate::project::diagnostics::unknown_assets(&self.session.project));
        // A path that is still being drawn is no error, and nor is what follows it.
        if self.tool.kind() == ToolKind::Path && self.tool.is_busy() {
            let drawn = &self.session.selection.objects;
            let concerns_it = |id: Id| {
                let paths =
                    level.and_then(|level| level.objects.get(id)).map(|object| object.paths());
                drawn.contains(&id) || paths.iter().flatten().any(|(path, _)| drawn.contains(path))
            };
            self.problems
                .retain(|it| !matches!(it.problem.culprit, Culprit::Object(id) if concerns_it(id)));
        }
    }

    fn is_check_due(&self) -> bool {
        self.checker.is_behind() && !self.session.project.history.in_gesture()
    }

    /// Goes on with the levels that an edit left unchecked. Call it once a frame.
    pub(crate) fn follow_checker(&mut self) {
        if self.is_check_due() {
            let began = Instant::now();
            self.find_problems();
            self.busy_for += began.elapsed();
        }
    }

    /// Reloads what has changed on disk.
    pub(crate) fn follow_disk(&mut self, ctx: &egui::Context, services: &mut Services) {
        if self.watch.home != *self.session.project.home() {
            self.watch =
                Watch::new(ctx, self.session.project.storage(), self.session.project.home());
        }
        if !self.tool.is_busy() && self.watch.has_settled(ctx) {
            self.session.finish_field_edit();
            match &self.session.project.refresh()[..] {
                [] => {}
                [only] => services.notices.say(format!("Reloaded {only}")),
                many => services.notices.say(format!("Reloaded {} files", many.len())),
            }
        }
    }

    pub(crate) fn keep_safe(&mut self, ctx: &egui::Context, services: &mut Services) {
        if let Some(error) = self
            .autosaver
            .as_mut()
            .and_then(|autosaver| autosaver.follow(ctx, &self.session.project))
        {
            services.notices.fail(crate::services::autosave::failure_notice(&error));
        }
    }
}
