//! The editor: a window and a command line on a desktop, or a page and its workers in a browser.

#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "web/mod.rs")]
mod platform;

fn main() -> std::process::ExitCode {
    platform::main()
}
