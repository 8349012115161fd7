//! Starting and stopping play, and what is done with runs and with the solver's answers.

use super::Editor;
use crate::command::Command;
use crate::modes::PlaytestScope;
use crate::playtest::recorded_run::RecordedRun;
use crate::playtest::{LevelPlaytest, Playtest};
use crate::project::Author;
use crate::project::diagnostics::ProofStatus;
use crate::project::document::FileContents;
use crate::project::game_proof::GameProof;
use crate::services::Services;
use crate::services::solver::{SolveMode, SolveResult};
use crate::words::capitalised;
use triptych_core::Vec2;
use triptych_core::base::math::{Rect, seconds};
use triptych_core::model::check::Severity;
use triptych_core::sim::input::FrameInputs;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::setup::Setup;
use triptych_core::sim::solver::Answer;
use triptych_core::sim::timeline::Timeline;

impl Editor {
    /// The last run, if it was of the open level.
    pub fn recorded_run(&self) -> Option<&RecordedRun> {
        self.recorded_run.as_ref().filter(|recorded_run| recorded_run.file == self.session.open)
    }

    pub(crate) fn recorded_run_mut(&mut self) -> Option<&mut RecordedRun> {
        self.recorded_run.as_mut().filter(|recorded_run| recorded_run.file == self.session.open)
    }

    pub(crate) fn stop(&mut self, services: &mut Services) {
        services.audio.hush();
        let Some(mut playtest) = self.playtest.take() else { return };
        let is_of_one_level = playtest.of_one_level().is_some();
        if let Some((file, replay)) = playtest.last_run() {
            let level = self.session.document().level(&file).cloned();
            self.recorded_run =
                level.map(|level| RecordedRun::of(file, level, self.session.tuning(), replay));
        } else if let Some(replay) = playtest.into_watched() {
            self.show_run(replay);
        } else if is_of_one_level {
            let end = self
                .recorded_run()
                .map(|recorded_run| recorded_run.timeline.trail()[recorded_run.tick()]);
            if let Some(at) = end.filter(|_| self.session.has_grid()) {
                self.canvas.camera.reveal(Rect::at(at, Vec2::ZERO));
            }
            self.recorded_run.take_if(|recorded_run| recorded_run.timeline.ticks() == 0);
            if let Some(recorded_run) = &mut self.recorded_run {
                recorded_run.cursor = 0.0;
            }
        }
        self.update_recorded_run();
    }

    pub(super) fn update_recorded_run(&mut self) {
        let (document, playing) = (self.session.project.document(), self.is_playing());
        let level =
            self.recorded_run.as_ref().and_then(|recorded_run| document.level(&recorded_run.file));
        match (&mut self.recorded_run, level) {
            _ if playing => {}
            (Some(recorded_run), Some(level)) => recorded_run.follow(level, &document.game.tuning),
            _ => self.drop_run(),
        }
    }

    /// In the background, since a moon's may be 200 MB, and take longer to free than a frame lasts.
    pub(super) fn drop_run(&mut self) {
        if let Some(run) = self.recorded_run.take() {
            self.executor.spawn(Box::new(|| drop(run)));
        }
    }

    /// The first `skipped` ticks of the script are played at once.
    fn begin_playtest(&mut self, setup: Setup, script: Vec<FrameInputs>, skipped: usize) {
        let Some(level) = self.session.level().cloned() else { return };
        let played = script.iter().take(skipped).map(|inputs| inputs[0]).collect();
        let mut timeline = Timeline::new(level, self.session.tuning().clone(), setup, played);
        while timeline.play_on(skipped.max(1)) {}
        self.drop_run();
        let run = self.recorded_run.insert(RecordedRun::new(self.session.open.clone(), timeline));
        run.cursor = skipped as f32;
        let mut level_playtest = LevelPlaytest::new(&self.session.document().game, run, script);
        level_playtest.paused = false;
        self.playtest = Some(Playtest::of_level(level_playtest));
    }

    pub(crate) fn play(&mut self, command: Command, services: &mut Services) {
        if self.is_playing() {
            return self.stop(services);
        }
        services.audio.hush();
        (self.timeline.running, self.shows_world) = (false, false);
        let game = self.session.document().game.clone();
        if let Some(recorded_run) = self
            .recorded_run_mut()
            .filter(|recorded_run| command == Command::TakeOver && !recorded_run.stale)
        {
            self.playtest =
                Some(Playtest::of_level(LevelPlaytest::new(&game, recorded_run, Vec::new())));
            return;
        }
        let skip = if command == Command::PlayFromHere { self.timeline.tick() } else { 0 };
        let mut setup = Setup { seed: crate::fresh_seed() >> 32, skip, ..self.setup.clone() };
        let spans = self.shown.iter().flat_map(|shown| shown.plan.waves.values().flatten());
        if let Some(phase) =
            spans.filter(|span| skip > 0 && skip < span.end).find_map(|span| span.phase_at(skip))
        {
            setup.phase = setup.phase.max(phase as u32 + 1);
        }
        if command != Command::PlayGame {
            let from = (command == Command::PlayFromHere).then(|| self.canvas.here());
            self.mode.1.prepare_playtest(&self.session, PlaytestScope::Level { from }, &mut setup);
            return self.begin_playtest(setup, Vec::new(), 0);
        }
        self.mode.1.prepare_playtest(&self.session, PlaytestScope::Game, &mut setup);
        match self.session.project.to_package() {
            Ok(package) => self.playtest = Some(Playtest::of_game(package, setup)),
            Err(error) => services.notices.fail(error),
        }
    }

