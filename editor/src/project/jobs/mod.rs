//! Slow work, done in the background so that the window stays alive.

mod portable;

pub use portable::{Portable, PortableJob, Workplace, package_as_text};

use super::executor::{Executor, InPlace};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

pub const APOLOGY: &str = "stopped by a fault in Triptych itself";

/// A job has panicked. It is shown as a sentence for the designer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{doing} was {APOLOGY}.")]
pub struct Fault {
    doing: String,
}

/// Starts jobs. By default they run in place, with no window to wake.
#[derive(Clone)]
pub struct Jobs {
    pub executor: &'static dyn Executor,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Default for Jobs {
    fn default() -> Self {
        Self::new(&InPlace, || {})
    }
}

impl Jobs {
    /// `wake` is called whenever a job has something new to show.
    pub fn new(executor: &'static dyn Executor, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { executor, wake: Arc::new(wake) }
    }

    /// `doing` begins the sentence that tells of a [`Fault`], as "Checking the game" does.
    pub fn spawn<T: Send + 'static>(
        &self,
        doing: impl Into<String>,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        let (job, ending) = self.open(doing.into());
        self.executor.spawn(Box::new(move || {
            ending.end(catch_unwind(AssertUnwindSafe(|| work(&ending.progress))).ok())
        }));
        job
    }

    /// For work that waits for the graphics device, which in a page nothing may block on.
    pub fn spawn_async<T: Send + 'static>(
        &self,
        doing: impl Into<String>,
        work: impl AsyncFnOnce(&Progress) -> T + Send + 'static,
    ) -> Job<T> {
        #[cfg(not(target_family = "wasm"))]
        return self.spawn(doing, |progress| pollster::block_on(work(progress)));
        #[cfg(target_family = "wasm")]
        {
            let (job, ending) = self.open(doing.into());
            wasm_bindgen_futures::spawn_local(async move {
                ending.end(Some(work(&ending.progress).await))
            });
            job
        }
    }

    fn open<T>(&self, doing: String) -> (Job<T>, Ending<T>) {
        let (sender, outcome) = mpsc::channel();
        let (cancelled, note) = Default::default();
        let progress = Arc::new(Progress { cancelled, note, wake: self.wake.clone() });
        (Job { outcome, progress: progress.clone() }, Ending { sender, progress, doing })
    }
}

/// The work's end of a [`Job`].
struct Ending<T> {
    sender: mpsc::Sender<Result<T, Fault>>,
    progress: Arc<Progress>,
    doing: String,
}

impl<T> Ending<T> {
    /// With no outcome, the work has panicked.
    fn end(&self, outcome: Option<T>) {
        let outcome = outcome.ok_or_else(|| Fault { doing: self.doing.clone() });
        if self.sender.send(outcome.inspect_err(|fault| log::error!("{fault}"))).is_ok() {
            (self.progress.wake)();
        }
    }
}

/// What a job and its owner tell each other on the way.
pub struct Progress {
    cancelled: AtomicBool,
    note: Mutex<String>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Progress {
    pub fn go_on(&self) -> bool {
        !self.cancelled.load(Ordering::Relaxed)
    }

    pub fn report(&self, note: String) {
        if let Ok(mut shown) = self.note.lock() {
            *shown = note;
        }
        (self.wake)();
    }
}

/// Dropping it cancels the work.
pub struct Job<T> {
    outcome: mpsc::Receiver<Result<T, Fault>>,
    progress: Arc<Progress>,
}

impl<T> Job<T> {
    /// Its outcome, once, when it has ended.
    pub fn take(&self) -> Option<Result<T, Fault>> {
        self.outcome.try_recv().ok()
    }

    /// Its outcome, if it ends within this time.
    pub fn wait(self, at_most: Duration) -> Option<Result<T, Fault>> {
        self.take().or_else(|| self.outcome.recv_timeout(at_most).ok())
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
    use crate::project::executor::Threads;

    #[test]
    fn a_job_that_panics_ends_and_says_what_it_was_doing() {
        for jobs in [Jobs::default(), Jobs::new(&Threads, || {})] {
            let fault = jobs.spawn::<()>("Checking", |_| panic!()).wait(Duration::MAX).unwrap();
            assert!(fault.unwrap_err().to_string().starts_with("Checking was stopped by a fault"));
        }
    }

    #[test]
    fn the_window_is_woken_when_there_is_an_outcome_to_take() {
        let (wake, woken) = mpsc::channel();
        let job = Jobs::new(&Threads, move || wake.send(()).unwrap()).spawn("Adding", |_| 1 + 1);
        woken.recv().unwrap();
        assert_eq!((job.take(), job.take()), (Some(Ok(2)), None));
    }

    #[test]
    fn dropping_a_job_tells_it_to_stop() {
        let ((resume, paused), (answer, answered)) = (mpsc::channel(), mpsc::channel());
        drop(Jobs::new(&Threads, || {}).spawn("Waiting", move |progress| {
            paused.recv().map(|()| answer.send(progress.go_on()))
        }));
        resume.send(()).unwrap();
        assert_eq!(answered.recv(), Ok(false));
    }
}
