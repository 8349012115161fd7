//! Work done on another thread, so that the window stays alive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};

/// What a job and its owner tell each other on the way.
#[derive(Default)]
pub struct Progress {
    cancelled: AtomicBool,
    note: Mutex<String>,
}

impl Progress {
    pub fn go_on(&self) -> bool {
        !self.cancelled.load(Ordering::Relaxed)
    }

    pub fn report(&self, note: String) {
        if let Ok(mut own) = self.note.lock() {
            *own = note;
        }
    }
}

/// Dropping it cancels the work.
pub struct Job<T> {
    result: mpsc::Receiver<T>,
    progress: Arc<Progress>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(ctx: &egui::Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let progress = Arc::new(Progress::default());
        let (shared, ctx) = (progress.clone(), ctx.clone());
        std::thread::spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                ctx.request_repaint();
            }
        });
        Self { result, progress }
    }

    /// As [`Self::spawn`], for work that someone is shown waiting for. If it panics, the result is
    /// what `failed` makes of an apology.
    pub fn spawn_or(
        ctx: &egui::Context,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        failed: impl FnOnce(&'static str) -> T + Send + 'static,
    ) -> Self {
        Self::spawn(ctx, |progress| {
            catch_unwind(AssertUnwindSafe(|| work(progress)))
                .unwrap_or_else(|_| failed("stopped by a fault in Triptych itself"))
        })
    }

    pub fn take(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    pub fn note(&self) -> String {
        self.progress.note.lock().map(|note| note.clone()).unwrap_or_default()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_that_panics_still_ends() {
        let job = Job::spawn_or(&egui::Context::default(), |_| panic!(), |apology| apology);
        assert!(job.result.recv().unwrap().contains("fault"));
    }
}
