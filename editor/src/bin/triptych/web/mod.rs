//! The editor in a page: starting it, and what its script calls. The scripts are in `editor/web`.

mod page;
mod workers;

use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};
use std::cell::OnceCell;
use std::process::ExitCode;
use std::sync::Arc;
use triptych::app::{App, Environment};
use triptych::services::page::{DATA, PROGRAMS};
use triptych_player::render::Gpu;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = triptychHost)]
extern "C" {
    /// In the page or in a worker. Nothing more can be done there.
    fn panicked(cause: &str);
    fn bookmark(place: &str);
}

thread_local! {
    static RUNNER: eframe::WebRunner = eframe::WebRunner::new();
    static CONTEXT: OnceCell<egui::Context> = const { OnceCell::new() };
}

pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| panicked(&panic.to_string())));
    _ = eframe::WebLogger::init(log::LevelFilter::Warn);
    ExitCode::SUCCESS
}

fn wake() {
    CONTEXT.with(|context| context.get().map(egui::Context::request_repaint));
}

/// `place` is the last bookmark of this tab.
#[wasm_bindgen]
pub async fn start(canvas: web_sys::HtmlCanvasElement, place: String) -> Result<(), JsValue> {
    let environment = Environment {
        storage: &page::STORAGE,
        executor: &workers::Browser,
        data: Some(DATA.into()),
        programs: PROGRAMS.into(),
        has_devices: true,
        page: Some(&page::Browser),
        bookmark,
    };
    let setup = WgpuSetupCreateNew {
        device_descriptor: Arc::new(Gpu::descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    let wgpu_options = WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() };
    let options = eframe::WebOptions { wgpu_options, dithering: false, ..Default::default() };
    let create: eframe::AppCreator = Box::new(move |cc| {
        CONTEXT.with(|context| _ = context.set(cc.egui_ctx.clone()));
        let mut app = App::new(cc, environment, None)?;
        app.resume(&place);
        Ok(Box::new(app))
    });
    RUNNER.with(Clone::clone).start(canvas, options, create).await
}

#[wasm_bindgen(js_name = copyUnsavedWork)]
pub fn copy_unsaved_work() {
    RUNNER.with(|runner| runner.app_mut::<App>().map(|mut app| app.copy_unsaved_work()));
}

/// What the editor is doing, in words, for a screen reader and for tests.
#[wasm_bindgen]
pub fn summary() -> Option<String> {
    RUNNER.with(|runner| runner.app_mut::<App>().map(|mut app| app.summary()))
}

#[wasm_bindgen(js_name = learnKey)]
pub fn learn_key(key: &str, printed: &str) {
    triptych_player::input::layout::learn(key, printed);
}
