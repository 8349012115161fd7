//! The application: the start screen or an open game, with dialogs and notices over it.

mod assets;
mod browser;
mod command_lists;
mod commands;
mod dialogs;
mod environment;
mod files;
mod import_dialog;
mod keys;
mod notices;
mod path_dialog;
mod questions;
mod resize_dialog;
mod resume;
mod share_dialog;
mod ship_dialog;
mod summary;
#[cfg(not(target_family = "wasm"))]
mod system_dialog;
mod tasks;
mod tour;
mod work;

pub use environment::Environment;

use crate::editor::Editor;
use crate::import::Imported;
use crate::panels::start::Start;
use crate::playtest::visit::{Visit, VisitChoice};
use crate::project::Project;
use crate::project::document::Document;
use crate::project::jobs::Jobs;
use crate::services::audio::AudioOutput;
use crate::services::graphics::Graphics;
use crate::services::{Destination, Notices, Request, Services};
use crate::theme;
use dialogs::Dialog;
use egui::{CentralPanel, Ui, ViewportCommand};
use questions::Questions;
use std::cell::LazyCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tasks::Task;
use triptych_core::SmolStr;
use triptych_core::base::id::Id;
use triptych_player::input::gamepad::Gamepads;
use triptych_player::render::GpuError;

pub struct App {
    ctx: egui::Context,
    environment: Environment,
    services: Services,
    start: Start,
    editor: Option<Editor>,
    dialog: Option<Dialog>,
    tasks: Vec<Task>,
    /// What has been imported, until the open game has made way for it.
    pending_import: Option<Imported<Document>>,
    /// Likewise, a game from a zip or a link.
    copy: Option<Project>,
    /// A link's level, which is played over all the rest.
    visit: Option<Visit>,
    /// What the page has been asked to have files chosen for.
    asked_for: Option<path_dialog::Purpose>,
    /// The folder that art or a map was last brought in from.
    last_source: Option<std::path::PathBuf>,
    bookmark: resume::Bookmark,
    device_lost: Arc<AtomicBool>,
    has_fitted_window: bool,
    questions: Questions,
    tour: Option<tour::Step>,
    title: String,
    /// Whether a menu or dialog was open when the last frame ended.
    covered: bool,
    /// Whether a field had the keyboard when the last frame ended.
    typing: bool,
}

