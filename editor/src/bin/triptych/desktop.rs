//! Opens the editor's window, or runs one task from the command line.

use clap::Parser;
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetupCreateNew};
use std::panic::{self, AssertUnwindSafe};
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;
use triptych::app::{App, Environment};
use triptych::cli::{self, Arguments};
use triptych::project::Project;
use triptych_player::input::layout;
use triptych_player::pack::assets::Assets;
use triptych_player::render::{Gpu, GpuError, ON_TRIAL_FOR};

/// Where the designer is, for the editor that takes over if the graphics device is lost.
static BOOKMARK: Mutex<String> = Mutex::new(String::new());
/// How many devices can draw in the window.
static DEVICES: AtomicUsize = AtomicUsize::new(0);

fn options(passed_over: usize) -> eframe::NativeOptions {
    const ICON_SIDE: u32 = 128;
    let (picture, sheet) = Assets::default().decoded("triptych");
    let icon = egui::IconData {
        rgba: picture.icon(&sheet, ICON_SIDE).into_raw(),
        width: ICON_SIDE,
        height: ICON_SIDE,
    };
    let viewport = egui::ViewportBuilder::default().with_app_id("triptych").with_icon(icon);
    let viewport = viewport
        .with_inner_size([1520.0, 860.0])
        .with_min_inner_size([720.0, 420.0])
        .with_drag_and_drop(true);
    let choose = move |adapters: &[wgpu::Adapter], surface: Option<&wgpu::Surface>| {
        let adapters = Gpu::in_order(adapters.to_vec(), surface, passed_over);
        DEVICES.store(adapters.len(), Relaxed);
        adapters.into_iter().next().ok_or("no graphics driver offers a device".into())
    };
    let setup = WgpuSetupCreateNew {
        native_adapter_selector: Some(Arc::new(choose)),
        device_descriptor: Arc::new(Gpu::descriptor),
        ..WgpuSetupCreateNew::without_display_handle()
    };
    let wgpu_options = WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() };
    eframe::NativeOptions { viewport, dithering: false, wgpu_options, ..Default::default() }
}

fn open_window(arguments: &Arguments) -> Result<(), String> {
    let bookmark =
        |place: &str| *BOOKMARK.lock().unwrap_or_else(PoisonError::into_inner) = place.into();
    let environment = Environment { bookmark, ..Environment::desktop() };
    let given = arguments.path.clone().filter(|_| arguments.resume.is_none());
    let foreign = given.clone().filter(|path| App::is_foreign(path));
    let opened = given
        .filter(|_| foreign.is_none())
        .map(|path| Project::open_for_a_window(environment.storage, &path))
        .transpose()
        .map_err(|error| error.to_string())?;
    layout::ask_the_system();
    let (began, mut lost) = (Instant::now(), None);
    let create: eframe::AppCreator = Box::new(|cc| {
        let mut app = App::new(cc, environment, opened)?;
        lost = Some(app.device_lost());
        foreign.into_iter().for_each(|path| app.take_path(path));
        arguments.resume.iter().for_each(|bookmark| app.resume(bookmark));
        Ok(Box::new(app))
    });
    let run = || eframe::run_native("Triptych", options(arguments.passed_over), create);
    let ended = panic::catch_unwind(AssertUnwindSafe(run));
    // eframe cannot change its device, so another editor takes over.
    let has_failed = lost.map_or(!matches!(ended, Ok(Ok(()))), |lost| lost.load(Relaxed));
    let passed_over = arguments.passed_over + usize::from(began.elapsed() < ON_TRIAL_FOR);
    if has_failed && passed_over < DEVICES.load(Relaxed) {
        return start_again(arguments, passed_over).map_err(|error| {
            format!("The graphics device was lost, and the editor could not start again: {error}")
        });
    }
    match ended {
        Ok(Ok(())) if !has_failed => Ok(()),
        Err(panic) if !has_failed => panic::resume_unwind(panic),
        Ok(Ok(())) | Err(_) => {
            Err(GpuError::unusable("each was lost; any unsaved work has been kept").to_string())
        }
        Ok(Err(eframe::Error::Wgpu(error))) => Err(GpuError::unusable(error).to_string()),
        Ok(Err(error)) => Err(format!("No window can be opened; is there a display? ({error})")),
    }
}

fn start_again(arguments: &Arguments, passed_over: usize) -> std::io::Result<()> {
    let bookmark = BOOKMARK.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let bookmark = Some(bookmark).filter(|it| !it.is_empty()).or(arguments.resume.clone());
    let mut editor = Command::new(std::env::current_exe()?);
    editor.arg(format!("--passed-over={passed_over}"));
    editor
        .args(bookmark.map(|bookmark| format!("--resume={bookmark}")))
        .arg("--")
        .args(&arguments.path);
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut editor));
    #[cfg(not(unix))]
    editor.spawn().map(drop)
}

pub fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("off"));
    let mut arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            return cli::refuse(error.to_string().trim_end(), true);
        }
        Err(error) => error.exit(),
    };
    if let Some(task) = arguments.task.take() {
        return cli::run(task, arguments.json, arguments.force);
    }
    open_window(&arguments)
        .map_or_else(|message| cli::refuse(&message, arguments.json), |()| ExitCode::SUCCESS)
}
