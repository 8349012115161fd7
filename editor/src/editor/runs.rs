//! Starting and stopping play, and what is done with runs and with the solver's answers.

use super::Editor;
use crate::app::Services;
use crate::command::Command;
use crate::playtest::recorded_run::Trace;
use crate::playtest::{Playtest, Take};
use crate::project::Author;
use crate::project::diagnostics::Standing;
use crate::project::document::Entry;
use crate::services::solver::Errand;
use triptych_core::Vec2;
use triptych_core::base::math::{Rect, seconds};
use triptych_core::games::platformer::Known;
use triptych_core::games::platformer::model::level_graph;
use triptych_core::model::check::Severity;
use triptych_core::sim::input::Chord;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::simulation::Setup;
use triptych_core::sim::solver::Answer;
use triptych_core::sim::timeline::Tape;

impl Editor {
    /// The last run, if it was of the open level.
    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref().filter(|trace| trace.file == self.desk.open)
    }

    pub(crate) fn trace_mut(&mut self) -> Option<&mut Trace> {
        self.trace.as_mut().filter(|trace| trace.file == self.desk.open)
    }

    pub(crate) fn stop(&mut self, services: &mut Services) {
        services.speaker.hush();
        let Some(mut playtest) = self.playtest.take() else { return };
        if let Some((file, replay)) = playtest.last_run() {
            let level = self.desk.document().level(&file).cloned();
            self.trace = level.map(|level| Trace::of(file, level, self.desk.tuning(), replay));
        } else if playtest.take().is_some() {
            let end = self.trace().map(|trace| trace.tape.trail()[trace.tick()]);
            if let Some(at) = end.filter(|_| self.desk.has_grid()) {
                self.canvas.camera.reveal(Rect::at(at, Vec2::ZERO));
            }
            self.trace.take_if(|trace| trace.tape.ticks() == 0);
            if let Some(trace) = &mut self.trace {
                trace.cursor = 0.0;
            }
        }
        self.keep_trace_true();
    }

    pub(super) fn keep_trace_true(&mut self) {
        let (document, playing) = (self.desk.project.document(), self.is_playing());
        let level = self.trace.as_ref().and_then(|trace| document.level(&trace.file));
        match (&mut self.trace, level) {
            _ if playing => {}
            (Some(trace), Some(level)) => trace.follow(level, &document.game.tuning),
            _ => self.trace = None,
        }
    }

    fn begin_take(&mut self, setup: Setup, script: Vec<Chord>) {
        let Some(level) = self.desk.level().cloned() else { return };
        let trace = Trace::new(
            self.desk.open.clone(),
            Tape::new(level, self.desk.tuning().clone(), setup, Vec::new()),
        );
        let take = Take::new(&self.desk.document().game, self.trace.insert(trace), script);
        self.playtest = Some(Playtest::of_level(take));
    }

    /// The names over the open level's portals.
    fn known(&self) -> Vec<Known> {
        let document = self.desk.document();
        let ways = self.desk.level().into_iter().flat_map(|level| level_graph::ways(level));
        let named = |file: &triptych_core::SmolStr| {
            Some(Known {
                file: file.clone(),
                name: document.level(document.game.listed(file)?)?.name.clone(),
                ..Known::default()
            })
        };
        ways.filter_map(|(_, file)| named(file)).collect()
    }

    pub(super) fn play(&mut self, command: Command, services: &mut Services) {
        if self.is_playing() {
            return self.stop(services);
        }
        services.speaker.hush();
        (self.timeline.running, self.shows_world) = (false, false);
        let game = self.desk.document().game.clone();
        if let Some(trace) =
            self.trace_mut().filter(|trace| command == Command::TakeOver && !trace.stale)
        {
            self.playtest = Some(Playtest::of_level(Take::new(&game, trace, Vec::new())));
            return;
        }
        let skip = if command == Command::PlayFromHere { self.timeline.tick() } else { 0 };
        let mut setup = Setup { seed: crate::fresh_seed() >> 32, skip, ..self.setup.clone() };
        if command == Command::PlayFromHere && self.desk.has_grid() {
            setup.outfit.at = Some(self.canvas.here());
        }
        if command != Command::PlayGame {
            setup.outfit.known = self.known();
            return self.begin_take(setup, Vec::new());
        }
        // A whole game gathers its players in its own lobby.
        setup.outfit.players = 1;
        match self.desk.project.to_package() {
            Ok(package) => self.playtest = Some(Playtest::of_game(package, setup)),
            Err(error) => services.notices.fail(error),
        }
    }

    pub(crate) fn proof(&self) -> Option<&Replay> {
        if let Entry::Proof(proof) = self.desk.project.proof(&self.desk.open)? {
            Some(proof)
        } else {
            None
        }
    }

    pub(crate) fn watch(&mut self, replay: Replay) {
        self.shows_world = false;
        let script = (0..replay.inputs.0.len()).map(|tick| replay.chord(tick)).collect();
        self.begin_take(replay.setup, script);
    }

    pub(crate) fn show_run(&mut self, replay: Replay) {
        let (file, level) = (self.desk.open.clone(), self.desk.level().cloned());
        self.trace = level.map(|level| Trace::of(file, level, self.desk.tuning(), replay));
    }

    pub(super) fn start_solver(&mut self, ctx: &egui::Context, errand: Errand) {
        if let Some(level) = self.desk.level().cloned() {
            let (game, proof) = (self.desk.document().game.clone(), self.proof().cloned());
            self.prover.start(ctx, errand, level, game, proof);
        }
    }

    /// Takes the solver's answers, and sets it going when the old proof has failed after an edit.
    pub(crate) fn follow_solver(&mut self, ctx: &egui::Context, services: &mut Services) {
        if self.is_playing() {
            return self.prover.stand_aside(ctx.time());
        }
        if self.desk.project.history.in_gesture() {
            return;
        }
        for (file, proof) in self.checker.better_proofs(&self.desk.project) {
            let errors = self.desk.project.choose_proof(&file, proof);
            errors.into_iter().for_each(|error| services.notices.fail(error));
        }
        let file = self.desk.open.clone();
        if let Some((errand, answer)) = self.prover.answer() {
            self.take_answer(errand, answer, services);
        }
        // A win by hand overrules what the solver has said.
        let mut is_proven = || self.checker.standing(&self.desk.project, &file) == Standing::Proven;
        self.prover.refutation.take_if(|_| is_proven());
        if self.prover.is_due(ctx) == Some(true) {
            let broken = self
                .problems
                .iter()
                .any(|listed| listed.file == file && listed.problem.severity == Severity::Error);
            // A proof that cannot be read may be a conflict to resolve, or of a later release.
            let wanted = !services.preferences.solver_waits
                && !matches!(self.desk.project.proof(&file), Some(Entry::Unreadable { .. }))
                && !broken
                && self.desk.level().is_some_and(|level| level.is_mission());
            match self.checker.standing(&self.desk.project, &file) {
                Standing::Checking => {}
                Standing::Stale | Standing::Unproven if wanted => {
                    self.start_solver(ctx, Errand::Unasked)
                }
                _ => self.prover.dismiss_edit(),
            }
        }
        if services.preferences.reach && self.desk.has_grid() && self.prover.wants_survey() {
            self.start_solver(ctx, Errand::Survey);
        }
    }

    fn take_answer(&mut self, errand: Errand, answer: Answer, services: &mut Services) {
        let Answer::Solved(run) = answer else { return };
        let file = self.desk.open.clone();
        let proven = errand == Errand::Asked
            && self.checker.standing(&self.desk.project, &file) == Standing::Proven;
        if errand == Errand::Asked {
            let kept = if proven {
                "The level keeps the proof that it had."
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
            for error in self.desk.project.keep_proof(&file, *run, Author::Solver) {
                services.notices.fail(error);
            }
        }
    }
}
