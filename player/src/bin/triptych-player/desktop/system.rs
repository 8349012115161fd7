//! What the window needs of Linux, Windows or macOS.

use crate::Outcome;
use crate::window::App;
use std::io::IsTerminal;
use std::time::Duration;
use triptych_core::scene::Scene;
use triptych_player::frontend::Frontend;
use triptych_player::input::layout;
use triptych_player::logging::OrLog;
use triptych_player::pack::picture;
use triptych_player::render::Renderer;
use winit::event_loop::{EventLoop, EventLoopProxy};
use winit::window::WindowAttributes;

pub fn run(events: EventLoop<()>, mut app: App) -> Outcome<()> {
    events.run_app(&mut app)?;
    app.failure.map_or(Ok(()), Err)
}

pub fn spawn(work: impl Future<Output = ()> + 'static) {
    pollster::block_on(work);
}

/// Keeps a match going while nothing is drawn. While a title bar is held, Windows runs an event
/// loop of its own, which passes on events from other threads but keeps none of our times.
pub fn start_heartbeat(events: EventLoopProxy<()>, period: Duration) {
    std::thread::spawn(move || {
        while events.send_event(()).is_ok() {
            std::thread::sleep(period);
        }
    });
}

pub fn learn_about_input(_: &mut Frontend) {
    layout::ask_the_system();
}

pub fn clipboard_text() -> Option<String> {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    text.or_debug("nothing was pasted")
}

/// Only a browser hands over a paste unasked.
pub fn pasted_text() -> Option<String> {
    None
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
