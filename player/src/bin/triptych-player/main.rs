//! The standalone player. With games appended, or beside it in a page, it is what Triptych ships.

#![windows_subsystem = "windows"]

#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "web.rs")]
mod platform;

mod display;
mod window;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The editor looks for this in a player, to be sure that it plays what that editor makes. In a
/// copy that it gives games to, it changes the last sign to `+`.
static STAMP: &str = concat!("<Triptych player ", env!("TRIPTYCH_RELEASE"), ">-");

fn main() -> std::process::ExitCode {
    std::hint::black_box(STAMP);
    platform::main()
}
