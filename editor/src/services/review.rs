//! The review of the open level. While its panel is open, it is made again after each edit.

use super::solver::QUIET;
use crate::project::jobs::{Fault, Jobs, Portable, PortableJob, Workplace};
use crate::project::review::ReviewCrew;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::review::{self, Mend, Questions, Review};

/// With the level's proof, if it has one.
#[derive(Serialize, Deserialize)]
pub struct Reviewing(Arc<Level>, Arc<Game>, Option<Replay>);

impl Portable for Reviewing {
    const NAME: &str = "review";
    type Interim = Review;
    type Outcome = ();

    fn run(self, Workplace { executor, go_on, show }: Workplace<Review>) {
        let Self(level, game, proof) = self;
        let crew = ReviewCrew { executor, go_on, show: &|review| show(review.clone()) };
        review::review(&level, &game.tuning, proof.as_ref(), Questions::All, &crew);
    }
}

#[derive(Default)]
pub struct ReviewService {
    jobs: Jobs,
    is_open: bool,
    /// The level that it is about, and its fingerprint.
    subject: Option<(SmolStr, Digest)>,
    /// When the next review may begin.
    due: Option<f64>,
    job: Option<PortableJob<Reviewing>>,
    review: Arc<Review>,
    /// Whether the level has been edited since the review that is shown.
    is_stale: bool,
    /// The mend that the pointer is over in the panel.
    pub pointed_mend: Option<Mend>,
}

impl ReviewService {
    pub fn new(jobs: &Jobs) -> Self {
        Self { jobs: jobs.clone(), ..Self::default() }
    }

    /// What has been found so far, if the panel is open.
    pub fn review(&self) -> Option<&Arc<Review>> {
        self.is_open.then_some(&self.review)
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn is_working(&self) -> bool {
        self.job.is_some() || self.due.is_some()
    }

    pub fn toggle(&mut self, now: f64) {
        let (is_open, subject) = (!self.is_open, self.subject.take());
        *self = Self { is_open, subject, due: is_open.then_some(now), ..Self::new(&self.jobs) };
    }

    /// The findings of a level that has only been edited stay, dimmed, until there are new ones.
    pub fn attend(&mut self, subject: Option<(SmolStr, Digest)>, now: f64) {
        if self.subject == subject {
            return;
        }
        let file = |subject: &Option<(SmolStr, Digest)>| subject.clone().map(|(file, _)| file);
        self.is_stale = file(&self.subject) == file(&subject);
        if !self.is_stale {
            self.review = Arc::default();
        }
        let begins = now + if self.is_stale { QUIET } else { 0.0 };
        (self.subject, self.job, self.due) = (subject, None, self.is_open.then_some(begins));
    }

    pub fn is_due(&self, ctx: &egui::Context) -> bool {
        super::has_come(self.due, ctx) == Some(true)
    }

    pub fn start(&mut self, level: Arc<Level>, game: Arc<Game>, proof: Option<Replay>) {
        let job = self.jobs.spawn_portable("Reviewing the level", Reviewing(level, game, proof));
        (self.due, self.job) = (None, Some(job));
    }

    /// Takes in what has been found since the last frame.
    pub fn follow(&mut self) -> Result<(), Fault> {
        let Some(job) = &self.job else { return Ok(()) };
        let outcome = job.take();
        if let Some(review) = job.take_interim() {
            (self.review, self.is_stale) = (Arc::new(review), false);
        }
        self.job.take_if(|_| outcome.is_some());
        outcome.unwrap_or(Ok(()))
    }
}
