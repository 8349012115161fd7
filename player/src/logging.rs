//! Errors that the player carries on after. They are logged, and never just dropped.

use log::Level;
use std::fmt::Display;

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
        self.inspect_err(|error| log::log!(target: "triptych_player", level, "{failure}: {error}"))
            .ok()
    }
}
