//! Keeps the copy of unsaved work up to date, in the background.

use crate::project::Project;
use crate::project::jobs::{Job, Jobs};
use crate::project::recovery::{Slot, Snapshot};
use std::sync::Arc;
use std::time::Duration;
use triptych_player::files::FileError;

/// The seconds between copies while edits keep coming.
const PERIOD: f64 = 2.0;

pub struct Autosaver {
    jobs: Jobs,
    slot: Arc<Slot>,
    /// One at a time, so that an older copy never lands on a newer.
    copying: Option<Job<Result<(), FileError>>>,
    /// The revision that was last copied, and when.
    copied: Option<(u64, f64)>,
    failing: bool,
}

impl Autosaver {
    pub fn new(jobs: &Jobs, slot: Slot) -> Self {
        Self {
            jobs: jobs.clone(),
            slot: Arc::new(slot),
            copying: None,
            copied: None,
            failing: false,
        }
    }

    /// Call it every frame. Returns a failure to copy, unless the copy before it failed too.
    pub fn follow(&mut self, ctx: &egui::Context, project: &Project) -> Option<String> {
        let mut failure = None;
        if let Some(job) = &self.copying {
            failure = match job.take()? {
                Ok(copied) => copied.err().map(|error| error.to_string()),
                Err(fault) => Some(fault.to_string()),
            };
            let was_failing = std::mem::replace(&mut self.failing, failure.is_some());
            (self.copying, failure) = (None, failure.filter(|_| !was_failing));
        }
        let (revision, now) = (project.history.revision(), ctx.time());
        match self.copied {
            Some((copied, _)) if copied == revision => {}
            Some((_, then)) if now - then < PERIOD => {
                ctx.request_repaint_after_secs((then + PERIOD - now) as f32)
            }
            _ => {
                self.copied = Some((revision, now));
                self.start_copying(project.snapshot());
            }
        }
        failure
    }

    pub fn path(&self) -> &std::path::Path {
        self.slot.path()
    }

    pub fn copy_now(&mut self, project: &Project) {
        if self.copied.is_none_or(|(copied, _)| copied != project.history.revision()) {
            self.finish_copying();
            self.start_copying(project.snapshot());
        }
    }

    fn start_copying(&mut self, snapshot: Option<Snapshot>) {
        let slot = self.slot.clone();
        self.copying = Some(self.jobs.spawn("Copying", move |_| match snapshot {
            Some(snapshot) => slot.write(&snapshot).inspect_err(|error| log::warn!("{error}")),
            None => {
                slot.clear();
                Ok(())
            }
        }));
    }

    /// Leaves this as the last copy, or none, and waits until that is so.
    pub fn close(mut self, last: Option<Snapshot>) {
        self.finish_copying();
        self.start_copying(last);
        self.finish_copying();
    }

    fn finish_copying(&mut self) {
        if let Some(job) = self.copying.take() {
            job.wait(Duration::MAX);
        }
    }
}

pub fn failure_notice(error: &dyn std::fmt::Display) -> String {
    format!("Unsaved work cannot be copied aside, so save often. {error}")
}
