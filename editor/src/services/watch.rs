//! Notices when a game's files change on disk.

use crate::project::Home;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::sync::mpsc;

/// Programs save in several steps, so we look once the folder has been quiet for this many seconds.
const SETTLES_IN: f64 = 0.25;

pub struct Watch {
    pub home: Home,
    changes: mpsc::Receiver<()>,
    last_change: Option<f64>,
    /// Absent where files cannot be watched. Saving still looks before it writes.
    _watcher: Option<RecommendedWatcher>,
}

impl Watch {
    pub fn new(ctx: &egui::Context, home: &Home) -> Self {
        let (sender, changes) = mpsc::channel();
        let ctx = ctx.clone();
        let handler = move |event: notify::Result<notify::Event>| {
            let event = event.inspect_err(|error| log::warn!("watching: {error}"));
            if event.is_ok_and(|event| !event.kind.is_access()) && sender.send(()).is_ok() {
                ctx.request_repaint();
            }
        };
        let watched = match home {
            Home::Nowhere => None,
            Home::Folder(root) => Some((root.as_path(), RecursiveMode::Recursive)),
            Home::Lone(file) => file.parent().map(|folder| (folder, RecursiveMode::NonRecursive)),
        };
        let watcher = watched.and_then(|(folder, mode)| {
            let watching = notify::recommended_watcher(handler)
                .and_then(|mut watcher| watcher.watch(folder, mode).map(|()| watcher));
            watching
                .inspect_err(|error| log::warn!("{}: is not watched: {error}", folder.display()))
                .ok()
        });
        Self { home: home.clone(), changes, last_change: None, _watcher: watcher }
    }

    /// True once after each burst of changes.
    pub fn has_settled(&mut self, ctx: &egui::Context) -> bool {
        let now = ctx.time();
        if self.changes.try_iter().count() > 0 {
            self.last_change = Some(now);
        }
        let settled = self.last_change.take_if(|then| now - *then >= SETTLES_IN).is_some();
        if self.last_change.is_some() {
            ctx.request_repaint_after_secs(SETTLES_IN as f32);
        }
        settled
    }
}
