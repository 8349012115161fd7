//! Errors that the player carries on after. They are logged, and never just dropped.

use log::Level;
use std::cell::Cell;
use std::fmt::Display;
use std::panic;
use std::sync::Once;

pub trait OrLog<T>: Sized {
    /// As [`Result::ok`], but an error is logged after `failure`, which says what did not happen.
    fn or_log(self, level: Level, failure: impl Display) -> Option<T>;

    fn or_warn(self, failure: impl Display) -> Option<T> {
        self.or_log(Level::Warn, failure)
    }

    /// For what is routine, or what a stranger on the network can cause at will.
    fn or_debug(self, failure: impl Display) -> Option<T> {
        self.or_log(Level::Debug, failure)
    }
}

impl<T, E: Display> OrLog<T> for Result<T, E> {
    fn or_log(self, level: Level, failure: impl Display) -> Option<T> {
        self.inspect_err(|error| log_failure(level, &failure, error)).ok()
    }
}

fn log_failure(level: Level, failure: &dyn Display, error: &dyn Display) {
    log::log!(target: "triptych_player", level, "{failure}: {error}");
}

thread_local!(static IS_CAUGHT: Cell<bool> = const { Cell::new(false) });

/// Runs a decoder that may panic on a damaged file. Such a panic is logged, and is not printed.
pub fn catch_panic<T>(decode: impl FnOnce() -> T) -> Option<T> {
    install_hook();
    let outer = IS_CAUGHT.replace(cfg!(panic = "unwind"));
    let decoded = panic::catch_unwind(panic::AssertUnwindSafe(decode));
    IS_CAUGHT.set(outer);
    decoded.ok()
}

fn install_hook() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if IS_CAUGHT.get() { log::warn!("{panic}") } else { usual(panic) }
        }));
    });
}
