//! Work done on another thread, so that the window stays alive.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};

pub const APOLOGY: &str = "stopped by a fault in Triptych itself";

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
    /// If the work panics, the result is what `failed` makes of an apology.
    pub fn spawn_or(
        ctx: &egui::Context,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        failed: impl FnOnce(&'static str) -> T + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let progress = Arc::new(Progress::default());
        let (shared, ctx) = (progress.clone(), ctx.clone());
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&shared)))
                .unwrap_or_else(|_| failed(APOLOGY));
            if sender.send(outcome).is_ok() {
                ctx.request_repaint();
            }
        });
        Self { result, progress }
    }

    pub fn take(&self) -> Option<T> {
        self.result.try_recv().ok()
    }

    pub fn note(&self) -> String {
        self.progress.note.lock().map(|note| note.clone()).unwrap_or_default()
    }
}

/// A job's result, or else a sentence that tells the designer of its panic.
pub type Fallible<T> = Job<Result<T, String>>;

impl<T: Send + 'static> Fallible<T> {
    /// `doing` begins that sentence, as "Checking the game" does.
    pub fn spawn(
        ctx: &egui::Context,
        doing: impl Into<String>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Self {
        let doing = doing.into();
        Self::spawn_or(
            ctx,
            |progress| Ok(work(progress)),
            move |apology| Err(format!("{doing} was {apology}.")),
        )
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
    fn a_job_that_panics_ends_and_says_what_it_was_doing() {
        let job = Fallible::<()>::spawn(&egui::Context::default(), "Checking", |_| panic!());
        assert!(
            job.result.recv().unwrap().unwrap_err().starts_with("Checking was stopped by a fault")
        );
    }
}
