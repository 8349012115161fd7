//! Opens the editor, or runs one task from the command line.

use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;
use triptych::app::{App, Environment};
use triptych::cli::{self, Arguments};
use triptych::project::Project;
use triptych_player::pack::assets::Assets;
use triptych_player::render::GpuError;

fn open_window(path: Option<PathBuf>) -> Result<(), String> {
    const ICON_SIDE: u32 = 128;
    let foreign = path.clone().filter(|path| triptych::import::recognises(path));
    let environment = Environment::desktop();
    let opened = path
        .filter(|_| foreign.is_none())
        .map(|path| Project::open_for_a_window(environment.storage, &path))
        .transpose()
        .map_err(|error| error.to_string())?;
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
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let started = eframe::run_native(
        "Triptych",
        options,
        Box::new(|cc| {
            let mut app = App::new(cc, environment, opened)?;
            if let Some(path) = foreign {
                app.import(path);
            }
            Ok(Box::new(app))
        }),
    );
    started.map_err(|error| match error {
        eframe::Error::Wgpu(error) => GpuError::unusable(error).to_string(),
        error => format!("No window can be opened; is there a display? ({error})"),
    })
}

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("off"));
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            return cli::refuse(error.to_string().trim_end(), true);
        }
        Err(error) => error.exit(),
    };
    if let Some(task) = arguments.task {
        return cli::run(task, arguments.json, arguments.force);
    }
    open_window(arguments.path)
        .map_or_else(|message| cli::refuse(&message, arguments.json), |()| ExitCode::SUCCESS)
}
