//! The review in the window: keeping it going, and watching or applying what it finds.

use super::Editor;
use crate::autotile;
use crate::canvas::review::is_route;
use crate::panels::PanelContext;
use crate::panels::levels::name_of;
use crate::panels::review::{self, ReviewView};
use crate::project::game_proof::GameProofStatus;
use crate::services::Services;
use egui::Ui;
use triptych_core::base::math::TICKS_PER_SECOND;
use triptych_core::sim::review::{Evidence, Mend};

/// How long before the point a run is watched from.
const LEAD_IN: usize = 4 * TICKS_PER_SECOND as usize;

impl Editor {
    pub(crate) fn toggle_review(&mut self, services: &mut Services) {
        self.review_service.toggle(self.ctx.time());
        services.preferences.panels_hidden &= self.review_service.review().is_none();
    }

    pub fn is_reviewing(&self) -> bool {
        self.review_service.is_working()
    }

    pub(crate) fn follow_review(&mut self, ctx: &egui::Context, services: &mut Services) {
        let is_busy = self.is_playing() || self.session.project.history.in_gesture();
        if let Some(level) =
            self.session.level().filter(|_| !is_busy && self.review_service.is_due(ctx))
        {
            let (game, proof) = (self.session.document().game.clone(), self.proof().cloned());
            self.review_service.start(level.clone(), game, proof);
        }
        self.review_service.follow().unwrap_or_else(|fault| services.notices.fail(fault));
    }

    /// The moment of the review's route that the timeline is at, if it shows that run.
    fn route_tick(&self) -> Option<usize> {
        let (review, run) = (self.review_service.review()?, self.recorded_run()?);
        is_route(review, &run.timeline).then(|| run.tick())
    }

    pub(super) fn show_review(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let (route_tick, project) = (self.route_tick(), &self.session.project);
        // A game of one level has nothing more to prove.
        let game_status = match project.document().game.levels.len() {
            ..=1 => Some(GameProofStatus::ByItsLevels),
            _ => self.checker.game_status(project).cloned(),
        };
        let game_status = game_status.map(|game_status| match &game_status {
            GameProofStatus::EndsAt(file) => {
                (game_status.clone(), name_of(project.document(), file).into())
            }
            GameProofStatus::Finishes | GameProofStatus::ByItsLevels => {
                (game_status, String::new())
            }
        });
        review::show(
            ui,
            ReviewView { service: &mut self.review_service, game_status, route_tick },
            cx,
        );
    }

    pub(super) fn watch_evidence(&mut self, evidence: &Evidence) {
        self.watch_from((*evidence.run).clone(), evidence.tick.saturating_sub(LEAD_IN));
    }

    pub(super) fn show_moment(&mut self, evidence: &Evidence) {
        if self.route_tick().is_none() {
            self.show_run((*evidence.run).clone());
        }
        self.timeline.running = false;
        self.recorded_run_mut().into_iter().for_each(|run| run.cursor = evidence.tick as f32);
    }

    pub(super) fn apply_mend(&mut self, mend: &Mend, services: &mut Services) {
        self.settle();
        let game = self.session.document().game.clone();
        if self.session.edit_level().is_some_and(|level| !autotile::apply_mend(&game, level, mend))
        {
            services
                .notices
                .say("No material stands for that terrain, so paint its tile on an art layer.");
        }
        self.session.commit("mend");
        self.review_service.pointed_mend = None;
    }
}