impl App {
    /// `opened` is a game to begin with, and which of its levels.
    pub fn new(
        cc: &eframe::CreationContext,
        environment: Environment,
        opened: Option<(Project, Option<SmolStr>)>,
    ) -> Result<Self, GpuError> {
        theme::apply(&cc.egui_ctx);
        let window = cc.egui_ctx.clone();
        let jobs = Jobs::new(environment.executor, move || window.request_repaint());
        let services = Services {
            storage: environment.storage,
            page: environment.page,
            graphics: Graphics::new(
                cc.wgpu_render_state.clone().ok_or(GpuError::unusable("wgpu did not start"))?,
                environment.executor,
            ),
            audio: AudioOutput::new(&jobs, environment.has_devices),
            jobs,
            pads: LazyCell::new(Gamepads::open),
            notices: Notices::default(),
            preferences: cc
                .storage
                .and_then(|storage| eframe::get_value(storage, eframe::APP_KEY))
                .unwrap_or_default(),
            requests: Vec::new(),
        };
        // Without it, a wrong call to the device fails a test.
        let device_lost = if environment.has_devices {
            services.graphics.gpu().watch_for_loss()
        } else {
            Arc::default()
        };
        let (ctx, start) = (cc.egui_ctx.clone(), Start::new());
        let (editor, dialog, tasks, title, covered, typing) = Default::default();
        let mut app = Self {
            ctx,
            environment,
            services,
            start,
            editor,
            dialog,
            tasks,
            pending_import: None,
            copy: None,
            visit: None,
            asked_for: None,
            last_source: None,
            bookmark: Default::default(),
            device_lost,
            has_fitted_window: false,
            questions: Questions::default(),
            tour: None,
            title,
            covered,
            typing,
        };
        app.find_recovered_projects();
        if let Some((project, level)) = opened {
            app.edit(project, level);
        }
        Ok(app)
    }

    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref()
    }

    /// Whether any work is going on in the background.
    pub fn is_working(&self) -> bool {
        !self.tasks.is_empty()
            || self
                .editor
                .as_ref()
                .and_then(|editor| editor.solver_service.solve_mode())
                .is_some_and(|(solve_mode, _)| {
                    solve_mode == crate::services::solver::SolveMode::Asked
                })
    }

    /// It is raised when the graphics device has been lost. The window then closes.
    pub fn device_lost(&self) -> Arc<AtomicBool> {
        self.device_lost.clone()
    }

    /// A window that is too large for its screen fills that instead.
    fn fit_window(&mut self) {
        const BARS: egui::Vec2 = egui::vec2(1.0, 40.0);
        let (screen, window) =
            self.ctx.input(|input| (input.viewport().monitor_size, input.content_rect().size()));
        if let Some(screen) =
            screen.filter(|_| !std::mem::replace(&mut self.has_fitted_window, true))
            && (window + BARS - screen).max_elem() > 0.0
        {
            self.ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
    }

    pub fn is_asking_for_a_path(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Path(_)))
    }

    /// Returns the corner from which notices can stack up.
    fn show_main(&mut self, ui: &mut Ui) -> egui::Pos2 {
        if let Some(visit) = &mut self.visit {
            match visit.show(ui, &mut self.services, self.covered) {
                Some(VisitChoice::Remix) => {
                    let copy = Project::copy_of(&visit.package)
                        .with_id(Id::random(&mut crate::fresh_rng()));
                    self.offer_copy(copy.without_home());
                }
                Some(VisitChoice::Leave) => self.end_visit(),
                None => {}
            }
            return ui.ctx().content_rect().left_bottom();
        }
        let (Some(editor), services) = (&mut self.editor, &mut self.services) else {
            CentralPanel::no_frame().show(ui, |ui| self.start.show(ui, &mut self.services));
            return ui.ctx().content_rect().left_bottom();
        };
        editor.follow_disk(ui.ctx(), services);
        editor.follow_checker();
        editor.derive(services);
        editor.follow_solver(ui.ctx(), services);
        editor.follow_review(ui.ctx(), services);
        editor.show(ui, services, self.covered)
    }

    fn retitle(&mut self) {
        let title = self.editor.as_ref().map_or("Triptych".into(), |editor| {
            let game = editor.session.document().game.about.title.replace(char::is_control, " ");
            format!("{}{game} – Triptych", if editor.unsaved { "• " } else { "" })
        });
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn revision(&self) -> Option<(u64, SmolStr)> {
        self.editor
            .as_ref()
            .map(|editor| (editor.session.project.history.revision(), editor.session.open.clone()))
    }
}

impl eframe::App for App {
    /// This runs even while the window is hidden, so unsaved work is still copied and asked about.
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if self.device_lost.load(Ordering::Relaxed) && self.services.page.is_none() {
            self.leave_copy();
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if let Some(editor) = &mut self.editor {
            editor.keep_safe(ctx, &mut self.services);
        }
        if ctx.input(|input| input.viewport().close_requested()) && self.has_unsaved_work() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.leave_for(Destination::Quit);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let revision = self.revision();
        self.services.graphics.begin_frame();
        self.fit_window();
        self.follow_page();
        self.finish_tasks();
        self.respond_to_keys();
        self.respond_to_drops();
        let corner = self.show_main(ui);
        if self.visit.is_none() {
            self.show_tour(ui);
        }
        self.show_notices(ui, corner);
        self.show_dialog();
        for request in std::mem::take(&mut self.services.requests) {
            match request {
                Request::Run(command) => self.run(command),
                Request::Go(destination) => self.leave_for(destination),
            }
            self.ctx.request_repaint();
        }
        if let Err(fault) = self.services.audio.update(&self.ctx) {
            self.services.notices.fail(fault);
        }
        self.retitle();
        if !self.device_lost.load(Ordering::Relaxed) {
            self.follow_bookmark();
        }
        self.covered = self.dialog.is_some() || self.ctx.any_popup_open();
        self.typing = self.ctx.egui_wants_keyboard_input();
        // Panels that were drawn before the change catch up in one more frame.
        if revision != self.revision() {
            self.ctx.request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.services.preferences);
    }

    fn on_exit(&mut self) {
        // Work is still unsaved here only if the system ended us without letting us ask.
        self.leave_copy();
    }

    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        theme::BACKGROUND.to_normalized_gamma_f32()
    }
}
