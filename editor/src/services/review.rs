//! The review of the open level. While its panel is open, it is made again after each edit.

use super::solver::QUIET;
use crate::project::jobs::{Fault, Job, Jobs, Progress};
use crate::project::review::ReviewCrew;
use std::sync::{Arc, Mutex};
use triptych_core::SmolStr;
use triptych_core::base::hash::Digest;
use triptych_core::model::game::Game;
use triptych_core::model::level::Level;
use triptych_core::sim::replay::Replay;
use triptych_core::sim::review::{self, Mend, Questions, Review};

/// Where a job puts what it has found so far.
type Mailbox = Arc<Mutex<Option<Review>>>;

#[derive(Default)]
pub struct ReviewService {
    jobs: Jobs,
    is_open: bool,
    /// The level that it is about, and its fingerprint.
    subject: Option<(SmolStr, Digest)>,
    /// When the next review may begin.
    due: Option<f64>,
    job: Option<(Job<()>, Mailbox)>,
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
        let (mailbox, executor) = (Mailbox::default(), self.jobs.executor);
        let posted = mailbox.clone();
        let work = move |progress: &Progress| {
            let show = |review: &Review| {
                posted.lock().into_iter().for_each(|mut mail| *mail = Some(review.clone()));
                progress.report(String::new());
            };
            let crew = ReviewCrew { executor, go_on: &|| progress.go_on(), show: &show };
            review::review(&level, &game.tuning, proof.as_ref(), Questions::All, &crew);
        };
        (self.due, self.job) =
            (None, Some((self.jobs.spawn("Reviewing the level", work), mailbox)));
    }

    /// Takes in what has been found since the last frame.
    pub fn follow(&mut self) -> Result<(), Fault> {
        let Some((job, mailbox)) = &self.job else { return Ok(()) };
        let outcome = job.take();
        if let Some(review) = mailbox.lock().ok().and_then(|mut mail| mail.take()) {
            (self.review, self.is_stale) = (Arc::new(review), false);
        }
        self.job.take_if(|_| outcome.is_some());
        outcome.unwrap_or(Ok(()))
    }
}
