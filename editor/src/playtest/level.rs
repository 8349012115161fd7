//! One level being played onto a timeline, with time in the designer's hands.

use crate::playtest::recorded_run::RecordedRun;
use egui::{Key, Ui};
use std::sync::Arc;
use triptych_core::model::game::{Game, Tuning};
use triptych_core::scene::Scene;
use triptych_core::sim::input::FrameInputs;
use triptych_core::sim::replay::Recording;
use triptych_core::sim::simulation::Status;
use triptych_player::audio::Mixer;
use triptych_player::input::InputEvent;
use triptych_player::input::controls::{Due, InputState, Move, key_label};
use triptych_player::input::couch::Couch;
use triptych_player::run::Run;
use triptych_player::saves::Settings;

pub const SPEEDS: [(f32, &str); 4] = [(1.0, "1×"), (0.5, "½×"), (0.25, "¼×"), (0.125, "⅛×")];
/// Times as fast as play.
const REWINDS: f32 = 2.0;

pub struct LevelPlaytest {
    game: Arc<Game>,
    pub run: Run,
    held: InputState,
    /// In place of `held`, if there are several players.
    couch: Option<Couch>,
    /// Inputs that play until the designer takes over.
    script: Vec<FrameInputs>,
    /// Whether any of the run was the script's.
    pub scripted: bool,
    pub paused: bool,
    /// Its place in [`SPEEDS`].
    pub speed: usize,
}

/// Words in which each lone capital is a key's position, with the keys as the layout prints them.
pub fn as_printed(hint: &str) -> String {
    let printed = |word: &str| match word.trim_end_matches([',', ':']).as_bytes() {
        [letter] if letter.is_ascii_uppercase() => {
            key_label(&format!("Key{}", &word[..1])) + &word[1..]
        }
        _ => word.to_owned(),
    };
    Vec::from_iter(hint.split(' ').map(printed)).join(" ")
}

/// The kind's usual keys, and those that this game's tuning adds.
pub fn controls_hint(tuning: &Tuning) -> String {
    let kind = tuning.kind();
    let mut hint = as_printed(kind.info().controls_hint);
    for &button in kind.info().buttons {
        let is_added = tuning.uses(button) && !kind.default_tuning().uses(button);
        if let Some(key) = button.default_keys.first().filter(|_| is_added) {
            hint += &format!(" · {}: {}", key_label(key), button.name.to_lowercase());
        }
    }
    hint
}

fn run_from(game: &Arc<Game>, recorded_run: &mut RecordedRun) -> Run {
    recorded_run.cut();
    let timeline = &recorded_run.timeline;
    Run::resume(
        game.clone(),
        timeline.level.clone(),
        timeline.setup.clone(),
        timeline.world_at(timeline.ticks()),
        timeline.recording().clone(),
    )
}

impl LevelPlaytest {
    /// From the recorded run's cursor. What followed that is lost only once play goes on.
    pub fn new(game: &Game, recorded_run: &mut RecordedRun, script: Vec<FrameInputs>) -> Self {
        let (timeline, scripted) = (&recorded_run.timeline, !script.is_empty());
        let players = timeline.setup.players();
        let game = Arc::new(Game { tuning: timeline.tuning.clone(), ..game.clone() });
        let (level, setup) = (timeline.level.clone(), timeline.setup.clone());
        let run =
            Run::resume(game.clone(), level, setup, timeline.world_at(0), Recording::default());
        Self {
            game,
            run,
            held: InputState::default(),
            couch: (players > 1).then(|| Couch::with_bots(players, timeline.setup.seed)),
            script,
            scripted,
            paused: timeline.ticks() > 0,
            speed: 0,
        }
    }

    pub fn is_watching(&self) -> bool {
        !self.script.is_empty()
    }

