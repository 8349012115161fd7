//! One open game in the window: its desk, tool, views, play-test and the chores that follow edits.

mod runs;

use crate::app::Services;
use crate::canvas::Canvas;
use crate::command::Command;
use crate::desk::{Clip, Desk, Selection};
use crate::keeper::Keeper;
use crate::panels::inspector::{Inspector, Tab};
use crate::panels::levels::Thumbnails;
use crate::panels::palette::Palette;
use crate::panels::timeline::Timeline;
use crate::playtest::Playtest;
use crate::problems::{Checker, Listed};
use crate::project::Project;
use crate::prover::{Errand, Prover};
use crate::tools::{self, Tool, ToolKind};
use crate::trace::Trace;
use crate::watch::Watch;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use triptych_core::check::Culprit;
use triptych_core::game::Game;
use triptych_core::id::Id;
use triptych_core::level::Level;
use triptych_core::path::Route;
use triptych_core::scene::Scene;
use triptych_core::world::Setup;
use triptych_core::{SmolStr, Vec2, fields, platformer};

/// The open level as it is played and drawn.
pub(crate) struct Shown {
    pub level: Arc<Level>,
    pub game: Arc<Game>,
    pub routes: BTreeMap<Id, Route>,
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
            let routes =
                level.paths().filter_map(|(id, path)| Some((id, Route::new(path)?))).collect();
            let game =
                Game { tuning: fields::clamped(&document.game.tuning), ..(*document.game).clone() };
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

    /// How far a duplicate lands from its original.
    fn beside(&self) -> Vec2 {
        if self.desk.has_grid() { self.desk.lattice().cell.with_y(0.0) } else { Vec2::splat(24.0) }
    }

    pub(crate) fn paste(&mut self, text: &str, services: &mut Services) {
        self.choose_tool(ToolKind::Select);
        let pasted = Clip::from_text(text).and_then(|clip| {
            let beside = clip
                .objects
                .iter()
                .any(|(id, _)| self.desk.level().is_some_and(|level| level.objects.contains(id)));
            // Under the pointer; or else where it was, unless the original is there.
            let under_pointer =
                self.canvas.pointer.map(|pointer| pointer.snap_whole(pointer.at - clip.centre));
            let shift = under_pointer.unwrap_or(if beside { self.beside() } else { Vec2::ZERO });
            self.desk.paste(&clip, shift)
        });
        self.desk.commit("paste");
        pasted.unwrap_or_else(|error| services.notices.say(error.to_string()));
    }

    pub(crate) fn allows(&self, command: Command) -> bool {
        use Command::*;
        let (history, selection) = (&self.desk.project.history, &self.desk.selection);
        let has_path = || {
            selection
                .objects
                .iter()
                .any(|id| self.desk.level().is_some_and(|level| level.path(Some(*id)).is_some()))
        };
        match command {
            Play | PlayFromHere | PlayGame if self.is_playing() => true,
            Save | SaveAs | Close | Quit => true,
            _ if self.is_playing() => false,
            Undo => history.undo_label().is_some() || history.in_gesture(),
            Redo => history.redo_label().is_some(),
            Cut | Copy | Duplicate | Delete => !selection.is_empty(),
            Reverse | Corners => has_path(),
            SaveStamp => self.desk.can_save_stamp(),
            Arcs | Minimap | Reach | Export => self.desk.has_grid(),
            World => self.desk.tuning().kind() == triptych_core::game::Kind::Platformer,
            TakeOver => self.trace().is_some_and(|trace| !trace.stale),
            WatchRun | SaveRun | ForgetRun => self.trace().is_some(),
            WatchProof => self.proof().is_some(),
            Tool(tool) => ToolKind::of(self.desk.tuning().kind()).contains(&tool),
            Resize => self.desk.level().is_some_and(|level| level.kind().level_sides().is_some()),
            Paste | SelectAll | DuplicateLevel | Prove | OpenRun | Play | PlayFromHere
            | Rehearse => self.desk.level().is_some(),
            DeleteLevel => !self.desk.open.is_empty(),
            _ => true,
        }
    }

    /// Runs a command that needs no dialog and no file.
    pub(crate) fn run(&mut self, command: Command, ctx: &egui::Context, services: &mut Services) {
        let (beside, desk) = (self.beside(), &mut self.desk);
        match command {
            Command::Undo => desk.undo(),
            Command::Redo => desk.redo(),
            Command::Cut | Command::Copy => {
                desk.copy().into_iter().for_each(|clip| ctx.copy_text(clip.to_text()));
                if command == Command::Cut {
                    desk.delete_selection();
                }
            }
            Command::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Command::Duplicate => {
                let pasted = desk.copy().map_or(Ok(()), |clip| desk.paste(&clip, beside));
                desk.commit("duplicate");
                pasted.unwrap_or_else(|error| services.notices.say(error.to_string()));
            }
            Command::Delete => desk.delete_selection(),
            Command::SelectAll => desk.select_all(),
            Command::Turn(turn) => {
                let turned_brush = self.tool.kind().uses_brush() && desk.turn_brush(turn);
                if !turned_brush {
                    desk.turn_selection(turn);
                }
            }
            Command::Reverse => desk.reverse(),
            Command::Corners => desk.toggle_corners(),
            Command::SaveStamp => {
                desk.save_stamp();
                self.palette.page = crate::panels::palette::Page::Stamps;
                self.choose_tool(ToolKind::Brush);
            }
            Command::NewLevel => desk.new_level(),
            Command::DuplicateLevel => desk.duplicate_level(),
            Command::DeleteLevel => desk.delete_level(),
            Command::Tool(kind) => {
                self.shows_world = false;
                self.choose_tool(kind);
            }
            Command::ZoomIn => self.canvas.camera.zoom_by(1.25, None),
            Command::ZoomOut => self.canvas.camera.zoom_by(0.8, None),
            Command::Fit => self.canvas.camera.fit_or_widen(),
            Command::Rehearse => self.timeline.running ^= true,
            Command::World => self.shows_world ^= true,
            Command::Prove => self.start_solver(ctx, Errand::Asked),
            Command::ForgetRun => (self.trace, self.timeline.running) = (None, false),
            Command::WatchProof => {
                self.proof().cloned().into_iter().for_each(|proof| self.watch(proof))
            }
            Command::WatchRun => self
                .trace()
                .map(|trace| trace.tape.replay())
                .into_iter()
                .for_each(|run| self.watch(run)),
            Command::Play | Command::PlayFromHere | Command::PlayGame | Command::TakeOver => {
                self.play(command, services)
            }
            _ => {}
        }
    }
}