    pub(crate) fn proof(&self) -> Option<&Replay> {
        if let FileContents::Proof(proof) = self.session.project.proof(&self.session.open)? {
            Some(proof)
        } else {
            None
        }
    }

    pub(crate) fn watch(&mut self, replay: Replay) {
        self.watch_from(replay, 0);
    }

    pub(super) fn watch_from(&mut self, replay: Replay, tick: usize) {
        self.shows_world = false;
        let script = (0..replay.inputs.0.len()).map(|tick| replay.frame_inputs(tick)).collect();
        self.begin_playtest(replay.setup.clone(), script, tick);
        if let Some(playtest) = &mut self.playtest {
            playtest.watched = Some(replay);
        }
    }

    pub(crate) fn show_run(&mut self, replay: Replay) {
        let (file, level) = (self.session.open.clone(), self.session.level().cloned());
        self.drop_run();
        self.recorded_run =
            level.map(|level| RecordedRun::of(file, level, self.session.tuning(), replay));
    }

    pub(crate) fn start_solver(&mut self, solve_mode: SolveMode) {
        let Some(level) = self.session.level().cloned() else { return };
        if level.needs_proof() && !level.is_mission() && solve_mode != SolveMode::Survey {
            self.prove_game(solve_mode);
        } else {
            let (game, proof) = (self.session.document().game.clone(), self.proof().cloned());
            self.solver_service.start(solve_mode, level, game, proof);
        }
    }

    /// A hub is proven with its game.
    pub(crate) fn prove_game(&mut self, solve_mode: SolveMode) {
        let project = &self.session.project;
        match project.to_package() {
            Ok(game) => self.solver_service.start_on_game(solve_mode, game, project.playthrough()),
            Err(error) => {
                self.solver_service.dismiss_edit();
                self.solver_service.gave_up = Some(error.to_string());
            }
        }
    }

    /// Takes the solver's answers, and sets it going when the old proof has failed after an edit.
    pub(crate) fn follow_solver(&mut self, ctx: &egui::Context, services: &mut Services) {
        if self.is_playing() {
            return self.solver_service.stand_aside(ctx.time());
        }
        if self.session.project.history.in_gesture() {
            return;
        }
        for (file, proof) in self.checker.better_proofs(&self.session.project) {
            let errors = self.session.project.choose_proof(&file, proof);
            errors.into_iter().for_each(|error| services.notices.fail(error));
        }
        let file = self.session.open.clone();
        match self.solver_service.answer() {
            Some((solve_mode, SolveResult::Level(answer))) => {
                self.take_answer(solve_mode, answer, services)
            }
            Some((solve_mode, SolveResult::Game(proof))) => {
                self.take_game_proof(solve_mode, proof, services)
            }
            None => {}
        }
        // A win by hand overrules what the solver has said.
        let mut is_proven =
            || self.checker.proof_status(&self.session.project, &file) == ProofStatus::Proven;
        self.solver_service.refutation.take_if(|_| is_proven());
        if self.solver_service.is_due(ctx) == Some(true) {
            let broken = self
                .problems
                .iter()
                .any(|listed| listed.file == file && listed.problem.severity == Severity::Error);
            // A proof that cannot be read may be a conflict to resolve, or of a later release.
            let wanted = !services.preferences.solver_waits
                && !matches!(
                    self.session.project.proof(&file),
                    Some(FileContents::Unreadable { .. })
                )
                && !broken
                && self.session.level().is_some_and(|level| level.needs_proof());
            match self.checker.proof_status(&self.session.project, &file) {
                ProofStatus::Checking => {}
                ProofStatus::Stale | ProofStatus::Unproven if wanted => {
                    self.start_solver(SolveMode::Unasked)
                }
                _ => self.solver_service.dismiss_edit(),
            }
        }
        if services.preferences.reach
            && self.session.has_grid()
            && self.solver_service.wants_survey()
        {
            self.start_solver(SolveMode::Survey);
        }
    }

    fn take_game_proof(
        &mut self,
        solve_mode: SolveMode,
        proof: Result<GameProof, String>,
        services: &mut Services,
    ) {
        let errors = proof.as_ref().map(|proof| self.session.project.keep_game_proof(proof));
        errors.into_iter().flatten().for_each(|error| services.notices.fail(error));
        match proof {
            _ if solve_mode != SolveMode::Asked => {}
            Ok(proof) => services.notices.say(format!("{}.", capitalised(&proof.reason))),
            Err(error) => services.notices.fail(error),
        }
    }

    fn take_answer(&mut self, solve_mode: SolveMode, answer: Answer, services: &mut Services) {
        let Answer::Solved(run) = answer else { return };
        let file = self.session.open.clone();
        let proven = solve_mode == SolveMode::Asked
            && self.checker.proof_status(&self.session.project, &file) == ProofStatus::Proven;
        if solve_mode == SolveMode::Asked {
            let kept = if proven {
                "The level was proven already."
            } else {
                "It is now the level's proof."
            };
            services.notices.say(format!(
                "Solved, by a run of {:.0} s. {kept}",
                seconds(run.inputs.0.len() as u32)
            ));
            self.show_run((*run).clone());
        }
        if !proven {
            for error in self.session.project.keep_proof(&file, *run, Author::Solver) {
                services.notices.fail(error);
            }
        }
    }
}
