//! The editor as a page has it: files in memory, downloads, and workers that share no memory.

use crate::driver::{CTRL, Window};
use crate::platformer::cell;
use egui::Key;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use triptych::app::Environment;
use triptych::project::executor::{Executor, InPlace, OnReply, Work, Workers};
use triptych::project::storage::{Memory, Storage};
use triptych::services::page::{News, Page};
use triptych_core::base::format::{from_ron, to_ron};
use triptych_core::sim::review::{self, Questions, Review};
use triptych_player::archive;
use triptych_player::pack::Files;

#[derive(Default)]
struct Browser {
    storage: Memory,
    news: Mutex<Vec<News>>,
    downloads: Mutex<Vec<(String, Vec<u8>)>>,
    served: Mutex<Vec<String>>,
}

impl Executor for Browser {
    fn parallelism(&self) -> usize {
        1
    }

    fn spawn(&self, work: Work<'static>) {
        work();
    }

    fn with_helpers(&self, _: Vec<Work>, work: Work) {
        work();
    }

    fn workers(&self) -> Option<&dyn Workers> {
        Some(self)
    }
}

impl Workers for Browser {
    fn start(&self, name: &str, request: String, on_reply: OnReply) -> Box<dyn Send> {
        self.served.lock().expect("nothing has panicked").push(name.into());
        let on_reply = Mutex::new(on_reply);
        triptych::services::serve(name, &request, &InPlace, &|reply| {
            on_reply.lock().expect("nothing has panicked")(reply)
        });
        Box::new(())
    }
}

impl Page for Browser {
    fn news(&self) -> Vec<News> {
        std::mem::take(&mut self.news.lock().expect("nothing has panicked"))
    }

    fn ask_for_files(&self, _: &[&str]) {}

    fn ask_for_folder(&self) {}

    fn download(&self, name: &str, bytes: &[u8]) {
        self.downloads.lock().expect("nothing has panicked").push((name.into(), bytes.into()));
    }

    fn write_folder(&self, _: &str, _: &Files) {}

    fn fetch(&self, _: &str) -> bool {
        true
    }

    fn is_touched(&self) -> bool {
        false
    }

    fn address(&self) -> String {
        "https://example.org/".into()
    }

    fn forget_link(&self) {}
}

impl Browser {
    fn open() -> (&'static Self, Window) {
        let browser: &'static Self = Box::leak(Box::default());
        let environment = Environment {
            storage: &browser.storage,
            executor: browser,
            page: Some(browser),
            ..Environment::headless(Some("/data".into()))
        };
        (
            browser,
            Window::within(
                environment,
                Arc::new(tempfile::tempdir().expect("there is a scratch folder")),
                1.0,
            ),
        )
    }

    fn give(&self, files: &[(&str, &[u8])]) {
        let path = |name| PathBuf::from(format!("/given/1/{name}"));
        files.iter().for_each(|(name, bytes)| {
            self.storage.take_from_outside(&path(name), Some((*bytes).into()))
        });
        let paths = files.iter().map(|(name, _)| path(name)).collect();
        self.news
            .lock()
            .expect("nothing has panicked")
            .push(News::Given { paths, were_asked_for: false });
    }

    fn downloaded(&self) -> (String, Vec<u8>) {
        self.downloads.lock().expect("nothing has panicked").pop().expect("there is a download")
    }
}

#[test]
fn solving_reviewing_and_replaying_all_go_through_workers() {
    let (browser, mut window) = Browser::open();
    window.press("New platformer").press("New level").tap(Key::F9);
    window.until(|window| window.says("No run from the title") && window.says("None found"));
    window.press("Prove the whole game").until(|window| window.says("Proven from title to ending"));
    window.press("Solid").drag(&[cell(18, 96), cell(18, 87)]).tap(Key::F6);
    window.until(|window| window.says("Impossible: ") && window.says("Clear (18, "));
    let served = browser.served.lock().unwrap();
    for name in ["solve", "review", "replay a level", "replay the game"] {
        assert!(served.iter().any(|served| served == name), "{name}");
    }
}

#[test]
fn a_review_is_the_same_once_it_has_been_text() {
    let games = triptych_player::pack::bundled()
        .into_iter()
        .flat_map(triptych_player::pack::package::Package::new);
    for package in games.filter(|package| !package.game.tuning.kind().info().has_pattern) {
        let file = package
            .game
            .levels
            .iter()
            .find(|file| package.level(file).unwrap().is_mission())
            .unwrap();
        let crew = triptych::project::review::ReviewCrew {
            executor: &InPlace,
            go_on: &|| true,
            show: &|_| {},
        };
        let (level, proof) = (package.level(file).unwrap(), package.proof(file).unwrap());
        let mut made =
            review::review(&level, &package.game.tuning, proof.as_ref(), Questions::All, &crew);
        for takes_all in [made.takes_all.clone(), Some(None), None] {
            made.takes_all = takes_all;
            assert!(from_ron::<Review>("", &to_ron(&made, 0)).unwrap() == made, "{file}");
        }
    }
}

#[test]
fn a_game_is_saved_by_name_follows_another_tab_and_goes_out_and_in_as_a_zip() {
    let (browser, mut window) = Browser::open();
    window.press("New platformer").key(CTRL, Key::S).retype("../mine").tap(Key::Enter);
    let file = Path::new("/games/--mine/level-1.ron");
    let theirs =
        String::from_utf8_lossy(&browser.storage.read(file).unwrap()).replace("Level 1", "Theirs");
    browser.storage.take_from_outside(file, Some(theirs.as_bytes().into()));
    let made = window.until(|window| window.says("Reloaded level-1.ron")).document();

    window.command("Save a copy as a zip").command("Close game");
    window.press("Delete --mine").press("Delete");
    assert!(browser.storage.metadata(file).is_none());
    browser.give(&[("mine.zip", &browser.downloaded().1)]);
    assert_eq!(window.settle().document(), made);
}

#[test]
fn an_export_is_downloaded_with_its_pictures_and_comes_back_by_a_drop() {
    let (browser, mut window) = Browser::open();
    window.press("New platformer").command("Export the level");
    let (name, zip) = browser.downloaded();
    let files = archive::unzip_named(&name, &zip).unwrap();
    assert!(
        name == "level-1.zip" && files.0.contains_key("level-1/level-1.tmx") && files.0.len() > 1
    );
    assert_eq!(browser.storage.list(Path::new("/downloads"), 9).unwrap(), [] as [PathBuf; 0]);
    browser.give(&[(&name, &zip)]);
    window.until(|window| window.says("Import"));
    assert!(window.says("Cancel") && !window.summary().contains("cannot"));
}

#[test]
fn a_game_that_was_dropped_is_not_saved_where_a_reload_would_lose_it() {
    let (browser, mut window) = Browser::open();
    let files = window.press("New shooter").editor().session.project.to_files().unwrap();
    browser.give(&Vec::from_iter(files.0.iter().map(|(name, bytes)| (&**name, &**bytes))));
    assert!(window.settle().summary().contains("unsaved"));
    assert!(window.editor().session.project.needs_folder());
}
