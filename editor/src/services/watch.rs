//! Notices when a game's files are changed by another program, or in another tab.

use crate::project::Home;
use crate::project::storage::{Guard, Storage};
use std::sync::mpsc;

/// Programs save in several steps, so we look once the folder has been quiet for this many seconds.
const SETTLES_IN: f64 = 0.25;

pub struct Watch {
    pub home: Home,
    changes: mpsc::Receiver<()>,
    last_change: Option<f64>,
    /// Absent where files cannot be watched. Saving still looks before it writes.
    _watcher: Option<Guard>,
}

impl Watch {
    pub fn new(ctx: &egui::Context, storage: &dyn Storage, home: &Home) -> Self {
        let (sender, changes) = mpsc::channel();
        let ctx = ctx.clone();
        let on_change = Box::new(move || {
            if sender.send(()).is_ok() {
                ctx.request_repaint();
            }
        });
        let watcher = match home {
            Home::Nowhere => None,
            Home::Folder(root) => storage.watch(root, true, on_change),
            Home::Lone(file) => file.parent().and_then(|it| storage.watch(it, false, on_change)),
        };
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
