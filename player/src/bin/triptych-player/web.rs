//! The player in a page: what its script calls, and what the window needs of a browser.

use crate::Outcome;
use crate::window::{self, App};
use std::io::Cursor;
use std::process::ExitCode;
use std::time::Duration;
use triptych_core::scene::Scene;
use triptych_core::sim::setup::Setup;
use triptych_player::archive;
use triptych_player::files::{Bytes, FileError};
use triptych_player::frontend::Frontend;
use triptych_player::input::controls::Device;
use triptych_player::input::layout;
use triptych_player::library;
use triptych_player::pack::package::Package;
use triptych_player::pack::picture;
use triptych_player::render::Renderer;
use triptych_player::saves::Store;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::Uint8Array;
use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::WindowAttributes;

pub use wasm_bindgen_futures::spawn_local as spawn;

/// The page's script provides these.
#[wasm_bindgen(js_namespace = triptychPage)]
extern "C" {
    /// Tells the player that the game has stopped, and the console why.
    pub fn alert(cause: &str);
    #[wasm_bindgen(js_name = pastedText)]
    pub fn pasted_text() -> Option<String>;
    #[wasm_bindgen(js_name = isTouched)]
    fn is_touched() -> bool;
    /// Each key's name, and then what is printed on it, with spaces between them all.
    #[wasm_bindgen(js_name = keyboardLayout)]
    fn keyboard_layout() -> String;
    fn download(name: &str, png: Uint8Array);
    fn canvas() -> web_sys::HtmlCanvasElement;
    #[wasm_bindgen(catch)]
    fn read(name: &str) -> Result<Option<String>, web_sys::js_sys::Error>;
    #[wasm_bindgen(catch)]
    fn write(name: &str, text: &str) -> Result<(), web_sys::js_sys::Error>;
}

/// The browser's local storage. All that is saved is text.
struct Storage;

fn refused(name: &str) -> FileError {
    let file = name.rsplit('/').next().unwrap_or(name);
    FileError::new(file, "the browser will not keep it, since its storage is full or switched off")
}

impl Store for Storage {
    fn read(&self, name: &str) -> Result<Option<Bytes>, FileError> {
        Ok(read(name).map_err(|_| refused(name))?.map(|text| text.as_bytes().into()))
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        write(name, &String::from_utf8_lossy(bytes)).map_err(|_| refused(name))
    }
}

pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| alert(&panic.to_string())));
    ExitCode::SUCCESS
}

fn games(pack: Vec<u8>) -> Result<Vec<Package>, FileError> {
    archive::open("game.pack", Cursor::new(pack), usize::MAX)?
        .into_iter()
        .map(Package::new)
        .collect()
}

/// Plays the games in a pack on the page's canvas, with the built-in art and sound in another.
#[wasm_bindgen]
pub fn play(pack: Vec<u8>, built_in: &[u8], seed: u32) -> Result<(), JsError> {
    library::provide(archive::unzip_solid("library.pack", built_in)?.pop().unwrap_or_default().0);
    let mut games = games(pack)?.into_iter();
    let first = games.next().ok_or_else(|| JsError::new("game.pack holds no game"))?;
    let frontend =
        Frontend::new(first, games.collect(), Box::new(Storage), Setup::seeded(seed.into()));
    window::run(frontend).map_err(|error| JsError::new(&error.to_string()))
}

/// For each proof in a pack, its level's file and the hash that it ends on, with a space between.
#[wasm_bindgen]
pub fn proof_hashes(pack: Vec<u8>) -> Result<Vec<String>, JsError> {
    let mut lines = Vec::new();
    for package in games(pack)? {
        for file in &package.game.levels {
            if let Some(proof) = package.proof(file)? {
                let end = proof.play(&package.level(file)?, &package.game.tuning).world;
                lines.push(format!("{file} {}", end.digest()));
            }
        }
    }
    Ok(lines)
}

pub fn run(events: EventLoop<()>, app: App) -> Outcome<()> {
    events.spawn_app(app);
    Ok(())
}

/// A page has no online play.
pub fn start_heartbeat(_: EventLoopProxy<()>, _: Duration) {}

pub fn learn_about_input(frontend: &mut Frontend) {
    let layout = keyboard_layout();
    let mut words = layout.split(' ');
    while let Some((key, printed)) = words.next().zip(words.next()) {
        layout::learn(key, printed);
    }
    if is_touched() {
        frontend.set_device(Device::Touch);
    }
}

/// A page is given the clipboard's text only as [`pasted_text`].
pub fn clipboard_text() -> Option<String> {
    None
}

/// The page's style gives the canvas its size, and its script keeps from the browser only the keys
/// that would scroll.
pub fn place_window(_: WindowAttributes) -> WindowAttributes {
    WindowAttributes::default().with_canvas(Some(canvas())).with_prevent_default(false)
}

/// Draws a scene, has the browser download it, and returns what to tell the player.
pub fn keep_picture(mut renderer: Renderer, scene: &Scene, name: &str) -> Outcome<String> {
    let file = format!("{name}.png");
    let drawn = renderer.photograph_later(scene, [1600, 1200]);
    let words = format!("{file} is in your downloads.");
    spawn(async move {
        match drawn.await.map(|image| picture::encode_png(&image)) {
            Ok(Ok(png)) => download(&file, Uint8Array::from(&*png)),
            Ok(Err(error)) => alert(&error.to_string()),
            Err(error) => alert(&error.to_string()),
        }
    });
    Ok(words)
}
