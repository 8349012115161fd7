//! What the window needs of Linux, Windows or macOS.

use crate::Outcome;
use crate::window::{App, Opened};
use std::io::IsTerminal;
use triptych_core::scene::Scene;
use triptych_player::pack::picture;
use triptych_player::render::Renderer;
use winit::event_loop::EventLoop;
use winit::window::WindowAttributes;

pub fn run(events: EventLoop<Opened>, mut app: App) -> Outcome<()> {
    events.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

pub fn spawn(work: impl Future<Output = ()> + 'static) {
    pollster::block_on(work);
}

pub fn place_window(attributes: WindowAttributes) -> WindowAttributes {
    attributes
}

/// Draws a scene into the user's pictures, and returns what to tell the player.
pub fn keep_picture(mut renderer: Renderer, scene: &Scene, name: &str) -> Outcome<String> {
    let dirs =
        directories::UserDirs::new().ok_or("there is no home folder to save the picture in")?;
    let folder = dirs.picture_dir().unwrap_or(dirs.home_dir());
    let mut paths = (1..).map(|number| folder.join(format!("{name} {number}.png").trim()));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    picture::save_png(&renderer.photograph(scene, [1600, 1200])?, &path)?;
    Ok(format!("Saved {}", path.display()))
}

/// A terminal, or a script at the other end of a pipe.
fn someone_reads_errors() -> bool {
    #[cfg(unix)]
    if std::fs::metadata("/dev/stderr")
        .is_ok_and(|about| std::os::unix::fs::FileTypeExt::is_fifo(&about.file_type()))
    {
        return true;
    }
    std::io::stderr().is_terminal()
}

/// Started by a double click, the player has no terminal to say this in.
pub fn alert(message: &str) {
    if std::env::args_os().len() == 1 && !someone_reads_errors() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("The game cannot start")
            .set_description(message)
            .show();
    }
}
