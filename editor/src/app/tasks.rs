//! Work that the designer waits for, done in the background and finished in the window.

use super::App;
use crate::project::jobs::{Job, Progress};
use triptych_player::files::FileError;

/// What to do with a task's result, back in the window.
pub(super) type Finish = Box<dyn FnOnce(&mut App) + Send>;

pub(super) struct Task {
    pub label: String,
    pub job: Job<Finish>,
}

/// Goes on with a result, or tells of its failure.
pub(super) fn then<T: Send + 'static>(
    result: Result<T, FileError>,
    go_on: impl FnOnce(&mut App, T) + Send + 'static,
) -> Finish {
    Box::new(move |app| match result {
        Ok(value) => go_on(app, value),
        Err(error) => app.services.notices.fail(error),
    })
}

impl App {
    pub(super) fn start_task(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce(&Progress) -> Finish + Send + 'static,
    ) {
        let label: String = label.into();
        let job = self.services.jobs.spawn(label.trim_end_matches('…'), work);
        self.tasks.push(Task { label, job });
    }

    pub(super) fn start_async_task(
        &mut self,
        label: &str,
        work: impl AsyncFnOnce(&Progress) -> Finish + Send + 'static,
    ) {
        let job = self.services.jobs.spawn_async(label.trim_end_matches('…'), work);
        self.tasks.push(Task { label: label.into(), job });
    }

    /// Results wait for the designer's gesture to end.
    pub(super) fn finish_tasks(&mut self) {
        if self.editor.as_ref().is_some_and(|editor| editor.tool.is_busy()) {
            return;
        }
        let mut finished = Vec::new();
        self.tasks.retain(|task| task.job.take().map(|finish| finished.push(finish)).is_none());
        for finish in finished {
            if let Some(editor) = &mut self.editor {
                editor.settle();
            }
            match finish {
                Ok(finish) => finish(self),
                Err(fault) => self.services.notices.fail(fault),
            }
        }
    }
}
