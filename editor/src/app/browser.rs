//! Files as they come and go in a browser: chosen or dropped, and downloaded.

use super::App;
use super::path_dialog::Purpose;
use crate::import;
use crate::project::zipped;
use crate::services::page::{DOWNLOADS, News, Page};
use std::path::{Path, PathBuf};
use triptych_player::files::FileError;
use triptych_player::pack::Files;

impl App {
    pub(super) fn follow_page(&mut self) {
        for news in self.services.page.map(Page::news).unwrap_or_default() {
            match news {
                News::Given { paths, were_asked_for } => {
                    let purpose = self.asked_for.take().filter(|_| were_asked_for);
                    self.take_given(paths, purpose)
                }
                News::Link(link) => self.visit(&link),
                News::Done(words) => self.services.notices.say(words),
                News::Failure(words) => self.services.notices.fail(words),
            }
        }
    }

    fn take_given(&mut self, paths: Vec<PathBuf>, purpose: Option<Purpose>) {
        let Some(folder) = paths.first().and_then(|path| path.parent()) else { return };
        let maps = Vec::from_iter(paths.iter().filter(|path| import::is_surely_a_map(path)));
        match (purpose, &maps[..]) {
            (Some(purpose @ (Purpose::Svg | Purpose::OpenRun)), _) => {
                paths.into_iter().for_each(|path| self.use_path(purpose.clone(), path))
            }
            // A page sees only what it is given, so a map comes with its tilesets and pictures.
            (_, [map]) => self.import((*map).clone()),
            _ if !maps.is_empty()
                || (paths.len() > 1
                    && paths.iter().any(|it| import::recognises(it))
                    && self.editor.is_none()) =>
            {
                self.import(folder.to_owned())
            }
            _ if paths.len() > 1 && self.services.storage.game_file_in(folder).is_some() => {
                self.take_path(folder.to_owned())
            }
            _ => self.take_paths(paths),
        }
    }

    /// Where to write what will be downloaded.
    pub(super) fn download_path(name: &str) -> PathBuf {
        Path::new(DOWNLOADS).join(crate::fresh_seed().to_string()).join(name)
    }

    /// Hands over a file that has been written, and returns what the designer will know it by.
    /// What was written beside it comes with it in a zip, unless it is one.
    pub(super) fn deliver(&mut self, file: &Path) -> String {
        let (Some(page), Some(folder)) = (self.services.page, file.parent()) else {
            return file.display().to_string();
        };
        let storage = self.services.storage;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let download = || {
            if zipped::is_zip(file) || storage.children(folder).len() == 1 {
                page.download(&name, &storage.read(file)?);
                return Ok(name.to_string());
            }
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let files: Files = storage.files_in(folder)?;
            page.download(&format!("{stem}.zip"), &zipped::zip(&stem, &files)?);
            Ok::<_, FileError>(format!("{stem}.zip"))
        };
        let name = download().unwrap_or_else(|error| {
            self.services.notices.fail(error);
            name.to_string()
        });
        storage.remove_all(folder);
        format!("{name} to your downloads")
    }

    pub(super) fn save_to_folder(&mut self) {
        let Some((page, editor)) = self.services.page.zip(self.editor.as_ref()) else { return };
        let name = crate::ship::file_name(&editor.session.document().game.about.title);
        match editor.session.project.to_files() {
            Ok(files) => page.write_folder(&name, &files),
            Err(error) => self.services.notices.fail(error),
        }
    }
}
