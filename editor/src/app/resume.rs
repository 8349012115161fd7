//! Going on where the designer was, after a page is reloaded or a graphics device is lost.

use super::App;
use crate::services::Destination;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use triptych_core::SmolStr;
use triptych_core::base::format::{from_ron, to_ron};
use triptych_player::logging::OrLog;

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Bookmark {
    /// The copy of unsaved work, which is there only if there is some.
    copy: Option<PathBuf>,
    home: Option<PathBuf>,
    level: SmolStr,
}

impl App {
    pub(super) fn follow_bookmark(&mut self) {
        // A path that is not text cannot be written down.
        let text = |path: Option<&std::path::Path>| Some(PathBuf::from(path?.to_str()?));
        let bookmark = self.editor.as_ref().map_or_else(Bookmark::default, |editor| Bookmark {
            copy: text(editor.autosaver.as_ref().map(|autosaver| autosaver.path())),
            home: text(editor.session.project.home().path()),
            level: editor.session.open.clone(),
        });
        if bookmark != self.bookmark {
            (self.environment.bookmark)(&to_ron(&bookmark, 0));
            self.bookmark = bookmark;
        }
    }

    /// Takes what an earlier run last gave to [`super::Environment::bookmark`].
    pub fn resume(&mut self, bookmark: &str) {
        let read = from_ron("the bookmark", bookmark).or_debug("there is nothing to resume");
        let Bookmark { copy, home, level } = read.unwrap_or_default();
        let mut recovered = self.start.recovered_projects.iter();
        match (recovered.position(|it| Some(it.slot.path()) == copy.as_deref()), home) {
            (Some(index), _) => self.go(Destination::Recover(index)),
            (None, Some(home)) => self.go(Destination::Open(home)),
            (None, None) => {}
        }
        self.services.notices.news = None;
        if let Some(editor) = &mut self.editor
            && editor.session.document().level(&level).is_some()
        {
            editor.session.open_level(&level);
        }
    }

    /// Leaves a copy of any unsaved work, and lets go of it.
    pub(super) fn leave_copy(&mut self) {
        if let Some(mut editor) = self.editor.take()
            && let Some(autosaver) = editor.autosaver.take()
        {
            autosaver.close(editor.session.project.snapshot());
        }
    }

    /// Copies unsaved work at once. A page that is hidden may get no more time.
    pub fn copy_unsaved_work(&mut self) {
        if let Some(editor) = &mut self.editor {
            editor.autosaver.iter_mut().for_each(|it| it.copy_now(&editor.session.project));
        }
    }
}

/// A graphics library may panic when its device is lost.
impl Drop for App {
    fn drop(&mut self) {
        self.leave_copy();
    }
}