    fn listen(
        &mut self,
        event: InputEvent,
        settings: &Settings,
        recorded_run: &RecordedRun,
    ) -> bool {
        let kind = recorded_run.timeline.level.kind();
        if let Some(couch) = &mut self.couch {
            let newcomer = couch.newcomer(&event, &settings.bindings);
            if let Some(device) = newcomer {
                couch.take_over(device);
            }
            couch.handle_event(&event);
        }
        match event {
            InputEvent::Key(key, true) | InputEvent::Pad(_, key, true)
                if Move::of(&key) == Some(Move::Pause) =>
            {
                return false;
            }
            InputEvent::Key(key, true) if key == "Enter" => self.paused ^= true,
            InputEvent::Key(key, true) if key == "Minus" => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            InputEvent::Key(key, true) if key == "Equals" || key == "Plus" => {
                self.speed = self.speed.saturating_sub(1)
            }
            InputEvent::Key(key, down) | InputEvent::Pad(_, key, down) => {
                self.held.set(&key, down);
                if down
                    && kind
                        .buttons()
                        .iter()
                        .any(|button| settings.bindings.keys(*button).contains(&key))
                {
                    (self.paused, self.script) = (false, Vec::new());
                }
            }
            InputEvent::Typed(text) if kind.info().has_cheats => {
                self.held
                    .typed(&text)
                    .into_iter()
                    .filter(|cheat| cheat.is_input())
                    .for_each(|cheat| self.held.cheat(cheat));
            }
            InputEvent::Pointer(at) => self.held.pointer = Some(at),
            InputEvent::Stick(lean) => self.held.stick = lean,
            InputEvent::FocusLost => (self.paused, self.held) = (true, InputState::default()),
            InputEvent::Click(at) => {
                if let Some(button) = self.run.world().button_at(at) {
                    self.held.tap(button);
                }
            }
            InputEvent::Typed(_) | InputEvent::Erase | InputEvent::Touch(..) => {}
        }
        true
    }

    /// Runs a frame. Returns what to show, unless play is to stop.
    pub fn frame(
        &mut self,
        ui: &Ui,
        input_events: Vec<InputEvent>,
        ticks: f32,
        recorded_run: &mut RecordedRun,
        mixer: &mut Mixer,
    ) -> Option<Scene> {
        let settings = Settings::default();
        let stopped = input_events
            .into_iter()
            .filter_map(|event| (!self.listen(event, &settings, recorded_run)).then_some(()))
            .count()
            > 0;
        let (back, forth, rewinds) = ui.input(|input| {
            (
                input.num_presses(Key::Comma),
                input.num_presses(Key::Period),
                input.key_down(Key::Backspace),
            )
        });
        // A step past the end of the timeline is played, with whatever keys are held.
        let steps_on = forth > 0 && recorded_run.tick() == recorded_run.timeline.ticks();
        if back + forth > 0 || rewinds {
            self.paused = true;
            recorded_run
                .move_by(forth as f32 - back as f32 - if rewinds { REWINDS * ticks } else { 0.0 });
            ui.ctx().request_repaint();
        }
        let [music, effects] = settings.volumes();
        mixer.set_volumes(music, effects);
        mixer.set_tune(self.run.tune().filter(|_| !self.paused));
        if !self.paused || steps_on {
            if recorded_run.tick() != self.run.ticks()
                || recorded_run.timeline.ticks() != self.run.ticks()
            {
                self.run = run_from(&self.game, recorded_run);
            }
            let (script, held, couch) = (&self.script, &mut self.held, &mut self.couch);
            if let Some(couch) = couch {
                self.run.keys = couch.dealt_keys(&settings.bindings);
            }
            let mut input = |due: Due| match (script.get(due.tick), &mut *couch) {
                (Some(frame_inputs), _) => frame_inputs[due.seat],
                (None, Some(couch)) => couch.take(&settings.bindings, due),
                (None, None) => held.take(&settings.bindings, due),
            };
            let ticks = if self.paused { 1.0 } else { ticks * SPEEDS[self.speed].0 };
            self.run.advance_watched(
                ticks,
                &mut input,
                &mut |input, world, events| recorded_run.timeline.note(input, world, events),
                mixer,
            );
            recorded_run.cursor = recorded_run.timeline.ticks() as f32;
            if self.is_watching()
                && self.run.ticks() >= self.script.len()
                && self.run.world().status() == Status::Running
            {
                (self.paused, self.script) = (true, Vec::new());
            }
        } else {
            self.held.forget_taps();
            if let Some(couch) = &mut self.couch {
                couch.forget_taps();
            }
        }
        (!stopped && (self.paused || !self.run.is_over()))
            .then(|| self.scene(&settings, recorded_run))
    }

    fn scene(&self, settings: &Settings, recorded_run: &mut RecordedRun) -> Scene {
        if recorded_run.tick() == self.run.ticks() {
            return self.run.scene(settings);
        }
        let (level, setup, tick) = (
            recorded_run.timeline.level.clone(),
            recorded_run.timeline.setup.clone(),
            recorded_run.tick(),
        );
        if let Some(world) = recorded_run.still() {
            return Run::resume(
                self.game.clone(),
                level,
                setup,
                world.clone(),
                Recording::default(),
            )
            .at(tick)
            .scene(settings);
        }
        let mut scene =
            Scene::new(level.view(&self.game.tuning), 0.0).styled(self.game.about.style());
        level.draw_backdrop(&mut scene);
        recorded_run.draw_moment(&mut scene);
        scene
    }
}
