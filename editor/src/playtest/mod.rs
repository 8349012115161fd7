//! Playing inside the canvas, with the player's own run and screens.

mod ghost;
mod input;
mod level;
pub mod recorded_run;
pub mod visit;

pub use level::{LevelPlaytest, SPEEDS};

use crate::services::Services;
use crate::session::EditSession;
use crate::theme;
use egui::{Align2, Rect, Ui, vec2};
use input::Listener;
use recorded_run::RecordedRun;
use triptych_core::SmolStr;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::simulation::Status;
use triptych_player::frontend::Frontend;
use triptych_player::pack::package::Package;
use triptych_player::run::Run;
use triptych_player::saves::Memory;

enum Playing {
    Level(Box<LevelPlaytest>),
    Game(Box<Frontend>),
}

pub struct Playtest {
    playing: Playing,
    listener: Listener,
    /// Whether the win that is on screen has been dealt with.
    judged: bool,
    /// The run that it began by playing, if any.
    pub watched: Option<Replay>,
}

impl Playtest {
    fn new(playing: Playing) -> Self {
        let listener = if matches!(playing, Playing::Game(_)) {
            Listener::with_fingers()
        } else {
            Listener::default()
        };
        Self { playing, listener, judged: false, watched: None }
    }

    pub fn of_level(level_playtest: LevelPlaytest) -> Self {
        Self::new(Playing::Level(Box::new(level_playtest)))
    }

    pub fn of_game(package: Package, setup: Setup) -> Self {
        Self::new(Playing::Game(Box::new(Frontend::new(
            package,
            Vec::new(),
            Box::new(Memory::default()),
            setup,
        ))))
    }

    pub fn of_one_level(&mut self) -> Option<&mut LevelPlaytest> {
        if let Playing::Level(level_playtest) = &mut self.playing {
            Some(level_playtest)
        } else {
            None
        }
    }

    /// The whole of the run that is being watched, unless the designer has taken it over.
    pub fn into_watched(mut self) -> Option<Replay> {
        self.of_one_level().is_some_and(|it| it.is_watching()).then_some(self.watched)?
    }

    /// The level that a whole game has come to, and the run of it so far.
    pub fn last_run(&self) -> Option<(SmolStr, Replay)> {
        let Playing::Game(frontend) = &self.playing else { return None };
        frontend.level_file().cloned().zip(frontend.run()?.so_far())
    }

    pub fn hint(&self) -> String {
        let Playing::Level(level_playtest) = &self.playing else {
            return "Playing the whole game · Esc: its menu · F5: stop".into();
        };
        let controls = if level_playtest.is_watching() {
            "Watching · Any of the game's keys takes over"
        } else if level_playtest.run.setup().players() > 1 {
            &level::as_printed(
                "W A S D, Space, X, C · Second player: J to join, then arrows, J, K, L",
            )
        } else {
            &level::controls_hint(level_playtest.run.tuning())
        };
        format!(
            "{controls} · Enter: pause · Backspace: rewind · Comma, full stop: step · −, +: speed · F5 or Esc: stop"
        )
    }

    /// Runs and shows a frame. Says whether to go on.
    pub fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        session: &mut EditSession,
        recorded_run: Option<&mut RecordedRun>,
        services: &mut Services,
    ) -> bool {
        let ticks = self.listener.ticks_passed(ui);
        let input_events = self.listener.input_events(ui, rect, &mut services.pads);
        let mixer = services.audio.mixer(ui.ctx(), services.graphics.assets());
        let (scene, is_paused, hides_pointer) = match (&mut self.playing, recorded_run) {
            (Playing::Game(frontend), _) => {
                frontend.set_window_size(crate::services::graphics::size_of(rect));
                input_events.into_iter().for_each(|event| frontend.handle_event(event));
                frontend.advance(ticks, mixer);
                if frontend.take_photograph().is_some() {
                    frontend
                        .say("The shipped game saves this picture; a play-test does not.".into());
                }
                (
                    (!frontend.wants_to_quit()).then(|| frontend.scene()),
                    false,
                    frontend.hides_pointer(),
                )
            }
            (Playing::Level(level_playtest), Some(recorded_run)) if session.level().is_some() => {
                let scene = level_playtest.frame(ui, input_events, ticks, recorded_run, mixer);
                (
                    scene,
                    level_playtest.paused,
                    level_playtest.run.level().kind().info().pointer.is_some()
                        && !level_playtest.paused
                        && !level_playtest.is_watching(),
                )
            }
            (Playing::Level(_), _) => return false,
        };
        self.judge(session, services);
        let Some(scene) = scene else {
            ui.ctx().request_repaint();
            return false;
        };
        if hides_pointer && ui.rect_contains_pointer(rect) {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
        }
        self.listener.view =
            Some(services.graphics.show_fitted(ui, egui::Id::unique("canvas"), rect, &scene, 0));
        if is_paused {
            let words = "Paused. Any of the game's keys plays on from here.";
            let galley =
                ui.painter().layout_no_wrap(words.into(), theme::bold_font(14.0), theme::TEXT);
            let place = Align2::CENTER_BOTTOM
                .anchor_size(rect.center_bottom() - vec2(0.0, 22.0), galley.size());
            ui.painter().rect_filled(
                place.expand2(vec2(14.0, 8.0)),
                16,
                theme::BACKGROUND.gamma_multiply(0.85),
            );
            ui.painter().galley(place.min, galley, theme::TEXT);
            // A gamepad wakes nothing.
            ui.ctx().request_repaint_after_secs(0.1);
        } else {
            ui.ctx().request_repaint();
        }
        true
    }

    /// Keeps a fair win as its level's proof.
    fn judge(&mut self, session: &mut EditSession, services: &mut Services) {
        let (run, file, alone): (Option<&Run>, _, _) = match &self.playing {
            Playing::Level(level_playtest) => (
                (!level_playtest.scripted).then_some(&level_playtest.run),
                Some(session.open.clone()),
                true,
            ),
            Playing::Game(frontend) => (frontend.run(), frontend.level_file().cloned(), false),
        };
        let won = run.filter(|run| run.world().status() == Status::Won);
        let (false, Some(run)) = (std::mem::replace(&mut self.judged, won.is_some()), won) else {
            return;
        };
        let Some((file, replay)) = file.zip(run.replay()) else { return };
        // A reload may have changed the level while it was being played.
        let level = session.document().level(&file);
        let is_current = level.is_some_and(|it| it.fingerprint(session.tuning()) == replay.level);
        if is_current && level.is_some_and(|level| replay.is_fair(level)) {
            services.notices.say("Won. That run is now this level's proof.");
            for error in session.project.keep_proof(&file, replay, crate::project::Author::Designer)
            {
                services.notices.fail(error);
            }
        } else if alone && is_current && replay.others.is_empty() {
            services.notices.say("Won. A proof starts from the beginning, with no cheat and nothing changed on the Test page.");
        }
    }
}
