//! Files between the editor and the page's script, which keeps some of them in the browser.

use super::wake;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use triptych::project::storage::Memory;
use triptych::services::page::{DATA, GAMES, News, Page};
use triptych_player::pack::Files;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;

#[wasm_bindgen(js_namespace = triptychHost)]
extern "C" {
    /// With no bytes, the file has been removed.
    fn keep(path: &str, bytes: Option<Uint8Array>);
    #[wasm_bindgen(js_name = askForFiles)]
    fn ask_for_files(accept: &str, is_folder: bool);
    fn download(name: &str, bytes: Uint8Array);
    #[wasm_bindgen(js_name = writeFolder)]
    fn write_folder(name: &str, paths: Vec<String>, contents: Vec<Uint8Array>);
    #[wasm_bindgen(js_name = fetchProgram)]
    fn fetch_program(file: &str) -> bool;
    #[wasm_bindgen(js_name = isTouched)]
    fn is_touched() -> bool;
    fn address() -> String;
    #[wasm_bindgen(js_name = forgetLink)]
    fn forget_link();
}

pub static STORAGE: Memory = Memory::observed_by(|path, bytes| {
    if [GAMES, DATA].iter().any(|kept| path.starts_with(kept)) {
        keep(&path.to_string_lossy(), bytes.map(Uint8Array::from));
    }
});

thread_local!(static NEWS: RefCell<Vec<News>> = RefCell::default());

fn tell(news: News) {
    NEWS.with_borrow_mut(|all| all.push(news));
    wake();
}

/// A file as the browser has kept it, as another tab has saved it, or as the user has given it.
#[wasm_bindgen]
pub fn put(path: &str, bytes: Option<Vec<u8>>) {
    STORAGE.take_from_outside(Path::new(path), bytes.map(Into::into));
    wake();
}

#[wasm_bindgen]
pub fn given(paths: Vec<String>, were_asked_for: bool) {
    tell(News::Given { paths: paths.into_iter().map(PathBuf::from).collect(), were_asked_for });
}

#[wasm_bindgen]
pub fn visit(link: String) {
    tell(News::Link(link));
}

#[wasm_bindgen]
pub fn say(words: String, has_failed: bool) {
    tell(if has_failed { News::Failure(words) } else { News::Done(words) });
}

pub struct Browser;

impl Page for Browser {
    fn news(&self) -> Vec<News> {
        NEWS.take()
    }

    fn ask_for_files(&self, extensions: &[&str]) {
        let accept = Vec::from_iter(extensions.iter().map(|extension| format!(".{extension}")));
        ask_for_files(&accept.join(","), false);
    }

    fn ask_for_folder(&self) {
        ask_for_files("", true);
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        download(name, bytes.into());
    }

    fn write_folder(&self, name: &str, files: &Files) {
        let contents = files.0.values().map(|bytes| Uint8Array::from(&**bytes));
        write_folder(name, files.0.keys().cloned().collect(), contents.collect());
    }

    fn fetch(&self, file: &str) -> bool {
        fetch_program(file)
    }

    fn is_touched(&self) -> bool {
        is_touched()
    }

    fn address(&self) -> String {
        address()
    }

    fn forget_link(&self) {
        forget_link();
    }
}
