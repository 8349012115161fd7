//! Keeps the copy of unsaved work up to date, on a thread of its own.

use crate::project::Project;
use crate::project::jobs::APOLOGY;
use crate::project::recovery::{Slot, Snapshot};
use std::sync::mpsc;
use std::thread::JoinHandle;
use triptych_player::files::FileError;

/// The seconds between copies while edits keep coming.
const PERIOD: f64 = 2.0;

pub struct Autosaver {
    orders: mpsc::Sender<Option<Snapshot>>,
    failures: mpsc::Receiver<FileError>,
    worker: JoinHandle<()>,
    /// The revision that was last copied, and when.
    copied: Option<(u64, f64)>,
}

impl Autosaver {
    pub fn new(slot: Slot) -> Self {
        let ((orders, inbox), (outbox, failures)) =
            (mpsc::channel::<Option<Snapshot>>(), mpsc::channel());
        let worker = std::thread::spawn(move || {
            let mut failing = false;
            while let Ok(order) = inbox.recv() {
                match inbox.try_iter().last().unwrap_or(order) {
                    None => slot.clear(),
                    Some(snapshot) => {
                        let failure = slot.write(&snapshot).err();
                        let was_failing = std::mem::replace(&mut failing, failure.is_some());
                        if let Some(failure) = failure
                            && !was_failing
                        {
                            _ = outbox.send(failure);
                        }
                    }
                }
            }
        });
        Self { orders, failures, worker, copied: None }
    }

    /// Call it every frame. Returns a failure to copy, unless the copy before it failed too.
    pub fn follow(&mut self, ctx: &egui::Context, project: &Project) -> Option<FileError> {
        let (revision, now) = (project.history.revision(), ctx.time());
        match self.copied {
            Some((copied, _)) if copied == revision => {}
            Some((_, then)) if now - then < PERIOD => {
                ctx.request_repaint_after_secs((then + PERIOD - now) as f32)
            }
            _ => {
                self.copied = Some((revision, now));
                if self.orders.send(project.snapshot()).is_err() {
                    return Some(FileError::new("Copying", format!("was {APOLOGY}")));
                }
            }
        }
        self.failures.try_recv().ok()
    }

    /// Leaves this as the last copy, or none, and waits until that is so.
    pub fn close(self, last: Option<Snapshot>) {
        _ = self.orders.send(last);
        drop(self.orders);
        _ = self.worker.join();
    }
}
